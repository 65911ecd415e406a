"""A paragraph's lines in, its running text out, with italics, markers, links and page marks."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from sgb.model import Inline, Inlines, Link, Marker, PageMark, Styled
from sgb.pdf import links
from sgb.pdf.joins import SPACE, Joiner
from sgb.pdf.page import ANCHOR, BOLD, ITALIC, LOWERED, MARKER, RAISED, Line

# What kind of text it is says which numbers in it are pages of this volume.
Context = Literal["text", "note", "register", "heading", "entry"]

_PAGE = 64
_SPACES = re.compile(r"[ \t]{2,}|\t")
_CLOSING = ".,;:!?)]»›”’"


class Run:
    """Text in one style, a marker, or a page mark."""

    __slots__ = ("note", "style", "text")

    def __init__(self, text: str, style: int = 0, note: str = "") -> None:
        self.text, self.style, self.note = text, style, note


class Setter:
    """Sets a chapter's paragraphs. They must come in the edition's order, since it marks each change of page."""

    def __init__(self, joiner: Joiner, labels: Sequence[str], targets: links.Targets, bold: bool) -> None:
        self.joiner = joiner
        # For each break that the page does not settle: its two lines, its two words, and what we made of them.
        self.guesses: list[tuple[Line, Line, str, str, str]] = []
        self._labels = labels
        self._targets = targets
        self._styles = ITALIC | RAISED | LOWERED | MARKER | (BOLD if bold else 0)
        self._page = -1
        self._blank: list[int] = []

    def expect(self, lines: Sequence[Line]) -> None:
        """Names the lines that will carry page marks. A page without any gets its mark with the next."""
        self._blank = sorted(set(range(len(self._labels))) - {line.page for line in lines}, reverse=True)

    def last_marks(self) -> Inlines:
        """The marks of pages without text at the very end."""
        return tuple(map(_inline, self._marks(len(self._labels))))

    def inlines(self, lines: Sequence[Line], context: Context = "text", marks: bool = True) -> Inlines:
        runs = self._runs(lines, marks)
        if context == "heading" or all(run.style & BOLD for run in runs):
            for run in runs:
                run.style &= ~BOLD
        _tidy(runs)
        return self._linked(runs, context)

    def _runs(self, lines: Sequence[Line], marks: bool) -> list[Run]:
        runs: list[Run] = []
        pending: list[Run] = []
        word, spaced, above = "", False, lines[0]
        for line in lines:
            spans = line.spans
            if len(spans) == 1 and not spans[0].style & ANCHOR:
                text = spans[0].text
                new = [Run(text.strip(), spans[0].style & self._styles, spans[0].note)]
            else:
                new, text = self._line_runs(line)
            if marks and line.page != self._page:
                pending += self._marks(line.page)
            if not new or not new[0].text:
                continue
            closed = False
            if runs:
                closed = self._join(runs, word, spaced, new, above, line)
            if pending:
                pending = _place(pending, new, closed)
            spaced, above = text[-1].isspace(), line
            last = (
                new[-1].text
                if len(new) == 1 or " " in new[-1].text
                else "".join([run.text for run in new if run.style < MARKER]) or "."
            )
            word = (word if closed and " " not in last else "") + last.rpartition(" ")[2] or "."
            if runs and runs[-1].style == new[0].style < MARKER:
                runs[-1].text += new.pop(0).text
            runs += new
        return runs + pending

    def _line_runs(self, line: Line) -> tuple[list[Run], str]:
        runs: list[Run] = []
        text = ""
        after_anchor = False
        for span in line.spans:
            if span.style & ANCHOR:
                after_anchor = True
                continue
            text = span.text or text
            part, style = span.text, span.style & self._styles
            if after_anchor and part.strip():
                after_anchor = False
                if part.lstrip()[0] in _CLOSING:
                    # The space stood for the anchor: "die Mauer [3]."
                    _trim(runs)
                    part = part.lstrip()
                elif part[0].isalnum() and runs and not style & MARKER:
                    part = " " + part
            if not runs:
                part = part.lstrip()
            if (
                runs
                and runs[-1].style < MARKER
                and (style == runs[-1].style or (part.isspace() and runs[-1].style < RAISED))
            ):
                runs[-1].text += part
            elif part:
                runs.append(Run(part, 0 if part.isspace() else style, span.note))
        _trim(runs)
        return runs, " " if after_anchor else text

    def _join(
        self, runs: list[Run], word: str, spaced: bool, new: list[Run], above: Line, line: Line
    ) -> bool:
        """Closes the break before `new`, and says whether a word runs across it."""
        last, first = runs[-1], new[0]
        if first.style & MARKER or (line.spans[0].style & ANCHOR and first.text[0] in _CLOSING):
            return True
        if word[-1] == "\xad":
            return True
        if last.style & (MARKER | RAISED) or (spaced and word[-1] not in "-‐‑–−—/"):
            join = SPACE
        else:
            after = first.text.partition(" ")[0]
            join = self.joiner.join(word, spaced, after)
            if join.guessed:
                self.guesses.append(
                    (above, line, word, after, word[: len(word) - join.cut] + join.glue + after)
                )
        if join.cut:
            last.text = last.text[: -join.cut]
        if join.glue and last.style < RAISED:
            last.text += join.glue
        elif join.glue:
            runs.append(Run(join.glue))
        return not join.glue

    def _marks(self, page: int) -> list[Run]:
        pages = []
        while self._blank and self._blank[-1] < page:
            pages.append(self._blank.pop())
        self._page = page
        return [Run(self._labels[index], _PAGE) for index in (*pages, page) if index < len(self._labels)]

    def _linked(self, runs: list[Run], context: Context) -> Inlines:
        text = runs[0].text if len(runs) == 1 else "".join([run.text for run in runs if run.style < MARKER])
        found = [] if context == "heading" else list(links.addresses(text))
        if context == "register":
            found = found or list(links.register_pages(text, self._targets))
        elif context in ("text", "note"):
            found += links.references(text, self._targets, context == "note")
        if not found:
            return tuple(map(_inline, runs))
        content: list[Inline] = []
        runs = runs[::-1]
        position = 0
        for link in sorted(found):
            if link.start >= position:
                content += map(_inline, _take(runs, link.start - position))
                inner = _take(runs, link.end - link.start)
                # A link cannot hold another.
                content += (_inline(run) for run in inner if run.style == _PAGE)
                content.append(Link(link.target, tuple(_inline(run) for run in inner if run.style < MARKER)))
                content += (_inline(run) for run in inner if run.style & MARKER)
                position = link.end
        return (*content, *map(_inline, reversed(runs)))


def _take(stack: list[Run], length: int) -> list[Run]:
    """Takes this many characters of text off the end of a reversed list of runs."""
    taken = []
    while length or (stack and stack[-1].style & MARKER):
        run = stack.pop()
        if run.style < MARKER:
            if len(run.text) > length:
                stack.append(Run(run.text[length:], run.style))
                run = Run(run.text[:length], run.style)
            length -= len(run.text)
        taken.append(run)
    return taken


def _place(marks: list[Run], runs: list[Run], in_word: bool) -> list[Run]:
    """Puts page marks before the first whole word of a line. Returns those that must wait for the next."""
    if not in_word:
        runs[:0] = marks
        return []
    for position, run in enumerate(runs):
        start, space, rest = run.text.partition(" ")
        if space:
            parts = [Run(start + space, run.style), *marks, Run(rest, run.style)]
            runs[position : position + 1] = [part for part in parts if part.text]
            return []
    return marks


def _trim(runs: list[Run]) -> None:
    while runs and runs[-1].style != _PAGE:
        runs[-1].text = runs[-1].text.rstrip()
        if runs[-1].text:
            break
        runs.pop()


def _tidy(runs: list[Run]) -> None:
    """Takes out soft hyphens and doubled spaces, closes markers up to their word, and moves spaces out of styles."""
    tidy: list[Run] = []
    for run in runs:
        text = run.text.replace("\xad", "")
        if "  " in text or "\t" in text:
            text = _SPACES.sub(" ", text)
        if run.style & MARKER:
            _trim(tidy)
        elif tidy and tidy[-1].text[-1] == " ":
            text = text.lstrip(" ")
        core = text.strip(" ")
        if 0 < run.style < MARKER and core != text:
            parts = [
                Run(" " * (text[0] == " ")),
                Run(core, run.style),
                Run(" " * bool(core and text[-1] == " ")),
            ]
        else:
            run.text = text
            parts = [run]
        _extend(tidy, parts)
    runs[:] = tidy


def _extend(runs: list[Run], parts: Iterable[Run]) -> None:
    for part in parts:
        if runs and runs[-1].style == part.style < MARKER:
            runs[-1].text += part.text
        elif part.text:
            runs.append(part)


def _inline(run: Run) -> Inline:
    if not run.style:
        return run.text
    if run.style == _PAGE:
        return PageMark(run.text)
    if run.style & MARKER:
        return Marker(run.text, run.note)
    inline: Inline = run.text
    if run.style & (RAISED | LOWERED):
        inline = Styled("sup" if run.style & RAISED else "sub", (inline,))
    if run.style & ITALIC:
        inline = Styled("em", (inline,))
    return Styled("strong", (inline,)) if run.style & BOLD else inline
