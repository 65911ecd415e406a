"""Spaces, accents, slant, strokes and links: what only the places of single letters tell."""

import pytest

from sgb.pdf.extract.records import ITALIC, STRUCK
from tests.pdf.pdfs import Leaf, document_of


def line(operators, font="roman", matrix="1 0 0 1"):
    return Leaf().raw(f"BT /{font} 10 Tf {matrix} 60 500 Tm {operators} ET")


def styled(page, style):
    return [span.text.strip() for line in page.lines for span in line.spans if span.style & style]


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        ("2.5 Tc (DIE ALTE STADT) Tj", "DIE ALTE STADT"),
        ("(Er war ) Tj 2 Tc (nicht) Tj 0 Tc ( dabei.) Tj", "Er war nicht dabei."),
        ("2.5 Tc [(DIE) -400 (STADT)] TJ", "DIE STADT"),
        ("(Die Reihen a b c d und e f g h sind leer.) Tj", "Die Reihen a b c d und e f g h sind leer."),
        ("[(a) -300 (b) -300 (c) -300 (d)] TJ", "a b c d"),
    ],
)
def test_letter_spaced_words_come_out_whole(texts, operators, expected):
    assert texts(line(operators)) == [expected]


def test_one_false_space_leads_to_the_others_on_its_page(texts):
    leaf = Leaf().put("Die Proﬁ␣le sind da.").put("Das Rat␣haus steht.", y=300)
    assert texts(leaf) == ["Die Profile sind da.", "Das Rathaus steht."]


def test_a_space_without_room_after_a_dash_is_none(texts):
    assert texts(Leaf().put("Mai–␣Juni, Stadt- oder Landrat")) == ["Mai–Juni, Stadt- oder Landrat"]


@pytest.mark.parametrize("matrix", ["1 0 0 1", "1 0 0.33 1", "1 -0 0.33 1", "0.8 0 0 1"])
@pytest.mark.parametrize("spacing", ["-1.2 Tw", "-1.9 Tw", "-1 Tw -0.3 Tc"])
def test_a_true_space_stays_in_a_tight_line(texts, spacing, matrix):
    words = "of a fit staff if I go to Wolf Vay , a b"
    leaf = line(f"{spacing} ({words}) Tj 0 Tw 0 Tc", "italic", matrix).put("Proﬁ␣le", y=300)
    assert texts(leaf) == [words, "Profile"]


def test_narrow_gaps_in_condensed_type_are_spaces(texts):
    leaf = line(
        "[(Cite) -130 (this) -130 (Article)] TJ /roman 10 Tf ( now) Tj /narrow 10 Tf (.) Tj", "narrow"
    )
    assert texts(leaf, fonts={"narrow": "Myriad-Cond"}) == ["Cite this Article now."]


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        ("[(M) -80 <A8> 413 (uller)] TJ", "Müller"),
        ("[(Cafe) 390 <B4> -57 ( noir)] TJ", "Café noir"),
        ("(d) Tj <B4> Tj (or) Tj", "d´or"),
    ],
)
def test_an_accent_joins_the_letter_below_it(texts, operators, expected):
    assert texts(line(operators)) == [expected]


@pytest.mark.parametrize("shear", ["0 0.25", "-0 0.25"])
def test_slanted_type_is_italic(first_page, shear):
    leaf = line(f"(Die ) Tj 1 {shear} 1 77 500 Tm (alte Stadt) Tj 1 0 0 1 115 500 Tm ( wuchs.) Tj")
    assert styled(first_page(leaf), ITALIC) == ["alte Stadt"]


@pytest.mark.parametrize(
    ("drawing", "struck"),
    [
        ("88.9 502.8 m 108.9 502.8 l S", ["nicht"]),
        ("88.9 498.5 m 108.9 498.5 l S", []),
        ("20 502.8 m 400 502.8 l S", []),
        ("88.9 502.8 m 108.9 502.8 l S 108.9 502.8 m 150 400 l S", []),
    ],
    ids=["through a word", "under it", "across the page", "in a drawing"],
)
def test_a_stroke_strikes_a_word_out(first_page, drawing, struck):
    assert styled(first_page(line("(Er war nicht dabei.) Tj").raw(f"0.5 w {drawing}")), STRUCK) == struck


def test_a_struck_word_is_marked_in_the_edition(made):
    leaf = line("(Er war nicht dabei.) Tj").raw("0.5 w 88.9 502.8 m 108.9 502.8 l S")
    assert b"Er war <del>nicht</del> dabei." in made(leaf).files["a.html"]


@pytest.mark.parametrize(
    ("url", "linked"),
    [("https://example.org/akten", ["Akten"]), ("javascript:alert(1)", []), ("https://example.org/rat", [])],
)
def test_a_link_to_the_web_goes_to_its_words_unless_it_is_printed(first_page, url, linked):
    document = document_of(Leaf().put("Die Akten liegen dort.", "Siehe example.org/rat."))
    box = (leaf := document[0]).search_for("Akten")[0]
    leaf.insert_link({"kind": 2, "from": box, "uri": url})
    spans = [span for line in first_page(document).lines for span in line.spans]
    assert [span.text.strip() for span in spans if span.target == url] == linked


def test_a_turned_line_is_left_as_it_is(texts):
    leaf = Leaf().put("Die Proﬁ␣le sind da.").raw("BT /roman 10 Tf 0 1 -1 0 30 200 Tm (Am Rand) Tj ET")
    assert texts(leaf) == ["Die Profile sind da.", "Am Rand"]


def test_only_the_slanted_word_of_a_line_is_italic(first_page):
    page = first_page(
        line("(Alte) Tj 1 0 0 1 81 500 Tm [(Stadt) -400 (am) -400 (Fluss)] TJ", matrix="1 0 0.25 1")
    )
    assert "".join(styled(page, ITALIC)) == "Alte"
