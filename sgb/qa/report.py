"""The QA report of an edition: what became of each line of the PDF, and what an editor should look at."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from json.encoder import encode_basestring as quoted
from typing import Any, NamedTuple

from sgb.findings import Finding
from sgb.qa.leaves import Leaf

FORMAT = 1
LOWEST_RATIO = 0.6


class Account(NamedTuple):
    """What became of one printed line. For a dropped line, the role is the reason."""

    page: str
    role: str
    kept: bool
    text: str


class Words(NamedTuple):
    pdf: int
    edition: int

    @property
    def ratio(self) -> float:
        return round(self.edition / max(self.pdf, 1), 3)


def count_words(accounts: Iterable[Account], edition: Iterable[str]) -> Words:
    return Words(
        len(" ".join([account.text for account in accounts]).split()), len(" ".join(edition).split())
    )


def judge_ratio(words: Words) -> list[Finding]:
    if words.ratio >= LOWEST_RATIO:
        return []
    hint = "Much of the PDF's text was dropped. See the dropped lines; the profile may not fit this book."
    return [Finding("word-ratio", "error", "", f"{words.edition} of {words.pdf} words are kept", hint)]


def judge_letters(kept: str, edition: str) -> list[Finding]:
    """The kept lines and the edition may differ in white space and hyphens, and in nothing else."""
    want, have = (
        "".join(text.split())
        .replace("\xad", "")
        .replace("‐", "")
        .replace("‑", "")
        .encode()
        .replace(b"-", b"")
        for text in (kept, edition)
    )
    # The order differs, since notes and sidebars move. Length and sum are quick, and a loss changes both.
    if (len(want), sum(want)) == (len(have), sum(have)):
        return []
    lost, added = Counter(want.decode()), Counter(have.decode())
    text = f"{(lost - added).total()} characters lost, {(added - lost).total()} added"
    return [
        Finding("text-lost", "error", "", text, "This is a fault in sgb. Please report it, with the PDF.")
    ]


def write_report(summary: dict[str, Any], leaves: Sequence[Leaf], accounts: Sequence[Account]) -> str:
    """JSON with one record a line, so that a diff shows the record that changed."""
    dropped = Counter(account.role for account in accounts if not account.kept)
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
    fields["lines"] = _list(
        f'{{"page": {quoted(page)}, "{"kept" if kept else "dropped"}": "{role}", "text": {quoted(text)}}}'
        for page, role, kept, text in accounts
    )
    return "{\n" + ",\n".join(f'"{key}": {value}' for key, value in fields.items()) + "\n}\n"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _list(records: Iterable[str]) -> str:
    joined = ",\n  ".join(records)
    return f"[\n  {joined}\n]" if joined else "[]"
