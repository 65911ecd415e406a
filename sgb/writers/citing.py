"""Takes the metadata of a chapter and its book. Returns a reference: in words, meta tags, BibTeX or RIS."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from sgb.model import Metadata
from sgb.writers.phrases import Phrases

_TEX = {
    **{sign: f"\\{sign}" for sign in "&%$#_"},
    # BibTeX counts braces even after a backslash.
    **{"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"},
    **{"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
}
_ENDS_SENTENCE = (".", "?", "!")


def doi_address(doi: str) -> str:
    return f"https://doi.org/{quote(doi, safe='/:;()')}"


def licence_name(address: str) -> str:
    if found := re.search(r"creativecommons\.org/licenses/([a-z-]+)/(\d\.\d)", address):
        return f"CC {found[1].upper()} {found[2]}"
    return "CC0 1.0" if "creativecommons.org/publicdomain/zero/1.0" in address else address


def page_range(work: Metadata, dash: str = "–") -> str:
    return dash.join(dict.fromkeys(filter(None, (work.first_page, work.last_page))))


def pages_in_words(work: Metadata, words: Phrases) -> str:
    pages = page_range(work)
    return pages and f"{words.page if pages == work.first_page else words.page_range} {pages}"


def authors(chapter: Metadata | None, book: Metadata) -> list[str]:
    """A chapter that names no author is by the authors of its book."""
    return (chapter.names("author") if chapter else []) or book.names("author")


def edited_by(book: Metadata, words: Phrases) -> str:
    editors = book.names("editor")
    return f"{', '.join(editors)} ({words.editors if editors[1:] else words.editor})" if editors else ""


def in_words(chapter: Metadata | None, book: Metadata, words: Phrases) -> str:
    """The reference to a chapter, or without one to the book. It leaves the DOI to the caller."""
    edited = edited_by(book, words)
    by = ", ".join(authors(chapter, book))
    series = " ".join(filter(None, (book.series, book.volume)))
    imprint = words.colon.join(filter(None, (book.place, book.publisher)))
    pages = pages_in_words(chapter, words) if chapter else ""
    title = (
        f"{book.title} ({series})" if book.title and book.series else book.title or (book.series and series)
    )
    parts = []
    if chapter:
        parts.append(words.colon.join(filter(None, (by, chapter.title))))
    if title:
        named = words.colon.join(filter(None, (edited if chapter else edited or by, title)))
        parts.append(f"{words.within}{words.colon}{named}" if chapter else named)
    parts.append(", ".join(filter(None, (imprint, book.year, pages))))
    return " ".join(part if part.endswith(_ENDS_SENTENCE) else f"{part}." for part in parts if part)


def meta_tags(chapter: Metadata, book: Metadata) -> list[tuple[str, str]]:
    """Highwire's tags, which Zotero and Google Scholar read, and Dublin Core's."""
    orcids = {person.name: person.orcid for person in (*book.contributors, *chapter.contributors)}
    people = [
        tag
        for name in authors(chapter, book)
        for tag in (("citation_author", name), ("citation_author_orcid", orcid_address(orcids[name])))
    ]
    tags = [
        ("citation_title", chapter.title),
        *people,
        *(("citation_editor", name) for name in book.names("editor")),
        ("citation_doi", chapter.doi),
        # Google Scholar reads the first. Only the second makes Zotero take the page for a book section.
        ("citation_inbook_title", book.title),
        ("citation_book_title", book.title),
        ("citation_series_title", book.series),
        ("citation_volume", book.volume),
        ("citation_publisher", book.publisher),
        ("citation_publication_date", book.year),
        ("citation_isbn", book.isbn),
        ("citation_firstpage", chapter.first_page),
        ("citation_lastpage", chapter.last_page),
        ("citation_language", chapter.language),
        ("DC.title", chapter.title),
        *(("DC.creator", name) for name in authors(chapter, book)),
        ("DC.identifier", chapter.doi and doi_address(chapter.doi)),
        ("DC.relation", book.doi and doi_address(book.doi)),
        ("DC.publisher", book.publisher),
        ("DC.date", book.year),
        ("DC.language", chapter.language),
        ("DC.rights", chapter.license),
        ("DC.type", "Text"),
    ]
    return [(name, content) for name, content in tags if content]


def orcid_address(orcid: str) -> str:
    return orcid and f"https://orcid.org/{orcid}"


def family_first(name: str) -> str:
    """Turns "Michiel de Vaan" into "de Vaan, Michiel". A name with a comma is in that order already."""
    words = name.split()
    if "," in name or not words[1:]:
        return " ".join(words)
    start = next((place for place, word in enumerate(words) if place and word[0].islower()), len(words) - 1)
    return f"{' '.join(words[start:])}, {' '.join(words[:start])}"


def bibtex(name: str, chapter: Metadata | None, book: Metadata) -> str:
    """`name` becomes the entry's key."""
    work = chapter or book
    fields = {
        "author": _tex_names(authors(chapter, book)),
        "editor": _tex_names(book.names("editor")),
        # The inner braces keep a style from changing the capitals.
        "title": work.title and f"{{{_tex(work.title)}}}",
        "booktitle": f"{{{_tex(book.title)}}}" if chapter and book.title else "",
        "series": _tex(book.series),
        "volume": _tex(book.volume),
        "publisher": _tex(book.publisher),
        "address": _tex(book.place),
        "year": _tex(book.year),
        "pages": _tex(page_range(work, "--")),
        "isbn": _tex(book.isbn),
        # These two are read as they stand.
        "doi": re.sub(r"[{}\\]", lambda sign: quote(sign[0]), work.doi),
        "url": work.doi and doi_address(work.doi),
        "language": _tex(work.language),
    }
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    key = "-".join(re.findall(r"[\w.]+", letters)) or "work"
    lines = "".join(f"  {field} = {{{value}}},\n" for field, value in fields.items() if value)
    return f"@{'incollection' if chapter else 'book'}{{{key},\n{lines}}}\n"


def _tex(text: str) -> str:
    return " ".join(text.split()).translate(str.maketrans(_TEX))


def _tex_names(names: Iterable[str]) -> str:
    # Braces keep "Arts and Crafts Society" one name.
    whole = re.compile(r"(?i)\sand\s|,.*,")
    return " and ".join(f"{{{_tex(n)}}}" if whole.search(n) else _tex(family_first(n)) for n in names)


def ris(chapter: Metadata | None, book: Metadata) -> str:
    work = chapter or book
    fields: Sequence[tuple[str, str]] = [
        ("TY", "CHAP" if chapter else "BOOK"),
        *(("AU", family_first(name)) for name in authors(chapter, book)),
        # A chapter's book and series are T2 and T3. A book's series is T2.
        *(("A2" if chapter else "ED", family_first(name)) for name in book.names("editor")),
        ("TI", work.title),
        ("T2", book.title if chapter else book.series),
        ("T3", book.series if chapter else ""),
        ("VL", book.volume),
        ("PB", book.publisher),
        ("CY", book.place),
        ("PY", book.year),
        ("SP", work.first_page),
        ("EP", work.last_page),
        ("SN", book.isbn),
        ("DO", work.doi),
        ("UR", work.doi and doi_address(work.doi)),
        ("LA", work.language),
    ]
    return "".join(f"{tag}  - {' '.join(value.split())}\n" for tag, value in fields if value) + "ER  - \n"
