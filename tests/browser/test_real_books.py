"""The review pack and `proof` on real books, where these are at hand."""

import re

import pytest

from sgb.review.choice import choose
from sgb.review.pack import write_pack
from tests.browser.proofing import Editor, in_sight
from tests.build.running import ROOT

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
