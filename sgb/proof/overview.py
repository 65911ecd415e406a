"""Where to start: each volume's chapters with their open findings, worst first. No PDF is read for it."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from sgb import catalog
from sgb.build.plan import OUTPUT, VOLUMES
from sgb.errors import InputError
from sgb.proof import progress, store
from sgb.qa.stored import read_report, report_of


class Entry(NamedTuple):
    stem: str
    title: str
    # The codes of its open findings, each with its severity and its number, the gravest first.
    findings: list[tuple[tuple[str, str], int]]
    # Those with text. Empty while the chapter is not built.
    pages: list[str]
    proofread: list[str]
    trouble: str = ""

    @property
    def gravity(self) -> tuple[int, ...]:
        def count(wanted: str) -> int:
            return sum(number for (severity, _), number in self.findings if severity == wanted)

        return count("error"), count("warning"), bool(self.trouble)


class Shelf(NamedTuple):
    name: str
    title: str
    entries: list[Entry]
    # Why its manifest or its progress cannot be read.
    trouble: str = ""

    @property
    def gravity(self) -> tuple[int, ...]:
        return bool(self.trouble), *map(sum, zip(*(entry.gravity for entry in self.entries), strict=True))


def shelves() -> list[Shelf]:
    return sorted(map(_shelf, catalog.folders_in(VOLUMES)), key=lambda shelf: shelf.gravity, reverse=True)


def _shelf(folder: Path) -> Shelf:
    try:
        volume = store.read(folder).volume
    except InputError as error:
        return Shelf(folder.name, folder.name, [], str(error))
    try:
        marks, trouble = progress.marks(folder), ""
    except InputError as error:
        marks, trouble = {}, str(error)
    entries = [_entry(source, marks.get(source.chapter.stem, {})) for source in volume.sources]
    entries.sort(key=lambda entry: entry.gravity, reverse=True)
    return Shelf(folder.name, volume.manifest.title or folder.name, entries, trouble)


def _entry(source: catalog.Source, marked: dict[str, str]) -> Entry:
    stem, title = source.chapter.stem, source.chapter.title
    html = OUTPUT / source.folder.name / f"{stem}.html"
    try:
        report = read_report(report_of(html).read_bytes(), report_of(html))
        proofread = progress.proofread(marked, html.read_bytes(), report) if marked else []
    except OSError:
        return Entry(stem, title or stem, [], [], [], "Not built yet. 'snakemake' builds it.")
    except InputError as error:
        return Entry(stem, title or stem, [], [], [], str(error))
    codes = Counter((each.severity, each.code) for each in report.findings if each.severity != "info")
    done = [page for page in report.pages if page in proofread]
    return Entry(stem, title or report.title, [*codes.items()], report.pages, done)
