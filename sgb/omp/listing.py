"""A book as the press lists it, whether that was read from the API or from the public pages."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import lxml.html

from sgb.net.addresses import Address
from sgb.omp import genres
from sgb.omp.records import EDITED_VOLUME, Author, Book, Chapter, Version, in_locale


class Pdf(NamedTuple):
    address: Address
    # Changes when the file is replaced. Only the API tells it.
    content: int | None = None


@dataclass(frozen=True)
class ChapterListing:
    title: str
    authors: tuple[str, ...]
    doi: str | None
    pages: str | None
    license: str | None
    pdfs: tuple[Pdf, ...]


@dataclass(frozen=True)
class Imprint:
    """What a citation of the book needs, under the manifest's keys."""

    authors: tuple[str, ...] = ()
    editors: tuple[str, ...] = ()
    publisher: str | None = None
    place: str | None = None
    year: str | None = None
    isbn: str | None = None
    series: str | None = None
    number: str | None = None


@dataclass(frozen=True)
class Listing:
    path: str
    title: str
    # The current version's comes first.
    dois: tuple[str, ...]
    license: str | None
    locale: str | None
    imprint: Imprint
    chapters: tuple[ChapterListing, ...]
    orcids: Mapping[str, str] = field(default_factory=dict)
    # Numbers that the current version may have, where the PDFs' addresses lack it.
    versions: tuple[int, ...] = ()


def tidy(text: str) -> str:
    # No-break and thin spaces are part of a title.
    return re.sub(r"[ \t\r\n]+", " ", text).strip()


def full_title(title: str, subtitle: str) -> str:
    """Joined as OMP does it on its pages."""
    title, subtitle = tidy(title), tidy(subtitle)
    return title + (" " if title.endswith(tuple("?!/&")) else ": ") + subtitle if subtitle else title


def number_in_series(position: str | None) -> str | None:
    """The number from OMP's free text, since a citation adds its own word for "volume".

    >>> number_in_series("Bd. 3"), number_in_series("N.F. 3"), number_in_series("Sonderband")
    ('3', 'N.F. 3', 'Sonderband')
    """
    return (
        re.sub(r"(?i)^(band|bd|book|volume|vol|tome|tomo|no|nr)\.?\s*(?=\d)", "", tidy(position or ""))
        or None
    )


def from_api(press: str, book: Book, version: Version, shown: Imprint) -> Listing:
    """`shown` has what the API does not tell: the publisher, the ISBN and the name of the series."""
    # A book's title is HTML, a chapter's is plain text.
    title = lxml.html.fragment_fromstring(in_locale(version.full_title, book.locale), create_parent=True)
    chapters = sorted(version.chapters, key=lambda chapter: chapter.sequence or 0)
    editors = [a for a in version.authors if a.is_volume_editor and book.work_type == EDITED_VOLUME]
    imprint = replace(
        shown,
        # The other contributors of an edited volume are its chapters' authors.
        authors=() if editors else tuple(_name(author, book) for author in version.authors),
        editors=tuple(_public_name(editor, book) for editor in editors),
        year=str(version.copyright_year or version.date_published or "")[:4] or None,
        number=number_in_series(version.series_position),
    )
    return Listing(
        path=book.path,
        title=tidy(title.text_content()),
        dois=tuple(v.doi for v in (version, *book.versions) if v.doi),
        license=version.license_url,
        locale=book.locale,
        imprint=imprint,
        chapters=tuple(_chapter(press, book, version, chapter) for chapter in chapters),
        orcids={
            name(author, book): author.orcid
            for author in version.authors
            for name in (_name, _public_name)
            if author.orcid
        },
    )


def _name(author: Author, book: Book) -> str:
    return tidy(" ".join(in_locale(part, book.locale) for part in (author.given_name, author.family_name)))


def _public_name(author: Author, book: Book) -> str:
    """The name as the book's page shows it, which is the only place where it tells who the editors are."""
    return tidy(author.preferred_public_name.get(book.locale, "")) or _name(author, book)


def _chapter(press: str, book: Book, version: Version, chapter: Chapter) -> ChapterListing:
    pdfs = tuple(
        Pdf(Address(press, book.path, version.id, format.url_path or format.id, file.id), file.file_id)
        for format in version.formats
        for file in sorted(format.files, key=lambda file: (bool(file.genre_is_supplementary), file.id))
        if format.is_available
        and file.is_open
        and file.chapter_id == chapter.id
        and file.mimetype == genres.PDF
    )
    return ChapterListing(
        title=full_title(in_locale(chapter.title, book.locale), in_locale(chapter.subtitle, book.locale)),
        authors=tuple(_name(author, book) for author in chapter.authors),
        doi=chapter.doi,
        pages=chapter.pages,
        license=chapter.license_url,
        pdfs=pdfs,
    )
