"""What is a sidebar, its title, a byline, a lead or a pull quote: text that stands beside the running
text.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from sgb.pdf.classify.cases import TEXT, Case, Sign, Style, Survey
from sgb.pdf.classify.names import is_byline, is_names
from sgb.pdf.extract.lines import family
from sgb.pdf.extract.records import BOLD
from sgb.pdf.layout.sheets import rules_on
from sgb.pdf.tolerances import LARGER, MOST, MUCH_LARGER
from sgb.pdf.wording import CAPTION, kind_of
from sgb.roles import DISPLAY, Role

# As a share of the body's width: the widest column in the margin.
WIDEST_MARGIN = 0.6
# In lines: the longest byline and title. In letters: so many of a pull quote stand in the text.
LONGEST_BYLINE, LONGEST_TITLE, REPEATED = 3, 4, 35

# As a multiple of the body's size.
LEAD_SIZE = 1.12
# As shares of the body's width: how much that of a sidebar differs, and how much of it a quotation takes.
OWN_WIDTH, QUOTED = 0.15, 0.6
# In lines.
SHORTEST_SIDEBAR, SHORTEST_PULLED, LONGEST_QUOTED = 5, 3, 20
# In ems.
TITLE_BELOW_RULE = 2

BOXED = Sign(Role.SIDEBAR, 6, "stands on a tint, in a frame or between rules")
IN_MARGIN = Sign(Role.SIDEBAR, 5, "stands in the margin beside the text")
GLOSS = Sign(Role.SIDEBAR, 1, "is set like the glosses in the margin")
TURNED = Sign(Role.SIDEBAR, 5, "is turned")
OWN_FONT = Sign(Role.SIDEBAR, 5, "is in a font and a width of its own")
LEAD = Sign(Role.LEAD, 6, "is whole sentences in large type")
SIGNS_SECTION = Sign(Role.BYLINE, 6, "is names in small type, below a heading")
# It counts on top of all that speaks for a heading.
HEADS_BOX = Sign(Role.SIDEBAR_TITLE, 2, "is set like a heading, and heads a sidebar")
HEADS_EXCURSUS = Sign(Role.SIDEBAR_TITLE, 20, "heads text in the sidebars' type")
BYLINE = Sign(Role.BYLINE, 17, "is names in the sidebars' type, outside a sidebar")
REPEATS = Sign(Role.PULL_QUOTE, 12, "is large, and repeats the text")

_EXCURSUS_TYPES = DISPLAY | {Role.PULL_QUOTE, Role.LEAD}


def weigh(survey: Survey) -> None:
    if survey.by_type:
        return
    for page, cases in enumerate(survey.cases):
        ruled = _between_rules(survey, page) if page else []
        for case in cases:
            if case.block.place == "turned":
                case.add(TURNED)
            elif case.block.place == "text" and (case.block.region or case in ruled):
                case.add(BOXED)
            elif case.block.place == "text" and _is_in_margin(case, survey):
                case.add(IN_MARGIN)
    _glosses(survey)
    _pull_quotes(survey)


def _glosses(survey: Survey) -> None:
    """On a first page, the margin may hold dates and addresses. Glosses go on in that of later pages."""
    beside = [case for cases in survey.text for case in cases if IN_MARGIN in case.signs]
    later = {case.style for case in beside if case.page > 0}
    for case in beside:
        if case.style in later and case.favourite is Role.SIDEBAR:
            case.add(GLOSS)


def _between_rules(survey: Survey, page: int) -> list[Case]:
    """Small prose with a bold title, below a rule across the column, up to the next rule."""
    rules = (rule for rule in rules_on(survey.sheets[page].page) if rule.width > MOST * survey.body.width)
    for top, bottom in pairwise(sorted(rule.top for rule in rules)):
        cases = [case for case in survey.text[page] if top < case.first.y < bottom]
        if not any(case.is_paragraph for case in cases) or not all(map(survey.is_small, cases)):
            continue
        titled = cases[0].style.face & BOLD and cases[0].first.y - top < TITLE_BELOW_RULE * cases[0].size
        named = any(kind_of(case.text) != "chapter" or CAPTION.match(case.text) for case in cases)
        if titled and not named:
            return cases
    return []


def _is_in_margin(case: Case, survey: Survey) -> bool:
    box, widest = case.box, WIDEST_MARGIN * survey.body.width
    if box.width > widest or (survey.is_body(case) and not case.style.face and case.is_paragraph):
        return False
    columns = [*survey.columns_on(case.page), *survey.usual_columns(case.page)]
    if not columns or any(left < box.x1 and box.x0 < right for left, right in columns):
        return False
    level = (other for other in survey.text[case.page] if other.box.distance(box) < 0 and other.is_prose)
    return any(
        survey.is_body(other) and other.box.width > widest and not other.box.shares_column(box)
        for other in level
    )


def _pull_quotes(survey: Survey) -> None:
    """A type in which the text is often repeated serves for nothing else.

    A title is repeated too, but opens its page.
    """
    alike: dict[Style, list[Case]] = defaultdict(list)
    for case in (case for cases in survey.text[1:] for case in cases):
        large = case.size > (1 if case.style.face & BOLD else LARGER) * survey.body.size
        if large and len(case.lines) >= SHORTEST_PULLED and case.block.place == "text":
            alike[case.style].append(case)
    text = "".join(
        [case.letters for cases in survey.text for case in cases if survey.is_body(case)] if alike else ()
    )
    for cases in alike.values():
        possible = [
            case for case in cases if case is not survey.text[case.page][0] or IN_MARGIN in case.signs
        ]
        repeated = [
            case for case in possible if len(case.letters) >= REPEATED and case.letters[:REPEATED] in text
        ]
        # A long title may well be quoted in the text, but heads what stands below it.
        beside = [
            case
            for case in repeated
            if any(
                other.box.distance(case.box) < 0 and survey.is_text(other) for other in survey.text[case.page]
            )
        ]
        for case in (
            cases
            if len(beside) > len(cases) / 2
            else [c for c in repeated if c in beside or c.last.ends_sentence]
        ):
            case.add(REPEATS)


def weigh_in_order(survey: Survey, ordered: Sequence[Case]) -> None:
    if not survey.by_type:
        _own_fonts(survey, ordered)
        for case in ordered:
            if _is_lead(case, survey):
                case.add(LEAD)
            elif _is_byline_below_heading(case, survey):
                case.add(SIGNS_SECTION)
            elif _heads_box(case):
                case.add(HEADS_BOX._replace(weight=case.totals[case.favourite] + HEADS_BOX.weight))
    _bylines(ordered)
    _excursus_titles(survey, [case for case in ordered if case.favourite is not Role.BYLINE])


def _heads_box(case: Case) -> bool:
    inside = BOXED in case.signs or OWN_FONT in case.signs
    marked = case.totals.get(Role.HEADING, 0) > TEXT.weight
    if case.style.face & BOLD and case.below and case.below.follows(case) and not case.block.run_in:
        marked = marked or (len(case.lines) < LONGEST_TITLE and not case.text.endswith("."))
    return inside and marked and case.bookmark is None


def _is_lead(case: Case, survey: Survey) -> bool:
    large = case.size > LEAD_SIZE * survey.body.size and not case.style.face & BOLD
    return large and case.is_paragraph and case.last.ends_sentence


def _is_byline_below_heading(case: Case, survey: Survey) -> bool:
    small = survey.is_small(case) and not case.style.face & BOLD and len(case.lines) <= LONGEST_BYLINE
    headed = small and case.page > 0 and case.above is not None and case.above.favourite is Role.HEADING
    return headed and is_byline(case, survey)


def _own_fonts(survey: Survey, ordered: Sequence[Case]) -> None:
    """A font that sets prose in a width of its own, with the running text going on after it, is that of
    sidebars.
    """
    body = survey.body
    last = max((case.page for case in ordered if survey.is_text(case)), default=0)
    others = [
        case
        for case in ordered
        if case.page and case.size < LARGER * body.size and case.block.place == "text" and not case.at_foot
        if case.style.family != family(body.font) and not survey.is_body_variant(case)
    ]

    def is_apart(case: Case) -> bool:
        # A quotation may have another font too, but stands within the column of the text.
        column, share = survey.column_of(case), case.box.width / body.width
        quoted = (
            column
            and case.box.x0 > column[0] + case.size / 2
            and QUOTED < share < 1
            and len(case.lines) < LONGEST_QUOTED
        )
        return len(case.lines) > SHORTEST_SIDEBAR and abs(share - 1) > OWN_WIDTH and not quoted

    within = (
        case
        for case in others
        if case.page < last and case.is_prose and case.favourite in (Role.BODY, Role.SIDEBAR)
    )
    apart = {case.style[:2] for case in within if is_apart(case)}
    for case in others:
        if case.style[:2] in apart:
            case.add(OWN_FONT)


def _bylines(ordered: Sequence[Case]) -> None:
    for position, case in enumerate(ordered):
        role = case.favourite
        if (
            role in (Role.SIDEBAR, Role.SIDEBAR_TITLE)
            and len(case.lines) <= LONGEST_BYLINE
            and is_names(case.text)
        ):
            before, after = (_role_on_page(ordered, position + step, case.page) for step in (-1, 1))
            signs_sidebar = before is Role.SIDEBAR and after not in DISPLAY
            titles_sidebar = role is Role.SIDEBAR_TITLE and after is Role.SIDEBAR
            if not signs_sidebar and not titles_sidebar:
                case.add(BYLINE)


def _role_on_page(ordered: Sequence[Case], position: int, page: int) -> Role | None:
    return next(
        (case.favourite for case in ordered[max(position, 0) : position + 1] if case.page == page), None
    )


def _excursus_titles(survey: Survey, cases: Sequence[Case]) -> None:
    """An excursus has a title in a type of its own, so its place must tell."""
    # The page of the nearest body text further on.
    text_on = -1
    for following, case in pairwise(reversed(cases)):
        text_on = following.page if following.favourite is Role.BODY else text_on
        could_be = case.favourite in _EXCURSUS_TYPES or (survey.by_type and case.typed is None)
        could_be = could_be and (survey.by_type or (OWN_FONT in following.signs and case.bookmark is None))
        if (
            could_be
            and case.page
            and len(case.lines) <= LONGEST_TITLE
            and _heads(case, following, text_on == case.page)
        ):
            case.add(HEADS_EXCURSUS)


def _heads(case: Case, following: Case, text_below: bool) -> bool:
    # A title may stand on a picture page before its excursus.
    if following.page - case.page > (1 if case.size > following.size * MUCH_LARGER else 0):
        return False
    opens = following.favourite is Role.SIDEBAR and not following.text[:1].islower()
    if case.favourite in (Role.HEADING, Role.LEAD, Role.PULL_QUOTE):
        # These have another job, and their own text may follow below the box.
        return (
            opens and not text_below and not case.text.endswith(".") and case.box.shares_column(following.box)
        )
    return opens or following.favourite is Role.SIDEBAR_TITLE
