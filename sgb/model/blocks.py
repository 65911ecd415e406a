"""Paragraphs, headings and the blocks that hold them.

A block's `id` is empty where its reader gives none. The PDF reader makes it from the page and the first
printed line, so a correction elsewhere does not change it.
"""

from __future__ import annotations

from typing import Literal, TypeAlias

from sgb.model.inlines import Image, Inlines, Node

Alert: TypeAlias = Literal["note", "tip", "important", "warning", "caution"]
ParagraphKind: TypeAlias = Literal["body", "lead", "byline", "entry", "verse", "attribution", "keywords"]
# The items of all but the first two carry their own labels, or none.
ListKind: TypeAlias = Literal["bullets", "numbers", "entries", "bibliography", "index", "contents"]


class Paragraph(Node, frozen=True):
    content: Inlines
    # An entry hangs: it is a line of a bibliography, an index or a list of credits.
    kind: ParagraphKind = "body"
    id: str = ""
    # Where it is not the document's.
    language: str = ""
    # The number in the margin by which lawyers cite it.
    number: str = ""


class Heading(Node, frozen=True):
    """Level 1 is the document's title, so headings in the text start at 2."""

    level: int
    content: Inlines
    id: str = ""


class Aside(Node, frozen=True):
    """A sidebar, excursus or other box. Its title, if it has one, is its first block."""

    blocks: Blocks
    alert: Alert | None = None
    id: str = ""


class Quote(Node, frozen=True):
    blocks: Blocks
    epigraph: bool = False
    id: str = ""


class ItemList(Node, frozen=True):
    items: tuple[Blocks, ...]
    kind: ListKind = "bullets"
    start: int = 1
    id: str = ""


class Figure(Node, frozen=True):
    images: tuple[Image, ...]
    caption: Inlines = ()
    # Such as "Figure 2-1", where the reader has taken it off the caption.
    label: str = ""
    # A displayed formula, given as a picture.
    formula: bool = False
    id: str = ""


class Cell(Node, frozen=True):
    blocks: Blocks
    header: bool = False
    columns: int = 1
    rows: int = 1


class Table(Node, frozen=True):
    rows: tuple[tuple[Cell, ...], ...]
    caption: Inlines = ()
    # Sources and explanations below it.
    notes: Blocks = ()
    id: str = ""


class Listing(Node, frozen=True):
    """Preformatted text, exact to the space."""

    text: str
    language: str = ""
    id: str = ""


class Definition(Node, frozen=True):
    """One entry of a definition list."""

    term: Inlines
    blocks: Blocks
    id: str = ""


class Rule(Node, frozen=True):
    """A break between scenes or topics."""

    id: str = ""


Block: TypeAlias = (
    Paragraph | Heading | Aside | Quote | ItemList | Figure | Table | Listing | Definition | Rule
)
Blocks: TypeAlias = tuple[Block, ...]


class Note(Node, frozen=True):
    id: str
    label: str
    blocks: Blocks
