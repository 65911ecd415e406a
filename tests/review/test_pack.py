import json
import shutil
from dataclasses import replace
from pathlib import Path

import lxml.html
import pytest
from click.testing import CliRunner

from sgb import catalog, edition
from sgb.catalog.corrections import Correction
from sgb.cli.sgb_html import main
from sgb.qa.links import Links
from sgb.review.pack import write_pack
from tests.proof.books import HIDDEN, write_essay
from tests.sample_edition import edit, write_edition

SPECIMEN = Path(__file__).parents[2] / "volumes/specimen"


@pytest.fixture(scope="module")
def source():
    """A chapter with one sure warning, since the page prints another title."""
    source = catalog.load_volume(SPECIMEN).sources[1]
    return replace(source, chapter=source.chapter.model_copy(update={"title": "<b>Anders</b>"}))


@pytest.fixture(scope="module")
def pack(source, tmp_path_factory):
    out = tmp_path_factory.mktemp("pack")
    write_pack([source], out)
    return out


@pytest.fixture(scope="module")
def proof(pack):
    return lxml.html.parse(pack / "specimen/muster-01.html").getroot()


@pytest.fixture
def repository(tmp_path, monkeypatch):
    shutil.copytree(SPECIMEN, tmp_path / "volumes/specimen")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run(*arguments):
    return CliRunner().invoke(main, ["review-pack", *arguments])


def test_each_page_has_its_picture_and_every_link_a_target(pack, proof):
    assert proof.xpath("//*[@id='print']//img/@alt") == [f"Printed page {page}" for page in range(10, 18)]
    assert proof.findtext(".//h1") == "<b>Anders</b>"
    for page in (pack / "index.html", pack / "specimen/muster-01.html"):
        assert list(Links().check(page, lxml.html.parse(page).getroot())) == []


def test_kept_text_is_in_the_edition_and_dropped_text_below_it(proof):
    sheet = proof.get_element_by_id("page-12")
    kept = sheet.find_class("edition")[0].text_content()
    dropped = [box.text_content() for box in sheet.find_class("left-out")]
    assert "Die ältesten Spuren" in kept
    assert "Kiesbank" not in kept
    assert dropped[0].startswith("Dropped as caption: 1 Die Kiesbank")


def test_each_line_has_its_role_and_an_address_that_finds_it(source, proof):
    made = edition.make(source)
    lines = [line for page in made.pages for line in page.lines]
    given = {
        int(id): place for page in proof.xpath("//@data-addresses") for id, place in json.loads(page).items()
    }
    assert {id: place["text"] for id, place in given.items()} == {
        line.id: made.address(line.id)["text"] for line in lines if not line.hidden
    }
    chosen = [line.id for line in lines if line.kept and " " in line.text][::2]
    drops = tuple(Correction(**given[id], action="drop") for id in chosen)
    after = edition.make(replace(source, chapter=source.chapter.model_copy(update={"corrections": drops})))
    dropped = {line.id for page in after.pages for line in page.lines if line.role == "dropped-by-editor"}
    assert dropped == set(chosen)
    for box, line in zip(proof.find_class("line"), lines, strict=True):
        assert ("dropped" in box.classes, box.get("data-role")) == (not line.kept, line.role)


def test_a_warning_comes_first_and_can_be_accepted(source, proof):
    first = proof.find_class("finding")[0]
    assert first.findtext(".//a") == "warning title-differs, p. 10"
    accepted = (Correction(**dict(json.loads(first.xpath(".//@data-acceptance")[0])), reason="Seen"),)
    made = edition.make(replace(source, chapter=source.chapter.model_copy(update={"corrections": accepted})))
    assert [finding.severity for finding in made.findings if finding.code == "title-differs"] == ["info"]


def test_a_bad_chapter_costs_one_line_and_no_other_chapter(repository):
    assert run("muster-00").exit_code == 0
    wrong = "\n    corrections: [{page: 7, text: Nirgends, action: drop}]"
    edit(repository / "volumes/specimen/volume.yaml", "pdf: muster-00.pdf", "pdf: muster-00.pdf" + wrong)
    result = run("muster-00", "volumes/specimen/muster-02.pdf")
    assert result.exit_code == 1
    assert "matches nothing" in result.output.splitlines()[-1]
    assert "matches nothing" in (repository / "review/index.html").read_text(encoding="utf-8")
    assert [page.name for page in repository.glob("review/specimen/*.html")] == ["muster-02.html"]


def test_a_loose_pdf_needs_no_repository(tmp_path, monkeypatch):
    shutil.copy(SPECIMEN / "muster-00.pdf", tmp_path / "Ein Kapitel.pdf")
    monkeypatch.chdir(tmp_path)
    assert run("Ein Kapitel.pdf").exit_code == 0
    assert (tmp_path / "review" / tmp_path.name / "Ein Kapitel.html").is_file()


def test_it_refuses_an_unknown_name_and_a_folder_of_editions(repository):
    assert "muster-9: neither a chapter" in run("muster-9").output
    write_edition(repository / "output/specimen")
    assert "would overwrite" in run("--out", "output").output


@pytest.mark.parametrize("options", [(), ("--no-hidden",)])
def test_hidden_text_is_quoted_with_a_notice_unless_it_is_left_out(tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    write_essay(tmp_path / "mill.pdf")
    assert ("quotes 1 line that the pages do not show" in run("mill.pdf", *options).output) == (not options)
    holding = [path.name for path in tmp_path.glob("review/**/*.html") if HIDDEN in path.read_text()]
    assert holding == ([] if options else ["mill.html"])
