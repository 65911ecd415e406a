"""Which press, and with which token: from the command line, the environment and `.env`."""

import io
import math
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from dotenv.parser import parse_stream

from sgb import net
from sgb.errors import InputError

EXAMPLE = "https://press.example.org/index.php/press"


@dataclass(frozen=True)
class Settings:
    url: str
    token: str | None = field(default=None, repr=False)
    timeout: float = net.TIMEOUT


def load(press: str | None = None, env_file: Path = Path(".env")) -> Settings:
    # GitHub passes a secret that is not set as an empty value.
    given = [*_read(env_file).items(), *os.environ.items()]
    values = {key: value.strip() for key, value in given if value.strip()}
    # Many programs use the name BASE_URL. The token must not go to their servers.
    if not values.get("BASE_URL", "").rstrip("/").endswith("/api/v1"):
        values.pop("BASE_URL", None)
    name = "--press" if press else "OMP_URL" if "OMP_URL" in values else "BASE_URL"
    address = press or values.get(name)
    if not address:
        raise InputError(
            "OMP_URL", f"not set; set OMP_URL to the press's address, such as {EXAMPLE}, or pass --press"
        )
    token = values.get("OMP_TOKEN") or values.get("APIKEY")
    if token and not re.fullmatch(r"[\w.=+/~-]+", token, re.ASCII):
        raise InputError("OMP_TOKEN", "holds spaces or signs that no token has; copy the API key again")
    return Settings(_press_url(name, address), token, _seconds(values.get("OMP_TIMEOUT")))


def _read(path: Path) -> dict[str, str]:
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


def _press_url(name: str, address: str) -> str:
    """The press's own address, also from that of its API or of one of its pages."""
    if not re.fullmatch(r"https?://(\[[\da-f:]+\]|[\w.-]+)(:\d{1,5})?([/?#]\S*)?", address.strip(), re.I):
        raise InputError(name, f"not an address such as {EXAMPLE}")
    parts = urlsplit(address.strip())
    path = re.sub(r"(/index\.php/[^/]+)/.*", r"\1", parts.path)
    path = re.sub(r"/(api/v1(/.*)?|catalog(/book/.*)?|index)?/*$", "", path)
    return f"{parts.scheme}://{parts.netloc.lower()}{path}"


def _seconds(text: str | None) -> float:
    try:
        seconds = float(text or net.TIMEOUT)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= 3600:
        raise InputError("OMP_TIMEOUT", f"'{text}' is not a number of seconds up to 3600")
    return seconds
