"""Edits a manifest on behalf of the press, and keeps what people wrote in it: values, comments and order.

`synced.json`, beside the manifest, holds what the press said last time. A value that still equals it follows
the press. Any other is an editor's, and stays.
"""

import io
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import ScalarNode
from ruamel.yaml.resolver import VersionedResolver

from sgb import files, schema
from sgb.catalog import MANIFEST, Chapter, Manifest, PageRange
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


class _AsText(VersionedResolver):
    """Reads values as `sgb.schema` does, so that `True` or `+1.50` are written back as they were typed."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        if kind is ScalarNode and value not in ("", "~", "null"):
            return self.DEFAULT_SCALAR_TAG
        return super().resolve(kind, value, implicit)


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
        exists = self._path.exists()
        self.before = schema.load(self._path, Manifest) if exists else Manifest()
        self._original = self._path.read_bytes() if exists else b""
        self._last = _last_sync(folder / SYNCED)
        self._now = _Synced()
        self._yaml = YAML()
        self._yaml.Resolver = _AsText
        self._yaml.preserve_quotes = True
        self._yaml.width = 10_000
        try:
            text = self._original.decode("utf-8-sig").replace("\r\n", "\n")
            text += "\n" * (text[-1:] not in ("", "\n"))
            # ruamel.yaml loses comments that stand above `---`, or in an empty file.
            above = re.match(r"(?:[ \t]*(?:#.*|---[ \t]*(?:#.*)?)?\n)*", text)
            self._preamble = above[0] if above else ""
            self._tree = self._yaml.load(text[len(self._preamble) :]) or CommentedMap(format="1")
        except (UnicodeDecodeError, YAMLError):
            raise InputError(self._path, "cannot be edited; save it as plain YAML in UTF-8") from None
        dash = re.search(r"^( *)- +", text, re.M)
        self._yaml.indent(mapping=2, sequence=len(dash[0]) if dash else 4, offset=len(dash[1]) if dash else 2)
        self._entries = {
            c.stem: e for c, e in zip(self.before.chapters, self._tree.get("chapters") or (), strict=True)
        }
        self._changed = False

    def last(self, chapter: Chapter, key: str) -> Value | None:
        return self._last.chapters.get(chapter.stem, {}).get(key)

    def remember_content(self, chapter: Chapter, content: str | None) -> None:
        """Note the press's id for the content of the chapter's PDF, with that content's checksum."""
        if known := content or self.last(chapter, "content"):
            self._now.chapters.setdefault(chapter.stem, {})["content"] = known

    def add(self, chapter: Chapter, after: Chapter | None) -> None:
        if not self._tree.get("chapters"):
            self._tree["chapters"] = CommentedSeq()
        entries = self._tree["chapters"]
        previous = self._entries[after.stem] if after else None
        position = next((number for number, entry in enumerate(entries, 1) if entry is previous), 0)
        self._entries[chapter.stem] = CommentedMap(pdf=chapter.pdf)
        entries.insert(position, self._entries[chapter.stem])
        self._changed = True

    def update(
        self, chapter: Chapter | None, press: Mapping[str, object], ours: bool = False
    ) -> Iterator[Line]:
        """Take the press's values for a chapter or the volume. With `ours`, nobody else writes them."""
        record = chapter or self.before
        node = self._entries[chapter.stem] if chapter else self._tree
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
                    self._put(node, key, new, list(type(record).model_fields))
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
                    if not self._tree.get("orcids"):
                        self._put(self._tree, "orcids", CommentedMap(), list(Manifest.model_fields))
                    self._put(self._tree["orcids"], name, new, [name])
                yield line

    def _put(self, node: CommentedMap, key: str, value: Value | CommentedMap, order: list[str]) -> None:
        self._changed = True
        present = node.get(key)
        if isinstance(present, list) and isinstance(value, list):
            # In place, since comments hang on the list's items.
            for index, name in enumerate(value[: len(present)]):
                present[index] = name
            present.extend(value[len(present) :])
            while len(present) > len(value):
                del present[len(value) - 1]
                present[len(value) - 1] = value[-1]
            return
        written: Any = value
        if isinstance(value, list):
            written = CommentedSeq(value)
            written.fa.set_flow_style()
        later = order[order.index(key) + 1 :]
        if key in node:
            node[key] = written
        else:
            node.insert(next((n for n, other in enumerate(node) if other in later), len(node)), key, written)

    def save(self) -> None:
        if self._changed:
            text = io.StringIO()
            self._yaml.dump(self._tree, text)
            content = (self._preamble + text.getvalue()).encode()
            with files.replacing(self._path) as scratch:
                scratch.write_bytes(content.replace(b"\n", b"\r\n") if b"\r\n" in self._original else content)
                self._prove(scratch)
        record = json.dumps(self._now.model_dump(), ensure_ascii=False, indent=2, sort_keys=True)
        files.write({self.folder / SYNCED: f"{record}\n".encode()})

    def _prove(self, scratch: Path) -> None:
        """The new manifest must load, and hold every correction as it was."""
        try:
            after = {chapter.stem: chapter for chapter in schema.load(scratch, Manifest).chapters}
        except InputError as error:
            raise InputError(
                self._path, f"left as it was, since with the press's data {error.cause}"
            ) from None
        for chapter in self.before.chapters:
            if chapter.stem not in after or after[chapter.stem].corrections != chapter.corrections:
                raise InputError(
                    self._path, f"left as it was; put the texts of {chapter.stem} in quotation marks"
                )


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
