"""Finds a table's columns, and the ones that each of its lines lies in."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sgb.pdf.extract.records import Line

# As a share of the cells in the emptier of two columns: if fewer lines cross the gap, they are two.
CROSSING = 0.3


class Column(NamedTuple):
    x0: float
    x1: float


def columns_of(rows: Sequence[Sequence[Line]]) -> list[Column]:
    """Narrow cells show the columns. A cell that lies across several spans them."""
    columns: list[Column] = []
    for line in sorted((line for row in rows for line in row), key=lambda line: line.x1 - line.x0):
        match overlapped(line.x0, line.x1, columns):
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


def overlapped(x0: float, x1: float, columns: Sequence[Column]) -> list[int]:
    x0, x1 = sorted((x0, x1))
    return [n for n, column in enumerate(columns) if column.x0 <= x1 and x0 <= column.x1]


def covered(line: Line, columns: Sequence[Column]) -> range:
    """The columns that a line lies in. One in the space between two belongs to both."""
    if found := overlapped(line.x0, line.x1, columns):
        return range(found[0], found[-1] + 1)
    after = bisect(columns, (line.x0, line.x1))
    return range(max(after - 1, 0), min(after + 1, len(columns)))


def _are_one(left: Column, right: Column, rows: Sequence[Sequence[Line]]) -> bool:
    """Short cells may miss each other in one column. Then as many lines cross the gap as stop at it."""
    across = sum(line.x0 < left.x1 and line.x1 > right.x0 for row in rows for line in row)
    parted = sum(
        any(left.x0 < one.x1 <= right.x0 and left.x1 <= other.x0 < right.x1 for one, other in pairwise(row))
        for row in rows
    )
    fewer = min(
        sum(x0 <= line.x0 and line.x1 <= x1 for row in rows for line in row) for x0, x1 in (left, right)
    )
    return across >= max(parted, CROSSING * fewer, 1)
