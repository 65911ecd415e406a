"""Takes what an editor has chosen or typed on the page. Returns the words that a correction must quote."""

import re
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from rapidfuzz.distance import Postfix, Prefix

# A no-break space is part of its word, so that an editor can type one.
_WORD = re.compile(r"[^ \t\r\n]+")
# A paragraph's start is quoted with this many words.
_OPENING = 4


class Quotation(NamedTuple):
    # The id of the printed line in which it starts.
    line: int
    text: str
    # How often the same words start earlier in that line.
    earlier: int


class Words(Struct, frozen=True):
    """A stretch of the edition, and the part of it that is selected."""

    # Each with the id of its printed line.
    pieces: Annotated[list[tuple[int, str]], Meta(min_length=1)]
    start: Annotated[int, Meta(ge=0)] = 0
    end: Annotated[int, Meta(ge=0)] = 0

    @property
    def text(self) -> str:
        return "".join(text for _, text in self.pieces)

    def selected(self) -> Quotation | None:
        """The selection, widened to whole words. A caret selects the word that it touches."""
        text, start, end = self.text, self.start, self.end
        start += len(text[start:end]) - len(text[start:end].lstrip())
        end = start + len(text[start:end].rstrip())
        for word in re.finditer(r"\w+", text):
            if (word.start() < end and start < word.end()) or word.start() <= start == end <= word.end():
                start, end = min(start, word.start()), max(end, word.end())
        return self.quote(start, end) if text[start:end].strip() else None

    def opening(self) -> Quotation | None:
        """The first few words from the selection's start on."""
        words = [word for word in _WORD.finditer(self.text) if word.end() > self.start][:_OPENING]
        return self.quote(words[0].start(), words[-1].end()) if words else None

    def retyped(self, typed: str) -> tuple[Quotation, str] | None:
        """The words from the first that differs to the last, and those that take their place."""
        found = list(_WORD.finditer(self.text))
        old, new = [word[0] for word in found], _WORD.findall(typed)
        if old == new or not old:
            return None
        head = Prefix.similarity(old, new)
        tail = Postfix.similarity(old[head:], new[head:])
        # A word that comes or goes is quoted with its neighbour, so that neither side is empty.
        if head + tail == min(len(old), len(new)):
            head, tail = (head - 1, tail) if head else (0, max(tail - 1, 0))
        quotation = self.quote(found[head].start(), found[len(old) - tail - 1].end())
        return quotation, " ".join(new[head : len(new) - tail])

    def quote(self, start: int, end: int) -> Quotation:
        text = self.text
        lines = [line for line, piece in self.pieces for _ in piece]
        alike = re.compile(rf"(?<!\w)(?={re.escape(text[start:end])}(?!\w))")
        earlier = sum(same.start() < start for same in alike.finditer(text, lines.index(lines[start])))
        return Quotation(lines[start], " ".join(_WORD.findall(text[start:end])), earlier)
