"""Finds a page's pictures, tables and boxes from what is drawn on it, and their captions."""

import re
from collections import Counter
from collections.abc import Sequence

from sgb.pdf import frames, tables
from sgb.pdf.labels import cited_in, label_of
from sgb.pdf.page import BOLD, ITALIC, Box, Frame, Illustration, Line, Page, cast, same_size
from sgb.roles import Role

# In points. Anything smaller is an icon or an ornament.
SMALLEST_PICTURE = 45
# A drawing of fewer strokes needs a caption to count.
FEWEST_STROKES = 12

_CAPTION = re.compile(
    r"\s*(Fig(ure|ura|ur|\.)|Abb(ildung|\.)|Bild|Grafik|Graph(ique)?|Gráfico|Schaubild|Ima?gem?|Ill(ustration|\.)|Karte|Map|Carte|Mapa|Plate)\s*[\dIVX]+\b",
    re.I,
)
_SOURCE = re.compile(
    r"\s*([*†]|(Sources?|Quellen?|Fontes?|Fuente|Not[ea]s?|Anmerkung(en)?|Datenbasis|Daten|Legend[ae]?)\b.{0,12}[:.])",
    re.I,
)


def find_illustrations(pages: Sequence[Page], size: float) -> None:
    """`size` is the body's."""
    usual = Counter(
        place
        for page in pages
        for place in {_place(box) for box in (*page.graphics.images, *page.graphics.paths)}
    )
    for index, page in enumerate(pages):
        # What recurs on most pages is part of the page's design.
        images, paths = (
            [
                box
                for box in boxes
                if usual[_place(box)] < max(3, 0.4 * len(pages))
                and box.width * box.height < 0.9 * page.width * page.height
            ]
            for boxes in (page.graphics.images, page.graphics.paths)
        )
        if any(line.role is Role.COVER for line in page.lines):
            continue
        if not any(line.role is Role.BODY for line in page.lines):
            images = list(page.graphics.images)
        _find_tables(page, index, paths, size)
        taken = [found.box for found in page.illustrations]
        images, paths = (
            [box for box in boxes if not any(t.holds(box, 4) for t in taken)] for boxes in (images, paths)
        )
        _find_pictures(page, index, images, paths, size)
        _find_boxes(page, paths)


def _place(box: Box) -> tuple[int, ...]:
    return tuple(round(value / 2) for value in box)


def _free(page: Page) -> list[Line]:
    return [line for line in page.lines if line.role is Role.BODY]


def _find_tables(page: Page, index: int, paths: list[Box], size: float) -> None:
    rules = tables.rules_of(paths)
    for find in (lambda lines: tables.ruled_tables(lines, rules, size), tables.plain_tables):
        for box in list(find(_free(page))):
            lines = tables.within(box, _free(page))
            strokes = sum(box.holds(path) and min(path.width, path.height) > 2.5 for path in paths)
            if len(lines) < 4:
                continue
            rows = tables.cells_of(lines, [rule for rule in rules if box.holds(rule, 6)])
            cells = [cell for row in rows for cell in row]
            # A chart has rules and figures too, and so has a table that speaks in colours. Both are pictures.
            if (2 * sum(bool(cell.lines) for cell in cells) < len(cells) and strokes > 3) or any(
                not line.upright for line in lines
            ):
                continue
            cast(lines, Role.TABLE)
            page.illustrations.append(Illustration(box, index, lines, rows=rows))


def _find_pictures(page: Page, index: int, images: list[Box], paths: list[Box], size: float) -> None:
    text = [
        line.box for line in _free(page) if len(line.text) > 35 and line.size > 0.75 * size and line.upright
    ]
    prose = [line.box for line in _free(page) if len(line.text) > 35 and same_size(line.size, size)]
    # A tint, a frame or a scan with the text on it is no picture.
    images = [
        box for box in images if min(box.width, box.height) > 8 and sum(box.holds(line) for line in prose) < 3
    ]
    paths = [box for box in paths if box.height < 30 or sum(box.holds(line) for line in text) < 3]
    captions = [
        line.box for line in _free(page) if _CAPTION.match(line.text) or tables.TABLE_CAPTION.match(line.text)
    ]
    clusters = _clusters([*images, *paths])
    for caption in captions:
        clusters = _gathered(clusters, caption, [*prose, *captions])
    for box, members in clusters:
        box = Box(max(box.x0, 0), max(box.top, 0), min(box.x1, page.width), min(box.bottom, page.height))
        captioned = any(box.touches(caption, 40) for caption in captions)
        photographed = any(box.holds(image, 20) or image.holds(box) for image in images)
        small = min(box.width, box.height) < (SMALLEST_PICTURE / 2 if captioned else SMALLEST_PICTURE)
        # Logos stand on the first pages.
        logo = index < 2 and not captioned and box.width * box.height < 0.08 * page.width * page.height
        if small or logo or not (photographed or members >= (2 if captioned else FEWEST_STROKES)):
            continue
        if sum(box.holds(line) for line in prose) > 2:
            continue
        lines = _labels(box, _free(page), size, reach=0 if photographed else 1.3)
        if any(line.size > 1.5 * size for line in lines) and index < 2:
            # A title on a picture.
            lines = [line for line in lines if line.size < 0.9 * size]
        cast(lines, Role.LABEL)
        page.illustrations.append(
            Illustration(Box.around([box, *(line.box for line in lines if line.upright)]), index, lines)
        )


def _clusters(boxes: list[Box]) -> list[tuple[Box, int]]:
    """Strokes that touch or nearly touch, with their number."""
    clusters: list[tuple[Box, int]] = []
    for box in sorted(boxes, key=lambda box: -box.width - box.height):
        members = 1
        while met := [cluster for cluster in clusters if cluster[0].touches(box, 9)]:
            clusters = [cluster for cluster in clusters if cluster not in met]
            box = Box.around([box, *(other for other, _ in met)])
            members += sum(count for _, count in met)
        clusters.append((box, members))
        # So many loose marks are one drawing, and comparing them all would take long.
        if len(clusters) > 200:
            clusters = [(Box.around(other for other, _ in clusters), sum(count for _, count in clusters))]
    return sorted(clusters)


def _gathered(clusters: list[tuple[Box, int]], caption: Box, text: list[Box]) -> list[tuple[Box, int]]:
    """The parts of a diagram stand apart, but share a caption, and no text comes between them."""
    near = [cluster for cluster in clusters if cluster[0].touches(caption, 40)]
    if not near:
        return clusters
    box, members = first = min(near, key=lambda cluster: cluster[0].distance(caption))
    rest = [cluster for cluster in clusters if cluster is not first]
    while part := next(
        (
            c
            for c in rest
            if box.touches(c[0], 90) and not any(Box.around((box, c[0])).touches(line, -1) for line in text)
        ),
        None,
    ):
        rest.remove(part)
        box, members = Box.around((box, part[0])), members + part[1]
    return sorted([*rest, (box, members)])


def _labels(box: Box, lines: list[Line], size: float, reach: float) -> list[Line]:
    """The words in a picture, and the small ones along a chart's axes."""
    lines = [line for line in lines if not (_CAPTION.match(line.text) or _SOURCE.match(line.text))]
    found = tables.within(box, lines)
    for _ in range(3):
        box = Box.around([box, *(line.box for line in found)])
        found += [
            line
            for line in lines
            if reach
            and line not in found
            and line.size < 0.93 * size
            and len(line.text) < 35
            and box.touches(line.box, reach * line.size)
        ]
    return found


def _find_boxes(page: Page, paths: list[Box]) -> None:
    """Prose on a tint or in a frame is a sidebar, if the page has other text."""
    for box in paths:
        if box.width > 90 and box.height > 45:
            free = _free(page)
            lines = sorted((line for line in free if box.holds(line.box, 3)), key=lambda line: line.y)
            if sum(len(line.text) > 25 for line in lines) > 2 and len(lines) < len(free) - 3:
                cast(lines, Role.SIDEBAR)
                usual = lines[len(lines) // 2]
                for line in [line for line in lines if line.x0 < box.x0 + box.width / 3][:3]:
                    if line.size < 1.1 * usual.size and (not line.all_set(BOLD) or usual.all_set(BOLD)):
                        break
                    line.role = Role.SIDEBAR_TITLE


def find_captions(page: Page, size: float) -> None:
    """A caption stands next to its picture, and is numbered as one or set in smaller type."""
    if not page.illustrations:
        return
    cited = cited_in(page.lines)
    stacks = frames.stack(sorted(_free(page), key=lambda line: line.y), lambda line: None)
    for frame in sorted(
        (frame for stack in stacks for frame in frames.frames_of(stack)), key=lambda frame: frame.box.top
    ):
        near = [found for found in page.illustrations if _reach(found).shares_column(frame.box, 15)]
        of_table = tables.TABLE_CAPTION.match(frame.text) is not None
        nearest = min(
            near,
            key=lambda found: (
                _reach(found).distance(frame.box) - 10 * (of_table and found.box.top > frame.box.top)
            ),
            default=None,
        )
        if nearest and _is_caption(frame, nearest, size, cited):
            frame.cast(Role.CAPTION)
            nearest.caption += frame.lines


def _reach(found: Illustration) -> Box:
    return Box.around([found.box, *(line.box for line in found.caption)])


def _is_caption(frame: Frame, found: Illustration, size: float, cited: set[str]) -> bool:
    distance = _reach(found).distance(frame.box) / size
    small = frame.size < 0.95 * size
    numbered = _CAPTION.match(frame.text) or tables.TABLE_CAPTION.match(frame.text)
    if numbered:
        # "Figure 2 shows ..." is the text itself.
        named = small or not frame.text[numbered.end() :].lstrip()[:1].islower()
        return named and distance < 4.5 and len(frame.lines) < (14 if small else 6)
    if frame.text[:1].islower() and not found.caption:
        return False
    if _SOURCE.match(frame.text):
        return distance < 2.5 and len(frame.lines) < 9
    note = (label := label_of(frame.lines[0])) is not None and label.text in cited and distance > 1.5
    above = frame.box.top < found.box.top
    # In the body's size, only italics can tell a caption from the next paragraph.
    small = small or (
        frame.size < 1.05 * size and not found.caption and all(line.all_set(ITALIC) for line in frame.lines)
    )
    return (
        small
        and not note
        and distance < (1.2 if above or found.caption else 2.6)
        and len(frame.lines) < (3 if above else 7)
    )
