import gc

import pytest

from sgb.pdf import store
from sgb.pdf.styles.profile import built_in
from tests.pdf.pdfs import Leaf, write
from tests.pdf.prose import PLAIN


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Each call stands for a new process. It returns the text, and how often the PDF has been read so far."""
    reads, extract = [], store.extract
    monkeypatch.setattr(store, "extract", lambda *given: reads.append(given) or extract(*given))
    pdf = write(tmp_path / "a.pdf", Leaf().put("Die Stadt wuchs."))

    def read(sha256="a" * 64, profile=None, folder=tmp_path / "cache", same_process=False):
        if not same_process:
            store._last.clear()
        analysis = store.analysis_of(pdf, sha256, profile, folder=folder)
        return analysis.passages[0].lines[0].text, len(reads)

    yield read
    store._last.clear()


def stored(tmp_path):
    return [path for path in (tmp_path / "cache").iterdir() if path.suffix != ".lock"]


def test_a_pdf_is_read_once_for_all_its_chapters(read):
    assert read() == read() == ("Die Stadt wuchs.", 1)


def test_without_a_folder_only_the_process_remembers(read):
    assert [read(folder=None)[1], read(folder=None, same_process=True)[1], read(folder=None)[1]] == [1, 1, 2]


def test_another_profile_or_reader_replaces_what_is_stored(read, tmp_path, monkeypatch):
    assert (read()[1], read(profile=PLAIN)[1]) == (1, 2)
    monkeypatch.setattr(store, "_code", lambda: "a later version")
    assert (read(profile=PLAIN)[1], len(stored(tmp_path))) == (3, 1)


def test_another_pdf_is_stored_beside_it(read, tmp_path):
    assert (read()[1], read("b" * 64)[1], read()[1], len(stored(tmp_path))) == (1, 2, 2, 2)


@pytest.mark.parametrize(
    "damage", [lambda content: content[:-20], lambda content: b"", lambda content: b"\x01"]
)
def test_a_damaged_file_is_made_again(read, tmp_path, damage):
    read()
    (path,) = stored(tmp_path)
    path.write_bytes(damage(path.read_bytes()))
    assert read() == read() == ("Die Stadt wuchs.", 2)


@pytest.mark.parametrize("collects", [True, False])
def test_the_garbage_collector_is_left_as_it_was(read, collects):
    (gc.enable if collects else gc.disable)()
    try:
        read()
        assert gc.isenabled() is collects
    finally:
        gc.enable()


@pytest.mark.parametrize(("infer", "name"), [(False, built_in().name), (True, "inferred")])
def test_the_built_in_profile_is_taken_where_it_fits(infer, name, request):
    pdf = request.config.rootpath / "volumes" / "specimen" / "muster-00.pdf"
    assert store.analysis_of(pdf, "c" * 64, None, infer).settings.name == name


def test_analyses_are_kept_only_in_a_repository(tmp_path):
    volume = tmp_path / "volumes" / "one"
    assert store.folder_for(volume) is None
    (tmp_path / "Snakefile").touch()
    assert store.folder_for(volume) == tmp_path / ".cache" / "analyses"
