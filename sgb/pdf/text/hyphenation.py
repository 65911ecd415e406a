"""Decides, once for each line break in a paragraph, what stands there in running text."""

import re
from functools import cached_property
from typing import NamedTuple

from sgb.pdf import languages
from sgb.pdf.text.vocabulary import Vocabulary, halves
from sgb.pdf.wording import ADDRESS, ADDRESS_START, HYPHENS, goes_on_with_address

# In letters: a shorter piece is a syllable or a little word, and a longer one is hardly an ending.
SYLLABLE, ENDING = 3, 6
# In letters: so much of an address on either side of a break finds it among the links.
OVERLAP = 12

DASHES = "–−—"

_NEVER_ENDS_ADDRESS = (*"-_=&#%~", "//", "www.", "http:", "https:", "doi.", "doi.org/")
_NEVER_HAS_HYPHEN = re.compile(r"(//ww?|\.(or|ne|ed|go|ht))$")
# The middle of "face-to-face". Such terms stand in texts of every language.
_LINK = re.compile(r"(to|of|by|on|à|and)-\w")
_PATH = re.compile(r"[\w-]*\d[\w-]*/[\w-]+[/.]\w")
_DOMAIN_END = re.compile(r"(ch|com|org|net|edu|gov|info|de|at|fr|uk|br|pt)([.,;)]*$|/)")


class Join(NamedTuple):
    # How many characters go from the end of the first line, and what comes in their place.
    cut: int
    glue: str
    # The page does not settle the case.
    guessed: bool = False


SPACE, CLOSED, UNBROKEN = Join(0, " "), Join(0, ""), Join(1, "")


class Joiner:
    def __init__(self, words: Vocabulary, language: str) -> None:
        self.words = words
        self._language = languages.of(language)

    def join(self, before: str, spaced: bool, after: str) -> Join:
        """`before` and `after` are the words at the break, and `spaced` says that a space ended the line."""
        last = before[-1]
        if (not spaced or last in HYPHENS) and ADDRESS.search(before):
            return self._in_address(before, after)
        if last.isalnum() and _PATH.match(after) and ADDRESS.search(before) and not ADDRESS.match(after):
            # Authors put a space into a long address, so that it breaks.
            return Join(0, "", guessed=True)
        if len(before) == 1:
            return SPACE
        if last in HYPHENS:
            return self._at_hyphen(before[:-1], spaced, after)
        if after[0] == "—" and after[1:]:
            return CLOSED
        if spaced and self.words.keeps_spaces:
            return SPACE
        in_range = last.isdigit() and after[0] in DASHES and after[1:2].isdigit()
        in_domain = self.words.keeps_spaces and last == "." and before.islower() and _DOMAIN_END.match(after)
        if last in DASHES or last == "/":
            # Unless it is a plain range, a space may have stood here that the text layer does not keep.
            plain_range = last != "/" and before[-2].isdigit() and after[0].isdigit()
            return Join(0, "", guessed=not (plain_range or self.words.keeps_spaces))
        return CLOSED if in_range or in_domain else SPACE

    def _in_address(self, before: str, after: str) -> Join:
        # The link annotation knows the address without its breaks.
        end, start = before[-OVERLAP:].lstrip("<([").rpartition("//")[2], after[:OVERLAP].rstrip(".,;:)]>")
        if start and end + start in self.words.urls:
            return CLOSED
        if start and before[-1] == "-" and end[:-1] + start in self.words.urls:
            return UNBROKEN
        left, right = halves(before[:-1], after)
        if before[-1] == "-" and left.islower() and right.islower() and not self.words.has_soft_hyphens:
            typed = not self._hyphenates_addresses or self._is_typed(left, right)
            return Join(0 if typed else 1, "", guessed=True)
        if before.endswith(_NEVER_ENDS_ADDRESS):
            return CLOSED
        if after.startswith((*ADDRESS_START, "(", "[", "<")) or before[-1] in ",;)>]":
            return SPACE
        new_sentence = before[-1] == "." and after.istitle()
        if goes_on_with_address(after) or (self.words.keeps_spaces and not new_sentence):
            return CLOSED
        # A last piece such as "html" is short or ends the sentence, and is no common word.
        word = after.rstrip(".,;:)]>")
        goes_on = (
            word.islower()
            and word not in self._language.common
            and (word != after or len(word) <= SYLLABLE + 1)
        )
        return Join(0, "" if goes_on else " ", guessed=True)

    def _is_typed(self, left: str, right: str) -> bool:
        words = self.words
        two_words = min(len(left), len(right)) > SYLLABLE and words.is_word(left) and words.is_word(right)
        return words.starts_word(f"{left}-{right}") or (two_words and not words.is_word(left + right))

    @cached_property
    def _hyphenates_addresses(self) -> bool:
        """Some programs hyphenate an address like a word. It shows where no typed hyphen would stand."""
        words = self.words
        signs = 0
        for before, after in words.breaks():
            left, right = halves(before, after)
            if ADDRESS.search(before) and left.islower() and right.islower():
                two_words = words.is_word(left) and words.is_word(right)
                signs += len(right) == 1 or (words.starts_word(left + right) and not two_words)
                signs += 2 * (_NEVER_HAS_HYPHEN.search(before) is not None)
        return signs > 1

    def _at_hyphen(self, before: str, spaced: bool, after: str) -> Join:
        words = self.words
        left, right = halves(before, after)
        typed_space = spaced and words.keeps_spaces and not words.pads_hyphens
        if right in self._language.conjunctions and not after[len(right) :].startswith("-"):
            # "Kalt- und Warmzeit", but "pho-" / "to".
            if typed_space:
                return SPACE
            if left + right in self._language.conjunctions or self._is_word(left + right):
                return UNBROKEN
            return Join(0, " ", guessed=len(left) <= SYLLABLE and len(right) <= 2)
        if not right:
            return SPACE if typed_space or after[0] == "(" else CLOSED
        if right[0].isupper() or left.isupper() or len(left) < 2:
            return self._at_capital(left, right)
        stem = right[: max(SYLLABLE + 1, len(right) - 2)]
        if words.starts_word(f"{left}-{stem}") and not words.is_word(left + right):
            return CLOSED
        if words.starts_word(left + stem):
            return Join(1, "", guessed=len(right) > ENDING and left.endswith(self._language.coupling))
        if typed_space and left not in self._language.prefixes and self._language.capitalises_nouns:
            return Join(0, " ", guessed=True)
        if (known := self._by_dictionary(left.lower(), right)) and "-" not in before + after:
            return known
        # "state-of-" / "the-art"
        chain = "-" in before + after and left not in self._language.prefixes
        if chain and ((words.is_word(left) and words.is_word(right)) or _LINK.match(after)):
            return Join(0, "", guessed=True)
        return Join(0 if self._is_compound(left, right) else 1, "", self._is_doubtful(left, right))

    def _is_word(self, word: str) -> bool:
        dictionary = self._language.dictionary
        return self.words.is_word(word) or (
            bool(dictionary) and word.lower() in languages.words_of(dictionary)
        )

    def _by_dictionary(self, left: str, right: str) -> Join | None:
        language = self._language
        if not language.dictionary or left in language.first_members:
            return None
        known = languages.words_of(language.dictionary)
        affixed = left in language.prefixes or language.suffixes.match(right)
        two_words = len(left) > 2 and len(right) > SYLLABLE and left in known and right in known
        # Where no word is ever broken, "grass-roots" is the author's spelling.
        if left + right in known and not (two_words and self.words.breaks_no_word):
            return UNBROKEN
        return Join(0, "", guessed=True) if two_words and not affixed else None

    def _at_capital(self, left: str, right: str) -> Join:
        """Next to a capital or a number the hyphen was typed, unless the chapter has the word without it."""
        words = self.words
        if len(left) > 1 and left.isupper() and right.isupper():
            whole = words.is_word(left + right)
            return Join(int(whole), "", guessed=not whole)
        return (
            UNBROKEN
            if left and not words.has_soft_hyphens and left + right in words.with_capitals
            else CLOSED
        )

    def _is_compound(self, left: str, right: str) -> bool:
        """The chapter has the word neither with its hyphen nor without, so its parts must tell."""
        words, language, first = self.words, self._language, left.lower()
        if right in language.last_members and (words.is_word(first) or first.endswith(language.verbs)):
            return True
        if language.suffixes.match(right) or first in language.prefixes:
            return False
        if len(first) > SYLLABLE + 1 and len(right) > SYLLABLE + 1 and first.endswith(language.coupling):
            return True
        if first in language.qualities and right.startswith(language.qualities):
            return True
        if self._is_noun(left):
            return False
        # English is quoted in texts of every language.
        if first in language.first_members or first in languages.of("en").first_members:
            return len(right) > SYLLABLE or right in ("one", "two", "six")
        if language.capitalises_nouns:
            # It writes most compounds as one word. Only adjectives are coupled with a hyphen.
            return (
                not words.breaks_with_hyphens
                and len(right) > SYLLABLE
                and first.endswith(language.adjectives)
            )
        two_words = len(first) > 2 and len(right) > SYLLABLE and words.is_word(first) and words.is_word(right)
        return two_words or not words.breaks_with_hyphens

    def _is_noun(self, word: str) -> bool:
        return self._language.capitalises_nouns and word.istitle()

    def _is_doubtful(self, left: str, right: str) -> bool:
        """Both readings make sense if both halves could be words, or if plain hyphens are rare here."""
        words, language = self.words, self._language
        if left.lower() in language.prefixes or language.suffixes.match(right):
            return False
        two_words = (
            min(len(left), len(right)) > SYLLABLE
            and words.starts_word(left)
            and words.starts_word(right[: SYLLABLE + 2])
        )
        if self._is_noun(left):
            return two_words and words.has_soft_hyphens and words.is_word(left)
        return two_words or words.has_soft_hyphens or not words.breaks_with_hyphens
