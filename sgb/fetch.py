"""Downloads a chapter's PDF from the address in its manifest."""

from pathlib import Path

from sgb import files, net
from sgb.catalog import MANIFEST, Source
from sgb.errors import InputError

SIZE_LIMIT = 2_000_000_000


class _BrokeOff(net.NoAnswer):
    """The download began but did not end. The session's own retries stop at the headers."""


def fetch_pdf(source: Source) -> None:
    """Put the chapter's PDF in its place, whole and with the manifest's checksum, or not at all."""
    url, expected = source.chapter.pdf_url, source.chapter.sha256
    if not url:
        raise InputError(
            source.pdf,
            f"no such file, and {MANIFEST} has no 'pdf_url' for it; put it there or run 'sgb-html sync'",
        )
    try:
        with net.Session() as session, files.replacing(source.pdf) as scratch:
            found = download(session, url, scratch)
            if expected and found != expected:
                raise InputError(
                    source.pdf,
                    f"the PDF at {url} does not have the checksum in {MANIFEST}; "
                    "if it was replaced on the press, run 'sgb-html sync'",
                )
    except net.NetError as error:
        raise InputError(source.pdf, f"cannot be downloaded from {error}") from None


def download(session: net.Session, url: str, target: Path) -> str:
    """Stream the PDF at `url` into `target`, and return its checksum."""
    for attempt in range(1, net.ATTEMPTS + 1):
        try:
            _stream(session, url, target)
            break
        except _BrokeOff:
            if attempt == net.ATTEMPTS:
                raise
    with target.open("rb") as file:
        if b"%PDF-" not in file.read(1024):
            raise net.NetError(url, "the answer is not a PDF; the press may ask readers to log in or to pay")
    return files.sha256(target)


def _stream(session: net.Session, url: str, target: Path) -> None:
    with session.ask("GET", url, stream=True) as response, target.open("wb") as file:
        if response.status_code == 404:
            raise net.NetError(url, "not found; if the book has a new version, run 'sgb-html sync'")
        if response.status_code != 200:
            raise net.NetError(url, net.status(response))
        try:
            with net.explained(url):
                for chunk in response.iter_content(1 << 16):
                    file.write(chunk)
                    if file.tell() > SIZE_LIMIT:
                        raise net.NetError(url, f"larger than {SIZE_LIMIT // 1_000_000} MB")
        except net.NoAnswer as error:
            raise _BrokeOff(url, error.cause) from None
