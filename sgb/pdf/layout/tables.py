"""Finds where a page's tables are: by their rules, by their captions, or by their rows of figures."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, permutations
from math import inf

from sgb.pdf.extract.records import Box, Line
from sgb.pdf.layout import captions
from sgb.pdf.layout.cells import is_figure
from sgb.pdf.layout.geometry import rows_of, within
from sgb.pdf.styles.body import BodyStyle
from sgb.pdf.tolerances import LONG_LINE, THICKEST_RULE, same_size
from sgb.pdf.wording import ABSTRACT

# In points.
NARROWEST_TABLE = 90
# In ems, from baseline to baseline. A wider step ends a table that has no rules.
WIDEST_STEP = 3.2


def rules_of(paths: Sequence[Box]) -> list[Box]:
    """The horizontal rules from top to bottom, with those that continue each other made one."""
    edges = [path for path in paths if path.height < THICKEST_RULE and path.width > 8]
    # Shaded rows and cells part rows as rules do.
    shades = [path for path in paths if 6 < path.height < 60 and path.width > 25]
    edges += [Box(shade.x0, y, shade.x1, y) for shade in shades for y in (shade.top, shade.bottom)]
    rules: list[Box] = []
    for edge in sorted(edges, key=lambda edge: (round(edge.top / 1.5), edge.x0)):
        if rules and abs(rules[-1].top - edge.top) < 1.5 and rules[-1].shares_column(edge, 3):
            rules[-1] = Box.around((rules[-1], edge))
        else:
            rules.append(edge)
    return [rule for rule in rules if rule.width > NARROWEST_TABLE]


def ruled_tables(lines: Sequence[Line], rules: Sequence[Box], body: BodyStyle) -> Iterator[Box]:
    """Runs of rules of one width that have rows of cells between them. The widest come first."""
    for group in sorted(_by_width(rules), key=lambda group: -group[0].width):
        bands = map(Box.around, pairwise(group))
        for is_gap, run in groupby(bands, lambda band: _is_gap(band, within(band, lines), body)):
            box = Box.around(run)
            inside = within(box, lines)
            if not is_gap and _has_rows(inside) and (_is_named(box, lines) or not _is_prose(inside, box)):
                yield box


def _by_width(rules: Sequence[Box]) -> list[list[Box]]:
    groups: list[list[Box]] = []
    for rule in rules:
        alike = (group for group in groups if abs(group[0].x0 - rule.x0) + abs(group[0].x1 - rule.x1) < 8)
        if group := next(alike, None):
            group.append(rule)
        else:
            groups.append([rule])
    return groups


def _is_gap(band: Box, lines: list[Line], body: BodyStyle) -> bool:
    """Whether the band between two rules lies between tables: it holds text, a caption or much space."""
    if not lines:
        return band.height > 80
    long = [line for line in lines if len(line.text) > LONG_LINE]
    full = sum(line.x1 - line.x0 > 0.8 * band.width or body.fills_column(line) for line in long)
    # In a table, other cells stand beside a wide one.
    return full > max(1, 0.55 * len(lines)) or any(captions.is_numbered(line, body.size) for line in lines)


def _has_rows(lines: Sequence[Line]) -> bool:
    return sum(len(row) > 1 for row in rows_of(lines)) > 1


def _is_named(box: Box, lines: Sequence[Line]) -> bool:
    return any(captions.names_table(line) and box.touches(line.box, 5 * line.size) for line in lines)


def _is_prose(lines: Sequence[Line], box: Box) -> bool:
    """Rules also frame an abstract beside its keywords, and a box in two columns."""
    long = sum(len(line.text) > LONG_LINE for line in lines)
    in_columns = long > 0.6 * len(lines) and box.height > 350
    return in_columns or any(ABSTRACT.fullmatch(line.text) for line in lines)


def captioned_tables(
    lines: Sequence[Line], named: Sequence[Line], taken: Sequence[Box], body: BodyStyle
) -> Iterator[Box]:
    """Rows of cells below or above a table's caption, unless one of the tables `taken` stands there."""
    for line in filter(captions.names_table, named):
        lane = _in_lane(line.box, lines, body)
        below = rows_of(other for other in lane if other.y > line.box.bottom)
        above = rows_of(other for other in lane if other.y < line.box.top)
        caption = _whole_caption(line, below)
        room = Box.around(part.box for part in caption)
        if not any(box.touches(room, 3 * body.size) for box in taken):
            sides = (caption[-1].y, below[len(caption) - 1 :]), (line.y, above[::-1])
            found = (_cells_from(edge, rows, body) for edge, rows in sides)
            if cells := next(filter(_has_rows, found), None):
                yield Box.around(cell.box for cell in cells)


def _whole_caption(first: Line, below: list[list[Line]]) -> list[Line]:
    """A table in the caption's size may follow without a gap. It starts where a line has a neighbour."""
    caption = [first]
    for line, *others in below:
        if others or line.y - caption[-1].y > 1.8 * first.size:
            break
        caption.append(line)
    return caption


def _in_lane(caption: Box, lines: Sequence[Line], body: BodyStyle) -> list[Line]:
    """The lines of the caption's column, or of the whole page if no text runs beside it."""
    beside = [
        line
        for line in lines
        if body.fills_column(line) and -1 < caption.distance(line.box) + line.size < 4 * body.size
        if not caption.shares_column(line.box)
    ]
    # A short caption leaves most of its own column free, too.
    column = [line for line in beside if not line.x0 - 2 < caption.x0 < line.x0 + body.width]
    left = max((line.x1 for line in column if line.x1 < caption.x0), default=0)
    right = min((line.x0 for line in column if line.x0 > caption.x1), default=1e9)
    return [line for line in lines if left < (line.x0 + line.x1) / 2 < right]


def _cells_from(edge: float, rows: list[list[Line]], body: BodyStyle) -> list[Line]:
    """The rows from the caption's edge up to the text, a gap or another size."""
    cells: list[Line] = []
    for row in rows:
        first, step = row[0], abs(row[0].y - edge) / row[0].size
        # A wide cell may look like a line of text, but follows its row closely.
        is_text = any(map(body.fills_column, row)) and (step > 1.5 or not cells)
        is_text = is_text or captions.is_numbered(first, body.size)
        # A line by itself finishes a cell, unless space sets it off as it does a heading or a note.
        set_off = len(row) == 1 and bool(cells) and (step > 1.8 or captions.is_source(first))
        resized = bool(cells) and not any(same_size(line.size, cells[-1].size) for line in row)
        if is_text or set_off or resized or step > WIDEST_STEP + 1.5 * (not cells):
            break
        cells += row
        edge = first.y
    # Two columns of text make rows too.
    return cells if 2 * sum(map(body.fills_column, cells)) < len(cells) else []


def continued_tables(
    lines: Sequence[Line], table: Box, cells: Sequence[Line], body: BodyStyle
) -> Iterator[Box]:
    """Rows at the top of a column that keep to the columns of a `table` that has run out of room."""
    left = min(line.x0 for line in cells)
    starts = {round(line.x0 - left) + off for line in cells for off in (-1, 0, 1)}
    shifts = {0, *(one - other for one, other in permutations(body.margins, 2))}
    for margin in sorted(left + shift for shift in shifts):
        lane = Box(margin - 2, 0, margin + table.width, inf)
        rows = rows_of(within(lane, lines))
        found = _cells_from(rows[0][0].y, rows, body) if rows else []
        aligned = sum(round(cell.x0 - margin) in starts for cell in found)
        # Prose in two columns may happen to start where the table's do.
        short = sum(len(cell.text) <= LONG_LINE for cell in found)
        if _has_rows(found) and aligned > 0.8 * len(found) and short > 0.3 * len(found):
            yield Box.around(cell.box for cell in found)


def plain_tables(lines: Sequence[Line]) -> Iterator[Box]:
    """Three or more rows of short cells, most with figures."""
    runs: list[list[list[Line]]] = []
    for row in rows_of([line for line in lines if len(line.text) < 32]):
        if len(row) > 1:
            if not runs or row[0].y - runs[-1][-1][0].y > WIDEST_STEP * row[0].size:
                runs.append([])
            runs[-1].append(row)
    for run in runs:
        of_figures = sum(2 * sum(map(is_figure, row[1:])) >= len(row) - 1 for row in run)
        box = Box.around(cell.box for row in run for cell in row)
        if of_figures >= max(3, 0.6 * len(run)) and len(within(box, lines)) < 1.3 * sum(map(len, run)):
            yield box
