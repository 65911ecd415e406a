"""Gathers lines of one kind that stand below each other into frames, with their column's margins."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import attrgetter

from msgspec.structs import replace

from sgb.pdf.extract.records import ASCENT, DESCENT, Box, Line
from sgb.pdf.tolerances import MOST, SAME_ROW, SAME_SIZE, SMALLEST_INDENT, WIDEST_LEADING

# In ems: how far lines of one stack may start from each other, columns of one margin, and an
# entry's hanging lines.
STACKED, SAME_MARGIN, DEEPEST_HANG = 4, 1.6, 2.5
# In points: columns whose ends differ less are alike.
END_STEP = 3
# As a share of the steps between lines: the smallest so many show the leading.
LEADING_SHARE = 0.25

# In ems: the furthest that text is set in from its column's margin.
DEEPEST_INDENT = 9
# A step of this many times the usual leading is a gap.
GAP = 1.22
# In ems: a step that is a gap in any text of two or three lines.
LONE_GAP = 1.9
# A stack of this many lines shows where its column's margins are.
SUBSTANTIAL = 4
# This many lines are more than the end of an entry or a quotation.
LONGEST_TAIL = 20


def stack(lines: Iterable[Line]) -> list[list[Line]]:
    """Piles up lines of one size that stand below each other. They must come from the top down."""
    stacks: list[list[Line]] = []
    candidates: list[list[Line]] = []
    for line in lines:
        best, nearest, stale = None, 1e9, False
        x0, size = line.x0, line.size
        for candidate in candidates:
            last = candidate[-1]
            step = line.y - last.y
            if step > WIDEST_LEADING * last.size:
                stale = True
            elif (
                step > SAME_ROW * size
                and x0 < last.x1 + STACKED * size
                and last.x0 < line.x1 + STACKED * size
            ):
                # A short line may end before the indent of the next begins.
                offset = abs(x0 - last.x0)
                overlaps = offset < STACKED * size or (x0 < last.x1 and last.x0 < line.x1)
                if overlaps and offset < nearest and abs(size - last.size) < SAME_SIZE * size:
                    best, nearest = candidate, offset
        if stale:
            candidates[:] = [c for c in candidates if line.y - c[-1].y <= WIDEST_LEADING * c[-1].size]
        if best is None:
            stacks.append([line])
            candidates.append(stacks[-1])
        else:
            best.append(line)
    return stacks


def with_margins(stacks: Sequence[list[Line]]) -> list[list[Line]]:
    """The same lines, with the margins of their column. A few lines borrow their neighbours'."""
    boxes = [box_of(lines) for lines in stacks]
    # Facing pages differ, so columns are kept by the side of the spread, and then by the page.
    by_side: dict[tuple[int, int], dict[tuple[int, int], Box]] = defaultdict(dict)
    by_page: dict[tuple[int, int], list[Box]] = defaultdict(list)
    for lines, box in zip(stacks, boxes, strict=True):
        if len(lines) >= SUBSTANTIAL:
            key, page = round(lines[0].size), lines[0].page
            by_side[key, page % 2].setdefault((round(box.x0), round(box.x1 / END_STEP)), box)
            by_page[key, page].append(box)
    measured = []
    for lines, box in zip(stacks, boxes, strict=True):
        size, page = lines[0].size, lines[0].page
        columns = _columns_around(box, lines, by_page[round(size), page])
        if len(lines) < SUBSTANTIAL and not columns:
            columns = _columns_around(box, lines, by_side[round(size), page % 2].values())
            # Other pages may be laid out otherwise. The column that starts closest is the likeliest.
            start = max((column.x0 for column in columns), default=0)
            columns = [column for column in columns if start - column.x0 < SAME_MARGIN * size]
        elif not columns[1:] and len(lines) < LONGEST_TAIL and all(line.x0 < box.x0 + 1 for line in lines):
            # All of it may be set in, as the end of a long entry is. Then other pages show the margin.
            others = [c for c in by_side[round(size), page % 2].values() if abs(c.x1 - box.x1) < 2 * size]
            columns += [
                c
                for c in others
                if SMALLEST_INDENT * size < box.x0 - c.x0 < DEEPEST_HANG * size
                and _flush(others, c) > _flush(others, box)
            ]
        left = min([box.x0, *(column.x0 for column in columns)])
        rights = sorted(column.x1 for column in columns)
        right = max(box.x1, rights[len(rights) // 2]) if rights else box.x1
        measured.append([replace(line, left=left, right=right) for line in lines])
    return measured


def _flush(columns: list[Box], box: Box) -> int:
    return sum(abs(column.x0 - box.x0) < 1 for column in columns)


def _columns_around(box: Box, lines: list[Line], columns: Iterable[Box]) -> list[Box]:
    size = lines[0].size
    return [
        column
        for column in columns
        if -1 < box.x0 - column.x0 < DEEPEST_INDENT * size
        and box.x1 < column.x1 + 2 * size
        and (len(lines) < SUBSTANTIAL or box.width > MOST * column.width or _is_verse(lines, box))
    ]


def _is_verse(lines: list[Line], box: Box) -> bool:
    """Lines that end where they please and break no word show no margin of their own."""
    short = [
        line for line in lines[:-1] if box.x1 - line.x1 > (1 - MOST) * box.width and not line.ends_sentence
    ]
    return len(short) > (1 - MOST) * len(lines) and not any(line.text[-1] in "\xad- " for line in lines)


def cut_at_gaps(lines: list[Line]) -> list[list[Line]]:
    """A stack's frames."""
    steps = [below.y - above.y for above, below in pairwise(lines)]
    # Two or three lines show no leading of their own.
    limit = GAP * sorted(steps)[int(LEADING_SHARE * len(steps))] if steps else 0
    limit = min(limit, LONE_GAP * lines[0].size) if len(steps) <= 2 else limit
    if not steps or max(steps) < limit:
        return [lines]
    cuts = [0, *(position for position, step in enumerate(steps, 1) if step >= limit), len(lines)]
    return [lines[start:end] for start, end in pairwise(cuts)]


def box_of(lines: Sequence[Line]) -> Box:
    first, last = lines[0], lines[-1]
    if first is last:
        return first.box
    ends = sorted([line.x1 for line in lines])
    # An address that cannot be broken may stick out into the next column.
    while (
        len(ends) > SUBSTANTIAL
        and ends[-1] > ends[-SUBSTANTIAL] + 2 * first.size
        and abs(ends[-SUBSTANTIAL] - ends[len(ends) // 2]) < 2 * first.size
        and (len(ends) > 2 * SUBSTANTIAL or "/" in max(lines, key=attrgetter("x1")).text)
    ):
        ends.pop()
    return Box(
        min([line.x0 for line in lines]),
        first.y - ASCENT * first.size,
        ends[-1],
        last.y + DESCENT * last.size,
    )
