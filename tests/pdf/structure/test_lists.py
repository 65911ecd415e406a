from tests.pdf.sheets import H3, SANS, SMALL, SMALL_HEADING, Sheet, Type, read

FIRST = "Alpha, Autorin: Die Stadt und ihr Fluss in "
NEXT = ">der Zeit der Fähren und der ersten Brü¬"
ENTRY = (FIRST, NEXT, ">cken, Basel 1999.")
WHOLE = FIRST + "der Zeit der Fähren und der ersten Brücken, Basel 1999."


def column(sheet, *lines, x=28, y=None):
    return sheet.flow(*lines, x=x, y=y, type=SMALL, indent=9)


def section(title):
    return Sheet().put(title, 28, 40, H3).gap(17)


def test_entries_hang_through_columns_and_stacked_headings_stay_two():
    sheet = section("Literatur").flow("Quellen", "Ungedruckte Quellen", x=28, type=SMALL_HEADING)
    column(sheet, *ENTRY, "Beta 2001.", *ENTRY[:2])
    column(sheet, ENTRY[2], *ENTRY, "Online:", ">https://doi.org/10.1000/182", x=178, y=70)
    assert read(sheet).outline == [
        "h2: Literatur",
        "h3: Quellen",
        "h3: Ungedruckte Quellen",
        (
            "entries",
            WHOLE,
            "Beta 2001.",
            WHOLE,
            WHOLE,
            "Online: <https://doi.org/10.1000/182|https://doi.org/10.1000/182>",
        ),
    ]


def test_a_column_that_holds_only_the_end_of_an_entry():
    pages = [
        column(section("Literatur"), *ENTRY * 2),
        column(Sheet(), *ENTRY * 2),
        column(Sheet(), *ENTRY * 2, FIRST + "x"),
    ]
    pages += [column(Sheet(), *ENTRY * 2, FIRST), column(Sheet(), NEXT, NEXT, NEXT, NEXT, ENTRY[2])]
    assert read(*pages).outline[1][-1].count("der Zeit") == 4


def test_an_address_that_sticks_out_does_not_mix_the_columns():
    sheet = column(section("Literatur"), *ENTRY, FIRST, ">https://example.org/" + "x" * 50, *ENTRY)
    column(sheet, *[line.replace("Alpha", "Omega") for line in ENTRY * 3], x=178, y=70)
    assert [entry[:5] for entry in read(sheet).outline[1][1:]] == ["Alpha"] * 3 + ["Omega"] * 3


def test_credits_with_numbers_set_flush_right():
    sheet = column(
        section("Bildnachweis"),
        "Umschlagabbildung: Archiv der Stadt, Neg. ",
        ">1234",
        ">5\tArchiv",
        "10\tMuseum",
        "60–74\tPrivat",
    )
    assert read(sheet).outline[1] == (
        "entries",
        "Umschlagabbildung: Archiv der Stadt, Neg. 1234",
        "5 Archiv",
        "10 Museum",
        "60–74 Privat",
    )


def test_a_register_with_letters_sub_entries():
    sheet = section("Register").put("B", 28, type=SMALL_HEADING)
    column(
        sheet,
        "Beta, Autor (210–280) 201, 203–205, 207 f., ",
        ">900",
        "– am Ufer 210",
        ">– am Berg 211",
        "burgus 212, s. Turm",
        "Bucht siehe Ufer",
    )
    found = read(sheet).outline
    assert found[1:] == [
        "h3: B",
        (
            "index",
            "Beta, Autor (210–280) 201, 203–205, 207 f., 900",
            ("entries", "– am Ufer 210", "– am Berg 211"),
            "burgus 212, s. Turm",
            "Bucht siehe Ufer",
        ),
    ]


def test_portraits_and_thanks_are_paragraphs():
    portrait = [
        "Studium der Geschichte in mehreren Städten, seit vielen Jahren am Institut für allge¬",
        "meine Geschichte tätig, mit Arbeiten über die Stadt und ihren Fluss und über die ",
        "alten Fähren.",
    ]
    sheet = column(
        section("Porträts").put("Autorin Alpha", 28, type=SMALL_HEADING).gap(9), *portrait, "", *portrait
    )
    thanks = section("Dank").flow(
        "Wir danken allen, die an diesem Band mit ", "uns gearbeitet haben.", type=Type(SANS, 9, 15)
    )
    text = "".join(portrait).replace("¬", "")
    assert read(sheet, thanks).outline == [
        "h2: Porträts",
        "h3: Autorin Alpha",
        text,
        text,
        "h2: Dank",
        "Wir danken allen, die an diesem Band mit uns gearbeitet haben.",
    ]


def test_a_letter_right_below_an_entry_is_a_heading():
    sheet = column(section("Register"), "Hafen 12", "– am Ufer s. Fluss").put("I", 28, type=SMALL_HEADING)
    assert read(column(sheet, "Insel 14")).outline[2] == "h3: I"
