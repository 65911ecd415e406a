"""Reads one page of an open PDF into a `Page`."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import pymupdf
from pymupdf import mupdf

from sgb.errors import InputError
from sgb.pdf.extract import glyphs, visibility
from sgb.pdf.extract.content import Content, text_of_line
from sgb.pdf.extract.damage import Damage, new_warnings
from sgb.pdf.extract.file import page_of
from sgb.pdf.extract.fonts import Fonts
from sgb.pdf.extract.lines import read_lines
from sgb.pdf.extract.operators import Operators
from sgb.pdf.extract.records import Box, Hidden, Line, Page, Raw, letters
from sgb.pdf.extract.scans import lacks_text_layer
from sgb.pdf.extract.signs import clean, is_odd
from sgb.pdf.extract.strokes import strokes_through
from sgb.pdf.extract.tags import Structure
from sgb.pdf.tolerances import MOST

LINES_A_PAGE_LIMIT = 20_000
# A page is read turned if so many of its lines are, or half of them.
FEW_LINES = 8
# In letters: less text than this turns no page.
LEAST_TURNED = 64
# The cosine of a line's direction, below which it is turned by a quarter or more.
TURNED = 0.1
# As a share of the page's area: a smaller trim box is a mistake.
SMALLEST_TRIM = 0.5
# In letters: an address counts as printed if so much of its end is.
ADDRESS_END = 20
# In points: a frame for text is wider.
SMALLEST_FRAME = 40

# The ids of hidden lines start here on each page.
_FIRST_HIDDEN = 2 * LINES_A_PAGE_LIMIT
_WEB = re.compile(r"https?://\w|mailto:\w", re.I)


class PageReader:
    def __init__(self, path: Path, document: pymupdf.Document, structure: Structure) -> None:
        self._path, self._document, self._structure = path, document, structure
        self._fonts, self._damage = Fonts(document), Damage(document)
        self._layered = document.xref_get_key(document.pdf_catalog(), "OCProperties")[0] != "null"

    def read(self, indexes: range) -> list[Page]:
        return [self._page(index) for index in indexes]

    def _page(self, index: int) -> Page:
        page = page_of(self._document, index)
        operators = Operators(page)
        self._fonts.mend(page, operators.places_text)
        area = _trimmed(page)
        content = self._content(page, area)
        if turn := _sideways(content.lines):
            # A landscape table on an upright page.
            area *= pymupdf.Matrix(turn)
            content = self._content(page, area, turn)
        links = _links(content)
        lines, hidden = _shown(content, operators, index, links)
        if self._layered or operators.may_clip:
            hidden += self._clipped(content)
        number = page.xref
        return Page(
            index + 1,
            area.width,
            area.height,
            lines,
            tuple([image.box for image in content.images]),
            _drawn(content),
            tuple(
                (reason, line)
                for position, (reason, raw) in enumerate(hidden)
                for line in read_lines([raw], index, first=_FIRST_HIDDEN + position)
            ),
            tuple(dict.fromkeys(url for _, url in links)),
            content.tags() if number in self._structure.tagged else (),
            tuple(self._structure.descriptions.get(number, ())),
            turn=turn,
            origin=(area.x0, area.y0),
            scanned=lacks_text_layer(content, lines, area.height),
        )

    def _content(self, page: pymupdf.Page, area: pymupdf.Rect, turn: int = 0) -> Content:
        new_warnings()
        content = Content(page, pymupdf.Matrix(turn) * pymupdf.Matrix(1, 0, 0, 1, -area.x0, -area.y0))
        if self._damage.loses_text(new_warnings()):
            cause = "is damaged, so some of its text would be lost"
        elif len(content.lines) > LINES_A_PAGE_LIMIT:
            cause = f"has more than {LINES_A_PAGE_LIMIT} lines"
        else:
            return content
        raise InputError(self._path, f"page {page.number + 1} {cause}")

    def _clipped(self, content: Content) -> list[tuple[Hidden, Raw]]:
        """The lines that MuPDF has left out. They are looked for only to be counted."""
        if not (everything := content.unclipped(all_layers=self._layered)):
            return []
        shown = letters("".join(map(text_of_line, content.lines)))
        clipped = set(map(text_of_line, content.unclipped(all_layers=False) if self._layered else everything))
        return [
            ("clipped" if text in clipped else "hidden-layer", line)
            for line in everything
            if letters(text := text_of_line(line)) not in shown
        ]


def _drawn(content: Content) -> tuple[Box, ...]:
    """The page's own paths. Some programs fill each text frame with white, which shows on nothing."""
    own = [path for path in content.paths if path.order < content.annotations_from]
    blank = [
        path
        for path in own
        if path.solid and path.colour == visibility.WHITE and path.box.width > SMALLEST_FRAME
    ]
    inked = [paint for paint in (*content.images, *own) if paint.colour != visibility.WHITE] if blank else []
    unseen = {
        path
        for path in blank
        if not any(ink.order < path.order and ink.box.touches(path.box, -1) for ink in inked)
    }
    return tuple([path.box for path in own if path not in unseen])


def _trimmed(page: pymupdf.Page) -> pymupdf.Rect:
    """The page without the margin that holds print marks."""
    whole: pymupdf.Rect = page.rect
    box = mupdf.fz_bound_page_box(page.this, mupdf.FZ_TRIM_BOX)
    fits = (box.x1 - box.x0) * (box.y1 - box.y0) > SMALLEST_TRIM * whole.width * whole.height
    if fits and (box.x0 > 0 or box.y0 > 0):
        whole &= pymupdf.Rect(box.x0, box.y0, box.x1, box.y1)
    return whole


def _sideways(lines: Sequence[Raw]) -> int:
    """The quarter turn that makes most of a page's text upright, or 0."""
    turned = [line for line in lines if line["dir"][0] < TURNED]
    if not turned or len(turned) < min(FEW_LINES, len(lines) / 2):
        return 0
    weight, whole = (sum(len(text_of_line(line)) for line in some) for some in (turned, lines))
    if weight < max(MOST * whole, LEAST_TURNED):
        return 0
    (x, y), _ = Counter(sorted(line["dir"] for line in turned)).most_common(1)[0]
    return round(math.degrees(math.atan2(-y, x)) / 90) * 90 % 360


def _links(content: Content) -> list[tuple[Box, str]]:
    links, link = [], mupdf.fz_load_links(content.page.this)
    while link.m_internal:
        if _WEB.match(url := link.uri()):
            box = link.rect()
            place = pymupdf.Rect(box.x0, box.y0, box.x1, box.y1) * content.matrix
            links.append((Box(*place), clean(url).strip()))
        link = link.next()
    return links


def _shown(
    content: Content, operators: Operators, index: int, links: list[tuple[Box, str]]
) -> tuple[tuple[Line, ...], list[tuple[Hidden, Raw]]]:
    """The lines that the page shows, and those that it hides."""
    texts = [text_of_line(line) for line in content.lines]
    whole = "".join(texts)
    # A printed address is linked from its own letters.
    printed = letters(whole) if links else ""
    links = [(box, url) for box, url in links if letters(url.partition(":")[2])[-ADDRESS_END:] not in printed]
    marks = glyphs.Marks(strokes_through(content.paths, content.lines), links)
    suspects = visibility.suspects_of(content)
    parted = visibility.part(content, suspects, operators.may_outline) if suspects else {}
    shown = {
        position: [glyphs.mended(part, marks) for part in parts] for position, (parts, _) in parted.items()
    }

    def mend(positions: Iterable[int]) -> None:
        spelt = content.spelt([position for position in positions if position not in shown])
        shown.update({position: [glyphs.mended(line, marks)] for position, line in spelt.items()})

    mend(glyphs.suspects_in(content.lines, texts, marks))
    # Where a page has one false or missing space, it has others that do not show in the text.
    if operators.may_slant or any(
        text_of_line(shown[n][0]) != texts[n] for n in shown.keys() - parted.keys()
    ):
        mend(range(len(texts)))
    raws = [part for position, line in enumerate(content.lines) for part in shown.get(position, (line,))]
    hidden = [(suspects[position], line) for position, (_, lines) in parted.items() for line in lines]
    return read_lines(raws, index, is_odd(whole)), hidden
