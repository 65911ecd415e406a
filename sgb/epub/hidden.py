"""Takes pages with their traits. Takes out of them what the book does not show.

A note that the shown text cites stays, since many books hide their notes until a reader taps a marker. Ids
and page breaks stay too, so that links and page numbers keep their places.
"""

import re
from collections.abc import Collection

from lxml import etree

from sgb.epub.markup import Element, marks, text_of
from sgb.epub.notes import cited_notes
from sgb.epub.pages import Page
from sgb.epub.styles import STYLE, traits

# "hidden" and "invisible" are traits, and no other trait holds these words.
_HIDDEN = etree.XPath(f"descendant::*[@{STYLE}[contains(., 'hidden') or contains(., 'invisible')]]")
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:(?:page|pg|p)\W*)?(\d{1,5}|[ivxlc]{1,8})\W*")


def remove_hidden(pages: list[Page]) -> dict[Page, int]:
    """Returns how many words and pictures each page has lost, apart from page numbers."""
    hidden = {page: [*_HIDDEN(page.body), *page.body.iter("template")] for page in pages}
    every = {element for elements in hidden.values() for element in elements}
    notes = cited_notes(pages, every) if every else set()
    counts = {}
    for page, elements in hidden.items():
        # The inner ones first, while they still say why they are hidden.
        lost = [_empty(element, notes, _is_only(element, "invisible")) for element in reversed(elements)]
        counts[page] = sum(lost)
    return counts


def _is_only(element: Element, trait: str) -> bool:
    """Whether it has this `visibility`, and is not taken out of the page altogether."""
    return trait in traits(element) and "hidden" not in traits(element)


def _empty(element: Element, notes: Collection[Element], can_be_undone: bool) -> int:
    """Returns how many words and pictures it took. An inner element can undo only `visibility: hidden`."""
    if element in notes or (can_be_undone and _is_only(element, "visible")):
        return 0
    kept = {"id": element.get("id") or element.get("name")}
    is_page_break = "pagebreak" in marks(element)
    if is_page_break:
        label = element.get("title") or element.get("aria-label")
        number = _PAGE_NUMBER.fullmatch(text_of(element))
        kept |= {"role": "doc-pagebreak", "title": label or (number[1] if number else None)}
    count = len((element.text or "").split()) + (element.tag in ("img", "sgb-math"))
    element.text = None
    for child in element:
        count += _empty(child, notes, can_be_undone) + len((child.tail or "").split())
        child.tail = None
    # A list keeps its items, by which its notes are told apart. An invisible cell keeps its column.
    holds_text = any(child.tag != "span" or len(child) or child.text for child in element)
    if not holds_text and not (can_be_undone and element.tag in ("td", "th")):
        element.tag = "span"
        element.attrib.clear()
        element.attrib.update({name: value for name, value in kept.items() if value})
    return 0 if is_page_break and kept["title"] else count
