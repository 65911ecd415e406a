import pytest

from sgb.pdf.extract.records import Box
from sgb.pdf.layout.cells import grid_of
from tests.pdf.journal import SMALL, TEXT, Leaf, main, opener, overleaf, read

WORDS = ("Place|Use|Owner", "Gate|Toll house|Council", "Bridge|Market|Guild")
FIGURES = ("Place|1850|1900", "Gate|12|14", "Bridge|7|9")


def table(rows, caption=""):
    return ("table", caption, *(row.split("|") for row in rows))


def ruled(leaf, rows=WORDS):
    return leaf.rule().rows(rows[0]).rule().rows(*rows[1:]).rule()


def cut(*rows, rules=(), **setting):
    lines = Leaf().rows(*rows, **setting).page(0).lines
    found = grid_of(lines, [Box(57, y, 407, y) for y in rules]).rows
    text = {line.id: line.text for line in lines}
    return ["|".join(" ".join(text[n] for n in cell.lines) for cell in row) for row in found]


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
    assert overleaf(first, Leaf().rows(*WORDS).gap().text("More")) == ["Text", *[table(WORDS)] * 2, "More"]


def test_other_columns_overleaf_are_not_the_tables():
    leaves = opener().text(), ruled(Leaf().gap(510)), Leaf().rows(*WORDS, xs=(57, 150, 290))
    assert read(*leaves).reading.analysis.regions == ()


def test_prose_in_the_tables_columns_overleaf_is_not_part_of_it():
    prose = Leaf().text(lines=8, type=SMALL, width=160).text(lines=8, type=SMALL, x=230, y=70, width=160)
    first = Leaf().gap(510).rule().rows(*WORDS, xs=(57, 230, 330)).rule()
    assert read(opener().text(lines=30), first, prose).reading.analysis.regions == ()


def test_a_caption_without_rows_stays_in_the_text():
    assert overleaf(Leaf().line("Table 1. Uses").gap().text()) == ["Table 1. Uses", "Text"]


def test_a_line_of_a_note_that_reads_like_a_caption_makes_no_table():
    leaf = Leaf().flow("See the list of all places in", "Tab. 1.", type=SMALL).rows(*WORDS)
    assert read(opener().text(), leaf).reading.analysis.regions == ()


def test_number_title_and_source_are_one_caption():
    leaf = Leaf().line("TABLE I", SMALL).flow("The", "uses", "of places", type=SMALL._replace(size=7))
    found = overleaf(ruled(leaf.gap(4)).gap(4).line("Source: own count.").gap().text())
    assert found == [table(WORDS, "TABLE I The uses of places Source: own count."), "Text"]


def test_a_chart_between_rules_is_a_picture():
    leaf = Leaf().rule(60).rule(160).rows("10|||", "|20|", "5||7", "||8|9", xs=(57, 150, 250, 350), y=80)
    for x in range(60, 400, 25):
        leaf.path(x, 120, x + 20, 160)
    assert [block[0] for block in overleaf(leaf.line("Figure 1. Tolls", SMALL, y=175))] == ["figure"]


def test_decimals_that_arrive_as_one_line_are_parted():
    rows = ["Place|a|b", "Gate|1.5|2.5", "Bridge|3.5|4.5"]
    leaf = Leaf().rule().rows(rows[0], "Gate|1.5 2.5", "Bridge|3.5 4.5", xs=(57, 200, 216)).rule()
    assert overleaf(leaf) == [table(rows)]


def test_a_cell_runs_over_where_its_line_is_full():
    full = "Natural and Clinical and Other"
    assert cut(f"{full}|4", "Sciences", "Law|2", "Arts", "Music|3") == [
        f"{full} Sciences|4",
        "Law|2",
        "Arts|",
        "Music|3",
    ]


def test_a_cell_runs_over_in_lower_case():
    assert cut("Gate|Toll", "|house", "Bridge|Market") == ["Gate|Toll house", "Bridge|Market"]


def test_rows_in_lower_case_stay_apart():
    assert cut("gate|toll", "bridge|market") == ["gate|toll", "bridge|market"]


def test_where_space_parts_the_rows_whole_rows_may_run_over():
    one, two = "The gate on the road towards the", "Toll house of the"
    rows = (f"{one}|{two}", "North|Council", "", "Bridge|Market", "", "Well|Water")
    assert cut(*rows) == [f"{one} North|{two} Council", "Bridge|Market", "Well|Water"]


def test_where_rules_part_the_rows_only_a_second_figure_does_too():
    rows = ("A|B", "C|D", "E|F", "G|1", "H|2", "I|J")
    assert cut(*rows, rules=(82, 92, 112)) == ["A C|B D", "E|F", "G|1", "H|2", "I|J"]


def test_a_wide_cell_spans_columns():
    lines = Leaf().rows("|Both of the years together, in pounds", *FIGURES).page(0).lines
    assert [cell.columns for cell in grid_of(lines, []).rows[0]] == [1, 2]


def test_short_cells_that_miss_each_other_are_one_column():
    lines = Leaf().rows("A|left", "B||right", "C|across them both", xs=(57, 200, 240)).page(0).lines
    assert [len(row) for row in grid_of(lines, []).rows] == [2, 2, 2]
