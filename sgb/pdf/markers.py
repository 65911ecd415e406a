"""Pairs markers with their notes, so that no link can lead nowhere."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sgb.pdf.labels import SIGNS, glued_number
from sgb.pdf.notes import PrintedNote
from sgb.pdf.page import MARKER, RAISED, Line, Span, cast, letters
from sgb.pdf.profile import is_font
from sgb.roles import Role

_LABEL = rf"[0-9]{{1,4}}|{SIGNS}|[ivxl]{{1,6}}"
_MARKERS = re.compile(rf"[\s\[(]*(?:{_LABEL})(?:[\s,;–-]+(?:{_LABEL}))*[\s\]),]*")
_UNIT = re.compile(r"(\d|\b[kcdm]?m|\b[A-Za-z])$")


class Candidate(NamedTuple):
    label: str
    line: Line
    span: Span
    # It looks like an exponent or an isotope.
    unlikely: bool


@dataclass(slots=True)
class Pairing:
    notes: list[PrintedNote]
    # The line of each note's first marker.
    cited_in: dict[PrintedNote, Line] = field(default_factory=dict)
    markers: list[tuple[Line, Span]] = field(default_factory=list)
    without_note: list[Candidate] = field(default_factory=list)
    duplicates: list[PrintedNote] = field(default_factory=list)

    @property
    def gaps(self) -> list[int]:
        numbers = {int(note.label) for note in self.notes if note.label.isdigit()}
        return sorted(set(range(min(numbers, default=0), max(numbers, default=0))) - numbers)


def pair(lines: Sequence[Line], notes: list[PrintedNote], marker_font: str | None) -> Pairing:
    """`lines` are all that may hold a marker, in reading order."""
    pairing = Pairing(notes)
    seen: Counter[str] = Counter()
    for note in notes:
        name = note.label if note.label.isalnum() else "-sign"
        seen[name] += 1
        note.id = f"fn{name}" + (f"-{seen[name]}" if seen[name] > 1 else "")
    candidates: dict[str, list[Candidate]] = defaultdict(list)
    for line in lines:
        for candidate in (
            _candidates(line, marker_font) if len(line.spans) > 1 or line.spans[0].style & RAISED else ()
        ):
            candidates[candidate.label].append(candidate)
    by_label: dict[str, list[PrintedNote]] = defaultdict(list)
    page = 0
    for note in notes:
        by_label[note.label].append(note)
        if chosen := _choose(note, candidates[note.label], page, seen[note.label] > 1):
            candidates[note.label].remove(chosen)
            _link(chosen.span, chosen.line, note, pairing)
            page = chosen.line.page
    _find_glued(lines, pairing)
    for candidate in (candidate for found in candidates.values() for candidate in found):
        # A note may be cited again. Without a font for markers, only where nothing else is likely.
        nearest = min(
            by_label[candidate.label],
            key=lambda note: abs(note.lines[0].page - candidate.line.page),
            default=None,
        )
        again = (
            nearest
            and not candidate.unlikely
            and (not nearest.at_foot or nearest.lines[0].page == candidate.line.page)
        )
        if nearest and (marker_font or again):
            _link(candidate.span, candidate.line, nearest, pairing)
        elif candidate.label.isdigit() and (marker_font or (notes and not candidate.unlikely)):
            pairing.without_note.append(candidate)
    _drop_copies(pairing)
    return pairing


def _candidates(line: Line, marker_font: str | None) -> list[Candidate]:
    found = []
    spans: list[Span] = []
    for position, span in enumerate(line.spans):
        # A marker that starts a line has nothing to be raised above, but its font and size tell.
        own_font = marker_font is not None and span.size < 0.8 * line.size and is_font(span.font, marker_font)
        if not (own_font or (span.style & RAISED and marker_font is None)) or not _MARKERS.fullmatch(
            span.text
        ):
            spans.append(span)
            continue
        before = spans[-1].text if spans else ""
        after = line.spans[position + 1].text if position + 1 < len(line.spans) else ""
        unlikely = bool(_UNIT.search(before[-4:])) or (not before[-1:].strip() and after[:1].isalpha())
        for part in filter(None, re.split(rf"({_LABEL})", span.text)):
            spans.append(Span(part, span.font, span.size, 0 if part.isspace() else span.style | RAISED))
            if re.fullmatch(_LABEL, part):
                found.append(Candidate(part, line, spans[-1], unlikely))
    line.spans = spans
    return found


def _choose(note: PrintedNote, candidates: list[Candidate], after: int, restarts: bool) -> Candidate | None:
    page = note.lines[0].page
    if note.at_foot or restarts:
        reach = [
            found for found in candidates if page - (1 if note.at_foot else page) <= found.line.page <= page
        ]
        if note.at_foot:
            return min(reach, key=lambda found: (page - found.line.page, found.unlikely), default=None)
        # Where the count starts again, the first such marker belongs to the first such note.
        return min(reach, key=lambda found: found.unlikely, default=None)
    return min(candidates, key=lambda found: (found.unlikely, abs(found.line.page - after)), default=None)


def _link(span: Span, line: Line, note: PrintedNote, pairing: Pairing) -> None:
    span.style, span.note = MARKER, note.id
    pairing.cited_in.setdefault(note, line)
    pairing.markers.append((line, span))


def _find_glued(lines: Sequence[Line], pairing: Pairing) -> None:
    """Looks for the missing markers as plain numbers, each after the marker of the note before."""
    if len(pairing.cited_in) == len(pairing.notes):
        return
    place = {line: position for position, line in enumerate(lines)}
    by_page: dict[int, list[Line]] = defaultdict(list)
    for line in lines:
        by_page[line.page].append(line)
    start = 0
    for note in pairing.notes:
        if note not in pairing.cited_in:
            pattern = glued_number(note.label)
            reach = by_page[note.lines[0].page] if note.at_foot else lines[start : start + 400]
            for line in sorted(reach, key=lambda line: place[line] < start):
                if span := _cut_out(line, pattern, note.label):
                    _link(span, line, note, pairing)
                    break
        start = place[pairing.cited_in[note]] if note in pairing.cited_in else start


def _cut_out(line: Line, pattern: re.Pattern[str], label: str) -> Span | None:
    text = "".join(span.text for span in line.spans)
    for found in pattern.finditer(text):
        start, end = found.span()
        for position, span in enumerate(line.spans):
            if start >= 0 and end <= len(span.text) and not span.style & MARKER:
                marker = replace(span, text=label)
                parts = replace(span, text=span.text[:start]), marker, replace(span, text=span.text[end:])
                line.spans[position : position + 1] = [part for part in parts if part.text]
                return marker
            start, end = start - len(span.text), end - len(span.text)
    return None


def _drop_copies(pairing: Pairing) -> None:
    """A note that repeats another's number, is never cited and only repeats a note's words is a leftover."""
    labels = Counter(note.label for note in pairing.notes)
    strays = [note for note in pairing.notes if labels[note.label] > 1 and note not in pairing.cited_in]
    texts = {_wording(note) for note in pairing.cited_in} if strays else set()
    pairing.duplicates = [note for note in strays if _wording(note) in texts and not note.lines[0].pinned]
    for note in pairing.duplicates:
        cast(note.lines, Role.DUPLICATE)
        pairing.notes.remove(note)


def _wording(note: PrintedNote) -> str:
    return letters("".join(line.words for line in note.lines))
