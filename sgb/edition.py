"""One chapter's PDF in, its edition and QA report out.

`read` is all that needs the PDF. A build reads each chapter of a volume, and then links them to each other.
"""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from msgspec.structs import replace

from sgb import enrich, files, model
from sgb.catalog import Source
from sgb.draft import Draft, Format, finish, write
from sgb.edition_audit import audit, unlisted
from sgb.errors import InputError
from sgb.findings import Finding
from sgb.pdf import profile as profiles
from sgb.pdf import reader, textlayer
from sgb.pdf.amend import CorrectionError
from sgb.pdf.brief import Brief
from sgb.pdf.page import Page, letters
from sgb.setting import settings_among_editions


@dataclass(frozen=True, slots=True)
class Edition:
    # By their names within the output folder.
    files: dict[str, bytes]
    findings: list[Finding]
    sha256: str
    document: model.Document
    pages: list[Page]


def build(source: Source, out: Path, format: Format = "html") -> Edition:
    """Writes one edition, linked to those of its volume that `out` already holds."""
    edition = make(source, format, among=out)
    write(source, edition.files, out)
    return edition


def make(
    source: Source, format: Format = "html", built_in: bool = True, among: Path | None = None
) -> Edition:
    """One edition, linked to those in the folder `among`. That is the repository's, unless it is given."""
    draft, pages = read(source, built_in)
    among = among or source.folder.parent.parent / "output" / source.folder.name
    stem = source.chapter.stem
    settings = settings_among_editions(source.siblings, {stem: enrich.survey(draft.document)}, among)
    done = finish(source, draft, settings[stem], format)
    return Edition(done.files, done.findings, draft.sha256, done.document, pages)


def read(source: Source, built_in: bool = True) -> tuple[Draft, list[Page]]:
    """With `built_in` off, a profile is inferred even where the built-in one fits."""
    with textlayer.opened(source.pdf) as layer:
        sha256 = files.sha256(source.pdf)
        if source.chapter.sha256 not in (None, sha256):
            raise InputError(source.pdf, f"is not the file that the manifest pins; its sha256 is {sha256}")
        try:
            reading = _read(source, layer, built_in)
            document = _with_manifest(source, reading.document)
            findings, report = audit(source, sha256, reading, document)
        except CorrectionError as error:
            raise InputError(source.pdf, str(error)) from None
        pages = reading.pages
        pictures = {
            unquote(picture.file): layer.picture(pages[picture.page].number, picture.box)
            for picture in reading.pictures
        }
    return Draft(document, pictures, findings, report, sha256, pages[0].label, pages[-1].label), pages


def _read(source: Source, layer: textlayer.TextLayer, built_in: bool) -> reader.Reading:
    profile = profiles.load(source.profile) if source.profile else None
    pages = layer.pages(source.chapter.pdf_pages)
    if profile is None and built_in and profiles.built_in().fits(pages):
        profile = profiles.built_in()
    if profile is None or profile.illustrations == "keep":
        layer.add_graphics(pages)
    return reader.read(pages, profile, _brief(source, layer.title))


def _brief(source: Source, file_title: str) -> Brief:
    chapter = source.chapter
    return Brief(
        doi=chapter.doi,
        first_page=chapter.pages.first if chapter.pages else None,
        language=chapter.language or source.volume.language,
        titles=tuple(filter(None, (chapter.title, file_title))),
        corrections=chapter.corrections,
        pictures=quote(f"{chapter.stem}.figures"),
    )


def _with_manifest(source: Source, printed: model.Document) -> model.Document:
    """The manifest's title and authors stand in the header. What the page says beyond them is kept below."""
    chapter = source.chapter
    title, authors = chapter.title or printed.title or chapter.stem, chapter.authors or printed.authors
    beyond = [printed.title] if letters(printed.title) not in letters(title) else []
    beyond += [", ".join(names)] if (names := unlisted(printed.authors, authors)) else []
    front = (*(model.Paragraph((text,)) for text in beyond), *printed.front)
    return replace(printed, title=title, authors=authors, front=front)
