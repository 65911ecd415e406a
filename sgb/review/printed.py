"""Makes a chapter for review: its edition, with the printed lines that each block comes from."""

from pathlib import Path

from sgb import edition
from sgb.catalog import Source
from sgb.findings import Finding
from sgb.pdf.account import PrintedLine, PrintedPage
from sgb.pdf.reader import page_pictures

__all__ = ["Made", "PrintedLine", "PrintedPage", "make", "page_picture", "page_pictures"]


class Made(edition.Edition):
    def line_of(self, finding: Finding) -> int:
        return finding.line or 0


def make(source: Source) -> Made:
    made = edition.make(source)
    return Made(made.files, made.findings, made.sha256, made.document, made.reading)


def page_picture(pdf: Path, page: PrintedPage, dpi: int) -> bytes:
    [picture] = page_pictures(pdf, [page], dpi)
    return picture
