"""Turns what the stages could not settle into findings, each with a correction ready to paste."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from sgb.corrections import as_yaml
from sgb.findings import Finding, Severity
from sgb.pdf import amend
from sgb.pdf.inlines import Guess
from sgb.pdf.joins import ADDRESS_START
from sgb.pdf.markers import Pairing
from sgb.pdf.page import Frame, Line, Page, Passage
from sgb.pdf.vocabulary import HYPHENS
from sgb.roles import Role

# In points. From this size on, a label could be mistaken for text.
TEXT_SIZE = 8

CODES: dict[str, tuple[Severity, str]] = {
    "profile-inferred": (
        "info",
        "The roles were learnt from the pages. 'sgb-html profile' writes them out to edit.",
    ),
    "unknown-style": (
        "warning",
        "The profile has no role for this type, so it is kept as text. Give it a role if it has one.",
    ),
    "foreign-font": (
        "warning",
        "Dropped as text within a reproduced picture. Keep it if it is the book's own.",
    ),
    "cover-dropped": ("info", "Dropped as a cover sheet. Keep its lines if they belong to the text."),
    "off-page": (
        "warning",
        "Dropped, since it lies beyond the page's edge. Keep it if it is text that overran.",
    ),
    "stamp-dropped": ("info", "Dropped as a printer's stamp. Keep it if it is text."),
    "label-dropped": ("info", "Dropped as a label of a map, chart or table. Keep it if it is text."),
    "prose-dropped": (
        "warning",
        "This reads like text, but was dropped as part of a map, chart or table. Keep it if it is text.",
    ),
    "pull-quote-differs": (
        "warning",
        "Dropped as a pull quote, but the text nearby does not say this. Keep it if it is more than that.",
    ),
    "join-guessed": (
        "info",
        "The page does not show how these words join at the line's end. Replace them if this is wrong.",
    ),
    "break-guessed": (
        "info",
        "Only a short line above suggests a new paragraph. Join the two if they are one.",
    ),
    "break-hidden": (
        "info",
        "Space parts the paragraphs here, and a column's top would hide it. Split if a new one starts.",
    ),
    "broken-sentence": (
        "warning",
        "A paragraph starts in mid-sentence. Join it to the one before, unless text is out of order.",
    ),
    "page-gap": (
        "warning",
        "The page numbers jump. See whether a page is missing, or the PDF holds spreads.",
    ),
    "layout-unclear": (
        "warning",
        "The frames of text can be read in more than one order here. Compare with the page.",
    ),
    "parallel-columns": (
        "warning",
        "Two languages run side by side. The edition gives all left columns first, then all right ones.",
    ),
    "unreadable-glyph": ("warning", "The PDF does not say which character this is. Replace it."),
    "marker-without-note": (
        "warning",
        "No note has this number, so it stays a plain superscript. See whether the note was dropped.",
    ),
    "note-missing": (
        "error",
        "This is a marker, but no note has its number. See whether the note was dropped.",
    ),
    "note-without-marker": ("warning", "The note is kept, but no marker leads to it."),
    "marker-in-dropped-text": (
        "info",
        "The note is kept, but its marker stands in a caption or other text that is dropped.",
    ),
    "note-duplicate": (
        "info",
        "Dropped: it repeats a number and another note's words, and nothing cites it.",
    ),
    "note-gap": ("warning", "The notes skip this number. See whether it has run into the note before."),
}
_DROPPED = {
    Role.FOREIGN: "foreign-font",
    Role.COVER: "cover-dropped",
    Role.OFF_PAGE: "off-page",
    Role.STAMP: "stamp-dropped",
}


def general(code: str, text: str, page: str = "") -> Finding:
    """A finding that is about no single line."""
    return Finding(code, CODES[code][0], page, text, CODES[code][1])


class Doubts:
    def __init__(self, pages: Sequence[Page]) -> None:
        self._pages = pages

    def at(self, code: str, line: Line, text: str = "", quotation: str = "", **correction: str) -> Finding:
        severity, hint = CODES[code]
        page = self._pages[line.page]
        paste = as_yaml(**amend.address(page, line, quotation), **correction) if correction else ""
        return Finding(code, severity, page.label, text or _shown(line), hint, paste)

    def _pages_of(self, lines: Iterable[Line]) -> str:
        return ", ".join(dict.fromkeys(self._pages[line.page].label for line in lines))

    def types(self, unknown: set[Line]) -> Iterator[Finding]:
        """One finding for each type or reason, not for each line."""
        groups: dict[tuple[str, str], list[Line]] = defaultdict(list)
        lines = (line for page in self._pages for line in page.lines)
        for line in [line for line in lines if not line.kept or line in unknown or "\ufffd" in line.text]:
            if line.role in _DROPPED:
                groups[_DROPPED[line.role], line.font if line.role is Role.FOREIGN else line.role].append(
                    line
                )
            elif line.role is Role.BODY and line in unknown and not line.pinned:
                groups["unknown-style", f"{line.font} {line.size:g} pt"].append(line)
            if line.kept and "\ufffd" in line.words:
                groups["unreadable-glyph", line.font].append(line)
        for (code, name), found in groups.items():
            shown = _shown(found[0])
            text = f"{shown} ({name}; {len(found)} line(s) on page {self._pages_of(found)})"
            if code == "unreadable-glyph":
                yield self.at(code, found[0], text, action="replace", by=shown)
            elif code == "unknown-style":
                yield self.at(code, found[0], text, action="role", role="heading")
            else:
                yield self.at(code, found[0], text, action="keep")

    def dropped(self, frames: Iterable[Frame]) -> Iterator[Finding]:
        labelled = set()
        for frame in frames:
            line = frame.lines[0]
            if line.kept or line.pinned:
                continue
            if frame.role is Role.PULL_QUOTE and not self._repeats(frame):
                yield self.at("pull-quote-differs", line, frame.text, frame.text, action="keep")
            elif frame.role is Role.LABEL and frame.is_prose:
                yield self.at("prose-dropped", line, frame.text[:200], frame.text, action="keep")
            elif frame.role is Role.LABEL and frame.size >= TEXT_SIZE and frame.page not in labelled:
                labelled.add(frame.page)
                yield self.at("label-dropped", line, action="keep")

    def _repeats(self, quote: Frame) -> bool:
        """Whether a pull quote's words stand in the text. It may be shortened, so most lines will do."""
        return 2 * sum(_squeezed(line.text).strip("«»„“”.…") in self._text for line in quote.lines) > len(
            quote.lines
        )

    @cached_property
    def _text(self) -> str:
        return _squeezed("".join([line.text for page in self._pages for line in page.lines if line.kept]))

    def paragraphs(self, passages: Iterable[Passage]) -> Iterator[Finding]:
        for passage in passages:
            yield from (self.at("break-hidden", line, action="split") for line in passage.hidden)
            line = passage.lines[0]
            if line.opens or passage.shape != "prose":
                continue
            if (
                line.words.lstrip()[:1].islower()
                and passage.role in (Role.BODY, Role.LEAD, Role.SIDEBAR)
                and len(passage.lines) > 1
                and line.text.split()[0].islower()
                and not line.text.startswith(ADDRESS_START)
            ):
                yield self.at("broken-sentence", line, action="join")
            elif passage.guessed:
                yield self.at("break-guessed", line, action="join")

    def joins(self, guesses: Iterable[Guess]) -> Iterator[Finding]:
        for above, line, before, after, joined in guesses:
            if joined != before + after:
                other = before + after
            else:
                other = before[:-1] + after if before[-1] in HYPHENS else f"{before} {after}"
            # A correction cannot reach across pages.
            correction = {"action": "replace", "by": other} if above.page == line.page else {}
            yield self.at("join-guessed", above, joined, joined, **correction)

    def layout(self, collisions: Sequence[Frame], parallel: Sequence[int]) -> Iterator[Finding]:
        for frame in {frame.page: frame for frame in collisions}.values():
            yield self.at("layout-unclear", frame.lines[0])
        numbers = [int(page.label) for page in self._pages if page.label.isdecimal()]
        for before, number in pairwise(numbers):
            if number != before + 1:
                yield general("page-gap", f"page {number} follows page {before}", str(number))
        if parallel:
            first, last = (self._pages[page].label for page in (parallel[0], parallel[-1]))
            yield general("parallel-columns", f"pages {first} to {last}", first)

    def notes(self, pairing: Pairing, sure_of_markers: bool) -> Iterator[Finding]:
        code = "note-missing" if sure_of_markers else "marker-without-note"
        for marker in pairing.without_note:
            if marker.line.kept and marker.line.role not in (Role.AUTHOR, Role.FRONT, Role.TITLE):
                yield self.at(code, marker.line, f"{marker.label}: {_shown(marker.line)}")
        for note in pairing.notes:
            line = note.lines[0]
            if note not in pairing.cited_in:
                yield self.at("note-without-marker", line)
            elif not pairing.cited_in[note].kept:
                yield self.at("marker-in-dropped-text", line)
        for note in pairing.duplicates:
            yield self.at("note-duplicate", note.lines[0], action="role", role="note")
        first = {note.label: note for note in reversed(pairing.notes)}
        for number in pairing.gaps:
            if str(number - 1) in first:
                yield self.at("note-gap", first[str(number - 1)].lines[-1], f"note {number}")


def _shown(line: Line) -> str:
    return " ".join(line.text.replace("\xad", "").split())


def _squeezed(text: str) -> str:
    return text.replace(" ", "").replace("\xad", "").replace("-", "")
