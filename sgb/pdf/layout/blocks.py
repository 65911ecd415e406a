"""Cuts a frame into blocks, wherever a heading, a quotation or a note might start or end.

A cut too many does no harm: neighbours of one role are read as one text.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from sgb.pdf.extract.lines import family, shared_style
from sgb.pdf.extract.records import BOLD, ITALIC, NO_WORD, RAISED, Box, Line, part_id
from sgb.pdf.layout.frames import box_of
from sgb.pdf.layout.numbers import numbering_of
from sgb.pdf.layout.records import Block, Place, Region
from sgb.pdf.layout.spacing import leaves_room
from sgb.pdf.tolerances import ALIGNED, SHORT_LINE, SMALLEST_INDENT, UNDERLINING
from sgb.pdf.wording import ABSTRACT, CAPTION, KEYWORDS

# A line of text has more words than this, and ends within so many ems of the margin.
FEW_WORDS, RAGGED = 5, 6
# In letters.
SHORTEST_RUN_IN = 4

# A heading in the text's own face has at most so many lines. One that runs in has at most so many letters.
PLAIN_HEADING, LONGEST_RUN_IN = 3, 110

_RUN_IN_END = re.compile(r"[.:?—]\s*$|\s\s$|[\u2002\u2003\t]$")
_AFTER_RUN_IN = re.compile(r"([.:]\s*)?([\s—–]*)(?=[A-ZÀ-Þ‘“\"(\d])")


def blocks_of(
    lines: Sequence[Line], rules: Sequence[Box], place: Place, region: Region | None
) -> Iterator[Block]:
    frame = box_of(lines)
    cuts = [0]
    face = _face(lines[0])
    for position, (above, line) in enumerate(pairwise(lines), 1):
        # Nearly every line goes on like the one above.
        plain = line.font == above.font and line.style == above.style and line.colour == above.colour
        if plain and line.text[0].islower() and abs(line.x0 - above.x0) < 1 and not rules:
            continue
        if _parts(lines, position, cuts[-1], face) or any(_lies_between(rule, above, line) for rule in rules):
            cuts.append(position)
            face = _face(line)
    for start, end in pairwise([*cuts, len(lines)]):
        own = tuple(lines[start:end])
        if place == "text" and (parts := _run_in(own[0])):
            yield Block(parts[:1], parts[0].box, place, region, frame, run_in=True)
            own = (parts[1], *own[1:])
        yield Block(
            own, frame if len(cuts) == 1 and own[0] is lines[0] else box_of(own), place, region, frame
        )


class _Face(NamedTuple):
    family: str
    style: int
    colour: int
    capitals: bool


def _face(line: Line) -> _Face:
    return _Face(family(line.font), line.style, line.colour, line.text.isupper())


def _lies_between(rule: Box, above: Line, line: Line) -> bool:
    # A rule right below a line is its underlining.
    return above.y + UNDERLINING * above.size < rule.top < line.y - line.size / 2 and rule.shares_column(
        line.box
    )


def _parts(lines: Sequence[Line], position: int, start: int, face: _Face) -> bool:
    """Whether a block ends above this line. It began at `start`, in this `face`."""
    above, line = lines[position - 1], lines[position]
    if line.spans[0].style & RAISED and line.spans[0].text.strip():
        return True
    if above.text[-1] == "\xad":
        return False
    short = above.right - above.x1 > SHORT_LINE * above.size
    ended = above.ends_sentence
    own = _face(line)
    # A heading may wrap where its slope changes.
    wraps = len(lines) <= PLAIN_HEADING and not (short or ended) and not (own.style ^ face.style) & BOLD
    if own != face and not (wraps and not line.ends_sentence and line.text[0].islower()):
        # Italics and capitals may fill a line within a sentence. A bold line or another font seldom does.
        heavy = (own.style ^ face.style) & BOLD or own.family != face.family
        opened = position - start <= PLAIN_HEADING and _face(above) == face and not line.text[0].islower()
        if _face(above) != own and (heavy or short or ended or (opened and (face.style or face.capitals))):
            return True
    if _moves_margin(lines, position) and (short or ended):
        return True
    if line.text[0].islower() and not numbering_of(line.text):
        return False
    numbering = numbering_of(line.text)
    if position == start + 1 and numbering and "." in numbering.scheme and numbering_of(above.text):
        # "2.1 Letters" below "2 Sources".
        return True
    if not (short or ended):
        return False
    if (
        position - start <= PLAIN_HEADING
        and not ended
        and leaves_room(above, line)
        and abs(above.x1 - line.x1) > 1
    ):
        # A heading in the text's face, or one heading above another.
        numbered = numbering_of(lines[start].text) is not None
        wrapped = (
            bool(face.style or face.capitals) or abs(above.x0 + above.x1 - line.x0 - line.x1) < line.size
        )
        if numbering_of(line.text) or (not wrapped and (numbered or start == 0) and _is_text(line)):
            return True
    if (
        short
        and numbering_of(line.text)
        and not line.ends_sentence
        and line.right - line.x1 > SHORT_LINE * line.size
    ):
        return True
    labelled = ABSTRACT.match(line.text) or KEYWORDS.match(line.text) or (short and CAPTION.match(line.text))
    return bool(labelled or (ended and _run_in(line)))


def _is_text(line: Line) -> bool:
    return line.right - line.x1 < RAGGED * line.size and len(line.text.split()) > FEW_WORDS


def _moves_margin(lines: Sequence[Line], position: int) -> bool:
    """Whether two lines that are set in alike start here, or have ended above."""
    line, above = lines[position], lines[position - 1]
    step, aligned = SMALLEST_INDENT * line.size, ALIGNED * line.size
    if abs(line.x0 - above.x0) < step:
        return False
    after = lines[position + 1 : position + 3]
    starts = line.inset > step and bool(after) and all(other.inset > step for other in after)
    starts = starts and abs(after[0].x0 - after[-1].x0) < aligned and above.inset < line.inset
    ends = position > 1 and above.inset > step and abs(lines[position - 2].x0 - above.x0) < aligned
    returns = line.inset < step or any(other.inset < step for other in after[:1])
    return starts or (ends and returns)


def _run_in(line: Line) -> tuple[Line, Line] | None:
    """A line's first words and the rest of it, if those are set like a heading and a sentence follows."""
    spans = line.spans
    if len(spans) < 2 or not (style := spans[0].style & (BOLD | ITALIC)) or spans[0].style & NO_WORD:
        return None
    style = style & BOLD or style
    end = next((n for n, span in enumerate(spans) if not span.style & style and span.text.strip()), 0)
    head, rest = "".join(s.text for s in spans[:end]), "".join(s.text for s in spans[end:])
    after = _AFTER_RUN_IN.match(rest)
    if not (after and (after[1] or _RUN_IN_END.search(head)) and 2 < len(head) < LONGEST_RUN_IN):
        return None
    if (
        CAPTION.match(head)
        or not any(map(str.islower, rest))
        or sum(map(str.isalpha, head)) < SHORTEST_RUN_IN
    ):
        return None
    first, others = spans[:end], spans[end:]
    if stop := len(after[1] or "") and min(len(after[1]), len(others[0].text)):
        first += (replace(others[0], text=others[0].text[:stop]),)
        others = tuple(
            span for span in (replace(others[0], text=others[0].text[stop:]), *others[1:]) if span.text
        )
    head, rest = head + rest[:stop], rest[stop:]
    x = line.x0 + (line.x1 - line.x0) * len(head) / len(line.text)
    return (
        replace(line, spans=first, text=head, x1=x, font=spans[0].font, style=shared_style(first)),
        replace(line, id=part_id(line.id, 1), spans=others, text=rest, style=shared_style(others), pieces=()),
    )
