"""`sgb-html fit`."""

import click


@click.command(short_help="Say how well a PDF fits its profile, without quoting it.")
@click.argument("pdfs", metavar="PDF...", nargs=-1, required=True, type=click.Path(exists=True))
@click.option(
    "--profile", metavar="FILE", type=click.Path(exists=True, dir_okay=False), help="A profile of your own."
)
def command(pdfs: tuple[str, ...], profile: str | None) -> None:
    """List a PDF's fonts and sizes, the share of its text that each role has, and what is dropped.

    The report holds none of the book's text, so it can go into a bug report. A folder stands for its PDFs.

    \b
    Example:
      sgb-html fit volumes/volume-01/chapter.pdf
    """
    from pathlib import Path

    from sgb.pdf.styles.profile import load
    from sgb.scaffold.profiles import fit_report, pdfs_named

    loaded = load(Path(profile)) if profile else None
    click.echo("\n\n".join("\n".join(fit_report(pdf, loaded)) for pdf in pdfs_named(pdfs)))
