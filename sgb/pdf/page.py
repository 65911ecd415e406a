"""The printed page as the stages see it: spans in lines, lines in frames.

The reader makes these records itself, and its stages note their decisions on them.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sgb.roles import Role

# How a span is set. Plain numbers, since they are tested for every span of a book.
ITALIC, BOLD, RAISED, LOWERED, ANCHOR, MARKER = 1, 2, 4, 8, 16, 32

_NO_LETTER = re.compile(r"[\W_]+")
_SENTENCE_END = re.compile(r"[.!?…:][\s»«›‹”“’'\")\]]*$")


class Box(NamedTuple):
    x0: float
    top: float
    x1: float
    bottom: float

    @staticmethod
    def around(boxes: Iterable[Box]) -> Box:
        x0, top, x1, bottom = zip(*boxes, strict=True)
        return Box(min(x0), min(top), max(x1), max(bottom))

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def holds(self, other: Box, slack: float = 2) -> bool:
        return (
            self.x0 - slack <= other.x0
            and other.x1 <= self.x1 + slack
            and self.top - slack <= other.top
            and other.bottom <= self.bottom + slack
        )

    def touches(self, other: Box, slack: float = 0) -> bool:
        return self.shares_column(other, slack) and self.distance(other) < slack

    def shares_column(self, other: Box, slack: float = 0) -> bool:
        return self.x0 - slack < other.x1 and other.x0 - slack < self.x1

    def distance(self, other: Box) -> float:
        """The white space above or below, which is negative for boxes that stand level."""
        return max(other.top - self.bottom, self.top - other.bottom)


@dataclass(slots=True)
class Span:
    text: str
    font: str
    size: float
    style: int = 0
    # For a marker, the id of its note.
    note: str = ""


@dataclass(slots=True, eq=False)
class Line:
    spans: list[Span]
    # As printed. The spans change when a label is taken off or a correction is applied.
    text: str
    x0: float
    x1: float
    # The baseline, from the top of the page.
    y: float
    # The type of most of the line.
    font: str
    size: float
    # Counted from 0 within the chapter.
    page: int
    upright: bool = True
    role: Role = Role.BODY
    kept: bool = True
    # An editor has set the role, so no rule may change it.
    pinned: bool = False
    # It is settled that a paragraph starts here (True) or does not (False).
    opens: bool | None = None
    # The margins of the column.
    left: float = 0
    right: float = 0

    @property
    def box(self) -> Box:
        return Box(self.x0, self.y - 0.8 * self.size, self.x1, self.y + 0.2 * self.size)

    @property
    def inset(self) -> float:
        return self.x0 - self.left

    @property
    def words(self) -> str:
        """The text without markers, superscripts and anchors."""
        if len(self.spans) == 1 and self.spans[0].style < RAISED:
            return self.spans[0].text
        return "".join([span.text for span in self.spans if not span.style & (RAISED | ANCHOR | MARKER)])

    @property
    def ends_sentence(self) -> bool:
        return _SENTENCE_END.search(self.words[-8:]) is not None

    def all_set(self, style: int) -> bool:
        """Whether every word is set in this style."""
        return all(
            span.style & (style | RAISED) or not any(map(str.isalpha, span.text)) for span in self.spans
        )


@dataclass(slots=True, eq=False)
class Frame:
    """Lines of one role that stand directly below each other."""

    lines: list[Line]
    box: Box
    # The pictures and tables that come next in reading order.
    floats: tuple[Illustration, ...] = ()

    @property
    def role(self) -> Role:
        return self.lines[0].role

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def page(self) -> int:
        return self.lines[0].page

    @property
    def text(self) -> str:
        return " ".join(" ".join(line.words for line in self.lines).split()).replace("\xad ", "")

    @property
    def is_prose(self) -> bool:
        """Whether this runs on like text, as labels and names do not."""
        return any(len(line.text.split()) > 5 or line.text.endswith("\xad") for line in self.lines) or (
            len(self.lines) > 2 and sum(len(line.text) for line in self.lines) > 25 * len(self.lines)
        )

    def cast(self, role: Role) -> None:
        cast(self.lines, role)


@dataclass(slots=True, eq=False)
class Illustration:
    """A picture or a table, with the lines that belong to it."""

    box: Box
    page: int
    # The lines inside: a table's cells, or a picture's labels.
    lines: list[Line] = field(default_factory=list)
    caption: list[Line] = field(default_factory=list)
    # A table's rows, each a list of cells. A picture has none.
    rows: list[list[TableCell]] = field(default_factory=list)
    # A picture's file, relative to the edition.
    file: str = ""


@dataclass(slots=True)
class TableCell:
    lines: list[Line]
    columns: int = 1


@dataclass(frozen=True, slots=True)
class Graphics:
    """What is drawn on a page besides text."""

    images: tuple[Box, ...] = ()
    paths: tuple[Box, ...] = ()


@dataclass(slots=True, eq=False)
class Page:
    # In the PDF, counted from 1.
    number: int
    width: float
    height: float
    lines: list[Line]
    # The printed page number. Until the folios are read, what the PDF says of it.
    label: str = ""
    # It was printed sideways, and is read turned.
    turned: bool = False
    graphics: Graphics = Graphics()
    illustrations: list[Illustration] = field(default_factory=list)


def cast(lines: Iterable[Line], role: Role) -> None:
    for line in lines:
        if not line.pinned:
            line.role = role


def body_type(lines: Iterable[Line]) -> tuple[str, float]:
    """The commonest font and size. Where notes or a bibliography outweigh the text, it is the larger type."""
    weights: Counter[tuple[str, float]] = Counter()
    for line in lines:
        weights[line.font, line.size] += len(line.text)
    most = max(weights.values(), default=0)
    rivals = [found for found, weight in weights.items() if weight > 0.4 * most]
    return max(rivals, key=lambda found: (round(found[1] * 2), weights[found], found), default=("", 1))


def same_size(one: float, other: float) -> bool:
    """Justification scales type a little from line to line."""
    return abs(one - other) < 0.035 * other


def letters(text: str) -> str:
    """Text as it is compared: whatever the case, the punctuation and the line breaks."""
    return _NO_LETTER.sub("", text).casefold()


Shape = Literal["prose", "item", "entry", "register"]


@dataclass(slots=True)
class Passage:
    lines: list[Line]
    shape: Shape = "prose"
    # The page does not settle whether it starts a paragraph.
    guessed: bool = False
    # Later lines with which another might start, for all the page shows.
    hidden: tuple[Line, ...] = ()

    @property
    def role(self) -> Role:
        return self.lines[0].role
