"""Writes a chapter's changed entry into its manifest, and never over what somebody else has written."""

import fcntl
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from rapidfuzz.distance import Indel

from sgb import catalog, files, schema
from sgb.catalog import MANIFEST, Chapter, Manifest, PageRange, Source, Volume
from sgb.errors import InputError
from sgb.yaml_text import Keys, UneditableError, Value, YamlText


class ConflictError(InputError):
    """A file is no longer as the editor saw it."""


class Stored(NamedTuple):
    """A volume, with the content of its manifest. That is None where it has none."""

    content: bytes | None
    volume: Volume

    def source(self, stem: str) -> Source:
        for source in self.volume.sources:
            if source.chapter.stem == stem:
                return source
        raise InputError(self.volume.folder / MANIFEST, f"has no chapter '{stem}'")


def read(folder: Path) -> Stored:
    return as_stored(folder, _content(folder / MANIFEST))


def as_stored(folder: Path, content: bytes | None) -> Stored:
    """The volume that a folder would be with this manifest."""
    return Stored(content, catalog.volume_of(folder, _parse(content or b"", folder / MANIFEST)))


# Each request reads the manifest, which can hold a thousand corrections.
@lru_cache(maxsize=16)
def _parse(content: bytes, path: Path) -> Manifest:
    return schema.parse(content, Manifest, path)


def changed(stored: Stored, new: Source) -> Stored:
    """The manifest in which the volume and one chapter are as in `new`. Nothing is written yet."""
    volume, old = stored.volume, stored.source(new.chapter.stem)
    text = YamlText(stored.content or b"format: 1\n")
    try:
        # A manifest that lists chapters builds only those.
        for chapter in () if volume.listed else volume.manifest.chapters:
            text.insert(["chapters"], None, {"pdf": chapter.pdf}, as_block=True)
        _change(text, [], old.volume, new.volume)
        _change(text, ["chapters", volume.sources.index(old)], old.chapter, new.chapter)
        result = as_stored(volume.folder, bytes(text))
        written = result.source(new.chapter.stem)
        if (written.volume, written.chapter) != (new.volume, new.chapter):
            raise UneditableError
    except UneditableError:
        cause = "this change cannot be made safely; write the entry out, without '&', '*' or '|'"
        raise InputError(volume.folder / MANIFEST, cause) from None
    return result


def save(before: Stored, after: Stored) -> None:
    path = before.volume.folder / MANIFEST
    if after.content is None:
        with locked(path.parent):
            _require(path, before.content)
            path.unlink()
        return
    with locked(path.parent), files.replacing(path.resolve()) as scratch:
        with scratch.open("wb") as file:
            file.write(after.content)
            file.flush()
            # Unlike an edition, a manifest cannot be built again after a power cut.
            os.fsync(file.fileno())
        # Last, since neither Git nor a text editor knows our lock.
        _require(path, before.content)
        if before.content is not None:
            shutil.copymode(path, scratch)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps a second `proof` from writing in the folder meanwhile."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)


def written(value: Any) -> Value:
    """A value of a record as a manifest spells it."""
    if isinstance(value, PageRange):
        return f"{value.first}-{value.last}"
    if isinstance(value, schema.Record):
        return value.model_dump(mode="json", exclude_none=True)
    return [*map(written, value)] if isinstance(value, tuple) else str(value)


def _content(path: Path) -> bytes | None:
    return schema.content_of(path) if path.exists() else None


def _require(path: Path, content: bytes | None) -> None:
    if _content(path) != content:
        raise ConflictError(path, "was changed meanwhile, so nothing was saved; look again, and repeat")


def _change(text: YamlText, keys: Keys, old: Manifest | Chapter, new: Manifest | Chapter) -> None:
    order = list(type(old).model_fields)
    for key in order:
        was, value = getattr(old, key), getattr(new, key)
        if was == value:
            continue
        if key in ("corrections", "styles"):
            _change_list(text, [*keys, key], was, value, order)
        elif value:
            text.put([*keys, key], written(value), order)
        else:
            text.remove([*keys, key])


def _change_list(
    text: YamlText, keys: Keys, old: Sequence[schema.Record], new: Sequence[schema.Record], order: list[str]
) -> None:
    # From the end, so that the indexes hold.
    for verb, start, end, first, last in reversed(Indel.opcodes(old, new).as_list()):
        if verb != "equal":
            for item in reversed(new[first:last]):
                text.insert(keys, end, written(item), order=order)
            for index in reversed(range(start, end)):
                text.remove([*keys, index])
