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
    from sgb.errors import InputError
    from sgb.qa.verdict import printable

    def warn(text: str) -> None:
        click.echo(printable(f"Warning: {text}"), err=True)

    failed = False
    for volume in ebook.choose(names, Path("volumes")):
        try:
            path = ebook.save_epub(volume, Path("output"), Path(out or ebook.FOLDER), warn)
            click.echo(printable(f"Wrote {path}"))
        except InputError as error:
            click.echo(printable(f"Error: {error}"), err=True)
            failed = True
    if failed:
        raise SystemExit(1)
