"""The site's search, on the specimen."""

import pytest

from tests.browser.test_reading import IN_VIEW


def search(page, address, query):
    """Types a query on the front page, and returns the words that are marked in the results."""
    page.goto(address)
    page.locator("#search").fill(query)
    page.locator("#search").press("Enter")
    page.locator("#status:not(:empty)").wait_for()
    return page.locator("#results mark").all_inner_texts()


def open_hit(page, link):
    """A text fragment that is found makes its element the target. Otherwise that is the empty page mark."""
    link.click()
    page.wait_for_function("document.querySelector(':target')?.textContent")
    return page.locator(":target")


def test_a_hit_names_its_printed_page_and_leads_to_the_word(page, served):
    assert search(page, served, "Abfallgruben") == ["Abfallgruben"]
    link = page.locator("#results a")
    label = link.inner_text()
    passage = open_hit(page, link)
    assert "Abfallgruben" in passage.inner_text()
    page_at_word = """e => {
      const text = [...e.childNodes].find((node) => node.data?.includes("Abfallgruben"));
      return document.evaluate("preceding::*[@data-page][1]/@data-page", text, null, 2).stringValue;
    }"""
    assert label == f"S. {passage.evaluate(page_at_word)}"


def test_a_hit_in_a_note(page, served):
    search(page, served, "sämtliche Titel Verzeichnis")
    link = page.locator("#results a", has_text="S. 9, Anm. 1")
    assert open_hit(page, link).get_attribute("id") == "fn1"
    assert page.locator(":target").evaluate(IN_VIEW)


@pytest.mark.parametrize(
    "query", ["Xylophonquark", "Furtwangen", "Salzburg", "„Stadt erfundenem“", "<b>x</b>"]
)
def test_what_no_edition_says_is_not_found(page, served, query):
    assert search(page, served, query) == []
    assert page.locator("#status").inner_text() == "Nichts gefunden."


@pytest.mark.parametrize("quoted", ['"{}"', "„{}“", "«{}»", "“{}”", "Archiv »{}«"])
def test_a_phrase_in_any_quotation_marks(page, served, quoted):
    assert set(search(page, served, quoted.format("erfundenem salz"))) - {"Archiv"} == {"erfundenem Salz"}


def test_umlauts_and_endings(page, served):
    assert "Fähre" in search(page, served, "fahren")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_results_outlast_a_reload_and_a_step_back(page, served):
    found = search(page, served, "Brücke")
    assert page.url == f"{served}?q=Br%C3%BCcke"
    page.reload()
    open_hit(page, page.locator("#results a").first)
    page.go_back()
    page.locator("#results mark").first.wait_for()
    assert page.locator("#results mark").all_inner_texts() == found
    assert page.locator("#search").input_value() == "Brücke"


def test_a_failed_search_does_not_pass_for_an_empty_one(page, served):
    page.route("**/muster-*.html", lambda route: route.abort())
    search(page, served, "Brücke")
    assert "fehlgeschlagen" in page.locator("#status").inner_text()
