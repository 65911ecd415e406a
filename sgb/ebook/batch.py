"""Makes the EPUBs of several volumes side by side. A volume that fails does not stop the others."""

import gc
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sgb.catalog import Volume
from sgb.ebook import save_epub
from sgb.errors import InputError


class Outcome(NamedTuple):
    warnings: list[str]
    # None if there is an error.
    path: Path | None
    error: str = ""


def save_epubs(volumes: Sequence[Volume], output: Path, folder: Path, jobs: int) -> Iterator[Outcome]:
    """Yields the outcomes in the order of the volumes."""
    with ProcessPoolExecutor(min(jobs, len(volumes)), initializer=_prepare) as pool:
        yield from pool.map(partial(_save, output, folder), volumes)


def _prepare() -> None:
    # Ctrl+C is the parent's to report.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The model has no cycles, so a search for them after every few nodes only costs time.
    gc.set_threshold(100_000)


def _save(output: Path, folder: Path, volume: Volume) -> Outcome:
    warnings: list[str] = []
    try:
        return Outcome(warnings, save_epub(volume, output, folder, warnings.append))
    except InputError as error:
        return Outcome(warnings, None, str(error))
