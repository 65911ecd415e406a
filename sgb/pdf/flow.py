"""Frames in reading order in, the main text out, with the sidebars and illustrations that float beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sgb.pdf.page import Frame, Illustration, Line, Passage, same_size
from sgb.roles import HEADING_LEVELS, Role

MAIN = frozenset({*HEADING_LEVELS, Role.BODY, Role.LEAD, Role.BYLINE, Role.QUOTE, Role.ENTRY})
_BOXED = (Role.SIDEBAR, Role.SIDEBAR_TITLE)


@dataclass(slots=True)
class Sidebar:
    lines: list[Line]


@dataclass(slots=True)
class Flow:
    """The main text, and what floats beside it, by the line after which it stands."""

    lines: list[Line] = field(default_factory=list)
    floats: dict[Line | None, list[Sidebar | Illustration | Passage]] = field(default_factory=dict)

    def float(self, item: Sidebar | Illustration | Passage) -> None:
        self.floats.setdefault(self.lines[-1] if self.lines else None, []).append(item)

    def marked_lines(self) -> Iterator[list[Line]]:
        """The lines that can carry a page mark."""
        yield self.lines
        for item in (item for items in self.floats.values() for item in items):
            yield (
                [line for line in item.caption if line.role is Role.CAPTION]
                if isinstance(item, Illustration)
                else item.lines
            )


def flow_of(ordered: Sequence[Frame]) -> Flow:
    flow = Flow()
    sidebar: Sidebar | None = None
    text = [frame for frame in ordered if frame.role in MAIN or frame.role in _BOXED]
    position = -1
    for frame in ordered:
        if frame.role in MAIN or frame.role in _BOXED:
            position += 1
            before, after = text[position - 1] if position else None, text[position + 1 : position + 13]
            if frame.role in _BOXED or (frame.role is Role.BYLINE and _signs_sidebar(frame, before, after)):
                if sidebar is None or not _continues(sidebar, frame, before):
                    flow.float(sidebar := Sidebar([]))
                sidebar.lines += frame.lines
            elif flow.lines and _interrupts(flow.lines[-1], frame, after):
                flow.float(Passage(frame.lines))
            else:
                flow.lines += frame.lines
        for illustration in frame.floats:
            flow.float(illustration)
    return flow


def _signs_sidebar(byline: Frame, before: Frame | None, after: Sequence[Frame]) -> bool:
    if (
        before
        and before.page == byline.page
        and (before.role is Role.SIDEBAR_TITLE or before.role in HEADING_LEVELS)
    ):
        return before.role is Role.SIDEBAR_TITLE
    return any(frame.role in _BOXED and frame.page == byline.page for frame in after[:1])


def _continues(sidebar: Sidebar, frame: Frame, before: Frame | None) -> bool:
    last = sidebar.lines[-1]
    adjacent = before is not None and before.lines[-1] is last
    if last.role is not Role.SIDEBAR:
        return adjacent or frame.role is Role.SIDEBAR
    if frame.role is Role.SIDEBAR_TITLE:
        # Within an excursus, a sidebar's title is a heading.
        title = next(line for line in sidebar.lines if line.role is not Role.BYLINE)
        return (
            adjacent
            and frame.page == last.page
            and title.role is Role.SIDEBAR_TITLE
            and frame.size < 0.9 * title.size
        )
    if frame.role is Role.BYLINE:
        return False
    return frame.page - last.page <= (1 if last.ends_sentence and not adjacent else 4)


def _interrupts(last: Line, frame: Frame, after: Sequence[Frame]) -> bool:
    """Whether text in another size stands in the middle of a sentence that goes on in the next column."""
    if (
        frame.role in HEADING_LEVELS
        or last.role is not Role.BODY
        or same_size(frame.size, last.size)
        or last.ends_sentence
    ):
        return False
    for other in after:
        if other.role is Role.BODY and same_size(other.size, last.size):
            room = (last.right - last.x1) / last.size
            elsewhere = other.page > last.page or other.box.top < last.y
            # A line that an editor has kept is no quotation that the sentence leads up to.
            goes_on = frame.lines[0].pinned or other.text[:1].islower() or last.text[-1] in "-\xad"
            return goes_on and room < (5 if elsewhere else 1)
        if other.role in HEADING_LEVELS:
            break
    return False
