"""Writes one chapter of the review pack: its page, and a picture of each printed page."""

from pathlib import Path
from urllib.parse import quote

import msgspec

from sgb import files
from sgb.catalog import MANIFEST, Source
from sgb.pdf.account import PrintedPage
from sgb.pdf.reader import page_pictures
from sgb.review.view import ROLES, ChapterView
from sgb.templating import render

# Enough to read notes of 6.5 points.
_DPI = 108


def write_chapter(source: Source, path: Path, hidden: bool) -> ChapterView:
    # If the chapter fails, its last page must not pass for the present one.
    path.unlink(missing_ok=True)
    view = ChapterView(source, hidden)
    made = view.made
    # Pictures are most of the work, and a correction changes none. So they are named after their PDF.
    folder = path.with_suffix(".pages")
    pictures = {folder / view.picture_name(page): page for page in made.pages}
    for stale in set(folder.glob("*.jpg")).difference(pictures):
        stale.unlink()
    missing = {file: page for file, page in pictures.items() if not file.exists()}
    for file, picture in zip(missing, page_pictures(source.pdf, [*missing.values()], _DPI), strict=True):
        files.write({file: picture})
    html = render(
        "review/pack_chapter.html",
        view=view,
        roles=ROLES,
        manifest=(source.folder / MANIFEST).as_posix(),
        picture=lambda _, page: quote(f"{folder.name}/{view.picture_name(page)}"),
        addresses=lambda page: _addresses(view, page),
    )
    figures = {path.parent / file: content for file, content in made.files.items() if "/" in file}
    files.write({path: html.encode(), **figures})
    return view


def _addresses(view: ChapterView, page: PrintedPage) -> str:
    """As JSON, the start of a correction for each line. The page's script completes it."""
    shown = next((line for line in page.lines if not line.hidden), None)
    return msgspec.json.encode(view.made.reading.addresses(shown.id) if shown else {}).decode()
