"""Sets a page's tables, pictures and boxes aside from its text, by what is drawn on it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import attrgetter

from sgb.pdf import captions, cells, tables
from sgb.pdf.measure import Measure, measure_of, within
from sgb.pdf.page import BOLD, Box, Illustration, Line, Page, cast
from sgb.pdf.pictures import find_pictures
from sgb.roles import Role

# Beyond so many paths on a page, those that start in one square of a grid count as one.
MOST_PATHS, GRID = 3000, 16


def find_illustrations(pages: Sequence[Page], size: float) -> None:
    """`size` is the body's."""
    for page in pages:
        if len(page.graphics.paths) > MOST_PATHS:
            page.graphics = replace(page.graphics, paths=_thinned(page.graphics.paths))
    measure = measure_of(pages, size)
    places = Counter(
        place for page in pages for place in set(map(_place, page.graphics.images + page.graphics.paths))
    )
    first = int(any(line.role is Role.COVER for line in pages[0].lines))
    for index, page in enumerate(pages[first:], first):
        images, paths = _own_graphics(page, places, len(pages), size)
        _find_tables(page, index, paths, measure, pages[index - 1 : index])
        taken = [found.box for found in page.illustrations]
        images, paths = _outside(taken, images), _outside(taken, paths)
        if images or paths:
            for box, labels in find_pictures(page, _free(page), images, paths, measure, index == first):
                cast(labels, Role.LABEL)
                page.illustrations.append(Illustration(box, index, labels))
            _find_boxes(page, paths, size)


def _thinned(paths: Sequence[Box]) -> tuple[Box, ...]:
    squares: dict[tuple[float, float, bool], list[Box]] = defaultdict(list)
    for path in paths:
        is_rule = path.height < tables.THICKEST_RULE and path.width > GRID
        squares[path.x0 // GRID, path.top // (2 if is_rule else GRID), is_rule].append(path)
    return tuple(map(Box.around, squares.values()))


def _place(box: Box) -> tuple[int, ...]:
    return round(box.x0 / 2), round(box.top / 2), round(box.x1 / 2), round(box.bottom / 2)


def _free(page: Page) -> list[Line]:
    return [line for line in page.lines if line.role is Role.BODY]


def _outside(taken: Sequence[Box], boxes: list[Box]) -> list[Box]:
    return [box for box in boxes if not any(other.holds(box, 4) for other in taken)]


def _own_graphics(
    page: Page, places: Counter[tuple[int, ...]], count: int, size: float
) -> tuple[list[Box], list[Box]]:
    """The images and paths, less the page's design: its background, and what recurs on many pages."""
    free = _free(page)
    named = captions.first_lines(free, size)

    def is_own(box: Box) -> bool:
        often = places[_place(box)]
        if often < max(3, 0.4 * count):
            return box.width * box.height < 0.9 * page.width * page.height
        # Figures of one size fall in the same place too, and so do the rules below a table's caption.
        near = (line for line in named if box.touches(line.box, 3 * size))
        return box.height < 0.8 * page.height and any(box.height > 40 or box.top > line.y for line in near)

    # A plate may fill its page.
    images = [box for box in page.graphics.images if not free or is_own(box)]
    return images, [box for box in page.graphics.paths if is_own(box)]


def _find_tables(page: Page, index: int, paths: list[Box], measure: Measure, before: Sequence[Page]) -> None:
    rules = tables.rules_of(paths)

    def take(boxes: Iterable[Box]) -> None:
        for box in boxes:
            lines = within(box, _free(page))
            if len(lines) < 4 or not all(line.upright for line in lines):
                continue
            found = Illustration(box, index, [cell for line in lines for cell in cells.parted(line)])
            found.rows = cells.cells_of(found.lines, [rule for rule in rules if box.holds(rule, 6)])
            if not _is_chart(found, paths):
                cast(found.lines, Role.TABLE)
                page.lines = [line for line in page.lines if line not in lines] + found.lines
                page.illustrations.append(found)

    take(tables.ruled_tables(_free(page), rules, measure))
    take(tables.captioned_tables(_free(page), [found.box for found in page.illustrations], measure))
    for source in (*before, page):
        for table in _cut_off(source):
            take(tables.continued_tables(_free(page), table, measure))
    take(tables.plain_tables(_free(page)))


def _cut_off(page: Page) -> list[Illustration]:
    """The tables that reach the foot of the page."""
    return [found for found in page.illustrations if found.rows and found.box.bottom > 0.8 * page.height]


def _is_chart(table: Illustration, paths: list[Box]) -> bool:
    """A chart has rules and figures too, and so has a table that speaks in colours. Both are pictures."""
    filled = [bool(cell.lines) for row in table.rows for cell in row]
    shapes = (path for path in paths if min(path.width, path.height) > tables.THICKEST_RULE)
    return 2 * sum(filled) < len(filled) and sum(map(table.box.holds, shapes)) > 3


def _find_boxes(page: Page, paths: list[Box], size: float) -> None:
    """Prose on a tint or in a frame is a sidebar, if the page has other text and it is no caption."""
    for box in (path for path in paths if path.width > 90 and path.height > 45):
        free = _free(page)
        lines = sorted((line for line in within(box, free) if box.holds(line.box, 3)), key=attrgetter("y"))
        prose = sum(len(line.text) > 25 for line in lines) > 2
        if prose and len(lines) < len(free) - 3 and not captions.is_numbered(lines[0], size):
            cast(lines, Role.SIDEBAR)
            cast(_title_of(lines, box), Role.SIDEBAR_TITLE)


def _title_of(lines: list[Line], box: Box) -> Iterable[Line]:
    """A box's first lines, as far as they are larger or bolder than the rest."""
    usual = lines[len(lines) // 2]
    for line in [line for line in lines if line.x0 < box.x0 + box.width / 3][:3]:
        if line.size < 1.1 * usual.size and (usual.all_set(BOLD) or not line.all_set(BOLD)):
            return
        yield line
