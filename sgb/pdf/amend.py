"""Applies an editor's corrections to the lines that they quote."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, takewhile
from typing import NamedTuple

from sgb.corrections import Correction
from sgb.pdf import frames
from sgb.pdf.lines import clean
from sgb.pdf.order import reading_order
from sgb.pdf.page import ANCHOR, MARKER, RAISED, Frame, Line, Page, Span
from sgb.roles import FURNITURE, ILLUSTRATION, Role

# A quotation may come from the edition or from the PDF, and they differ in these.
_IGNORED = re.compile(r"[\s\xad‐‑-]+")


class CorrectionError(Exception):
    def __init__(self, correction: Correction, cause: str) -> None:
        super().__init__(
            f"the correction '{correction.action}' of \"{correction.text}\" on page {correction.page} {cause}"
        )


class Place(NamedTuple):
    line: Line
    span: Span
    offset: int


@dataclass(frozen=True, slots=True)
class Match:
    # One place for each character that counts.
    places: list[Place]

    @property
    def lines(self) -> list[Line]:
        return list(dict.fromkeys(place.line for place in self.places))


class PageText:
    """A page's text as quotations are matched against it."""

    def __init__(self, page: Page, markers: bool = False) -> None:
        stacks = frames.stack(sorted(page.lines, key=lambda line: (line.y, line.x0)), lambda line: None)
        by_size: dict[int, list[Frame]] = {}
        for stack in stacks:
            by_size.setdefault(round(stack[0].size), []).extend(frames.frames_of(stack))
        # Each size of type reads on by itself, round whatever stands between its frames.
        lines = [line for group in by_size.values() for frame in reading_order(group) for line in frame.lines]
        self._spans = [
            (line, span)
            for line in lines
            for span in line.spans
            if markers
            or not (span.style & (ANCHOR | MARKER) or (span.style & RAISED and span.text.strip().isdigit()))
        ]
        texts = [_IGNORED.sub("", span.text) for _, span in self._spans]
        self._starts = [0, *accumulate(map(len, texts))]
        self._text = "".join(texts)

    def starts(self, quotation: str) -> list[int]:
        """Where the quotation stands, from the top of the page down."""
        wanted = _IGNORED.sub("", clean(quotation))
        found = []
        start = self._text.find(wanted) if wanted else -1
        while start >= 0:
            found.append(start)
            start = self._text.find(wanted, start + 1)
        return sorted(found, key=lambda start: (self.line_at(start).y, self.line_at(start).x0))

    def line_at(self, start: int) -> Line:
        return self._spans[bisect(self._starts, start) - 1][0]

    def match(self, start: int, quotation: str) -> Match:
        first = bisect(self._starts, start) - 1
        places = [
            Place(line, span, offset)
            for line, span in self._spans[first:]
            for offset, character in enumerate(span.text)
            if not _IGNORED.match(character)
        ]
        skip = start - self._starts[first]
        return Match(places[skip : skip + _weight(quotation)])


def _weight(text: str) -> int:
    return len(_IGNORED.sub("", clean(text)))


def address(page: Page, line: Line, quotation: str = "") -> dict[str, str | int]:
    """What a correction must say to mean this line, or a quotation that starts in it, and nothing else."""
    quotation = quotation or " ".join(line.words.replace("\xad", "").split()) or line.text.strip()
    found: dict[str, str | int] = {"page": page.label, "text": quotation}
    text, starts = _search(page, quotation)
    if len(starts) > 1:
        found["occurrence"] = next((n for n, start in enumerate(starts, 1) if text.line_at(start) is line), 1)
    return found


@lru_cache(maxsize=2)
def _page_text(page: Page, markers: bool, wording: str) -> PageText:
    """The review pack addresses every line of a page. A correction changes `wording`, and so the text."""
    return PageText(page, markers)


def _search(page: Page, quotation: str) -> tuple[PageText, list[int]]:
    for markers in (False, True):
        text = _page_text(page, markers, "".join([span.text for line in page.lines for span in line.spans]))
        if starts := text.starts(quotation):
            break
    return text, starts


def locate(pages: Sequence[Page], correction: Correction) -> Match:
    page = next((page for page in pages if page.label == correction.page.strip()), None)
    if page is None:
        raise CorrectionError(
            correction, f"matches nothing: the chapter has pages {pages[0].label} to {pages[-1].label}"
        )
    text, starts = _search(page, correction.text)
    if not starts:
        elsewhere = [other.label for other in pages if _search(other, correction.text)[1]]
        hint = (
            f"it stands on page {', '.join(elsewhere[:5])}"
            if elsewhere
            else "quote it as printed, from one page, or as an earlier correction left it"
        )
        raise CorrectionError(correction, f"matches nothing; {hint}")
    if correction.occurrence is None and len(starts) > 1:
        raise CorrectionError(
            correction, f"matches {len(starts)} places; quote more, or add 'occurrence: 1' for the topmost"
        )
    if (correction.occurrence or 1) > len(starts):
        raise CorrectionError(
            correction, f"matches nothing: the text stands there only {len(starts)} time(s)"
        )
    return text.match(starts[(correction.occurrence or 1) - 1], correction.text)


def amend_lines(pages: Sequence[Page], corrections: Sequence[Correction]) -> list[tuple[Correction, Line]]:
    """The corrections of roles and words, which come before any frame is made. Returns the reworded lines."""
    reworded = []
    for correction in corrections:
        if correction.action == "replace":
            match = locate(pages, correction)
            reworded.append((correction, _replace(match, correction.text, correction.by or "")))
        elif correction.action in ("role", "keep", "drop"):
            for line in locate(pages, correction).lines:
                own = (
                    Role.BODY
                    if line.role in FURNITURE | ILLUSTRATION
                    or (line.role is Role.NOTE and correction.role is None)
                    else line.role
                )
                line.role = correction.role or (own if correction.action == "keep" else Role.DROPPED)
                line.pinned = True
    return reworded


def check_kept(reworded: Sequence[tuple[Correction, Line]]) -> None:
    """New words in a dropped line would be listed as applied, and show nowhere."""
    for correction, line in reworded:
        if not line.kept:
            raise CorrectionError(correction, f"matches a line that is dropped as {line.role}; keep it first")


def amend_breaks(pages: Sequence[Page], ordered: Sequence[Frame], corrections: Sequence[Correction]) -> None:
    for correction in corrections:
        if correction.action not in ("split", "join"):
            continue
        line, span, offset = locate(pages, correction).places[0]
        position = next(n for n, other in enumerate(line.spans) if other is span)
        head = [*line.spans[:position], replace(span, text=span.text[:offset])]
        frame = next((frame for frame in ordered if line in frame.lines), None)
        if frame is None:
            raise CorrectionError(correction, f"matches a line that is not in the text, but a {line.role}")
        if not _weight("".join(part.text for part in head)):
            line.opens = correction.action == "split"
        elif correction.action == "join":
            raise CorrectionError(
                correction, "matches the middle of a line; quote the start of the second paragraph"
            )
        else:
            tail = [replace(span, text=span.text[offset:]), *line.spans[position + 1 :]]
            rest = replace(line, spans=tail, text="".join(part.text for part in tail), opens=True)
            line.spans, line.text = head, "".join(part.text for part in head)
            for lines in (frame.lines, pages[line.page].lines):
                lines.insert(lines.index(line) + 1, rest)


def _replace(match: Match, old: str, new: str) -> Line:
    """Touches only the words that differ, so italics and markers stay. Returns the line that has them."""
    was, becomes = clean(old).split(" "), clean(new).split(" ")
    shorter = min(len(was), len(becomes))
    same = min(_alike(was, becomes), shorter - 1)
    end = min(_alike(was[::-1], becomes[::-1]), shorter - 1 - same)
    if not _weight("".join(was[same : len(was) - end])):
        same = end = 0
    was, skip = was[same : len(was) - end], _weight("".join(was[:same]))
    places = match.places[skip : skip + _weight("".join(was))]
    first, last = places[0], places[-1]
    start = first.offset - (was[0][:1] == "-" == first.span.text[first.offset - 1 : first.offset])
    stop = last.offset + 1 + (was[-1][-1:] == "-" == last.span.text[last.offset + 1 : last.offset + 2])
    before, after = first.span.text[:start], last.span.text[stop:]
    spans = [span for line in Match(places).lines for span in line.spans if not span.style & ANCHOR]
    touched = {id(place.span) for place in places}
    ends = [n for n, span in enumerate(spans) if span is first.span or span is last.span]
    for span in spans[ends[0] : ends[-1] + 1]:
        if id(span) in touched or not span.style & RAISED:
            span.text = ""
    words = before + " ".join(becomes[same : len(becomes) - end])
    if first.line is last.line:
        first.span.text = words
        last.span.text += after
    else:
        # The rest of the last word moves up, so that no line break falls into the new text.
        rest, _, last.span.text = after.partition(" ")
        first.span.text = words + rest + " " * (rest[-1:] not in ("\xad", "-"))
    return first.line


def _alike(one: list[str], other: list[str]) -> int:
    """How many words the two have in common at their start."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))
