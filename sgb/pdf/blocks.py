"""Frames with their final roles in, the document's blocks out."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from sgb import model
from sgb.pdf import lists, paragraphs
from sgb.pdf.context import numbering_depth
from sgb.pdf.flow import Flow, Sidebar
from sgb.pdf.gauge import LARGEST_INDENT
from sgb.pdf.inlines import Context, Setter
from sgb.pdf.labels import take_off
from sgb.pdf.notes import PrintedNote
from sgb.pdf.page import Illustration, Line, Passage, same_size
from sgb.pdf.paragraphs import Habits
from sgb.roles import HEADING_LEVELS, Role


class Composer:
    """Turns lines into blocks. It is called in the edition's order, as its setter must be."""

    def __init__(self, setter: Setter, lines: Iterable[Line]) -> None:
        self.passages: list[Passage] = []
        self._setter = setter
        self._ids: Counter[str] = Counter()
        by_type: dict[tuple[Role, int], list[Line]] = {}
        for key, run in groupby(lines, _type):
            by_type.setdefault(key, []).extend(run)
        self._habits = {
            key: paragraphs.habits_of(found, setter.joiner.spaces) for key, found in by_type.items()
        }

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
        parts = [[note.lines[0]]]
        for above, line in pairwise(note.lines):
            short = above.right - above.x1 > max(
                0.45 * (above.right - above.left), 0.7 * line.size * len(line.text.split()[0])
            )
            if line.opens or (
                line.opens is None
                and short
                and above.ends_sentence
                and not (self._setter.joiner.spaces and above.text[-1] == " ")
            ):
                parts.append([])
            parts[-1].append(line)
        return model.Note(
            note.id,
            note.label,
            tuple(model.Paragraph(self._setter.inlines(part, "note", marks)) for part in parts),
        )

    def _split(self, lines: Sequence[Line]) -> list[Passage]:
        passages: list[Passage] = []
        start = 0
        for position, line in enumerate(lines):
            first = lines[start]
            if (
                line.role is not first.role
                or (line.size != first.size and not same_size(line.size, first.size))
            ) and line.opens is not False:
                passages += paragraphs.split(lines[start:position], self._habits.get(_type(first), Habits()))
                start = position
        if lines:
            passages += paragraphs.split(lines[start:], self._habits.get(_type(lines[start]), Habits()))
        return passages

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
        register = group[0].shape == "register"
        context: Context = "register" if register else "entry"
        items: list[tuple[model.Paragraph, list[model.Blocks]]] = []
        for passage in group:
            paragraph = model.Paragraph(self._setter.inlines(passage.lines, context), "entry")
            if items and lists.is_sub_entry(passage.lines[0]) and not lists.is_sub_entry(group[0].lines[0]):
                items[-1][1].append((paragraph,))
            else:
                items.append((paragraph, []))
        nested: Iterable[model.Blocks] = (
            (entry, model.ItemList(tuple(below), "entries")) if below else (entry,) for entry, below in items
        )
        return model.ItemList(tuple(nested), "register" if register else "entries")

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
        blocks = tuple(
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
            # A byline above the title goes below it.
            titles = next(
                (
                    [*run]
                    for role, run in groupby(item.lines, lambda line: line.role)
                    if role is not Role.BYLINE
                ),
                [],
            )
            titles = titles if titles and titles[0].role is Role.SIDEBAR_TITLE else []
            lines = (
                titles + [line for line in item.lines if line not in titles]
                if titles and titles[0] is not item.lines[0]
                else item.lines
            )
            return [model.Aside(tuple(self._block(group, lines[0]) for group in self._groups(lines)))]
        caption = self._text(item.caption, Role.CAPTION, marks=True)
        if item.rows:
            rows = tuple(
                tuple(
                    model.Cell(
                        (model.Paragraph(self._text(cell.lines, Role.TABLE)),), not position, cell.columns
                    )
                    for cell in row
                )
                for position, row in enumerate(item.rows)
            )
            return [model.Table(rows, caption)]
        labels = " ".join(
            " ".join(
                line.text
                for line in sorted(item.lines, key=lambda line: (line.y, line.x0))
                if line.role is Role.LABEL
            ).split()
        )
        return [model.Figure((model.Image(item.file, labels.replace("\xad", "")),), caption)]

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
        0.8 * line.size < line.x0 - line.left < LARGEST_INDENT * line.size for line in lines
    )
    return "quote" if passage.role is Role.QUOTE or (set_in and passage.role is Role.BODY) else "prose"
