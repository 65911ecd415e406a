import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from sgb.catalog.corrections import Correction
from sgb.errors import ConflictError, InputError
from sgb.proof import store

TEXT = """\
# The book.
chapters:
- pdf: a.pdf  # first
  title: Old
  corrections:
  # Asked for by the author.
  - {page: 1, text: one, action: drop}
  - page: 2
    text: two
    action: keep
- pdf: b.pdf
"""
NEW = Correction(page="3", text='say "no": #1', action="replace", by="null")
LINE = '- {page: "3", text: "say \\"no\\": #1", action: "replace", by: "null"}\n'


@pytest.fixture
def manifest(tmp_path):
    path = tmp_path / "volume.yaml"
    path.write_text(TEXT)
    return path


def changed(stored, stem="a", **values):
    source = stored.source(stem)
    return store.changed(stored, replace(source, chapter=source.chapter.model_copy(update=values)))


def test_only_what_has_changed_is_written(manifest):
    manifest.chmod(0o664)
    before = store.read(manifest.parent)
    first, second = before.source("a").chapter.corrections
    store.save(before, changed(before, corrections=(first, second, NEW), title=None, authors=("Li, A.",)))
    expected = TEXT.replace("title: Old", 'authors: ["Li, A."]').replace("keep\n", f"keep\n  {LINE}")
    assert manifest.read_text() == expected
    assert manifest.stat().st_mode & 0o777 == 0o664
    without = TEXT.replace("  - {page: 1, text: one, action: drop}\n", "")
    assert changed(before, corrections=(second,)).content.decode() == without


def test_the_first_correction_in_a_folder_lists_all_its_pdfs(tmp_path):
    for name in ("a.pdf", "b.pdf"):
        (tmp_path / name).touch()
    after = changed(store.read(tmp_path), "b", corrections=(NEW,))
    listed = f"format: 1\nchapters:\n  - pdf: a.pdf\n  - pdf: b.pdf\n    corrections:\n      {LINE}"
    assert after.content.decode() == listed


@pytest.mark.parametrize("meanwhile", [lambda path: path.write_text(f"{TEXT}# More.\n"), Path.unlink])
def test_a_manifest_that_has_changed_meanwhile_is_left_alone(manifest, meanwhile):
    before = store.read(manifest.parent)
    meanwhile(manifest)
    left = {path: path.read_bytes() for path in manifest.parent.iterdir()}
    with pytest.raises(ConflictError):
        store.save(before, changed(before, title="New"))
    assert {path: path.read_bytes() for path in manifest.parent.iterdir()} == left


def test_a_list_that_two_chapters_share_is_refused(manifest):
    manifest.write_text(TEXT.replace("corrections:", "corrections: &both") + "  corrections: *both\n")
    before = store.read(manifest.parent)
    with pytest.raises(InputError, match="cannot be made safely"):
        changed(before, corrections=(*before.source("a").chapter.corrections, NEW))


def test_a_kill_during_a_save_leaves_the_manifest_whole_and_free(manifest):
    script = (
        "import os, pathlib; from sgb.proof import store; os.fsync = lambda _: os.kill(os.getpid(), 9); "
        "before = store.read(pathlib.Path()); store.save(before, before._replace(content=b'title: Half'))"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=manifest.parent).returncode == -9
    assert manifest.read_text() == TEXT
    before = store.read(manifest.parent)
    store.save(before, changed(before, title="New"))
    assert manifest.read_text() == TEXT.replace("Old", "New")
