"""Valid HTML, WCAG 2.2 AA and no sideways scrolling: on the specimen, and on real books where at hand."""

import shutil
import subprocess

import pytest

from sgb.convert import convert
from sgb.qa.check import check_folder
from tests.browser.conftest import ROOT, need, tool
from tests.sample_edition import write_edition

SHARED = ROOT.parent / "shared"
BOOKS = (
    "facsimile/volume-01/sgb-01.01-439115.pdf",
    "facsimile/volume-08/sgb-08.00-*.pdf",
    "pdf/transinformacao/tinf-e200009.pdf",
    "pdf/dhd2022/dhd2022-339.pdf",
)
# A short run is over before Java's better compiler pays.
JAVA_OPTIONS = ("-Xss2m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
AXE = """async () => {
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const {violations} = await axe.run({runOnly, resultTypes: ["violations"]});
  return violations.map((rule) => `${rule.id}: ${rule.nodes[0].html}`);
}"""


@pytest.fixture(scope="module", params=["specimen", "every kind of block", "books"])
def folder(request, tmp_path_factory):
    if request.param == "specimen":
        return request.getfixturevalue("site")
    out = tmp_path_factory.mktemp("editions")
    if request.param == "books":
        if not SHARED.is_dir():
            pytest.skip("needs the test books")
        outcomes = convert([next(SHARED.glob(book)) for book in BOOKS], out)
        assert [str(outcome.error) for outcome in outcomes if outcome.error] == []
    else:
        write_edition(out)
    return out


def pages(folder):
    found = sorted(folder.rglob("*.html"))
    assert found
    return found


def load_axe(page):
    if not page.evaluate("'axe' in window"):
        # Not as a script tag, which the page of `proof` would refuse.
        page.evaluate(tool("axe-core/axe.min.js").read_text(encoding="utf-8"))


def violations(page):
    load_axe(page)
    return page.evaluate(AXE)


def test_nothing_is_lost_and_no_link_is_dead(folder):
    assert [f for findings in check_folder(folder).values() for f in findings if f.severity == "error"] == []


def nu_errors(pages):
    checker = [need("Java", shutil.which("java")), *JAVA_OPTIONS, "-jar", tool("vnu-jar/build/dist/vnu.jar")]
    done = subprocess.run([*checker, "--errors-only", *pages], capture_output=True, text=True)
    return f"{done.returncode}: {done.stderr}" if done.returncode else ""


def test_the_nu_checker_finds_no_error(folder):
    assert nu_errors(pages(folder)) == ""


def test_each_page_is_accessible_and_fits_the_screen(page, folder):
    for html in pages(folder):
        page.goto(html.as_uri())
        page.evaluate("document.querySelector('details')?.setAttribute('open', '')")
        for width, scheme in ((360, "light"), (1200, "dark")):
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate("document.documentElement.scrollWidth") <= width, (html.name, width)
            assert violations(page) == [], (html.name, width)


def test_the_results_of_a_search_are_accessible(page, served):
    page.goto(served)
    page.get_by_label("Suche", exact=True).fill("Markt")
    page.locator("#results mark").first.wait_for()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page) == [], scheme
