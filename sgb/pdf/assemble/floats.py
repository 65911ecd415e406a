"""Makes the blocks that float beside the text: sidebars, figures, formulas and tables."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from sgb import model
from sgb.catalog.corrections import Correction
from sgb.pdf.amend.locate import CorrectionError
from sgb.pdf.assemble.blocks import Composer
from sgb.pdf.extract.records import Line
from sgb.pdf.layout.captions import number_of, opens_note
from sgb.pdf.layout.records import Cell, Region
from sgb.pdf.layout.tables import is_typed_rule
from sgb.pdf.structure.records import Passage
from sgb.roles import ILLUSTRATION, Role


class Picture(NamedTuple):
    # As seen from the edition.
    file: str
    region: Region


class Floats:
    def __init__(
        self,
        composer: Composer,
        regions: Mapping[int, Region],
        folder: str,
        corrections: Sequence[Correction],
    ) -> None:
        """The pictures' files go into `folder`."""
        self.pictures: list[Picture] = []
        # The lines that are not set as text, such as a picture's labels, each with its block's id.
        self.apart: dict[int, str] = {}
        self._composer, self._regions, self._folder = composer, regions, folder
        self._described = {
            c.text.strip().rpartition("/")[2]: c
            for c in corrections
            if c.action in ("describe", "decorative")
        }

    def check_described(self) -> None:
        names = {picture.file.rpartition("/")[2] for picture in self.pictures}
        for name in self._described.keys() - names:
            raise CorrectionError(self._described[name], "names a picture that the chapter does not have")

    def blocks(self, groups: Sequence[list[Passage]], labels: Mapping[int, str]) -> Iterator[model.Block]:
        """`groups` follow each other with no text between them."""
        merged: list[list[list[Passage]]] = []
        for group in groups:
            if merged and self._goes_on(merged[-1], group):
                merged[-1].append(group)
            else:
                merged.append([group])
        for parts in merged:
            group = parts[0]
            region = self._regions.get(group[0].group)
            if region and region.rows:
                yield self._table(parts)
            elif region:
                yield self._figure(region, group, labels)
            elif group[0].role in ILLUSTRATION:
                block = self._composer.id_of(group[0].lines[0].id, "f")
                yield model.Figure((), self._text(block, group), id=block)
            else:
                blocks = tuple(block for block, _ in self._composer.text(group))
                yield model.Aside(blocks, id=self._composer.id_of(group[0].lines[0].id, "a"))

    def _text(self, block: str, passages: Sequence[Passage]) -> model.Inlines:
        for passage in passages:
            self._composer.trace(block, passage)
        return (
            self._composer.set(block, [line for passage in passages for line in passage.lines])
            if passages
            else ()
        )

    def _figure(self, region: Region, group: list[Passage], pages: Mapping[int, str]) -> model.Figure:
        block, name = self._composer.id_of(region.id, "f"), f"figure-{len(self.pictures) + 1:03}.jpg"
        self.pictures.append(Picture(f"{self._folder}/{name}", region))
        lines = sorted(
            (line for part in group if part.role is not Role.CAPTION for line in part.lines),
            key=attrgetter("y", "x0"),
        )
        self.apart.update(dict.fromkeys((line.id for line in lines), block))
        words = " ".join(
            " ".join("".join(span.text for span in line.spans) for line in lines).replace("\xad", "").split()
        )
        given = self._described.get(name)
        if given and given.page.strip() != pages[region.page]:
            raise CorrectionError(
                given, f"names a picture that now stands on page {pages[region.page]}. It needs a look"
            )
        formula = region.kind == "formula"
        alt = (given.by or "") if given else words if formula else region.description
        image = model.Image(
            self.pictures[-1].file,
            alt,
            given is not None and given.action == "decorative",
            "" if formula else words,
        )
        return model.Figure((image,), self._text(block, _captions(group)), formula=formula, id=block)

    def _goes_on(self, parts: list[list[Passage]], group: list[Passage]) -> bool:
        """Whether a table is the rest of the one on the page or in the column before."""
        before, region = self._regions.get(parts[-1][0].group), self._regions.get(group[0].group)
        if not (before and region and before.rows and region.rows) or _width(before) != _width(region):
            return False
        if before.page == region.page and before.box.top < region.box.top:
            return False
        own, first = (_number(_captions(part)) for part in (group, parts[0]))
        return region.page - before.page <= 1 and own in ("", first)

    def _table(self, parts: list[list[Passage]]) -> model.Table:
        first = self._regions[parts[0][0].group]
        block = self._composer.id_of(first.id, "t")
        texts = [text for part in parts for caption in _captions(part) for text in _parted(caption)]
        numbered = [text for text in texts if number_of(text.lines[0])]
        named = (numbered or [text for text in texts if _is_above(text, first)])[:1]
        caption = self._text(block, named)
        rows: list[tuple[model.Cell, ...]] = []
        first_head = None
        for part in parts:
            region, lines = self._regions[part[0].group], self._cell_lines(block, part)
            head = [n for row in region.rows[: region.head] for cell in row for n in cell.lines if n in lines]
            words = [lines[n].text.strip() for n in head]
            # The head is given once, however often it is printed.
            repeated = words == first_head
            self.apart.update((lines.pop(n).id, block) for n in head if repeated)
            rows += (
                tuple(self._cell(block, cell, lines, first_head is None and n < region.head) for cell in row)
                for n, row in enumerate(region.rows)
                if not (repeated and n < region.head)
            )
            first_head = words if first_head is None else first_head
            if lines:
                # What an editor has added to it.
                rows.append((self._cell(block, Cell(tuple(lines), _width(region)), lines, False),))
        notes = tuple(self._composer.paragraph(text) for text in texts if text not in named)
        return model.Table(tuple(rows), caption, notes, block)

    def _cell_lines(self, block: str, part: Sequence[Passage]) -> dict[int, Line]:
        """A table's lines by their ids. Rows of dots are its rules."""
        own = [passage for passage in part if passage.role is not Role.CAPTION and passage.lines]
        for passage in own:
            self._composer.trace(block, passage)
        lines = [line for passage in own for line in passage.lines]
        self.apart.update((line.id, block) for line in lines if is_typed_rule(line))
        return {line.id: line for line in lines if line.id not in self.apart}

    def _cell(self, block: str, cell: Cell, lines: dict[int, Line], header: bool) -> model.Cell:
        own = [lines.pop(number) for number in cell.lines if number in lines]
        return model.Cell((model.Paragraph(self._composer.set(block, own)),), header, cell.columns, cell.rows)


def _captions(group: Sequence[Passage]) -> list[Passage]:
    """Lines on their side follow each other across the page."""
    return [
        replace(passage, lines=tuple(sorted(passage.lines, key=_across)))
        for passage in group
        if passage.role is Role.CAPTION
    ]


def _across(line: Line) -> float:
    return {90: line.x0, 270: -line.x0}.get(line.turn, 0)


def _parted(caption: Passage) -> Iterator[Passage]:
    """A table's caption and each of its notes."""
    lines = caption.lines
    starts = [n for n, line in enumerate(lines) if n and opens_note(line)]
    return (replace(caption, lines=lines[start:end]) for start, end in pairwise([0, *starts, len(lines)]))


def _is_above(text: Passage, table: Region) -> bool:
    return text.page == table.page and text.lines[0].y < table.box.top


def _number(captions: Sequence[Passage]) -> str:
    return next(filter(None, (number_of(caption.lines[0]) for caption in captions)), "")


def _width(table: Region) -> int:
    return sum(cell.columns for cell in table.rows[0])
