"""Groups lines by where they stand."""

from collections.abc import Iterable
from operator import attrgetter

from sgb.pdf.extract.records import Box, Line
from sgb.pdf.tolerances import MIDDLE, SAME_ROW, SMALLER

# In ems: how far a note's number may be raised.
HIGHEST_NUMBER = 0.7


def rows_of(lines: Iterable[Line]) -> list[list[Line]]:
    """The lines that share a baseline, from the top down and from left to right."""
    rows: list[list[Line]] = []
    y = -1e9
    for line in sorted(lines, key=attrgetter("y")):
        step = (line.y - y) / line.size
        if step < SAME_ROW:
            rows[-1].append(line)
        elif step < HIGHEST_NUMBER and all(_is_raised(other, line) for other in rows[-1]):
            rows[-1].append(line)
            y = line.y
        else:
            rows.append([line])
            y = line.y
    for row in rows:
        if row[1:]:
            row.sort(key=attrgetter("x0"))
    return rows


def _is_raised(number: Line, line: Line) -> bool:
    return number.size < SMALLER * line.size and number.text.strip().isdecimal()


def within(box: Box, lines: Iterable[Line]) -> list[Line]:
    """The lines whose middle lies in the box."""
    x0, top, x1, bottom = box
    return [
        line
        for line in lines
        if top < line.y - MIDDLE * line.size < bottom and x0 < (line.x0 + line.x1) / 2 < x1
    ]
