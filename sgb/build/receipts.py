"""Receipts say what a job was made from and what it wrote, so that staleness goes by content.

Times will not do: a checkout stamps the committed editions with whatever time it likes.
"""

import hashlib
import json
import sys
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from sgb import files

PACKAGE = Path(__file__).parent.parent
# No edition depends on these parts of the package. What is not listed counts, which is the safe side.
BESIDE_EDITIONS = (
    *("cli", "build", "convert.py", "scaffold"),
    *("epub", "book.py", "omp", "net", "review", "proof"),
    *("site", "templat*", "__pycache__"),
)
SITE = ("site", "templates", "templating.py")
LIBRARIES = ("pymupdf", "pillow", "lxml", "rapidfuzz", "jinja2", "pycld2", "pyspellchecker")


@dataclass(frozen=True)
class Receipt:
    # A digest of the code and the settings.
    recipe: str
    # The checksum of each file that was written.
    files: dict[str, str]
    pdf_sha256: str = ""
    # While this stays the same, the PDF need not be read to know that it has not changed.
    pdf_stamp: list[int] = field(default_factory=list)
    # For the summary, which a job in another process cannot tell the main one in any other way.
    findings: list[dict[str, Any]] = field(default_factory=list)


def digest(*parts: str) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def code_files(parts: Iterable[str]) -> list[Path]:
    found = (path for part in parts for path in (PACKAGE / part, *(PACKAGE / part).rglob("*")))
    # Editors keep their swap files beside the code, under names with a dot in front.
    return sorted(p for p in found if p.suffix != ".pyc" and p.name[0] != "." and p.is_file())


def edition_parts() -> list[str]:
    return [path.name for path in PACKAGE.iterdir() if not any(map(path.match, BESIDE_EDITIONS))]


def code_digest(parts: Iterable[str]) -> str:
    return digest(*(f"{path.relative_to(PACKAGE)} {files.sha256(path)}" for path in code_files(parts)))


def library_digest() -> str:
    # Python brings the Unicode tables.
    return digest(str(sys.version_info[:2]), *map(version, LIBRARIES))


def checksum(path: Path) -> str:
    """Empty for a file that cannot be read. The job that needs it will say why."""
    try:
        return files.sha256(path) if path.is_file() else ""
    except OSError:
        return ""


def stamp(pdf: Path) -> list[int]:
    status = pdf.stat()
    # A copy can keep size and modification time, but not the time of change.
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def write(path: Path, receipt: Receipt) -> None:
    files.write({path: json.dumps(asdict(receipt), indent=1).encode()})


def read(path: Path) -> Receipt | None:
    try:
        return Receipt(**json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def holds(path: Path, recipe: str, pdf: Path | None, checksum: Callable[[Path], str] = checksum) -> bool:
    """Whether the receipt at `path` is still true. A PDF that has been deleted does not make it false."""
    receipt = read(path)
    if not receipt or receipt.recipe != recipe:
        return False
    if any(checksum(Path(name)) != was for name, was in receipt.files.items()):
        return False
    if pdf is None or not pdf.exists() or (now := stamp(pdf)) == receipt.pdf_stamp:
        return True
    if checksum(pdf) != receipt.pdf_sha256:
        return False
    write(path, replace(receipt, pdf_stamp=now))
    return True
