"""Finds the files of a folder that have changed since a Git revision, each in both versions."""

import io
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sgb.errors import InputError


class Versions(NamedTuple):
    """None where the file does not exist."""

    old: bytes | None
    new: bytes | None


class History:
    def __init__(self, folder: Path, revision: str) -> None:
        if not folder.is_dir():
            raise InputError(folder, "no such folder; run this in the repository, or name it with --dir")
        self._folder = folder
        self._git("rev-parse", "--git-dir")
        try:
            found = self._git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        except InputError:
            raise InputError(revision, "Git knows no such commit, branch or tag") from None
        self._commit = found.decode().strip()
        entries = (entry.partition("\t") for entry in self._list("ls-tree", "-r", self._commit))
        self._blobs = {name: facts.split()[2] for facts, _, name in entries}

    def changed(self) -> list[str]:
        """Their names within the folder. New files count, unless Git ignores them."""
        tracked = self._list("diff", "--name-only", "--no-renames", "--relative", self._commit, "--", ".")
        return sorted({*tracked, *self._list("ls-files", "--others", "--exclude-standard")})

    def versions(self, names: list[str]) -> Iterator[Versions]:
        blobs = "".join(f"{self._blobs[name]}\n" for name in names if name in self._blobs)
        answer = io.BytesIO(self._git("cat-file", "--batch=%(objectsize)", given=blobs.encode()))
        for name in names:
            # Git ends each object with a line end of its own.
            old = answer.read(int(answer.readline()) + 1)[:-1] if name in self._blobs else None
            path = self._folder / name
            yield Versions(old, path.read_bytes() if path.is_file() else None)

    def _list(self, command: str, *arguments: str) -> list[str]:
        return os.fsdecode(self._git(command, "-z", *arguments)).split("\0")[:-1]

    def _git(self, *arguments: str, given: bytes = b"") -> bytes:
        command = ["git", *arguments]
        done = subprocess.run(command, cwd=self._folder, input=given, capture_output=True, check=False)
        if done.returncode:
            raise InputError(
                self._folder, os.fsdecode(done.stderr).partition("\n")[0].removeprefix("fatal: ")
            )
        return done.stdout
