"""Groups lines by where they stand."""

from collections.abc import Iterable
from operator import attrgetter

from sgb.pdf.extract.records import Box, Line
from sgb.pdf.tolerances import SAME_ROW

# In ems above the baseline.
MIDDLE = 0.3


def rows_of(lines: Iterable[Line]) -> list[list[Line]]:
    """The lines that share a baseline, from the top down and from left to right."""
    rows: list[list[Line]] = []
    y = -1e9
    for line in sorted(lines, key=attrgetter("y")):
        if line.y - y < SAME_ROW * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
            y = line.y
    for row in rows:
        if row[1:]:
            row.sort(key=attrgetter("x0"))
    return rows


def within(box: Box, lines: Iterable[Line]) -> list[Line]:
    """The lines whose middle lies in the box."""
    x0, top, x1, bottom = box
    return [
        line
        for line in lines
        if top < line.y - MIDDLE * line.size < bottom and x0 < (line.x0 + line.x1) / 2 < x1
    ]
