"""Contents, lists of abbreviations, bibliographies and indexes."""

import pytest

from tests.pdf import journal
from tests.pdf.book import chapters, editions, opener
from tests.pdf.journal import BOLD, H2, SANS, SMALL, TEXT, Leaf, overleaf, short

ENTRY = "Alpha, Writer. 2020. Ways over water and those who kept them in repair,"


def with_pages(leaf, *rows):
    for row in rows:
        text, _, page = row.partition("|")
        y = leaf.y
        leaf.put(text.lstrip(">"), 57 + 12 * text.count(">"), y, TEXT)
        if page:
            leaf.put(page, 395, y, TEXT)
    return leaf


def references(leaf):
    return leaf.flow(*[ENTRY, ">second edition."] * 3, type=SMALL, indent=12)


def test_the_contents_have_an_entry_for_each_title_however_it_wraps_and_go_on_overleaf():
    first = with_pages(
        opener("Contents"), "The Ford|3", "The Ferry and those", "who kept it|5", "The Bridge|7"
    )
    found = editions(first, with_pages(Leaf(), "Sources|9", "Index|11"), *chapters())["Contents"]
    assert found.outline == [
        (
            "contents",
            "The Ford 3",
            "The Ferry and those who kept it 5",
            "The Bridge 7",
            "Sources 9",
            "Index 11",
        )
    ]


def test_the_contents_vouch_for_a_heading_in_plain_type():
    def blocks(listed):
        leaves = chapters()
        leaves[1] = Leaf().text("More").line("Stones and mud").text("Last")
        contents = with_pages(opener("Contents"), "The Ford|2", f">{listed}|3", "The Ferry|4", "The Bridge|6")
        return short(editions(contents, *leaves)["The Ford"].document.blocks)

    assert blocks("Stones and mud") == ["Ford", "More", "h2: Stones and mud", "Last"]
    assert "h2: Stones and mud" not in blocks("Sticks and sand")


def test_a_heading_named_contents_above_prose_makes_no_list():
    assert overleaf(Leaf().head("Contents").text("Boxes", 8)) == ["h2: Contents", "Boxes"]


def test_an_abbreviation_stays_with_its_meaning():
    rows = "MB|Mill Book of the lower", "|valley", "CM|Council minutes", "WR|Water register"
    leaf = opener("Abbreviations").rows(*rows, xs=(57, 140), type=TEXT)
    assert editions(leaf, *chapters())["Abbreviations"].outline == [
        ("entries", "MB Mill Book of the lower valley", "CM Council minutes", "WR Water register")
    ]


def test_a_term_takes_its_meaning_from_the_next_tab_stop():
    leaf = (
        Leaf()
        .text("More")
        .rows("Toll\t|what the miller keeps.", xs=(57, 105), type=TEXT)
        .gap(12)
        .text("Last")
    )
    assert overleaf(leaf) == ["More", "Toll what the miller keeps.", "Last"]


def test_an_index_nests_its_sub_entries_and_keeps_wrapped_numbers_with_their_entry():
    lines = "F", "ferry, 1, 2, 3,", ">>4, 5", ">fares of, 3", ">loss of, 4", "ford, 1", "fords, 2", "frost, 6"
    index = opener("Index").flow(*lines, type=SMALL, indent=8)
    [*_, entries] = editions(*chapters(), index)["Index"].outline
    assert entries[-5:] == (
        "ferry, 1, 2, 3, 4, 5",
        ("entries", "fares of, 3", "loss of, 4"),
        "ford, 1",
        "fords, 2",
        "frost, 6",
    )


def test_the_next_chapter_ends_a_bibliography():
    leaves = chapters()
    references(leaves[1].head("References"))
    assert short(editions(*leaves)["The Ferry"].document.blocks) == ["Ferry", "More"]


@pytest.mark.parametrize("type", [H2, BOLD._replace(size=13)])
def test_a_heading_of_its_rank_ends_a_bibliography(type):
    blocks = overleaf(references(Leaf().head("References")).head("Methods in detail", type).text("Last"))
    assert (blocks[1][0], blocks[-1]) == ("bibliography", "Last")


def test_notes_may_follow_the_references():
    leaf = references(Leaf().text("More", end="to its end.′1′").head("References")).head("Notes")
    assert journal.read(journal.opener().text("First", 20), leaf.line("1. A remark.", SMALL)).notes == [
        "1 A remark."
    ]


def test_a_number_out_of_turn_opens_no_reference():
    lines = (
        "[1] Alpha, Ways over water and those who kept them, volume",
        "7 of the series.",
        "[2] Beta, Tolls.",
    )
    assert overleaf(Leaf().head("References").flow(*lines, type=SMALL))[-1] == (
        "bibliography",
        f"{lines[0]} {lines[1]}",
        lines[2],
    )


def test_a_heading_opens_an_index_only_if_page_numbers_follow():
    entries = "ferry, 1, 2", "ford, 1", "frost, 6"
    assert overleaf(Leaf().head("Subject index").flow(*entries, type=SMALL))[-1] == ("index", *entries)
    assert overleaf(Leaf().head("Price index").text("Prices")) == ["h2: Price index", "Prices"]


def test_a_journal_s_name_at_the_start_of_a_line_is_no_heading():
    entry = "Alpha, Writer. 2020. Ways over water and those who kept them. J. Old.", "*Roads.* With a map."
    leaf = Leaf().head("References").flow(*entry * 3, type=SANS)
    # Even a tag at that line does not make it one.
    blocks = overleaf(leaf.tag("H2", 57, 102, 407, 113))
    assert [block[0] for block in blocks[1:]] == ["bibliography"]


def test_a_bibliography_may_have_headings_of_its_own():
    blocks = overleaf(references(references(Leaf().head("References")).head("Printed sources", BOLD)))
    assert [block if isinstance(block, str) else block[0] for block in blocks] == [
        *("h2: References", "bibliography", "h3: Printed sources", "bibliography")
    ]
