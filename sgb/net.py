"""HTTP for everything that reads from or writes to a press: a timeout always, reads retried, plain errors."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from sgb.errors import InputError

TIMEOUT = 60.0
ATTEMPTS = 4
BACKOFF = 1.0
LONGEST_WAIT = 300
# Answers that say "not now" rather than "no".
BUSY = frozenset({429, 500, 502, 503, 504})


class NetError(InputError):
    """A request failed. The message leaves out the address's query, where a token may travel."""

    def __init__(self, url: object, cause: str) -> None:
        super().__init__(str(url).partition("?")[0], cause)


class NoAnswer(NetError):
    """The server could not be reached, or broke off."""


class TimedOut(NoAnswer):
    """The server was silent for too long. It may still be working on the request."""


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
        with explained(url):
            return self.request(method, url, timeout=self.timeout, **options)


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


def _hide_token(record: logging.LogRecord) -> bool:
    record.msg, record.args = re.sub(r"(?<=apiToken=)[\w.%~-]+", "***", record.getMessage()), ()
    return True


# urllib3 logs the addresses that it asks for.
for _logger in ("connection", "connectionpool", "util.retry"):
    logging.getLogger(f"urllib3.{_logger}").addFilter(_hide_token)
