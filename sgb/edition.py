"""One chapter's PDF in, its edition and QA report out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import quote, unquote

from msgspec.structs import replace

from sgb import files, model
from sgb.catalog import Sibling, Source
from sgb.edition_audit import audit, unlisted
from sgb.errors import InputError
from sgb.findings import Finding
from sgb.pdf import profile as profiles
from sgb.pdf import reader, textlayer
from sgb.pdf.amend import CorrectionError
from sgb.pdf.brief import Brief
from sgb.pdf.page import Page, letters
from sgb.qa.checksums import with_checksums
from sgb.writers.html import Imprint, Neighbour, write_html

Format = Literal["html", "md"]


@dataclass(frozen=True, slots=True)
class Edition:
    # By their names within the output folder.
    files: dict[str, bytes]
    findings: list[Finding]
    sha256: str
    document: model.Document
    pages: list[Page]


def build(source: Source, out: Path, format: Format = "html") -> Edition:
    edition = make(source, format)
    files.write({out / name: content for name, content in edition.files.items()})
    for picture in sorted((out / f"{source.chapter.stem}.figures").glob("figure-*.jpg")):
        if picture.relative_to(out).as_posix() not in edition.files:
            picture.unlink()
    return edition


def make(source: Source, format: Format = "html", built_in: bool = True) -> Edition:
    """With `built_in` off, a profile is inferred even where the built-in one fits."""
    stem = source.chapter.stem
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
        written = {
            unquote(picture.file): layer.picture(pages[picture.page].number, picture.box)
            for picture in reading.pictures
        }
    if format == "md":
        # Only now, since most runs do not need it and each worker would pay for the import.
        from sgb.writers.markdown import write_markdown

        text = write_markdown(document)
    else:
        text = write_html(document, _imprint(source, pages))
    written[f"{stem}.{format}"] = text.encode()
    written[f"{stem}.qa.json"] = with_checksums(report, written).encode()
    return Edition(written, findings, sha256, document, pages)


def _read(source: Source, layer: textlayer.TextLayer, built_in: bool) -> reader.Reading:
    profile = profiles.load(source.profile) if source.profile else None
    pages = layer.pages(source.chapter.pdf_pages)
    if profile is None and built_in and profiles.built_in().fits(pages):
        profile = profiles.built_in()
    if profile is None or profile.illustrations == "keep":
        layer.add_graphics(pages)
    return reader.read(pages, profile, _brief(source, layer.title))


def _href(sibling: Sibling) -> str:
    return quote(f"{sibling.stem}.html")


def _brief(source: Source, file_title: str) -> Brief:
    chapter = source.chapter
    others = [
        (sibling.pages, _href(sibling))
        for sibling in source.siblings
        if sibling.pages and sibling.stem != chapter.stem
    ]

    def elsewhere(page: int) -> str | None:
        return next((f"{href}#page-{page}" for (first, last), href in others if first <= page <= last), None)

    return Brief(
        doi=chapter.doi,
        first_page=chapter.pages.first if chapter.pages else None,
        language=chapter.language or source.volume.language,
        titles=tuple(filter(None, (chapter.title, file_title))),
        corrections=chapter.corrections,
        elsewhere=elsewhere,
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


def _imprint(source: Source, pages: Sequence[Page]) -> Imprint:
    chapter, volume, siblings = source.chapter, source.volume, source.siblings
    position = next((n for n, sibling in enumerate(siblings) if sibling.stem == chapter.stem), 0)
    previous, following = (
        Neighbour(_href(siblings[n]), siblings[n].title or "") if 0 <= n < len(siblings) else None
        for n in (position - 1, position + 1)
    )
    return Imprint(
        doi=chapter.doi,
        license=chapter.license or volume.license,
        volume_title=volume.title,
        volume_doi=volume.doi,
        publisher=volume.publisher,
        first_page=pages[0].label,
        last_page=pages[-1].label,
        specimen=volume.specimen,
        index="index.html" if siblings else None,
        previous=previous,
        next=following,
    )
