import click


@click.command()
@click.argument("folder", metavar="[DIR]", default="output", type=click.Path())
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes any.")
@click.option("--index-only", is_flag=True, help="Make the search index in DIR/pagefind and stop.")
def command(folder: str, port: int, index_only: bool) -> None:
    """Show the site, with its search, on this computer.

    DIR is output/ unless you name another. No other computer can reach it.

    \b
    Example:
      sgb-html serve --port 8080
    """
    from contextlib import suppress
    from pathlib import Path

    from sgb.site.server import index_for_search, make_server

    index_for_search(Path(folder))
    if not index_only:
        with make_server(Path(folder), port) as server, suppress(KeyboardInterrupt):
            click.echo(f"Open http://127.0.0.1:{server.server_port}/ in your browser. Ctrl+C stops it.")
            server.serve_forever()
