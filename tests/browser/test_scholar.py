"""A scholar's tasks, on the specimen, a facsimile volume and a real book, at a desk and on a phone."""

import shutil
from typing import NamedTuple

import pytest

from tests.browser.conftest import ROOT, serving
from tests.browser.test_reading import IN_VIEW
from tests.browser.test_search import open_hit, search
from tests.browser.test_standards import nu_errors, violations
from tests.build.running import run

SHARED = ROOT.parent / "shared"
# What is built, and a word to search for.
BOOKS = {"facsimile/volume-02": "Gotterbarmweg", "books/analogy.pdf": "precedent"}


class Site(NamedTuple):
    address: str
    word: str
    editions: list

    def open(self, page, markup):
        """Opens the edition that has the most of this markup."""
        edition = max(self.editions, key=lambda path: path.read_text(encoding="utf-8").count(markup))
        page.goto(f"{self.address}{edition.parent.name}/{edition.name}")


@pytest.fixture(scope="module", params=["specimen", *BOOKS])
def book(request, tmp_path_factory):
    if request.param == "specimen":
        editions = sorted(request.getfixturevalue("site").glob("*/muster-*.html"))
        yield Site(request.getfixturevalue("served"), "Abfallgruben", editions)
        return
    if not (source := SHARED / request.param).exists():
        pytest.skip("needs the test books")
    press = tmp_path_factory.mktemp("press")
    run("sgb-html", "init", "--from", "git+https://example.org/sgb", cwd=press)
    if source.is_dir():
        shutil.copytree(source, press / "volumes" / source.name, ignore=shutil.ignore_patterns("*.html"))
    else:
        run("sgb-html", "init", source, cwd=press)
    run("snakemake", cwd=press)
    editions = sorted(path for path in press.glob("output/*/*.html") if path.name != "index.html")
    with serving(press / "output") as address:
        yield Site(address, BOOKS[request.param], editions)


@pytest.fixture(params=[1280, 390])
def width(request, page):
    page.set_viewport_size({"width": request.param, "height": 800})
    return request.param


def follow(page, link):
    place = link.get_attribute("href").partition("#")[2]
    link.click()
    page.wait_for_function("id => document.querySelector(':target')?.id === id", arg=place)
    assert page.locator(":target").evaluate(IN_VIEW)
    return page.locator(":target")


def drawn(locator, part):
    return locator.evaluate("(e, part) => getComputedStyle(e, part).content", part)


def test_from_a_search_to_the_passage(page, book, width):
    assert search(page, book.address, book.word)
    passage = open_hit(page, page.locator("#results a").first)
    assert book.word.lower() in passage.text_content().lower()
    assert search(page, book.address, "Xylophonquark") == []


def test_from_a_short_citation_to_its_entry_and_back(page, book, width):
    book.open(page, 'role="doc-biblioref"')
    start, link = page.url, page.locator("[role=doc-biblioref]").first
    title = link.get_attribute("title")
    link.hover()
    assert title[:12] in drawn(link, "::after")
    entry = follow(page, link).locator("..")
    assert " ".join(entry.text_content().split()).startswith(title)
    backlinks = entry.locator(".cited a")
    addresses = backlinks.evaluate_all("links => links.map((link) => link.href.split('#')[0])")
    follow(page, backlinks.nth(addresses.index(start)))


def test_a_note_stands_beside_its_marker_or_is_one_tap_away(page, book, width):
    book.open(page, 'class="margin"')
    margin = page.locator("main > p > .margin").first
    marker = margin.locator("xpath=preceding-sibling::sup[1]/a")
    if width == 390:
        assert not margin.is_visible()
        follow(page, marker)
    else:
        beside, text = margin.bounding_box(), page.locator("main").bounding_box()
        assert text["x"] + text["width"] < beside["x"] < width - beside["width"]
        assert abs(beside["y"] - marker.bounding_box()["y"]) < 50


def test_a_page_mark_is_a_link_to_itself(page, book, width):
    book.open(page, 'class="margin"')
    mark = page.locator("main > p .page[id]:not([data-textless])").last
    mark.click()
    assert page.url.endswith(f"#page-{mark.get_attribute('data-page')}")


def test_from_an_index_to_a_page(page, book, width):
    book.open(page, ".html#page-")
    link = page.locator(".index a[href*='.html#page-']").last
    number = link.text_content()
    assert number.startswith(follow(page, link).get_attribute("data-page"))


def test_the_way_on_is_within_reach(page, book, width):
    page.goto(f"{book.address}{book.editions[2].parent.name}/{book.editions[2].name}")
    assert all(page.locator(f"[rel={way}]").first.evaluate(IN_VIEW) for way in ("prev", "next"))
    follow(page, page.locator(".bar [href='#cite']"))
    assert (
        page.request.get(page.locator("#cite").get_by_text("RIS", exact=True).evaluate("e => e.href")).text()[
            :10
        ]
        == "TY  - CHAP"
    )
    page.locator(".bar [href$='#search']").click()
    page.wait_for_function("document.activeElement.id === 'search'")


# `test_standards` has the specimen.
@pytest.mark.parametrize("book", BOOKS, indirect=True)
def test_the_linked_pages_are_accessible_and_fit_the_screen(page, book, width):
    book.open(page, 'role="doc-biblioref"')
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert violations(page) == []


@pytest.mark.parametrize("book", BOOKS, indirect=True)
def test_the_editions_are_valid(book):
    assert nu_errors(book.editions) == ""
