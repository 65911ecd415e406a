"""An edition's passages, laid open so that corrections can find words in them and change them."""

from __future__ import annotations

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby
from operator import attrgetter
from typing import Literal

from msgspec.structs import replace

from sgb.pdf.extract.records import ANCHOR, MARKER, RAISED, Line, Span
from sgb.pdf.extract.signs import clean
from sgb.pdf.layout.numbers import label_of
from sgb.pdf.structure.records import Passage
from sgb.roles import FURNITURE

# A quotation may come from the edition or from the PDF, and they differ in these.
_IGNORED = re.compile(r"[\s\xad‐‑-]+")


def squeezed(text: str) -> str:
    return _IGNORED.sub("", clean(text))


@dataclass(slots=True, eq=False)
class Piece:
    """Some characters of one span."""

    text: str
    span: Span
    row: Row
    # What a correction has taken out is kept, so that others can still quote the print.
    state: Literal["printed", "gone", "new"] = "printed"

    @property
    def is_word(self) -> bool:
        style = self.span.style
        return not (style & (ANCHOR | MARKER) or (style & RAISED and self.text.strip().isdigit()))

    def take_out(self) -> None:
        self.text = "" if self.state == "new" else self.text
        self.state = "gone"

    def cut(self, offset: int) -> Piece:
        """Keeps its head, and returns its tail. At either end, it stays whole."""
        if not 0 < offset < len(self.text):
            return self
        tail = Piece(self.text[offset:], self.span, self.row, self.state)
        self.text = self.text[:offset]
        self.row.pieces.insert(self.row.pieces.index(self) + 1, tail)
        return tail


class Row:
    """A printed line."""

    def __init__(self, line: Line, work: Work) -> None:
        self.line, self.work = line, work
        # The passage in which the reader found it.
        self.home = work
        self.pieces = [Piece(span.text, span, self) for span in line.spans]

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces if piece.state != "gone")

    @property
    def printed_text(self) -> str:
        return "".join(piece.text for piece in self.pieces if piece.state != "new")

    def as_line(self) -> Line:
        shown = (piece for piece in self.pieces if piece.text and piece.state != "gone")
        spans = tuple(
            replace(span, text="".join(piece.text for piece in own))
            for span, own in groupby(shown, attrgetter("span"))
        )
        return replace(self.line, spans=spans or (replace(self.line.spans[0], text=" ", style=0),))


class Work:
    """A passage. Its `rows` stand for its lines from the moment that they are asked for."""

    def __init__(self, passage: Passage) -> None:
        # As it is now, and as it was before any correction.
        self.passage = self.found = passage

    @cached_property
    def printed(self) -> list[Row]:
        """The rows that the reader gave it, wherever corrections have put them since."""
        return [Row(line, self) for line in self.found.lines]

    @cached_property
    def rows(self) -> list[Row]:
        return list(self.printed)

    def take(self, rows: list[Row]) -> Work:
        self.rows = rows
        for row in rows:
            row.work = self
        return self

    def change(self, **fields: object) -> None:
        self.passage = replace(self.passage, **fields)

    def result(self) -> Passage:
        if vars(self).keys().isdisjoint(("printed", "rows")):
            return self.passage
        lines = tuple(row.as_line() for row in self.rows)
        label, length = self._label()
        return replace(self.passage, lines=lines, page=lines[0].page, label=label, label_length=length)

    def _label(self) -> tuple[str, int]:
        """A correction may have changed a note's number, or taken away the line that holds it."""
        row, label, length = self.rows[0], self.passage.label, self.passage.label_length
        if row.line.id != self.passage.lines[0].id:
            return label, 0
        if row.text[:length] == row.printed_text[:length]:
            return label, length
        found = label_of(replace(row.as_line(), text=row.text)) if row.text.strip() else None
        return (found.text, found.length) if found else (label, 0)


class Bench:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.works = [Work(passage) for passage in passages]
        self._first = list(self.works)
        self._rows: dict[int, list[Row]] = {}

    @cached_property
    def _on_page(self) -> dict[int, list[Work]]:
        found: dict[int, list[Work]] = defaultdict(list)
        for work in self._first:
            for page in {line.page for line in work.found.lines}:
                found[page].append(work)
        return found

    def rows_on(self, page: int) -> list[Row]:
        """In an order that no correction changes: running text, then floats, then dropped lines."""
        if page not in self._rows:
            works = sorted(
                self._on_page[page], key=lambda work: (work.found.role in FURNITURE, work.found.group > 0)
            )
            self._rows[page] = [row for work in works for row in work.printed if row.line.page == page]
        return self._rows[page]

    def result(self) -> list[Passage]:
        return [work.result() for work in self.works]


class View:
    """A page's text, in which quotations are sought: as `printed` or corrected, with `markers` or without."""

    def __init__(self, rows: Sequence[Row], printed: bool, markers: bool) -> None:
        self.printed = printed
        self._pieces: list[Piece] = []
        texts = []
        for row in rows:
            own = [
                piece
                for piece in row.pieces
                if piece.state != ("new" if printed else "gone") and (markers or piece.is_word)
            ]
            self._pieces += own
            texts += [piece.text + "\n" * (piece is own[-1]) for piece in own]
        # `raw` has a line for each row. `text` is the same without what does not count.
        self.raw = "".join(texts)
        self._raw_starts = [0, *accumulate(map(len, texts))]
        bare = [_IGNORED.sub("", text) for text in texts]
        self.text = "".join(bare)
        self._starts = [0, *accumulate(map(len, bare))]

    def starts(self, quotation: str) -> list[int]:
        """Where the quotation stands in `text`, from the top of the page down."""
        wanted, found = squeezed(quotation), []
        start = self.text.find(wanted) if wanted else -1
        while start >= 0:
            found.append(start)
            start = self.text.find(wanted, start + 1)
        return sorted(found, key=self.place)

    def place(self, start: int) -> tuple[float, float, int]:
        line = self.row_at(start).line
        return line.y, line.x0, start

    def row_at(self, position: int) -> Row:
        return self._pieces[bisect(self._starts, position) - 1].row

    def raw_span(self, start: int, end: int) -> tuple[int, int]:
        return self._raw_at(start), self._raw_at(end - 1) + 1

    def _raw_at(self, position: int) -> int:
        number = bisect(self._starts, position) - 1
        start = self._raw_starts[number]
        counting = (n for n in range(start, len(self.raw)) if not _IGNORED.match(self.raw, n, n + 1))
        return next(n for skipped, n in enumerate(counting) if skipped == position - self._starts[number])

    def extent_of(self, home: Work) -> tuple[int, int]:
        """Where a passage starts and ends in `raw`."""
        own = [number for number, piece in enumerate(self._pieces) if piece.row.home is home]
        return self._raw_starts[own[0]], self._raw_starts[own[-1] + 1]

    def cut_out(self, start: int, end: int) -> tuple[Piece, Piece]:
        """The first and last piece of a stretch of `raw`. After this, only earlier stretches can be cut."""
        low, high = (bisect(self._raw_starts, position) - 1 for position in (start, end - 1))
        last = self._pieces[high]
        last.cut(end - self._raw_starts[high])
        first = self._pieces[low].cut(start - self._raw_starts[low])
        return first, first if low == high else last
