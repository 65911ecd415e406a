"""Takes a note. Returns the beginning of it that is shown in the margin, in runs that are set alike."""

from collections.abc import Iterator
from typing import NamedTuple

from sgb import model

# In characters. Longer notes would push those after them away from their markers.
LONGEST = 200


class Run(NamedTuple):
    text: str
    italic: bool = False
    link: model.Link | None = None


def margin_runs(note: model.Note) -> Iterator[Run]:
    first = note.blocks[0] if note.blocks else None
    is_paragraph = isinstance(first, model.Paragraph)
    room = LONGEST
    for run in _runs(first.content if isinstance(first, model.Paragraph) else (), False):
        if len(run.text) > room:
            yield run._replace(text=run.text[:room].rpartition(" ")[0])
            break
        room -= len(run.text)
        yield run
    else:
        if is_paragraph and len(note.blocks) == 1:
            return
    yield Run(" […]", link=model.Link(model.Place("note", note.id), ()))


def _runs(content: model.Inlines, italic: bool) -> Iterator[Run]:
    for inline in content:
        if isinstance(inline, str):
            yield Run(inline, italic)
        elif isinstance(inline, model.Styled) and inline.style in ("sup", "sub"):
            # Set on the line, the edition in "2001⁴" would become a digit of the year.
            yield Run(_shifted(model.plain(inline.content), inline.style), italic)
        elif isinstance(inline, model.Styled):
            yield from _runs(inline.content, italic or inline.style == "em")
        elif text := model.plain((inline,)):
            yield Run(text, italic, inline if isinstance(inline, model.Link) else None)


def _shifted(text: str, style: str) -> str:
    return text.translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹" if style == "sup" else "₀₁₂₃₄₅₆₇₈₉"))
