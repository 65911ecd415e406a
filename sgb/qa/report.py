"""The QA report of an edition: what became of each line of the PDF, and what an editor should look at."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from json.encoder import encode_basestring as quoted
from typing import Any, NamedTuple

from sgb.findings import Finding
from sgb.qa.leaves import Leaf

FORMAT = 1
LOWEST_RATIO = 0.6

# What became of one printed line: its page, its role, whether it is kept, and its text.
# For a dropped line, the role is the reason.
Account = tuple[str, str, bool, str]


class Words(NamedTuple):
    pdf: int
    edition: int

    @property
    def ratio(self) -> float:
        return round(self.edition / max(self.pdf, 1), 3)


def count_words(accounts: Sequence[Account], edition: Sequence[str]) -> Words:
    return Words(_count([text for _, _, _, text in accounts]), _count(edition))


def _count(texts: Sequence[str]) -> int:
    text = " ".join(texts)
    words = text.split()
    # The dots that lead to a page number may each stand apart.
    return len(words) - sum(words.count(dot) for dot in ".·…\ufffd" if f"{dot} {dot}" in text)


def judge_ratio(words: Words) -> list[Finding]:
    if words.ratio >= LOWEST_RATIO:
        return []
    hint = "Much of the PDF's text was dropped. See the dropped lines; the profile may not fit this book."
    return [Finding("word-ratio", "error", "", f"{words.edition} of {words.pdf} words are kept", hint)]


def write_report(summary: dict[str, Any], leaves: Sequence[Leaf], accounts: Sequence[Account]) -> str:
    """JSON with one record a line, so that a diff shows the record that changed."""
    dropped = Counter([role for _, role, kept, _ in accounts if not kept])
    totals = {
        "total": len(accounts),
        "kept": len(accounts) - dropped.total(),
        "dropped": dict(sorted(dropped.items())),
    }
    fields = {
        key: _list(map(_json, value)) if isinstance(value, list) else _json(value)
        for key, value in {"format": FORMAT, **summary, "line_totals": totals}.items()
    }
    # These two lists are the bulk of a report, and a call of `json.dumps` for each record is slow.
    fields["blocks"] = _list(
        f'{{"page": {quoted(leaf.page)}, "kind": "{leaf.kind}", "crc": "{leaf.checksum}", '
        f'"start": {quoted(leaf.text[:40])}}}'
        for leaf in leaves
    )
    start = cache(
        lambda page, role, kept: f'{{"page": {quoted(page)}, "{"kept" if kept else "dropped"}": "{role}"'
    )
    fields["lines"] = _list(
        [f'{start(page, role, kept)}, "text": {quoted(text)}}}' for page, role, kept, text in accounts]
    )
    return "{\n" + ",\n".join(f'"{key}": {value}' for key, value in fields.items()) + "\n}\n"


def with_findings(report: str, findings: Sequence[dict[str, Any]]) -> str:
    """Adds findings to a written report, after those that it has."""
    if not findings:
        return report
    before, key, rest = report.partition('\n"findings": ')
    earlier, end = json.JSONDecoder().raw_decode(rest)
    return before + key + _list(map(_json, [*earlier, *findings])) + rest[end:]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _list(records: Iterable[str]) -> str:
    joined = ",\n  ".join(records)
    return f"[\n  {joined}\n]" if joined else "[]"
