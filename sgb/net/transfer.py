"""HTTP for everything that reads from or writes to a press: a timeout always, reads retried, plain errors."""

import logging
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from sgb.errors import InputError
from sgb.net import environment

TIMEOUT = 60.0
# After an upload the server is silent while it receives the last of the file, stores it and scans it.
UPLOAD_PATIENCE = 10
ATTEMPTS = 4
BACKOFF = 1.0
LONGEST_WAIT = 300
# Answers that say "not now" rather than "no".
BUSY = frozenset({429, 500, 502, 503, 504})


class NetError(InputError):
    """A request failed. The message leaves out the address's query, where a token may travel."""

    def __init__(self, url: object, cause: str) -> None:
        super().__init__(str(url).partition("?")[0], cause)


class Unavailable(NetError):
    """The server is down or busy. The same request may succeed later."""


class NoAnswer(Unavailable):
    """The server could not be reached, or broke off."""


class TimedOut(NoAnswer):
    """The server was silent for too long. It may still be working on the request."""


def configured_timeout() -> float:
    """The seconds of silence after which a request is given up: OMP_TIMEOUT, or the default."""
    text = environment.read().get("OMP_TIMEOUT")
    try:
        seconds = float(text or TIMEOUT)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= 3600:
        raise InputError("OMP_TIMEOUT", f"'{text}' is not a number of seconds up to 3600")
    return seconds


class Session(requests.Session):
    def __init__(self, timeout: float = TIMEOUT) -> None:
        super().__init__()
        self.timeout = timeout
        self.retry = Retry(
            total=ATTEMPTS - 1,
            # A write that is sent twice makes two galleys.
            allowed_methods={"GET", "HEAD"},
            other=0,
            status_forcelist=BUSY,
            backoff_factor=BACKOFF,
            retry_after_max=LONGEST_WAIT,
            raise_on_status=False,
        )
        for scheme in ("http://", "https://"):
            self.mount(scheme, HTTPAdapter(max_retries=self.retry))

    def ask(self, method: str, url: str, **options: Any) -> requests.Response:
        """The server's answer, whatever its status."""
        # The first limit holds for connecting and for each piece that is sent, the second for the answer.
        limits = self.timeout, self.timeout * (UPLOAD_PATIENCE if "data" in options else 1)
        with explained(url):
            return self.request(method, url, timeout=limits, **options)


@contextmanager
def explained(url: str) -> Iterator[None]:
    """Put the failures of a request into words. Those of `requests` quote the whole address."""
    try:
        yield
    except requests.exceptions.SSLError:
        raise NoAnswer(url, "no secure connection; the server's certificate may be invalid") from None
    except requests.TooManyRedirects:
        raise NetError(url, "the server redirects in a circle") from None
    except requests.RequestException as error:
        if isinstance(error, ValueError):
            raise NetError(url, "not a valid address, or the server's answer is malformed") from None
        # After retries, a timeout arrives as a ConnectionError.
        if isinstance(error, requests.Timeout) or "timed out" in str(error):
            raise TimedOut(url, "the server did not answer in time") from None
        raise NoAnswer(url, "the connection failed or broke off; check the address and the network") from None


def status(response: requests.Response) -> str:
    return f"the server answers {response.status_code} {response.reason or ''}".strip()


def failure(url: str, response: requests.Response) -> NetError:
    """The error for an answer that is not the one that was hoped for."""
    # A proxy before the press may have codes of its own for an outage.
    is_down = response.status_code in BUSY or response.status_code >= 500
    return (Unavailable if is_down else NetError)(url, status(response))


def _hide_token(record: logging.LogRecord) -> bool:
    record.msg, record.args = re.sub(r"(?<=apiToken=)[\w.%~-]+", "***", record.getMessage()), ()
    return True


# urllib3 logs the addresses that it asks for.
for _logger in ("connection", "connectionpool", "util.retry"):
    logging.getLogger(f"urllib3.{_logger}").addFilter(_hide_token)
