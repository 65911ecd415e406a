"""Finds each item's place on the press: its book, chapter and format, and its galley if it has one. Pure."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sgb import catalog
from sgb.net import addresses
from sgb.net.addresses import Address
from sgb.omp import stamp
from sgb.omp.items import EPUB, Item, Kind
from sgb.omp.records import Book, Chapter, File, Format, same_doi


class Refusal(Exception):
    """Why an item cannot be published, and what the editor must do."""


class NotOffered(Refusal):
    """The book has no available format for the item."""


@dataclass(frozen=True)
class Place:
    book: Book
    # None for a file that holds the whole book.
    chapter: Chapter | None
    format: Format
    galley: File | None

    @property
    def chapter_id(self) -> int | None:
        return self.chapter.id if self.chapter else None

    def address(self, file: int) -> Address:
        return Address(self.book.press, self.book.id, self.book.current.id, self.format.id, file)


def locate(items: Sequence[Item], books: Sequence[Book]) -> dict[Item, Place | Refusal]:
    by_doi: dict[str, list[tuple[Book, Chapter]]] = defaultdict(list)
    for book in books:
        for chapter in book.current.chapters:
            by_doi[(chapter.doi or "").strip().casefold()].append((book, chapter))

    def matches(entry: catalog.Chapter) -> list[tuple[Book, Chapter]]:
        return by_doi[entry.doi.casefold()] if entry.doi else list(_by_pdf(entry, books))

    places: dict[Item, Place | Refusal] = {}
    for item in items:
        try:
            if item.chapter:
                book, chapter = _only(item.chapter.doi, matches(item.chapter))
                format = _format(book, item.kind)
                places[item] = Place(book, chapter, format, _galley(item, chapter, format))
            else:
                holders = [book for entry in item.volume.manifest.chapters for book, _ in matches(entry)]
                places[item] = _place_of_book(item, books, holders)
        except Refusal as refusal:
            places[item] = refusal
    claims = Counter((at.format.id, at.chapter_id) for at in places.values() if isinstance(at, Place))
    for item, at in places.items():
        if isinstance(at, Place) and claims[at.format.id, at.chapter_id] > 1:
            subject = "chapter" if at.chapter else "book"
            places[item] = Refusal(
                f"ambiguous: two entries in the manifests stand for this {subject}; remove one"
            )
    return places


def pdf_id(item: Item) -> int | None:
    """The file on the press that the chapter's PDF was downloaded from."""
    return _downloaded_file(item.chapter) if item.chapter else None


def is_named(file: File, item: Item) -> bool:
    # The earlier tool names a galley after the end of its DOI.
    doi = (item.chapter or item.volume.manifest).doi
    names = {item.name, f"{doi.rpartition('/')[2]}.{item.kind.name.lower()}" if doi else item.name}
    return any(unicodedata.normalize("NFC", name) in names for name in file.name.values())


def _downloaded_file(entry: catalog.Chapter) -> int | None:
    address = addresses.parse_download(entry.pdf_url)
    return int(address.file) if address and str(address.file).isdecimal() else None


def _by_pdf(entry: catalog.Chapter, books: Sequence[Book]) -> Iterator[tuple[Book, Chapter]]:
    """A chapter without a DOI is known by the PDF that `sync` found on it."""
    address, wanted = addresses.parse_download(entry.pdf_url), _downloaded_file(entry)
    for book in books:
        if address and address.book in (book.path, str(book.id)):
            holders = {file.chapter_id for file in book.files if file.id == wanted}
            origins = {c.origin for version in book.versions for c in version.chapters if c.id in holders}
            yield from ((book, chapter) for chapter in book.current.chapters if chapter.origin in origins)


def _place_of_book(item: Item, books: Sequence[Book], holders: list[Book]) -> Place:
    """The volume's DOI, its `catalog` and the books that hold its chapters must all point to one book."""
    manifest = item.volume.manifest
    path = addresses.book_path(manifest.catalog)
    with_doi = [book for book in books if any(same_doi(v.doi, manifest.doi) for v in book.versions)]
    at_path = [book for book in books if path in (book.path, str(book.id))]
    found = list({book.id: book for book in (*with_doi, *at_path, *holders)}.values())
    if not found:
        raise Refusal("no published book has the volume's DOI, path or chapters; run 'sgb-html sync'")
    book = found[0]
    format = _format(book, item.kind)
    if len(found) > 1:
        names = ", ".join(other.path for other in found)
        raise Refusal(f"ambiguous: the manifest's DOIs and 'catalog' point to several books: {names}")
    if manifest.doi and book.current.doi and not with_doi:
        raise Refusal(f"the book has the DOI {book.current.doi}, not {manifest.doi}; correct one of them")
    return Place(book, None, format, _book_file(item, format))


def _only(doi: str | None, found: list[tuple[Book, Chapter]]) -> tuple[Book, Chapter]:
    if len(found) > 1:
        raise Refusal(f"ambiguous: {len(found)} chapters on the press have the DOI {doi}; give each its own")
    if found:
        return found[0]
    if doi:
        raise Refusal(f"no published chapter has the DOI {doi}; correct it in the manifest or in OMP")
    raise Refusal("the chapter has no DOI; give it one in OMP and run 'sgb-html sync'")


def _format(book: Book, kind: Kind) -> Format:
    def holds_kind(format: Format) -> bool:
        return {file.mimetype for file in format.files} == {kind.mimetype}

    # Nothing but its name, which is free text, and its files says what a format is for.
    local = [format for format in book.current.formats if not format.url_remote]
    named = [f for f in local if re.search(rf"(?i)\b{kind.name}[35]?\b", " ".join(f.name.values()))]
    # A press asks for our EPUB by the format's name alone.
    found = named or [format for format in local if kind is not EPUB and holds_kind(format)]
    if not found:
        raise NotOffered(
            f"the book has no {kind.name} format; in OMP, add a publication format named '{kind.name}' "
            "and make it available"
        )
    found = [format for format in found if format.is_available]
    if not found:
        raise NotOffered(f"the book's {kind.name} format is not available; in OMP, set it to 'Available'")
    found = [f for f in found if kind.name in map(str.upper, f.name.values())] or found
    if len(found) > 1:
        raise Refusal(
            f"the book has several {kind.name} formats; in OMP, name just one of them '{kind.name}'"
        )
    return found[0]


def _galley(item: Item, chapter: Chapter, format: Format) -> File | None:
    own = [f for f in format.files if f.chapter_id == chapter.id and f.mimetype == item.kind.mimetype]
    named = [file for file in format.files if is_named(file, item)]
    # An editor may have renamed it. Whatever its name, a chapter is not given a second galley.
    stamped = [file for file in own if stamp.read(file)]
    found = list({file.id: file for file in named + stamped}.values())
    if not any(file.is_open for file in found):
        found += [file for file in own if file not in found and (file.is_open or not found)]
    found = [file for file in found if file.is_open] or found
    return _only_file([file for file in found if file.id == pdf_id(item)] or found, "this chapter")


def _book_file(item: Item, format: Format) -> File | None:
    """The file that holds the whole book. A cover or a leaflet is none, nor a PDF that lost its chapter."""
    named = [file for file in format.files if is_named(file, item)]
    if any(file.chapter_id for file in named):
        raise Refusal(f"a chapter has a file named {item.name}; in OMP, rename it or take it off the chapter")
    of_chapters = [Item(item.volume, c, item.kind, item.path, False) for c in item.volume.manifest.chapters]
    loose = [
        file
        for file in format.files
        if not file.chapter_id
        and file.mimetype == item.kind.mimetype
        and not any(is_named(file, other) or file.id == pdf_id(other) for other in of_chapters)
    ]
    ours = named + [file for file in loose if stamp.read(file) and file not in named]
    found = ours or [file for file in loose if not file.genre_is_supplementary]
    return _only_file([file for file in found if file.is_open] or found, "the whole book")


def _only_file(found: list[File], subject: str) -> File | None:
    if len(found) > 1:
        names = ", ".join(f"{file.label} (file {file.id})" for file in found)
        raise Refusal(f"ambiguous: the press has {names} for {subject}; in OMP, delete all but one")
    return found[0] if found else None
