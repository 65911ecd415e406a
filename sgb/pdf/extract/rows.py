"""Finds boxes by their height on the page, since a map has too many to compare each with each."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from sgb.pdf.extract.records import Box

# In points: the height of a row, and that of the largest page a PDF can have.
ROW, LARGEST_PAGE = 8, 14_400

Item = TypeVar("Item")


class Rows(Generic[Item]):
    def __init__(self, items: Iterable[tuple[Box, Item]]) -> None:
        self._rows: dict[float, list[Item]] = defaultdict(list)
        for box, item in items:
            for row in range(int(max(box[1], 0)) // ROW, int(min(box[3], LARGEST_PAGE)) // ROW + 1):
                self._rows[row].append(item)

    def near(self, y: float) -> Sequence[Item]:
        """All that reach this height, and some that come close."""
        return self._rows.get(y // ROW, ())
