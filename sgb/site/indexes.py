"""Writes the site's own files: the indexes, a README and the references."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from sgb import catalog, files
from sgb.catalog import metadata
from sgb.linking.setting import EXPORTS, export_name
from sgb.model import Metadata
from sgb.qa.reading import parse
from sgb.qa.stored import read_report, report_of
from sgb.templating import render
from sgb.writers import citing
from sgb.writers.markdown_text import address
from sgb.writers.phrases import phrases

# The stem of a volume's own page and references. No chapter can have it.
_VOLUME = "index"
_PAGES = "head/meta[@name='citation_firstpage' or @name='citation_lastpage']/@content"


class _Entry(NamedTuple):
    stem: str
    # Empty while the chapter has no edition.
    href: str
    about: Metadata


class _Book(NamedTuple):
    name: str
    # Of its folder. Empty while the volume has no chapters.
    href: str
    # With its number, and never empty.
    title: str
    language: str
    about: Metadata
    specimen: bool
    entries: list[_Entry]


def write_indexes(volumes: Sequence[catalog.Volume], output: Path) -> list[Path]:
    """Call it after the editions are built: what a manifest does not say is taken from them.

    Returns the files that belong to the site.
    """
    entries = [[_entry(source, output / volume.name) for source in volume.sources] for volume in volumes]
    spoken = list(map(_language, volumes, entries))
    languages = Counter(filter(None, spoken))
    language = max(languages, key=languages.__getitem__, default="en")
    books = list(map(_book, volumes, entries, [own or language for own in spoken]))
    series = {book.about.series for book in books if not book.specimen}
    title = (len(series) == 1 and series.pop()) or phrases(language).volumes
    searchable = any(entry.href for book in books for entry in book.entries)
    pages = {
        output / "index.html": _page("site.html", language, books=books, title=title, searchable=searchable),
        output / "README.md": _page("site.md", language, books=books),
    }
    for book in filter(lambda book: book.entries, books):
        pages |= {output / book.name / name: text for name, text in _files(book, searchable)}
    files.write({path: text.encode() for path, text in pages.items()})
    return list(pages)


def _page(template: str, language: str, **values: object) -> str:
    tools = {"doi_address": lambda doi: address(citing.doi_address(doi)), "citing": citing}
    return render(template, language=language, words=phrases(language), **tools, **values)


def _files(book: _Book, searchable: bool) -> Iterator[tuple[str, str]]:
    exports = {name: export_name(_VOLUME, ending) for ending, name in EXPORTS.items()}
    yield (
        f"{_VOLUME}.html",
        _page("volume.html", book.language, book=book, exports=exports, searchable=searchable),
    )
    chapters = ((entry.stem, entry.stem, entry.about) for entry in book.entries if entry.href)
    for stem, key, chapter in ((_VOLUME, book.name, None), *chapters):
        yield export_name(stem, "bib"), citing.bibtex(key, chapter, book.about)
        yield export_name(stem, "ris"), citing.ris(chapter, book.about)


def _language(volume: catalog.Volume, entries: Sequence[_Entry]) -> str:
    return volume.manifest.language or next(filter(None, (entry.about.language for entry in entries)), "")


def _book(volume: catalog.Volume, entries: list[_Entry], language: str) -> _Book:
    about, words = metadata.of_book(volume.manifest), phrases(language)
    number = about.volume and f"{words.number} {about.volume}"
    title = words.colon.join(filter(None, (number, about.title))) or volume.name
    href = f"{quote(volume.name)}/" if entries else ""
    return _Book(volume.name, href, title, language, about, volume.manifest.specimen, entries)


def _entry(source: catalog.Source, folder: Path) -> _Entry:
    chapter, html = source.chapter, folder / f"{source.chapter.stem}.html"
    title, authors, language = chapter.title, chapter.authors, chapter.language or source.volume.language
    pages = [str(page) for page in chapter.pages or ()]
    built = html.is_file() and report_of(html).is_file()
    if built and not (title and authors and language):
        report = read_report(report_of(html).read_bytes(), report_of(html))
        title, authors = title or report.title, authors or report.authors
        language = language or report.language
    if built:
        # The report also has the pages at the back of the book on which the chapter's notes are printed.
        head = parse(html.read_bytes().partition(b"</head>")[0])
        pages = head.xpath(_PAGES, smart_strings=False) or pages
    about = Metadata(
        title=title or chapter.stem,
        contributors=metadata.contributors(authors, "author", source.volume.orcids),
        doi=chapter.doi or "",
        language=language or "",
        first_page=pages[0] if pages else "",
        last_page=pages[-1] if pages else "",
    )
    return _Entry(chapter.stem, quote(html.name) if built else "", about)
