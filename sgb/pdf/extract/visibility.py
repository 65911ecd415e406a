"""Finds the text that a page holds and does not show: invisible, in the colour of its ground, or covered.

The order of painting names the suspects. Rendering the page with and without them then decides, since a
box may be transparent, and losing text that shows would be the worse fault.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

import pymupdf
from PIL import Image, ImageChops
from pymupdf import mupdf

from sgb.pdf.extract.content import Content, Paint, Raw
from sgb.pdf.extract.glyphs import with_glyphs
from sgb.pdf.extract.records import Box, Hidden
from sgb.pdf.tolerances import MOST, THICKEST_RULE

WHITE = 0xFFFFFF
# Of 255 in each channel. Colours that differ less cannot be told apart.
CONTRAST = 12
# In pixels for each point.
ZOOM = 1.5
# In ems above the baseline: the band that every word has ink in.
CORE_LOW, CORE_HIGH = 0.1, 0.45
# As a share of the page: an image this large, with most of the page's text unseen on it, is a scan.
SCAN = 0.4

_PAINTED = mupdf.FZ_STEXT_FILLED | mupdf.FZ_STEXT_STROKED | mupdf.FZ_STEXT_CLIPPED
# A suspect's place among the lines, and why it may be hidden.
Suspects = dict[int, Hidden]


def suspects_of(content: Content, covers: Sequence[Box]) -> Suspects:
    """`covers` are the annotations that paint on the page."""
    paints = [p for p in content.paths if p.filled and min(p.box.width, p.box.height) > THICKEST_RULE]
    paints += [*content.images, *(Paint(len(content.lines) + 10**9, box) for box in covers)]
    grounds = {paint.colour for paint in paints if paint.colour is not None} | {WHITE}
    inks = {span["color"] for line in content.lines for span in line["spans"]}
    faint = {ink for ink in inks if any(_alike(ink, ground) for ground in grounds)}
    rows = _by_row(paints)
    found: Suspects = {}
    for position, line in enumerate(content.lines):
        near = _near(line, rows) if rows else ()
        for span in line["spans"]:
            if not span["alpha"] or not span["char_flags"] & _PAINTED:
                found[position] = "invisible"
            elif span["color"] in faint and not span["text"].isspace() and _on_own_colour(span, line, near):
                found[position] = "colour-of-ground"
        if near and position not in found and any(paint.order > line["order"] for paint in near):
            found[position] = "covered"
    return {} if found and _is_scan(content, found) else found


def part(content: Content, suspects: Suspects) -> dict[int, tuple[list[Raw], list[Raw]]]:
    """For each suspect with hidden words: the lines that show, and those that do not. Both are in letters."""
    lines = content.glyphs
    area = Box.around(Box(*lines[position]["bbox"]) for position in suspects)
    ink = _Ink(content, area) if set(suspects.values()) != {"invisible"} else None
    parted = {}
    for position, reason in suspects.items():
        line = lines[position]
        patches = _patches(content, line) if reason == "covered" else []
        seen = [
            (span, word, _shows(span, word, ink, patches)) for span in line["spans"] for word in _words(span)
        ]
        if not all(shows for _, _, shows in seen):
            runs = [(shows, _line(line, list(run))) for shows, run in groupby(seen, lambda found: found[2])]
            parted[position] = (
                [run for shows, run in runs if shows],
                [run for shows, run in runs if not shows],
            )
    return parted


def _alike(one: int, other: int) -> bool:
    return all(abs((one >> shift & 255) - (other >> shift & 255)) < CONTRAST for shift in (0, 8, 16))


def _core(span: Raw, x0: float, x1: float) -> Box:
    y, size = span["origin"][1], span["size"]
    return Box(x0, y - CORE_HIGH * size, x1, y - CORE_LOW * size)


_ROW = 16


def _by_row(paints: Sequence[Paint]) -> dict[int, list[Paint]]:
    """A map has thousands of paths and labels, too many to compare each with each."""
    rows: dict[int, list[Paint]] = {}
    for paint in paints:
        for row in range(max(int(paint.box.top), 0) // _ROW, min(int(paint.box.bottom), 2**14) // _ROW + 1):
            rows.setdefault(row, []).append(paint)
    return rows


def _near(line: Raw, rows: dict[int, list[Paint]]) -> Sequence[Paint]:
    """What is painted over or under the middle of a line, on at least the width of a letter."""
    x0, top, x1, bottom = line["bbox"]
    y, em = (top + bottom) / 2, line["spans"][0]["size"] / 2
    return [
        paint
        for paint in rows.get(int(y) // _ROW, ())
        if paint.box[1] < y < paint.box[3]
        and min(paint.box[2], x1) - max(paint.box[0], x0) >= min(em, x1 - x0)
    ]


def _on_own_colour(span: Raw, line: Raw, near: Sequence[Paint]) -> bool:
    box = _core(span, span["bbox"][0], span["bbox"][2])
    below = [paint for paint in near if paint.order < line["order"] and paint.box.touches(box)]
    ground = max(below, default=None)
    if ground is None:
        return _alike(span["color"], WHITE)
    # On a picture or a shape, only rendering can tell.
    if ground.colour is None or not ground.box.holds(box):
        return _alike(span["color"], WHITE) or any(p.colour == span["color"] for p in below)
    return _alike(span["color"], ground.colour)


def _is_scan(content: Content, suspects: Suspects) -> bool:
    """An OCR layer is invisible, or lies below the scan."""
    page = content.page.rect
    pictured = sum(image.box.width * image.box.height for image in content.images)
    on_image = sum(
        any(image.box.holds(Box(*content.lines[position]["bbox"]), 9) for image in content.images)
        for position in suspects
    )
    return pictured > SCAN * page.width * page.height and on_image > max(MOST * len(content.lines), 3)


def _patches(content: Content, line: Raw) -> list[Box]:
    """The boxes painted over a line that have new text on them. There, rendering would show the new ink."""
    box = Box(*line["bbox"])
    return [
        paint.box
        for paint in (*(path for path in content.paths if path.colour is not None), *content.images)
        if paint.order > line["order"] and paint.box.touches(box)
        if any(
            other["order"] > paint.order and box.touches(_core(other["spans"][0], *other["bbox"][::2]))
            for other in content.lines
        )
    ]


def _words(span: Raw) -> Iterator[list[Raw]]:
    """A span's letters, word by word. Spaces go with the word before them."""
    word: list[Raw] = []
    for glyph in span["chars"]:
        if word and word[-1]["c"].isspace() and not glyph["c"].isspace():
            yield word
            word = []
        word.append(glyph)
    if word:
        yield word


def _shows(span: Raw, word: list[Raw], ink: "_Ink | None", patches: Sequence[Box]) -> bool:
    if not span["alpha"] or not span["char_flags"] & _PAINTED:
        return False
    boxes = [Box(*glyph["bbox"]) for glyph in word if not glyph["c"].isspace()]
    if ink is None or not boxes:
        return True
    box = Box.around(boxes)
    has_core = box.width > box.height / 4 and box.top < span["origin"][1] < box.bottom
    # A sign may have its ink anywhere, and a turned word has no band.
    plain = has_core and len({b.top for b in boxes}) == 1 and any(glyph["c"].isalnum() for glyph in word)
    core = _core(span, box.x0, box.x1)
    return not any(patch.holds(core, 1) for patch in patches) and ink.shows(core if plain else box)


def _line(line: Raw, words: Sequence[tuple[Raw, list[Raw], bool]]) -> Raw:
    spans = []
    for _, group in groupby(words, lambda found: id(found[0])):
        run = list(group)
        glyphs = [glyph for _, word, _ in run for glyph in word]
        spans.append({**with_glyphs(run[0][0], glyphs), "bbox": Box.around(g["bbox"] for g in glyphs)})
    return {**line, "spans": spans, "bbox": Box.around(span["bbox"] for span in spans)}


class _Ink:
    """Where text changes the look of a part of the page."""

    def __init__(self, content: Content, area: Box) -> None:
        matrix = content.matrix * pymupdf.Matrix(ZOOM, ZOOM)
        self._area = (pymupdf.Rect(area) * ZOOM & content.page.rect * matrix).irect
        self._difference = None
        if not self._area.is_empty:
            shown, bare = (self._render(content.page, matrix, text) for text in (True, False))
            self._difference = ImageChops.difference(shown, bare)

    def _render(self, page: pymupdf.Page, matrix: pymupdf.Matrix, text: bool) -> Image.Image:
        pixels = pymupdf.Pixmap(pymupdf.csRGB, self._area, False)
        pixels.clear_with(255)
        draw = mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixels.this)
        everywhere = mupdf.vector_fz_rect([mupdf.FzRect(-1e6, -1e6, 1e6, 1e6).internal()])
        device = draw if text else mupdf.fz_new_culling_device_with_rects2(draw, everywhere)
        place = mupdf.FzMatrix(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f)
        mupdf.fz_run_page_contents(page.this, device, place, mupdf.FzCookie())
        mupdf.fz_run_page_annots(page.this, draw, place, mupdf.FzCookie())
        mupdf.fz_close_device(device)
        return Image.frombytes("RGB", (pixels.width, pixels.height), pixels.samples)

    def shows(self, box: Box) -> bool:
        area = (pymupdf.Rect(box) * ZOOM).irect & self._area
        # What lies beyond the page's edge is judged by its place.
        if self._difference is None or area.is_empty:
            return True
        left, top = self._area.x0, self._area.y0
        crop = self._difference.crop((area.x0 - left, area.y0 - top, area.x1 - left, area.y1 - top))
        return max(crop.tobytes()) >= CONTRAST
