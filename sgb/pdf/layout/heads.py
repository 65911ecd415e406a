"""Cuts a table's head into cells: one for each column, below those that span several."""

from collections.abc import Sequence
from typing import NamedTuple

from sgb.pdf.extract.records import Box, Line
from sgb.pdf.layout.columns import Column, covered, overlapped
from sgb.pdf.layout.records import Cell

# In ems below a baseline: a rule this close underlines it, and a line this close is its cell's next.
UNDERLINE, NEXT_IN_CELL = 1.3, 1.35
# In ems: how far a cell may lie from the middle or the start of the columns that it spans.
OFF_CENTRE = 1


class _Head(NamedTuple):
    columns: range
    lines: list[Line]
    # How many cells stand above it.
    level: int


def head_of(
    printed: Sequence[Sequence[Line]], rules: Sequence[Box], columns: Sequence[Column]
) -> list[tuple[Cell, ...]]:
    """`printed` are the head's lines, row by row."""
    heads: list[_Head] = []
    lowest: dict[int, _Head] = {}
    for number, row in enumerate(printed):
        below = [line for later in printed[number + 1 :] for line in later]
        for line in row:
            others = {n for other in row if other is not line for n in covered(other, columns)}
            others.update(n for head in heads if head.lines[0] in row for n in head.columns)
            own = _spanned(line, others, below, rules, columns)
            above = [lowest[n] for n in own if n in lowest]
            # Cells must nest. A line that reaches beyond the cell above it goes on from that cell.
            if above and (not set(own) < set(above[0].columns) or _goes_on(above[0], row, rules, columns)):
                above[0].lines.append(line)
            elif outer := next((head for head in above if head is not above[0]), None):
                outer.lines.append(line)
            else:
                heads.append(_Head(own, [line], above[0].level + 1 if above else 0))
                lowest.update(dict.fromkeys(own, heads[-1]))
    return _rows(heads, len(columns))


def _goes_on(head: _Head, row: Sequence[Line], rules: Sequence[Box], columns: Sequence[Column]) -> bool:
    """Whether a row has no heads of columns below a spanning cell, but only that cell's next line."""
    last = head.lines[-1]
    own = [line for line in row if covered(line, columns).start in head.columns]
    wrapped = len(own) == 1 and own[0].y - last.y < NEXT_IN_CELL * last.size and not _underline(last, rules)
    return wrapped or last in row


def _underline(line: Line, rules: Sequence[Box]) -> Box | None:
    close = (rule for rule in rules if 0 < rule.top - line.y < UNDERLINE * line.size)
    return next(filter(line.box.shares_column, close), None)


def _spanned(
    line: Line, others: set[int], below: Sequence[Line], rules: Sequence[Box], columns: Sequence[Column]
) -> range:
    """The columns below a line: those of its underline, else those that it starts or stands in the middle of.

    The `others` belong to its neighbours.
    """
    own, size = covered(line, columns), line.size
    under = [other for other in below if other.box.shares_column(line.box)]
    rule = _underline(line, rules)
    if not below or (not rule and under and under[0].y - line.y < NEXT_IN_CELL * size and len(own) == 1):
        return own
    headed = {n for other in below for n in covered(other, columns)}
    room = set(overlapped(rule.x0, rule.x1, columns)) if rule else headed
    # The first column names the rows, and stands below no other's head.
    free = room - others - {0}
    start, stop = own.start, own.stop
    while start - 1 in free:
        start -= 1
    while stop in free:
        stop += 1
    if rule and not room & (others | {0}):
        return range(start, stop)

    def is_centred(span: range) -> bool:
        return abs(columns[span[0]].x0 + columns[span[-1]].x1 - line.x0 - line.x1) < 2 * OFF_CENTRE * size

    spans = [range(a, b) for a in range(start, own.start + 1) for b in range(own.stop, stop + 1)]
    widest = max(filter(is_centred, spans), key=len, default=own)
    flush = own.start > 0 and abs(line.x0 - columns[own.start].x0) < OFF_CENTRE * size
    onward = range(own.start, stop)
    return onward if flush and len(widest) == 1 and headed.issuperset(onward) else widest


def _rows(heads: Sequence[_Head], width: int) -> list[tuple[Cell, ...]]:
    """A cell with none below it reaches down to the head's end. Empty cells fill what is left."""
    depth = 1 + max(head.level for head in heads)
    starts = {(head.level, head.columns.start): head for head in heads}
    filled: set[int] = set()
    rows = []
    for level in range(depth):
        row, column = [], 0
        while column < width:
            head = starts.get((level, column), _Head(range(column, column + 1), [], level))
            if column not in filled:
                is_last = not any((level + 1, n) in starts for n in head.columns)
                filled.update(head.columns if is_last else ())
                lines = tuple(line.id for line in head.lines)
                row.append(Cell(lines, len(head.columns), depth - level if is_last else 1))
            column = head.columns.stop
        rows.append(tuple(row))
    return rows
