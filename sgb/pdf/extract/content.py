"""Runs one page through MuPDF. Returns its lines, images and paths, in the order of their painting."""

from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

import pymupdf
from pymupdf import mupdf

from sgb.pdf.extract.records import Box, Raw, Tag
from sgb.pdf.extract.tags import TAGS

OPAQUE = 255

_TEXT = pymupdf.TEXT_PRESERVE_WHITESPACE | pymupdf.TEXT_PRESERVE_LIGATURES
_ALL = _TEXT | pymupdf.TEXT_CLIP | pymupdf.TEXT_PRESERVE_IMAGES | pymupdf.TEXT_COLLECT_VECTORS
# Text may overrun the page's edge, and would be cut there letter by letter.
_EVERYWHERE = mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE)
_NO_COOKIE = mupdf.FzCookie()
_IMAGE, _PATH = mupdf.FZ_STEXT_BLOCK_IMAGE, mupdf.FZ_STEXT_BLOCK_VECTOR


class Paint(NamedTuple):
    """An image or a path."""

    order: int
    box: Box
    # An image has none.
    colour: int | None = None
    # Nothing shows through anywhere in its box.
    solid: bool = False
    # It is drawn as an outline.
    stroked: bool = False


class Content:
    """`matrix` takes the PDF's page to the place and turn in which it is read."""

    def __init__(self, page: pymupdf.Page, matrix: pymupdf.Matrix) -> None:
        self.page, self.matrix = page, matrix
        # The order of the first thing that an annotation paints.
        self._text, self.annotations_from = self._run(_ALL)
        self._blocks = list(_blocks_of(self._text))
        self._images = {number for number, block in enumerate(self._blocks) if block.type == _IMAGE}
        self._spelt: dict[int, Raw] = {}
        # PyMuPDF would encode each image, which takes sixty times as long as the text.
        blocks = self._extracted(self._text.extractDICT, self._images)
        self.lines = _lines(blocks)
        drawn = [block for block in blocks if block["type"] == _PATH]
        self.images = [self._image(block) for block in drawn if block["number"] in self._images]
        self.paths = [_path(block) for block in drawn if block["number"] not in self._images]

    def spelt(self, positions: Collection[int]) -> dict[int, Raw]:
        """The lines at these places, letter by letter. That is slow, so only their blocks are read."""
        if wanted := {self.lines[position]["order"] for position in positions if position not in self._spelt}:
            others = {line["order"] for line in self.lines} - wanted
            lines = _lines(self._extracted(self._text.extractRAWDICT, others | self._images))
            places = (position for position, line in enumerate(self.lines) if line["order"] in wanted)
            self._spelt.update(zip(places, lines, strict=True))
        return {position: self._spelt[position] for position in positions}

    def unclipped(self, all_layers: bool) -> list[Raw]:
        """The lines with those that a clipping path hides, or none if they are the same."""
        text, _ = self._run(_TEXT, None if all_layers else "View")
        if len("".join(text.extractText().split())) <= len("".join(self._text.extractText().split())):
            return []
        return _lines(text.extractDICT()["blocks"])

    def tags(self) -> tuple[Tag, ...]:
        """A pass of its own, since the structure would cut lines at each tagged word."""
        text, _ = self._run(pymupdf.TEXT_COLLECT_STRUCTURE)
        return tuple(_tags(text.extractDICT()["blocks"]))

    def _run(self, flags: int, usage: str | None = "View") -> tuple[pymupdf.TextPage, float]:
        """Also returns `annotations_from`. `Page.get_textpage` would ignore the page's rotation."""
        content = mupdf.FzStextPage(_EVERYWHERE)
        text = pymupdf.TextPage(content)
        device = mupdf.fz_new_stext_device(content, mupdf.FzStextOptions(flags))
        page, matrix = mupdf.pdf_page_from_fz_page(self.page.this), pymupdf.JM_matrix_from_py(self.matrix)
        mupdf.pdf_run_page_contents_with_usage(page, device, matrix, usage, _NO_COOKIE)
        own = len(list(_blocks_of(text))) if page.m_internal.annots else float("inf")
        mupdf.pdf_run_page_annots(page, device, matrix, _NO_COOKIE)
        mupdf.pdf_run_page_widgets(page, device, matrix, _NO_COOKIE)
        mupdf.fz_close_device(device)
        return text, own

    def _extracted(self, extract: Callable[[], Raw], skipped: set[int]) -> list[Raw]:
        """The `skipped` blocks pass for paths meanwhile, of which PyMuPDF takes only the box."""
        types = [(self._blocks[number], self._blocks[number].type) for number in skipped]
        for block, _ in types:
            block.type = _PATH
        try:
            blocks: list[Raw] = extract()["blocks"]
        finally:
            for block, own in types:
                block.type = own
        return blocks

    def _image(self, block: Raw) -> Paint:
        image = mupdf.FzStextBlock(self._blocks[block["number"]]).i_image().m_internal
        return Paint(block["number"], Box(*block["bbox"]), None, not (image.mask or image.imagemask))


def text_of_line(line: Raw) -> str:
    return "".join([span["text"] for span in line["spans"]])


def _blocks_of(text: pymupdf.TextPage) -> Iterator[Any]:
    block = text.this.m_internal.first_block
    while block:
        yield block
        block = block.next


def _lines(blocks: list[Raw]) -> list[Raw]:
    lines = []
    for block in blocks:
        for line in block.get("lines", ()):
            if line["spans"]:
                line["order"] = block["number"]
                lines.append(line)
    return lines


def _path(block: Raw) -> Paint:
    stroked = bool(block["stroked"])
    solid = not stroked and bool(block["isrect"]) and block["alpha"] == OPAQUE
    return Paint(block["number"], Box(*block["bbox"]), block["color"], solid, stroked)


def _tags(blocks: list[Raw]) -> Iterator[Tag]:
    for block in blocks:
        if block.get("std") in TAGS:
            yield Tag(block["std"], Box(*block["bbox"]))
        else:
            yield from _tags(block.get("blocks", []))
