"""The review pack and `proof` on real books, where these are at hand."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from sgb import catalog
from sgb.review.choice import choose
from sgb.review.pack import write_pack
from sgb.scaffold.start import start_repository
from tests.browser.proofing import Editor, in_sight, proof
from tests.browser.test_proof import faults
from tests.build.running import ROOT, run
from tests.review.test_diff import commit

SHARED = ROOT.parent / "shared"
BISHOP = SHARED / "facsimile/volume-02/sgb-02.01-731545.pdf"
ARTICLE = SHARED / "articles/bmc/bmc-pmc7968200.pdf"

pytestmark = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the test books")


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    out = tmp_path_factory.mktemp("pack")
    write_pack(choose([str(BISHOP), str(ARTICLE)], out / "volumes"), out)
    return {pdf: next(out.glob(f"*/{pdf.stem}.html")).as_uri() for pdf in (BISHOP, ARTICLE)}


def test_a_note_stands_beside_its_print(page, pack):
    editor = Editor(page)
    editor.open(f"{pack[BISHOP]}#page-48")
    note = page.locator("#edition li[value='122'] [data-line]").first
    printed = page.locator(f"#line-{note.get_attribute('data-line')}")
    assert printed.get_attribute("data-printed").startswith("122")
    page.hover("#edition")
    page.mouse.wheel(0, note.bounding_box()["y"] - 250)
    page.wait_for_function("(line) => line.getBoundingClientRect().top < 300", arg=note.element_handle())
    editor.wait()
    assert in_sight(note) and in_sight(printed)


def test_two_columns_are_walked_in_reading_order_and_are_one_tab_stop(page, pack):
    editor = Editor(page)
    editor.open(f"{pack[BISHOP]}#page-47")
    visited = []
    while editor.press("ArrowDown") is not None and editor.sheet("47").locator(".chosen").count():
        visited += re.findall(r"^(\d+)\s\s*\D", page.inner_text("#why q"))[
            : page.locator("li .chosen").count()
        ]
    notes = (
        editor.sheet("47")
        .locator("li:not([data-continued])")
        .evaluate_all("(all) => all.map((li) => `${li.value}`)")
    )
    remaining = iter(visited)
    assert len(notes) > 30 and all(number in remaining for number in notes)
    page.focus("#print")
    editor.press("Tab")
    assert page.evaluate("document.activeElement.id") == "edition"


def test_a_finding_leads_to_its_line_in_both_panes(page, tmp_path):
    [source] = choose([str(SHARED / "books/habenstein.pdf")], tmp_path / "volumes")
    write_pack(
        [replace(source, chapter=source.chapter.model_copy(update={"pdf_pages": catalog.PageRange(10, 60)}))],
        tmp_path,
    )
    editor = Editor(page)
    editor.open(next(tmp_path.glob("*/habenstein.html")).as_uri())
    if not page.is_visible("#findings"):
        page.get_by_role("button", name="Findings").click()
    findings = page.locator(".finding:not([data-at=''])").all()[:14]
    assert findings
    for finding in findings:
        finding.get_by_role("link").first.click()
        editor.wait()
        for pane in ("#print", "#edition"):
            line = page.locator(f"{pane} .chosen").first
            assert line.get_attribute("data-line") == finding.get_attribute("data-at") and in_sight(line)


def test_an_editor_works_through_a_book_and_finds_it_all_again(page, tmp_path):
    start_repository(tmp_path, "file:///sgb.whl")
    run("sgb-html", "init", SHARED / "books/antitrust.pdf", cwd=tmp_path)
    run("snakemake", cwd=tmp_path)
    commit(tmp_path)
    manifest, editor = tmp_path / "volumes/antitrust/volume.yaml", Editor(page)
    proposed = manifest.read_text(encoding="utf-8").splitlines()

    def open_chapter(address, title):
        page.goto(address)
        page.get_by_role("link", name=title).first.click()
        page.wait_for_selector(".edition")
        editor.wait()

    with proof(tmp_path) as address:
        open_chapter(address, "Introduction")
        edition = tmp_path / f"output/antitrust/{page.url.split('/')[-2]}.html"
        assert editor.retype("seamlessly", "smoothly") == "Saved."
        editor.select("fierce")
        editor.press("i")
        editor.select("There are")
        editor.press("s")
        editor.click("However, the obvious")
        editor.press("j")
        editor.give_role("More specifically", "quote")
        editor.press("t")
        page.get_by_label("Authors, one on a line").fill("Haris Tsilikas")
        page.get_by_role("button", name="Save", exact=True).click()
        assert editor.wait() == "Saved."
        # Last, since the authors are part of the first page's text.
        editor.click("smoothly")
        editor.press("p")
        assert faults(page) == []

        open_chapter(address, "Standards-Setting and Competition")
        editor.click("Economic Benefits")
        editor.press("l")
        page.get_by_label("Their new role").select_option("heading 2")
        page.get_by_label("Where").select_option("book")
        editor.wait()
        assert page.locator("#alike h3").count() > 1
        page.get_by_role("button", name="Change them all").click()
        assert editor.wait() == "Saved."

        open_chapter(address, catalog.load_volume(manifest.parent).sources[0].chapter.title)
        editor.press("g")
        page.get_by_label("What does it show?").first.fill("The cover")
        assert editor.press("Enter") == "Saved."

    assert "Nothing to be done" in run("snakemake", cwd=tmp_path)
    run("sgb-html", "check", cwd=tmp_path)
    lines = iter(manifest.read_text(encoding="utf-8").splitlines())
    assert [line for line in proposed if line not in lines] == []
    volume = catalog.load_volume(manifest.parent).manifest
    actions = [correction.action for chapter in volume.chapters for correction in chapter.corrections]
    assert (actions, len(volume.styles)) == (["describe", "replace", "italic", "split", "join", "role"], 1)
    html = edition.read_text(encoding="utf-8")
    for expected in (
        "interoperate smoothly with",
        "<em>fierce</em>",
        "<p>There are three paths",
        "in the process. However, the obvious",
        "<blockquote>\n<p>More specifically",
        '<p class="authors">Haris Tsilikas</p>',
    ):
        assert expected in html
    assert re.search(
        r"<h2[^>]*>i\.\sEconomic Benefits", "".join(map(Path.read_text, edition.parent.glob("*.html")))
    )

    with proof(tmp_path) as address:
        page.goto(address)
        assert "1 of " in page.locator("tr", has_text="Introduction").inner_text()
        open_chapter(address, "Introduction")
        assert "smoothly" in page.locator(".sheet.proofread").inner_text()
        editor.press("c")
        assert page.locator("#corrections li").count() == 6
        page.goto(f"{address}changes")
        assert "seamlessly" in page.locator("del").all_inner_texts()
