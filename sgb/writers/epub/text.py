"""Writes each section of a book as a page of the EPUB.

The HTML writer makes the text. This module adds what reading systems go by, and turns into real text what an
edition leaves to its stylesheet, since a reading system may ignore that.
"""

from __future__ import annotations

from lxml import etree

from sgb.model import Book, Document, Section, SectionKind
from sgb.writers.epub import front, links
from sgb.writers.epub.pages import TYPE, Page, new_page
from sgb.writers.epub.pictures import Pictures
from sgb.writers.html_letters import add_letter_bars
from sgb.writers.html_text import Element, TextWriter, add
from sgb.writers.phrases import phrases

# For each kind of section, its division of the book and its term in the vocabularies of EPUB and ARIA.
KINDS: dict[SectionKind, tuple[str, str]] = {
    "front-matter": ("frontmatter", ""),
    "contents": ("frontmatter", ""),
    "preface": ("frontmatter", "preface"),
    "part": ("bodymatter", "part"),
    "chapter": ("bodymatter", "chapter"),
    "appendix": ("backmatter", "appendix"),
    "notes": ("backmatter", ""),
    "bibliography": ("backmatter", "bibliography"),
    "index": ("backmatter", "index"),
    "back-matter": ("backmatter", ""),
}
# The roles that older reading systems know only as `epub:type`.
_TYPED = ("abstract", "noteref", "biblioref", "backlink", "endnotes", "pagebreak")


def write_sections(book: Book, pictures: Pictures) -> list[Page]:
    pages = {
        section.name: _page(f"section-{number:03}.xhtml", section, book)
        for number, section in enumerate(book.sections, 1)
    }
    for page in pages.values():
        for image in page.body.iter("img"):
            image.set("src", pictures.file_of(image.get("src", "")))
    links.resolve(pages)
    return list(pages.values())


def _page(file: str, section: Section, book: Book) -> Page:
    document = section.document
    if document is None:
        raise ValueError(f"the section '{section.name}' has no document")
    language = document.language or book.metadata.language
    division, term = KINDS[section.kind]
    page = new_page(file, document.title, language, division)
    whole = add(page.body, "section", holds_blocks=True)
    if term:
        whole.attrib.update({"role": f"doc-{term}", "aria-label": document.title})
    # `epub:type="index"` would promise the markup of the EPUB Indexes specification.
    if term not in ("", "index"):
        whole.set(TYPE, term)
    writer = TextWriter(phrases(language))
    header = add(whole, "header", holds_blocks=True)
    _title(header, document, writer)
    front.add_citation(header, section.metadata, book.metadata, writer.words)
    if document.abstract:
        writer.blocks(add(whole, "section", {"role": "doc-abstract"}, holds_blocks=True), document.abstract)
    writer.blocks(whole, document.blocks)
    add_letter_bars(whole, writer.words)
    writer.notes(whole, document)
    _adapt(whole)
    return page


def _title(header: Element, document: Document, writer: TextWriter) -> None:
    writer.inlines(add(header, "h1"), document.heading or (document.title,))
    if document.authors:
        add(header, "p", {"class": "authors"}).text = ", ".join(document.authors)
    writer.blocks(header, document.front)


def _adapt(text: Element) -> None:
    for notes in text.iterfind("section[@role='doc-endnotes']/ol"):
        notes.set("class", "notes")
        for note in notes:
            _label_note(note)
    for paragraph in text.xpath(".//*[@data-number]"):
        _open_with(paragraph, etree.Element("span", {"class": "number"}), paragraph.attrib.pop("data-number"))
    # In a browser, a page's number is a link to copy. Here it would only catch a finger that turns the page.
    for folio in text.findall(".//a[@class='folio']"):
        folio.tag = "folio"
    etree.strip_tags(text, "folio")
    for element in text.iter("a", "span", "section"):
        if (term := element.get("role", "").removeprefix("doc-")) in _TYPED:
            element.set(TYPE, term)
        if term == "pagebreak":
            del element.attrib["title"]
            element.set("aria-label", element.get("data-page", ""))
    for image in text.iter("img"):
        del image.attrib["loading"]
        if not image.get("alt"):
            image.set("role", "presentation")
    # The empty corner of a table heads nothing.
    for cell in text.xpath(".//th[not(normalize-space() or .//img)]"):
        cell.tag = "td"
    # Few reading systems can lay out a page again when a box opens.
    for details in list(text.iter("details")):
        summary = details[0]
        details.tag, summary.tag = "p", "span"
        summary.tail = f": {summary.tail or ''}"


def _label_note(note: Element) -> None:
    """Opens a note with its printed label, which leads back to the text if the note is cited."""
    # Apple Books shows only a "footnote" in a pop-up. In a list item, it also stays where it is.
    note.set(TYPE, "endnote footnote")
    label = note.attrib.pop("value", "") or note.attrib.pop("data-label", "")
    opening = note.find("a[@role='doc-backlink']")
    if opening is None:
        opening = etree.Element("span")
    else:
        note.remove(opening)
        opening.set("aria-label", f"{label}: {opening.get('aria-label')}")
    opening.set("class", "label")
    _open_with(note, opening, label)


def _open_with(parent: Element, child: Element, text: str) -> None:
    child.text, child.tail, parent.text = text, f" {parent.text or ''}", None
    parent.insert(0, child)
