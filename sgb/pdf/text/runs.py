"""Runs: a paragraph's text in pieces of one style, between the printed spans and the model's inlines."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from sgb.model import Inline, Inlines, Link, Marker, PageMark, Styled
from sgb.pdf.extract.records import ANCHOR, BOLD, ITALIC, LOWERED, MARKER, RAISED, SMALL_CAPS, STRUCK, Line
from sgb.pdf.text.urls import Found, addresses, encoded

# The style of a page mark. Styles below MARKER are text, and those below RAISED stand on the line.
PAGE = 2 * MARKER
CLOSING = ".,;:!?)]»›”’"

_SPACES = re.compile(r"[ \t]{2,}|\t")


@dataclass(slots=True)
class Run:
    text: str
    style: int = 0
    # For a marker, the id of its note. For other text, the URL of its link annotation.
    target: str = ""


def of_line(line: Line, styles: int) -> tuple[list[Run], bool]:
    """A line's runs without its anchors and outer spaces, and whether a space ended it."""
    runs: list[Run] = []
    after_anchor = False
    for span in line.spans:
        text, style = span.text, span.style & styles
        if span.style & ANCHOR:
            after_anchor = True
            continue
        if after_anchor and text.strip():
            after_anchor = False
            if text.lstrip()[0] in CLOSING:
                # The space before it was the anchor's: "die Mauer [3]."
                trim(runs)
                text = text.lstrip()
            elif text[0].isalnum() and not style & MARKER:
                text = " " + text
        if text.isspace():
            # A blank span may be in any font, and must not break a run of italics.
            style = runs[-1].style if runs and runs[-1].style < RAISED else 0
        extend(runs, [Run(text if runs else text.lstrip(), style, span.target)])
    spaced = after_anchor or (bool(runs) and runs[-1].text[-1].isspace())
    trim(runs)
    return runs, spaced


def last_word(runs: list[Run]) -> str:
    word = ""
    for run in reversed(runs):
        _, space, end = run.text.rpartition(" ")
        word = (end if run.style < MARKER else "") + word
        if space:
            break
    return word.replace("\xad", "")


def trim(runs: list[Run]) -> None:
    while runs and not runs[-1].text.strip():
        runs.pop()
    if runs:
        runs[-1].text = runs[-1].text.rstrip()


def tidied(runs: list[Run]) -> list[Run]:
    """Without soft hyphens and doubled spaces, with markers closed up and spaces outside the styles."""
    tidy: list[Run] = []
    for run in runs:
        text = run.text.replace("\xad", "")
        if "  " in text or "\t" in text:
            text = _SPACES.sub(" ", text)
        if len(runs) == 1:
            return [Run(text, run.style, run.target)]
        if run.style & MARKER:
            trim(tidy)
        elif tidy and tidy[-1].text[-1] == " ":
            text = text.lstrip(" ")
        run.text = text
        if (run.style or run.target) and (core := text.strip(" ")) != text:
            before, _, after = text.partition(core) if core else (" ", "", "")
            extend(tidy, [Run(before), Run(core, run.style, run.target), Run(after)])
        else:
            extend(tidy, [run])
    return tidy


def extend(runs: list[Run], parts: Iterable[Run]) -> None:
    for part in parts:
        if runs and runs[-1].style == part.style < MARKER and runs[-1].target == part.target:
            runs[-1].text += part.text
        elif part.text:
            runs.append(part)


def printed_addresses(runs: list[Run]) -> list[Found]:
    """A marker or a superscript after an address is no part of it."""
    found: list[Found] = []
    offset = 0
    for on_line, group in groupby([run for run in runs if run.style != PAGE], lambda run: run.style < RAISED):
        text = "".join([run.text for run in group if run.style < MARKER])
        found += (
            Found(offset + start, offset + end, url)
            for start, end, url in (addresses(text) if on_line else ())
        )
        offset += len(text)
    return found


def annotated(runs: list[Run], printed: list[Found]) -> list[Found]:
    """The links of the annotations, where no printed address is one already.

    One may run over several lines.
    """
    found: list[Found] = []
    position, gap = 0, ""
    for run in runs:
        gap += run.text if run.style & MARKER else ""
        if run.style < MARKER:
            end = position + len(run.text)
            if run.target and found and found[-1].target == encoded(run.target) and not gap.strip():
                found[-1] = found[-1]._replace(end=end)
            elif run.target:
                found.append(Found(position, end, encoded(run.target)))
            position, gap = end, "" if run.target else gap + run.text
    return [
        link
        for link in found
        if not any(link.start < other.end and other.start < link.end for other in printed)
    ]


def as_inlines(runs: list[Run], links: list[Found]) -> Inlines:
    """`links` count in the runs' text without markers and page marks. They do not overlap."""
    if not links:
        return tuple([_inline(run) if run.style else run.text for run in runs])
    content: list[Inline] = []
    stack = runs[::-1]
    position = 0
    for link in sorted(links):
        content += map(_inline, _take(stack, link.start - position))
        while stack[-1].style & MARKER:
            content.append(_inline(stack.pop()))
        inner = _take(stack, link.end - link.start)
        # A link cannot hold another, so page marks go before it.
        content += (_inline(run) for run in inner if run.style == PAGE)
        content.append(Link(link.target, tuple(_inline(run) for run in inner if run.style < MARKER)))
        position = link.end
    return (*content, *map(_inline, reversed(stack)))


def _take(stack: list[Run], length: int) -> list[Run]:
    """Takes this many characters of text off the end of a reversed list of runs."""
    taken = []
    while length > 0:
        run = stack.pop()
        if run.style < MARKER:
            if len(run.text) > length:
                stack.append(Run(run.text[length:], run.style))
                run = Run(run.text[:length], run.style)
            length -= len(run.text)
        taken.append(run)
    return taken


def _inline(run: Run) -> Inline:
    if run.style == PAGE:
        return PageMark(run.text)
    if run.style & MARKER:
        return Marker(run.text, run.target)
    inline: Inline = run.text
    if run.style & (RAISED | LOWERED):
        inline = Styled("sup" if run.style & RAISED else "sub", (inline,))
    if run.style & SMALL_CAPS:
        inline = Styled("small-caps", (inline,))
    if run.style & STRUCK:
        inline = Styled("del", (inline,))
    if run.style & ITALIC:
        inline = Styled("em", (inline,))
    return Styled("strong", (inline,)) if run.style & BOLD else inline
