import random

import pytest
from msgspec.structs import replace

from sgb.pdf.analysis import analyse
from sgb.pdf.extract.records import Printed
from tests.pdf.journal import (
    BOLD,
    SANS,
    SANS_BOLD,
    SMALL,
    TEXT,
    Leaf,
    main,
    opener,
    overleaf,
    read,
)
from tests.pdf.layout.regions import (
    CAPTION,
    FIGURES,
    WORDS,
    after_opener,
    bars,
    figures,
    photo,
    regions,
    ruled,
    table,
)
from tests.pdf.sheets import pages_of


def test_a_map_of_thousands_of_paths_is_one_picture():
    leaf = Leaf().text()
    for n in range(4_000):
        x, y = 60 + n % 25 * 16, 200 + n // 25 % 25 * 16
        leaf.path(x, y, x + 1, y + 1)
    assert figures(leaf.line(CAPTION, SMALL, y=605)) == [((60, 200, 445, 585), [], 1)]


def test_the_pages_design_is_no_picture_but_figures_may_recur_in_one_place():
    leaves = [photo().image(420, 300, 480, 400).line(f"Figure {n}. Town", SMALL, y=215) for n in range(4)]
    assert [box for box, _, _ in figures(*leaves)] == [(57, 60, 300, 200)] * 4


def test_a_plate_may_fill_its_page_but_a_scan_behind_the_text_is_none():
    assert figures(Leaf().image(0, 0, 510, 695), Leaf().image(0, 0, 510, 695).text()) == [
        ((0, 0, 510, 695), [], 0)
    ]


def test_a_logo_on_the_first_page_is_no_figure():
    assert main(opener().image(400, 20, 480, 90).text()) == ["Text"]


@pytest.mark.parametrize(("type", "titles"), [(SANS_BOLD, 1), (BOLD, 3), (SANS, 0)])
def test_prose_on_a_tint_is_a_sidebar(type, titles):
    leaf = Leaf().text(lines=6).path(50, 170, 420, 330).flow(*["The toll"] * titles, y=185, type=type)
    found = overleaf(leaf.gap(8).text("Boxed", 8, SANS))
    assert found == ["Text", ("aside", *[f"h3: {' '.join(['The toll'] * titles)}"][:titles], "Boxed")]


def test_a_tint_behind_all_the_text_is_no_sidebar():
    assert overleaf(Leaf().path(50, 50, 420, 330).text()) == ["Text"]


def test_a_picture_beyond_the_page_is_cut_or_left_out():
    leaf = Leaf().text().image(400, 300, 600, 400).image(700, 500, 800, 600)
    assert figures(leaf) == [((400, 300, 510, 400), [], 0)]


def test_a_tint_drawn_twice_is_one_sidebar():
    leaf = Leaf().text(lines=6).path(50, 170, 420, 330).path(52, 172, 418, 328).text("Boxed", 8, SANS, y=185)
    assert overleaf(leaf) == ["Text", ("aside", "Boxed")]


def described(leaf, *descriptions):
    first, page = pages_of(opener().text(), leaf)
    analysis = analyse(Printed((first, replace(page, descriptions=descriptions))), None)
    return [region.description for region in sorted(analysis.regions, key=lambda region: region.box)]


def test_descriptions_go_to_pictures_from_the_top_down():
    leaf = photo().image(57, 330, 300, 500).line(CAPTION, SMALL, y=515)
    assert described(leaf, "A gate", "A bridge") == ["A gate", "A bridge"]


@pytest.mark.parametrize(
    ("other", "descriptions"),
    [
        ((57, 300, 300, 400), ["A gate"]),
        ((330, 60, 450, 200), ["A gate", "A bridge"]),
        ((400, 600, 420, 620), ["A logo"]),
    ],
)
def test_no_description_is_given_where_it_might_be_anothers(other, descriptions):
    assert not any(described(photo().image(*other), *descriptions))


def on_its_side(rows, turn, caption=()):
    """The rows run up the page if they are turned by 90 degrees, and down if by 270."""
    leaf, sign = Leaf().text(), 1 if turn == 90 else -1
    for n, row in enumerate([*caption, *rows]):
        for column, cell in enumerate(row.split("|")):
            x, start = 250 + sign * 11 * n, 400 - sign * 70 * column
            top, bottom = sorted((start, start - sign * 4 * len(cell)))
            leaf.put(cell, x, bottom, SMALL).printed[-1].update(dir=(0, -sign), bbox=(x, top, x + 8, bottom))
    return leaf


@pytest.mark.parametrize("turn", [90, 270])
def test_a_table_may_stand_on_its_side(turn):
    assert overleaf(on_its_side(FIGURES, turn)) == ["Text", table(FIGURES)]
    caption = ("Table 1. The uses of", "all places")
    assert overleaf(on_its_side(WORDS, turn, caption)) == ["Text", table(WORDS, " ".join(caption))]


def test_a_turned_table_that_cannot_be_read_is_a_picture():
    rows = ("Place|1850|1900", *["Gate|12 13 14 15 16 17 18 19"] * 2, *["Well|1|2"] * 3)
    assert after_opener(on_its_side(rows, 90)).codes == ["table-unclear"]


def test_rules_in_a_masthead_make_no_table_unless_it_has_figures():
    assert read(ruled(opener()).gap().text()).reading.analysis.regions == ()
    assert table(FIGURES) in main(ruled(opener().text(), FIGURES))


def test_lines_across_a_drawing_make_no_table():
    leaf = ruled(bars(Leaf(), top=40))
    assert [region.kind for region in regions(leaf)] == ["figure"]


def test_with_a_rule_below_each_row_cells_may_hold_paragraphs():
    leaf = Leaf().rule()
    for _ in range(5):
        leaf.line("Gate", SMALL).gap(-10).text("Used", 4, SMALL, x=150, width=200).gap(-10).rule()
    assert [len(region.rows) for region in regions(leaf)] == [5]


WORDING = [
    "Gate",
    "12",
    "3.5 4.5",
    "w = a",
    "* Burnt",
    "Table 1. Uses",
    CAPTION,
    ". " * 30,
    "and so the text runs on " * 3,
]


@pytest.mark.parametrize("seed", range(40))
def test_no_jumble_of_words_and_strokes_stops_the_reader_or_loses_a_line(seed):
    leaf, pick = Leaf(), random.Random(seed)
    for _ in range(pick.randrange(5, 60)):
        x, y = pick.choice((57, 130, 200, 330)), pick.randrange(70, 250, 5)
        match pick.randrange(6):
            case 0:
                leaf.rule(y, pick.choice((57, x)))
            case 1:
                pick.choice((leaf.path, leaf.image))(x, y, x + pick.randrange(200), y + pick.randrange(90))
            case _:
                leaf.put(pick.choice(WORDING), x, y, pick.choice((SMALL, TEXT)), turned=pick.random() < 0.1)
    assert all(region.box.width > 0 < region.box.height for region in regions(leaf))


def test_a_turned_plate_keeps_its_upright_caption():
    leaf = (
        Leaf()
        .image(20, 60, 450, 400)
        .line("Ford", SMALL, x=200, y=200)
        .put(CAPTION, 25, 300, SMALL, turned=True)
    )
    first, plate = pages_of(opener().text(), leaf)
    passages = analyse(Printed((first, replace(plate, turn=90))), None).passages
    assert [p.lines[0].text for p in passages if p.role == "caption" and p.group] == [CAPTION]
