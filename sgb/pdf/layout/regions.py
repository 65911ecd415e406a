"""Finds a page's tables, figures, formulas and boxes, by what is drawn on it and by how its lines stand."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from sgb.pdf.extract.records import IDS_A_PAGE, Box, Line, Page
from sgb.pdf.layout import captions, cells, tables
from sgb.pdf.layout.figures import find_figures
from sgb.pdf.layout.formulas import find_formulas
from sgb.pdf.layout.geometry import within
from sgb.pdf.layout.records import Cell, Region
from sgb.pdf.styles.body import BodyStyle
from sgb.pdf.tolerances import THICKEST_RULE

# Beyond so many paths on a page, those that start in one square of a grid of so many points count as one.
MOST_PATHS, GRID = 3000, 16
# As a share of the pages: what is drawn in one place on so many is the page's design.
DESIGN = 0.4
# As shares of the page: a background's area, and the height at which a table may be cut off.
BACKGROUND, FOOT = 0.9, 0.8
# In points: the smallest box that holds text.
NARROWEST_BOX, LOWEST_BOX = 90, 45
# A table has at least so many cells. A box has so many lines of more than so many letters.
FEWEST_CELLS, FEWEST_LINES, PROSE_LINE = 4, 3, 25
# The ids of regions start here on each page.
_FIRST_ID = 9_000_000


class Found(NamedTuple):
    region: Region
    # A box takes none from the page.
    lines: list[Line]


def design_of(pages: Sequence[Page]) -> set[tuple[int, ...]]:
    """The places of what is drawn alike on many pages."""
    drawn = Counter(
        place for page in pages for place in set(map(_place, page.images + page.paths[:MOST_PATHS]))
    )
    return {place for place, count in drawn.items() if count >= max(3, DESIGN * len(pages))}


def _place(box: Box) -> tuple[int, ...]:
    return round(box[0] / 2), round(box[1] / 2), round(box[2] / 2), round(box[3] / 2)


class Finder:
    """Takes a page's regions out of its lines. What is left in `free` is text."""

    def __init__(self, page: Page, index: int, lines: list[Line], body: BodyStyle) -> None:
        self.free = lines
        self.found: list[Found] = []
        self._page, self._index, self._body = page, index, body
        self._named = captions.first_lines(lines, body.size)

    def find(self, design: set[tuple[int, ...]], before: Sequence[Found]) -> None:
        """`before` are the regions of the page before, whose table may go on here."""
        page = self._page
        # A plate may fill its page.
        images = [box for box in page.images if not self.free or self._is_own(box, design)]
        paths = _thinned(page.paths) if len(page.paths) > MOST_PATHS else page.paths
        paths = [box for box in paths if self._is_own(box, design)]
        self._tables(paths, before)
        self._turned_table()
        taken = [found.region.box for found in self.found]
        images, paths = (
            [b for b in drawn if not any(t.holds(b, 4) for t in taken)] for drawn in (images, paths)
        )
        if images or paths:
            figures = list(
                find_figures(page, self.free, self._named, images, paths, self._body, not self._index)
            )
            figures.sort(key=lambda figure: (figure[0].top, figure[0].x0))
            # Where the tags are not the figures that we found, a description might go to the wrong one.
            described = (
                page.descriptions if len(page.descriptions) == len(figures) == 1 else [""] * len(figures)
            )
            for (box, labels), description in zip(figures, described, strict=True):
                self._take("figure", box, labels, description=description)
            self._boxes(paths)
        for box, parts in list(find_formulas(self.free, self._body)):
            self._take("formula", box, parts)

    def _take(
        self,
        kind: Literal["figure", "table", "formula", "box"],
        box: Box,
        lines: list[Line],
        rows: tuple[tuple[Cell, ...], ...] = (),
        head: int = 1,
        description: str = "",
    ) -> None:
        number = self._index * IDS_A_PAGE + _FIRST_ID + len(self.found)
        self.found.append(Found(Region(number, kind, self._index, box, rows, head, description), lines))
        if taken := {line.id for line in lines}:
            self.free = [line for line in self.free if line.id not in taken]

    def _is_own(self, box: Box, design: set[tuple[int, ...]]) -> bool:
        page = self._page
        if not design or _place(box) not in design:
            return box.width * box.height < BACKGROUND * page.width * page.height
        # Figures of one size fall in the same place too, and so do the rules below a table's caption.
        near = (line for line in self._named if box.touches(line.box, 3 * self._body.size))
        return box.height < FOOT * page.height and any(
            box.height > LOWEST_BOX or box.top > line.y for line in near
        )

    def _tables(self, paths: Sequence[Box], before: Sequence[Found]) -> None:
        rules, body = tables.rules_of(paths), self._body

        def take(boxes: Iterable[Box]) -> None:
            for box in boxes:
                lines = within(box, self.free)
                if len(lines) >= FEWEST_CELLS and not any(line.turn for line in lines):
                    lines = [cell for line in lines for cell in cells.parted(line)]
                    rows, head = cells.cells_of(lines, [rule for rule in rules if box.holds(rule, 6)])
                    if not _is_chart(box, rows, paths):
                        self._take("table", box, lines, rows, head)

        take(tables.ruled_tables(self.free, rules, body))
        taken = [found.region.box for found in self.found]
        take(tables.captioned_tables(self.free, self._named, taken, body))
        for region, lines in (*before, *self.found):
            if region.rows and region.box.bottom > FOOT * self._page.height:
                take(tables.continued_tables(self.free, region.box, lines, body))
        take(tables.plain_tables(self.free))

    def _turned_table(self) -> None:
        """A table on its side, on a page whose text is upright."""
        for turn in (90, 270):
            lines = {_upright(line): line for line in self.free if line.turn == turn}
            for box in tables.plain_tables(list(lines)) if len(lines) >= FEWEST_CELLS else ():
                inside = within(box, lines)
                own = [lines[line] for line in inside]
                self._take("table", Box.around(line.box for line in own), own, *cells.cells_of(inside, []))

    def _boxes(self, paths: Sequence[Box]) -> None:
        """Prose on a tint or in a frame, on a page that has other text."""
        for box in (path for path in paths if path.width > NARROWEST_BOX and path.height > LOWEST_BOX):
            lines = [line for line in within(box, self.free) if box.holds(line.box, 3)]
            prose = sum(len(line.text) > PROSE_LINE for line in lines) >= FEWEST_LINES
            known = any(
                found.region.box.touches(box, -1) for found in self.found if found.region.kind == "box"
            )
            if prose and len(lines) < len(self.free) - FEWEST_LINES and not known:
                self._take("box", box, [])


def _upright(line: Line) -> Line:
    """A turned line as it stands when the page is turned to read it."""
    if line.turn == 90:
        return replace(line, x0=-line.y, x1=line.extent - line.y, y=line.x1, turn=0)
    return replace(line, x0=line.y - line.extent, x1=line.y, y=-line.x0, turn=0)


def _thinned(paths: Sequence[Box]) -> Sequence[Box]:
    squares: dict[tuple[float, float, bool], list[Box]] = defaultdict(list)
    for path in paths:
        is_rule = path.height < THICKEST_RULE and path.width > GRID
        squares[path.x0 // GRID, path.top // (2 if is_rule else GRID), is_rule].append(path)
    return tuple(map(Box.around, squares.values()))


def _is_chart(box: Box, rows: Sequence[Sequence[Cell]], paths: Sequence[Box]) -> bool:
    """A chart has rules and figures too, and so has a table that speaks in colours. Both are pictures."""
    filled = [bool(cell.lines) for row in rows for cell in row]
    shapes = (path for path in paths if min(path.width, path.height) > THICKEST_RULE)
    return 2 * sum(filled) < len(filled) and sum(map(box.holds, shapes)) >= FEWEST_CELLS
