"""Numbers, stamps and heads in the margins."""

from tests.pdf.book import chapter, editions
from tests.pdf.journal import SMALL, TEXT, Leaf, opener, read, short

STAMP = "Downloaded from the library on 5 May"


def test_the_numbers_of_every_fifth_line_stay_out_of_the_text():
    leaf = Leaf().text("More", 31)
    for row in range(5, 31, 5):
        leaf.put(str(row), 30, 70 + 12 * (row - 1), SMALL)
    found = read(opener().text("First", 20), leaf)
    assert short(found.document.blocks) == ["First", "More"]
    assert found.dropped == [("line-number", str(row)) for row in range(5, 31, 5)]


def test_a_lawyer_s_paragraph_numbers_stay_with_their_paragraphs():
    leaves = [opener(), Leaf()]
    for number in range(1, 9):
        leaf = leaves[number > 4]
        y = leaf.y
        leaf.put(str(number), 430, y, SMALL).text(f"Part{'abcdefghi'[number]}", y=y)
    leaves[1].put("77", 430, 400, SMALL)
    found = read(*leaves)
    assert [block.number for block in found.document.blocks[:8]] == list("12345678")


def test_a_download_stamp_goes_even_from_a_single_page():
    found = read(opener().text("First", 20).put(STAMP, 57, 685, SMALL))
    assert (found.dropped, found.codes) == ([("stamp", STAMP)], ["stamp-dropped"])


def test_the_same_words_within_the_text_stay():
    assert read(opener().text("First", 20).line(f"{STAMP}.", TEXT)).dropped == []


def test_the_only_running_head_of_a_short_chapter_repeats_its_title():
    leaves = [
        leaf for title in ("The Old Ford", "The Last Ferry", "The New Bridge") for leaf in chapter(title)
    ]
    leaves[1].put("THE OLD FORD", 200, 30, SMALL)
    assert editions(*leaves)["The Old Ford"].dropped == [("running-head", "THE OLD FORD")]


def test_a_running_head_may_stand_on_its_side_at_the_edge():
    leaves = [opener().text("First", 20), Leaf().text("More", 20), Leaf().text("Last", 20)]
    found = read(*(leaf.put("Ways", 480, 300, SMALL, turned=True) for leaf in leaves))
    assert found.dropped == [("running-head", "Ways")] * 3


def test_numbers_beside_lines_that_all_start_afresh_are_no_line_numbers():
    leaf = Leaf()
    for row in range(1, 7):
        y = leaf.y
        leaf.put(str(row), 430, y, SMALL).put(
            "The toll of the ford was paid by all who came with carts or with cattle.", 57, y, TEXT
        )
    assert "line-number" not in dict(read(opener().text("First", 20), leaf).dropped)
