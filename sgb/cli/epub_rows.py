"""Rows of a report as a table, JSON, YAML or CSV."""

import unicodedata
from collections.abc import Mapping, Sequence

Rows = Sequence[Mapping[str, str | int]]


def format_rows(rows: Rows, form: str) -> str:
    return (
        {"table": _table, "json": _json, "yaml": _yaml, "csv": _csv}[form](rows)
        if rows or form == "json"
        else ""
    )


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def printable(text: str) -> str:
    """A book's words must not be able to steer the terminal."""
    return "".join(" " if unicodedata.category(sign) == "Cc" else sign for sign in text)


def _table(rows: Rows) -> str:
    lines = [list(rows[0]), *([printable(str(value)) for value in row.values()] for row in rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    padded = (
        [cell + " " * (w - _width(cell)) for cell, w in zip(line, widths, strict=True)] for line in lines
    )
    return "".join("  ".join(line).rstrip() + "\n" for line in padded)


def _json(rows: Rows) -> str:
    import json

    return json.dumps(rows, ensure_ascii=False, indent=2) + "\n"


def _yaml(rows: Rows) -> str:
    import yaml

    return yaml.safe_dump(rows, allow_unicode=True, sort_keys=False)


def _csv(rows: Rows) -> str:
    import csv
    import io

    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(rows[0])
    for row in rows:
        # A spreadsheet runs a cell that starts with one of these signs as a formula.
        writer.writerow(
            f"'{cell}" if str(cell).lstrip().startswith(tuple("=+-@")) else cell for cell in row.values()
        )
    return text.getvalue()
