"""Finds tables, by their rules or by their rows of figures, and cuts them into cells."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sgb.pdf.page import Box, Line, TableCell, same_size

_FIGURE = re.compile(r"[\s\d.,%±+−–()*<>=$€£-]*\d[\s\d.,%±+−–()*<>=$€£-]*")
TABLE_CAPTION = re.compile(r"\s*(Tab(le|elle|leau|ela|la|\.)|Quadro|Cuadro|Chart)\s*[\dIVX]+\b", re.I)


def rules_of(paths: Sequence[Box]) -> list[Box]:
    """The horizontal rules, with those that continue each other made one."""
    edges = [path for path in paths if path.height < 2.5 and path.width > 8]
    # Shaded rows and cells part rows as rules do.
    edges += [
        Box(p.x0, y, p.x1, y) for p in paths if 6 < p.height < 60 and p.width > 25 for y in (p.top, p.bottom)
    ]
    rules: list[Box] = []
    for edge in sorted(edges, key=lambda edge: (round(edge.top / 1.5), edge.x0)):
        if rules and abs(rules[-1].top - edge.top) < 1.5 and rules[-1].shares_column(edge, 3):
            rules[-1] = Box.around((rules[-1], edge))
        else:
            rules.append(edge)
    return [rule for rule in rules if rule.width > 90]


def ruled_tables(lines: Sequence[Line], rules: Sequence[Box], size: float) -> Iterator[Box]:
    """Runs of rules of one width that have rows of cells between them."""
    alike: list[list[Box]] = []
    for rule in rules:
        group = next((g for g in alike if abs(g[0].x0 - rule.x0) < 5 and abs(g[0].x1 - rule.x1) < 5), None)
        if group is None:
            alike.append(group := [])
        group.append(rule)
    for group in sorted(alike, key=lambda group: -group[0].width):
        run: list[Box] = []
        for above, below in [*pairwise(group), (group[-1], None)]:
            band = Box.around((above, below)) if below else None
            if band and not _is_text(within(band, lines), band, size):
                run.append(band)
            elif run:
                box, run = Box.around(run), []
                if sum(len(row) > 1 for row in _rows(within(box, lines))) > 1:
                    yield box


def within(box: Box, lines: Sequence[Line]) -> list[Line]:
    return [
        line
        for line in lines
        if box.top < line.y - 0.3 * line.size < box.bottom and box.x0 < (line.x0 + line.x1) / 2 < box.x1
    ]


def _is_text(lines: list[Line], band: Box, size: float) -> bool:
    """Whether the band between two rules is the page's own text, a caption, or the gap between two tables."""
    if not lines:
        return band.height > 80
    long = [line for line in lines if len(line.text) > 35]
    wide = [line for line in long if line.x1 - line.x0 > 0.8 * band.width]
    return (
        any(TABLE_CAPTION.match(line.text) for line in lines)
        or len(wide) > max(1, 0.4 * len(lines))
        or (
            len(long) > 0.6 * len(lines)
            and (band.height > 350 or sum(same_size(line.size, size) for line in long) > 12)
        )
    )


def plain_tables(lines: Sequence[Line]) -> Iterator[Box]:
    """Three or more rows of short cells, most with figures."""
    run: list[list[Line]] = []
    for row in [*(row for row in _rows([line for line in lines if len(line.text) < 32]) if len(row) > 1), []]:
        if run and (not row or row[0].y - run[-1][0].y > 3.2 * row[0].size):
            figures = sum(
                sum(bool(_FIGURE.fullmatch(cell.text)) for cell in cells[1:]) >= max(1, (len(cells) - 1) / 2)
                for cells in run
            )
            box = Box.around(cell.box for cells in run for cell in cells)
            if figures >= max(3, 0.6 * len(run)) and len(within(box, lines)) < 1.3 * sum(map(len, run)):
                yield box
            run = []
        run.append(row)


def _rows(lines: Sequence[Line]) -> list[list[Line]]:
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.y):
        if not rows or line.y - rows[-1][0].y > 0.45 * line.size:
            rows.append([])
        rows[-1].append(line)
    return [sorted(row, key=lambda line: line.x0) for row in rows]


def cells_of(lines: Sequence[Line], rules: Sequence[Box]) -> list[list[TableCell]]:
    printed = _rows(lines)
    columns = _columns(printed)
    table = []
    for row in _logical_rows(printed, sorted(rule.top for rule in rules)):
        starts: dict[int, list[Line]] = defaultdict(list)
        reach: dict[int, int] = {}
        for line in row:
            covered = [n for n, (x0, x1) in enumerate(columns) if x0 < line.x1 and line.x0 < x1] or [0]
            starts[covered[0]].append(line)
            reach[covered[0]] = max(reach.get(covered[0], 0), covered[-1])
        cells, column = [], 0
        while column < len(columns):
            end = min([reach.get(column, column) + 1, *(start for start in starts if start > column)])
            cells.append(TableCell(starts.get(column, []), end - column))
            column = end
        table.append(cells)
    return table


def _columns(rows: list[list[Line]]) -> list[tuple[float, float]]:
    """Narrow cells show the columns. A cell that lies across several spans them."""
    lines = sorted((line for row in rows for line in row), key=lambda line: line.x1 - line.x0)
    columns: list[tuple[float, float]] = []
    for line in lines:
        met = [column for column in columns if column[0] < line.x1 and line.x0 < column[1]]
        if len(met) < 2:
            columns = [column for column in columns if column not in met]
            columns.append((min([line.x0, *(c[0] for c in met)]), max([line.x1, *(c[1] for c in met)])))
    merged: list[tuple[float, float]] = []
    for right in sorted(columns):
        left = merged[-1] if merged else right
        across = sum(line.x0 < left[1] and line.x1 > right[0] for line in lines)
        parted = sum(
            any(left[0] < a.x1 <= right[0] and left[1] <= b.x0 < right[1] for a, b in pairwise(row))
            for row in rows
        )
        if merged and across > parted:
            merged[-1] = left[0], right[1]
        else:
            merged.append(right)
    return merged


def _logical_rows(printed: list[list[Line]], rules: list[float]) -> list[list[Line]]:
    """A cell may run over several lines. Rules, space or a fresh start in every cell part the rows."""
    steps = [below[0].y - above[0].y for above, below in pairwise(printed)]
    spaced = bool(steps) and max(steps) > 1.25 * min(steps) and min(steps) < 1.45 * printed[0][0].size
    ruled = len(rules) > max(4, len(printed) / 6)
    rows = [list(printed[0])]
    for (above, below), step in zip(pairwise(printed), steps, strict=True):
        figures = any(_FIGURE.fullmatch(line.text) for line in below) and len(below) > 1
        goes_on = all(line.text.lstrip()[0].islower() for line in below) and len(below) < len(rows[-1]) + (
            len(rows) > 1
        )
        apart = bisect(rules, above[0].y) != bisect(rules, below[0].y)
        if (
            apart
            or (figures and len(above) > 1)
            or not (
                ruled
                or goes_on
                or (
                    spaced
                    and step < 1.15 * min(steps)
                    and len(below) <= len(above)
                    and not figures
                    and len(above[0].text) > 15
                )
            )
        ):
            rows.append([])
        rows[-1] += below
    return rows
