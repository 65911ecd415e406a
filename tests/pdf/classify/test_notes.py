import pytest

from tests.pdf.journal import BOLD, SMALL, TEXT, Leaf, opener, read, short


def citing(leaf, number=1):
    return leaf.text(lines=10, end=f"to its end.′{number}′")


def test_a_rule_shows_a_footnote_in_the_bodys_type():
    result = read(citing(opener()).rule(588, x1=150).line("1 See the map.", y=600))
    assert (short(result.document.blocks), result.notes) == (["Text"], ["1 See the map."])


def test_space_and_a_raised_number_show_one_too():
    result = read(opener().text(), citing(Leaf()).line("′1′ See the map.", y=600))
    assert result.notes == ["1 See the map."]


@pytest.mark.parametrize("more", [[], ["2 See the list."]])
def test_a_note_runs_on_below_the_next_pages_rule(more):
    start = "1 See the map of the town and of all the roads that lead from it to the"
    first = citing(opener()).rule(588, x1=150).line(start, y=600)
    second = Leaf().text(end="to its end." + "′2′" * len(more)).rule(588, x1=150)
    result = read(first, second.flow("river.", *more, y=600, type=TEXT))
    assert result.notes == [f"{start} river.", *more]


def test_the_first_note_takes_those_below_it():
    leaf = citing(citing(opener()), 2).rule(588, x1=150).line("1 See the map.", y=600).line("2 See the list.")
    assert read(leaf).notes == ["1 See the map.", "2 See the list."]


def test_a_short_rule_with_nothing_below_it_starts_no_note():
    first = citing(opener()).rule(588, x1=150).line("1 See the map.", y=600)
    result = read(first, Leaf().text("More").rule(588, x1=150).path(57, 200, 400, 200.5))
    assert (short(result.document.blocks), result.notes) == (["Text", "More"], ["1 See the map."])


def test_a_rule_across_the_page_is_not_taken_for_the_notes_rule_overleaf():
    first = citing(opener()).rule(588).line("1 See the map.", y=600)
    assert short(read(first, Leaf().rule(288).text("More", y=300)).document.blocks) == ["Text", "More"]


@pytest.mark.parametrize("type", [BOLD, TEXT])
def test_a_heading_with_a_markers_number_is_no_footnote(type):
    leaf = citing(Leaf(), 3).gap(50).rule(x1=150).line("3\tResults", type).gap().text("More")
    result = read(opener().text(), leaf.line("3 See the map.", SMALL, y=600))
    assert (short(result.document.blocks)[2:], result.notes) == (
        ["h2: 3 Results", "More"],
        ["3 See the map."],
    )


def test_a_list_item_with_a_markers_number_is_no_footnote():
    assert read(citing(opener()).gap(50).line("1 pound was paid.").gap().text()).notes == []


def references(label):
    entries = [f"{label.format(n)}Alpha A ({1900 + n}). A book." for n in (1, 2, 3)]
    return Leaf().text("More", end="to its end.′2′").head("References").flow(*entries, type=SMALL)


def noted():
    return citing(opener()).line("′1′ See the map.", SMALL, y=550)


@pytest.mark.parametrize("label", ["[{}] ", "{}. ", ""])
def test_references_in_the_notes_type_are_no_notes(label):
    result = read(noted(), references(label).line("′2′ See the list.", SMALL, y=550))
    assert result.notes == ["1 See the map.", "2 See the list."]
    assert short(result.document.blocks)[2] == "h2: References"


def test_references_that_are_cited_by_raised_numbers_stay_in_the_text():
    result = read(citing(opener()), references("{}. "))
    assert (result.notes, result.outline[-1][0]) == ([], "bibliography")


def test_endnotes_may_follow_the_references():
    last = Leaf().flow("′1′ See the map.", "′2′ See the list.", type=SMALL)
    assert read(citing(opener()), references(""), last).notes == ["1 See the map.", "2 See the list."]


def test_two_markers_with_nothing_between_them_lead_to_both_notes():
    leaf = opener().text(lines=10, end="to′1′ its end.′23′").rule(588, x1=150)
    result = read(leaf.flow("′1′ See the map.", "′2′ See the list.", "′3′ See both.", y=600, type=SMALL))
    assert (result.outline[0][-6:], len(result.notes)) == ("^2^^3^", 3)


def test_a_caption_at_the_foot_in_the_notes_size_is_no_note():
    first = citing(opener()).rule(588, x1=150).line("′1′ See the map.", SMALL, y=600)
    second = Leaf().text("More", 10).image(57, 400, 407, 585).line("Figure 1. The ford", SMALL, y=600)
    result = read(first, second)
    assert (result.notes, result.outline[-1]) == (["1 See the map."], ("figure", "", "Figure 1. The ford"))


def test_a_footnote_in_two_blocks_below_the_references_is_no_entry():
    leaf = citing(Leaf()).head("References").flow("Alpha, Writer. 2020. Ways over water.", type=SMALL)
    leaf.rule(578, x1=150).flow("′1′ See the map.", "", "′2′ See the list.", y=590, type=SMALL).put(
        "Also.′2′", 57, 60, TEXT
    )
    assert read(opener().text("First", 20), leaf).notes == ["1 See the map.", "2 See the list."]


def test_a_number_that_is_raised_far_still_opens_its_note():
    leaf = citing(opener()).rule(588, x1=150).put("1", 57, 595.5, SMALL._replace(size=6.5))
    assert read(leaf.put("See the map.", 70, 600, SMALL)).notes == ["1 See the map."]


def test_the_rest_of_a_note_stands_between_the_rule_and_the_next_number():
    first = (
        citing(opener())
        .rule(588, x1=150)
        .line("′1′ See the map, and the list of all those who", SMALL, y=600)
    )
    second = citing(Leaf(), 2).rule(568, x1=150).line("paid the toll.", SMALL, y=580)
    result = read(first, second.line("′2′ See the list.", SMALL, y=594))
    assert result.notes == ["1 See the map, and the list of all those who paid the toll.", "2 See the list."]
