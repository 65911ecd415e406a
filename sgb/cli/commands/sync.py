from typing import TYPE_CHECKING

import click

from sgb.cli.commands import _press

if TYPE_CHECKING:
    from pathlib import Path


@click.command("sync")
@click.argument("wanted", metavar="[VOLUME]...", nargs=-1)
@click.option("--force", is_flag=True, help="Download also the PDFs that seem unchanged.")
@_press.press_option
def command(wanted: tuple[str, ...], force: bool, press: str | None) -> None:
    """Fill the manifests from the press, and download the PDFs.

    A VOLUME is a folder in volumes/, or a book's address or DOI, which adds that book. What you wrote in a
    manifest is kept. Needs OMP_URL, from the environment or a .env file, but no token.

    \b
    Example:
      sgb-html sync
      sgb-html sync volume-01 10.21255/sgb-02-404936
    """
    from pathlib import Path

    from sgb.errors import InputError
    from sgb.net import fetch, transfer
    from sgb.omp import settings
    from sgb.omp.sync import Sync

    sync = Sync(settings.load(press), Path("volumes"), fetch.download, _opening, force)
    failed = False
    for volume in wanted or sync.volumes():
        try:
            for word, text in sync.run(volume):
                _press.say(word, text)
                failed |= word == "failed"
        except transfer.NoAnswer:
            raise
        except InputError as error:
            _press.say("failed", str(error))
            failed = True
    if failed:
        raise click.exceptions.Exit(1)


def _opening(pdf: "Path", first: int) -> str:
    """The text of a chapter's first two pages. Empty if there is none: the build says why."""
    from sgb.errors import InputError
    from sgb.pdf.extract.pages import opening_text

    try:
        return opening_text(pdf, first)
    except InputError:
        return ""
