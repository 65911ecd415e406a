import pytest

from tests.pdf import journal
from tests.pdf.prose import FULL, FULL_END, PARAGRAPH, PLAIN, SERIF, SERIF_BOLD, SERIF_LARGE, TEXT
from tests.pdf.sheets import CAPTION, H2, H3, LEAD, PULL, Sheet, Type, outline, read

INDENTED = (">" + FULL[:60].rstrip() + " ", *PARAGRAPH[1:])


def starts(*sheets, **options):
    return [block[:12] if isinstance(block, str) else block[0] for block in read(*sheets, **options).outline]


def test_an_indent_starts_a_paragraph():
    assert starts(Sheet().flow(*PARAGRAPH, *INDENTED, *INDENTED)) == ["Der Rat der "] * 3


def test_an_indent_counts_after_a_full_line_and_a_full_stop_does_not():
    sheet = Sheet().flow(
        *PARAGRAPH, *INDENTED[:1], FULL_END, FULL, FULL_END, ">Neu ist dies, " + FULL[:46], "und das."
    )
    assert starts(sheet) == ["Der Rat der ", "Der Rat der ", "Neu ist dies"]


def test_a_paragraph_of_one_full_line():
    sheet = Sheet().flow(*PARAGRAPH, ">Eins " + FULL_END[10:], ">Zwei " + FULL[10:], "und Schluss.")
    assert starts(sheet) == ["Der Rat der ", "Eins Stadt l"[:5] + FULL_END[10:17], "Zwei " + FULL[10:17]]


def test_a_paragraph_runs_on_past_a_picture_page_and_the_facing_margin():
    first = Sheet().flow(FULL, FULL.lower(), FULL.lower(), FULL.lower()[:-5] + " Brü¬").folio(10)
    picture = Sheet().flow("3 Die Brücke um 1900, von Süden her gesehen.", type=CAPTION, y=600).folio(11)
    last = Sheet().flow("cke " + FULL.lower()[:60], *PARAGRAPH[1:], x=113).folio(12)
    (paragraph,) = outline(read(first, picture, last).document.blocks, marks=True)
    assert paragraph.startswith("[[10]]Der Rat")
    assert " Brücke [[11]][[12]]der rat" in paragraph


def test_a_page_mark_waits_for_the_end_of_a_word_that_fills_a_line():
    first = Sheet().flow(FULL, FULL.lower()[:-5] + " Brü¬")
    (paragraph,) = outline(
        read(first, Sheet().flow("*cken*bau¬", "meister kam.")).document.blocks, marks=True
    )
    assert paragraph.endswith("Brü*cken*baumeister [[2]]kam.")


def test_pages_without_text_at_the_end_keep_their_marks():
    blocks = read(Sheet().flow(*PARAGRAPH), Sheet().flow("1 Ein Bild.", type=CAPTION)).document.blocks
    assert outline(blocks, marks=True)[-1] == "[[2]]"


def test_text_runs_round_a_pull_quote_and_a_paragraph_starts_beside_it():
    narrow = FULL.lower()[:54] + " "
    sheet = Sheet().flow(*PARAGRAPH, *INDENTED[:2], ">>" + narrow, ">>" + narrow, ">>zu Ende.", indent=30)
    sheet.flow(">>>Neu " + narrow[:44], ">>" + narrow, *PARAGRAPH[2:], indent=30)
    sheet.flow("die alte ", "Mauer am ", "Fluss", type=PULL, x=20, y=170)
    result = read(sheet)
    assert [text[:7] for text in result.outline] == ["Der Rat", "Der Rat", "Neu der"]
    assert {role for role, _ in result.dropped} == {"pull-quote"}
    assert result.codes == []


def test_a_column_narrowed_on_the_right_ends_no_paragraph():
    narrow = [
        "Der Rat liess die Mauer am Fluss unter¬",
        "suchen und die Brücke am Fluss prüfen.",
        "Dann liess er auch die Tore am Berg be¬",
    ]
    assert (
        len(starts(Sheet().flow(*PARAGRAPH[:3], *narrow, "wachen " + FULL[:58], *PARAGRAPH[1:], *INDENTED)))
        == 2
    )


def test_a_paragraph_goes_on_below_a_picture():
    assert len(starts(Sheet().flow(*PARAGRAPH[:3]).gap(200).flow(*PARAGRAPH[:2], "Ende."))) == 1


@pytest.mark.parametrize("space", [" ", ""])
def test_a_short_last_line_parts_leads(space):
    lines = [
        FULL[:56] + space,
        FULL[:52] + " und" + space,
        "Das ist kurz.",
        FULL[:56] + space,
        FULL[:56] + space,
        "Ende.",
    ]
    assert [text[-9:] for text in read(Sheet().flow(*lines, type=LEAD)).outline] == [
        "ist kurz.",
        " Ende.".rjust(9, "#").replace("###", FULL[:56].rstrip()[-3:]),
    ]


def test_a_missing_space_parts_unindented_paragraphs_whose_last_line_is_full():
    assert len(starts(Sheet().flow(*PARAGRAPH[:3], FULL_END.rstrip(), *PARAGRAPH, type=LEAD))) == 2


def test_a_line_that_ends_in_a_space_must_be_plainly_short():
    ragged = FULL[:50] + " lang. "
    assert (
        len(
            starts(
                Sheet().flow(FULL, FULL.lower()[:62], ragged, "Verwaltung " + FULL[:50], "und so.", type=LEAD)
            )
        )
        == 1
    )


def test_a_doubtful_break_is_reported():
    lines = [
        line.rstrip()
        for line in (FULL, FULL.lower()[:60], FULL[:48] + " lang.", "Er " + FULL[:57], "und so.")
    ]
    result = read(Sheet().flow(*lines, type=LEAD))
    assert (len(result.outline), result.codes) == (2, ["break-guessed"])
    assert result.findings[0].correction.endswith('action: "join"}')


def test_space_parts_paragraphs():
    sheet = Sheet().flow(
        *PARAGRAPH, "", *PARAGRAPH, "", FULL, FULL_END.rstrip(), FULL, FULL_END, "", *PARAGRAPH, type=SERIF
    )
    assert len(starts(sheet, profile=PLAIN)) == 4


def test_a_line_opened_up_for_a_superscript_is_no_gap():
    sheet = (
        Sheet()
        .flow(*PARAGRAPH[:3], type=SERIF)
        .gap(4)
        .flow("Fläche von 3 m′2′ " + FULL[:48], *PARAGRAPH[1:], type=SERIF)
    )
    assert len(starts(sheet, profile=PLAIN)) == 1


def test_in_justified_text_any_short_line_ends_a_paragraph():
    lines = [line.rstrip() for line in (*PARAGRAPH, FULL, FULL.lower(), FULL_END, FULL, "Ende.")]
    assert len(starts(Sheet().flow(*lines, right=400, type=SERIF), profile=PLAIN)) == 2


def test_verse_keeps_its_lines():
    sheet = Sheet().flow(
        *PARAGRAPH[:3], "und sang:", "Am Fluss steht ein Haus", "Da schaut wer heraus", *INDENTED
    )
    assert starts(sheet)[1:3] == ["Am Fluss ste", "Da schaut we"]


def test_verse_that_is_set_in_keeps_its_lines_whatever_their_case():
    sheet = Sheet().flow(
        *PARAGRAPH, ">Am Fluss steht ein Haus mit einem Tor,", ">da schaut wer heraus", *INDENTED
    )
    assert starts(sheet)[1:3] == ["Am Fluss ste", "da schaut we"]


def test_a_stanza_between_gaps_keeps_its_lines():
    stanza = [
        "Am Fluss ein Haus,",
        "da schaut wer raus",
        "Und singt den ganzen lieben Tag,",
        "was er mag",
        "Am Fluss.",
    ]
    sheet = Sheet().flow(*PARAGRAPH, "", *(">" + line for line in stanza), "", *PARAGRAPH)
    assert read(sheet).outline[1:-1] == [("quote", *stanza)]


def test_a_wrapped_address_ends_no_paragraph():
    sheet = Sheet().flow(*PARAGRAPH[:3], "siehe https://www.example.", "org/sehr/lang/und/so am Ende.")
    assert len(starts(sheet)) == 1


def test_each_address_in_a_list_is_a_paragraph():
    addresses = [f"https://www.example.org/ein/sehr/langer/weg/zur/{name}" for name in ("stadt", "burg")]
    result = read(Sheet().flow(*PARAGRAPH, "", *addresses, type=SERIF), profile=PLAIN)
    assert (result.outline[1:], result.codes) == ([f"<{address}|{address}>" for address in addresses], [])


def test_a_page_with_the_facing_pages_margin_is_no_quotation():
    lines = [FULL, FULL, FULL, "und Ende."] * 6
    sheets = [Sheet().flow(*lines, x=x, right=440 + 2 * n) for n, x in enumerate((57, 70, 57, 70, 70))]
    assert {type(block) for block in read(*sheets).outline} == {str}


def test_a_block_quotation():
    quote = [">" + FULL[:55], ">" + FULL.lower()[:55], ">so sagte er."]
    sheet = (
        Sheet()
        .flow(*PARAGRAPH, "", *quote, "", *PARAGRAPH, "", type=SERIF)
        .flow(*PARAGRAPH, type=Type("Serif-Regular", 9.4, 14))
    )
    assert starts(sheet, profile=PLAIN) == ["Der Rat der ", "quote", "Der Rat der ", "quote"]


def test_a_justified_quotation_with_a_first_line_indent_is_one_paragraph():
    sheet = Sheet().flow(*PARAGRAPH, "", type=SERIF, right=400).put(FULL[:44], 100, type=SERIF, right=350)
    sheet.put(FULL[:48], 80, type=SERIF, right=350).put("so sagte er.", 80, type=SERIF)
    assert [len(block) for block in read(sheet, profile=PLAIN).outline[1:]] == [2]


def test_a_paragraph_that_starts_in_mid_sentence_is_reported():
    result = read(
        Sheet()
        .flow(*PARAGRAPH, "", "", *PARAGRAPH[1:], *INDENTED)
        .flow(*PARAGRAPH[:1])
        .flow("Titel", type=H3)
        .flow(*PARAGRAPH[1:])
    )
    assert "broken-sentence" in result.codes


def test_headings_wrap_and_a_subheading_stays_in_its_place():
    sheet = Sheet().flow("Die Mauer und die Ver¬", "waltung", type=H2).gap().flow(*PARAGRAPH).gap(8)
    sheet.flow("Tore und *Türme*", type=H3).gap(10).flow(*PARAGRAPH)
    assert read(sheet).outline == ["h2: Die Mauer und die Verwaltung", TEXT, "h3: Tore und *Türme*", TEXT]


def test_equal_headings_get_ids_of_their_own():
    sheets = [Sheet().flow("Über den Fluss", type=H2).gap(10 * n).flow(*PARAGRAPH) for n in (1, 2)]
    assert [block.id for block in read(*sheets).document.blocks[::2]] == [
        "s-uber-den-fluss",
        "s-uber-den-fluss--2",
    ]


def test_a_number_sets_a_headings_level():
    sheet = (
        Sheet()
        .flow(*PARAGRAPH, "", type=SERIF)
        .flow("2 Quellen", "2.1 Briefe", type=SERIF_LARGE)
        .flow("", *PARAGRAPH, type=SERIF)
    )
    assert read(sheet, profile=PLAIN).outline[1:3] == ["h2: 2 Quellen", "h3: 2.1 Briefe"]


@pytest.mark.parametrize(
    ("numbers", "levels"),
    [
        ("I. 1. 2. a) b) II. 1.", "2334423"),
        ("A. I. 1. B.", "2342"),
        ("1. 2. A. B. 3.", "22332"),
        ("1 1.1 1.1.1 1.2 2", "23432"),
        ("G. H. I. J.", "2222"),
    ],
)
def test_a_count_between_two_steps_of_another_is_a_level_below(numbers, levels):
    sheet = Sheet(height=1500).flow(*PARAGRAPH, type=SERIF)
    for number in numbers.split():
        sheet.flow("", f"{number} Die Quellen", "", *PARAGRAPH, type=SERIF)
    assert "".join(block[1] for block in read(sheet, profile=PLAIN).outline[1::2]) == levels


def test_entries_hang_between_paragraphs_in_their_type():
    entry = ["Alpha, Anna: Die Stadt am Fluss und ihre Brücken im", ">Mittelalter, Basel 1999."]
    prose = [
        *[
            "Die Stadt lag am Fluss, und die Brücke führte hin¬",
            "über an das andere Ufer und weiter in das Land",
        ]
        * 4,
        "hinein.",
    ]
    sheet = Sheet().flow(*prose, "", *entry * 3, "", *prose, type=SERIF, indent=12)
    before, entries, after = read(sheet, profile=PLAIN).outline
    assert (entries, after) == (("entries", *[" ".join(entry).replace(">", "")] * 3), before)


def test_a_numbered_line_in_the_bodys_type_is_a_heading_but_a_list_is_not():
    lines = [
        *PARAGRAPH,
        "",
        "II. Die Quellen",
        "",
        *PARAGRAPH,
        "",
        "1. Briefe",
        "",
        "2. Bilder",
        "",
        *PARAGRAPH,
        "",
        "3. Das ist ein Satz.",
        "",
        *PARAGRAPH,
    ]
    found = read(Sheet().flow(*lines, type=SERIF), profile=PLAIN).outline
    assert [block for block in found if str(block).startswith("h")] == ["h2: II. Die Quellen"]


@pytest.mark.parametrize(
    ("above", "bold", "below", "is_heading"),
    [
        ("Brücke prüfen.", "Die Tore", FULL, True),
        ("", "Die Tore", FULL, True),
        (FULL.lower(), "alte Tore", FULL, False),
        ("", FULL, FULL.lower(), False),
        ("", "12", "", False),
    ],
)
def test_a_bold_line_is_a_heading_only_where_it_stands_apart(above, bold, below, is_heading):
    sheet = (
        Sheet()
        .flow(*PARAGRAPH, FULL, above, type=SERIF)
        .put(bold, type=SERIF_BOLD)
        .flow(below, *PARAGRAPH[1:], type=SERIF)
    )
    assert any(text.startswith("h3") for text in read(sheet, profile=PLAIN).outline) == is_heading


def test_a_heading_may_run_into_its_paragraph():
    sheet = Sheet().flow(
        *PARAGRAPH,
        "",
        "_Die Tore und Türme der Stadt am Fluss und am Berg._ Der Rat ",
        *PARAGRAPH[1:],
        type=SERIF,
    )
    _, heading, text = read(sheet, profile=PLAIN).outline
    assert (heading, text[:15]) == (
        "h3: Die Tore und Türme der Stadt am Fluss und am Berg.",
        "Der Rat der rat",
    )


def listed(*lines):
    return read(
        Sheet().flow(*PARAGRAPH[:3], "es gab:", *lines, *PARAGRAPH, type=SERIF, indent=11), profile=PLAIN
    ).outline[1:-1]


LONG = FULL[:62]


@pytest.mark.parametrize(
    ("first", "second", "kind", "kept"),
    [
        ("•", "•", "bullets", False),
        ("–", "–", "bullets", False),
        ("3.", "4.", "numbers", False),
        ("a)", "b)", "entries", True),
    ],
)
def test_lists(first, second, kind, kept):
    one, two = (f"{first} " if kept else "") + LONG + "Tore", (f"{second} " if kept else "") + "Türme."
    assert listed(f"{first} {LONG}", ">Tore", f"{second} Türme.") == [(kind, one, two)]


def test_a_list_within_a_list_and_a_gap_after_it():
    assert listed("• Tore", ">>◦ am Berg", "• Türme", "") == [
        ("bullets", "Tore", ("bullets", "am Berg"), "Türme")
    ]


def test_short_items_need_a_tab():
    assert listed("1.\tTore", "2.\tTürme.") == [("numbers", "Tore", "Türme.")]


def test_a_list_that_ends_the_text():
    assert read(Sheet().flow(*PARAGRAPH, "– Tore", "– Türme", type=SERIF), profile=PLAIN).outline[1] == (
        "bullets",
        "Tore",
        "Türme",
    )


def test_a_dash_or_a_date_that_starts_a_line_is_no_list():
    assert (
        len(starts(Sheet().flow(FULL, "– " + FULL.lower()[:63], "3. Mai " + FULL.lower()[:58], "Ende."))) == 1
    )


def test_a_columns_top_may_hide_the_space_between_paragraphs():
    lines = [line.rstrip() for line in (*PARAGRAPH, "") * 3 + (FULL, FULL_END)]
    sheets = (
        Sheet().flow(*lines, y=130, type=SERIF),
        Sheet().flow(FULL_END.rstrip(), "Ende.", y=130, type=SERIF),
    )
    assert read(*sheets, profile=PLAIN).codes == ["break-hidden"]


def test_a_long_book_s_habits_come_from_its_paragraphs_and_not_its_short_lines(monkeypatch):
    monkeypatch.setattr("sgb.pdf.structure.passages.MANY_BLOCKS", 1)
    leaf = journal.Leaf().text("More").line("A short line.").gap(12).text("Last")
    assert journal.overleaf(leaf) == ["More", "A short line.", "Last"]
