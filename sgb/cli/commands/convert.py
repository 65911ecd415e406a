"""`sgb-html convert`."""

import sys
from typing import Literal

import click


@click.command(short_help="Convert PDFs to editions, anywhere and offline.")
@click.argument("pdfs", metavar="PDF...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--out", metavar="DIR", required=True, type=click.Path(file_okay=False), help="Where to write.")
@click.option(
    "--profile",
    type=click.Path(exists=True, dir_okay=False),
    help="The type system, from 'sgb-html profile'. Without it, the built-in one or one inferred.",
)
@click.option(
    "--format",
    type=click.Choice(["html", "md", "json"]),
    default="html",
    show_default=True,
    help="JSON is the document model, for programs.",
)
@click.option("--jobs", "-j", metavar="N", type=click.IntRange(1), help="Processes.  [default: one a core]")
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.IntRange(1, 1_000_000),
    help="When to give up on one PDF.  [default: 300]",
)
def command(
    pdfs: tuple[str, ...],
    out: str,
    profile: str | None,
    format: Literal["html", "md", "json"],
    jobs: int | None,
    timeout: int | None,
) -> None:
    """Write DIR/<stem>.html and DIR/<stem>.qa.json for each PDF, and for each PDF in a folder.

    A volume.yaml beside a PDF supplies its metadata and corrections. A bad file costs one line, and the
    others still convert. The exit status is 1 after a bad file or a finding of the severity 'error'.

    \b
    Example:
      sgb-html convert chapters/ preface.pdf --out editions
    """
    from pathlib import Path

    from sgb.build.outcome import summarise
    from sgb.build.pool import TIMEOUT
    from sgb.convert import convert

    with click.progressbar(length=1, label="Converting", file=sys.stderr, show_eta=False) as bar:

        def progress(done: int, total: int) -> None:
            bar.length, bar.show_pos = total, True
            bar.update(1)

        outcomes = convert(
            pdfs,
            out,
            profile=profile,
            format=format,
            jobs=jobs,
            timeout=timeout or TIMEOUT,
            progress=progress,
        )
    # A bad profile or manifest is the same line for each of its chapters.
    for line in dict.fromkeys(f"Error: {outcome.error}" for outcome in outcomes if outcome.error):
        click.echo(line, err=True)
    click.echo("\n".join(summarise(outcomes, Path(out))))
    sys.exit(0 if all(outcome.ok for outcome in outcomes) else 1)
