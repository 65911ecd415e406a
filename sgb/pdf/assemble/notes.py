"""Cuts one edition out of a book's passages, with the notes that its markers lead to, wherever they are
printed.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from sgb.pdf.structure.markers import markers_in
from sgb.pdf.structure.records import Passage
from sgb.roles import HEADER, Role


def cut(passages: tuple[Passage, ...], pages: range) -> list[Passage]:
    """Notes that are printed here for markers elsewhere stay, as the list that the page shows."""
    if all(_on(passage, pages) is passage for passage in passages):
        return list(passages)
    own = {passage: part for passage in passages if (part := _on(passage, pages))}
    cited = {int(span.target) for _, span in markers_in(list(own.values()))}
    notes = [passage for passage in passages if passage.role is Role.NOTE]
    foreign = {note.group for note in notes if note.page in pages} - cited
    if foreign:
        foreign &= _cited(passages)
    cited |= _between(notes, cited, passages, pages)
    chosen = []
    for passage in passages:
        if passage.role is Role.NOTE and passage.group in cited:
            chosen.append(passage)
        elif part := own.get(passage):
            chosen.append(
                _as_printed(part) if passage.role is Role.NOTE and passage.group in foreign else part
            )
    return chosen


@lru_cache(maxsize=1)
def _cited(passages: tuple[Passage, ...]) -> set[int]:
    """The notes that the whole book cites. Each of its chapters asks for them."""
    return {int(span.target) for _, span in markers_in(passages)}


def _on(passage: Passage, pages: range) -> Passage | None:
    lines = passage.lines
    if passage.page > pages[-1] or (lines[-1].page if lines else passage.page) < pages[0]:
        return None
    if not lines or (passage.page in pages and lines[-1].page in pages):
        return passage
    own = tuple(line for line in lines if line.page in pages)
    later = replace(passage, label="", label_length=0) if passage.page not in pages else passage
    return replace(later, lines=own, page=own[0].page) if own else None


def _between(
    notes: Sequence[Passage], cited: set[int], passages: tuple[Passage, ...], pages: range
) -> set[int]:
    """A note at the back whose marker was not found belongs with its neighbours in the count."""
    starts = [note for note in notes if note.label.isdecimal()]
    places = [
        position for position, note in enumerate(starts) if note.group in cited and note.page not in pages
    ]
    if not places:
        return set()
    low, high = places[0], places[-1]
    taken = _cited(passages)

    def counts_on(position: int) -> bool:
        return int(starts[position + 1].label) > int(starts[position].label)

    while low and counts_on(low - 1) and starts[low - 1].group not in taken:
        low -= 1
    while high + 1 < len(starts) and counts_on(high) and starts[high + 1].group not in taken:
        high += 1
    return {note.group for note in starts[low : high + 1] if note.group not in taken}


def _as_printed(note: Passage) -> Passage:
    return replace(note, role=Role.ENTRY, shape="entry", group=0, label="", label_length=0)


class Note(NamedTuple):
    id: str
    passages: list[Passage]
    # The passage that holds its first marker.
    cited_in: Passage | None

    @property
    def label(self) -> str:
        return self.passages[0].label


def notes_of(passages: Sequence[Passage], opener: int | None, is_last: bool) -> tuple[list[Note], list[Note]]:
    """The edition's notes, and those about it: to its title or authors, or on its `opener` and not cited."""
    groups: dict[int, list[Passage]] = defaultdict(list)
    for passage in passages:
        if passage.role is Role.NOTE:
            groups[passage.group].append(passage)
    citing: dict[int, Passage] = {}
    for passage, span in markers_in(passages):
        citing.setdefault(int(span.target), passage)
    seen: Counter[str] = Counter()
    notes: tuple[list[Note], list[Note]] = [], []
    for group, own in groups.items():
        label, cited = own[0].label, citing.get(group)
        name = label if label.isalnum() else "-sign"
        seen[name] += 1
        about = cited.role in HEADER if cited else own[0].page == opener and not is_last
        notes[about].append(Note(f"fn{name}" + (f"-{seen[name]}" if seen[name] > 1 else ""), own, cited))
    return notes
