"""`desk` has the stand-in behind it. So has `any_desk`, unless SGB_TEST_BOOK names a book on a real press."""

import os
import re
from pathlib import Path

import pytest
from urllib3.connection import HTTPConnection

from sgb.net import transfer
from tests.omp.desk import Desk
from tests.omp.standin.front import Front, relay
from tests.omp.standin.site import Site
from tests.omp.standin.store import BOOK, TOKEN, Store, pdf

VERSIONS = ["3.4", "3.5"]
REAL_BOOK = os.environ.get("SGB_TEST_BOOK")


@pytest.fixture(autouse=True)
def _repository(tmp_path, monkeypatch):
    """An empty repository, none of the developer's own settings, and no pause between attempts."""
    monkeypatch.chdir(tmp_path)
    for name in (
        "OMP_URL",
        "OMP_TOKEN",
        "OMP_TOKEN_IN_URL",
        "OMP_TIMEOUT",
        "SGB_PDF_CACHE",
        "BASE_URL",
        "APIKEY",
    ):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(transfer, "BACKOFF", 0)
    # No proxy stands before loopback, and looking for one takes a third of each request's time.
    monkeypatch.setattr("requests.sessions.get_environ_proxies", lambda *_, **__: {})
    monkeypatch.setattr("requests.sessions.resolve_proxies", lambda *_: {})
    monkeypatch.setattr("requests.sessions.get_netrc_auth", lambda *_: None)


def stocked(version):
    store = Store(version)
    store.add_book("entwurf", "10.5555/entwurf", status=1)
    book = store.book = store.add_book("band1", "10.5555/band-01", "Stadt: Berg &amp; <i>Tal</i>")
    first = {"subtitle": {"de": "Wege & Stege"}, "pages": "11–34", "isPageEnabled": True}
    store.add_chapter(book, "Ufer", "10.5555/band-01.01", ["Autorin B", "Autor A"], pdf("Ufer"), **first)
    store.add_chapter(book, "Märkte", "10.5555/band-01.02", ["Autor A"], pdf("Märkte"), pages="35–60")
    store.add_chapter(book, "Anhang", None, [], pdf("Anhang"))
    store.add_galley(book, "PDF", "band1.pdf", pdf("Band"), genreId=BOOK)
    return store


@pytest.fixture(params=VERSIONS)
def store(request):
    return stocked(request.param)


@pytest.fixture
def desk(store, monkeypatch):
    with Front(Site(store)) as front:
        _time_out_at_once(front, monkeypatch)
        yield Desk(front, front.origin + store.path, TOKEN, store.book["id"], store)


@pytest.fixture(scope="session")
def _repositories():
    """By the version of OMP, the files of a repository that is synced and built."""
    return {}


@pytest.fixture
def built(desk, store, _repositories):
    """A desk whose volume is synced and built."""
    origin, placeholder = desk.front.origin.encode(), b"<origin>"
    if store.version not in _repositories:
        desk.run("sync", desk.address, token=None)
        desk.build()
        found = (path for path in Path().rglob("*") if path.is_file())
        _repositories[store.version] = {
            path: path.read_bytes().replace(origin, placeholder) for path in found
        }
    for path, content in _repositories[store.version].items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.replace(placeholder, origin))
    return desk


@pytest.fixture
def published(built):
    built.run("upload")
    return built


@pytest.fixture(params=["real"] if REAL_BOOK else VERSIONS)
def any_desk(request, monkeypatch):
    if REAL_BOOK:
        origin, path, book = re.fullmatch(r"(\w+://[^/]+)(.*)/catalog/book/(\d+)", REAL_BOOK).groups()
        monkeypatch.setenv("OMP_TOKEN_IN_URL", os.environ.get("SGB_TEST_TOKEN_IN_URL", "false"))
        press, token, store = relay(origin), os.environ["SGB_TEST_TOKEN"], None
    else:
        store = stocked(request.param)
        press, path, token, book = Site(store), store.path, TOKEN, store.book["id"]
    with Front(press) as front:
        _time_out_at_once(front, monkeypatch)
        desk = Desk(front, front.origin + path, token, book, store)
        desk.clear()
        yield desk
        desk.clear()


def _time_out_at_once(front, monkeypatch):
    """Shorten the timeout of just the request that hangs, so that a slow machine fails no test."""
    wait_for_answer = HTTPConnection.getresponse

    def getresponse(connection):
        if connection.port == front.server_port and front.faults:
            assert connection.timeout in (transfer.TIMEOUT, transfer.TIMEOUT * transfer.UPLOAD_PATIENCE)
            if front.faults.get(next(front.sent)) in ("timeout", "late"):
                assert front.hanging.wait(30)
                connection.timeout = 0.001
        return wait_for_answer(connection)

    monkeypatch.setattr(HTTPConnection, "getresponse", getresponse)
