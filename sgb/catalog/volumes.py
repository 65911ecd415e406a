"""Finds the volumes under `volumes/`, and the chapters to build."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sgb.catalog import schema
from sgb.catalog.manifest import Chapter, Manifest
from sgb.errors import InputError

MANIFEST = "volume.yaml"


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
