"""The volumes under `volumes/`: their manifests, validated, and the chapters to build."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Annotated, NamedTuple, Self
from urllib.parse import unquote

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from sgb import schema
from sgb.corrections import Correction, StyleRule
from sgb.errors import InputError
from sgb.model import SectionKind

MANIFEST = "volume.yaml"


def parse_doi(text: str) -> str:
    """The bare DOI, also from one that was pasted as an address."""
    typed = unquote(text.strip()) if "doi.org/" in text.lower() else text.strip()
    found = re.fullmatch(r"(?:doi:?\s*|(?:https?://)?(?:dx\.|www\.)?doi\.org/)?(10\.\d+/\S+)", typed, re.I)
    if not found:
        raise ValueError(f"'{text}' is not a DOI such as 10.21255/sgb-01-406352")
    return found[1]


class PageRange(NamedTuple):
    first: int
    last: int


def _page_range(value: object) -> object:
    if not isinstance(value, str):
        return value
    found = re.fullmatch(r"\s*(?:S\.|pp?\.)?\s*(\d+)\s*(?:[-‐‑–—−]+\s*(\d+))?\s*", value)
    if not found:
        raise ValueError(f"'{value}' is not a range of pages such as 17-26")
    return int(found[1]), int(found[2] or found[1])


def _ascending(pages: PageRange) -> PageRange:
    if not 0 <= pages.first <= pages.last:
        raise ValueError(f"'{pages.first}-{pages.last}' is not a range of pages such as 17-26")
    return pages


def _printable(text: str) -> str:
    # No HTML page can hold these.
    if found := re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", text):
        raise ValueError(f"{text!r} holds the control character {found[0]!r}")
    return text


def _inside(path: str) -> str:
    posix = PurePosixPath(_printable(path).replace("\\", "/"))
    if posix.is_absolute() or ".." in posix.parts or ":" in path[:2] or not posix.name:
        raise ValueError(f"'{path}' must name a file inside the volume's folder")
    return str(posix)


def _matching(pattern: str, what: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text.strip()):
            raise ValueError(f"'{text}' is not {what}")
        return text.strip()

    return AfterValidator(check)


def parse_isbn(text: str) -> str:
    """The ISBN as it is typed, without its name. Its check digit must be right."""
    typed = re.sub(r"[‐‑–−]", "-", re.sub(r"(?i)^\s*ISBN(-?1[03])?:?", "", text)).strip().upper()
    signs = re.sub(r"[\s-]", "", typed)
    if re.fullmatch(r"[0-9]{13}", signs):
        valid = sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(signs)) % 10 == 0
    elif valid := bool(re.fullmatch(r"[0-9]{9}[0-9X]", signs)):
        valid = sum("0123456789X".index(sign) * (10 - place) for place, sign in enumerate(signs)) % 11 == 0
    if not valid:
        raise ValueError(f"'{text}' is not an ISBN such as 978-3-16-148410-0; is a digit mistyped?")
    return typed


def parse_orcid(text: str) -> str:
    """The bare ORCID, also from one that was pasted as an address."""
    found = re.fullmatch(r"(?:(?:https?://)?(?:\w+\.)?orcid\.org/)?((?:\d{4}-){3}\d{3}[\dX])/?", text.strip())
    if not found:
        raise ValueError(f"'{text}' is not an ORCID such as 0000-0002-1825-0097")
    return found[1]


Text = Annotated[str, AfterValidator(lambda text: unicodedata.normalize("NFC", _printable(text.strip())))]
Names = Annotated[tuple[Text, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]
Doi = Annotated[str, AfterValidator(parse_doi)]
Pages = Annotated[PageRange, BeforeValidator(_page_range), AfterValidator(_ascending)]
Address = Annotated[str, _matching(r"https?://\S+", "an address that starts with https://")]
Language = Annotated[
    str,
    _matching(r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*", "a language code such as de or pt-BR"),
    AfterValidator(lambda code: re.sub(r"^\w+", lambda language: language[0].lower(), code)),
]
Checksum = Annotated[str, _matching(r"[0-9a-fA-F]{64}", "a SHA-256 checksum"), AfterValidator(str.lower)]
Name = Annotated[Text, _matching(r"[^./\\][^/\\]*", "a file name without a folder")]


class Chapter(schema.Record):
    pdf: Annotated[str, AfterValidator(_inside)]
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
    year: Annotated[str, _matching(r"[0-9]{4}", "a year such as 2024")] | None = None
    isbn: Annotated[str, AfterValidator(parse_isbn)] | None = None
    series: Text | None = None
    # The book's number in its series.
    number: Text | None = None
    # The book's path on the press, below `catalog/book/`.
    catalog: str | None = None
    # The whole book in one file, for `upload-pdf --book`.
    pdf: Annotated[str, AfterValidator(_inside)] | None = None
    # False keeps `upload` away from the book's EPUB format, where the press has an EPUB of its own.
    epub: bool = True
    # A specimen is marked as one and never published.
    specimen: bool = False
    # A JPEG or PNG file in the volume's folder, for the EPUB.
    cover: Annotated[str, AfterValidator(_inside)] | None = None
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


@dataclass(frozen=True)
class Source:
    """All that one edition depends on, besides the code and the files that are named here."""

    folder: Path
    chapter: Chapter
    # Without its chapters: a correction to one must not make the others stale.
    volume: Manifest
    # The stems of its volume's chapters, in order and with its own. Empty for an edition that stands alone.
    siblings: tuple[str, ...] = ()

    @property
    def pdf(self) -> Path:
        return on_disk(self.folder, self.chapter.pdf)

    @property
    def profile(self) -> Path | None:
        return self.folder / self.volume.profile if self.volume.profile else None


@dataclass(frozen=True)
class Volume:
    folder: Path
    manifest: Manifest
    # False where the chapters are only the PDFs that happen to lie in the folder.
    listed: bool = True

    @property
    def name(self) -> str:
        return self.folder.name

    @cached_property
    def sources(self) -> tuple[Source, ...]:
        chapters = self.manifest.chapters
        shared = self.manifest.model_copy(update={"chapters": ()})
        siblings = tuple(chapter.stem for chapter in chapters)
        return tuple(Source(self.folder, chapter, shared, siblings) for chapter in chapters)


def on_disk(folder: Path, name: str) -> Path:
    """The file that a manifest names. A name from a Mac has its umlauts decomposed, unlike a typed one."""
    typed = folder / name
    if name.isascii() or typed.exists():
        return typed
    spellings = (folder / unicodedata.normalize(form, name) for form in ("NFD", "NFC"))
    return next(filter(Path.exists, spellings), typed)


def pdfs_in(folder: Path) -> list[Path]:
    """The PDFs in and below a folder. Hidden files are not, such as the `._` twins that macOS leaves."""
    found = (path for path in folder.rglob("*.[pP][dD][fF]") if not path.is_dir())
    shown = (path for path in found if not any(part[0] == "." for part in path.parts[len(folder.parts) :]))
    return sorted(shown, key=_natural)


def _natural(path: Path) -> list[str]:
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", path.as_posix())]


def bare_chapter(pdf: Path, folder: Path) -> Chapter:
    """The entry of a PDF that no manifest lists."""
    name = pdf.relative_to(folder).as_posix()
    # Surrogates stand for the bytes of a name that is not UTF-8.
    if re.search(r"[\\\x00-\x1f\ud800-\udfff]|^.?:", name):
        raise InputError(ascii(str(pdf))[1:-1], "its name has a sign that not every system allows; rename it")
    return Chapter(pdf=name)


def load_volume(folder: Path) -> Volume:
    path = folder / MANIFEST
    return volume_of(folder, schema.load(path, Manifest) if path.exists() else Manifest())


def volume_of(folder: Path, manifest: Manifest) -> Volume:
    """Where the manifest lists no chapters, each PDF in the folder is one."""
    listed = bool(manifest.chapters)
    if not listed:
        chapters = tuple(bare_chapter(pdf, folder) for pdf in pdfs_in(folder))
        try:
            manifest = Manifest(**{**dict(manifest), "chapters": chapters})
        except ValueError:
            raise InputError(folder, "two PDFs have the same name, or one is named 'index'") from None
    return Volume(folder, manifest, listed)


def load(root: Path) -> list[Volume]:
    """Every volume below `root`, which is usually `volumes/`."""
    return [load_volume(folder) for folder in folders_in(root)]


def folders_in(root: Path) -> list[Path]:
    if not root.is_dir():
        raise InputError(
            root, "no such folder; run this in the repository, or start one with 'sgb-html init'"
        )
    folders = (path for path in root.iterdir() if path.is_dir() and not path.name.startswith("."))
    return sorted(folders, key=_natural)
