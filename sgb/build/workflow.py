"""What the Snakemake rules in `rules/` call.

A job's declared output is its receipt, not its edition. Snakemake deletes a job's outputs, or with
`update()` copies a backup over them in place, where a kill would cut an edition short. So only our own
write-then-rename ever touches `output/`, and a stale chapter is one whose receipt has been taken away.
"""

import atexit
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from urllib.parse import urlsplit

from sgb import files
from sgb.build import plan, receipts
from sgb.build.outcome import READER, counted, describe, summarise, weight
from sgb.build.plan import FETCHED, INDEX_RECEIPT, OUTPUT, REVIEW, Job
from sgb.build.pool import TIMEOUT, Workers
from sgb.build.steps import Steps, locked, outcome_of
from sgb.catalog.schema import Record
from sgb.errors import InputError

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
        self._workers = Workers(*READER, timeout=settings.timeout)
        atexit.register(self._workers.close)
        self.steps = Steps(self._workers.run)
        self.jobs = self.steps.jobs
        # Of the chapters that share a whole book's PDF, one may be alone in giving its address.
        by_address = sorted(self.jobs.values(), key=lambda job: bool(job.source.chapter.pdf_url))
        self.pdfs = {job.pdf_name: job.source for job in by_address}
        self.stale: list[Job] = []
        # The chapters whose committed edition can be neither checked nor built here.
        self.left: dict[str, Job] = {}
        self.failures: list[str] = []
        self._silent_hosts: set[str] = set()
        self._until_exit = ExitStack()

    def prepare(self) -> None:
        """Take away the receipts that no longer hold. This is for the main process, not a cluster's jobs."""
        self._until_exit.enter_context(locked(self.say))
        holds = partial(receipts.holds, checksum=cache(receipts.checksum))
        for job in self.jobs.values():
            if not holds(job.receipt, job.recipe, job.source.pdf):
                self._withdraw(job)
        # They start up while Snakemake plans.
        self._workers.warm(min(2, len(self.stale) - len(self.left)))
        unlinked = {job.volume for job in self.stale if job.name not in self.left}
        for volume, jobs in self.steps.by_volume.items():
            if volume in unlinked or not holds(plan.volume_receipt(volume), plan.volume_recipe(jobs), None):
                plan.volume_receipt(volume).unlink(missing_ok=True)
                unlinked.add(volume)
        if unlinked or not holds(Path(INDEX_RECEIPT), self.steps.index_recipe, None):
            Path(INDEX_RECEIPT).unlink(missing_ok=True)
        for folder in (OUTPUT, *OUTPUT.glob("*/"), *{source.pdf.parent for source in self.pdfs.values()}):
            files.sweep(folder)
        for hint in plan.hints(self.steps.volumes):
            self.say(hint)
        for folder, count in Counter(job.source.folder for job in self.left.values()).items():
            self.say(f"Left as committed, unchecked: {counted(count, 'edition')} of {folder} (no PDF).")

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

    def drafts(self, volume: str) -> list[str]:
        """The receipts of the drafts that a volume's editions are made from."""
        return [str(job.receipt) for job in self.steps.by_volume[volume] if job.name not in self.left]

    def receipts(self, jobs: Iterable[Job] | None = None) -> list[str]:
        """The receipts of the volumes that hold these chapters, or of all."""
        return sorted({str(plan.volume_receipt(job.volume)) for job in jobs or self.jobs.values()})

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
        from sgb.net.fetch import fetch_pdf
        from sgb.net.transfer import NoAnswer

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
        """Returns the findings for the job's log."""
        outcome = self.steps.read(self.jobs[chapter])
        return "".join(f"{describe(outcome.stem, finding)}\n" for finding in outcome.findings)

    def salvage(self) -> None:
        """After a failure, Snakemake skips all that waits for the failed job. The other chapters need not."""
        unlinked = (name for name in self.steps.by_volume if not plan.volume_receipt(name).exists())
        for step in [*(partial(self.steps.link, name) for name in unlinked), partial(self.steps.index)]:
            try:
                step()
            except (InputError, OSError) as error:
                self.failures.append(one_line(error))

    def review_pack(self) -> None:
        from sgb.review.pack import write_pack

        self.say(write_pack([job.source for job in self.jobs.values()], REVIEW))

    def epub(self) -> None:
        from sgb import ebook

        for volume in self.steps.volumes:
            if volume.sources:
                self.say(f"Wrote {ebook.save_epub(volume, OUTPUT, ebook.FOLDER, self.say)}")

    def report(self) -> None:
        outcomes = [outcome_of(job) for job in self.stale if job.receipt.exists()]
        for line in summarise(outcomes, OUTPUT) if outcomes else ():
            self.say(line)
        # Snakemake has told of each when it happened, but far above.
        for line in dict.fromkeys(self.failures):
            self.say(f"Error: {line}")


def one_line(error: InputError | OSError) -> str:
    if isinstance(error, InputError):
        return str(error)
    return f"{error.filename or Path.cwd()}: {error.strerror}"
