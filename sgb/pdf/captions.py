"""Tells captions from the text, and gives each to its picture or table."""

import re
from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter

from sgb.pdf import frames
from sgb.pdf.labels import cited_in, label_of
from sgb.pdf.page import ITALIC, Box, Frame, Illustration, Line, Page, same_size
from sgb.roles import Role

# In ems of the body: how far a numbered caption, a source and any other caption may stand from its picture.
NUMBERED_REACH, SOURCE_REACH, PLAIN_REACH = 6, 2.5, 2.6
# The parts of one caption are closer than this.
PARAGRAPH_GAP = 1.2

_TABLE = r"Tab(?:le|elle|leau|ela|la|\.)|T A B L E|Quadro|Cuadro|Chart"
_PICTURE = (
    r"Fig(?:ure|ura|ur|\.)?|F I G U R E|Abb(?:ildung|\.)|Bild|Grafik|Graph(?:ique)?|Gráfico|Schaubild"
    r"|Ima?gem?|Ill(?:ustration|\.)|Karte|Map|Carte|Mapa|Plate|Sch[eé]m[ea]|Photo|Foto"
)
_NUMBERED = re.compile(
    rf"\s*(?:(?P<table>{_TABLE})|{_PICTURE})\s*(?P<number>(?-i:[A-Z]\.?)?\d+(?:\.\d+)*[a-z]?|[IVX]+)\b"
    r"(?P<sentence>\s*[),;]|(?-i:\s+(?!cont)[a-zà-ÿ]{2}))?",
    re.I,
)
_SOURCE = re.compile(
    r"\s*([*†]|(Sources?|Quellen?|Fontes?|Fuente|Not[ea]s?|Anmerkung(en)?|Daten\w*|Legend[ae]?|Abbreviations?)"
    r"\b.{0,12}[:.])",
    re.I,
)


def is_numbered(line: Line, size: float) -> bool:
    """Whether a caption starts here. In the body's `size`, "Figure 2 shows" is the text itself."""
    found = _NUMBERED.match(line.text)
    return found is not None and not (found["sentence"] and line.size > 0.95 * size)


def first_lines(lines: Sequence[Line], size: float) -> list[Line]:
    """The lines that open a numbered caption. A paragraph's or a note's later line may read like one."""

    def runs_into(above: Line, line: Line) -> bool:
        stacked = 0 < line.y - above.y < 1.6 * line.size and abs(above.x0 - line.x0) < 4 * line.size
        return stacked and same_size(above.size, line.size) and len(above.text) > 20

    numbered = (line for line in lines if is_numbered(line, size))
    return [line for line in numbered if not any(runs_into(above, line) for above in lines)]


def names_table(line: Line) -> bool:
    found = _NUMBERED.match(line.text)
    return found is not None and found["table"] is not None


def is_source(line: Line) -> bool:
    return _SOURCE.match(line.text) is not None


def extent(found: Illustration) -> Box:
    """The room that an illustration takes with its caption."""
    return Box.around([found.box, *(line.box for line in found.caption if line.page == found.page)])


def frames_in(lines: Sequence[Line]) -> list[Frame]:
    """Frames by size and space alone, from top to bottom."""
    stacks = frames.stack(sorted(lines, key=attrgetter("y")), lambda line: None)
    found = (frame for stack in stacks for frame in frames.frames_of(stack))
    return sorted(found, key=lambda frame: (round(frame.box.top), frame.box.x0))


def find_captions(pages: Sequence[Page], size: float) -> None:
    """`size` is the body's. The pages' lines must be whole, and their footnotes known."""
    for page in pages:
        if page.illustrations:
            attach(page, size)
    _attach_overleaf(pages, size)


def attach(page: Page, size: float) -> None:
    """A caption stands next to its picture, and is numbered as one or set in smaller type."""
    cited = cited_in(page.lines)
    for frame in frames_in([line for line in page.lines if line.role is Role.BODY]):
        nearest = _nearest(frame, page.illustrations, size)
        if nearest and _is_caption(frame, nearest, size, cited):
            frame.cast(Role.CAPTION)
            nearest.caption += frame.lines


def _attach_overleaf(pages: Sequence[Page], size: float) -> None:
    """A picture that fills its page has its caption, or the rest of it, at the top of the next."""
    for before, page in pairwise(pages):
        pictures = [found for found in before.illustrations if not found.rows]
        free = [line for line in page.lines if line.role is Role.BODY] if pictures else []
        for frame in frames_in(free)[:1]:
            last = max(pictures, key=lambda found: found.box.bottom)
            number = _number(frame.lines[0])
            # In the body's type it could be the text's own first words.
            named = number and frame.size < 0.95 * size and not names_table(frame.lines[0])
            if named and all(_number(line) == number for line in last.caption[:1]):
                frame.cast(Role.CAPTION)
                last.caption += frame.lines


def _number(line: Line) -> str | None:
    found = _NUMBERED.match(line.text)
    return found["number"] if found else None


def _nearest(frame: Frame, illustrations: Sequence[Illustration], size: float) -> Illustration | None:
    numbered, of_table = is_numbered(frame.lines[0], size), names_table(frame.lines[0])

    def remoteness(found: Illustration) -> tuple[bool, bool, bool, float]:
        room = extent(found)
        distance = room.distance(frame.box)
        named = numbered and any(is_numbered(line, size) for line in found.caption[:1])
        # Between two, a table's caption is for the one below it, and a picture's for the one above.
        usual_side = numbered and of_table == (found.box.top > frame.box.top)
        beside = not room.shares_column(frame.box)
        return distance > NUMBERED_REACH * size, named, beside, distance - size * usual_side

    gutter = (4 if numbered else 1.5) * size
    near = (found for found in illustrations if extent(found).shares_column(frame.box, gutter))
    return min(near, key=remoteness, default=None)


def _is_caption(frame: Frame, found: Illustration, size: float, cited: set[str]) -> bool:
    first, length = frame.lines[0], len(frame.lines)
    distance = extent(found).distance(frame.box) / size
    small = frame.size < 0.95 * size
    if is_numbered(first, size):
        return distance < NUMBERED_REACH and (small or length < 20)
    if _is_between(frame, found):
        return True
    if is_source(first):
        return distance < SOURCE_REACH and length < 9
    if distance > 1.5 and (label := label_of(first)) and label.text in cited:
        # A footnote.
        return False
    if found.caption and small and _goes_on(found, frame):
        return distance < PARAGRAPH_GAP
    if frame.text[:1].islower() and not found.caption:
        return False
    # In the body's size, only italics can tell a caption from the next paragraph.
    slanted = frame.size < 1.05 * size and all(line.all_set(ITALIC) for line in frame.lines)
    above = frame.box.top < found.box.top
    close = distance < (PARAGRAPH_GAP if above or found.caption else PLAIN_REACH)
    return (small or (slanted and not found.caption)) and close and length < (3 if above else 7)


def _is_between(frame: Frame, found: Illustration) -> bool:
    """Whether a frame stands between a caption's number and the illustration below."""
    room = extent(found)
    return room.top < frame.box.top < found.box.top and room.shares_column(frame.box)


def _goes_on(found: Illustration, frame: Frame) -> bool:
    """A long caption has further paragraphs, or a second column, in its own size."""
    last = found.caption[-1]
    below = frame.box.top > found.box.bottom - frame.size
    return below and same_size(frame.size, last.size) and extent(found).shares_column(frame.box)
