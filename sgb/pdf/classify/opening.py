"""Finds where an article's text starts, after its title, its abstracts and all that goes with them."""

import re
from collections.abc import Sequence
from itertools import takewhile

from sgb.pdf.classify.cases import Case, Survey
from sgb.pdf.classify.names import is_byline
from sgb.pdf.extract.lines import family
from sgb.pdf.extract.records import BOLD, ITALIC
from sgb.pdf.layout.numbers import numbering_of
from sgb.pdf.tolerances import (
    LARGER,
    LONGEST_NAME,
    SAME_SIZE,
    SHORTEST_PARAGRAPH,
    SMALLER,
    SMALLEST_INDENT,
    same_size,
)
from sgb.pdf.wording import ABSTRACT, ARTICLE_HISTORY, IMPRINT, INTRODUCTION, KEYWORDS, SUMMARY
from sgb.roles import Role

# In ems: how much narrower or wider than the text an abstract is to show it, and how far centred
# lines are set in.
NARROWER, WIDER, CENTRED_INSET = 1.5, 3, 5
# So many blocks may stand between a label and its abstract, or between an abstract and its end.
NEAR = 5

# The text starts within this many pages, or the file has no front matter that we could tell.
FRONT_PAGES = 4
# In letters: a label is shorter than the first, and an abstract longer than the second.
LONGEST_LABEL, SHORTEST_ABSTRACT = 25, 200
# As multiples of the body's size.
SMALLEST_ABSTRACT, LARGEST_ABSTRACT = 0.8, 1.5
# In lines: a passage in italics before the text is an epigraph if it is shorter.
LONGEST_EPIGRAPH = 6
# In lines: a longer passage in nearly the body's type is the text.
LONGEST_NEARLY = 22
# As a share of the words: so many are in lower case in sentences, and fewer in names and addresses.
FLOWING = 0.35
# So many blocks are looked ahead for the end of an abstract, and back for the first heading.
AHEAD, BACK = 9, 5

_RUN_IN = re.compile(r"[^\W\d]+([ /-][^\W\d]+){0,3}:")


def text_start(ordered: Sequence[Case], survey: Survey) -> int:
    """The position of the first block of the text proper, with the headings above it left out."""
    cases = list(takewhile(lambda case: case.page < ordered[0].page + FRONT_PAGES, ordered))
    position = 0
    while position < len(cases):
        if ABSTRACT.match(cases[position].text) and not _is_section(cases, position, survey):
            position += abstract_length(cases[position:], survey)
        elif _is_about_the_text(cases[position]):
            position += 1 + _is_bare_label(cases[position])
        elif _opens_text(cases, position, survey):
            return position - (position > 0 and cases[position - 1].block.run_in)
        else:
            position += 1
    return next((n for n, case in enumerate(cases) if _is_first_heading(case) and n), 0)


def _is_section(cases: Sequence[Case], position: int, survey: Survey) -> bool:
    """A summary that is set like the sections after it, and has no keywords, is the first of them."""
    label, after = cases[position], cases[position + 1 :]
    alike = any(
        case.style == label.style and not ABSTRACT.match(case.text) for case in after if _is_heading(case)
    )
    others = any(KEYWORDS.match(case.text) or INTRODUCTION.match(case.text) for case in after)
    return bool(SUMMARY.fullmatch(label.text)) and alike and not others and survey.is_body(after[0])


def first_heading(text: Sequence[Case], start: int, title: Sequence[Case], survey: Survey) -> int:
    """The headings above the first paragraph belong to the text, and so does an epigraph below them."""
    headings = {case.style for case in text[start:] if _is_heading(case)}
    for position in reversed(range(max(start - BACK, 0), start)):
        case, above = text[position], text[position - 1]
        if _is_heading(case) and _is_section(text, position, survey):
            return position
        subtitle = above in title and above.page == case.page and above.box.distance(case.box) < case.size
        if (
            case in title
            or subtitle
            or ABSTRACT.match(case.text)
            or KEYWORDS.match(case.text)
            or "@" in case.text
        ):
            break
        if (above in title or case.style not in headings) and is_byline(case, survey):
            break
        if _is_heading(case):
            next_to_text = position == start - 1
            if not (
                next_to_text or case.style in headings or numbering_of(case.text) or _is_first_heading(case)
            ):
                break
            start = position
        elif _is_heading(text[start]):
            break
    return start


def labelled_abstracts(text: Sequence[Case], end: int, survey: Survey) -> list[Case]:
    """What a label before `end` calls an abstract or keywords. Further labels may follow the first."""
    found: list[Case] = []
    position = 0
    while position < min(max(end, position + bool(found and found[-1] is text[position - 1])), len(text)):
        case = text[position]
        if ABSTRACT.match(case.text):
            length = abstract_length(text[position:], survey)
        else:
            length = 1 + _is_bare_label(case) if KEYWORDS.match(case.text) else 0
        found += text[position : position + length]
        position += length or 1
    return found


def abstracts(text: Sequence[Case], start: int, survey: Survey) -> set[Case]:
    """What a label calls an abstract or keywords, and other prose before `start` that is no small print."""
    found = set(labelled_abstracts(text, start, survey))
    for position, case in enumerate(text[:start]):
        prose = len(case.lines) > 2 and len(case.text) > SHORTEST_ABSTRACT and not IMPRINT.search(case.text)
        if prose and _flows(case) and SMALLEST_ABSTRACT < case.size / survey.body.size < LARGEST_ABSTRACT:
            found.update([case, *(other for other in text[position - 1 : position] if other.block.run_in)])
    return found


def _is_bare_label(case: Case) -> bool:
    """Whether its words come in the next block."""
    return (
        case.block.run_in
        or case.text.endswith(":")
        or " " not in case.text
        or bool(KEYWORDS.fullmatch(case.text))
    )


def abstract_length(cases: Sequence[Case], survey: Survey) -> int:
    """How many of these blocks belong to the abstract that the first one names."""
    label = cases[0]
    if len(label.text) < LONGEST_LABEL and len(cases) > 2 and _heads_part(cases[1], label):
        return _structured_length(cases)
    # Keywords may stand in a column between the label and its text.
    start = next(
        (n for n, case in enumerate(cases[:NEAR]) if len(case.text) > LONGEST_NAME and _flows(case)), 0
    )
    if any(_is_first_heading(case) for case in cases[1:start]):
        return 1
    end = start + 1
    while end < len(cases) and _goes_on(cases, start, end, survey):
        end += 1
    return end


def _is_heading(case: Case) -> bool:
    return case.totals.get(Role.HEADING, 0) > case.totals[Role.BODY] and not case.block.run_in


def _is_first_heading(case: Case) -> bool:
    numbering = numbering_of(case.text)
    return _is_heading(case) and bool(INTRODUCTION.match(case.text) or (numbering and numbering.value == 1))


def _heads_part(case: Case, label: Case) -> bool:
    """A structured abstract has headings of its own, which are less weighty than its label."""
    lesser = case.size < (1 + SAME_SIZE / 2) * label.size and case.style != label.style
    return _is_heading(case) and lesser and not KEYWORDS.match(case.text) and case.text[0].isalpha()


def _structured_length(cases: Sequence[Case]) -> int:
    seen = set()
    for position, case in enumerate(cases[1:], 1):
        if _is_heading(case):
            # The text may go on in the same type, but then starts again with the same heading.
            if case.style != cases[1].style or case.text in seen:
                return position
            seen.add(case.text)
        elif KEYWORDS.match(case.text) or case.page > cases[0].page + 1:
            return position
    return 1


def _goes_on(cases: Sequence[Case], start: int, position: int, survey: Survey) -> bool:
    first, before, case = cases[start], cases[position - 1], cases[position]
    if (
        _is_heading(case)
        or ABSTRACT.match(case.text)
        or KEYWORDS.match(case.text)
        or not same_size(case.size, first.size)
    ):
        return False
    if _RUN_IN.match(case.text) or case.text[:1].islower() or case.follows(before) or before.block.run_in:
        return True
    # An abstract in the body's type runs to a heading or its keywords. Without either, it is one block.
    ahead = (other for other in cases[position + 1 : start + 1 + NEAR] if other.page <= first.page + 1)
    closed = not survey.is_body(first) or any(
        _is_heading(other) or KEYWORDS.match(other.text) for other in ahead
    )
    return (
        closed and case.style == first.style and abs(case.box.x0 - first.box.x0) < SMALLEST_INDENT * case.size
    )


def _opens_text(cases: Sequence[Case], position: int, survey: Survey) -> bool:
    case = cases[position]
    if case.favourite in (Role.LEAD, Role.ENTRY) or case.block.place == "contents":
        return position > 0
    body = survey.body
    # A scan's text layer gives each page a size of its own.
    nearly = (
        len(case.lines) > LONGEST_NEARLY
        and case.style.family == family(body.font)
        and case.size > SMALLER**2 * body.size
    )
    boxed = case.favourite is Role.SIDEBAR and case.page == cases[0].page
    if not (survey.is_body(case) or nearly) or _is_heading(case) or boxed:
        return False
    if any(map(_is_first_heading, cases[max(position - 2, 0) : position])):
        return case.is_prose
    return _runs_on(case) and not _is_standfirst(cases, position)


def _flows(case: Case) -> bool:
    words = case.text.split()
    return (
        sum(not word[0].isupper() and word[0].isalpha() for word in words) > FLOWING * len(words)
        and "@" not in case.text
    )


def _runs_on(case: Case) -> bool:
    """Whether these are sentences, as names, addresses and centred lines are not."""
    lines = case.lines
    centred = all(line.inset > CENTRED_INSET * line.size for line in lines[:2])
    paragraph = len(lines) > 2 or case.last.ends_sentence or case.text.endswith(("-", "\xad"))
    return (
        not centred
        and not case.style.face & BOLD
        and (len(lines) > LONGEST_EPIGRAPH or (_flows(case) and paragraph))
    )


def _is_about_the_text(case: Case) -> bool:
    """Keywords, or a few lines on how to cite it or who funded it."""
    label = case.first.spans[0].style & BOLD and _RUN_IN.match(case.text)
    about = label or "©" in case.text or ARTICLE_HISTORY.match(case.text)
    return bool(
        KEYWORDS.match(case.text)
        or (len(case.lines) <= SHORTEST_PARAGRAPH and about and not _is_first_heading(case))
    )


def _is_standfirst(cases: Sequence[Case], position: int) -> bool:
    """An abstract without a label stands before its keywords, or in italics or to a measure of its own."""
    case, ahead = cases[position], cases[position + 1 : position + AHEAD]
    heading = next(
        (n for n, other in enumerate(ahead) if _is_heading(other) or KEYWORDS.match(other.text)), None
    )
    if case.style.face & ITALIC and len(case.lines) > LONGEST_EPIGRAPH and case.last.words == case.last.text:
        return True
    if heading is None or len(case.lines) <= 2:
        return False
    if KEYWORDS.match(ahead[heading].text) or ABSTRACT.match(ahead[heading].text):
        return ahead[heading].size * LARGER**2 > case.size or ahead[heading].above is case
    text = next((other for other in ahead[heading:] if other.is_paragraph), case)
    excess = (case.box.width - text.box.width) / case.size
    slanted = bool(case.style.face & ITALIC)
    first = _is_first_heading(ahead[heading])
    if excess > -NARROWER:
        return first and (slanted or excess > WIDER)
    # An epigraph is narrower too, but is short, or in italics, or has a note.
    quoted = slanted or any(line.words != line.text for line in case.lines[-2:])
    return not quoted and (first or (len(case.lines) > LONGEST_EPIGRAPH and text.page == case.page))
