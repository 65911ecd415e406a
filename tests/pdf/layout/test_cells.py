from sgb.pdf.extract.records import Box
from sgb.pdf.layout.cells import grid_of
from tests.pdf.journal import (
    SMALL,
    Leaf,
    overleaf,
)
from tests.pdf.layout.regions import (
    FIGURES,
    table,
)


def cut(*rows, rules=(), **setting):
    lines = Leaf().rows(*rows, **setting).page(0).lines
    found = grid_of(lines, [Box(57, y, 407, y) for y in rules]).rows
    text = {line.id: line.text for line in lines}
    return ["|".join(" ".join(text[n] for n in cell.lines) for cell in row) for row in found]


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


def test_a_name_with_figures_starts_a_row_between_rules():
    rows = ("A|B|p", "Sex||0.3", "Men|12", "Age||0.1", "≥ 60|7", "All|19|")
    assert cut(*rows, rules=(72, 92, 112)) == [
        "A|B|p",
        "Sex||0.3",
        "Men|12|",
        "Age||0.1",
        "≥ 60|7|",
        "All|19|",
    ]


def test_a_figure_may_go_on_in_a_second_line():
    rows = ("Place|Mean|Years", "Gate|12 ±|2008-", "|3|2009", "Well|7|2010", "|(5-9)")
    assert cut(*rows) == ["Place|Mean|Years", "Gate|12 ± 3|2008- 2009", "Well|7 (5-9)|2010"]


def test_a_cell_may_stand_in_the_middle_of_its_row():
    leaf = Leaf().rows("Place|Use").rows("|Toll", y=84).rows("Gate", y=89).rows("|House", y=94)
    assert [len(cell.lines) for cell in grid_of(leaf.page(0).lines, []).rows[1]] == [1, 2]


def test_one_line_across_two_columns_does_not_join_them():
    rows = ("A|left and right of it", *["B|1", "C||2"] * 4)
    assert cut("Place|x|y", *rows, xs=(57, 200, 240))[2:4] == ["B|1|", "C||2"]


def test_a_head_without_rows_is_no_table():
    assert not grid_of(Leaf().rows("Gate|Toll", "|house").page(0).lines, []).clear


def head(*rows, rules=(), xs=(57, 150, 220, 290, 360), more=(), body="Gate|12|13|14|15"):
    """Each cell with the columns and rows that it spans. `more` are lines in places of their own."""
    leaf = Leaf().rows(*rows, "", body, body, xs=xs)
    for text, x, y in more:
        leaf.line(text, SMALL, x, y)
    lines = leaf.page(0).lines
    grid = grid_of(lines, [Box(x0, y, x1, y) for y, x0, x1 in rules])
    text = {line.id: line.text for line in lines}
    return [
        [(" ".join(text[n] for n in cell.lines), cell.columns, cell.rows) for cell in row]
        for row in grid.rows[: grid.head]
    ]


LEAVES = [(name, 1, 1) for name in "abcd"]
TWO_GROUPS = [[("Place", 1, 2), ("In", 2, 1), ("Up", 2, 1)], LEAVES]


def test_a_head_spans_the_columns_of_its_underline():
    rules = (72, 150, 260), (72, 290, 400), (84, 57, 400)
    assert head("Place|In||Up", "|a|b|c|d", rules=rules) == TWO_GROUPS


def test_heads_at_the_start_of_their_columns_share_one_underline():
    assert head("Place|In||Up", "|a|b|c|d", rules=[(72, 150, 400), (84, 57, 400)]) == TWO_GROUPS


def test_a_head_spans_the_columns_that_it_stands_in_the_middle_of():
    assert head("Place", "", "|a|b|c|d", more=[("In", 185, 70), ("Up", 325, 70)]) == TWO_GROUPS


def test_a_spanning_head_may_wrap():
    more = [
        ("All the years of the toll, in pounds, as given", 165, 70),
        ("by the council and the guild", 200, 80),
    ]
    found = head("Place", "|", "", "|a|b|c|d", more=more, rules=[(98, 57, 400)])
    assert found == [[("Place", 1, 2), (f"{more[0][0]} {more[1][0]}", 4, 1)], LEAVES]


def test_the_lines_of_a_columns_head_are_one_cell():
    found = head("|Number of", "Place|Tolls|b|c|d", rules=[(84, 57, 400)])
    assert found == [[("Place", 1, 1), ("Number of Tolls", 1, 1), *LEAVES[1:]]]


def test_a_line_across_two_heads_goes_on_from_one_of_them():
    rules = (72, 150, 400), (96, 57, 400)
    found = head("Place|In", "||b|c|d", "|all of them in pounds", rules=rules)
    assert ("b all of them in pounds", 1, 1) in found[1]


def test_a_rule_below_bold_heads_ends_the_head():
    found = head("|_a_|_b_|_c_|_d_", "Well|x|y|z|w", rules=[(72, 150, 400), (84, 57, 400)])
    assert found == [[("", 1, 1), *LEAVES]]


def test_rows_of_data_above_a_rule_are_no_head():
    assert len(head("Well|1|2|3|4", "Mill|5|6|7|8", rules=[(84, 57, 400)])[0][0][0]) == len("Well")
