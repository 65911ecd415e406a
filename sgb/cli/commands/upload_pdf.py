import click

from sgb.cli.commands import _press


@click.command("upload-pdf")
@click.option("--book", is_flag=True, help="Publish each book's whole PDF instead of its chapters'.")
@_press.upload_options
def command(
    book: bool, dry_run: bool, replace: bool, force: bool, dois: tuple[str, ...], press: str | None
) -> None:
    """Attach the chapters' PDFs, or the whole book's, to the books' PDF formats.

    Has the same plan and guards as upload. A whole book's PDF is the one that its manifest names under 'pdf',
    or the one that all of its chapters are cut from.

    \b
    Example:
      sgb-html upload-pdf --dry-run --doi 10.21255/sgb-01-406352
      sgb-html upload-pdf --book
    """
    from pathlib import Path

    from sgb import catalog
    from sgb.errors import InputError
    from sgb.omp import items, settings

    chosen_press, root = settings.load(press), Path("volumes")
    volumes = catalog.load(root)
    pdfs = list(items.book_pdfs(volumes, dois)) if book else items.pdfs(volumes, dois)
    if book and not pdfs:
        raise InputError(root, "no manifest names a PDF of the whole book; add 'pdf: FILE' above 'chapters'")
    _press.publish(chosen_press, pdfs, (), dry_run, replace, force)
