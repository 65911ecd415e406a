import pytest

from sgb.errors import ConflictError
from sgb.omp.manifest import Draft


def test_a_correction_that_is_saved_during_a_sync_is_not_overwritten(tmp_path):
    manifest = tmp_path / "volume.yaml"
    manifest.write_text("chapters:\n  - pdf: a.pdf\n")
    draft = Draft(tmp_path)
    assert [word for word, _ in draft.update(None, {"title": "Band"})] == ["set"]
    corrected = manifest.read_text() + "    corrections: [{page: 1, text: a, action: drop}]\n"
    manifest.write_text(corrected)
    with pytest.raises(ConflictError):
        draft.save()
    assert manifest.read_text() == corrected
