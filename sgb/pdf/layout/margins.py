"""Finds what stands in the margins: page numbers, what recurs from page to page, stamps and line numbers."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from sgb.pdf.extract.records import BOLD, RAISED, Line, Page, letters
from sgb.pdf.layout.numbers import cited_in, label_of, roman, roman_value
from sgb.pdf.layout.records import Place
from sgb.pdf.styles.body import BodyStyle
from sgb.pdf.tolerances import (
    LARGEST_INDENT,
    LONG_LINE,
    LONGEST_NUMBER,
    MOST,
    MUCH_LARGER,
    NEXT_LINE,
    SAME_ROW,
    SMALLER,
    WIDEST_LEADING,
    same_size,
)
from sgb.pdf.wording import CAPTION, DOWNLOAD_STAMP

# In degrees: a watermark is turned further from the page's edges.
SLANT = 9
# So many lines at a page's top and foot may stand in its margin, and so many of a row tell as much as all.
OUTER_LINES, ROW_SAMPLE = 8, 24
# Folios stand in at most so many rows: at the top and the foot, of openers and of other pages.
FOLIO_ROWS = 4
# What recurs on fewer pages may do so by chance. A piece of no more pages may have a single folio.
FEWEST_PAGES = 3
# In digits.
LONGEST_FOLIO = 3
# In ems: a number with text so close after it opens that text.
NUMBER_GAP = 3

# As a share of the page: the margin at its top and foot. That at a side is half of it.
MARGIN = 0.17
# In ems: how far below the first line, and above the last, the margin's lines may stand.
HEAD_DEPTH, FOOT_DEPTH = 2.5, 5
# In points. Lines of different pages that differ less in height stand in one row, which is no
# deeper than this.
ROW_STEP, ROW_DEPTH = 1.2, 5
# As a share of the pages. What stands on so many is no text.
OFTEN = 0.35
# A running head that changes with the section comes again within so many pages.
NEARBY = 4
# In letters. Shorter words, such as "Ibid.", recur in the text too.
TELLING = 7
# Numbers count along with the pages if so many do, or `OFTEN`.
SURE_SERIES = 8
# In points: text printed twice lies no further apart.
OVERPRINT = 1.5
# As a multiple of the body's size: the smallest watermark.
WATERMARK = 2
# So many numbers in the margin, counting upwards, number lines or paragraphs.
FEWEST_NUMBERS = 4

_FOLIO = re.compile(
    r"^\W*(?:[^\W\d]{1,6}\.? )?(\d{1,4}|[ivxlc]{1,8})(?:\W*$|\s)|\s(\d{1,4}|[ivxlc]{1,8})\W*$", re.I
)
_JOB = re.compile(r"\s*\S+\.(indd|qxd|qxp)\b")
_TIME = re.compile(r"\s*\d\d?[./]\d\d?[./]\d{2,4},?\s+\d\d?:\d\d(:\d\d)?( ?[AP]M| Uhr)?\s*")
_DOI = re.compile(r"\s*(?:https?://(?:dx\.)?doi\.org/|DOI:?\s*)(10\.\S+)\s*", re.I)
_DIGITS = re.compile(r"\d+|\s+|\b[ivxlc]+\b")


class Margins(NamedTuple):
    places: dict[Line, Place]
    # The printed number of a page, by its index.
    folios: dict[int, str]


def find_margins(pages: Sequence[Page], body: BodyStyle) -> Margins:
    places: dict[Line, Place] = {}
    for page in pages:
        places.update(dict.fromkeys(_off_page(page), "off-page"))
    outer = [line for page in pages for line in _outer_lines(page, places)]
    rows = _Rows(pages, outer)
    folios = _folios(pages, outer, rows)
    places.update({line: "folio" for line, _ in folios.values()})
    places = {**_running(pages, outer, rows, {line for line, _ in folios.values()}, body), **places}
    for page in pages:
        places.update(dict.fromkeys(_stamps(page), "stamp"))
        places.update({line: "watermark" for line in page.lines if line.turn and _is_watermark(line, body)})
        if len({line.text for line in page.lines}) < len(page.lines):
            places.update(dict.fromkeys(_duplicates(page), "duplicate"))
        if page.turn:
            # The running head has not turned with the table.
            at_side = (
                line for line in page.lines if min(line.x1, page.width - line.x0) < MARGIN * page.width
            )
            at_side = (line for line in at_side if not CAPTION.match(line.text))
            places.update({line: "margin-row" for line in at_side if line.turn and line not in places})
    places.update(_counted(pages, places, body))
    return Margins(places, {index: label for index, (_, label) in folios.items()})


def _is_watermark(line: Line, body: BodyStyle) -> bool:
    return line.turn % 90 > SLANT and line.size > WATERMARK * body.size


def _duplicates(page: Page) -> Iterator[Line]:
    """Text printed twice, to look bold or to cast a shadow."""
    last: dict[str, Line] = {}
    for line in page.lines:
        twin = last.get(line.text)
        if twin and line.y - twin.y < OVERPRINT and abs(line.x0 - twin.x0) < OVERPRINT:
            yield line
        last[line.text] = line


def _off_page(page: Page) -> list[Line]:
    """Beyond the edge lie slugs and the facing page. But a column that overruns the foot is still text."""
    width, height = page.width, page.height
    off: list[Line] = []
    for line in [
        line for line in page.lines if line.y > height or line.y < 0 or line.x0 > width or line.x1 < 0
    ]:
        overruns = any(
            other.size == line.size
            and 0 < line.y - other.y < 2 * line.size
            and abs(other.x0 - line.x0) < LARGEST_INDENT * line.size
            and other not in off
            for other in page.lines
        )
        if not overruns:
            off.append(line)
    return off


def _stamps(page: Page) -> Iterator[Line]:
    lines = [
        line for line in page.lines if ":" in line.text or ".indd" in line.text or "ownload" in line.text
    ]
    # A page is printed at one time. Several times are a log's or a table's.
    times = {line.text.strip() for line in lines if _TIME.fullmatch(line.text)}
    for line in lines:
        if _JOB.match(line.text) or times == {line.text.strip()}:
            if not _goes_on_from_above(line, page):
                yield line
        elif DOWNLOAD_STAMP.match(line.text):
            outer = line.turn or not MARGIN / 2 < line.y / page.height < 1 - MARGIN / 2
            if outer and (line.turn or not _goes_on_from_above(line, page)):
                yield line


def _goes_on_from_above(line: Line, page: Page) -> bool:
    """Whether the line ends a sentence of the text, as after "retrieved on"."""
    return any(
        SAME_ROW * line.size < line.y - other.y < NEXT_LINE * line.size
        and same_size(other.size, line.size)
        and other.box.shares_column(line.box)
        and not other.words.rstrip().endswith(".")
        and not DOWNLOAD_STAMP.match(other.text)
        for other in page.lines
    )


def _outer_lines(page: Page, taken: dict[Line, Place]) -> list[Line]:
    top, foot = MARGIN * page.height, (1 - MARGIN) * page.height
    left, right = MARGIN / 2 * page.width, (1 - MARGIN / 2) * page.width
    upright = [line for line in page.lines if not line.turn and line not in taken]
    head = [
        line for line in upright[:OUTER_LINES] if line.y < min(top, upright[0].y + HEAD_DEPTH * line.size)
    ]
    tail = [
        line for line in upright[-OUTER_LINES:] if line.y > max(foot, upright[-1].y - FOOT_DEPTH * line.size)
    ]
    rest = [
        line for line in page.lines if (line.x1 < left or line.x0 > right or line.turn) and line not in taken
    ]
    return list(dict.fromkeys(head + tail + rest))


def _is_set_off(line: Line, page: Page) -> bool:
    """Whether white space parts this line from the text, which lies towards the middle of the page."""
    reach, own = NEXT_LINE * line.size, SAME_ROW * line.size
    low, high = (line.y + own, line.y + reach) if line.y < page.height / 2 else (line.y - reach, line.y - own)
    start, end = (bisect(page.lines, y, key=attrgetter("y")) for y in (low, high))
    return all(other.turn for other in page.lines[start:end])


class _Rows:
    """The heights at which outer lines stand, across all pages. Turned lines have row 0."""

    def __init__(self, pages: Sequence[Page], outer: list[Line]) -> None:
        self.of: dict[Line, int] = dict.fromkeys(outer, 0)
        members: dict[int, list[Line]] = defaultdict(list)
        row, start, last = 0, -1e9, -1e9
        for line in sorted((line for line in outer if not line.turn), key=attrgetter("y")):
            if line.y - last > ROW_STEP or line.y - start > ROW_DEPTH:
                row, start = row + 1, line.y
            self.of[line], last = row, line.y
            members[row].append(line)
        # A few dozen lines tell as much as thousands.
        samples = {row: lines[:: 1 + len(lines) // ROW_SAMPLE] for row, lines in members.items()}
        # The text block never stands in these.
        self.apart = {
            row
            for row, lines in samples.items()
            if sum(_is_set_off(line, pages[line.page]) for line in lines) >= MOST * len(lines)
        }


# For a page, the line that holds its number, and that number.
_Series = dict[int, tuple[Line, str]]


def _folios(pages: Sequence[Page], outer: list[Line], rows: _Rows) -> _Series:
    """Folios are the numbers that count along with the pages."""
    by_offset: dict[tuple[bool, int], _Series] = defaultdict(dict)
    # Of two on a page, the one that stands apart and is shorter comes last, and counts.
    for line in sorted(outer, key=lambda line: (rows.of[line] in rows.apart, -len(line.text))):
        text, page = line.text.strip(), pages[line.page]
        bare = text.isdecimal() or roman_value(text)
        if bare or (len(pages) > 1 and (rows.of[line] in rows.apart or line.turn)):
            for match in _FOLIO.finditer(text):
                printed = match[1] or match[2]
                number = int(printed) if printed.isdecimal() else roman_value(printed)
                # A page's only footnote may count along too.
                if number and not (match[1] and _opens_note(line, printed, page)):
                    label = str(number) if printed.isdecimal() else roman(number)
                    by_offset[printed.isdecimal(), number - line.page][line.page] = line, label
    series = sorted(
        by_offset.values(), key=lambda found: (-len(found), min(len(line.text) for line, _ in found.values()))
    )
    places: set[int] = set()
    folios: _Series = {}
    for found in series:
        own = Counter(rows.of[line] for line, _ in found.values())
        alone = len(found) > 1 or all(_stands_alone(line, pages[line.page]) for line, _ in found.values())
        if places:
            # The count may jump, as after unnumbered plates, but the folios keep their place.
            # Prelims may have theirs elsewhere.
            moved = (
                len(found) > 2
                and rows.apart.issuperset(own)
                and not next(iter(found.values()))[1].isdecimal()
            )
            fits = alone and (moved or MOST * len(found) <= sum(own[row] for row in places))
            fits = fits and len(folios.keys() & found.keys()) <= (1 - MOST) * len(found)
        elif len(found) > 1:
            usual = sum(count for _, count in own.most_common(FOLIO_ROWS))
            fits = len(found) >= min(OFTEN * len(pages), SURE_SERIES) and usual > MOST * len(found)
        else:
            short = all(len(label) <= LONGEST_FOLIO for _, label in found.values())
            fits = len(pages) <= FEWEST_PAGES and rows.apart.issuperset(own) and alone and short
        if fits:
            places.update(own)
            folios = found | folios
    return folios


def _opens_note(line: Line, number: str, page: Page) -> bool:
    if line.y < page.height / 2 or _stands_alone(line, page):
        return False
    return bool(line.spans[0].style & RAISED) or number in cited_in(page.lines)


def _stands_alone(line: Line, page: Page) -> bool:
    """A number with text right after it opens a note or an item."""
    beside = (other for other in page.lines if abs(other.y - line.y) < line.size)
    return line.text.strip().isalnum() and not any(
        0 < other.x0 - line.x1 < NUMBER_GAP * other.size for other in beside
    )


def _running(
    pages: Sequence[Page], outer: list[Line], rows: _Rows, folios: set[Line], body: BodyStyle
) -> dict[Line, Place]:
    """Running heads and feet recur, or share a row of the margin with what does."""
    alike: dict[tuple[str, int], list[Line]] = defaultdict(list)
    by_row: dict[int, list[Line]] = defaultdict(list)
    for line in outer:
        alike[_DIGITS.sub("", line.text), rows.of[line]].append(line)
        by_row[rows.of[line]].append(line)
    found: dict[Line, Place] = {}
    sizes = {}
    for (text, row), lines in alike.items():
        on = sorted({line.page for line in lines})
        if len(on) < 2 or not (letters(text) or len({line.text for line in lines}) == 1):
            continue
        in_margin = row in rows.apart or (row == 0 and _is_at_edge(lines[0], pages))
        # A note such as "See above" may be the last line of many pages.
        telling = len(text) > TELLING and not label_of(lines[0])
        # Alternating heads stand only twice in a short piece. Then their small type must tell as well.
        fewest = 2 if in_margin and lines[0].size < SMALLER * body.size else min(FEWEST_PAGES, len(pages))
        often = len(on) >= max(fewest, OFTEN * len(pages))
        # The text may repeat itself, but is not set off.
        is_text = body.is_prose(lines[0]) and not _is_set_off(lines[0], pages[lines[0].page])
        if often and (in_margin or (telling and not is_text)):
            sizes[text] = lines[0].size
            found.update(dict.fromkeys(lines, "recurring"))
        elif row and in_margin and not _is_note_or_title(lines[0], pages, body):
            close = {page for pair in pairwise(on) if pair[1] - pair[0] <= NEARBY for page in pair}
            found.update({line: "recurring" for line in lines if line.page in close and len(on) > 2})
    for (text, _), lines in alike.items():
        if len(text) > TELLING and text in sizes and not same_size(sizes[text], body.size):
            found.update({line: "recurring" for line in lines if same_size(line.size, sizes[text])})
    found.update(dict.fromkeys(_repeated_titles(pages, outer, body), "recurring"))
    for row in rows.apart:
        known = [line for line in by_row[row] if line in found or line in folios]
        if (len(known) > 1 and len(known) >= (1 - MOST) * len(by_row[row])) or folios.intersection(known):
            # Such a row also holds the heads that change with each section.
            largest = MUCH_LARGER * max(line.size for line in known)
            beside = {line.page for line in known}
            for line in by_row[row]:
                apart = line.page in beside or _is_set_off(line, pages[line.page])
                if (
                    apart
                    and line.size <= largest
                    and not _opens_note(line, line.text.split()[0], pages[line.page])
                ):
                    found.setdefault(line, "margin-row")
    found.update({line: "margin-row" for line in outer if _is_doi_at_foot(line, pages[line.page])})
    return found


def _repeated_titles(pages: Sequence[Page], outer: list[Line], body: BodyStyle) -> Iterator[Line]:
    """A short chapter has a single running head. It says in small type what the opener says in large."""
    small = [line for line in outer if line.size < SMALLER * body.size and line is pages[line.page].lines[0]]
    opened = {
        letters(line.text): line.page
        for page in reversed(pages if small else ())
        for line in page.lines
        if line.size > MUCH_LARGER * body.size
    }
    for line in small:
        after_it = opened.get(letters(line.text), line.page) < line.page
        if after_it and len(line.text) > TELLING and _is_set_off(line, pages[line.page]):
            yield line


def _is_at_edge(line: Line, pages: Sequence[Page]) -> bool:
    width = pages[line.page].width
    return min(line.x1, width - line.x0) < MARGIN * width


def _is_note_or_title(line: Line, pages: Sequence[Page], body: BodyStyle) -> bool:
    at_foot = line.y > pages[line.page].height / 2
    return line.size > MUCH_LARGER * body.size or (at_foot and label_of(line) is not None)


def _is_doi_at_foot(line: Line, page: Page) -> bool:
    """A bibliography has such lines too, but they follow their entry."""
    at_foot = line.y > (1 - MARGIN) * page.height and page.lines[-1].y < line.y + WIDEST_LEADING * line.size
    return at_foot and _DOI.fullmatch(line.text) is not None and _is_set_off(line, page)


def _counted(pages: Sequence[Page], taken: dict[Line, Place], body: BodyStyle) -> dict[Line, Place]:
    """Numbers beside the text: of every line or every fifth, or of paragraphs."""
    beside: list[tuple[Line, Line, int]] = []
    for page in pages:
        numbers = [
            line for line in page.lines if len(line.text) < LONGEST_NUMBER and line.text.strip().isdecimal()
        ]
        numbers = [line for line in numbers if line not in taken]
        prose = [line for line in page.lines if body.is_prose(line)] if numbers else []
        if len(prose) < FEWEST_NUMBERS:
            continue
        left, right = min(line.x0 for line in prose), max(line.x1 for line in prose)
        numbers = [n for n in numbers if n.x1 < left - body.size / 2 or n.x0 > right + body.size / 2]
        text = [line for line in page.lines if line.x0 > left - 1 and line.x1 < right + 1] if numbers else []
        for number in numbers:
            level = (n for n, line in enumerate(text) if abs(line.y - number.y) < SAME_ROW * line.size)
            if (row := next(level, None)) is not None:
                beside.append((number, text[row], row))
    steps = [
        (int(b.text) - int(a.text), below - above)
        for (a, _, above), (b, _, below) in pairwise(beside)
        if a.page == b.page
    ]
    if len(beside) >= FEWEST_NUMBERS and sum(step == rows for step, rows in steps) > len(steps) / 2:
        mid_sentence = sum(line.text[0].islower() for _, line, _ in beside)
        if mid_sentence > (1 - MOST) * len(beside):
            return {number: "line-number" for number, _, _ in beside}
    opening = [
        number
        for number, line, _ in beside
        if same_size(line.size, body.size) and len(line.text) > LONG_LINE and not line.style & BOLD
    ]
    in_turn = sum(int(b.text) == int(a.text) + 1 for a, b in pairwise(opening))
    # Endnotes in the body's size hang in the margin too, but fill few of the pages.
    spread = len({number.page for number in opening}) > OFTEN * len(pages)
    counts = in_turn >= max(FEWEST_NUMBERS, MOST * len(opening)) and spread
    uncited = (
        counts and sum(n.text.strip() in cited_in(pages[n.page].lines) for n in opening) < len(opening) / 2
    )
    return dict.fromkeys(opening, "paragraph-number") if uncited else {}
