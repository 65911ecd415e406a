"""Edits a manifest on behalf of the press, and keeps what people wrote in it: values, comments and order.

`synced.json`, beside the manifest, holds what the press said last time. A value that still equals it follows
the press. Any other is an editor's, and stays.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, ValidationError

from sgb import files
from sgb.catalog import MANIFEST, Chapter, Manifest, PageRange, schema
from sgb.catalog.yaml_text import Keys, UneditableError, YamlText
from sgb.errors import InputError

SYNCED = "synced.json"
# With a name, the key of an ORCID in that file.
_ORCID = "orcids: "

Value = str | list[str]
# A word for the margin, and what it is about.
Line = tuple[str, str]


class _Synced(schema.Record):
    format: Annotated[int, AfterValidator(schema.known_format)] = 1
    volume: dict[str, Value] = {}  # noqa: RUF012 - pydantic copies it
    chapters: dict[str, dict[str, Value]] = {}  # noqa: RUF012


def plain(value: object) -> Value | None:
    """A manifest's value as it is written."""
    if isinstance(value, PageRange):
        return f"{value.first}-{value.last}"
    if isinstance(value, tuple):
        return list(value) or None
    return None if value is None else str(value)


class Draft:
    """A manifest on its way to being saved."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._path = folder / MANIFEST
        self._original = schema.content_of(self._path) if self._path.exists() else None
        self.before = schema.parse(self._original or b"", Manifest, self._path)
        self._last = _last_sync(folder / SYNCED)
        self._now = _Synced()
        self._text = YamlText(self._original or b"format: 1\n")
        self._stems = [chapter.stem for chapter in self.before.chapters]
        self._changed = False

    def last(self, chapter: Chapter, key: str) -> Value | None:
        return self._last.chapters.get(chapter.stem, {}).get(key)

    def remember_content(self, chapter: Chapter, content: str | None) -> None:
        """Note the press's id for the content of the chapter's PDF, with that content's checksum."""
        if known := content or self.last(chapter, "content"):
            self._now.chapters.setdefault(chapter.stem, {})["content"] = known

    def add(self, chapter: Chapter, after: Chapter | None) -> None:
        position = self._stems.index(after.stem) + 1 if after else 0
        with self._editing():
            self._text.insert(["chapters"], position, {"pdf": chapter.pdf}, as_block=True)
        self._stems.insert(position, chapter.stem)

    def update(
        self, chapter: Chapter | None, press: Mapping[str, object], ours: bool = False
    ) -> Iterator[Line]:
        """Take the press's values for a chapter or the volume. With `ours`, nobody else writes them."""
        record = chapter or self.before
        keys: Keys = ["chapters", self._stems.index(chapter.stem)] if chapter else []
        last = self._last.chapters.get(chapter.stem, {}) if chapter else self._last.volume
        now = self._now.chapters.setdefault(chapter.stem, {}) if chapter else self._now.volume
        place = f"{self.folder.name}/{chapter.stem}" if chapter else self.folder.name
        for key, given in press.items():
            if not given:
                # The public pages tell less than the API.
                now.update({key: last[key]} if key in last else {})
                continue
            try:
                valid = type(record).model_validate({key: given, **({"pdf": chapter.pdf} if chapter else {})})
            except ValidationError:
                yield _misfit(f"{place}: {key}", given)
                continue
            old, new = plain(getattr(record, key)), plain(getattr(valid, key)) or ""
            if not ours:
                now[key] = new
            if (line := _compare(f"{place}: {key}", old, new, old if ours else last.get(key))) is not None:
                if line[0] != "kept":
                    with self._editing():
                        self._text.put([*keys, key], new, list(type(record).model_fields))
                yield line

    def update_orcids(self, press: Mapping[str, str]) -> Iterator[Line]:
        """Take the press's ORCIDs one by one, since its pages show only some, and an editor may add more."""
        self._now.volume.update({k: v for k, v in self._last.volume.items() if k.startswith(_ORCID)})
        for given in press.items():
            try:
                [(name, new)] = Manifest(orcids=dict([given])).orcids.items()
            except ValidationError:
                yield _misfit(f"{self.folder.name}: {_ORCID}{given[0]}", given[1])
                continue
            key = _ORCID + name
            self._now.volume[key] = new
            old, last = self.before.orcids.get(name), self._last.volume.get(key)
            if (line := _compare(f"{self.folder.name}: {key}", old, new, last)) is not None:
                if line[0] != "kept":
                    with self._editing():
                        self._text.put_within(["orcids"], name, new, list(Manifest.model_fields))
                yield line

    @contextmanager
    def _editing(self) -> Iterator[None]:
        self._changed = True
        try:
            yield
        except UneditableError:
            raise InputError(self._path, UneditableError.ADVICE) from None

    def save(self) -> None:
        if self._changed:
            try:
                schema.parse(bytes(self._text), Manifest, self._path)
            except InputError as error:
                cause = f"left as it was, since with the press's data {error.cause}"
                raise InputError(self._path, cause) from None
            files.rewrite(self._path, self._original, bytes(self._text))
        record = json.dumps(self._now.model_dump(), ensure_ascii=False, indent=2, sort_keys=True)
        files.write({self.folder / SYNCED: f"{record}\n".encode()})


def _compare(subject: str, old: Value | None, new: Value, last: Value | None) -> Line | None:
    """What becomes of a manifest's value when the press has `new`, and had `last`. None if they agree."""
    if old == new:
        return None
    if old is None:
        return "set", f"{subject}: {_shown(new)}"
    if old == last:
        return "changed", f"{subject}: {_shown(old)} -> {_shown(new)}"
    return "kept", f"{subject}: yours, {_shown(old)}; the press has {_shown(new)}"


def _misfit(subject: str, given: object) -> Line:
    return "warning", f"{subject}: the press's '{given}' does not fit a manifest and is left out"


def _last_sync(path: Path) -> _Synced:
    try:
        return _Synced.model_validate_json(path.read_bytes()) if path.exists() else _Synced()
    except ValidationError:
        raise InputError(
            path, "damaged, or written by a later release of sgb; restore or delete it"
        ) from None


def _shown(value: Value) -> str:
    return f"'{value}'" if isinstance(value, str) else ", ".join(value)
