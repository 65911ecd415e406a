"""The settings that stay out of the repository: those of the environment, and of the file `.env`."""

import io
import os
from pathlib import Path

from dotenv.parser import parse_stream

from sgb.errors import InputError

FILE = Path(".env")


def read() -> dict[str, str]:
    """The settings by name. The environment comes before the file."""
    given = [*_read_file(FILE).items(), *os.environ.items()]
    # GitHub passes a secret that is not set as an empty value.
    return {name: value.strip() for name, value in given if value.strip()}


def _read_file(path: Path) -> dict[str, str]:
    # A virtual environment may be called `.env` too.
    if not path.is_file():
        return {}
    try:
        lines = list(parse_stream(io.StringIO(path.read_text(encoding="utf-8-sig"))))
    except UnicodeDecodeError:
        raise InputError(path, "not UTF-8 text; save it as UTF-8") from None
    for line in lines:
        if line.error or "\0" in line.original.string:
            # The line itself is not shown: it may hold the token.
            raise InputError(path, f"line {line.original.line}: expected NAME=value, saved as UTF-8")
    return {line.key.upper(): line.value for line in lines if line.key and line.value}
