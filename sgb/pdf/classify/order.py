"""Puts the blocks of all pages into reading order, with each picture and table in its place."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sgb.pdf.classify.cases import NEIGHBOURS, Case, Survey
from sgb.pdf.classify.sidebars import IN_MARGIN
from sgb.pdf.extract.records import Box
from sgb.pdf.languages import detect
from sgb.pdf.layout.reading_order import Item, reading_order
from sgb.pdf.layout.records import Region
from sgb.pdf.tolerances import MOST
from sgb.roles import FURNITURE, ILLUSTRATION, PROSE, Role

# In points: how far a column may reach beyond the middle of the page.
OFF_CENTRE = 10
# In ems: how far two paragraphs must overlap to be in each other's way.
COLLISION = 2
# So many pages tell whether two languages run side by side.
SAMPLE = 6

# A pull quote is dropped too, but it might yet turn out to be a title.
_ASIDE = (FURNITURE - {Role.PULL_QUOTE}) | ILLUSTRATION | {Role.PARAGRAPH_NUMBER}
_RUNNING = frozenset({Role.BODY, Role.QUOTE, Role.ENTRY, Role.HEADING})


class Order(NamedTuple):
    # What may be text.
    text: list[Case]
    # Everything else, by the block of text after which it stands. None stands for the start.
    floats: dict[Case | None, list[Case | Region]]
    # The pages whose order is a guess, and those with two languages side by side.
    unsure: list[int]
    parallel: list[int]


def order_of(survey: Survey) -> Order:
    order = Order([], {}, [], [])
    for page, cases in enumerate(survey.cases):
        text = [case for case in cases if _is_in_order(case, cases)]
        regions = [region for region in survey.sheets[page].regions if region.kind != "box"]
        parts: dict[Region | None, list[Case]] = {region: [] for region in regions}
        ordered = set(text)
        for case in cases:
            if case not in ordered:
                parts.setdefault(case.region if case.region in parts else None, []).append(case)
        # A caption may be all that reaches across the columns.
        boxes = [Box.around([region.box, *(case.box for case in parts[region])]) for region in regions]
        start = len(order.text)
        for found in _page(text, [] if survey.by_type else boxes, page, order.unsure):
            if isinstance(found, int):
                _float(order, [regions[found], *parts[regions[found]]])
            else:
                order.text.extend(found)
        if any(map(_collide, order.text[start:], order.text[start + 1 :])):
            order.unsure.append(page)
        for region in regions if survey.by_type else ():
            _float(order, [region, *parts[region]])
        for case in parts.get(None, ()):
            order.floats.setdefault(_anchor(case, order.text, start), []).append(case)
    return _untangled(order, survey)


def _collide(one: Case, other: Case) -> bool:
    """Whether two paragraphs lie across each other, so that their order is a guess."""
    overlap = min(one.box.x1, other.box.x1) - max(one.box.x0, other.box.x0), -one.box.distance(other.box)
    return (
        bool(one.lines[2:] and other.lines[2:])
        and min(overlap) > COLLISION * one.size
        and {one.favourite, other.favourite} <= PROSE
    )


def _float(order: Order, items: list[Case | Region]) -> None:
    order.floats.setdefault(order.text[-1] if order.text else None, []).extend(items)


def _anchor(case: Case, text: list[Case], start: int) -> Case | None:
    """The block on the same page that stands level with this one or above it, or else the page's first."""
    own = text[start : start + NEIGHBOURS]
    above = [other for other in own if other.box.top < case.box.bottom]
    in_column = [other for other in above if other.box.shares_column(case.box)]
    return next(reversed(in_column or above or own[:1] or text), None)


def _is_in_order(case: Case, on_page: Sequence[Case]) -> bool:
    role = case.favourite
    if role is Role.PULL_QUOTE:
        # Beside the text it would confuse the columns. Elsewhere it may be an excursus' title.
        return not any(other.favourite is Role.BODY and other.box.distance(case.box) < 0 for other in on_page)
    beside = role is Role.SIDEBAR and case.page > 0 and IN_MARGIN in case.signs
    return role not in _ASIDE and not beside and not case.first.turn


def _page(text: list[Case], pictures: list[Box], page: int, unsure: list[int]) -> list[list[Case] | int]:
    """The page's frames, and the numbers of its pictures between them."""
    by_frame: dict[int, list[Case]] = {}
    for case in text:
        by_frame.setdefault(id(case.block.frame or case), []).append(case)
    frames = [
        sorted(cases, key=lambda case: (case.first.y, not case.block.run_in)) for cases in by_frame.values()
    ]
    items = [_item(cases, number) for number, cases in enumerate(frames)]
    items = _with_margin_headings(items, frames)
    ordered = reading_order([*items, *(Item(box, (), ~number) for number, box in enumerate(pictures))])
    if pictures and len(items) > 2:
        # Columns start afresh below a picture that spans them, or run on past it: the sentences tell which.
        afresh, past = (
            [
                case
                for item in found
                if item.lines
                for case in frames[item.number]
                if case.favourite in _RUNNING
            ]
            for found in (ordered, reading_order(items))
        )
        if (lead := _fit(past) - _fit(afresh)) > 0:
            ordered = [*reading_order(items), *(item for item in ordered if not item.lines)]
        elif lead == 0 and afresh != past:
            unsure.append(page)
    return [frames[item.number] if item.lines else ~item.number for item in ordered]


def _item(cases: list[Case], number: int) -> Item:
    first = cases[0]
    if not cases[1:]:
        return Item(first.box, first.lines, number, first.favourite is Role.SIDEBAR_TITLE)
    lines = [line for case in cases for line in case.lines]
    return Item(
        Box.around([case.box for case in cases]), lines, number, first.favourite is Role.SIDEBAR_TITLE
    )


def _with_margin_headings(items: list[Item], frames: list[list[Case]]) -> list[Item]:
    """A heading in the margin is read just before the text that starts level with it."""
    for position, item in enumerate(items):
        case = frames[item.number][0]
        if case.favourite is Role.HEADING and IN_MARGIN in case.signs:
            level = (
                other.box
                for other in items
                if other.box.distance(item.box) < 0 < other.box.width - item.box.width
            )
            box = next(level, item.box)
            top = min(item.box.top, box.top) if box.top > item.box.top - case.size else box.bottom
            items[position] = item._replace(box=Box(box.x0, top - 2, box.x1, top - 1))
    return items


def _fit(ordered: Sequence[Case]) -> int:
    """How much more often a block takes up the sentence before it than not."""
    fit = 0
    for before, case in pairwise(ordered):
        last, goes_on = before.last, case.first.text[0].islower()
        if last.ends_sentence or before.favourite is Role.HEADING:
            fit -= goes_on
        elif case.favourite is Role.HEADING or (last.text[-1] in "\xad-" and not goes_on):
            fit -= 1
        else:
            fit += goes_on
    return fit


def _untangled(order: Order, survey: Survey) -> Order:
    """Parts a text from its translation beside it."""

    def on_right(case: Case) -> bool:
        return case.box.x0 > survey.sheets[case.page].page.width / 2 - OFF_CENTRE

    sides: dict[int, tuple[list[Case], list[Case]]] = {}
    for case in order.text:
        if case.favourite is Role.BODY and case.lines[2:]:
            on_left = case.box.x1 < survey.sheets[case.page].page.width / 2 + OFF_CENTRE
            if on_left or on_right(case):
                sides.setdefault(case.page, ([], []))[on_right(case)].append(case)
    facing = [page for page, (left, right) in sides.items() if left and right]
    sample = facing[:: 1 + len(facing) // SAMPLE]
    if len(facing) < 2 or sum(_differ_in_language(*sides[page]) for page in sample) < MOST * len(sample):
        return order

    def part(case: Case) -> int:
        return 2 if case.page > facing[-1] else case.page >= facing[0] and on_right(case)

    return order._replace(text=sorted(order.text, key=part), parallel=facing)


def _differ_in_language(*sides: list[Case]) -> bool:
    return len({detect(" ".join(case.text for case in side)) for side in sides} - {""}) > 1
