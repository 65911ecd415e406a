"""Takes a chapter as it is now. Returns its page, and the parts that the page's script asks for."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sgb.errors import InputError
from sgb.pdf.account import PrintedPage
from sgb.pdf.reader import page_pictures
from sgb.proof import progress
from sgb.proof.edits import Opened
from sgb.proof.store import written
from sgb.qa.stored import SUFFIX, Report, read_report
from sgb.review.view import ROLES, ChapterView
from sgb.templating import macros, render

# Sharp enough to zoom into a note.
_DPI = 200
_PANELS = ("findings", "corrections", "pictures", "details")


def whole(chapter: Opened, state: dict[str, Any], nonce: str) -> str:
    """With an empty place for each printed page, which the script fills when it comes into sight."""
    return render(
        "proof/chapter.html",
        view=chapter.built,
        name=chapter.source.chapter.title or chapter.source.chapter.stem,
        trouble=chapter.trouble,
        roles=ROLES,
        picture=lambda number, page: f"print/{number}?is={chapter.view.picture_name(page)}",
        state=state,
        nonce=nonce,
    )


def parts(chapter: Opened) -> dict[str, Any]:
    """All but the printed pages that a correction can change."""
    view, panels = chapter.built, macros("proof/panels.html")
    return {
        "version": chapter.version,
        "title": view.made.document.title if view else "",
        # Where this changes, the page is loaded anew.
        "frame": [(page.label, view.picture_name(page)) for page in view.made.pages]
        if view
        else [chapter.trouble],
        "panels": {name: getattr(panels, name)(chapter.source, view, written) for name in _PANELS},
    }


def sheets(chapter: Opened, numbers: Iterable[int]) -> dict[int, tuple[str, str]]:
    """For each of these pages, its lines on the print and its part of the edition."""
    view, shared = chapter.built, macros("review/parts.html")
    found = {number: view.sheet(number) for number in numbers if view and number in view.pages}
    return {number: (shared.lines(view, sheet), shared.text(view, sheet)) for number, sheet in found.items()}


def picture(pdf: Path, page: PrintedPage) -> bytes:
    [content] = page_pictures(pdf, [page], _DPI)
    return content


def proofread(chapter: Opened) -> list[str]:
    try:
        marked = progress.marks(chapter.source.folder).get(chapter.source.chapter.stem)
    except InputError:
        # The start page says so, and so does an attempt to mark a page.
        return []
    view = chapter.built
    return progress.proofread(marked, view.html, _report(view)) if view and marked else []


def checksum(chapter: Opened, label: str) -> str:
    return progress.checksums(chapter.view.html, _report(chapter.view))[label]


def _report(view: ChapterView) -> Report:
    name = view.source.chapter.stem + SUFFIX
    return read_report(view.made.files[name], name)
