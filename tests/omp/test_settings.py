"""The press's address, and the ways that the token may and may not travel."""

import logging
from pathlib import Path

import pytest
from click.testing import CliRunner

from sgb.cli.sgb_html import main
from sgb.errors import InputError
from sgb.omp import settings
from sgb.omp.client import Client
from sgb.omp.settings import Settings
from tests.omp.standin.front import Answer, Front, as_json, redirect
from tests.omp.standin.store import READER_TOKEN, REVOKED_TOKEN, TOKEN

URL = "https://press.example.org/index.php/press"


@pytest.mark.parametrize("command", ["sync", "upload", "upload-pdf", "check-genres"])
def test_without_a_press_nothing_is_contacted(command, monkeypatch):
    monkeypatch.setattr("socket.socket.connect", lambda *_: pytest.fail("a connection was made"))
    result = CliRunner().invoke(main, [command], env={"OMP_URL": "", "BASE_URL": "https://example.org"})
    assert (result.exit_code, "set OMP_URL" in result.output) == (1, True)


@pytest.mark.parametrize(
    "text",
    [
        f"OMP_URL={URL}\nOMP_TOKEN=a.b-c_d\n",
        f"\ufeffOMP_URL={URL}\r\nOMP_TOKEN=a.b-c_d",
        f"# Presse\n\nexport OMP_URL = \"{URL}/\"  # Test\n OMP_TOKEN='a.b-c_d' \n",
        f"BASE_URL={URL}/api/v1/\nAPIKEY=a.b-c_d\nOMP_URL=\n",
        f"BASE_URL=https://example.org/api/v1\nAPIKEY=x\nOMP_URL={URL}/de/catalog/book/1\nOMP_TOKEN=a.b-c_d\n",
    ],
)
def test_env_files_as_people_save_them(text):
    Path(".env").write_bytes(text.encode())
    assert settings.load() == Settings(URL, "a.b-c_d")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"OMP_URL={URL}".encode("utf-16"), ".env: not UTF-8"),
        (f"OMP_URL={URL}".encode("utf-16-le"), ".env: line 1"),
        (f"OMP_URL={URL}\nOMP_TOKEN: secret\n".encode(), ".env: line 2"),
        (f"OMP_URL={URL}\nOMP_TOKEN=“secret”\n".encode(), "OMP_TOKEN: holds"),
        (f"OMP_URL={URL}\nOMP_TIMEOUT=bald\n".encode(), "OMP_TIMEOUT: 'bald'"),
        (f"OMP_URL={URL}\nOMP_TOKEN_IN_URL=secret\n".encode(), "OMP_TOKEN_IN_URL: must be true or false"),
        (
            b"APIKEY=secret",
            "OMP_URL: not set; set OMP_URL to the press's address, with a line such as OMP_URL=",
        ),
        (b"OMP_URL=press.example.org", "OMP_URL: not an address"),
        (b"OMP_URL=https://user:secret@press.example.org/press", "OMP_URL: not an address"),
    ],
)
def test_a_bad_setting_is_named_but_not_shown(content, message):
    Path(".env").write_bytes(content)
    with pytest.raises(InputError) as error:
        settings.load()
    assert str(error.value).startswith(message)
    assert "secret" not in str(error.value)


def test_the_option_comes_before_the_environment_and_that_before_the_file(monkeypatch):
    Path(".env").write_text("OMP_URL=https://example.org/file")
    monkeypatch.setenv("OMP_URL", "https://example.org/environment/catalog")
    assert settings.load().url == "https://example.org/environment"
    assert settings.load("https://example.org/option/api/v1").url == "https://example.org/option"


def test_upload_needs_a_token(built):
    assert "OMP_TOKEN: not set" in built.run("upload", token=None, status=1)
    assert not built.log


@pytest.mark.parametrize("host", ["press.example.org", "localhost.example.org", "127.0.0.1.example.org"])
def test_the_token_is_not_sent_over_plain_http(host):
    with pytest.raises(InputError, match="plain HTTP"):
        Client(Settings(f"http://{host}/press", TOKEN))


@pytest.mark.parametrize("in_url", [False, True])
def test_the_token_goes_in_the_address_only_where_that_is_set(built, store, in_url, caplog, monkeypatch):
    store.drops_bearer = in_url
    monkeypatch.setenv("OMP_TOKEN_IN_URL", "Yes" if in_url else "")
    with caplog.at_level(logging.DEBUG):
        built.run("upload", faults={0: "dropped"})
    for request in built.log:
        api = "/api/" in request.path
        assert ("apiToken" in request.query, "authorization" in request.headers) == (
            api and in_url,
            api and not in_url,
        )
    assert "/api/v1/" in caplog.text
    assert TOKEN not in caplog.text
    assert not any(TOKEN.encode() in path.read_bytes() for path in Path().rglob("*") if path.is_file())


@pytest.mark.parametrize(
    ("token", "advice"),
    [("a.b.c", "check OMP_TOKEN"), (REVOKED_TOKEN, "check OMP_TOKEN"), (READER_TOKEN, "manager")],
)
def test_a_bad_token(built, token, advice):
    assert advice in built.run("upload", token=token, status=1)
    assert [token in request.url for request in built.log] == [False]


@pytest.mark.parametrize("command", ["sync", "upload"])
def test_a_server_that_drops_the_header_is_named_with_both_remedies(built, store, command):
    store.drops_bearer = True
    output = built.run(command, status=1)
    assert ("CGIPassAuth On" in output, "OMP_TOKEN_IN_URL=true" in output) == (True, True)
    assert [TOKEN in request.url for request in built.log] == [False]


@pytest.mark.parametrize("path", ["/press", "/de", "/omp/de", "/omp/press", "/index.php/de", "/ub", ""])
def test_an_address_as_the_browser_shows_it_with_or_without_a_language(desk, store, path):
    store.path, desk.url = path, desk.front.origin + path
    shown = f"{desk.url}{'/de' if store.version == '3.5' else ''}/catalog/book/band1"
    desk.run("sync", shown, "--press", shown, token=None)
    desk.build()
    desk.run("upload", "--press", shown)
    desk.assert_published()
    assert all(r.path.startswith(f"{path}/api/") for r in desk.log if "authorization" in r.headers)


def test_the_token_follows_no_redirect_and_is_not_repeated_from_an_answer(built, monkeypatch):
    monkeypatch.setenv("OMP_TOKEN_IN_URL", "true")
    with Front(lambda _: Answer(200)) as elsewhere:
        moved = redirect(f"{elsewhere.origin}/api/v1/submissions?apiToken={TOKEN}")
        for number in range(2):
            assert "follows no redirect" in built.run("upload", faults={number: moved}, status=1)
    assert not elsewhere.log
    assert "bad ***" in built.run("upload", faults={0: as_json({"error": f"bad {TOKEN}"}, 400)}, status=1)


def test_an_answer_cannot_add_lines_to_the_report(built):
    built.run("upload", "--dry-run")
    refusal = as_json({"error": "nein\n::error::\x1b[2J"}, 400)
    assert "(nein ::error:: [2J)" in built.run("upload", faults={len(built.log): refusal}, status=1)
