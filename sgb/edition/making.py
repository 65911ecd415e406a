"""Reads a chapter's PDF, and makes its files.

`read` is all that needs the PDF. A build reads each chapter of a volume, and then links them to each other.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from urllib.parse import quote, unquote

from msgspec.structs import replace

from sgb import enrich, files, model
from sgb.catalog import Source
from sgb.edition.audit import audit, says_more, unlisted
from sgb.errors import InputError
from sgb.files import Format
from sgb.findings import Finding
from sgb.linking.draft import Draft, finish, write
from sgb.linking.setting import settings_among_editions
from sgb.pdf.account import PrintedPage
from sgb.pdf.amend.locate import CorrectionError
from sgb.pdf.brief import Brief
from sgb.pdf.extract.file import check_file
from sgb.pdf.reader import RangeError, Reading
from sgb.pdf.store import analysis_of, folder_for
from sgb.pdf.styles import profile as profiles


@dataclass(frozen=True)
class Edition:
    # By their names within the output folder.
    files: dict[str, bytes]
    findings: list[Finding]
    sha256: str
    document: model.Document
    reading: Reading

    @cached_property
    def pages(self) -> tuple[PrintedPage, ...]:
        """What became of each printed line, and why."""
        return self.reading.printed_pages()

    def address(self, line: int, quotation: str = "", earlier: int = 0) -> dict[str, str | int]:
        """What a correction must say to mean a line, or words that start in it after `earlier` equal ones."""
        return self.reading.address(line, quotation, earlier)


def build(source: Source, out: Path, format: Format = "html") -> Edition:
    """Writes one edition, linked to those of its volume that `out` already holds."""
    edition = make(source, format, among=out)
    write(source, edition.files, out)
    return edition


def make(
    source: Source, format: Format = "html", built_in: bool = True, among: Path | None = None
) -> Edition:
    """One edition, linked to those in the folder `among`. That is the repository's, unless it is given."""
    draft, reading = read(source, built_in)
    among = among or source.folder.parent.parent / "output" / source.folder.name
    stem = source.chapter.stem
    settings = settings_among_editions(source.siblings, {stem: enrich.survey(draft.document)}, among)
    done = finish(source, draft, settings[stem], format)
    return Edition(done.files, done.findings, draft.sha256, done.document, reading)


def read(source: Source, built_in: bool = True, jobs: int = 1) -> tuple[Draft, Reading]:
    """With `built_in` off, the roles are inferred even where the built-in profile fits.

    `jobs` is the number of processes that may share the pages of a long PDF.
    """
    pdf = source.pdf
    check_file(pdf)
    found = pdf.stat()
    sha256 = _checksum(pdf, (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns))
    if source.chapter.sha256 not in (None, sha256):
        raise InputError(pdf, f"is not the file that the manifest pins; its sha256 is {sha256}")
    profile = profiles.load(source.profile) if source.profile else None
    analysis = analysis_of(pdf, sha256, profile, not built_in, folder_for(source.folder), jobs)
    try:
        reading = Reading(analysis, _brief(source))
        document = _with_manifest(source, reading.document)
        findings, report = audit(source, sha256, reading, document)
    except (CorrectionError, RangeError) as error:
        raise InputError(pdf, str(error)) from None
    pictures = {unquote(file): content for file, content in reading.pictures(pdf).items()}
    first, last = (reading.labels[reading.pages[end]] for end in (0, -1))
    return Draft(document, pictures, findings, report, sha256, first, last), reading


@lru_cache(maxsize=8)
def _checksum(pdf: Path, state: tuple[int, ...]) -> str:
    """A book has many chapters, and may be very large. `state` changes when the file does."""
    return files.sha256(pdf)


def _brief(source: Source) -> Brief:
    chapter = source.chapter
    return Brief(
        pdf_pages=chapter.pdf_pages,
        first_page=chapter.pages.first if chapter.pages else None,
        language=chapter.language or source.volume.language,
        styles=(*source.volume.styles, *chapter.styles),
        corrections=chapter.corrections,
        pictures=quote(f"{chapter.stem}.figures"),
    )


def _with_manifest(source: Source, printed: model.Document) -> model.Document:
    """The manifest's title and authors stand in the header. What the page says beyond them is kept below."""
    chapter = source.chapter
    title, authors = chapter.title or printed.title or chapter.stem, chapter.authors or printed.authors
    beyond = [printed.title] if says_more(printed.title, title) else []
    beyond += [", ".join(names)] if (names := unlisted(printed.authors, authors)) else []
    front = (*(model.Paragraph((text,)) for text in beyond), *printed.front)
    return replace(printed, title=title, authors=authors, front=front)
