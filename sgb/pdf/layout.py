"""Pages of lines with roles in, one sequence of frames in reading order out."""

from collections.abc import Callable, Hashable, Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from sgb.pdf import frames, languages
from sgb.pdf.captions import extent
from sgb.pdf.order import reading_order
from sgb.pdf.page import Box, Frame, Illustration, Line, Page
from sgb.roles import FURNITURE, HEADING_LEVELS, Role

# In points: how far a column may reach beyond the middle of the page.
OFF_CENTRE = 10
# A pull quote is dropped too, but it might yet turn out to be a title.
_UNFRAMED = (FURNITURE - {Role.PULL_QUOTE}) | {Role.LABEL, Role.TABLE}
_RUNNING = frozenset({Role.BODY, Role.QUOTE, Role.ENTRY, *HEADING_LEVELS})


def frame_pages(
    pages: Sequence[Page], kind: Callable[[Line], Hashable] = attrgetter("role")
) -> list[list[Frame]]:
    """Each page's frames, in no order yet."""
    illustrations = (found for page in pages for found in page.illustrations)
    captions = {line for found in illustrations for line in found.caption if not line.pinned}
    stacks = []
    for page in pages:
        lines = [line for line in page.lines if line.role not in _UNFRAMED and line not in captions]
        stacks.append(frames.stack(sorted(lines, key=attrgetter("y", "x0")), kind))
    frames.set_margins([stack for on_page in stacks for stack in on_page])
    return [[frame for stack in on_page for frame in frames.frames_of(stack)] for on_page in stacks]


class _Float(NamedTuple):
    illustration: Illustration
    # With its caption, which may be all that reaches across the columns.
    box: Box


def in_order(pages: Sequence[Page], framed: Sequence[Sequence[Frame]]) -> list[Frame]:
    """Each illustration is noted on the frame before it, or on the first."""
    ordered: list[Frame] = []
    waiting: list[Illustration] = []
    for page, on_page in zip(pages, framed, strict=True):
        items: list[Frame | _Float] = [*on_page, *(_Float(one, extent(one)) for one in page.illustrations)]
        for item in reading_order(items):
            if isinstance(item, Frame):
                ordered.append(item)
            else:
                waiting.append(item.illustration)
            if waiting and ordered:
                ordered[-1].floats += tuple(waiting)
                waiting = []
    # A chapter may be nothing but plates or tables. Then one of their own lines carries them.
    own = [line for found in waiting for line in (*found.lines, *found.caption)]
    return ordered or [Frame([line], line.box, tuple(waiting)) for line in own[:1]]


def past_pictures(pages: Sequence[Page], ordered: list[Frame]) -> tuple[list[Frame], list[Frame]]:
    """Columns start afresh below a picture that spans them, or run on past it: the sentences tell which.

    Returns the frames, and one from each page whose sentences do not tell.
    """
    settled: list[Frame] = []
    unsure = []
    for page, group in groupby(ordered, attrgetter("page")):
        if not pages[page].illustrations:
            settled += group
            continue
        afresh = list(group)
        past = reading_order(afresh)
        one, other = ([frame for frame in order if frame.role in _RUNNING] for order in (afresh, past))
        lead = _fit(other) - _fit(one)
        if lead == 0 and one != other:
            unsure.append(one[0])
        settled += past if lead > 0 else afresh
    return settled, unsure


def _fit(ordered: Sequence[Frame]) -> int:
    """How much more often a frame takes up the sentence before it than not."""
    fit = 0
    for before, frame in pairwise(ordered):
        last, goes_on = before.lines[-1], frame.text[:1].islower()
        if last.ends_sentence or before.role in HEADING_LEVELS:
            fit -= goes_on
        elif frame.role in HEADING_LEVELS or (last.text[-1] in "\xad-" and not goes_on):
            fit -= 1
        else:
            fit += goes_on
    return fit


def untangle(pages: Sequence[Page], ordered: list[Frame]) -> tuple[list[Frame], list[int]]:
    """Parts a text from its translation beside it. Returns the frames, and the pages that had both."""

    def on_right(frame: Frame) -> bool:
        return frame.box.x0 > pages[frame.page].width / 2 - OFF_CENTRE

    sides: dict[int, tuple[list[Frame], list[Frame]]] = {}
    for frame in ordered:
        on_left = frame.box.x1 < pages[frame.page].width / 2 + OFF_CENTRE
        if frame.role is Role.BODY and len(frame.lines) > 2 and (on_left or on_right(frame)):
            sides.setdefault(frame.page, ([], []))[on_right(frame)].append(frame)
    facing = [page for page, (left, right) in sides.items() if left and right]
    sample = facing[:: 1 + len(facing) // 6]
    if len(facing) < 2 or sum(_differ_in_language(*sides[page]) for page in sample) < 0.7 * len(sample):
        return ordered, []

    def part(frame: Frame) -> int:
        return 2 if frame.page > facing[-1] else frame.page >= facing[0] and on_right(frame)

    return sorted(ordered, key=part), facing


def _differ_in_language(*sides: list[Frame]) -> bool:
    spoken = {languages.detect(" ".join(frame.text for frame in side)) for side in sides}
    return len(spoken - {""}) > 1


def collisions(ordered: Sequence[Frame]) -> list[Frame]:
    """Frames of running text that lie across the one before them, so that their order is a guess."""
    return [
        frame
        for before, frame in pairwise(ordered)
        if before.page == frame.page and _overlap(before.box, frame.box) > 2 * frame.size
    ]


def _overlap(one: Box, other: Box) -> float:
    return min(min(one.x1, other.x1) - max(one.x0, other.x0), -one.distance(other))
