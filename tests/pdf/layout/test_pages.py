"""Furniture, page numbers, pieces of lines and the order of columns."""

import pytest
from msgspec.structs import replace

from sgb.pdf.extract.lines import family
from sgb.pdf.layout.margins import find_margins
from sgb.pdf.styles.body import body_style
from tests.pdf.prose import FULL, PARAGRAPH, PLAIN, SERIF, SERIF_LARGE, SERIF_SMALL, TEXT
from tests.pdf.sheets import SANS, SMALL, Sheet, Type, pages_of, read


def page(word="Brücke"):
    return Sheet().flow(*PARAGRAPH[:3], f"{word} prüfen.", y=130, type=SERIF)


def labels(*sheets, **brief):
    return [page.label for page in read(*sheets, profile=PLAIN, **brief).pages]


def test_pages_are_numbered_by_their_folios_then_by_the_manifest_then_by_count():
    assert labels(page(), page().folio(16), page().folio(17), first_page=90) == ["15", "16", "17"]
    assert labels(page(), page(), first_page=90) == ["90", "91"]
    assert labels(page(), page()) == ["1", "2"]
    assert labels(page().folio(7)) == ["7"]


def test_pages_before_the_count_and_plates_within_it_get_labels_of_their_own():
    sheets = [
        page(),
        page().folio(1),
        page().folio(2),
        page().folio(3),
        page(),
        page().folio(4),
        page().folio(5),
    ]
    assert labels(*sheets) == ["i", "1", "2", "3", "4-2", "4", "5"]


def test_heads_that_change_with_the_section_and_hold_the_folio():
    sheets = [
        page().put(f"{head} {number}", y=40, type=SERIF_SMALL)
        for number, head in enumerate(("Am Ufer entlang", "Am Berg entlang", "Im Tal entlang"), 11)
    ]
    result = read(*sheets, profile=PLAIN)
    assert ([page.label for page in result.pages], result.outline) == (["11", "12", "13"], [TEXT] * 3)


def test_a_download_stamp_is_dropped_also_where_it_moves():
    def stamped(y):
        return page().put("Heruntergeladen am Montag", y=y, type=SERIF_SMALL)

    result = read(stamped(680), stamped(680), stamped(680), stamped(660), profile=PLAIN)
    assert [role for role, _ in result.dropped] == ["running-head"] * 4


def test_a_doi_at_the_foot_is_a_running_foot_and_another_is_text():
    def sheet(y):
        return Sheet().flow(*PARAGRAPH).put("https://doi.org/10.1/a", y=y, type=Type(SANS, 9.5, 12))

    assert [role for role, _ in read(sheet(684)).dropped] == ["running-head"]
    assert read(sheet(300)).dropped == []


def test_text_that_overruns_the_foot_is_kept_and_a_slug_is_reported():
    sheet = Sheet().flow(*PARAGRAPH, y=670).put("Bogen 3", -200, 300, SMALL)
    result = read(sheet)
    assert (result.outline, result.dropped, result.codes) == ([TEXT], [("off-page", "Bogen 3")], ["off-page"])


def test_text_printed_twice_is_read_once():
    result = read(page().put("Brücke prüfen.", 57.3, 178.2, SERIF), profile=PLAIN)
    assert (result.outline, [role for role, _ in result.dropped]) == ([TEXT], ["duplicate"])


def test_a_bullet_that_the_file_holds_twice():
    sheet = page().put("• Tore", type=SERIF).put("•", 60, 194, SERIF)
    assert read(sheet, profile=PLAIN).outline[1] == ("bullets", "Tore")


def test_the_words_of_a_loose_line_are_put_together():
    sheet = Sheet().put(FULL, y=130, type=SERIF)
    for x, word in (
        (330, "lange "),
        (57, "sehr"),
        (120, "weit"),
        (145, "her"),
        (200, "und"),
        (215.7, "so"),
        (260, "dann"),
    ):
        sheet.put(word, x, 146, SERIF)
    assert (
        read(sheet.flow(*PARAGRAPH[1:], y=162, type=SERIF), profile=PLAIN)
        .outline[0]
        .startswith(FULL + "sehr weit her undso dann lange der")
    )


def test_a_marker_that_comes_as_a_line_of_its_own():
    sheet = page().put("1", 130, 174.5, Type("Serif-Regular", 6, 8)).put("1\tAlpha.", y=600, type=SERIF_SMALL)
    assert read(page("Tor"), sheet, profile=PLAIN).outline[-1].endswith("prüfen.^1^")


def test_a_drop_cap_starts_its_word():
    sheet = (
        Sheet()
        .put("B", 57, 162, Type("Serif-Regular", 50, 50))
        .flow("asel " + FULL[:55], FULL[:60], FULL[:60], x=84, y=130, type=SERIF)
    )
    (text,) = read(sheet.flow(*PARAGRAPH[1:], type=SERIF), profile=PLAIN).outline
    assert text.startswith("Basel Der Rat")


def column(sheet, name, x, y, count=5):
    return sheet.flow(
        f"{name} steht hier und geht ",
        *["immer weiter und weiter so "] * (count - 2),
        "bis zum Ende.",
        x=x,
        y=y,
        type=SERIF,
    )


def order(sheet):
    return [text.split()[0] for text in read(page(), sheet, profile=PLAIN).outline[1:]]


def test_a_left_column_that_starts_lower_comes_first():
    assert order(column(column(Sheet(), "Rechts", 260, 130), "Links", 57, 400)) == ["Links", "Rechts"]


def test_a_narrow_gutter_parts_columns():
    assert order(column(column(Sheet(), "Rechts", 203, 130), "Links", 57, 130)) == ["Links", "Rechts"]


def test_columns_between_full_lines_with_gaps_at_one_height():
    sheet = page()
    for name, x, y in (("Drei", 260, 220), ("Eins", 57, 220), ("Vier", 260, 330), ("Zwei", 57, 330)):
        column(sheet, name, x, y)
    sheet.put("Fünf", y=450, type=SERIF_LARGE).gap().flow(*PARAGRAPH, type=SERIF)
    assert order(sheet) == ["Der", "Eins", "Zwei", "Drei", "Vier", "h2:", "Der"]


def test_a_title_across_two_of_three_columns_starts_them_all_afresh():
    sheet = Sheet().put("Ein neuer Beitrag", y=260, type=Type("Serif-Bold", 22, 26))
    for name, x, y in (
        ("Eins", 30, 130),
        ("Zwei", 190, 130),
        ("Drei", 350, 130),
        ("Vier", 30, 300),
        ("Fünf", 190, 300),
        ("Sechs", 350, 250),
    ):
        column(sheet, name, x, y)
    assert order(sheet) == ["Eins", "Zwei", "Drei", "h2:", "Vier", "Fünf", "Sechs"]


def test_a_line_set_flush_right_is_no_column():
    sheet = Sheet().put("Für die Stadt", 400, 100, SERIF).put("Titel", y=140, type=SERIF_LARGE)
    assert order(sheet) == ["Für", "h2:"]


def test_leading_blanks_do_not_count_as_ink_and_blank_lines_go():
    (line,) = Sheet().put("\t").put("    Tor").page(0).lines
    assert line.x0 > 60


@pytest.mark.parametrize(
    ("font", "expected"),
    [("ABCDEF+Serif-BoldItalic", "Serif"), ("TimesNewRomanPSMT", "TimesNewRoman"), ("CMR10", "CMR")],
)
def test_a_fonts_family(font, expected):
    assert family(font) == expected


def test_a_heading_in_the_row_of_the_running_heads_is_kept_where_text_follows_it():
    heads = [page().put(f"Am Ufer entlang {number}", y=40, type=SERIF_SMALL) for number in range(11, 19)]
    opener = Sheet().flow("Ein Vorwort steht oben ", "und hat zwei Zeilen.", y=40, type=SERIF_SMALL)
    assert read(*heads, opener, profile=PLAIN).outline[-1] == "Ein Vorwort steht oben und hat zwei Zeilen."


@pytest.mark.parametrize("form", ["′{}′ Siehe Karte {}.", "{} Siehe Karte {}."])
def test_footnotes_that_count_along_with_the_pages_are_no_folios(form):
    sheets = [
        page(f"Tor′{n}′").put(form.format(n, letter), y=600, type=SERIF_SMALL)
        for n, letter in ((1, "A"), (2, "B"))
    ]
    assert read(*sheets, profile=PLAIN).notes == ["1 Siehe Karte A.", "2 Siehe Karte B."]


def test_the_running_head_of_a_turned_page_is_dropped():
    (turned,) = pages_of(page().put("Einleitung", 480, 300, SERIF_SMALL, turned=True))
    pages = [replace(turned, turn=90)]
    places = find_margins(pages, body_style(pages)).places
    assert [(line.text, place) for line, place in places.items()] == [("Einleitung", "margin-row")]


def test_a_printed_folio_wins_and_a_missing_page_is_reported():
    result = read(*(page().folio(number) for number in (12, 14, 15, 16)), profile=PLAIN)
    assert ([page.label for page in result.pages], result.codes) == (
        ["12", "14", "15", "16"],
        ["page-gap"],
    )
