import pytest
import yaml

from sgb.catalog.corrections import StyleRule
from sgb.pdf.amend.locate import CorrectionError
from tests.pdf.amend.page import corrected, fix, sheet
from tests.pdf.prose import FULL, PARAGRAPH, TEXT
from tests.pdf.sheets import H2, SMALL, Sheet, Type, read

BY_COUNT = fix("Meier", "replace", by="Meyer", occurrence=2)


def meiers():
    return Sheet().flow("Im Jahr 1850 sprach Hans Meier, und Anna Meier schwieg.")


def test_new_words_for_a_dropped_line_are_refused_unless_it_is_kept():
    reword = fix("Die Brücke.", "replace", by="Der Steg.")
    with pytest.raises(CorrectionError, match="dropped as caption; keep it first"):
        corrected(**reword)
    assert corrected(fix("Die Brücke.", "keep"), **reword).outline[2] == "3 Der Steg."


def test_an_acceptance_is_not_looked_for_on_the_page():
    accept = fix("Nirgends", "accept", finding="title-differs", reason="gekürzt")
    assert corrected(**accept).outline == read(sheet()).outline


def test_a_split_without_context_may_quote_a_later_correction():
    result = corrected(fix("Später kam", "split"), **fix("Dann", "replace", by="Später"))
    assert result.outline[1] == "Später kam die Flut."


def test_a_correction_by_count_applies_and_the_warning_says_how_to_tie_it():
    result = read(meiers(), corrections=[BY_COUNT])
    assert result.outline == ["Im Jahr 1850 sprach Hans Meier, und Anna Meyer schwieg."]
    assert [(finding.code, finding.severity, finding.text) for finding in result.findings] == [
        ("correction-untied", "warning", '"Meier" stands between "Meier, und Anna" and "schwieg."')
    ]
    tied = {**BY_COUNT, "occurrence": None, "before": "Meier, und Anna", "after": "schwieg."}
    after = read(meiers(), corrections=[tied])
    assert (after.outline, after.codes) == (result.outline, [])


def test_a_drop_without_context_says_what_else_it_takes():
    def page():
        return Sheet().flow(FULL, "TODO Brücke prüfen.")

    (finding,) = read(page(), corrections=[fix("TODO", "drop")]).findings
    assert finding.text == '"TODO" is dropped together with "Brücke prüfen."'
    with pytest.raises(CorrectionError, match='would also drop "TODO"'):
        read(page(), corrections=[fix("Brücke prüfen.", "drop")])


def test_one_message_names_all_corrections_that_a_new_pdf_puts_in_doubt():
    outdated = [fix("Jahr 185", "replace", by="Jahr 1850"), fix("Urs", "italic")]
    with pytest.raises(CorrectionError) as error:
        read(meiers(), corrections=[BY_COUNT, *outdated])
    first, second, third = str(error.value).splitlines()
    assert '"Jahr 185" on page 1 is already in the print' in first
    assert '"Urs" on page 1 matches nothing' in second
    assert '"Meier" on page 1 needs a look too' in third


def test_a_note_at_the_back_can_be_corrected_on_its_second_page():
    text = Sheet().flow(*PARAGRAPH, ">Ein Satz.^1^")
    notes = Sheet().flow(*PARAGRAPH).put("#1#" + FULL * 2, y=640, type=SMALL)
    pages = text, notes, Sheet().put("mauer von 1999.", x=66, type=SMALL)
    result = read(*pages, pdf_pages=(1, 1), corrections=[fix("1999", "replace", by="2001", page="3")])
    assert result.notes == [f"1 {FULL * 2}mauer von 2001."]


def test_no_join_is_offered_for_a_chapters_first_paragraph():
    result = read(Sheet().flow(*PARAGRAPH[1:]))
    assert [(finding.code, finding.correction) for finding in result.findings] == [("broken-sentence", "")]


def test_a_findings_correction_can_be_pasted():
    def page():
        return Sheet().flow(*PARAGRAPH).put("Ein Satz.", x=150, y=400, type=Type("Helvetica", 10, 12))

    (finding,) = read(page()).findings
    result = read(page(), corrections=yaml.safe_load(finding.correction))
    assert (result.outline, result.codes) == ([TEXT, "Ein Satz."], [])


@pytest.mark.parametrize(
    ("rules", "corrections", "expected"),
    [
        ([{"role": "heading", "level": 4}], [], ["h4: Ufer", "h4: Berg"]),
        ([{"role": "lead", "was": "heading"}], [], ["lead: Ufer", "lead: Berg"]),
        ([{"role": "lead", "was": "body"}], [], ["h2: Ufer", "h2: Berg"]),
        ([{"role": "lead", "style": "Another 14"}], [], ["h2: Ufer", "h2: Berg"]),
        ([{"role": "stamp"}, {"role": "subheading", "was": "heading"}], [], ["h3: Ufer", "h3: Berg"]),
        ([{"role": "lead"}], [fix("Berg", "role", role="heading")], ["lead: Ufer", "h2: Berg"]),
    ],
)
def test_a_rule_gives_its_role_to_every_block_of_its_style(rules, corrections, expected):
    page = Sheet().flow(*PARAGRAPH)
    for heading in ("Ufer", "Berg"):
        page.gap().put(heading, type=H2).flow(*PARAGRAPH)
    styles = tuple(StyleRule(**{"style": f"{H2.font} 14", **rule}) for rule in rules)
    assert read(page, styles=styles, corrections=corrections).outline == [
        TEXT,
        expected[0],
        TEXT,
        expected[1],
        TEXT,
    ]
