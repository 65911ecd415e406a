import json

import pytest

from sgb.errors import InputError
from sgb.proof import progress


def test_marks_are_stored_in_the_order_of_the_pages_with_a_format(tmp_path):
    for page, checksum in (("10", "a"), ("9", "b"), ("11", "c"), ("11", None)):
        progress.mark(tmp_path, "one", page, checksum)
    stored = json.dumps(json.loads((tmp_path / "proofread.json").read_bytes()))
    assert stored == '{"format": 1, "chapters": {"one": {"9": "b", "10": "a"}}}'


@pytest.mark.parametrize("content", ['{"format": 2, "chapters": {}}', "<<<<<<< HEAD"])
def test_a_file_that_cannot_be_read_is_not_overwritten(tmp_path, content):
    (tmp_path / "proofread.json").write_text(content)
    with pytest.raises(InputError, match=r"proofread\.json: damaged"):
        progress.mark(tmp_path, "one", "9", "a")
    assert (tmp_path / "proofread.json").read_text() == content
