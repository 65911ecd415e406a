"""The corrections that change words or their style. They touch only the characters that they name."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, takewhile

from msgspec.structs import replace

from sgb.corrections import Correction
from sgb.pdf.amend.bench import Piece, Row, squeezed
from sgb.pdf.amend.locate import CorrectionError, Hit
from sgb.pdf.extract.records import ITALIC, MARKER
from sgb.pdf.extract.signs import clean

_HYPHENS = "-‐‑"


def _between(first: Piece, last: Piece, rows: Sequence[Row]) -> list[Piece]:
    pieces = [piece for row in rows[rows.index(first.row) : rows.index(last.row) + 1] for piece in row.pieces]
    return pieces[pieces.index(first) : pieces.index(last) + 1]


def set_italics(hit: Hit, rows: Sequence[Row], italic: bool) -> None:
    for piece in _between(*hit.view.cut_out(*hit.view.raw_span(hit.start, hit.end)), rows):
        if piece.is_word:
            piece.span = replace(piece.span, style=piece.span.style & ~ITALIC | ITALIC * italic)


def tie_marker(hit: Hit, label: str, note: int) -> None:
    """The note's number at the end of the quotation, or right after it, becomes the marker. Else one is added."""
    view = hit.view
    printed = view.text.endswith(label, hit.start, hit.end)
    first, last = view.cut_out(*view.raw_span(hit.end - (len(label) if printed else 1), hit.end))
    pieces = last.row.pieces
    after = pieces.index(last) + 1
    if not printed or first is not last:
        beside = [
            piece for piece in pieces[after : after + 1] if not piece.is_word and piece.text.strip() == label
        ]
        if not beside:
            pieces.insert(after, Piece(label, last.span, last.row, "new"))
        last = pieces[after]
    last.span = replace(last.span, style=MARKER, target=str(note))


def reword(hit: Hit, rows: Sequence[Row], correction: Correction) -> None:
    """Only the words that differ are touched, so italics and markers stay where they are."""
    view = hit.view
    for start, end, was, becomes in reversed(
        list(_changes(clean(correction.text).split(), clean(correction.by or "").split()))
    ):
        low, high = view.raw_span(hit.start + start, hit.start + end)
        low -= was[0] in _HYPHENS and view.raw[low - 1] in _HYPHENS
        high += was[-1] in _HYPHENS and view.raw[high] in _HYPHENS
        pieces = _between(*view.cut_out(low, high), rows)
        if any(piece.state == "gone" and squeezed(piece.text) for piece in (pieces[0], pieces[-1])):
            raise CorrectionError(
                correction, "changes words that an earlier correction has changed; make one of the two"
            )
        _put(pieces, becomes)


def _changes(old: list[str], new: list[str]) -> Iterator[tuple[int, int, str, str]]:
    """Each stretch that differs: where it starts and ends among the letters that count, its words and the new ones."""
    starts = [0, *accumulate(len(squeezed(word)) for word in old)]
    changes = [
        change[1:]
        for change in SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        if change[0] != "equal"
    ]
    # Words are added, and signs that do not count are changed, by way of a neighbour.
    if any(starts[low] == starts[high] for low, high, _, _ in changes):
        changes = list(_widened(changes, starts))
    # The same words may be printed with another space or hyphen, since those do not count in a quotation.
    for low, high, left, right in changes or [(0, len(old), 0, len(new))]:
        pairwise = high - low == right - left and all(map(squeezed, old[low:high]))
        for n, m, size in (
            [(low + n, left + n, 1) for n in range(high - low)] if pairwise and changes else [(low, left, 0)]
        ):
            was, becomes = (
                " ".join(old[n : n + size if size else high]),
                " ".join(new[m : m + size if size else right]),
            )
            # Punctuation may be in another style, or follow a marker.
            head = _signs(was, becomes)
            tail = _signs(was[head:][::-1], becomes[head:][::-1])
            start = starts[n] + head
            was, becomes = was[head : len(was) - tail], becomes[head : len(becomes) - tail]
            yield start, start + len(squeezed(was)), was, becomes


def _widened(
    changes: list[tuple[int, int, int, int]], starts: list[int]
) -> Iterator[tuple[int, int, int, int]]:
    done = 0
    for position, (low, high, left, right) in enumerate(changes):
        limit = changes[position + 1][0] if changes[position + 1 :] else len(starts) - 1
        while starts[low] == starts[high] and high < limit:
            high, right = high + 1, right + 1
        while starts[low] == starts[high] and low > done:
            low, left = low - 1, left - 1
        if starts[low] == starts[high]:
            return
        done = high
        yield low, high, left, right


def _signs(word: str, other: str) -> int:
    """How many signs a word has in common with another before its first letter. One character must remain."""
    alike = (
        one == two and not one.isalnum() and squeezed(one) for one, two in zip(word, other, strict=False)
    )
    signs = len(list(takewhile(bool, alike)))
    return min(signs, len(squeezed(word)) - 1)


def _put(pieces: list[Piece], text: str) -> None:
    first, last = pieces[0], pieces[-1]
    for piece in pieces:
        if piece.is_word or piece is first or piece is last:
            piece.take_out()
    row = first.row
    row.pieces.insert(row.pieces.index(first) + 1, Piece(text, first.span, row, "new"))
    if last.row is row:
        return
    # The rest of the last word moves up, so that no line break falls into the new text.
    moved = [piece for piece in pieces if piece.row is not row and piece.state != "gone"]
    for piece in last.row.pieces[last.row.pieces.index(last) + 1 :]:
        if piece.state != "gone" and piece.text:
            if piece.text[0].isspace():
                break
            moved.append(piece)
            if (space := piece.text.find(" ")) > 0:
                piece.cut(space)
                break
    for piece in moved:
        row.pieces.append(Piece(piece.text, piece.span, row, "new"))
        piece.take_out()
    if not row.text.endswith(("\xad", "-")):
        row.pieces.append(Piece(" ", first.span, row, "new"))
