"""Writes the package document: the book's metadata, its files and their reading order."""

from __future__ import annotations

import re
import uuid
from collections.abc import Sequence

from lxml import etree

from sgb.model import Book, Contributor, Metadata
from sgb.writers.citing import doi_address, orcid_address
from sgb.writers.epub import accessibility, navigation
from sgb.writers.epub.pages import STYLESHEET, XML_LANG, Page
from sgb.writers.epub.phrases import book_phrases
from sgb.writers.epub.pictures import Pictures
from sgb.writers.html_text import Element, add

_DUBLIN_CORE = "http://purl.org/dc/elements/1.1/"
_RELATORS = {"author": "aut", "editor": "edt"}


def write_package(book: Book, pages: Sequence[Page], pictures: Pictures) -> bytes:
    """`pages` are in reading order."""
    root = etree.Element("package", xmlns="http://www.idpf.org/2007/opf", nsmap={"dc": _DUBLIN_CORE})
    root.attrib.update(
        {"version": "3.0", "unique-identifier": "id", XML_LANG: book.metadata.language or "und"}
    )
    root.text = "\n"
    metadata, manifest, spine = (
        add(root, tag, holds_blocks=True) for tag in ("metadata", "manifest", "spine")
    )
    _describe(metadata, book)
    _credit(metadata, book)
    for name, value in accessibility.claims(book, pages):
        _meta(metadata, f"schema:{name}", value)
    _item(manifest, STYLESHEET, "text/css")
    for page in pages:
        id = _item(
            manifest, page.file, "application/xhtml+xml", "nav" if page.file == navigation.FILE else ""
        )
        add(spine, "itemref", {"idref": id})
    for file, picture in pictures.files.items():
        id = _item(manifest, file, picture.media_type, "cover-image" if file == pictures.cover else "")
        if file == pictures.cover:
            # Where older reading systems look for it.
            add(metadata, "meta", {"name": "cover", "content": id})
    return etree.tostring(root, encoding="utf-8", xml_declaration=True) + b"\n"


def _item(manifest: Element, file: str, media_type: str, properties: str = "") -> str:
    id = file.replace("/", "-")
    item = add(manifest, "item", {"id": id, "href": file, "media-type": media_type})
    if properties:
        item.set("properties", properties)
    return id


def _field(metadata: Element, name: str, value: str, id: str = "") -> None:
    if value:
        add(metadata, f"{{{_DUBLIN_CORE}}}{name}", {"id": id} if id else None).text = value


def _meta(metadata: Element, property: str, value: str, **attributes: str) -> None:
    if value:
        add(metadata, "meta", {"property": property, **attributes}).text = value


def _describe(metadata: Element, book: Book) -> None:
    about = book.metadata
    _field(metadata, "identifier", _identifier(about), "id")
    _field(metadata, "title", about.title)
    languages = filter(None, [about.language, *(section.metadata.language for section in book.sections)])
    for language in dict.fromkeys(languages) or ["und"]:
        _field(metadata, "language", language)
    _field(metadata, "publisher", about.publisher)
    _field(metadata, "date", about.year)
    licences = filter(None, [about.license, *(section.metadata.license for section in book.sections)])
    for licence in dict.fromkeys(licences):
        _field(metadata, "rights", licence)
    # EPUB demands a date here, and the clock would make each file differ from the last.
    _meta(metadata, "dcterms:modified", f"{about.year or 1980}-01-01T00:00:00Z")
    _field(metadata, "source", _printed_edition(about), "print")
    _meta(metadata, "source-of", "pagination", refines="#print")
    if about.series:
        _meta(metadata, "belongs-to-collection", about.series, id="series")
        _meta(metadata, "collection-type", "series", refines="#series")
        _meta(metadata, "group-position", about.volume * about.volume.isdecimal(), refines="#series")


def _identifier(about: Metadata) -> str:
    """The DOI, or else a name that lasts while the text is corrected. The ISBN belongs to the print."""
    if about.doi:
        return doi_address(about.doi)
    return uuid.uuid5(uuid.NAMESPACE_URL, "\n".join((_printed_edition(about), about.title, about.volume))).urn


def _printed_edition(about: Metadata) -> str:
    if about.isbn:
        return "urn:isbn:" + re.sub(r"[\s-]", "", about.isbn)
    facts = ", ".join(filter(None, (about.title, about.publisher, about.year)))
    return f"{book_phrases(about.language).printed_edition}: {facts}"


def _credit(metadata: Element, book: Book) -> None:
    """The book's own authors and editors are its creators. Those of its sections contribute."""
    people: dict[Contributor, str] = dict.fromkeys(book.metadata.contributors, "creator")
    for person in (person for section in book.sections for person in section.metadata.contributors):
        people.setdefault(person, "contributor")
    for number, (person, field) in enumerate(people.items(), 1):
        if person.name:
            _field(metadata, field, person.name, id := f"person-{number}")
            _meta(metadata, "role", _RELATORS[person.role], refines=f"#{id}", scheme="marc:relators")
            orcid = person.orcid and orcid_address(person.orcid)
            _meta(metadata, "dcterms:identifier", orcid, refines=f"#{id}")
