import click

from sgb.cli.commands import _press


@click.command("upload-pdf")
@_press.upload_options
def command(dry_run: bool, replace: bool, force: bool, dois: tuple[str, ...], press: str | None) -> None:
    """Attach the chapters' PDFs to the books' PDF formats.

    Has the same plan and guards as upload.

    \b
    Example:
      sgb-html upload-pdf --dry-run --doi 10.21255/sgb-01-406352
    """
    from pathlib import Path

    from sgb import catalog
    from sgb.omp import items, settings

    _press.publish(
        settings.load(press), items.pdfs(catalog.load(Path("volumes")), dois), (), dry_run, replace, force
    )
