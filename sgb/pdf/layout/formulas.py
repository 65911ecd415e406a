"""Finds displayed formulas. Their signs stand at several heights, and would be read as scattered letters."""

import re
from collections.abc import Iterator, Sequence

from sgb.pdf.extract.records import Box, Line
from sgb.pdf.styles.body import BodyStyle
from sgb.pdf.tolerances import LONG_LINE

# A formula's line has at most so many words.
MOST_WORDS = 2
# In ems: how far its parts lie above each other and beside each other, and how far it is set in.
REACH, SIDE_REACH, INSET = 0.55, 3, 1.5

_RELATION = re.compile("[=≈≤≥≡∝∑∫¼]")
_WORD = re.compile(r"(?<![^\s(])[^\W\d_]{3,}(?![^\s,.;:])")
_NUMBER = re.compile(r"\s*[(ð]\d{1,2}(\.\d+)?[a-z]?[)Þ]\s*")


def find_formulas(lines: Sequence[Line], body: BodyStyle) -> Iterator[tuple[Box, list[Line]]]:
    seeds = [line for line in lines if _RELATION.search(line.text) and _is_part(line)]
    if not seeds:
        return
    parts = [line for line in lines if _is_part(line)]
    text = [line for line in lines if line not in parts]
    for seed in seeds:
        if seed not in parts:
            continue
        found, box = [seed], seed.box
        while near := [line for line in parts if line not in found and _is_near(line, box, body)]:
            found += near
            box = Box.around(line.box for line in found)
        parts = [line for line in parts if line not in found]
        column = [line for line in text if len(line.text) > LONG_LINE and line.box.shares_column(box)]
        numbered = any(_NUMBER.fullmatch(line.text) for line in found)
        inset = bool(column) and box.x0 - min(line.x0 for line in column) > INSET * body.size
        in_sentence = any(line.box.touches(box, -1) or _is_level(line, seed, body) for line in text)
        # One plain line can be read as it stands.
        scattered = len(found) > 1 + numbered
        if (numbered or inset) and scattered and not in_sentence:
            yield Box(box.x0 - 2, box.top - 2, box.x1 + 2, box.bottom + 2), found


def _is_part(line: Line) -> bool:
    return not line.turn and "://" not in line.text and len(_WORD.findall(line.text)) <= MOST_WORDS


def _is_near(line: Line, box: Box, body: BodyStyle) -> bool:
    own = line.box
    if _NUMBER.fullmatch(line.text):
        return box.distance(own) < 0 < own.x0 - box.x0 < body.width
    ends_paragraph = line.ends_sentence and _WORD.search(line.text)
    return (
        box.distance(own) < REACH * body.size
        and box.shares_column(own, SIDE_REACH * body.size)
        and not ends_paragraph
    )


def _is_level(line: Line, seed: Line, body: BodyStyle) -> bool:
    return abs(line.y - seed.y) < REACH * body.size and line.box.shares_column(seed.box, body.size)
