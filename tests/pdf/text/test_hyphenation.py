import pytest

from tests.pdf.prose import FULL
from tests.pdf.sheets import SMALL, Sheet, read

SOFT = "Der Rat der Stadt liess im Sommer die alte Mauer am Fluss unter¬"


def joined(before, after, *context, language="de", spaces=True, padding=12):
    """What becomes of the two words at a line break, in a chapter that also has the lines of `context`."""
    fill = FULL if spaces else FULL.rstrip()
    lines = [
        *context,
        *[fill] * padding,
        FULL[: 64 - len(before)].rpartition(" ")[0] + " | " + before,
        after + " | Ende.",
    ]
    sheets = [Sheet().flow(*lines[start : start + 30]) for start in range(0, len(lines), 30)]
    return " ".join(read(*sheets, language=language).outline).split(" | ", 1)[1].rpartition(" | ")[0]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("Ver¬", "waltung", "Verwaltung"),
        ("Stadt¬mauer ", "¬fiel", "Stadtmauer fiel"),
        ("Basel¬-", "Stadt", "Basel-Stadt"),
        ("rot-", "blaue", "rot-blaue"),
        ("trocken-", "warme", "trocken-warme"),
        ("politisch-", "religiöse", "politisch-religiöse"),
        ("Evangelisch-", "reformierte", "Evangelisch-reformierte"),
        ("deutsch-", "französische", "deutsch-französische"),
        ("so-", "wie", "sowie"),
        ("General-", "direktor", "Generaldirektor"),
        ("Jahrhun-", "dert", "Jahrhundert"),
        ("ge-", "gründet", "gegründet"),
        ("freund-", "lich", "freundlich"),
        ("aufkom-", "mende", "aufkommende"),
        ("Kalt- ", "und Warmzeit", "Kalt- und Warmzeit"),
        ("Mittel-", "zur Spätzeit", "Mittel- zur Spätzeit"),
        ("1920er-", "bis 1930er", "1920er- bis 1930er"),
        ("Hin-", "und-Her", "Hin-und-Her"),
        ("Sakral- ", "(Kirche)", "Sakral- (Kirche)"),
        ("Covid-", "19", "Covid-19"),
        ("19-", "jährig", "19-jährig"),
        ("Ost- ", "gegen West", "Ost- gegen West"),
        ("Basel-", "Stadt", "Basel-Stadt"),
        ("DI-", "REG", "DI-REG"),
        ("S. 123–", "127", "S. 123–127"),
        ("S. 43−", "60", "S. 43−60"),
        ("S. 43", "−60", "S. 43−60"),
        ("kam –", "spät", "kam – spät"),
        ("kam– ", "spät", "kam– spät"),
        ("Bern/", "Augst", "Bern/Augst"),
        ("von beispiel.", "ch.", "von beispiel.ch."),
        ("*Burg*-", "Berg", "*Burg*-Berg"),
        ("*murus* ", "*Gallicus*", "*murus Gallicus*"),
        ("m′2′", "gross", "m′2′ gross"),
    ],
)
def test_a_break_in_a_chapter_with_soft_hyphens(before, after, expected):
    context = (SOFT, "suchen, hin und her, und die " + FULL[:36])
    assert joined(before, after, *context) == expected


@pytest.mark.parametrize(
    ("elsewhere", "before", "after", "expected"),
    [
        ("aids-kranke", "aids-", "kranken", "aids-kranken"),
        ("rotblaue", "rot-", "blauen", "rotblauen"),
        ("McDonald", "Mc-", "Donald", "McDonald"),
        ("Einleitung", "EIN-", "LEITUNG", "EINLEITUNG"),
        ("damit sowie", "so-", "wie", "sowie"),
    ],
)
def test_the_chapters_own_words_decide(elsewhere, before, after, expected):
    assert joined(before, after, f"{elsewhere} {FULL[: 64 - len(elsewhere)]} ") == expected


@pytest.mark.parametrize(
    ("language", "context", "before", "after", "expected"),
    [
        ("de", "", "Ver-", "waltung", "Verwaltung"),
        ("de", "", "kurz-", "fristig", "kurzfristig"),
        ("en", "", "gov-", "ernment", "government"),
        ("en", "", "self-", "evident", "self-evident"),
        ("en", "", "pho-", "to", "photo"),
        ("en", "", "first-", "and second", "first- and second"),
        ("en", "evidence", "evidence-", "based", "evidence-based"),
        ("en", "middle class", "middle-", "class", "middle-class"),
        ("en", "state of the art", "state-of-", "the-art", "state-of-the-art"),
        ("de", "", "self-", "evident", "self-evident"),
        ("en", "", "thirty-", "two", "thirty-two"),
        ("de", "", "face-", "to-face", "face-to-face"),
        ("en", "photo", "pho-", "to-essay", "photo-essay"),
        ("fr", "", "gouverne-", "ment", "gouvernement"),
        ("fr", "", "peut-", "être", "peut-être"),
        ("pt", "", "informa-", "ção", "informação"),
        ("pt", "", "obedecendo-", "se", "obedecendo-se"),
    ],
)
def test_plain_hyphens_in_four_languages(language, context, before, after, expected):
    line = f"{context} {FULL[: 64 - len(context)]}".strip() + " x"
    assert joined(before, after, line, language=language, spaces=False) == expected


def test_a_chapter_that_never_hyphenates_has_typed_its_hyphens():
    assert joined("grass-", "roots", language="en", padding=150) == "grass-roots"


def test_a_space_after_every_hyphen_tells_nothing():
    assert joined("Ham- ", "burg", FULL[:58] + " Ver- ", FULL.lower()) == "Hamburg"


@pytest.mark.parametrize("spaces", [True, False])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("https://", "example.org/a"),
        ("https://www.", "example.org"),
        ("https://example.org/", "007976/"),
        ("https://example.org/kinder-", "krippe"),
        ("https://example.org/a?", "id=1"),
        ("https://example.org/bsb105", "20003"),
        ("https://example.org/seite.", "html"),
    ],
)
def test_a_wrapped_address_is_whole_and_linked(before, after, spaces):
    assert joined(before, after, spaces=spaces) == f"<{before}{after}|{before}{after}>"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("https://example.org/a,", "abgerufen"),
        ("https://example.org/a.", "Danach"),
        ("https://example.org/a", "und"),
    ],
)
def test_an_address_that_ends_with_the_line_stays_apart(before, after):
    assert joined(before, after, spaces=False).endswith(f" {after}")


def test_a_hyphen_that_may_be_no_part_of_an_address_is_kept_and_reported():
    result = read(Sheet().flow(FULL[:40] + " https://example.org/in-", "dex.html am Ende."))
    assert ("example.org/in-dex.html" in result.outline[0], result.codes) == (True, ["join-guessed"])


def test_an_address_that_was_hyphenated_like_a_word():
    proof = (
        FULL[:44] + " https://doi.or-",
        "g/10.1/x campus open access x",
        FULL[:58] + " Ver-",
        FULL.lower(),
    )
    assert joined("https://cam-", "pus.example.org", *proof, spaces=False).startswith(
        "<https://campus.example.org|"
    )
    assert joined("https://a.org/open-", "access", *proof, spaces=False).startswith(
        "<https://a.org/open-access|"
    )


def test_a_guess_is_reported_with_the_other_reading():
    result = read(Sheet().flow(SOFT, "suchen " + FULL[:50] + " trocken-", "warme Luft."), language="de")
    (finding,) = result.findings
    assert (finding.code, finding.text) == ("join-guessed", "trocken-warme")
    assert (
        finding.correction == '- {page: "1", text: "trocken-warme", before: "alte Mauer a", after: "Luft.", '
        'action: "replace", by: "trockenwarme"}'
    )


def test_hyphens_in_notes_follow_the_same_rules():
    sheet = (
        Sheet()
        .flow(SOFT, "suchen.^1^")
        .gap()
        .flow("#1#Im Jahr 1300 wurde das Spital ge-", ">gründet.", type=SMALL, indent=9)
    )
    assert read(sheet, language="de").notes == ["1 Im Jahr 1300 wurde das Spital gegründet."]


def test_coupled_adjectives_keep_their_hyphen_where_plain_hyphens_also_break_words():
    breaks = ("gegründet " + FULL[:50] + " ge-", "gründet " + FULL[:56] + " ")
    assert [joined("trocken-", after, *breaks) for after in ("warme", "gelegte")] == [
        "trocken-warme",
        "trockengelegte",
    ]
