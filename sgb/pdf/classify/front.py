"""What stands before the text: its title, its authors, an abstract, and the small print about it."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile

from sgb.pdf.classify import openers, opening
from sgb.pdf.classify.cases import Case, Sign, Survey
from sgb.pdf.classify.names import author_lines, is_names
from sgb.pdf.extract.records import BOLD, letters
from sgb.pdf.layout.numbers import label_of, numbering_of
from sgb.pdf.tolerances import LARGER, SMALLER, same_size
from sgb.pdf.wording import ABSTRACT, ARTICLE_HISTORY, IMPRINT, KEYWORDS, MASTHEAD
from sgb.roles import Role

# A running head or the file's own title must repeat so many letters of a title.
CITED = 14
# In lines.
LONGEST_TITLE = 9
# As a share of a book's chapters: so many name their authors in a collected volume.
SIGNED = 0.25
# In points: how near a byline stands to the title.
BYLINE_REACH = 60
# The title page is among the first so many pages.
TITLE_PAGES = 9

TITLE = Sign(Role.TITLE, 40, "is the likeliest title before the text")
AUTHOR = Sign(Role.AUTHOR, 35, "is names, next to the title")
SUMMARY = Sign(Role.ABSTRACT, 30, "is an abstract or keywords, before the text")
BEFORE_TEXT = Sign(Role.FRONT, 28, "stands before the text")
SMALL_PRINT = Sign(Role.FRONT, 16, "is small print on the opening page")
PRELIMS = Sign(Role.BODY, 25, "stands on the title pages")
NOT_OPENER = {
    role: Sign(role, -20, "does not stand on an opening page")
    for role in (Role.TITLE, Role.AUTHOR, Role.FRONT, Role.ABSTRACT)
}
AS_HEADING = Sign(Role.HEADING, 14, "is set like a title, within the text")


def weigh_in_order(survey: Survey, ordered: list[Case]) -> None:
    text = [case for case in ordered if not case.at_foot and case.favourite is not Role.PULL_QUOTE]
    if survey.by_type:
        _by_type(text)
        return
    typed = [case for case in text if case.favourite in NOT_OPENER]
    if titles := openers.titles_of(survey, ordered):
        _book(survey, text, titles)
    elif text:
        _article(survey, text)
    for case in typed:
        if {TITLE, AUTHOR, SUMMARY, BEFORE_TEXT, SMALL_PRINT, openers.OPENS}.isdisjoint(case.signs):
            _within_text(case)


def _within_text(case: Case) -> None:
    """The opener's types serve for something else further on."""
    if case.favourite is Role.TITLE:
        case.add(AS_HEADING)
    case.add(NOT_OPENER[case.typed or Role.TITLE])


def _by_type(text: Sequence[Case]) -> None:
    titles = {case.page: case for case in reversed(text) if case.favourite is Role.TITLE}
    first = min((page for page in titles if page < 2), default=0)
    for case in text:
        if case.page != first and case.favourite in (Role.TITLE, Role.AUTHOR, Role.FRONT):
            # In a whole volume, each chapter has its title at the top of a page.
            if case.page not in titles or titles[case.page].above:
                _within_text(case)
        elif (
            case.favourite is Role.BYLINE
            and case.page == first
            and first in titles
            and case.box.distance(titles[first].box) < BYLINE_REACH
        ):
            case.add(AUTHOR)


def _book(survey: Survey, text: list[Case], titles: list[list[Case]]) -> None:
    place = {case: position for position, case in enumerate(text)}
    titles = [title for title in titles if all(case in place for case in title)]
    starts = [min(place[case] for case in title) for title in titles]
    _prelims(survey, [case for case in text[: starts[0]] if case.page < titles[0][0].page])
    bylines = []
    for title, (start, end) in zip(titles, pairwise([*starts, len(text)]), strict=True):
        for case in title:
            case.add(openers.OPENS)
        page = title[0].page
        above = [case for case in text[max(start - 2, 0) : start] if case.page == page]
        rest = [case for case in text[start:end] if case not in title]
        near = list(takewhile(lambda case: case.page == page and len(case.lines) < 4, rest))  # noqa: B023
        bylines.append(
            [
                case
                for case in (*above, *near[:4])
                if author_lines(case.lines) == len(case.lines) and not case.bookmark
            ]
        )
        _chapter(survey, title[-1], above, rest)
    styles = Counter(style for found in bylines for style in {case.style for case in found})
    # Subtitles and first headings are capitalised as names are, but these are used within the text too.
    elsewhere = Counter(
        case.style for case in text if case.favourite is Role.HEADING and not is_names(case.text)
    )
    for found in bylines:
        for case in found:
            if styles[case.style] >= max(2, SIGNED * len(titles)) and elsewhere[case.style] < 2 * styles[
                case.style
            ] + 100 * (
                case.style[2] & BOLD == 0 and len({c.letters for f in bylines for c in f}) > len(titles) / 2
            ):
                case.add(AUTHOR)


def _prelims(survey: Survey, cases: Sequence[Case]) -> None:
    """Half title, title page and imprint. Their large type is no heading."""
    early = [case for case in cases if case.page < TITLE_PAGES]
    for case in cases:
        if case.block.place == "text":
            case.add(PRELIMS)
    repeated = Counter(case.letters[:CITED] for case in early if case.size > LARGER * survey.body.size)
    given = letters(survey.printed.title)

    def rank(case: Case) -> tuple[float, int]:
        known = repeated[case.letters[:CITED]] > 1 or (
            len(case.letters) > 4 and case.letters[:CITED] in given
        )
        signed = any(author_lines(other.lines) and other is not case for other in survey.text[case.page])
        return min(case.size / survey.body.size, 2) + known + signed + case.size / 1000, case.page

    possible = [case for case in early if _could_be_title(case) and case.size > LARGER * survey.body.size]
    if title := max(possible, key=rank, default=None):
        for case in _whole_title(title, early):
            case.add(TITLE)


def _chapter(survey: Survey, title: Case, above: list[Case], rest: list[Case]) -> None:
    for case in above:
        case.add(BEFORE_TEXT)
    for case in rest[:1]:
        close = case.page == title.page and case.box.top - title.box.bottom < 1.5 * title.size
        if close and case.favourite is Role.HEADING and not numbering_of(case.text) and not case.bookmark:
            lower = case.below and case.below.box.top - case.box.bottom > 1.5 * (
                case.box.top - title.box.bottom
            )
            if lower or case.below is None:
                case.add(BEFORE_TEXT._replace(phrase="is a subtitle"))
    early = list(takewhile(lambda case: not (case.lines[3:] and survey.is_body(case)), rest[:8]))
    for position, case in enumerate(rest[: len(early) + 1]):
        if ABSTRACT.match(case.text) or KEYWORDS.match(case.text):
            length = (
                opening.abstract_length(rest[position:], survey)
                if ABSTRACT.match(case.text)
                else 1 + case.block.run_in
            )
            for part in rest[position : position + length]:
                if SUMMARY not in part.signs:
                    part.add(SUMMARY)
    for case in _small_print(survey, rest, title.page):
        if IMPRINT.search(case.text) or (case.above and SMALL_PRINT in case.above.signs):
            case.add(SMALL_PRINT)


def _article(survey: Survey, text: list[Case]) -> None:
    start = opening.text_start(text, survey)
    title = _choose_title(survey, text[:start] or text[:2], text[start:])
    front = text[: opening.first_heading(text, start, title)]
    parts = _whole_title(title, text[: max(start, 2)]) if title else []
    front += [case for case in parts if case not in front]
    abstracts = opening.abstracts(text, len(front), survey)
    authors = _authors([case for case in front if case not in abstracts], parts, survey)
    for case in front:
        case.add(
            TITLE
            if case in parts
            else AUTHOR
            if case in authors
            else SUMMARY
            if case in abstracts
            else BEFORE_TEXT
        )
    if title and len(front) < len(text) and text[-1].page > title.page:
        # A title may have a page to itself, with its notes overleaf.
        for page in {title.page, min(text[len(front)].page, title.page + 1)}:
            for case in _small_print(survey, text[len(front) :], page):
                case.add(SMALL_PRINT)


def _could_be_title(case: Case) -> bool:
    return len(case.lines) <= LONGEST_TITLE and len(case.letters) > 3 and not ABSTRACT.fullmatch(case.text)


def _choose_title(survey: Survey, front: Sequence[Case], text: Sequence[Case]) -> Case | None:
    """The largest words may be a masthead. So what the file or the running heads repeat counts too."""
    cover = (line.text for case in survey.cases[0] if case.favourite is Role.COVER for line in case.lines)
    given = letters(
        " ".join([survey.printed.title, *cover, *(mark.title for mark in survey.printed.bookmarks[:1])])
    )
    heads = [
        case.letters for cases in survey.cases[:12] for case in cases if case.favourite is Role.RUNNING_HEAD
    ]
    headings = {case.style for case in text if case.favourite is Role.HEADING}
    size = survey.body.size

    def weight(position: int) -> float:
        case = front[position]
        start, words = case.letters[:CITED], len(case.text.split())
        names = bool(author_lines(case.lines))
        near = (other for other in front[position + 1 : position + 4] if other.page == case.page)
        return (
            min(case.size / size, 2.2) * 2
            + case.size / size / 10
            + 3 * (len(start) == CITED and start in given and not names)
            + 4 * (case.typed is Role.TITLE)
            + 0.5 * (len(start) == CITED and any(start in head for head in heads))
            + 1.2 * any(author_lines(other.lines) and other.size < LARGER * case.size for other in near)
            + 0.5 * bool(case.style[2] & BOLD)
            + 1.2 * (words > 3)
            - 1.0 * names
            - 2.5 * bool(MASTHEAD.search(case.text) or IMPRINT.search(case.text))
            - 1.5 * (case.style in headings)
            - 1.5 * (case.last.ends_sentence and case.text.endswith(".") and len(case.lines) > 2)
            - 0.6 * (case.page - front[0].page)
            - position / 100
        )

    possible = [
        position
        for position, case in enumerate(front)
        if _could_be_title(case)
        and (
            case.size > LARGER * size
            or ((case.style[2] & BOLD or case.style[4]) and case.size > SMALLER * size)
        )
    ]
    return front[max(possible, key=weight)] if possible else None


def _whole_title(title: Case, front: Sequence[Case]) -> list[Case]:
    """A title's lines fall into several blocks where its face changes or its lines stand far apart."""

    def goes_with(case: Case, other: Case) -> bool:
        close = other.page == case.page and case.box.touches(other.box, 0.8 * case.size)
        same_face = other.style[2:] == case.style[2:] or (
            other.follows(case)
            and not (other.style[2] ^ case.style[2]) & BOLD
            and min(len(case.lines), len(other.lines)) < 2
        )
        return (
            close
            and same_size(other.size, case.size)
            and same_face
            and not (author_lines(other.lines) and not other.follows(case))
        )

    start = end = front.index(title)
    while start and goes_with(front[start], front[start - 1]):
        start -= 1
    while end + 1 < len(front) and goes_with(front[end], front[end + 1]):
        end += 1
    return list(front[start : end + 1])


def _authors(front: list[Case], title: list[Case], survey: Survey) -> list[Case]:
    """Institutes and sections have names too. The authors are those nearest the title, and their like."""
    if not title or title[0] not in front:
        return []
    start, end = front.index(title[0]), front.index(title[-1]) + 1
    above = [case for case in front[:start] if case.box.distance(title[0].box) < 4 * title[0].size]
    # Below the title is likelier than above.
    near = [*front[end : end + 2], *above[::-1], *front[end + 2 : end + 14]]
    named = [case for case in near if case.size > 0.75 * survey.body.size and author_lines(case.lines)]
    return [case for case in named if (case.first.font, case.size) == (named[0].first.font, named[0].size)]


def _small_print(survey: Survey, text: Sequence[Case], page: int) -> list[Case]:
    """What stands below or beside the text of the first page is about it: addresses, dates, a licence."""
    on_page = [case for case in text[:80] if case.page == page and case.block.place == "text"]
    main = [case for case in on_page if not survey.is_small(case)]
    if not any(case.is_prose for case in main):
        return [case for case in on_page if IMPRINT.search(case.text) and survey.is_small(case)]

    def is_apart(case: Case) -> bool:
        column = [other.box for other in main if other.box.shares_column(case.box)]
        at_foot = all(box.top < case.box.top for box in column)
        # A quotation is smaller too, but is set in, and follows the text closely.
        size = survey.body.size
        quoted = any(case.box.x0 > box.x0 + size / 2 and box.distance(case.box) < 2 * size for box in column)
        about = IMPRINT.search(case.text) or ARTICLE_HISTORY.match(case.text) or label_of(case.first)
        return at_foot and bool(about or not (quoted and case.is_prose))

    return [case for case in on_page if case not in main and is_apart(case)]
