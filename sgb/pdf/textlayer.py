"""A PDF file in, its pages' lines and drawings out. This is the only module that touches PyMuPDF."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pymupdf
from pymupdf import mupdf

from sgb.errors import InputError
from sgb.pdf import lines
from sgb.pdf.page import Box, Graphics, Page

SIZE_LIMIT = 2_000_000_000
PAGE_LIMIT = 10_000
LINES_A_PAGE_LIMIT = 20_000
PICTURE_DPI = 150
PICTURE_PIXELS = 2_000

# Without images, which can take sixty times as long as the text.
_TEXT = pymupdf.TEXT_PRESERVE_WHITESPACE | pymupdf.TEXT_PRESERVE_LIGATURES
_GRAPHICS = pymupdf.TEXT_PRESERVE_IMAGES | pymupdf.TEXT_COLLECT_VECTORS | pymupdf.TEXT_CLIP
_EVERYWHERE, _AS_IT_IS, _NO_COOKIE = (
    mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE),
    mupdf.FzMatrix(),
    mupdf.FzCookie(),
)
_IMAGE, _PATH = 1, 3
_FAILURES = (RuntimeError, ValueError, mupdf.FzErrorBase)
# MuPDF goes on after these, with part of the page's text missing.
_DAMAGE = re.compile(
    "zlib error|premature end|content stream is not|syntax error|read error"
    "|page may not be correct|non-page object"
)


class TextLayer:
    def __init__(self, path: Path, document: pymupdf.Document) -> None:
        self._path = path
        self._document = document
        self._turns: dict[int, pymupdf.Matrix] = {}

    def __len__(self) -> int:
        return int(self._document.page_count)

    @property
    def title(self) -> str:
        """What the file says that its title is. Often it is the name of a layout file."""
        return str((self._document.metadata or {}).get("title") or "")

    @property
    def bookmarks(self) -> list[tuple[int, str, int]]:
        return [(level, lines.clean(title), page) for level, title, page in self._document.get_toc()]

    def pages(self, span: tuple[int, int] | None = None) -> list[Page]:
        first, last = span or (1, len(self))
        if not 1 <= first <= last <= len(self):
            raise InputError(self._path, f"has {len(self)} pages, but pdf_pages is {first}-{last}")
        pymupdf.TOOLS.reset_mupdf_warnings()
        pages = [self._page(number, number - first) for number in range(first, last + 1)]
        for page in pages if self._document.get_page_labels() else ():
            page.label = self._document[page.number - 1].get_label()
        if not any(page.lines for page in pages):
            raise InputError(self._path, "has no text layer; if it is a scan, it needs OCR first")
        return pages

    def add_graphics(self, pages: Iterable[Page]) -> None:
        """This reads each page a second time, so it is done only where illustrations are kept."""
        for page in pages:
            blocks = self._read(page.number, _GRAPHICS)[0].extractBLOCKS()
            page.graphics = Graphics(
                *(tuple(Box(*b[:4]) for b in blocks if b[6] == kind) for kind in (_IMAGE, _PATH))
            )

    def picture(self, number: int, box: Box | None = None, dpi: int = PICTURE_DPI) -> bytes:
        """A page, or a part of it as it is printed, as a JPEG."""
        page, turn = self._document[number - 1], self._turns.get(number, pymupdf.Matrix(1, 1))
        area = pymupdf.Rect(box) * ~turn if box else page.rect
        zoom = min(dpi / 72, PICTURE_PIXELS / max(area.width, area.height))
        pixels = page.get_pixmap(matrix=turn * pymupdf.Matrix(zoom, zoom), clip=area, annots=False)
        # Pillow encodes ten times as fast as MuPDF. Subsampling would blur a chart's coloured lines.
        picture: bytes = pixels.pil_tobytes("JPEG", quality=85, subsampling=0)
        # MuPDF would keep every decoded image.
        pymupdf.TOOLS.store_shrink(100)
        return picture

    def _read(self, number: int, flags: int) -> tuple[pymupdf.TextPage, float, float]:
        """A page's content, width and height. `Page.get_textpage` would ignore its rotation."""
        page = mupdf.fz_load_page(self._document.this, number - 1)
        # Text may overrun the page's edge, and would be cut there letter by letter.
        content = mupdf.FzStextPage(_EVERYWHERE)
        device = mupdf.fz_new_stext_device(content, mupdf.FzStextOptions(flags))
        turn = self._turns.get(number)
        mupdf.fz_run_page_contents(
            page,
            device,
            mupdf.FzMatrix(turn.a, turn.b, turn.c, turn.d, turn.e, turn.f) if turn else _AS_IT_IS,
            _NO_COOKIE,
        )
        mupdf.fz_close_device(device)
        bounds = mupdf.fz_bound_page(page)
        width, height = (bounds.y1, bounds.x1) if turn and turn.b else (bounds.x1, bounds.y1)
        return pymupdf.TextPage(content), width, height

    def _page(self, number: int, index: int) -> Page:
        text, width, height = self._read(number, _TEXT)
        printed = [line for block in text.extractDICT()["blocks"] for line in block["lines"]]
        if _DAMAGE.search(pymupdf.TOOLS.mupdf_warnings()):
            raise InputError(self._path, f"page {number} is damaged, so some of its text would be lost")
        if len(printed) > LINES_A_PAGE_LIMIT:
            raise InputError(self._path, f"page {number} has more than {LINES_A_PAGE_LIMIT} lines")
        if number not in self._turns and (degrees := _sideways(printed)):
            # A landscape table on an upright page.
            corner = (pymupdf.Rect(0, 0, width, height) * pymupdf.Matrix(degrees)).top_left
            self._turns[number] = pymupdf.Matrix(degrees) * pymupdf.Matrix(1, 0, 0, 1, -corner.x, -corner.y)
            return self._page(number, index)
        found = lines.read_lines(printed, index, lambda: _glyphs(text))
        return Page(number, width, height, found, turned=number in self._turns)


def _glyphs(text: Any) -> list[dict[str, Any]]:
    return [line for block in text.extractRAWDICT()["blocks"] for line in block["lines"]]


def _sideways(printed: list[dict[str, Any]]) -> int:
    """The quarter turn that makes most of a page's text upright, or 0."""
    turned = [line["dir"] for line in printed if line["dir"][0] < 0.1]
    if len(turned) < max(8, 0.7 * len(printed)):
        return 0
    x, y = max(sorted(set(turned)), key=turned.count)
    return round(math.degrees(math.atan2(-y, x)) / 90) * 90 % 360


@contextmanager
def opened(path: Path) -> Iterator[TextLayer]:
    size = path.stat().st_size if path.is_file() else None
    if not size:
        raise InputError(path, "no such file" if size is None else "the file is empty")
    if size > SIZE_LIMIT:
        raise InputError(path, f"larger than {SIZE_LIMIT // 1_000_000_000} GB")
    with path.open("rb") as file:
        head = file.read(1024)
        file.seek(max(size - 2048, 0))
        tail = file.read()
    if b"%PDF-" not in head:
        raise InputError(path, "not a PDF")
    pymupdf.TOOLS.mupdf_display_errors(False)
    # We go by baselines, so the letters' true heights need not be worked out.
    pymupdf.TOOLS.unset_quad_corrections(True)
    cut_off = b"%%EOF" not in tail
    try:
        with pymupdf.open(path, filetype="pdf") as document:
            if document.needs_pass:
                raise InputError(path, "locked with a password")
            if document.is_repaired and cut_off:
                raise InputError(path, "cut off before its end; copy or download it again")
            if not 0 < document.page_count <= PAGE_LIMIT:
                raise InputError(path, f"has {document.page_count} pages; it must have 1 to {PAGE_LIMIT}")
            yield TextLayer(path, document)
    except _FAILURES as error:
        if not _from_mupdf(error):
            raise
        cause = "cut off before its end; copy or download it again" if cut_off else f"damaged ({error})"
        raise InputError(path, cause) from None


def _from_mupdf(error: BaseException) -> bool:
    """A fault of our own must not be blamed on the file."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    return bool(trace and trace.tb_frame.f_globals["__name__"].startswith("pymupdf"))


def page_pictures(pdf: Path, numbers: Iterable[int], dpi: int) -> Iterator[bytes]:
    with opened(pdf) as layer:
        for number in numbers:
            # Reading the page turns it as its lines are turned.
            layer._page(number, 0)
            yield layer.picture(number, dpi=dpi)
