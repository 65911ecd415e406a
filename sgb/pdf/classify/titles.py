"""What is the title of an article or of a whole book. Those of a book's chapters are in `openers`."""

from collections import Counter
from collections.abc import Sequence

from sgb.pdf.classify.cases import Case, Survey
from sgb.pdf.classify.names import is_byline
from sgb.pdf.extract.records import BOLD, letters
from sgb.pdf.tolerances import LARGER, SMALLER, same_size
from sgb.pdf.wording import ABSTRACT, IMPRINT, MASTHEAD
from sgb.roles import Role

# In words: a masthead or a kicker has fewer.
SEVERAL_WORDS = 4
# Of the weight of size: what is left of it beyond that.
BEYOND = 0.05
# In ems: the white space between the lines of a typescript's title.
WRAPPED_GAP = 1.85

# A running head or the file's own title must repeat so many letters of a title.
CITED = 14
# In lines and in letters.
LONGEST_TITLE, SHORTEST_TITLE = 9, 4
# As a multiple of the body's size: larger type than this is no likelier for it.
LARGE_ENOUGH = 2.2
# In ems of the title: the most white space between its lines, and above its subtitle.
LINE_GAP, SUBTITLE_GAP = 0.8, 2.5
# In their own ems: the most white space above or below the authors.
BYLINE_GAP = 3.5
# The authors stand among the next so many blocks, and the running heads on the first so many pages.
BYLINE_BLOCKS, HEAD_PAGES = 3, 12

# What speaks for a title, and against it. Its size counts twice over.
WEIGHTS = {
    "named by the file": 3,
    "in the profile's type": 4,
    "repeated": 0.5,
    "signed": 1.2,
    "bold": 0.5,
    "several words": 1.2,
    "one word": -1,
    "heads the text": -1.5,
    "names": -1,
    "masthead": -2.5,
    "set like a heading": -1.5,
    "sentences": -1.5,
    "a page further": -0.6,
}


def of_article(survey: Survey, front: Sequence[Case], text: Sequence[Case]) -> list[Case]:
    """The largest words may be a masthead. So what the file or the running heads repeat counts too."""
    cover = (line.text for case in survey.cases[0] if case.favourite is Role.COVER for line in case.lines)
    marks = (mark.title for mark in survey.printed.bookmarks[:1])
    given = letters(" ".join([survey.printed.title, *cover, *marks]))
    early = (case for cases in survey.cases[:HEAD_PAGES] for case in cases)
    heads = " ".join(case.letters for case in early if case.favourite is Role.RUNNING_HEAD)
    headings = {case.style for case in text if case.favourite is Role.HEADING}

    def weight(position: int) -> float:
        case = front[position]
        start, names = case.letters[:CITED], is_byline(case, survey)
        signs = {
            "named by the file": len(start) == CITED and start in given and not names,
            "in the profile's type": case.typed is Role.TITLE,
            "repeated": len(start) == CITED and start in heads,
            "signed": _is_signed(front, position, survey),
            "heads the text": 0 < position == len(front) - 1,
            "bold": bool(case.style.face & BOLD),
            "several words": len(case.text.split()) >= SEVERAL_WORDS,
            "one word": " " not in case.text,
            "names": names,
            "masthead": bool(MASTHEAD.search(case.text) or IMPRINT.search(case.text)),
            "set like a heading": case.style in headings,
            "sentences": case.text.endswith(".") and len(case.lines) > 2,
            "a page further": case.page - front[0].page,
        }
        return 2 * _size(case, survey) + sum(WEIGHTS[name] * count for name, count in signs.items())

    possible = [position for position, case in enumerate(front) if _stands_out(case, survey)]
    return _whole(front[max(possible, key=weight)], front) if possible else []


def _is_signed(front: Sequence[Case], position: int, survey: Survey) -> bool:
    """Whether the authors stand close above it, or below it past a subtitle or a translation."""
    title = before = front[position]
    for case in front[position + 1 : position + 1 + BYLINE_BLOCKS]:
        if case.page != title.page or case.box.distance(before.box) > BYLINE_GAP * max(
            case.size, survey.body.size
        ):
            break
        if case.size < LARGER * title.size and is_byline(case, survey):
            return True
        before = case
    above = front[max(position - 1, 0) : position]
    return any(
        case.box.distance(title.box) < BYLINE_GAP * case.size and is_byline(case, survey) for case in above
    )


def of_book(survey: Survey, prelims: Sequence[Case]) -> list[Case]:
    """With its subtitle.

    Cover and half title repeat it, but the title page comes last and names the authors.
    """
    large = [case for case in prelims if case.size > LARGER * survey.body.size and _stands_out(case, survey)]
    repeated = Counter(case.letters[:CITED] for case in prelims)
    given = letters(survey.printed.title)

    def weight(case: Case) -> tuple[float, int]:
        start = case.letters[:CITED]
        on_page = survey.text[case.page]
        signed = any(other is not case and is_byline(other, survey) for other in on_page)
        largest = all(other.size <= case.size for other in on_page if other.letters)
        known = (repeated[start] > 1) + (start in given)
        return round(_size(case, survey)) + known + signed + largest - is_byline(case, survey), case.page

    if not large:
        return []
    title = _whole(max(large, key=weight), prelims)
    below = title[-1].below
    if below in large and below and not is_byline(below, survey):
        close = below.box.top - title[-1].box.bottom < SUBTITLE_GAP * title[-1].size
        title += _whole(below, [case for case in prelims if case not in title]) if close else []
    return title


def _size(case: Case, survey: Survey) -> float:
    share = case.size / survey.body.size
    return min(share, LARGE_ENOUGH) + BEYOND * share


def _stands_out(case: Case, survey: Survey) -> bool:
    marked = case.style.face & BOLD or case.style.capitals
    large = case.size > (SMALLER**2 if marked else LARGER) * survey.body.size
    fits = len(case.lines) <= LONGEST_TITLE and len(case.letters) >= SHORTEST_TITLE
    return large and fits and not ABSTRACT.fullmatch(case.text)


def _whole(title: Case, front: Sequence[Case]) -> list[Case]:
    """A title's lines fall into several blocks where its slope changes or its lines stand far apart."""

    def goes_with(case: Case, other: Case) -> bool:
        upper = min(case, other, key=lambda one: one.box.top)
        # A typescript's lines stand far apart.
        wraps = other.style == case.style and (not upper.ends_short or upper.text.endswith(":"))
        close = other.page == case.page and case.box.touches(
            other.box, (WRAPPED_GAP if wraps else LINE_GAP) * case.size
        )
        one, two = case.style, other.style
        slanted = other.follows(case) and not (one.face ^ two.face) & BOLD and one.capitals == two.capitals
        return close and same_size(other.size, case.size) and (one[2:] == two[2:] or slanted)

    start = end = front.index(title)
    while start and goes_with(front[start], front[start - 1]):
        start -= 1
    while end + 1 < len(front) and goes_with(front[end], front[end + 1]):
        end += 1
    return list(front[start : end + 1])
