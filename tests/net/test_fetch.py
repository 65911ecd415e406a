import hashlib
import time
from dataclasses import replace

import pytest

from sgb.catalog import Chapter, Manifest, Source
from sgb.errors import InputError
from sgb.net import fetch, transfer
from tests.omp.standin.front import Answer, Front

PDF = b"%PDF-1.7\n" + b"x" * 200_000


@pytest.fixture
def front(monkeypatch):
    monkeypatch.setattr(transfer, "BACKOFF", 0)
    with Front(lambda _: Answer(200, PDF, "application/pdf")) as front:
        yield front


@pytest.fixture
def source(front, tmp_path):
    chapter = Chapter(pdf="in/a.pdf", pdf_url=f"{front.origin}/a", sha256=hashlib.sha256(PDF).hexdigest())
    return Source(tmp_path, chapter, Manifest())


@pytest.mark.parametrize("fault", [None, "dropped", "500", "429", "cut"])
def test_a_pdf_arrives_whole(front, source, fault):
    front.faults = {0: fault, 1: fault}
    fetch.fetch_pdf(source)
    assert [path.read_bytes() for path in source.pdf.parent.iterdir()] == [PDF]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("html", "not a PDF"),
        ("cut", "broke off"),
        ("dropped", "connection failed"),
        ("500", "answers 500"),
        (Answer(404), "sgb-html sync"),
        (Answer(200, b"%PDF-other"), "does not have the checksum"),
    ],
)
def test_a_failure_names_the_file_and_leaves_nothing(front, source, fault, cause):
    front.faults = dict.fromkeys(range(transfer.ATTEMPTS), fault)
    with pytest.raises(InputError, match=rf"a\.pdf: .*{cause}"):
        fetch.fetch_pdf(source)
    assert not list(source.pdf.parent.iterdir())


def test_a_download_has_a_limit(source, monkeypatch):
    monkeypatch.setattr(fetch, "SIZE_LIMIT", 100_000)
    with pytest.raises(InputError, match="larger than"):
        fetch.fetch_pdf(source)


def test_without_an_address(tmp_path):
    with pytest.raises(InputError, match="no 'pdf_url'"):
        fetch.fetch_pdf(Source(tmp_path, Chapter(pdf="a.pdf"), Manifest()))


def test_a_download_obeys_the_timeout_that_is_set(front, source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text("OMP_TIMEOUT=0,02")
    with pytest.raises(InputError, match="OMP_TIMEOUT"):
        fetch.fetch_pdf(source)
    (tmp_path / ".env").write_text("OMP_TIMEOUT=0.02")
    front.faults = dict.fromkeys(range(transfer.ATTEMPTS), "timeout")
    start = time.monotonic()
    with pytest.raises(InputError, match="did not answer in time"):
        fetch.fetch_pdf(source)
    assert time.monotonic() - start < transfer.TIMEOUT


def words(*sources, cache=None):
    return [word for word, _ in fetch.fetch_absent(sources, cache)]


def renamed(source, name):
    return replace(source, chapter=source.chapter.model_copy(update={"pdf": name}))


def test_the_cache_is_used_by_checksum_and_keeps_only_what_is_named(front, source, tmp_path):
    cache = tmp_path / "cache"
    assert words(source, cache=cache) == ["fetched"]
    [kept] = cache.iterdir()
    (cache / f"{'0' * 64}.pdf").write_bytes(PDF)
    (cache / "mine.pdf").write_bytes(PDF)
    assert words(source, renamed(source, "b.pdf"), cache=cache) == ["reused"]
    assert (len(front.log), (tmp_path / "b.pdf").read_bytes()) == (1, PDF)
    assert {path.name for path in cache.iterdir()} == {kept.name, "mine.pdf"}

    kept.write_bytes(b"%PDF-damaged")
    assert words(renamed(source, "c.pdf"), cache=cache) == ["fetched"]
    assert kept.read_bytes() == PDF


@pytest.mark.parametrize("fault", ["dropped", "500", "429", "cut"])
def test_a_press_that_is_down_leaves_pdfs_unchecked_and_is_not_asked_again(front, source, fault):
    front.faults = dict.fromkeys(range(transfer.ATTEMPTS), fault)
    assert words(source, renamed(source, "b.pdf")) == ["unchecked"] * 2
    assert len(front.log) == transfer.ATTEMPTS


def test_a_proxys_own_code_for_an_outage_counts_as_one(front, source):
    front.faults = {0: Answer(521)}
    assert words(source) == ["unchecked"]


@pytest.mark.parametrize("answer", [Answer(404), Answer(200, b"%PDF-other")])
def test_a_wrong_address_or_checksum_is_a_failure(front, source, answer):
    front.faults = {0: answer}
    assert words(source, renamed(source, "b.pdf")) == ["failed", "fetched"]
