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


def violations(page):
    page.add_script_tag(path=tool("axe-core/axe.min.js"))
    return page.evaluate(AXE)


def test_nothing_is_lost_and_no_link_is_dead(folder):
    assert [f for findings in check_folder(folder).values() for f in findings if f.severity == "error"] == []


def nu_errors(pages):
    checker = [need("Java", shutil.which("java")), "-Xss2m", "-jar", tool("vnu-jar/build/dist/vnu.jar")]
    done = subprocess.run([*checker, "--errors-only", *pages], capture_output=True, text=True)
    return f"{done.returncode}: {done.stderr}" if done.returncode else ""


def test_the_nu_checker_finds_no_error(folder):
    assert nu_errors(pages(folder)) == ""


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (1200, "dark")])
def test_each_page_is_accessible_and_fits_the_screen(page, folder, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    for html in pages(folder):
        page.goto(html.as_uri())
        page.evaluate("document.querySelector('details')?.setAttribute('open', '')")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, html.name
        assert violations(page) == [], html.name


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_results_of_a_search_are_accessible(page, served, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(served)
    page.get_by_label("Suche", exact=True).fill("Markt")
    page.locator("#results mark").first.wait_for()
    assert violations(page) == []
