"""Converts PDFs into editions in one folder. This is `sgb-html convert` as a Python call."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from sgb.build.outcome import READER, Outcome, link_chapters, read_chapter, weight, write_edition
from sgb.build.pool import TIMEOUT, Workers, cores
from sgb.errors import InputError
from sgb.files import Format

if TYPE_CHECKING:
    from sgb.catalog import Source

PathName = str | PathLike[str]


def convert(
    pdfs: PathName | Iterable[PathName],
    out: PathName,
    *,
    profile: PathName | None = None,
    format: Format = "html",
    jobs: int | None = None,
    timeout: float = TIMEOUT,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[Outcome]:
    """Write `<stem>.html` and `<stem>.qa.json` into `out` for each PDF, and for each PDF in a folder.

    The chapters that come from one folder are linked to each other.
    The outcomes are in the order of the input. A bad file raises nothing: its outcome has an `error`.
    `jobs` is the number of processes (one a core), and `timeout` the seconds that one PDF may take.
    """
    if format not in get_args(Format):
        raise ValueError(f"the format must be 'html', 'md' or 'json', not {format!r}")
    paths = [Path(pdfs)] if isinstance(pdfs, str | PathLike) else [Path(pdf) for pdf in pdfs]
    jobs = jobs or cores()
    with ExitStack() as stack:
        workers = stack.enter_context(Workers(*READER, timeout=timeout))
        workers.warm(1 if len(paths) == 1 and paths[0].is_file() else min(jobs, 2))
        # Imported only now, while the workers start.
        from concurrent.futures import ThreadPoolExecutor
        from tempfile import TemporaryDirectory

        from sgb import files
        from sgb.build.inputs import gather

        gathered = gather(paths, Path(profile) if profile else None)
        files.sweep(Path(out))
        drafts = Path(stack.enter_context(TemporaryDirectory(prefix="sgb-", ignore_cleanup_errors=True)))
        threads = ThreadPoolExecutor(jobs)
        # After Ctrl-C, nothing more is begun and nothing is waited for.
        stack.callback(threads.shutdown, wait=False, cancel_futures=True)
        run = _Run(gathered, workers, drafts, Path(out), format)
        heaviest_first = sorted(run.sources, key=lambda stem: weight(run.sources[stem]), reverse=True)
        # One PDF by itself may use every core.
        read = partial(run.read, jobs=jobs if len(heaviest_first) == 1 else 1)
        for done, _ in enumerate(threads.map(read, heaviest_first), 1):
            progress(done, len(heaviest_first))
        list(threads.map(run.link, run.volumes()))
        list(threads.map(run.write, heaviest_first))
    return [
        Outcome(Path(one.source), error=one)
        if isinstance(one, InputError)
        else run.outcomes[one.chapter.stem]
        for one in gathered
    ]


class _Run:
    """The steps of one call. They take chapters by their stems, and turn a failure into an outcome."""

    def __init__(
        self,
        gathered: Iterable[Source | InputError],
        workers: Workers,
        drafts: Path,
        out: Path,
        format: Format,
    ) -> None:
        self.sources = {one.chapter.stem: one for one in gathered if not isinstance(one, InputError)}
        self.outcomes: dict[str, Outcome] = {}
        self._drafts = {stem: drafts / str(number) for number, stem in enumerate(self.sources)}
        self._settings: dict[str, bytes] = {}
        self._workers, self._out, self._format = workers, out, format

    def read(self, stem: str, jobs: int) -> None:
        with self._failing(stem):
            source = self.sources[stem]
            self.outcomes[stem] = self._workers.run(
                source.pdf, read_chapter, source, self._drafts[stem], jobs
            )

    def volumes(self) -> list[list[str]]:
        """The chapters that were read, by their folders."""
        folders: dict[Path, list[str]] = {}
        for stem, source in self.sources.items():
            if not self.outcomes[stem].error:
                folders.setdefault(source.folder.resolve(), []).append(stem)
        return list(folders.values())

    def link(self, stems: list[str]) -> None:
        with self._failing(*stems):
            folder, drafts = self.sources[stems[0]].folder, {stem: self._drafts[stem] for stem in stems}
            self._settings.update(self._workers.run(folder, link_chapters, (), drafts, self._out))

    def write(self, stem: str) -> None:
        if stem in self._settings:
            with self._failing(stem):
                source = self.sources[stem]
                arguments = (source, self._drafts[stem], self._settings[stem], self._out, self._format)
                self.outcomes[stem] = self._workers.run(source.pdf, write_edition, *arguments)

    @contextmanager
    def _failing(self, *stems: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.outcomes.update({stem: Outcome(self.sources[stem].pdf, stem, error=error) for stem in stems})
