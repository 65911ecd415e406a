"""The XHTML files of an EPUB: their frame, and their bytes."""

from __future__ import annotations

from typing import NamedTuple

from lxml import etree

from sgb.writers.html_text import Element, add

STYLESHEET = "book.css"
_EPUB = "http://www.idpf.org/2007/ops"
# The attributes `epub:type` and `xml:lang`.
TYPE = f"{{{_EPUB}}}type"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


class Page(NamedTuple):
    file: str
    title: str
    body: Element


def new_page(file: str, title: str, language: str, division: str) -> Page:
    """`division` is `frontmatter`, `bodymatter` or `backmatter`."""
    # As a plain attribute, the namespace lets the HTML writer's tags stay as they are.
    root = etree.Element("html", xmlns="http://www.w3.org/1999/xhtml", nsmap={"epub": _EPUB})
    root.set("lang", language or "und")
    root.text = "\n"
    head = add(root, "head", holds_blocks=True)
    add(head, "title").text = title
    add(head, "link", {"rel": "stylesheet", "type": "text/css", "href": STYLESHEET})
    return Page(file, title, add(root, "body", {TYPE: division}, holds_blocks=True))


def serialise(page: Page) -> bytes:
    root = page.body.getroottree().getroot()
    # Reading systems that take a file for XML look at this one only.
    for element in root.xpath("//*[@lang]"):
        element.set(XML_LANG, element.get("lang"))
    return etree.tostring(root, encoding="utf-8", xml_declaration=True, doctype="<!DOCTYPE html>") + b"\n"
