"""An upload may take as long as it needs. Only silence ends it."""

import hashlib
import tracemalloc
from pathlib import Path

import pytest
from urllib3.connection import HTTPConnection

from sgb.cli.commands import _press
from sgb.errors import InputError
from sgb.net import transfer
from sgb.omp.form import Form, Upload
from tests.omp.standin.front import Answer, Front
from tests.omp.standin.store import pdf

# Far more than the system's buffers hold.
LARGE = pdf("x" * 40_000_000)


def form_of(content):
    Path("a.pdf").write_bytes(content)
    return Form({"genreId": "3"}, Upload("a.pdf", Path("a.pdf"), hashlib.sha256(content).hexdigest()))


@pytest.fixture
def front():
    with Front(lambda _: Answer(200)) as front:
        yield front


@pytest.mark.parametrize("store", ["3.4"], indirect=True)
def test_the_timeout_holds_for_each_piece_and_the_answer_is_waited_for_longer(built, store, monkeypatch):
    content, send, getresponse = LARGE[:1_500_000], HTTPConnection.send, HTTPConnection.getresponse
    built.volume.sources[0].pdf.write_bytes(content)
    pieces, waits = [], []

    def noting_send(connection, piece):
        send(connection, piece)
        pieces.append((len(piece), connection.sock.gettimeout()))

    monkeypatch.setattr(HTTPConnection, "send", noting_send)
    monkeypatch.setattr(HTTPConnection, "getresponse", lambda c: waits.append(c.timeout) or getresponse(c))
    monkeypatch.setattr(_press, "PROGRESS_EVERY", 0)
    monkeypatch.setenv("OMP_TIMEOUT", "45")
    output = built.run("upload-pdf", "--replace", "--doi", "10.5555/band-01.01")
    assert built.read(built.volume.sources[0].chapter.pdf_url) == content
    # A socket's timeout limits one call that sends, however much that is.
    assert max(pieces) == (65_536, 45)
    assert waits == [450 if request.method == "POST" else 45 for request in built.log]
    assert "sending   band-01.01.pdf: 52% of 1.5 MB\n" in output


def test_a_line_that_falls_silent_times_out(front):
    front.before_reading = lambda: front.hanging.wait(30)
    with pytest.raises(transfer.TimedOut):
        transfer.Session(0.05).ask("POST", front.origin, data=form_of(LARGE))
    front.hanging.set()
    assert not front.log


def test_a_file_is_not_held_in_memory():
    form = form_of(LARGE)
    tracemalloc.start()
    try:
        assert sum(map(len, form)) == len(form)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("now", [b"other", b"", b"a longer one"])
def test_a_file_that_has_changed_since_the_plan_never_arrives(front, now):
    form = form_of(b"first")
    Path("a.pdf").write_bytes(now)
    with pytest.raises(InputError, match=r"a\.pdf: it has changed"):
        transfer.Session().ask("POST", front.origin, data=form)
    assert not front.log
