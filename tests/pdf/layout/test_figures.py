import pytest

from tests.pdf.journal import (
    BOLD,
    ITALIC,
    SANS,
    SANS_BOLD,
    SMALL,
    TEXT,
    TITLE,
    Leaf,
    main,
    opener,
    overleaf,
    read,
)

CAPTION = "Figure 1. The town"


def figures(*leaves):
    """Each picture's box, labels and number of caption lines."""
    analysis = read(opener().text(lines=20), *leaves).reading.analysis
    def lines(region, role):
        return sorted(l.text for p in analysis.passages if (p.group, p.role) == (region.id, role) for l in p.lines)
    return [(tuple(r.box), lines(r, "label"), len(lines(r, "caption"))) for r in analysis.regions]


def kinds(leaf):
    """A figure is its caption in a list."""
    return [[block[2]] if block[0] == "figure" else block for block in overleaf(leaf)]


def photo():
    return Leaf().image(57, 60, 300, 200)


@pytest.mark.parametrize(
    ("text", "type"),
    [(CAPTION, TEXT), ("F I G U R E 2 Town", TEXT), ("Fig. S1 | Town", TEXT), ("The town", SMALL)],
)
def test_a_caption_is_numbered_or_small(text, type):
    assert kinds(photo().line(text, type, y=215).gap().text()) == [[text], "Text"]


def test_a_caption_may_be_in_italics():
    assert kinds(photo().line("The town", ITALIC, y=215).gap().text()) == [["*The town*"], "Text"]


@pytest.mark.parametrize("start", ["Figure 1 shows", "Text"])
def test_the_text_below_a_picture_is_no_caption(start):
    assert kinds(photo().text(start, y=215)) == [[""], start]


def test_small_type_that_goes_on_with_a_sentence_is_no_caption():
    assert figures(photo().line("of the town.", SMALL, y=215))[0][2] == 0


def test_a_footnote_below_a_picture_is_no_caption():
    leaf = Leaf().text(end="to its end.^1^").image(57, 130, 300, 200).line("1 See the map.", SMALL, y=225)
    assert read(opener().text(lines=20), leaf).notes == ["1 See the map."]


def test_a_long_caption_goes_on_in_its_own_size():
    leaf = photo().line(CAPTION, SMALL, y=215).line("(A) North", SMALL).line("(B) South", SMALL)
    assert figures(leaf.gap(6).text("More", 9, SMALL))[0][2] == 12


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


def test_a_caption_between_two_pictures_is_for_the_one_above():
    leaf = photo().line(CAPTION, SMALL, y=218).image(57, 228, 300, 400)
    assert kinds(leaf) == [[CAPTION], [""]]


@pytest.mark.parametrize(
    ("start", "rest", "caption"),
    [
        ([], CAPTION, [CAPTION]),
        ([CAPTION], "Figure 1 continued", [CAPTION, "Figure 1 continued"]),
        ([CAPTION], "Figure 2. Roads", [CAPTION]),
    ],
)
def test_a_caption_may_stand_or_go_on_overleaf(start, rest, caption):
    pages = pages_of(photo().flow(*start, y=215, type=SMALL), Leaf().line(rest, SMALL).gap().text())
    pages[0].illustrations.append(picture := Illustration(pages[0].graphics.images[0], 0))
    find_captions(pages, TEXT.size)
    assert [line.text for line in picture.caption] == caption


def test_panels_with_one_caption_are_one_picture():
    leaf = Leaf().image(57, 60, 180, 200).image(220, 60, 400, 200).line("(a) North", y=212)
    assert figures(leaf.line(CAPTION, SMALL, y=235)) == [((57, 60, 400, 214), ["(a) North"], 1)]


def test_a_caption_far_from_all_pictures_names_none():
    assert kinds(photo().line(CAPTION, y=400)) == [[""], CAPTION]


def test_a_caption_at_the_side_leaves_its_picture_as_it_is():
    leaf = Leaf().image(57, 60, 200, 200).line(CAPTION, SMALL, x=220, y=70)
    assert figures(leaf) == [((57, 60, 200, 200), [], 1)]


def test_a_chart_takes_the_words_at_its_axes_but_not_the_text_above():
    leaf = Leaf().text().path(100, 115, 300, 200).line("100", x=80, y=150).line("Pounds", x=40, y=150)
    ((_, labels, _),) = figures(leaf.line(CAPTION, SMALL, x=100, y=220))
    assert labels == ["100", "Pounds"]


@pytest.mark.parametrize(
    "border", [[(50, 50, 420, 240)], [(50, 50, 50.5, 240), (420, 50, 420.5, 240), (50, 240, 420, 240.5)]]
)
def test_a_frame_round_a_picture_leaves_its_caption_out_of_it(border):
    leaf = photo().text("Figure 1. Town", 3, SMALL, y=215).gap().text(lines=6)
    for side in border:
        leaf.path(*side)
    assert kinds(leaf) == [["Figure 1. Town"], "Text"]


@pytest.mark.parametrize(("strokes", "count"), [(5, 0), (20, 1)])
def test_a_drawing_without_a_caption_needs_many_strokes(strokes, count):
    leaf = Leaf().text()
    for n in range(strokes):
        leaf.path(60 + 15 * n, 200, 72 + 15 * n, 300)
    assert len(figures(leaf)) == count


def test_a_map_of_a_hundred_thousand_paths_is_one_picture():
    leaf = Leaf().text()
    for n in range(100_000):
        x, y = 60 + n % 25 * 16, 200 + n // 25 % 25 * 16
        leaf.path(x, y, x + 1, y + 1)
    assert figures(leaf.line(CAPTION, SMALL, y=605)) == [((60, 200, 445, 585), [], 1)]


def test_the_pages_design_is_no_picture_but_figures_may_recur_in_one_place():
    leaves = [photo().image(420, 300, 480, 400).line(f"Figure {n}. Town", SMALL, y=215) for n in range(4)]
    assert [box for box, _, _ in figures(*leaves)] == [(57, 60, 300, 200)] * 4


def test_a_plate_may_fill_its_page_but_a_scan_behind_the_text_is_none():
    assert figures(Leaf().image(0, 0, 510, 695), Leaf().image(0, 0, 510, 695).text()) == [
        ((0, 0, 510, 695), [], 0)
    ]


def test_a_logo_on_the_first_page_is_no_figure():
    assert main(opener().image(400, 20, 480, 90).text()) == ["Text"]


def test_a_title_on_a_picture_is_still_the_title():
    leaf = (
        Leaf().image(0, 0, 510, 300).line("Ways through town", TITLE).line("North", SANS, y=200).text(y=400)
    )
    result = read(leaf)
    assert result.document.title == "Ways through town"
    assert [line.text for line in result.reading.pictures[0].lines] == ["North"]


def test_a_picture_before_any_text_follows_the_first_frame():
    assert [block[0] for block in main(Leaf().image(57, 100, 400, 400).text(y=450))] == ["T", "figure"]


@pytest.mark.parametrize(("type", "titles"), [(SANS_BOLD, 1), (BOLD, 3), (SANS, 0)])
def test_prose_on_a_tint_is_a_sidebar(type, titles):
    leaf = Leaf().text(lines=6).path(50, 170, 420, 330).flow(*["The toll"] * titles, y=185, type=type)
    found = overleaf(leaf.gap(8).text("Boxed", 8, SANS))
    assert found == ["Text", ("aside", *[f"h3: {' '.join(['The toll'] * titles)}"][:titles], "Boxed")]


def test_a_tint_behind_all_the_text_is_no_sidebar():
    assert overleaf(Leaf().path(50, 50, 420, 330).text()) == ["Text"]
