"""Galleys in a browser, inside the frame of the press's viewer."""

import pytest

from tests.browser.conftest import browser, page  # noqa: F401
from tests.omp.test_upload import FIRST, SECOND


@pytest.mark.parametrize("store", ["3.5"], indirect=True)
def test_links_stay_in_the_frame_and_a_copied_page_mark_outlasts_the_version(published, store, page):  # noqa: F811
    galleys = published.galleys()
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(galleys[FIRST]["url"].replace("/download/", "/view/"))
    viewer, frame = page.url, page.frame("htmlFrame")
    copied = frame.locator(".folio").evaluate("link => link.href")
    for link, galley in ((frame.locator(".folio"), FIRST), (frame.get_by_text("S. 11", exact=True), SECOND)):
        link.evaluate("link => link.click()")
        frame.wait_for_url(f"**/{galleys[galley]['id']}?inline=1#page-11")
        assert (page.url, frame.locator(":target").get_attribute("data-page")) == (viewer, "11")

    store.publish(store.book, store.add_draft(store.book))
    assert page.goto(copied).ok
    assert page.locator(":target").get_attribute("data-page") == "11"
