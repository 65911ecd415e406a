"""Finds the notes, at the foot of the page or at the end, and cuts them apart at their numbers."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from sgb.pdf.labels import CITING, Label, cited_by_page, cited_in, is_cited, label_of, take_off
from sgb.pdf.page import Frame, Line, Page
from sgb.pdf.profile import is_font
from sgb.roles import HEADING_LEVELS, Role


@dataclass(slots=True, eq=False)
class PrintedNote:
    label: str
    lines: list[Line]
    # Its marker stands on the same page.
    at_foot: bool
    id: str = ""


def find_numbered_sections(ordered: Sequence[Frame], cited: list[set[str]]) -> None:
    """Endnotes in the body's own type: text that counts from 1 as far as the markers before it do."""
    since = 0
    for start, frame in enumerate(ordered):
        if frame.role is Role.NOTE and label_of(frame.lines[0]):
            # These markers have their notes.
            since = frame.page + 1
        if frame.role not in CITING or not (label := label_of(frame.lines[0])) or label.text != "1":
            continue
        section = list(takewhile(lambda other: other.role not in HEADING_LEVELS, ordered[start:]))
        section = [other for other in section if other.role in CITING]
        last = 0
        for line in (line for other in section for line in other.lines):
            last += (label := label_of(line)) is not None and label.text == str(last + 1)
        before = set().union(*cited[since : frame.page + 1])
        # A numbered list in the text has markers after it that count on.
        counts_on = {str(last + 1), str(last + 2)} <= set().union(*cited[since : section[-1].page + 3])
        headed = start > 0 and ordered[start - 1].role in HEADING_LEVELS
        if sum(str(number) in before for number in range(1, last + 1)) >= 0.7 * last and not counts_on:
            if headed or (last > 1 and not cited_in(line for other in section for line in other.lines)):
                for other in section:
                    other.cast(Role.NOTE)


class NoteFinder:
    """Walks through the frames in the notes' type. Those that hold no notes are left over."""

    def __init__(self, pages: Sequence[Page], ordered: Sequence[Frame], marker_font: str | None) -> None:
        self.notes: list[PrintedNote] = []
        self.left_over: list[Frame] = []
        self._pages = pages
        self._ordered = ordered
        self._cited = cited_by_page(pages)
        self._number = 0
        self._last: Frame | None = None
        find_numbered_sections(ordered, self._cited)
        self._labels = {
            line: label
            for frame in ordered
            if frame.role is Role.NOTE
            for line in frame.lines
            if (label := label_of(line))
        }
        fonts = {label.font for label in self._labels.values()}
        # Where numbers have a font of their own, the numbers of a map's legend are none.
        self._fonts = {font for font in fonts if marker_font and is_font(font, marker_font)}
        self._text_on: dict[int, list[Frame]] = defaultdict(list)
        for frame in ordered:
            if frame.role in CITING:
                self._text_on[frame.page].append(frame)
        for position, frame in enumerate(ordered):
            if frame.role is Role.NOTE:
                self._read(frame, position)

    def _read(self, frame: Frame, position: int) -> None:
        start = next((n for n in range(len(frame.lines)) if self._opens(frame, n, position)), None)
        if start != 0 and not self._continues(frame, position, start is not None):
            if start is None:
                self.left_over.append(frame)
                return
            # Only its head is no note, such as an address above a first page's notes.
            head = Frame(frame.lines[:start], frame.box)
            self.left_over.append(head)
            lines = range(start, len(frame.lines))
        else:
            lines = range(len(frame.lines))
        for n in lines:
            line = frame.lines[n]
            if label := self._opens(frame, n, position):
                at_foot = bool(self._text_on[line.page]) and is_cited(
                    label.text, self._pages[line.page], self._cited, line.page
                )
                self.notes.append(PrintedNote(label.text, [line], at_foot))
                self._number = int(label.text) if label.text.isdigit() else self._number
                line.label = label.text
                take_off(line, label.length)
            else:
                self.notes[-1].lines.append(line)
        self._last = frame

    def _opens(self, frame: Frame, n: int, position: int) -> Label | None:
        line = frame.lines[n]
        label = self._labels.get(line)
        if label is None or line.opens is False:
            return None
        if label.font in self._fonts or line.opens:
            return label
        in_turn = label.text == str(self._number + 1)
        if label.plain_to_see and in_turn and self._number:
            return label
        if self._fonts or (not label.plain_to_see and self._is_within_note(frame, n, label)):
            return None
        if in_turn and self._number:
            return label
        if not (label.plain_to_see or not n or frame.lines[n - 1].ends_sentence or in_turn):
            return None
        if self._is_at_foot(frame) and is_cited(label.text, self._pages[line.page], self._cited, line.page):
            return label
        page, number = line.page, int(label.text) if label.text.isdigit() else self._number
        earlier = any(label.text in found for found in self._cited[: page + 1])
        if not earlier and abs(number - self._number) > 3 and number != 1:
            return None
        if label.plain_to_see and self._is_at_foot(frame) and label.text in self._cited[max(page - 1, 0)]:
            return label
        follows = self._last is not None and position > 0 and self._ordered[position - 1] is self._last
        if label.plain_to_see and (
            follows
            or frame.lines[0].label
            or (self._is_at_foot(frame) and self._text_on[line.page] and label.text.isdigit() and self.notes)
        ):
            return label
        return (
            label
            if (label.text == "1" or label.plain_to_see) and earlier and self._closes_text(position)
            else None
        )

    def _is_within_note(self, frame: Frame, n: int, label: Label) -> bool:
        """A note's later line may start with a number too."""
        line = frame.lines[n]
        if not self.notes:
            return False
        first = self.notes[-1].lines[0]
        if (line.x0 - line.left) - (first.x0 - first.left) > 0.7 * line.size:
            return True
        again = any(
            other.text == label.text
            for later in frame.lines[n + 1 : n + 15]
            if (other := self._labels.get(later))
        )
        return again and not self.notes[-1].lines[-1].ends_sentence

    def _is_at_foot(self, frame: Frame) -> bool:
        return not any(
            text.box.top > frame.box.top
            and text.box.shares_column(frame.box)
            and text.size > 1.03 * frame.size
            for text in self._text_on[frame.page]
        )

    def _closes_text(self, position: int) -> bool:
        after = (
            frame.role
            for frame in self._ordered[position:]
            if frame.role in CITING or frame.role in HEADING_LEVELS
        )
        return next(after, None) not in CITING

    def _continues(self, frame: Frame, position: int, has_notes: bool) -> bool:
        if self._last is None or frame.page - self._last.page > 2:
            return False
        before = self._ordered[position - 1]
        end = self.notes[-1].lines[-1]
        unfinished = not end.ends_sentence or frame.text[:1].islower()
        if frame.lines[0].pinned or (has_notes and self._is_at_foot(frame)):
            return True
        if before is self._last:
            in_column = before.page == frame.page and before.box.shares_column(frame.box)
            if self.notes[-1].at_foot and in_column:
                return frame.page > 0 and before.box.distance(frame.box) < 1.5 * frame.size
            return unfinished or frame.is_prose or frame.lines[-1].ends_sentence
        if (
            before.role in HEADING_LEVELS
            or (before in self.left_over[-1:] and before.is_prose)
            or not self._is_at_foot(frame)
        ):
            return False
        ruled = any(
            path.height < 2 and 0 < frame.box.top - path.top < 2 * frame.size
            for path in self._pages[frame.page].graphics.paths
        )
        full = end.right - end.x1 < 3 * end.size
        return ruled or (unfinished and full and (frame.is_prose or frame.lines[-1].ends_sentence))


def find_notes_heading(notes: Sequence[PrintedNote], frames: Sequence[Frame]) -> None:
    """The few words above the first endnote are its heading, whatever their type."""
    for note in notes:
        first = note.lines[0]
        if note.label != "1":
            continue
        above = [
            frame
            for frame in frames
            if frame.page == first.page
            and frame.box.bottom < first.y
            and frame.box.x0 < first.right
            and first.left - 30 < frame.box.x1
        ]
        heading = max(above, key=lambda frame: frame.box.bottom, default=None)
        if (
            heading
            and len(heading.lines) == 1
            and re.fullmatch(r"[^\W\d_]{4,}( [^\W\d_]+){0,2}:?", heading.text)
        ):
            is_heading = heading.role in HEADING_LEVELS
            if (
                first.y - heading.box.bottom < 8 * heading.size
                and heading.role is not Role.TITLE
                and (is_heading or not note.at_foot or heading.role in (Role.CAPTION, Role.LABEL))
            ):
                heading.cast(Role.NOTES_HEADING)
