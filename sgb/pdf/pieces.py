"""Puts together what the text layer gives in pieces: loose lines, hanging numbers, markers, drop caps."""

import re
from collections import Counter
from dataclasses import replace
from operator import attrgetter

from sgb.pdf.lines import shift
from sgb.pdf.page import Line, Span, same_size
from sgb.roles import Role

# Widths are in ems.
WORD_SPACE = 0.15
TIGHT = 0.6
HANGING = 3.5
LOOSEST = 8.0

_LABEL = re.compile(
    r"\s*(\(?(\d{1,3}(\.\d+)*([–−-]\d+)?|[A-Za-z](?=[.)])|[IVXivx]+(?=[.)]))[.)]?|\[\d+\]|[^\w\s]{1,3})\s*"
)
_INITIAL = re.compile(r"[«»‹›„“‘\"']?[^\W\d_]['’]?\s?")


def rejoin(lines: list[Line]) -> list[Line]:
    """The same text in whole lines. They come, and go, from the top down."""
    rows = _rows(_drop_caps(lines))
    if len(rows) == len(lines):
        return lines
    edges = Counter([round(line.x0) for line in lines if len(line.text) > 12])
    whole: list[Line] = []
    for position, row in enumerate(rows):
        if len(row) > 1:
            row.sort(key=attrgetter("x0"))
        whole.append(row[0])
        for piece in row[1:]:
            line = whole[-1]
            if piece.x1 < line.x1 and len(piece.text) < 3 and line.text.startswith(piece.text):
                # A bullet that the file holds twice.
                piece.role = Role.DUPLICATE
                whole.insert(-1, piece)
            elif piece.x0 - line.x1 < LOOSEST * line.size and _belong(
                line, piece, rows[max(position - 6, 0) : position + 7], edges
            ):
                whole[-1] = _joined(line, piece)
            else:
                whole.append(piece)
    return sorted(whole, key=attrgetter("y"))


def _rows(lines: list[Line]) -> list[list[Line]]:
    rows: list[list[Line]] = []
    y = -1e9
    for line in lines:
        if line.y - y < 0.5 * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
            y = line.y
    return rows


def _belong(line: Line, piece: Line, near: list[list[Line]], edges: Counter[int]) -> bool:
    size = max(line.size, piece.size)
    gap = (piece.x0 - line.x1) / size
    if gap < -1 or line.size > 2.5 * piece.size or not (line.upright and piece.upright):
        return False
    if gap < HANGING and _LABEL.fullmatch(line.text) and line.size < 1.3 * piece.size:
        return True
    both_long = len(line.text) > 25 < len(piece.text)
    if both_long and gap > 2:
        return False
    # Where many lines start, a column may start, however close the one before it comes.
    at_edge = gap > 0.3 and sum([edges.get(round(piece.x0) + off, 0) for off in range(-1, 4)]) > 3
    if gap < TIGHT and not at_edge:
        return abs(line.size - piece.size) < 0.1 * size or min(len(line.text), len(piece.text)) < 12
    if not same_size(line.size, piece.size):
        return False
    # The words of a loose line lie within their column, so the lines around run across the gap.
    across = [other for row in near for other in row if other.x0 < line.x1 and other.x1 > piece.x0]
    steps = [other.y - line.y for other in across if same_size(other.size, size)]
    sides = {step > 0 for step in steps if abs(step) < 3.8 * size}
    return len(sides) > (at_edge or (both_long and gap > 1.2))


def _joined(line: Line, piece: Line) -> Line:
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
    return replace(main, spans=spans, text=line.text + between + piece.text, x0=line.x0, x1=piece.x1)


def _beside(span: Span, piece: Line, main: Line) -> Span:
    return (
        span
        if piece is main
        else replace(span, style=span.style | shift(span.size, main.size, main.y - piece.y))
    )


def _drop_caps(lines: list[Line]) -> list[Line]:
    for cap in [line for line in lines if len(line.text) < 5 and _INITIAL.fullmatch(line.text)]:
        beside = [
            line
            for line in lines
            if cap.size > 1.8 * line.size
            and -0.5 * cap.size < line.x0 - cap.x1 < 1.5 * line.size
            and cap.y - 0.8 * cap.size < line.y < cap.y + 0.5 * line.size
        ]
        if beside:
            first = beside[0]
            first.spans.insert(0, Span(cap.text, first.font, first.size, first.spans[0].style))
            first.text = cap.text + first.text
            for line in beside:
                line.x0 = cap.x0
            lines = [line for line in lines if line is not cap]
    return lines
