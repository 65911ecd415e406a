import pytest

from tests.pdf.journal import (
    BOLD,
    SANS,
    SMALL,
    TEXT,
    TITLE,
    Leaf,
    overleaf,
)
from tests.pdf.layout.regions import (
    CAPTION,
    WORDS,
    after_opener,
    figures,
    kinds,
    labels,
    table,
)


def scan(leaf):
    return leaf.image(30, 40, 480, 660)


def tint(leaf):
    return leaf.image(50, 190, 420, 290)


def strips(leaf):
    for top in range(40, 640, 20):
        leaf.image(30, top, 480, top + 20)
    return leaf


def highlights(leaf):
    for line in leaf.page(0).lines:
        leaf.path(*line.box)
    return leaf


def watermark(leaf):
    for n in range(14):
        leaf.path(60 + 20 * n, 300 - 10 * n, 100 + 20 * n, 340 - 10 * n)
    return leaf


def frame(leaf):
    for left in range(50, 420, 37):
        leaf.path(left, 180, left + 37, 184).path(left, 380, left + 37, 384)
    return leaf.path(50, 180, 54, 384).path(416, 180, 420, 384)


def rules(leaf):
    return leaf.rule(185).rule(380)


TEXTS = {
    "body": lambda: Leaf().line("The roads", BOLD, y=200).text(lines=6),
    "notes": lambda: Leaf().text(lines=7, type=SMALL._replace(size=6, leading=8), y=200),
    "columns": lambda: Leaf().text(lines=7, type=SANS, y=200, width=150).text("More", 7, SANS, 240, 200, 150),
    "verse": lambda: Leaf().flow(*["Over the river and far"] * 4, y=210, type=SMALL),
    "imprint": lambda: Leaf().flow(
        "Printed in Basel for the friends of the town", "", "", "All rights reserved.", y=210, type=SMALL
    ),
    "title page": lambda: Leaf().line("Roads", TITLE, y=220).line("Anna Muster", y=270),
}


@pytest.mark.parametrize("ground", [scan, tint, strips, highlights, watermark, frame, rules])
@pytest.mark.parametrize("text", TEXTS)
def test_no_ground_makes_labels_or_cells_of_the_text_on_it(ground, text):
    result = after_opener(ground(TEXTS[text]()))
    assert not {"label", "table"} & {line.role for line in result.lines}


@pytest.mark.parametrize("ground", [scan, tint, highlights, frame])
@pytest.mark.parametrize("text", ["body", "notes", "columns"])
def test_a_figure_nearby_takes_no_text_from_its_ground(ground, text):
    leaf = ground(TEXTS[text]()).image(57, 400, 300, 500).line(CAPTION, SMALL, y=515)
    assert not any(labels(leaf))


def test_a_frame_below_a_caption_is_not_its_picture():
    leaf = frame(TEXTS["body"]().text(lines=6)).image(57, 40, 300, 130).line(CAPTION, SMALL, y=172)
    assert figures(leaf) == [((57, 40, 300, 130), [], 1)]


def test_a_photograph_stays_a_picture_with_a_little_text_on_it():
    assert kinds(Leaf().image(30, 40, 480, 600).text(y=300)) in (["Text", [""]], [[""], "Text"])


@pytest.mark.parametrize("type", [TEXT, SMALL])
def test_text_between_an_open_table_and_the_next_rule_is_no_cell(type):
    leaf = Leaf().line("Table 1. Uses", SMALL).gap(4).rule().rows(WORDS[0]).rule().rows(*WORDS[1:] * 4)
    leaf.gap().text(lines=6, type=type).rule(600)
    assert overleaf(leaf) == [table(WORDS + WORDS[1:] * 3, "Table 1. Uses"), "Text"]
