"""A chapter as the review pack and `proof` show it: each printed page beside its part of the edition."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from itertools import groupby
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree
from markupsafe import Markup

from sgb import edition, model
from sgb.catalog import Source
from sgb.model.nodes import nodes
from sgb.pdf.account import PrintedLine, PrintedPage
from sgb.qa.reading import Element, note_label, parse
from sgb.review.pages import by_page, mark_start, page_mark
from sgb.review.remedies import Remedy, remedies
from sgb.review.tracing import place_in, trace
from sgb.roles import FURNITURE, HEADING_LEVELS, Role
from sgb.writers.html import Imprint, write_html
from sgb.writers.html_text import DEEPEST_HEADING, page_id

# The roles that an editor can give, each with its name. A heading's value has its level after a space.
ROLES = {
    Role.BODY.value: Role.BODY.value,
    **{f"{Role.HEADING} {level}": f"heading, level {level}" for level in range(2, DEEPEST_HEADING + 1)},
    **{role.value: role.value for role in Role if role not in FURNITURE and role not in HEADING_LEVELS},
}
# What the writer adds for readers, and no page prints.
_DERIVED = ".//a[@role='doc-backlink'] | .//span[@class='margin' or @class='cited']"


class Sheet(NamedTuple):
    """One printed page and its text."""

    page: PrintedPage
    lines: Sequence[PrintedLine]
    edition: Markup
    # The lines that are not in that text, under what became of them.
    left_out: list[tuple[str, list[PrintedLine]]]


class Picture(NamedTuple):
    page: PrintedPage
    image: model.Image
    caption: str

    @property
    def name(self) -> str:
        """As a correction names it."""
        return unquote(self.image.src).rpartition("/")[2]

    @property
    def is_open(self) -> bool:
        return not (self.image.alt or self.image.decorative)


class ChapterView:
    def __init__(self, source: Source, hidden: bool = True) -> None:
        """Without `hidden`, the lines that a page does not show are left out."""
        self.source = source
        self.made = edition.make(source)
        self.html = self.made.files[f"{source.chapter.stem}.html"]
        # By their place in the chapter, counted from 1. Two pages of a spread have one number in the PDF.
        self.pages = dict(enumerate(self.made.pages, 1))
        self._hidden = hidden
        self._sheets: dict[int, Sheet] = {}

    @cached_property
    def lines(self) -> dict[int, tuple[PrintedPage, PrintedLine]]:
        return {line.id: (page, line) for page in self.made.pages for line in self._shown(page)}

    @cached_property
    def remedies(self) -> list[Remedy]:
        return remedies(self.made)

    @cached_property
    def flagged(self) -> set[int | None]:
        return {remedy.finding.line for remedy in self.remedies if remedy.is_open}

    @cached_property
    def pieces(self) -> dict[str, Element]:
        """The edition's markup for each page, by the page's label."""
        root = parse(write_html(self.made.document, Imprint(), traced=True).encode())
        self._place_notes(root)
        if not self.made.document.notes_heading:
            for heading in root.findall(".//h2[@id='notes']"):
                # It is the writer's own word, and stands on no page.
                heading.clear()
        for derived in root.xpath(_DERIVED):
            derived.tag = "derived"
        for link in root.iterfind(".//a[@class='folio']"):
            link.tag = "folio"
        etree.strip_tags(root, "folio")
        for labels in root.iter("details"):
            labels.tag = "p"
        etree.strip_elements(root, "derived", "summary", with_tail=False)
        return by_page(root, self.made.pages[0].label)

    @cached_property
    def pictures(self) -> list[Picture]:
        """Each with the page that prints it. The page mark before it in the edition may be another."""
        reading, by_label = self.made.reading, {page.label: page for page in self.made.pages}
        pages = {one.file: by_label[reading.labels[one.region.page]] for one in reading.made.pictures}
        figures = (node for node in nodes(self.made.document) if isinstance(node, model.Figure))
        return [
            Picture(pages[image.src], image, model.plain(figure.caption))
            for figure in figures
            for image in figure.images
        ]

    def sheet(self, number: int) -> Sheet:
        if number not in self._sheets:
            page = self.pages[number]
            lines = self._shown(page)
            piece = self.pieces.get(page.label)
            piece = etree.Element("div") if piece is None else copy(piece)
            found = trace(piece, [line for line in lines if line.kept])
            rest = sorted((line for line in lines if line.id not in found), key=_fate)
            markup = Markup(etree.tostring(piece, method="html", encoding="unicode"))
            left_out = [(fate, list(group)) for fate, group in groupby(rest, _fate)]
            self._sheets[number] = Sheet(page, lines, markup, left_out)
        return self._sheets[number]

    anchor = staticmethod(page_id)

    def picture_name(self, page: PrintedPage) -> str:
        """It stays the same for as long as the page's picture does."""
        return f"{self.made.sha256[:12]}-{page.number}-{page.origin[0]:.0f}-{page.turn}.jpg"

    def _shown(self, page: PrintedPage) -> list[PrintedLine]:
        return [line for line in page.lines if self._hidden or not line.hidden]

    def _place_notes(self, root: Element) -> None:
        """An edition gathers its notes at the end. Here each goes back to the pages that print it."""
        starts: dict[str, dict[str, PrintedLine]] = {}
        for page, line in self.lines.values():
            if line.role == Role.NOTE and line.kept:
                starts.setdefault(line.block, {}).setdefault(page.label, line)
            elif line.role == Role.NOTES_HEADING and line.block == "notes":
                for heading in root.iterfind(".//h2[@id='notes']"):
                    mark_start(heading, page.label)
        for note in root.iterfind(".//*[@role='doc-endnotes']//li"):
            if not note_label(note):
                continue
            pages: dict[str, PrintedLine] = {}
            for block in note.xpath("descendant-or-self::*/@data-block"):
                pages |= {label: line for label, line in starts.get(block, {}).items() if label not in pages}
            marked = note.xpath(".//@data-page")
            for label, line in list(pages.items())[1:]:
                if label not in marked and (place := place_in(note, line)):
                    _mark_at(*place, label)
            if pages:
                mark_start(note, next(iter(pages)))


def _mark_at(element: Element, is_tail: bool, offset: int, label: str) -> None:
    mark = page_mark(label)
    if is_tail:
        text, element.tail = element.tail or "", None
        element.addnext(mark)
        element.tail = text[:offset]
    else:
        text = element.text or ""
        element.insert(0, mark)
        element.text = text[:offset]
    mark.tail = text[offset:]


def _fate(line: PrintedLine) -> str:
    if line.hidden:
        return f"Not shown on the page ({line.hidden})"
    return f"Kept as {line.role}, but not in the text above" if line.kept else f"Dropped as {line.role}"
