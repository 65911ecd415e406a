import json
import zipfile

import pytest
import yaml
from click.testing import CliRunner

from sgb import catalog, edition
from sgb import model as m
from sgb.catalog.corrections import as_yaml
from sgb.cli.sgb_html import main
from sgb.ebook import make_epub
from tests.ebook.shelf import MANIFEST, WHOLE_BOOK, text, write_volume
from tests.proof.books import write_essay
from tests.sample_edition import edit, p


def run(*arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    return result.exit_code, result.output


@pytest.fixture
def volume(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "volumes/later").mkdir(parents=True)
    return write_volume(tmp_path, WHOLE_BOOK, **MANIFEST)


@pytest.mark.parametrize(
    ("arguments", "file"),
    [
        ((), "epub/band.epub"),
        (("band", "--out", "a/b"), "a/b/band.epub"),
        (("volumes/band/",), "epub/band.epub"),
    ],
)
def test_it_writes_a_file_for_each_volume_with_chapters(volume, tmp_path, arguments, file):
    assert run("epub", *arguments) == (0, f"Wrote {file}\n")
    assert (tmp_path / file).read_bytes() == make_epub(volume, tmp_path / "output")


def test_an_unknown_volume_is_refused(volume):
    assert run("epub", "band", "bnad") == (1, "Error: bnad: no such volume in volumes/\n")


def test_one_volume_that_fails_does_not_stop_the_others(volume):
    status, output = run("epub", "later", "band")
    assert status == 1
    assert output == "Wrote epub/band.epub\nError: volumes/later/volume.yaml: lists no chapters yet\n"


def test_a_warning_reaches_the_terminal(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_volume(tmp_path, {"one": ("chapter", text("Eins"))})
    warning = "Warning: volumes/band/volume.yaml: gives no title, so the book is called 'band'"
    assert run("epub") == (0, f"{warning}\nWrote epub/band.epub\n")


def test_a_folder_that_cannot_be_made_gets_one_line(volume, tmp_path):
    (tmp_path / "taken").touch()
    status, output = run("epub", "--out", "taken/books")
    assert (status, output) == (1, "Error: taken/books/band.epub: Not a directory\n")


def test_the_list_of_needs_names_each_picture_with_a_correction_to_fill_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    images = (
        m.Image("a.jpg", "Ein Boot"),
        m.Image("b.jpg", decorative=True),
        m.Image("c%20d.jpg", labels="1"),
    )
    one = text("Eins", p(m.PageMark("7"), "a"), m.Figure(images, ("Die Fähre",)), language="")
    write_volume(tmp_path, {"one": ("chapter", one), "two": ("chapter", text("Zwei"))})
    pictures = '"pictures": [{"file": "c d.jpg", "page": "8"}], "corrections"'
    edit(tmp_path / "output/band/one.qa.json", '"corrections"', pictures)
    status, output = run("check", "--accessibility")
    assert status == 0
    assert output.partition("\n\n")[0].splitlines() == [
        "band: 4 to supply",
        "  volume.yaml",
        "    book-title-missing: the book has no title",
        "    isbn-missing: readers cannot tell which printed edition the page numbers follow",
        "  one.html",
        "    language-missing: a screen reader cannot tell how to pronounce the text",
        "    description-missing, p. 8: c d.jpg: Die Fähre",
        f"      {as_yaml(page='8', text='c d.jpg', action='describe', by='')}",
    ]
    assert run("check", "output/band", "--accessibility") == (status, output)
    files = json.loads(run("check", "--accessibility", "--json")[1])["files"]
    assert {file["file"]: len(file["findings"]) for file in files} == {
        "band/volume.yaml": 2,
        "band/one.html": 2,
        "band/two.html": 0,
    }


def test_a_complete_volume_needs_nothing_and_a_damaged_one_fails(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_volume(tmp_path, {"one": ("chapter", text("Eins"))}, **MANIFEST)
    assert run("check", "--accessibility") == (0, "band: nothing to supply\n")
    edit(tmp_path / "output/band/one.html", "Satz", "Wort")
    status, output = run("check", "--accessibility")
    assert (status, "fails the check" in output) == (1, True)


def test_the_correction_that_the_list_offers_describes_the_picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "volumes/mill").mkdir(parents=True)
    write_essay(folder / "mill.pdf")

    def needs(corrections):
        chapter = {"pdf": "mill.pdf", "corrections": corrections}
        (folder / "volume.yaml").write_text(json.dumps({**MANIFEST, "cover": None, "chapters": [chapter]}))
        edition.build(catalog.load_volume(folder).sources[0], tmp_path / "output/mill")
        return json.loads(run("check", "--accessibility", "--json")[1])["files"][1]["findings"]

    [need] = needs([])
    assert need["text"] == "figure-001.jpg: Figure 1. The pond in winter."
    assert needs(yaml.safe_load(need["correction"])) == [need]
    assert needs(yaml.safe_load(need["correction"].replace('""', "Ice and rushes"))) == []
    assert run("epub")[0] == 0
    assert b'alt="Ice and rushes"' in zipfile.ZipFile("epub/mill.epub").read("EPUB/section-001.xhtml")
