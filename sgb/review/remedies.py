"""What an editor can do about each finding: where to look, the fix that it offers, and how to accept it."""

from collections.abc import Mapping
from typing import NamedTuple

import yaml

from sgb.findings import Finding
from sgb.review.printed import Made, PrintedPage


class Remedy(NamedTuple):
    finding: Finding
    # The id of its line, or 0.
    line: int
    # Its first page comes first. Empty for the chapter as a whole.
    pages: list[PrintedPage]
    # A correction that accepts it, but for the reason.
    acceptance: dict[str, str | int]

    @property
    def is_open(self) -> bool:
        return self.finding.severity != "info"

    @property
    def fix(self) -> list[dict[str, object]]:
        return yaml.safe_load(self.finding.correction) or []


def remedies(made: Made, page_of_line: Mapping[int, PrintedPage]) -> list[Remedy]:
    by_label = {page.label: page for page in reversed(made.pages)}
    alike: dict[tuple[str, str, str], list[Finding]] = {}
    # Those already accepted stand last, but have taken the first numbers.
    for finding in sorted(made.findings, key=lambda finding: finding.severity != "info"):
        alike.setdefault((finding.code, finding.page, finding.text), []).append(finding)
    found = []
    for finding in made.findings:
        acceptance: dict[str, str | int] = {"page": finding.page or made.pages[0].label, "text": finding.text}
        if (twins := alike[finding.code, finding.page, finding.text])[1:]:
            acceptance["occurrence"] = next(n for n, twin in enumerate(twins, 1) if twin is finding)
        pages = [by_label[label] for label in [finding.page] if label in by_label]
        line = made.line_of(finding)
        acceptance |= {"action": "accept", "finding": finding.code}
        found.append(Remedy(finding, line if line in page_of_line else 0, pages, acceptance))
    return found
