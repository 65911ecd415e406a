"""Measures how a line stands to its neighbours: its indent, the gap above it, the room that it leaves."""

from collections.abc import Sequence
from itertools import pairwise

from sgb.pdf.extract.records import Line
from sgb.pdf.tolerances import LARGEST_INDENT, SMALLEST_GAP, SMALLEST_INDENT, WIDEST_GAP

_NARROW = b" fijlrtI.,;:!'()-"
_WIDE = b"mwABCDGHKMNOQRUVW"


def leading_of(lines: Sequence[Line]) -> float:
    steps = sorted(
        [
            below.y - above.y
            for above, below in pairwise(lines[:60])
            if above.page == below.page and below.y > above.y
        ]
    )
    return steps[len(steps) // 3] if len(steps) > 1 else 2 * max((line.size for line in lines), default=0)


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
    if step < 1.45 * leading and (len(line.words) != len(line.text) or len(above.words) != len(above.text)):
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
    if not 0.25 * len(word) * line.size < room < (0.7 * len(word) + 0.5) * line.size:
        return room > 0.5 * len(word) * line.size
    letter = min((line.x1 - line.x0) / _width(line.text), 0.6 * line.size)
    return room > (_width(word) + 0.8) * letter


def _width(text: str) -> float:
    """Roughly, in letters of middling width."""
    signs = text.encode("ascii", "replace")
    narrow, wide = (len(signs) - len(signs.translate(None, kind)) for kind in (_NARROW, _WIDE))
    return len(signs) - 0.45 * narrow + 0.4 * wide


def runs_round(lines: Sequence[Line], position: int) -> bool:
    """Whether the line above is short only because the column is narrowed there."""
    above, line = lines[position - 1], lines[position]
    if abs(above.x1 - line.x1) < 0.2 * line.size and len(line.text) > 30 and not above.ends_sentence:
        # Both are justified, to a narrower measure.
        return True
    level = [
        other
        for other in lines[max(position - 3, 0) : position + 2]
        if other is not above and abs(other.x1 - above.x1) < 2.5 * above.size and not other.ends_sentence
    ]
    return (
        len(level) > 1
        and above.x1 - above.x0 > 0.45 * (above.right - above.left)
        and any(other.text[-1] == "\xad" or abs(other.x1 - above.x1) < 0.5 * above.size for other in level)
        and above.right - above.x1 > 4 * above.size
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
    if abs(above.inset - inset) < 0.3 * line.size:
        return False
    margins = [0.0]
    # Beside a picture or in a quotation the margin moves. Two lines in a row show where to.
    for pair in (lines[max(position - 2, 0) : position], lines[position + 1 : position + 3]):
        insets = [other.inset for other in pair]
        if (
            len(pair) == 2
            and abs(insets[0] - insets[1]) < 1
            and (above.ends_sentence or leaves_room(above, line))
        ):
            margins.append(insets[0])
    return any(is_indent(inset - margin, line) for margin in margins)
