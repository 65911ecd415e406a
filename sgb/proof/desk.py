"""Makes an editor's changes: each is tried on the chapter first, then saved, and can be undone."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from sgb.build import receipts
from sgb.build.worker import attempt
from sgb.catalog import MANIFEST, Source
from sgb.errors import ConflictError, InputError
from sgb.proof import store
from sgb.proof.edits import Alike, Details, Edit, Opened, RefusalError, Remove
from sgb.proof.store import Stored
from sgb.qa.reading import parse, passages_of
from sgb.review.changes import Change, compare
from sgb.review.diff import Chapter
from sgb.review.pages import mark_first_page
from sgb.review.view import ChapterView

Direction = Literal["undo", "redo"]
# So many versions of chapters stay in memory.
_KEPT = 6


class Name(NamedTuple):
    folder: Path
    stem: str


class _Step(NamedTuple):
    before: Stored
    after: Stored


class _Version(NamedTuple):
    """A source, which is equal to another if both give the same edition."""

    digest: str
    source: Source

    def __hash__(self) -> int:
        return hash(self.digest)


def version_of(source: Source) -> str:
    files = (path for path in (source.pdf, source.profile) if path and path.exists())
    records = (source.volume.model_dump_json(), source.chapter.model_dump_json(), repr(source.siblings))
    return receipts.digest(str(source.folder), *records, repr([*map(receipts.stamp, files)]))


class Desk:
    def __init__(self, saved: Callable[[Path], None]) -> None:
        """`saved` is called with a volume's folder after each change to its manifest."""
        self._saved = saved
        # MuPDF serves one thread at a time.
        self._lock = threading.RLock()
        self._opened = lru_cache(_KEPT)(_open)
        self._steps: defaultdict[tuple[Name, Direction], list[_Step]] = defaultdict(list)

    def open(self, name: Name) -> Opened:
        return self._open(store.read(name.folder).source(name.stem))

    def can(self, name: Name, direction: Direction) -> bool:
        return bool(self._steps.get((name, direction)))

    def change(self, name: Name, version: str, edit: Edit) -> None:
        with self._lock:
            before, was = self.as_seen(name, version)
            after = store.changed(before, edit.apply(was))
            now = self._open(after.source(name.stem))
            # Two corrections may be at fault, and the editor must be able to remove one after the other.
            if was.built or not isinstance(edit, Remove):
                self._require_sound(before, after, name)
            if before.content == after.content or not (_shows(edit) or _differ(was, now)):
                raise RefusalError("This would change nothing in the edition.")
            self._save(before, after)
            self._steps[name, "undo"].append(_Step(before, after))
            self._steps[name, "redo"].clear()

    def step(self, name: Name, version: str, direction: Direction) -> None:
        with self._lock:
            stored, now = self.as_seen(name, version)
            if not (steps := self._steps[name, direction]):
                raise RefusalError(f"There is nothing to {direction}.")
            wanted, left = (side.source(name.stem) for side in steps[-1])
            if stored.content == steps[-1].after.content:
                target = store.as_stored(name.folder, steps[-1].before.content)
            elif (now.source.volume, now.source.chapter) == (left.volume, left.chapter):
                # Other chapters or comments have changed since, and stay.
                target = store.changed(stored, replace(wanted, siblings=now.source.siblings))
            else:
                steps.clear()
                cause = "was changed elsewhere since that step; you can remove a correction in the list"
                raise ConflictError(name.folder / MANIFEST, cause)
            self._save(stored, target)
            steps.pop()
            self._steps[name, "redo" if direction == "undo" else "undo"].append(_Step(stored, target))

    def preview(self, name: Name, version: str, edit: Alike) -> Iterator[Chapter | str]:
        """What would change in each chapter, or why that cannot be said. Nothing is saved."""
        before, was = self.as_seen(name, version)
        after, style = store.changed(before, edit.apply(was)), was.line(edit.line)[1].style
        for old, new in zip(before.volume.sources, after.volume.sources, strict=True):
            if old == new:
                continue
            if not (view := (opened := self._open(old)).built):
                yield f"Not shown: {opened.trouble}"
                continue
            has_style = any(line.style == style for _, line in view.lines.values())
            if has_style and (changes := _changes(view, self._open(new).view)):
                yield Chapter(old.chapter.stem, view.made.document.title, changes)

    def _open(self, source: Source) -> Opened:
        with self._lock:
            return self._opened(_Version(version_of(source), source))

    def as_seen(self, name: Name, version: str) -> tuple[Stored, Opened]:
        stored = store.read(name.folder)
        if version_of(source := stored.source(name.stem)) != version:
            cause = "this chapter was changed meanwhile, so nothing was saved; look again, and repeat"
            raise ConflictError(name.folder / MANIFEST, cause)
        return stored, self._open(source)

    def _require_sound(self, before: Stored, after: Stored, name: Name) -> None:
        """A rule for the book can also take the ground from another chapter's corrections."""
        ruled = before.volume.manifest.styles != after.volume.manifest.styles
        for old, new in zip(before.volume.sources, after.volume.sources, strict=True):
            own = new.chapter.stem == name.stem
            if own or (ruled and new.chapter.corrections):
                trouble = self._open(new).trouble
                if trouble and (own or self._open(old).built):
                    raise RefusalError(trouble)

    def _save(self, before: Stored, after: Stored) -> None:
        store.save(before, after)
        self._saved(before.volume.folder)


def _open(version: _Version) -> Opened:
    digest, source = version
    if not source.pdf.exists():
        return Opened(source, digest, None, f"{source.pdf}: no such file; 'snakemake pdfs' downloads it")
    made = attempt(str(source.pdf), ChapterView, (source,))
    if isinstance(made, ChapterView):
        return Opened(source, digest, made)
    assert isinstance(made, InputError)
    return Opened(source, digest, None, str(made))


def _shows(edit: Edit) -> bool:
    """Whether an edit is worth saving even if this chapter's edition stays the same."""
    return isinstance(edit, Details | Remove) or (isinstance(edit, Alike) and edit.scope == "book")


def _differ(was: Opened, now: Opened) -> bool:
    return (was.view.html, was.view.made.findings) != (now.view.html, now.view.made.findings)


def _changes(old: ChapterView, new: ChapterView) -> list[Change]:
    roots = [parse(view.html) for view in (old, new)]
    for root in roots:
        mark_first_page(root)
    return compare(*map(passages_of, roots))
