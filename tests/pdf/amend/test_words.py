import pytest

from sgb.pdf.amend.locate import CorrectionError
from tests.pdf.amend.page import START, corrected, fix, sheet
from tests.pdf.prose import FULL
from tests.pdf.sheets import SMALL, Sheet, read


@pytest.mark.parametrize(
    ("text", "by", "expected"),
    [
        ("um 1300", "um 1400", "Im *alten* Jahrhundert, um 1400, fiel sie.^1^ Dann"),
        ("Im alten Jahrhundert", "Im alten Jahr-Hundert", "Im *alten* Jahr-Hundert, um 1300"),
        ("Im alten Jahrhundert", "Zur alten Zeit", "Zur *alten* Zeit, um 1300"),
        ("Jahrhundert, um", "Jahrhundert, etwa um", "Jahrhundert, etwa um 1300"),
        ("fiel sie. Dann", "fiel sie. Später", "fiel sie.^1^ Später kam"),
        ("sie.1 Dann kam", "sie.1 Dann stieg", "sie.^1^ Dann stieg die"),
        ("fiel sie.1", "fiel er.1", "fiel er.^1^ Dann"),
        ("sie. Dann", "er. Da", "fiel er.^1^ Da kam"),
        ("sie. Dann", "sie. Erst dann", "fiel sie.^1^ Erst dann kam"),
        ("kam", "aber kam auch", "Dann aber kam auch die Flut"),
        (", um 1300,", "", "Jahrhundert fiel"),
        ("kam - die", "kam die", "Dann kam die Flut"),
        ("kamdie", "kamdie", "Dann kamdie Flut"),
        ("die Flut", "<b>&", "kam <b>&."),
    ],
)
def test_replace_keeps_the_italics_and_markers_around(text, by, expected):
    assert expected in corrected(text=text, action="replace", by=by).outline[0]


@pytest.mark.parametrize(
    ("lines", "text", "by", "expected"),
    [
        (["Die Mauer - sie fiel."], "Mauer - sie", "Mauer – sie", "Die Mauer – sie fiel."),
        (["Die Stadt- und Landleute."], "Stadt- und", "Berg- und", "Die Berg- und Landleute."),
        (
            ["Am Weg^1^, im Tal^2^ und hier."],
            "Weg, im Tal",
            "Rain, im Feld",
            "Am Rain′1′, im Feld′2′ und hier.",
        ),
        ([FULL + "Bedeu¬", "tung {[1]}. Dann."], "Bedeutung", "Geltung", FULL + "Geltung. Dann."),
        ([FULL + "Bedeu¬", "tung.^1^"], "Bedeutung", "Geltung", FULL + "Geltung.′1′"),
        ([FULL + "Ost¬", "tor/Stadt¬", "mauer."], "Osttor", "Tor", FULL + "Tor/Stadtmauer."),
        ([FULL + "am ", "Tor^1^ der Stadt."], "am Tor der", "vor", FULL + "vor′1′ Stadt."),
    ],
)
def test_replace_at_signs_and_breaks(lines, text, by, expected):
    assert read(Sheet().flow(*lines), corrections=[fix(text, "replace", by=by)]).outline == [expected]


def test_two_corrections_in_one_line_may_both_quote_the_print():
    result = corrected(
        fix("um 1300, fiel", "replace", by="um 1400, fiel"), **fix("1300, fiel", "replace", by="1300, sank")
    )
    assert "um 1400, sank sie" in result.outline[0]


def test_a_correction_may_quote_an_earlier_one():
    result = corrected(fix("Flut", "replace", by="grosse Ebbe"), **fix("Ebbe", "replace", by="Dürre"))
    assert result.outline[0].endswith("kam die grosse Dürre.")


@pytest.mark.parametrize(("text", "by"), [("kam", "stieg"), ("Dann kam die", "Nun")])
def test_one_printed_word_cannot_be_replaced_twice(text, by):
    with pytest.raises(CorrectionError, match="an earlier correction has changed"):
        corrected(fix("kam", "replace", by="ging"), **fix(text, "replace", by=by))


def test_italics_are_set_and_taken_away_but_not_on_a_marker():
    result = corrected(fix("alten", "upright"), **fix("sie. Dann", "italic"))
    assert result.outline[0] == START + "Im alten Jahrhundert, um 1300, fiel *sie.*^1^ *Dann* kam die Flut."


@pytest.mark.parametrize(
    ("line", "text", "expected"),
    [
        ("Es waren 2 Tore.", "waren 2", "Es waren^2^ Tore."),
        ("Es gab Tore, und Türme.", "Tore,", "Es gab Tore,^2^ und Türme."),
        ("Es gab 7′2′ Tore.", "gab 7", "Es gab 7^2^ Tore."),
    ],
)
def test_a_marker_is_made_of_a_number_or_added(line, text, expected):
    page = Sheet().flow(line).gap().put("#2#Alpha 1999.", type=SMALL)
    assert read(page, corrections=[fix(text, "marker", note="2")]).outline == [expected]


def test_a_marker_needs_its_note():
    with pytest.raises(CorrectionError, match="names note 7, which the chapter does not have"):
        corrected(**fix("Flut.", "marker", note="7"))


@pytest.mark.parametrize(
    ("text", "by", "expected"),
    [("1 Alpha", "4 Alpha", "4 Alpha 1999. Beta 2001."), ("1 Alpha 1999.", "", "1 Beta 2001.")],
)
def test_a_notes_number_can_be_replaced(text, by, expected):
    assert read(sheet(), corrections=[fix(text, "replace", by=by)]).notes == [expected]
