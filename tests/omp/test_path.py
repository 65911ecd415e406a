"""The whole path, from an empty repository to a published correction, with and without faults."""

import shutil
from pathlib import Path

import pytest

from tests.omp.desk import PICTURE, actions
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
    # The press's first image is read too, since its genre was changed after its upload.
    asked = {request.path.rpartition("/")[2] for request in desk.log}
    images = {str(image["id"]) for galley in after.values() for image in galley["dependentFiles"]}
    assert asked - images == {"submissions"}
    assert len(asked) <= 2
    assert not desk.writes


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_at_each_request_of_sync(any_desk, fault):
    desk = any_desk
    desk.run("sync", desk.address, token=None)
    right = files_in("volumes")
    # A second run knows only what the first has left, so each such state is tried once.
    mended = [right]
    with desk.front.shortcut():
        for number in range(len(desk.log)):
            shutil.rmtree("volumes", ignore_errors=True)
            output = desk.run("sync", desk.address, token=None, faults={number: fault}, status=None)
            left = files_in("volumes")
            assert all(left[path] == right[path] for path in left if path.suffix not in (".yaml", ".json"))
            assert left == right or "failed" in output or "Error" in output, output
            if left not in mended:
                mended.append(left)
                desk.run("sync", desk.address, token=None)
                assert files_in("volumes") == right


def test_a_fault_at_each_request_of_the_first_upload(any_desk):
    desk = any_desk
    desk.run("sync", desk.address, token=None)
    desk.build(figures=[1])

    def check():
        before = ids(desk.galleys())
        desk.follow_links()
        # Without --replace: what a failed run began is finished all the same.
        desk.run("upload")
        desk.assert_published()
        assert before.items() <= ids(desk.galleys()).items()
        desk.run("upload", "--replace")
        assert not desk.writes

    desk.with_each_fault(["upload"], desk.clear, check)


@pytest.mark.parametrize("corrected", ["text", "image"])
def test_a_fault_at_each_request_of_a_correction(any_desk, corrected):
    desk = any_desk
    desk.run("sync", desk.address, token=None)
    before = {}
    # Bytes after a PNG's end are ignored.
    picture = PICTURE + b"retouched" * (corrected == "image")
    figures = [0] * (corrected == "image")

    def prepare():
        desk.build(figures=figures)
        desk.run("upload", "--replace")
        before.update(desk.galleys())
        desk.build(CORRECTED if corrected == "text" else None, figures, lambda _: picture)

    def check():
        assert set(desk.follow_links()) == set(before)
        desk.run("upload", "--replace")
        desk.assert_published()
        after = desk.galleys()
        assert ids(after) == ids(before)
        assert [name for name in after if after[name] != before[name]] == [desk.edition(0).name]
        desk.run("upload", "--replace")
        assert not desk.writes

    desk.with_each_fault(["upload", "--replace"], prepare, check)
