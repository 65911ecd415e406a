"""Reads a stored QA report, and returns the parts that `check`, `diff` and the indexes rely on."""

import json
from collections import Counter
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, get_args

import msgspec

from sgb.errors import InputError
from sgb.findings import Finding, Severity
from sgb.qa.report import FORMAT
from sgb.roles import Role

SUFFIX = ".qa.json"


class Block(NamedTuple):
    """What a report keeps of a leaf."""

    kind: str
    page: str
    crc: str
    start: str


class Report(NamedTuple):
    title: str
    authors: tuple[str, ...]
    language: str
    findings: list[Finding]
    blocks: list[Block]
    # The printed pages from which text was kept.
    pages: list[str]
    # Those on which notes are printed.
    note_pages: set[str]
    # Those that hold more than notes. A page of notes alone, such as one at the back of a book, has no mark.
    text_pages: list[str]
    corrections: list[dict[str, str]]
    # The SHA-256 of the edition and of each picture, by file name. None in a report of sgb 0.1.
    checksums: dict[str, str] | None
    # The printed page of each picture, by its file's name. Empty in a report of sgb 0.1.
    picture_pages: dict[str, str]


def report_of(html: Path) -> Path:
    return html.with_name(html.name.removesuffix(".html") + SUFFIX)


def read_report(content: bytes, name: str | PathLike[str]) -> Report:
    try:
        fields = json.loads(content)
        if fields["format"] != FORMAT:
            raise InputError(name, f"format {fields['format']!r} is not known to this release of sgb")
        return _report(fields)
    except KeyError as error:
        raise InputError(name, f"not a QA report: {error} is missing") from None
    except (ValueError, TypeError, RecursionError, msgspec.ValidationError) as error:
        raise InputError(name, f"not a QA report: {error}") from None


def _report(fields: dict[str, Any]) -> Report:
    findings = [_finding(record) for record in fields["findings"]]
    blocks = [Block(*(str(block[key]) for key in Block._fields)) for block in fields["blocks"]]
    kept = Counter([(line["page"], line["kept"]) for line in fields["lines"] if "kept" in line])
    totals = fields["line_totals"]
    if (len(fields["lines"]), kept.total()) != (totals["total"], totals["kept"]):
        raise ValueError("its lines do not add up to its totals")
    return Report(
        title=str(fields["title"]),
        authors=tuple(map(str, fields["authors"])),
        language=str(fields["language"]),
        findings=findings,
        blocks=blocks,
        pages=list(dict.fromkeys(str(page) for page, _ in kept)),
        note_pages={str(page) for page, role in kept if role == Role.NOTE},
        text_pages=list(dict.fromkeys(str(page) for page, role in kept if role != Role.NOTE)),
        corrections=[
            {key: str(value) for key, value in dict(each).items()} for each in fields["corrections"]
        ],
        checksums=msgspec.convert(fields.get("files"), dict[str, str] | None),
        picture_pages={str(picture["file"]): str(picture["page"]) for picture in fields.get("pictures", ())},
    )


def _finding(record: dict[str, Any]) -> Finding:
    code, page, text, hint = (str(record[key]) for key in ("code", "page", "text", "hint"))
    if record["severity"] not in get_args(Severity):
        raise ValueError(f"{record['severity']!r} is no severity")
    return Finding(code, record["severity"], page, text, hint, str(record.get("correction") or ""))
