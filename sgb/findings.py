"""Findings: what an editor should look at, each with a stable code, a place and a hint."""

from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning", "info"]


@dataclass(frozen=True, slots=True)
class Finding:
    code: str
    severity: Severity
    # The printed page, or "" for the chapter as a whole.
    page: str
    text: str
    hint: str
    # What to paste into the manifest if the edition is wrong here.
    correction: str = ""
    # The id of the printed line that it is about.
    line: int | None = None
    # Every page on which its cause recurs.
    pages: tuple[str, ...] = ()

    def record(self) -> dict[str, object]:
        """As the QA report holds it."""
        fields = {
            name: getattr(self, name) for name in ("code", "severity", "page", "text", "hint", "correction")
        }
        return fields | {"pages": self.pages} if self.pages[1:] else fields
