"""Takes MuPDF's lines. Returns clean `Line`s, each with its type and with what is raised or lowered in it."""

import math
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from operator import attrgetter

from msgspec.structs import replace

from sgb.pdf.extract.records import (
    BOLD,
    IDS_A_LINE,
    IDS_A_PAGE,
    ITALIC,
    LOWERED,
    RAISED,
    SMALL_CAPS,
    Line,
    Raw,
    Span,
)
from sgb.pdf.extract.signs import cleaned

# As shares of the line's size: a script is smaller than this, and is raised or lowered by more than these.
SCRIPT_SIZE, RISE, DROP = 0.9, 0.12, 0.08
# A sign of full size must be raised by this share, and be no larger than this.
FULL_SIZE_RISE, FULL_SIZE = 0.25, 1.1
# The cosine of a line's direction, above which it is level.
LEVEL = 0.99
# As shares of a full capital's size: capitals between these stand in for small capitals.
SMALLEST_CAPITAL, LARGEST_CAPITAL = 0.66, 0.87
# In points: spans on one baseline differ by less, and no type is smaller.
SAME_BASELINE, SMALLEST_SIZE = 0.5, 0.1
# As a share of an average letter's width.
SPACE_WIDTH = 0.5

_FLAG_RAISED, _FLAG_ITALIC, _FLAG_BOLD = 1, 2, 16
# A name that was cut at 24 characters may end in the first letter of "Italic".
_ITALIC_NAME = re.compile(
    r"ital|obli|[ck]ursiv|corsiv|inclin|slant|"
    r"(?-i:[a-z.-]B?It?(MT|\+\w+|[A-Z][a-z]+)?$|[a-z][A-Z]B?I$|^(CM|SF|EC)B?X?(TI|SL)\d)",
    re.I,
)
_BOLD_NAME = re.compile(
    r"bold|black|heavy|demi|semib|"
    r"(?-i:[-.](Bd?|Sb|Smbd|Medi)(I|It|Ital|Cn)?(\+\w+)?$|[a-z][A-Z]?BI?$|^(CM|SF|EC)BX)",
    re.I,
)
_SMALL_CAPS_NAME = re.compile(r"small ?caps|(?-i:[a-z-](SC(?![A-Z])|Caps$)|^CMCSC)", re.I)

_WORD = re.compile(r"[^\W\d_]{2}")
_ALL_STYLES = ITALIC | BOLD | SMALL_CAPS


def read_lines(printed: Sequence[Raw], page: int, odd: bool = True, first: int = 0) -> tuple[Line, ...]:
    """The lines from the top down, numbered from `first`. Unless the page is `odd`, its text is clean."""
    lines: list[Line] = []
    number = page * IDS_A_PAGE + first * IDS_A_LINE
    for source in printed:
        spans = cleaned(source["spans"]) if odd else source["spans"]
        if single := len(spans) == 1:
            main = spans[0]
            text = main["text"]
        else:
            main = _main_span(spans)
            text = "".join([span["text"] for span in spans])
        if (ink := text.strip()) in ("", "\xad"):
            # A soft hyphen on a line of its own belongs to the word before it.
            if ink and lines:
                *others, last = lines[-1].spans
                ended = (*others, replace(last, text=last.text + ink))
                lines[-1] = replace(lines[-1], spans=ended, text=lines[-1].text + ink)
            continue
        x0, top, x1, bottom = source["bbox"]
        font, y = main["font"], main["origin"][1]
        size, style = _type(font, main["size"], main["flags"])
        if single and "marks" not in main:
            made: tuple[Span, ...] = (Span(text, font, size, style),)
        else:
            if text.isupper():
                spans = _with_small_capitals(spans, main)
                text = "".join([span["text"] for span in spans])
            made = tuple([_span(span, size, y) for span in spans if span["text"]])
            style = shared_style(made)
        number += IDS_A_LINE
        line = Line(number, made, text, x0, x1, y, font, size, main["color"], style, page)
        along, down = source["dir"]
        if along <= LEVEL:
            turn = round(math.degrees(math.atan2(-down, along))) % 360
            line = replace(line, y=bottom, turn=turn, extent=bottom - top)
        elif text[0] != ink[0]:
            line = replace(line, x0=_first_ink(spans))
        lines.append(line)
    # From here on, the order in the file has no say.
    return tuple(sorted(lines, key=attrgetter("y", "x0", "text")))


def shared_style(spans: Sequence[Span]) -> int:
    """The styles that all words have. A number or a sign may be set otherwise."""
    style, worded = _ALL_STYLES, False
    for span in spans:
        if not span.style & RAISED and _WORD.search(span.text):
            style, worded = style & span.style, True
    return style if worded else max(spans, key=lambda span: len(span.text)).style & _ALL_STYLES


def _with_small_capitals(spans: list[Raw], main: Raw) -> list[Raw]:
    """In a line of capitals, smaller ones that go on from a full one stand for lower case."""
    small = [
        _is_level(span, main) and SMALLEST_CAPITAL < span["size"] / main["size"] < LARGEST_CAPITAL
        for span in spans
    ]
    if not any(
        is_small and span["text"][:1].isalpha() and before["text"][-1:].isalpha() and _is_level(before, main)
        for before, span, is_small in zip(spans, spans[1:], small[1:], strict=False)
    ):
        return spans
    return [
        {**span, "marks": span.get("marks", 0) | SMALL_CAPS}
        | ({"text": span["text"].lower(), "size": main["size"]} if is_small else {})
        if _is_level(span, main)
        else span
        for span, is_small in zip(spans, small, strict=True)
    ]


def _is_level(span: Raw, other: Raw) -> bool:
    return bool(span["font"] == other["font"] and abs(span["origin"][1] - other["origin"][1]) < SAME_BASELINE)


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
        level = [span for span in spans if _is_level(span, best) and span["text"].strip()]
        largest = max(level, key=lambda span: span["size"])
        return largest if best["size"] > SMALLEST_CAPITAL * largest["size"] else best
    return best


def _first_ink(spans: Sequence[Raw]) -> float:
    """Where the first letter stands, in a line that opens with white space."""
    span = next(span for span in spans if span["text"].strip())
    text = span["text"]
    x0, _, x1, _ = span["bbox"]
    blanks = len(text) - len(text.lstrip())
    return float(x0 + (x1 - x0) * SPACE_WIDTH * blanks / len(text))


def _span(source: Raw, line_size: float, baseline: float) -> Span:
    font, flags = source["font"], source["flags"]
    size, style = _type(font, source["size"], flags)
    if rise := baseline - source["origin"][1]:
        # The flag is missing on a number that opens a line, and is set on text that follows a subscript.
        style |= shift(size, line_size, rise, flags)
    text = source["text"]
    if style & RAISED and text.strip() == "◦":
        # TeX has no degree sign, and raises a ring.
        text, size, style = text.replace("◦", "°"), line_size, style & ~RAISED
    return Span(text, font, size, style | source.get("marks", 0), source.get("url", ""))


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
    return max(round(size, 1), SMALLEST_SIZE), style | (SMALL_CAPS if _SMALL_CAPS_NAME.search(font) else 0)


@cache
def family(font: str) -> str:
    """A font's name without its weight and slope."""
    name = re.split(r"[-,.]", re.sub(r"^[A-Z]{6}\+|\+\w+$", "", font))[0]
    # TeX has a font for each size.
    name = re.sub(r"^((?:CM|SF|EC|LM)[A-Za-z]+)\d+$", r"\1", name)
    # Some programs put random letters before the name of each subset.
    name = re.sub(r"^([A-Z][b-df-hj-np-tv-z]{5})+(?=[A-Z])", "", name)
    return re.sub(
        r"(Semi|Demi|Extra)?(Bold|Italic|Oblique|Regular|Light|Medium|Book|Roman$|PS|MT).*|(?<=[a-z])[A-Z]?B?I?$",
        "",
        name,
    )
