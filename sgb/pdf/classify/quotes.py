"""What is a displayed quotation: text that is set in or smaller, between the paragraphs of the running
text.
"""

from collections.abc import Iterator, Sequence

from sgb.pdf.classify.cases import Case, Sign, Survey
from sgb.pdf.classify.headings import CAPITALS, HEAVY, SENTENCE
from sgb.pdf.extract.records import ITALIC
from sgb.pdf.layout.numbers import BULLET, ITEM
from sgb.pdf.tolerances import LARGER, LARGEST_INDENT, SMALLEST_GAP, same_size
from sgb.roles import Role

# In ems of the body: how far a quotation is set in.
SMALLEST_INSET, LARGEST_INSET = 0.5, 14
# As a share of the column's width: how much of it a quotation's longest line fills, unless it is verse.
NARROWEST = 0.6

SET_IN = Sign(Role.QUOTE, 2.6, "is set in from the margin")
ONE_LINE = Sign(Role.QUOTE, 1.2, "is one line that is set in")
NARROWER = Sign(Role.QUOTE, 0.8, "is set in on the right too")
SMALL = Sign(Role.QUOTE, 1.3, "is smaller than the text")
SLANTED = Sign(Role.QUOTE, 0.6, "is in italics")
SPACED = Sign(Role.QUOTE, 0.8, "has space above it")
ANNOUNCED = Sign(Role.QUOTE, 1.3, "follows a colon")
GOES_ON = Sign(Role.QUOTE, 2.2, "goes on from a quotation")
TAGGED = Sign(Role.QUOTE, 4, "is tagged as a quotation")
LISTED = Sign(Role.QUOTE, -3, "is part of a list")
MID_SENTENCE = Sign(Role.QUOTE, -3, "goes on with the sentence of the text")
RUNS_ON = Sign(Role.QUOTE, -3, "ends in a sentence that goes on in the text")

DEEP = Sign(Role.QUOTE, -1.5, "is set in far with no space above it, as text beside a picture is")
HANGS = Sign(Role.QUOTE, -2, "hangs from a single full line, as the rest of an entry does")
HEADS = Sign(Role.QUOTE, -4, "is set like a heading")

IN_COLUMN = Sign(Role.QUOTE, -3, "has other text beside it, where a quotation has white space")

_FLOW = frozenset({Role.BODY, Role.QUOTE, Role.HEADING, Role.TITLE, Role.ENTRY, Role.AUTHOR, Role.LEAD})


def weigh_in_order(survey: Survey, ordered: Sequence[Case]) -> None:
    before: Case | None = None
    in_list = False
    for case in ordered:
        if case.favourite not in _FLOW:
            continue
        if (
            case.favourite is not Role.ENTRY
            and case.size < LARGER * survey.body.size
            and case.block.place == "text"
        ):
            in_list = _is_listed(case, before, in_list)
            for sign in list(_signs(case, before, in_list, survey)):
                case.add(sign)
            if (
                before
                and before.favourite is Role.QUOTE
                and case.favourite is Role.BODY
                and before.runs_into(case)
            ):
                before.add(RUNS_ON)
        before = case


def _is_item(text: str) -> bool:
    return bool(BULLET.match(text) or ITEM.match(text))


def _is_listed(case: Case, before: Case | None, in_list: bool) -> bool:
    """Whether it opens an item, or hangs below one."""
    if _is_item(case.first.text):
        return True
    if before is None or not (in_list or _is_item(before.last.text)) or case.first.inset < case.size / 2:
        return False
    return same_size(case.size, before.size) and (case.follows(before) or not before.last.ends_sentence)


def _inset(case: Case, survey: Survey) -> float:
    """In ems of the body, from the margin of the text."""
    left = column[0] if (column := survey.column_of(case)) else case.first.left
    return (case.box.x0 - left) / survey.body.size


def _signs(case: Case, before: Case | None, in_list: bool, survey: Survey) -> Iterator[Sign]:
    inset, small = _inset(case, survey), survey.is_small(case)
    set_in = SMALLEST_INSET < inset < LARGEST_INSET
    if any(
        tag.name == "BlockQuote" and tag.box.holds(case.box, case.size)
        for tag in survey.sheets[case.page].page.tags
    ):
        yield TAGGED
    if not set_in and (not small or survey.by_type):
        return
    quoted = before is not None and before.favourite is Role.QUOTE
    if before and quoted and same_size(case.size, before.size):
        aligned = abs(inset - _inset(before, survey)) < SMALLEST_INSET or (bool(case.lines[1:]) and set_in)
        # A paragraph's first line is set in too, but the text goes on from it.
        opens_text = not small and not case.lines[1:] and not case.ends_short and not case.last.ends_sentence
        if (aligned or small) and not opens_text:
            yield GOES_ON
    if set_in:
        yield SET_IN if case.lines[1:] else ONE_LINE
        left, right = survey.column_of(case) or (case.first.left, case.first.right)
        narrower = right - case.box.x1 > SMALLEST_INSET * survey.body.size and case.box.width > NARROWEST * (
            right - left
        )
        if narrower and case.lines[1:]:
            yield NARROWER
    if small:
        yield SMALL
    if case.style.face & ITALIC:
        yield SLANTED
    step = survey.step_above(case)
    if step is not None and step > SMALLEST_GAP and (case.lines[1:] or case.ends_short):
        yield SPACED
    if before and before.last.words.rstrip().endswith(":") and (case.lines[1:] or case.ends_short or small):
        yield ANNOUNCED
    elif before and before.favourite is Role.BODY and same_size(case.size, before.size):
        tight = step is not None and step < SMALLEST_GAP
        if not before.last.ends_sentence and (tight or (step is None and not before.ends_short)):
            yield MID_SENTENCE
        elif inset > LARGEST_INDENT and (tight or survey.by_type):
            yield DEEP
        elif tight and not before.ends_short and not before.lines[1:]:
            yield HANGS
    if (
        case.favourite is Role.HEADING
        and SENTENCE not in case.signs
        and (CAPITALS in case.signs or not small or HEAVY in case.signs or not set_in)
    ):
        yield HEADS
    if in_list and not quoted:
        yield LISTED
    if set_in and _has_text_to_its_left(case, survey):
        yield IN_COLUMN


def _has_text_to_its_left(case: Case, survey: Survey) -> bool:
    left = case.box.x0 - _inset(case, survey) * survey.body.size
    level = (
        other for other in survey.text[case.page] if other.box.distance(case.box) < 0 and other.lines[1:]
    )
    return any(left < other.box.x1 < case.box.x0 for other in level)
