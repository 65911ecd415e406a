"""The census of an EPUB and the Markdown made from it in; out comes how much of each kind was kept.

It reads the finished text, so it sees what any stage before it has lost.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from sgb.epub.census import Census

_SEAM = "\0"
_PUNCTUATION = bytes(
    byte if byte == 0 or byte > 127 or chr(byte).isalnum() else 32 for byte in range(256)
).lower()
# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_WIDE = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_WIDE}]|[^\W_{_WIDE}]+(?:\0+[^\W_{_WIDE}]+)*")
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
    return Audit(counts, list(missing))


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


def _words(texts: Iterable[bytes]) -> Counter[str]:
    """Words in lower case. One that a tag runs through keeps a seam there."""
    # Splitting bytes is many times faster than a pattern, which then sees only the distinct odd pieces.
    pieces: Counter[bytes] = Counter()
    for text in texts:
        pieces.update(text.translate(_PUNCTUATION).split())
    words: Counter[str] = Counter()
    for piece, count in pieces.items():
        core = piece.strip(b"\0")
        for word in (
            [core.decode()] if core.isalnum() else _WORD.findall(core.decode().replace("\xad", "").casefold())
        ):
            words[word] = words.get(word, 0) + count
    return words


def _compare(source: Counter[str], output: Counter[str]) -> tuple[int, Counter[str]]:
    """How many words the source has, and which of them the output lacks."""
    missing: Counter[str] = Counter()
    total = 0
    seamed = []
    joins = set()
    for word, count in source.items():
        if _SEAM in word:
            seamed += [list(filter(None, word.split(_SEAM)))] * count
            continue
        total += count
        output[word] = left = output.get(word, 0) - count
        if left < 0:
            missing[word] = -left
    # A tag may part two words or lie within one, so the pieces may come out joined in any way.
    for pieces in seamed:
        start = 0
        while start < len(pieces):
            ends = range(min(len(pieces), start + _LONGEST_JOIN), start, -1)
            end = next((end for end in ends if output["".join(pieces[start:end])] > 0), None)
            if end is None:
                missing[pieces[start]] += 1
            else:
                output[word := "".join(pieces[start:end])] -= 1
                if end > start + 1:
                    joins.add(word)
            start = end or start + 1
            total += 1
    # Pieces that were joined by mistake took another word's place, and are themselves left over.
    for word in missing.keys() & joins:
        for cut in range(1, min(len(word), _LONGEST_JOIN)):
            spare = max(0, min(missing[word], output[word[:cut]], output[word[cut:]]))
            missing[word] -= spare
            output.subtract({word[:cut]: spare, word[cut:]: spare})
    return total, +missing
