"""Takes an EPUB. Returns its chapters as Markdown, or writes them into a folder with their figures."""

import gc
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from sgb.epub.archive import Archive, open_archive
from sgb.epub.audit import Audit, audit
from sgb.epub.flow import Picture
from sgb.epub.folder import fill_folder
from sgb.epub.markup import MAX_DEPTH
from sgb.epub.package import Metadata
from sgb.epub.reader import Reader
from sgb.findings import Finding
from sgb.model import Cell, Document, Inline, ItemList, Link, Paragraph, Styled, Table
from sgb.writers.markdown import draft_markdown, write_markdown
from sgb.writers.markdown_inlines import Names

# Reading and writing recurse, by no more than this many calls for each level of nesting.
_CALLS_PER_LEVEL = 12


class Chapter(NamedTuple):
    file: str
    kind: str
    number: int
    title: str
    # The base names of the documents it was made from.
    sources: tuple[str, ...]
    markdown: str
    pictures: tuple[Picture, ...]


class Book(NamedTuple):
    metadata: Metadata
    chapters: list[Chapter]
    # The base names of the covers, title pages and the like that were not written.
    left_out: list[str]
    audit: Audit
    findings: list[Finding]

    @property
    def complete(self) -> bool:
        return not self.audit.lost and not any(finding.severity == "error" for finding in self.findings)


def convert(epub: str | PathLike[str], *, everything: bool = False, hidden: bool = False) -> Book:
    """The book as Markdown, in memory. Raises `InputError` if it cannot be read."""
    with _opened(epub) as archive:
        return _convert(archive, Reader(archive, everything, hidden))


def extract(
    epub: str | PathLike[str], out: str | PathLike[str], *, everything: bool = False, hidden: bool = False
) -> Book:
    """Convert the book and write it below `out`, in place of an earlier run's files."""
    with _opened(epub) as archive:
        reader = Reader(archive, everything, hidden)
        book = _convert(archive, reader)
        fill_folder(Path(out), _files(book, reader.images.content))
        return book


@contextmanager
def _opened(epub: str | PathLike[str]) -> Iterator[Archive]:
    recursion_limit, collecting = sys.getrecursionlimit(), gc.isenabled()
    sys.setrecursionlimit(recursion_limit + MAX_DEPTH * _CALLS_PER_LEVEL)
    # The model has no cycles, so searching it for them only costs time.
    gc.disable()
    try:
        with open_archive(Path(epub)) as archive:
            yield archive
    finally:
        sys.setrecursionlimit(recursion_limit)
        if collecting:
            gc.enable()


def _convert(archive: Archive, reader: Reader) -> Book:
    names = Names()
    drafts = []
    places: dict[str, tuple[str, str]] = {}
    for source in reader.chapters():
        file = names.claim(f"{source.number:02}-{source.kind}-{source.slug}") + ".md"
        draft = draft_markdown(source.document, "../figures/")
        places |= {id: (file, fragment) for id, fragment in draft.fragments.items() if id not in places}
        drafts.append(
            (
                draft,
                Chapter(file, source.kind, source.number, source.title, source.sources, "", source.pictures),
            )
        )
    chapters = [c._replace(markdown=draft.finish(partial(_address, places, c.file))) for draft, c in drafts]
    report = audit(reader.census, (chapter.markdown for chapter in chapters))
    return Book(reader.metadata, chapters, reader.left_out, report, list(dict.fromkeys(archive.findings)))


def _address(places: dict[str, tuple[str, str]], here: str, id: str) -> str:
    file, fragment = places.get(id, (here, ""))
    return f"{'' if file == here else file}#{fragment}" if fragment else file


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, indent=2).encode() + b"\n"


def _files(book: Book, image: Callable[[str], bytes]) -> dict[str, Callable[[], bytes]]:
    """How to make each file. Images are read one at a time, as they are written."""
    made: dict[str, Callable[[], bytes]] = {f"markdown/{c.file}": c.markdown.encode for c in book.chapters}
    pictures = [picture for chapter in book.chapters for picture in chapter.pictures]
    # An image shown twice has one sidecar: that of its first place with a caption.
    for picture in sorted(pictures, key=lambda picture: not picture.caption):
        made.setdefault(f"figures/{picture.filename}", partial(image, picture.filename))
        made.setdefault(f"figures/{picture.filename}.json", partial(_json, picture._asdict()))
    made["figures/manifest.json"] = partial(_json, [picture._asdict() for picture in pictures])
    made["markdown/00-README.md"] = write_markdown(_index(book)).encode
    return made


def _index(book: Book) -> Document:
    def row(*cells: Inline, header: bool = False) -> tuple[Cell, ...]:
        return tuple(Cell((Paragraph((cell,)),), header) for cell in cells)

    facts = {name.capitalize(): value for name, value in book.metadata._asdict().items() if name != "title"}
    facts["Left out"] = ", ".join(book.left_out)
    items = tuple(
        (Paragraph((Styled("strong", (f"{name}:",)), f" {value}")),) for name, value in facts.items() if value
    )
    rows = [
        row(Link(c.file, (c.file,)), c.title, str(len(c.pictures)), str(len(c.markdown.encode())))
        for c in book.chapters
    ]
    table = Table((row("File", "Title", "Figures", "Bytes", header=True), *rows))
    return Document(
        book.metadata.title or "Untitled", (ItemList(items), Paragraph(("In reading order:",)), table)
    )
