import dataclasses
import shutil
import subprocess

import lxml.html
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt
from msgspec.structs import replace

from sgb.cli.sgb_html import main
from sgb.findings import Finding
from sgb.review.changes import Change
from sgb.review.diff import Chapter, Diff
from sgb.review.summary import as_markdown
from sgb.writers.html import Imprint
from tests.sample_edition import DOCUMENT, edit, write_edition

HOSTILE = "<img src=x> *a* [b](c) `d` &amp; @everyone #1 $x$ </del> \x1b[2J"
OLD = Finding("odd-size", "warning", "12", "Kleingedrucktes", "Look.")


def commit(folder):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for arguments in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "Editions"]):
        subprocess.run(["git", *arguments], cwd=folder, check=True)


@pytest.fixture
def volume(tmp_path, monkeypatch):
    volume = tmp_path / "output" / "Band ä"
    for stem in ("ferry", "two", "three"):
        write_edition(volume, stem=stem, findings=[OLD])
    (tmp_path / ".gitignore").write_text("/output/pagefind/\n", encoding="utf-8")
    commit(tmp_path)
    monkeypatch.chdir(tmp_path)
    return volume


def diff(*arguments, status=0):
    result = CliRunner().invoke(main, ["diff", *arguments])
    assert result.exit_code == status, result.output
    return result.output


def test_ignored_files_are_no_change(volume):
    write_edition(volume.parent / "pagefind")
    assert diff() == "Nothing has changed since HEAD.\n"


def test_words_and_findings(volume):
    new = Finding("lost-marker", "error", "13", "Note 3", "Look.")
    write_edition(volume, replace(DOCUMENT, authors=("Autor B",)), findings=[new])
    edit(volume / "ferry.html", "Winter", "Sommer")
    assert diff().splitlines() == [
        "1 edition has changed since HEAD.",
        "",
        "Band ä/ferry: Die Fähre <am> Rhein",
        "  authors changed",
        "    [-Autorin A, Autor B-] {+Autor B+}",
        "  p. 12: words changed",
        "    Im [-Winter-] {+Sommer+} ruhte der Betrieb, vgl. S. 11.",
        "  p. 13: new error lost-marker",
        "    Note 3",
        "  p. 12: warning odd-size is gone",
        "    Kleingedrucktes",
    ]


def test_a_paragraph_above_the_first_page_mark_has_its_page(volume, tmp_path):
    write_edition(volume, imprint=Imprint(first_page="11"))
    commit(tmp_path)
    write_edition(volume, replace(DOCUMENT, front=()), imprint=Imprint(first_page="11"))
    assert diff().splitlines()[3:] == ["  p. 11: paragraph removed", "    [-Ein Untertitel-]"]


def test_an_earlier_revision(volume, tmp_path):
    edit(volume / "two.html", "Winter", "Sommer")
    commit(tmp_path)
    assert "Nothing" in diff()
    assert "{+Sommer+}" in diff("HEAD~1")


@pytest.mark.parametrize(
    ("edits", "part"),
    [
        ([("<style>", "<style>p {}")], "stylesheet"),
        ([("<body", "<body class='x'")], "template or navigation"),
        (
            [("<style>", "<style>p {}"), ("<ul>", "<ul class='x'>")],
            "stylesheet and the template or navigation",
        ),
    ],
)
def test_a_new_stylesheet_or_template_is_one_line(volume, edits, part):
    for html in volume.glob("*.html"):
        for old, new in edits:
            edit(html, old, new)
    assert diff() == f"No text has changed since HEAD.\nThe {part} changed in 3 editions.\n"


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("two.html", None, "edition removed"),
        ("two.html", b"", "paragraph removed"),
        ("two.qa.json", None, "QA report removed"),
        ("two.qa.json", b"<<<<<<<", "new error unreadable-file"),
        ("four.html", b"<main><p>a b</p></main>", "edition added, 2 words"),
        ("ferry.figures/figure-001.jpg", b"other", "picture changed\n    figure-001.jpg"),
        ("index.html", b"", "Indexes and other files changed: Band ä/index.html."),
    ],
)
def test_no_changed_file_goes_unmentioned(volume, name, content, told):
    if content is None:
        (volume / name).unlink()
    else:
        (volume / name).write_bytes(content)
    assert told in diff()


def test_a_change_in_the_accounts_alone_is_one_line(volume):
    edit(volume / "two.qa.json", '"kept": "body"', '"kept": "lead"')
    assert "The accounts changed in 1 QA report," in diff()


def test_text_stays_text_in_each_format(volume):
    write_edition(volume, findings=[OLD, dataclasses.replace(OLD, text=HOSTILE)])
    assert HOSTILE.replace("\x1b", "�") in diff()
    for html in (diff("--format", "html"), MarkdownIt().render(diff("--format", "markdown"))):
        [item] = lxml.html.fromstring(html).iter("li")
        assert HOSTILE.partition("\x1b")[0] in item.text_content()
        assert {element.tag for element in item.iterdescendants()} <= {"p", "strong", "br", "code"}


@pytest.mark.parametrize(("editions", "left_out"), [(79, "not shown here"), (3000, "more editions")])
def test_markdown_keeps_to_its_limit_and_says_so(editions, left_out):
    changes = [Change("words", "words changed", "p. 1", "ä" * 20, "ö" * 50, "ü")] * 20
    text = as_markdown(Diff("HEAD", [Chapter(f"c{n}", "T", changes) for n in range(editions)], []), 60_000)
    assert 30_000 < len(text.encode()) <= 60_000
    assert left_out in text
    assert "### c78" in text


def test_bad_input_gets_one_line(volume, tmp_path):
    assert diff("nowhere", status=1) == "Error: nowhere: Git knows no such commit, branch or tag\n"
    assert "no such commit" in diff("--", "--output=x", status=1)
    assert "gone: no such folder" in diff("--dir", "gone", status=1)
    shutil.rmtree(tmp_path / ".git")
    assert "output: not a git repository" in diff(status=1)
