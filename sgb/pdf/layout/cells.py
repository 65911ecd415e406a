"""A table's lines and rules in, its rows of cells out."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from sgb.pdf.extract.records import Box, Line, part_id
from sgb.pdf.layout.geometry import rows_of
from sgb.pdf.layout.records import Cell

_FIGURE = re.compile(r"[\s.,%±+−–()*<>=$€£-]*\d[\s\d.,%±+−–()*<>=$€£-]*")
_DECIMALS = re.compile(r"\s*([−–-]?\d+[.,]\d+(\s+|$)){2,}")


class Column(NamedTuple):
    x0: float
    x1: float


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


def cells_of(lines: Sequence[Line], rules: Sequence[Box]) -> tuple[tuple[tuple[Cell, ...], ...], int]:
    """A table's rows, and how many of them are its head."""
    printed = rows_of(lines)
    columns = _columns(printed)
    rows = _logical_rows(printed, sorted(rule.top for rule in rules), columns)
    cut = tuple(tuple(_cut(row, columns)) for row in rows)
    # A cell across several columns has their own heads below it.
    head = 2 if cut[2:] and any(cell.columns > 1 for cell in cut[0][1:]) else 1
    return _spanning_down(cut) if head > 1 else cut, head


def _spanning_down(rows: tuple[tuple[Cell, ...], ...]) -> tuple[tuple[Cell, ...], ...]:
    """In a head of two rows, a cell with an empty one below it takes both."""
    first, second = (
        dict(zip(accumulate((cell.columns for cell in row), initial=0), row, strict=False))
        for row in rows[:2]
    )
    for column, cell in first.items():
        if (below := second.get(column)) and not below.lines and below.columns == cell.columns:
            first[column] = replace(cell, rows=2)
            del second[column]
    return (tuple(first.values()), tuple(second.values()), *rows[2:]) if second else rows


def _covered(line: Line, columns: Sequence[Column]) -> list[int]:
    x0, x1 = sorted((line.x0, line.x1))
    return [n for n, column in enumerate(columns) if column.x0 <= x1 and x0 <= column.x1]


def _cut(row: list[Line], columns: list[Column]) -> list[Cell]:
    starts: dict[int, list[Line]] = defaultdict(list)
    reach: dict[int, int] = {}
    for line in row:
        covered = _covered(line, columns)
        starts[covered[0]].append(line)
        reach[covered[0]] = max(reach.get(covered[0], 0), covered[-1])
    cells, column = [], 0
    while column < len(columns):
        end = min([reach.get(column, column) + 1, *(start for start in starts if start > column)])
        cells.append(Cell(tuple(line.id for line in starts.get(column, [])), end - column))
        column = end
    return cells


def _columns(rows: list[list[Line]]) -> list[Column]:
    """Narrow cells show the columns. A cell that lies across several spans them."""
    lines = sorted((line for row in rows for line in row), key=lambda line: line.x1 - line.x0)
    columns: list[Column] = []
    for line in lines:
        match _covered(line, columns):
            case []:
                columns.append(Column(*sorted((line.x0, line.x1))))
            case [n]:
                columns[n] = Column(min(line.x0, columns[n].x0), max(line.x1, columns[n].x1))
    first, *others = sorted(columns)
    merged = [first]
    for column in others:
        if _are_one(merged[-1], column, rows):
            merged[-1] = Column(merged[-1].x0, column.x1)
        else:
            merged.append(column)
    return merged


def _are_one(left: Column, right: Column, rows: list[list[Line]]) -> bool:
    """Short cells may miss each other in one column. Then as many lines cross the gap as stop at it."""
    across = sum(line.x0 < left.x1 and line.x1 > right.x0 for row in rows for line in row)
    parted = sum(
        any(left.x0 < one.x1 <= right.x0 and left.x1 <= other.x0 < right.x1 for one, other in pairwise(row))
        for row in rows
    )
    return across >= max(parted, 1)


def _logical_rows(printed: list[list[Line]], rules: list[float], columns: list[Column]) -> list[list[Line]]:
    """A cell may run over several lines. Rules, space or a fresh start in the cells part the rows."""
    steps = [
        below[0].y - above[0].y if bisect(rules, above[0].y) == bisect(rules, below[0].y) else None
        for above, below in pairwise(printed)
    ]
    unruled = [step for step in steps if step]
    leading = min((step for step in unruled if step > 0.9 * printed[0][0].size), default=0)
    # Where rules or space part many rows, they part them all.
    ruled = steps.count(None) > max(2, len(printed) / 6)
    spaced = sum(step > 1.15 * leading for step in unruled) >= max(2, len(unruled) / 4)
    rows = [list(printed[0])]
    for below, step in zip(printed[1:], steps, strict=True):
        if step is None or _adds_figure(rows[-1], below):
            goes_on = False
        else:
            tight = spaced and step <= 1.15 * leading
            close = step < 1.5 * below[0].size or not spaced
            goes_on = ruled or (close and _runs_over(rows[-1], below, columns, tight))
        if not goes_on:
            rows.append([])
        rows[-1] += below
    return rows


def _adds_figure(row: list[Line], below: list[Line]) -> bool:
    """A cell holds one figure, so one below another starts a row."""
    figures = [line.box for line in row if is_figure(line)]
    return any(is_figure(line) and any(map(line.box.shares_column, figures)) for line in below)


def _runs_over(row: list[Line], below: list[Line], columns: list[Column], tight: bool) -> bool:
    """Whether these lines only finish the cells above them. They are `tight` if rows stand further apart."""
    last = {_covered(line, columns)[0]: line for line in row}
    # A cell may fill the room up to the next column.
    ends = [*(column.x0 - row[0].size for column in columns[1:]), columns[-1].x1]

    def wraps(line: Line) -> bool:
        n = _covered(line, columns)[0]
        word = 0.5 * line.size * (1 + len(line.text.split()[0]))
        return n in last and len(last[n].text) > 10 and last[n].x1 + word > ends[n] and not is_figure(line)

    lower = [line.text.lstrip()[0].islower() for line in below]
    if tight or len(below) < len(last):
        return all(small or wraps(line) for line, small in zip(below, lower, strict=True))
    return any(lower) and all(map(wraps, below))
