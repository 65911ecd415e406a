"""Frames with their final roles in, the document's blocks out."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise, takewhile
from operator import attrgetter

from sgb import model
from sgb.pdf import lists, paragraphs
from sgb.pdf.flow import Flow, Sidebar
from sgb.pdf.gauge import LARGEST_INDENT
from sgb.pdf.inlines import Context, Setter
from sgb.pdf.labels import take_off
from sgb.pdf.notes import PrintedNote
from sgb.pdf.numbering import numbering_depth
from sgb.pdf.page import Frame, Illustration, Line, Passage, TableCell, same_size
from sgb.roles import HEADING_LEVELS, Role


class Composer:
    """Turns lines into blocks. It is called in the edition's order, as its setter must be."""

    def __init__(self, setter: Setter, frames: Iterable[Frame]) -> None:
        self.passages: list[Passage] = []
        self._setter = setter
        self._ids: Counter[str] = Counter()
        by_type: dict[tuple[Role, int], list[Line]] = {}
        for frame in frames:
            by_type.setdefault(_type(frame.lines[0]), []).extend(frame.lines)
        self._habits = cache(lambda key: paragraphs.habits_of(by_type.get(key, []), setter.spaces))

    def main(self, flow: Flow) -> model.Blocks:
        blocks: list[model.Block] = []
        waiting = list(flow.floats.get(None, ()))
        for group in self._groups(flow.lines):
            blocks.append(self._block(group))
            if flow.floats:
                waiting += (
                    item for passage in group for line in passage.lines for item in flow.floats.get(line, ())
                )
            # A box must not part a heading from its text.
            if waiting and group[0].role not in HEADING_LEVELS and group[0].role is not Role.BYLINE:
                blocks += (block for item in waiting for block in self._float(item))
                waiting = []
        return (*blocks, *(block for item in waiting for block in self._float(item)))

    def plain(self, lines: Sequence[Line], marks: bool) -> model.Blocks:
        """Front matter: paragraphs and nothing else."""
        return tuple(
            model.Paragraph(self._setter.inlines(p.lines, "entry", marks)) for p in self._split(lines)
        )

    def note(self, note: PrintedNote, marks: bool) -> model.Note:
        parts = [note.lines[:1]]
        for above, line in pairwise(note.lines):
            if paragraphs.opens_in_note(above, line, self._setter.spaces):
                parts.append([])
            parts[-1].append(line)
        blocks = [model.Paragraph(self._setter.inlines(part, "note", marks)) for part in parts]
        return model.Note(note.id, note.label, tuple(blocks))

    def _split(self, lines: Sequence[Line]) -> list[Passage]:
        """A change of role or size ends a paragraph, unless an editor has joined the two."""
        changes = [
            position
            for position, (above, line) in enumerate(pairwise(lines), 1)
            if (
                line.role is not above.role
                or (line.size != above.size and not same_size(line.size, above.size))
            )
            and line.opens is not False
        ]
        parts = (lines[start:end] for start, end in pairwise([0, *changes, len(lines)]) if lines)
        return [passage for part in parts for passage in paragraphs.split(part, self._habits(_type(part[0])))]

    def _groups(self, lines: Sequence[Line]) -> Iterator[list[Passage]]:
        """Passages that make one block: the items of a list, the paragraphs of a quotation."""
        passages = self._split(lines)
        self.passages += passages
        for kind, group in groupby(passages, _kind):
            if kind == "prose":
                yield from ([passage] for passage in group)
            else:
                yield list(group)

    def _block(self, group: list[Passage], title: Line | None = None) -> model.Block:
        first = group[0]
        kind = _kind(first)
        if kind == "item":
            return self._list(group)
        if kind in ("entry", "register"):
            return self._entries(group)
        if kind == "quote":
            return model.Quote(
                tuple(model.Paragraph(self._setter.inlines(passage.lines)) for passage in group)
            )
        if first.role in HEADING_LEVELS:
            level = max(HEADING_LEVELS[first.role], min(1 + numbering_depth(first.lines[0].text), 4))
            return self._heading(level, first)
        if first.role is Role.SIDEBAR_TITLE:
            return self._heading(3 if first.lines[0] is title else 4, first)
        content = self._setter.inlines(first.lines)
        return model.Paragraph(
            content, "lead" if first.role is Role.LEAD else "byline" if first.role is Role.BYLINE else "body"
        )

    def _heading(self, level: int, passage: Passage) -> model.Heading:
        content = self._setter.inlines(passage.lines, "heading")
        plain = unicodedata.normalize("NFKD", model.plain(content).lower()).encode("ascii", "ignore").decode()
        slug = "s-" + "-".join(re.findall("[a-z0-9]+", plain)[:8])
        self._ids[slug] += 1
        return model.Heading(level, content, slug if self._ids[slug] == 1 else f"{slug}--{self._ids[slug]}")

    def _entries(self, group: list[Passage]) -> model.ItemList:
        context: Context = "register" if group[0].shape == "register" else "entry"
        entries: list[list[model.Blocks]] = []
        nests = not lists.is_sub_entry(group[0].lines[0])
        for passage in group:
            if not (nests and lists.is_sub_entry(passage.lines[0])):
                entries.append([])
            entries[-1].append((model.Paragraph(self._setter.inlines(passage.lines, context), "entry"),))
        items: Iterable[model.Blocks] = (
            (*entry, model.ItemList(tuple(below), "entries")) if below else entry for entry, *below in entries
        )
        return model.ItemList(tuple(items), "index" if context == "register" else "entries")

    def _list(self, group: list[Passage]) -> model.ItemList:
        def inset(passage: Passage) -> float:
            return passage.lines[0].x0 - passage.lines[0].left

        items: list[list[Passage]] = []
        for passage in group:
            if (
                items
                and inset(passage) > inset(group[0]) + 1.2 * passage.lines[0].size
                and passage.lines[0].left == items[-1][0].lines[0].left
            ):
                items[-1].append(passage)
            else:
                items.append([passage])
        starts = ["".join(span.text for span in item[0].lines[0].spans) for item in items]
        labels = [found for text in starts if (found := lists.BULLET.match(text) or lists.ITEM.match(text))]
        signs = [label[1] for label in labels]
        start = int(signs[0][:-1]) if signs and re.fullmatch(r"[0-9]+\.", signs[0]) else 1
        numbers = signs == [f"{start + n}." for n in range(len(items))]
        bullets = len(signs) == len(items) and all(len(sign) == 1 for sign in signs)
        # Other labels, such as "(a)", stay as printed.
        for item, label in zip(items, labels, strict=False) if numbers or bullets else ():
            take_off(item[0].lines[0], label.end())
        blocks: tuple[model.Blocks, ...] = tuple(
            (model.Paragraph(self._setter.inlines(item.lines)), *([self._list(below)] if below else []))
            for item, *below in items
        )
        return model.ItemList(
            blocks, "numbers" if numbers else "bullets" if bullets else "entries", start if numbers else 1
        )

    def _float(self, item: Sidebar | Illustration | Passage) -> Iterable[model.Block]:
        if isinstance(item, Passage):
            return [self._block(group) for group in self._groups(item.lines)]
        if isinstance(item, Sidebar):
            lines = _title_first(item.lines)
            return [model.Aside(tuple(self._block(group, lines[0]) for group in self._groups(lines)))]
        caption = self._text(item.caption, Role.CAPTION, marks=True)
        if item.rows:
            rows = (
                tuple(self._cell(cell, not position) for cell in row)
                for position, row in enumerate(item.rows)
            )
            return [model.Table(tuple(rows), caption)]
        labels = sorted((line for line in item.lines if line.role is Role.LABEL), key=attrgetter("y", "x0"))
        words = " ".join(line.text for line in labels).replace("\xad", "").split()
        return [model.Figure((model.Image(item.file, " ".join(words)),), caption)]

    def _cell(self, cell: TableCell, header: bool) -> model.Cell:
        return model.Cell((model.Paragraph(self._text(cell.lines, Role.TABLE)),), header, cell.columns)

    def _text(self, lines: list[Line], role: Role, marks: bool = False) -> model.Inlines:
        # An editor may have taken some of them out.
        own = [line for line in lines if line.role is role]
        return self._setter.inlines(own, "entry", marks) if own else ()


def _type(line: Line) -> tuple[Role, int]:
    return line.role, round(line.size)


def _kind(passage: Passage) -> str:
    if passage.shape != "prose":
        return passage.shape
    lines = passage.lines
    set_in = len(lines) > 1 and all(
        0.8 * line.size < line.inset < LARGEST_INDENT * line.size for line in lines
    )
    return "quote" if passage.role is Role.QUOTE or (set_in and passage.role is Role.BODY) else "prose"


def _title_first(lines: list[Line]) -> list[Line]:
    """A byline above a sidebar's title goes below it."""
    bylines = list(takewhile(lambda line: line.role is Role.BYLINE, lines))
    title = list(takewhile(lambda line: line.role is Role.SIDEBAR_TITLE, lines[len(bylines) :]))
    return title + bylines + lines[len(bylines) + len(title) :]
