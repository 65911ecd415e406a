"""One chapter's conversion: the three calls that workers make, what comes of them, and how that is told."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from sgb.catalog import Source
    from sgb.errors import InputError
    from sgb.files import Format
    from sgb.findings import Finding

# What a worker imports for these calls. Its parent never needs them.
READER = ("sgb.edition", __name__)


class Outcome(NamedTuple):
    pdf: Path
    # The edition's file name without its ending.
    stem: str = ""
    # The edition, its QA report and its pictures.
    files: tuple[Path, ...] = ()
    findings: tuple[Finding, ...] = ()
    # Of the PDF.
    sha256: str = ""
    # Why nothing was written.
    error: InputError | None = None

    @property
    def ok(self) -> bool:
        return not self.error and all(finding.severity != "error" for finding in self.findings)


def read_chapter(source: Source, path: Path, jobs: int = 1) -> Outcome:
    """Reads the PDF, in up to `jobs` processes if it is long, and stores its draft at `path`."""
    from sgb import edition
    from sgb.linking import draft

    read = edition.read(source, jobs=jobs)[0]
    draft.store(read, path)
    return Outcome(source.pdf, source.chapter.stem, (path,), tuple(read.findings), read.sha256)


def link_chapters(siblings: Sequence[str], drafts: Mapping[str, Path], out: Path) -> dict[str, bytes]:
    """The setting of each draft of one volume, by its stem. It is encoded, as only a worker looks into it."""
    from msgspec import msgpack

    from sgb.linking import draft, setting

    facts = {stem: draft.load_facts(path) for stem, path in drafts.items()}
    settings = setting.settings_among_editions(siblings, facts, out)
    return {stem: msgpack.encode(one) for stem, one in settings.items()}


def write_edition(source: Source, path: Path, setting: bytes, out: Path, format: Format = "html") -> Outcome:
    from msgspec import msgpack

    from sgb.linking import draft
    from sgb.linking.setting import Setting

    read = draft.load(path)
    done = draft.finish(source, read, msgpack.decode(setting, type=Setting), format)
    draft.write(source, done.files, out)
    files = tuple(out / name for name in done.files)
    return Outcome(source.pdf, source.chapter.stem, files, tuple(done.findings), read.sha256)


def weight(source: Source) -> int:
    """The heaviest chapters go first, so that no core is left alone with one at the end."""
    pages = source.chapter.pdf_pages
    size = source.pdf.stat().st_size if os.path.isfile(source.pdf) else 0  # noqa: PTH113 - never raises
    return size + (pages.last - pages.first if pages else 0)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def describe(stem: str, finding: Finding) -> str:
    page = f", page {finding.page}" if finding.page else ""
    return f"{stem}{page}: {finding.severity} {finding.code}: {finding.text}"


def summarise(outcomes: Sequence[Outcome], out: Path) -> list[str]:
    """Each error in full, the warnings by their number, and a line for the whole."""
    findings = [(outcome.stem, finding) for outcome in outcomes for finding in outcome.findings]
    errors = [describe(stem, finding) for stem, finding in findings if finding.severity == "error"]
    warnings = Counter(finding.code for _, finding in findings if finding.severity == "warning")
    lines = errors.copy()
    if inferred := [stem for stem, finding in findings if finding.code == "profile-inferred"]:
        names = ", ".join(inferred[:3]) + (f" and {len(inferred) - 3} more" if inferred[3:] else "")
        lines.append(
            f"profile-inferred: the type system of {names} was inferred from the pages. "
            "'sgb-html profile' writes it down for you to check."
        )
    if warnings:
        lines.append("Warnings: " + ", ".join(f"{count} {code}" for code, count in warnings.most_common()))
    failed = sum(1 for outcome in outcomes if outcome.error)
    total = (
        f"{counted(len(outcomes) - failed, 'edition')} in {out}, "
        f"with {counted(len(errors), 'error')} and {counted(warnings.total(), 'warning')}"
    )
    details = "; each edition's .qa.json has the details" if errors or warnings else ""
    return [*lines, f"{total}{details}." + (f" Not converted: {failed}." if failed else "")]
