"""Puts the checksums of an edition's files into its QA report, and finds the files that differ from them."""

import hashlib
import json
import os
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path

from sgb import files


def with_checksums(report: str, written: Mapping[str, bytes]) -> str:
    """Adds the key `files` to a finished report. `written` holds the edition and its pictures, by name."""
    records = [
        f'{json.dumps(name, ensure_ascii=False)}: "{hashlib.sha256(content).hexdigest()}"'
        for name, content in sorted(written.items())
    ]
    fields = report.rstrip().removesuffix("}").rstrip()
    return fields + ',\n"files": {\n  ' + ",\n  ".join(records) + "\n}\n}\n"


def differences(html: Path, checksums: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Yields a finding's code and the file's name for each file that is not as the build wrote it."""
    # Hidden files are the file manager's, and are never published.
    pictures = (path for path in html.with_suffix(".figures").rglob("[!.]*") if not path.is_dir())
    found = {_composed(path.relative_to(html.parent).as_posix()): path for path in (html, *pictures)}
    expected = {_composed(name): checksum for name, checksum in checksums.items()}
    for name in sorted(found.keys() | expected.keys()):
        if name not in expected:
            yield "added-file", name
        elif not os.path.isfile(path := found.get(name, html.parent / name)):  # noqa: PTH113
            yield "missing-file", name
        elif not os.access(path, os.R_OK):
            yield "unreadable-file", name
        elif files.sha256(path) != expected[name]:
            yield "altered-file", name


def _composed(name: str) -> str:
    # A Mac may list a name with its umlauts decomposed.
    return unicodedata.normalize("NFC", name)
