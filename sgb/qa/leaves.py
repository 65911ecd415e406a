"""An edition as a list of leaves: its headings, paragraphs, items, cells and notes, each with its text.

The report takes them from the document and `check` takes them from the HTML. The two must agree.
"""

import zlib
from collections.abc import Iterator
from typing import NamedTuple

from sgb import model


class Leaf(NamedTuple):
    # p, lead, byline, entry, h2 to h4, li, cell, caption or note. In an aside, "aside " goes before it.
    kind: str
    # The printed page on which it starts.
    page: str
    # Markers stand in it as their numbers.
    text: str

    @property
    def checksum(self) -> str:
        return f"{zlib.crc32(self.text.encode()):08x}"


def leaves_of(document: model.Document) -> list[Leaf]:
    walk = _Walk()
    leaves = list(walk.blocks((*document.front, *document.abstract, *document.blocks)))
    if document.notes_heading:
        walk.leaf("h2", document.notes_heading)
    for note in document.notes:
        leaves += walk.item("note", note.blocks, "")
    return [leaf for leaf in leaves if leaf.text]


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

    def item(self, kind: str, blocks: model.Blocks, within: str) -> Iterator[Leaf]:
        if blocks and isinstance(blocks[0], model.Paragraph):
            yield self.leaf(within + kind, blocks[0].content)
            blocks = blocks[1:]
        yield from self.blocks(blocks, within)

    def leaf(self, kind: str, content: model.Inlines) -> Leaf:
        self._start: str | None = None
        text = self._text(content)
        return Leaf(kind, self.page if self._start is None else self._start, text.strip())

    def _text(self, content: model.Inlines) -> str:
        parts = []
        for inline in content:
            if isinstance(inline, str):
                parts.append(inline)
                if self._start is None:
                    self._start = self.page
            elif isinstance(inline, model.Marker):
                parts.append(inline.label)
            elif isinstance(inline, model.PageMark):
                self.page = inline.label
            elif isinstance(inline, model.Styled | model.Link):
                parts.append(self._text(inline.content))
        return "".join(parts)
