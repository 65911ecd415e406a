"""The census of an EPUB and the Markdown made from it in; out comes how much of each kind was kept.

It reads the finished text, so it sees what any stage before it has lost.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, filterfalse
from typing import NamedTuple

from sgb.epub.census import Census

_SEAM = b"\0"
_PUNCTUATION = bytes(
    byte if byte == 0 or byte > 127 or chr(byte).isalnum() else 32 for byte in range(256)
).lower()
# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_WIDE = "\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"[^\W_①-⑳{_WIDE}]"
_WORD = re.compile(rf"[{_WIDE}]|{_LETTER}+(?:\0+{_LETTER}+)*")
_FENCE = re.compile(r"(```+)[^`\n]*\n")
_PREFIX = re.compile(r"(?:[> ]|[-*] |\d+[.)] )*")
_IMAGE = re.compile(r"!\[(?<!\\!\[)(?:\\.|[^\]\\])*\]\(")
_TABLE = re.compile(r"(?:<table>|\| --- \|)\n")
_NOTE = re.compile(r"\n\[\^[^\]]+\]:")
_LONGEST_JOIN = 64


class Count(NamedTuple):
    kept: int
    source: int


class Audit(NamedTuple):
    counts: dict[str, Count]
    missing_words: list[str]

    @property
    def lost(self) -> dict[str, int]:
        return {
            kind: count.source - count.kept
            for kind, count in self.counts.items()
            if count.kept < count.source
        }


def audit(census: Census, files: Iterable[str]) -> Audit:
    texts = list(files)
    listings: Counter[str] = Counter()
    prose = "\n".join(_take_listings(text, listings) for text in texts)
    total, missing = _compare(
        _words(census.texts), _words(map(str.encode, [*texts, " ".join(census.set_aside)]))
    )
    counts = {
        "words": Count(total - missing.total(), total),
        "code blocks": Count((Counter(census.listings) & listings).total(), len(census.listings)),
        "images": Count(min(len(_IMAGE.findall(prose)), census.images), census.images),
        "tables": Count(min(len(_TABLE.findall(prose)), census.tables), census.tables),
        "notes": Count(min(len(_NOTE.findall(prose)), census.notes), census.notes),
    }
    return Audit(counts, [word.decode() for word in missing])


def _take_listings(markdown: str, listings: Counter[str]) -> str:
    """Count the fenced blocks, and return the text between them."""
    prose = []
    done = at = 0
    while fence := _FENCE.search(markdown, at):
        at = fence.end()
        line = markdown.rfind("\n", 0, fence.start()) + 1
        end = markdown.find(fence[1], at)
        if _PREFIX.fullmatch(markdown, line, fence.start()) and end > 0:
            *lines, margin = markdown[at:end].split("\n")
            listings["\n".join([text[len(margin) :] for text in lines])] += 1
            prose.append(markdown[done:line])
            done = at = end + len(fence[1])
    return "".join([*prose, markdown[done:]])


def _words(texts: Iterable[bytes]) -> Counter[bytes]:
    """Words in lower case. One that a tag runs through keeps a seam there."""
    # Splitting bytes is many times faster than a pattern, which then sees only the odd pieces.
    words: Counter[bytes] = Counter()
    for text in texts:
        words.update(text.translate(_PUNCTUATION).split())
    odd = []
    for piece in list(filterfalse(bytes.isalnum, words)):
        core, count = piece.strip(_SEAM), words.pop(piece)
        if core.isalnum():
            words[core] = words.get(core, 0) + count
        elif core:
            odd += [core] * count
    found = Counter(_WORD.findall(b" ".join(odd).decode().replace("\xad", "").casefold()))
    words.update({word.encode(): count for word, count in found.items()})
    return words


def _compare(source: Counter[bytes], output: Counter[bytes]) -> tuple[int, Counter[bytes]]:
    """How many words the source has, and which of them the output lacks."""
    missing: Counter[bytes] = Counter()
    total = 0
    seamed = []
    for word, count in source.items():
        if _SEAM[0] in word:
            seamed += [list(filter(None, word.split(_SEAM)))] * count
            continue
        total += count
        output[word] = left = output.get(word, 0) - count
        if left < 0:
            missing[word] = -left
    found, unfound = _match_seamed(seamed, output)
    return total + found + len(unfound), missing + Counter(unfound)


def _match_seamed(seamed: list[list[bytes]], output: Counter[bytes]) -> tuple[int, list[bytes]]:
    """A tag may part two words or lie within one, so the pieces may have come out joined in any way."""
    found, unmatched = 0, []
    possible: set[bytes] = set()
    for pieces in seamed:
        joins = [list(accumulate(pieces[start : start + _LONGEST_JOIN])) for start in range(len(pieces))]
        possible.update(*joins)
        start = 0
        while start < len(pieces):
            taken = max((n for n, word in enumerate(joins[start], 1) if output[word] > 0), default=0)
            if taken:
                output[joins[start][taken - 1]] -= 1
                found += 1
            else:
                unmatched.append(pieces[start])
            start += taken or 1
    # A wrong join takes another word's place, but then the same letters are left over.
    spare = Counter(b"".join(word * output[word] for word in possible))
    unfound = []
    for piece in unmatched:
        if (letters := Counter(piece)) <= spare:
            spare.subtract(letters)
            found += 1
        else:
            unfound.append(piece)
    return found, unfound
