"""Decides, once for each line break in a paragraph, what stands there in running text."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from sgb.pdf import languages
from sgb.pdf.page import Line

HYPHENS = "-‐‑"
DASHES = "–−—"

# Lower case, with a space for all that is no part of a word.
_FOLDED = "".join(
    sign.lower() if sign.isalpha() or sign in "-\x01" else " "
    for sign in bytes(range(256)).decode("cp1252", "replace")
).encode("cp1252")
_WORD_END = re.compile(r"[^\W\d_]+$")
_WORD_START = re.compile(r"[^\W\d_]+")
_BROKEN_ADDRESS = re.compile(r"(//ww?|\.(or|ne|ed|go|ht))-$")
_DOMAIN_END = re.compile(r"(ch|com|org|net|edu|gov|info|de|at|fr|uk|br|pt)([.,;)]*$|/)")
ADDRESS = re.compile(r"https?:|www\.|\b10\.\d{4,}/|\burn:|\w@\w|\w\.(com|org|net|edu|gov|ch|de)/")
_ADDRESS_PART = re.compile(r"\w[/_=&%#?~.]\w|^[/_=&%#?~.-]\w|\w/$|[a-z]\d|\d[a-z]|\w-\w+-\w")


class Join(NamedTuple):
    # How many characters go from the end of the first line, and what comes in their place.
    cut: int
    glue: str
    # The page does not settle the case.
    guessed: bool = False


SPACE, CLOSED, UNBROKEN = Join(0, " "), Join(0, ""), Join(1, "")


def goes_on_with_address(word: str) -> bool:
    return bool(_ADDRESS_PART.search(word) or word.rstrip(".,;/").isdigit()) and not word.startswith(
        ("http", "www.")
    )


def keeps_spaces(lines: Sequence[Line]) -> bool:
    """Whether the text layer keeps the space at which a line was broken. Then its absence means something."""
    ends = [line.text[-1] for line in lines[:300] if len(line.text) > 30 and line.text.rstrip()[-1].isalpha()]
    return sum(end.isspace() for end in ends) > 0.8 * len(ends) > 0


class Joiner:
    """Knows a chapter's own words and habits. No other chapter has a say, so an edition depends on one PDF."""

    def __init__(self, lines: Sequence[Line], language: str) -> None:
        self._lines = lines
        self._language = languages.of(language)
        self._capitalises_nouns = language.startswith("de")
        self.spaces = keeps_spaces(lines)

    def join(self, before: str, spaced: bool, after: str) -> Join:
        """`before` is the word before the break and `after` the one after; `spaced` if a space ended the line."""
        last = before[-1]
        if (not spaced or last in HYPHENS) and ADDRESS.search(before):
            return self._in_address(before, after)
        if len(before) == 1:
            return SPACE
        if last in HYPHENS:
            return self._at_hyphen(before[:-1].replace("\xad", ""), spaced, after.replace("\xad", ""))
        if spaced and self.spaces:
            return SPACE
        in_range = after[0] in DASHES and after[1:2].isdigit() and last.isdigit()
        in_domain = self.spaces and last == "." and before.islower() and _DOMAIN_END.match(after)
        return CLOSED if last in DASHES or last == "/" or in_range or in_domain else SPACE

    def _in_address(self, before: str, after: str) -> Join:
        last = before[-1]
        if (
            last == "-"
            and before[-2].islower()
            and after[0].islower()
            and not self._has_soft_hyphens
            and self._hyphenates_addresses
        ):
            head, tail = _WORD_END.search(before[:-1]), _WORD_START.match(after)
            left, right = head[0] if head else "", tail[0] if tail else ""
            typed = self._starts_word(f"{left}-{right}") or (
                min(len(left), len(right)) > 3
                and self._is_word(left)
                and self._is_word(right)
                and not self._is_word(left + right)
            )
            return Join(0 if typed else 1, "", guessed=True)
        if last in "-_=&#%~" or before.endswith(("//", "www.", "http:", "https:", "doi.", "doi.org/")):
            return CLOSED
        if after.startswith(("http", "www.", "(", "[", "<")) or last in ",;)>]":
            return SPACE
        if goes_on_with_address(after) or (self.spaces and not (last == "." and after.istitle())):
            return CLOSED
        # A last piece such as "html" is no word of the text.
        word = after.rstrip(".,;:)]>")
        goes_on = word.islower() and word not in self._language.common and (word != after or len(word) < 5)
        return Join(0, "" if goes_on else " ", guessed=True)

    @cached_property
    def _hyphenates_addresses(self) -> bool:
        """Some programs hyphenate an address like a word. It shows where no typed hyphen would stand."""
        signs = 0
        for above, line in pairwise(self._lines):
            if above.text[-1] != "-":
                continue
            before = above.text.rpartition(" ")[2]
            head, tail = _WORD_END.search(before[:-1]), _WORD_START.match(line.text)
            if (
                before.endswith("-")
                and ADDRESS.search(before)
                and head
                and tail
                and (head[0] + tail[0]).islower()
            ):
                halves = self._is_word(head[0]) and self._is_word(tail[0])
                signs += len(tail[0]) == 1 or (self._starts_word(head[0] + tail[0]) and not halves)
                signs += 2 * (_BROKEN_ADDRESS.search(before) is not None)
        return signs > 1

    def _at_hyphen(self, before: str, spaced: bool, after: str) -> Join:
        head, tail = _WORD_END.search(before), _WORD_START.match(after)
        left, right = head[0] if head else "", tail[0] if tail else ""
        # In a text layer that keeps its spaces, one after a hyphen was typed, unless every line has one.
        typed_space = spaced and self.spaces and not self._pads_hyphens
        if right in self._language.conjunctions and not after[len(right) :].startswith("-"):
            whole = (
                len(before) < 4
                and before.isalpha()
                and before.islower()
                and len(right) < 4
                and right not in ("und", "and")
            ) or self._is_word((left + right).lower())
            return SPACE if typed_space or not whole else UNBROKEN
        if not right:
            return SPACE if typed_space or after[0] == "(" else CLOSED
        if right[0].isupper() and left and not self._has_soft_hyphens and left + right in self._with_capitals:
            return UNBROKEN
        if left.isupper() and right.isupper() and len(left) > 1:
            return UNBROKEN if self._is_word((left + right).lower()) else Join(0, "", guessed=True)
        if len(left) < 2 or left.isupper() or right[0].isupper():
            return CLOSED
        stem = right[: max(4, len(right) - 2)]
        if self._starts_word(f"{left}-{stem}") and not self._is_word((left + right).lower()):
            return CLOSED
        if self._starts_word(left + stem):
            return UNBROKEN
        if typed_space:
            return Join(0, " ", guessed=True)
        if (
            "-" in before + after
            and all(self._is_word(half.lower()) for half in (left, right))
            and left not in self._language.prefixes
        ):
            # "state-of-" / "the-art"
            return Join(0, "", guessed=True)
        return Join(0 if self._is_compound(left, right) else 1, "", guessed=self._is_doubtful(left, right))

    def _is_compound(self, left: str, right: str) -> bool:
        language, first, last = self._language, left.lower(), right.lower()
        if last in language.last_members and (
            self._is_word(first) or first.endswith((*language.coupling, *language.verbs))
        ):
            return True
        if language.suffixes.match(last) or first in language.prefixes:
            return False
        adjective = any(ending in last[-6:] for ending in language.coupling) or self._starts_word(last[:-2])
        noun = self._capitalises_nouns and left.istitle()
        if len(first) > 4 and len(last) > 4 and first.endswith(language.coupling):
            # "Evangelisch" is an adjective whatever its case, but "General" is not.
            if first.endswith("ch") or (adjective and not noun):
                return True
        if noun:
            return False
        if first in language.first_members:
            return len(last) > 3
        if not self._breaks_with_hyphens:
            # German writes nouns and their adjectives together, so only an adjective's ending speaks for a hyphen.
            return not self._capitalises_nouns or (len(last) > 3 and first.endswith(("en", "o", "ik", "ig")))
        return (
            not self._capitalises_nouns
            and len(first) > 2
            and len(last) > 3
            and self._is_word(first)
            and self._is_word(last)
        )

    def _is_doubtful(self, left: str, right: str) -> bool:
        """Both readings make sense if both halves could be words, or if a plain hyphen is a rare thing here."""
        if left.lower() in self._language.prefixes or self._language.suffixes.match(right):
            return False
        halves = len(left) > 3 and len(right) > 3 and self._starts_word(left) and self._starts_word(right[:5])
        return not (self._capitalises_nouns and left.istitle()) and (
            halves or self._has_soft_hyphens or not self._breaks_with_hyphens
        )

    @cached_property
    def _with_capitals(self) -> set[str]:
        """Names with a capital inside, such as "McDonald"."""
        words = (word for line in self._lines for word in line.text.split() if not word[1:].islower())
        return {found for word in words for found in _WORD_START.findall(word)}

    @cached_property
    def _has_soft_hyphens(self) -> bool:
        return any(line.text[-1] == "\xad" for line in self._lines)

    @cached_property
    def _pads_hyphens(self) -> bool:
        ends = [line.text[-2:] for line in self._lines[:500]]
        return sum(end == "- " for end in ends) > sum(end[-1] in "-\xad" for end in ends)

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
        if self._has_soft_hyphens or len(plain) < 0.02 * len(texts) - 1:
            return broken > 0.1 * len(plain)
        return True

    @cached_property
    def _vocabulary(self) -> bytes:
        """The words in lower case, between spaces. A chapter asks for few, so searching beats sorting."""
        text = "\n".join([line.text for line in self._lines]).encode("cp1252", "replace")
        # The halves of a word that is broken with a plain hyphen are no words, so a sign spoils them.
        text = (
            text.replace(b"\xad\n", b"")
            .replace(b"-\n", b"\x01")
            .replace(b"- \n", b"\x01")
            .translate(_FOLDED, b"\xad")
        )
        return b" %b " % (b" ".join(set(text.split())) if len(text) > 300_000 else text)

    def _starts_word(self, start: str) -> bool:
        key = start.encode("cp1252", "replace")
        return b"?" not in key and b" " + key.translate(_FOLDED) in self._vocabulary

    def _is_word(self, word: str) -> bool:
        return self._starts_word(word + " ")
