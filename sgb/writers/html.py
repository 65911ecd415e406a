"""Takes a document and its imprint. Returns one self-contained HTML page, without scripts.

The book's text stands in the header and in `main`. What is derived from it or from the imprint stands in a
`nav` or the `footer`, has the role `doc-backlink`, or is an attribute that the stylesheet shows.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from lxml import etree

from sgb.model import Contributor, Document, Heading, Metadata, plain
from sgb.writers import citing
from sgb.writers.html_letters import add_letter_bars
from sgb.writers.html_text import Cited, Element, TextWriter, add, add_link, append_text
from sgb.writers.phrases import Phrases, phrases


@dataclass(frozen=True, slots=True)
class Neighbour:
    href: str
    title: str


@dataclass(frozen=True, slots=True)
class Imprint:
    """What the edition says about itself, beyond what is printed."""

    doi: str | None = None
    license: str | None = None
    first_page: str | None = None
    last_page: str | None = None
    # By the names of the authors.
    orcids: Mapping[str, str] = field(default_factory=dict)
    book: Metadata = field(default_factory=Metadata)
    specimen: bool = False
    # The addresses of the volume's page and of the site's front page, which has the search.
    index: str | None = None
    home: str | None = None
    previous: Neighbour | None = None
    next: Neighbour | None = None
    # The files that hold its reference, each with the name of its format.
    exports: Sequence[Neighbour] = ()
    # Where each entry of its bibliography is cited.
    cited: Cited = field(default_factory=dict)

    def metadata(self, document: Document) -> Metadata:
        return Metadata(
            title=document.title,
            contributors=tuple(
                Contributor(name, orcid=self.orcids.get(name, "")) for name in document.authors
            ),
            doi=self.doi or "",
            license=self.license or "",
            language=document.language,
            first_page=self.first_page or "",
            last_page=self.last_page or "",
        )


@cache
def stylesheet() -> str:
    return files("sgb.writers").joinpath("edition.css").read_text(encoding="utf-8")


def write_html(document: Document, imprint: Imprint, traced: bool = False) -> str:
    words = phrases(document.language)
    writer = TextWriter(words, traced, document.notes, imprint.cited)
    root = etree.Element("html", lang=document.language or "und")
    root.text = "\n"
    _head(add(root, "head", holds_blocks=True), document, imprint)
    body = add(root, "body", {"id": "top"}, holds_blocks=True)
    _bar(body, imprint, words)
    _neighbours(body, imprint, words, at_top=True)
    _header(add(body, "header", holds_blocks=True), document, imprint, writer)
    contents = add(body, "nav", {"role": "doc-toc", "aria-labelledby": "contents"}, holds_blocks=True)
    # The contents have a heading of their own.
    writer.outline = {1: 1, 2: 2}
    main = add(body, "main", holds_blocks=True)
    if document.abstract:
        writer.blocks(add(main, "section", {"role": "doc-abstract"}, holds_blocks=True), document.abstract)
    writer.blocks(main, document.blocks)
    add_letter_bars(main, words)
    writer.notes(main, document)
    # The contents list the pages, which are known only now.
    _contents(contents, document, writer)
    if not len(contents):
        body.remove(contents)
    _how_to_cite(body, document, imprint, words)
    _neighbours(body, imprint, words, at_top=False)
    return etree.tostring(root, method="html", encoding="unicode", doctype="<!DOCTYPE html>") + "\n"


def _head(head: Element, document: Document, imprint: Imprint) -> None:
    add(head, "meta", {"charset": "utf-8"})
    add(head, "meta", {"name": "viewport", "content": "width=device-width, initial-scale=1"})
    add(head, "title").text = " – ".join(filter(None, (document.title, imprint.book.title)))
    for name, content in citing.meta_tags(imprint.metadata(document), imprint.book):
        add(head, "meta", {"name": name, "content": content})
    if imprint.specimen:
        add(head, "meta", {"name": "robots", "content": "noindex"})
    add(head, "style").text = "\n" + stylesheet()


def _header(header: Element, document: Document, imprint: Imprint, writer: TextWriter) -> None:
    words = writer.words
    if imprint.specimen:
        add(header, "p", {"class": "specimen"}).text = words.specimen
    if imprint.index:
        link = etree.SubElement(add(header, "p", {"class": "volume"}), "a", href=imprint.index)
        link.text = imprint.book.title or words.volume
    elif imprint.book.title:
        add(header, "p", {"class": "volume"}).text = imprint.book.title
    add(header, "h1").text = document.title
    if document.authors:
        add(header, "p", {"class": "authors"}).text = ", ".join(document.authors)
    if document.front:
        writer.blocks(add(header, "div", {"class": "front"}, holds_blocks=True), document.front)
    if imprint.first_page:
        add(header, "p", {"class": "imprint"}).text = citing.pages_in_words(imprint.metadata(document), words)
    if imprint.doi:
        line = add(header, "p", {"class": "imprint"})
        append_text(line, "DOI: ")
        etree.SubElement(line, "a", href=citing.doi_address(imprint.doi)).text = imprint.doi
    if imprint.license:
        line = add(header, "p", {"class": "imprint"})
        append_text(line, f"{words.licence}: ")
        etree.SubElement(line, "a", rel="license", href=imprint.license).text = citing.licence_name(
            imprint.license
        )


def _contents(nav: Element, document: Document, writer: TextWriter) -> None:
    words = writer.words
    # A register's letters have a bar of their own.
    entries = [
        (block.level, block.id, title)
        for block in document.blocks
        if isinstance(block, Heading)
        and block.id
        and block.level <= 3
        and len(title := plain(block.content).strip()) > 1
    ]
    if document.notes:
        entries.append((2, "notes", plain(document.notes_heading).strip() or words.notes))
    if entries or writer.pages:
        add(nav, "h2", {"id": "contents"}).text = words.contents
    if entries:
        _outline(add(nav, "ol", holds_blocks=True), entries)
    if writer.pages:
        pages = add(nav, "details")
        add(pages, "summary").text = words.pages
        # A sidebar can bring a page up before its turn. Roman numerals come before the others.
        for label in sorted(writer.pages, key=lambda label: int(label) if label.isdecimal() else 0):
            add_link(pages, writer.pages[label], label)


def _outline(top: Element, entries: list[tuple[int, str, str]]) -> None:
    section = None
    for level, target, title in entries:
        if level == 2 or section is None:
            item = add(top, "li")
            section = item if level == 2 else None
        else:
            item = add(section[1] if len(section) > 1 else add(section, "ol", holds_blocks=True), "li")
        etree.SubElement(item, "a", href=f"#{target}").text = title


def _bar(body: Element, imprint: Imprint, words: Phrases) -> None:
    """Stays in view, since a chapter can be fifty screens long."""
    if imprint.home:
        nav = add(body, "nav", {"class": "bar", "aria-label": words.site}, holds_blocks=True)
        for address, text in (
            (imprint.home, words.volumes),
            (f"{imprint.home}#search", words.search),
            ("#top", words.top),
            ("#cite", words.cite),
        ):
            add(nav, "a", {"href": address}).text = text


def _neighbours(parent: Element, imprint: Imprint, words: Phrases, at_top: bool) -> None:
    # At the top, the header names the volume.
    volume = Neighbour(imprint.index, imprint.book.title) if imprint.index and not at_top else None
    links = [
        (imprint.previous, {"rel": "prev"}, words.previous),
        (volume, {}, words.volume),
        (imprint.next, {"rel": "next"}, words.next),
    ]
    if any(neighbour for neighbour, _, _ in links):
        attributes = {"class": "neighbours", "aria-label": words.neighbours if at_top else words.chapters}
        nav = add(parent, "nav", attributes, holds_blocks=True)
        for neighbour, relation, label in links:
            if neighbour:
                link = add(nav, "a", {**relation, "href": neighbour.href})
                link.text = words.colon.join(filter(None, (label, neighbour.title)))


def _how_to_cite(body: Element, document: Document, imprint: Imprint, words: Phrases) -> None:
    chapter = imprint.metadata(document)
    footer = add(body, "footer", {"id": "cite"}, holds_blocks=True)
    etree.SubElement(add(footer, "p"), "strong").text = words.how_to_cite
    reference = add(footer, "p", {"class": "reference"})
    reference.text = citing.in_words(chapter, imprint.book, words)
    if doi := chapter.doi or imprint.book.doi:
        append_text(reference, " ")
        etree.SubElement(reference, "a", href=citing.doi_address(doi)).text = citing.doi_address(doi)
    orcids = [
        Neighbour(citing.orcid_address(person.orcid), f"ORCID{words.colon}{person.name}")
        for person in chapter.contributors
        if person.orcid
    ]
    if links := [*imprint.exports, *orcids]:
        row = add(footer, "p", {"class": "exports"}, holds_blocks=True)
        for link in links:
            add(row, "a", {"href": link.href}).text = link.title
