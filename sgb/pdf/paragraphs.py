"""Lines of one role in reading order in, paragraphs out: by indent, by space, or by a short last line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from sgb.pdf.joins import ADDRESS, HYPHENS, goes_on_with_address
from sgb.pdf.page import Line
from sgb.roles import HEADING_LEVELS, Role

# In ems. Text that is set in further is running round a picture.
SMALLEST_INDENT, LARGEST_INDENT = 0.45, 4.6
# In leadings. A gap that is wider holds a picture or a box, and the paragraph may go on below it.
SMALLEST_GAP, WIDEST_GAP = 1.14, 3.3

BULLET = re.compile(r"\s*([•·▪■◦‣●○□➢►▶✓∙\ue000-\uf8ff])\s*(?=\S)")
ITEM = re.compile(r"\s*([–—−*-]|\d{1,2}\.|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})\))\s+(?=\S)")
_NUMBERED_ENTRY = re.compile(r"\s*(\d[\d–−, -]*\t|\[\d+\]\s)")
_SUB_ENTRY = re.compile(r"\s*[–−—]\s")
_PAGE_NUMBER_END = re.compile(r"(?<![\d./-])\d{1,3}(\s?ff?\.)?\s*$")

_NARROW = b" fijlrtI.,;:!'()-"
_WIDE = b"mwABCDGHKMNOQRUVW"

Shape = Literal["prose", "item", "entry", "register"]


@dataclass(slots=True)
class Passage:
    lines: list[Line]
    shape: Shape = "prose"
    # The page does not settle whether it starts a paragraph.
    guessed: bool = False

    @property
    def role(self) -> Role:
        return self.lines[0].role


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
        if _leaves_room(above, line) and above.ends_sentence and _in_column(above, line)
    ]
    indented = sum(_is_indent(line.x0 - line.left, line) for _, line in starts)
    leading = _leading(lines)
    spaced = sum(line.y - above.y > SMALLEST_GAP * leading for above, line in starts)
    return Habits(
        indented > 0.4 * len(starts),
        spaced > 0.75 * len(starts) > 1,
        len(inner) > 3 and flush > 0.75 * len(inner),
        spaces,
    )


def _leading(lines: Sequence[Line]) -> float:
    steps = sorted(
        [
            below.y - above.y
            for above, below in pairwise(lines[:60])
            if above.page == below.page and below.y > above.y
        ]
    )
    return steps[len(steps) // 3] if len(steps) > 1 else 2 * lines[0].size


def split(lines: Sequence[Line], habits: Habits) -> list[Passage]:
    if lines[0].role in HEADING_LEVELS or lines[0].role is Role.SIDEBAR_TITLE:
        return _headings(lines, habits)
    leading = _leading(lines)
    if hang := _hang(lines):
        return _entries(lines, hang, leading)
    passages: list[Passage] = []
    for position, line in enumerate(lines):
        item = line.text.lstrip()[0] not in _ORDINARY and _opens_item(lines, position, passages)
        if not passages:
            opens: bool | None = True
        elif line.opens is not None:
            opens = line.opens
        elif item:
            opens = True
        elif (above := lines[position - 1]).text[-1] == "\xad":
            opens = False
        elif passages[-1].shape == "item":
            opens = _ends_item(passages[-1].lines[0], above, line, leading)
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
    room = _leaves_room(above, line) and not _runs_round(lines, position)
    lower = line.text.lstrip()[0].islower() and not (room and line.text.startswith(("http", "www.")))
    goes_on = not ended and (lower or above.text.rstrip()[-1] in HYPHENS)
    if _is_gap(lines, position, leading):
        return not goes_on or (room and step > 1.6 * leading)
    if (not room and (goes_on or lower)) or _splits_address(above, line):
        return False
    # The second line of a quotation is set in too, but less than its first.
    if _is_indented(lines, position) and (ended or room or above.x0 - above.left < inset):
        return True
    if _is_indent(inset, line) and ended and _is_indented(lines, position - 1) and _returns(lines, position):
        # The line above was a whole paragraph.
        return True
    short = (above.right - above.x1) / max(above.right - above.left, size)
    if not ended:
        # Verse, addresses and the like.
        return room and short > (0.25 if habits.justified else 0.45) and not goes_on
    if habits.gaps and _in_column(above, line) and step < WIDEST_GAP * leading:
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
        return room and (short > 0.3 or (None if _leaves_room(above, line, 1.5) else False))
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


def _in_column(above: Line, line: Line) -> bool:
    return (
        above.page == line.page and line.y > above.y and line.left < above.right and above.left < line.right
    )


def _is_gap(lines: Sequence[Line], position: int, leading: float) -> bool:
    above, line = lines[position - 1], lines[position]
    step = line.y - above.y
    if not SMALLEST_GAP * leading < step < WIDEST_GAP * leading or not _in_column(above, line):
        return False
    # Some programs open a line up for a superscript.
    if step < 1.45 * leading and (len(line.words) != len(line.text) or len(above.words) != len(above.text)):
        return above.ends_sentence and _leaves_room(above, line)
    # Where the lines around are as far apart, it is only a wider leading.
    around = [b.y - a.y for a, b in pairwise(lines[max(position - 2, 0) : position + 2]) if _in_column(a, b)]
    return step > SMALLEST_GAP * min(around) or _leaves_room(above, line)


def _leaves_room(above: Line, line: Line, spare: float = 0) -> bool:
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


def _runs_round(lines: Sequence[Line], position: int) -> bool:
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


def _is_indent(width: float, line: Line) -> bool:
    return SMALLEST_INDENT * line.size < width < LARGEST_INDENT * line.size


def _is_indented(lines: Sequence[Line], position: int) -> bool:
    """Whether the line is set in from the margin that holds where it stands."""
    line = lines[position]
    inset = line.x0 - line.left
    if position == 0 or inset < SMALLEST_INDENT * line.size:
        return _is_indent(inset, line)
    above = lines[position - 1]
    if abs(above.x0 - above.left - inset) < 0.3 * line.size:
        return False
    margins = [0.0]
    # Beside a picture or in a quotation the margin moves. Two lines in a row show where to.
    for pair in (lines[max(position - 2, 0) : position], lines[position + 1 : position + 3]):
        insets = [other.x0 - other.left for other in pair]
        if (
            len(pair) == 2
            and abs(insets[0] - insets[1]) < 1
            and (above.ends_sentence or _leaves_room(above, line))
        ):
            margins.append(insets[0])
    return any(_is_indent(inset - margin, line) for margin in margins)


def _returns(lines: Sequence[Line], position: int) -> bool:
    return all(below.x0 - below.left < 0.3 * below.size for below in lines[position + 1 : position + 2])


def _opens_item(lines: Sequence[Line], position: int, passages: list[Passage]) -> bool:
    """A bullet always opens an item. A dash or a number may be part of a sentence, so it must hang."""
    line = lines[position]
    if BULLET.match(line.text):
        return True
    if not ITEM.match(line.text):
        return False
    if (
        passages
        and passages[-1].shape == "item"
        and abs(passages[-1].lines[0].x0 - passages[-1].lines[0].left - line.x0 + line.left) < line.size
    ):
        return True
    if position and not (lines[position - 1].ends_sentence or _leaves_room(lines[position - 1], line)):
        return False
    for above, below in pairwise(lines[position : position + 12]):
        if not (ITEM.match(below.text) and abs(below.x0 - above.x0) < line.size):
            hangs = (
                _in_column(above, below)
                and _is_indent(below.x0 - above.x0, line)
                and not _leaves_room(above, below)
            )
            return hangs or (above is not line and "\t" in line.text[:6])
    return position + 1 < len(lines)


def _ends_item(first: Line, above: Line, line: Line, leading: float) -> bool:
    if _in_column(above, line) and 1.3 * leading < line.y - above.y < WIDEST_GAP * leading:
        return True
    hangs = (line.x0 - line.left) - (first.x0 - first.left) > 0.3 * line.size
    room = _leaves_room(above, line)
    return (room and above.ends_sentence) if hangs else (room or above.ends_sentence)


def _hang(lines: Sequence[Line]) -> float:
    """How far the later lines of an entry are set in, or 0 if these are not entries."""
    hangs, others = [], 0
    entries = lines[0].role is Role.ENTRY
    for above, line in pairwise(lines[:120]):
        if above.right - above.x1 > 6 * above.size or not _in_column(above, line):
            continue
        offset = line.x0 - above.x0
        at_margin = line.x0 - line.left < SMALLEST_INDENT * line.size
        if _is_indent(offset, line) and above.x0 - above.left < 1.2 * line.size and not above.ends_sentence:
            if entries or not (BULLET.match(above.text) or ITEM.match(above.text)):
                hangs.append(line.x0 - line.left)
        elif at_margin and (
            above.text[-1] in "\xad-"
            or (
                line.text[0].islower()
                and above.words.rstrip()[-1:].isalpha()
                and above.right - above.x1 < 3 * above.size
            )
        ):
            others += 1
            if others > 8 + len(hangs):
                return 0
    if len(hangs) > others:
        return sorted(hangs)[len(hangs) // 2]
    return lines[0].size if entries and others < 2 and not any(len(line.text) > 70 for line in lines) else 0


def _entries(lines: Sequence[Line], hang: float, leading: float) -> list[Passage]:
    passages: list[Passage] = []
    register = sum(bool(_PAGE_NUMBER_END.search(line.text[-12:])) for line in lines[:100]) > 0.55 * len(
        lines[:100]
    )
    shape: Shape = "register" if register else "entry"
    above = lines[0]
    for line in lines:
        if not passages:
            opens = True
        elif line.opens is not None:
            opens = line.opens
        elif above.text[-1] == "\xad":
            opens = False
        else:
            opens = bool(
                line.x0 - line.left < 0.5 * hang
                or _NUMBERED_ENTRY.match(line.text)
                or (register and is_sub_entry(line))
                or (_in_column(above, line) and 1.5 * leading < line.y - above.y < WIDEST_GAP * leading)
            )
        if opens:
            passages.append(Passage([line], shape))
        else:
            passages[-1].lines.append(line)
        above = line
    return passages


def is_sub_entry(line: Line) -> bool:
    return _SUB_ENTRY.match(line.text) is not None


def _headings(lines: Sequence[Line], habits: Habits) -> list[Passage]:
    passages = [Passage([lines[0]])]
    for above, line in pairwise(lines):
        opens = line.opens
        if opens is None:
            opens = (
                not _in_column(above, line)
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


def hangs(lines: Sequence[Line]) -> bool:
    return bool(lines) and _hang(lines) > 0
