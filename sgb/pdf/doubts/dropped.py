"""Guards against lost text. It knows nothing of roles: it asks only whether dropped lines read as prose."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

from sgb.pdf.extract.records import Line, letters, text_of
from sgb.pdf.structure.records import Passage
from sgb.pdf.tolerances import LARGEST_INDENT, NEXT_LINE, PROSE_LINE
from sgb.roles import Role

# In words: so many make prose. A caption may be some sentences long, and is dropped on purpose.
FEWEST_WORDS, LONGEST_CAPTION = 14, 110
# As a share of the words: so many start in lower case in prose, even in German.
LOWER_CASE = 0.3
# So many pages around dropped text are searched for it first.
NEAR_PAGES = 1

# A caption starts with its number or its name.
_NUMBERED = re.compile(r"\W*(\w+\.? )?\d")


def unseen_prose(dropped: Sequence[Passage], kept: Sequence[Passage]) -> Iterator[list[Line]]:
    """Dropped lines that read as prose and stand nowhere in the edition."""

    @cache
    def edition(near: int | None) -> str:
        chosen = (passage for passage in kept if near is None or abs(passage.page - near) <= NEAR_PAGES)
        return letters("".join([line.text for passage in chosen for line in passage.lines]))

    for (_, role), group in groupby(
        (passage for passage in dropped if passage.lines), lambda passage: (passage.page, passage.role)
    ):
        for lines in _stacks([line for passage in group if not passage.corrected for line in passage.lines]):
            if role is Role.PULL_QUOTE or (lines[1:] and _is_prose(lines, role is Role.CAPTION)):
                # A pull quote may be shortened, so most lines will do. Mostly they stand near it.
                texts = map(edition, (lines[0].page, None))
                if all(2 * sum(letters(line.text) in text for line in lines) <= len(lines) for text in texts):
                    yield lines


def _stacks(lines: Sequence[Line]) -> list[list[Line]]:
    stacks: list[list[Line]] = []
    for line in lines:
        above = stacks[-1][-1] if stacks else None
        if above is None or not (
            0 < line.y - above.y < NEXT_LINE * line.size
            and abs(line.x0 - above.x0) < LARGEST_INDENT * line.size
        ):
            stacks.append([])
        stacks[-1].append(line)
    return stacks


def _is_prose(lines: Sequence[Line], caption: bool) -> bool:
    if sum([len(line.text) for line in lines]) < PROSE_LINE * len(lines):
        return False
    words = text_of(lines).split()
    fewest = (
        LONGEST_CAPTION
        if caption and _NUMBERED.match(lines[0].text)
        else LONGEST_CAPTION // 2
        if caption
        else FEWEST_WORDS
    )
    return len(words) >= fewest and sum(word[0].islower() for word in words) > LOWER_CASE * len(words)
