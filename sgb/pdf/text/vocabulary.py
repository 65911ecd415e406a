"""What a PDF's own text says of its words and of how its lines are broken."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from sgb.pdf.tolerances import SAMPLE_LINES

# In letters.
LONGEST_WORD = 40
# As shares: of plain hyphens, so many soft ones show a habit. Of lines, so many end in a hyphen
# that breaks words.
SOFT, BROKEN = 0.1, 0.02
# As a share of the words at plain hyphens: so many stand whole elsewhere if these hyphens break words.
KNOWN = 0.25

_WORD_END = re.compile(r"[^\W\d_]*$")
_WORD = re.compile(r"[^\W\d_]*")
_NO_WORD = re.compile(r"[^\w\x01-]+|[\d_]+")


def halves(before: str, after: str) -> tuple[str, str]:
    """The letters on either side of a hyphen at a line's end. `before` comes without the hyphen."""
    return _WORD_END.findall(before[-LONGEST_WORD:])[0], _WORD.findall(after[:LONGEST_WORD])[0]


class Vocabulary:
    def __init__(self, texts: Sequence[str], keeps_spaces: bool, urls: Sequence[str]) -> None:
        """`texts` are its lines in reading order, and `urls` the addresses of its link annotations."""
        self._texts, self.keeps_spaces, self.urls = texts, keeps_spaces, "\n".join(urls)

    def starts_word(self, start: str) -> bool:
        return self._next(start.lower()).startswith(start.lower())

    def is_word(self, word: str) -> bool:
        return self._next(word.lower()) == word.lower()

    def _next(self, word: str) -> str:
        position = bisect_left(self._words, word)
        return self._words[position] if position < len(self._words) else ""

    @cached_property
    def _tokens(self) -> set[str]:
        text = "\n".join(self._texts).replace("\xad\n", "").replace("\xad", "").replace("‐", "-")
        # The halves of a word that is broken with a plain hyphen are no words, so a sign spoils them.
        return set(text.replace("-\n", "\x01").replace("- \n", "\x01").split())

    @cached_property
    def _words(self) -> list[str]:
        plain = set(filter(str.isalpha, self._tokens))
        others = _NO_WORD.sub(" ", " ".join(self._tokens - plain))
        return sorted(set(f"{' '.join(plain)} {others}".lower().split()))

    @cached_property
    def with_capitals(self) -> set[str]:
        """Names with a capital inside, such as "McDonald"."""
        words = (word for word in self._tokens if not word[1:].islower())
        return {found for word in words for found in _WORD.findall(word)}

    @cached_property
    def has_soft_hyphens(self) -> bool:
        ends = [text[-1] for text in self._texts]
        return ends.count("\xad") > SOFT * ends.count("-")

    @cached_property
    def pads_hyphens(self) -> bool:
        """Whether a space follows every hyphen at a line's end, so that it tells nothing."""
        ends = [text[-2:] for text in self._texts]
        return sum(end == "- " for end in ends) > max(1, sum(end[-1] in "-\xad" for end in ends))

    @cached_property
    def breaks_with_hyphens(self) -> bool:
        """Whether plain hyphens break words here. Where soft ones do, or none, a plain one was typed."""
        plain = [halves(before, after) for before, after in self.breaks() if after[0].islower()]
        if self.has_soft_hyphens or len(plain) < BROKEN * len(self._texts) - 1:
            sample = plain[:: len(plain) // SAMPLE_LINES + 1]
            return sum(self.starts_word(left + right) for left, right in sample) > KNOWN * len(sample)
        return True

    @cached_property
    def breaks_no_word(self) -> bool:
        joined = ("".join(halves(before, after)) for before, after in self.breaks())
        return not self.breaks_with_hyphens and not any(map(self.is_word, joined))

    def breaks(self) -> Iterator[tuple[str, str]]:
        """At each plain hyphen that ends a line, the word before it and the line after."""
        for text, following in pairwise(self._texts):
            if "-" in text[-2:]:
                yield text.rstrip().rpartition(" ")[2][:-1], following
