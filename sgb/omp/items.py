"""What there is to publish: the committed editions with their images, or the chapters' PDFs."""

import html
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from sgb import files
from sgb.catalog import MANIFEST, Source, Volume
from sgb.errors import InputError
from sgb.findings import Finding
from sgb.omp import galley
from sgb.omp.records import same_doi


class Kind(NamedTuple):
    # As the publication format is called.
    name: str
    mimetype: str


HTML = Kind("HTML", "text/html")
PDF = Kind("PDF", "application/pdf")


class Image(NamedTuple):
    name: str
    path: Path
    digest: str


@dataclass(frozen=True, eq=False)
class Item:
    source: Source
    kind: Kind
    path: Path
    # The others are only there to be linked to.
    chosen: bool
    # Empty if the file is missing.
    digest: str = ""
    # The edition that was checked. PDFs are too large to be kept in memory.
    edition: bytes = b""
    images: tuple[Image, ...] = ()
    # Why it must not be published.
    fault: str = ""

    @property
    def name(self) -> str:
        return f"{self.source.chapter.stem}.{self.kind.name.lower()}"

    @property
    def label(self) -> str:
        return f"{self.source.folder.name}/{self.name}"


def editions(
    volumes: Sequence[Volume], output: Path, dois: Collection[str], check: Callable[[Path], list[Finding]]
) -> list[Item]:
    found = (
        Item(source, HTML, output / source.folder.name / f"{source.chapter.stem}.html", chosen)
        for source, chosen in _sources(volumes, dois)
    )
    return [_load(item, dois, lambda item: _read_edition(item, check)) for item in found]


def pdfs(volumes: Sequence[Volume], dois: Collection[str]) -> list[Item]:
    found = (Item(source, PDF, source.pdf, chosen) for source, chosen in _sources(volumes, dois))
    return [_load(item, dois, _read_pdf) for item in found]


def strays(volumes: Sequence[Volume], output: Path) -> Iterator[Path]:
    """Editions that no manifest lists, and that therefore have no DOI to be published under."""
    for volume in volumes:
        listed = {"index", *(chapter.stem for chapter in volume.manifest.chapters)}
        if not volume.manifest.specimen:
            yield from (
                path for path in sorted((output / volume.name).glob("*.html")) if path.stem not in listed
            )


def _sources(volumes: Sequence[Volume], dois: Collection[str]) -> Iterator[tuple[Source, bool]]:
    sources = [source for volume in volumes if not volume.manifest.specimen for source in volume.sources]

    def has(source: Source, doi: str) -> bool:
        return same_doi(source.chapter.doi, doi) or same_doi(source.volume.doi, doi)

    for doi in dois:
        if not any(has(source, doi) for source in sources):
            raise InputError(doi, f"no {MANIFEST} lists a chapter under this DOI; run 'sgb-html sync'")
    return ((source, not dois or any(has(source, doi) for doi in dois)) for source in sources)


def _load(item: Item, dois: Collection[str], read: Callable[[Item], Item]) -> Item:
    if not item.chosen:
        return item
    if not item.path.is_file():
        # A series may be published bit by bit, but what was asked for by name must be there.
        return replace(item, fault=f"{item.path} is missing; run 'snakemake'") if dois else item
    try:
        return read(item)
    except InputError as error:
        return replace(item, fault=error.cause)


def _read_edition(item: Item, check: Callable[[Path], list[Finding]]) -> Item:
    edition = item.path.read_bytes()
    try:
        text = edition.decode()
    except UnicodeDecodeError:
        raise InputError(item.path, "not UTF-8 text; build it again with 'snakemake'") from None
    if errors := [finding for finding in check(item.path) if finding.severity == "error"]:
        raise InputError(
            item.path, f"fails the check ({errors[0].code}: {errors[0].text}); run 'sgb-html check'"
        )
    images = tuple(_image(item.path, src) for src in dict.fromkeys(galley.images(text)))
    for image in images:
        if sum(other.name.endswith(image.name) for other in images) > 1:
            raise InputError(item.path, f"OMP cannot tell two images apart whose names end in {image.name}")
    return replace(item, digest=galley.digest(edition), edition=edition, images=images)


def _image(edition: Path, src: str) -> Image:
    path = (edition.parent / unquote(html.unescape(src))).resolve()
    if not path.is_relative_to(edition.parent.resolve()) or not path.is_file():
        raise InputError(edition, f"its image {src} is not in {edition.parent}; run 'snakemake'")
    return Image(src.rpartition("/")[2], path, files.sha256(path))


def _read_pdf(item: Item) -> Item:
    if item.source.chapter.pdf_pages:
        raise InputError(item.path, f"{item.path} holds more than this chapter; attach it to the book in OMP")
    with item.path.open("rb") as file:
        if b"%PDF-" not in file.read(1024):
            raise InputError(item.path, f"{item.path} is not a PDF")
    return replace(item, digest=files.sha256(item.path))
