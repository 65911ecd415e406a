"""Takes a whole PDF through the stages that need no manifest. Editions are cut from the result."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sgb.pdf.classify.verdict import classify
from sgb.pdf.extract.records import IDS_A_LINE, Line, Page, Printed, Record
from sgb.pdf.layout.records import Region
from sgb.pdf.layout.sheets import lay_out
from sgb.pdf.structure.folios import labels_of
from sgb.pdf.structure.markers import MarkerFont, pair
from sgb.pdf.structure.paragraphs import keeps_spaces
from sgb.pdf.structure.passages import passages_of
from sgb.pdf.structure.records import Passage
from sgb.pdf.styles.body import body_style
from sgb.pdf.styles.profile import Profile, is_font
from sgb.pdf.styles.types import TypeSystem

# So many pages from the middle of the file show how its lines end.
SAMPLE_PAGES = 12


class Settings(Record, frozen=True):
    """What the profile says beyond the roles of types."""

    name: str = "inferred"
    inferred: bool = True
    illustrated: bool = True
    bold: bool = True
    marker_font: str = ""

    @property
    def is_marker_font(self) -> MarkerFont:
        return (lambda font: is_font(font, self.marker_font)) if self.marker_font else None


class Analysis(Record, frozen=True):
    # With their labels. Their lines are in the passages, and only those that none has taken remain.
    printed: Printed
    passages: tuple[Passage, ...]
    regions: tuple[Region, ...]
    settings: Settings
    # Whether any page has a printed number.
    numbered: bool
    # Whether lines within a paragraph end in a space.
    spaces: bool
    # The pages whose order is a guess, and those with two languages side by side.
    unsure: tuple[int, ...] = ()
    parallel: tuple[int, ...] = ()

    @property
    def pages(self) -> tuple[Page, ...]:
        return self.printed.pages


def analyse(printed: Printed, profile: Profile | None) -> Analysis:
    pages, types, settings = printed.pages, None, Settings()
    if profile:
        types = TypeSystem(profile, pages)
        pages = tuple(map(types.settle, pages))
        settings = Settings(
            profile.name, False, profile.illustrations == "keep", profile.bold, profile.marker_font or ""
        )
    body = body_style(pages)
    sheets = lay_out(pages, body, types)
    cast = classify(printed, sheets, body, types)
    spaces = keeps_spaces(
        [
            line
            for page in pages[max(len(pages) - SAMPLE_PAGES, 0) // 2 :][:SAMPLE_PAGES]
            for line in page.lines
            if body.is_prose(line)
        ]
    )
    passages = pair(passages_of(cast.items, spaces, profile is not None), settings.is_marker_font)
    folios = [sheet.folio for sheet in sheets]
    labels = labels_of(folios, [page.label for page in pages])
    left = tuple(_without_lines(pages, labels, passages))
    regions = tuple(item for item in cast.items if isinstance(item, Region))
    return Analysis(
        replace(printed, pages=left),
        tuple(passages),
        regions,
        settings,
        any(folios),
        spaces,
        cast.unsure,
        cast.parallel,
    )


def _without_lines(
    pages: Sequence[Page], labels: Sequence[str], passages: Sequence[Passage]
) -> Iterator[Page]:
    lines: list[Line] = [line for passage in passages for line in passage.lines]
    taken = {line.id // IDS_A_LINE for line in lines} | {
        piece // IDS_A_LINE for line in lines for piece in line.pieces
    }
    for page, label in zip(pages, labels, strict=True):
        lost = tuple([line for line in page.lines if line.id // IDS_A_LINE not in taken])
        yield replace(page, lines=lost, label=label, images=(), paths=(), tags=())
