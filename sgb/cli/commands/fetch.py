import click

from sgb.cli.commands import _press


@click.command("fetch")
@click.option(
    "--cache",
    metavar="DIR",
    envvar="SGB_PDF_CACHE",
    show_envvar=True,
    help="Reuse the PDFs in DIR by checksum, add new ones, and remove those that no manifest names.",
)
def command(cache: str | None) -> None:
    """Download the absent PDFs, as the manifests pin them.

    Changes no manifest and needs no OMP_URL. A PDF whose press is down is listed as unchecked, which is no
    failure: its edition can stay as it is committed.

    \b
    Example:
      sgb-html fetch && snakemake --config fetch=false
    """
    from pathlib import Path

    from sgb import catalog
    from sgb.net import fetch

    sources = [source for volume in catalog.load(Path("volumes")) for source in volume.sources]
    failed = False
    for word, text in fetch.fetch_absent(sources, Path(cache) if cache else None):
        _press.say(word, text)
        failed |= word == "failed"
    if failed:
        raise click.exceptions.Exit(1)
