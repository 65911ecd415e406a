"""A page cut into blocks, with what its geometry shows of each."""

from typing import Literal

from sgb.pdf.extract.records import Box, Line, Page, Record

Place = Literal[
    "text", "contents", "glossary", "turned", "figure", "table", "formula",
    # These are found in the margins.
    "folio", "recurring", "margin-row", "line-number", "paragraph-number",
    "off-page", "duplicate", "stamp", "watermark",
]  # fmt: skip


class Cell(Record, frozen=True):
    # The ids of its lines.
    lines: tuple[int, ...]
    columns: int = 1
    rows: int = 1


class Region(Record, frozen=True):
    """A part of a page that is drawn apart from the text."""

    # Among the ids of lines, and like no line's.
    id: int
    kind: Literal["figure", "table", "formula", "box"]
    page: int
    box: Box
    rows: tuple[tuple[Cell, ...], ...] = ()
    # How many of a table's rows are its head.
    head: int = 1
    # A figure's alternative text in the PDF.
    description: str = ""
    # This figure is a table whose cells could not be told apart.
    unread: bool = False


class Block(Record, frozen=True):
    """Lines of one size, face and indent that stand directly below each other."""

    lines: tuple[Line, ...]
    box: Box
    place: Place = "text"
    region: Region | None = None
    # Blocks that no gap parts share the box of their frame.
    frame: Box | None = None
    # These are the first words of a line, set like a heading.
    run_in: bool = False


class Sheet(Record, frozen=True):
    page: Page
    blocks: tuple[Block, ...]
    regions: tuple[Region, ...] = ()
    # Its printed number, if it has one.
    folio: str = ""
