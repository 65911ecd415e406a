"""Blocks, inlines and notes as HTML elements: one block a line, so a diff shows the block that changed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias, assert_never
from urllib.parse import quote

from lxml import etree

from sgb import model
from sgb.writers.html_margin import margin_runs
from sgb.writers.phrases import Phrases

Element: TypeAlias = "etree._Element"
# By the id of an entry in a bibliography: each place that cites it, with its page and any note's label.
Cited: TypeAlias = Mapping[str, Sequence[tuple[model.Place, str, str]]]

DEEPEST_HEADING = 6
# A note has no room in the margin beside these, and must not become part of a heading or a link.
_NO_MARGIN = ("figure", "dl", "a", "section", "header", *(f"h{level}" for level in range(1, 7)))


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


def href(target: str | model.Place) -> str:
    if isinstance(target, str):
        return target
    return f"{_file_of(target.section)}#{page_id(target.name) if target.kind == 'page' else target.name}"


# An index names the same few chapters thousands of times.
@lru_cache(maxsize=256)
def _file_of(section: str) -> str:
    return quote(f"{section}.html") if section else ""


def append_text(parent: Element, text: str) -> None:
    last = next(reversed(parent), None)
    if last is None:
        parent.text = (parent.text or "") + text
    else:
        last.tail = (last.tail or "") + text


def _is_within(element: Element, *tags: str) -> bool:
    return element.tag in tags or next(element.iterancestors(*tags), None) is not None


class TextWriter:
    """Remembers the ids that it has given out, so that each stands once and each backlink has a target."""

    def __init__(
        self,
        words: Phrases,
        traced: bool = False,
        notes: Sequence[model.Note] = (),
        cited: Cited | None = None,
    ) -> None:
        """If `traced`, each block carries its id, by which a review finds its printed lines."""
        self.words = words
        self._traced = traced
        self._notes = {note.id: note for note in notes}
        self._citing = cited or {}
        self._numbered: Counter[str] = Counter()
        # The id of each printed page's mark.
        self.pages: dict[str, str] = {}
        self._cited: Counter[str] = Counter()
        self._boxes = 0
        # The levels of the headings above this place, each with the level that it was written at.
        self.outline = {1: 1}

    def blocks(self, parent: Element, blocks: model.Blocks) -> None:
        for block in blocks:
            element = self._block(parent, block)
            if self._traced and block.id:
                element.set("data-block", block.id)

    def _block(self, parent: Element, block: model.Block) -> Element:
        match block:
            case model.Paragraph():
                element = add(parent, "p", None if block.kind == "body" else {"class": block.kind})
                self._paragraph(element, block)
            case model.Heading():
                element = self._heading(parent, block)
            case model.Aside():
                element = self._aside(parent, block)
            case model.Quote():
                element = add(parent, "blockquote", {"class": "epigraph"} if block.epigraph else None, True)
                self.blocks(element, block.blocks)
            case model.ItemList():
                element = self._list(parent, block)
            case model.Figure():
                element = self._figure(parent, block)
            case model.Table():
                element = self._table(parent, block)
            case model.Listing():
                element = add(parent, "pre", {"tabindex": "0"})
                etree.SubElement(element, "code").text = block.text
            case model.Definition():
                last = next(reversed(parent), None)
                terms = last if last is not None and last.tag == "dl" else add(parent, "dl", None, True)
                self.inlines(element := add(terms, "dt"), block.term)
                self._item(add(terms, "dd"), block.blocks)
            case model.Rule():
                element = add(parent, "hr")
            case _:
                assert_never(block)
        return element

    def _paragraph(self, element: Element, paragraph: model.Paragraph) -> None:
        if paragraph.language:
            element.set("lang", paragraph.language)
        if paragraph.number:
            # As with a page's number, the stylesheet shows it, so it stays out of the sentence.
            self._numbered[paragraph.number] += 1
            again = self._numbered[paragraph.number]
            element.set("id", f"para-{paragraph.number}" + (f"-{again}" if again > 1 else ""))
            element.set("data-number", paragraph.number)
        self.inlines(element, paragraph.content)
        if paragraph.content and isinstance(anchor := paragraph.content[0], model.Anchor):
            self._where_cited(element, self._citing.get(anchor.id, ()))

    def _where_cited(self, entry: Element, sites: Sequence[tuple[model.Place, str, str]]) -> None:
        if sites:
            row = etree.SubElement(entry, "span", {"class": "cited", "data-text": self.words.cited})
            for place, page, note in sites:
                parts = (page and f"{self.words.page} {page}", note and f"{self.words.note} {note}")
                link = etree.SubElement(row, "a", href=href(place), role="doc-backlink")
                link.text = ", ".join(filter(None, parts))

    def inlines(self, parent: Element, content: model.Inlines) -> None:
        for inline in content:
            match inline:
                case str():
                    append_text(parent, inline)
                case model.Marker():
                    self._marker(parent, inline)
                case model.Styled("small-caps"):
                    self.inlines(etree.SubElement(parent, "span", {"class": "small-caps"}), inline.content)
                case model.Styled():
                    self.inlines(etree.SubElement(parent, inline.style), inline.content)
                case model.Link():
                    link = etree.SubElement(parent, "a", href=href(inline.target))
                    if inline.title:
                        link.set("role", "doc-biblioref")
                        link.set("title", inline.title)
                    self.inlines(link, inline.content)
                case model.PageMark():
                    self._page_mark(parent, inline.label)
                case model.LineBreak():
                    etree.SubElement(parent, "br")
                case model.Foreign():
                    self.inlines(etree.SubElement(parent, "span", lang=inline.language), inline.content)
                case model.Image():
                    etree.SubElement(parent, "img", self._image(inline, self.words.picture))
                case model.Code():
                    etree.SubElement(parent, "code").text = inline.text
                case model.Math():
                    etree.SubElement(parent, "code", {"class": "tex"}).text = inline.tex
                case model.Ruby():
                    self.inlines(ruby := etree.SubElement(parent, "ruby"), inline.content)
                    etree.SubElement(ruby, "rt").text = inline.reading
                case model.Anchor():
                    etree.SubElement(parent, "span", id=inline.id)
                case _:
                    assert_never(inline)

    def _marker(self, parent: Element, marker: model.Marker) -> None:
        self._cited[marker.note] += 1
        first = self._cited[marker.note] == 1
        attributes = {"href": f"#{marker.note}", "role": "doc-noteref"}
        if first:
            attributes["id"] = f"ref-{marker.note}"
        raised = etree.SubElement(parent, "sup")
        etree.SubElement(raised, "a", attributes).text = marker.label
        if first and marker.note in self._notes and not _is_within(parent, "sup", *_NO_MARGIN):
            self._margin_copy(parent, self._notes[marker.note])

    def _margin_copy(self, parent: Element, note: model.Note) -> None:
        """Its words are attributes, so that nobody finds, copies or hears the note twice."""
        copy = etree.SubElement(
            parent, "span", {"class": "margin", "aria-hidden": "true", "data-text": note.label}
        )
        for text, italic, link in margin_runs(note):
            attributes = {"data-text": text}
            if link:
                attributes |= {"href": href(link.target), "tabindex": "-1"}
                if link.title:
                    attributes["title"] = link.title
            etree.SubElement(copy, "a" if link else "em" if italic else "span", attributes)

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

    def _heading(self, parent: Element, heading: model.Heading) -> Element:
        # A book may skip a level, but HTML may not. The class keeps the book's.
        above = {level: written for level, written in self.outline.items() if level < heading.level}
        written = min(heading.level, max(above.values(), default=1) + 1, DEEPEST_HEADING)
        self.outline = above | {heading.level: written}
        element = add(parent, f"h{written}", {"id": heading.id} if heading.id else None)
        if written != heading.level:
            element.set("class", f"h{heading.level}")
        self.inlines(element, heading.content)
        return element

    def _page_mark(self, parent: Element, label: str) -> None:
        # The stylesheet shows the number. As text, it would get into quotations and break searches.
        attributes = {"class": "page", "data-page": label}
        link = {"class": "folio", "href": f"#{page_id(label)}"}
        # A page comes up again where a sidebar and the main text share it. Only its first mark is a target.
        if label in self.pages:
            attributes["aria-hidden"] = "true"
            link |= {"aria-hidden": "true", "tabindex": "-1"}
        else:
            self.pages[label] = page_id(label)
            attributes |= {
                "role": "doc-pagebreak",
                "id": self.pages[label],
                "title": f"{self.words.page} {label}",
            }
        earlier = next(reversed(parent), None)
        # Two numbers in the margin would seem to belong to two lines.
        if earlier is not None and earlier.get("class") == "folio" and not earlier.tail:
            earlier.set("tabindex", "-1")
            earlier[0].set("data-textless", "")
        # Links cannot nest, and one in a superscript would pass for a note's marker.
        holder = parent if _is_within(parent, "a", "sup") else etree.SubElement(parent, "a", link)
        etree.SubElement(holder, "span", attributes)

    def _item(self, item: Element, blocks: model.Blocks) -> None:
        if blocks and isinstance(blocks[0], model.Paragraph):
            self._paragraph(item, blocks[0])
            if self._traced and blocks[0].id:
                item.set("data-block", blocks[0].id)
            blocks = blocks[1:]
        if blocks:
            append_text(item, "\n")
            self.blocks(item, blocks)

    def _aside(self, parent: Element, aside: model.Aside) -> Element:
        titles = [block.id for block in aside.blocks[:1] if isinstance(block, model.Heading) and block.id]
        attributes = {"aria-labelledby": titles[0]} if titles else {}
        # A note, not a landmark: dozens of landmarks in the text would bury the page's own.
        element = add(parent, "aside", {"role": "note", **attributes}, holds_blocks=True)
        self.blocks(element, aside.blocks)
        return element

    def _list(self, parent: Element, block: model.ItemList) -> Element:
        if block.kind == "numbers":
            element = add(parent, "ol", {"start": str(block.start)} if block.start != 1 else None, True)
        else:
            element = add(parent, "ul", None if block.kind == "bullets" else {"class": block.kind}, True)
        for blocks in block.items:
            self._item(add(element, "li"), blocks)
        return element

    def _image(self, image: model.Image, fallback: str) -> dict[str, str]:
        return {"src": image.src, "alt": "" if image.decorative else image.alt or fallback, "loading": "lazy"}

    def _figure(self, parent: Element, figure: model.Figure) -> Element:
        element = add(parent, "figure", {"class": "formula"} if figure.formula else None, holds_blocks=True)
        for image in figure.images:
            add(
                element,
                "img",
                self._image(image, self.words.captioned if figure.caption else self.words.picture),
            )
            if image.labels:
                # So that the words in a picture can be searched and read aloud.
                details = add(element, "details", {"class": "labels"})
                etree.SubElement(details, "summary").text = self.words.labels
                append_text(details, image.labels)
        if figure.caption or figure.label:
            label = (f"{figure.label} ",) if figure.label else ()
            self.inlines(add(element, "figcaption"), (*label, *figure.caption))
        return element

    def _table(self, parent: Element, table: model.Table) -> Element:
        # A wide table scrolls in a box of its own, which the keyboard must be able to reach.
        self._boxes += 1
        label = f"{self.words.table} {self._boxes}"
        figure = add(parent, "figure", {"class": "table"}, holds_blocks=True)
        if table.caption:
            # Outside the box, so that it is whole on a narrow screen.
            self.inlines(add(figure, "figcaption"), table.caption)
        box = add(figure, "div", {"class": "scroll", "role": "group", "aria-label": label, "tabindex": "0"})
        element = add(box, "table", holds_blocks=True)
        for cells in table.rows:
            row = add(element, "tr")
            for cell in cells:
                spans = {"colspan": cell.columns, "rowspan": cell.rows}
                attributes = {name: str(span) for name, span in spans.items() if span > 1}
                self._item(etree.SubElement(row, "th" if cell.header else "td", attributes), cell.blocks)
        self.blocks(figure, table.notes)
        return figure
