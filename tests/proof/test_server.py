import json
import threading
from contextlib import chdir, closing
from http.client import HTTPConnection
from pathlib import Path

import lxml.html
import pytest

from sgb.errors import InputError
from sgb.proof.server import serving
from tests.proof.books import make_repository

FERRY = "/volumes/specimen/muster-01/"
MANIFEST = Path("volumes/specimen/volume.yaml")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with chdir(make_repository(tmp_path_factory.mktemp("press"))), serving(0) as server:
        Path(".env").write_text("OMP_TOKEN=secret\n")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def ask(server, path, body=None, **headers):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        given = {name.replace("_", "-"): value for name, value in headers.items() if value is not None}
        connection.request("POST" if body else "GET", path, body and json.dumps(body), given)
        response = connection.getresponse()
        return response.status, response.read(), response.headers


def change(server, edit, **headers):
    status = json.loads(ask(server, f"{FERRY}status")[1])
    own = {"Origin": f"http://127.0.0.1:{server.port}", "X_Proof_Token": status["token"]}
    return ask(server, f"{FERRY}change", {"version": status["version"], "edit": edit}, **own | headers)


def test_it_listens_on_loopback_only_and_names_a_port_that_is_taken(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"
    with pytest.raises(InputError, match="choose another with --port"), serving(server.port):
        pass


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "press.example"},
        {"Host": "127.0.0.1.press.example"},
        {"Origin": "https://press.example"},
        {"Origin": "http://127.0.0.1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "image"},
    ],
)
def test_another_site_can_neither_read_nor_write(server, headers):
    before = MANIFEST.read_bytes()
    assert {ask(server, path, **headers)[0] for path in ("/", FERRY, f"{FERRY}print/1")} == {403}
    assert change(server, {"do": "details", "chapter": {"title": "Taken"}}, **headers)[0] == 403
    assert MANIFEST.read_bytes() == before


@pytest.mark.parametrize("headers", [{"Origin": None}, {"X_Proof_Token": None}, {"X_Proof_Token": "ü"}])
def test_a_write_must_come_from_its_own_page(server, headers):
    assert change(server, {"do": "details", "chapter": {"title": "Taken"}}, **headers)[0] == 403
    assert "Taken" not in MANIFEST.read_text()


@pytest.mark.parametrize(
    "path",
    [
        "/.env",
        "/../.env",
        "/volumes/specimen/volume.yaml/",
        "/volumes/%2e%2e/.env/",
        f"{FERRY}%2e%2e/volume.yaml",
        f"{FERRY}..%2f..%2f..%2f.env",
        f"{FERRY}muster-01.qa.json",
        f"{FERRY}print/99",
        "/output/specimen/muster-01.qa.json",
    ],
)
def test_no_file_is_served_by_its_path(server, path):
    assert ask(server, path)[0] == 404


def test_a_chapter_comes_without_its_pages_and_runs_only_its_own_script(server):
    status, html, headers = ask(server, FERRY)
    [script] = lxml.html.fromstring(html).iter("script")
    assert status == 200 and b"Tierknochen" not in html
    assert f"script-src 'nonce-{script.get('nonce')}';" in headers["Content-Security-Policy"]
    assert b"Tierknochen" in ask(server, f"{FERRY}sheets?page=3")[1]
    assert ask(server, f"{FERRY}print/3")[1][:2] == b"\xff\xd8"


@pytest.mark.parametrize(
    "edit",
    [
        {"do": "other"},
        {"do": "details", "chapter": {"pdf": "muster-02.pdf"}},
        {"do": "details", "chapter": {"title": "a\x00b"}},
        {"do": "details", "chapter": {"title": "a\ud800b"}},
        {"do": "remove", "scope": "chapter", "key": "corrections", "index": -1},
    ],
)
def test_a_request_that_the_page_does_not_make_is_refused(server, edit):
    assert change(server, edit)[0] == 400


def test_the_worst_chapter_comes_first_and_a_bad_manifest_hides_no_other(server):
    assert change(server, {"do": "details", "chapter": {"title": "<b>Anders</b>", "pages": "1-2"}})[0] == 200
    start = lxml.html.fromstring(ask(server, "/")[1].decode())
    assert start.xpath("//h2/text()") == ["Musterband. Eine Stadt am Fluss", "Essays ä"]
    assert start.findtext(".//tbody//a") == "<b>Anders</b>"
    assert "1 × warning title-differs" in start.find(".//tbody/tr").text_content()

    Path("volumes/Essays ä/volume.yaml").write_text("<<<<<<< HEAD\ntitle: A\n")
    start = lxml.html.fromstring(ask(server, "/")[1].decode())
    assert "volume.yaml: line 2" in start.findtext(".//main/p")
    assert ask(server, FERRY)[0] == 200
