"""Finds each item's place on the press: its book, chapter and format, and its galley if it has one. Pure."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sgb.omp import stamp
from sgb.omp.galley import Address
from sgb.omp.items import Item, Kind
from sgb.omp.records import Book, Chapter, File, Format


class Refusal(Exception):
    """Why an item cannot be published, and what the editor must do."""


@dataclass(frozen=True)
class Place:
    book: Book
    chapter: Chapter
    format: Format
    galley: File | None

    def address(self, file: int) -> Address:
        return Address(self.book.press, self.book.id, self.book.current.id, self.format.id, file)


def locate(items: Sequence[Item], books: Sequence[Book]) -> dict[Item, Place | Refusal]:
    by_doi: dict[str, list[tuple[Book, Chapter]]] = defaultdict(list)
    for book in books:
        for chapter in book.current.chapters:
            by_doi[(chapter.doi or "").strip().casefold()].append((book, chapter))
    places: dict[Item, Place | Refusal] = {}
    for item in items:
        doi = item.source.chapter.doi
        try:
            book, chapter = _only(item, by_doi[doi.casefold()] if doi else list(_by_pdf(item, books)))
            format = _format(book, item.kind)
            places[item] = Place(book, chapter, format, _galley(item, chapter, format))
        except Refusal as refusal:
            places[item] = refusal
    claims = Counter(place.chapter.id for place in places.values() if isinstance(place, Place))
    shared = Refusal("ambiguous: two entries in the manifests stand for this chapter; remove one")
    return {
        item: shared if isinstance(place, Place) and claims[place.chapter.id] > 1 else place
        for item, place in places.items()
    }


def pdf_id(item: Item) -> int | None:
    """The file on the press that the chapter's PDF was downloaded from."""
    found = re.search(r"/catalog/download/.+/(\d+)$", item.source.chapter.pdf_url or "")
    return int(found[1]) if found else None


def is_named(file: File, item: Item) -> bool:
    # The earlier tool names a galley after the end of its DOI.
    doi = item.source.chapter.doi
    names = {item.name, f"{doi.rpartition('/')[2]}.{item.kind.name.lower()}" if doi else item.name}
    return any(unicodedata.normalize("NFC", name) in names for name in file.name.values())


def _by_pdf(item: Item, books: Sequence[Book]) -> Iterator[tuple[Book, Chapter]]:
    """A chapter without a DOI is known by the PDF that `sync` found on it."""
    url = item.source.chapter.pdf_url or ""
    for book in books:
        if any(f"/catalog/download/{name}/" in url for name in (book.path, book.id)):
            holders = {file.chapter_id for file in book.files if file.id == pdf_id(item)}
            origins = {c.origin for version in book.versions for c in version.chapters if c.id in holders}
            yield from ((book, chapter) for chapter in book.current.chapters if chapter.origin in origins)


def _only(item: Item, found: list[tuple[Book, Chapter]]) -> tuple[Book, Chapter]:
    doi = item.source.chapter.doi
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
    named = [f for f in local if re.search(rf"(?i)\b{kind.name}5?\b", " ".join(f.name.values()))]
    found = named or list(filter(holds_kind, local))
    if not found:
        raise Refusal(
            f"the book has no {kind.name} format; in OMP, add a publication format named '{kind.name}' "
            "and make it available"
        )
    found = [format for format in found if format.is_available]
    if not found:
        raise Refusal(f"the book's {kind.name} format is not available; in OMP, set it to 'Available'")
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
    found = [file for file in found if file.id == pdf_id(item)] or found
    if len(found) > 1:
        names = ", ".join(f"{file.label} (file {file.id})" for file in found)
        raise Refusal(f"ambiguous: the press has {names} for this chapter; in OMP, delete all but one")
    return found[0] if found else None
