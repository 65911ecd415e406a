"""Blocks, inlines and notes as HTML elements: one block a line, so a diff shows the block that changed."""

from __future__ import annotations

from collections import Counter
from typing import TypeAlias

from lxml import etree

from sgb import model
from sgb.writers.phrases import Phrases

Element: TypeAlias = "etree._Element"


def add(
    parent: Element, tag: str, attributes: dict[str, str] | None = None, holds_blocks: bool = False
) -> Element:
    """A child on a line of its own."""
    element = etree.SubElement(parent, tag, attributes)
    element.tail = "\n"
    if holds_blocks:
        element.text = "\n"
    return element


def add_link(bar: Element, target: str, text: str) -> None:
    """One of a row of short links to places in this page."""
    link = etree.SubElement(bar, "a", href=f"#{target}")
    link.text, link.tail = text, " "


def page_id(label: str) -> str:
    # A label such as "Tafel 3" holds a space, which an id must not.
    return "-".join(("page", *label.split()))


def append_text(parent: Element, text: str) -> None:
    last = next(reversed(parent), None)
    if last is None:
        parent.text = (parent.text or "") + text
    else:
        last.tail = (last.tail or "") + text


class TextWriter:
    """Remembers the ids that it has given out, so that each stands once and each backlink has a target."""

    def __init__(self, words: Phrases) -> None:
        self.words = words
        # The id of each printed page's mark.
        self.pages: dict[str, str] = {}
        self._cited: Counter[str] = Counter()
        self._boxes = 0
        # The levels of the headings above this place, each with the level that it was written at.
        self.outline = {1: 1}

    def blocks(self, parent: Element, blocks: model.Blocks) -> None:
        for block in blocks:
            match block:
                case model.Paragraph(content, kind):
                    self.inlines(add(parent, "p", None if kind == "body" else {"class": kind}), content)
                case model.Heading():
                    self._heading(parent, block)
                case model.Aside():
                    self._aside(parent, block)
                case model.Quote():
                    self.blocks(add(parent, "blockquote", holds_blocks=True), block.blocks)
                case model.ItemList():
                    self._list(parent, block)
                case model.Figure():
                    self._figure(parent, block)
                case model.Table():
                    self._table(parent, block)
                case _:
                    raise TypeError(f"an edition cannot hold {type(block).__name__}")

    def inlines(self, parent: Element, content: model.Inlines) -> None:
        for inline in content:
            match inline:
                case str():
                    append_text(parent, inline)
                case model.Marker():
                    self._cited[inline.note] += 1
                    attributes = {"href": f"#{inline.note}", "role": "doc-noteref"}
                    if self._cited[inline.note] == 1:
                        attributes["id"] = f"ref-{inline.note}"
                    etree.SubElement(etree.SubElement(parent, "sup"), "a", attributes).text = inline.label
                case model.Link():
                    self.inlines(etree.SubElement(parent, "a", href=inline.target), inline.content)
                case model.Styled():
                    self.inlines(etree.SubElement(parent, inline.style), inline.content)
                case model.PageMark():
                    self._page_mark(parent, inline.label)
                case model.LineBreak():
                    etree.SubElement(parent, "br")
                case _:
                    raise TypeError(f"an edition cannot hold {type(inline).__name__}")

    def notes(self, parent: Element, document: model.Document) -> None:
        if not document.notes:
            return
        section = add(
            parent, "section", {"role": "doc-endnotes", "aria-labelledby": "notes"}, holds_blocks=True
        )
        self.inlines(add(section, "h2", {"id": "notes"}), document.notes_heading or (self.words.notes,))
        items = add(section, "ol", holds_blocks=True)
        for note in document.notes:
            label = "value" if note.label.isascii() and note.label.isdigit() else "data-label"
            item = add(items, "li", {"id": note.id, label: note.label})
            self._item(item, note.blocks)
            if note.id in self._cited:
                append_text(item, " ")
                attributes = {
                    "href": f"#ref-{note.id}",
                    "role": "doc-backlink",
                    "aria-label": self.words.back,
                }
                # The variation selector keeps phones from drawing an emoji.
                etree.SubElement(item, "a", attributes).text = "↩\ufe0e"

    def _heading(self, parent: Element, heading: model.Heading) -> None:
        # A book may skip a level, but HTML may not. The class keeps the book's.
        above = {level: written for level, written in self.outline.items() if level < heading.level}
        written = min(heading.level, max(above.values(), default=1) + 1)
        self.outline = above | {heading.level: written}
        element = add(parent, f"h{written}", {"id": heading.id} if heading.id else None)
        if written != heading.level:
            element.set("class", f"h{heading.level}")
        self.inlines(element, heading.content)

    def _page_mark(self, parent: Element, label: str) -> None:
        # The stylesheet shows the number. As text, it would get into quotations and break searches.
        attributes = {"class": "page", "data-page": label}
        # A page comes up again where a sidebar and the main text share it. Only its first mark is a target.
        if label in self.pages:
            attributes["aria-hidden"] = "true"
        else:
            self.pages[label] = page_id(label)
            attributes |= {
                "role": "doc-pagebreak",
                "id": self.pages[label],
                "title": f"{self.words.page} {label}",
            }
        earlier = next(reversed(parent), None)
        # Two numbers in the margin would seem to belong to two lines.
        if earlier is not None and earlier.get("class") == "page" and not earlier.tail:
            earlier.set("data-textless", "")
        etree.SubElement(parent, "span", attributes)

    def _item(self, item: Element, blocks: model.Blocks) -> None:
        if blocks and isinstance(blocks[0], model.Paragraph):
            self.inlines(item, blocks[0].content)
            blocks = blocks[1:]
        if blocks:
            append_text(item, "\n")
            self.blocks(item, blocks)

    def _aside(self, parent: Element, aside: model.Aside) -> None:
        first = aside.blocks[0]
        attributes = {"aria-labelledby": first.id} if isinstance(first, model.Heading) and first.id else {}
        # A note, not a landmark: dozens of landmarks in the text would bury the page's own.
        self.blocks(add(parent, "aside", {"role": "note", **attributes}, holds_blocks=True), aside.blocks)

    def _list(self, parent: Element, block: model.ItemList) -> None:
        if block.kind == "numbers":
            element = add(
                parent, "ol", {"start": str(block.start)} if block.start != 1 else None, holds_blocks=True
            )
        else:
            element = add(
                parent, "ul", None if block.kind == "bullets" else {"class": block.kind}, holds_blocks=True
            )
        for blocks in block.items:
            self._item(add(element, "li"), blocks)

    def _figure(self, parent: Element, figure: model.Figure) -> None:
        element = add(parent, "figure", holds_blocks=True)
        for image in figure.images:
            add(element, "img", {"src": image.src, "alt": image.alt or self.words.picture, "loading": "lazy"})
        if figure.caption:
            self.inlines(add(element, "figcaption"), figure.caption)

    def _table(self, parent: Element, table: model.Table) -> None:
        # A wide table scrolls in a box of its own, which the keyboard must be able to reach.
        self._boxes += 1
        label = f"{self.words.table} {self._boxes}"
        box = add(parent, "div", {"class": "table", "role": "group", "aria-label": label, "tabindex": "0"})
        element = add(box, "table", holds_blocks=True)
        if table.caption:
            self.inlines(add(element, "caption"), table.caption)
        for cells in table.rows:
            row = add(element, "tr")
            for cell in cells:
                spans = {"colspan": cell.columns, "rowspan": cell.rows}
                attributes = {name: str(span) for name, span in spans.items() if span > 1}
                self._item(etree.SubElement(row, "th" if cell.header else "td", attributes), cell.blocks)
