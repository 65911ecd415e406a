"""What the Snakemake rules in `rules/` call.

A job's declared output is its receipt, not its edition. Snakemake deletes a job's outputs, or with
`update()` copies a backup over them in place, where a kill would cut an edition short. So only our own
write-then-rename ever touches `output/`, and a stale chapter is one whose receipt has been taken away.
"""

import atexit
import fcntl
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from sgb import catalog, files
from sgb.build import plan, receipts
from sgb.build.outcome import READER, Outcome, build_edition, counted, describe, summarise, weight
from sgb.build.plan import CACHE, FETCHED, INDEX_RECEIPT, OUTPUT, REVIEW, VOLUMES, Job
from sgb.build.pool import TIMEOUT, Workers
from sgb.build.receipts import Receipt
from sgb.errors import InputError
from sgb.findings import Finding
from sgb.schema import Record

RULES = str(Path(__file__).parent / "rules" / "editions.smk")


class Settings(Record):
    """What `snakemake --config` may set."""

    # Without it, an edition whose PDF is absent stays as it was committed.
    fetch: bool = True
    timeout: int = TIMEOUT


class Build:
    def __init__(self, settings: Settings, say: Callable[[str], None]) -> None:
        self.settings = settings
        self.say = say
        self.volumes = catalog.load(VOLUMES)
        code = receipts.code_digest(receipts.edition_parts()) + receipts.library_digest()
        self.jobs = {job.name: job for job in plan.jobs(self.volumes, code)}
        self.index_recipe = plan.index_recipe(self.volumes, code)
        # Of the chapters that share a whole book's PDF, one may be alone in giving its address.
        by_address = sorted(self.jobs.values(), key=lambda job: bool(job.source.chapter.pdf_url))
        self.pdfs = {job.pdf_name: job.source for job in by_address}
        self.stale: list[Job] = []
        # The chapters whose committed edition can be neither checked nor built here.
        self.left: dict[str, Job] = {}
        self.failures: list[str] = []
        self._silent_hosts: set[str] = set()
        self._workers = Workers(*READER, timeout=settings.timeout)
        atexit.register(self._workers.close)

    def prepare(self) -> None:
        """Take away the receipts that no longer hold. This is for the main process, not a cluster's jobs."""
        self._lock()
        checksum = cache(receipts.checksum)
        for job in self.jobs.values():
            if not receipts.holds(job.receipt, job.recipe, job.source.pdf, checksum):
                self._withdraw(job)
        # They start up while Snakemake plans.
        self._workers.warm(min(2, len(self.stale) - len(self.left)))
        if not receipts.holds(Path(INDEX_RECEIPT), self.index_recipe, None, checksum):
            Path(INDEX_RECEIPT).unlink(missing_ok=True)
        for folder in (OUTPUT, *OUTPUT.glob("*/"), *{source.pdf.parent for source in self.pdfs.values()}):
            files.sweep(folder)
        for hint in plan.hints(self.volumes):
            self.say(hint)
        for volume, count in Counter(job.source.folder for job in self.left.values()).items():
            self.say(f"Left as committed, unchecked: {counted(count, 'edition')} of {volume} (no PDF).")

    def _lock(self) -> None:
        # Unlike Snakemake's own lock, this one ends with its process, so a kill leaves nothing to unlock.
        CACHE.mkdir(exist_ok=True)
        self._lock_file = (CACHE / "lock").open("w")
        try:
            fcntl.flock(self._lock_file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self.say("Waiting for another build in this folder to end.")
            fcntl.flock(self._lock_file, fcntl.LOCK_EX)

    def _withdraw(self, job: Job) -> None:
        known_stale = job.receipt.with_suffix(".stale")
        if job.receipt.exists():
            job.receipt.replace(known_stale)
        self.stale.append(job)
        if job.source.pdf.exists():
            return
        Path(FETCHED.format(pdf=job.pdf_name)).unlink(missing_ok=True)
        # A fresh clone has the editions but neither receipts nor PDFs, and may have no way to get them.
        obtainable = self.settings.fetch and self.pdfs[job.pdf_name].chapter.pdf_url
        if not obtainable and not known_stale.exists() and plan.looks_built(job):
            self.left[job.name] = job

    def receipts(self, jobs: Iterable[Job] | None = None) -> list[str]:
        return [str(job.receipt) for job in jobs or self.jobs.values() if job.name not in self.left]

    def named(self, arguments: Iterable[str]) -> dict[str, list[str]]:
        """The receipts behind those files of `output/` that a command line names as targets."""
        targets = {}
        for argument in arguments:
            path = Path(argument)
            if path.absolute().is_relative_to(OUTPUT.absolute()):
                jobs = [job for job in self.jobs.values() if path.absolute() in map(Path.absolute, job.files)]
                if jobs or path.name in ("index.html", "README.md"):
                    targets[argument] = self.receipts(jobs) if jobs else [INDEX_RECEIPT]
        return targets

    def downloads(self, chapters: Iterable[str]) -> list[str]:
        """The marks that `fetch` leaves for absent PDFs. Were a PDF the output, a rerun would delete it."""
        jobs = (self.jobs[chapter] for chapter in chapters)
        return sorted({FETCHED.format(pdf=job.pdf_name) for job in jobs if not job.source.pdf.exists()})

    def weight(self, chapter: str) -> int:
        return weight(self.jobs[chapter].source)

    def fetch(self, pdf: str) -> None:
        from sgb.fetch import fetch_pdf
        from sgb.net import NoAnswer

        source = self.pdfs[pdf]
        host = urlsplit(source.chapter.pdf_url or "").netloc
        if source.pdf.exists():
            return
        if host and not self.settings.fetch:
            raise InputError(source.pdf, "no such file; its edition must be built, but 'fetch' is off")
        # Offline, each of many PDFs would otherwise wait through its own retries.
        if host in self._silent_hosts:
            raise InputError(source.pdf, f"not downloaded, since {host} does not answer")
        try:
            fetch_pdf(source)
        except InputError as error:
            if not isinstance(error.__context__, NoAnswer):
                raise
            self._silent_hosts.add(host)
            hint = "'snakemake --config fetch=false' builds without the absent PDFs"
            raise InputError(error.source, f"{error.cause}; {hint}") from None

    def convert(self, chapter: str) -> str:
        """Write the edition, and last its receipt. Returns the findings for the job's log."""
        job = self.jobs[chapter]
        # Taken first: a PDF that is replaced meanwhile must not pass for the one that was read.
        stamp = receipts.stamp(job.source.pdf)
        outcome = self._workers.run(job.source.pdf, build_edition, job.source, job.out)
        written, findings = _checksums(outcome.files), [asdict(finding) for finding in outcome.findings]
        receipts.write(job.receipt, Receipt(job.recipe, written, outcome.sha256, stamp, findings))
        return "".join(f"{describe(outcome.stem, finding)}\n" for finding in outcome.findings)

    def index(self) -> None:
        from sgb import site

        site.write_indexes(self.volumes, OUTPUT)
        # The indexes quote the editions, so they go stale with them.
        editions = [file for job in self.jobs.values() for file in job.files]
        written = _checksums([*site.index_files(self.volumes, OUTPUT), *editions])
        receipts.write(Path(INDEX_RECEIPT), Receipt(self.index_recipe, written))

    def review_pack(self) -> None:
        from sgb.review.pack import write_pack

        write_pack([job.source for job in self.jobs.values()], REVIEW)
        self.say(f"Open {REVIEW / 'index.html'} in a browser.")

    def report(self) -> None:
        outcomes = [
            Outcome(
                job.source.pdf, job.source.chapter.stem, (), tuple(Finding(**f) for f in receipt.findings)
            )
            for job in self.stale
            if (receipt := receipts.read(job.receipt))
        ]
        for line in summarise(outcomes, OUTPUT) if outcomes else ():
            self.say(line)
        # Snakemake has told of each when it happened, but far above.
        for line in dict.fromkeys(self.failures):
            self.say(f"Error: {line}")


def one_line(error: InputError | OSError) -> str:
    if isinstance(error, InputError):
        return str(error)
    return f"{error.filename or Path.cwd()}: {error.strerror}"


def _checksums(paths: Iterable[Path]) -> dict[str, str]:
    return {str(path): files.sha256(path) for path in paths}
