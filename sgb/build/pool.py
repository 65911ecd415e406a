"""Worker processes that any thread may hand a call. A crash or a hang costs that call and no other.

The standard library's pools will not do: one crash fails all their jobs, a hang cannot be ended, and
they either fork, which is unsafe among Snakemake's threads, or run the user's script a second time.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self, TypeVar, cast

from sgb.errors import InputError

# Seconds for one PDF. One of 3,000 pages needs a small part of this.
TIMEOUT = 300

T = TypeVar("T")


def cores() -> int:
    """The cores that this process may use, which on a cluster are fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """There are as many processes as calls have been under way at once."""

    def __init__(self, *modules: str, timeout: float = TIMEOUT) -> None:
        self._modules = modules
        self._timeout = timeout
        self._lock = threading.Lock()
        self._started: list[subprocess.Popen[bytes]] = []
        self._idle: list[subprocess.Popen[bytes]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def warm(self, count: int) -> None:
        """Start processes now, so that they import `modules` while the caller makes its plan."""
        with self._lock:
            self._idle += [self._start() for _ in range(count)]

    def run(self, subject: Path, function: Callable[..., T], *arguments: object) -> T:
        """`function(*arguments)` in a worker. Whatever goes wrong is an InputError, about `subject`."""
        with self._lock:
            process = self._idle.pop() if self._idle else self._start()
        assert process.stdin and process.stdout
        began = time.monotonic()
        try:
            pickle.dump((str(subject), self._timeout, function, arguments), process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            _end(process)
            if time.monotonic() - began >= self._timeout:
                raise InputError(subject, f"given up after {self._timeout:g} seconds") from None
            raise InputError(subject, "the process that read it crashed or ran out of memory") from None
        self._idle.append(process)
        if isinstance(answer, InputError):
            raise answer
        return cast(T, answer)

    def close(self) -> None:
        for process in self._started:
            _end(process)

    def _start(self) -> subprocess.Popen[bytes]:
        # The worker finds modules where this process does, and not in whatever folder it is started in.
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "sgb.build.worker", *self._modules],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._started.append(process)
        return process


def _end(process: subprocess.Popen[bytes]) -> None:
    # Leaving the block closes the pipes and reaps the process.
    with suppress(BrokenPipeError), process:
        process.kill()
