"""Measures how a line stands to its neighbours: its indent, the gap above it, the room that it leaves."""

from collections.abc import Sequence
from itertools import pairwise

from sgb.pdf.extract.records import Line
from sgb.pdf.tolerances import (
    ALIGNED,
    LARGEST_INDENT,
    LONG_LINE,
    LONGEST_NUMBER,
    MOST,
    SAMPLE_LINES,
    SHORTEST_PARAGRAPH,
    SMALLEST_GAP,
    SMALLEST_INDENT,
    WIDEST_GAP,
)

# In leadings: how far some programs open a line up for a superscript.
OPENED_UP = 1.45
# In ems: the narrowest, the usual and the widest mean letter, and the widest that we reckon with.
THIN_LETTER, MEAN_LETTER, WIDE_LETTER, WIDEST_MEAN = 0.25, 0.5, 0.7, 0.6
# In mean letters: how much less a narrow letter takes, how much more a wide one, and a word's space.
NARROW_LESS, WIDE_MORE, SPACE = 0.45, 0.4, 0.8
# In ems: lines that run round a picture end this near each other, or this near if they are justified.
RAGGED_EDGE, JUSTIFIED_EDGE = 2.5, 0.2
# A picture leaves this share of the column to the text at least, and takes so many ems.
NARROWEST_MEASURE, NARROWEST_PICTURE = 0.45, 4

_NARROW = b" fijlrtI.,;:!'()-"
_WIDE = b"mwABCDGHKMNOQRUVW"


def leading_of(lines: Sequence[Line]) -> float:
    steps = sorted(
        [
            below.y - above.y
            for above, below in pairwise(lines[: SAMPLE_LINES // 2])
            if above.page == below.page and below.y > above.y
        ]
    )
    return (
        steps[int((1 - MOST) * len(steps))]
        if len(steps) > 1
        else 2 * max((line.size for line in lines), default=0)
    )


def in_column(above: Line, line: Line) -> bool:
    return (
        above.page == line.page and line.y > above.y and line.left < above.right and above.left < line.right
    )


def is_gap(lines: Sequence[Line], position: int, leading: float) -> bool:
    above, line = lines[position - 1], lines[position]
    step = line.y - above.y
    if not SMALLEST_GAP * leading < step < WIDEST_GAP * leading or not in_column(above, line):
        return False
    # Some programs open a line up for a superscript.
    if step < OPENED_UP * leading and (
        len(line.words) != len(line.text) or len(above.words) != len(above.text)
    ):
        return above.ends_sentence and leaves_room(above, line)
    # Where the lines around are as far apart, it is only a wider leading.
    around = [b.y - a.y for a, b in pairwise(lines[max(position - 2, 0) : position + 2]) if in_column(a, b)]
    return step > SMALLEST_GAP * min(around) or leaves_room(above, line)


def leaves_room(above: Line, line: Line, spare: float = 0) -> bool:
    """Whether the line's first word would have fitted on the line above."""
    room = above.right - above.x1 - spare * line.size
    if room < line.size:
        return False
    word = line.text.lstrip().partition(" ")[0]
    # The letters need only be weighed in a close case.
    if not THIN_LETTER * len(word) * line.size < room < (WIDE_LETTER * len(word) + MEAN_LETTER) * line.size:
        return room > MEAN_LETTER * len(word) * line.size
    letter = min((line.x1 - line.x0) / _width(line.text), WIDEST_MEAN * line.size)
    return room > (_width(word) + SPACE) * letter


def _width(text: str) -> float:
    """Roughly, in letters of middling width."""
    signs = text.encode("ascii", "replace")
    narrow, wide = (len(signs) - len(signs.translate(None, kind)) for kind in (_NARROW, _WIDE))
    return len(signs) - NARROW_LESS * narrow + WIDE_MORE * wide


def runs_round(lines: Sequence[Line], position: int) -> bool:
    """Whether the line above is short only because the column is narrowed there."""
    above, line = lines[position - 1], lines[position]
    if (
        abs(above.x1 - line.x1) < JUSTIFIED_EDGE * line.size
        and len(line.text) > LONG_LINE - LONGEST_NUMBER
        and not above.ends_sentence
    ):
        # Both are justified, to a narrower measure.
        return True
    level = [
        other
        for other in lines[max(position - SHORTEST_PARAGRAPH + 1, 0) : position + 2]
        if other is not above
        and abs(other.x1 - above.x1) < RAGGED_EDGE * above.size
        and not other.ends_sentence
    ]
    return (
        len(level) > 1
        and above.x1 - above.x0 > NARROWEST_MEASURE * (above.right - above.left)
        and any(
            other.text[-1] == "\xad" or abs(other.x1 - above.x1) < MEAN_LETTER * above.size for other in level
        )
        and above.right - above.x1 > NARROWEST_PICTURE * above.size
    )


def is_indent(width: float, line: Line) -> bool:
    return SMALLEST_INDENT * line.size < width < LARGEST_INDENT * line.size


def is_indented(lines: Sequence[Line], position: int) -> bool:
    """Whether the line is set in from the margin that holds where it stands."""
    line = lines[position]
    inset = line.inset
    if position == 0 or inset < SMALLEST_INDENT * line.size:
        return is_indent(inset, line)
    above = lines[position - 1]
    if abs(above.inset - inset) < ALIGNED * line.size:
        return False
    margins = [0.0]
    # Beside a picture or in a quotation the margin moves. Two lines in a row show where to.
    for pair in (lines[max(position - 2, 0) : position], lines[position + 1 : position + 1 + 2]):
        insets = [other.inset for other in pair]
        if (
            len(pair) == 2
            and abs(insets[0] - insets[1]) < 1
            and (above.ends_sentence or leaves_room(above, line))
        ):
            margins.append(insets[0])
    return any(is_indent(inset - margin, line) for margin in margins)
