"""What running text is made of."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct

Style: TypeAlias = Literal["em", "strong", "sup", "sub", "del", "ins", "mark", "small-caps"]


class Node(Struct, frozen=True, tag=True, omit_defaults=True, gc=False):
    """A part of a document. Its class's name is its tag in the stored form, so it must not change."""


class Styled(Node, frozen=True):
    style: Style
    content: Inlines


class Foreign(Node, frozen=True):
    """Words in another language than the text around them."""

    language: str
    content: Inlines


class Place(Node, frozen=True):
    """A place in the book: a printed page by its label, or a block or note by its id."""

    kind: Literal["page", "block", "note"]
    name: str
    # The name of the section that holds it. Empty for the document itself.
    section: str = ""


class Link(Node, frozen=True):
    # A URL, or a place that each writer turns into one.
    target: str | Place
    content: Inlines
    # For a short citation, the entry of the bibliography in full.
    title: str = ""


class Marker(Node, frozen=True):
    """A reference to a note. The reader pairs them, so `note` is always the id of a note of the document."""

    label: str
    note: str


class PageMark(Node, frozen=True):
    """Where a printed page begins."""

    label: str


class LineBreak(Node, frozen=True):
    pass


class Image(Node, frozen=True):
    src: str
    # A description by a person. Readers invent none.
    alt: str = ""
    decorative: bool = False
    # The words printed within the picture.
    labels: str = ""


class Code(Node, frozen=True):
    text: str


class Math(Node, frozen=True):
    tex: str
    display: bool = False


class Ruby(Node, frozen=True):
    content: Inlines
    reading: str


class Anchor(Node, frozen=True):
    """Where links to `#id` lead. In a paragraph that holds nothing else, it belongs to the next block."""

    id: str


Inline: TypeAlias = (
    str | Styled | Foreign | Link | Marker | PageMark | LineBreak | Image | Code | Math | Ruby | Anchor
)
Inlines: TypeAlias = tuple[Inline, ...]


def plain(content: Iterable[Inline]) -> str:
    """The words of inline content, without markers and page marks."""
    parts = []
    for inline in content:
        if isinstance(inline, str):
            parts.append(inline)
        elif isinstance(inline, (Styled, Link, Foreign, Ruby)):
            parts.append(plain(inline.content))
        elif isinstance(inline, Code):
            parts.append(inline.text)
        elif isinstance(inline, Math):
            parts.append(inline.tex)
        elif isinstance(inline, LineBreak):
            parts.append(" ")
    return "".join(parts)
