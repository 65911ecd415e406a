"""Reads the numbers and signs that open a line or stand raised in it: of notes, items and headings."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from sgb.pdf.extract.records import RAISED, Line
from sgb.pdf.tolerances import SMALLER

SIGNS = r"[*∗⁎†‡§¶\uf02a]{1,4}"
BULLET = re.compile(r"\s*([•·▪■◦‣●○□➢►▶✓∙♦◆\ue000-\uf8ff])\s*(?=\S)")
ITEM = re.compile(
    r"\s*([–—−*-]|(?:\d{1,3}|[a-z]|[ivx]{1,4})\.|\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{1,4})\))\s+(?=\S)"
)
SUPERSCRIPT_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")

_LABEL = re.compile(
    r"\s*(?:([0-9]{1,4})(?:[.)]?(?:\s+|$)|[.)]?(?=[A-ZÄÖÜ‘“„«][a-zäöüA-Z .]))|[\[(]([0-9]{1,3})[\])]\s*"
    rf"|([⁰¹²³⁴-⁹]{{1,3}})\s*|({SIGNS})\s*)"
)
_SET_LABEL = re.compile(rf"\s*[(\[]?([0-9]{{1,4}}|{SIGNS}|[ivxl]{{1,6}}|[a-h])[.)\]]?\s*")
_CITED = re.compile(rf"\w+|{SIGNS}")
_GLUED = re.compile(
    r"(?=[\d*∗⁎†‡§¶\uf02a⁰¹²³⁴-⁹(\[])(?:"
    r"(?:(?<=[^\W\d_][^\W\d_A-Z])|(?<=[^\W\d_]{2}[.,;:!?])|(?<=\d\d\d\d[.,;])|(?<=[)\]»«›‹”“’\"'])"
    rf"|(?<=[)\]»«›‹”“’\"'][.,;:!?]))(?:[0-9]+|{SIGNS})(?![\w/]|[.,–-]\d)"
    r"|[⁰¹²³⁴-⁹]++(?!\*)|\*+|\[\w+\]|(?<=[^\W\d_]{2}|.[.,\"])\(\w+\))"
)
_ROMAN = re.compile(r"(?=.)(c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_TENS = ("", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc")
_HEADING = re.compile(
    r"\s*(?:§\s*)?(?P<open>\()?(?P<first>\d{1,2}|[IVX]{1,5}|[A-Z]|[ivx]{1,4}|([a-z])\3?)"
    r"(?P<more>(?:\.\d{1,2})*)(?P<close>[.):]?)(?:\s+|(?<=\.)(?=[A-Z][a-z]))(?=[^\W\d_]|[‘“„«'\"(\d])"
)


class Label(NamedTuple):
    text: str
    # How many characters of the line it takes.
    length: int
    # It is set off by its type or by a tab, so it cannot be a number in the text.
    set_off: bool
    font: str

    @property
    def value(self) -> int:
        """Its place in the count, or 0 for a sign."""
        if self.text.isdecimal():
            return int(self.text)
        return roman_value(self.text) or (
            ord(self.text) - ord("a") + 1 if self.text.isalpha() and not self.text[1:] else 0
        )


def label_of(line: Line, bare: bool = False) -> Label | None:
    """The number or sign of a note that a line starts with.

    It may be `bare`, with the note on the next line.
    """
    if line.text[0].isalpha() and not line.spans[0].style & RAISED:
        return None
    span = next(span for span in line.spans if span.text.strip())
    raised = span.style & RAISED
    found = _SET_LABEL.fullmatch(span.text) if raised or span.size < SMALLER * line.size else None
    if found and (raised or found[1].isdigit()):
        return Label(found[1], line.text.index(span.text) + len(span.text), True, span.font)
    if (found := _LABEL.match(line.text)) and (bare or found.end() < len(line.text)):
        text = found[found.lastindex or 0].translate(SUPERSCRIPT_DIGITS)
        return Label(text, found.end(), "\t" in found[0].lstrip() or bool(found[3]), span.font)
    return None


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


def glued_numbers(label: str, text: str) -> Iterator[re.Match[str]]:
    """Markers that the text layer does not show as raised: "morality.2", "morality²" or "morality [2]"."""
    if label in text or not text.isascii():
        for found in _GLUED.finditer(text):
            if found[0].strip("[]()").translate(SUPERSCRIPT_DIGITS) == label:
                yield found


def roman(number: int) -> str:
    return "c" * (number // 100) + _TENS[number // 10 % 10] + _UNITS[number % 10]


def roman_value(text: str) -> int:
    """0 for what is no roman number."""
    found = _ROMAN.fullmatch(text.lower())
    return 100 * len(found[1]) + 10 * _TENS.index(found[2]) + _UNITS.index(found[3]) if found else 0


class Numbering(NamedTuple):
    # The first number of its kind: "I." for "IV. Sources", "1.1" for "2.3 Letters", "(a)" for "(c) Deeds".
    scheme: str
    # Its last counter, as a number.
    value: int
    length: int


def numbering_of(text: str) -> Numbering | None:
    """The number of a heading. A lone I, V or X is taken for a roman number."""
    found = _HEADING.match(text)
    if not found:
        return None
    first, close = found["first"], found["close"]
    is_roman = set(first.lower()) <= set("ivx")
    if not (
        close
        or found["more"]
        or first.isdigit()
        or (first.isupper() and first != "A" and text[found.end()].isupper())
    ):
        return None
    if found["more"]:
        return Numbering(
            "1" + ".1" * found["more"].count("."), int(found["more"].rpartition(".")[2]), found.end()
        )
    counter = "1" if first.isdigit() else "i" if is_roman else "a" * len(first)
    value = (
        int(first)
        if first.isdigit()
        else roman_value(first)
        if is_roman
        else ord(first[0].lower()) - ord("a") + 1
    )
    counter = counter.upper() if first.isupper() else counter
    return Numbering((found["open"] or "") + counter + (")" if close == ")" else ""), value, found.end())
