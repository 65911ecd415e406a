"""Gets a chapter's PDF: from the address in its manifest, or from a cache that holds PDFs by checksum."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from sgb import files
from sgb.catalog import MANIFEST, Source
from sgb.errors import InputError
from sgb.net import addresses, transfer

SIZE_LIMIT = 2_000_000_000


class _BrokeOff(transfer.NoAnswer):
    """The download began but did not end. The session's own retries stop at the headers."""


class _NotFound(transfer.NetError):
    """The server has nothing at this address."""


def fetch_pdf(source: Source) -> None:
    """Put the chapter's PDF in its place, whole and with the manifest's checksum, or not at all."""
    try:
        _fetch(source)
    except transfer.NetError as error:
        raise InputError(source.pdf, f"cannot be downloaded from {error}") from None


def fetch_absent(sources: Sequence[Source], cache: Path | None = None) -> Iterator[tuple[str, str]]:
    """Get each absent PDF, and yield a word and a text for it. A press that is down gives `unchecked`."""
    # Of the chapters that share a PDF, one may be alone in giving its address.
    by_file = {source.pdf: source for source in sorted(sources, key=lambda s: bool(s.chapter.pdf_url))}
    down: dict[str, str] = {}
    for pdf, source in by_file.items():
        if pdf.exists():
            continue
        checksum, host = source.chapter.sha256, urlsplit(source.chapter.pdf_url or "").netloc
        kept = cache / f"{checksum}.pdf" if cache and checksum else None
        if kept and kept.is_file() and files.sha256(kept) == checksum:
            _copy(kept, pdf)
            yield "reused", str(pdf)
        elif not host:
            yield "unchecked", f"{pdf}: {MANIFEST} has no 'pdf_url' for it"
        elif host in down:
            yield "unchecked", f"{pdf}: {down[host]}"
        else:
            try:
                _fetch(source)
            except transfer.Unavailable as error:
                # Each further PDF would wait through its own retries.
                down[host] = f"{host} is down: {error.cause}"
                yield "unchecked", f"{pdf}: {down[host]}"
            except transfer.NetError as error:
                yield "failed", f"{pdf}: cannot be downloaded from {error}"
            except InputError as error:
                yield "failed", str(error)
            else:
                if kept:
                    _copy(pdf, kept)
                yield "fetched", str(pdf)
    if cache:
        wanted = {source.chapter.sha256 for source in sources}
        for path in cache.glob(f"{'[0-9a-f]' * 64}.pdf"):
            if path.stem not in wanted:
                path.unlink()


def _copy(source: Path, target: Path) -> None:
    with files.replacing(target) as scratch:
        shutil.copyfile(source, scratch)


def _fetch(source: Source) -> None:
    url, expected = source.chapter.pdf_url, source.chapter.sha256
    if not url:
        raise InputError(
            source.pdf,
            f"no such file, and {MANIFEST} has no 'pdf_url' for it; put it there or run 'sgb-html sync'",
        )
    with transfer.Session(transfer.configured_timeout()) as session, files.replacing(source.pdf) as scratch:
        found = _download_any_version(session, url, scratch)
        if expected and found != expected:
            raise InputError(
                source.pdf,
                f"the PDF at {url} does not have the checksum in {MANIFEST}; "
                "if it was replaced on the press, run 'sgb-html sync'",
            )


def _download_any_version(session: transfer.Session, url: str, target: Path) -> str:
    """An address without a version dies with the book's next version. The book's page then lists the old."""
    try:
        return download(session, url, target)
    except _NotFound:
        if (address := addresses.parse_download(url)) and not address.version:
            for version in addresses.versions_in(session.ask("GET", address.book_page).text):
                with suppress(_NotFound):
                    return download(session, address._replace(version=version).url(), target)
        raise


def download(session: transfer.Session, url: str, target: Path) -> str:
    """Stream the PDF at `url` into `target`, and return its checksum."""
    for attempt in range(1, transfer.ATTEMPTS + 1):
        try:
            _stream(session, url, target)
            break
        except _BrokeOff:
            if attempt == transfer.ATTEMPTS:
                raise
    with target.open("rb") as file:
        if b"%PDF-" not in file.read(1024):
            raise transfer.NetError(
                url, "the answer is not a PDF; the press may ask readers to log in or to pay"
            )
    return files.sha256(target)


def _stream(session: transfer.Session, url: str, target: Path) -> None:
    with session.ask("GET", url, stream=True) as response, target.open("wb") as file:
        if response.status_code == 404:
            raise _NotFound(url, "not found; if the book has changed on the press, run 'sgb-html sync'")
        if response.status_code != 200:
            raise transfer.failure(url, response)
        try:
            with transfer.explained(url):
                for chunk in response.iter_content(1 << 16):
                    file.write(chunk)
                    if file.tell() > SIZE_LIMIT:
                        raise transfer.NetError(url, f"larger than {SIZE_LIMIT // 1_000_000} MB")
        except transfer.NoAnswer as error:
            raise _BrokeOff(url, error.cause) from None
