"""A document and its imprint in, one self-contained HTML page out."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from urllib.parse import quote

from lxml import etree

from sgb.model import Document, Heading, plain
from sgb.writers.html_letters import add_letter_bars
from sgb.writers.html_text import Element, TextWriter, add, add_link, append_text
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
    volume_title: str | None = None
    volume_doi: str | None = None
    publisher: str | None = None
    first_page: str | None = None
    last_page: str | None = None
    specimen: bool = False
    index: str | None = None
    previous: Neighbour | None = None
    next: Neighbour | None = None


@cache
def stylesheet() -> str:
    return files("sgb.writers").joinpath("edition.css").read_text(encoding="utf-8")


def write_html(document: Document, imprint: Imprint, traced: bool = False) -> str:
    words = phrases(document.language)
    writer = TextWriter(words, traced)
    root = etree.Element("html", lang=document.language or "und")
    root.text = "\n"
    _head(add(root, "head", holds_blocks=True), document, imprint)
    body = add(root, "body", holds_blocks=True)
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
    _neighbours(body, imprint, words)
    return etree.tostring(root, method="html", encoding="unicode", doctype="<!DOCTYPE html>") + "\n"


def doi_address(doi: str) -> str:
    return f"https://doi.org/{quote(doi, safe='/:;()')}"


def licence_name(address: str) -> str:
    if found := re.search(r"creativecommons\.org/licenses/([a-z-]+)/(\d\.\d)", address):
        return f"CC {found[1].upper()} {found[2]}"
    return "CC0 1.0" if "creativecommons.org/publicdomain/zero/1.0" in address else address


def _head(head: Element, document: Document, imprint: Imprint) -> None:
    add(head, "meta", {"charset": "utf-8"})
    add(head, "meta", {"name": "viewport", "content": "width=device-width, initial-scale=1"})
    # The site's search would name a result by its h1, and every volume has an "Anhang".
    title = add(head, "title", {"data-pagefind-meta": "title"})
    title.text = " – ".join(filter(None, (document.title, imprint.volume_title)))
    tags = [
        ("citation_title", document.title),
        *(("citation_author", author) for author in document.authors),
        ("citation_doi", imprint.doi),
        ("citation_inbook_title", imprint.volume_title),
        ("citation_publisher", imprint.publisher),
        ("citation_firstpage", imprint.first_page),
        ("citation_lastpage", imprint.last_page),
        ("citation_language", document.language),
        ("DC.title", document.title),
        *(("DC.creator", author) for author in document.authors),
        ("DC.identifier", imprint.doi and doi_address(imprint.doi)),
        ("DC.relation", imprint.volume_doi and doi_address(imprint.volume_doi)),
        ("DC.publisher", imprint.publisher),
        ("DC.language", document.language),
        ("DC.rights", imprint.license),
        ("DC.type", "Text"),
        ("robots", "noindex" if imprint.specimen else None),
    ]
    for name, content in tags:
        if content:
            add(head, "meta", {"name": name, "content": content})
    add(head, "style").text = "\n" + stylesheet()


def _header(header: Element, document: Document, imprint: Imprint, writer: TextWriter) -> None:
    words = writer.words
    if imprint.specimen:
        add(header, "p", {"class": "specimen"}).text = words.specimen
    if imprint.index:
        link = etree.SubElement(add(header, "p", {"class": "volume"}), "a", href=imprint.index)
        link.text = imprint.volume_title or words.volume
    elif imprint.volume_title:
        add(header, "p", {"class": "volume"}).text = imprint.volume_title
    add(header, "h1").text = document.title
    if document.authors:
        add(header, "p", {"class": "authors"}).text = ", ".join(document.authors)
    if document.front:
        writer.blocks(add(header, "div", {"class": "front"}, holds_blocks=True), document.front)
    if imprint.first_page:
        pages = dict.fromkeys(filter(None, (imprint.first_page, imprint.last_page)))
        add(header, "p", {"class": "imprint"}).text = f"{words.page} {'–'.join(pages)}"
    if imprint.doi:
        line = add(header, "p", {"class": "imprint"})
        append_text(line, "DOI: ")
        etree.SubElement(line, "a", href=doi_address(imprint.doi)).text = imprint.doi
    if imprint.license:
        line = add(header, "p", {"class": "imprint"})
        append_text(line, f"{words.licence}: ")
        etree.SubElement(line, "a", rel="license", href=imprint.license).text = licence_name(imprint.license)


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


def _neighbours(body: Element, imprint: Imprint, words: Phrases) -> None:
    links = [
        (imprint.previous, {"rel": "prev"}, words.previous),
        (Neighbour(imprint.index, imprint.volume_title or "") if imprint.index else None, {}, words.volume),
        (imprint.next, {"rel": "next"}, words.next),
    ]
    if any(neighbour for neighbour, _, _ in links):
        nav = add(body, "nav", {"class": "neighbours", "aria-label": words.chapters}, holds_blocks=True)
        for neighbour, relation, label in links:
            if neighbour:
                link = add(nav, "a", {**relation, "href": neighbour.href})
                link.text = f"{label}: {neighbour.title}" if neighbour.title else label
