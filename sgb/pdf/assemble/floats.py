"""Makes the blocks that float beside the text: sidebars, figures, formulas and tables."""

from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from sgb import model
from sgb.corrections import Correction
from sgb.pdf.amend.locate import CorrectionError
from sgb.pdf.assemble.blocks import Composer
from sgb.pdf.extract.records import Line, letters
from sgb.pdf.layout.records import Cell, Region
from sgb.pdf.structure.records import Passage
from sgb.pdf.wording import CAPTION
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
        # The lines that stand in a picture, each with its figure's id.
        self.labels: dict[int, str] = {}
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
        self.labels.update(dict.fromkeys((line.id for line in lines), block))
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
        if not (before and region and before.rows and region.rows) or _width(before.rows) != _width(
            region.rows
        ):
            return False
        if before.page == region.page and before.box.top < region.box.top:
            return False
        own, first = (_number(_captions(part)) for part in (group, parts[0]))
        return region.page - before.page < 2 and own in ("", first)

    def _table(self, parts: list[list[Passage]]) -> model.Table:
        first = self._regions[parts[0][0].group]
        block = self._composer.id_of(first.id, "t")
        captions = [caption for part in parts for caption in _captions(part)]
        named = [c for c in captions[:2] if CAPTION.match(c.lines[0].text) or c.lines[0].y < first.box.top][
            :1
        ]
        caption = self._text(block, named)
        rows: list[tuple[model.Cell, ...]] = []
        head = ""
        for part in parts:
            region = self._regions[part[0].group]
            lines = {
                line.id: line
                for passage in part
                if passage.role is not Role.CAPTION
                for line in passage.lines
            }
            for passage in part:
                if passage.role is not Role.CAPTION and passage.lines:
                    self._composer.trace(block, passage)
            own = letters("".join(lines[n].text for cell in region.rows[0] for n in cell.lines if n in lines))
            heads = region.head if not rows or own == head else 0
            head = head or own
            rows += (
                tuple(self._cell(block, cell, lines, n < heads) for cell in row)
                for n, row in enumerate(region.rows)
            )
            if lines:
                # What an editor has added to it.
                rows.append((self._cell(block, Cell(tuple(lines), _width(region.rows)), lines, False),))
        notes = tuple(self._composer.paragraph(part, marks=False) for part in captions if part not in named)
        return model.Table(tuple(rows), caption, notes, block)

    def _cell(self, block: str, cell: Cell, lines: dict[int, Line], header: bool) -> model.Cell:
        own = [lines.pop(number) for number in cell.lines if number in lines]
        return model.Cell(
            (model.Paragraph(self._composer.set(block, own, marks=False)),), header, cell.columns, cell.rows
        )


def _captions(group: Sequence[Passage]) -> list[Passage]:
    return [passage for passage in group if passage.role is Role.CAPTION]


def _number(captions: Sequence[Passage]) -> str:
    found = (CAPTION.match(caption.lines[0].text) for caption in captions)
    return next((match["number"] for match in found if match), "")


def _width(rows: Sequence[Sequence[Cell]]) -> int:
    return sum(cell.columns for cell in rows[0])
