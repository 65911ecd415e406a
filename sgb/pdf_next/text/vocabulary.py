"""What a chapter's own text says of its words and of how its lines are broken.

No other chapter has a say, so an edition depends on one PDF.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from sgb.pdf_next.page import Line

HYPHENS = "-‐‑"

_WORD_END = re.compile(r"[^\W\d_]*$")
_WORD = re.compile(r"[^\W\d_]*")
# Lower case, with a space for all that is no part of a word.
_FOLDED = "".join(
    sign.lower() if sign.isalpha() or sign in "-\x01" else " "
    for sign in bytes(range(256)).decode("cp1252", "replace")
).encode("cp1252")


def halves(before: str, after: str) -> tuple[str, str]:
    """The letters on either side of a hyphen at a line's end. `before` comes without the hyphen."""
    return _WORD_END.findall(before[-40:])[0], _WORD.findall(after[:40])[0]


class Vocabulary:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._texts = [line.text for line in lines]
        ends = [text[-1] for text in self._texts[:300] if len(text) > 30 and text.rstrip()[-1].isalpha()]
        # If the text layer keeps the space at which a line was broken, its absence means something.
        self.keeps_spaces = sum(end.isspace() for end in ends) > 0.8 * len(ends) > 0

    def starts_word(self, start: str) -> bool:
        key = start.encode("cp1252", "replace")
        return b"?" not in key and b" " + key.translate(_FOLDED) in self._words

    def is_word(self, word: str) -> bool:
        return self.starts_word(word + " ")

    @cached_property
    def _words(self) -> bytes:
        """In lower case, between spaces. A chapter asks for few, so searching beats sorting."""
        text = "\n".join(self._texts).encode("cp1252", "replace").replace(b"\xad\n", b"")
        # The halves of a word that is broken with a plain hyphen are no words, so a sign spoils them.
        text = text.replace(b"-\n", b"\x01").replace(b"- \n", b"\x01").translate(_FOLDED, b"\xad")
        return b" %b " % (b" ".join(set(text.split())) if len(text) > 300_000 else text)

    @cached_property
    def with_capitals(self) -> set[str]:
        """Names with a capital inside, such as "McDonald"."""
        words = (word for text in self._texts for word in text.split() if not word[1:].islower())
        return {found for word in words for found in _WORD.findall(word)}

    @cached_property
    def has_soft_hyphens(self) -> bool:
        return any(text[-1] == "\xad" for text in self._texts)

    @cached_property
    def pads_hyphens(self) -> bool:
        """Whether a space follows every hyphen at a line's end, so that it tells nothing."""
        ends = [text[-2:] for text in self._texts[:500]]
        return sum(end == "- " for end in ends) > max(1, sum(end[-1] in "-\xad" for end in ends))

    @cached_property
    def breaks_with_hyphens(self) -> bool:
        """Whether plain hyphens break words here. Where soft ones do, or none, a plain one was typed."""
        plain = [halves(before, after) for before, after in self.breaks() if after[0].islower()]
        if self.has_soft_hyphens or len(plain) < 0.02 * len(self._texts) - 1:
            return sum(self.starts_word(left + right) for left, right in plain[:40]) > 0.1 * len(plain[:40])
        return True

    def breaks(self) -> Iterator[tuple[str, str]]:
        """At each plain hyphen that ends a line, the word before it and the line after."""
        for text, following in pairwise(self._texts):
            if "-" in text[-2:]:
                yield text.rstrip().rpartition(" ")[2][:-1], following
