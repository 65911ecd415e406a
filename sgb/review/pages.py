"""Cuts an edition's HTML at its page marks, into one piece for each printed page."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection

from lxml import etree

from sgb.qa.reading import Element, note_label
from sgb.writers.html_text import append_text

_HEADER = "body/header/*[self::h1 or @class='authors' or @class='front']"
_LEFT_OFF = ("id", "href", "role", "aria-labelledby")


def page_mark(label: str) -> Element:
    return etree.Element("span", {"data-page": label})


def mark_start(element: Element, label: str) -> None:
    """Say that this element starts on the printed page `label`."""
    mark = page_mark(label)
    mark.tail, element.text = element.text, None
    element.insert(0, mark)


def mark_first_page(root: Element) -> None:
    """What is printed above the text comes before the first page mark, but stands on the first page too."""
    if label := root.xpath("string(head/meta[@name='citation_firstpage']/@content)"):
        for part in root.xpath("(body/header/div[@class='front'] | body/main)[1]"):
            mark_start(part, label)


def mark_footnotes(root: Element, note_pages: Collection[str]) -> None:
    """An edition gathers footnotes at its end, without page marks. Each is printed below its marker."""
    if root.find(".//*[@role='doc-endnotes']//*[@data-page]") is not None:
        return
    page = ""
    cited: dict[str, str] = {}
    for element in list(root.iter("span", "a", "li")):
        page = element.get("data-page", page)
        if element.get("role") == "doc-noteref" and page in note_pages:
            cited.setdefault(element.get("href", "")[1:], page)
        elif element.tag == "li" and note_label(element):
            mark_start(element, cited.get(element.get("id", ""), page))


def by_page(root: Element, first_page: str) -> dict[str, Element]:
    cutter = _Cutter(first_page)
    for part in root.xpath(f"{_HEADER} | body/main/*[not(self::nav)]"):
        # The page that shows the pieces has a title of its own.
        if part.tag == "h1":
            part.tag = "p"
            part.set("class", "title")
        cutter.copy(part, lambda: cutter.pieces[cutter.page])
    return dict(cutter.pieces)


class _Cutter:
    def __init__(self, page: str) -> None:
        self.page = page
        self.pieces: defaultdict[str, Element] = defaultdict(lambda: etree.Element("div"))

    def copy(self, element: Element, parent: Callable[[], Element]) -> None:
        """An element gets a twin on each page where it has content. `parent` gives its parent's."""
        if "data-page" in element.attrib:
            self.page = element.get("data-page", "")
            return
        twins: dict[str, Element] = {}

        def twin() -> Element:
            if self.page not in twins:
                twins[self.page] = etree.SubElement(parent(), str(element.tag), _attributes(element, twins))
            return twins[self.page]

        def write(text: str | None) -> None:
            if text and (text.strip("\n") or self.page in twins):
                append_text(twin(), text)

        write(element.text)
        for child in element:
            self.copy(child, twin)
            write(child.tail)
        if not twins and element.tag in ("img", "br", "td", "th"):
            twin()


def _attributes(element: Element, twins: dict[str, Element]) -> dict[str, str]:
    """A piece has no ids, which could be those of the page around it, and no links: a click means a line."""
    attributes = {name: value for name, value in element.items() if name not in _LEFT_OFF}
    if target := element.get("href"):
        attributes["title"] = target
    if element.get("role") == "doc-noteref":
        attributes["class"] = "marker"
    elif element.get("role") == "doc-endnotes":
        attributes["class"] = "notes"
    elif element.get("role") == "group":
        attributes["role"] = "group"
    if twins:
        attributes["data-continued"] = ""
    return attributes
