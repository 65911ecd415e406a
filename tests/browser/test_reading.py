"""The ways of a reader through the specimen, on a phone."""

import pytest

IN_VIEW = "e => (box => box.top >= 0 && box.top < innerHeight)(e.getBoundingClientRect())"


def arrived(page, address):
    page.wait_for_url(address)
    assert page.locator(":target").evaluate(IN_VIEW)


def test_from_the_index_to_a_chapter_a_note_and_back_in_a_plain_folder(page, site):
    page.goto((site / "index.html").as_uri())
    page.get_by_text("sgb-html serve").wait_for()
    page.get_by_role("link", name="Musterband. Eine Stadt am Fluss").click()
    page.get_by_role("link", name="Furt, Fähre und Brücke").click()
    page.locator("a[href='#fn2']").click()
    arrived(page, "**/muster-01.html#fn2")
    page.locator("#fn2 [role=doc-backlink]").click()
    arrived(page, "**/muster-01.html#ref-fn2")
    page.locator("[rel=next]").click()
    page.wait_for_url("**/muster-02.html")
    page.get_by_role("link", name="Zum Band").click()
    page.wait_for_url("**/specimen/index.html")


def test_from_a_register_to_a_page(page, served):
    page.goto(f"{served}specimen/muster-03.html")
    letter = page.locator(".letters a").last
    letter.click()
    arrived(page, f"**{letter.get_attribute('href').replace('#', '/muster-03.html#')}")
    link = page.locator(".index a[href^='muster-01.html']").first
    number = link.text_content()
    link.click()
    arrived(page, f"**/muster-01.html#page-{number}")
    assert page.locator(":target").evaluate("e => getComputedStyle(e, '::before').content") == f'"{number}"'


def test_a_search_for_a_word_with_an_umlaut(page, served):
    page.goto(served)
    page.get_by_label("Suche", exact=True).fill("Fähre")
    page.locator("#search mark", has_text="Fähre").first.wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.locator("#search").get_by_role("link", name="Furt, Fähre und Brücke – Musterband").click()
    page.wait_for_url(f"{served}specimen/muster-01.html")


def test_a_page_mark_is_not_copied_with_the_text(page, served):
    page.goto(f"{served}specimen/muster-01.html")
    paragraph = page.locator("main > p", has=page.locator(".page")).last
    copied = paragraph.evaluate("e => (getSelection().selectAllChildren(e), getSelection().toString())")
    assert copied.strip() == paragraph.text_content().strip()


@pytest.mark.parametrize(
    ("medium", "paper"), [("screen", "rgb(26, 25, 23)"), ("print", "rgb(255, 255, 255)")]
)
def test_dark_mode_is_for_the_screen_alone(page, served, medium, paper):
    page.emulate_media(media=medium, color_scheme="dark")
    page.goto(f"{served}specimen/muster-01.html")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == paper
