from tests.pdf.journal import (
    SMALL,
    Leaf,
    main,
    opener,
    overleaf,
    read,
)
from tests.pdf.layout.regions import (
    kinds,
)


def test_a_caption_at_the_side_parts_the_columns_above_from_those_below():
    leaf = Leaf().image(57, 140, 200, 240).text("Figure 1. Town", 5, SMALL, x=225, y=150, width=230)
    for word, x, y in (("One", 57, 70), ("Two", 270, 70), ("Three", 57, 270), ("Four", 270, 270)):
        leaf.text(word, x=x, y=y, width=190)
    assert kinds(leaf) == ["One", "Two", ["Figure 1. Town"], "Three", "Four"]


def quarters(*starts_and_ends):
    """Two columns, cut by a picture. The texts are given as they stand: top left, top right, and below."""
    leaf = Leaf().image(57, 140, 460, 240)
    places = ((57, 70), (270, 70), (57, 270), (270, 270))
    for (start, end), (x, y) in zip(starts_and_ends, places, strict=True):
        leaf.text(start, x=x, y=y, width=190, end=end)
    result = read(opener().text("First", 20), leaf)
    text = " ".join(block for block in result.outline if isinstance(block, str))
    return sorted((start for start, _ in starts_and_ends), key=text.index), result.codes


def test_columns_run_on_past_a_picture_if_the_sentences_do():
    full = "and so the text runs on to the end of"
    parts = ("One", full), ("Three", full), ("two", "here."), ("four", "here.")
    assert quarters(*parts) == (["One", "two", "Three", "four"], [])


def test_columns_start_afresh_below_a_picture_if_the_sentences_do():
    full = "and so the text runs on to the end of"
    parts = ("One", full), ("two", "here."), ("Three", full), ("four", "here.")
    assert quarters(*parts) == (["One", "two", "Three", "four"], [])


def test_half_a_word_does_not_go_on_with_a_capital():
    parts = (
        ("One", "and so the text runs on to the en¬"),
        ("Three", "here."),
        ("two", "here."),
        ("Four", "here."),
    )
    assert quarters(*parts)[0] == ["One", "two", "Three", "Four"]


def test_columns_that_fit_both_ways_round_a_picture_are_reported():
    words = ["One", "Two", "Three", "Four"]
    assert quarters(*((word, "here.") for word in words)) == (words, ["layout-unclear"])


def test_pictures_that_interlock_with_three_columns_leave_them_in_order():
    leaf = Leaf().image(40, 60, 320, 200).image(190, 330, 470, 500)
    for word, x, y, lines in (("One", 40, 230, 22), ("Two", 190, 230, 6), ("Three", 340, 70, 19)):
        leaf.text(word, lines, x=x, y=y, width=130)
    assert [block for block in overleaf(leaf) if block[0] != "figure"] == ["One", "Two", "Three"]


def test_a_picture_before_any_text_follows_the_first_frame():
    assert [block[0] for block in main(Leaf().image(57, 100, 400, 400).text(y=450))] == ["T", "figure"]
