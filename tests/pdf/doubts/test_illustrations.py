import pytest

from tests.pdf.journal import (
    SMALL,
    Leaf,
    overleaf,
)
from tests.pdf.layout.regions import (
    CAPTION,
    FIGURES,
    after_opener,
    ruled,
)


def warnings(leaf):
    return [(f.code, f.text) for f in after_opener(leaf).findings if f.severity != "info"]


def named():
    return Leaf().line("Table 1. Tolls", SMALL).gap(4)


def test_a_caption_without_a_picture_is_reported():
    assert warnings(Leaf().text().line(CAPTION, SMALL).gap().text()) == [("picture-missing", CAPTION)]


def test_a_table_and_a_picture_that_are_read_are_not_reported():
    assert warnings(ruled(named()).image(57, 300, 300, 400).line(CAPTION, SMALL, y=415)) == []


def run_together():
    return ruled(
        named(),
        (*FIGURES, "Well|1 2 3 4 5 6 7 8 9 10 11", "Mill|1.5′a′ 2 3 4 5 6 7 8 9 10 11"),
        xs=(57, 200, 260),
    )


def with_turned_head():
    return ruled(named()).put("Year", 150, 99, SMALL, turned=True)


def in_colours():
    leaf = ruled(
        named(), ("Place|a|b", "Gate|", "Well|", "Mill|", "Inn|", "Hall|", "Barn|", "Yard|", "Ford||x")
    )
    for top in range(92, 132, 10):
        leaf.path(200, top, 220, top + 8)
    return leaf


@pytest.mark.parametrize("leaf", [run_together, with_turned_head, in_colours])
def test_a_table_that_cannot_be_read_is_a_picture_with_its_words(leaf):
    [(kind, words, caption)] = overleaf(leaf())
    assert (kind, caption) == ("figure", "Table 1. Tolls")
    assert "Gate" in words
    assert warnings(leaf()) == [("table-unclear", "Table 1. Tolls")]


@pytest.mark.parametrize(
    ("caption", "codes"), [("Table 1. Tolls", ["table-unclear"]), ("Chart 1. Tolls", [])]
)
def test_a_drawing_with_words_is_reported_if_its_caption_calls_it_a_table(caption, codes):
    leaf = Leaf().line(caption, SMALL).path(57, 80, 300, 200)
    for n in range(4):
        leaf.line("Gate", SMALL, x=70 + 50 * n, y=100 + 25 * n)
    assert after_opener(leaf).codes == codes
