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
