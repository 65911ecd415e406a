"""A book as the press lists it, whether that was read from the API or from the public pages."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import lxml.html

from sgb.omp import genres
from sgb.omp.records import Book, Chapter, Version, in_locale


class Pdf(NamedTuple):
    url: str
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
class Listing:
    path: str
    title: str
    # The current version's comes first.
    dois: tuple[str, ...]
    license: str | None
    locale: str | None
    publisher: str | None
    chapters: tuple[ChapterListing, ...]


def tidy(text: str) -> str:
    # No-break and thin spaces are part of a title.
    return re.sub(r"[ \t\r\n]+", " ", text).strip()


def full_title(title: str, subtitle: str) -> str:
    """Joined as OMP does it on its pages."""
    title, subtitle = tidy(title), tidy(subtitle)
    return title + (" " if title.endswith(tuple("?!/&")) else ": ") + subtitle if subtitle else title


def from_api(press: str, book: Book, version: Version, publisher: str | None) -> Listing:
    # A book's title is HTML, a chapter's is plain text.
    title = lxml.html.fragment_fromstring(in_locale(version.full_title, book.locale), create_parent=True)
    chapters = sorted(version.chapters, key=lambda chapter: chapter.sequence or 0)
    return Listing(
        path=book.path,
        title=tidy(title.text_content()),
        dois=tuple(v.doi for v in (version, *book.versions) if v.doi),
        license=version.license_url,
        locale=book.locale,
        publisher=publisher,
        chapters=tuple(_chapter(press, book, version, chapter) for chapter in chapters),
    )


def _chapter(press: str, book: Book, version: Version, chapter: Chapter) -> ChapterListing:
    names = ((author.given_name, author.family_name) for author in chapter.authors)
    pdfs = tuple(
        Pdf(f"{press}/catalog/download/{book.path}/{format.url_path or format.id}/{file.id}", file.file_id)
        for format in version.formats
        for file in sorted(format.files, key=lambda file: (bool(file.genre_is_supplementary), file.id))
        if format.is_available
        and file.is_open
        and file.chapter_id == chapter.id
        and file.mimetype == genres.PDF
    )
    return ChapterListing(
        title=full_title(in_locale(chapter.title, book.locale), in_locale(chapter.subtitle, book.locale)),
        authors=tuple(tidy(" ".join(in_locale(part, book.locale) for part in name)) for name in names),
        doi=chapter.doi,
        pages=chapter.pages,
        license=chapter.license_url,
        pdfs=pdfs,
    )
