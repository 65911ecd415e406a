"""Finds the labels of maps and charts. They are set like text of some role, but stand scattered."""

from collections.abc import Sequence

from sgb.pdf.context import DISPLAY, PROSE, is_names
from sgb.pdf.page import Frame, Line
from sgb.roles import Role

_DOUBTFUL = DISPLAY | {Role.LEAD, Role.SIDEBAR}
_SMALL_PRINT = frozenset({Role.LABEL, Role.NOTE, Role.CAPTION})


def drop_labels(framed: Sequence[list[Frame]], unknown: set[Line]) -> None:
    # Where columns start, on left-hand and on right-hand pages.
    edges: tuple[set[int], set[int]] = set(), set()
    for frame in (frame for on_page in framed for frame in on_page):
        if len(frame.lines) > 2 and frame.role in PROSE and frame.lines[0] not in unknown:
            edges[frame.page % 2].update(round(frame.box.x0) + off for off in (-1, 0, 1))
    for on_page in framed:
        for frame in on_page:
            odd = frame.lines[0] in unknown
            if (odd or frame.role in _DOUBTFUL) and not _is_text(frame, on_page, edges[frame.page % 2], odd):
                frame.cast(Role.LABEL)


def _is_running_text(frame: Frame) -> bool:
    return frame.role in PROSE and frame.is_prose


def _is_text(frame: Frame, on_page: list[Frame], edges: set[int], unknown: bool) -> bool:
    if _is_running_text(frame) or (frame.page == 0 and frame.role in DISPLAY):
        return True
    box = frame.box
    others = [other for other in on_page if other is not frame]
    near = [other for other in others if other.box.distance(box) < max(4 * frame.size, 50)]
    if any(
        abs(other.box.x0 - box.x0) < 2 and (other.role in DISPLAY or _is_running_text(other))
        for other in near
    ):
        return True
    if any(other.role in _SMALL_PRINT and not other.is_prose for other in near):
        return False
    in_column = round(box.x0) in edges
    if unknown or frame.role in DISPLAY:
        # A heading need not be flush, but then text follows it.
        below = (other for other in near if other.box.top > box.top and other.box.shares_column(box, 30))
        return in_column or frame.role is Role.HEADING or any(map(_is_running_text, below))
    # The last words of a paragraph may stand alone in a column, and a byline beside its heading.
    at_heading = in_column or any(other.role in DISPLAY for other in others)
    return frame.lines[-1].ends_sentence or (at_heading and is_names(frame.text))
