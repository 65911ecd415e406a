"""Finds a page's tables, figures, formulas and boxes, by what is drawn on it and by how its lines stand."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import filterfalse, pairwise, takewhile
from operator import attrgetter
from typing import Literal, NamedTuple

from msgspec.structs import replace

from sgb.pdf.extract.records import IDS_A_PAGE, Box, Line, Page
from sgb.pdf.layout import captions, cells, figures, prose, tables
from sgb.pdf.layout.captions import Caption
from sgb.pdf.layout.formulas import find_formulas
from sgb.pdf.layout.geometry import rows_of, within
from sgb.pdf.layout.records import Region
from sgb.pdf.styles.body import BodyStyle
from sgb.pdf.tolerances import THICKEST_RULE
from sgb.pdf.wording import ABSTRACT

# Beyond so many paths on a page, those that start in one square of so many points count as one.
MOST_PATHS, GRID = 3000, 16
# What is drawn within so many points of one place, on this share of the pages and on so many, is design.
SAME_PLACE, DESIGN, FEWEST_PAGES = 2, 0.4, 3
# As shares of the page: a background's area, and the height at which a table may be cut off.
BACKGROUND, FOOT = 0.9, 0.8
# As shares of the first page: a logo is smaller in area, and a masthead ends higher.
LOGO, MASTHEAD = 0.08, 0.25
# In points: the smallest box that holds text, and the thinnest image that is no rule.
NARROWEST_BOX, LOWEST_BOX, THINNEST_IMAGE = 90, 45, 8
# In points: how far a line may reach out of its box, and a path out of its table or picture.
LINE_SLACK, PATH_SLACK = 3, 6
# In ems of the body: how far a table stands from its caption.
CAPTION_REACH = 3
# A table has at least so many cells. A box has so many lines of more than so many letters.
FEWEST_CELLS, FEWEST_LINES, BOXED_LINE = 4, 3, 25
# In lines: the mean height of a row between rules is less.
TALLEST_ROW = 6
# As shares of a table without a caption: the most letters in paragraphs, and the fewest cells with figures
# on a first page.
MOST_PROSE, FEWEST_FIGURES = 0.3, 0.3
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
    return {place for place, count in drawn.items() if count >= max(FEWEST_PAGES, DESIGN * len(pages))}


def _place(box: Box) -> tuple[int, ...]:
    return tuple([round(edge / SAME_PLACE) for edge in box])


class Finder:
    """Takes a page's regions out of its lines. What is left in `free` is text."""

    def __init__(self, page: Page, index: int, lines: list[Line], body: BodyStyle) -> None:
        self.free = lines
        self.found: list[Found] = []
        self._page, self._index, self._body, self._lines = page, index, body, lines
        self._captions = captions.find_captions(lines, body)
        self._images: list[Box] = []
        self._paths: list[Box] = []

    def find(self, design: set[tuple[int, ...]], before: Sequence[Found]) -> None:
        """`before` are the regions of the page before, whose table may go on here.

        What has a caption goes first, so that the scales of a chart make no table.
        """
        page = self._page
        images = [box for box in page.images if min(box.width, box.height) > THINNEST_IMAGE]
        # A plate may fill its page.
        self._images = [box for box in images if not self.free or self._is_own(box, design)]
        # A rule may be an image, and a picture may come in strips.
        drawn = [
            *page.paths,
            *(box for box in page.images if 0 < min(box.width, box.height) <= THINNEST_IMAGE),
        ]
        paths = _thinned(drawn) if len(drawn) > MOST_PATHS else drawn
        self._paths = [box for box in paths if self._is_own(box, design)]
        typed = list(filter(tables.is_typed_rule, self.free))
        rules = tables.rules_of(self._paths, typed)
        ruled = list(tables.ruled_tables(self._cells(), rules, self._body)) if rules[1:] else []
        unused = self._named_tables(ruled, rules)
        self._continued_tables(ruled, rules, before)
        self._turned_tables()
        if unused and (self._images or self._paths):
            self._take_figures(figures.captioned_figures(self._canvas(), unused))
        for box in ruled:
            self._unnamed_table(box, rules)
        for box in list(tables.plain_tables(self._cells())):
            self._unnamed_table(box, rules)
        if self._images or self._paths:
            self._take_figures(filterfalse(self._is_logo, figures.other_figures(self._canvas())))
            self._describe(images)
            self._boxes()
        for box, parts in list(find_formulas(self.free, self._body)):
            self._take("formula", box, parts)

    @cached_property
    def _paragraphs(self) -> list[prose.Paragraph]:
        return prose.paragraphs(self._lines, self._body)

    def _cells(self) -> list[Line]:
        return [line for line in self.free if not (line.turn or tables.is_typed_rule(line))]

    def _canvas(self) -> figures.Canvas:
        free = set(self.free)
        parts: list[prose.Paragraph | Caption] = [*self._paragraphs, *self._captions]
        text = [part for part in parts if not free.isdisjoint(part.lines)]
        taken = [found.region.box for found in self.found]
        return figures.Canvas(self.free, self._images, self._paths, text, taken, self._body)

    def _take(
        self,
        kind: Literal["figure", "table", "formula", "box"],
        box: Box,
        lines: list[Line],
        grid: cells.Grid | None = None,
        unread: bool = False,
    ) -> None:
        number = self._index * IDS_A_PAGE + _FIRST_ID + len(self.found)
        rows, head = (grid.rows, grid.head) if grid else ((), 0)
        self.found.append(Found(Region(number, kind, self._index, box, rows, head, unread=unread), lines))
        if kind != "box":
            taken = {line.id for line in lines}
            self.free = [line for line in self.free if line.id not in taken]
            self._images = [image for image in self._images if not box.holds(image, PATH_SLACK)]
            self._paths = [path for path in self._paths if not box.holds(path, PATH_SLACK)]

    def _is_own(self, box: Box, design: set[tuple[int, ...]]) -> bool:
        page = self._page
        if not design or _place(box) not in design:
            return box.width * box.height < BACKGROUND * page.width * page.height
        # Figures of one size fall in the same place too, and so do the rules below a table's caption.
        near = (c.box for c in self._captions if box.touches(c.box, CAPTION_REACH * self._body.size))
        return box.height < FOOT * page.height and any(
            box.height > LOWEST_BOX or box.top > caption.top for caption in near
        )

    def _is_logo(self, figure: figures.Figure) -> bool:
        page, box = self._page, figure.box
        small = box.width * box.height < LOGO * page.width * page.height
        return not self._index and (small or box.bottom < MASTHEAD * page.height)

    def _named_tables(self, ruled: Sequence[Box], rules: Sequence[Box]) -> list[Caption]:
        """Takes the tables that have a caption. Returns the other captions."""
        size, unused = self._body.size, []
        named = {n: c.box for n, c in enumerate(self._captions) if captions.names_table(c.lines[0])}
        # Those next to the caption go first, and of these the widest, which holds the others.
        near = {
            n: sorted(
                (box for box in ruled if box.touches(caption, captions.NUMBERED_REACH * size)),
                key=lambda box: (captions.gap(box, caption, True) // (CAPTION_REACH * size), -box.width),
            )
            for n, caption in named.items()
        }
        pairs = captions.paired(near, Box.touches)
        for number, caption in enumerate(self._captions):
            box = None
            if number in named:
                lines = self._cells()
                if number in pairs and tables.has_rows(within(pairs[number], lines)):
                    box = tables.with_open_rows(pairs[number], lines, self._body)
                else:
                    box = tables.captioned_table(caption, lines, self._body)
            if box:
                self._table(box, rules, sure=True)
            else:
                unused.append(caption)
        return unused

    def _continued_tables(self, ruled: Sequence[Box], rules: Sequence[Box], before: Sequence[Found]) -> None:
        for region, lines in (*before, *self.found):
            if region.rows and region.box.bottom > FOOT * self._page.height:
                alike = [box for box in ruled if abs(box.width - region.box.width) < tables.SAME_WIDTH]
                for box in alike[:1]:
                    self._unnamed_table(box, rules, goes_on=True)
                for box in list(tables.continued_tables(self._cells(), region.box, lines, self._body)):
                    self._unnamed_table(box, rules, goes_on=True)

    def _unnamed_table(self, box: Box, rules: Sequence[Box], goes_on: bool = False) -> None:
        """Rules also frame text, an abstract beside its keywords, a masthead and parts of a map."""
        lines = within(box, self._cells())
        if not tables.has_rows(lines) or any(ABSTRACT.fullmatch(line.text) for line in lines):
            return
        in_masthead = not self._index and sum(map(cells.is_figure, lines)) < FEWEST_FIGURES * len(lines)
        across = sum(box.holds(rule, PATH_SLACK) and rule.width > box.width - PATH_SLACK for rule in rules)
        # With a rule below each row, cells may hold paragraphs.
        is_grid = goes_on or across > max(FEWEST_CELLS, len(rows_of(lines)) / TALLEST_ROW)
        if not (in_masthead or self._is_prose(lines, is_grid) or self._is_drawing(box, lines)):
            self._table(box, rules, sure=False)

    def _is_prose(self, lines: Sequence[Line], is_grid: bool) -> bool:
        running = {line for paragraph in self._paragraphs for line in paragraph.lines}
        if is_grid:
            running = set(filter(self._body.fills_column, running))
        else:
            running.update(line for paragraph in prose.narrow_paragraphs(lines) for line in paragraph.lines)
        return prose.length(running.intersection(lines)) > MOST_PROSE * prose.length(lines)

    def _is_drawing(self, box: Box, lines: Sequence[Line]) -> bool:
        """The shapes in a table are the shades of its cells, which keep within it and hold its lines."""
        shapes = [path for path in self._paths if _is_shape(path) and path.touches(box, -PATH_SLACK)]
        shades = [
            shape
            for shape in shapes
            if box.holds(shape, PATH_SLACK)
            if any(
                shape.holds(line.box, LINE_SLACK) for line in prose.between(lines, shape.top, shape.bottom)
            )
        ]
        return len(shapes) - len(shades) >= max(FEWEST_CELLS, len(shades))

    def _table(self, box: Box, rules: Sequence[Box], sure: bool) -> None:
        """Takes a table. One that cannot be read is taken as a picture, if it is `sure` to be one."""
        inside = [line for line in within(box, self.free) if not tables.is_typed_rule(line)]
        if notes := _notes_in(inside):
            box = box._replace(bottom=notes[0].box.top)
            inside = [line for line in inside if line.y < notes[0].y]
        lines = [cell for line in inside for cell in cells.parted(line)]
        grid = cells.grid_of(lines, [rule for rule in rules if box.touches(rule, PATH_SLACK)])
        filled = [bool(cell.lines) for row in grid.rows for cell in row]
        # A table may speak in colours or signs.
        drawn = sum(box.holds(shape) for shape in (*filter(_is_shape, self._paths), *self._images))
        is_picture = 2 * sum(filled) < len(filled) and (drawn >= FEWEST_CELLS or not sure)
        typed = [n for n in self.free if tables.is_typed_rule(n) and box.touches(n.box, PATH_SLACK)]
        if grid.clear and not is_picture and not any(line.turn for line in lines):
            self._take("table", box, lines + typed, grid)
        elif sure:
            box = Box.around([box, *(line.box for line in inside)])
            self._take("figure", box, inside + typed, unread=True)

    def _turned_tables(self) -> None:
        """Tables on their side, on a page whose text is upright."""
        for turn in (90, 270):
            printed = {_upright(line): line for line in self.free if line.turn == turn}
            lines = sorted(printed, key=attrgetter("y", "x0"))
            named = [c for c in captions.find_captions(lines, self._body) if captions.names_table(c.lines[0])]
            boxes = [box for c in named if (box := tables.captioned_table(c, lines, self._body))]
            for box in boxes[:1] or tables.plain_tables(lines):
                inside = within(box, lines)
                own, grid = [printed[line] for line in inside], cells.grid_of(inside, [])
                place = Box.around(line.box for line in own)
                if grid.clear:
                    self._take("table", place, own, grid)
                else:
                    self._take("figure", place, own, unread=True)

    def _take_figures(self, found: Iterable[figures.Figure]) -> None:
        """As far as they lie on the page."""
        page = self._page
        for (x0, top, x1, bottom), labels in sorted(found, key=lambda figure: figure.box.top):
            box = Box(max(x0, 0), max(top, 0), min(x1, page.width), min(bottom, page.height))
            free = set(self.free)
            if min(box.width, box.height) > THINNEST_IMAGE:
                self._take("figure", box, [line for line in labels if line in free])

    def _describe(self, images: Sequence[Box]) -> None:
        """The tags do not say where their figures are, so only their number and order can."""
        descriptions = self._page.descriptions
        own = sorted((r.box.top, n, r.box) for n, (r, _) in enumerate(self.found) if r.kind == "figure")
        boxes = [box for _, _, box in own]
        stacked = all(above.bottom < below.top for above, below in pairwise(boxes))
        # A logo might be what a tag describes.
        no_others = all(any(map(image.touches, boxes)) for image in images)
        if len(own) == len(descriptions) and stacked and no_others:
            for (_, number, _), description in zip(own, descriptions, strict=True):
                region, labels = self.found[number]
                self.found[number] = Found(replace(region, description=description), labels)

    def _boxes(self) -> None:
        """Prose on a tint or in a frame, on a page that has other text."""
        long = [line for line in self.free if len(line.text) > BOXED_LINE]
        for box in (path for path in self._paths if path.width > NARROWEST_BOX and path.height > LOWEST_BOX):
            if sum(box.holds(line.box, LINE_SLACK) for line in long) >= FEWEST_LINES:
                outside = sum(not box.holds(line.box, LINE_SLACK) for line in self.free)
                known = any(
                    region.kind == "box" and region.box.touches(box, -figures.GRAZE)
                    for region, _ in self.found
                )
                if outside > FEWEST_LINES and not known:
                    self._take("box", box, [])


def _notes_in(lines: list[Line]) -> list[Line]:
    """A table's notes may stand above its last rule. These are their first lines, from the top down."""
    alone = takewhile(lambda row: len(row) == 1, reversed(rows_of(lines)))
    return [line for [line] in alone if captions.opens_note(line)][::-1]


def _upright(line: Line) -> Line:
    """A turned line as it stands when the page is turned to read it."""
    if line.turn == 90:
        return replace(line, x0=-line.y, x1=line.extent - line.y, y=line.x1, turn=0)
    return replace(line, x0=line.y - line.extent, x1=line.y, y=-line.x0, turn=0)


def _is_shape(path: Box) -> bool:
    return min(path.width, path.height) > THICKEST_RULE


def _thinned(paths: Sequence[Box]) -> Iterator[Box]:
    squares: dict[tuple[float, float, bool], list[Box]] = defaultdict(list)
    for path in paths:
        is_rule = path.height < THICKEST_RULE and path.width > GRID
        squares[path.x0 // GRID, path.top // (THICKEST_RULE if is_rule else GRID), is_rule].append(path)
    return map(Box.around, squares.values())
