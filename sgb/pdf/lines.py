"""A text layer's lines in, clean `Line`s out, each with its type and with what is raised or lowered in it."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any

from sgb.pdf.page import BOLD, ITALIC, LOWERED, RAISED, Line, Span

# A line as PyMuPDF's "dict" and "rawdict" give it.
Printed = Mapping[str, Any]

_FLAG_RAISED, _FLAG_ITALIC, _FLAG_BOLD = 1, 2, 16
# A name that was cut at 24 characters may end in the first letter of "Italic".
_ITALIC_NAME = re.compile(r"ital|obli|kursiv|(?-i:[a-z-]It?$)", re.I)
_BOLD_NAME = re.compile(r"bold|black|heavy|demi|semib|(?-i:[-.]Bd?$)", re.I)

_ODD = re.compile(
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u0300-\u036f\u200b\u2028\u2029\ud800-\udfff\uf020\ufb00-\ufb06\ufeff\ufffe\uffff]"
)
_PLAIN: dict[int, str | None] = {
    **dict.fromkeys([*range(0x09), *range(0x0E, 0x20), *range(0x7F, 0xA0), 0x200B, 0xFEFF]),
    **dict.fromkeys([*range(0x0A, 0x0E), 0x2028, 0x2029, 0xF020], " "),
    **dict.fromkeys([0, *range(0xD800, 0xE000), 0xFFFE, 0xFFFF], "\ufffd"),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
}
_DOUBTFUL_SPACE = re.compile("[\ufb00-\ufb06\u0300-\u036f] ")
_LETTER = re.compile(r"[^\W\d_]")


def clean(text: str) -> str:
    return unicodedata.normalize("NFC", text.translate(_PLAIN))


def read_lines(printed: Sequence[Printed], page: int, glyphs: Callable[[], Sequence[Printed]]) -> list[Line]:
    """`glyphs` gives the same lines letter by letter. That is slow, and few pages need it."""
    whole = "".join([span["text"] for source in printed for span in source["spans"]])
    if _is_odd(whole):
        exact = glyphs() if _DOUBTFUL_SPACE.search(whole) else None
        printed = [
            _cleaned(source, exact[position] if exact else None) for position, source in enumerate(printed)
        ]
    lines: list[Line] = []
    for source in printed:
        spans = source["spans"]
        if single := len(spans) == 1:
            main = spans[0]
            text = main["text"]
        else:
            main = _main_span(spans)
            text = "".join([span["text"] for span in spans])
        if len(ink := text.strip()) < 2 and ink in "\xad":
            # A soft hyphen on a line of its own belongs to the word before it.
            for line in lines[-1:]:
                line.spans[-1].text += ink
                line.text += ink
            continue
        x0, _, x1, _ = source["bbox"]
        if text[0] != ink[0]:
            x0 = _first_ink(spans)
        font, y = main["font"], main["origin"][1]
        size, style = _type(font, main["size"], main["flags"])
        made = [Span(text, font, size, style)] if single else [_span(span, size, y) for span in spans]
        lines.append(Line(made, text, x0, x1, y, font, size, page, source["dir"][0] > 0.99))
    # From here on, the order in the file has no say.
    return sorted(lines, key=attrgetter("y", "x0", "text"))


def _is_odd(text: str) -> bool:
    return _ODD.search(text) is not None or not unicodedata.is_normalized("NFC", text)


def _cleaned(line: Printed, exact: Printed | None) -> Printed:
    if not any(_is_odd(span["text"]) for span in line["spans"]):
        return line
    cleaned: list[dict[str, Any]] = []
    for span in _without_false_spaces(exact["spans"]) if exact else line["spans"]:
        text = span["text"]
        # An accent from another font must meet its letter before the two can be composed.
        while cleaned and text and unicodedata.combining(text[0]):
            cleaned[-1]["text"] = clean(cleaned[-1]["text"] + text[0])
            text = text[1:]
        cleaned.append({**span, "text": clean(text)})
    return {**line, "spans": cleaned}


def _without_false_spaces(spans: Sequence[Printed]) -> list[dict[str, Any]]:
    """After a ligature or an accent there may be a space that takes no room, or only that of the letter."""
    glyphs = [glyph for span in spans for glyph in span["chars"]]
    hair = 0.1 * spans[0]["size"]
    false = set()
    for position in range(1, len(glyphs) - 1):
        if _DOUBTFUL_SPACE.match(glyphs[position - 1]["c"] + glyphs[position]["c"]):
            before = glyphs[max(position - 2, 0) : position]
            gap = glyphs[position + 1]["bbox"][0] - max(glyph["bbox"][2] for glyph in before)
            if gap < hair or all(glyph["bbox"][2] - glyph["bbox"][0] < hair for glyph in before):
                false.add(id(glyphs[position]))
    return [{**span, "text": "".join(g["c"] for g in span["chars"] if id(g) not in false)} for span in spans]


def _main_span(spans: Sequence[Printed]) -> Printed:
    """The span whose type holds most letters. Numbers, markers and anchors can be longer, but have none."""
    weights: dict[tuple[str, float], int] = {}
    best, most = spans[0], (-1, 0.0)
    for span in spans:
        text = span["text"]
        key = span["font"], span["size"]
        weights[key] = weight = weights.get(key, 0) + (len(text) if _LETTER.search(text) else 0)
        if (rank := (weight, 0 if text.isspace() else span["size"])) > most:
            best, most = span, rank
    return best


def _first_ink(spans: Sequence[Printed]) -> float:
    """Where the first letter stands, in a line that opens with white space."""
    span = next(span for span in spans if span["text"].strip())
    text = span["text"]
    x0, _, x1, _ = span["bbox"]
    return float(x0 + (x1 - x0) * 0.5 * (len(text) - len(text.lstrip())) / len(text))


def _span(source: Printed, line_size: float, baseline: float) -> Span:
    font, flags = source["font"], source["flags"]
    size, style = _type(font, source["size"], flags)
    # The flag is missing on a number that opens a line, and is set on text that follows a subscript.
    return Span(
        source["text"], font, size, style | shift(size, line_size, baseline - source["origin"][1], flags)
    )


def shift(size: float, line_size: float, rise: float, flags: int = 0) -> int:
    """Whether a span is a superscript or a subscript, by how far it stands above the baseline."""
    if size > 0.9 * line_size:
        return RAISED if rise > 0.25 * line_size and size < 1.1 * line_size else 0
    if rise > 0.12 * line_size or (flags & _FLAG_RAISED and rise >= 0):
        return RAISED
    return LOWERED if rise < -0.08 * line_size else 0


@lru_cache(maxsize=4096)
def _type(font: str, size: float, flags: int) -> tuple[float, int]:
    italic = flags & _FLAG_ITALIC or _ITALIC_NAME.search(font)
    bold = flags & _FLAG_BOLD or _BOLD_NAME.search(font)
    return max(round(size, 1), 0.1), (ITALIC if italic else 0) | (BOLD if bold else 0)


@cache
def family(font: str) -> str:
    """A font's name without its weight and slope."""
    name = re.split(r"[-,.]", font.rpartition("+")[2])[0]
    return re.sub(
        r"(Semi|Demi|Extra)?(Bold|Italic|Oblique|Regular|Light|Medium|Book|Roman$|PS|MT).*|\d+$", "", name
    )
