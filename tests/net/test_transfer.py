import pytest

from sgb.net import transfer
from tests.omp.standin.front import Answer, Front, redirect


@pytest.fixture
def front():
    with Front(lambda _: Answer(200)) as front:
        yield front


@pytest.fixture
def pauses(monkeypatch):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    return pauses


def test_reads_back_off_and_respect_retry_after(front, pauses):
    front.faults = {0: Answer(429, headers={"Retry-After": "9"}), 1: "500", 2: "dropped"}
    assert transfer.Session().ask("GET", front.origin).status_code == 200
    assert pauses == [9, 2, 4]


def test_no_wait_is_endless(front, pauses):
    front.faults = {0: Answer(503, headers={"Retry-After": "86400"})}
    transfer.Session().ask("GET", front.origin)
    assert pauses == [transfer.LONGEST_WAIT]


@pytest.mark.parametrize("method", ["POST", "PUT"])
def test_a_write_is_sent_once(front, method):
    front.faults = {0: "429", 1: "lost"}
    assert transfer.Session().ask(method, front.origin).status_code == 429
    with pytest.raises(transfer.NoAnswer):
        transfer.Session().ask(method, front.origin)
    assert len(front.log) == 2


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_silence_is_a_timeout_and_the_query_is_not_shown(front, pauses, method):
    front.faults = dict.fromkeys(range(transfer.ATTEMPTS), "timeout")
    with pytest.raises(transfer.TimedOut) as error:
        transfer.Session(timeout=0.02).ask(method, f"{front.origin}/a?apiToken=secret")
    assert str(error.value) == f"{front.origin}/a: the server did not answer in time"


def test_a_circle_of_redirects(front):
    front.press = lambda request: redirect(request.url)
    with pytest.raises(transfer.NetError, match="circle"):
        transfer.Session().ask("GET", front.origin)
