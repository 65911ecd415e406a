"""Tells where the items of a list and the entries of a bibliography or register start and end."""

import re
from collections.abc import Sequence
from itertools import pairwise

from sgb.pdf_next.gauge import (
    SMALLEST_GAP,
    SMALLEST_INDENT,
    WIDEST_GAP,
    in_column,
    is_indent,
    leaves_room,
)
from sgb.pdf_next.page import Line, Passage, Shape
from sgb.roles import Role

BULLET = re.compile(r"\s*([•·▪■◦‣●○□➢►▶✓∙\ue000-\uf8ff])\s*(?=\S)")
ITEM = re.compile(r"\s*([–—−*-]|\d{1,3}\.|\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})\))\s+(?=\S)")
_NUMBERED_ENTRY = re.compile(r"\s*(\d[\d–−, -]*\t|\[\d+\]\s)")
_SUB_ENTRY = re.compile(r"\s*[–−—]\s")
_PAGE_NUMBER_END = re.compile(r"(?<![\d./-])\d{1,3}(\s?ff?\.)?,?\s*$| (s\.|siehe|see) ")


def opens_item(lines: Sequence[Line], position: int, last_item: Line | None) -> bool:
    """A bullet always opens an item. A dash or a number may be part of a sentence, so it must hang."""
    line = lines[position]
    if BULLET.match(line.text):
        return True
    if not ITEM.match(line.text):
        return False
    if last_item and abs(last_item.inset - line.inset) < line.size:
        return True
    if position and not (lines[position - 1].ends_sentence or leaves_room(lines[position - 1], line, 3)):
        return False
    for above, below in pairwise(lines[position : position + 12]):
        if not (ITEM.match(below.text) and abs(below.x0 - above.x0) < line.size):
            hangs = (
                in_column(above, below)
                and is_indent(below.x0 - above.x0, line)
                and not leaves_room(above, below)
            )
            return hangs or (above is not line and "\t" in line.text[:6])
    return position + 1 < len(lines)


def ends_item(first: Line, above: Line, line: Line, leading: float) -> bool:
    if in_column(above, line) and 1.3 * leading < line.y - above.y < WIDEST_GAP * leading:
        return True
    hangs = line.inset - first.inset > 0.3 * line.size
    room = leaves_room(above, line)
    return (room and above.ends_sentence) if hangs else (room or above.ends_sentence)


def part_entries(lines: Sequence[Line], leading: float) -> list[Sequence[Line]]:
    """Cuts lines at the gaps where prose gives way to hanging entries in the same type, or they to prose."""
    if lines[0].role is not Role.BODY:
        return [lines]
    gaps = [
        position
        for position, (above, line) in enumerate(pairwise(lines), 1)
        if line.y - above.y > SMALLEST_GAP * leading and above.ends_sentence and line.inset < 1
        if line.opens is not False
    ]
    cuts, hanging = [0], None
    for start, end in pairwise([0, *gaps, len(lines)] if gaps else []):
        hangs, flush = _weigh(lines[start:end])
        # A single indent may be a paragraph's, after a line that ends in no full stop.
        is_entries, is_prose = len(hangs) > 2 + 2 * flush, flush > 0 and not hangs
        if is_entries or is_prose:
            if hanging is not None and is_entries != hanging:
                cuts.append(start)
            hanging = is_entries
    return [lines[start:end] for start, end in pairwise([*cuts, len(lines)])]


def hang_of(lines: Sequence[Line]) -> float:
    """How far the later lines of an entry are set in, or 0 if these are not entries."""
    hangs, flush = _weigh(lines)
    if len(hangs) > flush:
        return sorted(hangs)[len(hangs) // 2]
    # Short entries never wrap.
    short = lines[0].role is Role.ENTRY and flush < 2 and all(len(line.text) <= 70 for line in lines)
    return lines[0].size if short else 0


def _weigh(lines: Sequence[Line]) -> tuple[list[float], int]:
    """Of the lines that go on from the one above: the insets of those that hang, and how many do not."""
    hangs: list[float] = []
    flush = 0
    entries = lines[0].role is Role.ENTRY
    for above, line in pairwise(lines[:120]):
        if above.right - above.x1 > 6 * above.size:
            continue
        if line.inset < SMALLEST_INDENT * line.size:
            flush += _goes_on(above, line)
            if flush > 4 + len(hangs):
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
        and above.right - above.x1 < 3 * above.size
    )


def _hangs_from(above: Line, line: Line) -> bool:
    at_margin = above.inset < 1.2 * line.size
    return (
        at_margin
        and is_indent(line.x0 - above.x0, line)
        and in_column(above, line)
        and not above.ends_sentence
    )


def split_entries(lines: Sequence[Line], hang: float, leading: float) -> list[Passage]:
    passages: list[Passage] = []
    register = sum(bool(_PAGE_NUMBER_END.search(line.text[-30:])) for line in lines[:100]) > 0.55 * len(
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
                line.inset < 0.5 * hang
                or _NUMBERED_ENTRY.match(line.text)
                or (register and is_sub_entry(line))
                or (in_column(above, line) and 1.5 * leading < line.y - above.y < WIDEST_GAP * leading)
            )
        if opens:
            passages.append(Passage([line], shape))
        else:
            passages[-1].lines.append(line)
        above = line
    return passages


def is_sub_entry(line: Line) -> bool:
    return _SUB_ENTRY.match(line.text) is not None
