"""Checksums, and writing that never leaves half a file."""

import fcntl
import hashlib
import os
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Literal

from sgb.errors import ConflictError

# Seconds after which a scratch file that nobody writes to is taken to be left over.
ABANDONED = 600

# In which an edition can be written. Each is its file's ending.
Format = Literal["html", "md", "json"]


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file that takes the place of `path` once the block has ended without an error."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{os.urandom(6).hex()}.part")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write(files: Mapping[Path, bytes]) -> None:
    """Write the files whose content differs. All are on the disk before the first takes its place."""
    with ExitStack() as stack:
        for path, content in files.items():
            if not path.is_file() or path.read_bytes() != content:
                try:
                    stack.enter_context(replacing(path)).write_bytes(content)
                except OSError as error:
                    # A full disk names no file, and the scratch file's name would mean nothing.
                    raise OSError(error.errno, error.strerror, str(path)) from None


def rewrite(path: Path, old: bytes | None, new: bytes | None) -> None:
    """Change a file that people write too, unless it no longer holds `old`. None stands for no file."""

    def require_old() -> None:
        if (path.read_bytes() if path.exists() else None) != old:
            raise ConflictError(path, "was changed meanwhile, so nothing was saved; look again, and repeat")

    if new is None:
        with locked(path.parent):
            require_old()
            path.unlink()
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with locked(path.parent), replacing(path.resolve()) as scratch:
        with scratch.open("wb") as file:
            file.write(new)
            file.flush()
            # Unlike an edition, it cannot be built again after a power cut.
            os.fsync(file.fileno())
        # Last, since neither Git nor a text editor knows our lock.
        require_old()
        if old is not None:
            shutil.copymode(path, scratch)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep our other processes from changing files in the folder meanwhile."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)


def sweep(folder: Path) -> None:
    """Remove the scratch files that a killed process has left in a folder."""
    for scratch in folder.glob(f".{'[0-9a-f]' * 12}.part"):
        with suppress(FileNotFoundError):
            if scratch.stat().st_mtime < time.time() - ABANDONED:
                scratch.unlink()
