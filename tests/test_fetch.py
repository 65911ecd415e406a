import hashlib

import pytest

from sgb import fetch, net
from sgb.catalog import Chapter, Manifest, Source
from sgb.errors import InputError
from tests.omp.standin.front import Answer, Front

PDF = b"%PDF-1.7\n" + b"x" * 200_000


@pytest.fixture
def front(monkeypatch):
    monkeypatch.setattr(net, "BACKOFF", 0)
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
    front.faults = dict.fromkeys(range(net.ATTEMPTS), fault)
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
