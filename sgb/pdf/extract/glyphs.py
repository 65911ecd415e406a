"""Mends lines letter by letter: spaces, letter-spacing, loose accents, slant, strokes and links."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from operator import itemgetter
from statistics import median
from typing import NamedTuple

from sgb.pdf.extract.lines import LEVEL
from sgb.pdf.extract.records import ITALIC, STRUCK, Box, Raw
from sgb.pdf.extract.strokes import crosses, fits
from sgb.pdf.tolerances import MIDDLE

# In ems. A space with less room than this is none. Tight lines have true spaces of little more.
HAIR = 0.03
# In ems. In condensed type, a gap that is so much wider than that between letters is a space.
NARROW_SPACE = 0.1
# In ems. Between letter-spaced words, the gap is wider than that between their letters by this much.
WORD_GAP = 0.17
# Letter-spaced text falls into at least so many pieces, which have at most so many letters on average.
FEWEST_PIECES, LONGEST_PIECE = 4, 1.7
# In lower case it takes more, since a few letters may be a list or a formula.
FEWEST_SMALL_PIECES = 6
# The same for one word between typed spaces, in a line that has letter-spacing.
FEWEST_WORD_PIECES, LONGEST_WORD_PIECE = 2, 2.7
# As tangents: upright type that leans between these stands in for italics.
LEAST_SLANT, MOST_SLANT = 0.1, 0.6
# In glyphs: how far from its letter an accent may be drawn.
ACCENT_REACH = 2

_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_SPACED = re.compile(r"[^\W\d_]{1,2} [^\W\d_] [^\W\d_]{1,2} [^\W\d_](?!\S)")
# A space after a ligature, accent, dash or opening sign, or before a closing one; an accent; letter-spacing.
# All starts with one set of signs, which keeps the search through a whole page fast.
_SUSPECT = re.compile(
    rf"[ \n{''.join(_ACCENTS)}](?:(?<![ \n])|{_SPACED.pattern}|(?<= )(?:[’”,;)]|\.(?! ?\.)(?<!\. \.)"
    r"|(?<=[\ufb00-\ufb06\u0300-\u036f(] )|(?<=\s[‘“] )|(?<=f[il] )"
    r"|(?<=\w[-–—/] )(?!und |oder |and |or )\w))"
)
_LETTER = itemgetter("c")
_CONDENSED = re.compile(r"Cond|Cn|Narrow")
_RUN_TOGETHER = re.compile(r"[a-z][.,]?[A-Z]|[a-z]{15}")


class Marks(NamedTuple):
    """What a page draws or lays over its text."""

    strokes: Sequence[Box]
    links: Sequence[tuple[Box, str]]

    def at(self, line: Raw) -> "Marks":
        x0, _, x1, _ = line["bbox"]
        y = line["spans"][0]["origin"][1] - MIDDLE * max([span["size"] for span in line["spans"]])
        return Marks(
            [stroke for stroke in self.strokes if crosses(stroke, line)],
            [
                (box, url)
                for box, url in self.links
                if box.top < y < box.bottom and x0 < box.x1 and box.x0 < x1
            ],
        )


def suspects_in(lines: Sequence[Raw], texts: Sequence[str], marks: Marks) -> set[int]:
    """The places of the lines that may have false or missing spaces, loose accents, strokes or links."""
    starts = list(accumulate(len(text) + 1 for text in texts))
    found = {bisect(starts, match.start()) for match in _SUSPECT.finditer("\n" + "\n".join(texts))}
    if any(marks):
        found.update(position for position, line in enumerate(lines) if any(marks.at(line)))
    fonts = {span["font"] for line in lines for span in line["spans"]}
    if condensed := set(filter(_CONDENSED.search, fonts)):
        found.update(
            position
            for position, line in enumerate(lines)
            if any(span["font"] in condensed and _RUN_TOGETHER.search(span["text"]) for span in line["spans"])
        )
    return found


def mended(line: Raw, marks: Marks) -> Raw:
    """Takes a line in letters. Returns it in spans of text."""
    spans = line["spans"]
    if line["dir"][0] > LEVEL:
        glyphs = [glyph for span in spans for glyph in span["chars"]]
        text = "".join(map(_LETTER, glyphs))
        size = max([span["size"] for span in spans])
        leans = _straighten(glyphs)
        if not _ACCENTS.keys().isdisjoint(text):
            _compose(glyphs)
        _drop_false_spaces(glyphs, text, size)
        if _SPACED.search(text):
            _close_up(glyphs, size, text[:1].isupper())
        for span in spans:
            if _CONDENSED.search(span["font"]):
                _add_narrow_spaces(span)
        strokes, links = marks.at(line) if any(marks) else marks
        strokes = [stroke for stroke in strokes if fits(stroke, glyphs, size)]
        if strokes or links or leans:
            return {**line, "spans": [part for span in spans for part in _marked(span, strokes, links)]}
    return {**line, "spans": [with_glyphs(span, span["chars"]) for span in spans]}


def with_glyphs(span: Raw, glyphs: Sequence[Raw]) -> Raw:
    return {**span, "chars": glyphs, "text": "".join(map(_LETTER, glyphs))}


def _straighten(glyphs: list[Raw]) -> bool:
    """Marks the glyphs that lean, and gives them upright boxes. Returns whether there are any."""
    if all(glyph["origin"][0] == glyph["bbox"][0] for glyph in glyphs):
        return False
    leans = found = False
    for glyph in glyphs:
        (x, y), (x0, top, x1, bottom) = glyph["origin"], glyph["bbox"]
        slant = (x - x0) / (bottom - y) if bottom > y else 0
        if LEAST_SLANT < slant < MOST_SLANT:
            glyph["bbox"] = x, top, x1 - slant * (y - top), bottom
            leans = found = True
        elif not glyph["synthetic"]:
            leans = False
        glyph["leans"] = leans
    return found


def _drop_false_spaces(glyphs: list[Raw], text: str, size: float) -> None:
    """A space may take no room, or only that of the ligature or accent before it."""
    hair, position = HAIR * size, text.find(" ", 1)
    while 0 < position < len(glyphs) - 1:
        start = glyphs[position + 1]["bbox"][0]
        # An accent, or the second letter of a ligature, has no width.
        end = max(glyphs[position - 1]["bbox"][2], glyphs[max(position - 2, 0)]["bbox"][2])
        if -size < start - end < hair and not (text[position - 1].isspace() or text[position + 1].isspace()):
            glyphs[position]["c"] = ""
        position = text.find(" ", position + 1)


def _add_narrow_spaces(span: Raw) -> None:
    """TeX prints no spaces, and MuPDF does not take gaps as narrow as these for one."""
    glyphs = span["chars"]
    if len(glyphs) < FEWEST_PIECES or any(glyph["c"] == " " and not glyph["synthetic"] for glyph in glyphs):
        return
    gaps = [after["bbox"][0] - before["bbox"][2] for before, after in pairwise(glyphs)]
    least = max(median(gaps), 0) + NARROW_SPACE * span["size"]
    for (before, after), gap in zip(pairwise(glyphs), gaps, strict=True):
        if gap > least and before["c"].strip() and after["c"].strip():
            before["c"] += " "


def _close_up(glyphs: list[Raw], size: float, capitals: bool) -> None:
    """Takes out the spaces that MuPDF has put between the letters of a letter-spaced word."""
    stretches = [
        list(run)
        for typed, run in groupby(glyphs, lambda glyph: glyph["c"] == " " and not glyph["synthetic"])
        if not typed
    ]
    fewest, longest = FEWEST_PIECES if capitals else FEWEST_SMALL_PIECES, LONGEST_PIECE
    if stretches[1:]:
        fewest, longest = FEWEST_WORD_PIECES, LONGEST_WORD_PIECE
    for run in stretches:
        ink = [glyph for glyph in run if glyph["c"].strip()]
        pieces = 1 + sum(glyph["c"] == " " for glyph in run)
        mostly_letters = 2 * sum(glyph["c"].isalpha() for glyph in ink) > len(ink) > 1
        if mostly_letters and pieces >= fewest and len(ink) <= longest * pieces:
            usual = median(after["bbox"][0] - before["bbox"][2] for before, after in pairwise(ink))
            for before, glyph, after in zip(run, run[1:], run[2:], strict=False):
                if glyph["c"] == " " and after["bbox"][0] - before["bbox"][2] < usual + WORD_GAP * size:
                    glyph["c"] = ""


def _compose(glyphs: list[Raw]) -> None:
    """Joins each accent that is drawn by itself to the letter over which it stands."""
    for position, accent in enumerate(glyphs):
        if accent["c"] not in _ACCENTS:
            continue
        middle = (accent["bbox"][0] + accent["bbox"][2]) / 2
        for glyph in glyphs[max(position - ACCENT_REACH, 0) : position + ACCENT_REACH + 1]:
            letter = glyph["c"].replace("ı", "i")
            if letter.isalpha() and letter not in _ACCENTS and glyph["bbox"][0] < middle < glyph["bbox"][2]:
                glyph["c"] = unicodedata.normalize("NFC", letter + _ACCENTS[accent["c"]])
                accent["c"], accent["bbox"] = "", glyph["bbox"]
                break


def _marked(span: Raw, strokes: Sequence[Box], links: Sequence[tuple[Box, str]]) -> list[Raw]:
    def look(glyph: Raw) -> tuple[int, str]:
        x = (glyph["bbox"][0] + glyph["bbox"][2]) / 2
        struck = any(stroke.x0 < x < stroke.x1 for stroke in strokes)
        url = next((url for box, url in links if box.x0 < x < box.x1), "")
        return STRUCK * struck | ITALIC * glyph.get("leans", False), url

    return [
        {**with_glyphs(span, list(glyphs)), "marks": marks, "url": url}
        for (marks, url), glyphs in groupby(span["chars"], look)
    ]
