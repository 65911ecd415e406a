"""Brings `output/` up to date while the editor works on. The page does not wait for it."""

import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from sgb.build import steps
from sgb.build.outcome import READER
from sgb.build.pool import Workers
from sgb.build.workflow import one_line
from sgb.errors import InputError


class Output:
    def __init__(self) -> None:
        self._workers = Workers(*READER)
        self._thread = ThreadPoolExecutor(1)
        self._lock = threading.Lock()
        self._waiting: set[Path] = set()
        self._under_way = 0
        # Why a volume's last build failed.
        self.troubles: dict[Path, str] = {}

    @property
    def busy(self) -> bool:
        return self._under_way > 0

    def update(self, volume: Path) -> None:
        with self._lock:
            # A build that has not begun will see this change too.
            if volume not in self._waiting:
                self._waiting.add(volume)
                self._under_way += 1
                self._thread.submit(self._build, volume)

    def wait(self) -> None:
        self._thread.submit(lambda: None).result()

    def close(self) -> None:
        self._thread.shutdown()
        self._workers.close()

    def _build(self, volume: Path) -> None:
        with self._lock:
            self._waiting.remove(volume)
        self.troubles[volume] = "the build broke off; run 'snakemake' to see why"
        try:
            steps.refresh(volume, self._workers.run)
            del self.troubles[volume]
        except (InputError, OSError) as error:
            self.troubles[volume] = one_line(error)
        finally:
            with self._lock:
                self._under_way -= 1
