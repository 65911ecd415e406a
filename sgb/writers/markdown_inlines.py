"""Inline content to Markdown, and the anchors and note labels that a file hands out on the way."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape as escape_html
from itertools import groupby
from operator import attrgetter
from typing import Any
from urllib.parse import quote

from sgb.model import (
    Anchor,
    Code,
    Foreign,
    Image,
    Inline,
    Link,
    Marker,
    Math,
    Note,
    PageMark,
    Place,
    Ruby,
    Styled,
)
from sgb.writers.markdown_text import address, code_span, escape, flanks, formula

# Stands on both sides of an id until every file's anchors are known. No text can hold it.
PENDING = "\0"
_DELIMITERS = {"em": "*", "strong": "**", "del": "~~"}
_SPACES = re.compile("  +")
_AUTOLINK = re.compile(r"https?://[^\s<>&|\\`$]+")


class Names:
    """Hands out names that differ from all earlier ones, by GitHub's rule for repeated headings."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._repeats: Counter[str] = Counter()

    def claim(self, wish: str) -> str:
        name = wish
        while name.lower() in self._taken:
            self._repeats[wish] += 1
            name = f"{wish}-{self._repeats[wish]}"
        self._taken.add(name.lower())
        return name


class InlineWriter:
    def __init__(self, notes: Sequence[Note], image_folder: str) -> None:
        self.image_folder = image_folder
        self.names = Names()
        # The fragment that leads to each id of the document.
        self.fragments: dict[str, str] = {}
        labels = Names()
        self.labels = {
            note.id: labels.claim(note.label if note.label.isalnum() else str(number))
            for number, note in enumerate(notes, 1)
        }
        self.cited: set[str] = set()

    def line(self, content: Sequence[Inline]) -> str:
        """Content for a place that has room for one line only."""
        return " ".join(filter(None, self.lines(content)))

    def lines(self, content: Sequence[Inline]) -> list[str]:
        return [line.strip(" ") for line in self._run(content, ()).strip().split("\n")]

    def anchor(self, id: str) -> str:
        self.fragments[id] = self._fragment(id)
        return f'<a id="{self.fragments[id]}"></a>'

    def _fragment(self, wish: str) -> str:
        return self.names.claim(re.sub(r"[^\w.-]", "-", wish))

    def _run(self, content: Sequence[Inline], styles: tuple[str, ...]) -> str:
        if len(content) == 1 and isinstance(only := content[0], str):
            return escape(only)
        parts: list[str] = []
        emphases: list[tuple[int, str]] = []
        for inline in _merged(content, styles):
            if isinstance(inline, str):
                text = escape(inline)
                # After a marker, these two would make it a link or a note's definition.
                if parts and text[0] in "(:" and parts[-1][-1] == "]":
                    text = "\\" + text
                _append(parts, text)
            elif isinstance(inline, (Code, Styled, Link)):
                self._span(inline, styles, parts, emphases)
            else:
                _append(parts, self._atom(inline, styles))
        for index, style in emphases:
            before = parts[index - 1][-1] if index else ""
            after = parts[index + 1][0] if index + 1 < len(parts) else ""
            parts[index] = _emphasis(style, parts[index][1:-1], before, after)
        return "".join(parts)

    def _span(
        self,
        span: Code | Styled | Link,
        styles: tuple[str, ...],
        parts: list[str],
        emphases: list[tuple[int, str]],
    ) -> None:
        """Write markup round some content. Spaces at its ends go outside, where Markdown needs them."""
        if isinstance(span, Code):
            text = span.text
        else:
            text = self._run(span.content, (*styles, span.style if isinstance(span, Styled) else "link"))
        core = text.strip()
        if not core:
            _append(parts, text)
            return
        if text[0] != core[0]:
            _append(parts, text[: text.index(core[0])])
        if isinstance(span, Code):
            _append(parts, code_span(core))
        elif isinstance(span, Link):
            _append(parts, _link(core, _href(span.target)))
        elif span.style in _DELIMITERS:
            # Its form depends on its neighbours, so it is settled once they are written.
            emphases.append((len(parts), span.style))
            parts.append(f"<{core}>")
        elif span.style == "small-caps":
            _append(parts, core)
        else:
            parts.append(f"<{span.style}>{core}</{span.style}>")
        if text[-1] != core[-1]:
            parts.append(text[len(text.rstrip()) :])

    def _atom(self, inline: Inline, styles: tuple[str, ...]) -> str:
        match inline:
            case Math(tex):
                return f"${formula(tex)}$"
            case Ruby(content, reading):
                return f"<ruby>{self._run(content, styles)}<rt>{escape(reading)}</rt></ruby>"
            case Foreign(language, content):
                return f'<span lang="{escape_html(language)}">{self._run(content, styles)}</span>'
            case Anchor(id):
                return self.anchor(id)
            case PageMark(label):
                return f'<a id="{self._fragment("page-" + label)}"></a>'
            case Marker(_, note):
                self.cited.add(note)
                return f"[^{self.labels[note]}]"
            case Image(src, alt):
                local = "" if "//" in src or src.startswith("data:") else self.image_folder
                return f"![{_bracketed(escape(' '.join(alt.split())))}]({address(local + src)})"
        return "\n"


def _merged(content: Iterable[Inline], styles: tuple[str, ...]) -> list[Inline]:
    """Join neighbours of one kind, whose delimiters would run together, and drop styles already in force."""
    merged: list[Inline] = []
    items = filter(None, _unwrapped(content, styles) if styles else content)
    for kind, group in groupby(items, type):
        run: list[Any] = list(group)
        if len(run) == 1 or kind not in (str, Code, Styled):
            merged += run
        elif kind is str:
            merged.append(_SPACES.sub(" ", text) if "  " in (text := "".join(run)) else text)
        elif kind is Code:
            merged.append(Code("".join(code.text for code in run)))
        else:
            for style, spans in groupby(run, attrgetter("style")):
                merged.append(Styled(style, tuple(item for span in spans for item in span.content)))
    return merged


def _unwrapped(content: Iterable[Inline], styles: tuple[str, ...]) -> Iterable[Inline]:
    for inline in content:
        if (isinstance(inline, Styled) and inline.style in _DELIMITERS and inline.style in styles) or (
            isinstance(inline, Link) and "link" in styles
        ):
            yield from _unwrapped(inline.content, styles)
        else:
            yield inline


def _append(parts: list[str], text: str) -> None:
    if parts and text:
        last = parts[-1][-1]
        if last == " " == text[0]:
            text = text[1:]
        elif last == "!" and text[0] == "[":
            parts[-1] = parts[-1][:-1] + "\\!"
        elif last == "$" and (text[0] == "$" or text[0].isdigit()) and not parts[-1].endswith("\\$"):
            # A formula does not end at a dollar sign that a digit or another dollar sign follows.
            text = " " + text
    if text:
        parts.append(text)


def _emphasis(style: str, text: str, before: str, after: str) -> str:
    """Asterisks where a parser is sure to pair them, and HTML elsewhere."""
    delimiter = _DELIMITERS[style]
    inner = text.strip("*")
    ambiguous = inner != text and ("*" in inner or not (text[0] == text[-1] == "*"))
    if (
        inner
        and not ambiguous
        and flanks(text[0], before)
        and flanks(text[-1], after)
        and "~" not in (before, after)
    ):
        return f"{delimiter}{text}{delimiter}"
    return f"<{style}>{text}</{style}>"


def _bracketed(text: str) -> str:
    return "\\" + text if text.startswith("^") else text


def _href(target: str | Place) -> str:
    if isinstance(target, str):
        return target
    file = quote(f"{target.section}.md") if target.section else ""
    return f"{file}#{'page-' if target.kind == 'page' else ''}{target.name}"


def _link(text: str, target: str) -> str:
    if target.startswith("#"):
        destination = f"{PENDING}{target[1:]}{PENDING}"
    elif text == escape(target) and _AUTOLINK.fullmatch(target):
        return f"<{target}>"
    else:
        destination = address(target)
    if "[^" in text.replace("\\[", ""):
        # Brackets cannot hold a marker.
        return f'<a href="{escape_html(destination)}">{text}</a>'
    return f"[{_bracketed(text)}]({destination})"
