import pytest

from tests.pdf.journal import (
    H2,
    SANS,
    SMALL,
    TITLE,
    Leaf,
    read,
)
from tests.pdf.layout.regions import (
    CAPTION,
    bars,
    figures,
    kinds,
    labels,
    photo,
)


def test_panels_with_one_caption_are_one_picture():
    leaf = Leaf().image(57, 60, 180, 200).image(220, 60, 400, 200).line("(a) North", y=212)
    assert figures(leaf.line(CAPTION, SMALL, y=235)) == [((57, 60, 400, 214), ["(a) North"], 1)]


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


def test_a_title_on_a_picture_is_still_the_title():
    leaf = (
        Leaf().image(0, 0, 510, 300).line("Ways through town", TITLE).line("North", SANS, y=200).text(y=400)
    )
    result = read(leaf)
    assert result.document.title == "Ways through town"
    assert ("figure", "", "") in result.outline
    assert "North" in [line.text for line in result.lines if line.role != "label"]


def test_pictures_side_by_side_keep_to_their_captions():
    leaf = Leaf().image(57, 60, 220, 200).image(250, 60, 410, 200)
    leaf.line(CAPTION, SMALL, y=215).line("Figure 2. Roads", SMALL, x=250, y=215)
    assert figures(leaf) == [((57, 60, 220, 200), [], 1), ((250, 60, 410, 200), [], 1)]


def test_a_photograph_takes_the_scale_beside_it():
    leaf = Leaf().image(100, 60, 300, 200).line("80 kD", x=70, y=100).line(CAPTION, SMALL, y=215)
    assert labels(leaf) == [["80 kD"]]


def test_a_tree_is_whole_although_words_part_its_strokes():
    leaf = (
        Leaf().line("S", x=198, y=70).path(150, 75, 250, 95).line("NP", x=145, y=107).line("VP", x=245, y=107)
    )
    leaf.path(150, 112, 151, 130).path(220, 112, 280, 130).line("we", x=145, y=142).line("walk", x=240, y=142)
    assert labels(leaf.line(CAPTION, x=150, y=165)) == [["NP", "S", "VP", "walk", "we"]]


def test_a_diagram_may_be_words_and_rules():
    leaf = Leaf().line("Field", x=150, y=70).rule(76, 145, 190).line("we", x=155, y=90)
    assert labels(leaf.line(CAPTION, x=130, y=115)) == [["Field", "we"]]


def test_an_ornament_is_not_the_picture_of_a_caption():
    leaf = Leaf().image(57, 60, 300, 170).line(CAPTION, SMALL, y=215).path(60, 222, 90, 252)
    assert figures(leaf) == [((57, 60, 300, 170), [], 1)]


def test_a_rule_below_a_caption_is_no_picture():
    assert figures(Leaf().line(CAPTION, SMALL).rule(85)) == []


def test_a_heading_parts_a_picture_from_the_one_above():
    leaf = photo().line("The roads", H2, y=225).image(57, 240, 300, 400).line(CAPTION, SMALL, y=415)
    assert [(box[1], found) for box, found, _ in figures(leaf)] == [(60, []), (240, [])]


def test_a_drawing_without_a_caption_takes_its_words_and_its_loose_parts():
    leaf = bars(Leaf().text(), count=14).path(282, 200, 340, 300).line("Tolls", x=100, y=250)
    assert figures(leaf) == [((60, 200, 340, 300), ["Tolls"], 0)]


def test_a_picture_may_come_in_strips():
    leaf = Leaf()
    for top in range(100, 200, 5):
        leaf.image(57, top, 300, top + 5)
    assert figures(leaf) == [((57, 100, 300, 200), [], 0)]


def test_the_names_on_a_map_are_its_labels_in_any_size():
    leaf = photo().line("Basel", H2, x=200, y=180)
    for x, y in ((70, 80), (150, 110), (230, 140)):
        leaf.line("Ford", SMALL, x=x, y=y)
    assert labels(leaf) == [["Basel", "Ford", "Ford", "Ford"]]


def test_a_legend_above_the_caption_is_part_of_the_picture():
    leaf = Leaf().path(150, 60, 190, 120).flow("Gate", "Well", x=230, y=80)
    assert labels(leaf.line("Figure 1. The places in the town", x=130, y=135)) == [["Gate", "Well"]]
