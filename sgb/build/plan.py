"""Plans the workflow's jobs, each with a name, a recipe and the place of its receipt."""

import json
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sgb.build import receipts
from sgb.build.outcome import counted
from sgb.catalog import MANIFEST, Source, Volume, pdfs_in
from sgb.catalog.corrections import Correction

VOLUMES = Path("volumes")
OUTPUT = Path("output")
REVIEW = Path("review")
CACHE = Path(".cache")
RECEIPT = ".cache/receipts/{chapter}.json"
VOLUME_RECEIPT = ".cache/volumes/{volume}.json"
INDEX_RECEIPT = ".cache/index.json"
FETCHED = ".cache/fetched/{pdf}"


@dataclass(frozen=True)
class Job:
    """One chapter to convert."""

    source: Source
    recipe: str

    @property
    def out(self) -> Path:
        return OUTPUT / self.source.folder.name

    @property
    def name(self) -> str:
        return plain_name(self.source.folder.name, self.source.chapter.stem)

    @property
    def pdf_name(self) -> str:
        return plain_name(self.source.folder.name, self.source.chapter.pdf)

    @property
    def volume(self) -> str:
        return plain_name(self.source.folder.name)

    @property
    def draft(self) -> Path:
        return CACHE / "drafts" / f"{self.name}.msgpack"

    @property
    def receipt(self) -> Path:
        """Says what the draft was made from."""
        return Path(RECEIPT.format(chapter=self.name))

    @property
    def edition_receipt(self) -> Path:
        return CACHE / "editions" / f"{self.name}.json"

    @property
    def files(self) -> list[Path]:
        return [self.out / f"{self.source.chapter.stem}{ending}" for ending in (".html", ".qa.json")]


def plain_name(*parts: str) -> str:
    """A name that neither Snakemake's patterns nor a cluster's shell take for anything else."""

    def plain(part: str) -> str:
        safe = re.sub(r"[^A-Za-z0-9.-]+", "_", part)[:100]
        return safe if safe == part else f"{safe}_{zlib.crc32(part.encode()):08x}"

    return "/".join(map(plain, parts))


def jobs(volumes: Sequence[Volume], code: str) -> Iterator[Job]:
    checksum = cache(receipts.checksum)
    for volume in volumes:
        if volume.sources:
            first = volume.sources[0]
            profile = checksum(first.profile) if first.profile else ""
            shared = receipts.digest(code, first.volume.model_dump_json(), repr(first.siblings), profile)
            for source in volume.sources:
                yield Job(source, receipts.digest(shared, source.chapter.model_dump_json()))


def looks_built(job: Job) -> bool:
    """Whether the edition's report names the manifest's PDF and corrections. Only the PDF could tell more."""
    edition, report = job.files
    chapter = job.source.chapter
    try:
        said = json.loads(report.read_bytes())
        sha256, corrections = (
            said["source"]["sha256"],
            tuple(map(Correction.model_validate, said["corrections"])),
        )
    except (OSError, ValueError, KeyError, TypeError):
        return False
    return edition.exists() and chapter.sha256 in (None, sha256) and corrections == chapter.corrections


def volume_receipt(volume: str) -> Path:
    return Path(VOLUME_RECEIPT.format(volume=volume))


def volume_recipe(its_jobs: Sequence[Job]) -> str:
    return receipts.digest(*(job.recipe for job in its_jobs))


def index_recipe(volumes: Sequence[Volume], code: str) -> str:
    manifests = (volume.name + volume.manifest.model_dump_json() for volume in volumes)
    return receipts.digest(code, receipts.code_digest(receipts.SITE), *manifests)


def orphans(volumes: Sequence[Volume], output: Path) -> list[Path]:
    """The editions that have lost their chapter. Only a person may delete one."""
    expected = {output / volume.name / "index.html" for volume in volumes if volume.sources}
    expected |= {output / v.name / f"{source.chapter.stem}.html" for v in volumes for source in v.sources}
    reports = output.glob("*/*.qa.json")
    found = {*output.glob("*/*.html"), *(report.with_suffix("").with_suffix(".html") for report in reports)}
    return sorted(found - expected)


def hints(volumes: Sequence[Volume]) -> Iterator[str]:
    """What the build passes over, a line each."""
    if not volumes:
        yield f"Nothing to convert yet: put a folder of PDFs into {VOLUMES}/, or run 'sgb-html sync'."
    if names := [volume.name for volume in volumes if not volume.sources]:
        yield f"Skipped, having no chapters yet: {', '.join(names)}. Add PDFs, or run 'sgb-html sync'."
    if names := [volume.name for volume in volumes if volume.sources and not volume.listed]:
        yield (
            f"Git ignores PDFs, and no manifest lists those of {', '.join(names)}, so a clone will not know "
            f"these chapters. 'sgb-html init {VOLUMES / names[0]}' writes one."
        )
    for path in orphans(volumes, OUTPUT):
        yield f"Orphaned: {path} belongs to no chapter. Delete its files, or restore its entry."
    for volume in volumes:
        listed = {source.pdf for source in volume.sources} | {volume.folder / (volume.manifest.pdf or "")}
        if unlisted := [pdf.name for pdf in pdfs_in(volume.folder) if pdf not in listed]:
            yield (
                f"Not converted: {volume.folder / MANIFEST} does not list "
                f"{counted(len(unlisted), 'PDF')} of its folder, such as {unlisted[0]}."
            )
        for pdf, gaps in _between_chapters(volume).items():
            yield f"Not converted: these pages of {pdf} lie between two chapters: {', '.join(gaps)}."


def _between_chapters(volume: Volume) -> dict[Path, list[str]]:
    gaps: dict[Path, list[str]] = {}
    reached: dict[Path, int] = {}
    parts = ((source.pdf, source.chapter.pdf_pages) for source in volume.sources if source.chapter.pdf_pages)
    for pdf, (first, last) in sorted(parts):
        if first > (start := reached.get(pdf, first) + 1):
            gaps.setdefault(pdf, []).append(f"{start}-{first - 1}" if start < first - 1 else str(start))
        reached[pdf] = max(last, reached.get(pdf, 0))
    return gaps
