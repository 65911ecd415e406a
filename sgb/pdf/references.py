"""Keeps a list of references from being read as notes: it may share their type, and be numbered too."""

import re
from collections.abc import Sequence

from sgb.pdf.labels import cited_in, label_of
from sgb.pdf.page import RAISED, Frame, Line, Page
from sgb.roles import HEADING_LEVELS, Role

_HEADING = re.compile(
    r"([\dIVX]+\.? )?(references?( list| cited)?|(works|literature) cited|literatur(verzeichnis)?"
    r"|(références )?bibliogra(ph|f)(y|ie|ia|ía|iques)|références|refer[eê]ncias( bibliográficas)?):?",
    re.I,
)
# Their type may also be that of these.
_ENTRIES = (Role.BODY, Role.NOTE, Role.SIDEBAR, Role.QUOTE)


def find_references(pages: Sequence[Page], ordered: Sequence[Frame]) -> set[Frame]:
    """The frames below a heading such as "References". They become text, whatever their type."""
    found: set[Frame] = set()
    first: Line | None = None
    for position, frame in enumerate(ordered):
        if _heads_references(frame) and position + 1 < len(ordered):
            first = ordered[position + 1].lines[0]
            frame.cast(frame.role if frame.role in HEADING_LEVELS else Role.HEADING)
        elif first is None or frame.role in HEADING_LEVELS or _opens_endnotes(frame, first, pages):
            first = None
        elif frame.role in _ENTRIES and not _is_footnote(frame, first, pages):
            frame.cast(Role.BODY)
            found.add(frame)
    return found


def _heads_references(frame: Frame) -> bool:
    can_head = frame.role in HEADING_LEVELS or frame.role in (Role.BODY, Role.NOTE)
    return len(frame.lines) == 1 and can_head and _HEADING.fullmatch(frame.text) is not None


def _own_number(line: Line, first: Line) -> str | None:
    """The number that a line starts with, if it is printed otherwise than that of the first reference."""

    def form(line: Line) -> tuple[str, int] | None:
        label = label_of(line)
        signs = re.sub(r"[\d\s]", "", line.text[: label.length]) if label else ""
        return (signs, line.spans[0].style & RAISED) if label else None

    label = label_of(line)
    return label.text if label and form(line) != form(first) else None


def _is_footnote(frame: Frame, first: Line, pages: Sequence[Page]) -> bool:
    number = _own_number(frame.lines[0], first)
    return frame.role is Role.NOTE and number is not None and number in cited_in(pages[frame.page].lines)


def _opens_endnotes(frame: Frame, first: Line, pages: Sequence[Page]) -> bool:
    """Notes may follow the references, under a heading in their own type or under none."""
    counts_anew = any(_own_number(line, first) == "1" for line in frame.lines[:2])
    return counts_anew and not _is_footnote(frame, first, pages)
