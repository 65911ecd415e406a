"""Turns passages into the document's blocks, and keeps account of the lines that go into each."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from sgb import model
from sgb.pdf import languages
from sgb.pdf.amend.apply import named_role
from sgb.pdf.extract.records import IDS_A_LINE, IDS_A_PAGE, Line, text_of
from sgb.pdf.layout.numbers import BULLET, ITEM
from sgb.pdf.layout.spacing import leaves_room
from sgb.pdf.structure.levels import DEEPEST, HIGHEST
from sgb.pdf.structure.lists import is_sub_entry
from sgb.pdf.structure.records import Passage
from sgb.pdf.text.inlines import Setter
from sgb.pdf.tolerances import TIGHT_LINE
from sgb.pdf.wording import ABSTRACT, KEYWORDS, LEADER
from sgb.roles import Role

# The levels of a sidebar's title and of the headings within it.
SIDEBAR_TITLE, SIDEBAR_HEADING = 3, 4

# In ems: an item is nested if it is set in so much further than the one above.
NESTED = 0.7
# A heading's id has at most so many words.
ID_WORDS = 8
# In letters: the language of a shorter passage cannot be told.
SHORTEST_FOREIGN = 120

_KINDS: dict[Role, model.ParagraphKind] = {Role.LEAD: "lead", Role.BYLINE: "byline", Role.AUTHOR: "byline"}
_LISTS: dict[str, model.ListKind] = {"bibliography": "bibliography", "index": "index", "contents": "contents"}
_ATTRIBUTION = re.compile(r"\s*[—–]")
# A dash before a number may be its sign.
_MINUS = re.compile(r"\s*[–−-]\s*\d")


class Leaf(NamedTuple):
    """The lines that were set as one paragraph, heading, caption or cell, as far as they are its text."""

    block: str
    lines: Sequence[Line]


def without_start(line: Line, length: int) -> Line:
    """A line without the number or sign that the edition gives in another way."""
    spans = []
    for span in line.spans:
        if length < len(span.text):
            spans.append(replace(span, text=span.text[length:]) if length > 0 else span)
        length -= len(span.text)
    return replace(line, spans=tuple(spans) or (replace(line.spans[0], text=" ", style=0),))


class Composer:
    """It is called in the edition's order, as its setter must be."""

    def __init__(self, setter: Setter, labels: Mapping[int, str], language: str, shift: int) -> None:
        """`labels` are those of all pages. Headings go `shift` levels down."""
        self.leaves: list[Leaf] = []
        self.provenance: list[model.Origin] = []
        self._setter, self._labels, self._language, self._shift = setter, labels, language, shift
        self._ids: Counter[str] = Counter()

    def id_of(self, number: int, prefix: str = "b") -> str:
        """By the page, and the place on it of a line or a picture."""
        line, part = divmod(number % IDS_A_PAGE, IDS_A_LINE)
        return f"{prefix}-{self._labels[number // IDS_A_PAGE]}-{line}" + (f"-{part}" if part else "")

    def set(
        self, block: str, lines: Sequence[Line], marks: bool = True, heading: bool = False
    ) -> model.Inlines:
        self.leaves.append(Leaf(block, lines))
        return self._setter.inlines(lines, marks, heading) if lines else ()

    def trace(self, block: str, passage: Passage) -> None:
        lines, verdict = tuple([line.id for line in passage.lines]), passage.verdict
        self.provenance.append(
            model.Origin(block, lines, named_role(passage), verdict.margin, verdict.evidence)
        )

    def paragraph(
        self, passage: Passage, marks: bool = True, kind: model.ParagraphKind | None = None, skip: int = 0
    ) -> model.Paragraph:
        """`skip` is the length of a label at its start."""
        lines, block = passage.lines, self.id_of(passage.lines[0].id)
        self.trace(block, passage)
        if passage.listed == "contents":
            lines = tuple(map(_without_leader, lines))
        content = self.set(block, (without_start(lines[0], skip), *lines[1:]) if skip else lines, marks)
        kind = kind or _KINDS.get(passage.role, "body")
        language = self._foreign(content) if passage.role in (Role.QUOTE, Role.ABSTRACT) else ""
        if passage.role is Role.ABSTRACT and KEYWORDS.match(lines[0].text):
            kind = "keywords"
        return model.Paragraph(
            content, kind, block, language, "" if passage.role is Role.NOTE else passage.label
        )

    def of_abstract(self, passage: Passage) -> model.Block:
        labels = ABSTRACT.fullmatch(text_of(passage.lines))
        return self._heading(HIGHEST, passage) if labels else self.paragraph(passage)

    def _foreign(self, content: model.Inlines) -> str:
        text = model.plain(content)
        found = languages.detect(text) if len(text) > SHORTEST_FOREIGN else ""
        return found if found != self._language.partition("-")[0] else ""

    def text(self, passages: Sequence[Passage]) -> Iterator[tuple[model.Block, list[Passage]]]:
        """Each block with its passages. The items of a list make one, as do the paragraphs of a quotation."""
        opens = True
        for (kind, _), group in groupby(passages, _kind):
            own = list(group)
            if kind == "prose":
                for passage in own:
                    yield self._single(passage, passage is passages[0]), [passage]
                    opens = passage.role in (Role.TITLE, Role.AUTHOR)
                continue
            if kind == "quote":
                yield self._quote(own, opens), own
            else:
                yield self._list(own) if kind == "item" else self._entries(own), own
                opens = False

    def _single(self, passage: Passage, first: bool) -> model.Block:
        if passage.role is Role.TITLE:
            return self._heading(HIGHEST, passage)
        if passage.role is Role.SIDEBAR_TITLE or (passage.role is Role.HEADING and passage.group):
            return self._heading(SIDEBAR_TITLE if first else SIDEBAR_HEADING, passage)
        if passage.role in (Role.HEADING, Role.NOTES_HEADING):
            return self._heading(min(max(passage.level, HIGHEST) + self._shift, DEEPEST), passage)
        return self.paragraph(passage)

    def _heading(self, level: int, passage: Passage) -> model.Heading:
        content = self._setter.inlines(passage.lines, heading=True)
        plain = unicodedata.normalize("NFKD", model.plain(content).lower()).encode("ascii", "ignore").decode()
        slug = "s-" + "-".join(re.findall("[a-z0-9]+", plain)[:ID_WORDS])
        self._ids[slug] += 1
        block = slug if self._ids[slug] == 1 else f"{slug}--{self._ids[slug]}"
        self.leaves.append(Leaf(block, passage.lines))
        self.trace(block, passage)
        return model.Heading(level, content, block)

    def _quote(self, group: list[Passage], epigraph: bool) -> model.Quote:
        blocks: list[model.Block] = []
        verses = [len(passage.lines) == 1 and passage.shape == "prose" for passage in group]
        for is_item, run in groupby(enumerate(group), lambda found: found[1].shape == "item"):
            if is_item:
                blocks.append(self._list([passage for _, passage in run]))
                continue
            for position, passage in run:
                signs = position == len(group) - 1 > 0 and _ATTRIBUTION.match(passage.lines[0].text)
                near = [
                    n
                    for n in (position - 1, position)
                    if 0 <= n < len(group) - 1 and verses[n] and verses[n + 1]
                ]
                verse = any(_is_verse(group[n].lines[0], group[n + 1].lines[0]) for n in near)
                blocks.append(
                    self.paragraph(passage, kind="attribution" if signs else "verse" if verse else "body")
                )
        return model.Quote(tuple(blocks), epigraph, self.id_of(group[0].lines[0].id, "q"))

    def _entries(self, group: list[Passage]) -> model.ItemList:
        first = group[0]
        kind = _LISTS.get(first.listed, "index" if first.shape == "register" else "entries")
        if first.listed in ("index", "contents"):
            return self._nested(group, kind)
        entries: list[list[model.Blocks]] = []
        nests = not is_sub_entry(first.lines[0]) and not first.listed
        for passage in group:
            if not (nests and is_sub_entry(passage.lines[0])):
                entries.append([])
            entries[-1].append((self.paragraph(passage, kind="entry"),))
        items = (
            (*entry, model.ItemList(tuple(below), "entries")) if below else entry for entry, *below in entries
        )
        return model.ItemList(tuple(items), kind, id=self.id_of(first.lines[0].id, "l"))

    def _nested(self, group: list[Passage], kind: model.ListKind) -> model.ItemList:
        items: list[model.Blocks] = [
            (
                self.paragraph(item, kind="entry"),
                *([self._nested(below, kind if kind == "contents" else "entries")] if below else []),
            )
            for item, *below in _by_indent(group)
        ]
        return model.ItemList(tuple(items), kind, id=self.id_of(group[0].lines[0].id, "l"))

    def _list(self, group: list[Passage]) -> model.ItemList:
        items = _by_indent(group)
        starts = ["".join(span.text for span in item[0].lines[0].spans) for item in items]
        labels = [found for text in starts if (found := BULLET.match(text) or ITEM.match(text))]
        signs = [label[1] for label in labels]
        start = int(signs[0][:-1]) if signs and re.fullmatch(r"[0-9]+\.", signs[0]) else 1
        numbers = signs == [f"{start + n}." for n in range(len(items))]
        bullets = len(signs) == len(items) and all(len(sign) == 1 for sign in signs)
        bullets = bullets and not any(map(_MINUS.match, starts))
        # Other labels, such as "(a)", stay as printed.
        skips = [label.end() for label in labels] if numbers or bullets else [0] * len(items)
        blocks: tuple[model.Blocks, ...] = tuple(
            (self.paragraph(item, skip=skip), *([self._list(below)] if below else []))
            for (item, *below), skip in zip(items, skips, strict=True)
        )
        kind: model.ListKind = "numbers" if numbers else "bullets" if bullets else "entries"
        return model.ItemList(blocks, kind, start if numbers else 1, self.id_of(group[0].lines[0].id, "l"))


def _without_leader(line: Line) -> Line:
    return replace(line, spans=tuple(replace(span, text=LEADER.sub(" ", span.text)) for span in line.spans))


def _by_indent(group: Sequence[Passage]) -> list[list[Passage]]:
    """Each item with those that are nested in it."""
    items: list[list[Passage]] = []
    for passage in group:
        line = passage.lines[0]
        if items and line.inset > items[-1][0].lines[0].inset + NESTED * line.size:
            items[-1].append(passage)
        else:
            items.append([passage])
    return items


def _is_verse(above: Line, line: Line) -> bool:
    return (
        leaves_room(above, line) or line.text[0].isupper()
    ) and 0 < line.y - above.y < TIGHT_LINE * line.size


def _kind(passage: Passage) -> tuple[str, str]:
    if passage.role is Role.QUOTE:
        return "quote", ""
    return passage.shape, passage.listed
