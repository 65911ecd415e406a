"""The keys of a manifest and of its chapters."""

import unicodedata
from collections import Counter
from pathlib import PurePosixPath
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from sgb.catalog import schema
from sgb.catalog.corrections import Correction, StyleRule
from sgb.catalog.fields import (
    Address,
    Checksum,
    Doi,
    Language,
    Name,
    Names,
    Pages,
    Text,
    inside,
    matching,
    parse_isbn,
    parse_orcid,
)
from sgb.model import SectionKind


class Chapter(schema.Record):
    pdf: Annotated[str, AfterValidator(inside)]
    # The edition's file name without `.html`, where that is not the PDF's.
    name: Name | None = None
    title: Text | None = None
    kind: SectionKind | None = None
    # In the printed order.
    authors: Names = ()
    doi: Doi | None = None
    # As printed.
    pages: Pages | None = None
    # The chapter's part of a PDF that holds the whole book, counted from 1.
    pdf_pages: Pages | None = None
    pdf_url: Address | None = None
    sha256: Checksum | None = None
    # Where they differ from the volume's.
    license: Address | None = None
    language: Language | None = None
    styles: tuple[StyleRule, ...] = ()
    corrections: tuple[Correction, ...] = ()

    @property
    def stem(self) -> str:
        return self.name or unicodedata.normalize("NFC", PurePosixPath(self.pdf).stem)


class Manifest(schema.Record):
    format: Annotated[int, AfterValidator(schema.known_format)] = 1
    title: Text | None = None
    doi: Doi | None = None
    license: Address | None = None
    language: Language | None = None
    # Of the whole book. A collected volume has editors.
    authors: Names = ()
    editors: Names = ()
    # By the name of an author or editor of the book or of a chapter.
    orcids: dict[Text, Annotated[str, AfterValidator(parse_orcid)]] = Field(default_factory=dict)
    publisher: Text | None = None
    place: Text | None = None
    year: Annotated[str, matching(r"[0-9]{4}", "a year such as 2024")] | None = None
    isbn: Annotated[str, AfterValidator(parse_isbn)] | None = None
    series: Text | None = None
    # The book's number in its series.
    number: Text | None = None
    # The book's path on the press, below `catalog/book/`.
    catalog: str | None = None
    # The whole book in one file, for `upload-pdf --book`.
    pdf: Annotated[str, AfterValidator(inside)] | None = None
    # False keeps `upload` away from the book's EPUB format, where the press has an EPUB of its own.
    epub: bool = True
    # A specimen is marked as one and never published.
    specimen: bool = False
    # A JPEG or PNG file in the volume's folder, for the EPUB.
    cover: Annotated[str, AfterValidator(inside)] | None = None
    # A profile's file, relative to the manifest.
    profile: str | None = None
    # For every chapter. A chapter's own come after them.
    styles: tuple[StyleRule, ...] = ()
    chapters: tuple[Chapter, ...] = Field(default=())

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        # Some file systems, and all DOIs, ignore case. `index` is the volume's own page.
        names = Counter(["index", *(chapter.stem.casefold() for chapter in self.chapters)])
        if taken := [name for name, count in names.items() if count > 1]:
            raise ValueError(f"two pages would be named '{taken[0]}.html'; give one chapter another 'name'")
        dois = Counter(chapter.doi.casefold() for chapter in self.chapters if chapter.doi)
        if shared := [doi for doi, count in dois.items() if count > 1]:
            raise ValueError(f"two chapters have the DOI {shared[0]}")
        return self
