"""Where the chapters of a book start."""

import pytest

from sgb.pdf.styles.profile import Profile, Style
from tests.pdf import journal, sheets
from tests.pdf.book import LABEL, TITLES, chapter, chapters, editions, imprint, opener, proposed, sections
from tests.pdf.journal import BOLD, H2, ITALIC, NAMES, SMALL, TEXT, TITLE, Leaf, short
from tests.pdf.sheets import Type

THREE = [("The Ford", 1), ("The Ferry", 3), ("The Bridge", 5)]
MARKED = [(1, title, page - 1) for title, page in THREE]
HUGE = Type("Sans-Bold", 30, 34)


@pytest.mark.parametrize("bookmarks", [(), MARKED, [(1, "A book", 0), *((2, *mark[1:]) for mark in MARKED)]])
def test_chapters_are_found_with_or_without_bookmarks(bookmarks):
    assert sections(*chapters(), bookmarks=bookmarks) == THREE


def test_the_page_gives_the_title_where_the_bookmark_has_other_words():
    assert sections(*chapters(), bookmarks=[(1, f"ch{page}.indd", page) for page in (0, 2, 4)]) == THREE


def test_a_bookmark_may_be_shorter_than_its_title():
    titles = [f"{title} over the river and its keepers" for title in TITLES]
    leaves = [leaf for title in titles for leaf in chapter(title, type=H2)]
    marks = [(1, title[:-8], 2 * n) for n, title in enumerate(titles)]
    assert [title for title, _ in sections(*leaves, bookmarks=marks)] == titles


def test_a_chapter_that_the_bookmarks_forget_is_found_by_its_type():
    assert sections(*chapters(), bookmarks=MARKED[:2]) == THREE


def test_the_chapters_of_a_part_are_editions_and_their_sections_are_not():
    first = chapter("The Ford")
    first[1] = Leaf().line("Stones", H2).text("More", 20)
    leaves = [opener("Crossings", "Part I", type=HUGE), *first, *chapter("The Ferry"), *chapter("The Bridge")]
    marks = [(1, "Part I Crossings", 0), (2, "The Ford", 1), (3, "Stones", 2), (2, "The Ferry", 3)]
    found = proposed(*leaves, bookmarks=[*marks, (2, "The Bridge", 5)])
    assert [(one.kind, one.first) for one in found] == [
        ("part", 1),
        ("chapter", 2),
        ("chapter", 4),
        ("chapter", 6),
    ]


def test_bookmarks_of_an_article_s_sections_make_no_book():
    leaves = [Leaf().text("More", 8).head(f"Section {name}").text("More", 8) for name in "ABCDEF"]
    marks = [(1, f"Section {name}", page) for page, name in enumerate("ABCDEF", 1)]
    assert sections(journal.opener().text("First", 20), *leaves, bookmarks=marks) == [(journal.NAME, 1)]


def test_sections_that_open_pages_below_a_larger_title_are_one_piece():
    assert sections(opener("Ways", type=HUGE).text("First", 12), *chapters(type=H2)) == [("Ways", 1)]


def test_a_title_in_two_blocks_is_one_with_its_number():
    def broken(number, title):
        leaf = opener(title, f"Chapter {number}").gap(-22).line("and its keepers", TITLE, x=200)
        return [leaf.gap(30).text("First", 12), Leaf().text("More", 20)]

    leaves = [leaf for number, title in enumerate(TITLES, 1) for leaf in broken(number, title)]
    assert sections(*leaves) == [(f"{title} and its keepers", page) for title, page in THREE]


def test_names_above_a_title_in_its_size_are_its_authors():
    def signed(title):
        leaf = Leaf().gap(60).line("Writer Alpha", Type("Serif-Italic", 19.5, 24)).gap(10).line(title, TITLE)
        return [leaf.gap(30).text("First", 12), Leaf().text("More", 20)]

    found = proposed(*(leaf for title in TITLES for leaf in signed(title)))
    assert [(one.title, one.authors) for one in found] == [(title, ["Writer Alpha"]) for title in TITLES]


def test_each_contribution_has_its_own_authors_with_what_is_said_of_them():
    first = opener("The Ford", authors="Writer Alpha").gap(-30).line("Institute of Rivers", SMALL).gap(30)
    leaves = [first.text("Ford", 12), Leaf().text("More", 20), *chapter("The Ferry", authors="Writer Beta")]
    found = editions(*leaves, *chapter("The Bridge"))
    assert [result.document.authors for result in found.values()] == [("Writer Alpha",), ("Writer Beta",), ()]
    assert short(found["The Ford"].document.front) == ["Institute of Rivers"]


@pytest.mark.parametrize(
    ("title", "whole", "front"),
    [("The Ford", "The Ford", ["Stones and mud"]), ("The Ford:", "The Ford: Stones and mud", [])],
)
def test_a_subtitle_stands_in_the_header(title, whole, front):
    first = opener(title).gap(-30).line("Stones and mud", LABEL).gap(40).text("Ford", 12)
    found = editions(first, *chapters()[1:])[whole]
    assert (short(found.document.front), short(found.document.blocks)) == (front, ["Ford", "More"])


def test_the_title_page_is_no_chapter_though_it_is_set_like_one():
    title_page = (
        opener("Ways over Water").gap(-24).line("A short history", LABEL).gap(80).line("Writer Alpha", NAMES)
    )
    found = proposed(title_page, imprint(), *chapters())
    assert [(one.title, one.kind) for one in found[:2]] == [
        ("Ways over Water: A short history", "front-matter"),
        ("The Ford", "chapter"),
    ]


def test_title_pages_without_large_type_are_front_matter_without_a_title():
    assert sections(Leaf().line("For the ferrymen.", ITALIC), imprint(), *chapters())[:2] == [
        ("", 1),
        ("The Ford", 3),
    ]


def test_display_pages_alone_still_make_editions():
    leaves = [leaf for title in TITLES for leaf in (opener(title), Leaf().text("More", 20))]
    assert sections(*leaves) == THREE


def test_a_chapter_that_comes_with_its_book_s_imprint_starts_at_its_own_title():
    cover = opener("Ways over Water", type=HUGE)
    document = journal.read(cover, imprint(), Leaf().line("Series list", BOLD), *chapter("The Ford")).document
    assert (document.title, short(document.blocks)) == ("The Ford", ["Ford", "More"])
    assert "Ways over Water" in short(document.front)


def test_an_imprint_with_no_title_after_it_hides_no_text():
    found = journal.read(opener("Ways over Water"), imprint(), Leaf().text("First", 20))
    assert (found.document.title, short(found.document.blocks)) == ("Ways over Water", ["First"])


def test_a_bookmarked_line_above_a_larger_one_is_the_title():
    leaves = [leaf for title in TITLES for leaf in chapter("Stones and mud", label=title)]
    assert [title for title, _ in sections(*leaves, bookmarks=MARKED)] == list(TITLES)


def test_an_epigraph_well_below_the_authors_is_not_about_them():
    first = opener("The Ford", authors="Writer Alpha").line("Water is lent and never given.", SMALL).gap(12)
    leaves = [first.text("Ford", 12), Leaf().text("More", 20), *chapter("The Ferry", authors="Writer Beta")]
    assert editions(*leaves, *chapter("The Bridge"))["The Ford"].document.front == ()


def test_the_profile_s_type_for_authors_may_stand_on_a_book_s_title_page():
    styles = [Style(role="body", font=TEXT.font, size="10"), Style(role="author", font=NAMES.font, size="11")]
    title_page = opener("Ways over Water").gap(80).line("Writer Alpha", NAMES)
    analysis = sheets.analysed(title_page, imprint(), *chapters(), profile=Profile(styles=styles))
    assert [passage.role for passage in analysis.passages[:2]] == ["title", "body"]
