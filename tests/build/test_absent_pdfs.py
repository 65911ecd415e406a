"""Git ignores the PDFs, so a clone has the editions and nothing to make them from."""

import socket
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sgb.build.workflow import Build, Settings
from sgb.errors import InputError
from sgb.net import transfer
from tests.build.running import SPECIMEN, STEMS, contents, edit, run


@pytest.fixture
def press():
    handler = partial(SimpleHTTPRequestHandler, directory=SPECIMEN)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def take_pdfs(folder, press=None):
    for stem in STEMS[:2]:
        (folder / f"volumes/specimen/{stem}.pdf").unlink()
        if press:
            entry = f"pdf: {stem}.pdf\n"
            edit(folder / "volumes/specimen/volume.yaml", entry, f"{entry}    pdf_url: {press}/{stem}.pdf\n")


def test_a_pdf_is_fetched_only_when_its_chapter_must_be_built(clone, right, press):
    take_pdfs(clone, press)
    assert run("snakemake", cwd=clone).count("Fetching") == 2
    assert contents(clone / "output") == right
    take_pdfs(clone)
    (clone / ".cache/drafts/specimen/muster-01.msgpack").unlink()
    assert run("snakemake", cwd=clone).count("Fetching") == 1
    assert contents(clone / "output") == right


def test_a_failed_download_harms_no_edition_and_the_rest_is_built(clone, right, press):
    take_pdfs(clone, f"{press}/moved")
    said = run("snakemake", cwd=clone, status=1)
    assert "Error: volumes/specimen/muster-00.pdf: cannot be downloaded" in said
    assert said.count("Converting") == 2
    assert "Left as committed, unchecked: 2 editions" in run(
        "snakemake", "--config", "fetch=false", cwd=clone
    )
    assert contents(clone / "output") == right


def test_without_an_address_a_clone_keeps_its_editions_and_says_so(clone, right):
    take_pdfs(clone)
    assert "Left as committed, unchecked: 2 editions of volumes/specimen" in run("snakemake", cwd=clone)
    assert contents(clone / "output") == right


def test_a_correction_that_cannot_be_applied_for_want_of_the_pdf_is_an_error(clone):
    take_pdfs(clone)
    correction = "    corrections: [{page: 7, text: Salz, action: drop}]\n"
    edit(clone / "volumes/specimen/volume.yaml", "    pages: 7-9\n", f"    pages: 7-9\n{correction}")
    said = run("snakemake", cwd=clone, status=1)
    assert "muster-00.pdf: no such file" in said
    assert "unchecked: 1 edition of" in said


def test_an_edition_known_to_be_stale_does_not_pass_for_want_of_its_pdf(repository):
    take_pdfs(repository)
    edit(repository / "volumes/specimen/volume.yaml", "muster.01", "muster.eins")
    run("snakemake", "--dry-run", cwd=repository)
    assert "muster-01.pdf: no such file" in run("snakemake", cwd=repository, status=1)


def test_a_press_that_does_not_answer_is_asked_for_one_pdf_only(clone, monkeypatch):
    monkeypatch.chdir(clone)
    monkeypatch.setattr(transfer, "BACKOFF", 0)
    # Bound but not listening, so it refuses.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        take_pdfs(clone, f"http://127.0.0.1:{closed.getsockname()[1]}")
        build = Build(Settings(), print)
        with pytest.raises(InputError, match=r"cannot be downloaded.*fetch=false"):
            build.fetch("specimen/muster-00.pdf")
        with pytest.raises(InputError, match="not downloaded, since"):
            build.fetch("specimen/muster-01.pdf")
