"""The corrections that change words or their style. They touch only the characters that they name."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import takewhile

from msgspec.structs import replace

from sgb.catalog.corrections import Correction
from sgb.pdf.amend.bench import Piece, Row, squeezed
from sgb.pdf.amend.locate import CorrectionError, Hit
from sgb.pdf.extract.records import ITALIC, MARKER
from sgb.pdf.extract.signs import clean
from sgb.pdf.wording import HYPHENS

_HYPHEN_BEFORE, _HYPHEN_AFTER = re.compile(rf"[{HYPHENS}] *\Z"), re.compile(rf" *[{HYPHENS}]")


def _between(first: Piece, last: Piece, rows: Sequence[Row]) -> list[Piece]:
    pieces = [piece for row in rows[rows.index(first.row) : rows.index(last.row) + 1] for piece in row.pieces]
    return pieces[pieces.index(first) : pieces.index(last) + 1]


def set_italics(hit: Hit, rows: Sequence[Row], italic: bool) -> None:
    for piece in _between(*hit.view.cut_out(*hit.view.raw_span(hit.start, hit.end)), rows):
        if piece.is_word:
            piece.span = replace(piece.span, style=piece.span.style & ~ITALIC | ITALIC * italic)


def tie_marker(hit: Hit, label: str, note: int) -> None:
    """The note's number at or after the quotation's end becomes the marker. Else one is added."""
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
    for start, was, becomes in reversed(list(_changes(correction.text, correction.by or ""))):
        low, high = view.raw_span(hit.start + start, hit.start + start + len(squeezed(was)))
        # A hyphen at either end is meant too, though it did not count in the search.
        if was[0] in HYPHENS and (hyphen := _HYPHEN_BEFORE.search(view.raw, 0, low)):
            low = hyphen.start()
        if was[-1] in HYPHENS and (hyphen := _HYPHEN_AFTER.match(view.raw, high)):
            high = hyphen.end()
        pieces = _between(*view.cut_out(low, high), rows)
        if view.printed and any(piece.state == "gone" and squeezed(piece.text) for piece in pieces):
            raise CorrectionError(
                correction, "changes words that an earlier correction has changed; make one of the two"
            )
        # A marker that both wordings quote stays a marker.
        while pieces[1:] and not pieces[-1].is_word and becomes.endswith(pieces[-1].text):
            becomes = becomes.removesuffix(pieces.pop().text)
        _put(pieces, becomes)


def _changes(old: str, new: str) -> Iterator[tuple[int, str, str]]:
    """Each stretch that differs: how many letters that count come before it, its words, and the new ones."""
    pairs = _pairs(clean(old).split(), clean(new).split())
    if all(was == becomes for was, becomes in pairs):
        # The print has other spaces or hyphens, which do not count in a quotation.
        yield 0, " ".join(clean(old).split()), " ".join(clean(new).split())
    start = 0
    for was, becomes in pairs:
        if was != becomes:
            # Punctuation may be in another style, or follow a marker.
            head = _signs(was, becomes)
            tail = _signs(was[head:][::-1], becomes[head:][::-1])
            yield start + head, was[head : len(was) - tail], becomes[head : len(becomes) - tail]
        start += len(squeezed(was))


def _pairs(old: list[str], new: list[str]) -> list[tuple[str, str]]:
    """The old words, each with what it becomes. An added word or a lone hyphen goes with the next word."""
    steps: list[tuple[list[str], list[str]]] = []
    for _, low, high, left, right in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        was, becomes = old[low:high], new[left:right]
        steps += (
            [([one], [other]) for one, other in zip(was, becomes, strict=True)]
            if len(was) == len(becomes)
            else [(was, becomes)]
        )
    pairs: list[tuple[list[str], list[str]]] = []
    done, whole = 0, len(squeezed("".join(old)))
    for was, becomes in steps:
        if pairs and (done == whole or not squeezed("".join(pairs[-1][0]))):
            pairs[-1] = pairs[-1][0] + was, pairs[-1][1] + becomes
        else:
            pairs.append((was, becomes))
        done += len(squeezed("".join(was)))
    return [(" ".join(was), " ".join(becomes)) for was, becomes in pairs]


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
    if last.row is not row:
        _move_up(row, [piece for piece in pieces if piece.row is not row], last)


def _move_up(row: Row, replaced: list[Piece], last: Piece) -> None:
    """Moves the rest of the last word up to the new text, so that no line break falls into that."""
    moved = [piece for piece in replaced if piece.state != "gone"]
    rest = last.row.pieces[last.row.pieces.index(last) + 1 :]
    for piece in [piece for piece in rest if piece.state != "gone"]:
        moved.append(piece)
        if space := re.search(r"\s", piece.text):
            piece.cut(space.end())
            break
    for piece in moved:
        row.pieces.append(Piece(piece.text, piece.span, row, "new"))
        piece.take_out()
    if not row.text.endswith(("\xad", "-", " ")):
        row.pieces.append(Piece(" ", last.span, row, "new"))
