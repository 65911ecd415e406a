import pytest

from sgb import model
from tests.pdf.journal import (
    Leaf,
)
from tests.pdf.layout.regions import (
    after_opener,
)


def fraction(x=150, number=""):
    leaf = Leaf().text().line("a + b", x=x + 25, y=134).line("w =", x=x, y=140).line("c", x=x + 32, y=146)
    return (leaf.line(number, x=380, y=140) if number else leaf).text("More", y=175)


def formulas(leaf):
    blocks = after_opener(leaf).document.blocks
    return [block.images[0].alt for block in blocks if isinstance(block, model.Figure) and block.formula]


def test_a_displayed_formula_is_a_picture_with_its_text():
    assert formulas(fraction()) == ["a + b w = c"]


def test_a_formula_at_the_margin_needs_its_number():
    assert formulas(fraction(57)) == []
    assert formulas(fraction(57, "(2)")) == ["a + b w = (2) c"]


def test_two_relations_make_one_formula():
    assert formulas(fraction().line("= d", x=210, y=140)) == ["a + b w = = d c"]


def test_signs_within_a_sentence_stay_text():
    assert formulas(fraction().line("and so the text runs", x=205, y=140)) == []


@pytest.mark.parametrize(
    "lines", [["w = a + b"], ['<div id="1">', '<div id="2">'], ["q=toll&aq=", "&ie=UTF-8"]]
)
def test_plain_lines_with_a_relation_stay_text(lines):
    assert formulas(Leaf().text().flow(*lines, x=150).gap().text("More")) == []
