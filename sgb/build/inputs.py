"""Finds the chapters to convert among the files and folders that a user names."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from sgb import catalog
from sgb.catalog import MANIFEST, Manifest, Source, Volume, schema
from sgb.errors import InputError


def gather(paths: Iterable[Path], profile: Path | None = None) -> list[Source | InputError]:
    """A source for each chapter, or the reason why there is none. No two sources share a stem."""
    volume_around = cache(_volume_around)
    found: list[Source | InputError] = []
    taken: dict[str, Path] = {}
    for pdf in _pdfs(paths, found.append):
        try:
            sources = _sources(pdf, volume_around(pdf.parent))
        except InputError as error:
            found.append(error)
            continue
        for source in sources:
            # Some file systems ignore case.
            first = taken.setdefault(source.chapter.stem.casefold(), pdf)
            if first is pdf:
                found.append(_with_profile(source, profile))
            else:
                cause = f"its edition would overwrite that of {first}; rename it or use another folder"
                found.append(InputError(pdf, cause))
    return found


def _pdfs(paths: Iterable[Path], refuse: Callable[[InputError], None]) -> Iterator[Path]:
    seen = set()
    for path in paths:
        pdfs = catalog.pdfs_in(path) if path.is_dir() else [path]
        if not pdfs:
            refuse(InputError(path, "no PDF in this folder"))
        for pdf in pdfs:
            if (place := pdf.parent.resolve() / pdf.name) not in seen:
                seen.add(place)
                yield pdf


def _volume_around(folder: Path) -> Volume | None:
    """The volume of the nearest manifest, which may keep its PDFs in a folder such as `chapters/`."""
    for home in (folder, folder.resolve().parent):
        if (home / MANIFEST).is_file():
            return Volume(home, schema.load(home / MANIFEST, Manifest))
    return None


def _sources(pdf: Path, volume: Volume | None) -> list[Source]:
    if volume is None:
        return [Source(pdf.parent, catalog.bare_chapter(pdf, pdf.parent), Manifest())]
    name = pdf.name if volume.folder == pdf.parent else f"{pdf.parent.resolve().name}/{pdf.name}"
    # A flat folder has no index, so its editions stand alone.
    listed = [replace(s, siblings=()) for s in volume.sources if _same_name(s.chapter.pdf, name)]
    if listed:
        return listed
    if volume.manifest.chapters:
        return _sources(pdf, None)
    # As in a build, a manifest without chapters speaks for all the PDFs in its folder.
    return [Source(volume.folder, catalog.bare_chapter(volume.folder / name, volume.folder), volume.manifest)]


def _same_name(one: str, other: str) -> bool:
    return unicodedata.normalize("NFC", one) == unicodedata.normalize("NFC", other)


def _with_profile(source: Source, profile: Path | None) -> Source:
    if profile is None:
        return source
    return replace(source, volume=source.volume.model_copy(update={"profile": str(profile.absolute())}))
