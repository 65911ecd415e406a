"""Reads the numbers and signs of notes: where one opens a line, and where the text cites it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, takewhile

from sgb.pdf.page import RAISED, Line, Page, Span
from sgb.roles import Role

SIGNS = r"[*∗†‡§]{1,3}"
SUPERSCRIPT_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_LABEL = re.compile(
    rf"\s*(?:([0-9]{{1,4}})[.)]?(?:\s+|$)|\[([0-9]{{1,3}})\]\s*|([⁰¹²³⁴-⁹]{{1,3}})\s*|({SIGNS})\s*)"
)
_SET_LABEL = re.compile(rf"\s*([0-9]{{1,4}}|{SIGNS}|[ivxl]{{1,6}})[.)]?\s*")
_CITED = re.compile(rf"\w+|{SIGNS}")
CITING = frozenset({Role.BODY, Role.ENTRY, Role.LEAD, Role.QUOTE})


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    # How many characters of the line it takes.
    length: int
    # It is set off by its type or by a tab, so it cannot be a number in the text.
    plain_to_see: bool
    font: str


def label_of(line: Line) -> Label | None:
    """The number or sign that a line starts with."""
    if line.text[0].isalpha() and not line.spans[0].style & RAISED:
        return None
    blanks = list(takewhile(lambda span: not span.text.strip(), line.spans[:-1]))
    span, skipped = line.spans[len(blanks)], sum([len(blank.text) for blank in blanks])
    own_type = span.style & RAISED or span.size < 0.93 * line.size
    if (
        own_type
        and (found := _SET_LABEL.fullmatch(span.text))
        and (span.style & RAISED or found[1].isdigit())
    ):
        return Label(found[1], skipped + len(span.text), True, span.font)
    if (found := _LABEL.match(line.text)) and found.end() < len(line.text):
        text = found[found.lastindex or 0].translate(SUPERSCRIPT_DIGITS)
        return Label(text, found.end(), "\t" in found[0].lstrip() or bool(found[3]), span.font)
    return None


def take_off(line: Line, length: int) -> None:
    """Removes a label from the start of a line, since the edition's markup will stand for it."""
    spans: list[Span] = []
    for span in line.spans:
        if len(span.text) > length:
            spans.append(
                Span(span.text[length:], span.font, span.size, span.style, span.note) if length else span
            )
        length = max(length - len(span.text), 0)
    line.spans = spans or [Span("", line.font, line.size)]


def cited_in(lines: Iterable[Line]) -> set[str]:
    """The raised numbers and signs, less those that open a line as a note's own number does."""
    return {
        label
        for line in lines
        if len(line.spans) > 1
        for before, span in pairwise(line.spans)
        if span.style & RAISED and (before is not line.spans[0] or before.text.strip())
        for label in _CITED.findall(span.text)
    }


def cited_by_page(pages: Sequence[Page]) -> list[set[str]]:
    return [cited_in(page.lines) for page in pages]


@cache
def glued_number(label: str) -> re.Pattern[str]:
    """A marker that the text layer does not show as raised: "morality.2", "morality²" or "morality [2]"."""
    raised = label.translate({digit: code for code, digit in SUPERSCRIPT_DIGITS.items()})
    number = re.escape(label)
    return re.compile(
        rf"(?:(?<=[^\W\d_][^\W\d_A-Z])|(?<=[^\W\d_]{{2}}[.,;:!?])|(?<=\d\d\d\d[.,;])|(?<=[)\]»«›‹”“’\"'])|(?<=[)\]»«›‹”“’\"'][.,;:!?])){number}(?![\w/]|[.,–-]\d)"
        rf"|(?<![⁰¹²³⁴-⁹]){re.escape(raised)}(?![⁰¹²³⁴-⁹])(?<![*∗†‡§a-z])|\[{number}\]"
    )


def is_cited(label: str, page: Page, cited: list[set[str]], index: int) -> bool:
    """Whether a marker with this label stands on the page. A plain number counts if no raised one did."""
    if label in cited[index]:
        return True
    if any(label in cited[before] for before in range(max(index - 40, 0), index)):
        return False
    pattern = glued_number(label)
    return any(
        line.role in CITING
        and (label in line.text or not line.text.isascii())
        and pattern.search(line.text, 2)
        for line in page.lines
    )
