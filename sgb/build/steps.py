"""The steps of a build, each of which leaves its receipt: read a chapter, link a volume, write the indexes.

Paths are relative to the repository, which must be the working directory.
"""

import fcntl
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Protocol, TypeVar

from sgb import catalog
from sgb.build import plan, receipts
from sgb.build.outcome import Outcome, link_chapters, read_chapter, write_edition
from sgb.build.plan import CACHE, INDEX_RECEIPT, OUTPUT, VOLUMES, Job
from sgb.build.pool import cores
from sgb.build.receipts import Receipt
from sgb.errors import InputError
from sgb.findings import Finding

T = TypeVar("T")


class Run(Protocol):
    """Calls a function, as `Workers.run` does."""

    def __call__(self, subject: Path, function: Callable[..., T], *arguments: object) -> T: ...


def _here(subject: Path, function: Callable[..., T], *arguments: object) -> T:
    return function(*arguments)


def refresh(folder: Path, run: Run = _here) -> None:
    """Brings one volume's editions, and the indexes, up to date with its manifest as it is on the disk.

    `snakemake` then has nothing to do for it. A chapter without its PDF stays as it was. So does one that
    fails, and its InputError is raised at the end. Without `run`, the work is done in this process.
    """
    with locked():
        steps, volume, failures = Steps(run), plan.plain_name(folder.name), []
        if volume not in steps.by_volume:
            raise InputError(folder, f"is no volume in {VOLUMES}/ that has chapters")
        for job in steps.by_volume[volume]:
            try:
                if job.source.pdf.exists() and not receipts.holds(job.receipt, job.recipe, job.source.pdf):
                    steps.read(job)
            except InputError as error:
                failures.append(error)
        steps.link(volume)
        steps.index()
    if failures:
        raise failures[0]


@contextmanager
def locked(say: Callable[[str], None] = lambda text: None) -> Iterator[None]:
    # Unlike Snakemake's own lock, this one ends with its process, so a kill leaves nothing to unlock.
    CACHE.mkdir(exist_ok=True)
    with (CACHE / "lock").open("w") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say("Waiting for another build in this folder to end.")
            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def outcome_of(job: Job) -> Outcome:
    """What the last build of a chapter wrote and found."""
    receipt = receipts.read(job.edition_receipt) or Receipt("", {})
    findings = tuple(Finding(**finding) for finding in receipt.findings)
    written = tuple(map(Path, receipt.files))
    return Outcome(job.source.pdf, job.source.chapter.stem, written, findings, receipt.pdf_sha256)


class Steps:
    def __init__(self, run: Run) -> None:
        self._run = run
        self.volumes = catalog.load(VOLUMES)
        code = receipts.code_digest(receipts.edition_parts()) + receipts.library_digest()
        self.jobs = {job.name: job for job in plan.jobs(self.volumes, code)}
        self.by_volume: dict[str, list[Job]] = {}
        for job in self.jobs.values():
            self.by_volume.setdefault(job.volume, []).append(job)
        self.index_recipe = plan.index_recipe(self.volumes, code)

    def read(self, job: Job) -> Outcome:
        """Stores the chapter's draft, and last its receipt."""
        # Taken first: a PDF that is replaced meanwhile must not pass for the one that was read.
        stamp = receipts.stamp(job.source.pdf)
        # The other chapters of a whole book wait for its analysis, so that may use their cores.
        jobs = cores() if job.source.chapter.pdf_pages and self._run is not _here else 1
        outcome = self._run(job.source.pdf, read_chapter, job.source, job.draft, jobs)
        receipts.write(job.receipt, Receipt(job.recipe, _checksums(outcome.files), outcome.sha256, stamp))
        return outcome

    def link(self, volume: str) -> None:
        """Writes each edition whose draft or setting has changed. One without a draft stays as it is."""
        jobs = self.by_volume[volume]
        read = [job for job in jobs if receipts.holds(job.receipt, job.recipe, job.source.pdf)]
        drafts, first = {job.source.chapter.stem: job.draft for job in read}, jobs[0]
        settings = self._run(first.source.folder, link_chapters, first.source.siblings, drafts, first.out)
        failures = []
        for job in read:
            try:
                self._write(job, settings[job.source.chapter.stem])
            except InputError as error:
                failures.append(error)
        if failures:
            raise failures[0]
        touched = {*drafts.values(), *(file for job in jobs for file in (*job.files, *outcome_of(job).files))}
        receipts.write(plan.volume_receipt(volume), Receipt(plan.volume_recipe(jobs), _checksums(touched)))

    def _write(self, job: Job, setting: bytes) -> None:
        recipe = receipts.digest(job.recipe, receipts.checksum(job.draft), setting.hex())
        if not receipts.holds(job.edition_receipt, recipe, None):
            outcome = self._run(job.source.pdf, write_edition, job.source, job.draft, setting, job.out)
            findings = [asdict(finding) for finding in outcome.findings]
            receipt = Receipt(recipe, _checksums(outcome.files), outcome.sha256, findings=findings)
            receipts.write(job.edition_receipt, receipt)

    def index(self) -> None:
        from sgb.site import indexes

        written = indexes.write_indexes(self.volumes, OUTPUT)
        # The indexes quote the editions, so they go stale with them.
        editions = [file for job in self.jobs.values() for file in job.files]
        receipts.write(Path(INDEX_RECEIPT), Receipt(self.index_recipe, _checksums([*written, *editions])))


def _checksums(paths: Iterable[Path]) -> dict[str, str]:
    return {str(path): receipts.checksum(path) for path in sorted(paths)}
