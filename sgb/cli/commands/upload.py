import click

from sgb.cli.commands import _press


@click.command("upload")
@_press.upload_options
def command(dry_run: bool, replace: bool, force: bool, dois: tuple[str, ...], press: str | None) -> None:
    """Publish the editions in output/ as HTML galleys, and each book's EPUB.

    A book gets its EPUB if it has a format named EPUB. Shows the whole plan before the first write, and never
    deletes. Needs OMP_URL and OMP_TOKEN, from the environment or a .env file.

    \b
    Example:
      sgb-html upload --dry-run
      sgb-html upload --replace --doi 10.21255/sgb-01.01-439115
    """
    from pathlib import Path

    from sgb import catalog
    from sgb.ebook import make_epub
    from sgb.omp import items, settings
    from sgb.qa.check import check_edition

    chosen_press = settings.load(press)
    volumes, output = catalog.load(Path("volumes")), Path("output")
    editions = items.editions(volumes, output, dois, check_edition)
    warnings = [
        f"{path}: no manifest lists it, so it is not published" for path in items.strays(volumes, output)
    ]
    epubs = items.epubs(editions, dois, lambda volume: make_epub(volume, output, warnings.append))
    _press.publish(chosen_press, [*editions, *epubs], warnings, dry_run, replace, force)
