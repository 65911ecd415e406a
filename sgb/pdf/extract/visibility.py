"""Finds the text that a page holds and does not show: invisible, in the colour of its ground, or covered.

The order of painting names the suspects. Rendering the page with and without its text then decides, since a
box may be transparent, and losing text that shows would be the worse fault.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

import pymupdf
from PIL import Image, ImageChops
from pymupdf import mupdf

from sgb.pdf.extract.content import Content, Paint
from sgb.pdf.extract.glyphs import with_glyphs
from sgb.pdf.extract.lines import LEVEL
from sgb.pdf.extract.pictures import drawn
from sgb.pdf.extract.records import Box, Hidden, Raw
from sgb.pdf.extract.rows import Rows
from sgb.pdf.extract.scans import SCAN, WHOLE_PAGE, pictured, shows_rows
from sgb.pdf.tolerances import MOST, THICKEST_RULE

WHITE = 0xFFFFFF
# Of 255, in each channel or in opacity. What differs less cannot be told apart.
CONTRAST = 12
# In points, of its size and of a letter's width. Smaller type leaves no mark that could be read.
SMALLEST_TYPE = 0.5
# In pixels for each point.
ZOOM = 1.5
# In ems above the baseline: the band that every word has ink in.
CORE_LOW, CORE_HIGH = 0.1, 0.45
# In ems: what is painted on less of a line hides no letter.
NARROWEST_COVER = 0.5
# In points: a marker pen is no broader. A larger outline is a frame.
BROADEST_PEN = 24
# A picture with no more unseen lines than this is a plate with labels, unless it fills the page.
LABELS = 3
# In points: an OCR layer may reach so far out of its scan.
OCR_SLACK = 9

_FILLED, _STROKED, _CLIPS = mupdf.FZ_STEXT_FILLED, mupdf.FZ_STEXT_STROKED, mupdf.FZ_STEXT_CLIPPED
# A suspect's place among the lines, and why it may be hidden.
Suspects = dict[int, Hidden]


def suspects_of(content: Content) -> Suspects:
    paints = [*filter(_has_area, content.paths), *content.images]
    grounds = {paint.colour for paint in paints if paint.colour is not None} | {WHITE}
    inks = {span["color"] for line in content.lines for span in line["spans"]}
    faint = {ink for ink in inks if any(_alike(ink, ground) for ground in grounds)}
    rows = Rows((paint.box, paint) for paint in paints)
    white = {ink for ink in faint if _alike(ink, WHITE)}
    found: Suspects = {}
    for position, line in enumerate(content.lines):
        near = _near(line, rows) if paints else ()
        for span in line["spans"]:
            if _is_invisible(span):
                found.setdefault(position, "invisible")
            elif (
                span["color"] in (faint if near else white)
                and not span["text"].isspace()
                and _on_own_colour(span, line, near)
            ):
                found[position] = "colour-of-ground"
        if near and any(paint.order > line["order"] for paint in near):
            found[position] = "covered"
    return {} if found and _is_scan(content, found) else found


def part(content: Content, suspects: Suspects, outlined: bool) -> dict[int, tuple[list[Raw], list[Raw]]]:
    """For each suspect with hidden words: the lines that show, and those that do not. Both are in letters.

    `outlined` says that some letters of the page have an outline in another colour.
    """
    look, parted = _Look(content, suspects, outlined), {}
    for position, line in content.spelt(suspects).items():
        reason = suspects[position]
        seen = [
            (span, word, not _is_invisible(span) and (reason == "invisible" or look.shows(line, span, word)))
            for span in line["spans"]
            for word in _words(span)
        ]
        if not all(shows for _, _, shows in seen):
            runs = [(shows, _line(line, list(run))) for shows, run in groupby(seen, lambda found: found[2])]
            parted[position] = (
                [run for shows, run in runs if shows],
                [run for shows, run in runs if not shows],
            )
    return parted


def _has_area(path: Paint) -> bool:
    breadth = min(path.box.width, path.box.height)
    return breadth > THICKEST_RULE and not (path.stroked and breadth > BROADEST_PEN)


def _is_invisible(span: Raw) -> bool:
    if span["size"] < SMALLEST_TYPE:
        # A font of bitmaps may give any size.
        x0, _, x1, _ = span["bbox"]
        if x1 - x0 < SMALLEST_TYPE * len(span.get("text") or span["chars"]):
            return True
    flags = span["char_flags"]
    return not flags & _CLIPS and (span["alpha"] < CONTRAST or not flags & (_FILLED | _STROKED))


def _channels(colour: int) -> bytes:
    return colour.to_bytes(3, "big")


def _alike(one: int, other: int) -> bool:
    return all(abs(a - b) < CONTRAST for a, b in zip(_channels(one), _channels(other), strict=True))


def _core(span: Raw, x0: float, x1: float) -> Box:
    y, size = span["origin"][1], span["size"]
    return Box(x0, y - CORE_HIGH * size, x1, y - CORE_LOW * size)


def _near(line: Raw, rows: Rows[Paint]) -> Sequence[Paint]:
    """What is painted over or under the middle of a line."""
    x0, top, x1, bottom = line["bbox"]
    if not (level := rows.near(y := (top + bottom) / 2)):
        return ()
    least = min(NARROWEST_COVER * line["spans"][0]["size"], x1 - x0)
    return [
        paint
        for paint in level
        if paint.box[1] < y < paint.box[3] and min(paint.box[2], x1) - max(paint.box[0], x0) >= least
    ]


def _on_own_colour(span: Raw, line: Raw, near: Sequence[Paint]) -> bool:
    """`near` is what is painted at the line."""
    box = _core(span, span["bbox"][0], span["bbox"][2])
    for ground in sorted((paint for paint in near if paint.order < line["order"]), reverse=True):
        if ground.colour is not None and ground.box.touches(box):
            if _alike(span["color"], ground.colour):
                return True
            if ground.solid and ground.box.holds(box):
                return False
    return _alike(span["color"], WHITE)


def _is_scan(content: Content, suspects: Suspects) -> bool:
    """An OCR layer is invisible, or lies below a picture of text."""
    if (share := pictured(content)) <= SCAN:
        return False
    lines, images = content.lines, [image.box for image in content.images]
    on_image = [
        lines[position]
        for position in suspects
        if any(box.holds(Box(*lines[position]["bbox"]), OCR_SLACK) for box in images)
    ]
    least = max(MOST * len(lines), 0 if share > WHOLE_PAGE else LABELS)
    if sum(_is_invisible(line["spans"][0]) for line in on_image) > least:
        return True
    return len(on_image) > least and shows_rows(content)


def _words(span: Raw) -> Iterator[list[Raw]]:
    """A span's letters, word by word. Spaces go with the word before them."""
    word: list[Raw] = []
    for glyph in span["chars"]:
        if word and word[-1]["c"].isspace() and not glyph["c"].isspace():
            yield word
            word = []
        word.append(glyph)
    yield word


def _line(line: Raw, words: Sequence[tuple[Raw, list[Raw], bool]]) -> Raw:
    spans = []
    for _, group in groupby(words, lambda found: id(found[0])):
        run = list(group)
        glyphs = [glyph for _, word, _ in run for glyph in word]
        spans.append({**with_glyphs(run[0][0], glyphs), "bbox": Box.around(g["bbox"] for g in glyphs)})
    return {**line, "spans": spans, "bbox": Box.around(span["bbox"] for span in spans)}


class _Look:
    """How the part of a page with the suspects looks. It is rendered when a word needs it."""

    def __init__(self, content: Content, suspects: Suspects, outlined: bool) -> None:
        self._outlined = outlined
        self._content, self._matrix = content, content.matrix * pymupdf.Matrix(ZOOM, ZOOM)
        area = Box.around(content.lines[position]["bbox"] for position in suspects)
        self._area = (pymupdf.Rect(area) * ZOOM & content.page.rect * self._matrix).irect
        self._solid = Rows((paint.box, paint) for paint in (*content.paths, *content.images) if paint.solid)
        self._lines = Rows((line["bbox"], line) for line in content.lines)

    def shows(self, line: Raw, span: Raw, word: list[Raw]) -> bool:
        boxes = [glyph["bbox"] for glyph in word if not glyph["c"].isspace()]
        # Letters that are filled with a pattern are rendered even without the text.
        if not boxes or span["char_flags"] & _CLIPS:
            return True
        box = Box.around(boxes)
        # A sign may have its ink anywhere, and a turned word has no band.
        if line["dir"][0] > LEVEL and any(glyph["c"].isalnum() for glyph in word):
            box = _core(span, box.x0, box.x1)
        pixels = (pymupdf.Rect(box) * ZOOM).irect & self._area
        # What lies beyond the page's edge is judged by its place.
        if pixels.is_empty:
            return True
        left, top = self._area.x0, self._area.y0
        crop = pixels.x0 - left, pixels.y0 - top, pixels.x1 - left, pixels.y1 - top
        has_outline = self._outlined or span["char_flags"] & _STROKED
        if not has_outline and _is_all(self._ground.crop(crop), span["color"]):
            return False
        return not self._is_patched(line, box) and max(self._ink.crop(crop).tobytes()) >= CONTRAST

    def _is_patched(self, line: Raw, word: Box) -> bool:
        """Whether a word is painted over and has new text on top. There, rendering would show the new ink."""
        y = (word.top + word.bottom) / 2
        return any(
            other["order"] > patch.order and word.touches(Box(*other["bbox"]))
            for patch in self._solid.near(y)
            if patch.order > line["order"] and patch.box.holds(word, THICKEST_RULE / 2)
            for other in self._lines.near(y)
        )

    @cached_property
    def _ground(self) -> Image.Image:
        return drawn(self._content.page, self._matrix, self._area, text=False)

    @cached_property
    def _ink(self) -> Image.Image:
        """Where text changes the look of the page."""
        return ImageChops.difference(drawn(self._content.page, self._matrix, self._area), self._ground)


def _is_all(picture: Image.Image, colour: int) -> bool:
    plain = Image.new("RGB", picture.size, tuple(_channels(colour)))
    return max(ImageChops.difference(picture, plain).tobytes()) < CONTRAST
