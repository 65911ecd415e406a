"""OMP's API, 3.4 and 3.5: the token, paging, the press's refusals in plain words, and safe writes."""

import ipaddress
import json
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar
from urllib.parse import quote, urlsplit

import requests
from pydantic import BaseModel, ValidationError
from urllib3.exceptions import InvalidHeader

from sgb.errors import InputError
from sgb.net import transfer
from sgb.omp.form import Form, Progress, Upload
from sgb.omp.records import PUBLISHED, Book, File, Press, Shelf, Version
from sgb.omp.settings import Settings

R = TypeVar("R", bound=BaseModel)

PAGE = 100
# Every request about one file must name the workflow stage "production", in the query.
_STAGE = {"stageId": 5}
# PHP drops the whole body of a request that is too large, so OMP 3.4 complains of missing fields.
_TOO_LARGE = ("400.noFileStageId", "400.noParams", "400.fileSize", "POST data is too large")


class Refused(transfer.NetError):
    """The press understood the request and said no. Sending it again would not help."""


class Client:
    def __init__(self, settings: Settings, progress: Progress | None = None) -> None:
        if not settings.token:
            raise InputError("OMP_TOKEN", "not set; set it to the API key of a press manager")
        self._token = settings.token
        self._api = f"{settings.url}/api/v1"
        self._session = transfer.Session(settings.timeout)
        self._session.auth = self._sign
        self._in_query = settings.token_in_url
        self._progress = progress
        address = urlsplit(settings.url)
        if address.scheme != "https":
            if not _is_loopback(address.hostname or ""):
                raise InputError(settings.url, "the token is not sent over plain HTTP; use https://")
            # A proxy would read the token.
            self._session.trust_env = False

    def books(self) -> list[Book]:
        """Every published book, with its versions, chapters, formats and files."""
        found: dict[int, Book] = {}
        offset = 0
        while True:
            shelf = self._read(Shelf, "submissions", status=PUBLISHED, count=PAGE, offset=offset)
            # The list is in order of date, so a book may come twice.
            found.update((book.id, book) for book in shelf.items)
            offset += len(shelf.items)
            if not shelf.items or offset >= shelf.items_max:
                return list(found.values())

    def book(self, book: int) -> Book:
        return self._read(Book, f"submissions/{book}")

    def current_version(self, book: Book) -> Version:
        return self._read(Version, f"submissions/{book.id}/publications/{book.current.id}")

    def place_of_press(self, book: Book) -> str | None:
        """The town that the press has entered under its publisher identity."""
        return self._read(Press, f"contexts/{book.context_id}").location

    def create(
        self, book: int, fields: Mapping[str, str], upload: Upload, find: Callable[[Book], File | None]
    ) -> File:
        """Add a file. `find` picks it out of the book, should the answer get lost."""
        path = f"submissions/{book}/files"
        form = Form(fields, upload, self._progress)
        return self._write(book, find, "POST", path, data=form, headers={"Content-Type": form.content_type})

    def replace(self, book: int, file: File, fields: Mapping[str, str], upload: Upload) -> File:
        """Give a file new content. Its address and its usage statistics stay."""

        def find(now: Book) -> File | None:
            everything = (f for galley in now.files for f in (galley, *galley.dependent_files))
            return next((f for f in everything if f.id == file.id and f.file_id != file.file_id), None)

        # Without a name, OMP would rename the file after the upload.
        if set(file.name.values()) - {upload.name}:
            fields = {**fields, **{f"name[{locale}]": name for locale, name in file.name.items()}}
        path = f"submissions/{book}/files/{file.id}"
        form = Form(fields, upload, self._progress)
        # PHP reads an upload only from a POST. OMP 3.5 answers a real PUT with 200 and changes nothing.
        headers = {"X-Http-Method-Override": "PUT", "Content-Type": form.content_type}
        written = self._write(book, find, "POST", path, params=_STAGE, headers=headers, data=form)
        if written.file_id == file.file_id:
            raise Refused(f"{self._api}/{path}", "the press accepted the file but kept the old content")
        return written

    def edit(self, book: int, file: File, fields: Mapping[str, str]) -> File:
        """Change a file's metadata. Doing that twice does no harm."""
        body: dict[str, Any] = {}
        for key, value in fields.items():
            field, _, locale = key.removesuffix("]").partition("[")
            typed = json.loads(value) if field in ("genreId", "chapterId", "viewable") else value
            body[field] = {locale: value} if locale else typed
        path = f"submissions/{book}/files/{file.id}"
        return self._write(book, lambda _: None, "PUT", path, params=_STAGE, json=body)

    def _read(self, record: type[R], path: str, **query: int) -> R:
        return self._parse(record, self._ask("GET", path, params=query))

    def _write(
        self,
        book: int,
        find: Callable[[Book], File | None],
        method: str,
        path: str,
        **options: Any,
    ) -> File:
        attempt = 0
        while True:
            attempt += 1
            response = None
            try:
                response = self._ask(method, path, **options)
                return self._parse(File, response)
            except Refused:
                raise
            except transfer.NetError as error:
                time.sleep(self._pause(attempt, response))
                # The write may have gone through, and OMP would gladly make a second file of the same name.
                if written := find(self.book(book)):
                    return written
                # After a timeout, ours or a gateway's, an upload may yet land. The next run will see.
                pending = isinstance(error, transfer.TimedOut) or getattr(response, "status_code", 0) in (
                    502,
                    504,
                )
                if attempt == transfer.ATTEMPTS or (pending and "data" in options):
                    raise

    def _pause(self, attempt: int, response: requests.Response | None) -> float:
        if response is not None and "Retry-After" in response.headers:
            with suppress(InvalidHeader):
                return self._session.retry.parse_retry_after(response.headers["Retry-After"])
        return float(transfer.BACKOFF * 2 ** (attempt - 1))

    def _ask(self, method: str, path: str, **options: Any) -> requests.Response:
        # Each request stands on the token alone, and no redirect may carry that elsewhere.
        self._session.cookies.clear()
        return self._session.ask(method, f"{self._api}/{path}", allow_redirects=False, **options)

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if self._in_query:
            request.prepare_url(request.url, {"apiToken": self._token})
        else:
            request.headers["Authorization"] = f"Bearer {self._token}"
        return request

    def _parse(self, record: type[R], response: requests.Response) -> R:
        if response.status_code == 200:
            try:
                return record.model_validate_json(response.content)
            except ValidationError:
                # Pydantic would quote the answer, with the authors' e-mail addresses.
                cause = "the answer is not that of OMP 3.4 or 3.5; check OMP_URL, or try again later"
                raise transfer.NetError(response.url, cause) from None
        said = _message(response)
        for secret in (self._token, quote(self._token, safe="")):
            said = said.replace(secret, "***")
        final, advice = _diagnose(response, said, self._in_query)
        cause = "; ".join(
            filter(None, [transfer.status(response) + (f" ({said[:300]})" if said else ""), advice])
        )
        raise (Refused if final else transfer.NetError)(response.url, cause)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _message(response: requests.Response) -> str:
    if response.is_redirect:
        return "to " + response.headers["Location"].partition("?")[0]
    try:
        # OMP 3.5 reports a crash as two JSON objects back to back.
        body, _ = json.JSONDecoder().raw_decode(response.text)
    except ValueError:
        return ""
    if isinstance(body, dict) and "error" in body:
        return ": ".join(str(body[key]) for key in ("error", "errorMessage") if body.get(key))
    return json.dumps(body, ensure_ascii=False)


def _saw_no_token(response: requests.Response) -> bool:
    said = _message(response)
    # OMP 3.5 sends a translated text in place of the key.
    unnamed = response.status_code == 401 and bool(said) and not said.startswith(("user.", "api."))
    return unnamed or said.startswith("api.403.unauthorized")


def _diagnose(response: requests.Response, said: str, in_query: bool) -> tuple[bool, str]:
    """Whether the answer is final, and what the editor can do about it."""
    code, reading = response.status_code, response.request.method == "GET"
    if response.is_redirect:
        return True, "the token follows no redirect, so set OMP_URL to the press's present address"
    if not reading and (code == 413 or any(sign in said for sign in _TOO_LARGE)):
        return (
            True,
            "the file is too large for the press: ask for a higher upload_max_filesize and post_max_size",
        )
    if code in transfer.BUSY:
        return False, ""
    if "unauthorizedFileStageIdWrite" in said:
        return True, (
            "OMP accepts no images from a manager who is also an author, assistant or series editor anywhere "
            "in the press, and no file from the book's author; use the key of a user who is a manager only"
        )
    if "roleBasedAccessDenied" in said:
        return True, "the token must be that of a press manager who is not an author of the book"
    if "apiSecretKeyMissing" in said:
        return True, "the press's administrator must set api_key_secret"
    if not reading and "endpointNotFound" in said:
        return True, "the web server must let the header X-Http-Method-Override through"
    if _saw_no_token(response):
        # OMP gives one answer for all of these.
        advice = (
            "check OMP_TOKEN: the key must be enabled in the user's profile, and the user a press manager"
        )
        dropped = (
            ". If both hold, the web server drops the Authorization header: ask its administrator for "
            "'CGIPassAuth On', or set OMP_TOKEN_IN_URL=true, which shows the token in the server's log"
        )
        return True, advice + ("" if in_query else dropped)
    if reading and code in (400, 401, 403):
        return True, "check OMP_TOKEN, and that the API key is still enabled in the user's profile"
    return True, "check OMP_URL" if reading else ""
