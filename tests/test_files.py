import errno
import os
from pathlib import Path

import pytest

from sgb import files


def test_sha256(tmp_path):
    (tmp_path / "a").write_bytes(b"abc")
    assert files.sha256(tmp_path / "a") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_write_makes_folders_and_leaves_an_equal_file_alone(tmp_path):
    same, changed = tmp_path / "new" / "same", tmp_path / "new" / "changed"
    files.write({same: b"1", changed: b"1"})
    inode = same.stat().st_ino
    files.write({same: b"1", changed: b"2"})
    assert (same.stat().st_ino, changed.read_bytes()) == (inode, b"2")
    assert set(same.parent.iterdir()) == {same, changed}


def test_a_full_disk_changes_no_file_and_names_the_one_that_did_not_fit(tmp_path, monkeypatch):
    edition, report = tmp_path / "a.html", tmp_path / "a.qa.json"
    files.write({edition: b"old", report: b"old"})
    write_bytes = Path.write_bytes

    def fill_up(path, content):
        write_bytes(path, content[:3])
        if len(content) > 3:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(OSError, match="No space") as caught:
        files.write({edition: b"new", report: b"too long"})
    assert caught.value.filename == str(report)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {edition: b"old", report: b"old"}


def test_sweep_removes_only_scratch_files_that_nobody_writes_to(tmp_path):
    names = [".0123456789ab.part", ".notes.part", "book.part"]
    for name in names:
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (0, 0))
    with files.replacing(tmp_path / "new") as scratch:
        scratch.write_bytes(b"")
        files.sweep(tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == [".notes.part", "book.part", "new"]
