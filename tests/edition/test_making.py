"""One chapter from its PDF to its files: the manifest's part, and the QA report."""

import json
from pathlib import Path

import pytest

from sgb import edition
from sgb.catalog import Chapter, Manifest, Source
from sgb.edition.audit import unlisted
from sgb.errors import InputError
from sgb.pdf.doubts.codes import CODES
from sgb.qa.report import Words, judge_ratio
from sgb.roles import FURNITURE
from tests.pdf.pdfs import Leaf, write

ROOT = Path(__file__).parents[2]
SPECIMEN = ROOT / "volumes" / "specimen"


def make(**chapter):
    return edition.make(Source(SPECIMEN, Chapter(pdf="muster-01.pdf", **chapter), Manifest()))


def warnings(made):
    return {finding.code for finding in made.findings if finding.severity != "info"}


def test_the_report_accounts_for_every_line():
    made = make()
    report = json.loads(made.files["muster-01.qa.json"])
    totals = report["line_totals"]
    assert len(report["lines"]) == totals["total"] == totals["kept"] + sum(totals["dropped"].values())
    assert all(("kept" in line) != ("dropped" in line) for line in report["lines"])
    assert {"caption", "running-head", "page-number", "pull-quote"} <= totals["dropped"].keys()
    assert 0.72 < report["words"]["ratio"] < 0.97


def test_the_manifest_is_checked_against_the_pages_and_nothing_printed_is_lost():
    made = make(title="Ein anderer Titel", authors=["Redaktion Musterband"], pages="1-8")
    assert warnings(made) - warnings(make()) == {"title-differs", "authors-differ", "pages-differ"}
    assert made.document.title == "Ein anderer Titel"
    assert [block.content for block in made.document.front] == [
        ("Furt, Fähre und Brücke",),
        ("Arbeitsgruppe Fluss",),
    ]


def test_a_finding_can_be_accepted_and_an_acceptance_that_has_lost_its_finding_fails():
    accept = {
        "page": "10",
        "text": "Furt",
        "action": "accept",
        "finding": "title-differs",
        "reason": "gekürzt",
    }
    made = make(title="Furt", corrections=[accept])
    assert [(f.severity, f.hint) for f in made.findings if f.code == "title-differs"] == [
        ("info", "Accepted: gekürzt")
    ]
    assert json.loads(made.files["muster-01.qa.json"])["corrections"] == [accept]
    with pytest.raises(InputError, match="no 'title-differs' is found there"):
        make(corrections=[accept])


def test_another_file_than_the_pinned_one_is_refused():
    with pytest.raises(InputError, match="not the file that the manifest pins"):
        make(sha256="0" * 64)


def test_a_file_of_which_nothing_is_kept_is_refused(tmp_path):
    (profile := tmp_path / "p.yaml").write_text(
        "other_fonts: drop\nillustrations: drop\nstyles: [{role: body, font: None, size: 3}]"
    )
    with pytest.raises(InputError, match="nothing of its text would be kept"):
        edition.build(
            Source(SPECIMEN, Chapter(pdf="muster-01.pdf"), Manifest(profile=str(profile))), tmp_path / "out"
        )
    assert not (tmp_path / "out").exists()


def test_a_low_word_ratio_is_an_error():
    assert ([f.severity for f in judge_ratio(Words(100, 59))], judge_ratio(Words(100, 60))) == (["error"], [])


def test_the_manual_explains_every_finding_and_every_reason_for_a_drop():
    findings, method = ((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("qa.md", "method.md"))
    rows = [row for row in findings.splitlines() if row.startswith("|")]
    for code, (severity, _) in CODES.items():
        assert any(f"`{code}`" in row and f"| {severity} |" in row for row in rows), code
    assert [role for role in FURNITURE if f"`{role}`" not in method] == []


@pytest.mark.parametrize(
    ("listed", "missing"),
    [
        (["Berg, Jan", "Anna Meier"], []),
        (["Christian Janssen-Bergmann", "Anna Meier"], ["Jan P. Berg"]),
        (["Jan Meier", "Anna Berg"], ["Jan P. Berg", "ANNA MEIER"]),
    ],
)
def test_a_printed_author_counts_as_listed_only_as_a_whole(listed, missing):
    assert unlisted(["Jan P. Berg", "ANNA MEIER"], listed) == missing


def test_the_report_quotes_no_stamp_and_nothing_beyond_the_page(tmp_path):
    leaf = Leaf().put(*["Der Rat der Stadt liess im Sommer die alte Mauer am Fluss prüfen."] * 5)
    leaf.put("Downloaded by reader@example.org", y=590, size=6).put("ask the lawyer", x=440, y=300)
    write(tmp_path / "a.pdf", leaf)
    made = edition.make(Source(tmp_path, Chapter(pdf="a.pdf"), Manifest()))
    assert json.loads(made.files["a.qa.json"])["line_totals"]["dropped"] == {"off-page": 1, "stamp": 1}
    assert not any(word in content for word in (b"reader@", b"lawyer") for content in made.files.values())
