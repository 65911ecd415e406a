"""Pages of lines with roles in, one sequence of frames in reading order out."""

from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise
from operator import attrgetter

from sgb.pdf import frames, languages
from sgb.pdf.page import Box, Frame, Illustration, Line, Page
from sgb.roles import FURNITURE, Role

# A pull quote is dropped too, but it might yet turn out to be a title.
_UNFRAMED = (FURNITURE - {Role.PULL_QUOTE}) | {Role.LABEL, Role.TABLE}


def frame_pages(
    pages: Sequence[Page], kind: Callable[[Line], Hashable] = attrgetter("role")
) -> list[list[Frame]]:
    """Each page's frames, in no order yet."""
    stacks = []
    for page in pages:
        captions = {
            line for illustration in page.illustrations for line in illustration.caption if not line.pinned
        }
        lines = [line for line in page.lines if line.role not in _UNFRAMED and line not in captions]
        stacks.append(frames.stack(sorted(lines, key=attrgetter("y", "x0")), kind))
    frames.set_margins([stack for on_page in stacks for stack in on_page])
    return [[frame for stack in on_page for frame in frames.frames_of(stack)] for on_page in stacks]


def in_order(pages: Sequence[Page], framed: Sequence[Sequence[Frame]]) -> list[Frame]:
    ordered: list[Frame] = []
    waiting: list[Illustration] = []
    for page, on_page in zip(pages, framed, strict=True):
        items: list[Frame | Illustration] = [*on_page, *page.illustrations]
        for item in frames.reading_order(items):
            if isinstance(item, Frame):
                ordered.append(item)
            else:
                waiting.append(item)
            if waiting and ordered:
                ordered[-1].floats += tuple(waiting)
                waiting = []
    return ordered


def untangle(pages: Sequence[Page], ordered: list[Frame]) -> tuple[list[Frame], list[int]]:
    """Parts a text and its translation that run side by side. Returns the frames, and the pages where they do."""
    sides: dict[int, tuple[list[Frame], list[Frame]]] = {}
    for frame in ordered:
        middle = pages[frame.page].width / 2
        if frame.role is Role.BODY and (frame.box.x1 < middle + 10 or frame.box.x0 > middle - 10):
            sides.setdefault(frame.page, ([], []))[frame.box.x0 > middle - 10].append(frame)
    facing = [page for page, (left, right) in sides.items() if left and right]
    sample = facing[:: 1 + len(facing) // 6]
    spoken = [
        {languages.detect(" ".join(frame.text for frame in side)) for side in sides[page]} for page in sample
    ]
    if len(facing) < 2 or sum(len(pair - {""}) == 2 for pair in spoken) < 0.7 * len(sample):
        return ordered, []

    def part(frame: Frame) -> int:
        if frame.page > facing[-1]:
            return 2
        return frame.page >= facing[0] and frame.box.x0 > pages[frame.page].width / 2 - 10

    return sorted(ordered, key=part), facing


def collisions(ordered: Sequence[Frame]) -> list[Frame]:
    """Frames of running text that lie across the one before them, so that their order is a guess."""
    return [
        frame
        for before, frame in pairwise(ordered)
        if before.page == frame.page and _overlap(before.box, frame.box) > 2 * frame.size
    ]


def _overlap(one: Box, other: Box) -> float:
    return min(min(one.x1, other.x1) - max(one.x0, other.x0), -one.distance(other))
