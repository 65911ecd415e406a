"""Lays out each page: sets aside its margins and regions, and cuts the rest into blocks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter

from sgb.pdf.extract.records import Box, Line, Page
from sgb.pdf.layout import frames, pieces, regions
from sgb.pdf.layout.blocks import blocks_of
from sgb.pdf.layout.contents import contents_rows, glossary_rows
from sgb.pdf.layout.margins import find_margins
from sgb.pdf.layout.records import Block, Place, Region, Sheet
from sgb.pdf.styles.body import BodyStyle
from sgb.pdf.styles.types import TypeSystem
from sgb.pdf.tolerances import THICKEST_RULE

# In points: the shortest rule that parts two blocks.
SHORTEST_RULE = 20

_Stack = tuple[list[Line], Place, Region | None]


def lay_out(pages: Sequence[Page], body: BodyStyle, types: TypeSystem | None) -> tuple[Sheet, ...]:
    places, folios = find_margins(pages, body)
    design = regions.design_of(pages)
    apart: list[list[Block]] = []
    stacks: list[list[_Stack]] = []
    found: list[list[regions.Found]] = [[]]
    contents = glossary = None
    for index, page in enumerate(pages):
        apart.append([Block((line,), line.box, places[line]) for line in page.lines if line in places])
        free = [line for line in page.lines if line not in places]
        sure, doubtful = _parted(free, types)
        finder = regions.Finder(page, index, doubtful, body)
        contents, glossary = contents_rows(free, bool(contents)), glossary_rows(free, bool(glossary))
        if rows := contents or glossary:
            stacks.append(
                [(stack, "contents" if contents else "glossary", None) for stack in frames.stack(rows)]
            )
        else:
            finder.find(design, found[-1])
            whole, twice = pieces.rejoin(sure + [line for line in finder.free if not line.turn])
            apart[-1] += [Block((line,), line.box, "duplicate") for line in twice]
            apart[-1] += [Block((line,), line.box, "turned") for line in finder.free if line.turn]
            stacks.append(list(_stacks(whole, finder.found)))
        found.append(finder.found)
    framed = iter(frames.with_margins([stack for on_page in stacks for stack, _, _ in on_page]))
    sheets = []
    for index, page in enumerate(pages):
        rules = rules_on(page)
        for _, place, region in stacks[index]:
            for frame in frames.cut_at_gaps(next(framed)):
                near = [] if place == "table" else [r for r in rules if frame[0].y < r.top < frame[-1].y]
                apart[index] += blocks_of(frame, near, place, region)
        blocks = sorted(apart[index], key=lambda block: (block.box.top, block.box.x0))
        sheets.append(
            Sheet(page, tuple(blocks), tuple(r for r, _ in found[index + 1]), folios.get(index, ""))
        )
    return tuple(sheets)


def _parted(lines: list[Line], types: TypeSystem | None) -> tuple[list[Line], list[Line]]:
    """The lines that the profile knows as text, and the others."""
    if types is None:
        return [], lines
    parts: tuple[list[Line], list[Line]] = [], []
    for line in lines:
        parts[bool(line.turn) or not types.vouches_for(line)].append(line)
    return parts


def rules_on(page: Page) -> list[Box]:
    return [path for path in page.paths if path.height < THICKEST_RULE and path.width > SHORTEST_RULE]


def _stacks(text: list[Line], found: Sequence[regions.Found]) -> Iterator[_Stack]:
    boxes = [region for region, _ in found if region.kind == "box"]
    by_box: dict[Region | None, list[Line]] = defaultdict(list, {} if boxes else {None: text})
    for line in text if boxes else ():
        box = next((region for region in boxes if region.box.holds(line.box, regions.LINE_SLACK)), None)
        by_box[box].append(line)
    for box, lines in by_box.items():
        yield from ((stack, "text", box) for stack in frames.stack(lines))
    for region, lines in found:
        if region.kind != "box":
            yield from (([line], region.kind, region) for line in lines if line.turn)
            upright = sorted((line for line in lines if not line.turn), key=attrgetter("y", "x0"))
            yield from ((stack, region.kind, region) for stack in frames.stack(upright))
