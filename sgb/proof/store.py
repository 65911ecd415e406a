"""Writes a chapter's changed entry into its manifest, and never over what somebody else has written."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from rapidfuzz.distance import Indel

from sgb import catalog, files
from sgb.catalog import MANIFEST, Chapter, Manifest, PageRange, Source, Volume, schema
from sgb.catalog.yaml_text import Keys, UneditableError, Value, YamlText
from sgb.errors import InputError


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
    path = folder / MANIFEST
    return as_stored(folder, schema.content_of(path) if path.exists() else None)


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
        raise InputError(volume.folder / MANIFEST, UneditableError.ADVICE) from None
    return result


def save(before: Stored, after: Stored) -> None:
    files.rewrite(before.volume.folder / MANIFEST, before.content, after.content)


def written(value: Any) -> Value:
    """A value of a record as a manifest spells it."""
    if isinstance(value, PageRange):
        return f"{value.first}-{value.last}"
    if isinstance(value, schema.Record):
        return value.model_dump(mode="json", exclude_none=True)
    return [*map(written, value)] if isinstance(value, tuple) else str(value)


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
