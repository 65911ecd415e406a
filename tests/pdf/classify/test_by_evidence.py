import pytest

from sgb.pdf.propose.styles import infer
from tests.pdf.journal import (
    BOLD,
    H2,
    ITALIC,
    NAME,
    NAMES,
    SANS,
    SANS_BOLD,
    SMALL,
    TEXT,
    TITLE,
    Leaf,
    main,
    opener,
    overleaf,
    profile_of,
    read,
    roles,
)
from tests.pdf.sheets import Type, analysed

LARGE = Type("Sans-Regular", 12.5, 16)


def role_of(type, *leaves):
    return roles(opener().text(lines=30), *leaves)[type[:2]]


def levels(*headings):
    leaves = [Leaf().text().head(text, type).text() for text, type in headings]
    return [block[:2] for block in overleaf(*leaves) if block != "Text"]


def test_the_types_before_the_text_are_named_for_the_reader():
    found = roles(opener().line("Autorin Alpha", NAMES).gap().line("in May", SANS).gap().head("Walk").text())
    assert [found[type[:2]] for type in (TITLE, NAMES, SANS, H2, TEXT)] == [
        "title",
        "author",
        "front",
        "heading",
        "body",
    ]


def test_a_size_that_drifts_is_one_style():
    styles = profile_of(opener().text(lines=8).text(type=TEXT._replace(size=10.1))).styles
    assert [style.size for style in styles if style.role == "body"] == [(10, 10.1)]


def test_headings_rank_by_size_then_weight():
    assert levels(("One", H2), ("Two", BOLD), ("Three", ITALIC), ("Four", H2)) == ["h2", "h3", "h4", "h2"]


def test_capitals_rank_above_the_same_type_unless_they_are_an_acronym():
    assert levels(("THE FIRST WALK", BOLD), ("Two", BOLD)) == ["h2", "h3"]
    assert levels(("One", H2), ("Two", BOLD), ("NATO", BOLD), ("Three", BOLD)) == ["h2", "h3", "h3", "h3"]


def test_near_the_bodys_size_the_larger_of_two_bolds_is_weightier():
    assert levels(("One", Type("Sans-Bold", 10.5, 12)), ("Two", Type("Sans-Bold", 9.2, 12))) == ["h2", "h3"]


def test_nearly_the_largest_size_is_the_first_level():
    assert levels(("One", H2), ("Two", H2), ("Thanks", Type("Serif-Bold", 12.5, 16))) == ["h2"] * 3


def test_a_line_of_capitals_within_a_paragraph_gets_no_style_of_its_own():
    leaf = opener().text().gap(-12).line("A B C D.")
    assert not any(style.capitals for style in profile_of(leaf).styles)


@pytest.mark.parametrize(
    ("text", "type", "above", "below"),
    [
        ("A whole sentence that is only set in bold for stress.", BOLD, 10, 4),
        ("Close below the text", ITALIC, -8, 4),
        ("in lower case", ITALIC, 10, 4),
        ("Small and light", SANS, 10, 4),
    ],
)
def test_what_is_no_heading(text, type, above, below):
    assert role_of(type, Leaf().text().gap(above).line(text, type).gap(below).text()) == "body"


def test_a_heading_may_open_a_page():
    assert overleaf(Leaf().line("The walk", BOLD).gap(4).text()) == ["h2: The walk", "Text"]


def test_small_names_below_a_heading_are_a_byline():
    assert role_of(SANS, Leaf().head("The walk").gap(8).line("Autorin Alpha", SANS).gap(8).text()) == "byline"


@pytest.mark.parametrize(("end", "role"), [("to its end.", "lead"), ("with no stop", "heading")])
def test_large_sentences_are_a_lead(end, role):
    assert role_of(LARGE, Leaf().text("Lead", 4, LARGE, width=300, end=end).text()) == role


def test_large_type_that_repeats_the_text_is_a_pull_quote():
    words = ("The council paid for", "all of the new roads", "with the bridge toll.")
    assert (
        role_of(LARGE, Leaf().text(end=" ".join(words)).flow(*words, type=LARGE).gap().text()) == "pull-quote"
    )


def test_another_font_that_is_set_in_is_a_quotation():
    assert role_of(SANS, Leaf().text().text("Quoted", 4, SANS, x=80, width=300).text()) == "quote"


@pytest.mark.parametrize("title", [SANS_BOLD, Type("Display-Bold", 12, 14)])
def test_another_font_in_a_width_of_its_own_is_a_sidebar(title):
    leaves = Leaf().head("The toll", title).text("Boxed", 8, SANS, width=200), Leaf().text()
    assert (role_of(SANS, *leaves), role_of(title, *leaves)) == ("sidebar", "sidebar-title")


def test_a_type_of_its_own_at_the_foot_is_that_of_the_notes():
    leaf = Leaf().text(end="to its end.′1′").rule(588, x1=150).line("1 See the map.", SANS, y=600)
    assert role_of(SANS, leaf) == "note"


def test_small_type_with_numbers_that_nothing_cites_is_no_note():
    assert role_of(SMALL, Leaf().text().line("1 pound of salt", SMALL)) == "body"


def test_markers_and_anchors_show_their_own_type():
    leaf = opener()
    for number in range(1, 7):
        leaf.text(end=f"to its end {{[{number}]}}.^{number}^")
    leaf.flow(*(f"{number} See the map." for number in range(1, 7)), y=590, type=SMALL)
    profile = profile_of(leaf)
    assert (profile.marker_font, profile.styles[0].role) == ("Practice-Bold", "figure-anchor")


def bibliography():
    entry = (
        "Alpha, Autorin: A book about the town and all of its many roads, with maps and",
        ">plates, 1900.",
    )
    return Leaf().line("Sources", TITLE).gap().flow(*entry * 6, type=SMALL, indent=12)


def test_a_text_that_hangs_is_a_list_of_entries():
    assert roles(bibliography())[SMALL[:2]] == "entry"


@pytest.mark.parametrize(
    ("second", "appendix"), [(bibliography(), {"title", "entry"}), (opener().text(), set())]
)
def test_a_file_without_the_body_type_is_an_appendix(second, appendix):
    analyses = [analysed(leaf, profile=None) for leaf in (opener().text(lines=30), second)]
    assert {style.role for style in infer(analyses, "series").appendix} == appendix


def columns(left, right, word):
    leaf = Leaf().flow(f"{word} {left}", *[left] * 4, "an end.", type=TEXT)
    return leaf.flow(f"{word} {right}", *[right] * 4, "an end.", x=270, y=70, type=TEXT)


GERMAN, ENGLISH = "und die Stadt ist mit der Zeit", "and the town is of the time"


@pytest.mark.parametrize(("right", "order"), [(ENGLISH, "ABAB"), (GERMAN, "AABB")])
def test_a_translation_beside_the_text_follows_it(right, order):
    found = main(columns(GERMAN, right, "A"), columns(GERMAN, right, "B"), Leaf().text("C"))
    assert "".join(block[0] for block in found) == f"{order}C"


def test_text_that_lies_across_other_text_is_reported():
    leaf = Leaf().text(lines=8).text("Over", 8, SANS._replace(size=9), x=150, y=75)
    assert "layout-unclear" in read(opener().text(lines=30), leaf).codes


def test_tags_vouch_for_a_heading_and_a_quotation():
    leaf = Leaf().text("More").line("Stones and mud").text("Next").text("Said", x=61, width=340).text("Last")
    assert overleaf(leaf)[1:4] != ["h2: Stones and mud", "Next", ("quote", "Said")]
    leaf.tag("H2", 57, 120, 200, 133).tag("BlockQuote", 57, 190, 410, 245)
    assert overleaf(leaf) == ["More", "h2: Stones and mud", "Next", ("quote", "Said"), "Last"]


def test_bookmarks_rank_headings_that_are_set_alike():
    names = "Ways on land", "Paths", "Roads", "Ways on water"
    leaf = Leaf()
    for name in names:
        leaf.head(name).text("More")
    marks = [(level, name, 1) for level, name in zip((1, 2, 2, 1), names, strict=True)]
    found = read(opener().text("First", 20), leaf, bookmarks=marks).outline
    assert found[1::2] == ["h2: Ways on land", "h3: Paths", "h3: Roads", "h2: Ways on water"]


def test_a_heading_in_the_margin_is_read_before_the_text_beside_it():
    first = Leaf().put(NAME, 140, 70, TITLE).gap(10).text("First", 20, x=140)
    leaf = Leaf().text("More", 6, x=140).gap(12)
    y = leaf.y
    leaf.put("Stones", 50, y, H2).text("Next", 6, x=140, y=y).put("Alone", 50, 500, H2)
    assert main(first, leaf)[:4] == ["First", "More", "h2: Stones", "Next"]


def test_small_text_with_a_title_between_two_rules_is_a_sidebar():
    leaf = Leaf().text("More", 8).gap(10).rule().gap(2).line("The toll", SMALL._replace(font="Serif-Bold"))
    leaf.text("Boxed", 6, SMALL).rule().gap(14).text("Last", 8).rule()
    assert overleaf(leaf) == ["More", ("aside", "h3: The toll", "Boxed"), "Last"]


def test_boxes_side_by_side_are_two_sidebars():
    leaf = Leaf().text("More", 8)
    for x, word in ((57, "Left"), (250, "Right")):
        leaf.path(x - 6, 220, x + 160, 320).text(f"{word} and so", 6, SANS, x=x, y=240, width=150)
    assert overleaf(leaf)[1:] == [("aside", "Left"), ("aside", "Right")]


def test_text_on_its_side_is_kept_apart():
    leaf = Leaf().text("More", 20).put("A remark that stands on its side", 440, 300, SMALL, turned=True)
    assert overleaf(leaf) == ["More", ("aside", "A remark that stands on its side")]


def test_a_colon_announces_a_quotation():
    leaf = Leaf().text("More", end="and he said:").text("Said", x=75, width=310).text("Last")
    assert overleaf(leaf) == ["More", ("quote", "Said"), "Last"]


def test_small_text_between_rules_needs_a_title_to_be_a_sidebar():
    leaf = Leaf().text("More", 8).gap(10).rule().text("Small", 6, SMALL).rule().gap(14).text("Last", 8)
    assert overleaf(leaf) == ["More", "Small", "Last"]


def test_a_heading_in_the_margin_may_open_a_page():
    first = Leaf().put(NAME, 140, 70, TITLE).gap(10).text("First", 20, x=140)
    leaf = Leaf().text("More", 6, x=140).put("Stones", 50, 70, H2)
    assert main(first, leaf) == ["First", "h2: Stones", "More"]


def test_the_stop_after_a_run_in_heading_goes_with_it():
    leaf = Leaf().text("More").text("_Stones_. They").text("_Sticks_. These").text("_Mud banks_. Those")
    assert overleaf(leaf)[:3] == ["More", "h2: Stones.", "They"]


def test_colour_alone_may_tell_a_heading():
    leaf = Leaf().text("More").head("Stones and mud.", TEXT._replace(colour=0xCC0000)).text("Last")
    plain = Leaf().text("More").line("Stones and mud", TEXT._replace(colour=0xCC0000)).text("Last")
    assert (overleaf(leaf)[1], overleaf(plain)[1]) == ("Stones and mud.", "h2: Stones and mud")


def test_verses_of_one_length_stay_apart():
    verses = (
        "Shut the sluice and drain the race,",
        "Mud on every hand and face;",
        "When the wheel goes round again",
        "Nobody will thank the men.",
    )
    leaf = Leaf().text("More").flow(*verses, x=80, type=SMALL).gap(12).text("Last")
    [_, quote, _] = read(opener().text("First", 20), leaf).document.blocks[1:]
    assert [(block.kind, block.content) for block in quote.blocks] == [
        ("verse", (verse,)) for verse in verses
    ]


def test_a_margin_that_few_paragraphs_keep_is_no_column_of_other_pages():
    usual = Leaf()
    for _ in range(9):
        usual.text("More", x=140)
    odd = Leaf().text("Odd", x=57).text("More", x=140, y=300).put("A gloss.", 57, 300, SMALL)
    last = Leaf().text("Last", x=140).put("A gloss.", 57, 82, SMALL)
    first = Leaf().put(NAME, 140, 70, TITLE).gap(10).text("First", 20, x=140)
    assert main(first, usual, Leaf(), odd, Leaf(), last)[-2:] == ["Last", ("aside", "A gloss.")]


def test_the_random_letters_before_a_font_s_name_make_no_other_font():
    other = TEXT._replace(font="FthqwfTscbxzSerif-Regular")
    assert (
        overleaf(Leaf().text("More").line("The council said that", other).text("Last"))[1]
        == "The council said that"
    )


def test_the_rest_of_an_entry_is_no_quotation():
    first = "Alpha, Writer. Ways over water and those who kept them in good repair."
    rest = ["Second edition with a table of all the tolls and all the fares"] * 2
    blocks = overleaf(Leaf().text("More").line(first).flow(*rest, "in the valley.", x=75, type=TEXT))
    assert "quote" not in [block[0] for block in blocks]


def test_the_name_of_a_section_is_no_author():
    leaf = opener().line("Quellen- und Literaturverzeichnis", H2).gap(10).text("First", 20)
    assert read(leaf).document.authors == ()


def test_a_gloss_in_the_margin_of_the_first_page_stays_with_its_paragraph():
    first = Leaf().put(NAME, 140, 70, TITLE).gap(10).text("First", 20, x=140).put("On fords", 50, 104, SMALL)
    second = Leaf().text("More", 20, x=140).put("On ferries", 50, 70, SMALL)
    assert main(first, second) == ["First", ("aside", "On fords"), "More", ("aside", "On ferries")]


def test_a_list_of_short_items_nests_and_returns():
    leaf = (
        Leaf()
        .text("More")
        .flow("1) Grants.", ">a) Old", ">b) New", "2) Suits.", ">a) Won", "3) Tolls.", type=TEXT, indent=13)
    )
    assert overleaf(leaf)[1] == (
        *("entries", "1) Grants.", ("entries", "a) Old", "b) New")),
        *("2) Suits.", ("entries", "a) Won"), "3) Tolls."),
    )


def test_a_dash_before_a_number_may_be_a_minus_and_stays():
    leaf = (
        Leaf()
        .text("More")
        .flow("– 5 degrees in May", "– 12 degrees in June", "– 3 degrees in July", type=TEXT)
    )
    assert overleaf(leaf)[1][1:3] == ("– 5 degrees in May", "– 12 degrees in June")


UNFINISHED = "and it goes on and on until the line is full and so is the page, and"


def test_a_sentence_stays_whole_past_a_heading_at_the_turn_of_the_page():
    blocks = overleaf(Leaf().text("More", 30, end=UNFINISHED), Leaf().head("Ways on land").text("overleaf"))
    assert blocks == ["More", "h2: Ways on land"]


def test_a_paragraph_that_is_set_in_is_no_quotation_if_it_goes_on_in_the_text():
    leaf = Leaf().text("More", 20).text("Next", x=75, width=330, end=UNFINISHED[:66])
    assert overleaf(leaf, Leaf().text("overleaf")) == ["More", "Next"]


def test_the_first_line_of_a_passage_in_italics_is_no_heading_at_the_foot():
    leaf = Leaf().text("More", 20).line(f"Said {UNFINISHED[4:]}", ITALIC._replace(font="Sans-Italic"))
    [_, passage] = overleaf(leaf, Leaf().text("overleaf", type=ITALIC._replace(font="Sans-Italic")))
    assert passage.startswith("*Said")
