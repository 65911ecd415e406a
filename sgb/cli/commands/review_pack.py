import click


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--out", default="review", show_default=True, type=click.Path(file_okay=False), metavar="DIR")
def command(names: tuple[str, ...], out: str) -> None:
    """Show each printed page beside the edition.

    Findings come first, dropped text is marked, and a click on a line gives its correction.
    A NAME is a volume, a chapter or a PDF file. Without one, it takes all of volumes/.

    \b
    Examples:
      sgb-html review-pack specimen
      sgb-html review-pack sgb-01.01-439115 --out /tmp/review
    """
    import sys
    from pathlib import Path

    from sgb.review.choice import choose
    from sgb.review.pack import write_pack

    sources = choose(names, Path("volumes"))
    with click.progressbar(length=len(sources), label="Chapters", file=sys.stderr, show_pos=True) as bar:
        write_pack(sources, Path(out), lambda: bar.update(1))
    click.echo(f"Open {Path(out, 'index.html')} in a browser.")
