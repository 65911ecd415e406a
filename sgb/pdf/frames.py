"""Lines in, frames in reading order out. Only the geometry counts, never the order in the file."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import Protocol, TypeVar

from sgb.pdf.page import Box, Frame, Line
from sgb.roles import Role

# In ems: the widest leading, and the furthest that text is set in from its column's margin.
WIDEST_LEADING = 2.6
DEEPEST_INDENT = 9
# A step of this many times the usual leading is a gap.
GAP = 1.35
# A stack of this many lines shows where its column's margins are.
SUBSTANTIAL = 4

ACROSS, DOWN = 0, 1
_STARTS = attrgetter("box"), attrgetter("box.top", "box")


class Placed(Protocol):
    @property
    def box(self) -> Box: ...


P = TypeVar("P", bound=Placed)


def stack(lines: Iterable[Line], kind: Callable[[Line], Hashable]) -> list[list[Line]]:
    """Piles up lines of one kind and size that stand below each other. They must come from the top down."""
    stacks: list[list[Line]] = []
    growing: dict[Hashable, list[list[Line]]] = defaultdict(list)
    for line in lines:
        candidates = growing[kind(line)]
        best, nearest, stale = None, 1e9, False
        x0, size = line.x0, line.size
        for candidate in candidates:
            last = candidate[-1]
            step = line.y - last.y
            if step > WIDEST_LEADING * last.size:
                stale = True
            elif step > 0.5 * size and x0 < last.x1 + 4 * size and last.x0 < line.x1 + 4 * size:
                # A short line may end before the indent of the next begins.
                offset = abs(x0 - last.x0)
                overlaps = offset < 4 * size or (x0 < last.x1 and last.x0 < line.x1)
                if overlaps and offset < nearest and abs(size - last.size) < 0.04 * size:
                    best, nearest = candidate, offset
        if stale:
            candidates[:] = [c for c in candidates if line.y - c[-1].y <= WIDEST_LEADING * c[-1].size]
        if best is None:
            stacks.append([line])
            candidates.append(stacks[-1])
        else:
            best.append(line)
    return stacks


def set_margins(stacks: Sequence[list[Line]]) -> None:
    """Tells each line the margins of its column. A few lines borrow their neighbours'."""
    boxes = [_box(lines) for lines in stacks]
    # Facing pages differ, so columns are kept by the side of the spread, and then by the page.
    by_side: dict[tuple[int, int], dict[tuple[int, int], Box]] = defaultdict(dict)
    by_page: dict[tuple[int, int], list[Box]] = defaultdict(list)
    for lines, box in zip(stacks, boxes, strict=True):
        if len(lines) >= SUBSTANTIAL:
            key, page = round(lines[0].size), lines[0].page
            by_side[key, page % 2].setdefault((round(box.x0), round(box.x1 / 3)), box)
            by_page[key, page].append(box)
    for lines, box in zip(stacks, boxes, strict=True):
        size, page = lines[0].size, lines[0].page
        columns = _columns_around(box, lines, by_page[round(size), page])
        if len(lines) < SUBSTANTIAL and not columns:
            columns = _columns_around(box, lines, by_side[round(size), page % 2].values())
            # Other pages may be laid out otherwise. The column that starts closest is the likeliest.
            start = max((column.x0 for column in columns), default=0)
            columns = [column for column in columns if start - column.x0 < 1.6 * size]
        elif not columns[1:] and all(line.x0 < box.x0 + 1 for line in lines):
            # All of it may be set in, as the end of a long entry is. Then other pages show the margin.
            others = [c for c in by_side[round(size), page % 2].values() if abs(c.x1 - box.x1) < 2 * size]
            columns += [
                c
                for c in others
                if 0.5 * size < box.x0 - c.x0 < 2.5 * size and _flush(others, c) > _flush(others, box)
            ]
        left = min([box.x0, *(column.x0 for column in columns)])
        rights = sorted(column.x1 for column in columns)
        right = max(box.x1, rights[len(rights) // 2]) if rights else box.x1
        for line in lines:
            line.left, line.right = left, right


def _flush(columns: list[Box], box: Box) -> int:
    return sum(abs(column.x0 - box.x0) < 1 for column in columns)


def _columns_around(box: Box, lines: list[Line], columns: Iterable[Box]) -> list[Box]:
    size = lines[0].size
    return [
        column
        for column in columns
        if -1 < box.x0 - column.x0 < DEEPEST_INDENT * size
        and box.x1 < column.x1 + 2 * size
        and (len(lines) < SUBSTANTIAL or box.width > 0.7 * column.width or _is_verse(lines, box))
    ]


def _is_verse(lines: list[Line], box: Box) -> bool:
    """Lines that end where they please and break no word show no margin of their own."""
    short = [line for line in lines[:-1] if box.x1 - line.x1 > 0.3 * box.width and not line.ends_sentence]
    return len(short) > 0.3 * len(lines) and not any(line.text[-1] in "\xad- " for line in lines)


def frames_of(lines: list[Line]) -> list[Frame]:
    """Cuts a stack at its gaps."""
    steps = [below.y - above.y for above, below in pairwise(lines)]
    if len(steps) < 2 or max(steps) < (limit := GAP * sorted(steps)[len(steps) // 4]):
        return [Frame(lines, _box(lines))]
    cuts = [0, *(position for position, step in enumerate(steps, 1) if step >= limit), len(lines)]
    return [Frame(lines[start:end], _box(lines[start:end])) for start, end in pairwise(cuts)]


def _box(lines: list[Line]) -> Box:
    first, last = lines[0], lines[-1]
    if first is last:
        return first.box
    ends = sorted([line.x1 for line in lines])
    # An address that cannot be broken may stick out into the next column.
    while (
        len(ends) > SUBSTANTIAL
        and ends[-1] > ends[-SUBSTANTIAL] + 2 * first.size
        and abs(ends[-SUBSTANTIAL] - ends[len(ends) // 2]) < 2 * first.size
    ):
        ends.pop()
    return Box(
        min([line.x0 for line in lines]), first.y - 0.8 * first.size, ends[-1], last.y + 0.2 * last.size
    )


def reading_order(items: Sequence[P]) -> list[P]:
    """Columns from left to right, and what spans them in its place between."""
    if len(items) < 2:
        return list(items)
    if columns := _columns(items):
        return [item for part in _fresh_start(items) or columns for item in reading_order(part)]
    bands = _split(items, DOWN)
    if len(bands) == 1:
        return sorted(items, key=lambda item: (item.box.top, item.box.x0))
    # Gaps in neighbouring columns may fall at one height. Such bands are still one set of columns.
    groups: list[list[P]] = []
    start = 0
    while start < len(bands):
        group, end = list(bands[start]), start + 1
        grown = list(group)
        for position in range(start + 1, len(bands)):
            grown += bands[position]
            if _columns(grown):
                group, end = list(grown), position + 1
            elif position - start > 8 or end > start + 1 or len(bands[position]) > 1:
                break
        # A heading below the columns opens what comes next.
        while end - start > 1 and end < len(bands) and _heads(bands[end - 1], bands[end]):
            end -= 1
            group = group[: -len(bands[end])]
        groups.append(group)
        start = end
    return [item for group in groups for item in reading_order(group)]


def _fresh_start(items: Sequence[P]) -> list[list[P]]:
    """Below a gap across all columns, a sidebar's title or a title across several starts them all afresh."""
    frames = [item for item in items if isinstance(item, Frame)]
    smallest, boxed = min([frame.size for frame in frames], default=0), Role.SIDEBAR_TITLE
    for title in [frame for frame in frames if frame.size > 1.5 * smallest or frame.role is boxed]:
        gap = 2 * title.size if title.role is boxed else 0
        above = [item for item in items if item.box.bottom < title.box.top - gap]
        below = [item for item in items if item.box.top > title.box.top - title.size and item not in above]
        spanned = (
            above if title.role is boxed else [item for item in above if item.box.shares_column(title.box)]
        )
        if (
            len(above) + len(below) == len(items)
            and len(columns := _split(spanned, ACROSS)) > 1
            and not _runs_on(columns, below)
        ):
            return [above, below]
    return []


def _runs_on(columns: list[list[P]], below: list[P]) -> bool:
    """Whether the first column's text ends above the gap, and what is below it goes on in the second."""
    top = attrgetter("box.top")
    end, start, last = max(columns[0], key=top), min(columns[1], key=top), max(below, key=top)
    cut_off = isinstance(last, Frame) and not last.lines[-1].ends_sentence and len(_split(below, ACROSS)) == 1
    goes_on = cut_off or (isinstance(start, Frame) and start.text[:1].islower())
    return goes_on and isinstance(end, Frame) and end.lines[-1].ends_sentence


def _heads(band: list[P], below: list[P]) -> bool:
    short = all(
        isinstance(item, Frame) and len(item.lines) < 3 and not item.lines[-1].ends_sentence for item in band
    )
    # Above a picture, or level with more text, it is just the end of its column.
    titles = len(band) == 1 or len(band) == len(below)
    return short and titles and isinstance(below[0], Frame) and below[0].box.distance(band[0].box) < 40


def _columns(items: Sequence[P]) -> list[list[P]]:
    """The items on either side of the first gutter, if they stand level with each other."""
    parts = _split(items, ACROSS)
    for cut in range(1, len(parts)):
        sides = [[item for part in side for item in part] for side in (parts[:cut], parts[cut:])]
        left, right = (Box.around([item.box for item in side]) for side in sides)
        tall = min(left.height, right.height) > 60
        if left.distance(right) < 0 or tall:
            return sides
    return []


def _split(items: Sequence[P], axis: int) -> list[list[P]]:
    """The groups that white space parts along an axis: ACROSS the page, or DOWN it."""
    parts: list[list[P]] = []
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
