"""An edition as a list of leaves: its headings, paragraphs, items, cells and notes, each with its text.

The report takes them from the document and `check` takes them from the HTML. The two must agree.
"""

import zlib
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from sgb import model


class Leaf(NamedTuple):
    # p, lead, byline, entry, h2 to h4, li, cell, caption or note. In an aside, "aside " goes before it.
    kind: str
    # The printed page on which it starts.
    page: str
    # Markers stand in it as their numbers.
    text: str
    # What else a reader would cite: a note's number, and where the page turns.
    places: str = ""

    @property
    def checksum(self) -> str:
        return f"{zlib.crc32((self.text + self.places).encode()):08x}"


def make_leaf(kind: str, runs: Iterable[tuple[str, str]], number: str = "") -> Leaf:
    """A leaf from its pieces of text, each with its page."""
    parts = [(page, "".join([run[0] for run in group])) for page, group in groupby(runs, itemgetter(1))]
    shares = [(page, len(text.strip())) for page, text in parts if text.strip()] or [("", 0)]
    turns = "".join([f" {page}:{length}" for page, length in shares[1:]])
    return Leaf(kind, shares[0][0], "".join([text for _, text in parts]).strip(), number + turns)


def leaves_of(document: model.Document) -> list[Leaf]:
    walk = _Walk()
    leaves = list(walk.blocks((*document.front, *document.abstract, *document.blocks)))
    if document.notes_heading:
        walk.leaf("h2", document.notes_heading)
    for note in document.notes:
        leaves += walk.item("note", note.blocks, "", note.label)
    return [leaf for leaf in leaves if leaf.text]


def texts_of(document: model.Document, leaves: Iterable[Leaf] | None = None) -> list[str]:
    """All its pieces of text below the title and the authors. `leaves` are its own, if they are at hand."""
    return [model.plain(document.notes_heading), *(leaf.text for leaf in leaves or leaves_of(document))]


class _Walk:
    def __init__(self) -> None:
        self.page = ""

    def blocks(self, blocks: model.Blocks, within: str = "") -> Iterator[Leaf]:
        for block in blocks:
            match block:
                case model.Paragraph():
                    yield self.leaf(within + ("p" if block.kind == "body" else block.kind), block.content)
                case model.Heading():
                    yield self.leaf(f"{within}h{block.level}", block.content)
                case model.Aside():
                    yield from self.blocks(block.blocks, "aside ")
                case model.Quote():
                    yield from self.blocks(block.blocks, within)
                case model.ItemList():
                    for item in block.items:
                        yield from self.item("li", item, within)
                case model.Figure():
                    yield self.leaf(within + "caption", block.caption)
                case model.Table():
                    yield self.leaf(within + "caption", block.caption)
                    for cell in (cell for row in block.rows for cell in row):
                        yield from self.item("cell", cell.blocks, within)
                    yield from self.blocks(block.notes, within)
                case model.Definition():
                    yield self.leaf(within + "term", block.term)
                    yield from self.item("meaning", block.blocks, within)
                case model.Listing():
                    yield self.leaf(within + "listing", (block.text,))

    def item(self, kind: str, blocks: model.Blocks, within: str, number: str = "") -> Iterator[Leaf]:
        if blocks and isinstance(blocks[0], model.Paragraph):
            yield self.leaf(within + kind, blocks[0].content, number)
            blocks = blocks[1:]
        yield from self.blocks(blocks, within)

    def leaf(self, kind: str, content: model.Inlines, number: str = "") -> Leaf:
        if len(content) == 1 and isinstance(content[0], str):
            # Most leaves are one run of plain text.
            return Leaf(kind, self.page, content[0].strip(), number)
        return make_leaf(kind, self._runs(content), number)

    def _runs(self, content: model.Inlines) -> Iterator[tuple[str, str]]:
        for inline in content:
            if isinstance(inline, str):
                yield inline, self.page
            elif isinstance(inline, model.Marker):
                yield inline.label, self.page
            elif isinstance(inline, model.PageMark):
                self.page = inline.label
            elif isinstance(inline, (model.Styled, model.Link, model.Foreign)):
                yield from self._runs(inline.content)
