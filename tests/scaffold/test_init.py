import json
import os
import shutil
import tomllib
from types import SimpleNamespace

import pymupdf
import pytest

from sgb import catalog, files
from sgb.build import plan
from sgb.errors import InputError
from sgb.pdf.propose.imprint import Imprint
from sgb.pdf.propose.sections import Proposal
from sgb.scaffold import start
from sgb.scaffold.book import list_chapters, manifest_text, slug, start_volume
from tests.build.running import ROOT, SPECIMEN, STEMS, contents, run

ADDRESS = "git+https://example.org/sgb.git@v1"


@pytest.fixture
def book(tmp_path):
    with pymupdf.open() as document:
        bookmarks = []
        for stem, title in zip(STEMS, ("Einleitung", "Furt, Fähre und Brücke", "Der Markt"), strict=False):
            bookmarks.append([1, title, len(document) + 1])
            document.insert_file(SPECIMEN / f"{stem}.pdf")
        document.set_toc(bookmarks)
        document.save(tmp_path / "Stadt am Fluß.PDF")
    return tmp_path / "Stadt am Fluß.PDF"


def test_from_an_empty_folder_to_the_editions_of_a_book(tmp_path, book):
    press = tmp_path / "press"
    press.mkdir()
    run("sgb-html", "init", "--from", ADDRESS, cwd=press)
    assert "Nothing to convert yet" in run("snakemake", cwd=press)
    assert "3 proposed" in run("sgb-html", "init", book, cwd=press)
    run("snakemake", cwd=press)
    pages = sorted(path.stem for path in press.glob("output/stadt-am-fluss/*.html"))
    # The printed title wins over a bookmark that shortens it.
    titles = [
        "01-einleitung-eine-stadt-als-muster",
        "02-furt-fahre-und-brucke",
        "03-der-markt-und-seine-ordnung",
    ]
    assert pages == [*titles, "index"]
    assert "4 passed" in run("pytest", cwd=press)


def test_the_repository_has_our_workflows_and_none_of_our_logic(tmp_path):
    assert start.start_repository(tmp_path, ADDRESS) == []
    assert contents(tmp_path / ".github") == contents(ROOT / ".github") != {}
    assert [path.name for path in (*tmp_path.rglob("*.py"), *tmp_path.rglob("*.smk"))] == ["test_editions.py"]
    assert not any(path.is_symlink() for path in tmp_path.rglob("*"))
    assert os.access(tmp_path / ".ci" / "run", os.X_OK)
    assert ".env" in (tmp_path / ".gitignore").read_text().split()
    project = tomllib.loads((tmp_path / "pyproject.toml").read_text())["project"]
    assert project["dependencies"] == [f"sgb[test] @ {ADDRESS}"]


def test_a_local_git_address_is_written_as_every_pip_takes_it(tmp_path):
    start.start_repository(tmp_path, "git+file:///home/sgb@abc")
    assert '"sgb[test] @ git+file://localhost/home/sgb@abc"' in (tmp_path / "pyproject.toml").read_text()


def test_no_file_is_overwritten(tmp_path):
    (tmp_path / "README.md").write_text("ours")
    assert start.start_repository(tmp_path, ADDRESS) == [tmp_path / "README.md"]
    assert (tmp_path / "README.md").read_text() == "ours"


@pytest.mark.parametrize(
    ("record", "address"),
    [
        ({"url": "file:///a/sgb.whl", "archive_info": {}}, "file:///a/sgb.whl"),
        (
            {"url": "https://example.org/sgb", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            "git+https://example.org/sgb@abc",
        ),
    ],
)
def test_the_repository_installs_the_very_release_that_started_it(monkeypatch, record, address):
    monkeypatch.setattr(
        start, "distribution", lambda _: SimpleNamespace(read_text=lambda _: json.dumps(record))
    )
    assert start.origin() == address


def test_it_never_asks_for_sgb_by_bare_name(monkeypatch):
    monkeypatch.setattr(start, "distribution", lambda _: SimpleNamespace(read_text=lambda _: None))
    with pytest.raises(InputError, match="--from"):
        start.origin()


def test_a_book_becomes_a_pinned_volume_once(tmp_path, book):
    manifest, _ = start_volume(book, tmp_path / "volumes")
    sources = catalog.load_volume(manifest.parent).sources
    assert [source.chapter.pdf_pages for source in sources] == [(1, 3), (4, 11), (12, 17)]
    assert {(files.sha256(source.pdf), source.chapter.sha256) for source in sources} == {
        (files.sha256(book),) * 2
    }
    with pytest.raises(InputError, match="exists already"):
        start_volume(book, tmp_path / "volumes")
    manifest.unlink()
    assert start_volume(sources[0].pdf, tmp_path / "volumes") == (manifest, 3)


def test_a_folder_of_pdfs_gets_a_manifest_that_a_clone_can_go_by(tmp_path):
    folder = tmp_path / "volumes" / "band"
    shutil.copytree(SPECIMEN, folder, ignore=shutil.ignore_patterns("volume.yaml"))
    (folder / "volume.yaml").write_text("# ours\ntitle: Band")
    assert any("a clone will not know" in hint for hint in plan.hints(catalog.load(folder.parent)))
    run("sgb-html", "init", "volumes/band", cwd=tmp_path)
    for pdf in folder.glob("*.pdf"):
        pdf.unlink()
    volume = catalog.load_volume(folder)
    pins = [chapter.sha256 for chapter in catalog.load_volume(SPECIMEN).manifest.chapters]
    assert [chapter.sha256 for chapter in volume.manifest.chapters] == pins
    assert (folder / "volume.yaml").read_text().startswith("# ours\ntitle: Band\nchapters:")
    assert "lists its chapters already" in run("sgb-html", "init", "volumes/band", cwd=tmp_path, status=1)
    assert "not a folder of volumes/" in run("sgb-html", "init", ".", cwd=tmp_path, status=2)


def test_a_manifest_that_would_be_spoilt_is_left_alone(tmp_path):
    (tmp_path / "a.pdf").touch()
    (tmp_path / "volume.yaml").write_text("chapters: []")
    with pytest.raises(InputError, match="by hand"):
        list_chapters(tmp_path)
    assert (tmp_path / "volume.yaml").read_text() == "chapters: []"


def test_a_bad_book_leaves_nothing_behind(tmp_path):
    (tmp_path / "book.pdf").write_text("<html>")
    assert run("sgb-html", "init", "book.pdf", cwd=tmp_path, status=1).startswith("Error: book.pdf: ")
    assert not (tmp_path / "volumes").exists()


def test_any_title_survives_the_manifest(tmp_path):
    titles = ["Basel: eine Stadt #1", "null", "1848", "* * *", "* * *", "草枕", "Sehr " * 30 + "lang"]
    proposals = [Proposal(title, "chapter", [], 1, 2, (7, 8)) for title in titles]
    imprint = Imprint(*[""] * len(Imprint._fields))
    (tmp_path / "volume.yaml").write_text(
        manifest_text("a.pdf", "0" * 64, imprint, proposals), encoding="utf-8"
    )
    chapters = catalog.load_volume(tmp_path).manifest.chapters
    assert [chapter.title for chapter in chapters] == titles
    assert [chapter.stem for chapter in chapters[2:6]] == ["03-1848", "04", "05", "06-草枕"]
    assert slug(titles[-1]) == "-".join(["sehr"] * 10)
