"""What is the title of a chapter or a part of a book: it opens a page, and is bookmarked or set like the
others.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from operator import attrgetter

from sgb.pdf.classify.cases import Case, Sign, Style, Survey
from sgb.pdf.classify.headings import IN_CONTENTS, MOST_LINES
from sgb.pdf.classify.names import authors_in
from sgb.pdf.extract.records import Bookmark
from sgb.pdf.layout.numbers import numbering_of
from sgb.pdf.tolerances import LARGER, MOST, MUCH_LARGER, SMALLER, same_size
from sgb.pdf.wording import CHAPTER, IMPRINT_PAGE, NO_SECTION, PART, TITLE_LABEL, kind_of, without_label
from sgb.roles import Role

# A book has at least so many sections and pages.
FEWEST_SECTIONS, FEWEST_PAGES = 2, 6
# A title is among the first so many blocks of its page.
FIRST_BLOCKS = 4
# In leadings: a title that stands so much lower than the text of other pages is sunk.
SUNK = 1.5
# A part has at most so many pages before its first chapter.
PART_PAGES = 4

# The title page and the imprint are among the first so many pages.
TITLE_PAGES = 9

# In pages: a file with more is a book, whatever it lacks.
LONGEST_PIECE = 100

OPENS = Sign(Role.TITLE, 40, "opens a chapter or another part of the book")


def titles_of(survey: Survey, ordered: Sequence[Case]) -> list[list[Case]]:
    """The blocks of each title, with its number. A file that is no book has none."""
    if len(survey.sheets) < FEWEST_PAGES:
        return []
    tops = {page: top for page, cases in groupby(ordered, attrgetter("page")) if (top := _top(list(cases)))}
    titles, usual = _by_bookmarks(survey, tops), _opening_styles(survey, ordered, tops)
    marked = len(titles) >= FEWEST_SECTIONS
    if marked:
        styles = Counter(_main(title).style for title in titles.values())
        usual = {style for style in usual if styles[style] > 1}
    else:
        titles = {page: _title(top) for page, top in tops.items() if _main(top).style in usual}
    sizes = sorted(_main(title).size for title in titles.values())
    for page, top in tops.items() if sizes else ():
        main, kind = (
            _main(top),
            kind_of(without_label(top[0].text) if not PART.match(top[0].text) else top[0].text),
        )
        size = main.size / sizes[len(sizes) // 2]
        alone = len(top) == len(survey.text[page])
        named = kind in ("contents", "part") or (size > SMALLER and (kind != "chapter" or alone))
        if page not in titles and (main.style in usual or named or (size > LARGER and not marked)):
            titles[page] = _title(top)
    start = _past_prelims(survey, titles)
    found = [
        titles[page] for page in sorted(titles) if page >= start and not _is_subsection(titles[page][0].text)
    ]
    texts = [
        title for title in found if kind_of(_main(title).text) not in ("contents", "bibliography", "notes")
    ]
    if found and not marked and _is_one_piece(survey, found):
        return []
    # An article may end in a page about its author.
    plain = len(found) > FEWEST_SECTIONS or all(TITLE_LABEL.match(title[0].text) for title in found)
    return found if len(texts) >= FEWEST_SECTIONS and plain else []


def _is_one_piece(survey: Survey, titles: list[list[Case]]) -> bool:
    """The sections of a chapter may open pages too. But it has a larger title, and no imprint or contents."""
    titles = [title for title in titles if title[0].page] or titles
    prelims = [case for cases in survey.text[: titles[0][0].page] for case in cases]
    largest = max((case.size for case in prelims if case.letters), default=0)
    named = any(kind_of(title[0].text) == "contents" or CHAPTER.match(title[0].text) for title in titles)
    titled = largest > MUCH_LARGER * max(_main(title).size for title in titles)
    return titled and not named and _imprint_page(survey) < 0 and len(survey.sheets) < LONGEST_PIECE


def _imprint_page(survey: Survey) -> int:
    """The index of the imprint page, or -1."""
    early = enumerate(survey.sheets[:TITLE_PAGES])
    texts = ((page, " ".join(line.text for line in sheet.page.lines)) for page, sheet in early)
    return next((page for page, text in texts if all(sign.search(text) for sign in IMPRINT_PAGE)), -1)


def _past_prelims(survey: Survey, titles: dict[int, list[Case]]) -> int:
    """The page of the first true opener. The title page may be set like one, and be bookmarked too."""
    imprint = _imprint_page(survey)
    for page in sorted(titles):
        text = (case for cases in survey.text[page : page + 1] for case in cases)
        named = kind_of(titles[page][0].text) != "chapter" or TITLE_LABEL.match(titles[page][0].text)
        if page > imprint and (named or any(map(survey.is_text, text))):
            return page
    return 0


def prelims_of(survey: Survey, text: Sequence[Case]) -> int:
    """How many blocks belong to the book from which a single chapter is taken: up to its imprint and
    contents.
    """
    last = _imprint_page(survey)
    if last < 0 or any(survey.is_text(case) and case.page < last for case in text):
        return 0
    for page, cases in groupby(text, attrgetter("page")):
        own = list(cases)
        top = _top(own) if last < page < TITLE_PAGES else []
        if top and _main(top).size > MUCH_LARGER * survey.body.size and any(map(survey.is_text, own)):
            return text.index(own[0]) if page > 1 else 0
    return 0


def _top(cases: list[Case]) -> list[Case]:
    """The short blocks with which a page starts."""
    short = takewhile(lambda case: len(case.lines) <= MOST_LINES + 1, cases[:FIRST_BLOCKS])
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
            opening = [child for child in children if title(child) and not _is_subsection(child.title)]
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
    enough = len(titles) >= (MOST if len(survey.sheets) < LONGEST_PIECE else 1 - MOST) * len(chosen)
    return {cases[0].page: cases for cases in reversed(titles)} if enough else {}


def _opening_styles(survey: Survey, ordered: Sequence[Case], tops: dict[int, list[Case]]) -> set[Style]:
    """The styles of heading that stand nowhere but at the top of a page, after a page that has room left."""
    used = Counter(case.style for case in ordered if _is_display(case))
    starts = sorted(cases[0].box.top for cases in survey.text if cases)
    usual_top = starts[int((1 - MOST) * len(starts))] if starts else 0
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


def _is_subsection(title: str) -> bool:
    numbering = numbering_of(title)
    return numbering is not None and "." in numbering.scheme
