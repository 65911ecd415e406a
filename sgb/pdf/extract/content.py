"""Runs one page through MuPDF. Returns its lines, images and paths, in the order in which they are painted."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import pymupdf
from pymupdf import mupdf

from sgb.pdf.extract.records import Box, Tag

# A line or span as PyMuPDF's "dict" and "rawdict" give it. A line also has the `order` of its painting.
Raw = dict[str, Any]

OPAQUE = 255

_TEXT = pymupdf.TEXT_PRESERVE_WHITESPACE | pymupdf.TEXT_PRESERVE_LIGATURES
_ALL = _TEXT | pymupdf.TEXT_CLIP | pymupdf.TEXT_PRESERVE_IMAGES | pymupdf.TEXT_COLLECT_VECTORS
# Text may overrun the page's edge, and would be cut there letter by letter.
_EVERYWHERE = mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE)
_NO_COOKIE = mupdf.FzCookie()
_IMAGE, _PATH = 1, 3
_TAGS = frozenset({"H", "H1", "H2", "H3", "H4", "H5", "H6", "Note", "FENote", "BlockQuote", "Caption"})


class Paint(NamedTuple):
    """An image or a path."""

    order: int
    box: Box
    # Of a filled, opaque rectangle. Any other has none.
    colour: int | None = None
    filled: bool = True


class Content:
    """`matrix` takes the PDF's page to the place and turn in which it is read."""

    def __init__(self, page: pymupdf.Page, matrix: pymupdf.Matrix) -> None:
        self.page, self.matrix = page, matrix
        self._text = self._run(_ALL)
        blocks, images = self._blocks(self._text.extractDICT)
        self.lines = _lines(blocks)
        drawn = [block for block in blocks if block["type"] == _PATH]
        self.images = [Paint(b["number"], Box(*b["bbox"])) for b in drawn if b["number"] in images]
        self.paths = [_path(block) for block in drawn if block["number"] not in images]

    @cached_property
    def glyphs(self) -> list[Raw]:
        """The same lines, letter by letter. That is slow, and few pages need it."""
        return _lines(self._blocks(self._text.extractRAWDICT)[0])

    def unclipped(self, all_layers: bool) -> list[Raw]:
        """The lines with those that a clipping path hides, or none if they are the same."""
        text = self._run(_TEXT, None if all_layers else "View")
        if len("".join(text.extractText().split())) <= len("".join(self._text.extractText().split())):
            return []
        return _lines(text.extractDICT()["blocks"])

    def tags(self) -> tuple[Tag, ...]:
        """A pass of its own, since the structure would cut lines at each tagged word."""
        return tuple(_tags(self._run(pymupdf.TEXT_COLLECT_STRUCTURE).extractDICT()["blocks"]))

    def _run(self, flags: int, usage: str | None = "View") -> pymupdf.TextPage:
        """`Page.get_textpage` would ignore the page's rotation."""
        content = mupdf.FzStextPage(_EVERYWHERE)
        device = mupdf.fz_new_stext_device(content, mupdf.FzStextOptions(flags))
        m = self.matrix
        matrix = mupdf.FzMatrix(m.a, m.b, m.c, m.d, m.e, m.f)
        page = mupdf.pdf_page_from_fz_page(self.page.this)
        mupdf.pdf_run_page_contents_with_usage(page, device, matrix, usage, _NO_COOKIE)
        mupdf.fz_close_device(device)
        return pymupdf.TextPage(content)

    def _blocks(self, extract: Any) -> tuple[list[Raw], set[int]]:
        """The blocks, and the numbers of those that are images."""
        images, number, block = {}, 0, self._text.this.m_internal.first_block
        while block:
            if block.type == _IMAGE:
                images[number] = block
            number, block = number + 1, block.next
        # PyMuPDF would encode each image, which takes sixty times as long as the text. Of a path it takes the box.
        for image in images.values():
            image.type = _PATH
        try:
            return extract()["blocks"], set(images)
        finally:
            for image in images.values():
                image.type = _IMAGE


def _lines(blocks: list[Raw]) -> list[Raw]:
    lines = []
    for block in blocks:
        for line in block.get("lines", ()):
            if line["spans"]:
                line["order"] = block["number"]
                lines.append(line)
    return lines


def _path(block: Raw) -> Paint:
    filled = not block["stroked"]
    solid = filled and block["isrect"] and block["alpha"] == OPAQUE
    return Paint(block["number"], Box(*block["bbox"]), block["color"] if solid else None, filled)


def _tags(blocks: list[Raw]) -> Iterator[Tag]:
    for block in blocks:
        if block.get("std") in _TAGS:
            yield Tag(block["std"], Box(*block["bbox"]))
        else:
            yield from _tags(block.get("blocks", []))
