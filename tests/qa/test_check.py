import json

import pytest
from click.testing import CliRunner

from sgb import model as m
from sgb.cli.sgb_html import main
from sgb.findings import Finding
from sgb.qa.check import check_edition
from sgb.qa.leaves import leaves_of
from sgb.qa.reading import parse, passages_of
from sgb.writers.html import Imprint, write_html
from tests.sample_edition import DOCUMENT, edit, em, marker, note, p, write_edition

# The markup of the turn to page 12.
TURN = write_html(DOCUMENT, Imprint()).partition("Dann riss ")[2].partition("es.</p>")[0]


def codes(html):
    return {finding.code for finding in check_edition(html) if finding.severity == "error"}


def run(*arguments):
    return CliRunner().invoke(main, ["check", *map(str, arguments)])


@pytest.mark.parametrize(
    "document",
    [
        DOCUMENT,
        m.Document("T", (m.Heading(4, ("a",)),), front=(m.Heading(3, ("b",)),)),
        m.Document("T", (p(" ", m.PageMark("1"), marker(1), " a\u2009&amp; <b> "),), (note(1, em("x")),)),
        m.Document("T", (p(m.PageMark("1")), p(m.LineBreak(), "a", m.PageMark("2")), p("b"))),
        m.Document("T", (p("a"),), (m.Note("fn-a", "*", (p("x"), p("y", m.PageMark("3"), "z"))),)),
        m.Document("T", (p("a"),), (note(1, "x"),), notes_heading=(m.PageMark("9"), "Noten")),
    ],
)
def test_the_html_gives_back_the_leaves_of_the_document(tmp_path, document):
    html = write_edition(tmp_path, document)
    assert [passage.leaf for passage in passages_of(parse(html.read_bytes()))] == leaves_of(document)
    assert check_edition(html) == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("<li>Flösse</li>", "", {"lost-text"}),
        ("<p>Ein Untertitel</p>", "", {"lost-text"}),
        ("der Betrieb", "der Verkehr", {"altered-text"}),
        ("1854", "1845", {"altered-text"}),
        ("<blockquote>", "<p>Neu.</p><blockquote>", {"added-text"}),
        ("<blockquote>", "Neu.<blockquote>", {"added-text"}),
        ("<blockquote>", "<div>Neu.</div><blockquote>", {"added-text"}),
        ('<p class="lead">', "<p>", {"altered-role"}),
        ('<li id="fn3" value="3">Ohne Verweis.</li>', "", {"lost-note"}),
        ('value="3"', 'value="4"', {"altered-note"}),
        ('href="#fn1"', 'href="#fn2"', {"wrong-note"}),
        ('<li id="fn2"', '<li id="gone"', {"wrong-note", "dead-link"}),
        (' id="ref-fn1"', "", {"dead-link"}),
        ('id="zoll"', 'id="a"', {"duplicate-id"}),
        (f"riss {TURN}", f"{TURN}riss ", {"altered-text"}),
        (TURN, "", {"altered-text", "altered-page", "lost-page-mark", "dead-link"}),
        ("<h1>Die", "<h1>Eine", {"altered-header"}),
        ("Autorin A, ", "", {"altered-header"}),
        ("</body>", "<script>1</script></body>", {"script"}),
        ("<h1>", '<h1 onclick="1">', {"script"}),
        ('<p class="lead">', '<p class="lead" hidden>', {"restyled"}),
        ("<blockquote>", '<blockquote style="display: none">', {"restyled"}),
        ("</html>", "", {"unreadable-file"}),
    ],
)
def test_an_edited_edition_fails(tmp_path, old, new, expected):
    html = write_edition(tmp_path)
    edit(html, old, new)
    assert codes(html) == {*expected, "altered-file"}


@pytest.mark.parametrize(("role", "expected"), [("note", set()), ("body", {"lost-page-mark"})])
def test_only_a_page_of_notes_needs_no_mark(tmp_path, role, expected):
    html = write_edition(tmp_path)
    line = '{{"page": "{}", "kept": "{}", "text": "Ebenda."}}'
    edit(html.with_name("ferry.qa.json"), line.format(13, "body"), line.format(229, role))
    assert codes(html) == expected


def test_a_fault_names_its_page_and_text(tmp_path):
    html = write_edition(tmp_path)
    edit(html, "<li>Flösse</li>", "")
    assert [(finding.page, finding.text) for finding in check_edition(html)] == [
        ("12", "Flösse"),
        ("", "ferry.html"),
    ]


@pytest.mark.parametrize(
    ("target", "dead"),
    [
        ("zw%C3%B6lf%20a.html#page-12", False),
        ("zw%C3%B6lf%20a.html", False),
        ("https://example.org/x#y", False),
        ("zw%C3%B6lf%20a.html#page-99", True),
        ("other.html", True),
        ("x" * 300 + "%00", True),
        ("javascript:alert(1)", True),
    ],
)
def test_links_between_chapters(tmp_path, target, dead):
    write_edition(tmp_path, stem="zwölf a")
    html = write_edition(tmp_path, m.Document("T", (p(m.Link(target, ("dort",))),)), stem="one")
    assert codes(html) == ({"dead-link"} if dead else set())


def test_a_markdown_edition_is_told_from_a_lost_one(tmp_path):
    html = write_edition(tmp_path)
    html.rename(html.with_suffix(".md"))
    assert "Only HTML can be checked" in run(tmp_path).output


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("ferry.html", {"missing-file"}),
        ("ferry.qa.json", {"missing-file"}),
        ("ferry.figures/figure-001.jpg", {"missing-file", "dead-link"}),
    ],
)
def test_a_missing_file_fails(tmp_path, name, expected):
    html = write_edition(tmp_path)
    (tmp_path / name).unlink()
    assert codes(html) == expected
    assert run(tmp_path).exit_code == 1


@pytest.mark.parametrize("content", [b"", b"\xff\xfe", b"[]", b"null", b'{"format": 1}', b"[" * 100_000])
@pytest.mark.parametrize("name", ["ferry.html", "ferry.qa.json"])
def test_an_unreadable_file_fails(tmp_path, name, content):
    html = write_edition(tmp_path)
    (tmp_path / name).write_bytes(content)
    assert "unreadable-file" in codes(html)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('"format": 1', '"format": 2', "format 2 is not known"), ('"kept": "body"', '"x": 1', "do not add up")],
)
def test_a_report_that_cannot_be_trusted_fails(tmp_path, old, new, cause):
    html = write_edition(tmp_path)
    edit(tmp_path / "ferry.qa.json", old, new)
    [finding] = check_edition(html)
    assert finding.severity == "error"
    assert cause in finding.text


@pytest.mark.parametrize(("severity", "status"), [("error", 1), ("warning", 0), ("info", 0)])
def test_only_an_error_in_the_report_fails(tmp_path, severity, status):
    write_edition(tmp_path / "one", findings=[Finding("odd", severity, "12", "Text", "Look.")])
    result = run(tmp_path, "--json")
    assert result.exit_code == status
    [file] = json.loads(result.output)["files"]
    assert (file["file"], file["ok"], file["findings"][0]["code"]) == ("one/ferry.html", not status, "odd")


def test_the_table_lists_warnings_on_request_and_keeps_text_from_the_terminal(tmp_path):
    write_edition(tmp_path, findings=[Finding("odd", "warning", "12", "a\x1b]0;b\nc", "Look.", "- {x}")])
    assert run(tmp_path).output.splitlines()[1].split() == ["ferry.html", "0", "1", "ok"]
    assert "  warning odd, p. 12: a�]0;b�c\n    Look.\n    - {x}\n" in run(tmp_path, "--warnings").output


def test_an_index_needs_no_report_but_its_links_are_checked(tmp_path):
    write_edition(tmp_path)
    (tmp_path / "index.html").write_text('<a href="ferry.html">Fähre</a>', encoding="utf-8")
    assert run(tmp_path).exit_code == 0
    edit(tmp_path / "index.html", "ferry", "gone")
    assert "dead-link: gone.html" in run(tmp_path).output


def test_nothing_to_check_is_no_success(tmp_path):
    for folder, cause in ((tmp_path, "holds no editions"), (tmp_path / "gone", "no such folder")):
        result = run(folder)
        assert result.exit_code == 1
        assert cause in result.output
