"""Puts what stands on a page into reading order. The order in the file never counts."""

from collections.abc import Sequence
from graphlib import TopologicalSorter
from operator import attrgetter
from typing import NamedTuple

from sgb.pdf.extract.records import Box, Line

# So many bands are looked at for columns that start further down.
BANDS_AHEAD = 8
# As a multiple of the smallest size on the page: a title that starts all columns afresh.
TITLE_SIZE = 1.5
# In points: how near a heading stands above its text, and the least height of a column beside another.
HEADING_GAP, SHORTEST_COLUMN = 40, 60

ACROSS, DOWN = 0, 1
_STARTS = attrgetter("box"), attrgetter("box.top", "box")


class Item(NamedTuple):
    box: Box
    # A picture or a table has none.
    lines: Sequence[Line]
    # The caller's own number for it.
    number: int
    # It is the title of a box.
    opens_box: bool = False

    @property
    def size(self) -> float:
        return self.lines[0].size


def reading_order(items: Sequence[Item]) -> list[Item]:
    """Columns from left to right, and what spans them in its place between."""
    if len(items) < 2:
        return list(items)
    if columns := _columns(items):
        return [item for part in _fresh_start(items) or columns for item in reading_order(part)]
    bands = _split(items, DOWN)
    if len(bands) == 1:
        return _interlocked(items)
    # Gaps in neighbouring columns may fall at one height. Such bands are still one set of columns.
    groups: list[list[Item]] = []
    start = 0
    while start < len(bands):
        group, end = list(bands[start]), start + 1
        grown = list(group)
        for position in range(start + 1, len(bands)):
            grown += bands[position]
            if _columns(grown):
                group, end = list(grown), position + 1
            elif position - start > BANDS_AHEAD or end > start + 1 or len(bands[position]) > 1:
                break
        # A heading below the columns opens what comes next.
        while end - start > 1 and end < len(bands) and _heads(bands[end - 1], bands[end]):
            end -= 1
            group = group[: -len(bands[end])]
        groups.append(group)
        start = end
    return [item for group in groups for item in reading_order(group)]


def _interlocked(items: Sequence[Item]) -> list[Item]:
    """No straight cut parts these. The leftmost comes next, once all above it in its column is read."""
    waiting = sorted(items, key=lambda item: (item.box.top, item.box.x0))
    above = {
        position: [n for n, other in enumerate(waiting[:position]) if other.box.shares_column(item.box)]
        for position, item in enumerate(waiting)
    }
    sorter = TopologicalSorter(above)
    sorter.prepare()
    ready: list[int] = []
    ordered = []
    while ready := [*ready, *sorter.get_ready()]:
        ready.remove(position := min(ready, key=lambda position: waiting[position].box))
        ordered.append(waiting[position])
        sorter.done(position)
    return ordered


def _fresh_start(items: Sequence[Item]) -> list[list[Item]]:
    """Below a gap across all columns, a sidebar's title or a title across several starts them all afresh."""
    frames = [item for item in items if item.lines]
    smallest = min([frame.size for frame in frames], default=0)
    for title in [frame for frame in frames if frame.size > TITLE_SIZE * smallest or frame.opens_box]:
        gap = 2 * title.size if title.opens_box else 0
        above = [item for item in items if item.box.bottom < title.box.top - gap]
        below = [item for item in items if item.box.top > title.box.top - title.size and item not in above]
        spanned = above if title.opens_box else [item for item in above if item.box.shares_column(title.box)]
        if (
            len(above) + len(below) == len(items)
            and len(columns := _split(spanned, ACROSS)) > 1
            and not _runs_on(columns, below)
        ):
            return [above, below]
    return []


def _runs_on(columns: list[list[Item]], below: list[Item]) -> bool:
    """Whether the first column's text ends above the gap, and what is below it goes on in the second."""
    top = attrgetter("box.top")
    end, start, last = max(columns[0], key=top), min(columns[1], key=top), max(below, key=top)
    cut_off = bool(last.lines) and not last.lines[-1].ends_sentence and len(_split(below, ACROSS)) == 1
    goes_on = cut_off or (bool(start.lines) and start.lines[0].text[:1].islower())
    return goes_on and bool(end.lines) and end.lines[-1].ends_sentence


def _heads(band: list[Item], below: list[Item]) -> bool:
    short = all(0 < len(item.lines) <= 2 and not item.lines[-1].ends_sentence for item in band)
    # Above a picture, or level with more text, it is just the end of its column.
    titles = len(band) == 1 or len(band) == len(below)
    return short and titles and bool(below[0].lines) and below[0].box.distance(band[0].box) < HEADING_GAP


def _columns(items: Sequence[Item]) -> list[list[Item]]:
    """The items on either side of the first gutter, if they stand level with each other."""
    parts = _split(items, ACROSS)
    for cut in range(1, len(parts)):
        sides = [[item for part in side for item in part] for side in (parts[:cut], parts[cut:])]
        left, right = (Box.around([item.box for item in side]) for side in sides)
        tall = min(left.height, right.height) > SHORTEST_COLUMN
        if left.distance(right) < 0 or tall:
            return sides
    return []


def _split(items: Sequence[Item], axis: int) -> list[list[Item]]:
    """The groups that white space parts along an axis: ACROSS the page, or DOWN it."""
    parts: list[list[Item]] = []
    reach = -1e9
    for item in sorted(items, key=_STARTS[axis]):
        box = item.box
        if box[axis] > reach - 1:
            parts.append([item])
        else:
            parts[-1].append(item)
        if box[axis + 2] > reach:
            reach = box[axis + 2]
    return parts
