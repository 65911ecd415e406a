"""Writes the findings of `check` as a table for the terminal, or as JSON."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict

from sgb.findings import Finding

Results = Mapping[str, Sequence[Finding]]

# A damaged file can have thousands of faults, and they have one cure.
_MOST_SHOWN = 20
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Text from a book or a file name must not steer the terminal, nor start a line in a log."""
    return _CONTROL.sub("\ufffd", text)


def failed(results: Results) -> bool:
    return any(finding.severity == "error" for findings in results.values() for finding in findings)


def as_json(results: Results) -> str:
    files = [
        {"file": name, "ok": not failed({name: findings}), "findings": list(map(asdict, findings))}
        for name, findings in results.items()
    ]
    return json.dumps({"ok": not failed(results), "files": files}, indent=1)


def as_table(results: Results, warnings: bool) -> str:
    width = max(len("File"), *map(len, results))
    lines = [f"{'File':{width}}  Errors  Warnings  Result"]
    details: list[str] = []
    total: Counter[str] = Counter()
    for name, findings in results.items():
        count = Counter(finding.severity for finding in findings)
        total.update(count)
        result = "FAILED" if count["error"] else "ok"
        lines.append(f"{name:{width}}  {count['error']:6}  {count['warning']:8}  {result}")
        listed = ("error", "warning") if warnings else ("error",)
        if shown := [finding for severity in listed for finding in findings if finding.severity == severity]:
            details += ["", name, *_details(shown)]
    summary = f"Files: {len(results)}, errors: {total['error']}, warnings: {total['warning']}."
    if total["warning"] and not warnings:
        summary += " See the warnings with --warnings, or beside their pages with 'sgb-html proof'."
    return "\n".join(map(printable, [*lines, *details, "", summary]))


def as_list(volumes: Mapping[str, Results]) -> str:
    """Every finding under its volume and file. Each hint is given once, at the end."""
    lines: list[str] = []
    hints: dict[str, str] = {}
    for volume, results in volumes.items():
        count = sum(map(len, results.values()))
        lines.append(f"{volume}: {count or 'nothing'} to supply")
        for name, findings in results.items():
            lines += [f"  {name}"] if findings else []
            for finding in findings:
                lines.append(f"    {_summary(finding)}")
                lines += [f"      {finding.correction}"] if finding.correction else []
                hints[finding.code] = f"{finding.code}: {finding.hint}"
    return "\n".join(map(printable, [*lines, *([""] if hints else []), *hints.values()]))


def _summary(finding: Finding) -> str:
    place = f", p. {finding.page}" if finding.page else ""
    return f"{finding.code}{place}: {finding.text}"


def _details(findings: Sequence[Finding]) -> Iterable[str]:
    for finding in findings[:_MOST_SHOWN]:
        yield f"  {finding.severity} {_summary(finding)}"
        yield from (f"    {line}" for line in (finding.hint, finding.correction) if line)
    if len(findings) > _MOST_SHOWN:
        yield f"  … and {len(findings) - _MOST_SHOWN} more; --json lists them all."
