"""Finds the numbered captions among a page's lines, and pairs them with pictures and tables."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from sgb.pdf.extract.records import BOLD, RAISED, Box, Line
from sgb.pdf.layout.geometry import rows_of
from sgb.pdf.layout.prose import between
from sgb.pdf.styles.body import FULL, BodyStyle
from sgb.pdf.tolerances import (
    LARGEST_INDENT,
    LONG_LINE,
    NEXT_LINE,
    SAME_ROW,
    SMALLER,
    WIDEST_LEADING,
    same_size,
)
from sgb.pdf.wording import CAPTION, SOURCE

# In ems of the body: how far a numbered caption may stand from its picture, and to the side of it.
NUMBERED_REACH, ASIDE_REACH = 6, 12
# A line of so many letters, this many ems above another, runs into it.
RUNNING_LINE, RUNNING_STEP = 20, 1.6
# In ems: the widest space after a caption's number, and between its words.
NUMBER_SPACE, WORD_SPACE = 3, 1.2
# In points: what stands on the unusual side of a caption counts as so much further away.
UNUSUAL_SIDE = 10
# In words.
BARE_NUMBER = 2
# In lines.
LONGEST_CAPTION = 40

_LETTERED = re.compile(r"[a-z](\t|\s\s)")

_Named = TypeVar("_Named")
_Thing = TypeVar("_Thing")


class Caption(NamedTuple):
    box: Box
    lines: list[Line]


def is_numbered(line: Line, size: float) -> bool:
    """Whether a caption starts here. In the body's `size`, "Figure 2 shows" is the text itself."""
    found = CAPTION.match(line.text)
    if found is None:
        return False
    tabbed = line.text.startswith(("\t", "  "), found.end("number"))
    return not found["sentence"] or tabbed or line.size <= SMALLER * size


def names_table(line: Line) -> bool:
    found = CAPTION.match(line.text)
    return found is not None and found["table"] is not None


def is_bare(text: str) -> bool:
    """Whether a caption's number has a line to itself, above the caption's words."""
    return len(text.split()) <= BARE_NUMBER


def number_of(line: Line) -> str:
    found = CAPTION.match(line.text)
    return found["number"] if found else ""


def is_source(line: Line) -> bool:
    return SOURCE.match(line.text) is not None


def opens_note(line: Line) -> bool:
    """Whether a line below a table starts as one of its notes does."""
    return is_source(line) or bool(line.spans[0].style & RAISED or _LETTERED.match(line.text))


def find_captions(lines: Sequence[Line], body: BodyStyle) -> list[Caption]:
    match, size = CAPTION.match, body.size
    numbered = [line for line in lines if match(line.text) and not line.turn and is_numbered(line, size)]
    return [_whole(line, lines, body) for line in numbered if not _is_within_text(line, lines, size)]


def _is_within_text(line: Line, lines: Sequence[Line], size: float) -> bool:
    """A paragraph's or a note's later line may read like a caption."""
    stands_out = line.spans[0].style & BOLD and line.size < SMALLER * size
    return any(
        abs(above.x0 - line.x0) < LARGEST_INDENT * line.size
        and same_size(above.size, line.size)
        and len(above.text) > RUNNING_LINE
        and not (stands_out and above.ends_sentence)
        for above in between(lines, line.y - RUNNING_STEP * line.size, line.y)
    )


def _whole(first: Line, lines: Sequence[Line], body: BodyStyle) -> Caption:
    """A table in the caption's size may follow without a gap. It starts where a line has a neighbour."""
    size, own = first.size, [first]
    level = between(lines, first.y - SAME_ROW * size, first.y + SAME_ROW * size)
    for line in sorted(level, key=lambda line: line.x0):
        space = NUMBER_SPACE if len(own[-1].text) < RUNNING_LINE else WORD_SPACE
        if line.x0 > first.x0 and line.x0 - own[-1].x1 < space * size and not is_numbered(line, body.size):
            own.append(line)
    box = Box.around(line.box for line in own)
    below = between(lines, first.y + SAME_ROW * size, first.y + LONGEST_CAPTION * size)
    # A table's other cells may stand beyond the end of a short caption.
    lane = box._replace(x1=max(box.x1, box.x0 + FULL * body.width)) if names_table(first) else box
    near = (n for n in below if (box if body.fills_column(n) else lane).shares_column(n.box))
    for row in rows_of(near):
        start, end = row[0], row[-1]
        flush = abs(start.x0 - box.x0) < LARGEST_INDENT * size
        centred = abs(start.x0 + end.x1 - box.x0 - box.x1) < size
        in_cells = any(right.x0 - left.x1 > WORD_SPACE * size for left, right in pairwise(row))
        alike = same_size(start.size, own[-1].size) or (own == [first] and is_bare(first.text))
        follows = (alike and start.y - own[-1].y < NEXT_LINE * size) or runs_on(own[-1], start)
        if in_cells or not (follows and (flush or centred)) or is_numbered(start, body.size):
            break
        own += row
        box = Box.around([box, start.box, end.box])
    return Caption(box, own)


def runs_on(above: Line, line: Line) -> bool:
    """Whether a caption's sentence goes on in this line, as it does at a distance in a typescript."""
    alike = line.font == above.font and same_size(line.size, above.size)
    near = line.y - above.y < WIDEST_LEADING * line.size
    return (
        alike and near and line.text[0].islower() and len(above.text) > LONG_LINE and not above.ends_sentence
    )


def gap(box: Box, caption: Box, of_table: bool = False) -> float:
    """The white space down and across. A caption is likelier to stand below a picture, and above a table."""
    unusual = (box.top > caption.top) != of_table
    return (
        max(box.distance(caption), 0)
        + max(box.x0 - caption.x1, caption.x0 - box.x1, 0)
        + UNUSUAL_SIDE * unusual
    )


def is_near(box: Box, caption: Box, size: float) -> bool:
    """Whether a numbered caption could be that of a picture, in a text of this `size`."""
    distance, reach = box.distance(caption), NUMBERED_REACH * size
    return distance < reach and box.shares_column(caption, ASIDE_REACH * size if distance > 0 else reach)


def paired(
    choices: Mapping[_Named, Sequence[_Thing]], same: Callable[[_Thing, _Thing], bool]
) -> dict[_Named, _Thing]:
    """Gives each caption the first of its `choices` that no other has.

    A caption between two pictures may be nearer to the wrong one, so those with less choice go first.
    """
    left, pairs = dict(choices), {}
    while left := {caption: things for caption, things in left.items() if things}:
        caption = min(left, key=lambda caption: len(left[caption]))
        pairs[caption] = taken = left.pop(caption)[0]
        left = {
            other: [thing for thing in things if not same(thing, taken)] for other, things in left.items()
        }
    return pairs
