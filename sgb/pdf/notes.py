"""Finds the notes, at the foot of the page or at the end, and cuts them apart at their numbers."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, takewhile

from sgb.pdf.gauge import in_column
from sgb.pdf.labels import CITING, Label, cited_by_page, cited_in, is_cited, label_of, take_off
from sgb.pdf.page import Frame, Line, Page
from sgb.pdf.profile import is_font
from sgb.roles import HEADING_LEVELS, Role

_NOTES = re.compile(r"(anmerkungen|(fu(ss|ß)|end)noten|(foot|end)?notes|notas):?", re.I)
_HEADING = re.compile(r"[^\W\d_]{4,}( [^\W\d_]+){0,2}:?")


@dataclass(slots=True, eq=False)
class PrintedNote:
    label: str
    lines: list[Line]
    # Its marker stands on the same page.
    at_foot: bool
    id: str = ""


def find_notes(
    pages: Sequence[Page], ordered: list[Frame], marker_font: str | None, other: Role
) -> list[PrintedNote]:
    """What is in the notes' type but holds no note gets the role `other`."""
    cited = cited_by_page(pages)
    finder = _Finder(pages, ordered, cited, marker_font)
    for position, frame in enumerate(ordered):
        if frame.role is Role.NOTE:
            finder.read(frame, position)
    for position, length in reversed(finder.left_over.items()):
        frame = ordered[position]
        if length < len(frame.lines):
            ordered.insert(position + 1, Frame(frame.lines[length:], frame.box))
            del frame.lines[length:]
        for line in frame.lines:
            # An editor may call a line a note, but only a number can open one.
            line.role = Role.BODY if line.pinned else other
    return finder.notes


def find_numbered_sections(pages: Sequence[Page], ordered: Sequence[Frame], references: set[Frame]) -> None:
    """Endnotes in the body's own type: text that counts from 1 as far as the markers before it do."""
    # Markers before this page have found their notes.
    since = 0
    cited = cache(lambda: cited_by_page(pages))
    for start, frame in enumerate(ordered):
        if frame.role in CITING and (label := label_of(frame.lines[0])) and label.text == "1":
            section = takewhile(lambda other: other.role not in HEADING_LEVELS, islice(ordered, start, None))
            frames = [other for other in section if other.role in CITING]
            headed = start > 0 and ordered[start - 1].role in HEADING_LEVELS
            if frame not in references and _answers_markers(
                [line for other in frames for line in other.lines], cited(), since, headed
            ):
                for other in frames:
                    other.cast(Role.NOTE)
        if frame.role is Role.NOTE and label_of(frame.lines[0]):
            since = frame.page + 1


def _answers_markers(lines: list[Line], cited: list[set[str]], since: int, headed: bool) -> bool:
    last = 0
    for line in lines:
        last += (label := label_of(line)) is not None and label.text == str(last + 1)
    before = set().union(*cited[since : lines[0].page + 1])
    # A numbered list in the text has markers in it, or markers after it that count on.
    counts_on = {str(last + 1), str(last + 2)} <= set().union(*cited[since : lines[-1].page + 3])
    answered = sum(str(number) in before for number in range(1, last + 1)) >= 0.7 * last
    return answered and not counts_on and (headed or (last > 1 and not cited_in(lines)))


class _Finder:
    """Walks through the frames in the notes' type, in reading order."""

    def __init__(
        self, pages: Sequence[Page], ordered: Sequence[Frame], cited: list[set[str]], marker_font: str | None
    ) -> None:
        self.notes: list[PrintedNote] = []
        # For a frame's position, how many of its first lines are no note.
        self.left_over: dict[int, int] = {}
        self._pages, self._ordered, self._cited = pages, ordered, cited
        self._number = 0
        self._last: Frame | None = None
        lines = (line for frame in ordered if frame.role is Role.NOTE for line in frame.lines)
        self._labels = {line: label for line in lines if (label := label_of(line))}
        # Where numbers have a font of their own, the numbers of a map's legend are none.
        fonts = {label.font for label in self._labels.values()}
        self._fonts = {font for font in fonts if marker_font and is_font(font, marker_font)}
        self._text_on: dict[int, list[Frame]] = defaultdict(list)
        for frame in ordered:
            if frame.role in CITING:
                self._text_on[frame.page].append(frame)

    def read(self, frame: Frame, position: int) -> None:
        count = len(frame.lines)
        start = next((n for n in range(count) if self._opens(frame, n, position)), count)
        if start and self._continues(frame, position, start < count):
            start = 0
        if start:
            self.left_over[position] = start
        for n, line in enumerate(frame.lines[start:], start):
            if label := self._opens(frame, n, position):
                at_foot = bool(self._text_on[line.page]) and self._is_cited(label, line)
                self.notes.append(PrintedNote(label.text, [], at_foot))
                self._number = int(label.text) if label.text.isdigit() else self._number
                take_off(line, label.length)
            self.notes[-1].lines.append(line)
        self._last = frame if start < count else self._last

    def _opens(self, frame: Frame, n: int, position: int) -> Label | None:
        line = frame.lines[n]
        label = self._labels.get(line)
        if label is None or line.opens is False:
            return None
        if label.font in self._fonts or line.opens:
            return label
        in_turn = self._number > 0 and label.text == str(self._number + 1)
        if label.plain_to_see:
            opens = in_turn or (not self._fonts and self._starts_count(label, frame, line, position))
        elif self._fonts or self._is_within_note(frame, n, label):
            opens = False
        else:
            after_end = not n or frame.lines[n - 1].ends_sentence or label.text == "1"
            opens = in_turn or (after_end and self._starts_count(label, frame, line, position))
        return label if opens else None

    def _is_cited(self, label: Label, line: Line) -> bool:
        return is_cited(label.text, self._pages[line.page], self._cited, line.page)

    def _starts_count(self, label: Label, frame: Frame, line: Line, position: int) -> bool:
        """Whether a number out of turn opens a note: the first, or one after a gap or a fresh start."""
        at_foot = self._is_at_foot(frame)
        if at_foot and self._is_cited(label, line):
            return True
        earlier = any(label.text in found for found in reversed(self._cited[: line.page + 1]))
        if not label.plain_to_see:
            return earlier and label.text == "1" and self._closes_text(position)
        if earlier:
            return at_foot and (bool(self._text_on[line.page]) or self._closes_text(position))
        # Its marker is lost, so it must stand among notes and nearly count on.
        near = not label.text.isdigit() or label.text == "1" or abs(int(label.text) - self._number) < 4
        return near and at_foot and bool(self.notes) and line.page - self.notes[-1].lines[-1].page < 2

    def _is_within_note(self, frame: Frame, n: int, label: Label) -> bool:
        """A note's later line may start with a number too. Then it hangs, or the true note follows."""
        if not self.notes:
            return False
        line, note = frame.lines[n], self.notes[-1]
        later = (self._labels.get(other) for other in frame.lines[n + 1 : n + 15])
        again = (
            any(other and other.text == label.text for other in later) and not note.lines[-1].ends_sentence
        )
        return again or line.inset - note.lines[0].inset > 0.7 * line.size

    def _is_at_foot(self, frame: Frame) -> bool:
        below = (text for text in self._text_on[frame.page] if text.box.top > frame.box.top)
        return not any(text.box.shares_column(frame.box) and text.size > 1.03 * frame.size for text in below)

    def _closes_text(self, position: int) -> bool:
        roles = (frame.role for frame in islice(self._ordered, position, None))
        return next((role for role in roles if role in CITING or role in HEADING_LEVELS), None) not in CITING

    def _continues(self, frame: Frame, position: int, has_notes: bool) -> bool:
        """Whether a frame's first lines are the rest of the last note."""
        if self._last is None or frame.page - self._last.page > 2:
            return False
        before, end = self._ordered[position - 1], self.notes[-1].lines[-1]
        at_foot = self._is_at_foot(frame)
        if frame.lines[0].pinned or (has_notes and at_foot):
            return True
        unfinished = not end.ends_sentence or frame.text[:1].islower()
        is_text = frame.is_prose or frame.lines[-1].ends_sentence
        if before is self._last:
            # After a gap, what starts at the numbers' margin without a number is something else.
            hung = end is not self.notes[-1].lines[0] and end.inset - frame.lines[0].inset > 0.7 * end.size
            if hung and not unfinished and in_column(end, frame.lines[0]):
                return False
            if self.notes[-1].at_foot and before.page == frame.page and before.box.shares_column(frame.box):
                # Below an opener's footnotes stands its imprint.
                return frame.page > 0 and before.box.distance(frame.box) < 1.5 * frame.size
            # The labels of a diagram stand well below the notes.
            heads_column = frame.page > before.page or frame.box.top < before.box.bottom + 3 * frame.size
            return heads_column and (unfinished or is_text)
        # A bibliography in the same type starts at a heading, and goes on from there.
        in_section = before.role in HEADING_LEVELS or (position - 1 in self.left_over and before.is_prose)
        cut_off = unfinished and is_text and end.right - end.x1 < 3 * end.size
        return at_foot and not in_section and (cut_off or self._is_ruled_off(frame))

    def _is_ruled_off(self, frame: Frame) -> bool:
        paths = self._pages[frame.page].graphics.paths
        return any(path.height < 2 and 0 < frame.box.top - path.top < 2 * frame.size for path in paths)


def find_notes_heading(notes: Sequence[PrintedNote], frames: Sequence[Frame]) -> None:
    """The few words above the first endnote are its heading, whatever their type."""
    firsts = {note.lines[0].page: note for note in notes if note.label == "1"}
    nearest: dict[PrintedNote, Frame] = {}
    for frame in sorted(
        (frame for frame in frames if frame.page in firsts), key=lambda frame: frame.box.bottom
    ):
        note = firsts[frame.page]
        first = note.lines[0]
        over_it = frame.box.x0 < first.right and first.left - 30 < frame.box.x1
        if over_it and 0 < first.y - frame.box.bottom < 8 * frame.size:
            nearest[note] = frame
    for frame in nearest.values():
        # In the text's own type, a few words may just be its end.
        is_text = frame.role in (Role.TITLE, Role.NOTE) or (
            frame.role in CITING and not _NOTES.fullmatch(frame.text)
        )
        if len(frame.lines) == 1 and _HEADING.fullmatch(frame.text) and not is_text:
            frame.cast(Role.NOTES_HEADING)
