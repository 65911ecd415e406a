"""Writes what the EPUB says about itself in its pages: the cover, the title page, and each section's DOI."""

from __future__ import annotations

from lxml import etree

from sgb.model import Book, Metadata
from sgb.writers.citing import doi_address, licence_name
from sgb.writers.epub.links import web_address
from sgb.writers.epub.pages import TYPE, Page, new_page
from sgb.writers.epub.phrases import book_phrases
from sgb.writers.html_text import Element, add
from sgb.writers.phrases import Phrases, phrases


def cover_page(book: Book, picture: str) -> Page:
    title, language = book_phrases(book.metadata.language).cover, book.metadata.language
    page = new_page("cover.xhtml", title, language, "frontmatter")
    attributes = {
        "src": picture,
        "alt": f"{title}: {book.metadata.title}",
        TYPE: "cover",
        "role": "doc-cover",
    }
    add(add(page.body, "div", {"class": "cover"}), "img", attributes)
    return page


def title_page(book: Book) -> Page:
    about = book.metadata
    words, own = phrases(about.language), book_phrases(about.language)
    page = new_page("titlepage.xhtml", own.title_page, about.language, "frontmatter")
    section = add(page.body, "section", {TYPE: "titlepage", "class": "titlepage"}, holds_blocks=True)
    add(section, "h1").text = about.title
    editors = ", ".join(about.names("editor"))
    lines = [
        ("authors", ", ".join(about.names("author"))),
        ("authors", editors and f"{own.edited_by} {editors}"),
        ("imprint", " ".join(filter(None, (about.series, about.series and about.volume)))),
        ("imprint", ", ".join(filter(None, (about.publisher, about.place, about.year)))),
        ("imprint", about.isbn and f"{own.printed_edition}: ISBN {about.isbn}"),
        ("imprint", words.specimen if book.specimen else ""),
    ]
    for called, line in lines:
        if line:
            add(section, "p", {"class": called}).text = line
    add_citation(section, about, Metadata(), words)
    return page


def add_citation(parent: Element, own: Metadata, whole: Metadata, words: Phrases) -> None:
    """Adds the DOI and the licence, unless they are those of the whole that this is a part of."""
    if own.doi not in ("", whole.doi):
        _linked(parent, "DOI", doi_address(own.doi), own.doi)
    if own.license not in ("", whole.license):
        _linked(parent, words.licence, own.license, licence_name(own.license))


def _linked(parent: Element, name: str, url: str, text: str) -> None:
    line = add(parent, "p", {"class": "imprint"})
    line.text = f"{name}: "
    address = web_address(url)
    (etree.SubElement(line, "a", href=address) if address else etree.SubElement(line, "span")).text = text
