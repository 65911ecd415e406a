"""What there is to publish: the committed editions with their images, PDFs, and whole books as EPUBs."""

import html
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from sgb import files
from sgb.catalog import MANIFEST, Chapter, Source, Volume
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
EPUB = Kind("EPUB", "application/epub+zip")


class Image(NamedTuple):
    name: str
    path: Path
    digest: str


@dataclass(frozen=True, eq=False)
class Item:
    volume: Volume
    # None for a file that holds the whole book.
    chapter: Chapter | None
    kind: Kind
    path: Path
    # The others are only there to be linked to.
    chosen: bool
    # Empty if the file is missing.
    digest: str = ""
    # The edition that was checked, or the EPUB. PDFs are too large to be kept in memory.
    content: bytes = b""
    images: tuple[Image, ...] = ()
    # Why it must not be published.
    fault: str = ""
    # Makes the content. That takes a while, so it waits until the press is known to have a place for it.
    make: Callable[[], bytes] | None = None

    @cached_property
    def name(self) -> str:
        return f"{self.chapter.stem if self.chapter else self.volume.name}.{self.kind.name.lower()}"

    @cached_property
    def label(self) -> str:
        return unicodedata.normalize("NFC", f"{self.volume.name}/{self.name}")


def editions(
    volumes: Sequence[Volume], output: Path, dois: Collection[str], check: Callable[[Path], list[Finding]]
) -> list[Item]:
    found = (
        Item(volume, source.chapter, HTML, output / volume.name / f"{source.chapter.stem}.html", chosen)
        for volume, source, chosen in _sources(volumes, dois)
    )
    return [_load(item, dois, lambda item: _read_edition(item, check)) for item in found]


def pdfs(volumes: Sequence[Volume], dois: Collection[str]) -> list[Item]:
    found = (
        Item(volume, source.chapter, PDF, source.pdf, chosen)
        for volume, source, chosen in _sources(volumes, dois)
    )
    return [_load(item, dois, _read_pdf) for item in found]


def epubs(editions: Sequence[Item], dois: Collection[str], make: Callable[[Volume], bytes]) -> Iterator[Item]:
    """The EPUB of each chosen volume. It is published only if all of its editions could be."""
    volumes = {item.volume.name: item.volume for item in editions if item.volume.manifest.epub}
    for volume in _whole_books(volumes.values(), dois):
        own = [item for item in editions if item.volume is volume]
        epub = Item(volume, None, EPUB, own[0].path.parent, chosen=True)
        if faulty := next((item for item in own if item.fault), None):
            yield replace(epub, fault=f"it would hold {faulty.name}, which is refused")
        elif missing := next((item for item in own if not item.digest), None):
            yield replace(epub, path=missing.path)
        else:
            yield replace(epub, make=partial(make, volume))


def made(item: Item) -> Item:
    """The item with its content, where that is still to be made."""
    try:
        content = item.make() if item.make else None
    except InputError as error:
        return replace(item, fault=str(error))
    return item if content is None else replace(item, content=content, digest=galley.digest(content))


def book_pdfs(volumes: Sequence[Volume], dois: Collection[str]) -> Iterator[Item]:
    """The whole PDF of each chosen volume: the manifest's `pdf`, or the one that holds all chapters."""
    for doi in dois:
        if not _whole_books(volumes, [doi]):
            raise InputError(doi, f"no {MANIFEST} has this DOI for a whole book")
    for volume in _whole_books(volumes, dois):
        paths = {source.pdf if source.chapter.pdf_pages else None for source in volume.sources}
        path = volume.folder / volume.manifest.pdf if volume.manifest.pdf else None
        if path := path or (paths.pop() if len(paths) == 1 else None):
            item = Item(volume, None, PDF, path, chosen=True)
            yield (
                _load(item, dois, _read_pdf) if path.is_file() else replace(item, fault=f"{path} is missing")
            )
        elif dois:
            fault = (
                f"{volume.folder / MANIFEST} names no PDF of the whole book; add 'pdf: FILE' above 'chapters'"
            )
            yield Item(volume, None, PDF, volume.folder, chosen=True, fault=fault)


def strays(volumes: Sequence[Volume], output: Path) -> Iterator[Path]:
    """Editions that no manifest lists, and that therefore have no DOI to be published under."""
    for volume in volumes:
        listed = {"index", *(chapter.stem for chapter in volume.manifest.chapters)}
        if not volume.manifest.specimen:
            yield from (
                path for path in sorted((output / volume.name).glob("*.html")) if path.stem not in listed
            )


def _whole_books(volumes: Iterable[Volume], dois: Collection[str]) -> list[Volume]:
    """The volumes that are chosen as a whole. A chapter's DOI does not choose its book."""
    chosen = (v for v in volumes if not dois or any(same_doi(v.manifest.doi, doi) for doi in dois))
    return [volume for volume in chosen if not volume.manifest.specimen]


def _sources(volumes: Sequence[Volume], dois: Collection[str]) -> Iterator[tuple[Volume, Source, bool]]:
    sources = [(volume, source) for volume in _whole_books(volumes, ()) for source in volume.sources]

    def has(source: Source, doi: str) -> bool:
        return same_doi(source.chapter.doi, doi) or same_doi(source.volume.doi, doi)

    for doi in dois:
        if not any(has(source, doi) for _, source in sources):
            raise InputError(doi, f"no {MANIFEST} lists a chapter under this DOI; run 'sgb-html sync'")
    return ((volume, source, not dois or any(has(source, doi) for doi in dois)) for volume, source in sources)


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
    return replace(item, digest=galley.digest(edition), content=edition, images=images)


def _image(edition: Path, src: str) -> Image:
    path = (edition.parent / unquote(html.unescape(src))).resolve()
    if not path.is_relative_to(edition.parent.resolve()) or not path.is_file():
        raise InputError(edition, f"its image {src} is not in {edition.parent}; run 'snakemake'")
    return Image(src.rpartition("/")[2], path, files.sha256(path))


def _read_pdf(item: Item) -> Item:
    if item.chapter and item.chapter.pdf_pages:
        raise InputError(item.path, f"{item.path} holds more than this chapter; --book publishes it whole")
    with item.path.open("rb") as file:
        if b"%PDF-" not in file.read(1024):
            raise InputError(item.path, f"{item.path} is not a PDF")
    return replace(item, digest=files.sha256(item.path))
