import pytest

from sgb.pdf.amend.locate import CorrectionError
from tests.pdf.amend.page import fix, sheet
from tests.pdf.prose import FULL
from tests.pdf.sheets import SMALL, Sheet, read

MEIERS = "Hans Meier sprach, und Anna Meier schwieg."
ANNA = fix("Meier", "replace", by="Meyer", before="und Anna", after="schwieg")


@pytest.mark.parametrize(
    ("correction", "cause"),
    [
        ({"text": "Nirgends"}, "matches nothing; quote it as printed"),
        ({"text": "Flut", "page": "9"}, "the chapter has pages 1 to 2"),
        ({"text": "Flut", "page": "2"}, "it stands on page 1"),
        ({"text": "sommer"}, "matches 2 places"),
        ({"text": "sommer", "occurrence": 3}, "only 2 time"),
        ({"text": "Dann kam", "action": "join"}, "the middle of a line"),
        ({"text": "Die Brücke.", "action": "split"}, "dropped as caption; keep it first"),
    ],
)
def test_a_correction_must_match_one_place(correction, cause):
    with pytest.raises(CorrectionError, match=cause):
        read(sheet(), Sheet().flow("Ende."), corrections=[{"action": "italic", **correction}])


@pytest.mark.parametrize(
    ("lines", "keys"),
    [
        (["Das Rathaus brannte."], {"text": "Rat"}),
        (["Das Rathaus brannte."], {"text": "haus brannte"}),
        (["Das Rathaus, der Rat."], {"text": "Rat", "occurrence": 1}),
        ([FULL + "Zoll¬", "haus."], {"text": "Zoll"}),
        ([FULL + "Zoll-", "haus am Fluss."], {"text": "Zoll"}),
        ([FULL + "Zoll-", "haus am Fluss."], {"text": "haus"}),
    ],
)
def test_a_quotation_never_matches_inside_a_word(lines, keys):
    with pytest.raises(CorrectionError, match="only part of a word"):
        read(Sheet().flow(*lines), corrections=[{"action": "italic", **keys}])


def test_context_finds_its_place_among_more_equal_words():
    result = read(Sheet().flow("Urs Meier kam. " + MEIERS), corrections=[ANNA])
    assert result.outline == ["Urs Meier kam. Hans Meier sprach, und Anna Meyer schwieg."]
    assert result.codes == []


@pytest.mark.parametrize(
    ("line", "correction", "cause"),
    [
        ("Im Jahr 1850 kam er.", fix("Jahr 185", "replace", by="Jahr 1850"), "already in the print"),
        ("Hans Meier sprach, und Anna Meyer schwieg.", ANNA, "already in the print"),
        ("Hans Meier sprach, und Urs Meier schwieg.", ANNA, 'no longer stands between "und Anna" and'),
        ("Er kam und ging.", fix("TODO", "drop", before="kam", after="und"), "already in the print"),
        ("Er kam. TODO", fix("TODO", "drop", before="kam.", after=""), 'would also drop "Er kam."'),
        ("TODO Er kam.", fix("TODO", "role", role="stamp", after="Er"), 'would also drop "Er kam."'),
    ],
)
def test_a_new_pdf_stops_the_build(line, correction, cause):
    with pytest.raises(CorrectionError, match=cause):
        read(Sheet().flow(line), corrections=[correction])


def test_a_count_passes_over_the_right_spelling():
    page = Sheet().flow("Ein Meyer, ein Meier und noch ein Meier.")
    result = read(page, corrections=[fix("Meier", "replace", by="Meyer", occurrence=1)])
    assert result.outline == ["Ein Meyer, ein Meyer und noch ein Meier."]


def test_every_lines_address_leads_to_that_line():
    def page():
        made = sheet().put("Flut", 200, 500, SMALL).put("Flut", 200, 560, SMALL).put("^7^", 300, 600)
        return made.flow(FULL + "Zoll¬", "haus.", y=300)

    before = read(page())
    places = before.reading.addresses(0)
    single = {line.id: before.reading.address(line.id) for line in before.lines}
    assert places.keys() == single.keys()
    for line, place in (*places.items(), *single.items()):
        after = read(page(), corrections=[{**place, "action": "drop"}])
        assert [one.id for one in after.lines if one.role == "dropped-by-editor"] == [line]


def test_the_address_of_words_that_a_line_lacks_leads_to_no_other_line():
    reading = read(sheet()).reading
    place = reading.address(reading.kept[0].lines[0].id, "Nachsatz")
    with pytest.raises(CorrectionError, match="no longer stands between"):
        read(sheet(), corrections=[{**place, "action": "italic"}])
