"""The command as users run it: its rows, its files and its exit status."""

import csv
import io
import json
import subprocess
import sys

import pytest
import yaml
from click.testing import CliRunner

from sgb.cli.epub_extract import main
from sgb.writers import markdown
from tests.epub.books import PNG, make, tree

FIGURE = '<figure><div id="f1"><img src="assets/b.png" alt="Alt"/><h6>Figure 1-1. A cat</h6></div></figure>'


@pytest.fixture
def book(tmp_path):
    rest = (
        '<pre>code</pre><table><tr><td>cell<a epub:type="noteref" href="#n">1</a></td></tr>'
        '</table><p id="n">N</p>'
    )
    pages = {
        "ch01.html": f"<h1>Chapter 1. Start</h1><p>Plain words.</p>{FIGURE}{rest}",
        "ch02.html": "<p>b</p>",
    }
    contents = [("1. Start", "ch01.html"), ("=1+1", "ch02.html")]
    return make(tmp_path, pages, contents=contents, files={"OPS/assets/b.png": PNG})


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_inspect_lists_the_documents_and_writes_nothing(book, monkeypatch):
    monkeypatch.chdir(book.parent)
    assert run("inspect", "--epub", book).stdout == (
        "[inspect] 2 content docs, 2 titles\n"
        "kind      order_kind  num  source     title\n"
        "--------  ----------  ---  ---------  ---------------------\n"
        "metadata                              The Book (The Author)\n"
        "content   chapter     1    ch01.html  1. Start\n"
        "content   chapter     2    ch02.html  =1+1\n"
    )
    assert list(tree(book.parent)) == ["book.epub"]


@pytest.mark.parametrize(("form", "load"), [("json", json.loads), ("yaml", yaml.safe_load)])
def test_rows_can_be_parsed(book, form, load):
    row = {"kind": "content", "order_kind": "chapter", "num": 1, "source": "ch01.html", "title": "1. Start"}
    assert load(run("inspect", book, "--output", form).stdout)[1] == row


def test_a_csv_cell_is_no_formula(book, tmp_path):
    rows = csv.DictReader(
        io.StringIO(run("extract", book, "--out", tmp_path / "o", "--output", "csv").stdout)
    )
    assert [(row["title"], row["figures"]) for row in rows] == [("1. Start", "1"), ("'=1+1", "0")]


def test_extract_writes_the_specified_tree(book, monkeypatch):
    monkeypatch.chdir(book.parent)
    result = run("extract", book)
    written = tree(book.parent / "book")
    assert sorted(written) == [
        ".epub-extract.json",
        "figures/b.png",
        "figures/b.png.json",
        "figures/manifest.json",
        "markdown/00-README.md",
        "markdown/01-chapter-start.md",
        "markdown/02-chapter-1-1.md",
    ]
    sidecar = {
        "src": "assets/b.png",
        "filename": "b.png",
        "alt": "Alt",
        "caption": "A cat",
        "label": "Figure 1-1",
    }
    sidecar |= {"chapter_file": "ch01.html", "chapter_title": "1. Start", "figure_id": "f1"}
    assert json.loads(written["figures/b.png.json"]) == sidecar
    assert json.loads(written["figures/manifest.json"]) == [sidecar]
    index = written["markdown/00-README.md"].decode()
    assert f"(01-chapter-start.md) | 1. Start | 1 | {len(written['markdown/01-chapter-start.md'])} |" in index
    assert all(fact in index for fact in ("# The Book", "The Author", "The Press", "9780000000002", "2020"))
    assert result.exit_code == 0
    assert (
        result.stderr == "[extract] kept: words 15/15, code blocks 1/1, images 1/1, tables 1/1, notes 1/1\n"
    )


@pytest.mark.parametrize(
    ("gone", "said"),
    [
        ("Plain", "words: 1 (such as plain)"),
        ("```", "code blocks: 1"),
        ("![Alt]", "images: 1"),
        ("| --- |", "tables: 1"),
        ("[^1]:", "notes: 1"),
    ],
)
def test_a_loss_is_reported_and_fails_the_run(book, tmp_path, monkeypatch, gone, said):
    finish = markdown.Draft.finish
    monkeypatch.setattr(markdown.Draft, "finish", lambda *arguments: finish(*arguments).replace(gone, ""))
    result = run("extract", book, "--out", tmp_path / "o")
    assert result.exit_code == 3
    assert result.stderr.endswith(f"lost {said}\n")


def test_log_level_and_verbose(book, tmp_path):
    extract = ["extract", book, "--out", tmp_path / "o"]
    assert run(*extract, "--log-level", "error").stderr == ""
    assert run("--log-level", "warn", *extract).stderr == ""
    assert "01-chapter-start.md: from ch01.html" in run(*extract, "--verbose").stderr


def test_help():
    assert run("help").stdout == run("--help").stdout
    assert run("help", "extract").stdout == run("extract", "--help").stdout


def test_the_book_is_named_exactly_once(book):
    assert run("inspect").exit_code == run("inspect", book, "--epub", book).exit_code == 2


@pytest.mark.parametrize(
    ("command", "unwanted"), [("--help", {"lxml", "sgb.model"}), ("inspect", {"pydantic"})]
)
def test_the_command_imports_only_what_it_needs(book, command, unwanted):
    script = (
        "import sys; from sgb.cli.epub_extract import main; main(standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, command, book], text=True).split()
    assert not {"pymupdf", "snakemake", *unwanted} & set(loaded)
