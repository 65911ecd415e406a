import pytest

from tests.pdf.prose import BOX, FULL, PARAGRAPH, PLAIN, SERIF, SERIF_LARGE, SERIF_SMALL
from tests.pdf.sheets import CAPTION, H3, LEAD, SIDEBAR, SMALL, Sheet, Type, outline, read, written

LONG = "Alpha 1999, S. 12, und die dort genannten Werke über "


def cited(*numbers, type=None):
    sign = "′" if type else "^"
    lines = [f"{FULL[:58]} Mauer.{sign}{number}{sign} " for number in numbers]
    return Sheet().flow(*PARAGRAPH[:3], *lines, "Ende.", **({"type": type} if type else {}))


def notes(*lines, sheet=None, x=48, y=85):
    return (sheet or Sheet()).flow(*lines, x=x, y=y, type=SMALL, indent=9)


@pytest.mark.parametrize("heading", [Type("EuclidCircularB-Semibold", 7.5, 10), H3])
def test_notes_run_through_columns_and_pages(heading):
    first = notes(
        "#1#*Ebd.*", f"#2#{LONG}", f">{LONG.lower()}", sheet=Sheet().put("Anmerkungen", y=67, type=heading)
    )
    notes(">die Stadt.", f"#3#{LONG}", sheet=first, x=260)
    result = read(cited(1, 2, 3), first, notes(">1999. Ende."))
    assert result.notes == ["1 *Ebd.*", f"2 {LONG}{LONG.lower()}die Stadt.", f"3 {LONG}1999. Ende."]
    assert (written(result.document.notes_heading), result.codes) == ("Anmerkungen", [])
    assert outline(result.document.notes[2].blocks, marks=True)[0].endswith("[[3]]1999. Ende.")


def test_markers_in_leads_sidebars_and_captions():
    sheet = Sheet().flow(*BOX[:2], "am Ufer.^2^", type=LEAD).gap().flow(*PARAGRAPH[:3], "Ende.^1^").gap()
    sheet.flow(*BOX[:2], "am Ufer.^3^", type=SIDEBAR).gap().put("Die Brücke.^4^", type=CAPTION)
    result = read(sheet, notes("#1#A.", "#2#B.", "#3#C.", "#4#D."))
    assert [str(block).count("^") for block in result.outline] == [2, 2, 2]
    assert (len(result.notes), result.codes) == (4, ["marker-in-dropped-text"])


def test_numbers_that_start_again_pair_in_order():
    result = read(cited(1, 2), cited(1), notes("#1#A.", "#2#B.", "#1#C."))
    assert [note.id for note in result.document.notes] == ["fn1", "fn2", "fn1-2"]
    assert result.outline[-1].endswith("^1>fn1-2^ Ende.")


def test_a_leftover_copy_of_a_note_is_dropped():
    result = read(cited(1, 2), notes("#1#A.", "#2#Beta 2001.", "#1#Beta 2001."))
    assert (result.notes, result.codes) == (["1 A.", "2 Beta 2001."], ["note-duplicate"])


def test_a_marker_without_a_note_is_no_link_and_a_gap_is_reported():
    result = read(cited(1, 2), notes("#1#A.", "#4#D."))
    assert "′2′" in result.outline[0]
    assert result.codes == ["note-missing", "note-without-marker", "note-gap"]
    assert result.findings[-1].text == "note 2"


def test_a_note_may_be_cited_twice_and_several_at_once():
    assert read(cited(1, "1, 2"), notes("#1#A.", "#2#B.")).outline[0].endswith("Mauer.^1^′,′^2^ Ende.")


def test_a_print_stamp_is_no_part_of_a_note():
    result = read(cited(1, 2), notes("#1#A.", ">02.09.24 14:47:00", "#2#B."))
    assert (result.notes, result.dropped) == (["1 A.", "2 B."], [("stamp", "02.09.24 14:47:00")])


@pytest.mark.parametrize("start", ["A, abgerufen am", "A, Stand:"])
def test_a_time_that_ends_a_sentence_is_no_stamp(start):
    result = read(cited(1, 2), notes(f"#1#{start}", ">02.09.24 14:47", "#2#B."))
    assert (result.notes, result.dropped) == ([f"1 {start} 02.09.24 14:47", "2 B."], [])


def test_the_times_of_a_log_are_no_stamps():
    log = ["02.09.24 14:47", "Das Wasser steigt.", "02.09.24 18:05", "Die Brücke fällt."]
    result = read(Sheet().flow(*log))
    assert (" ".join(result.outline), result.dropped) == (" ".join(log), [])


def test_a_maps_legend_holds_no_notes():
    result = read(notes("1\tMünster", "2\tBrücke", sheet=cited(1), y=500), notes("#1#A."))
    assert (result.notes, [role for role, _ in result.dropped]) == (["1 A."], ["label", "label"])


def test_a_hanging_number_on_a_line_of_its_own():
    sheet = Sheet().put("#1#", 40, 85, SMALL).put("Alpha 1999.", 57, 85, SMALL)
    assert read(cited(1), sheet).notes == ["1 Alpha 1999."]


def test_a_note_of_two_paragraphs():
    assert read(cited(1), notes(f"#1#{LONG}", f">{LONG}", ">die Stadt.", f">{LONG}")).notes[0].count("¶") == 1


def foot(sheet, *lines, y=560):
    return sheet.flow(*lines, y=y, type=SERIF_SMALL, indent=12)


def other(*sheets):
    return read(Sheet().flow(*PARAGRAPH * 3, type=SERIF), *sheets, profile=PLAIN)


def test_a_footnote_runs_on_to_the_next_page():
    first = foot(cited(1, 2, type=SERIF), "1 Alpha 1999.", f"2 {LONG}", f">3 Bände {LONG[:43]}")
    second = foot(cited(3, type=SERIF), ">die Stadt.", "3 Beta 2001.")
    assert other(first, second).notes == [
        "1 Alpha 1999.",
        f"2 {LONG}3 Bände {LONG[:43]}die Stadt.".replace("Wdie", "W die"),
        "3 Beta 2001.",
    ]


@pytest.mark.parametrize(
    ("end", "ruled", "continues"), [("über ", False, True), ("über.", False, False), ("über.", True, True)]
)
def test_a_page_whose_foot_has_no_number(end, ruled, continues):
    first = foot(cited(1, type=SERIF), f"1 {LONG}", f">{LONG[:47]} {end}")
    second = foot(cited(type=SERIF), LONG, "die Stadt.")
    result = other(first, second.path(57, 548, 300, 548.5) if ruled else second)
    assert result.notes[0].endswith("die Stadt.") == continues


def test_a_date_at_the_start_of_a_line_opens_no_note():
    sheet = foot(cited(1, 2, type=SERIF), f"1. {LONG}am", "2. Mai 1300.", "2. Beta 2001.")
    assert other(sheet).notes == [f"1 {LONG}am 2. Mai 1300.", "2 Beta 2001."]


def test_a_bibliography_in_the_notes_type_is_text():
    references = Sheet().put("Literatur", type=SERIF_LARGE).gap().flow(LONG, LONG, type=SERIF_SMALL)
    result = other(
        foot(cited(1, type=SERIF), f"1 {LONG}"), references, Sheet().flow(LONG, "Ende.", type=SERIF_SMALL)
    )
    assert result.notes == [f"1 {LONG.strip()}"]
    assert (result.outline[-1][0], result.outline[-1][-1][-5:]) == ("bibliography", "Ende.")


def test_lines_above_the_first_footnote_are_not_part_of_it():
    result = other(foot(cited(1, type=SERIF), "Eingereicht im Mai.", "1 Alpha 1999."))
    assert (result.notes, result.outline[-1]) == (["1 Alpha 1999."], "Eingereicht im Mai.")


def test_a_line_set_off_below_the_footnotes_is_not_part_of_them():
    sheet = foot(foot(cited(1, type=SERIF), "1 Alpha 1999."), "Gedruckt in der Stadt.", y=600)
    assert other(sheet).notes == ["1 Alpha 1999."]


@pytest.mark.parametrize(
    "marker", ["morality.1 And", "morality¹ And", "morality [1] And", "*morality.*1 And"]
)
def test_a_marker_that_is_not_raised(marker):
    sheet = foot(
        Sheet().flow(*PARAGRAPH[:3], f"In 1901, page 1, of {marker} so on.", type=SERIF), "1\tAlpha 1999."
    )
    assert other(sheet).outline[-1].endswith("^1^ And so on.")


def test_an_exponent_is_no_marker():
    sheet = Sheet().flow(*PARAGRAPH[:3], "Auf 30 m′2′ stand es.′1′ Und fiel.′2′ Auf 4 m′7′.", type=SERIF)
    result = other(foot(sheet, "1 A.", "2 B."))
    assert result.outline[-1].endswith("m′2′ stand es.^1^ Und fiel.^2^ Auf 4 m′7′.")
    assert result.codes == []


def test_a_sign_as_a_marker():
    result = other(foot(cited("†", type=SERIF), "† Mit Dank."))
    assert (result.notes, result.outline[-1][-17:]) == (["† Mit Dank."], "^†>fn-sign^ Ende.")


def test_a_footnote_whose_marker_is_on_the_page_before_or_lost():
    first = foot(cited(1, 3, type=SERIF), "1\tA.")
    result = other(first, foot(cited(type=SERIF), "3\tC.", "5\tE.", "900\tJahre."))
    assert result.notes == ["1 A.", "3 C.", "5 E. 900 Jahre."]


@pytest.mark.parametrize("headed", [True, False])
def test_endnotes_in_the_bodys_own_type(headed):
    end = Sheet().put("Fussnoten", type=SERIF_LARGE) if headed else Sheet()
    end.gap().flow("1. Alpha 1999.", "2. Beta 2001.", type=SERIF).gap().put(
        "Literatur", type=SERIF_LARGE
    ).gap()
    result = other(cited(1, 2, type=SERIF), end.flow(*PARAGRAPH, type=SERIF))
    assert (result.notes, result.outline[-2]) == (["1 Alpha 1999.", "2 Beta 2001."], "h2: Literatur")


def test_a_numbered_list_is_no_section_of_notes():
    listing = Sheet().flow("1. Tore.", "2. Türme.", type=SERIF)
    assert other(cited(1, 2, type=SERIF), listing, cited(3, 4, type=SERIF)).notes == []


def test_each_chapter_of_a_book_may_have_its_heading_for_notes():
    def end(text):
        return (
            Sheet()
            .put("Anmerkungen", type=SERIF_LARGE)
            .gap()
            .flow(f"1. {text}", type=SERIF_SMALL)
            .gap()
            .put("Weiter", type=SERIF_LARGE)
        )

    result = other(cited(1, type=SERIF), end("A."), cited(1, type=SERIF), end("B."))
    assert (result.notes, result.dropped) == (["1 A.", "1 B."], [])


def test_notes_to_the_title_and_authors_go_into_the_header():
    first = (
        Sheet()
        .put("Die Stadt am Fluss′†′", type=Type("Serif-Bold", 24, 30))
        .gap()
        .put("Autorin Alpha′1′ 0000-0002-0000-0000", type=Type("Serif-Regular", 12, 15))
    )
    foot(
        first.gap().flow(*PARAGRAPH * 3, "Ende.′2′", type=SERIF),
        "† Mit Dank.",
        "1\tUniversität.",
        "2\tAlpha 1999.",
        "3\tEingereicht im Mai.",
    )
    result = read(first, cited(type=SERIF), profile=PLAIN)
    assert (result.document.title, result.document.authors) == ("Die Stadt am Fluss", ("Autorin Alpha",))
    assert outline(result.document.front) == [
        "Autorin Alpha′1′ 0000-0002-0000-0000",
        "′†′ Mit Dank.",
        "′1′ Universität.",
        "′3′ Eingereicht im Mai.",
    ]
    assert (result.notes, result.codes) == (["2 Alpha 1999."], [])


def test_a_marker_in_a_dropped_caption_needs_no_note():
    assert read(cited(1).gap().put("Die Brücke.^7^", type=CAPTION), notes("#1#A.")).codes == []


def test_a_number_that_is_split_over_two_styles_is_no_marker():
    sheet = foot(Sheet().flow(*PARAGRAPH[:3], "of morality.1*2* and so on.", type=SERIF), "12\tAlpha 1999.")
    assert other(sheet).codes == ["note-without-marker"]


def test_a_short_note_above_a_fresh_count_is_not_its_heading():
    assert read(cited(1, 1), notes("#1#Ebenda", sheet=notes("#1#Beta 2001.", "", y=125))).notes == [
        "1 Ebenda",
        "1 Beta 2001.",
    ]


def test_a_note_that_cites_a_figure_keeps_it():
    assert read(cited(1), notes("#1#Vgl. Abb. {[28]} und den Plan.")).notes == [
        "1 Vgl. Abb. [28] und den Plan."
    ]


def test_a_bibliography_right_below_the_endnotes_is_no_part_of_the_last():
    lines = [f"1\t{LONG}", f">{LONG}", ">die Stadt.", "", f"Beta: {LONG[6:]}", ">die Tore."]
    result = other(cited(1, type=SERIF), foot(Sheet(), *lines, y=100))
    assert (result.notes[0][-10:], result.outline[-1][1][:5]) == ("die Stadt.", "Beta:")


def test_labels_well_below_the_notes_are_no_part_of_the_last():
    result = read(cited(1), notes(f"#1#{LONG}").put("Einwohner", 60, 400, SMALL))
    assert (result.notes, result.dropped) == ([f"1 {LONG.strip()}"], [("label", "Einwohner")])


def test_a_notes_last_line_in_another_script_is_kept():
    sheet = notes(f"#1#{LONG}").put("λόγος καὶ πόλις.", 57, type=Type("Greek", 6.5, 9))
    assert read(cited(1), sheet).notes[0].endswith("πόλις.")


def test_a_marker_alone_on_its_line_goes_back_to_its_word():
    assert read(Sheet().flow(*PARAGRAPH, "^1^"), notes("#1#A.")).outline[0].endswith("prüfen.^1^")
