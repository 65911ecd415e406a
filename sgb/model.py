"""The document model. Readers make it, writers take it, and they meet nowhere else."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

Style: TypeAlias = Literal["em", "strong", "sup", "sub", "del", "ins", "mark"]
Alert: TypeAlias = Literal["note", "tip", "important", "warning", "caution"]


@dataclass(frozen=True, slots=True)
class Styled:
    style: Style
    content: Inlines


@dataclass(frozen=True, slots=True)
class Link:
    target: str
    content: Inlines


@dataclass(frozen=True, slots=True)
class Marker:
    """A reference to a note. The reader pairs them, so `note` is always the id of a note of the document."""

    label: str
    note: str


@dataclass(frozen=True, slots=True)
class PageMark:
    """Where a printed page begins."""

    label: str


@dataclass(frozen=True, slots=True)
class LineBreak:
    pass


@dataclass(frozen=True, slots=True)
class Image:
    src: str
    alt: str = ""


@dataclass(frozen=True, slots=True)
class Code:
    text: str


@dataclass(frozen=True, slots=True)
class Math:
    tex: str
    display: bool = False


@dataclass(frozen=True, slots=True)
class Ruby:
    content: Inlines
    reading: str


@dataclass(frozen=True, slots=True)
class Anchor:
    """Where links to `#id` lead. In a paragraph that holds nothing else, it belongs to the next block."""

    id: str


Inline: TypeAlias = str | Styled | Link | Marker | PageMark | LineBreak | Image | Code | Math | Ruby | Anchor
Inlines: TypeAlias = tuple[Inline, ...]


@dataclass(frozen=True, slots=True)
class Paragraph:
    content: Inlines
    # An entry hangs: it is a line of a bibliography, a register or a list of credits.
    kind: Literal["body", "lead", "byline", "entry"] = "body"


@dataclass(frozen=True, slots=True)
class Heading:
    """Level 1 is the document's title, so headings in the text start at 2."""

    level: int
    content: Inlines
    id: str = ""


@dataclass(frozen=True, slots=True)
class Aside:
    """A sidebar, excursus or other box. Its title, if it has one, is its first block."""

    blocks: Blocks
    alert: Alert | None = None


@dataclass(frozen=True, slots=True)
class Quote:
    blocks: Blocks


@dataclass(frozen=True, slots=True)
class ItemList:
    items: tuple[Blocks, ...]
    # "entries" carry their own labels, or none: a bibliography, a register.
    kind: Literal["bullets", "numbers", "entries", "register"] = "bullets"
    start: int = 1


@dataclass(frozen=True, slots=True)
class Figure:
    images: tuple[Image, ...]
    caption: Inlines = ()
    # Such as "Figure 2-1", where the reader has taken it off the caption.
    label: str = ""


@dataclass(frozen=True, slots=True)
class Cell:
    blocks: Blocks
    header: bool = False
    columns: int = 1
    rows: int = 1


@dataclass(frozen=True, slots=True)
class Table:
    rows: tuple[tuple[Cell, ...], ...]
    caption: Inlines = ()


@dataclass(frozen=True, slots=True)
class Listing:
    """Preformatted text, exact to the space."""

    text: str
    language: str = ""


@dataclass(frozen=True, slots=True)
class Definition:
    """One entry of a definition list."""

    term: Inlines
    blocks: Blocks


@dataclass(frozen=True, slots=True)
class Rule:
    """A break between scenes or topics."""


Block: TypeAlias = (
    Paragraph | Heading | Aside | Quote | ItemList | Figure | Table | Listing | Definition | Rule
)
Blocks: TypeAlias = tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class Note:
    id: str
    label: str
    blocks: Blocks


@dataclass(frozen=True, slots=True)
class Document:
    title: str
    blocks: Blocks
    notes: tuple[Note, ...] = ()
    authors: tuple[str, ...] = ()
    language: str = ""
    # What is printed above the text besides title and authors, such as a subtitle or affiliations.
    front: Blocks = ()
    abstract: Blocks = ()
    # The heading above the notes, as printed.
    notes_heading: Inlines = ()
    # The title as printed, where that holds more than `title` can: a marker, a formula, a number.
    heading: Inlines = ()


def plain(content: Iterable[Inline]) -> str:
    """The words of inline content, without markers and page marks."""
    parts = []
    for inline in content:
        if isinstance(inline, str):
            parts.append(inline)
        elif isinstance(inline, Styled | Link | Ruby):
            parts.append(plain(inline.content))
        elif isinstance(inline, Code):
            parts.append(inline.text)
        elif isinstance(inline, Math):
            parts.append(inline.tex)
        elif isinstance(inline, LineBreak):
            parts.append(" ")
    return "".join(parts)
