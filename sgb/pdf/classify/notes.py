"""What is a note: at the foot of the page, at a chapter's end or at the back of the book."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from sgb.pdf.classify.cases import Case, Sign, Survey
from sgb.pdf.extract.records import BOLD, Box
from sgb.pdf.layout.numbers import Label, cited_in, glued_numbers, label_of
from sgb.pdf.layout.sheets import rules_on
from sgb.pdf.tolerances import (
    LARGEST_INDENT,
    LONG_LINE,
    MOST,
    NEXT_LINE,
    SAME_SIZE,
    SHORTEST_PARAGRAPH,
    SMALLER,
    UNDERLINING,
    same_size,
)
from sgb.pdf.wording import NOTES
from sgb.roles import HEADER, Role

# In ems: the widest step from one note to the next.
NEXT_NOTE = 2.2
# In points: rules that differ less are alike.
RULE_STEP = 3
# Markers that count on are looked for so many pages further.
PAGES_AHEAD = 2

# In ems: how far the first note stands below its rule.
BELOW_RULE = 3.5
# As a share of the page's width: the longest rule that can only be that of the notes.
SHORT_RULE = 0.45
# The count may skip so many numbers.
LARGEST_SKIP = 3
# In lines: a note without a number, before the first that has one.
LONGEST_PREAMBLE = 12

CITED = Sign(Role.NOTE, 9, "starts with a number that the page cites, at the foot of a column")
COUNTS_ON = Sign(Role.NOTE, 7, "is set like the footnotes, and counts on from them")
AMONG_NOTES = Sign(Role.NOTE, 9, "stands below a footnote")
RULED_OFF = Sign(Role.NOTE, 9, "stands below the rule of the footnotes")
CARRIED_OVER = Sign(Role.NOTE, 7, "is set like the footnotes, and goes on with the last one")
ENDNOTE = Sign(Role.NOTE, 14, "counts from 1, as far as the markers before it do")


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
            if not labels or not is_at_foot(case) or case.totals.get(Role.CAPTION, 0) > CITED.weight:
                continue
            if not (label := next((label for label in labels if self._is_cited(label, case, small)), None)):
                continue
            top, rule = self._top(case)
            # In the text's size, a numbered heading or item may happen to have the number of a marker.
            if not small and (
                case.first.style & BOLD
                or self._is_taken(case, label)
                or not (rule or _is_set_off(case, label))
            ):
                continue
            self.sizes.add(case.size)
            if rule and rule.width < SHORT_RULE * survey.sheets[page].page.width:
                self._separators.add(_shape(rule))
            _mark(case, CITED)
            if rule and top is not case:
                _mark(top, RULED_OFF)

    def _is_taken(self, case: Case, label: Label) -> bool:
        """Whether smaller type on the page starts with the same number."""
        smaller = (other for other in self._survey.text[case.page] if other.size < SMALLER * case.size)
        return any((own := label_of(other.first)) and own.text == label.text for other in smaller)

    def _is_cited(self, label: Label, case: Case, small: bool) -> bool:
        survey, page = self._survey, case.page
        if label.text in survey.cited[page]:
            return True
        if not (small or label.set_off):
            return False
        larger = (
            other
            for other in survey.text[page]
            if other.size > case.size or (not small and other.box.top < case.box.top)
        )
        glued = (line.text for other in larger for line in other.lines)
        # References are cited in square brackets, and have no place at the foot.
        return any(
            found[0][0] != "[" or label.set_off for text in glued for found in glued_numbers(label.text, text)
        )

    def _top(self, case: Case) -> tuple[Case, Box | None]:
        """The first block below the rule of the notes: the rest of the last page's note may come first."""
        while True:
            above, first = case.above, case.first
            highest = max(
                above.last.y + UNDERLINING * first.size if above else 0, first.y - BELOW_RULE * first.size
            )
            for rule in self._rules[case.page]:
                if (
                    highest < rule.top < first.y - first.size / 2
                    and abs(rule.x0 - first.left) < LARGEST_INDENT * first.size
                ):
                    return case, rule
            if not (
                above and same_size(above.size, case.size) and first.y - above.last.y < NEXT_NOTE * first.size
            ):
                return case, None
            case = above

    def unnumbered(self, page: int) -> None:
        """What no marker on its own page tells: the rest of a long note, and notes whose marker is
        elsewhere.
        """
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
                or not is_at_foot(case)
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
            elif (rule and top.above) or self._is_rest(case, end):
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


def _is_set_off(case: Case, label: Label) -> bool:
    # On a first page, affiliations are numbered and set off as well.
    return label.set_off and case.above is not None and not case.follows(case.above) and case.page > 0


def is_at_foot(case: Case) -> bool:
    """Whether nothing larger stands below it in its column."""
    other, largest = case.below, (1 + SAME_SIZE) * case.size
    while other and not other.at_foot:
        # Affiliations may be as large as the text below them, but are in another font.
        other_text = (
            other.size > SMALLER * case.size
            and other.style.family != case.style.family
            and len(other.lines) >= 2 * SHORTEST_PARAGRAPH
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
    return round(rule.x0 / RULE_STEP), round(rule.width / RULE_STEP)


def weigh_in_order(survey: Survey, ordered: Sequence[Case]) -> None:
    """Endnotes count from 1, under a heading that names them, or as far as the markers before them do."""
    if survey.by_type:
        return
    # The markers that have no note yet.
    waiting: Counter[str] = Counter()
    page, in_notes = -1, False
    for start, case in enumerate(ordered):
        for earlier in range(page + 1, case.page + 1):
            waiting.update(survey.cited[earlier] - _footnotes_on(survey, earlier))
        page = max(page, case.page)
        if not case.lines[1:] or case.favourite is Role.TITLE:
            in_notes = bool(NOTES.fullmatch(case.text)) or (in_notes and case.favourite is not Role.TITLE)
        if case.listed or ENDNOTE in case.signs or case.favourite in HEADER:
            continue
        # At the back of a book, a note without a number may come first.
        labels = (label_of(line, bare=in_notes) for line in case.lines[: LONGEST_PREAMBLE if in_notes else 1])
        if not any(label and label.value == 1 for label in labels) or _is_display(case, None):
            continue
        before = ordered[start - 1] if start else case
        run, numbers = _run(ordered, start, in_notes)
        named = NOTES.fullmatch(before.text) is not None or (in_notes and len(numbers) > 1)
        at_foot = all(other.at_foot and other.page == case.page for other in run)
        answered = sum(waiting[number] > 0 for number in numbers) >= MOST * len(numbers)
        after = ordered[start + len(run) :][:1]
        if named or (answered and not at_foot and _is_section(survey, before, run, after, len(numbers))):
            for other in run:
                other.at_foot = False
                other.add(ENDNOTE)
            waiting -= Counter(numbers)


def _footnotes_on(survey: Survey, page: int) -> set[str]:
    cases = survey.text[page]
    if not any(survey.is_body(case) and not case.at_foot for case in cases):
        return set()
    lines = (line for case in cases if case.at_foot for line in case.lines)
    return {label.text for line in lines if (label := label_of(line))}


def _is_display(case: Case, before: Case | None) -> bool:
    """Whether it heads notes. A note's own first line may be in italics, and so may a later one."""
    if case.favourite not in (Role.HEADING, Role.TITLE) or case.block.run_in:
        return False
    goes_on = (
        before is not None and case.follows(before) and not (before.last.ends_sentence and case.style.face)
    )
    is_note = label_of(case.first) is not None and len(case.text) > LONG_LINE and not case.style.face & BOLD
    return not goes_on and not (is_note and case.bookmark is None)


def _run(ordered: Sequence[Case], start: int, bare: bool) -> tuple[list[Case], list[str]]:
    """The blocks that count on from this one, and the numbers that they reach.

    These may stand `bare` on a line.
    """
    size, count = ordered[start].size, 0
    run: list[Case] = []
    numbers = []
    for case in islice(ordered, start, None):
        labels = [label for line in case.lines if (label := label_of(line, bare))]
        values = [label.value for label in labels]
        in_turn = (
            count > 1 and values[:1] == [count + 1] and same_size(case.size, size) and case.bookmark is None
        )
        # A scan's text layer calls some lines bold.
        is_note = in_turn and (not case.style.face & BOLD or (bare and len(case.text) > LONG_LINE))
        display = _is_display(case, run[-1] if run else None) and not is_note
        # A scan's text layer gives a few words another size.
        larger = case.size > (1 + SAME_SIZE) * size and len(case.text) > LONG_LINE
        afresh = count > 1 and values[:2] == [1, 2] and count + 1 not in values
        if run and (larger or display or afresh or case.listed):
            break
        run.append(case)
        for label in labels:
            if count < label.value <= count + LARGEST_SKIP:
                count = label.value
                numbers.append(label.text)
    return run, numbers


def _is_section(survey: Survey, before: Case, run: list[Case], after: Sequence[Case], count: int) -> bool:
    """A numbered list in the text has markers in it, or text below it, or markers after it that count on."""
    near = set().union(*survey.cited[run[0].page : run[-1].page + 1 + PAGES_AHEAD])
    if {str(count + 1), str(count + 2)} <= near or (any(map(survey.is_text, after)) and run[-1].below):
        return False
    headed = before.favourite in (Role.HEADING, Role.TITLE) and survey.is_small(run[0])
    return headed or (count > 1 and not cited_in([line for case in run for line in case.lines]))
