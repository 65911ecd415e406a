"""What a PDF shows: pages of lines, made of spans, with drawings, links, tags and bookmarks."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from msgspec import Struct

# How a span is set. Plain numbers, since they are tested for every span of a book.
ITALIC, BOLD, SMALL_CAPS, STRUCK, RAISED, LOWERED, ANCHOR, MARKER = (1 << bit for bit in range(8))
NO_WORD = RAISED | ANCHOR | MARKER
# In points. A box may reach so far out of one that holds it.
SLACK = 2
# A line's id is its page's index times the first, plus its place on the page times the second.
IDS_A_PAGE, IDS_A_LINE = 10_000_000, 100
# In ems: how far letters reach above and below the baseline.
ASCENT, DESCENT = 0.8, 0.2

# A line, span or glyph as PyMuPDF's "dict" and "rawdict" give it. Within this stage a line also has the
# `order` of its painting, and a span may have a `url`, and `marks`: the styles that its font does not tell.
Raw = dict[str, Any]
Hidden = Literal["clipped", "hidden-layer", "invisible", "colour-of-ground", "covered"]

# In letters: how far from a line's end its last full stop may stand.
_LINE_END = 8

_NO_LETTER = re.compile(r"[\W_]+")
_SENTENCE_END = re.compile(r"[.!?…:][\s»«›‹”“’'\")\]]*$")


class Record(Struct, frozen=True, eq=False, gc=False, array_like=True):
    """What one stage hands to the next. Two records are equal only if they are the same."""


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
        return self[2] - self[0]

    @property
    def height(self) -> float:
        return self[3] - self[1]

    def holds(self, other: Box, slack: float = SLACK) -> bool:
        return (
            self[0] - slack <= other[0]
            and other[2] <= self[2] + slack
            and self[1] - slack <= other[1]
            and other[3] <= self[3] + slack
        )

    def touches(self, other: Box, slack: float = 0) -> bool:
        return (
            self[0] - slack < other[2]
            and other[0] - slack < self[2]
            and other[1] - slack < self[3]
            and self[1] - slack < other[3]
        )

    def shares_column(self, other: Box, slack: float = 0) -> bool:
        return self[0] - slack < other[2] and other[0] - slack < self[2]

    def distance(self, other: Box) -> float:
        """The white space above or below, which is negative for boxes that stand level."""
        return max(other[1] - self[3], self[1] - other[3])


class Span(Record, frozen=True):
    text: str
    font: str
    size: float
    style: int = 0
    # The URL of a link annotation. For a marker, the id of its note's first line.
    target: str = ""


class Line(Record, frozen=True):
    id: int
    spans: tuple[Span, ...]
    # As printed. The spans change when a label is taken off or a correction is applied.
    text: str
    x0: float
    x1: float
    # The baseline, from the top of the page.
    y: float
    # The font, size and colour of most of the line.
    font: str
    size: float
    colour: int
    # The styles that all its words have.
    style: int
    # The index of its page in the book.
    page: int
    # In degrees, counterclockwise. A turned line reaches from `y` up by `extent`.
    turn: int = 0
    extent: float = 0
    # The margins of its column, once they are known.
    left: float = 0
    right: float = 0
    # The ids of other printed pieces that were joined to it.
    pieces: tuple[int, ...] = ()

    @property
    def box(self) -> Box:
        if self.turn:
            return Box(self.x0, self.y - self.extent, self.x1, self.y)
        return Box(self.x0, self.y - ASCENT * self.size, self.x1, self.y + DESCENT * self.size)

    @property
    def inset(self) -> float:
        return self.x0 - self.left

    @property
    def words(self) -> str:
        """The text without markers, superscripts and anchors."""
        spans = self.spans
        if len(spans) == 1 and not spans[0].style & NO_WORD:
            return spans[0].text
        return "".join([span.text for span in spans if not span.style & NO_WORD])

    @property
    def ends_sentence(self) -> bool:
        return _SENTENCE_END.search(self.words[-_LINE_END:]) is not None


class Tag(NamedTuple):
    """An element of the structure tree, by its standard name, such as H2 or BlockQuote."""

    name: str
    box: Box


class Page(Record, frozen=True):
    # In the PDF, counted from 1. The halves of a spread share it.
    number: int
    width: float
    height: float
    # From the top down.
    lines: tuple[Line, ...]
    images: tuple[Box, ...] = ()
    paths: tuple[Box, ...] = ()
    # The lines that the file holds and the page does not show.
    hidden: tuple[tuple[Hidden, Line], ...] = ()
    urls: tuple[str, ...] = ()
    tags: tuple[Tag, ...] = ()
    # The alternative texts of its figures, in the order of the structure tree.
    descriptions: tuple[str, ...] = ()
    # What the PDF says that its printed number is.
    label: str = ""
    # It was printed sideways, and is read turned by so many degrees.
    turn: int = 0
    # Where its top left corner lies on the turned PDF page, which may have print marks or be a spread.
    origin: tuple[float, float] = (0, 0)
    # It has no text layer, but its picture has the rows of a page of text.
    scanned: bool = False


class Bookmark(NamedTuple):
    level: int
    title: str
    # The index of its page.
    page: int


class Printed(Record, frozen=True):
    pages: tuple[Page, ...]
    bookmarks: tuple[Bookmark, ...] = ()
    # What the file says of itself. The title is often the name of a layout file.
    title: str = ""
    author: str = ""
    language: str = ""


def part_id(line: int, part: int) -> int:
    """The id of a later part of a line that has been cut up, such as a cell."""
    return line + min(part, IDS_A_LINE - 1 - line % IDS_A_LINE)


def letters(text: str) -> str:
    """Text as it is compared: whatever the case, the punctuation and the line breaks."""
    # The spaces go first, since the pattern is slow for each match.
    return _NO_LETTER.sub("", text.replace(" ", "")).casefold()


def text_of(lines: Iterable[Line]) -> str:
    """The lines' words in one string, for rules on wording."""
    return " ".join(" ".join([line.words for line in lines]).split()).replace("\xad ", "")
