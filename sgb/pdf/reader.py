"""Cuts one edition from a PDF's analysis: its document, its findings, and what became of each line."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from sgb import model
from sgb.findings import Finding
from sgb.pdf import account
from sgb.pdf.amend.apply import Unsure, amend
from sgb.pdf.amend.bench import Bench
from sgb.pdf.amend.locate import address, addresses
from sgb.pdf.analysis import Analysis
from sgb.pdf.assemble.document import compose
from sgb.pdf.assemble.notes import cut
from sgb.pdf.brief import Brief
from sgb.pdf.doubts.findings import Doubts
from sgb.pdf.extract.pictures import View, render
from sgb.pdf.extract.records import IDS_A_PAGE, Box
from sgb.pdf.structure.markers import Candidate, pair, strays
from sgb.pdf.structure.records import Passage
from sgb.pdf.text.vocabulary import Vocabulary
from sgb.roles import FURNITURE, ILLUSTRATION


class RangeError(Exception):
    """The manifest names pages that the PDF does not have."""


class Reading:
    def __init__(self, analysis: Analysis, brief: Brief) -> None:
        self.analysis, self.brief = analysis, brief
        self.pages = _range(analysis, brief)
        self.labels = _labels(analysis, self.pages, brief)
        self.passages = cut(analysis.passages, self.pages)
        self._bench = Bench(self.passages)
        self._unsure: list[Unsure] = []
        if brief.corrections or brief.styles:
            self._unsure = amend(
                self._bench,
                {self.labels[page]: page for page in sorted(self._page_indexes())},
                brief.styles,
                brief.corrections,
                self.is_kept,
            )
            self.passages = pair(self._bench.result(), analysis.settings.is_marker_font)
        self.kept = [passage for passage in self.passages if self.is_kept(passage)]
        self.made = compose(self.kept, analysis, self.pages, self.labels, vocabulary_of(analysis), brief)

    @property
    def document(self) -> model.Document:
        return self.made.document

    def is_kept(self, passage: Passage) -> bool:
        role = passage.role
        return role not in FURNITURE and (self.analysis.settings.illustrated or role not in ILLUSTRATION)

    @cached_property
    def strays(self) -> list[Candidate]:
        """The raised numbers that look like markers and lead to no note."""
        return strays(self.kept, self.analysis.settings.is_marker_font)

    def findings(self, texts: Iterable[str]) -> list[Finding]:
        """`texts` are those of the edition's paragraphs, headings, captions and cells, for the check that
        none is lost.
        """
        lost = account.lost_lines(self.kept, self.made, texts)
        return Doubts(self.analysis, self.pages, self.labels, self.passages, self.kept, self.address).find(
            self.made, self.strays, lost, self._unsure
        )

    def fates(self) -> Iterator[tuple[str, str, bool, str]]:
        labels = self.labels
        return (
            (labels[page], role, kept, text)
            for page, role, kept, text in account.fates(self.passages, set(self.kept))
        )

    def _page_indexes(self) -> set[int]:
        """The edition's pages, and those further on that hold its notes."""
        return {*self.pages, *(line.page for passage in self.passages for line in passage.lines)}

    def printed_pages(self) -> tuple[account.PrintedPage, ...]:
        pages = {index: self.analysis.pages[index] for index in self._page_indexes()}
        return account.printed_pages(pages, self.labels, self.passages, set(self.kept), self.made)

    def address(self, line: int, quotation: str = "", earlier: int = 0) -> dict[str, str | int]:
        """What a correction must say to mean the line with this id, or a quotation that starts in it."""
        page = line // IDS_A_PAGE
        rows = self._bench.rows_on(page)
        row = next(row for row in rows if row.line.id == line or line in row.line.pieces)
        return {"page": self.labels[page], **address(rows, row, quotation, earlier)}

    def addresses(self, line: int) -> dict[int, dict[str, str | int]]:
        """The address of each line on the page of this one, by its id."""
        page = line // IDS_A_PAGE
        found = addresses(self._bench.rows_on(page))
        return {row.line.id: {"page": self.labels[page], **place} for row, place in found}

    def pictures(self, pdf: Path) -> dict[str, bytes]:
        """By their files, as seen from the edition."""
        pages, pictures = self.analysis.pages, self.made.pictures
        views = tuple(
            View(pages[region.page].number, pages[region.page].turn, pages[region.page].origin, region.box)
            for _, region in pictures
        )
        rendered = _rendered(self.analysis, pdf, views) if views else ()
        return dict(zip((picture.file for picture in pictures), rendered, strict=True))


@lru_cache(maxsize=1)
def _rendered(analysis: Analysis, pdf: Path, views: tuple[View, ...]) -> list[bytes]:
    """Few corrections change a chapter's pictures. `analysis` stands for the content of the PDF."""
    return list(render(pdf, views))


def page_pictures(pdf: Path, pages: Sequence[account.PrintedPage], dpi: int) -> Iterator[bytes]:
    """A JPEG of each page, as it was read."""
    return render(
        pdf,
        (View(page.number, page.turn, page.origin, Box(0, 0, page.width, page.height)) for page in pages),
        dpi,
        fine=False,
    )


def _range(analysis: Analysis, brief: Brief) -> range:
    count = analysis.pages[-1].number
    first, last = brief.pdf_pages or (1, count)
    if not 1 <= first <= last <= count:
        raise RangeError(f"has {count} pages, but the manifest asks for pages {first}-{last}")
    own = [index for index, page in enumerate(analysis.pages) if first <= page.number <= last]
    return range(own[0], own[-1] + 1)


def _labels(analysis: Analysis, pages: range, brief: Brief) -> dict[int, str]:
    """The pages' labels: by the folios, else by the manifest, else as the PDF has them."""
    if analysis.numbered or brief.first_page is None:
        return {index: page.label for index, page in enumerate(analysis.pages)}
    return {index: str(brief.first_page + index - pages[0]) for index in range(len(analysis.pages))}


@lru_cache(maxsize=1)
def vocabulary_of(analysis: Analysis) -> Vocabulary:
    """The words as they are printed, so that a correction changes no hyphen elsewhere."""
    text = (passage for passage in analysis.passages if passage.role not in FURNITURE)
    urls = [url for page in analysis.pages for url in page.urls]
    return Vocabulary([line.text for passage in text for line in passage.lines], analysis.spaces, urls)
