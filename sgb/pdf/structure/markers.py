"""Pairs markers with their notes, so that no link can lead nowhere.

A marker's span gets its note's group as target.
"""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from sgb.pdf.extract.records import MARKER, RAISED, Line, Span, letters
from sgb.pdf.layout.numbers import SIGNS, glued_numbers
from sgb.pdf.structure.records import Passage
from sgb.pdf.tolerances import LONGEST_NUMBER
from sgb.roles import FURNITURE, ILLUSTRATION, Role

# So many notes or markers at the edge of a count may be out of turn.
EDGE = 3

# As a share of its line's size: a number in the markers' font is smaller.
MARKER_SIZE = 0.8
# A marker that is not raised is looked for in so many lines after that of the note before.
GLUED_REACH = 400

# Whether a font is that of the markers, if they have one.
MarkerFont = Callable[[str], bool] | None

_LABEL = re.compile(rf"([0-9]{{1,4}}|{SIGNS}|[ivxl]{{1,6}}|(?<![a-z])[a-h](?![a-z]))")
_MARKERS = re.compile(rf"[\s\[(.,;’”]*{_LABEL.pattern}(?:[\s,;–-]*{_LABEL.pattern})*[\s\]),.]*")
_UNIT = re.compile(r"(\d|\b[kcdm]?m|\b[A-Za-z])$")
_SILENT = (FURNITURE - {Role.PULL_QUOTE}) | {Role.NOTE, Role.NOTES_HEADING}


class Candidate(NamedTuple):
    label: str
    line: Line
    span: Span
    # It looks like an exponent or an isotope, or stands outside the text.
    unlikely: bool
    # How many titles come before it.
    chapter: int


def pair(passages: Sequence[Passage], marker_font: MarkerFont) -> list[Passage]:
    """Markers that have their note already keep it."""
    notes = [passage for passage in passages if passage.role is Role.NOTE and passage.label]
    if not notes:
        return list(passages)
    pairing = _Pairing(passages, marker_font)
    pairing.footnotes([note for note in notes if note.at_foot])
    pairing.endnotes([note for note in notes if not note.at_foot])
    pairing.glued(notes)
    pairing.again(notes)
    copies = _copies(passages, notes, set(pairing.cited_in))
    return [
        replace(passage, role=Role.DUPLICATE) if passage.group in copies else pairing.marked(passage)
        for passage in passages
    ]


def strays(passages: Sequence[Passage], marker_font: MarkerFont) -> list[Candidate]:
    """The raised numbers that look like markers, and are none."""
    found = _Pairing(passages, marker_font).candidates
    return [stray for stray in found if stray.label.isdecimal() and (marker_font or not stray.unlikely)]


def markers_in(passages: Sequence[Passage]) -> Iterator[tuple[Passage, Span]]:
    for passage in passages:
        for line in passage.lines:
            if len(line.spans) > 1 or line.spans[0].style & MARKER:
                yield from ((passage, span) for span in line.spans if span.style & MARKER)


class _Pairing:
    def __init__(self, passages: Sequence[Passage], marker_font: MarkerFont) -> None:
        self._font = marker_font
        self._spans: dict[Line, list[Span]] = {}
        self._lines: list[Line] = []
        self._taken: set[Candidate] = set()
        self.candidates: list[Candidate] = []
        # The line of each note's first marker, by the note's group.
        self.cited_in: dict[int, Line] = {}
        self._changed: set[Line] = set()
        chapter = 0
        for passage in passages:
            chapter += passage.role is Role.TITLE
            if passage.role not in _SILENT:
                self._lines += passage.lines
                outside = passage.role in ILLUSTRATION or passage.role is Role.PULL_QUOTE
                for line in passage.lines:
                    if (
                        len(line.spans) > 1
                        or line.spans[0].style >= RAISED
                        or (marker_font and len(line.text) < LONGEST_NUMBER)
                    ):
                        self._look(line, outside, chapter)

    def _look(self, line: Line, outside: bool, chapter: int) -> None:
        spans: list[Span] = []
        for position, span in enumerate(line.spans):
            if span.style & MARKER:
                self.cited_in.setdefault(int(span.target), line)
            if (
                span.style & MARKER
                or not self._may_be_marker(span, line)
                or not _MARKERS.fullmatch(span.text)
            ):
                spans.append(span)
                continue
            before = spans[-1].text if spans else ""
            after = line.spans[position + 1].text if position + 1 < len(line.spans) else ""
            unlikely = (
                outside
                or bool(_UNIT.search(before[-LONGEST_NUMBER:]))
                or (not before[-1:].strip() and after[:1].isalpha())
            )
            for part in filter(None, _LABEL.split(span.text)):
                on_line = part.isspace() or not part.strip(" .’”")
                spans.append(Span(part, span.font, span.size, 0 if on_line else span.style | RAISED))
                if _LABEL.fullmatch(part):
                    self.candidates.append(Candidate(part, line, spans[-1], unlikely, chapter))
            self._spans[line] = spans

    def _may_be_marker(self, span: Span, line: Line) -> bool:
        # A marker that starts a line has nothing to be raised above, but its font and size tell.
        return (
            span.size < MARKER_SIZE * line.size and self._font(span.font)
            if self._font
            else bool(span.style & RAISED)
        )

    def _link(self, candidate: Candidate, note: Passage) -> None:
        self._taken.add(candidate)
        spans = self._spans[candidate.line]
        spans[spans.index(candidate.span)] = replace(candidate.span, style=MARKER, target=str(note.group))
        self._changed.add(candidate.line)
        self.cited_in.setdefault(note.group, candidate.line)

    def _free(self) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate not in self._taken]

    def marked(self, passage: Passage) -> Passage:
        if self._changed.isdisjoint(passage.lines):
            return passage
        lines = (
            replace(line, spans=tuple(self._spans[line])) if line in self._changed else line
            for line in passage.lines
        )
        return replace(passage, lines=tuple(lines))

    def footnotes(self, notes: Sequence[Passage]) -> None:
        found: dict[tuple[str, int], list[Candidate]] = defaultdict(list)
        for candidate in self.candidates:
            found[_plain(candidate.label), candidate.line.page].append(candidate)
        # A note that found no room stands on the page after its marker.
        for step in (0, -1, 1):
            for note in notes:
                near = found[_plain(note.label), note.page + step]
                if near and note.group not in self.cited_in:
                    near.remove(best := min(near, key=lambda candidate: candidate.unlikely))
                    self._link(best, note)
        # Two markers may be printed with nothing between them.
        for note, following in pairwise(notes):
            if note.group not in self.cited_in and (both := found[note.label + following.label, note.page]):
                candidate = both.pop()
                spans, parts = (
                    self._spans[candidate.line],
                    [replace(candidate.span, text=one.label) for one in (note, following)],
                )
                position = spans.index(candidate.span)
                spans[position : position + 1] = parts
                self._taken.add(candidate)
                for part, own in zip(parts, (note, following), strict=True):
                    self._link(candidate._replace(span=part), own)

    def endnotes(self, notes: Sequence[Passage]) -> None:
        """Each count of notes goes with the count of markers that is most like it."""
        counts = _counts_of_notes(notes)
        for count, markers in _aligned(counts, _counts_of_markers(self._free())):
            self._pair_count(count, markers)
        # Where a number is used once, its marker may stand anywhere.
        labels = Counter(note.label for note in notes)
        self._pair_count([note for note in notes if labels[note.label] == 1 or self._font], self._free())

    def _pair_count(self, notes: Sequence[Passage], markers: Sequence[Candidate]) -> None:
        by_label: dict[str, list[Candidate]] = defaultdict(list)
        for marker in markers:
            by_label[_plain(marker.label)].append(marker)
        page = 0
        for note in notes:
            if (found := by_label[_plain(note.label)]) and note.group not in self.cited_in:
                found.remove(
                    best := min(
                        found, key=lambda one: (one.unlikely, one.line.page < page - 1, one.line.page)
                    )
                )
                self._link(best, note)
            page = self.cited_in[note.group].page if note.group in self.cited_in else page

    def glued(self, notes: Sequence[Passage]) -> None:
        """Looks for the missing markers as plain numbers, each after the marker of the note before."""
        if all(note.group in self.cited_in for note in notes):
            return
        place = {line: position for position, line in enumerate(self._lines)}
        by_page: dict[int, list[Line]] = defaultdict(list)
        for line in self._lines:
            by_page[line.page].append(line)
        start = 0
        for note in notes:
            if note.group not in self.cited_in:
                reach = by_page[note.page] if note.at_foot else self._lines[start : start + GLUED_REACH]
                for line in sorted(reach, key=lambda line: place[line] < start):
                    if line.page <= note.page and (candidate := self._cut_out(line, note.label)):
                        self._link(candidate, note)
                        break
            start = place[self.cited_in[note.group]] if note.group in self.cited_in else start

    def _cut_out(self, line: Line, label: str) -> Candidate | None:
        if label not in line.text and line.text.isascii():
            return None
        spans = self._spans.setdefault(line, list(line.spans))
        ends = list(accumulate(len(span.text) for span in spans))
        for found in glued_numbers(label, "".join(span.text for span in spans)):
            position = bisect(ends, found.start())
            span = spans[position]
            start, end = (offset - ends[position] + len(span.text) for offset in found.span())
            if end <= len(span.text) and not span.style & (MARKER | RAISED):
                marker = replace(span, text=label)
                parts = replace(span, text=span.text[:start]), marker, replace(span, text=span.text[end:])
                spans[position : position + 1] = [part for part in parts if part.text]
                return Candidate(label, line, marker, False, 0)
        return None

    def again(self, notes: Sequence[Passage]) -> None:
        """A note may be cited twice. Without a font for markers, only near its first marker."""
        by_label: dict[str, list[Passage]] = defaultdict(list)
        for note in notes:
            by_label[note.label].append(note)

        def distance(note: Passage, page: int) -> int:
            return abs(self.cited_in.get(note.group, note.lines[0]).page - page)

        for candidate in self._free():
            page = candidate.line.page
            nearest = min(by_label[candidate.label], key=lambda note: distance(note, page), default=None)
            if nearest and (
                self._font or (not candidate.unlikely and distance(nearest, page) <= (not nearest.at_foot))
            ):
                self._link(candidate, nearest)


def _plain(label: str) -> str:
    return label.replace("∗", "*").replace("⁎", "*")


def _counts_of_notes(notes: Sequence[Passage]) -> list[list[Passage]]:
    counts: list[list[Passage]] = []
    for note in notes:
        if not counts or (note.label == "1" and any(other.label.isdecimal() for other in counts[-1][:EDGE])):
            counts.append([])
        counts[-1].append(note)
    return counts


def _counts_of_markers(candidates: Sequence[Candidate]) -> list[list[Candidate]]:
    """The count starts afresh in a new chapter, or where 1 and 2 follow a higher number."""
    counts: list[list[Candidate]] = [[]]
    likely = [candidate for candidate in candidates if candidate.label.isdecimal() and not candidate.unlikely]
    starts = set()
    for before, candidate, after in zip(likely, likely[1:], [*likely[2:], None], strict=False):
        lower = int(candidate.label) <= int(before.label)
        if lower and (
            candidate.chapter != before.chapter or (candidate.label == "1" and after and after.label == "2")
        ):
            starts.add(candidate)
    chapter = 0
    for candidate in candidates:
        if candidate in starts:
            # A marker that looks unlikely may be the first of its chapter.
            early = [other for other in counts[-1][-EDGE:] if other.chapter == candidate.chapter != chapter]
            del counts[-1][len(counts[-1]) - len(early) :]
            counts.append(early)
        counts[-1].append(candidate)
        chapter = chapter if candidate.unlikely else candidate.chapter
    return [count for count in counts if count]


class _Way(NamedTuple):
    fit: float
    # Of counts that fit alike, notes follow the nearest.
    nearness: int
    pairs: tuple[tuple[list[Passage], list[Candidate]], ...]


def _aligned(
    notes: Sequence[list[Passage]], markers: Sequence[list[Candidate]]
) -> list[tuple[list[Passage], list[Candidate]]]:
    """The pairs in their order that have most numbers in common."""
    labels = [{marker.label for marker in count} for count in markers]
    best = [_Way(0, 0, ())] * (len(markers) + 1)
    for count in notes:
        # For each number of counts of markers, the best way to pair them with the notes so far.
        own, row = {note.label for note in count}, [best[0]]
        for position, its in enumerate(labels):
            fit = len(own & its) / len(own | its) if markers[position][0].line.page <= count[0].page else 0
            way = best[position]
            paired = (
                [_Way(way.fit + fit, way.nearness + position, (*way.pairs, (count, markers[position])))]
                if fit
                else []
            )
            row.append(max([*paired, row[-1], best[position + 1]], key=lambda way: way[:2]))
        best = row
    return list(best[-1].pairs)


def _copies(passages: Sequence[Passage], notes: Sequence[Passage], cited: set[int]) -> set[int]:
    """A note that is out of the count, is never cited and only repeats another's words is a leftover."""
    labels = [note.label for note in notes]
    taken = Counter(labels)
    suspects = [
        note
        for position, note in enumerate(notes)
        if note.group not in cited and taken[note.label] > 1 and note.label.isdecimal() and not note.corrected
        if str(int(note.label) - 1) not in labels[max(position - 1, 0) : position]
        and str(int(note.label) + 1) not in labels[position + 1 : position + 2]
    ]
    wording: dict[int, str] = defaultdict(str)
    for passage in passages if suspects else ():
        if passage.role is Role.NOTE:
            wording[passage.group] += letters(
                "".join(line.text for line in passage.lines)[passage.label_length :]
            )
    originals = {wording[group] for group in cited}
    return {note.group for note in suspects if wording[note.group] in originals}
