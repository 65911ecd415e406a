"""Puts together what the text layer gives in pieces: loose lines, hanging numbers, markers, drop caps."""

import re
from collections import Counter
from operator import attrgetter

from msgspec.structs import replace

from sgb.pdf.extract.lines import shared_style, shift
from sgb.pdf.extract.records import ASCENT, BOLD, RAISED, Line, Span
from sgb.pdf.layout.geometry import rows_of
from sgb.pdf.tolerances import (
    LARGEST_INDENT,
    LONGEST_NUMBER,
    MIDDLE,
    NEXT_LINE,
    PROSE_LINE,
    SAME_ROW,
    SMALLER,
    same_size,
)

# In ems: a gap may be a gutter from the first on. Between long lines it may be one from the second on.
GUTTER, LONG_GUTTER = 0.3, 1.2
# In ems: bold type stands apart from this gap on, and the lines that show a column lie within so
# many of a line.
BOLD_GAP, AROUND = 0.4, 3.8
# In letters: a shorter line is a fragment, and a longer one is no word of a loose line.
FRAGMENT, LONG_PIECE = 12, 25
# So many rows before and after one are looked at. More lines than this start at the edge of a column.
NEAR_ROWS, AT_EDGE = 6, 3
# As multiples of another size: the most by which a line exceeds its marker, and a label its line.
MARKER_RATIO, LABEL_RATIO = 3, 1.3
# As a share of their size: how much the pieces of one line may differ in it.
PIECE_SIZE = 0.1
# A drop cap is so many times as large as its lines, which start within so many of their ems.
DROP_CAP, DROP_CAP_GAP = 1.8, 1.5

# Widths are in ems.
WORD_SPACE = 0.15
TIGHT = 0.6
HANGING = 3.5
LOOSEST = 8.0

_LABEL = re.compile(
    r"\s*(\(?(\d{1,4}(\.\d+)*([–−-]\d+)?|[A-Za-z](?=[.)])|[A-Z]|[IVX]+|[ivx]+(?=[.)])|[a-z]{2}(?=\)))[.)]?|\[\d+\]|[^\w\s]{1,3})\s*"
)
_STRAY = re.compile(r"\s*(\d{1,3}|\[?[\d\s|,–−-]*\d[a-z]?\]|\[[\d\s|,–−-]+)\s*")
_INITIAL = re.compile(r"[«»‹›„“‘\"']?[^\W\d_]['’]?\s?")


def rejoin(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The same text in whole lines from the top down, and the bullets that the file holds twice."""
    rows = rows_of(_drop_caps(lines))
    edges = Counter(
        [round(line.x0) for line in lines if len(line.text) > FRAGMENT] if len(rows) < len(lines) else ()
    )
    whole: list[Line] = []
    twice = []
    for position, row in enumerate(rows):
        whole.append(row[0])
        for piece in row[1:]:
            line = whole[-1]
            if piece.x1 < line.x1 and len(piece.text) <= 2 and line.text.startswith(piece.text):
                twice.append(piece)
            elif piece.x0 - line.x1 < LOOSEST * line.size and _belong(
                line, piece, rows[max(position - NEAR_ROWS, 0) : position + NEAR_ROWS + 1], edges
            ):
                whole[-1] = joined(line, piece)
            else:
                whole.append(piece)
    whole.sort(key=attrgetter("y", "x0"))
    return [_wrapped(line, whole) if _STRAY.fullmatch(line.text) else line for line in whole], twice


def _wrapped(line: Line, lines: list[Line]) -> Line:
    """A marker or a figure's number may wrap onto a line of its own.

    It then takes the size of its paragraph.
    """
    position = lines.index(line)
    for other in (
        *reversed(lines[max(position - NEAR_ROWS, 0) : position]),
        *lines[position + 1 : position + 1 + NEAR_ROWS // 2],
    ):
        step, offset = abs(line.y - other.y) / other.size, abs(other.x0 - line.x0) / other.size
        bare = line.text.strip().isdigit()
        follows = not bare or (other.y < line.y and other.x0 > line.x0 - 1)
        if (
            line.size < SMALLER * other.size
            and SAME_ROW < step < NEXT_LINE
            and offset < LARGEST_INDENT
            and follows
        ):
            if len(other.text) < PROSE_LINE:
                continue
            spans = (
                tuple(replace(span, style=span.style | RAISED) for span in line.spans) if bare else line.spans
            )
            y = line.y + MIDDLE * other.size * bare
            return replace(
                line,
                spans=spans,
                y=y,
                font=other.font,
                size=other.size,
                style=other.style,
                colour=other.colour,
            )
    return line


def _belong(line: Line, piece: Line, near: list[list[Line]], edges: Counter[int]) -> bool:
    size = max(line.size, piece.size)
    gap = (piece.x0 - line.x1) / size
    if gap < -1 or line.size > MARKER_RATIO * piece.size:
        return False
    if line.text[-1] == "\t" and len(line.text) < PROSE_LINE and same_size(line.size, piece.size):
        # A term, and its meaning at the next tab stop.
        return True
    if gap < HANGING and _LABEL.fullmatch(line.text) and line.size < LABEL_RATIO * piece.size:
        return True
    if (
        (gap > BOLD_GAP or len(piece.text) > LONG_PIECE)
        and (line.style ^ piece.style) & BOLD
        and line.size != piece.size
        and len(line.text) > FRAGMENT
    ):
        # A pull quote beside the text.
        return False
    both_long = len(line.text) > LONG_PIECE < len(piece.text)
    if both_long and gap > 2:
        return False
    # Where many lines start, a column may start, however close the one before it comes.
    at_edge = (
        gap > GUTTER
        and sum([edges.get(round(piece.x0) + off, 0) for off in range(-1, 1 + AT_EDGE)]) > AT_EDGE
    )
    if gap < TIGHT and not at_edge:
        return (
            abs(line.size - piece.size) < PIECE_SIZE * size or min(len(line.text), len(piece.text)) < FRAGMENT
        )
    if not same_size(line.size, piece.size):
        return False
    # The words of a loose line lie within their column, so the lines around run across the gap.
    across = [other for row in near for other in row if other.x0 < line.x1 and other.x1 > piece.x0]
    steps = [other.y - line.y for other in across if same_size(other.size, size)]
    sides = {step > 0 for step in steps if abs(step) < AROUND * size}
    return len(sides) > (at_edge or (both_long and gap > LONG_GUTTER))


def joined(line: Line, piece: Line) -> Line:
    label = _LABEL.fullmatch(line.text) is not None
    main = piece if label or (len(piece.text) > len(line.text) and piece.size >= line.size) else line
    between = ""
    if piece.x0 - line.x1 > WORD_SPACE * main.size and not (
        line.text[-1].isspace() or piece.text[0].isspace()
    ):
        between = "\t" if label else " "
    spans = [_beside(span, line, main) for span in line.spans]
    spans += [Span(between, main.font, main.size)] if between else []
    spans += [_beside(span, piece, main) for span in piece.spans]
    return replace(
        main,
        id=line.id,
        spans=tuple(spans),
        text=line.text + between + piece.text,
        x0=line.x0,
        x1=piece.x1,
        style=shared_style(spans),
        pieces=(*line.pieces, piece.id, *piece.pieces),
    )


def _beside(span: Span, piece: Line, main: Line) -> Span:
    return (
        span
        if piece is main
        else replace(span, style=span.style | shift(span.size, main.size, main.y - piece.y))
    )


def _drop_caps(lines: list[Line]) -> list[Line]:
    for cap in [line for line in lines if len(line.text) < LONGEST_NUMBER and _INITIAL.fullmatch(line.text)]:
        beside = [
            line
            for line in lines
            if cap.size > DROP_CAP * line.size
            and -cap.size / 2 < line.x0 - cap.x1 < DROP_CAP_GAP * line.size
            and cap.y - ASCENT * cap.size < line.y < cap.y + SAME_ROW * line.size
        ]
        if beside:
            first = beside[0]
            initial = Span(cap.text, first.font, first.size, first.spans[0].style)
            moved = {line: replace(line, x0=cap.x0) for line in beside}
            moved[first] = replace(
                moved[first], spans=(initial, *first.spans), text=cap.text + first.text, pieces=(cap.id,)
            )
            lines = [moved.get(line, line) for line in lines if line is not cap]
    return lines
