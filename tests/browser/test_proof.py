"""An editor's work in `sgb-html proof`, on the specimen and on a small essay."""

from urllib.parse import urlsplit

import pytest

from tests.browser.proofing import Editor, in_sight, proof
from tests.browser.test_standards import load_axe
from tests.build.running import edit, run
from tests.proof.books import HIDDEN, MARKUP, make_repository
from tests.review.test_diff import commit

FERRY = "volumes/specimen/muster-01/"
MILL = "volumes/Essays ä/The mill/"
AXE = "axe.run().then(({violations}) => violations.map((rule) => `${rule.id}: ${rule.nodes[0].html}`))"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    repository = make_repository(tmp_path_factory.mktemp("press"))
    edit(repository / "volumes/specimen/volume.yaml", "Furt, Fähre und Brücke", "Ein falscher Titel")
    run("snakemake", cwd=repository)
    commit(repository)
    with proof(repository) as address:
        yield repository, address


@pytest.fixture
def address(running):
    repository, address = running
    manifest = repository / "volumes/specimen/volume.yaml"
    before = manifest.read_bytes()
    yield address
    manifest.write_bytes(before)
    for path in (*repository.glob("volumes/Essays*/*.yaml"), *repository.glob("volumes/*/*.json")):
        path.unlink()


@pytest.fixture
def manifest(running):
    return running[0] / "volumes/specimen/volume.yaml"


@pytest.fixture
def editor(page):
    return Editor(page)


def faults(page):
    load_axe(page)
    return page.evaluate(AXE)


def test_print_and_edition_stay_matched(editor, page, address):
    editor.open(address + FERRY)
    for pane, twin, distance in (("#print", "#edition", 1700), ("#edition", "#print", 900)):
        page.hover(pane)
        before = page.input_value("#page")
        page.mouse.wheel(0, distance)
        page.wait_for_function("(before) => document.querySelector('#page').value !== before", arg=before)
        editor.wait()
        assert in_sight(page.locator(f"{twin} > [data-sheet='{page.input_value('#page')}']"))

    editor.turn_to("12")
    page.locator(".line[data-printed*='Absprachen']").click()
    assert in_sight(editor.span("Absprachen")) and "Absprachen" in page.inner_text("#edition .chosen")
    assert page.inner_text("#why").startswith("body, set in ") and "The evidence" in page.inner_text("#why")
    editor.click("ältesten")
    width = page.locator(".line.chosen").bounding_box()["width"]
    editor.press("+", "+")
    assert "ältesten" in page.get_attribute(".line.chosen", "data-printed")
    assert page.locator(".line.chosen").bounding_box()["width"] == pytest.approx(1.5 * width, rel=0.05)
    assert in_sight(page.locator(".line.chosen"))


def test_each_correction_shows_at_once(editor, page, address, manifest):
    editor.open(f"{address}{FERRY}#page-12")
    sheet = editor.sheet("12")
    assert editor.retype("ältesten", '<i>"ersten"</i>') == "Saved."
    assert 'Die <i>"ersten"</i> Spuren' in sheet.inner_text()
    editor.select("Tierknochen")
    editor.press("i")
    assert sheet.locator("em").first.inner_text() == "Tierknochen"
    editor.select("Häuser")
    editor.press("s")
    assert sheet.locator("p", has_text="Häuser").inner_text().startswith("Häuser gab es")
    editor.click("Erst einige")
    editor.press("j")
    assert "Erst einige" in sheet.locator("p", has_text="Häuser").inner_text()
    editor.click("Die Kiesbank")
    editor.press("k")
    assert "Die Kiesbank" in sheet.locator(".edition").inner_text()

    editor.turn_to("13")
    editor.sheet("13").get_by_text("Arbeitsgruppe").click()
    editor.press("d")
    assert "Arbeitsgruppe" in editor.sheet("13").locator(".left-out", has_text="by-editor").inner_text()
    editor.give_role("Die steinerne", "heading 3")
    assert page.locator(".edition h3", has_text="Die steinerne Brücke").count() == 1
    editor.click("1226")
    editor.press("m")
    page.get_by_label("The word before the marker").select_option(label="Brücke")
    page.get_by_label("The note’s number").fill("3")
    assert editor.press("Enter") == "Saved."
    assert editor.sheet("13").locator(".marker[title='#fn3']").count() == 1

    editor.press("c")
    assert page.locator("#corrections li").count() == 8
    page.locator("#corrections li", has_text="Arbeitsgruppe").get_by_role("button").click()
    editor.wait()
    assert "drop" not in manifest.read_text()
    editor.press("Escape", "Control+z")
    assert "drop" in manifest.read_text()
    editor.press("y")
    assert "Arbeitsgruppe" in editor.sheet("13").locator(".edition").inner_text()
    editor.press("h")
    page.locator("#changes li", has_text="role changed from heading to subheading").wait_for()


def test_a_finding_leads_to_its_line_and_one_key_takes_its_fix(editor, page, address, manifest):
    editor.open(address + FERRY)
    page.get_by_role("link", name="label-dropped").click()
    editor.wait()
    assert in_sight(page.locator("#print .chosen")) and in_sight(page.locator("#edition .chosen"))
    fix = page.inner_text(".current pre")
    assert editor.press("f") == "Saved."
    assert fix in manifest.read_text() and "1250" not in page.inner_text("#findings")
    assert "1250" in editor.sheet("15").locator(".edition").inner_text()


def test_the_keyboard_is_enough(editor, page, address, manifest):
    page.goto(address)
    editor.tab_to(page.get_by_role("link", name="Ein falscher Titel"))
    with page.expect_navigation():
        page.keyboard.press("Enter")
    editor.wait()
    editor.press("n", "a")
    page.keyboard.type("So gewollt")
    editor.press("Enter", "PageDown", "PageDown")
    assert 'finding: "title-differs", reason: "So gewollt"' in manifest.read_text()
    editor.step_to("ältesten")
    editor.press("Enter", *["ArrowRight"] * 5, "Control+i")
    assert editor.sheet("12").locator("em").first.inner_text() == "ältesten"
    editor.press("Enter")
    page.keyboard.type("Nun: ")
    editor.press("Enter", "p", "t")
    assert "Nun: Die ältesten" in editor.sheet("12").inner_text()
    editor.tab_to(page.locator("#details textarea").first)
    page.keyboard.type("Noch Jemand\n")
    editor.tab_to(page.locator("#details button"))
    assert editor.press("Enter") == "Saved."
    assert "authors: [Noch Jemand, Redaktion Musterband, Arbeitsgruppe Fluss]" in manifest.read_text()
    page.goto(address)
    assert "1 of " in page.locator("tr", has_text="muster-01").inner_text()


def test_all_like_this_is_previewed_and_is_one_rule(editor, page, address, manifest):
    editor.open(f"{address}{FERRY}#page-13")
    before = manifest.read_text()
    editor.click("Die steinerne")
    editor.press("l")
    page.get_by_label("Their new role").select_option("heading 4")
    editor.wait()
    assert page.locator("#alike h3").all_inner_texts() == ["Ein falscher Titel (2)"]
    page.get_by_label("Where").select_option("book")
    editor.wait()
    assert "Der Markt und seine Ordnung" in page.inner_text("#alike")
    assert manifest.read_text() == before
    page.get_by_role("button", name="Change them all").click()
    assert editor.wait() == "Saved."
    assert (
        manifest.read_text().count("\n") == before.count("\n") + 2 and "\nstyles:\n" in manifest.read_text()
    )
    assert page.locator(".edition :is(h4, .h4)", has_text="Die steinerne").count() == 1


def test_pictures_hidden_lines_and_markup_in_a_pdf(editor, page, address, running):
    editor.open(address + MILL)
    assert HIDDEN in page.locator(".left-out", has_text="Not shown on the page").inner_text()
    assert HIDDEN not in editor.sheet("1").locator(".edition").inner_text()
    assert MARKUP in editor.sheet("1").locator(".edition").inner_text()
    editor.press("PageDown", "g")
    page.wait_for_function("() => document.querySelector('#pictures img').naturalWidth")
    page.get_by_label("What does it show?").fill('Ice & "rushes"')
    editor.press("Enter")
    assert page.get_attribute(".edition img", "alt") == 'Ice & "rushes"'
    page.get_by_role("button", name="It is only decorative").click()
    editor.wait()
    assert page.get_attribute(".edition img", "alt") == ""
    saved = (running[0] / "volumes/Essays ä/volume.yaml").read_text()
    assert "decorative" in saved and "rushes" not in saved


def test_typed_text_stays_when_it_is_refused(editor, page, address, manifest):
    editor.open(f"{address}{FERRY}#page-12")
    assert "dropped" in editor.retype("Kiesbank", "Sandbank")
    assert "Sandbank" in editor.field.input_value()

    editor.press("Escape")
    editor.click("ältesten")
    editor.press("Enter")
    editor.field.fill(editor.field.input_value().replace("ältesten", "ersten"))
    # Otherwise the page might learn of the change by itself, before Enter is pressed.
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    edit(manifest, "Ein falscher Titel", "Von Hand")
    assert "changed meanwhile" in editor.press("Enter")
    assert page.inner_text("h1") == "Von Hand" and "ersten" in editor.field.input_value()
    assert editor.press("Enter") == "Saved."
    assert "Von Hand" in manifest.read_text() and '"ersten"' in manifest.read_text()


def test_axe_finds_no_fault_and_nothing_is_wider_than_the_screen(editor, page, address):
    visits = {"": [None], "changes": [None], FERRY: ["n", "Enter", "l", "c", "t", "?"], MILL: ["g"]}
    for path, keys in visits.items():
        editor.page.goto(address + path)
        for key in keys:
            if key:
                editor.press("Escape", "ArrowDown", key)
            for scheme in ("light", "dark"):
                page.emulate_media(color_scheme=scheme)
                assert faults(page) == [], (path, key, scheme)
            assert page.evaluate("document.documentElement.scrollWidth") <= 1280


def test_the_work_outlasts_a_restart_and_leaves_the_build_nothing_to_do(editor, page, tmp_path):
    repository = make_repository(tmp_path)
    run("snakemake", cwd=repository)
    with proof(repository) as address:
        editor.open(f"{address}{FERRY}#page-12")
        editor.retype("ältesten", "ersten")
    assert "Die ersten Spuren" in (repository / "output/specimen/muster-01.html").read_text()
    assert "Nothing to be done" in run("snakemake", cwd=repository)
    assert "no answer" in editor.retype("Tierknochen", "Gräten")
    with proof(repository, urlsplit(address).port):
        assert editor.press("Enter") == "Saved."
        assert "Die ersten Spuren" in editor.sheet("12").inner_text()
    assert "Gräten" in (repository / "output/specimen/muster-01.html").read_text()
