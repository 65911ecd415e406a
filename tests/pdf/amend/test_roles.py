import pytest

from sgb.pdf.amend.locate import CorrectionError
from tests.pdf.amend.page import corrected, fix, sheet
from tests.pdf.prose import BOX, BOX_TEXT, FULL, PARAGRAPH, PLAIN, SERIF, TEXT
from tests.pdf.sheets import BODY, CAPTION, H2, H3, SIDEBAR, SIDEBAR_TITLE, SMALL, Sheet, Type, read

LINES = [f"{word} {FULL}" for word in ("Eins", "zwei", "drei")]
ONE, TWO, THREE = (line.strip() for line in LINES)
STRAY = CAPTION._replace(leading=BODY.leading)


def paragraph():
    return Sheet().flow(*LINES, "Ende.")


def with_sidebar():
    page = Sheet().flow(*PARAGRAPH).gap().put("Die Fähre", type=SIDEBAR_TITLE)
    return page.flow(*BOX, type=SIDEBAR).gap()


def with_notes(*lines):
    return Sheet().flow("Ein Satz.^1^ Noch einer.^2^").gap().flow(*lines, type=SMALL, indent=9)


def test_role_keep_and_drop():
    assert corrected(**fix("Ein Nachsatz", "role", role="heading")).outline[1] == "h2: Ein Nachsatz folgt."
    assert corrected(**fix("Die Brücke.", "keep")).outline[2] == "3 Die Brücke."
    assert ("dropped-by-editor", "Ein Nachsatz folgt.") in corrected(**fix("Nachsatz", "drop")).dropped


def test_keeping_what_is_kept_changes_nothing():
    assert corrected(**fix("Ein Nachsatz", "keep")).outline == read(sheet()).outline


@pytest.mark.parametrize(
    ("text", "keys", "expected"),
    [
        ("Eins", {"role": "heading", "level": 3}, [f"h3: {ONE}", f"{TWO} {THREE} Ende."]),
        ("zwei", {"role": "quote"}, [ONE, ("quote", TWO), f"{THREE} Ende."]),
        ("zwei", {"role": "sidebar"}, [f"{ONE} {THREE} Ende.", ("aside", TWO)]),
        ("Ende.", {"role": "entry"}, [f"{ONE} {TWO} {THREE}", ("entries", "Ende.")]),
    ],
)
def test_a_role_goes_to_the_quoted_line_alone(text, keys, expected):
    assert read(paragraph(), corrections=[fix(text, "role", **keys)]).outline == expected


def test_two_paragraphs_become_one_heading():
    page = Sheet().flow(*PARAGRAPH, ">Am Ufer.", ">Und am Berg.")
    result = read(page, corrections=[fix("Am Ufer. Und am Berg.", "role", role="heading")])
    assert result.outline == [TEXT, "h2: Am Ufer. Und am Berg."]


def test_a_heading_stays_in_its_sidebar():
    result = read(with_sidebar(), corrections=[fix("Waren über", "role", role="heading")])
    assert result.outline == [
        TEXT,
        ("aside", "h3: Die Fähre", BOX[0].strip(), f"h4: {BOX[1].strip()}", BOX[2]),
    ]


def test_a_paragraph_joins_the_sidebar_beside_it():
    result = read(with_sidebar().put("Ein Nachsatz."), corrections=[fix("Nachsatz", "role", role="sidebar")])
    assert result.outline == [TEXT, ("aside", "h3: Die Fähre", BOX_TEXT, "Ein Nachsatz.")]


def test_a_caption_may_become_a_label_of_its_picture():
    page = Sheet().flow(*PARAGRAPH, type=SERIF).image(57, 150, 400, 300)
    page.put("Abb. 1 Die Brücke.", y=312, type=Type("Serif-Regular", 7, 9))
    result = read(page, profile=PLAIN, corrections=[fix("Brücke.", "role", role="label")])
    assert result.outline == [TEXT, ("figure", "Abb. 1 Die Brücke.", "")]


@pytest.mark.parametrize("line", range(2))
def test_a_line_that_is_kept_goes_back_into_its_sentence(line):
    page = Sheet()
    for number, text in enumerate([*LINES, LINES[2], "Ende."]):
        page.put(text, type=STRAY if number == line else BODY, right=420 if number < 4 else None)
    assert len(read(page).dropped) == 1
    assert read(page, corrections=[fix(LINES[line], "keep")]).outline == [
        f"{ONE} {TWO} {THREE} {THREE} Ende."
    ]


def test_a_heading_that_is_text_closes_its_sentence_on_both_sides():
    page = Sheet().flow(LINES[0], LINES[0], right=420).gap().put(LINES[1], type=H3, right=420)
    result = read(
        page.gap().flow(LINES[2], "Ende.", right=420), corrections=[fix("zwei", "role", role="body")]
    )
    assert result.outline == [f"{ONE} {ONE} {TWO} {THREE} Ende."]


def test_a_sentence_closes_round_a_dropped_heading():
    page = Sheet().flow(*LINES[:2]).gap().put("Entwurf", type=H2).gap().flow(LINES[2], "Ende.")
    assert read(page, corrections=[fix("Entwurf", "drop")]).outline == [f"{ONE} {TWO} {THREE} Ende."]


@pytest.mark.parametrize(
    "text", ["1 Alpha 1999.", "Beta 2001.", "Ein Nachsatz folgt.", "1 Alpha 1999. Beta 2001."]
)
def test_keep_undoes_a_drop(text):
    result, before = corrected(fix(text, "drop"), **fix(text, "keep")), read(sheet())
    assert (result.outline, result.notes) == (before.outline, before.notes)


def test_a_note_whose_first_line_is_dropped_loses_no_more():
    assert corrected(**fix("1 Alpha 1999.", "drop")).notes == ["1 Beta 2001."]


def test_a_line_called_a_note_without_a_number_goes_on_with_the_note_before():
    page = sheet().gap().put("Gamma 2003.", type=CAPTION)
    assert read(page, corrections=[fix("Gamma", "role", role="note")]).notes == [
        "1 Alpha 1999. Beta 2001. ¶ Gamma 2003."
    ]


def test_a_line_called_a_note_with_none_before_it_is_not_lost():
    page = Sheet().flow(*PARAGRAPH).gap().put("Ein Nachsatz.")
    result = read(page, corrections=[fix("Ein Nachsatz", "role", role="note")])
    assert (result.outline, result.notes) == ([TEXT], [" Ein Nachsatz."])


def test_a_line_with_a_number_becomes_that_note():
    page = with_notes("#1#Alpha 1999.").gap().put("2 Beta 2001.", type=CAPTION)
    result = read(page, corrections=[fix("Beta", "role", role="note"), fix("Alpha", "role", role="note")])
    assert (result.outline, result.notes) == (
        ["Ein Satz.^1^ Noch einer.^2^"],
        ["1 Alpha 1999.", "2 Beta 2001."],
    )


def test_a_note_that_was_dropped_as_a_copy_is_kept_as_a_note():
    page = with_notes("#1#Alpha 1999.", "#2#Beta 2001.", "#1#Beta 2001.")
    assert len(read(page).notes) == 2
    assert read(page, corrections=[fix("Beta", "keep", occurrence=2)]).notes[2] == "1 Beta 2001."


def test_split_and_join():
    assert corrected(**fix("Dann kam", "split")).outline[1] == "Dann kam die Flut."
    assert corrected(**fix("Ein Nachsatz", "join")).outline[0].endswith("Flut. Ein Nachsatz folgt.")
    assert corrected(**fix("Beta 2001", "split")).notes == ["1 Alpha 1999. ¶ Beta 2001."]


@pytest.mark.parametrize("correction", [fix("Ein Nachsatz", "split"), fix("Im alten", "join")])
def test_a_split_or_join_that_the_reader_has_made_changes_nothing(correction):
    assert corrected(**correction).outline == read(sheet()).outline


def test_split_and_join_in_headings_and_entries():
    headings = Sheet().flow("Am Ufer ", "und am Berg", type=H2).gap().flow(*PARAGRAPH)
    assert read(headings, corrections=[fix("und am Berg", "split")]).outline[:2] == [
        "h2: Am Ufer",
        "h2: und am Berg",
    ]
    entries = Sheet().flow("Alpha 1999.", "Beta 2001.", type=SMALL)
    assert read(entries, corrections=[fix("Beta", "join")]).outline == [("entries", "Alpha 1999. Beta 2001.")]


def test_split_and_join_in_a_list():
    def page():
        return Sheet().flow(*PARAGRAPH).gap().flow("• Salz, • Wein,", "• Korn.")

    assert read(page(), corrections=[fix("• Wein", "split")]).outline[1] == (
        "bullets",
        "Salz,",
        "Wein,",
        "Korn.",
    )
    assert read(page(), corrections=[fix("Korn", "join")]).outline[1] == ("bullets", "Salz, • Wein, • Korn.")


def test_a_number_at_the_start_of_a_line_stays_with_its_sentence():
    page = Sheet().flow(FULL + "des ", "5. Jahrhunderts fiel sie.")
    assert read(page, corrections=[fix("Jahrhunderts", "split")]).outline == [
        FULL + "des 5.",
        "Jahrhunderts fiel sie.",
    ]


def test_notes_are_split_at_a_number_and_joined():
    run_in = with_notes("#1#Alpha 1999. 2 Beta 2001.", "#3#Gamma.")
    notes = read(run_in, corrections=[fix("2 Beta", "split")]).notes
    assert notes == ["1 Alpha 1999.", "2 Beta 2001.", "3 Gamma."]
    page = with_notes("#1#Alpha 1999.", "#2#Beta 2001. Gamma.")
    result = read(page, corrections=[fix("Gamma", "split"), fix("Beta", "join")])
    assert result.notes == ["1 Alpha 1999. 2 Beta 2001. ¶ Gamma."]


def test_the_first_paragraph_cannot_be_joined():
    with pytest.raises(CorrectionError, match="has none before it"):
        read(paragraph(), corrections=[fix("Eins", "join")])
