"""Gathers the blocks of each sidebar, which may run over several pages."""

from collections.abc import Sequence
from itertools import takewhile

from sgb.pdf.classify.verdict import Casting
from sgb.roles import Role

# A sidebar whose sentence is cut off goes on within so many pages.
REACH = 4
# As a share of an excursus' title: the size of a heading within it.
INNER_HEADING = 0.9

BOXED = (Role.SIDEBAR, Role.SIDEBAR_TITLE)


def sidebars_of(text: Sequence[Casting]) -> dict[Casting, list[Casting]]:
    """For each block of a sidebar, all blocks of that sidebar."""
    found: list[list[Casting]] = []
    for position, casting in enumerate(text):
        before = text[position - 1] if position else None
        if casting.role in BOXED or (
            casting.role is Role.BYLINE and _signs(casting, before, text[position + 1 : position + 2])
        ):
            if not found or not _continues(found[-1], casting, before):
                found.append([])
            found[-1].append(casting)
    return {casting: sidebar for sidebar in map(_title_first, found) for casting in sidebar}


def _page(casting: Casting) -> int:
    return casting.block.lines[0].page


def _signs(byline: Casting, before: Casting | None, after: Sequence[Casting]) -> bool:
    if before and _page(before) == _page(byline) and before.role in (Role.SIDEBAR_TITLE, Role.HEADING):
        return before.role is Role.SIDEBAR_TITLE
    return any(casting.role in BOXED and _page(casting) == _page(byline) for casting in after)


def _continues(sidebar: list[Casting], casting: Casting, before: Casting | None) -> bool:
    last = sidebar[-1]
    adjacent, ended = before is last, last.block.lines[-1].ends_sentence
    if casting.in_margin or last.in_margin:
        return casting.block.frame is last.block.frame
    if casting.region and last.region:
        return casting.region is last.region or (
            adjacent and casting.role is Role.SIDEBAR and _page(casting) > _page(last)
        )
    if last.role is not Role.SIDEBAR:
        return adjacent or casting.role is Role.SIDEBAR
    if casting.role is Role.SIDEBAR_TITLE:
        # Within an excursus, a sidebar's title is a heading.
        title = next(other for other in sidebar if other.role is not Role.BYLINE)
        lesser = casting.block.lines[0].size < INNER_HEADING * title.block.lines[0].size
        return adjacent and _page(casting) == _page(last) and title.role is Role.SIDEBAR_TITLE and lesser
    return casting.role is Role.SIDEBAR and _page(casting) - _page(last) <= (
        1 if ended and not adjacent else REACH
    )


def _title_first(sidebar: list[Casting]) -> list[Casting]:
    """A byline above a sidebar's title goes below it."""
    bylines = list(takewhile(lambda casting: casting.role is Role.BYLINE, sidebar))
    title = list(takewhile(lambda casting: casting.role is Role.SIDEBAR_TITLE, sidebar[len(bylines) :]))
    return title + bylines + sidebar[len(bylines) + len(title) :]
