"""Renders pages and parts of pages as they are shown."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import pymupdf
from PIL import Image
from pymupdf import mupdf

from sgb.pdf.extract.file import opened, page_of
from sgb.pdf.extract.records import Box

DPI, POINTS_AN_INCH = 150, 72
# Along a picture's longer side.
MOST_PIXELS = 2_000
# Of 100, for JPEG.
QUALITY = 85
# MuPDF's store of images and fonts is emptied after so many views.
VIEWS_IN_STORE = 16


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
            page, matrix = page_of(document, number - 1), pymupdf.Matrix(turn)
            area = pymupdf.Rect(x0 + left, y0 + top, x1 + left, y1 + top) * ~matrix
            zoom = min(dpi / POINTS_AN_INCH, MOST_PIXELS / max(area.width, area.height))
            pixels = page.get_pixmap(matrix=matrix * pymupdf.Matrix(zoom, zoom), clip=area)
            # Pillow encodes ten times as fast as MuPDF. Subsampling would blur a chart's coloured lines.
            picture, file = (
                Image.frombytes("RGB", (pixels.width, pixels.height), pixels.samples_mv),
                BytesIO(),
            )
            settings = {"quality": QUALITY, "subsampling": 0} if fine else {}
            picture.save(file, "JPEG", dpi=(pixels.xres, pixels.yres), **settings)
            yield file.getvalue()
            # MuPDF would keep every decoded image. But it also forgets the fonts, which are slow to load.
            if (count + 1) % VIEWS_IN_STORE == 0:
                pymupdf.TOOLS.store_shrink(100)


def drawn(page: pymupdf.Page, matrix: pymupdf.Matrix, area: pymupdf.IRect, text: bool = True) -> Image.Image:
    """An area of the page after `matrix`, with or without its text."""
    pixels = pymupdf.Pixmap(pymupdf.csRGB, area, False)
    pixels.clear_with(255)
    device = mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixels.this)
    if not text:
        # MuPDF's culling device would leave out the pictures too.
        device.m_internal.fill_text = device.m_internal.stroke_text = None
    mupdf.fz_run_page(page.this, device, pymupdf.JM_matrix_from_py(matrix), mupdf.FzCookie())
    mupdf.fz_close_device(device)
    return Image.frombytes("RGB", (pixels.width, pixels.height), pixels.samples)
