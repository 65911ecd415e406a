"""The ways of a reader through the specimen, on a phone."""

from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image

from sgb import model as m
from tests.sample_edition import DOCUMENT, p, write_edition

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
    page.locator("[rel=next]").first.click()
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


def test_a_page_mark_is_not_copied_with_the_text(page, served):
    page.goto(f"{served}specimen/muster-01.html")
    paragraph = page.locator("main > p", has=page.locator(".page")).last
    copied = paragraph.evaluate("e => (getSelection().selectAllChildren(e), getSelection().toString())")
    assert copied.strip() == paragraph.text_content().strip()


@pytest.mark.parametrize(
    ("medium", "width", "shown"), [("screen", 1280, True), ("screen", 1000, False), ("print", 1280, False)]
)
def test_only_a_wide_screen_has_notes_in_the_margin(page, served, medium, width, shown):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(media=medium)
    page.goto(f"{served}specimen/muster-01.html")
    assert page.locator(".margin").first.is_visible() == shown
    assert page.locator("#fn1").is_visible()


def test_a_wide_table_scrolls_below_its_whole_caption_and_shows_it(page, tmp_path):
    row = tuple(m.Cell((p("0.143143"),)) for _ in range(12))
    table = m.Table(
        (row,), ("A caption that is much longer than the screen of a phone is wide",), (p("A note."),)
    )
    page.goto(write_edition(tmp_path, replace(DOCUMENT, blocks=(table,))).as_uri())
    for part in (".table > figcaption", ".table > p"):
        box = page.locator(part).bounding_box()
        assert box["x"] + box["width"] <= 360
    scroll = page.locator(".scroll")

    def right_edge_is_dark():
        picture = Image.open(BytesIO(scroll.screenshot())).convert("L")
        return picture.getpixel((picture.width - 2, 4)) < 160

    assert right_edge_is_dark()
    scroll.evaluate("e => e.scrollLeft = e.scrollWidth")
    assert not right_edge_is_dark()


@pytest.mark.parametrize(
    ("medium", "paper"), [("screen", "rgb(26, 25, 23)"), ("print", "rgb(255, 255, 255)")]
)
def test_dark_mode_is_for_the_screen_alone(page, served, medium, paper):
    page.emulate_media(media=medium, color_scheme="dark")
    page.goto(f"{served}specimen/muster-01.html")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == paper
