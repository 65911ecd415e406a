import click


@click.command()
@click.option("--port", default=8001, show_default=True, type=click.IntRange(0, 65535), help="0 takes any.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(port: int, no_browser: bool) -> None:
    """Proofread and correct the editions in a browser.

    Run it in the repository. Each correction is saved at once in the volume's manifest, and output/ is
    brought up to date. No other computer can reach the page.

    \b
    Example:
      sgb-html proof
    """
    import signal
    import threading
    import webbrowser

    from sgb.proof.server import serving

    # Either way of stopping it lets the last correction reach output/.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with serving(port) as server:
        address = f"http://{server.host}:{server.port}/"
        click.echo(f"Open {address} in your browser. Ctrl+C stops it.")
        if not no_browser:
            # A browser in the terminal returns only when it is closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
