"""Ties the edition's text to the printed lines: each stretch of text gets a `<span data-line>`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from lxml import etree
from rapidfuzz import fuzz

from sgb.pdf.account import PrintedLine
from sgb.qa.reading import Element

# The elements in which an editor can type.
PASSAGES = ("p", "li", "h2", "h3", "h4", "h5", "h6", "td", "th", "dt", "dd", "figcaption", "pre")
_SPACES = str.maketrans(dict.fromkeys("\n\t\xa0\u2009\u202f", " "))
# Stands for a character that a line has claimed.
_TAKEN = "\0"
_NOBODY = -1
_FREE = re.compile(r"[^\0\s](?:[^\0]*[^\0\s])?")
# How much of a line must be found where nothing else says that it stands there, from 0 to 100.
_ALIKE = 60


class _Slot(NamedTuple):
    """An element's text or tail, with its place in the text of the whole page."""

    element: Element
    is_tail: bool
    start: int
    text: str
    passage: Element | None


class _Text:
    """The text below an element, and where each of its blocks starts and ends."""

    def __init__(self, root: Element) -> None:
        self.slots: list[_Slot] = []
        self.blocks: dict[str, tuple[int, int]] = {}
        self._length = 0
        self._walk(root, None)
        self.whole = "".join([slot.text for slot in self.slots]).translate(_SPACES)

    def _walk(self, element: Element, passage: Element | None) -> None:
        start = self._length
        inner = element if element.tag in PASSAGES else passage
        self._add(element, False, element.text, inner)
        for child in element:
            self._walk(child, inner)
            self._add(child, True, child.tail, inner)
        if block := element.get("data-block"):
            self.blocks[block] = start, self._length

    def _add(self, element: Element, is_tail: bool, text: str | None, passage: Element | None) -> None:
        if text:
            self.slots.append(_Slot(element, is_tail, self._length, text, passage))
            self._length += len(text)


def trace(piece: Element, lines: Sequence[PrintedLine]) -> set[int]:
    """Marks up one page's part of the edition. Returns the ids of the lines that were found in it."""
    text = _Text(piece)
    owners = _owners(text, lines)
    found = set(owners) - {_NOBODY}
    for passage, group in groupby(text.slots, lambda slot: slot.passage):
        slots = list(group)
        start, end = slots[0].start, slots[-1].start + len(slots[-1].text)
        # What lies between two lines, such as a space, goes with the first.
        owner = next((owner for owner in owners[start:end] if owner != _NOBODY), _NOBODY)
        if owner == _NOBODY or passage is None:
            continue
        for slot in slots:
            runs: list[tuple[int, int]] = []
            for claimed, same in groupby(owners[slot.start : slot.start + len(slot.text)]):
                owner, length = owner if claimed == _NOBODY else claimed, len(list(same))
                runs.append((owner, length + (runs.pop()[1] if runs and runs[-1][0] == owner else 0)))
            _wrap(slot, runs)
    return found


def _owners(text: _Text, lines: Sequence[PrintedLine]) -> list[int]:
    """For each character the id of its line, or `_NOBODY`."""
    free, owners = text.whole, [_NOBODY] * len(text.whole)

    def claim(line: PrintedLine, start: int, end: int) -> None:
        nonlocal free
        free = free[:start] + _TAKEN * (end - start) + free[end:]
        owners[start:end] = [line.id] * (end - start)

    changed = []
    # The longest first: a short line may also be part of a long one.
    for line in sorted(lines, key=lambda line: -len(line.text)):
        words = _words(line)
        start, end = text.blocks.get(line.block, (0, len(free)))
        # A split may have put the rest of the line into the next block.
        if words and (found := free.find(words, start, end + len(words) - 1)) >= 0:
            claim(line, found, found + len(words))
        else:
            changed.append(line)
    for line in changed:
        start, end = text.blocks.get(line.block, (0, len(free)))
        score, first, last = max(_likenesses(_words(line), free, start, end), default=(0, 0, 0))
        if first < last and (score >= _ALIKE or line.block in text.blocks):
            claim(line, first, last)
    return owners


def _words(line: PrintedLine) -> str:
    return line.text.translate(_SPACES).strip().rstrip("-\xad‐")


def _likenesses(words: str, text: str, start: int, end: int) -> Iterator[tuple[float, int, int]]:
    """For each free stretch of the text, how much of `words` it holds, from 0 to 100, and where."""
    for gap in _FREE.finditer(text, start, end):
        if words and (best := fuzz.partial_ratio_alignment(words, gap[0])):
            share = min(1, len(gap[0]) / len(words))
            first, last = (0, len(gap[0])) if share < 1 else (best.dest_start, best.dest_end)
            yield best.score * share, gap.start() + first, gap.start() + last


def _wrap(slot: _Slot, runs: list[tuple[int, int]]) -> None:
    # The writer puts a line end between blocks.
    text = slot.text.rstrip("\n")
    previous, start = slot.element if slot.is_tail else None, 0
    if not text:
        return
    setattr(slot.element, "tail" if slot.is_tail else "text", None)
    for line, length in runs:
        span = etree.Element("span", {"data-line": str(line)})
        span.text, start = text[start : start + length], start + length
        if previous is None:
            slot.element.insert(0, span)
        else:
            previous.addnext(span)
        previous = span


def place_in(element: Element, line: PrintedLine) -> tuple[Element, bool, int] | None:
    """Where a line starts below an element: in whose text or tail, and at which character."""
    text = _Text(element)
    score, start, _ = max(_likenesses(_words(line), text.whole, 0, len(text.whole)), default=(0, 0, 0))
    if score < _ALIKE:
        return None
    slot = next(slot for slot in reversed(text.slots) if slot.start <= start)
    return slot.element, slot.is_tail, start - slot.start
