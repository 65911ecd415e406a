"""Tells running text by its shape, before any role is known. No picture and no table may take it."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from sgb.pdf.extract.records import Box, Line
from sgb.pdf.layout.frames import stack
from sgb.pdf.styles.body import FULL, BodyStyle
from sgb.pdf.tolerances import ALIGNED, LARGER, LARGEST_INDENT, LONG_LINE, NEXT_LINE, SMALLER, same_size

# In letters: a full line of the narrowest column is longer.
NARROW_LINE = 18
# In lines: so many in a narrow column may be a paragraph, and so many are one if their sentences run on.
FEWEST_NARROW, FEWEST_WRAPPED = 3, 5
# As a share of a paragraph's lines: more start in lower case, even in German.
RUN_ON = 0.3
# In ems from baseline to baseline: how far a heading stands above its text.
HEADING_STEP = 3
# In letters: a word that is no longer may name a panel or an axis, however it is set.
SHORTEST_HEADING = 4
# In points: baselines that differ by less are level.
LEVEL = 1

_WORDS = re.compile(r"[^\W\d_]{2}\W{1,3}[^\W\d_]{2}|[^\W\d_]{12}")


class Paragraph(NamedTuple):
    box: Box
    lines: list[Line]


def between(lines: Sequence[Line], top: float, bottom: float) -> Sequence[Line]:
    """The lines whose baselines lie in this range. They must come from the top down."""
    y = attrgetter("y")
    return lines[bisect_left(lines, top, key=y) : bisect_left(lines, bottom, key=y)]


def length(lines: Iterable[Line]) -> int:
    """In letters."""
    return sum(len(line.text) for line in lines)


def paragraphs(lines: Sequence[Line], body: BodyStyle) -> list[Paragraph]:
    """Full lines below each other in any type, the body's type in any width, and long narrow paragraphs."""

    def is_body(line: Line) -> bool:
        return line.font == body.font and same_size(line.size, body.size)

    worded = list(filter(_is_worded, lines))
    full = [n for n in worded if n.x1 - n.x0 > FULL * body.width or (is_body(n) and len(n.text) > LONG_LINE)]
    runs = [run for run in stack(full) if run[1:] or (is_body(run[0]) and body.fills_column(run[0]))]
    seen = {line for run in runs for line in run}
    runs += filter(_is_wrapped, stack(line for line in worded if line not in seen))
    return [_whole(run, lines) for run in runs]


def _is_wrapped(run: Sequence[Line]) -> bool:
    """Whether narrow lines are flush left, and take up each other's sentences as those of a list do not."""
    return _flush(run) >= FEWEST_WRAPPED and sum(line.text[0].islower() for line in run) > RUN_ON * len(run)


def _flush(run: Sequence[Line]) -> int:
    return sum(abs(line.x0 - run[-1].x0) < ALIGNED * line.size for line in run)


def narrow_paragraphs(lines: Sequence[Line]) -> Iterator[Paragraph]:
    """Shorter lines that are flush left, as in a margin or a poem. A diagram may have such text too."""
    return (_whole(run, lines) for run in stack(filter(_is_worded, lines)) if _flush(run) >= FEWEST_NARROW)


def _is_worded(line: Line) -> bool:
    return len(line.text) > NARROW_LINE and not line.turn and _WORDS.search(line.text) is not None


def _whole(run: list[Line], lines: Sequence[Line]) -> Paragraph:
    """With the short and loose lines among the full ones, its last line and its heading."""
    box, size, end = Box.around(line.box for line in run), run[0].size, run[-1].y
    leading = max(NEXT_LINE * size, (end - run[0].y) / max(len(run) - 1, 1) + LEVEL)
    own = [
        line
        for line in between(lines, run[0].y - LEVEL, end + leading)
        if same_size(line.size, size) and not line.turn
        if (
            box.shares_column(line.box)
            if line.y < end + LEVEL
            else abs(line.x0 - box.x0) < LARGEST_INDENT * size
        )
    ]
    own += (
        line
        for line in between(lines, run[0].y - HEADING_STEP * size, run[0].y - LEVEL)
        if abs(line.x0 - box.x0) < ALIGNED * size and len(line.text) > SHORTEST_HEADING and not line.turn
        if line.size > LARGER * size or (line.style & ~run[0].style and line.size > SMALLER * size)
    )
    return Paragraph(Box.around([box, *(line.box for line in own)]), own)
