"""Takes a document and its links. Returns the document with the links in place."""

from collections import defaultdict
from itertools import count

from msgspec.structs import replace

from sgb import model
from sgb.enrich.facts import Connection, Links
from sgb.enrich.passages import WRAPPERS, rewrite, width


def apply(document: model.Document, links: Links) -> model.Document:
    if not (links.connections or links.anchors):
        return document
    connections = defaultdict(list)
    for connection in links.connections:
        connections[connection.span.passage].append(connection)
    anchors, numbers = dict(links.anchors), count()

    def visit(content: model.Inlines, *_: object) -> model.Inlines:
        number = next(numbers)
        # From the end, so that the stretch before each link is still in one piece.
        for connection in reversed(connections.get(number, ())):
            content = _linked(content, connection.span.start, connection.span.end, connection)
        return (model.Anchor(anchors[number]), *content) if number in anchors else content

    return rewrite(document, visit)


def _linked(content: model.Inlines, start: int, end: int, connection: Connection) -> model.Inlines:
    """Links a stretch of the content, unless it touches a link or a marker: links cannot nest."""
    offset = 0
    for position, inline in enumerate(content):
        after = offset + width(inline)
        if after > start:
            if end <= after and (parts := _inside(inline, start - offset, end - offset, connection)):
                return (*content[:position], *parts, *content[position + 1 :])
            break
        offset = after
    before, rest = _cut(content, start)
    middle, behind = _cut(rest, end - start)
    # A marker at the cut belongs to the word before it.
    while middle and not width(middle[0]):
        before, middle = (*before, middle[0]), middle[1:]
    if not middle or _holds_link(middle):
        return content
    return (*before, model.Link(connection.target, middle, connection.title), *behind)


def _inside(inline: model.Inline, start: int, end: int, connection: Connection) -> model.Inlines:
    """What takes the place of an inline that holds the whole stretch. Empty if it must be cut instead."""
    if isinstance(inline, str):
        link = model.Link(connection.target, (inline[start:end],), connection.title)
        return tuple(filter(None, (inline[:start], link, inline[end:])))
    # A link within a superscript is what a note's marker looks like, to readers and to programs.
    if isinstance(inline, model.Foreign) or (isinstance(inline, model.Styled) and inline.style != "sup"):
        return (replace(inline, content=_linked(inline.content, start, end, connection)),)
    return ()


def _cut(content: model.Inlines, at: int) -> tuple[model.Inlines, model.Inlines]:
    for position, inline in enumerate(content):
        if at == 0:
            return content[:position], content[position:]
        if at < (size := width(inline)):
            halves: tuple[model.Inline, model.Inline]
            if isinstance(inline, str):
                halves = inline[:at], inline[at:]
            else:
                assert isinstance(inline, WRAPPERS)
                first, second = _cut(inline.content, at)
                halves = replace(inline, content=first), replace(inline, content=second)
            return (*content[:position], halves[0]), (halves[1], *content[position + 1 :])
        at -= size
    return content, ()


def _holds_link(content: model.Inlines) -> bool:
    return any(
        isinstance(inline, (model.Link, model.Marker))
        or (isinstance(inline, WRAPPERS) and _holds_link(inline.content))
        for inline in content
    )
