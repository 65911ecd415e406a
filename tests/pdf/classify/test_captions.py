import pytest

from tests.pdf import sheets
from tests.pdf.journal import (
    BOLD,
    ITALIC,
    SANS,
    SANS_BOLD,
    SMALL,
    TEXT,
    Leaf,
    opener,
    overleaf,
    read,
)
from tests.pdf.layout.regions import (
    CAPTION,
    WORDS,
    after_opener,
    figures,
    kinds,
    notes_of,
    photo,
    ruled,
)


@pytest.mark.parametrize(
    ("text", "type"),
    [(CAPTION, TEXT), ("F I G U R E 2 Town", TEXT), ("Fig. S1 | Town", TEXT), ("The town", SMALL)],
)
def test_a_caption_is_numbered_or_small(text, type):
    assert kinds(photo().line(text, type, y=215).gap().text()) == [[text], "Text"]


def test_a_caption_may_be_in_italics():
    assert kinds(photo().line("The town", ITALIC, y=215).gap().text()) == [["*The town*"], "Text"]


@pytest.mark.parametrize("start", ["Figure 1 shows", "Text"])
def test_the_text_below_a_picture_is_no_caption(start):
    assert kinds(photo().text(start, y=215)) == [[""], start]


def test_small_type_that_goes_on_with_a_sentence_is_no_caption():
    assert figures(photo().line("of the town.", SMALL, y=215))[0][2] == 0


def test_a_footnote_below_a_picture_is_no_caption():
    leaf = Leaf().text(end="to its end.^1^").image(57, 130, 300, 200).line("1 See the map.", SMALL, y=225)
    assert read(opener().text(lines=20), leaf).notes == ["1 See the map."]


def test_a_long_caption_goes_on_in_its_own_size():
    leaf = photo().line(CAPTION, SMALL, y=215).line("(A) North", SMALL).line("(B) South", SMALL)
    assert figures(leaf.gap(6).text("More", 9, SMALL))[0][2] == 12


def test_a_caption_between_two_pictures_is_for_the_one_above():
    leaf = photo().line(CAPTION, SMALL, y=218).image(57, 228, 300, 400)
    assert kinds(leaf) == [[CAPTION], [""]]


def test_a_caption_far_from_all_pictures_names_none():
    assert kinds(photo().line(CAPTION, y=400)) == [[""], CAPTION]


@pytest.mark.parametrize(
    ("start", "rest", "caption"),
    [
        ([], CAPTION, CAPTION),
        ([CAPTION], "Figure 1 continued", f"{CAPTION} Figure 1 continued"),
        ([CAPTION], "Figure 2. Roads", CAPTION),
    ],
)
def test_a_caption_may_stand_or_go_on_overleaf(start, rest, caption):
    leaves = photo().flow(*start, y=215, type=SMALL), Leaf().line(rest, SMALL, y=90).gap().text()
    assert overleaf(*leaves)[0] == ("figure", "", caption)


@pytest.mark.parametrize("text", ["Figure-1: The town", "Supplementary Figure 1. Town", "map 1\tthe town"])
def test_a_captions_number_has_many_forms(text):
    assert kinds(photo().line(text, y=215).gap().text()) == [[" ".join(text.split())], "Text"]


def test_captions_above_their_pictures_each_get_their_own():
    leaf = Leaf().line(CAPTION, SMALL).image(57, 90, 300, 200)
    leaf.line("Figure 2. Roads", SMALL, y=210).image(57, 230, 300, 400)
    assert [(box[1], lines) for box, _, lines in figures(leaf)] == [(90, 1), (230, 1)]


def test_a_caption_may_be_given_in_two_languages():
    leaf = photo().line(CAPTION + ".", SANS_BOLD, y=215).line("Figura 1. A cidade", SANS)
    assert figures(leaf) == [((57, 60, 300, 200), [], 2)]


def test_a_caption_goes_on_at_double_spacing():
    first = "Figure 1. The town, with its gates, its bridges and"
    leaf = Leaf().line(first, BOLD).line("its markets", BOLD, y=94).image(57, 120, 300, 260)
    assert figures(leaf) == [((57, 120, 300, 260), [], 2)]


def test_a_paragraph_close_below_a_caption_is_text():
    leaf = photo().line("Figure 1. The town.", BOLD, y=215).text()
    assert kinds(leaf)[1:] == ["Text"]


def test_a_figures_source_and_legend_are_part_of_its_caption():
    leaf = photo().line(CAPTION, SMALL, y=215).line("Seen from the north", SMALL, y=233)
    leaf.line("Source: the archive", SMALL, y=255)
    assert kinds(leaf) == [[f"{CAPTION} Seen from the north Source: the archive"]]


def test_a_caption_without_a_number_may_change_its_type():
    leaf = photo().line("The town", SANS_BOLD, y=215).line("Seen from the north", SANS)
    assert figures(leaf)[0][2] == 2


@pytest.mark.parametrize(("lines", "width"), [(12, 100), (4, 350)])
def test_an_imprint_below_a_logo_is_no_caption(lines, width):
    leaf = Leaf().image(57, 60, 137, 140).text("Printed", lines, SMALL, y=152, width=width)
    assert figures(leaf)[0][2] == 0


def test_a_line_that_goes_on_with_a_citation_is_no_caption():
    leaf = photo().text(type=SMALL, y=300, end="p. 61,").gap(-12).line("Fig. 10.", SANS_BOLD)
    assert "caption" not in {line.role for line in after_opener(leaf).lines}


@pytest.mark.parametrize("type", [SMALL, SANS._replace(size=10, leading=12)])
def test_notes_that_a_table_cites_are_its_own(type):
    leaf = ruled(Leaf().text(lines=40), ("Place|Use′1′|Owner′2′", *WORDS[1:])).gap(4)
    leaf.flow("′1′ In the year of the fire.", "′2′ As the deeds have it.", type=type)
    assert notes_of(leaf) == ["′1′ In the year of the fire.", "′2′ As the deeds have it."]


def test_a_tables_cited_note_may_follow_another_remark():
    leaf = ruled(Leaf().text(lines=40), ("Place|Use′1′|Owner", *WORDS[1:])).gap(4)
    assert notes_of(leaf.flow("All in stone", "′1′ In 1850", type=SMALL)) == ["All in stone", "′1′ In 1850"]


def test_small_type_below_a_table_is_its_note():
    assert notes_of(ruled(Leaf()).gap(4).line("n.k. is not known", SMALL)) == ["n.k. is not known"]


def test_a_captions_words_may_stand_apart_from_its_number():
    leaf = photo().line("Figure 1", SANS_BOLD, y=215).line("The town", SMALL, x=105, y=215)
    assert kinds(leaf) == [["_Figure 1_ The town"]]


def test_a_profile_tells_a_caption_by_its_type():
    page = sheets.Sheet().image(57, 60, 300, 200).put("The town", y=215, type=sheets.CAPTION)
    analysis = sheets.analysed(page.flow("The text goes on below the picture.", y=260))
    [caption] = [passage for passage in analysis.passages if passage.role == "caption"]
    assert caption.group == analysis.regions[0].id
