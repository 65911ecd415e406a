"""Makes a chapter for review: its edition, with the printed lines that each block comes from."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import yaml

from sgb import edition, model
from sgb.catalog import Source
from sgb.corrections import Correction
from sgb.findings import Finding
from sgb.pdf import amend, textlayer
from sgb.roles import Role


class PrintedLine(NamedTuple):
    id: int
    box: tuple[float, float, float, float]
    text: str
    role: Role
    kept: bool
    block: str
    style: str
    margin: float
    evidence: tuple[str, ...]
    hidden: str


class PrintedPage(NamedTuple):
    number: int
    label: str
    width: float
    height: float
    lines: tuple[PrintedLine, ...]


class Made(NamedTuple):
    files: dict[str, bytes]
    findings: list[Finding]
    sha256: str
    document: model.Document
    pages: tuple[PrintedPage, ...]
    address: Callable[..., dict[str, str | int]]
    line_of: Callable[[Finding], int]


def make(source: Source) -> Made:
    made = edition.make(source)
    ids = {line: page.number * 100_000 + n for page in made.pages for n, line in enumerate(page.lines)}
    lines = {number: line for line, number in ids.items()}

    def address(line_id: int, quotation: str = "", earlier: int = 0) -> dict[str, str | int]:
        return amend.address(made.pages[lines[line_id].page], lines[line_id], quotation)

    def line_of(finding: Finding) -> int:
        if finding.correction:
            with suppress(amend.CorrectionError):
                return ids[
                    amend.locate(made.pages, Correction(**yaml.safe_load(finding.correction)[0])).lines[0]
                ]
        return 0

    pages = tuple(
        PrintedPage(
            page.number,
            page.label,
            page.width,
            page.height,
            tuple(
                PrintedLine(
                    ids[line],
                    line.box,
                    line.text,
                    line.role,
                    line.kept,
                    "",
                    f"{line.font} {line.size:g}",
                    0,
                    (),
                    "",
                )
                for line in page.lines
            ),
        )
        for page in made.pages
    )
    return Made(made.files, made.findings, made.sha256, made.document, pages, address, line_of)


def page_pictures(pdf: Path, pages: Sequence[PrintedPage], dpi: int) -> Iterator[bytes]:
    return textlayer.page_pictures(pdf, [page.number for page in pages], dpi)


def page_picture(pdf: Path, page: PrintedPage, dpi: int) -> bytes:
    [picture] = page_pictures(pdf, [page], dpi)
    return picture
