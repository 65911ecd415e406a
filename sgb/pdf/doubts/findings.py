"""Turns what the stages could not settle into findings, each with a correction ready to paste."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from sgb.catalog.corrections import as_yaml
from sgb.findings import Finding
from sgb.pdf.amend.apply import Unsure
from sgb.pdf.analysis import Analysis
from sgb.pdf.assemble.document import Composition
from sgb.pdf.assemble.notes import Note
from sgb.pdf.doubts.codes import CODES
from sgb.pdf.doubts.dropped import unseen_prose
from sgb.pdf.doubts.illustrations import lone_captions, unread_tables
from sgb.pdf.extract.records import IDS_A_PAGE, Line, text_of
from sgb.pdf.layout.numbers import label_of
from sgb.pdf.structure.markers import Candidate
from sgb.pdf.structure.records import Passage
from sgb.pdf.text.inlines import Guess
from sgb.pdf.wording import ADDRESS_START, HYPHENS
from sgb.roles import HEADER, ILLUSTRATION, PRIVATE, Role

# In points. From this size on, a label could be mistaken for text.
TEXT_SIZE = 8
# In the weights of evidence: a role that leads by less is in doubt.
SMALL_MARGIN = 0.55
# In letters: how much of a passage a finding shows.
SHOWN = 200
# As a share of a PDF's pages, at its start and at its end.
OUTER_PAGES = 0.03

# The dots that lead to a page number may have no known character.
_LEADER = re.compile(r"(?: ?\ufffd){4,}(?=\s*(?:\d{1,4}|[ivxl]{1,6})\s*$)")
_DROPPED = {
    Role.FOREIGN: "foreign-font",
    Role.COVER: "cover-dropped",
    Role.OFF_PAGE: "off-page",
    Role.STAMP: "stamp-dropped",
    Role.WATERMARK: "stamp-dropped",
}
_HIDDEN = {
    "clipped": "cut off by a frame",
    "hidden-layer": "in a hidden layer",
    "invisible": "invisible",
    "colour-of-ground": "in the colour of their ground",
    "covered": "covered",
}


def general(code: str, text: str, page: str = "") -> Finding:
    """A finding that is about no single line."""
    return Finding(code, CODES[code][0], page, text, CODES[code][1])


class Doubts:
    def __init__(
        self,
        analysis: Analysis,
        pages: range,
        labels: Mapping[int, str],
        passages: Sequence[Passage],
        kept: Sequence[Passage],
        address: Callable[[int, str], dict[str, str | int]],
    ) -> None:
        self._analysis, self._pages, self._labels, self._address = analysis, pages, labels, address
        self._kept = [passage for passage in kept if passage.lines]
        is_kept = set(kept)
        self._dropped = [passage for passage in passages if passage.lines and passage not in is_kept]

    def find(
        self, made: Composition, strays: Sequence[Candidate], lost: Sequence[Line], unsure: Sequence[Unsure]
    ) -> list[Finding]:
        inferred = [
            general("profile-inferred", "the type system was inferred")
        ] * self._analysis.settings.inferred
        lost = [*lost, *(line for page in self._pages for line in self._analysis.pages[page].lines)]
        return [
            *inferred,
            *self._all("text-lost", lost),
            *(
                replace(general("correction-untied", text, self._labels[line // IDS_A_PAGE]), line=line)
                for line, text in unsure
            ),
            *self._unseen(),
            *self._types(),
            *self._drops(),
            *self._layout(),
            *self._roles(),
            *self._paragraphs(),
            *self._joins(made.guesses),
            *self._markers(strays),
            *self._notes(made.notes),
        ]

    def _at(self, code: str, line: Line, text: str = "", quotation: str = "", **correction: str) -> Finding:
        severity, hint = CODES[code]
        paste = as_yaml(**self._address(line.id, quotation), **correction) if correction else ""
        return Finding(code, severity, self._labels[line.page], text or _shown(line), hint, paste, line.id)

    def _all(
        self, code: str, lines: Sequence[Line], text: str = "", quotation: str = "", **correction: str
    ) -> list[Finding]:
        """One finding for all repeats of one cause. Its correction is for the first."""
        if not lines:
            return []
        pages = tuple(dict.fromkeys(self._labels[line.page] for line in lines))
        text = text or _shown(lines[0])
        text += f" ({len(lines)} places, on page {', '.join(pages)})" if lines[1:] else ""
        return [replace(self._at(code, lines[0], text, quotation, **correction), pages=pages)]

    def _unseen(self) -> Iterator[Finding]:
        """What a page shows and the file does not hold, and the reverse. Hidden text is never quoted."""
        for index in self._pages:
            page, label = self._analysis.pages[index], self._labels[index]
            if page.scanned and (code := self._as_scan(index)):
                yield general(code, f"page {label} has no text layer", label)
            for reason, count in Counter(reason for reason, _ in page.hidden).items():
                yield general("hidden-text", f"{count} line(s) {_HIDDEN[reason]}", label)

    def _as_scan(self, index: int) -> str:
        """A picture of text may be a plate, or at either end of the book a cover or an advertisement."""
        roles = {passage.role for passage in (*self._kept, *self._dropped) if passage.page == index}
        if Role.CAPTION in roles:
            return ""
        count = len(self._analysis.pages)
        is_outer = min(index, count - 1 - index) < OUTER_PAGES * count
        return "page-is-picture" if is_outer or roles - {Role.STAMP, Role.WATERMARK} else "scanned-page"

    def _types(self) -> Iterator[Finding]:
        unknown: dict[str, list[Passage]] = defaultdict(list)
        unreadable: dict[str, list[Line]] = defaultdict(list)
        for passage in self._kept:
            if passage.unknown and passage.role is Role.BODY:
                unknown[passage.style].append(passage)
            for line in passage.lines:
                if "\ufffd" in line.text and "\ufffd" in _LEADER.sub("", line.words):
                    unreadable[line.font].append(line)
        for style, found in unknown.items():
            lines = [passage.lines[0] for passage in found]
            yield from self._all(
                "unknown-style", lines, f"{_shown(lines[0])} ({style})", action="role", role="heading"
            )
        for font, lines in unreadable.items():
            yield from self._all("unreadable-glyph", lines, f"{_shown(lines[0])} ({font})")

    def _drops(self) -> Iterator[Finding]:
        groups: dict[tuple[Role, str], list[Line]] = defaultdict(list)
        labels: dict[int, Line] = {}
        for passage in self._dropped:
            first = passage.lines[0]
            if passage.corrected:
                continue
            if passage.role in _DROPPED:
                groups[passage.role, first.font if passage.role is Role.FOREIGN else ""] += passage.lines
            elif passage.role is Role.LABEL and first.size >= TEXT_SIZE:
                labels.setdefault(passage.page, first)
            elif passage.role is Role.DUPLICATE and passage.label:
                yield self._at("note-duplicate", first, quotation=text_of(passage.lines), action="keep")
        for (role, font), lines in groups.items():
            if role in PRIVATE:
                yield from self._all(_DROPPED[role], lines, "not quoted here; the review page shows it")
            else:
                text = f"{_shown(lines[0])} ({font})" if font else ""
                yield from self._all(_DROPPED[role], lines, text, action="keep")
        yield from (self._at("label-dropped", line, action="keep") for line in labels.values())
        pulled = {
            line for passage in self._dropped if passage.role is Role.PULL_QUOTE for line in passage.lines
        }
        # What stands in a picture is no text to a search or a screen reader either.
        pictured = [passage for passage in self._kept if passage.role is Role.LABEL and passage.group]
        reported = [passage for passage in self._dropped if passage.role not in _DROPPED]
        # A licence may stand at the foot of every page, with that page's number.
        alike: dict[str, list[list[Line]]] = defaultdict(list)
        written = [passage for passage in self._kept if passage.role is not Role.LABEL]
        for lines in unseen_prose([*reported, *pictured], written):
            alike["".join(filter(str.isalpha, text_of(lines)))].append(lines)
        for repeats in alike.values():
            text, firsts = text_of(repeats[0]), [lines[0] for lines in repeats]
            code = "pull-quote-differs" if firsts[0] in pulled else "prose-dropped"
            yield from self._all(code, firsts, text[:SHOWN], text, action="role", role="body")

    def _layout(self) -> Iterator[Finding]:
        labels, analysis = self._labels, self._analysis
        unsure = set(analysis.unsure)
        firsts = {
            p.page: p.lines[0] for p in reversed(self._kept) if p.page in unsure and p.role is Role.BODY
        }
        yield from self._all("layout-unclear", list(firsts.values())[::-1])
        numbers = [int(labels[page]) for page in self._pages if labels[page].isdecimal()]
        for before, number in pairwise(numbers):
            # An empty left-hand page is often left out of the file.
            if number != before + 1 and not (number == before + 2 and number % 2):
                yield general("page-gap", f"page {number} follows page {before}", str(number))
        if parallel := [labels[page] for page in analysis.parallel if page in self._pages]:
            yield general("parallel-columns", f"pages {parallel[0]} to {parallel[-1]}", parallel[0])
        yield from self._all("picture-missing", lone_captions(self._kept, analysis.regions))
        yield from self._all("table-unclear", unread_tables(self._kept, analysis.regions))

    def _roles(self) -> Iterator[Finding]:
        close: dict[frozenset[Role], list[Passage]] = defaultdict(list)
        for passage in (*self._kept, *self._dropped):
            verdict = passage.verdict
            if verdict.margin < SMALL_MARGIN and verdict.runner_up:
                both = {passage.role, verdict.runner_up}
                if not both <= HEADER and (self._analysis.settings.illustrated or not both <= ILLUSTRATION):
                    close[frozenset(both)].append(passage)
        for roles, found in close.items():
            first = found[0]
            role, [other] = first.role, roles - {first.role}
            text = f"{role} or {other}: {text_of(first.lines)[:SHOWN]}"
            on_page = text_of(line for line in first.lines if line.page == first.page)
            yield from self._all(
                "role-unclear", [p.lines[0] for p in found], text, on_page, action="role", role=other
            )

    def _paragraphs(self) -> Iterator[Finding]:
        broken: list[Line] = []
        # These have nothing before them to be joined to.
        opening: list[Line] = []
        before: dict[int, Passage] = {}
        for passage in self._kept:
            hidden = [line for line in passage.lines if line.id in passage.hidden] if passage.hidden else ()
            yield from (
                self._at("break-hidden", line, action="split")
                for line in hidden
                if line is not passage.lines[0]
            )
            line = passage.lines[0]
            if passage.role in HEADER or passage.role is Role.ABSTRACT:
                continue
            if not passage.corrected and passage.shape == "prose":
                above = before.get(passage.group)
                if _is_broken(above, passage):
                    (broken if above else opening).append(line)
                elif passage.guessed and above:
                    yield self._at("break-guessed", line, action="join")
            before[passage.group] = passage
        yield from self._all("broken-sentence", broken, action="join")
        yield from self._all("broken-sentence", opening)

    def _joins(self, guesses: Iterable[Guess]) -> Iterator[Finding]:
        for above, line, before, after, joined in guesses:
            if joined != before + after:
                other = before + after
            else:
                other = before[:-1] + after if before[-1] in HYPHENS else f"{before} {after}"
            # A correction cannot reach across pages.
            within = above.page == line.page and before in above.words.replace("\xad", "")
            correction = {"action": "replace", "by": other} if within else {}
            yield self._at("join-guessed", above, joined, joined, **correction)

    def _markers(self, strays: Sequence[Candidate]) -> Iterator[Finding]:
        outside = (
            {line for p in self._kept if p.role in HEADER or p.role is Role.ENTRY for line in p.lines}
            if strays
            else set()
        )
        # Raised numbers may cite a numbered list of references.
        references = (
            {label.text for p in self._kept if p.listed == "bibliography" and (label := label_of(p.lines[0]))}
            if strays
            else set()
        )
        strays = [stray for stray in strays if stray.line not in outside and stray.label not in references]
        if self._analysis.settings.marker_font:
            yield from (
                self._at("note-missing", stray.line, f"{stray.label}: {_shown(stray.line)}")
                for stray in strays
            )
        elif strays:
            first = strays[0]
            yield from self._all(
                "marker-without-note",
                [stray.line for stray in strays],
                f"{first.label}: {_shown(first.line)}",
            )

    def _notes(self, notes: Sequence[Note]) -> Iterator[Finding]:
        dropped = {span.target for p in self._dropped for line in p.lines for span in line.spans}
        uncited = [note.passages[0] for note in notes if not note.cited_in]
        yield from (
            self._at("marker-in-dropped-text", p.lines[0]) for p in uncited if str(p.group) in dropped
        )
        yield from self._all(
            "note-without-marker", [p.lines[0] for p in uncited if str(p.group) not in dropped]
        )
        gaps = list(gaps_in(notes))
        for number, note in gaps[:1]:
            # Where the number stands at the start of a line, the note has run into the one before.
            lines = [line for passage in note.passages for line in passage.lines][1:]
            start = next(
                (line for line in lines if (label := label_of(line)) and label.text == str(number)), None
            )
            ends = [
                start or note.passages[-1].lines[-1],
                *(other.passages[-1].lines[-1] for _, other in gaps[1:]),
            ]
            text = "note " + ", ".join(str(number) for number, _ in gaps)
            yield from self._all("note-gap", ends, text, **({"action": "split"} if start else {}))


def gaps_in(notes: Sequence[Note]) -> Iterator[tuple[int, Note]]:
    """The first number that is missing at each gap in the count, with the note before it."""
    numbered = [note for note in notes if note.label.isdecimal()]
    numbers = {int(note.label) for note in numbered}
    for before, note in pairwise(numbered):
        number = int(before.label) + 1
        if int(note.label) > number and (number not in numbers or len(numbers) < len(numbered)):
            yield number, before


def _is_broken(before: Passage | None, passage: Passage) -> bool:
    """Whether a paragraph starts in mid-sentence.

    A sentence may go on after a quotation, a list or a formula.
    """
    line = passage.lines[0]
    word = line.words.split()[:1]
    lower = (
        bool(word) and word[0][0].islower() and word[0].islower() and not line.text.startswith(ADDRESS_START)
    )
    is_text = passage.role in (Role.BODY, Role.LEAD, Role.SIDEBAR) and len(passage.lines) > 1
    after_display = before is not None and (
        before.role is Role.QUOTE or before.shape != "prose" or before.lines[-1].words.rstrip()[-1:] in ":,;"
    )
    return lower and is_text and not after_display


def _shown(line: Line) -> str:
    return " ".join(line.text.replace("\xad", "").split())
