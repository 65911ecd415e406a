"""Putting a book's files into a folder that may also hold an earlier run's, and the user's own."""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from sgb import files
from sgb.errors import InputError

# Lists the files that are ours. No others are ever replaced or removed.
LEDGER = ".epub-extract.json"
FORMAT = 1
_FOLDERS = ("markdown", "figures")
_OURS = re.compile(rf"(?:{'|'.join(_FOLDERS)})/[^./\\\0][^/\\\0]*")
_SCRATCH = "." + "[0-9a-f]" * 12 + ".part"


def fill_folder(folder: Path, contents: Mapping[str, Callable[[], bytes]]) -> None:
    """All files are on the disk before the first takes its place, so a failure changes nothing."""
    folder.mkdir(parents=True, exist_ok=True)
    with _alone_in(folder):
        _replace_files(folder, contents)


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Wait for any other run into the folder. The lock ends with its process, and leaves no file."""
    with ExitStack() as stack:
        # Windows and some network drives cannot lock a folder. One run at a time still works there.
        with suppress(ImportError, OSError):
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def _replace_files(folder: Path, contents: Mapping[str, Callable[[], bytes]]) -> None:
    earlier = _read_ledger(folder / LEDGER)
    with ExitStack() as stack:
        for name, produce in contents.items():
            path, content = folder / name, produce()
            exists = os.path.lexists(path)
            if exists and path.is_file() and path.read_bytes() == content:
                continue
            if exists and (name not in earlier or path.is_dir()):
                raise InputError(path, "epub-extract did not write this, and will not replace it")
            stack.enter_context(files.replacing(path)).write_bytes(content)
        # The last to enter is the first to take its place: after a kill, the ledger knows both runs' files.
        stack.enter_context(files.replacing(folder / LEDGER)).write_bytes(_ledger(earlier | contents.keys()))
    stale = [folder / name for name in earlier - contents.keys()]
    for path in [
        *stale,
        *(scratch for name in (".", *_FOLDERS) for scratch in (folder / name).glob(_SCRATCH)),
    ]:
        if not path.is_dir():
            path.unlink(missing_ok=True)
    files.write({folder / LEDGER: _ledger(set(contents))})


def _ledger(names: set[str]) -> bytes:
    return json.dumps({"format": FORMAT, "files": sorted(names)}, indent=0).encode() + b"\n"


def _read_ledger(path: Path) -> set[str]:
    if not path.exists():
        return set()
    try:
        stored = json.loads(path.read_bytes())
        # sgb 0.1 wrote the bare list.
        ledger: dict[str, Any] = {"format": FORMAT, "files": stored} if isinstance(stored, list) else stored
        if ledger["format"] != FORMAT:
            raise InputError(
                path, f"format {ledger['format']!r} is not known to this release of sgb; upgrade it"
            )
        return set(filter(_OURS.fullmatch, ledger["files"]))
    except (ValueError, TypeError, KeyError):
        raise InputError(path, "this list of earlier output is damaged; choose an empty folder") from None
