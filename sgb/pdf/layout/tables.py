"""Finds where a page's tables are: by their rules, by their captions, or by their rows of figures."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, permutations
from math import inf

from sgb.pdf.extract.records import Box, Line
from sgb.pdf.layout import captions
from sgb.pdf.layout.captions import Caption
from sgb.pdf.layout.cells import is_figure
from sgb.pdf.layout.geometry import rows_of, within
from sgb.pdf.layout.prose import LEVEL, between
from sgb.pdf.styles.body import FULL, BodyStyle
from sgb.pdf.tolerances import LONG_LINE, MOST, NEXT_LINE, THICKEST_RULE, same_size

# In points: the narrowest table, and the shortest piece of a rule.
NARROWEST_TABLE, SHORTEST_PIECE = 90, 8
# In points: pieces of one rule differ so little in height, and leave so little space.
SAME_HEIGHT, JOINT = 1.5, 3
# In points: the rules of one table differ less at their two ends together.
SAME_WIDTH = 8
# In points: the height of a shaded row or cell, and its least width.
LOWEST_SHADE, HIGHEST_SHADE, NARROWEST_SHADE = 6, 60, 25
# In points: more space between two rules lies between two tables.
EMPTY_BAND = 80
# In ems, from baseline to baseline: the step to a cell's next line, to the next row, and to the caption.
CELL_STEP, ROW_STEP, CAPTION_STEP = 1.5, 3.2, 4.7
# In ems of the body: text that stands so close to a caption's height runs beside it.
BESIDE = 3
# A table of figures without rules or caption has so many rows, and a row of so many cells is no text.
FEWEST_ROWS, MANY_CELLS = 3, 3
# So many rows of nothing but full lines are a paragraph, in the body's size and in another.
BODY_ROWS, OTHER_ROWS = 2, 4
# As shares of the cells of a table's rest: those that keep to its columns, and the short ones.
IN_COLUMNS, SHORT_CELLS = 0.8, 0.3

_TYPED_RULE = re.compile(r"\s*([-._–—·─]\s?){20,}\s*")


def is_typed_rule(line: Line) -> bool:
    """Whether a line is a row of dots or dashes."""
    return _TYPED_RULE.fullmatch(line.text) is not None


def rules_of(paths: Sequence[Box], typed: Sequence[Line]) -> list[Box]:
    """The horizontal rules from top to bottom, with those that continue each other made one."""
    edges = [path for path in paths if path.height < THICKEST_RULE and path.width > SHORTEST_PIECE]
    edges += [Box(line.x0, line.y, line.x1, line.y) for line in typed]
    # Shaded rows and cells part rows as rules do.
    shades = [p for p in paths if LOWEST_SHADE < p.height < HIGHEST_SHADE and p.width > NARROWEST_SHADE]
    edges += [Box(shade.x0, y, shade.x1, y) for shade in shades for y in (shade.top, shade.bottom)]
    levels: list[list[Box]] = []
    for edge in sorted(edges, key=lambda edge: edge.top):
        if not levels or edge.top - levels[-1][0].top > SAME_HEIGHT:
            levels.append([])
        levels[-1].append(edge)
    rules: list[Box] = []
    for first, *others in map(sorted, levels):
        rules.append(first)
        for edge in others:
            if rules[-1].shares_column(edge, JOINT):
                rules[-1] = Box.around((rules[-1], edge))
            else:
                rules.append(edge)
    return rules


def ruled_tables(lines: Sequence[Line], rules: Sequence[Box], body: BodyStyle) -> Iterator[Box]:
    """Runs of rules of one width that have rows of cells between them. The widest come first."""
    for group in sorted(_by_width(rules), key=lambda group: -group[0].width):
        bands = map(Box.around, pairwise(group))
        for is_gap, run in groupby(bands, lambda band: _is_gap(band, _inside(band, lines), body)):
            box = Box.around(run)
            if not is_gap and has_rows(_inside(box, lines)):
                yield box


def _inside(box: Box, lines: Sequence[Line]) -> list[Line]:
    return within(box, between(lines, box.top, box.bottom + HIGHEST_SHADE))


def _by_width(rules: Sequence[Box]) -> list[list[Box]]:
    groups: list[list[Box]] = []
    for rule in (rule for rule in rules if rule.width > NARROWEST_TABLE):
        alike = (g for g in groups if abs(g[0].x0 - rule.x0) + abs(g[0].x1 - rule.x1) < SAME_WIDTH)
        if group := next(alike, None):
            group.append(rule)
        else:
            groups.append([rule])
    return groups


def _is_gap(band: Box, lines: list[Line], body: BodyStyle) -> bool:
    """Whether the band between two rules lies between tables: it holds text, a caption or much space."""
    if not lines:
        return band.height > EMPTY_BAND
    long = [line for line in lines if len(line.text) > LONG_LINE]
    full = sum(line.x1 - line.x0 > FULL * band.width or body.fills_column(line) for line in long)
    # In a table, other cells stand beside a wide one.
    is_text = full > max(1, len(lines) / 2) or (full > 1 and _has_paragraph(lines, body))
    return is_text or any(captions.is_numbered(line, body.size) for line in lines)


def _has_paragraph(lines: Sequence[Line], body: BodyStyle) -> bool:
    """A table without a last rule shares its band with the text below it."""
    for is_full, run in groupby(rows_of(lines), lambda row: all(map(body.fills_column, row))):
        rows = list(run)
        if is_full and len(rows) >= (BODY_ROWS if body.is_prose(rows[0][0]) else OTHER_ROWS):
            return True
    return False


def has_rows(lines: Sequence[Line]) -> bool:
    return sum(len(row) > 1 for row in rows_of(lines)) > 1


def with_open_rows(box: Box, lines: Sequence[Line], body: BodyStyle) -> Box:
    """A table's head may stand above its first rule, and its rows may go on below the last."""
    lane = [line for line in lines if box.shares_column(line.box)]
    inside = within(box, lane)
    above = rows_of(line for line in lane if line.y < inside[0].y - LEVEL)
    below = rows_of(line for line in lane if line.y > inside[-1].y + LEVEL)
    for edge, rows in ((inside[0], above[::-1]), (inside[-1], below)):
        cells = _cells_from(edge.y, rows, body)
        if (
            cells
            and rows[0][1:]
            and same_size(cells[0].size, edge.size)
            and not any(map(body.fills_column, rows[0]))
        ):
            box = Box.around([box, *(cell.box for cell in cells)])
    return box


def captioned_table(caption: Caption, lines: Sequence[Line], body: BodyStyle) -> Box | None:
    """Rows of cells below or above a table's caption."""
    first, last = caption.lines[0], caption.lines[-1]
    lane = _in_lane(first.box, lines, body)
    below = rows_of(line for line in lane if line.y > last.box.bottom)
    above = rows_of(line for line in lane if line.y < first.box.top)
    found = (_cells_from(edge, rows, body) for edge, rows in ((last.y, below), (first.y, above[::-1])))
    cells = next(filter(has_rows, found), None)
    return Box.around(cell.box for cell in cells) if cells else None


def _in_lane(caption: Box, lines: Sequence[Line], body: BodyStyle) -> list[Line]:
    """The lines of the caption's column, or of the whole page if no text runs beside it."""
    beside = [
        line
        for line in between(lines, caption.top - BESIDE * body.size, caption.bottom + BESIDE * body.size)
        if body.fills_column(line) and not caption.shares_column(line.box)
        # A short caption leaves most of its own column free, too.
        if not line.x0 - JOINT < caption.x0 < line.x0 + body.width
    ]
    left = max((line.x1 for line in beside if line.x1 < caption.x0), default=-inf)
    right = min((line.x0 for line in beside if line.x0 > caption.x1), default=inf)
    return [line for line in lines if left < (line.x0 + line.x1) / 2 < right]


def _cells_from(edge: float, rows: list[list[Line]], body: BodyStyle) -> list[Line]:
    """The rows from the `edge` of a caption or rule up to the text, a gap or another size."""
    cells: list[Line] = []
    for row in rows:
        first, step = row[0], abs(row[0].y - edge) / row[0].size
        full = [line for line in row if body.fills_column(line)]
        # A wide cell may look like a line of text, but has neighbours or follows its row closely.
        is_text = any(len(row) < MANY_CELLS or body.is_prose(line) for line in full)
        is_text = is_text and (step > CELL_STEP or not cells)
        # A line by itself finishes a cell, unless space sets it off as it does a heading or a note.
        set_off = len(row) == 1 and bool(cells) and (step > NEXT_LINE or captions.is_source(first))
        resized = bool(cells) and not any(same_size(line.size, cells[-1].size) for line in row)
        far = step > (ROW_STEP if cells else CAPTION_STEP)
        if is_text or set_off or resized or far or captions.is_numbered(first, body.size):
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
        rows = rows_of(within(Box(margin - JOINT, 0, margin + table.width, inf), lines))
        found = _cells_from(rows[0][0].y, rows, body) if rows else []
        aligned = sum(round(cell.x0 - margin) in starts for cell in found)
        # Prose in two columns may happen to start where the table's do.
        short = sum(len(cell.text) <= LONG_LINE for cell in found)
        if has_rows(found) and aligned > IN_COLUMNS * len(found) and short > SHORT_CELLS * len(found):
            yield Box.around(cell.box for cell in found)


def plain_tables(lines: Sequence[Line]) -> Iterator[Box]:
    """Rows of short cells, most with figures, that have few other lines among them."""
    runs: list[list[list[Line]]] = []
    for row in rows_of([line for line in lines if len(line.text) <= LONG_LINE]):
        if len(row) > 1:
            if not runs or row[0].y - runs[-1][-1][0].y > ROW_STEP * row[0].size:
                runs.append([])
            runs[-1].append(row)
    for run in runs:
        of_figures = sum(2 * sum(map(is_figure, row[1:])) >= len(row) - 1 for row in run)
        box = Box.around(cell.box for row in run for cell in row)
        if of_figures >= max(FEWEST_ROWS, len(run) / 2) and sum(map(len, run)) > MOST * len(
            _inside(box, lines)
        ):
            yield box
