"""The size, width and margins of the running text. What does not keep to them belongs to something else."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sgb.pdf.page import Box, Line, Page, same_size

# A line of more letters than this is no label, and seldom a cell.
LONG = 35


@dataclass(frozen=True, slots=True)
class Measure:
    size: float
    width: float
    # Where the columns start.
    margins: tuple[int, ...]

    def is_prose(self, line: Line) -> bool:
        return len(line.text) > LONG and same_size(line.size, self.size)

    def fills_column(self, line: Line) -> bool:
        """Whether this is a full line of text, in whatever size."""
        full = 0.8 * self.width < line.x1 - line.x0 < 1.15 * self.width
        return full and any(-2 < line.x0 - margin < 3 * self.size for margin in self.margins)


def measure_of(pages: Sequence[Page], size: float) -> Measure:
    """`size` is the body's."""
    sample = (line for page in pages[:: 1 + len(pages) // 40] for line in page.lines[::3])
    prose = [line for line in sample if len(line.text) > LONG and same_size(line.size, size)]
    widths = sorted(line.x1 - line.x0 for line in prose) or [0]
    starts = Counter(round(line.x0) for line in prose)
    margins = tuple(start for start, count in starts.items() if count > 0.08 * len(prose))
    return Measure(size, widths[len(widths) // 2], margins)


def within(box: Box, lines: Iterable[Line]) -> list[Line]:
    """The lines whose middle lies in the box."""
    x0, top, x1, bottom = box
    return [
        line
        for line in lines
        if top < line.y - 0.3 * line.size < bottom and x0 < (line.x0 + line.x1) / 2 < x1
    ]
