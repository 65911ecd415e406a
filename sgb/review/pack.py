"""Writes the review pack: a folder that shows each printed page beside the edition."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import msgspec

from sgb import files
from sgb.build.outcome import counted, weight
from sgb.build.pool import Workers, cores
from sgb.catalog import MANIFEST, Source
from sgb.errors import InputError
from sgb.findings import Finding
from sgb.pdf.account import PrintedPage
from sgb.pdf.reader import page_pictures
from sgb.qa.stored import SUFFIX
from sgb.review.view import ROLES, ChapterView
from sgb.templating import render

# Enough to read notes of 6.5 points.
_DPI = 120
_TITLE = "Review pack"
_PRIVATE = (
    "This pack quotes {} that the pages do not show, such as white or covered text. "
    "To send it to others without them, make it with 'sgb-html review-pack --no-hidden'."
)


class _Entry(NamedTuple):
    name: str
    href: str = ""
    title: str = ""
    findings: Sequence[Finding] = ()
    error: InputError | None = None
    # How many of its lines cannot be seen on their pages.
    hidden: int = 0

    @property
    def tally(self) -> Counter[str]:
        return Counter(finding.severity for finding in self.findings)


def write_pack(
    sources: Sequence[Source], out: Path, progress: Callable[[], None] = lambda: None, hidden: bool = True
) -> str:
    """Each chapter is read anew, with the corrections that it has now. A bad one does not stop the others.

    With `hidden`, the pack quotes the lines that the pages do not show. Returns what to tell the user.
    """
    index = out / "index.html"
    if any(out.rglob(f"*{SUFFIX}")) or (index.exists() and _TITLE.encode() not in index.read_bytes()):
        raise InputError(out, "holds pages that the review pack would overwrite; name another folder")

    def attempt(source: Source) -> _Entry:
        try:
            return workers.run(source.pdf, _write_chapter, source, out, hidden)
        except InputError as error:
            return _Entry(_name(source), error=error)

    with Workers(__name__) as workers, ThreadPoolExecutor(cores()) as threads:
        jobs = {
            n: threads.submit(attempt, sources[n])
            for n in sorted(range(len(sources)), key=lambda n: -weight(sources[n]))
        }
        for _ in as_completed(jobs.values()):
            progress()
    entries = [jobs[n].result() for n in sorted(jobs)]
    quoted = sum(entry.hidden for entry in entries)
    notice = _PRIVATE.format(counted(quoted, "line")) if quoted else ""
    files.write({index: render("review/pack.html", title=_TITLE, entries=entries, notice=notice).encode()})
    if errors := [entry.error for entry in entries if entry.error]:
        more = f" ({len(errors) - 1} more chapters failed; {index} lists them)" if errors[1:] else ""
        raise InputError(errors[0].source, errors[0].cause + more)
    return f"Open {index} in a browser. {notice}".strip()


def _name(source: Source) -> str:
    return f"{source.folder.resolve().name or 'pdf'}/{source.chapter.stem}"


def _write_chapter(source: Source, out: Path, hidden: bool) -> _Entry:
    name = _name(source)
    proof = out / f"{name}.html"
    # If the chapter fails, its last page must not pass for the present one.
    proof.unlink(missing_ok=True)
    view = ChapterView(source, hidden)
    made = view.made
    # Pictures are most of the work, and a correction changes none. So they are named after their PDF.
    folder = out / f"{name}.pages"
    pictures = {folder / view.picture_name(page): page for page in made.pages}
    for stale in set(folder.glob("*.jpg")).difference(pictures):
        stale.unlink()
    missing = {path: page for path, page in pictures.items() if not path.exists()}
    for path, picture in zip(missing, page_pictures(source.pdf, [*missing.values()], _DPI), strict=True):
        files.write({path: picture})
    html = render(
        "review/pack_chapter.html",
        view=view,
        roles=ROLES,
        manifest=(source.folder / MANIFEST).as_posix(),
        picture=lambda _, page: quote(f"{folder.name}/{view.picture_name(page)}"),
        addresses=lambda page: _addresses(view, page),
    )
    figures = {proof.parent / file: content for file, content in made.files.items() if "/" in file}
    files.write({proof: html.encode(), **figures})
    quoted = sum(1 for _, line in view.lines.values() if line.hidden)
    return _Entry(name, quote(f"{name}.html"), made.document.title, made.findings, hidden=quoted)


def _addresses(view: ChapterView, page: PrintedPage) -> str:
    """As JSON, the start of a correction for each line. The page's script completes it."""
    shown = next((line for line in page.lines if not line.hidden), None)
    return msgspec.json.encode(view.made.reading.addresses(shown.id) if shown else {}).decode()
