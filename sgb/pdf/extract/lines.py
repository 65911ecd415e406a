"""Takes MuPDF's lines. Returns clean `Line`s, each with its type and with what is raised or lowered in it."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from sgb.pdf.extract.fonts import PRIVATE
from sgb.pdf.extract.records import (
    BOLD,
    IDS_A_LINE,
    IDS_A_PAGE,
    ITALIC,
    LOWERED,
    RAISED,
    SMALL_CAPS,
    STRUCK,
    Line,
    Span,
)

Raw = dict[str, Any]

# As shares of the line's size: a script is smaller than this, and is raised or lowered by more than these.
SCRIPT_SIZE, RISE, DROP = 0.9, 0.12, 0.08
# A sign of full size must be raised by this share, and be no larger than this.
FULL_SIZE_RISE, FULL_SIZE = 0.25, 1.1

_FLAG_RAISED, _FLAG_ITALIC, _FLAG_BOLD = 1, 2, 16
# A name that was cut at 24 characters may end in the first letter of "Italic".
_ITALIC_NAME = re.compile(
    r"ital|obli|kursiv|slant|(?-i:[a-z.-]B?It?(MT|\+\w+|[A-Z][a-z]+)?$|[a-z][A-Z]B?I$|^(CM|SF|EC)B?X?(TI|SL)\d)",
    re.I,
)
_BOLD_NAME = re.compile(
    r"bold|black|heavy|demi|semib|(?-i:[-.](Bd?|Sb|Smbd|Medi)(I|It|Ital|Cn)?(\+\w+)?$|[a-z][A-Z]?BI?$|^(CM|SF|EC)BX)",
    re.I,
)
_SMALL_CAPS_NAME = re.compile(r"small ?caps|(?-i:[a-z-]SC(?![A-Z])|^CMCSC)", re.I)

_ODD = re.compile(
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u0300-\u036f\u200b\u2028\u2029\ud800-\udfff\uf020\uf720-\uf7ff\ufb00-\ufb06"
    "\ufeff\ufffe\uffff]"
)
_PLAIN: dict[int, str | None] = {
    **dict.fromkeys([*range(0x09), *range(0x0E, 0x20), *range(0x7F, 0xA0), 0x200B, 0xFEFF]),
    **dict.fromkeys([*range(0x0A, 0x0E), 0x2028, 0x2029, 0xF020], " "),
    **dict.fromkeys([0, *range(0xD800, 0xE000), 0xFFFE, 0xFFFF], "\ufffd"),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    **{PRIVATE + code: chr(code) for code in range(0x21, 0x40)},
}
_SMALL = {PRIVATE + code: chr(code) for code in (*range(0x61, 0x7B), *range(0xE0, 0x100))}
_SMALL_WORD = re.compile("([^\\W\\d_]*)([\uf761-\uf77a\uf7e0-\uf7ff]+)")
_WORD = re.compile(r"[^\W\d_]{2}")
_ALL_STYLES = ITALIC | BOLD | SMALL_CAPS


def clean(text: str) -> str:
    return unicodedata.normalize("NFC", text.translate(_PLAIN))


def is_odd(text: str) -> bool:
    return _ODD.search(text) is not None or not unicodedata.is_normalized("NFC", text)


def read_lines(printed: Sequence[Raw], page: int, odd: bool = True, first: int = 0) -> tuple[Line, ...]:
    """The lines from the top down, numbered from `first`. Unless the page is `odd`, its text is clean."""
    lines: list[Line] = []
    number = page * IDS_A_PAGE + first * IDS_A_LINE
    for source in printed:
        spans = _cleaned(source["spans"]) if odd else source["spans"]
        if single := len(spans) == 1:
            main = spans[0]
            text = main["text"]
        else:
            main = _main_span(spans)
            text = "".join([span["text"] for span in spans])
        if len(ink := text.strip()) < 2 and ink in "\xad":
            # A soft hyphen on a line of its own belongs to the word before it.
            if ink and lines:
                *others, last = lines[-1].spans
                ended = (*others, replace(last, text=last.text + ink))
                lines[-1] = replace(lines[-1], spans=ended, text=lines[-1].text + ink)
            continue
        x0, top, x1, bottom = source["bbox"]
        font, y = main["font"], main["origin"][1]
        size, style = _type(font, main["size"], main["flags"])
        if single and "chars" not in main:
            made: tuple[Span, ...] = (Span(text, font, size, style),)
        else:
            made = tuple([_span(span, size, y) for span in spans if span["text"]])
            style = shared_style(made)
        number += IDS_A_LINE
        along, down = source["dir"]
        if along > 0.99:
            x0 = x0 if text[0] == ink[0] else _first_ink(spans)
            lines.append(Line(number, made, text, x0, x1, y, font, size, main["color"], style, page))
        else:
            turn = round(math.degrees(math.atan2(-down, along))) % 360
            lines.append(
                Line(
                    number,
                    made,
                    text,
                    x0,
                    x1,
                    bottom,
                    font,
                    size,
                    main["color"],
                    style,
                    page,
                    turn,
                    bottom - top,
                )
            )
    # From here on, the order in the file has no say.
    return tuple(sorted(lines, key=attrgetter("y", "x0", "text")))


def shared_style(spans: Sequence[Span]) -> int:
    """The styles that all words have. A number or a sign may be set otherwise."""
    style, worded = _ALL_STYLES, False
    for span in spans:
        if not span.style & RAISED and _WORD.search(span.text):
            style, worded = style & span.style, True
    return style if worded else max(spans, key=lambda span: len(span.text)).style & _ALL_STYLES


def _cleaned(spans: list[Raw]) -> list[Raw]:
    if not any(is_odd(span["text"]) for span in spans):
        return spans
    cleaned: list[Raw] = []
    for span in spans:
        text = span["text"]
        # An accent from another font must meet its letter before the two can be composed.
        while cleaned and text and unicodedata.combining(text[0]):
            cleaned[-1]["text"] = clean(cleaned[-1]["text"] + text[0])
            text = text[1:]
        before = cleaned[-1]["text"][-1:] if cleaned else ""
        cleaned += _small_capitals({**span, "text": clean(text)}, before)
    return cleaned


def _small_capitals(span: Raw, before: str) -> Iterator[Raw]:
    """A word wholly in small capitals is spelt in capitals, as "US" is. After a full one they are lower case."""
    text, start = span["text"], 0
    for found in _SMALL_WORD.finditer(text):
        small = found[2].translate(_SMALL)
        opened = found[1] or (found.start() == 0 and before.isalpha())
        yield {**span, "text": text[start : found.start(2)]}
        yield {**span, "text": small if opened else small.upper(), "small": True, "chars": ()}
        start = found.end()
    yield {**span, "text": text[start:]}


def _main_span(spans: Sequence[Raw]) -> Raw:
    """The span whose type holds most letters. Numbers, markers and anchors can be longer, but have none."""
    weights: dict[tuple[str, float], int] = {}
    best, most = spans[0], (-1, 0.0)
    for span in spans:
        text = span["text"]
        key = span["font"], span["size"]
        weights[key] = weight = weights.get(key, 0) + (len(text) if _WORD.search(text) else 0)
        if (rank := (weight, span["size"] if text.strip() else 0)) > most:
            best, most = span, rank
    if best["text"].isupper():
        # Small capitals that are made of smaller capitals.
        level = [
            s for s in spans if s["font"] == best["font"] and abs(s["origin"][1] - best["origin"][1]) < 0.5
        ]
        largest = max((span for span in level if span["text"].strip()), key=lambda span: span["size"])
        return largest if largest["size"] < 1.5 * best["size"] else best
    return best


def _first_ink(spans: Sequence[Raw]) -> float:
    """Where the first letter stands, in a line that opens with white space."""
    span = next(span for span in spans if span["text"].strip())
    text = span["text"]
    x0, _, x1, _ = span["bbox"]
    blanks = len(text) - len(text.lstrip())
    return float(x0 + min((x1 - x0) * 0.5 * blanks / len(text), x1 - x0))


def _span(source: Raw, line_size: float, baseline: float) -> Span:
    font, flags = source["font"], source["flags"]
    size, style = _type(font, source["size"], flags)
    if rise := baseline - source["origin"][1]:
        # The flag is missing on a number that opens a line, and is set on text that follows a subscript.
        style |= shift(size, line_size, rise, flags)
    if "chars" not in source:
        return Span(source["text"], font, size, style)
    style |= STRUCK * source.get("struck", 0) | SMALL_CAPS * source.get("small", 0)
    return Span(source["text"], font, size, style, source.get("url", ""))


def shift(size: float, line_size: float, rise: float, flags: int = 0) -> int:
    """Whether a span is a superscript or a subscript, by how far it stands above the baseline."""
    if size > SCRIPT_SIZE * line_size:
        return RAISED if rise > FULL_SIZE_RISE * line_size and size < FULL_SIZE * line_size else 0
    if rise > RISE * line_size or (flags & _FLAG_RAISED and rise >= 0):
        return RAISED
    return LOWERED if rise < -DROP * line_size else 0


@lru_cache(maxsize=4096)
def _type(font: str, size: float, flags: int) -> tuple[float, int]:
    italic = flags & _FLAG_ITALIC or _ITALIC_NAME.search(font)
    bold = flags & _FLAG_BOLD or _BOLD_NAME.search(font)
    style = (ITALIC if italic else 0) | (BOLD if bold else 0)
    return max(round(size, 1), 0.1), style | (SMALL_CAPS if _SMALL_CAPS_NAME.search(font) else 0)


@cache
def family(font: str) -> str:
    """A font's name without its weight and slope."""
    name = re.split(r"[-,.]", re.sub(r"^[A-Z]{6}\+|\+\w+$", "", font))[0]
    return re.sub(
        r"(Semi|Demi|Extra)?(Bold|Italic|Oblique|Regular|Light|Medium|Book|Roman$|PS|MT).*|(?<=[a-z])[A-Z]?B?I?$",
        "",
        name,
    )
