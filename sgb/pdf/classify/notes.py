"""What is a note: at the foot of the page, at a chapter's end or at the back of the book, and where each starts."""

import re
from collections.abc import Sequence
from itertools import islice

from sgb.pdf.classify.cases import Case, Sign, Survey
from sgb.pdf.extract.records import BOLD, Box, Line
from sgb.pdf.layout.numbers import Label, cited_in, glued_number, label_of
from sgb.pdf.layout.sheets import rules_on
from sgb.pdf.layout.spacing import in_column
from sgb.pdf.tolerances import LARGEST_INDENT, MOST, NEXT_LINE, SAME_SIZE, SMALLER, same_size
from sgb.pdf.wording import NOTES
from sgb.roles import ILLUSTRATION, Role

# In ems: how far the first note stands below its rule, and how far a later line of a note hangs at least.
BELOW_RULE, HANG = 3.5, 0.7
# As a share of the page's width: the longest rule that can only be that of the notes.
SHORT_RULE = 0.45
# The count may skip so many numbers.
LARGEST_SKIP = 3
# A line that only looks like the start of a note is followed by the true one within so many lines.
LOOK_AHEAD = 15
# In ems: how far above the first endnote its heading stands.
HEADING_REACH = 8

CITED = Sign(Role.NOTE, 9, "starts with a number that the page cites, at the foot of a column")
COUNTS_ON = Sign(Role.NOTE, 7, "is set like the footnotes, and counts on from them")
AMONG_NOTES = Sign(Role.NOTE, 9, "stands below a footnote")
RULED_OFF = Sign(Role.NOTE, 9, "stands below the rule of the footnotes")
CARRIED_OVER = Sign(Role.NOTE, 7, "is set like the footnotes, and goes on with the last one")
ENDNOTE = Sign(Role.NOTE, 14, "counts from 1, as far as the markers before it do")
NO_NOTE = Sign(Role.NOTE, -40, "opens no note, and goes on with none")
NO_NOTE_LABEL = Sign(Role.LABEL, 11, "is in the notes' type, and no note")
HEADS_NOTES = Sign(Role.NOTES_HEADING, 30, "stands above the first endnote")

_FEW_WORDS = re.compile(r"[^\W\d_]{4,}( [^\W\d_]+){0,2}:?")
_TEXT = frozenset({Role.BODY, Role.QUOTE, Role.ENTRY, Role.LEAD, Role.SIDEBAR})


def weigh(survey: Survey) -> None:
    """Footnotes fill the foot of a column, from a number that the page cites or from the rule above it."""
    if survey.by_type:
        return
    feet = _Feet(survey)
    for page in range(len(survey.text)):
        feet.numbered(page)
    for page in range(len(survey.text)) if feet.sizes else ():
        feet.unnumbered(page)


class _Feet:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self.sizes: set[float] = set()
        self._separators: set[tuple[int, int]] = set()
        self._rules = [rules_on(sheet.page) for sheet in survey.sheets]

    def numbered(self, page: int) -> None:
        survey = self._survey
        for case in survey.text[page]:
            if case.at_foot or case.block.place != "text" or case.size > (1 + SAME_SIZE) * survey.body.size:
                continue
            small = survey.is_small(case)
            labels = [
                label for line in (case.lines if small else case.lines[:1]) if (label := label_of(line))
            ]
            if not labels or not _is_at_foot(case) or case.totals.get(Role.CAPTION, 0) > CITED.weight:
                continue
            if not (label := next((label for label in labels if self._is_cited(label, case, small)), None)):
                continue
            top, rule = self._top(case)
            # In the text's size, a numbered heading or item may happen to have the number of a marker.
            if not small and (
                case.first.style & BOLD or not (rule or (label.set_off and self._is_set_off(case, label)))
            ):
                continue
            self.sizes.add(case.size)
            if rule and rule.width < SHORT_RULE * survey.sheets[page].page.width:
                self._separators.add(_shape(rule))
            _mark(case, CITED)
            if rule and top is not case:
                _mark(top, RULED_OFF)

    def _is_set_off(self, case: Case, label: Label) -> bool:
        later = (other for other in self._survey.text[case.page] if other.size < (1 - SAME_SIZE) * case.size)
        again = any((own := label_of(other.first)) and own.text == label.text for other in later)
        # On a first page, affiliations are numbered and set off as well.
        return case.above is not None and not case.follows(case.above) and case.page > 0 and not again

    def _is_cited(self, label: Label, case: Case, small: bool) -> bool:
        survey, page = self._survey, case.page
        if label.text in survey.cited[page]:
            return True
        if not (small or label.set_off):
            return False
        pattern = glued_number(label.text)
        larger = (
            other
            for other in survey.text[page]
            if other.size > case.size or (not small and other.box.top < case.box.top)
        )
        glued = (
            line.text
            for other in larger
            for line in other.lines
            if label.text in line.text or not line.text.isascii()
        )
        # References are cited in square brackets, and have no place at the foot.
        return any(
            (found := pattern.search(text)) and (found[0][0] != "[" or label.set_off) for text in glued
        )

    def _top(self, case: Case) -> tuple[Case, Box | None]:
        """The first block below the rule of the notes: the rest of the last page's note may come first."""
        while True:
            above, first = case.above, case.first
            highest = max(above.last.y + 0.3 * first.size if above else 0, first.y - BELOW_RULE * first.size)
            for rule in self._rules[case.page]:
                if (
                    highest < rule.top < first.y - 0.6 * first.size
                    and abs(rule.x0 - first.left) < LARGEST_INDENT * first.size
                ):
                    return case, rule
            if not (
                above
                and same_size(above.size, case.size)
                and first.y - above.last.y < (NEXT_LINE + 0.4) * first.size
            ):
                return case, None
            case = above

    def unnumbered(self, page: int) -> None:
        """What no marker on its own page tells: the rest of a long note, and notes whose marker is elsewhere."""
        survey = self._survey
        before = [case for cases in survey.text[max(page - 2, 0) : page] for case in cases if case.at_foot]
        end = max(
            before,
            key=lambda case: (case.page, case.box.x0 // (case.box.width + 1), case.last.y),
            default=None,
        )
        for case in reversed(survey.text[page]):
            if (
                case.at_foot
                or not any(same_size(case.size, size) for size in self.sizes)
                or not _is_at_foot(case)
            ):
                continue
            if case.totals.get(Role.CAPTION, 0) > CITED.weight or case.block.place != "text":
                continue
            top, rule = self._top(case)
            small = survey.is_small(case)
            if rule and (top.above is not None or small) and _shape(rule) in self._separators:
                _mark(top, RULED_OFF)
            elif not small or not end:
                continue
            elif self._counts_on(case, before):
                _mark(case, COUNTS_ON)
            elif self._is_rest(case, end):
                _mark(case, CARRIED_OVER)

    def _counts_on(self, case: Case, before: Sequence[Case]) -> bool:
        label = label_of(case.first)
        if not (label and label.text.isdecimal() and case.above):
            return False
        earlier = {own.text for other in before for line in other.lines if (own := label_of(line))}
        return str(int(label.text) - 1) in earlier and label.text not in earlier

    def _is_rest(self, case: Case, end: Case) -> bool:
        """Whether this goes on from the note that ended the page or column before."""
        above, below = case.above, case.below
        if above is None or not same_size(case.size, end.size):
            return False
        cut_off = not end.last.ends_sentence and not end.ends_short
        gap = case.first.y - above.last.y
        if below is None:
            return (
                cut_off
                and gap > NEXT_LINE * case.size
                and (case.first.text[0].islower() or not above.text.endswith(":"))
            )
        if not below.at_foot or self._top(below)[0] is below:
            return False
        # A quotation in the same size is further from the notes than from the text that leads up to it.
        step = below.first.y - case.last.y
        tight = case.follows(below) or step < min(NEXT_LINE * case.size, gap) or CARRIED_OVER in below.signs
        return tight or (cut_off and step < gap)


def _is_at_foot(case: Case) -> bool:
    """Whether nothing larger stands below it in its column."""
    other, largest = case.below, (1 + SAME_SIZE) * case.size
    while other and not other.at_foot:
        # Affiliations may be as large as the text below them, but are in another font.
        other_text = (
            other.size > SMALLER * case.size and other.style.family != case.style.family and other.lines[7:]
        )
        if (other.size > largest and (other.lines[1:] or other.below)) or other_text:
            return False
        other = other.below
    return True


def _mark(case: Case, sign: Sign) -> None:
    """All that stands below a footnote belongs to the notes."""
    other: Case | None = case
    while other and other.size < (1 + SAME_SIZE) * case.size:
        if not other.at_foot:
            other.at_foot = True
            other.add(sign if other is case else AMONG_NOTES)
        other = other.below


def _shape(rule: Box) -> tuple[int, int]:
    return round(rule.x0 / 3), round(rule.width / 3)


def weigh_in_order(survey: Survey, ordered: list[Case]) -> None:
    """Finds the endnotes, and then where each note starts. A block that is only partly a note is cut in two."""
    if not survey.by_type:
        _endnotes(survey, ordered)
    _Walk(survey, ordered).run()
    _headings(survey, ordered)


def _endnotes(survey: Survey, ordered: Sequence[Case]) -> None:
    # How many markers of each number have no note yet.
    open_markers: dict[str, int] = {}
    page, under_heading = -1, False
    for start, case in enumerate(ordered):
        for earlier in range(page + 1, case.page + 1):
            at_foot = {
                own.text
                for other in survey.text[earlier]
                if other.at_foot and not other.listed
                for line in other.lines
                if (own := label_of(line))
            }
            answered = (
                at_foot
                if any(survey.is_body(other) and not other.at_foot for other in survey.text[earlier])
                else set()
            )
            for number in survey.cited[earlier] - answered:
                open_markers[number] = open_markers.get(number, 0) + 1
        page = max(page, case.page)
        if case.favourite in (Role.HEADING, Role.TITLE) or len(case.lines) == 1:
            under_heading = bool(NOTES.fullmatch(case.text)) or (
                under_heading and case.favourite is not Role.TITLE
            )
        if case.listed or ENDNOTE in case.signs or case.favourite is Role.TITLE:
            continue
        first = next(
            (
                n
                for n, line in enumerate(case.lines[:12])
                if (own := label_of(line)) and own.text in ("1", "i")
            ),
            None,
        )
        if first is None or (first and not under_heading):
            continue
        before = ordered[start - 1] if start else case
        headed = before.favourite in (Role.HEADING, Role.TITLE) or NOTES.fullmatch(before.text) is not None
        if (
            case.favourite is Role.HEADING
            and (case.first.style & BOLD or not case.lines[1:] or not under_heading)
            and not headed
        ):
            continue
        run, count = _run(ordered, start)
        if (
            case.at_foot
            and not under_heading
            and all(other.at_foot and other.page == case.page for other in run)
        ):
            continue
        answered_count = sum(open_markers.get(str(number), 0) > 0 for number in range(1, count + 1))
        named = NOTES.fullmatch(before.text) is not None or (under_heading and count > 1)
        if count and (named or _answers(survey, run, count, answered_count, headed)):
            for other in run:
                other.at_foot = False
                other.add(ENDNOTE)
            for number in map(str, range(1, count + 1)):
                open_markers[number] = max(open_markers.get(number, 0) - 1, 0)


def _run(ordered: Sequence[Case], start: int) -> tuple[list[Case], int]:
    """The blocks that count on from this one, and how far they get."""
    size, count = ordered[start].size, 0
    run: list[Case] = []
    for case in islice(ordered, start, None):
        numbers = [
            int(label.text) for line in case.lines if (label := label_of(line)) and label.text.isdecimal()
        ]
        goes_on = (
            bool(numbers)
            and numbers[0] == count + 1
            and label_of(case.first) is not None
            and not case.first.style & BOLD
        )
        display = (
            case.favourite in (Role.HEADING, Role.TITLE)
            and not case.block.run_in
            and not (run and case.follows(run[-1]) and not run[-1].last.ends_sentence)
        )
        if case.size > (1 + SAME_SIZE) * size or case.listed or (display and not goes_on):
            break
        if (
            run
            and count > 1
            and numbers[:1] == [1]
            and label_of(case.first)
            and count + 1 not in numbers
            and 2 in numbers
        ):
            break
        run.append(case)
        for number in numbers:
            count = number if count < number <= count + LARGEST_SKIP else count
    return run, count


def _answers(survey: Survey, run: list[Case], count: int, answered: int, headed: bool) -> bool:
    # A numbered list in the text has markers in it, or markers after it that count on.
    near = set().union(*survey.cited[run[0].page : run[-1].page + 3])
    counts_on = {str(count + 1), str(count + 2)} <= near
    citing = bool(cited_in([line for case in run for line in case.lines]))
    plain = count > 1 and not citing
    return answered >= MOST * count and not counts_on and (plain or (headed and survey.is_small(run[0])))


class _Walk:
    """Goes through the blocks that may be notes, in reading order, and follows their count."""

    def __init__(self, survey: Survey, ordered: list[Case]) -> None:
        self._survey, self._ordered = survey, ordered
        lines = (line for case in ordered if case.favourite is Role.NOTE for line in case.lines)
        self._labels = {line: label for line in lines if (label := label_of(line))}
        # Where numbers have a font of their own, the numbers of a map's legend are none.
        fonts = {label.font for label in self._labels.values()}
        self._fonts = {font for font in fonts if survey.types and survey.types.is_marker_font(font)}
        self._number = 0
        # The first and the last line of the last note, and the block that holds its end.
        self._opening: Line | None = None
        self._end: Case | None = None
        self._cited: set[str] = set()
        self._page = -1

    def run(self) -> None:
        walked: list[Case] = []
        for case in self._ordered:
            if case.favourite is Role.NOTE:
                self._cited.update(*self._survey.cited[self._page + 1 : case.page + 1])
                self._page = max(self._page, case.page)
                walked += self._read(case, walked[-1] if walked else case)
            else:
                walked.append(case)
        self._ordered[:] = walked

    def _read(self, case: Case, before: Case) -> list[Case]:
        starts = []
        continues = None
        for position, line in enumerate(case.lines):
            if (label := self._labels.get(line)) and self._opens(case, position, label):
                if continues is None:
                    continues = not position or self._continues(case, before, True)
                starts.append(position)
                self._opening = line
                self._number = int(label.text) if label.text.isdecimal() else self._number
        if continues or (not starts and self._continues(case, before, False)):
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
        if self._fonts and (label.font in self._fonts or not label.set_off):
            return label.font in self._fonts
        number = int(label.text) if label.text.isdecimal() else 0
        in_turn = self._number > 0 and number == self._number + 1
        if self._fonts or (label.set_off and in_turn):
            return in_turn
        if not label.set_off and self._is_within_note(case, position, label):
            return False
        after_end = not position or case.lines[position - 1].ends_sentence or label.set_off
        if in_turn or not after_end:
            return in_turn or (number == 1 and not self._number)
        near = 0 < number - self._number <= LARGEST_SKIP and self._number > 0
        if ENDNOTE in case.signs:
            return (
                number == 1
                and (
                    not position
                    or not self._number
                    or label.set_off
                    or self._end is None
                    or ENDNOTE not in self._end.signs
                )
            ) or (near and not self._follows(case, position, str(self._number + 1)))
        survey = self._survey
        if survey.by_type and not _is_at_foot(case):
            return False
        on_page = label.text in survey.cited[case.page] or (CITED in case.signs and not position)
        return (
            on_page
            or (label.set_off and (near or not number or label.text in self._cited))
            or (near and not position)
        )

    def _follows(self, case: Case, position: int, number: str) -> bool:
        later = (self._labels.get(line) for line in case.lines[position + 1 : position + LOOK_AHEAD])
        return any(label and label.text == number for label in later)

    def _is_within_note(self, case: Case, position: int, label: Label) -> bool:
        """A note's later line may start with a number too. Then it hangs, or the true note follows."""
        if self._opening is None:
            return False
        line = case.lines[position]
        above = case.lines[position - 1] if position else self._end.last if self._end else None
        unfinished = above is not None and not above.ends_sentence and above.right - above.x1 < 3 * above.size
        shift = (line.inset - self._opening.inset) / line.size
        # Longer numbers start further left.
        misaligned = shift > HANG or (shift < -2 * HANG and unfinished)
        return (misaligned and (unfinished or position > 0)) or (
            unfinished and self._follows(case, position, label.text)
        )

    def _continues(self, case: Case, before: Case, has_notes: bool) -> bool:
        """Whether a block's first lines are the rest of the last note."""
        end, opening = self._end, self._opening
        if end is None or opening is None or case.page - end.page > 2:
            return False
        unfinished = not end.last.ends_sentence or case.first.text[0].islower()
        if before is end and case.follows(end):
            return True
        if before is end and in_column(end.last, case.first):
            gap = case.box.top - end.box.bottom
            # After a gap, what starts at the numbers' margin without a number is something else.
            hung = end.last is not opening and end.last.inset - case.first.inset > HANG * case.size
            # Below an opener's footnotes stands its imprint, and the labels of a diagram stand well below.
            near = gap < (1.5 if end.at_foot else 3) * case.size and not (end.at_foot and case.page == 0)
            smaller = end.at_foot and case.size < (1 - SAME_SIZE) * end.size
            return (
                near and not smaller and (unfinished or not hung) and (has_notes or self._is_text(case))
            ) or (has_notes and case.page > 0)
        if not self._survey.by_type:
            return (
                ENDNOTE in case.signs
                or not end.at_foot
                or before is not end
                or case.page > end.page
                or unfinished
                or has_notes
            )
        if has_notes and _is_at_foot(case):
            return True
        if before is end:
            return unfinished or self._is_text(case)
        cut_off = unfinished and self._is_text(case) and not end.ends_short
        return cut_off and _is_at_foot(case) and before.favourite is not Role.HEADING

    def _is_text(self, case: Case) -> bool:
        return not self._survey.by_type or case.is_prose or case.last.ends_sentence


def _headings(survey: Survey, ordered: Sequence[Case]) -> None:
    """The few words above the first endnote are its heading, whatever their type."""
    for position, case in enumerate(ordered):
        if (
            case.starts[:1] != (0,)
            or case.at_foot
            or not ((label := label_of(case.first)) and label.text == "1")
        ):
            continue
        first = case.first
        over = [
            other
            for other in (*ordered[max(position - 1, 0) : position], *survey.cases[case.page])
            if other.box.x0 < first.right
            and first.left - 3 * other.size < other.box.x1
            and other.page == case.page
            if 0 < first.y - other.last.y < HEADING_REACH * other.size
        ]
        heading = max(over, key=lambda other: other.box.bottom, default=None)
        if heading and len(heading.lines) == 1 and heading.favourite is not Role.TITLE and not heading.starts:
            # In the text's own type, a few words may just be its end.
            any_words = survey.by_type and (
                heading.favourite not in _TEXT or heading.favourite in ILLUSTRATION
            )
            if (_FEW_WORDS if any_words else NOTES).fullmatch(heading.text):
                heading.add(HEADS_NOTES)
