import json
import shutil

import pymupdf
import pytest

from sgb.build.inputs import gather
from sgb.build.outcome import Outcome, summarise
from sgb.convert import convert
from sgb.errors import InputError
from sgb.findings import Finding
from sgb.model import Place
from sgb.model.nodes import nodes
from sgb.model.stored import from_json
from tests.build.running import SPECIMEN, STEMS, contents, run

INTRODUCTION = SPECIMEN / "muster-00.pdf"


def put(path, content=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(INTRODUCTION.read_bytes() if content is None else content)
    return path


def editions(folder):
    return sorted(path.stem for path in folder.glob("*.html"))


def test_a_folder_converts_with_its_manifest_and_without_links_to_an_index(tmp_path):
    said = run("sgb-html", "convert", SPECIMEN, "--out", "out", cwd=tmp_path)
    written = contents(tmp_path / "out")
    assert sorted(written) == [stem + ending for stem in STEMS for ending in (".html", ".qa.json")]
    assert b"10.5555/muster.01" in written["muster-01.html"]
    assert b"index.html" not in written["muster-01.html"]
    assert "4 editions in out, with 0 errors" in said


def test_each_bad_file_is_one_line_and_the_others_convert(tmp_path):
    good = put(tmp_path / "in" / "Brücke {1} und Furt.PDF")
    put(tmp_path / "in" / "empty.pdf", b"")
    put(tmp_path / "in" / "page.pdf", b"<html>Log in</html>")
    put(tmp_path / "in" / "cut.pdf", good.read_bytes()[:900])
    with pymupdf.open(good) as document:
        document.save(tmp_path / "in" / "locked.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="x")
    (tmp_path / "nothing").mkdir()
    said = run("sgb-html", "convert", "in", "absent.pdf", "nothing", "--out", "out", cwd=tmp_path, status=1)
    named = [line.split(": ")[1] for line in said.splitlines() if line.startswith("Error: ")]
    assert named == ["in/cut.pdf", "in/empty.pdf", "in/locked.pdf", "in/page.pdf", "absent.pdf", "nothing"]
    assert sorted(contents(tmp_path / "out")) == [f"{good.stem}.html", f"{good.stem}.qa.json"]


@pytest.mark.parametrize(("fault", "cause"), [("crash", "crashed"), ("hang", "given up after 3 seconds")])
def test_a_worker_that_fails_costs_one_chapter(tmp_path, fault, cause):
    arguments = ("convert", SPECIMEN, "--out", "out", "--timeout", "3", "--jobs", "1")
    said = run("sgb-html", *arguments, cwd=tmp_path, fault=fault, status=1)
    (line,) = [line for line in said.splitlines() if "muster-01.pdf" in line]
    assert cause in line
    assert editions(tmp_path / "out") == ["muster-00", "muster-02", "muster-03"]


def test_the_call_works_from_a_script_without_a_main_guard(tmp_path):
    (tmp_path / "script.py").write_text(
        "from sgb.convert import convert\n"
        "print('started')\n"
        f"print([outcome.stem for outcome in convert({str(SPECIMEN)!r}, 'out') if outcome.ok])\n"
    )
    assert run("python", "script.py", cwd=tmp_path) == f"started\n{STEMS}\n"


def test_markdown_and_progress(tmp_path):
    steps = []
    (outcome,) = convert(INTRODUCTION, tmp_path, format="md", progress=lambda *step: steps.append(step))
    assert "[^1]" in (tmp_path / "muster-00.md").read_text(encoding="utf-8")
    assert set(outcome.files) == set(tmp_path.iterdir())
    assert steps == [(1, 1)]


def test_json_is_the_stored_model(tmp_path):
    run("sgb-html", "convert", SPECIMEN, "--out", ".", "--format", "json", cwd=tmp_path)
    book = from_json((tmp_path / "muster-03.json").read_bytes())
    (section,) = book.sections
    assert (book.metadata.doi, section.metadata.first_page) == ("10.5555/muster", "24")
    assert "muster-01" in {node.section for node in nodes(section.document) if isinstance(node, Place)}


def test_the_chapters_of_a_folder_link_to_each_other_and_to_no_other_folder(tmp_path):
    for stem, folder in zip(STEMS, "abaa", strict=True):
        put(tmp_path / folder / f"{stem}.pdf", (SPECIMEN / f"{stem}.pdf").read_bytes())
    convert([tmp_path / "a", tmp_path / "b"], tmp_path / "out")
    register = (tmp_path / "out/muster-03.html").read_text(encoding="utf-8")
    assert '"muster-02.html#page-' in register
    assert "muster-01.html" not in register


def test_a_whole_book_is_split_as_its_manifest_says(tmp_path):
    with pymupdf.open(INTRODUCTION) as book:
        book.insert_file(SPECIMEN / "muster-01.pdf")
        book.save(tmp_path / "book.pdf")
    (tmp_path / "volume.yaml").write_text(
        "chapters:\n- {pdf: book.pdf, name: one, pdf_pages: 1-3}\n"
        "- {pdf: book.pdf, name: two, pdf_pages: 4-11}"
    )
    assert [outcome.stem for outcome in convert(tmp_path / "book.pdf", tmp_path / "out")] == ["one", "two"]
    assert json.loads((tmp_path / "out" / "two.qa.json").read_bytes())["title"] == "Furt, Fähre und Brücke"


def test_two_inputs_with_one_stem_do_not_overwrite_each_other(tmp_path):
    first, second = put(tmp_path / "a" / "intro.pdf", b""), put(tmp_path / "b" / "Intro.PDF", b"")
    source, error = gather([tmp_path, first, tmp_path / "b" / ".." / "a"])
    assert source.pdf == first
    assert str(error).startswith(f"{second}: its edition would overwrite that of {first}")


def test_which_entry_a_pdf_gets(tmp_path):
    listed, other = put(tmp_path / "chapters" / "a.pdf", b""), put(tmp_path / "b.pdf", b"")
    (tmp_path / "volume.yaml").write_text("title: Band\nchapters: [{pdf: chapters/a.pdf, title: Eins}]")
    found = [(s.pdf, s.chapter.title, s.volume.title, s.siblings) for s in gather([listed, other])]
    assert found == [(listed, "Eins", "Band", ()), (other, None, None, ())]
    (tmp_path / "volume.yaml").write_text("title: Band\nprofile: own.yaml")
    assert [s.profile for s in gather([listed, other])] == [tmp_path / "own.yaml"] * 2
    assert [s.profile for s in gather([listed], tmp_path / "given.yaml")] == [tmp_path / "given.yaml"]


def test_a_bad_manifest_is_not_passed_over(tmp_path):
    shutil.copy(INTRODUCTION, tmp_path)
    (tmp_path / "volume.yaml").write_text("titel: Band")
    assert [str(error) for error in gather([tmp_path])] == [f"{tmp_path}/volume.yaml: titel: unknown key"]


def test_the_summary_says_errors_and_inferred_profiles_aloud(tmp_path):
    inferred = Finding("profile-inferred", "info", "", "", "")
    lost = Finding("word-ratio", "error", "", "5 of 90 words are kept", "")
    doubt = Finding("foreign-font", "warning", "12", "Helvetica", "")
    outcomes = [
        Outcome(tmp_path, "a", findings=(inferred, doubt)),
        Outcome(tmp_path, "b", findings=(lost, doubt)),
        Outcome(tmp_path, error=InputError("c.pdf", "empty")),
    ]
    assert [outcome.ok for outcome in outcomes] == [True, False, False]
    error, profile, warnings, total = summarise(outcomes, "out")
    assert error == "b: error word-ratio: 5 of 90 words are kept"
    assert profile.startswith("profile-inferred: the type system of a was inferred")
    assert warnings == "Warnings: 2 foreign-font"
    assert total.startswith("2 editions in out, with 1 error and 2 warnings")
    assert total.endswith("Not converted: 1.")
