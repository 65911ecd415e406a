"""Which press, and with which token: from the command line, the environment and `.env`."""

import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from sgb.errors import InputError
from sgb.net import environment, transfer

EXAMPLE = "https://press.example.org/index.php/press"
# As OMP names its languages: de, pt_BR, zh_Hant, sr@latin.
_LOCALE = re.compile(r"/[a-z]{2,3}([_-][A-Za-z0-9]{2,5}){0,2}((@|%40)[a-z_]+)?$")
_SWITCH = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


@dataclass(frozen=True)
class Settings:
    url: str
    token: str | None = field(default=None, repr=False)
    timeout: float = transfer.TIMEOUT
    # For a web server that drops the Authorization header. The server's log then holds the token.
    token_in_url: bool = False


def load(press: str | None = None) -> Settings:
    """The settings, checked. The press is contacted only if its address can be read in two ways."""
    values = environment.read()
    # Many programs use the name BASE_URL. The token must not go to their servers.
    if not values.get("BASE_URL", "").rstrip("/").endswith("/api/v1"):
        values.pop("BASE_URL", None)
    name = "--press" if press else "OMP_URL" if "OMP_URL" in values else "BASE_URL"
    address = press or values.get(name)
    if not address:
        raise InputError(
            "OMP_URL",
            f"not set; set OMP_URL to the press's address, with a line such as OMP_URL={EXAMPLE} "
            f"in {environment.FILE}, or pass --press",
        )
    token = values.get("OMP_TOKEN") or values.get("APIKEY")
    if token and not re.fullmatch(r"[\w.=+/~-]+", token, re.ASCII):
        raise InputError("OMP_TOKEN", "holds spaces or signs that no token has; copy the API key again")
    in_url = _SWITCH.get(values.get("OMP_TOKEN_IN_URL", "false").lower())
    if in_url is None:
        # The value is not shown: the name invites pasting the token.
        raise InputError("OMP_TOKEN_IN_URL", "must be true or false")
    timeout = transfer.configured_timeout()
    return Settings(_without_language(_press_url(name, address), timeout), token, timeout, in_url)


def _press_url(name: str, address: str) -> str:
    """The press's own address, also from that of its API or of one of its pages."""
    if not re.fullmatch(r"https?://(\[[\da-f:]+\]|[\w.-]+)(:\d{1,5})?([/?#]\S*)?", address.strip(), re.I):
        raise InputError(name, f"not an address such as {EXAMPLE}")
    parts = urlsplit(address.strip())
    path = re.sub(r"(/index\.php/[^/]+)/.*", r"\1", parts.path)
    path = re.sub(r"/(api/v1(/.*)?|catalog(/book/.*)?|index)?/*$", "", path)
    return f"{parts.scheme}://{parts.netloc.lower()}{path}"


def _without_language(url: str, timeout: float) -> str:
    """OMP 3.5 puts a language after the press's path, on its pages but not in its API.

    `/omp/de` may be the press `omp` in German, or the press `de` in the folder `omp`. Only the server knows.
    """
    path = urlsplit(url).path
    if "/index.php/" in path or not _LOCALE.search(path):
        return url
    with transfer.Session(timeout) as session:
        return next((base for base in (url, _LOCALE.sub("", url)) if _has_api(session, base)), url)


def _has_api(session: transfer.Session, url: str) -> bool:
    """Whether OMP's API is at this address. Asked without a token, it refuses in JSON."""
    response = session.ask("GET", f"{url}/api/v1/submissions", allow_redirects=False)
    return response.status_code in (401, 403) and "json" in response.headers.get("Content-Type", "")
