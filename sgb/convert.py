"""PDFs in, editions in one folder out. This is `sgb-html convert` as a Python call."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from sgb.build.outcome import READER, Format, Outcome, build_edition, weight
from sgb.build.pool import TIMEOUT, Workers, cores
from sgb.errors import InputError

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

    The outcomes are in the order of the input. A bad file raises nothing: its outcome has an `error`.
    `jobs` is the number of processes (one a core), and `timeout` the seconds that one PDF may take.
    """
    if format not in ("html", "md"):
        raise ValueError(f"the format must be 'html' or 'md', not {format!r}")
    paths = [Path(pdfs)] if isinstance(pdfs, str | PathLike) else [Path(pdf) for pdf in pdfs]
    jobs = jobs or cores()
    with Workers(*READER, timeout=timeout) as workers:
        workers.warm(1 if len(paths) == 1 and paths[0].is_file() else min(jobs, 2))
        # Imported only now, while the workers start.
        from concurrent.futures import ThreadPoolExecutor, as_completed

        from sgb import files
        from sgb.build.inputs import gather

        def attempt(source: Source | InputError) -> Outcome:
            if isinstance(source, InputError):
                return Outcome(Path(source.source), error=source)
            try:
                return workers.run(source.pdf, build_edition, source, Path(out), format)
            except InputError as error:
                return Outcome(source.pdf, source.chapter.stem, error=error)

        sources = gather(paths, Path(profile) if profile else None)
        files.sweep(Path(out))
        threads = ThreadPoolExecutor(jobs)
        try:
            weights = [0 if isinstance(source, InputError) else weight(source) for source in sources]
            order = sorted(range(len(sources)), key=weights.__getitem__, reverse=True)
            futures = {index: threads.submit(attempt, sources[index]) for index in order}
            for done, _ in enumerate(as_completed(futures.values()), 1):
                progress(done, len(sources))
        finally:
            # After Ctrl-C, nothing more is begun and nothing is waited for.
            threads.shutdown(wait=False, cancel_futures=True)
    return [futures[index].result() for index in range(len(sources))]
