"""What stands before the text of an article or a chapter: its title, authors, abstract and small print."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from sgb.pdf.classify import openers, opening, titles
from sgb.pdf.classify.cases import Case, Sign, Survey
from sgb.pdf.classify.names import is_byline
from sgb.pdf.classify.sidebars import GLOSS, OWN_FONT
from sgb.pdf.layout.numbers import cited_in, numbering_of
from sgb.pdf.tolerances import LARGER
from sgb.pdf.wording import ABSTRACT, ARTICLE_HISTORY, IMPRINT, KEYWORDS, kind_of
from sgb.roles import Role

# As a share of a book's sections: so many name their authors in a collected volume.
SIGNED = 0.25
# In points: how near a byline stands to the title, where a profile tells roles by type.
BYLINE_REACH = 60
# So many blocks after a title may hold its authors, in an article and in a chapter. An abstract
# starts sooner.
BYLINE_BLOCKS, CHAPTER_BLOCKS, ABSTRACT_BLOCKS = 14, 4, 8
# As a share of the body's size: names in smaller type are no byline.
SMALLEST_BYLINE = 0.7
# In ems of the title: how near a subtitle stands below it, and names above it.
SUBTITLE_GAP, NAMES_ABOVE = 1.5, 4

# In lines.
LONGEST_SMALL_PRINT = 12

TITLE = Sign(Role.TITLE, 40, "is the likeliest title before the text")
AUTHOR = Sign(Role.AUTHOR, 35, "is names, next to the title")
SUMMARY = Sign(Role.ABSTRACT, 30, "is an abstract or keywords, before the text")
BEFORE_TEXT = Sign(Role.FRONT, 28, "stands before the text")
SUBTITLE = Sign(Role.FRONT, 28, "is a subtitle")
SMALL_PRINT = Sign(Role.FRONT, 6.5, "is small print below or beside the text of an opening page")
ABOUT = Sign(Role.FRONT, 7, "gives an address, a date or a licence")
PRELIMS = Sign(Role.BODY, 25, "stands on the title pages")
AS_HEADING = Sign(Role.HEADING, 14, "is set like a title, within the text")
NO_HEADING = Sign(Role.HEADING, -14, "is in a type of the opening page")
NOT_OPENER = {
    role: Sign(role, -20, "does not stand on an opening page")
    for role in (Role.TITLE, Role.AUTHOR, Role.FRONT, Role.ABSTRACT)
}

_OF_OPENER = frozenset({TITLE, AUTHOR, SUMMARY, BEFORE_TEXT, SUBTITLE, SMALL_PRINT, openers.OPENS})


def weigh_in_order(survey: Survey, ordered: Sequence[Case]) -> None:
    text = [
        case
        for case in ordered
        if not case.at_foot and case.favourite is not Role.PULL_QUOTE and GLOSS not in case.signs
    ]
    if survey.by_type:
        _by_type(text)
        return
    typed = [case for case in text if case.favourite in NOT_OPENER]
    if found := openers.titles_of(survey, text):
        _book(survey, text, found)
    elif text:
        _article(survey, text)
    for case in typed:
        if case.favourite in NOT_OPENER and _OF_OPENER.isdisjoint(case.signs):
            _within_text(case)


def _add(sign: Sign, cases: Sequence[Case]) -> None:
    for case in cases:
        case.add(sign)


def _within_text(case: Case) -> None:
    """The opener's types serve for something else further on."""
    role = case.favourite
    case.add(NOT_OPENER[role])
    case.add(AS_HEADING if role is Role.TITLE else NO_HEADING)


def _by_type(text: Sequence[Case]) -> None:
    found = {case.page: case for case in reversed(text) if case.favourite is Role.TITLE}
    first = min((page for page in found if page < 2), default=0)
    # In a whole volume, each chapter has its title at the top of a page, and a lead or its authors with it.
    signed = {case.page for case in text if case.favourite in (Role.AUTHOR, Role.LEAD)}
    opening = {first} | {
        page for page in found if page in signed or (found[page].above is None and len(found) > 2)
    }
    for case in text:
        if case.page not in opening and case.favourite in (Role.TITLE, Role.AUTHOR, Role.FRONT):
            _within_text(case)
        elif case.favourite is Role.BYLINE and case.page in opening and case.page in found:
            _add(AUTHOR, [case] * (case.box.distance(found[case.page].box) < BYLINE_REACH))


def _book(survey: Survey, text: list[Case], found: list[list[Case]]) -> None:
    place = {case: position for position, case in enumerate(text)}
    starts = [min(place[case] for case in title) for title in found]
    prelims = [case for case in text[: starts[0]] if case.page < found[0][0].page]
    _add(PRELIMS, [case for case in prelims if case.block.place == "text"])
    _add(TITLE, titles.of_book(survey, [case for case in prelims if case.page < openers.TITLE_PAGES]))
    chapters = []
    for title, (start, end) in zip(found, pairwise([*starts, len(text)]), strict=True):
        above = [case for case in text[max(start - 2, 0) : start] if case.page == title[0].page]
        rest = [case for case in text[start:end] if case not in title]
        chapters.append((title, above, rest, _bylines(survey, title, above, rest)))
    # In a book by one author, a subtitle may happen to read like a name.
    collected = sum(bool(bylines) for *_, bylines in chapters) >= max(2, SIGNED * len(chapters))
    for title, above, rest, bylines in chapters:
        authors = bylines if collected else []
        _add(AUTHOR, authors)
        _chapter(survey, [case for case in title if case not in authors], above, rest, authors)


def _bylines(survey: Survey, title: list[Case], above: list[Case], rest: list[Case]) -> list[Case]:
    page = title[0].page
    if kind_of(title[0].text) not in ("chapter", "preface", "appendix"):
        return []
    near = takewhile(lambda case: case.page == page and not survey.is_text(case), rest[:CHAPTER_BLOCKS])
    # A bookmark may name the author after the title.
    possible = [
        *above,
        *title[2 if title[0].is_label else 1 :],
        *(case for case in near if not case.bookmark),
    ]
    named = [case for case in possible if is_byline(case, survey)]
    return [case for case in named if case.style == named[0].style]


def _chapter(
    survey: Survey, title: list[Case], above: list[Case], rest: list[Case], authors: list[Case]
) -> None:
    _add(openers.OPENS, title)
    _add(BEFORE_TEXT, above)
    last = title[-1]
    signed = max((rest.index(case) for case in authors if case in rest), default=0)
    if rest and rest[0] not in authors and _is_subtitle(rest[0], last, survey, signed > 0):
        rest[0].add(openers.OPENS if last.text.endswith(":") else SUBTITLE)
    # Below the authors stands who they are, in a type of its own.
    about = takewhile(lambda case: not survey.is_body(case) and case.page == last.page, rest[signed + 1 :])
    near = (case for case in about if case.above and case.above.favourite in (Role.AUTHOR, Role.FRONT))
    for case in near if authors else ():
        if case.above and case.box.top - case.above.box.bottom < case.size and not ABSTRACT.match(case.text):
            case.add(BEFORE_TEXT)
    early = list(takewhile(lambda case: not survey.is_text(case), rest[:ABSTRACT_BLOCKS]))
    _add(SUMMARY, opening.labelled_abstracts(rest, len(early) + 1, survey))
    _small_print(survey, last.page)


def _is_subtitle(case: Case, title: Case, survey: Survey, signed_below: bool) -> bool:
    """It stands nearer to the title than to the text, as a first heading does not."""
    gap = case.box.top - title.box.bottom
    if case.page != title.page or gap > SUBTITLE_GAP * title.size or case.bookmark or numbering_of(case.text):
        return False
    displayed = case.favourite is Role.HEADING or case.size > LARGER * survey.body.size
    apart = case.below is None or case.below.box.top - case.box.bottom > SUBTITLE_GAP * gap
    return displayed and (apart or signed_below or title.text.endswith(":"))


def _article(survey: Survey, text: list[Case]) -> None:
    # A chapter that is sent out by itself may come with its book's cover, imprint and contents.
    skipped = openers.prelims_of(survey, text)
    _add(BEFORE_TEXT, text[:skipped])
    text = text[skipped:]
    start = opening.text_start(text, survey)
    # A title may be set like the headings, and then it comes first.
    first = list(takewhile(lambda case: case.favourite is Role.HEADING, text[:2]))
    title = titles.of_article(survey, text[:start], text[start:]) or titles.of_article(
        survey, first, text[len(first) :]
    )
    front = text[: opening.first_heading(text, start, title, survey)]
    front += [case for case in title if case not in front]
    abstracts = opening.abstracts(text, len(front), survey)
    authors = _authors([case for case in front if case in title or case not in abstracts], title, survey)
    for case in front:
        case.add(
            TITLE
            if case in title
            else AUTHOR
            if case in authors
            else SUMMARY
            if case in abstracts
            else BEFORE_TEXT
        )
    if title and len(front) < len(text) and text[-1].page > title[0].page:
        # A title may have a page to itself, with its notes overleaf.
        for page in {title[0].page, min(text[len(front)].page, title[0].page + 1)}:
            _small_print(survey, page, whole=text[len(front)].page > page)


def _authors(front: list[Case], title: list[Case], survey: Survey) -> list[Case]:
    """Institutes and sections have names too. The authors are those nearest the title, and their like."""
    if not title:
        return []
    start, end = front.index(title[0]), front.index(title[-1]) + 1
    above = [case for case in front[:start] if case.box.distance(title[0].box) < NAMES_ABOVE * title[0].size]
    # Below the title is likelier than above.
    near = [*front[end : end + 2], *above[::-1], *front[end + 2 : end + BYLINE_BLOCKS]]
    named = [
        case for case in near if case.size > SMALLEST_BYLINE * survey.body.size and is_byline(case, survey)
    ]
    return [case for case in named if (case.first.font, case.size) == (named[0].first.font, named[0].size)]


def _small_print(survey: Survey, page: int, whole: bool = False) -> None:
    """What stands below or beside the text of an opening page is about it.

    The `whole` page may be front matter.
    """
    on_page = [case for case in survey.text[page] if case.block.place == "text"]
    main = [case for case in on_page if not survey.is_small(case) and case.is_prose and not case.at_foot]
    size = survey.body.size
    for case in on_page if main or whole else ():
        if GLOSS in case.signs or not survey.is_small(case) or not _OF_OPENER.isdisjoint(case.signs):
            continue
        column = [other.box for other in main if other.box.shares_column(case.box)]
        # A quotation is smaller too, but is set in, and follows the text closely.
        quoted = any(case.box.x0 > box.x0 + size / 2 and box.distance(case.box) < 2 * size for box in column)
        about = IMPRINT.search(case.text) or ARTICLE_HISTORY.match(case.text) or KEYWORDS.match(case.text)
        # A sidebar is small too, but is longer and has markers or a frame.
        quoted = quoted or (
            case.favourite is Role.SIDEBAR
            and (len(case.lines) > LONGEST_SMALL_PRINT or bool(cited_in(case.lines)))
        )
        heads = case.favourite is Role.HEADING and case.below is None and column
        if all(box.top < case.box.top for box in column) and (
            about or not (quoted or heads or OWN_FONT in case.signs or case.favourite is Role.SIDEBAR_TITLE)
        ):
            case.add(SMALL_PRINT)
            _add(ABOUT, [case] * bool(about and not case.at_foot))
