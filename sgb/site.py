"""The volumes and their editions in, the pages that lead to them out: two kinds of index and a README."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from sgb import catalog, files
from sgb.qa.stored import read_report, report_of
from sgb.templating import render
from sgb.writers.html import doi_address, licence_name
from sgb.writers.markdown_text import address
from sgb.writers.phrases import phrases


class _Entry(NamedTuple):
    # Empty while the chapter has no edition.
    href: str
    title: str
    authors: str
    pages: str
    language: str


class _Book(NamedTuple):
    # Of its folder. Empty while the volume has no chapters.
    href: str
    title: str
    language: str
    manifest: catalog.Manifest
    entries: list[_Entry]


def index_files(volumes: Sequence[catalog.Volume], output: Path) -> list[Path]:
    """The files that `write_indexes` writes. A volume without chapters has no index."""
    indexes = [output / volume.name / "index.html" for volume in volumes if volume.sources]
    return [output / "index.html", output / "README.md", *indexes]


def write_indexes(volumes: Sequence[catalog.Volume], output: Path) -> None:
    """Call it after the editions are built: what a manifest does not say is taken from their reports."""
    books = [_book(volume, output / volume.name) for volume in volumes]
    languages = Counter(book.language for book in books if book.language)
    language = max(languages, key=languages.__getitem__, default="en")
    tools = {"doi_address": lambda doi: address(doi_address(doi)), "licence_name": licence_name}

    def page(template: str, language: str, **values: object) -> str:
        return render(template, language=language, words=phrases(language), **tools, **values)

    pages = [
        page("site.html", language, books=books),
        page("site.md", language, books=books),
        *(page("volume.html", book.language or language, book=book) for book in books if book.entries),
    ]
    files.write(dict(zip(index_files(volumes, output), map(str.encode, pages), strict=True)))


def _book(volume: catalog.Volume, folder: Path) -> _Book:
    manifest = volume.manifest
    entries = [_entry(source, folder / f"{source.chapter.stem}.html") for source in volume.sources]
    language = manifest.language or next((entry.language for entry in entries if entry.language), "")
    href = f"{quote(volume.name)}/" if entries else ""
    return _Book(href, manifest.title or volume.name, language, manifest, entries)


def _entry(source: catalog.Source, html: Path) -> _Entry:
    chapter = source.chapter
    title, authors, language = chapter.title, chapter.authors, chapter.language or source.volume.language
    pages = [str(page) for page in chapter.pages or ()]
    built = html.is_file() and report_of(html).is_file()
    if built and not (title and authors and language and pages):
        report = read_report(report_of(html).read_bytes(), report_of(html))
        title, authors = title or report.title, authors or report.authors
        language, pages = language or report.language, pages or report.pages
    return _Entry(
        quote(html.name) if built else "",
        title or chapter.stem,
        ", ".join(authors),
        "–".join(dict.fromkeys(pages[:1] + pages[-1:])),
        language or "",
    )
