"""Mends lines letter by letter: false spaces, letter-spacing, loose accents, strokes and links."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median

from sgb.pdf.extract.content import Raw
from sgb.pdf.extract.records import Box

# In ems. A space with less room than this is none.
HAIR = 0.1
# In ems. Between letter-spaced words, the gap is wider than that between their letters by this much.
WORD_GAP = 0.17
# Letter-spaced text falls into at least so many pieces, which have at most so many letters on average.
FEWEST_PIECES, LONGEST_PIECE = 4, 1.7
# In ems above the baseline: where a stroke strikes a word out, and where a link must cover it.
STRIKE_LOW, STRIKE_HIGH, MIDDLE = 0.17, 0.48, 0.3

_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_SPACED = r"[^\W\d_]{1,2} [^\W\d_] [^\W\d_]{1,2} [^\W\d_] "
# Each branch starts with a set of signs, which keeps the search through a whole page fast.
_SUSPECT = re.compile(
    rf"[\ufb00-\ufb06\u0300-\u036f(\[‘“] |[{''.join(_ACCENTS)}]| (?:[’”,;)\]]|\.(?! ?\.)(?<!\. \.)|{_SPACED})"
)


def is_suspect(text: str) -> bool:
    """Whether a page's text may have false spaces or loose accents."""
    return _SUSPECT.search(text) is not None


def strikes(stroke: Box, line: Raw) -> bool:
    """Whether a thin stroke runs through the middle of a line's words, and stops with them."""
    span = line["spans"][0]
    size, (x0, _, x1, _) = span["size"], line["bbox"]
    rise = (span["origin"][1] - (stroke.top + stroke.bottom) / 2) / size
    return bool(
        STRIKE_LOW < rise < STRIKE_HIGH and x0 - size < stroke.x0 < stroke.x1 - size / 2 < x1 + size / 2
    )


def mended(line: Raw, strokes: Sequence[Box], links: Sequence[tuple[Box, str]]) -> Raw:
    """Takes a line in letters. Returns it in spans of text, which may be `struck` or have a `url`."""
    spans = line["spans"]
    if line["dir"][0] > 0.99:
        glyphs = [glyph for span in spans for glyph in span["chars"]]
        text = "".join([glyph["c"] for glyph in glyphs])
        size = max(span["size"] for span in spans)
        if not _ACCENTS.keys().isdisjoint(text):
            _compose(glyphs)
        _drop_false_spaces(glyphs, text, size)
        if text.count(" ") * (LONGEST_PIECE + 1) > FEWEST_PIECES and re.search(_SPACED, text + " "):
            _close_up(glyphs, size)
        strokes = [stroke for stroke in strokes if strikes(stroke, line)]
        y = spans[0]["origin"][1] - MIDDLE * size
        links = [(box, url) for box, url in links if box.top < y < box.bottom]
        if strokes or links:
            return {**line, "spans": [part for span in spans for part in _marked(span, strokes, links)]}
    return {**line, "spans": [with_glyphs(span, span["chars"]) for span in spans]}


def with_glyphs(span: Raw, glyphs: Sequence[Raw]) -> Raw:
    return {**span, "chars": glyphs, "text": "".join([glyph["c"] for glyph in glyphs])}


def _drop_false_spaces(glyphs: list[Raw], text: str, size: float) -> None:
    """A space may take no room, or only that of the ligature or accent before it."""
    hair = HAIR * size
    position = text.find(" ", 1)
    while 0 < position < len(glyphs) - 1:
        before, after = glyphs[position - 1]["bbox"], glyphs[position + 1]["bbox"]
        end = max(before[2], glyphs[max(position - 2, 0)]["bbox"][2])
        if -size < after[0] - end < hair and text[position - 1] != " " != text[position + 1]:
            glyphs[position]["c"] = ""
        position = text.find(" ", position + 1)


def _close_up(glyphs: list[Raw], size: float) -> None:
    """Takes out the spaces that MuPDF has put between the letters of a letter-spaced word."""
    stretches = [
        list(run)
        for typed, run in groupby(glyphs, lambda g: g["c"] == " " and not g["synthetic"])
        if not typed
    ]
    for run in stretches:
        ink = [glyph for glyph in run if glyph["c"].strip()]
        pieces = 1 + sum(glyph["c"] == " " for glyph in run)
        enough = pieces >= (2 if stretches[1:] else FEWEST_PIECES)
        words = 2 * sum(glyph["c"].isalpha() for glyph in ink) > len(ink) > 1
        if enough and words and len(ink) <= (LONGEST_PIECE + bool(stretches[1:])) * pieces:
            usual = median(b["bbox"][0] - a["bbox"][2] for a, b in pairwise(ink))
            for before, glyph, after in zip(run, run[1:], run[2:], strict=False):
                if glyph["c"] == " " and after["bbox"][0] - before["bbox"][2] < usual + WORD_GAP * size:
                    glyph["c"] = ""


def _compose(glyphs: list[Raw]) -> None:
    """Joins each accent that is drawn by itself to the letter over which it stands."""
    for position, accent in enumerate(glyphs):
        if accent["c"] not in _ACCENTS:
            continue
        middle = (accent["bbox"][0] + accent["bbox"][2]) / 2
        for glyph in glyphs[max(position - 2, 0) : position + 3]:
            letter = glyph["c"].replace("ı", "i")
            if letter.isalpha() and letter not in _ACCENTS and glyph["bbox"][0] < middle < glyph["bbox"][2]:
                glyph["c"] = unicodedata.normalize("NFC", letter + _ACCENTS[accent["c"]])
                accent["c"], accent["bbox"] = "", glyph["bbox"]
                break


def _marked(span: Raw, strokes: Sequence[Box], links: Sequence[tuple[Box, str]]) -> list[Raw]:
    def marks(glyph: Raw) -> tuple[bool, str]:
        x = (glyph["bbox"][0] + glyph["bbox"][2]) / 2
        url = next((url for box, url in links if box.x0 < x < box.x1), "")
        return any(stroke.x0 < x < stroke.x1 for stroke in strokes), url

    return [
        {**with_glyphs(span, list(glyphs)), "struck": struck, "url": url}
        for (struck, url), glyphs in groupby(span["chars"], marks)
    ]
