"""What is the title of a chapter or a part of a book: it opens a page, and is bookmarked or set like the others."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from operator import attrgetter

from sgb.pdf.classify.cases import Case, Sign, Style, Survey
from sgb.pdf.classify.headings import IN_CONTENTS, MOST_LINES
from sgb.pdf.classify.names import authors_in
from sgb.pdf.extract.records import Bookmark
from sgb.pdf.tolerances import LARGER, MOST, MUCH_LARGER, same_size
from sgb.pdf.wording import CHAPTER, NO_SECTION, PART, TITLE_LABEL, kind_of
from sgb.roles import Role

# A book has at least so many sections and pages.
FEWEST_SECTIONS, FEWEST_PAGES = 2, 6
# A title is among the first so many blocks of its page.
FIRST_BLOCKS = 4
# In leadings: a title that stands so much lower than the text of other pages is sunk.
SUNK = 1.5
# A part has at most so many pages before its first chapter.
PART_PAGES = 4

OPENS = Sign(Role.TITLE, 40, "opens a chapter or another part of the book")


def titles_of(survey: Survey, ordered: Sequence[Case]) -> list[list[Case]]:
    """The blocks of each title, with its number. A file that is no book has none."""
    if len(survey.sheets) < FEWEST_PAGES:
        return []
    tops = {page: top for page, cases in groupby(ordered, attrgetter("page")) if (top := _top(list(cases)))}
    titles = _by_bookmarks(survey, tops)
    if len(titles) >= FEWEST_SECTIONS:
        styles = Counter(_main(title).style for title in titles.values())
        usual = {style for style in _opening_styles(survey, ordered, tops) if styles[style] > 1}
    else:
        titles, usual = {}, _opening_styles(survey, ordered, tops)
    start = min((page for page, top in tops.items() if page in titles or _is_start(top, usual)), default=0)
    smallest = min((style[1] for style in usual), default=0)
    marked = bool(titles)
    for page, top in tops.items():
        main = _main(top)
        named = (
            kind_of(top[0].text) in ("contents", "part")
            and top[0].favourite is Role.HEADING
            and (marked or usual)
        )
        larger = not marked and usual and main.size > LARGER * smallest and main.favourite is Role.HEADING
        if page not in titles and (main.style in usual or larger or named) and (page >= start or named):
            titles[page] = _title(top)
    found = [titles[page] for page in sorted(titles)]
    return found if len(found) >= FEWEST_SECTIONS else []


def _top(cases: list[Case]) -> list[Case]:
    """The short blocks with which a page starts."""
    short = takewhile(
        lambda case: len(case.lines) <= MOST_LINES + 1 and not case.at_foot, cases[:FIRST_BLOCKS]
    )
    top = list(
        takewhile(
            lambda case: _is_display(case) or (not case.is_prose and not case.last.ends_sentence), short
        )
    )
    return top if any(map(_is_display, top)) else []


def _is_display(case: Case) -> bool:
    return (
        case.totals.get(Role.HEADING, 0) > case.totals[Role.BODY]
        and not case.block.run_in
        and IN_CONTENTS not in case.signs
    )


def _main(top: Sequence[Case]) -> Case:
    """The largest of them that is more than a number."""
    worded = [case for case in top if not TITLE_LABEL.fullmatch(case.text) and _is_display(case)]
    return max(worded or top, key=attrgetter("size"))


def _is_start(top: list[Case], usual: set[Style]) -> bool:
    """The title page may be set like an opener. What follows the contents or a preface is past it."""
    return kind_of(top[0].text) in ("contents", "preface", "part") or (
        _main(top).style in usual
        and (bool(TITLE_LABEL.match(top[0].text)) or (top[-1].below is not None and top[-1].below.is_prose))
    )


def _title(top: list[Case]) -> list[Case]:
    """The main block, with the number above it and what goes on in its type."""
    main = _main(top)
    start = end = top.index(main)
    while start and (TITLE_LABEL.fullmatch(top[start - 1].text) or same_size(top[start - 1].size, main.size)):
        if authors_in(top[start - 1].lines) and top[start - 1].style != main.style:
            break
        start -= 1
    while (
        end + 1 < len(top)
        and top[end + 1].style == main.style
        and top[end + 1].box.top - top[end].box.bottom < main.size
    ):
        end += 1
    return top[start : end + 1]


def _by_bookmarks(survey: Survey, tops: dict[int, list[Case]]) -> dict[int, list[Case]]:
    bookmarks = survey.printed.bookmarks
    found: dict[int, list[Case]] = defaultdict(list)
    for case in (case for cases in survey.text for case in cases):
        if case.bookmark:
            found[id(case.bookmark)].append(case)

    def title(bookmark: Bookmark) -> list[Case]:
        cases = found.get(id(bookmark), [])
        top = tops.get(cases[0].page if cases else bookmark.page, [])
        if not top or (cases and cases[0] not in top):
            return []
        own = _title(top)
        if not cases or not set(cases).isdisjoint(own):
            return sorted({*own, *cases}, key=lambda case: (case.box.top, case.box.x0))
        return cases if cases[0] is top[0] and TITLE_LABEL.fullmatch(cases[0].text) is None else own

    def sections(members: Sequence[Bookmark], end: int) -> Iterator[Bookmark]:
        """The highest bookmarks, and those below one that only holds others."""
        level = min(bookmark.level for bookmark in members)
        starts = [n for n, bookmark in enumerate(members) if bookmark.level == level]
        for start, stop in zip(starts, [*starts[1:], len(members)], strict=True):
            own, below = members[start], members[start + 1 : stop]
            last = members[stop].page if stop < len(members) else end
            yield own
            children = [child for child in below if child.level == own.level + 1]
            opening = [child for child in children if title(child)]
            whole = (
                last - own.page > MOST * len(survey.sheets) or PART.match(own.title) or id(own) not in found
            )
            bare = (
                bool(children)
                and own.page <= children[0].page <= own.page + PART_PAGES
                and not CHAPTER.match(own.title)
            )
            large = all(_main(title(child)).size > MUCH_LARGER * survey.body.size for child in opening)
            if (
                opening
                and len(opening) >= MOST * len(children)
                and (whole or (bare and large and len(opening) > 1))
            ):
                yield from sections(below, last)

    chosen = (
        [mark for mark in sections(bookmarks, len(survey.sheets)) if not NO_SECTION.fullmatch(mark.title)]
        if bookmarks
        else []
    )
    titles = [cases for bookmark in chosen if (cases := title(bookmark))]
    # In an article, a section starts at the top of a page only by chance.
    enough = len(titles) >= (MOST if len(survey.sheets) < 60 else 1 - MOST) * len(chosen)
    return {cases[0].page: cases for cases in reversed(titles)} if enough else {}


def _opening_styles(survey: Survey, ordered: Sequence[Case], tops: dict[int, list[Case]]) -> set[Style]:
    """The styles of heading that stand nowhere but at the top of a page, after a page that has room left."""
    used = Counter(case.style for case in ordered if _is_display(case))
    starts = sorted(cases[0].box.top for cases in survey.text if cases)
    usual_top = starts[len(starts) // 3] if starts else 0
    opening: dict[Style, list[list[Case]]] = defaultdict(list)
    for top in tops.values():
        opening[_main(top).style].append(top)
    styles = set()
    for style, found in opening.items():
        main = _main(found[0])
        sunk = sum(top[0].box.top > usual_top + SUNK * survey.leading for top in found) > len(found) / 2
        labelled = sum(bool(CHAPTER.match(top[0].text)) for top in found) > len(found) / 2
        stands_out = main.size > LARGER * survey.body.size or sunk or labelled
        enough = len(found) > FEWEST_SECTIONS or (
            len(found) == FEWEST_SECTIONS and (labelled or main.size > MUCH_LARGER**2 * survey.body.size)
        )
        if stands_out and enough and (len(found) >= MOST * used[main.style] or labelled):
            styles.add(style)
    return styles
