"""Finds the pages that are read row by row: the contents, and a list of abbreviations with their meanings."""

import re
from collections.abc import Sequence
from functools import reduce

from sgb.pdf.extract.records import Line
from sgb.pdf.layout.geometry import rows_of
from sgb.pdf.layout.pieces import joined
from sgb.pdf.tolerances import LONGEST_NAME, MOST
from sgb.pdf.wording import ABBREVIATIONS, CONTENTS

# So many rows must end in a page number, and on a further page this share of them.
FEWEST_ENTRIES, NUMBERED = 3, 0.2
# The heading is among the first so many rows.
HEADING_ROWS = 4

# In letters: the longest abbreviation.
LONGEST_ABBREVIATION = 24

PAGE_NUMBER = re.compile(r"(?:^|[\s.…\ufffd])(\d{1,4}|[ivxl]{1,6}|[IVXL]{1,6})\s*$")


def contents_rows(lines: Sequence[Line], goes_on: bool) -> list[Line] | None:
    """A contents page's lines, one for each row. It `goes_on` if the page before is one."""
    if not (
        goes_on
        or any(
            len(line.text) < LONGEST_NAME and CONTENTS.fullmatch(line.text.strip())
            for line in lines[: 2 * HEADING_ROWS]
        )
    ):
        return None
    rows = rows_of(lines)
    headed = any(CONTENTS.fullmatch(row[0].text.strip()) for row in rows[:HEADING_ROWS])
    numbered = [row for row in rows if PAGE_NUMBER.search(row[-1].text)]
    # In a table or in two columns, a row has several numbers.
    crowded = sum(sum(bool(PAGE_NUMBER.search(line.text)) for line in row[1:]) > 1 for row in rows)
    enough = len(numbered) >= (FEWEST_ENTRIES if headed else 1) and len(numbered) > NUMBERED * len(rows)
    if not (headed or goes_on) or not enough or crowded > NUMBERED * len(rows):
        return None
    return [reduce(joined, row) for row in rows]


def glossary_rows(lines: Sequence[Line], goes_on: bool) -> list[Line] | None:
    """The lines of a list of abbreviations, one for each row."""
    if not (
        goes_on
        or any(
            len(line.text) < LONGEST_NAME and ABBREVIATIONS.fullmatch(line.text.strip()) for line in lines[:2]
        )
    ):
        return None
    rows = rows_of(lines)
    pairs = sum(len(row) == 2 and len(row[0].text) < LONGEST_ABBREVIATION for row in rows)
    return [reduce(joined, row) for row in rows] if pairs > (1 - MOST) * len(rows) else None
