"""Finds footnotes by their place, since their type may be the body's own."""

from collections.abc import Sequence

from sgb.pdf.labels import cited_in, label_of
from sgb.pdf.page import Box, Line, Page, cast
from sgb.roles import Role


def find_footnotes(pages: Sequence[Page]) -> None:
    """They fill the foot of a column, from a number that the page cites or from the rule above it."""
    separators = {_shape(rule) for page in pages for rule in _find_on(page)}
    # A page may hold only the rest of a long note.
    for page in pages:
        for rule in page.graphics.paths:
            if rule.height < 2 and _shape(rule) in separators and rule.top > 0.3 * page.height:
                below = [
                    line
                    for line in _text(page)
                    if line.y > rule.top and abs(line.x0 - rule.x0) < 4 * line.size
                ]
                if below and below[0].y - rule.top < 3 * below[0].size and _is_foot(below):
                    cast(below, Role.NOTE)


def _find_on(page: Page) -> list[Box]:
    cited = cited_in(page.lines)
    rules = []
    for line in _text(page) if cited else ():
        if line.role is not Role.BODY or not (label := label_of(line)) or label.text not in cited:
            continue
        column = [other for other in _text(page) if abs(other.x0 - line.x0) < 4 * line.size]
        start = position = column.index(line)
        # Between the rule and the first number stands the rest of the last page's note.
        while (
            not (rule := _rule_above(page, column, position))
            and position
            and _runs_into(*column[position - 1 : position + 1])
        ):
            position -= 1
        set_off = (
            start > 0 and not _runs_into(column[start - 1], line) and label.plain_to_see and line.page > 0
        )
        below = column[position if rule else start :]
        if (rule or set_off) and line.y > 0.3 * page.height and _is_foot(below):
            cast(below, Role.NOTE)
            rules += [rule] if rule and rule.width < 0.4 * page.width else []
    return rules


def _text(page: Page) -> list[Line]:
    return [line for line in page.lines if line.role is Role.BODY]


def _runs_into(above: Line, line: Line) -> bool:
    return line.y - above.y < 1.7 * line.size and above.size < 1.04 * line.size


def _rule_above(page: Page, column: list[Line], position: int) -> Box | None:
    line = column[position]
    top = max(column[position - 1].y + 0.3 * line.size if position else 0, line.y - 3.5 * line.size)
    rules = (
        path
        for path in page.graphics.paths
        if path.height < 2 and path.width > 20 and top < path.top < line.y - 0.6 * line.size
    )
    return next((rule for rule in rules if abs(rule.x0 - line.x0) < 4 * line.size), None)


def _is_foot(lines: list[Line]) -> bool:
    return all(line.size < 1.04 * lines[0].size for line in lines)


def _shape(rule: Box) -> tuple[int, int]:
    return round(rule.x0), round(rule.width)
