import pytest

from tests.pdf.prose import BOX, BOX_TEXT, FULL, PARAGRAPH, PLAIN, SERIF, TEXT
from tests.pdf.sheets import (
    AUTHOR,
    BODY,
    CAPTION,
    H2,
    H3,
    LEAD,
    PULL,
    SANS,
    SEMIBOLD,
    SIDEBAR,
    SIDEBAR_TITLE,
    SMALL,
    TITLE,
    Sheet,
    Type,
    outline,
    read,
)


def opener():
    return (
        Sheet()
        .put("Autorin Alpha, Autor Beta", y=41, type=AUTHOR)
        .flow("Die Stadt ", "am Fluss", y=95, type=TITLE)
    )


def text_page():
    return Sheet().flow(*PARAGRAPH)


def test_an_opener_gives_title_and_authors_and_a_lead_stays_in_its_place():
    later = Sheet().flow("Am Ufer", type=H2).gap().flow(*BOX, type=LEAD).gap().flow(*PARAGRAPH)
    result = read(opener(), Sheet().flow(*BOX, type=LEAD, y=120), text_page(), later)
    assert (result.document.title, result.document.authors) == (
        "Die Stadt am Fluss",
        ("Autorin Alpha", "Autor Beta"),
    )
    assert result.outline == [f"lead: {BOX_TEXT}", TEXT, "h2: Am Ufer", f"lead: {BOX_TEXT}", TEXT]
    assert result.document.language == "de"


def test_an_introductions_byline_is_its_author():
    sheet = (
        Sheet()
        .put("Autorin Alpha", type=SIDEBAR)
        .put("Einleitung", y=110, type=Type(SEMIBOLD, 18, 23))
        .flow(*PARAGRAPH, y=186)
    )
    result = read(sheet)
    assert (result.document.authors, result.outline) == (("Autorin Alpha",), [TEXT])


@pytest.mark.parametrize(
    ("x", "y", "type"), [(57, 100, SIDEBAR), (57, 100, SIDEBAR_TITLE), (300, 70, SIDEBAR)]
)
def test_a_byline_at_a_section(x, y, type):
    sheet = Sheet().put("Am Ufer", type=H2).put("Autorin von Alpha", x, y, type).flow(*PARAGRAPH, y=130)
    assert read(text_page(), sheet).outline[1:] == ["h2: Am Ufer", "byline: Autorin von Alpha", TEXT]


def test_a_sidebar_over_two_pages_is_one_aside_after_the_paragraph():
    first = (
        Sheet()
        .flow(*PARAGRAPH[:3])
        .flow("Die Fähre", y=400, x=28, type=SIDEBAR_TITLE)
        .flow(*BOX, x=28, type=SIDEBAR)
    )
    first.flow(BOX[0], "Waren über den Fluss, und an das andere U¬", x=230, y=400, type=SIDEBAR)
    second = Sheet().flow("fer.", x=28, type=SIDEBAR).flow(*PARAGRAPH[1:], y=200)
    blocks = outline(read(first, second).document.blocks, marks=True)
    assert blocks[1] == (
        "aside",
        "h3: [[1]]Die Fähre",
        BOX_TEXT,
        BOX[0] + "Waren über den Fluss, und an das andere Ufer.[[2]]",
    )
    assert len(blocks) == 2


def test_sidebars_far_apart_or_with_titles_stay_apart():
    def box(title):
        return text_page().flow(title, y=400, type=SIDEBAR_TITLE).flow(*BOX, type=SIDEBAR)

    found = read(box("Eins"), box("Zwei"), text_page(), text_page(), box("")).outline
    assert [block for block in found if block[0] == "aside"] == [
        ("aside", "h3: Eins", BOX_TEXT),
        ("aside", "h3: Zwei", BOX_TEXT),
        ("aside", BOX_TEXT),
    ]


def test_a_sidebar_does_not_part_a_heading_from_its_text():
    first = (
        Sheet().put("Am Ufer", type=H2).flow("Die Fähre", y=300, type=SIDEBAR_TITLE).flow(*BOX, type=SIDEBAR)
    )
    assert read(first, text_page()).outline == ["h2: Am Ufer", TEXT, ("aside", "h3: Die Fähre", BOX_TEXT)]


@pytest.mark.parametrize(
    "type",
    [
        Type(SEMIBOLD, 20, 24),
        Type(SEMIBOLD, 16.5, 20),
        Type(SANS, 15, 23),
        Type(SANS, 10, 14),
        Type("Practice-Extrabold", 16, 20),
        PULL,
        H2,
        AUTHOR,
    ],
)
def test_an_excursus_title_is_told_by_its_place(type):
    excursus = (
        Sheet().flow("Das Reich ", "am Fluss", type=type).gap().put("Autorin Alpha", type=SIDEBAR).gap()
    )
    excursus.flow(*BOX, type=SIDEBAR).gap(12).flow("Der Zoll", type=SIDEBAR_TITLE).flow(*BOX, type=SIDEBAR)
    result = read(opener(), text_page(), excursus)
    assert result.outline[1][:4] == ("aside", "h3: Das Reich am Fluss", "byline: Autorin Alpha", BOX_TEXT)
    assert (result.document.title, result.codes) == ("Die Stadt am Fluss", [])


def test_a_heading_within_an_excursus_and_a_byline_above_its_title():
    excursus = (
        Sheet()
        .put("Autorin Alpha", y=50, type=SIDEBAR)
        .put("Das Reich", y=85, type=Type(SEMIBOLD, 20, 24))
        .gap()
    )
    excursus.flow(*BOX, type=SIDEBAR).gap(12).flow("Der Zoll", type=SIDEBAR_TITLE).flow(*BOX, type=SIDEBAR)
    earlier = text_page().flow(*BOX, y=400, type=SIDEBAR)
    assert read(opener(), earlier, excursus).outline[-1] == (
        "aside",
        "h3: Das Reich",
        "byline: Autorin Alpha",
        BOX_TEXT,
        "h4: Der Zoll",
        BOX_TEXT,
    )


def test_a_name_below_a_sidebar_stays_in_it():
    sheet = text_page().flow(*BOX, "", "Autorin Alpha", y=400, type=SIDEBAR)
    assert read(sheet).outline[1] == ("aside", BOX_TEXT, "Autorin Alpha")


def test_a_heading_far_from_a_sidebar_is_no_title():
    heading = Sheet().put("Am Ufer", type=H2)
    assert "h2: Am Ufer" in read(text_page(), heading, Sheet(), Sheet().flow(*BOX, type=SIDEBAR)).outline


@pytest.mark.parametrize("type", [LEAD, H3, SIDEBAR, SMALL, Type(SANS, 3.8, 5), TITLE])
@pytest.mark.parametrize("alone", [True, False])
def test_the_labels_of_a_map_are_dropped(type, alone):
    sheet = text_page().put("Hamburg", 200, 400, type)
    if not alone:
        sheet.put("Rhein", 300, 426, SMALL)
    result = read(text_page(), sheet)
    assert result.dropped[0] == ("label", "Hamburg")
    assert result.codes == (["label-dropped"] if type.size > 8 else [])


def test_a_centred_heading_is_no_label():
    assert (
        read(text_page(), Sheet().put("Am Ufer", 200, type=H3).gap(10).flow(*PARAGRAPH)).outline[1]
        == "h3: Am Ufer"
    )


def test_prose_among_labels_is_dropped_with_a_warning():
    result = read(text_page().flow(*BOX, y=400, type=SMALL))
    assert (len(result.dropped), result.codes) == (3, ["prose-dropped"])


def test_turned_words_are_labels():
    assert read(text_page().put("Tonnen", 200, 400, SIDEBAR, turned=True)).dropped == [("label", "Tonnen")]


def test_foreign_fonts_are_dropped_with_one_warning():
    result = read(
        text_page().flow("Schematifche", "Darftellung", y=400, x=150, type=Type("Helvetica", 9, 20))
    )
    assert (result.dropped, result.codes) == (
        [("foreign-font", "Schematifche"), ("foreign-font", "Darftellung")],
        ["foreign-font"],
    )


def test_an_unknown_size_goes_into_the_body_and_is_reported():
    result = read(text_page().gap().put("Ein Nachsatz", type=Type("Practice-Regular", 13, 16)))
    assert (result.outline, result.codes) == ([TEXT, "Ein Nachsatz"], ["unknown-style"])


def test_a_size_that_drifts_is_the_same_size():
    assert read(
        Sheet().flow(*PARAGRAPH[:2]).flow(*PARAGRAPH[2:], type=Type("Practice-Regular", 10.25, 16))
    ).outline == [TEXT]


def test_a_pull_quote_that_is_not_in_the_text_is_reported():
    result = read(text_page().flow("Nirgends sonst ", "steht dies", y=400, type=PULL))
    assert (result.outline, result.codes) == ([TEXT], ["pull-quote-differs"])


def test_captions_are_dropped_by_the_series_and_kept_for_others():
    assert read(text_page().put("3 Die Brücke.", y=400, type=CAPTION)).dropped == [
        ("caption", "3 Die Brücke.")
    ]
    other = Sheet().flow(*PARAGRAPH, type=SERIF).put("Die Brücke.", y=400, type=Type("Serif-Regular", 7, 9))
    assert read(other, profile=PLAIN).outline == [TEXT, ("figure", "", "Die Brücke.")]


def test_small_print_in_the_middle_of_a_sentence_comes_after_it():
    first = (
        Sheet()
        .flow(*PARAGRAPH, *PARAGRAPH[:3], type=SERIF)
        .put("Gefördert von der Stadt.", y=500, type=Type("Serif-Regular", 8.7, 11))
    )
    first.put("Und vom Land.", y=560, type=Type("Serif-Regular", 12, 14))
    found = read(
        Sheet().flow(*PARAGRAPH, type=SERIF), first, Sheet().flow(*PARAGRAPH[1:], type=SERIF), profile=PLAIN
    ).outline
    assert found[-2:] == ["Gefördert von der Stadt.", "Und vom Land."]


@pytest.mark.parametrize(
    "after", [[], [Sheet().put("Ende", type=Type("Serif-Bold", 14, 18)).gap().flow(*PARAGRAPH, type=SERIF)]]
)
def test_small_print_stays_in_place_where_the_sentence_does_not_go_on(after):
    sheet = (
        Sheet().flow(*PARAGRAPH[:3], type=SERIF).gap().put("Ein Zusatz.", type=Type("Serif-Regular", 8.7, 11))
    )
    assert (
        read(Sheet().flow(*PARAGRAPH, type=SERIF), sheet, *after, profile=PLAIN).outline[2] == "Ein Zusatz."
    )


def test_a_caption_keeps_the_mark_of_its_page_and_a_picture_its_labels():
    picture = Sheet().image(57, 70, 400, 400).put("Rhein", 200, 200, Type("Serif-Regular", 7, 9))
    picture.put("Abb. 1: Die Brücke.", y=415, type=Type("Serif-Regular", 7, 9))
    blocks = read(Sheet().flow(*PARAGRAPH, type=SERIF), picture, profile=PLAIN).document.blocks
    assert outline(blocks, marks=True)[1] == ("figure", "Rhein", "[[2]]Abb. 1: Die Brücke.")


def test_frames_that_lie_across_each_other_are_reported():
    sheet = Sheet().flow(*PARAGRAPH, *PARAGRAPH).flow(*[FULL[:40]] * 6, x=150, y=78, type=LEAD)
    assert "layout-unclear" in read(sheet).codes


def test_a_table_keeps_its_cells():
    sheet = Sheet().flow(*PARAGRAPH, type=SERIF)
    rows = [["Ort", "Jahr", "Zoll"], ["Tor", "1300", "12"], ["Ufer", "1350", "7"], ["Berg", "1400", "33"]]
    for y, row in zip(range(300, 400, 16), rows, strict=False):
        for x, cell in zip((60, 160, 260), row, strict=True):
            sheet.put(cell, x, y, SERIF)
    assert read(sheet, profile=PLAIN).outline[1] == ("table", "", *rows)


def test_a_signature_that_is_most_of_its_line_stays_in_the_sidebar():
    sheet = text_page().flow(*BOX[:2], "kam. {Autorin Alpha}", y=400, type=SIDEBAR)
    assert read(sheet).outline[1][1].endswith("kam. Autorin Alpha")


def test_the_openers_types_further_on_are_heading_and_byline():
    later = (
        Sheet().put("Zweiter Teil", type=TITLE).gap().put("Ein Nachsatz", type=AUTHOR).gap().flow(*PARAGRAPH)
    )
    assert read(opener(), text_page(), later).outline[1:3] == ["h2: Zweiter Teil", "byline: Ein Nachsatz"]


def test_a_translation_in_the_facing_column_follows_the_text():
    def side(words):
        return [words] * 4 + ["Ende."]

    def page():
        left = Sheet().flow(*side("die Stadt ist auf dem Berg und die "), y=130, x=40, type=SERIF)
        return left.flow(*side("the town is on the hill and the "), y=130, x=270, type=SERIF)

    result = read(page(), page(), profile=PLAIN)
    assert ([text[:3] for text in result.outline][::3], "parallel-columns" in result.codes) == (
        ["die", "the"],
        True,
    )


def test_a_heading_alone_on_its_page_and_one_that_is_a_year():
    found = read(Sheet().put("Am Ufer", 200, type=H2), Sheet().put("1900", type=H3).gap(10).flow(*PARAGRAPH))
    alone = read(text_page(), Sheet().put("Am Ufer", 200, type=H2))
    assert (found.outline[:2], alone.outline[1]) == (["h2: Am Ufer", "h3: 1900"], "h2: Am Ufer")


def test_a_title_that_recurs_at_the_top_of_its_pages_is_no_running_head():
    def excursus():
        return Sheet().put("Die Stadt im Bild", type=Type(SANS, 15, 23)).gap().flow(*BOX, type=SIDEBAR)

    found = read(text_page(), excursus(), excursus(), excursus()).outline
    assert [aside[1] for aside in found[1:]] == ["h3: Die Stadt im Bild"] * 3


def test_two_sidebars_side_by_side_keep_their_titles():
    sheet = text_page().flow("Links", y=200, x=28, type=SIDEBAR_TITLE).flow(*BOX, x=28, type=SIDEBAR)
    sheet.flow("Rechts", y=200, x=230, type=SIDEBAR_TITLE).flow(*BOX, x=230, type=SIDEBAR)
    assert read(sheet).outline[1:] == [("aside", "h3: Links", BOX_TEXT), ("aside", "h3: Rechts", BOX_TEXT)]


def test_two_sidebars_of_two_columns_below_each_other():
    sheet = text_page()
    for title, y in (("Oben", 200), ("Unten", 300)):
        sheet.flow(title, y=y, x=28, type=SIDEBAR_TITLE).flow(*BOX[:2], x=28, type=SIDEBAR)
        sheet.flow(BOX[1], f"ging nach {title}.", y=y, x=230, type=SIDEBAR)
    assert [(aside[1], aside[2][-6:]) for aside in read(sheet).outline[1:]] == [
        ("h3: Oben", " Oben."),
        ("h3: Unten", "Unten."),
    ]


def test_a_kept_caption_follows_the_paragraph_that_it_stands_in():
    def sheet(foot, *rest):
        return Sheet().flow(*PARAGRAPH[:3]).gap(60).put(foot, type=CAPTION).gap(60).flow(*rest)

    keep = [{"text": "Ein Bild", "action": "keep"}]
    overleaf = read(sheet("Ein Bild."), Sheet().flow("Brücke prüfen."), corrections=keep)
    below = read(sheet("Ein Bild.", *PARAGRAPH[1:]), corrections=keep)
    assert (overleaf.outline, below.outline[1:]) == ([TEXT, "Ein Bild."], ["Ein Bild."])


@pytest.mark.parametrize("word", ["ging", "Geld"])
def test_a_sidebar_that_starts_below_anothers_end_runs_on_at_the_top_right(word):
    sheet = text_page().flow(*BOX, y=200, x=28, type=SIDEBAR).gap(24)
    sheet.flow("Neu", x=28, type=SIDEBAR_TITLE).flow(*BOX[:2], x=28, type=SIDEBAR)
    sheet.flow(f"{word} immer wieder an die kleine Stadt und ", "an das Land.", y=200, x=230, type=SIDEBAR)
    assert [aside[-1][-9:] for aside in read(sheet).outline[1:]] == ["ie Stadt.", "das Land."]


def test_an_anchor_keeps_its_size_where_the_body_is_smaller():
    lines = *PARAGRAPH[:3], "Brücke prüfen {[3]}."
    assert read(Sheet().flow(*lines, *lines, type=BODY._replace(size=10))).outline[0].endswith("prüfen.")


def test_a_line_that_a_pull_quote_touches_stays_in_the_text():
    sheet = Sheet().flow(*PARAGRAPH, x=150).put("die alte Mauer am", 56, 86, PULL)
    assert read(sheet).outline == [TEXT]
