"""Tells where the items of a list and the entries of a bibliography or register start and end."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sgb.pdf.extract.records import Line
from sgb.pdf.layout.contents import PAGE_NUMBER
from sgb.pdf.layout.numbers import BULLET, ITEM, label_of, numbering_of
from sgb.pdf.layout.spacing import in_column, is_indent, leaves_room
from sgb.pdf.structure.records import Shape
from sgb.pdf.tolerances import (
    ALIGNED,
    LONG_LINE,
    LONGEST_NUMBER,
    SAMPLE_LINES,
    SMALLEST_GAP,
    SMALLEST_INDENT,
    TIGHT_LINE,
    WIDEST_GAP,
)

# In ems: a line that leaves more room than the first is plainly short. From the second on it has ended.
ROOM, ENDED = 3, 6
# In ems: an entry starts no further from the margin.
AT_MARGIN = 1.2
# In leadings: the gaps that end an item and an entry.
ITEM_GAP, ENTRY_GAP = 1.3, 1.5
# An item's hanging line follows within so many lines. So many more flush lines than hanging ones are prose.
ITEM_LINES, PROSE_LEAD = 12, 4
# As a share of an index's lines: so many end in a page number.
LOCATED = 0.55

# In lines.
LONGEST_ENTRY = 20

_NUMBERED_ENTRY = re.compile(r"\s*(\d[\d–−, -]*\t|\[\d+\]\s)")
_SUB_ENTRY = re.compile(r"\s*[–−—]\s")
_PAGE_NUMBER_END = re.compile(r"(?<![\d./-])\d{1,3}(\s?ff?\.)?,?\s*$| (s\.|siehe|see) ")


class Cut(NamedTuple):
    """The lines of one passage."""

    lines: list[Line]
    shape: Shape = "prose"
    # Only a short line suggests that it starts here.
    guessed: bool = False
    # The ids of the lines at which a column's top may hide a new paragraph.
    hidden: Sequence[int] = ()


def opens_item(lines: Sequence[Line], position: int, items: Sequence[Line]) -> bool:
    """Whether the line opens an item of a list. `items` are the first lines of those before it.

    A bullet always does. A dash or a number may be part of a sentence, so it must hang.
    """
    line = lines[position]
    if BULLET.match(line.text):
        return True
    if not ITEM.match(line.text):
        return False
    if any(abs(item.inset - line.inset) < line.size for item in reversed(items)):
        return True
    if position and not (lines[position - 1].ends_sentence or leaves_room(lines[position - 1], line, ROOM)):
        return False
    for above, below in pairwise(lines[position : position + ITEM_LINES]):
        if not (ITEM.match(below.text) and abs(below.x0 - above.x0) < line.size):
            hangs = (
                in_column(above, below)
                and is_indent(below.x0 - above.x0, line)
                and not leaves_room(above, below)
            )
            nests = leaves_room(above, below) and ITEM.match(below.text) is not None
            return hangs or nests or (above is not line and "\t" in line.text[:LONGEST_NUMBER])
    return position + 1 < len(lines)


def ends_item(first: Line, above: Line, line: Line, leading: float) -> bool:
    if in_column(above, line) and ITEM_GAP * leading < line.y - above.y < WIDEST_GAP * leading:
        return True
    hangs = line.inset - first.inset > ALIGNED * line.size
    room = leaves_room(above, line)
    return (room and above.ends_sentence) if hangs else (room or above.ends_sentence)


def part_entries(lines: Sequence[Line], leading: float) -> list[Sequence[Line]]:
    """Cuts lines at the gaps where prose gives way to hanging entries in the same type, or they to prose."""
    gaps = [
        position
        for position, (above, line) in enumerate(pairwise(lines), 1)
        if line.y - above.y > SMALLEST_GAP * leading and above.ends_sentence and line.inset < 1
    ]
    cuts, hanging = [0], None
    for start, end in pairwise([0, *gaps, len(lines)] if gaps else []):
        hangs, flush = _weigh(lines[start:end], False)
        # A single indent may be a paragraph's, after a line that ends in no full stop.
        is_entries, is_prose = len(hangs) > 2 + 2 * flush, flush > 0 and not hangs
        if is_entries or is_prose:
            if hanging is not None and is_entries != hanging:
                cuts.append(start)
            hanging = is_entries
    return [lines[start:end] for start, end in pairwise([*cuts, len(lines)])]


def hang_of(lines: Sequence[Line], entries: bool) -> float:
    """How far the later lines of an entry are set in, or 0 if these are not entries."""
    hangs, flush = _weigh(lines, entries)
    if len(hangs) > flush:
        return sorted(hangs)[len(hangs) // 2]
    # Short entries never wrap.
    short = entries and flush < 2 and all(len(line.text) <= 2 * LONG_LINE for line in lines)
    return lines[0].size if short else 0


def _weigh(lines: Sequence[Line], entries: bool) -> tuple[list[float], int]:
    """Of the lines that go on from the one above: the insets of those that hang, and how many do not."""
    hangs: list[float] = []
    flush = 0
    for above, line in pairwise(lines[:SAMPLE_LINES]):
        if above.right - above.x1 > ENDED * above.size:
            continue
        if line.inset < SMALLEST_INDENT * line.size:
            flush += _goes_on(above, line)
            if flush > PROSE_LEAD + len(hangs):
                break
        elif _hangs_from(above, line) and (
            entries or not (BULLET.match(above.text) or ITEM.match(above.text))
        ):
            hangs.append(line.inset)
    return hangs, flush


def _goes_on(above: Line, line: Line) -> bool:
    """Whether a line surely continues the one above. A register's entry may start in lower case."""
    if above.text[-1] in "\xad-":
        return True
    return (
        line.text[0].islower()
        and above.words.rstrip()[-1:].isalpha()
        and above.right - above.x1 < ROOM * above.size
    )


def _hangs_from(above: Line, line: Line) -> bool:
    at_margin = above.inset < AT_MARGIN * line.size
    return (
        at_margin
        and is_indent(line.x0 - above.x0, line)
        and in_column(above, line)
        and not above.ends_sentence
    )


def split_entries(lines: Sequence[Line], hang: float, leading: float, index: bool) -> list[Cut]:
    """`index` says that these are known to be the entries of an index."""
    sample = lines[:SAMPLE_LINES]
    register = index or sum(
        bool(_PAGE_NUMBER_END.search(line.text[-LONG_LINE:])) for line in sample
    ) > LOCATED * len(sample)
    shape: Shape = "register" if register else "entry"
    cuts = [Cut([lines[0]], shape)]
    for above, line in pairwise(lines):
        opens = above.text[-1] != "\xad" and (
            line.inset < hang / 2
            or _NUMBERED_ENTRY.match(line.text)
            or (register and is_sub_entry(line))
            or (index and _opens_sub_entry(cuts[-1].lines[0], above, line))
            or (in_column(above, line) and ENTRY_GAP * leading < line.y - above.y < WIDEST_GAP * leading)
        )
        if opens:
            cuts.append(Cut([line], shape))
        else:
            cuts[-1].lines.append(line)
    return cuts


def _opens_sub_entry(first: Line, above: Line, line: Line) -> bool:
    """A sub-entry is set in as a further line of an entry is, but less, and follows one that is complete."""
    end = above.words.rstrip()
    if line.text.lstrip()[0].isdigit() or end.endswith((",", ";", "-", "–")):
        return False
    return (
        line.inset < first.inset + ALIGNED * line.size
        or leaves_room(above, line)
        or (end[-1:].isdigit() and above is not first and line.inset < above.inset)
    )


def split_numbered(lines: Sequence[Line]) -> list[Cut]:
    """References that count from 1 start at their numbers, however they are indented.

    Else there are no cuts.
    """
    cuts: list[Cut] = []
    for line in lines:
        label = label_of(line)
        if label and label.text == str(len(cuts) + 1):
            cuts.append(Cut([line], "entry"))
        elif cuts:
            cuts[-1].lines.append(line)
        else:
            break
    return cuts if all(len(cut.lines) < LONGEST_ENTRY for cut in cuts) else []


def split_rows(lines: Sequence[Line], contents: bool) -> list[Cut]:
    """An entry of the contents ends in its page number. One of a glossary starts at the margin."""
    cuts = [Cut([lines[0]], "entry")]
    for above, line in pairwise(lines):
        if contents:
            wrapped = (
                in_column(above, line)
                and line.y - above.y < TIGHT_LINE * line.size
                and line.style == above.style
            )
            opens = (
                PAGE_NUMBER.search(above.text)
                or not wrapped
                or (numbering_of(line.text) and line.x0 < cuts[-1].lines[0].x0 + 1)
            )
        else:
            opens = bool(line.pieces) or line.x0 < cuts[-1].lines[0].x0 + line.size
        if opens:
            cuts.append(Cut([line], "entry"))
        else:
            cuts[-1].lines.append(line)
    return cuts


def is_sub_entry(line: Line) -> bool:
    return _SUB_ENTRY.match(line.text) is not None
