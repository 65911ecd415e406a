import pytest

from tests.pdf.journal import (
    SMALL,
    TEXT,
    Leaf,
    main,
    opener,
    overleaf,
    read,
)
from tests.pdf.layout.regions import (
    FIGURES,
    WORDS,
    notes_of,
    regions,
    ruled,
    table,
)
from tests.pdf.sheets import written


def test_rules_make_a_table():
    assert overleaf(ruled(Leaf().text()).gap().text("More")) == ["Text", table(WORDS), "More"]


def test_rules_in_pieces_and_shaded_rows_count_too():
    leaf = Leaf().text().rule(120, 57, 130).rule(120, 130, 407).rows(*WORDS, y=132).path(57, 144, 407, 155)
    assert overleaf(leaf) == ["Text", table(WORDS)]


def test_text_or_a_caption_between_rules_parts_two_tables():
    leaf = ruled(ruled(ruled(Leaf()).gap().text()).gap().line("Table 3. Uses", SMALL).gap(4))
    assert overleaf(leaf) == [table(WORDS), "Text", table(WORDS), table(WORDS, "Table 3. Uses")]


def test_much_space_parts_two_tables():
    assert overleaf(ruled(ruled(Leaf()).gap(100))) == [table(WORDS)] * 2


def test_rules_of_another_width_within_a_table_make_no_second_one():
    leaf = ruled(Leaf()).rule(62, 190, 400).rule(99, 190, 400)
    assert overleaf(leaf) == [table(WORDS)]


def test_rules_round_an_abstract_and_its_keywords_make_no_table():
    leaf = (
        opener()
        .rule()
        .rows(
            "Keywords:|Abstract", "town|It tells of a walk through the town, and of all that there is to see."
        )
        .rule()
        .gap()
        .text()
    )
    assert main(leaf) == ["Text"]


def test_words_on_their_side_make_no_table():
    leaf = ruled(Leaf()).put("Year", 150, 85, SMALL, turned=True)
    assert read(opener().text(), leaf).reading.analysis.regions == ()


def test_rows_of_figures_need_no_rules():
    assert overleaf(Leaf().text().rows(*FIGURES).gap(30).rows(*FIGURES)) == ["Text", *[table(FIGURES)] * 2]


def test_rows_of_words_alone_are_no_table():
    assert read(opener().text().rows(*WORDS)).reading.analysis.regions == ()


@pytest.mark.parametrize("type", [SMALL, TEXT])
def test_a_caption_makes_a_table_of_the_words_below_it(type):
    leaf = Leaf().line("Table 1. What each place in the town was used for, and by", type).line("whom", type)
    found = overleaf(leaf.rows(*WORDS, type=type).gap(10).text())
    assert found == [table(WORDS, "Table 1. What each place in the town was used for, and by whom"), "Text"]


def test_a_caption_may_stand_below_its_table():
    leaf = Leaf().text().rows(*WORDS).gap(8).line("Table 1. Uses", SMALL).gap().text("More")
    assert overleaf(leaf) == ["Text", table(WORDS, "Table 1. Uses"), "More"]


def test_a_table_keeps_to_its_column():
    first = opener().text("First", 20, width=190).text("Second", 20, x=270, y=104, width=190)
    leaf = Leaf().line("Table 1. Uses", SMALL).rows(*WORDS, xs=(57, 120, 200)).text(x=270, y=70, width=190)
    assert main(first, leaf) == ["First", "Second", table(WORDS, "Table 1. Uses"), "Text"]


def test_a_table_goes_on_overleaf_in_its_columns():
    first = ruled(Leaf().text().gap(450))
    assert overleaf(first, Leaf().rows(*WORDS).gap().text("More")) == [
        "Text",
        table(WORDS + WORDS[1:]),
        "More",
    ]


def test_other_columns_overleaf_are_not_the_tables():
    leaves = opener().text(), ruled(Leaf().gap(510)), Leaf().rows(*WORDS, xs=(57, 150, 290))
    assert [region.page for region in read(*leaves).reading.analysis.regions] == [1]


def test_prose_in_the_tables_columns_overleaf_is_not_part_of_it():
    prose = Leaf().text(lines=8, type=SMALL, width=160).text(lines=8, type=SMALL, x=230, y=70, width=160)
    first = Leaf().gap(510).rule().rows(*WORDS, xs=(57, 230, 330)).rule()
    assert [region.page for region in regions(first, prose)] == [1]


def test_a_caption_without_rows_stays_in_the_text():
    assert overleaf(Leaf().line("Table 1. Uses").gap().text()) == ["Table 1. Uses", "Text"]


def test_a_line_of_a_note_that_reads_like_a_caption_makes_no_table():
    leaf = Leaf().flow("See the list of all places in", "Tab. 1.", type=SMALL).rows(*WORDS)
    assert read(opener().text(), leaf).reading.analysis.regions == ()


def test_number_and_title_are_one_caption_and_the_source_is_a_note():
    leaf = Leaf().line("TABLE I", SMALL).flow("The", "uses", "of places", type=SMALL._replace(size=7))
    leaf = ruled(leaf.gap(4)).gap(4).line("Source: own count.").gap().text()
    assert overleaf(leaf) == [table(WORDS, "TABLE I The uses of places"), "Text"]
    assert notes_of(leaf) == ["Source: own count."]


def test_a_chart_between_rules_is_a_picture():
    leaf = Leaf().rule(60).rule(160).rows("10|||", "|20|", "5||7", "||8|9", xs=(57, 150, 250, 350), y=80)
    for x in range(60, 400, 25):
        leaf.path(x, 120, x + 20, 160)
    assert [block[0] for block in overleaf(leaf.line("Figure 1. Tolls", SMALL, y=175))] == ["figure"]


def test_rows_of_dots_are_rules():
    leaf = Leaf().line("Table 1. Uses", SMALL).gap(4).rows(WORDS[0])
    for row in WORDS[1:]:
        leaf.rows(row).line(". " * 70, SMALL._replace(size=5), y=leaf.y - 7).gap(1)
    assert overleaf(leaf.gap().text()) == [table(WORDS, "Table 1. Uses"), "Text"]


def test_rows_may_stand_above_the_first_rule_and_below_the_last():
    leaf = Leaf().line("Table 1. Uses", SMALL).gap(4).rows(WORDS[0]).rule().rows(*WORDS[1:]).rule()
    found = overleaf(leaf.rows(*WORDS[1:]).gap().text())
    assert found == [table(WORDS + WORDS[1:], "Table 1. Uses"), "Text"]


def test_a_wide_cell_among_others_does_not_end_a_table():
    wide = "The gate on the road to the north, which the council had built again in stone"
    rows = ("Place|a|b", "Gate|1|2", "", f"{wide}|3|4", "", "Well|5|6")
    leaf = Leaf().line("Table 1. Uses", SMALL).gap(4).rows(*rows, xs=(57, 400, 440))
    assert [len(region.rows) for region in regions(leaf)] == [4]


@pytest.mark.parametrize("note", ["* Burnt down", "a  burnt down"])
def test_a_note_above_the_last_rule_is_no_row(note):
    leaf = ruled(Leaf(), (*WORDS, note))
    assert overleaf(leaf) == [table(WORDS)]
    assert notes_of(leaf) == [" ".join(note.split())]


def test_wide_cells_with_other_rows_between_them_are_no_paragraph():
    wide = "The gate on the road to the north, which the council had built again in solid stone"
    leaf = ruled(
        Leaf().line("Table 1. Uses", SMALL).gap(4), (*FIGURES, wide, *FIGURES[1:], wide, *FIGURES[1:])
    )
    assert [len(region.rows) for region in regions(leaf)] == [9]


def test_two_captions_do_not_take_one_table_twice():
    leaf = Leaf().line("Table 1. Uses", SMALL).gap(4).rule().rows(*WORDS).rule()
    assert [len(region.rows) for region in regions(leaf.gap(4).line("Tabela 1. Usos", SMALL))] == [3]


def test_two_rules_at_one_height_belong_to_two_tables():
    leaf = Leaf()
    for x0, x1 in ((57, 220), (260, 460)):
        leaf.rule(62, x0, x1).rows(*WORDS, xs=(x0, x0 + 50, x0 + 110), y=72).rule(98, x0, x1)
    assert [(region.box.x0, len(region.rows)) for region in regions(leaf)] == [(57, 3), (260, 3)]


def test_a_page_that_holds_only_the_rest_of_a_table_has_its_mark_in_its_first_cell():
    rest = Leaf().rows(*WORDS).line("Source: own count.", SMALL)
    blocks = read(opener().text("First", 20), ruled(Leaf().text().gap(450)), rest).document.blocks
    firsts = [written(row[0].blocks[0].content, marks=True) for row in blocks[-1].rows]
    assert firsts == ["Place", "Gate", "Bridge", "[[3]]Gate", "Bridge"]
