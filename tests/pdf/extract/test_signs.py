"""Letters that a font tells only by a glyph's name or a private code."""

import pytest

from sgb.pdf.extract.records import SMALL_CAPS
from sgb.pdf.extract.signs import cleaned
from tests.pdf.pdfs import Leaf, add, document_of
from tests.pdf.sheets import outline


def glyphs(string, font="roman"):
    return Leaf().raw(f"BT /{font} 10 Tf 60 500 Td ({string}) Tj ET")


@pytest.mark.parametrize(
    ("names", "string", "expected"),
    [
        ("/T_h /f_i", r"\001e \002rst", "The first"),
        ("/one.oldstyle /eight.oldstyle", r"\001\00250", "1850"),
        ("/two.superior /two.subs", r"m\001 CO\002", "m² CO₂"),
        ("/a.sc /Tsmall", r"R\001\002 \001\002", "Rat AT"),
    ],
)
def test_a_glyph_is_read_by_its_name(texts, names, string, expected):
    assert texts(glyphs(string), differences=f"1 {names}") == [expected]


def test_a_numbered_glyph_of_a_symbol_font_is_its_sign(texts):
    assert texts(glyphs(r"\001\002", "signs"), differences="1 /c97 /c179", fonts={"signs": "MTSymbol"}) == [
        "α≥"
    ]


def test_the_fonts_of_a_form_and_of_a_list_apart_are_mended_too(first_page):
    document = document_of(glyphs(r"\001e"), Leaf().form(glyphs(r"\001e").content[0]), differences="1 /T_h")
    listed = document.xref_get_key(document[0].xref, "Resources/Font")[1]
    document.xref_set_key(document[0].xref, "Resources/Font", add(document, listed))
    assert [line.text for line in first_page(document).lines] == ["The"]


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (["\uf731\uf738\uf735\uf730"], "1850"),
        (["\uf6dc\uf63a"], "12"),
        (["\ufb02ach", "\u200b\x01"], "flach"),
        (["Mu", "\u0308ller"], "Müller"),
        (["Titel \x08\ufffd\ufffd\ufffd 7"], "Titel .... 7"),
        (["a\ud800b"], "a\ufffdb"),
    ],
)
def test_private_codes_become_plain_letters(parts, expected):
    assert (
        "".join(span["text"] for span in cleaned([{"text": part, "font": "Serif"} for part in parts]))
        == expected
    )


@pytest.mark.parametrize(("font", "sign"), [("SymbolMT", "♣"), ("Wingdings", "▪"), ("Wingdings 2", "\uf0a7")])
def test_a_private_code_goes_by_its_symbol_font(font, sign):
    assert [span["text"] for span in cleaned([{"text": "\uf0a7", "font": font}])] == [sign]


def test_small_capitals_that_are_smaller_capitals_are_lower_case(first_page):
    leaf = Leaf().raw("BT /roman 10 Tf 60 500 Td (B) Tj /roman 7.5 Tf (ASEL) Tj ET")
    (line,) = first_page(leaf).lines
    assert (line.text, line.size, line.style) == ("Basel", 10, SMALL_CAPS)


def test_a_smaller_word_in_capitals_stays_as_it_is(texts):
    assert texts(Leaf().raw("BT /roman 10 Tf 60 500 Td (BASEL ) Tj /roman 7.5 Tf (BS) Tj ET")) == ["BASEL BS"]


def test_a_raised_ring_is_a_degree_sign(first_page):
    leaf = Leaf().raw(
        r"BT /roman 10 Tf 60 500 Td (Bei 20) Tj /roman 7 Tf 4 Ts (\001) Tj 0 Ts /roman 10 Tf (C) Tj ET"
    )
    assert first_page(leaf, differences="1 /openbullet").lines[0].words == "Bei 20°C"


TEXT = ["Die Stadt wuchs in diesen Jahren über ihre alten Mauern hinaus, und"] * 3


def test_a_superior_figure_is_a_marker(made):
    edition = made(
        Leaf().put(*TEXT, "es gab Krieg.² Dann war Ruhe.").put("² Chronik der Stadt.", y=540, size=8)
    )
    assert outline(edition.document.blocks)[-1].endswith("Krieg.^2^ Dann war Ruhe.")


@pytest.mark.parametrize(
    ("string", "warns"), [(r"Titel \001\001\001\001\001 17", False), (r"Ti\001el 17", True)]
)
def test_an_unknown_glyph_draws_a_warning_unless_it_is_a_leaders_dot(made, string, warns):
    edition = made(glyphs(string).put(*TEXT, y=120), differences="1 /uniFFFD")
    assert ("unreadable-glyph" in [finding.code for finding in edition.findings]) is warns
