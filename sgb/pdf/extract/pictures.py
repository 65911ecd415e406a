"""Renders pages and parts of pages as they are shown."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pymupdf
from PIL import Image

from sgb.pdf.extract.file import opened
from sgb.pdf.extract.records import Box

DPI = 150
MOST_PIXELS = 2_000
VIEWS_IN_STORE = 16
# A scanned page of text has at least so many rows of ink, with light rows between them.
FEWEST_ROWS = 10
# Of 255: a row with ink is this much darker on average than the paper, and paper is lighter than this.
INK, PAPER = 12, 170
# In points: the height of a row of text.
LOWEST_ROW, HIGHEST_ROW = 3, 16


class View(NamedTuple):
    """A part of a page, in the coordinates of that page as it was read."""

    number: int
    turn: int
    origin: tuple[float, float]
    box: Box


def render(pdf: Path, views: Iterable[View], dpi: int = DPI, fine: bool = True) -> Iterator[bytes]:
    """A JPEG of each view, with the annotations that cover it. One that is not `fine` is quicker to make."""
    with opened(pdf) as document:
        for count, (number, turn, (left, top), (x0, y0, x1, y1)) in enumerate(views):
            page, matrix = document[number - 1], pymupdf.Matrix(turn)
            # A proofreader's comment is no part of the page.
            for comment in list(page.annots([pymupdf.mupdf.PDF_ANNOT_TEXT])):
                comment.set_flags(pymupdf.mupdf.PDF_ANNOT_IS_HIDDEN)
            area = pymupdf.Rect(x0 + left, y0 + top, x1 + left, y1 + top) * ~matrix
            zoom = min(dpi / 72, MOST_PIXELS / max(area.width, area.height))
            pixels = page.get_pixmap(matrix=matrix * pymupdf.Matrix(zoom, zoom), clip=area)
            # Pillow encodes ten times as fast as MuPDF. Subsampling would blur a chart's coloured lines.
            picture, file = (
                Image.frombytes("RGB", (pixels.width, pixels.height), pixels.samples_mv),
                BytesIO(),
            )
            settings = {"quality": 85, "subsampling": 0} if fine else {}
            picture.save(file, "JPEG", dpi=(pixels.xres, pixels.yres), **settings)
            yield file.getvalue()
            # MuPDF would keep every decoded image. But it also forgets the fonts, which are slow to load.
            if count % VIEWS_IN_STORE == 0:
                pymupdf.TOOLS.store_shrink(100)


def looks_like_text(page: pymupdf.Page) -> bool:
    """Whether a page's picture has the rows of printed text, as a plate has not."""
    pixels = page.get_pixmap(colorspace=pymupdf.csGRAY, annots=False)
    picture = Image.frombytes("L", (pixels.width, pixels.height), pixels.samples)
    pymupdf.TOOLS.store_shrink(100)
    # In strips, since the rows of two columns need not be level.
    strips = picture.resize((4, picture.height), Image.Resampling.BOX).tobytes()
    return any(_count_rows(strips[strip::4]) >= FEWEST_ROWS for strip in range(4))


def _count_rows(shades: bytes) -> int:
    paper = sorted(shades)[len(shades) * 9 // 10]
    runs = (len(list(run)) for inked, run in groupby(shades, lambda shade: shade < paper - INK) if inked)
    return sum(LOWEST_ROW <= height <= HIGHEST_ROW for height in runs) if paper > PAPER else 0
