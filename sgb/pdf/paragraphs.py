"""Lines of one role in reading order in, paragraphs out: by indent, by space, or by a short last line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from sgb.pdf.gauge import (
    SMALLEST_GAP,
    WIDEST_GAP,
    in_column,
    is_gap,
    is_indent,
    is_indented,
    leading_of,
    leaves_room,
    runs_round,
)
from sgb.pdf.joins import ADDRESS, HYPHENS, goes_on_with_address
from sgb.pdf.lists import ends_item, hang_of, opens_item, split_entries
from sgb.pdf.page import Line, Passage
from sgb.roles import HEADING_LEVELS, Role


@dataclass(frozen=True, slots=True)
class Habits:
    """How the typesetter shows that a paragraph ends."""

    indents: bool = False
    gaps: bool = False
    justified: bool = False
    # Lines within a paragraph end in a space.
    spaces: bool = False


def habits_of(lines: Sequence[Line], spaces: bool) -> Habits:
    lines = lines[:200]
    inner = [line for line in lines if line.text[-2:].strip()[-1:].islower()]
    flush = sum(line.right - line.x1 < 0.5 * line.size for line in inner)
    starts = [
        (above, line)
        for above, line in pairwise(lines)
        if leaves_room(above, line) and above.ends_sentence and in_column(above, line)
    ]
    indented = sum(is_indent(line.x0 - line.left, line) for _, line in starts)
    leading = leading_of(lines)
    spaced = sum(line.y - above.y > SMALLEST_GAP * leading for above, line in starts)
    return Habits(
        indented > 0.4 * len(starts),
        spaced > 0.75 * len(starts) > 1,
        len(inner) > 3 and flush > 0.75 * len(inner),
        spaces,
    )


def split(lines: Sequence[Line], habits: Habits) -> list[Passage]:
    if lines[0].role in HEADING_LEVELS or lines[0].role is Role.SIDEBAR_TITLE:
        return _headings(lines, habits)
    leading = leading_of(lines)
    if hang := hang_of(lines):
        return split_entries(lines, hang, leading)
    passages: list[Passage] = []
    for position, line in enumerate(lines):
        item = line.text.lstrip()[0] not in _ORDINARY and opens_item(lines, position, passages)
        if not passages:
            opens: bool | None = True
        elif line.opens is not None:
            opens = line.opens
        elif item:
            opens = True
        elif (above := lines[position - 1]).text[-1] == "\xad":
            opens = False
        elif passages[-1].shape == "item":
            opens = ends_item(passages[-1].lines[0], above, line, leading)
        else:
            opens = _opens(lines, position, habits, leading)
        if opens is False:
            passages[-1].lines.append(line)
        else:
            passages.append(Passage([line], "item" if item else "prose", guessed=opens is None))
    return passages


_ORDINARY = frozenset("ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÜäöü«‹")


def _opens(lines: Sequence[Line], position: int, habits: Habits, leading: float) -> bool | None:
    """Whether a paragraph starts with this line. None stands for "probably"."""
    above, line = lines[position - 1], lines[position]
    step, size = line.y - above.y, line.size
    inset = line.x0 - line.left
    # Most lines of a book go no further than this.
    if (
        inset < 0.3 * size
        and 0 < step < SMALLEST_GAP * leading
        and above.right - above.x1 < size
        and habits.indents
    ):
        return False
    ended = above.ends_sentence
    room = leaves_room(above, line) and not runs_round(lines, position)
    lower = line.text.lstrip()[0].islower() and not (room and line.text.startswith(("http", "www.")))
    goes_on = not ended and (lower or above.text.rstrip()[-1] in HYPHENS)
    if is_gap(lines, position, leading):
        return not goes_on or (room and step > 1.6 * leading)
    if (not room and (goes_on or lower)) or _splits_address(above, line):
        return False
    # The second line of a quotation is set in too, but less than its first.
    if is_indented(lines, position) and (ended or room or above.x0 - above.left < inset):
        return True
    if is_indent(inset, line) and ended and is_indented(lines, position - 1) and _returns(lines, position):
        # The line above was a whole paragraph.
        return True
    short = (above.right - above.x1) / max(above.right - above.left, size)
    if not ended:
        # Verse, addresses and the like.
        return room and short > (0.25 if habits.justified else 0.45) and not goes_on
    if habits.gaps and in_column(above, line) and step < WIDEST_GAP * leading:
        return room and short > 0.2
    if habits.justified:
        return (
            room
            or (short > 0.03 and not habits.indents)
            or (habits.spaces and not habits.indents and not above.text[-1].isspace())
        )
    if habits.indents:
        return room and short > 0.35
    if habits.spaces:
        # A word processor drops the space of a line that reaches the margin.
        if not above.text[-1].isspace() and (room or not habits.gaps):
            return True
        # The line ends in a space, as lines within a paragraph do, so it must be plainly short.
        return room and (short > 0.3 or (None if leaves_room(above, line, 1.5) else False))
    return room and (short > 0.2 or None)


def _splits_address(above: Line, line: Line) -> bool:
    """An address is broken by hand or where it allows, so its line may be short and end in a full stop."""
    before, after = above.text.rpartition(" ")[2], line.text.partition(" ")[0]
    return (
        "/" in before
        and ADDRESS.search(before) is not None
        and (after[:1].islower() or (before[-1] != "." and goes_on_with_address(after)))
        and not after.startswith(("http", "www."))
    )


def _returns(lines: Sequence[Line], position: int) -> bool:
    return all(below.x0 - below.left < 0.3 * below.size for below in lines[position + 1 : position + 2])


def _headings(lines: Sequence[Line], habits: Habits) -> list[Passage]:
    passages = [Passage([lines[0]])]
    for above, line in pairwise(lines):
        opens = line.opens
        if opens is None:
            opens = (
                not in_column(above, line)
                or line.y - above.y > 1.9 * line.size
                or _is_stacked(above, line, habits)
            )
            opens = opens and above.text[-1] not in "\xad-"
        if opens:
            passages.append(Passage([line]))
        else:
            passages[-1].lines.append(line)
    return passages


def _is_stacked(above: Line, line: Line, habits: Habits) -> bool:
    """Two headings with no space between them. A wrapped one would have filled more of its first line."""
    if re.match(r"\d+(\.\d+)+\.?\s", line.text):
        return True
    width = above.x1 - above.x0
    return (
        width < 0.4 * (above.right - above.left)
        and width < 0.6 * (line.x1 - line.x0)
        and abs(above.x0 - line.x0) < 1
        and line.text[0].isupper()
        and above.text.rstrip()[-1].isalpha()
        and not (habits.spaces and above.text[-1].isspace())
    )
