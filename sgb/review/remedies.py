"""What an editor can do about each finding: where to look, the fix that it offers, and how to accept it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, dropwhile
from typing import NamedTuple

import yaml

from sgb.edition import Edition
from sgb.enrich.words import folded
from sgb.findings import Finding
from sgb.pdf.account import PrintedPage


class Remedy(NamedTuple):
    finding: Finding
    # The labels of its pages, the first one first. Empty for the chapter as a whole.
    pages: list[str]
    # A correction that accepts it, but for the reason.
    acceptance: dict[str, str | int]

    @property
    def is_open(self) -> bool:
        return self.finding.severity != "info"

    @property
    def fix(self) -> list[dict[str, object]]:
        return yaml.safe_load(self.finding.correction) or []


def remedies(made: Edition) -> list[Remedy]:
    labels = {page.label for page in made.pages}
    alike: dict[tuple[str, str, str], list[Finding]] = {}
    # Those already accepted stand last, but have taken the first numbers.
    for finding in sorted(made.findings, key=lambda finding: finding.severity != "info"):
        alike.setdefault((finding.code, finding.page, finding.text), []).append(finding)
    found = []
    for finding in made.findings:
        acceptance: dict[str, str | int] = {"page": finding.page or made.pages[0].label, "text": finding.text}
        if (twins := alike[finding.code, finding.page, finding.text])[1:]:
            acceptance["occurrence"] = next(n for n, twin in enumerate(twins, 1) if twin is finding)
        pages = [label for label in dict.fromkeys((finding.page, *finding.pages)) if label in labels]
        acceptance |= {"action": "accept", "finding": finding.code}
        found.append(Remedy(_with_line(finding, made.pages), pages, acceptance))
    return found


def _with_line(finding: Finding, pages: Sequence[PrintedPage]) -> Finding:
    """Citations are matched in the edition, which has no lines. An endnote's is on a later page."""
    if not finding.code.startswith("citation-") or (words := folded(finding.text)).isdecimal():
        return finding
    onward = dropwhile(lambda page: page.label != finding.page, pages)
    lines = [line for page in onward for line in page.lines if line.kept]
    texts = [folded(line.text) for line in lines]
    if (start := "".join(texts).find(words)) < 0:
        return finding
    return replace(finding, line=lines[bisect_right(list(accumulate(map(len, texts))), start)].id)
