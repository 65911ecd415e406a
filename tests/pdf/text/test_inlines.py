import pytest

from tests.pdf.prose import FULL, PARAGRAPH
from tests.pdf.sheets import SIDEBAR, SMALL, Sheet, Type, read


def one(*lines, **brief):
    sheet = Sheet().flow(*lines).gap().put("#1#Eine Note.", type=SMALL)
    return read(sheet, **brief).outline[0]


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("Die *civitas *lag*  *am Fluss.", "Die *civitas* lag am Fluss."),
        ("Die ′14′C-Analyse von CO~2~ auf 3 m′2′.", "Die ′14′C-Analyse von CO~2~ auf 3 m′2′."),
        ("S.\u200612, u.\u2009a. 15\xa0000\tMann", "S.\u200612, u.\u2009a. 15\xa0000 Mann"),
        ("Ju\u0308discher \x07Fried\u200bhof \ufb01el", "Jüdischer Friedhof fiel"),
        ("Ju*\u0308*discher", "Jüdischer"),
        ("Die Mauer {[3]}.^1^ Dann", "Die Mauer.^1^ Dann"),
        ("Die Mauer {[46 | 47]} fiel.", "Die Mauer fiel."),
        ("Die Mauer{[4]}fiel.", "Die Mauer fiel."),
        ("Sie fiel. {[3]} ^1^ Dann", "Sie fiel.^1^ Dann"),
        ("Im Jahr [1131] und […] später", "Im Jahr [1131] und […] später"),
        ("Er <b>sagte</b> & ging", "Er <b>sagte</b> & ging"),
    ],
)
def test_a_line(printed, expected):
    assert one(printed) == expected


@pytest.mark.parametrize(
    ("last", "expected"), [("den {[46]}.^1^", "den.^1^"), ("den. ", "den."), ("{[46]}.", "."), ("¬", "")]
)
def test_an_anchor_that_dominates_a_line_costs_no_word(last, expected):
    assert one(FULL, FULL.lower() + "wur¬", last).endswith("wur" + expected)


def test_an_anchor_alone_on_its_line_is_accounted_for():
    result = read(Sheet().flow(*PARAGRAPH[:3], "{[46 | 47]} ", *PARAGRAPH[1:]))
    assert len(result.outline) == 1
    assert [text for _, text in result.dropped] == ["[46 | 47]"]


def test_a_marker_that_wraps_goes_back_to_its_word():
    assert one(FULL, FULL.lower() + "Mauer. ", "{[4]}^1^").endswith("Mauer.^1^")


def test_an_anchor_far_from_any_text_is_dropped():
    assert read(Sheet().flow(*PARAGRAPH).put("{[3]}", y=500).put("{Die Brücke}", y=530)).dropped == [
        ("figure-anchor", "[3]"),
        ("caption", "Die Brücke"),
    ]


def test_a_signature_stays_with_its_sidebar():
    lines = [
        "Die Fähre trug jeden Tag viele Leute und ",
        "Waren über den Fluss, hin und wieder her. ",
        "{Autorin Alpha}",
    ]
    assert (
        read(Sheet().flow(*PARAGRAPH).gap().flow(*lines, type=SIDEBAR))
        .outline[1][-1]
        .endswith("Autorin Alpha")
    )


def test_a_line_in_another_script_is_kept():
    sheet = (
        Sheet()
        .flow(*PARAGRAPH[:2])
        .put("ἐν ἀρχῇ ἦν ὁ λόγος " * 3, type=Type("Greek", 10.4, 16))
        .flow(*PARAGRAPH[2:])
    )
    result = read(sheet)
    assert ("ἐν ἀρχῇ" in result.outline[0], result.dropped) == (True, [])


def test_an_unreadable_character_is_reported():
    assert read(Sheet().flow("Die M\x00uer fiel.")).codes == ["unreadable-glyph"]


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("(https://example.org/a_(b)).", "(<https://example.org/a_(b)|https://example.org/a_(b)>)."),
        (
            "www.example.org/ü?a=5%#x-#y,",
            "<www.example.org/ü?a=5%#x-#y|https://www.example.org/%C3%BC?a=5%25#x-%23y>,",
        ),
        ("https://example.org/a^1^ b", "<https://example.org/a|https://example.org/a>^1^ b"),
        ("*in https://example.org* x", "*in *<*https://example.org*|https://example.org> x"),
        ("javascript://x und https:// y", "javascript://x und https:// y"),
    ],
)
def test_addresses(printed, expected):
    assert one(printed) == expected
