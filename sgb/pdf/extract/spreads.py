"""Cuts the pages of a PDF that holds spreads into the book's own pages."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from sgb.pdf.extract.records import IDS_A_PAGE, Box, Line, Page

# As a share of the wide pages: on so many, a number at the left is followed by the next at the right.
NUMBERED = 0.3
# As a share of the page's height, at its top and foot.
EDGE = 0.15
# A page with so many lines across its middle is one page.
CROSSING_LINES = 3

_NUMBER = re.compile(r"^\W*(\d{1,4})\b|\b(\d{1,4})\W*$")


def split_spreads(pages: list[Page]) -> list[Page]:
    wide = [page for page in pages if page.width > page.height and not page.turn]
    numbered = [page for page in wide if _has_two_folios(page)]
    if len(numbered) <= NUMBERED * len(wide):
        return pages
    widths = {round(page.width) for page in numbered}
    halves = [
        (page, side)
        for page in pages
        for side in ((0, 1) if round(page.width) in widths and not page.turn else (None,))
    ]
    # The first and last spreads may be half empty.
    for end in (0, -1):
        page = _half(*halves[end], 0)
        if halves[end][1] is not None and not (page.lines or page.images):
            del halves[end]
    return [_half(page, side, index) for index, (page, side) in enumerate(halves)]


def _has_two_folios(page: Page) -> bool:
    middle = page.width / 2
    numbers: tuple[set[int], set[int]] = set(), set()
    for line in page.lines:
        if not EDGE < line.y / page.height < 1 - EDGE:
            numbers[line.x0 > middle].update(int(a or b) for a, b in _NUMBER.findall(line.text.strip()))
    crossing = sum(line.x0 < middle - line.size < middle + line.size < line.x1 for line in page.lines)
    return crossing < CROSSING_LINES and any(
        number % 2 == 0 and number + 1 in numbers[1] for number in numbers[0]
    )


def _half(page: Page, side: int | None, index: int) -> Page:
    """The left or right half of a page, or with no `side` all of it, as the page at this index."""
    width = page.width if side is None else page.width / 2
    left = width * (side or 0)

    def is_own(x0: float, x1: float) -> bool:
        return side is None or ((x0 + x1) / 2 > width) == side

    def moved(line: Line) -> Line:
        number = index * IDS_A_PAGE + line.id % IDS_A_PAGE
        return replace(line, id=number, page=index, x0=line.x0 - left, x1=line.x1 - left)

    def boxes(drawn: Sequence[Box]) -> tuple[Box, ...]:
        cut = (Box(max(b.x0 - left, 0), b.top, min(b.x1 - left, width), b.bottom) for b in drawn)
        return tuple(box for box in cut if box.width >= 0)

    return replace(
        page,
        width=width,
        lines=tuple(moved(line) for line in page.lines if is_own(line.x0, line.x1)),
        images=boxes(page.images),
        paths=boxes(page.paths),
        hidden=tuple((reason, moved(line)) for reason, line in page.hidden if is_own(line.x0, line.x1)),
        tags=tuple(tag._replace(box=box) for tag in page.tags for box in boxes([tag.box])),
        label=page.label if side is None else "",
        origin=(page.origin[0] + left, page.origin[1]),
    )
