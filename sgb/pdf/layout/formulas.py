"""Finds displayed formulas. Their signs stand at several heights, and would be read as scattered letters."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sgb.pdf.extract.records import Box, Line
from sgb.pdf.layout.prose import between
from sgb.pdf.styles.body import BodyStyle
from sgb.pdf.tolerances import LONG_LINE

# A formula's line has at most so many words.
MOST_WORDS = 2
# In ems: how far its parts lie above each other and beside each other, and how far it is set in.
REACH, SIDE_REACH, INSET = 0.55, 3, 1
# In ems: how far to the left of it its number may start.
NUMBER_REACH = 6
# In ems: baselines that differ by so much belong neither to one line of text nor to two.
LEAST_SHIFT, MOST_SHIFT = 0.25, 0.9
# In ems: how far a formula reaches above and below its sign of relation.
TALLEST = 12
# In points: the margin of its picture, since tall brackets reach beyond their lines.
MARGIN = 3

# Some fonts give "=" as "¼", and brackets as "ð" and "Þ".
_RELATION = re.compile("[=≈≤≥≡∝∑∫¼]")
_WORD = re.compile(r"(?<![^\s(])[^\W\d_]{3,}(?![^\s,.;:])")
_NUMBER = re.compile(r"\s*[(ð](\d{1,2}(\.\d+)?[a-z]?|[A-Z]{1,3}\.?\d?)[)Þ]\s*")


def find_formulas(lines: Sequence[Line], body: BodyStyle) -> Iterator[tuple[Box, list[Line]]]:
    """Each formula's place and parts. One on a single baseline can be read as it stands, and stays text."""
    seen: set[Line] = set()
    for seed in [line for line in lines if _RELATION.search(line.text) and _is_part(line)]:
        if seed in seen:
            continue
        around = between(lines, seed.y - TALLEST * body.size, seed.y + TALLEST * body.size)
        parts = [line for line in around if _is_part(line) and line not in seen and line is not seed]
        found, box = [seed], seed.box
        while near := [line for line in parts if _is_near(line, box, body)]:
            found += near
            parts = [line for line in parts if line not in near]
            box = Box.around(line.box for line in found)
        seen.update(found)
        if _is_scattered(found) and _is_displayed(found, box, lines, body):
            yield Box(box.x0 - MARGIN, box.top - MARGIN, box.x1 + MARGIN, box.bottom + MARGIN), found


def _is_part(line: Line) -> bool:
    return not line.turn and "://" not in line.text and len(_WORD.findall(line.text)) <= MOST_WORDS


def _is_near(line: Line, box: Box, body: BodyStyle) -> bool:
    own = line.box
    if _NUMBER.fullmatch(line.text):
        return box.distance(own) < 0 and -NUMBER_REACH * body.size < own.x0 - box.x0 < body.width
    ends_paragraph = line.ends_sentence and _WORD.search(line.text)
    close = box.distance(own) < REACH * body.size and box.shares_column(own, SIDE_REACH * body.size)
    return close and not ends_paragraph


def _is_scattered(parts: Sequence[Line]) -> bool:
    """The lines of a program or of a long address have "=" too, but keep their distance."""
    heights, size = sorted(line.y for line in parts), max(line.size for line in parts)
    return any(LEAST_SHIFT < (below - above) / size < MOST_SHIFT for above, below in pairwise(heights))


def _is_displayed(parts: Sequence[Line], box: Box, lines: Sequence[Line], body: BodyStyle) -> bool:
    """Whether it is numbered or set in, and no sentence runs through it."""
    text = [line for line in lines if not _is_part(line)]
    margins = [line.x0 for line in text if len(line.text) > LONG_LINE and line.box.shares_column(box)]
    numbered = any(_NUMBER.fullmatch(line.text) for line in parts)
    inset = box.x0 - min(margins, default=box.x0) > INSET * body.size
    in_sentence = any(
        box.top < line.y < box.bottom and line.box.shares_column(box, body.size) for line in text
    )
    return (numbered or inset) and not in_sentence
