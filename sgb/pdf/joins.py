"""Decides, once for each line break in a paragraph, what stands there in running text."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from sgb.pdf import languages
from sgb.pdf.page import Line

HYPHENS = "-‐‑"
DASHES = "–−—"

_PUNCTUATION = ".,;:!?()[]«»‹›„“”‘’\"'…*/0123456789"
_WORD_END = re.compile(r"[^\W\d_]+$")
_WORD_START = re.compile(r"[^\W\d_]+")
_ADDRESS = re.compile(r"https?:|www\.|\b10\.\d{4,}/|\burn:|\w@\w|\w\.(com|org|net|edu|gov|ch|de)/")
_ADDRESS_PART = re.compile(r"\w[/_=&%#?~.]\w|^[/_=&%#?~.-]\w|\w/$|[a-z]\d|\d[a-z]|\w-\w+-\w")


class Join(NamedTuple):
    # How many characters go from the end of the first line, and what comes in their place.
    cut: int
    glue: str
    # The page does not settle the case.
    guessed: bool = False


SPACE, CLOSED, UNBROKEN = Join(0, " "), Join(0, ""), Join(1, "")


def keeps_spaces(lines: Sequence[Line]) -> bool:
    """Whether the text layer keeps the space at which a line was broken. Then its absence means something."""
    ends = [
        line.text[-1] for line in lines[:2000] if len(line.text) > 30 and line.text.rstrip()[-1].isalpha()
    ]
    return sum(end.isspace() for end in ends) > 0.8 * len(ends) > 0


class Joiner:
    """Knows a chapter's own words and habits. No other chapter has a say, so an edition depends on one PDF."""

    def __init__(self, lines: Sequence[Line], language: str) -> None:
        self._lines = lines
        self._language = languages.of(language)
        self._capitalises_nouns = language.startswith("de")
        self.spaces = keeps_spaces(lines)

    def join(self, before: str, spaced: bool, after: str) -> Join:
        """`before` is the word before the break and `after` the one after it; `spaced` if a space ended the line."""
        last = before[-1]
        if last == "\xad":
            return CLOSED
        if (not spaced or last in HYPHENS) and _ADDRESS.search(before):
            return self._in_address(before, after)
        if len(before) == 1:
            return SPACE
        if last in HYPHENS:
            return self._at_hyphen(before[:-1].replace("\xad", ""), spaced, after.replace("\xad", ""))
        if spaced and self.spaces:
            return SPACE
        return (
            CLOSED
            if last in DASHES
            or last == "/"
            or (after[0] in DASHES and after[1:2].isdigit() and last.isdigit())
            else SPACE
        )

    def _in_address(self, before: str, after: str) -> Join:
        last = before[-1]
        if (
            (last in ",;)>]"
            and not self.spaces)
            or (after.startswith(("http", "www.", "(", "[", "<"))
            and not before.endswith(("//", "=")))
        ):
            return SPACE
        if (
            self.spaces
            or last in "-_=?&#%~"
            or before.endswith(("//", "www.", "http:", "https:", "doi.", "doi.org/"))
        ):
            return CLOSED
        word = after.rstrip(_PUNCTUATION[:-11])
        if _ADDRESS_PART.search(after) or word.isdigit():
            return CLOSED
        # A last piece such as "html" is no word of the text.
        goes_on = word.islower() and word not in self._language.common and (word != after or len(word) < 5)
        return Join(0, "" if goes_on else " ", guessed=True)

    def _at_hyphen(self, before: str, spaced: bool, after: str) -> Join:
        head, tail = _WORD_END.search(before), _WORD_START.match(after)
        if tail and tail[0] in self._language.conjunctions and after[tail.end() : tail.end() + 1] != "-":
            if not head or (spaced and self.spaces) or not self._is_word((head[0] + tail[0]).lower()):
                return SPACE
        if not head or not tail:
            return CLOSED
        left, right = head[0], tail[0]
        if right[0].isupper() and not (left.isupper() and right.isupper()):
            return (
                UNBROKEN
                if self._starts_word(left + right) and not self._starts_word(f"{left}-{right}")
                else CLOSED
            )
        if len(left) == 1 or (left.isupper() and not right.isupper()):
            return CLOSED
        stem = right[: max(4, len(right) - 2)]
        if self._starts_word(f"{left}-{stem}"):
            return UNBROKEN if self._is_word((left + right).lower()) else CLOSED
        if self._starts_word(left + stem):
            return UNBROKEN
        if spaced and self.spaces and not self._breaks_with_hyphens:
            return Join(0, " ", guessed=True)
        return Join(0 if self._is_compound(left, right) else 1, "", guessed=self._is_doubtful(left, right))

    def _is_compound(self, left: str, right: str) -> bool:
        language, first, last = self._language, left.lower(), right.lower()
        if last in language.last_members and (self._is_word(first) or first.endswith(language.coupling)):
            return True
        if language.suffixes.match(last) or (self._capitalises_nouns and left.istitle()):
            return False
        if first in language.first_members:
            return len(last) > 3
        if first in language.prefixes:
            return False
        if not self._breaks_with_hyphens:
            return True
        if len(first) > 4 and len(last) > 4 and first.endswith(language.coupling):
            return self._starts_word(last[:-2]) or any(ending in last[-6:] for ending in language.coupling)
        return (
            not self._capitalises_nouns
            and len(first) > 2
            and len(last) > 3
            and self._is_word(first)
            and self._is_word(last)
        )

    def _is_doubtful(self, left: str, right: str) -> bool:
        """Both readings make sense only if both halves could be words."""
        return (
            len(left) > 2
            and len(right) > 3
            and left.lower() not in self._language.prefixes
            and (not self._breaks_with_hyphens or (self._starts_word(left) and self._starts_word(right[:5])))
            and not (self._capitalises_nouns and left.istitle())
        )

    @cached_property
    def _breaks_with_hyphens(self) -> bool:
        """Whether plain hyphens break words here. Where soft ones do, or none, a plain one was typed."""
        texts = [line.text.rstrip() for line in self._lines]
        plain = [
            position
            for position, text in enumerate(texts[:-1])
            if text[-1] in HYPHENS and texts[position + 1][0].islower()
        ]
        broken = 0
        for position in plain:
            head, tail = _WORD_END.search(texts[position][-30:-1]), _WORD_START.match(texts[position + 1])
            broken += bool(head and tail and self._starts_word(head[0] + tail[0]))
        if any(text[-1] == "\xad" for text in texts) or len(plain) < 0.02 * len(texts) - 1:
            return broken > 0.2 * len(plain)
        return True

    @cached_property
    def _vocabulary(self) -> list[str]:
        # The halves of a word that is broken with a plain hyphen are no words.
        text = (
            "\n".join([line.text for line in self._lines]).lower().replace("\xad\n", "").replace("\xad", "")
        )
        text = text.replace("-\n", "\0").replace("- \n", "\0")
        return sorted({word.strip(_PUNCTUATION) for word in set(text.split()) if "\0" not in word})

    def _starts_word(self, start: str) -> bool:
        start = start.lower()
        position = bisect_left(self._vocabulary, start)
        return position < len(self._vocabulary) and self._vocabulary[position].startswith(start)

    def _is_word(self, word: str) -> bool:
        position = bisect_left(self._vocabulary, word)
        return self._vocabulary[position : position + 1] == [word]
