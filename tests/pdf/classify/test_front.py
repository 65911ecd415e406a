import pytest

from sgb.pdf.classify.names import author_lines, authors_in
from sgb.pdf.styles.profile import Profile
from tests.pdf import sheets
from tests.pdf.journal import (
    BOLD,
    H2,
    ITALIC,
    NAME,
    NAMES,
    SANS,
    SMALL,
    TEXT,
    TITLE,
    Leaf,
    main,
    opener,
    read,
    short,
)
from tests.pdf.sheets import Type

MASTHEAD = Type("Sans-Regular", 30, 36)
PAIR = ["Autorin Alpha", "Autor Beta"]


def parts(*leaves, **brief):
    document = read(*leaves, **brief).document
    return short(document.front), short(document.abstract), short(document.blocks)


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        (["Autorin Alpha and Autor Beta"], PAIR),
        (["Autorin Alpha′1,2 ′and Autor Beta′†′"], PAIR),
        (["Autorin Alpha1, Autor Beta 2"], PAIR),
        (["Autorin Alpha 0000-0000-0000-000X", "Autor Beta"], PAIR),
        (["Autorin Alpha, Autor", "Beta"], PAIR),
        (["von Autorin Alpha · Autor Beta"], PAIR),
        (["Alpha, Autorin"], PAIR[:1]),
        ([", ".join(PAIR * 10)], PAIR * 10),
        (["Original Article"], []),
        (["Nummer 12 Januar 2001"], []),
        (["Ein Heft von"], []),
        (["Autorin Alpha", "2021"], []),
    ],
)
def test_names(lines, names):
    assert authors_in(Leaf().flow(*lines, type=NAMES).page(0).lines) == names


def test_words_on_their_side_are_no_authors():
    assert author_lines(Leaf().put("Autorin Alpha", turned=True).page(0).lines) == 0


def test_title_authors_and_the_rest_go_into_the_header():
    leaf = opener().flow("Autorin Alpha", "translated in 2021", type=NAMES).gap().line("Nord Kolleg", SANS)
    document = read(leaf.gap().text()).document
    assert (document.title, document.authors) == (NAME, ("Autorin Alpha",))
    assert (short(document.front), short(document.blocks)) == (
        ["Autorin Alpha translated in 2021", "Nord Kolleg"],
        ["Text"],
    )


@pytest.mark.parametrize("above", [True, False])
def test_the_title_stands_by_the_authors_though_the_masthead_is_larger(above):
    leaf = Leaf().line("Notes on many things", MASTHEAD if not above else SANS).gap(70)
    steps = [(NAME, TITLE), ("Autorin Alpha", NAMES)]
    for text, type in reversed(steps) if above else steps:
        leaf.line(text, type).gap(10)
    document = read(leaf.text()).document
    assert (document.title, document.authors) == (NAME, ("Autorin Alpha",))


def test_a_sections_name_above_the_authors_is_not_their_title():
    leaf = Leaf().line("Essays", MASTHEAD).gap(40).line("Autorin Alpha", NAMES).gap(10).line(NAME, TITLE)
    assert read(leaf.gap().text()).document.title == NAME


def test_a_subtitle_may_stand_between_title_and_authors():
    document = read(
        opener().line("A walk in six parts", H2).gap().line("Autorin Alpha", NAMES).gap().text()
    ).document
    assert (document.title, short(document.front)) == (NAME, ["A walk in six parts"])


def test_the_files_own_title_outranks_a_masthead():
    leaf = Leaf().line("Notes on many things", MASTHEAD).gap().line(NAME, TITLE).gap().text()
    assert read(leaf, title=NAME).document.title == NAME


def test_a_title_of_one_word_is_not_outranked_by_the_first_heading():
    document = read(Leaf().line("Ways", TITLE).gap(30).head("The first of the walks").text()).document
    assert (document.title, short(document.blocks)) == ("Ways", ["h2: The first of the walks", "Text"])


def test_a_bold_title_in_the_bodys_size_is_told_by_its_authors():
    leaf = Leaf().line(NAME, BOLD).gap().line("AUTORIN ALPHA", SMALL).gap().text().head("Back", BOLD).text()
    assert read(leaf).document.title == NAME


def test_names_alone_make_no_title():
    assert parts(Leaf().line("Autorin Alpha", SMALL).gap().text()) == (["Autorin Alpha"], [], ["Text"])


def test_a_title_may_be_set_like_the_headings():
    document = read(Leaf().head("The walk").text().head("The way back").text()).document
    assert (document.title, short(document.blocks)) == ("The walk", ["Text", "h2: The way back", "Text"])


def with_profile(leaf):
    styles = [("title", TITLE), ("author", NAMES), ("heading", H2), ("subheading", BOLD), ("body", TEXT)]
    profile = Profile(styles=[{"role": role, "font": t.font, "size": str(t.size)} for role, t in styles])
    return short(sheets.read(leaf, profile=profile).document.blocks)


def test_a_title_type_that_recurs_heads_the_text():
    leaf = opener().text().line("Second part", TITLE).gap().line("Autor Beta", NAMES).gap().text()
    assert with_profile(leaf) == ["Text", "h2: Second part", "Autor Beta", "Text"]


def test_names_in_a_heading_type_that_stands_only_before_the_text_are_no_heading():
    leaf = opener().gap().head("Autorin Alpha", BOLD).head("The walk").text()
    assert with_profile(leaf) == ["h2: The walk", "Text"]


@pytest.mark.parametrize("label", ["Abstract", "A B S T R A C T", "Author summary", "Résumé"])
def test_an_abstract_in_the_bodys_type_runs_to_the_first_heading(label):
    leaf = opener().head(label).text("One").text("Two").head("The walk").text().head("The way back").text()
    assert parts(leaf)[1:] == (
        [f"h2: {label}", "One", "Two"],
        ["h2: The walk", "Text", "h2: The way back", "Text"],
    )


def test_without_a_heading_after_it_an_abstract_is_one_paragraph():
    assert parts(opener().text("Abstract. One").text("Two").text()) == (
        [],
        ["Abstract. One"],
        ["Two", "Text"],
    )


def test_an_abstract_has_parts_with_run_in_labels_and_ends_with_its_keywords():
    leaf = (
        opener().head("Abstract").text("Aims: one").text("Results: two").line("Keywords: town").gap().text()
    )
    assert parts(leaf)[1:] == (["h2: Abstract", "Aims: one", "Results: two", "Keywords: town"], ["Text"])


@pytest.mark.parametrize(("heading", "type"), [("Sources", H2), ("Aims", BOLD)])
def test_a_structured_abstract_ends_at_another_type_or_where_its_headings_start_again(heading, type):
    leaf = opener().head("Abstract").head("Aims", BOLD).text("One").head("Results", BOLD).text("Two")
    _, abstract, text = parts(leaf.head(heading, type).text())
    assert ([part.strip("_") for part in abstract], text) == (
        ["h2: Abstract", "Aims", "One", "Results", "Two"],
        [f"h2: {heading}", "Text"],
    )


def test_an_abstract_may_be_read_on_to_the_next_column():
    leaf = opener().text("Abstract. One", width=190, end="and to the").text("next", x=270, y=104, width=190)
    assert parts(leaf, Leaf().text(lines=12))[2] == ["Text"]


def test_a_structured_abstract_ends_at_its_keywords():
    leaf = opener().head("Abstract").head("Aims", BOLD).text("One").line("Keywords: town").gap().text()
    assert parts(leaf)[2] == ["Text"]


def test_a_label_does_not_take_the_whole_text():
    assert main(opener().head("Abstract").head("Aims", BOLD).text().text()) == ["h2: Aims", "Text", "Text"]


def test_a_label_without_an_abstract_leaves_the_introduction_alone():
    assert main(opener().head("Abstract").gap().head("1 Introduction").text()) == [
        "h2: 1 Introduction",
        "Text",
    ]


@pytest.mark.parametrize("setting", [{"type": ITALIC}, {"width": 420}, {"x": 90, "width": 280}])
def test_an_abstract_without_a_label_is_set_otherwise_than_the_text(setting):
    _, abstract, text = parts(opener().text("One", 5, **setting).head("1 Introduction").text(lines=12))
    assert (len(abstract), text) == (1, ["h2: 1 Introduction", "Text"])


def test_an_opening_paragraph_is_no_abstract():
    assert main(opener().text("One").head("1 The walk").text()) == ["One", "h2: 1 The walk", "Text"]


def test_an_epigraph_is_no_abstract():
    leaf = opener().text("One", type=ITALIC, x=90, width=280).head("1 The walk").text(lines=12)
    assert parts(leaf)[1] == []


def test_an_epigraph_below_the_first_heading_belongs_to_the_text():
    leaf = opener().gap().head("1 The walk").line("Go on.", SMALL).gap().text().head("2 The way back").text()
    assert main(leaf)[:3] == ["h2: 1 The walk", "Go on.", "Text"]


def test_a_byline_in_a_headings_type_is_no_heading():
    leaf = opener().gap().line("Autorin Alpha", H2).gap().line("Nord Kolleg, 2021", SANS).gap().text()
    assert main(leaf) == ["Text"]


def test_how_to_cite_is_not_the_first_paragraph():
    front, _, text = parts(opener().line("_How to cite:_ as a walk in the town, with its year.").gap().text())
    assert (len(front), text) == (1, ["Text"])


def test_small_print_below_and_beside_the_first_page_goes_into_the_header():
    leaf = (
        opener()
        .text(lines=8)
        .line("Received in May", SMALL, y=600)
        .line("Funded", SANS._replace(size=7), x=440, y=130)
    )
    front, _, text = parts(leaf, Leaf().text("More"))
    assert (sorted(front), text) == (["Funded", "Received in May"], ["Text", "More"])


def test_a_quotation_at_the_foot_of_the_first_page_stays():
    leaf = opener().text(lines=8).text("Quoted", type=SMALL, x=80, width=300)
    assert parts(leaf, Leaf().text("More")) == ([], [], ["Text", ("quote", "Quoted"), "More"])


def cover(**paper):
    return Leaf(**paper).line("https://example.org/cite", SANS)


@pytest.mark.parametrize("sheet", [cover().line(NAME, SANS), cover(width=595, height=842)])
def test_a_cover_sheet_repeats_the_title_or_has_other_paper(sheet):
    result = read(sheet, opener().text(lines=8))
    assert (result.dropped[0], result.document.title) == (("cover-sheet", "https://example.org/cite"), NAME)


def test_a_first_page_in_the_texts_type_is_no_cover():
    assert read(cover().line(NAME, SANS).gap().text(lines=8), opener().text(lines=8)).dropped == []


def test_a_file_of_only_a_picture_and_its_caption_keeps_them():
    leaf = Leaf().image(57, 200, 400, 500).line("Figure 1. The town", SMALL, y=515)
    assert parts(leaf) == ([], [], [("figure", "", "Figure 1. The town")])


def test_long_italics_before_the_text_are_its_abstract():
    document = read(opener().text("Summed", 9, ITALIC).text("First", 20)).document
    assert (len(document.abstract), short(document.blocks)) == (1, ["First"])


def test_prose_before_the_keywords_is_the_abstract():
    document = read(
        opener().text("Summed", 5).line("Keywords: ways, tolls").gap(12).text("First", 20)
    ).document
    assert (short(document.abstract), short(document.blocks)) == (
        ["Summed", "Keywords: ways, tolls"],
        ["First"],
    )


def test_a_list_of_contents_opens_the_text():
    leaf = Leaf().head("Contents").flow("The Ford 3", "The Ferry 5", "The Bridge 7", type=TEXT)
    assert short(read(opener(), leaf, Leaf().text("First", 20)).document.blocks)[-2:] == [
        ("contents", "The Ford 3", "The Ferry 5", "The Bridge 7"),
        "First",
    ]


def test_a_summary_that_is_set_like_the_sections_is_the_first_of_them():
    leaf = opener().head("Summary").text("Summed", 8).head("Stones and mud").text("Next", 12)
    assert main(leaf) == ["h2: Summary", "Summed", "h2: Stones and mud", "Next"]


def test_a_title_keeps_its_raised_and_lowered_digits():
    leaf = Leaf().line("Towns of 10′5′ people and CO~2~", TITLE).gap(10).text("First", 20)
    assert read(leaf).document.title == "Towns of 10⁵ people and CO₂"


@pytest.mark.parametrize(
    ("byline", "again"),
    [
        ("Writer Alpha and Writer Beta", False),
        ("Writer Alpha, PhD", True),
        ("Writer Alpha′1′, Writer Beta′2′", True),
    ],
)
def test_a_byline_that_holds_more_than_names_is_also_given_as_printed(byline, again):
    document = read(opener().line(byline, NAMES).gap(10).text("First", 20)).document
    assert (document.authors[0], short(document.front)) == ("Writer Alpha", [byline] * again)
