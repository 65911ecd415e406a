"""Finds what belongs to the page and not to the text: folios, running heads and stamps. Numbers the pages."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from operator import attrgetter

from sgb.pdf.labels import cited_in
from sgb.pdf.page import RAISED, Line, Page, body_type, cast, same_size
from sgb.roles import Role

# Furniture stands in this share of the page at its top or foot, or in half of it at a side.
MARGIN = 0.17
# White space of this many ems, from baseline to baseline, sets a line off from the text.
SET_OFF = 1.8

_FOLIO = re.compile(r"^\W*(?:[^\W\d]{1,6}\.? )?(\d{1,4})(?:\W*$|\s)|\s(\d{1,4})\W*$")
_JOB = re.compile(r"\s*\S+\.(indd|qxd|qxp)\b")
_TIME = re.compile(r"\s*\d\d?[./]\d\d?[./]\d{2,4},?\s+\d\d?:\d\d(:\d\d)?( ?[AP]M| Uhr)?\s*")
_MAY_BE_STAMP = re.compile(r"\s*(\d|[hdD]|\S*\.[iq])")
_DOI = re.compile(r"\s*(?:https?://(?:dx\.)?doi\.org/|DOI:?\s*)(10\.\S+)\s*", re.I)

# For a page, the line that holds its number, and that number.
Folios = dict[int, tuple[Line, int]]
# A line's words without the folio, and its row.
Place = tuple[str, int]


def find_furniture(pages: Sequence[Page], doi: str | None = None) -> dict[int, int]:
    """Casts the furniture, and returns the folios by page. Each page's lines come from the top down."""
    for page in pages:
        _find_off_page(page)
    outer = [line for page in pages for line in _outer_lines(page) if line.role is Role.BODY]
    margins = _margin_rows(pages, outer)
    folios = _folios(pages, outer, margins)
    for line, _ in folios.values():
        line.role = Role.RUNNING_HEAD if sum(map(str.isalpha, line.text)) > 6 else Role.PAGE_NUMBER
    cast(
        (line for line in _running(pages, outer, margins, folios) if line.role is Role.BODY),
        Role.RUNNING_HEAD,
    )
    for page in pages:
        _find_stamps(page, doi)
        if len({line.text for line in page.lines}) < len(page.lines):
            _find_duplicates(page)
        if page.turned:
            # The running head has not turned with the table.
            cast((line for line in _outer_lines(page) if _is_at_side(line, page)), Role.RUNNING_HEAD)
    return {index: number for index, (_, number) in folios.items()}


def _is_at_side(line: Line, page: Page) -> bool:
    return not line.upright and min(line.x1, page.width - line.x0) < MARGIN * page.width


def _find_duplicates(page: Page) -> None:
    """Text printed twice, to look bold or to cast a shadow."""
    last: dict[str, Line] = {}
    for line in page.lines:
        twin = last.get(line.text)
        if twin and line.y - twin.y < 1.5 and abs(line.x0 - twin.x0) < 1.5:
            line.role = Role.DUPLICATE
        last[line.text] = line


def _find_off_page(page: Page) -> None:
    """Beyond the edge lie slugs and the facing page. But a column that overruns the foot is still text."""
    width, height = page.width, page.height
    beyond = [line for line in page.lines if line.y > height or line.y < 0 or line.x0 > width or line.x1 < 0]
    for line in beyond:
        overruns = any(
            other.role is Role.BODY
            and other.size == line.size
            and 0 < line.y - other.y < 2 * line.size
            and abs(other.x0 - line.x0) < 4 * line.size
            for other in page.lines
        )
        if not overruns:
            line.role = Role.OFF_PAGE


def _find_stamps(page: Page, doi: str | None) -> None:
    lines = [line for line in page.lines if ":" in line.text or ".indd" in line.text]
    lines = [line for line in lines if _MAY_BE_STAMP.match(line.text)]
    # A page is printed at one time. Several times are a log's or a table's.
    times = {line.text.strip() for line in lines if _TIME.fullmatch(line.text)}
    for line in lines:
        if _JOB.match(line.text) or times == {line.text.strip()}:
            if not _goes_on_from_above(line, page):
                line.role = Role.STAMP
        elif (found := _DOI.fullmatch(line.text)) and _is_set_off(line, page):
            # A bibliography has such lines too, but they follow their entry.
            foot = line.y > (1 - MARGIN) * page.height and all(
                other.y < line.y + 3 * line.size for other in page.lines
            )
            if foot or found[1].lower() == (doi or "").lower():
                line.role = Role.RUNNING_HEAD


def _goes_on_from_above(line: Line, page: Page) -> bool:
    """Whether the line ends a sentence of the text, as after "retrieved on"."""
    return any(
        other.role is Role.BODY
        and 0.5 * line.size < line.y - other.y < SET_OFF * line.size
        and same_size(other.size, line.size)
        and other.box.shares_column(line.box)
        and not other.words.rstrip().endswith(".")
        for other in page.lines
    )


def _outer_lines(page: Page) -> list[Line]:
    top, foot = MARGIN * page.height, (1 - MARGIN) * page.height
    left, right = MARGIN / 2 * page.width, (1 - MARGIN / 2) * page.width
    by_height = page.lines
    head = [line for line in by_height[:6] if line.y < top and line.y < by_height[0].y + 2.5 * line.size]
    tail = [line for line in by_height[-8:] if line.y > foot and line.y > by_height[-1].y - 5 * line.size]
    rest = [line for line in by_height if line.x1 < left or line.x0 > right or not line.upright]
    return list(dict.fromkeys(head + tail + rest))


def _is_set_off(line: Line, page: Page) -> bool:
    """Whether white space parts this line from the text, which lies towards the middle of the page."""
    reach = SET_OFF * line.size
    low, high = (line.y + 3, line.y + reach) if line.y < page.height / 2 else (line.y - reach, line.y - 3)
    start, end = (bisect(page.lines, y, key=attrgetter("y")) for y in (low, high))
    return not any(other.upright for other in page.lines[start:end])


def _row(line: Line) -> int:
    return round(line.y / 3)


def _margin_rows(pages: Sequence[Page], outer: list[Line]) -> set[int]:
    """The heights at which the text block never stands."""
    rows: dict[int, list[Line]] = defaultdict(list)
    for line in outer:
        if line.upright:
            rows[_row(line)].append(line)
    # A few dozen lines tell as much as thousands.
    samples = {row: lines[:: 1 + len(lines) // 12] for row, lines in rows.items()}
    return {
        row
        for row, lines in samples.items()
        if sum(_is_set_off(line, pages[line.page]) for line in lines) >= 0.8 * len(lines)
    }


def _folios(pages: Sequence[Page], outer: list[Line], margins: set[int]) -> Folios:
    """Folios are the numbers that count along with the pages."""
    by_offset: dict[int, Folios] = defaultdict(dict)
    cited = cache(lambda page: cited_in(pages[page].lines))
    for line in sorted(outer, key=lambda line: -len(line.text)):
        text = line.text.strip()
        if text.isdigit() or _row(line) in margins or not line.upright:
            for match in _FOLIO.finditer(text) if len(pages) > 1 or text.isdigit() else ():
                number = int(match[1] or match[2])
                # A page's only footnote may count along too.
                is_note = (
                    match[1]
                    and not _stands_alone(line, pages[line.page])
                    and _is_note(line, match[1], cited(line.page))
                )
                if not is_note:
                    by_offset[number - line.page][line.page] = line, number
    series = sorted(
        by_offset.values(), key=lambda found: (-len(found), min(len(line.text) for line, _ in found.values()))
    )
    places: set[int] = set()
    folios: Folios = {}
    for found in series:
        rows = Counter(_row(line) for line, _ in found.values())
        if places:
            # The count may jump, as after unnumbered plates, but the folios keep their place.
            sure = len(found) > 1 or all(_stands_alone(line, pages[line.page]) for line, _ in found.values())
            fits = sure and places.issuperset(rows) and not folios.keys() & found.keys()
        elif len(found) > 1:
            fits = len(found) >= min(0.3 * len(pages), 8) and len(rows) <= 4
        else:
            fits = (
                len(pages) < 4
                and margins.issuperset(rows)
                and all(
                    number < 1000 and _stands_alone(line, pages[line.page]) for line, number in found.values()
                )
            )
        if fits:
            places.update(rows)
            folios.update(found)
    return folios


def _is_note(line: Line, number: str, cited: set[str]) -> bool:
    return number in cited or bool(line.spans[0].style & RAISED)


def _stands_alone(line: Line, page: Page) -> bool:
    """A number with text right after it opens a note or an item."""
    beside = (other for other in page.lines if abs(other.y - line.y) < line.size)
    return line.text.strip().isdigit() and not any(
        0 < other.x0 - line.x1 < 3 * other.size for other in beside
    )


def _running(pages: Sequence[Page], outer: list[Line], margins: set[int], folios: Folios) -> Iterator[Line]:
    """Running heads and feet recur, or share a row of the margin with what does."""
    places: dict[Place, list[Line]] = defaultdict(list)
    for line in outer:
        folio = str(folios[line.page][1]) if line.page in folios else None
        text = "".join([word for word in line.text.split() if word != folio])
        places[text, _row(line) if line.upright else -1].append(line)
    yield from _recurring(pages, places, margins)
    rows: dict[int, list[list[Line]]] = defaultdict(list)
    for (_, row), lines in places.items():
        if row in margins:
            rows[row].append(lines)
    for groups in rows.values():
        known = [line for lines in groups for line in lines if len(lines) > 1 or line.role is not Role.BODY]
        has_folios = any(line.page in folios and folios[line.page][0] is line for line in known)
        if has_folios or len(known) >= max(0.5 * sum(map(len, groups)), 0.4 * len(pages)):
            # Such a row also holds the heads that change with each section.
            largest = 1.25 * max(line.size for line in known)
            for lines in groups:
                if len(lines) > 1 or _is_set_off(lines[0], pages[lines[0].page]):
                    yield from (line for line in lines if line.size <= largest)


def _recurring(pages: Sequence[Page], places: dict[Place, list[Line]], margins: set[int]) -> Iterator[Line]:
    """What stands at one height on many pages, wherever else it stands in that size."""
    body = body_type(line for page in pages[:: 1 + len(pages) // 12] for line in page.lines[::2])[1]
    sizes = {}
    for (text, row), lines in places.items():
        # Notes such as "Ibid." recur too, and text in the body's size only counts in the margin.
        telling = row in margins or row < 0 or (len(text) > 7 and not same_size(lines[0].size, body))
        if telling and len({line.page for line in lines}) >= max(3, 0.4 * len(pages)):
            sizes[text] = lines[0].size
            yield from lines
    for (text, _), lines in places.items():
        if len(text) > 7 and text in sizes and not same_size(sizes[text], body):
            yield from (line for line in lines if same_size(line.size, sizes[text]))


def number_pages(pages: Sequence[Page], folios: dict[int, int], first_page: int | None) -> None:
    """Gives each page a label of its own: by its folio, else by the manifest, else as the PDF has it."""
    if not folios and first_page is not None:
        folios = {0: first_page}
    if folios:
        offset = folios[min(folios)] - min(folios)
        for index, page in enumerate(pages):
            offset = folios.get(index, index + offset) - index
            page.label = str(index + offset) if index + offset > 0 else _roman(index + 1)
    # Pages with a folio choose first: an unnumbered plate must not take the number of the page after it.
    taken = set()
    for index in sorted(range(len(pages)), key=lambda index: index not in folios):
        page = pages[index]
        label = re.sub(r"[^\w.-]", "", page.label) or str(page.number)
        labels = (f"{label}-{turn}" if turn > 1 else label for turn in count(1))
        page.label = next(label for label in labels if label not in taken)
        taken.add(page.label)


def _roman(number: int) -> str:
    return "x" * (number // 10) + ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"][number % 10]
