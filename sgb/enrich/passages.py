"""Walks a document's runs of inline content in a fixed order, so that a number names each of them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from msgspec.structs import replace

from sgb import model

# Nothing is linked in a "label", such as a byline or a heading. A "division" is a heading of the top level.
Context = Literal[
    "label", "division", "text", "note", "entries", "bibliography", "index", "sub-entry", "contents"
]
# Takes a run of content, its context, and the note that holds it. Returns what stands in its place.
Visit = Callable[[model.Inlines, Context, model.Note | None], model.Inlines]
Holder = TypeVar("Holder", bound=model.Aside | model.Quote | model.Cell | model.Note | model.Definition)

# Stands for what has no text that could be linked, such as a formula.
OPAQUE = "\ufffc"
WRAPPERS = (model.Styled, model.Foreign, model.Link)
# A reader that goes by type alone gives plain entries below such a heading.
_WORKS = re.compile(r"(?i)\b(literatur|bibliogra(ph|f)|quellen|references\b)")
_QUOTED = re.compile(r'“[^“”]+”|„[^„“]+“|«[^«»]+»|‘[^‘]+?’(?!\w)|"[^"]+"')


@dataclass(slots=True)
class Passage:
    number: int
    context: Context
    note: model.Note | None
    # The page on which it starts. Empty in a note whose own page is not marked.
    page: str
    text: str = ""
    # The pages that begin in it, its superscripts, italics and markers, by their offsets in `text`.
    turns: list[tuple[int, str]] = field(default_factory=list)
    raised: list[tuple[int, int]] = field(default_factory=list)
    italics: list[tuple[int, int]] = field(default_factory=list)
    markers: list[tuple[int, str]] = field(default_factory=list)

    def page_at(self, offset: int) -> str:
        return next((page for start, page in reversed(self.turns) if start <= offset), self.page)

    def titles(self) -> list[tuple[int, int]]:
        """The stretches that are set as a title is: in quotation marks or in italics."""
        return sorted([*self.italics, *(quoted.span() for quoted in _QUOTED.finditer(self.text))])


def width(inline: model.Inline) -> int:
    """How many characters of a passage's text an inline takes."""
    if isinstance(inline, str):
        return len(inline)
    if isinstance(inline, WRAPPERS):
        return sum(map(width, inline.content))
    return 0 if isinstance(inline, (model.Marker, model.PageMark, model.Anchor)) else 1


def passages_of(document: model.Document) -> list[Passage]:
    passages: list[Passage] = []
    page, in_notes, division = "", False, document.title

    def visit(content: model.Inlines, context: Context, note: model.Note | None) -> model.Inlines:
        nonlocal page, in_notes, division
        if context == "division":
            division = model.plain(content)
        elif context == "entries" and _WORKS.search(division):
            context = "bibliography"
        if note and not in_notes:
            # Footnotes have no page marks, and must not pass for part of the last page.
            in_notes, page = True, page if passages and passages[-1].turns and document.notes_heading else ""
        passages.append(passage := Passage(len(passages), context, note, page))
        _read(content, passage)
        if passage.turns:
            page = passage.turns[-1][1]
        return content

    rewrite(document, visit)
    return passages


def _read(content: model.Inlines, passage: Passage) -> None:
    for inline in content:
        if isinstance(inline, str):
            passage.text += inline
        elif isinstance(inline, model.Marker):
            passage.markers.append((len(passage.text), inline.note))
        elif isinstance(inline, model.PageMark):
            passage.turns.append((len(passage.text), inline.label))
        elif isinstance(inline, WRAPPERS):
            start = len(passage.text)
            _read(inline.content, passage)
            if isinstance(inline, model.Styled) and inline.style == "sup":
                passage.raised.append((start, len(passage.text)))
            elif isinstance(inline, model.Styled) and inline.style == "em":
                # A page mark or a link may have cut the italics in two.
                goes_on = passage.italics and passage.italics[-1][1] == start
                passage.italics.append((passage.italics.pop()[0] if goes_on else start, len(passage.text)))
        else:
            passage.text += (" " if isinstance(inline, model.LineBreak) else OPAQUE) * width(inline)


def rewrite(document: model.Document, visit: Visit) -> model.Document:
    """The document with each run of content replaced by what `visit` returns for it."""
    return replace(
        document,
        front=_blocks(document.front, visit, "label"),
        abstract=_blocks(document.abstract, visit, "text"),
        blocks=_blocks(document.blocks, visit, "text"),
        notes_heading=document.notes_heading and visit(document.notes_heading, "label", None),
        notes=tuple([_within(note, visit, "note", note) for note in document.notes]),
    )


def _blocks(
    blocks: model.Blocks, visit: Visit, context: Context, note: model.Note | None = None
) -> model.Blocks:
    return tuple([_block(block, visit, context, note) for block in blocks])


def _within(node: Holder, visit: Visit, context: Context, note: model.Note | None) -> Holder:
    return replace(node, blocks=_blocks(node.blocks, visit, context, note))


def _block(block: model.Block, visit: Visit, context: Context, note: model.Note | None) -> model.Block:
    match block:
        case model.Paragraph():
            content = visit(block.content, context, note)
            return block if content is block.content else replace(block, content=content)
        case model.Heading():
            return replace(
                block, content=visit(block.content, "division" if block.level <= 2 else "label", note)
            )
        case model.Aside() | model.Quote():
            return _within(block, visit, context, note)
        case model.Definition():
            return _within(replace(block, term=visit(block.term, "label", note)), visit, context, note)
        case model.ItemList():
            inner = _list_context(block, context)
            return replace(block, items=tuple([_blocks(item, visit, inner, note) for item in block.items]))
        case model.Figure():
            return replace(block, caption=visit(block.caption, context, note))
        case model.Table():
            caption = visit(block.caption, context, note)
            rows = tuple(tuple(_within(cell, visit, context, note) for cell in row) for row in block.rows)
            return replace(
                block, caption=caption, rows=rows, notes=_blocks(block.notes, visit, context, note)
            )
        case _:
            return block


def _list_context(items: model.ItemList, outer: Context) -> Context:
    """A list within an index or a note is part of it, whatever its own kind."""
    if outer == "index":
        return "sub-entry"
    if outer != "text" or items.kind == "bullets" or items.kind == "numbers":
        return outer
    return items.kind
