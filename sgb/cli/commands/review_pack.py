import click


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--out", default="review", show_default=True, type=click.Path(file_okay=False), metavar="DIR")
@click.option("--no-hidden", is_flag=True, help="Leave out the text that the pages do not show.")
def command(names: tuple[str, ...], out: str, no_hidden: bool) -> None:
    """Write a folder that shows each printed page beside the edition.

    It is for people without the repository, who copy their corrections from it. Others use 'proof'.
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
        said = write_pack(sources, Path(out), lambda: bar.update(1), hidden=not no_hidden)
    click.echo(said)
