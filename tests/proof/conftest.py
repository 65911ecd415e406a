import pytest

from tests.proof.books import make_repository


@pytest.fixture
def repository(tmp_path, monkeypatch):
    monkeypatch.chdir(make_repository(tmp_path))
    return tmp_path
