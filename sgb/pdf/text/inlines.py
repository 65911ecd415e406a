"""Joins a paragraph's lines into running text, with italics, markers, links and page marks."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sgb.model import Inlines
from sgb.pdf.extract.records import ANCHOR, BOLD, ITALIC, LOWERED, MARKER, RAISED, SMALL_CAPS, STRUCK, Line
from sgb.pdf.text import runs, urls
from sgb.pdf.text.hyphenation import SPACE, Joiner
from sgb.pdf.text.runs import CLOSING, PAGE, Run


class Guess(NamedTuple):
    """A line break that the page does not settle: the words at it, and what we made of them."""

    above: Line
    line: Line
    before: str
    after: str
    joined: str


class Setter:
    """Sets a chapter's paragraphs. They must come in the edition's order: it marks each change of page."""

    def __init__(
        self, joiner: Joiner, labels: Mapping[int, str], notes: Mapping[str, str], bold: bool
    ) -> None:
        """`labels` are those of the edition's pages, and `notes` the ids of its notes by their markers'
        targets.
        """
        self.guesses: list[Guess] = []
        self._joiner, self._labels, self._notes = joiner, labels, notes
        self._styles = ITALIC | RAISED | LOWERED | MARKER | SMALL_CAPS | STRUCK | (BOLD if bold else 0)
        self._page = -1
        self._blank: list[int] = []

    def expect(self, pages: Iterable[int]) -> None:
        """Names the pages that have text to carry their mark. Any other gets its mark with the next."""
        self._blank = sorted(set(self._labels).difference(pages), reverse=True)

    def last_marks(self) -> Inlines:
        """The marks of pages without text at the very end."""
        return runs.as_inlines(self._marks(max(self._labels) + 1), [])

    def inlines(self, lines: Sequence[Line], marks: bool = True, heading: bool = False) -> Inlines:
        found = self._runs(lines, marks)
        if len(found) == 1 and not found[0].style and not found[0].target:
            text = runs.tidied(found)[0].text
            return runs.as_inlines([Run(text)], [] if heading else urls.addresses(text))
        # A style that all of it has is the block's own.
        plain = BOLD | SMALL_CAPS if heading else BOLD * all(run.style & (BOLD | PAGE) for run in found)
        for run in found:
            if run.style & MARKER:
                run.target = self._notes.get(run.target, "")
                run.style = MARKER if run.target else RAISED
            run.style &= ~plain
        found = runs.tidied(found)
        if heading:
            return runs.as_inlines(found, [])
        linked = runs.printed_addresses(found)
        if any(run.target for run in found if run.style < MARKER):
            linked += runs.annotated(found, linked)
        return runs.as_inlines(found, linked)

    def _runs(self, lines: Sequence[Line], marks: bool) -> list[Run]:
        done: list[Run] = []
        pending: list[Run] = []
        spaced, above, styles = False, lines[0], self._styles
        for line in lines:
            if marks and line.page != self._page and line.page in self._labels:
                pending += self._marks(line.page)
            span = line.spans[0]
            if len(line.spans) > 1 or span.style & ANCHOR or span.target or not (text := span.text.strip()):
                new, ends_spaced = runs.of_line(line, styles)
                if not new:
                    continue
            elif (
                not pending
                and done
                and (last := done[-1]).style == span.style & styles < RAISED
                and not last.target
                and text[0] != "—"
                and (
                    (end := last.text[-1]) == "\xad"
                    or (spaced and end not in "-‐‑–−—/" and "/" not in text)
                    or (end.isalpha() and not self._in_address(last))
                )
            ):
                # Nine lines in ten go on in the same style after a plain break.
                last.text += text if end == "\xad" else " " + text
                spaced, above = span.text[-1].isspace(), line
                continue
            else:
                new, ends_spaced = [Run(text, span.style & styles)], span.text[-1].isspace()
            in_word = bool(done) and self._join(done, spaced, new[0], above, line)
            if pending:
                pending = _place(pending, new, in_word)
            runs.extend(done, new)
            spaced, above = ends_spaced, line
        return done + pending

    @staticmethod
    def _in_address(run: Run) -> bool:
        return not run.text[run.text.rfind(" ") + 1 :].isalpha()

    def _join(self, done: list[Run], spaced: bool, first: Run, above: Line, line: Line) -> bool:
        """Closes the break before a line, and says whether a word runs across it."""
        last = done[-1]
        follows_anchor = line.spans[0].style & ANCHOR and first.text[0] in CLOSING
        if first.style & MARKER or follows_anchor or last.text[-1] == "\xad":
            return True
        join = SPACE
        before, after = runs.last_word(done), first.text.partition(" ")[0].replace("\xad", "")
        if last.style < RAISED and before and after:
            join = self._joiner.join(before, spaced, after)
            if join.guessed:
                joined = before[: len(before) - join.cut] + join.glue + after
                self.guesses.append(Guess(above, line, before, after, joined))
        if join.cut:
            last.text = last.text[:-1]
        if join.glue and last.style < RAISED:
            last.text += " "
        elif join.glue:
            done.append(Run(" "))
        return not join.glue

    def _marks(self, page: int) -> list[Run]:
        pages = {page}
        while self._blank and self._blank[-1] <= page:
            pages.add(self._blank.pop())
        self._page = page
        return [Run(self._labels[index], PAGE) for index in sorted(pages) if index in self._labels]


def _place(marks: list[Run], line: list[Run], in_word: bool) -> list[Run]:
    """Puts page marks before the first whole word of a line. Returns those that must wait for the next."""
    if not in_word:
        line[:0] = marks
        return []
    for position, run in enumerate(line):
        start, space, rest = run.text.partition(" ")
        if space:
            parts = [Run(start + space, run.style, run.target), *marks, Run(rest, run.style, run.target)]
            line[position : position + 1] = [part for part in parts if part.text]
            return []
    return marks
