"""The type, width and margins of the running text. What does not keep to them belongs to something else."""

from collections import Counter
from collections.abc import Iterable, Sequence

from sgb.pdf.extract.records import Line, Page, Record
from sgb.pdf.tolerances import LONG_LINE, same_size

# In points: sizes that count as one, and those of which the commonest is the largest rival's.
ONE_SIZE, NEARLY = 0.25, 0.45

# So many pages tell as much as all.
SAMPLE = 120
# As a share of the commonest type's letters. Notes or references may outweigh the text, which is larger.
RIVAL = 0.35
# As a share of the lines of text: so many start at the margin of a column.
AT_MARGIN = 0.08
# As shares of the column's width: a full line.
FULL, OVERFULL = 0.8, 1.15
# In ems: how far a full line may be set in.
INDENT = 3


class BodyStyle(Record, frozen=True):
    font: str
    size: float
    colour: int
    style: int
    width: float
    # Where the columns start.
    margins: tuple[int, ...]

    def is_prose(self, line: Line) -> bool:
        return len(line.text) > LONG_LINE and same_size(line.size, self.size)

    def fills_column(self, line: Line) -> bool:
        """Whether this is a full line of text, in whatever size."""
        full = FULL * self.width < line.x1 - line.x0 < OVERFULL * self.width
        return full and any(-2 < line.x0 - margin < INDENT * self.size for margin in self.margins)


def body_style(pages: Sequence[Page]) -> BodyStyle:
    # An odd step takes left-hand and right-hand pages alike.
    lines = [line for page in pages[:: len(pages) // SAMPLE | 1] for line in page.lines[::2]]
    lines = lines or [line for page in pages for line in page.lines]
    size = _body_size(lines)
    sized = [line for line in lines if same_size(line.size, size)]
    faces: Counter[tuple[str, int, int]] = Counter()
    for line in sized:
        faces[line.font, line.colour, line.style] += len(line.text)
    prose = [line for line in sized if len(line.text) > LONG_LINE]
    widths = sorted([line.x1 - line.x0 for line in prose]) or [0]
    starts = Counter([round(line.x0) for line in prose])
    margins = tuple(start for start, count in starts.items() if count > AT_MARGIN * len(prose))
    font, colour, style = max(faces, key=faces.__getitem__)
    return BodyStyle(font, size, colour, style, widths[len(widths) // 2] or size, margins)


def _body_size(lines: Iterable[Line]) -> float:
    weights: Counter[float] = Counter()
    for line in lines:
        weights[line.size] += len(line.text)
    near = {size: sum(n for other, n in weights.items() if abs(other - size) < ONE_SIZE) for size in weights}
    rivals = [size for size in weights if near[size] > RIVAL * max(near.values())]
    return max(
        (size for size in rivals if max(rivals) - size < NEARLY), key=lambda size: (weights[size], size)
    )
