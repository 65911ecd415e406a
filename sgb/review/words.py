"""Cuts passages into words, and finds where two lists of words differ."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from sgb.qa.reading import Passage, Run

# Stands before each passage, so that a split or a join is a change like any other. No book's word is like it.
BREAK = "\n"
# Two changes with no more than this many words between them read better as one.
_NEAR = 2

Styles = tuple[tuple[str, tuple[str, ...]], ...]


class Words:
    """One list for each trait of a word: whole stretches of such lists compare quickly."""

    def __init__(self, passages: Iterable[Passage]) -> None:
        self.texts: list[str] = []
        self.pages: list[str] = []
        # The parts of each word that are not plain, with their styles.
        self.styles: list[Styles] = []
        self.kinds: list[str] = []
        self.notes: list[str] = []
        for passage in passages:
            start = len(self.texts)
            self._add([BREAK], passage.runs[0].page, ())
            within_word = False
            for run in passage.runs:
                pieces = _pieces(run)
                if within_word and pieces[0]:
                    piece = pieces.pop(0)
                    self.texts[-1] += piece
                    self.styles[-1] += ((piece, run.style),) if run.style else ()
                self._add(list(filter(None, pieces)), run.page, run.style)
                within_word = not pieces or bool(pieces[-1])
            self.kinds += [passage.kind] * (len(self.texts) - start)
            self.notes += [passage.note] * (len(self.texts) - start)

    def _add(self, words: list[str], page: str, style: tuple[str, ...]) -> None:
        self.texts += words
        self.pages += [page] * len(words)
        self.styles += [((word, style),) for word in words] if style else [()] * len(words)

    def quote(self, start: int, end: int) -> str:
        return " ".join(self.texts[max(start, 0) : end]).replace(BREAK, "¶")


def _pieces(run: Run) -> list[str]:
    if not run.text:
        return ["", "⏎", ""]
    if run.style and run.style[-1].startswith("note "):
        return [f"[note {run.text}]"]
    # Special spaces stay inside their words, so that a change to one shows.
    return run.text.replace("\n", " ").split(" ")


class Edit(NamedTuple):
    """The old words from `start` to `end` gave way to the new ones from `first` to `last`."""

    start: int
    end: int
    first: int
    last: int


def edits(old: list[str], new: list[str]) -> Iterator[Edit]:
    floor = 0
    for edit in _merged(old, new):
        edit = _aligned(_trimmed(edit, old, new), old, new, floor)
        floor = edit.end
        yield edit


def _merged(old: list[str], new: list[str]) -> list[Edit]:
    found: list[Edit] = []
    for verb, start, end, first, last in Levenshtein.opcodes(old, new, score_hint=64).as_list():
        if verb == "equal":
            continue
        if found and start - found[-1].end <= _NEAR and BREAK not in old[found[-1].end : start]:
            found[-1] = found[-1]._replace(end=end, last=last)
        else:
            found.append(Edit(start, end, first, last))
    return found


def _trimmed(edit: Edit, old: list[str], new: list[str]) -> Edit:
    """Without the words that both sides share at their ends, as they can after a merge."""
    start, end, first, last = edit
    while start < end and first < last and old[end - 1] == new[last - 1]:
        end, last = end - 1, last - 1
    while start < end and first < last and old[start] == new[first]:
        start, first = start + 1, first + 1
    return Edit(start, end, first, last)


def _aligned(edit: Edit, old: list[str], new: list[str], floor: int) -> Edit:
    """Of "¶ Der Zoll ¶ Der Rhein", it is "¶ Der Zoll" that went, not "Zoll ¶ Der"."""
    start, end, first, last = edit
    if start < end and first < last:
        return edit
    words, begin, stop = (old, start, end) if start < end else (new, first, last)
    for back in range(start - floor + 1):
        if back and words[begin - back] != words[stop - back]:
            break
        if words[begin - back] == BREAK:
            return Edit(*(index - back for index in edit))
    return edit
