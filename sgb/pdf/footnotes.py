"""Finds footnotes by their place, since their type may be the body's own."""

from collections.abc import Iterator, Sequence

from sgb.pdf.labels import Label, cited_in, label_of
from sgb.pdf.page import BOLD, Box, Line, Page, cast
from sgb.roles import Role

# Notes leave this share of the page to the text.
HIGHEST = 0.3
# In ems: how far a note's lines and its rule may start from each other.
INDENT = 4


def find_footnotes(pages: Sequence[Page]) -> None:
    """They fill the foot of a column, from a number that the page cites or from the rule above it."""
    separators = {_shape(rule) for page in pages for rule in _find_numbered(page)}
    # A page may hold only the rest of a long note.
    for page in pages if separators else ():
        for rule in _rules(page):
            if _shape(rule) in separators and rule.top > HIGHEST * page.height:
                below = [line for line in _column(page, rule.x0) if line.y > rule.top]
                if below and below[0].y - rule.top < 3 * below[0].size and _is_foot(below):
                    cast(below, Role.NOTE)


def _find_numbered(page: Page) -> Iterator[Box]:
    """Casts the notes that start on this page, and yields the short rules above them."""
    for line, label in _openers(page):
        if line.role is not Role.BODY:
            continue
        column = _column(page, line.x0)
        start = column.index(line)
        rule, top = _separator(page, column, start)
        # On a first page, affiliations are numbered and set off as well.
        set_off = (
            start > 0 and not _runs_into(column[start - 1], line) and label.plain_to_see and line.page > 0
        )
        below = column[top if rule else start :]
        if (rule or set_off) and _is_foot(below):
            cast(below, Role.NOTE)
            if rule and rule.width < 0.4 * page.width:
                yield rule


def _openers(page: Page) -> list[tuple[Line, Label]]:
    """Lines that start with a number that the page cites. A heading may too, but is bold or larger."""
    cited = cited_in(page.lines)
    low = (line for line in page.lines if line.role is Role.BODY and line.y > HIGHEST * page.height)
    found = (
        [(line, label) for line in low if (label := label_of(line)) and label.text in cited] if cited else []
    )
    return [
        (line, label)
        for line, label in found
        if not line.all_set(BOLD) or not any(map(str.isalpha, line.text))
        if not any(same.text == label.text and other.size < 0.95 * line.size for other, same in found)
    ]


def _column(page: Page, x0: float) -> list[Line]:
    return [line for line in page.lines if line.role is Role.BODY and abs(line.x0 - x0) < INDENT * line.size]


def _rules(page: Page) -> list[Box]:
    return [path for path in page.graphics.paths if path.height < 2 and path.width > 20]


def _separator(page: Page, column: list[Line], position: int) -> tuple[Box | None, int]:
    """The rule above a note, and the first line below it: the rest of the last page's note may come first."""
    rules = _rules(page)
    while True:
        line = column[position]
        top = max(column[position - 1].y + 0.3 * line.size if position else 0, line.y - 3.5 * line.size)
        above = (rule for rule in rules if top < rule.top < line.y - 0.6 * line.size)
        rule = next((rule for rule in above if abs(rule.x0 - line.x0) < INDENT * line.size), None)
        if rule or not position or not _runs_into(column[position - 1], line):
            return rule, position
        position -= 1


def _runs_into(above: Line, line: Line) -> bool:
    return line.y - above.y < 1.7 * line.size and above.size < 1.04 * line.size


def _is_foot(lines: list[Line]) -> bool:
    return all(line.size < 1.04 * lines[0].size for line in lines)


def _shape(rule: Box) -> tuple[int, int]:
    return round(rule.x0), round(rule.width)
