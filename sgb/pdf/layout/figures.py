"""Finds a page's pictures among its images and strokes, with the words that are part of them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sgb.pdf.extract.records import BOLD, Box, Line
from sgb.pdf.layout import captions, prose
from sgb.pdf.layout.captions import Caption
from sgb.pdf.layout.geometry import within
from sgb.pdf.styles.body import BodyStyle
from sgb.pdf.tolerances import LARGER, LONG_LINE, NEXT_LINE, SMALLER, THICKEST_RULE

# In points: the shorter side of a picture without a caption, and with one. An ornament is smaller.
SMALLEST_PICTURE, SMALLEST_CAPTIONED = 45, 22
# In points: the widest gap within a drawing, between its parts, and between panels with one caption.
STROKE_GAP, PART_GAP, PANEL_GAP = 9, 20, 90
# A drawing needs a caption to count if it has fewer strokes, or fewer away from its edges.
FEWEST_STROKES, FEWEST_INNER = 12, 3
# Labels in so many places are those of a map.
FEWEST_SCATTERED = 3
# So many loose marks are one drawing, since comparing them all would take long.
MOST_CLUSTERS = 200
# In points: a path that reaches no further into a line only touches it.
GRAZE = 1
# In points: the tint behind a line is lower and wider.
HIGHEST_MARK = 24
# Labels stand within so many ems of a picture or of each other, in up to so many rings round it.
LABEL_GAP, LABEL_RINGS = 1.5, 3
# As a share of the area of all lines on it: a picture with so much text is only the text's ground.
TEXT_ON_GROUND = 0.4
# As a share of its area: a picture that text or images cover less is not merely their ground.
COVERED = 0.15
# As a share of the area of another picture at the same caption: a smaller one is an ornament.
ORNAMENT = 0.1


class Figure(NamedTuple):
    box: Box
    labels: list[Line]


class _Cluster(NamedTuple):
    box: Box
    strokes: int


class Canvas(NamedTuple):
    """What is left of a page."""

    lines: Sequence[Line]
    images: Sequence[Box]
    paths: Sequence[Box]
    # Its paragraphs and captions.
    text: Sequence[prose.Paragraph | Caption]
    # The places of the tables and figures that have been found.
    taken: Sequence[Box]
    body: BodyStyle


def captioned_figures(canvas: Canvas, named: Sequence[Caption]) -> Iterator[Figure]:
    """At each caption, all that is drawn and written up to the text around."""
    body, text = canvas.body, _text_of(canvas)
    # An image with text on it may be a scan or a tint.
    images = [box for box in canvas.images if not within(box, text)[1:]]
    clusters = _clusters([*images, *_strokes(canvas, [caption.box for caption in named])])
    # A frame round a paragraph may be drawn in many pieces.
    clusters = [c for c in clusters if _covered(c.box, text) < COVERED or any(map(c.box.holds, images))]
    drawn_on = {line for cluster in clusters for line in within(cluster.box, canvas.lines)}
    loose = [line for line in canvas.lines if line not in drawn_on and _stands_in_text(line, body)]
    walls = [*canvas.taken, *(part.box for part in canvas.text)]
    limits = [*walls, *(line.box for line in loose)]
    free = _without(canvas.lines, [*text, *loose])
    short = [line for line in canvas.lines if line not in text and len(line.text) <= LONG_LINE]

    def choices(caption: Caption) -> list[Figure]:
        own = [cluster for cluster in clusters if not _is_neighbours(cluster.box, caption, named)]
        found = []
        for seed in _seeds(caption.box, own, walls, body.size):
            box = _grown(seed, own, limits, PANEL_GAP).box
            between = _over(caption.box, box, short, free) if box.top < caption.box.top else []
            box = Box.around([box, *(line.box for line in between)])
            box, labels = _labelled(box, list(dict.fromkeys([*free, *between])), body)
            if min(box.width, box.height) > SMALLEST_CAPTIONED:
                found.append(Figure(box, labels))
        largest = max((_area(figure.box) for figure in found), default=0)
        return [figure for figure in found if _area(figure.box) > ORNAMENT * largest]

    def overlap(one: Figure, other: Figure) -> bool:
        return any(a.box.holds(b.box, PART_GAP) for a, b in ((one, other), (other, one)))

    yield from captions.paired(dict(enumerate(map(choices, named))), overlap).values()


def other_figures(canvas: Canvas) -> Iterator[Figure]:
    """Without a caption to vouch for it, a picture takes no line that could be text."""
    body, lines = canvas.body, canvas.lines
    strokes = [path for path in _strokes(canvas, ()) if not _is_highlight(path, lines)]
    clusters = _clusters([*canvas.images, *strokes])
    if not any(min(box.width, box.height) > SMALLEST_PICTURE for box, _ in clusters):
        return
    text = _text_of(canvas)
    text.update(line for paragraph in prose.narrow_paragraphs(lines) for line in paragraph.lines)
    text.update(line for line in lines if len(line.text) > LONG_LINE and line.size > SMALLER * body.size)
    walls = [*canvas.taken, *(part.box for part in canvas.text)]
    done: list[Box] = []
    for cluster in sorted(clusters, key=lambda cluster: -_area(cluster.box)):
        if any(box.holds(cluster.box) for box in done):
            continue
        images = [image for image in canvas.images if cluster.box.holds(image)]
        drawn = cluster.strokes - len(images) >= FEWEST_STROKES and not _is_frame(cluster.box, strokes)
        figure = None
        if drawn and sum(map(_area, images)) < COVERED * _area(cluster.box):
            box = _grown(cluster, clusters, [*walls, *done], PART_GAP).box
            figure = _drawing(box, _without(lines, text), text, body)
        elif images:
            figure = _photograph(cluster.box if drawn else Box.around(images), lines, text, body)
        if figure and min(figure.box.width, figure.box.height) > SMALLEST_PICTURE:
            done.append(figure.box)
            lines = _without(lines, figure.labels)
            yield figure


def _is_frame(box: Box, strokes: Sequence[Box]) -> bool:
    """Whether nearly all that is drawn here runs along the edges."""
    inner = Box(box.x0 + STROKE_GAP, box.top + STROKE_GAP, box.x1 - STROKE_GAP, box.bottom - STROKE_GAP)
    return sum(map(inner.touches, strokes)) < FEWEST_INNER


def _drawing(box: Box, free: Sequence[Line], text: set[Line], body: BodyStyle) -> Figure | None:
    """Rules, frames and shadows make no picture of the text or the title among them."""
    own, inside = within(box, text), set(within(box, free))
    doubtful = [
        n for n in inside if n.size > LARGER * body.size or len(n.text) > LONG_LINE or n.ends_sentence
    ]
    if _ink([*own, *doubtful]) > TEXT_ON_GROUND * _ink([*own, *inside]):
        return None
    return Figure(*_labelled(box, [n for n in free if n in inside or not _stands_in_text(n, body)], body))


def _photograph(box: Box, lines: Sequence[Line], text: set[Line], body: BodyStyle) -> Figure | None:
    """An image may be a scan, a tint or a title page. Only a few words in small type are its labels."""
    inside = within(box, lines)
    words = [line for line in inside if line not in text and len(line.text) <= LONG_LINE]
    labels = [line for line in words if line.size < SMALLER * body.size]
    if _are_scattered(labels):
        labels = [line for line in words if line.size < SMALLER * body.size or not line.text.split()[1:]]
    others = _without(inside, labels)
    if _ink(others) <= TEXT_ON_GROUND * _ink(inside):
        return Figure(box, labels)
    return Figure(box, []) if _covered(box, set(inside)) < COVERED else None


def _are_scattered(lines: Sequence[Line]) -> bool:
    """Names on a map keep to no edge and no middle, as the lines of a title page do. Some may be large."""
    places = ([line.x0, line.x1, (line.x0 + line.x1) / 2] for line in lines)
    counts = (len({round(x / STROKE_GAP) for x in edge}) for edge in zip(*places, strict=True))
    return min(counts, default=0) >= FEWEST_SCATTERED


def _text_of(canvas: Canvas) -> set[Line]:
    # A plate on its side may have an upright caption.
    apart = (n for n in canvas.lines if captions.is_source(n) or (n.turn and captions.number_of(n)))
    return {*apart, *(line for part in canvas.text for line in part.lines)}


def _without(lines: Sequence[Line], taken: Iterable[Line]) -> list[Line]:
    gone = set(taken)
    return [line for line in lines if line not in gone]


def _area(box: Box) -> float:
    return box.width * box.height


def _ink(lines: Iterable[Line]) -> float:
    return sum(_area(line.box) for line in lines)


def _covered(box: Box, text: set[Line]) -> float:
    """The share of a box that lies below text."""
    return _ink(within(box, text)) / max(_area(box), 1)


def _stands_in_text(line: Line, body: BodyStyle) -> bool:
    """Whether a line outside all drawings is a heading, an item or a sentence, rather than a label."""
    if line.turn or line.size < SMALLER * body.size or len(line.text) <= prose.SHORTEST_HEADING:
        return False
    at_margin = any(abs(line.x0 - margin) <= GRAZE for margin in body.margins)
    stands_out = line.size > LARGER * body.size and bool(line.style & BOLD)
    return at_margin or stands_out or len(line.text) > LONG_LINE


def _strokes(canvas: Canvas, named: Sequence[Box]) -> list[Box]:
    """The paths that are no tint, frame or underline of text, nor the side of a frame round a caption."""
    text = [part.box for part in canvas.text]

    def is_border(path: Box) -> bool:
        return path.width < THICKEST_RULE and any(
            path.touches(caption, PART_GAP) and path.distance(caption) < 0 for caption in named
        )

    return [
        path
        for path in canvas.paths
        if not (any(path.touches(box, -GRAZE) for box in text) or is_border(path))
    ]


def _is_highlight(path: Box, lines: Sequence[Line]) -> bool:
    """Word processors put a tint, often a white one, behind single lines."""
    level = prose.between(lines, path.top, path.bottom) if path.height < HIGHEST_MARK < path.width else ()
    return any(line.size < path.height < NEXT_LINE * line.size and path.holds(line.box) for line in level)


def _clusters(boxes: list[Box]) -> list[_Cluster]:
    """Strokes that touch or nearly touch."""
    clusters: list[_Cluster] = []
    for box in sorted(boxes, key=lambda box: -box.width - box.height):
        grown = _Cluster(box, 1)
        while met := [other for other in clusters if other.box.touches(grown.box, STROKE_GAP)]:
            clusters = [other for other in clusters if other not in met]
            grown = _united([grown, *met])
        clusters.append(grown)
        if len(clusters) > MOST_CLUSTERS:
            clusters = [_united(clusters)]
    return sorted(clusters)


def _united(clusters: Sequence[_Cluster]) -> _Cluster:
    return _Cluster(Box.around(box for box, _ in clusters), sum(strokes for _, strokes in clusters))


def _is_neighbours(box: Box, caption: Caption, named: Sequence[Caption]) -> bool:
    """Whether a drawing belongs to a caption that stands beside this one."""
    return not box.shares_column(caption.box) and any(
        box.shares_column(other.box)
        and not other.box.shares_column(caption.box)
        and box.distance(other.box) < box.distance(caption.box) + PANEL_GAP
        for other in named
    )


def _seeds(caption: Box, clusters: Sequence[_Cluster], walls: Sequence[Box], size: float) -> list[_Cluster]:
    """The nearest drawing on each side of a caption, with no text between. The nearest is first."""
    sides: dict[tuple[bool, bool], _Cluster] = {}
    rules: dict[tuple[bool, bool], _Cluster] = {}
    for cluster in sorted(
        clusters, key=lambda c: (not c.box.shares_column(caption), captions.gap(c.box, caption))
    ):
        box, space = cluster.box, _space(cluster.box, caption)
        blocked = space.height > 0 and any(space.touches(wall, -GRAZE) for wall in walls)
        if captions.is_near(box, caption, size) and not blocked:
            found = sides if box.height > THICKEST_RULE else rules
            found.setdefault((box.top < caption.top, box.bottom > caption.bottom), cluster)
    # A diagram may be nothing but words and rules.
    return list((sides or rules).values())


def _space(box: Box, caption: Box) -> Box:
    """What lies above or below a picture, up to its caption."""
    return Box(box.x0, min(box.bottom, caption.bottom), box.x1, max(box.top, caption.top))


def _grown(whole: _Cluster, clusters: Sequence[_Cluster], walls: Sequence[Box], gap: float) -> _Cluster:
    """The parts of a diagram stand apart, but no text comes between them."""
    rest = [cluster for cluster in clusters if cluster is not whole]
    walls = [wall for wall in walls if not whole.box.touches(wall, -GRAZE)]

    def belongs(part: _Cluster) -> bool:
        # A chart's grid is as wide as the chart.
        is_stray = part.box.height < THICKEST_RULE and abs(part.box.width - whole.box.width) > PART_GAP
        if not whole.box.touches(part.box, PART_GAP if is_stray else gap):
            return False
        both = _united((whole, part)).box
        return not any(both.touches(wall, -GRAZE) for wall in walls)

    while part := next(filter(belongs, rest), None):
        rest.remove(part)
        whole = _united((whole, part))
    return whole


def _over(caption: Box, box: Box, short: Sequence[Line], free: Sequence[Line]) -> list[Line]:
    """The words above a caption: names of panels or an axis below its picture, and a legend beside it."""
    beside = set(within(Box(caption.x0, box.top, caption.x1, min(box.bottom, caption.top)), free))
    return within(_space(box, caption), short) + [line for line in short if line in beside]


def _labelled(box: Box, free: Sequence[Line], body: BodyStyle) -> tuple[Box, list[Line]]:
    """A picture with the words in it and around it: its scales, and beyond them the names of its axes."""
    around = [
        line for line in free if line.size < LARGER * body.size and (line.turn or len(line.text) <= LONG_LINE)
    ]
    for _ in range(LABEL_RINGS):
        box = Box.around(
            [box, *(line.box for line in around if box.touches(line.box, LABEL_GAP * line.size))]
        )
    labels = within(box, free)
    return Box.around([box, *(line.box for line in labels)]), labels
