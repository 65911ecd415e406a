import click


@click.command()
@click.argument("names", metavar="[VOLUME]...", nargs=-1)
@click.option("--out", type=click.Path(file_okay=False), metavar="DIR", help="Write here, and not in epub/.")
def command(names: tuple[str, ...], out: str | None) -> None:
    """Make an EPUB of each volume.

    It is made from the editions in output/ and from the manifest, and needs no PDF. A VOLUME is the name of
    a folder in volumes/. Without one, it takes all that have chapters.

    \b
    Example:
      sgb-html epub specimen --out /tmp/books
    """
    from pathlib import Path

    from sgb import ebook
    from sgb.build.pool import cores
    from sgb.ebook.batch import save_epubs
    from sgb.qa.verdict import printable

    failed = False
    volumes = ebook.choose(names, Path("volumes"))
    for warnings, path, error in save_epubs(volumes, Path("output"), Path(out or ebook.FOLDER), cores()):
        for warning in warnings:
            click.echo(printable(f"Warning: {warning}"), err=True)
        click.echo(printable(f"Wrote {path}" if path else f"Error: {error}"), err=not path)
        failed |= not path
    if failed:
        raise SystemExit(1)
