"""The whole path, from an empty repository to a published correction, with and without faults."""

import shutil
from pathlib import Path

import pytest

from tests.omp.desk import actions
from tests.omp.standin.front import FAULTS

CORRECTED = {0: "Der Fluss führt Niedrigwasser."}


def ids(galleys, key="id"):
    return {name: galley[key] for name, galley in galleys.items()}


def files_in(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_a_correction_changes_one_galley_at_its_address(any_desk):
    desk = any_desk
    desk.run("sync", desk.address, token=None)
    assert not any("/api/" in request.path for request in desk.log)
    desk.build(figures=[1])
    count = len(desk.volume.sources)
    assert actions(desk.run("upload")) == ["create"] * count
    desk.assert_published()
    before = desk.galleys()
    assert actions(desk.run("upload", "--replace")) == ["unchanged"] * count

    desk.build(CORRECTED, figures=[1])
    assert actions(desk.run("upload", "--replace")) == ["replace"] + ["unchanged"] * (count - 1)
    assert len(desk.writes) == 1
    desk.assert_published()
    after = desk.galleys()
    assert ids(after) == ids(before)
    assert [name for name in after if after[name] != before[name]] == [desk.edition(0).name]

    desk.run("upload", "--replace")
    assert {request.path.rpartition("/")[2] for request in desk.log} == {"submissions"}
    assert not desk.writes


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_at_each_request_of_sync(any_desk, fault):
    desk = any_desk
    desk.run("sync", desk.address, token=None)
    right = files_in("volumes")
    for number in range(len(desk.log)):
        shutil.rmtree("volumes")
        output = desk.run("sync", desk.address, token=None, faults={number: fault}, status=None)
        left = files_in("volumes")
        assert all(left[path] == right[path] for path in left if path.suffix not in (".yaml", ".json"))
        if left != right:
            assert "failed" in output or "Error" in output, output
            desk.run("sync", desk.address, token=None)
            assert files_in("volumes") == right


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_at_each_request_of_the_first_upload(any_desk, fault):
    desk = any_desk
    desk.run("sync", desk.address, token=None)
    desk.build(figures=[1])
    desk.run("upload")
    for number in range(len(desk.log)):
        desk.clear()
        desk.run("upload", faults={number: fault}, status=None)
        before = ids(desk.galleys())
        desk.follow_links()
        # Without --replace: what a failed run began is finished all the same.
        desk.run("upload")
        desk.assert_published()
        assert before.items() <= ids(desk.galleys()).items()
        desk.run("upload", "--replace")
        assert not desk.writes


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_at_each_request_of_a_correction(any_desk, fault):
    desk = any_desk
    desk.run("sync", desk.address, token=None)
    desk.build()
    desk.run("upload")
    desk.build(CORRECTED)
    desk.run("upload", "--replace")
    for number in range(len(desk.log)):
        before = desk.galleys()
        desk.build({0: f"Der Fluss führt zum {number}. Mal Hochwasser."})
        desk.run("upload", "--replace", faults={number: fault}, status=None)
        assert set(desk.follow_links()) == set(before)
        desk.run("upload", "--replace")
        desk.assert_published()
        after = desk.galleys()
        assert ids(after) == ids(before)
        assert [name for name in after if after[name] != before[name]] == [desk.edition(0).name]
        desk.run("upload", "--replace")
        assert not desk.writes
