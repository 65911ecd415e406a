"""Finds a page's pictures among its images and strokes, with the words that are part of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sgb.pdf.extract.records import BOLD, Box, Line, Page
from sgb.pdf.layout import captions
from sgb.pdf.layout.geometry import within
from sgb.pdf.styles.body import BodyStyle
from sgb.pdf.tolerances import LONG_LINE, THICKEST_RULE

# In points. Anything smaller is an icon or an ornament.
SMALLEST_PICTURE = 45
# Strokes this close are one drawing, and so are drawings this close that share a caption.
STROKE_GAP, PANEL_GAP = 9, 90
# A drawing of fewer strokes needs a caption to count.
FEWEST_STROKES = 12
MOST_CLUSTERS = 200
# In points.
HIGHEST_MARK = 16


class Cluster(NamedTuple):
    box: Box
    strokes: int


def find_figures(
    page: Page,
    lines: list[Line],
    captioning: list[Line],
    images: list[Box],
    paths: Sequence[Box],
    body: BodyStyle,
    opens: bool,
) -> Iterator[tuple[Box, list[Line]]]:
    """Each picture's place and labels. A page that `opens` the file has logos and a masthead as well."""
    size = body.size
    text = [
        line.box for line in lines if len(line.text) > LONG_LINE and line.size > 0.75 * size and not line.turn
    ]
    prose = [line.box for line in lines if body.is_prose(line)]
    named = [line.box for line in captioning]
    images = [box for box in images if min(box.width, box.height) > 8 and not _is_ground(box, prose)]
    paths = [
        box
        for box in paths
        if not (_is_ground(box, text) or _is_border(box, named) or _marks_text(box, text))
    ]
    clusters = _clusters([*images, *paths])
    for caption in named:
        clusters = _gathered(clusters, caption, [*prose, *named], captions.NUMBERED_REACH * size)
    for (x0, top, x1, bottom), strokes in clusters:
        box = Box(max(x0, 0), max(top, 0), min(x1, page.width), min(bottom, page.height))
        caption_at = min(named, key=box.distance, default=None)
        captioned = any(box.touches(caption, captions.NUMBERED_REACH * size) for caption in named)
        photographed = any(box.holds(image, 20) or image.holds(box) for image in images)
        if captioned:
            counts = min(box.width, box.height) > SMALLEST_PICTURE / 2
        else:
            large = min(box.width, box.height) > SMALLEST_PICTURE and not (opens and _is_logo(box, page))
            counts = large and (photographed or (strokes >= FEWEST_STROKES and not _is_ground(box, text)))
        if counts and not _is_ground(box, prose):
            free = [line for line in lines if not (line.box in named or captions.is_source(line))]
            if captioned and caption_at:
                box = _down_to(caption_at, box, free, text)
            labels = within(box, free)
            if not photographed:
                labels += _axis_labels(box, labels, free, (1.05 if captioned else 0.93) * size)
            if opens and any(line.size > 1.5 * size for line in labels):
                # A title on a picture.
                labels = [line for line in labels if line.size < 0.9 * size]
            lines = [line for line in lines if line not in labels]
            yield Box.around([box, *(line.box for line in labels if not line.turn)]), labels


def _is_ground(box: Box, text: Sequence[Box]) -> bool:
    """A tint, a frame or a scan with the text on it is no picture."""
    return box.height > 25 and box.width > 60 and sum(map(box.holds, text)) > 2


def _marks_text(box: Box, text: Sequence[Box]) -> bool:
    """Whether a path underlines or highlights words."""
    return box.height < HIGHEST_MARK and any(line.holds(box, THICKEST_RULE) for line in text)


def _is_border(box: Box, named: Sequence[Box]) -> bool:
    """A frame may run round a picture and its caption, in one piece or side by side."""
    level = (caption for caption in named if box.top < caption.top and caption.bottom < box.bottom)
    return any(box.holds(caption) or (box.width < 2.5 and box.touches(caption, 20)) for caption in level)


def _is_logo(box: Box, page: Page) -> bool:
    return box.width * box.height < 0.08 * page.width * page.height or box.bottom < page.height / 4


def _clusters(boxes: list[Box]) -> list[Cluster]:
    """Strokes that touch or nearly touch."""
    clusters: list[Cluster] = []
    for box in sorted(boxes, key=lambda box: -box.width - box.height):
        grown = Cluster(box, 1)
        while met := [other for other in clusters if other.box.touches(grown.box, STROKE_GAP)]:
            clusters = [other for other in clusters if other not in met]
            grown = _united([grown, *met])
        clusters.append(grown)
        # So many loose marks are one drawing, and comparing them all would take long.
        if len(clusters) > MOST_CLUSTERS:
            clusters = [_united(clusters)]
    return sorted(clusters)


def _united(clusters: Sequence[Cluster]) -> Cluster:
    return Cluster(Box.around(box for box, _ in clusters), sum(strokes for _, strokes in clusters))


def _gathered(clusters: list[Cluster], caption: Box, text: list[Box], reach: float) -> list[Cluster]:
    """The parts of a diagram stand apart, but share a caption, and no text comes between them."""
    near = [cluster for cluster in clusters if cluster.box.height > 3 and cluster.box.touches(caption, reach)]
    if not near:
        return clusters
    whole = min(near, key=lambda found: (not found.box.shares_column(caption), found.box.distance(caption)))
    rest = [cluster for cluster in clusters if cluster is not whole]

    def belongs(part: Cluster) -> bool:
        both = _united((whole, part)).box
        return whole.box.touches(part.box, PANEL_GAP) and not any(both.touches(line, -1) for line in text)

    while part := next(filter(belongs, rest), None):
        rest.remove(part)
        whole = _united((whole, part))
    return sorted([*rest, whole])


def _down_to(caption: Box, box: Box, lines: list[Line], text: list[Box]) -> Box:
    """Words between a picture and the caption below it name its panels or its axis."""
    between = within(Box(box.x0, box.bottom, box.x1, caption.top), lines)
    if any(line.box in text for line in between) or not caption.shares_column(box):
        return box
    return Box.around([box, *(line.box for line in between)])


def _axis_labels(box: Box, inside: list[Line], lines: list[Line], largest: float) -> list[Line]:
    """The words around a chart: its scales, and beyond them the names of its axes."""
    long = [line for line in lines if len(line.text) > LONG_LINE and not line.turn]

    def is_label(line: Line) -> bool:
        ends_paragraph = any(
            0 < line.y - above.y < 1.7 * line.size and -1 < above.x0 - line.x0 < 3 * line.size
            for above in long
        )
        heads = line.style & BOLD and line.size > 0.88 * largest and any(map(str.isalpha, line.text))
        return line.size < largest and line not in long and not (not line.turn and (ends_paragraph or heads))

    found: list[Line] = []
    for _ in range(3):
        box = Box.around([box, *(line.box for line in (*inside, *found))])
        near = (line for line in lines if box.touches(line.box, 1.3 * line.size))
        found += [line for line in near if line not in inside and line not in found and is_label(line)]
    return found
