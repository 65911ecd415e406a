from pathlib import Path

import pytest

from sgb.book import convert

BOOKS = sorted((Path(__file__).parents[3] / "shared/epub").glob("*.epub"))


@pytest.mark.skipif(not BOOKS, reason="the shared books are absent")
@pytest.mark.parametrize("path", BOOKS, ids=lambda path: path.stem)
def test_nothing_is_lost(path):
    book = convert(path)
    assert book.audit.counts["words"].source > 1000
    assert book.complete, book.audit
