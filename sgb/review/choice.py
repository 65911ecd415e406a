"""Resolves the names on the command line to chapters."""

from collections.abc import Sequence
from pathlib import Path

from sgb import catalog
from sgb.build.inputs import gather
from sgb.errors import InputError


def choose(names: Sequence[str], volumes: Path) -> list[catalog.Source]:
    # A loose PDF can be reviewed outside a repository.
    listed = catalog.load(volumes) if volumes.is_dir() or not names else []
    known = [source for volume in listed for source in volume.sources]
    chosen = [source for name in names for source in _named(name, known)] if names else known
    if not chosen:
        raise InputError(volumes, "no volume has a chapter yet")
    return list({(source.folder, source.chapter.stem): source for source in chosen}.values())


def _named(name: str, known: list[catalog.Source]) -> list[catalog.Source]:
    path = Path(name)
    if found := [s for s in known if name in (s.folder.name, s.chapter.stem) or path in (s.folder, s.pdf)]:
        return found
    if not path.exists():
        raise InputError(name, "neither a chapter, nor a volume that has chapters, nor a file")
    for source in gather([path]):
        if isinstance(source, InputError):
            raise source
        found.append(source)
    return found
