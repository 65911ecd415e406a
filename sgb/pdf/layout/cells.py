"""Cuts a table's lines into rows of cells."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from sgb.pdf.extract.records import BOLD, Box, Line, part_id
from sgb.pdf.layout.columns import Column, columns_of, covered, overlapped
from sgb.pdf.layout.geometry import rows_of
from sgb.pdf.layout.heads import head_of
from sgb.pdf.layout.records import Cell

# In ems from baseline to baseline: closer lines stand beside each other, and further ones in two cells.
STAGGERED, IN_CELL = 0.9, 1.5
# As a multiple of the leading: a wider step is space between rows.
SPACED = 1.15
# As shares of the steps between lines: where so many have a rule or space, all rows are parted so.
MANY_RULED, MANY_SPACED = 1 / 6, 1 / 4
# In letters: a shorter line is a whole cell. In ems: the mean width of a letter.
SHORT_CELL, LETTER = 10, 0.5
# So many short cells below others are a row of their own.
FULL_ROW = 3
# In printed lines.
TALLEST_HEAD = 8
# As a share of the rows: a table in which more have cells that run together cannot be read.
RUN_TOGETHER = 0.1

_FIGURE = re.compile(r"[\s.,%±+−–()*<>=$€£-]*\d[\s\d.,%±+−–()*<>=$€£-]*")
_DECIMALS = re.compile(r"\s*([−–-]?\d+[.,]\d+(\s+|$)){2,}")
_SEVERAL = re.compile(r"^\W*[\d.,]+[a-z*]*\s+[−–-]?\d")
_UNFINISHED = re.compile(r"\w\s?[-\xad±/,]\s*$")


class Grid(NamedTuple):
    rows: tuple[tuple[Cell, ...], ...]
    # How many of them are its head.
    head: int
    # Whether its figures stand in columns of their own.
    clear: bool


def is_figure(line: Line) -> bool:
    return _FIGURE.fullmatch(line.text) is not None


def parted(line: Line) -> list[Line]:
    """The text layer runs close cells together. Digits are of one width, so decimals can be put in place."""
    if len({span.style for span in line.spans}) > 1 or not _DECIMALS.fullmatch(line.text):
        return [line]
    words = line.text.split()
    step = (line.x1 - line.x0) / len(" ".join(words))
    starts = accumulate((len(word) + 1 for word in words), initial=0)
    places = ((word, line.x0 + start * step) for word, start in zip(words, starts, strict=False))
    return [
        replace(
            line,
            id=part_id(line.id, n),
            spans=(replace(line.spans[0], text=text),),
            text=text,
            x0=x0,
            x1=x0 + len(text) * step,
        )
        for n, (text, x0) in enumerate(places)
    ]


def grid_of(lines: Sequence[Line], rules: Sequence[Box]) -> Grid:
    printed = rows_of(lines)
    columns = columns_of(printed)
    # A rule below a spanning cell leaves the first column out.
    count = _head_lines(printed, sorted(rule.top for rule in rules if rule.x0 < columns[0].x1), columns)
    heights = sorted(rule.top for rule in rules)
    count = next((n for n in range(1, count) if _ends_bold(printed[: n + 1], heights)), count)
    head, body = printed[:count], printed[count:]
    if not body:
        return Grid((), 0, False)
    # A spanning cell may stand between two columns, and would make a third or join them.
    own = columns_of(body)
    if len(own) >= max(map(len, head)) and all(overlapped(n.x0, n.x1, own) for n in head[-1]):
        columns = own
    heads = head_of(head, rules, columns)
    rows = _logical_rows(body, heights, columns)
    crowded = sum(_runs_together(row, columns) for row in body)
    cut = (*heads, *(tuple(_cut(row, columns)) for row in rows))
    return Grid(cut, len(heads), len(columns) > 1 and crowded <= RUN_TOGETHER * len(body))


def _head_lines(printed: list[list[Line]], rules: list[float], columns: list[Column]) -> int:
    """How many printed rows are the head: those above a rule, or else those of the first row of cells."""

    def is_named(row: Sequence[Line]) -> bool:
        return covered(row[0], columns).start == 0

    top = printed[: TALLEST_HEAD + 1]
    count = next((n for n, pair in enumerate(pairwise(top), 1) if _is_ruled(*pair, rules)), 0)
    is_bold = all(line.style & BOLD for row in top[:count] for line in row)
    # The rest of a table may start with rows of data above a rule.
    if not count or not (is_bold or sum(map(is_named, _logical_rows(top[:count], [], columns))) <= 1):
        first = _logical_rows(top, rules, columns)[0]
        count = sum(row[0] in first for row in top)
    # Below cells that span columns stand those columns' own heads, which are more.
    for row in top[count:-1]:
        more = len(row) - max(map(len, top[:count]))
        if more <= is_named(row) or (is_named(row) and 2 * sum(map(is_figure, row)) >= len(row)):
            break
        count += 1
    return count


def _ends_bold(printed: list[list[Line]], rules: list[float]) -> bool:
    """Whether a rule parts bold rows from the last one, which is mostly not."""
    *above, last = printed
    is_bold = all(line.style & BOLD for row in above for line in row)
    return (
        is_bold
        and _is_ruled(above[-1], last, rules)
        and 2 * sum(not n.style & BOLD for n in last) > len(last)
    )


def _is_ruled(above: Sequence[Line], below: Sequence[Line], rules: list[float]) -> bool:
    return bisect(rules, above[0].y) != bisect(rules, below[0].y)


def _runs_together(row: Sequence[Line], columns: list[Column]) -> bool:
    """Whether figures lie across columns, or side by side in one."""
    places = [covered(line, columns) for line in row if is_figure(line)]
    across = any(_SEVERAL.search(line.text) and len(covered(line, columns)) > 1 for line in row)
    return across or len(set(places)) < len(places)


def _cut(row: list[Line], columns: list[Column]) -> list[Cell]:
    starts: dict[int, list[Line]] = defaultdict(list)
    stops: dict[int, int] = {}
    for line in row:
        own = covered(line, columns)
        starts[own.start].append(line)
        stops[own.start] = max(stops.get(own.start, 0), own.stop)
    cells, column = [], 0
    while column < len(columns):
        stop = stops.get(column, column + 1)
        end = next((start for start in range(column + 1, stop) if start in starts), stop)
        cells.append(Cell(tuple(line.id for line in starts.get(column, [])), end - column))
        column = end
    return cells


def _logical_rows(printed: list[list[Line]], rules: list[float], columns: list[Column]) -> list[list[Line]]:
    """A cell may run over several lines. Rules, space or a fresh start in the cells part the rows."""
    steps = [None if _is_ruled(a, b, rules) else b[0].y - a[0].y for a, b in pairwise(printed)]
    unruled = [step for step in steps if step]
    leading = min((step for step in unruled if step > STAGGERED * printed[0][0].size), default=0)
    ruled = steps.count(None) > max(2, MANY_RULED * len(printed))
    spaced = sum(step > SPACED * leading for step in unruled) >= max(2, MANY_SPACED * len(unruled))
    rows: list[list[Line]] = []
    # The last line so far in each column of the row.
    last: dict[int, Line] = {}
    for row, step in zip(printed, [None, *steps], strict=True):
        below = {covered(line, columns).start: line for line in row}
        if step is None or _starts_row(last, below):
            goes_on = False
        elif ruled or step < STAGGERED * row[0].size:
            goes_on = True
        else:
            close = step < IN_CELL * row[0].size or not spaced
            goes_on = close and _runs_over(last, below, columns, tight=spaced and step <= SPACED * leading)
        if not goes_on:
            rows.append([])
            last = {}
        rows[-1] += row
        last |= below
    return rows


def _starts_row(last: dict[int, Line], below: dict[int, Line]) -> bool:
    """A figure below another starts a row. So does a new name with its figures, or a row of short cells."""
    stacked = [(last[n], line) for n, line in below.items() if n in last]
    if any(_UNFINISHED.search(above.text) for above, _ in stacked):
        return False
    # An interval or a share may stand in brackets below its figure.
    figures = [line for line in below.values() if is_figure(line) and not _goes_on(line)]
    named = 0 in last and 0 in below and not _goes_on(below[0])
    return (
        any(is_figure(above) and line in figures for above, line in stacked)
        or (named and bool(figures))
        or (len(stacked) >= FULL_ROW and all(len(above.text) < SHORT_CELL for above, _ in stacked[1:]))
    )


def _goes_on(line: Line) -> bool:
    start = line.text.lstrip()[0]
    return start.islower() or start == "("


def _runs_over(last: dict[int, Line], below: dict[int, Line], columns: list[Column], tight: bool) -> bool:
    """Whether these lines only finish the cells above them. They are `tight` if rows stand further apart."""

    def wraps(n: int) -> bool:
        line, above = below[n], last.get(n)
        if above is None or _UNFINISHED.search(above.text):
            return above is not None
        # A cell may fill the room up to the next column.
        end = columns[n + 1].x0 - line.size if columns[n + 1 :] else columns[n].x1
        word = LETTER * line.size * (1 + len(line.text.split()[0]))
        return len(above.text) > SHORT_CELL and above.x1 + word > end and not is_figure(line)

    if len(below) < len(last) and any(_UNFINISHED.search(last[n].text) for n in below if n in last):
        return True
    if tight or len(below) < len(last):
        return all(_goes_on(line) or wraps(n) for n, line in below.items())
    return any(line.text.lstrip()[0].islower() for line in below.values()) and all(map(wraps, below))
