"""Follows the count through the blocks that may be notes.

It finds where each starts, and what is none after all.
"""

import re
from collections.abc import Sequence

from sgb.pdf.classify.cases import Case, Sign, Survey
from sgb.pdf.classify.notes import CITED, ENDNOTE, LARGEST_SKIP, is_at_foot
from sgb.pdf.extract.records import Line
from sgb.pdf.layout.numbers import Label, label_of
from sgb.pdf.layout.spacing import in_column
from sgb.pdf.tolerances import SMALLER
from sgb.pdf.wording import NOTES
from sgb.roles import PROSE, Role

# In ems: how far a later line of a note hangs at least, and how much room a line leaves that is cut off.
HANG, CUT_OFF = 0.7, 3
# In ems: the most white space within a footnote and within an endnote.
FOOTNOTE_GAP, ENDNOTE_GAP = 1.5, 3
# A line that only looks like the start of a note is followed by the true one within so many lines.
LOOK_AHEAD = 15
# A note goes on within so many pages.
REACH = 2
# In ems: how far above the first endnote its heading stands, and how far to its left.
HEADING_REACH, HEADING_OFFSET = 8, 3

NO_NOTE = Sign(Role.NOTE, -40, "opens no note, and goes on with none")
NO_NOTE_LABEL = Sign(Role.LABEL, 11, "is in the notes' type, and no note")
HEADS_NOTES = Sign(Role.NOTES_HEADING, 30, "stands above the first endnote")

_FEW_WORDS = re.compile(r"[^\W\d_]{4,}( [^\W\d_]+){0,2}:?")


def weigh_in_order(survey: Survey, ordered: list[Case]) -> None:
    """A block that is only partly a note is cut in two."""
    count = _Count(survey, ordered)
    walked: list[Case] = []
    for case in ordered:
        walked += count.read(case, walked[-1] if walked else case) if case.favourite is Role.NOTE else [case]
    ordered[:] = walked
    for case in ordered:
        if case.starts[:1] == (0,) and not case.at_foot and count.labels[case.first].value == 1:
            _weigh_heading(survey, case.first)


class _Count:
    def __init__(self, survey: Survey, ordered: Sequence[Case]) -> None:
        self._survey = survey
        self.labels = {
            line: label
            for case in ordered
            if case.favourite is Role.NOTE
            for line in case.lines
            if (label := label_of(line, bare=ENDNOTE in case.signs))
        }
        # Where numbers have a font of their own, the numbers of a map's legend are none.
        fonts = {label.font for label in self.labels.values()}
        self._fonts = {font for font in fonts if survey.types and survey.types.is_marker_font(font)}
        self._number = 0
        # The first line of the last note, and the block that holds its end.
        self._opening: Line | None = None
        self._end: Case | None = None
        # The markers up to this page.
        self._cited: set[str] = set()
        self._page = -1

    def read(self, case: Case, before: Case) -> list[Case]:
        self._cited.update(*self._survey.cited[self._page + 1 : case.page + 1])
        self._page = max(self._page, case.page)
        opening, starts = self._opening, []
        for position, line in enumerate(case.lines):
            if (label := self.labels.get(line)) and self._opens(case, position, label):
                starts.append(position)
                self._opening, self._number = line, label.value or self._number
        if starts[:1] == [0] or (opening and self._continues(case, before, opening, bool(starts))):
            case.starts, self._end = tuple(starts), case
            return [case]
        parts = [case]
        if starts:
            # The block itself stays, since pictures may be anchored to it.
            parts.append(rest := case.part(starts[0], len(case.lines)))
            rest.starts, self._end = tuple(start - starts[0] for start in starts), rest
            case.cut(starts[0])
        case.at_foot = False
        case.add(NO_NOTE)
        if self._survey.by_type:
            case.add(NO_NOTE_LABEL)
        return parts

    def _opens(self, case: Case, position: int, label: Label) -> bool:
        ahead = label.value - self._number if self._number else 0
        if self._fonts:
            return label.font in self._fonts or (label.set_off and ahead == 1)
        if not label.set_off and self._is_within_note(case, position, label):
            return False
        if ahead == 1 or (label.value == 1 and not self._number):
            return True
        if position and not (label.set_off or case.lines[position - 1].ends_sentence):
            return False
        near = 0 < ahead <= LARGEST_SKIP
        if ENDNOTE in case.signs:
            afresh = label.value == 1 and (
                not position or label.set_off or self._end is None or ENDNOTE not in self._end.signs
            )
            return afresh or (near and not self._follows(case, position, self._number + 1))
        if label.text in self._survey.cited[case.page] or (not position and (near or CITED in case.signs)):
            return is_at_foot(case)
        return label.set_off and (near or not label.value or label.text in self._cited) and is_at_foot(case)

    def _follows(self, case: Case, position: int, number: int) -> bool:
        later = (self.labels.get(line) for line in case.lines[position + 1 : position + LOOK_AHEAD])
        return any(label and label.value == number for label in later)

    def _is_within_note(self, case: Case, position: int, label: Label) -> bool:
        """A note's later line may start with a number too. Then it hangs, or the true note follows."""
        if self._opening is None:
            return False
        line = case.lines[position]
        above = case.lines[position - 1] if position else (self._end or case).last
        cut_off = not above.ends_sentence and above.right - above.x1 < CUT_OFF * above.size
        shift = (line.inset - self._opening.inset) / line.size
        # Longer numbers start further left.
        if (shift > HANG and (cut_off or position > 0)) or (shift < -2 * HANG and cut_off):
            return True
        return cut_off and self._follows(case, position, label.value)

    def _continues(self, case: Case, before: Case, opening: Line, has_notes: bool) -> bool:
        """Whether a block's first lines are the rest of the note that starts at `opening`."""
        end, by_type = self._end, self._survey.by_type
        if end is None or case.page - end.page > REACH:
            return False
        unfinished = not end.last.ends_sentence or case.first.text[0].islower()
        is_text = not by_type or case.is_prose or case.last.ends_sentence
        if before is end and in_column(end.last, case.first):
            return (
                case.follows(end)
                or (has_notes and case.page > 0)
                or (is_text and _goes_on_below(end, case, opening, unfinished))
            )
        if case.at_foot or ENDNOTE in case.signs:
            # Beside an opener's footnotes stands its imprint.
            return not end.at_foot or before is not end or case.page > end.page or unfinished or has_notes
        if before is end or (has_notes and is_at_foot(case)):
            return has_notes or unfinished or is_text
        return (
            unfinished
            and is_text
            and not end.ends_short
            and is_at_foot(case)
            and before.favourite is not Role.HEADING
        )


def _goes_on_below(end: Case, case: Case, opening: Line, unfinished: bool) -> bool:
    """Below an opener's footnotes stands its imprint, and the labels of a diagram stand well below."""
    if end.at_foot and (case.page == 0 or case.size < SMALLER * end.size):
        return False
    # After a gap, what starts at the numbers' margin without a number is something else.
    hung = end.last is not opening and end.last.inset - case.first.inset > HANG * case.size
    near = case.box.top - end.box.bottom < (FOOTNOTE_GAP if end.at_foot else ENDNOTE_GAP) * case.size
    return near and (unfinished or not hung)


def _weigh_heading(survey: Survey, first: Line) -> None:
    """The few words above the first endnote are its heading, whatever their type."""
    over = [
        case
        for case in survey.cases[first.page]
        if case.box.x0 < first.right and first.left - HEADING_OFFSET * case.size < case.box.x1
        if 0 < first.y - case.last.y < HEADING_REACH * case.size
    ]
    heading = max(over, key=lambda case: case.box.bottom, default=None)
    if heading and not heading.lines[1:] and heading.favourite is not Role.TITLE and not heading.starts:
        # In the text's own type, a few words may just be its end.
        any_words = survey.by_type and heading.favourite not in PROSE
        if (_FEW_WORDS if any_words else NOTES).fullmatch(heading.text):
            heading.add(HEADS_NOTES)
