import pytest
import yaml

from sgb.corrections import Correction
from sgb.pdf.amend import CorrectionError, address, locate
from tests.pdf.prose import FULL, PARAGRAPH, TEXT
from tests.pdf.sheets import CAPTION, H2, SMALL, Sheet, Type, read


def sheet():
    made = Sheet().flow(
        *PARAGRAPH[:3],
        "Im *alten* Jahrhun¬",
        "dert, um 1300, fiel sie.^1^ Dann kam die Flut.",
        ">Ein Nachsatz folgt.",
    )
    return (
        made.gap()
        .put("3 Die Brücke.", type=CAPTION)
        .gap()
        .put("#1#Alpha 1999.", type=SMALL)
        .put("Beta 2001.", x=66, type=SMALL)
    )


def corrected(**correction):
    return read(sheet(), corrections=[correction])


def test_role_keep_and_drop():
    assert (
        corrected(text="Ein Nachsatz", action="role", role="heading").outline[1] == "h2: Ein Nachsatz folgt."
    )
    assert corrected(text="Die Brücke.", action="keep").outline[2] == "3 Die Brücke."
    assert ("dropped-by-editor", "Ein Nachsatz folgt.") in corrected(
        text="Ein Nachsatz", action="drop"
    ).dropped


def test_a_line_called_a_note_without_a_number_stays_text():
    result = read(
        Sheet().flow(*PARAGRAPH).gap().put("Ein Nachsatz."),
        corrections=[{"text": "Ein Nachsatz", "action": "role", "role": "note"}],
    )
    assert result.outline == [TEXT, "Ein Nachsatz."]


def test_new_words_for_a_dropped_line_are_refused_unless_it_is_kept():
    reword = {"text": "Die Brücke.", "action": "replace", "by": "Der Steg."}
    with pytest.raises(CorrectionError, match="dropped as caption; keep it first"):
        corrected(**reword)
    keep = {"text": "Die Brücke.", "action": "keep"}
    assert read(sheet(), corrections=[keep, reword]).outline[2] == "3 Der Steg."


def test_split_and_join():
    assert corrected(text="Dann kam", action="split").outline[1] == "Dann kam die Flut."
    assert corrected(text="Ein Nachsatz", action="join").outline[0].endswith("Flut. Ein Nachsatz folgt.")
    assert corrected(text="Beta 2001", action="split").notes == ["1 Alpha 1999. ¶ Beta 2001."]


def test_split_and_join_in_headings_and_entries():
    headings = Sheet().flow("Am Ufer ", "und am Berg", type=H2).gap().flow(*PARAGRAPH)
    assert read(headings, corrections=[{"text": "und am Berg", "action": "split"}]).outline[:2] == [
        "h2: Am Ufer",
        "h2: und am Berg",
    ]
    entries = Sheet().flow("Alpha 1999.", "Beta 2001.", type=SMALL)
    assert read(entries, corrections=[{"text": "Beta", "action": "join"}]).outline == [
        ("entries", "Alpha 1999. Beta 2001.")
    ]


@pytest.mark.parametrize(
    ("text", "by", "expected"),
    [
        ("um 1300", "um 1400", "Im *alten* Jahrhundert, um 1400, fiel sie.^1^ Dann"),
        ("Im alten Jahrhundert", "Im alten Jahr-Hundert", "Im *alten* Jahr-Hundert, um 1300"),
        ("Jahrhundert, um", "Jahrhundert, etwa um", "Jahrhundert, etwa um 1300"),
        ("fiel sie. Dann", "fiel sie. Später", "fiel sie.^1^ Später kam"),
        ("sie.1 Dann kam", "sie.1 Dann stieg", "sie.^1^ Dann stieg die"),
        ("sie. Dann", "er. Da", "fiel er. Da^1^ kam"),
        (", um 1300,", "", "Jahrhundert fiel"),
        ("kam - die", "kam die", "Dann kam die Flut"),
        ("die Flut", "<b>&", "kam <b>&."),
    ],
)
def test_replace_keeps_the_italics_and_markers_around(text, by, expected):
    assert expected in corrected(text=text, action="replace", by=by).outline[0]


@pytest.mark.parametrize(
    ("correction", "cause"),
    [
        ({"text": "Nirgends"}, "matches nothing; quote it as printed"),
        ({"text": "Flut", "page": "9"}, "the chapter has pages 1 to 2"),
        ({"text": "Flut", "page": "2"}, "it stands on page 1"),
        ({"text": "Sommer"}, None),
        ({"text": "sommer"}, "matches 2 places"),
        ({"text": "sommer", "occurrence": 3}, "only 2 time"),
        ({"text": "Dann kam", "action": "join"}, "the middle of a line"),
        ({"text": "Die Brücke.", "action": "split"}, "not in the text, but a caption"),
    ],
)
def test_a_correction_must_match_one_place(correction, cause):
    def run():
        return read(sheet(), Sheet().flow("Ende."), corrections=[{"action": "drop", **correction}])

    if cause is None:
        assert run().dropped[0] == ("dropped-by-editor", FULL.strip())
    else:
        with pytest.raises(CorrectionError, match=cause):
            run()


def test_every_lines_address_leads_to_that_line():
    pages = read(sheet().put("Flut", 200, 500, SMALL)).reading.pages
    for line in pages[0].lines:
        assert locate(pages, Correction(action="drop", **address(pages[0], line))).lines == [line]


def test_a_findings_correction_can_be_pasted():
    def page():
        return Sheet().flow(*PARAGRAPH).put("Ein Satz.", x=150, y=400, type=Type("Helvetica", 10, 12))

    (finding,) = read(page()).reading.findings
    result = read(page(), corrections=yaml.safe_load(finding.correction))
    assert (result.outline, result.codes) == ([TEXT, "Ein Satz."], [])


def test_replacing_a_sign_alone_replaces_the_whole_quotation():
    page = Sheet().flow("Die Mauer - sie fiel.")
    result = read(page, corrections=[{"text": "Mauer - sie", "action": "replace", "by": "Mauer – sie"}])
    assert result.outline == ["Die Mauer – sie fiel."]
