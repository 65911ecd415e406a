"""`sgb-html init`."""

import click


@click.command(short_help="Start a repository for a press, or a volume from a whole book.")
@click.argument("book", metavar="[BOOK.pdf|FOLDER]", required=False, type=click.Path(exists=True))
@click.option(
    "--from",
    "place",
    metavar="ADDRESS",
    help="Where the new repository installs sgb from: git+https://...@TAG, or a wheel.  "
    "[default: where this one came from]",
)
def command(book: str | None, place: str | None) -> None:
    """Start a repository of editions in this folder: workflow, volumes, snapshot test, GitHub workflows.

    With BOOK.pdf, copy that book into volumes/ instead, with a manifest that proposes its chapters.
    With a FOLDER of volumes/, list its PDFs in its manifest. Nothing that you wrote is overwritten.

    \b
    Example:
      sgb-html init
      sgb-html init ~/books/town-history.pdf
      sgb-html init volumes/harbour
    """
    from pathlib import Path

    if book:
        from sgb.scaffold.book import list_chapters, start_volume

        if place:
            raise click.UsageError("--from goes with starting a repository, not with a book.")
        path, volumes = Path(book), Path("volumes")
        if path.is_dir() and path.absolute().parent.resolve() != volumes.resolve():
            raise click.UsageError(
                f"{book} is not a folder of volumes/. A repository starts without an argument."
            )
        manifest, chapters = list_chapters(path) if path.is_dir() else start_volume(path, volumes)
        build = "snakemake" if Path("Snakefile").exists() else "sgb-html init && snakemake"
        click.echo(f"Wrote {manifest}. Check its chapters ({chapters} proposed), then run '{build}'.")
        return

    from sgb.scaffold.start import address_of, origin, start_repository

    address = address_of(place) if place else origin()
    for path in start_repository(Path(), address):
        click.echo(f"Kept {path}, which was there already and differs from a new repository's.")
    click.echo("Started a repository. Put a folder of PDFs into volumes/ and run 'snakemake'; see README.md.")
    if "file:" in address:
        click.echo(f"It installs sgb from {address}. For GitHub, put a public address into pyproject.toml.")
