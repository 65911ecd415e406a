"""Writes the review pack: a folder that shows each printed page beside the edition."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from sgb import files
from sgb.build.outcome import counted, weight
from sgb.build.pool import Workers, cores
from sgb.catalog import Source
from sgb.errors import InputError
from sgb.findings import Finding
from sgb.qa.stored import SUFFIX
from sgb.templating import render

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

    done = {}
    with Workers("sgb.review.pack_chapter") as workers, ThreadPoolExecutor(cores()) as threads:
        for entry in threads.map(attempt, sorted(sources, key=weight, reverse=True)):
            done[entry.name] = entry
            progress()
    entries = [done[_name(source)] for source in sources]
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
    # Only a worker needs the PDF reader, which is slow to import.
    from sgb.review.pack_chapter import write_chapter

    name = _name(source)
    view = write_chapter(source, out / f"{name}.html", hidden)
    quoted = sum(1 for _, line in view.lines.values() if line.hidden)
    return _Entry(name, quote(f"{name}.html"), view.made.document.title, view.made.findings, hidden=quoted)
