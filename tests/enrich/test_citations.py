import pytest

from sgb import model as m
from tests.enrich.volumes import chapter, linked, links_in, shown
from tests.sample_edition import em, entries, marker, note, p

WORKS = {
    "meier": "Meier, Hans: Die Furt, Basel 2003.",
    "pair-a": "Meier, Hans; Huber, Eva: Der Zoll, Bern 2010a.",
    "pair-b": "Meier, Hans; Huber, Eva: Die Waage, Bern 2010b.",
    "many": "Keller, Ida; Roth, Urs; Senn, Max u. a. (Hg.): Brücken, Zürich 1999 (Reihe 1988).",
    "few": "Keller, Ida; Roth, Urs: Stege, Zürich 1999.",
    "helped": "Senn, Max mit Beiträgen von Urs Roth; Ida Keller: Funde, Basel 2022.",
    "shared": "Senn, Max; Roth, Urs: Grabungen, Basel 2022.",
    "smith": "Smith, J. and Lee, K. (2019) Ferries. Oxford: Quay Press.",
    "smith-alone": "Smith, J. (2019) Fords. Oxford: Quay Press.",
    "smith-again": "——— (2021) Bridges. Oxford: Quay Press.",
    "particle": "Wartburg, Jan von: Das Ufer, in: Jahrbuch 2007/2008, S. 1850–1862.",
    "double": "Amrein-Favre, Lea: Salz, Basel 1856–1865.",
    "title": "Das Buch der Fähren. Katalog, Basel 1972. www.example.org/2003, abgerufen am 1.2.2020.",
    "twin-1": "Graf, Anna: Eins, Basel 1990.",
    "twin-2": "Graf, Paul: Zwei, Basel 1990.",
}
APPENDIX = chapter(entries(*WORKS.values(), kind="bibliography"), pages=[90])


def cited(document):
    by_text = {text: name for name, text in WORKS.items()}
    return [(m.plain(link.content), by_text[link.title]) for link in links_in(document)]


def citing(*content):
    return chapter(p("See.", marker(1)), pages=[1], notes=[note(1, *content)])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Vgl. Meier 2003, S. 12.", [("Meier 2003", "meier")]),
        ("Meier; Huber 2010a; Meier 2003.", [("Meier; Huber 2010a", "pair-a"), ("Meier 2003", "meier")]),
        ("Meier/Huber 2010a, 2010b.", [("Meier/Huber 2010a", "pair-a"), ("2010b", "pair-b")]),
        ("Keller et al. 1999, S. 3. Ebd. 1999.", [("Keller et al. 1999", "many"), ("Ebd. 1999", "many")]),
        ("Smith (2019) and Smith 2021: 4.", [("Smith (2019)", "smith-alone"), ("Smith 2021", "smith-again")]),
        ("Senn 2022.", [("Senn 2022", "helped")]),
        ("Von Wartburg 2008.", [("Von Wartburg 2008", "particle")]),
        ("Amrein 1856−65.", [("Amrein 1856−65", "double")]),
        ("Buch der Fähren 1972, S. 9.", [("Buch der Fähren 1972", "title")]),
        ("S. Meier 2003, 254f.", [("Meier 2003", "meier")]),
        ("‘Why Fords?’; Meier 2003.", [("Meier 2003", "meier")]),
        ("Fords (Basel: Meier, 2003). Fords (Basel: Meier, 2003; reprinted).", []),
        # Two works fit.
        ("Graf 1990. Meier; Huber 2010.", []),
        # Another year, another author first, and numbers that are no year of publication.
        ("Meier 2004. Graf; Meier 2003. Wartburg 1850. Buch der Fähren 2020.", []),
        ("Eine Geschichte, Basel 2003.", []),
    ],
)
def test_a_short_citation_in_a_note_leads_to_the_appendix(text, expected):
    done, _ = linked(one=citing(text), appendix=APPENDIX)
    assert cited(done["one"]) == expected
    anchors = {item[0].content[0].id for item in done["appendix"].blocks[1].items}
    assert {target for _, target in shown(done["one"])} <= {f"appendix#{anchor}" for anchor in anchors}


def test_in_running_text_a_citation_needs_brackets():
    text = p("When Meier 2003 came (Smith and Lee 2019, 7), ", em("Smith"), " (2019) left.")
    done, _ = linked(one=chapter(text, pages=[1]), appendix=APPENDIX)
    assert cited(done["one"]) == [("Smith and Lee 2019", "smith"), ("Smith (2019)", "smith-alone")]
    assert links_in(done["one"])[1].content == (em("Smith"), " (2019)")


def works_cited(works, *content):
    """The text of each link in a note, with the number of its entry."""
    listed = m.ItemList(tuple((p(*work),) for work in works), "bibliography")
    done, _ = linked(one=citing(*content), appendix=chapter(listed, pages=[9]))
    texts = list(map(m.plain, works))
    return [(m.plain(link.content), texts.index(link.title)) for link in links_in(done["one"])]


TITLED = [
    ("Hale, Ann. ", em("The Rise and Fall of Ferries"), ". Oxford: Quay, 2013."),
    ("———. “Tolls at the Ford.” ", em("River Review"), " 4 (2001): 1–9."),
    ("———. “Tolls at the Bridge.” In Roe, ed., ", em("Crossings"), ", 10–20."),
    ("Roe, Jo, ed. ", em("Crossings"), ". Oxford: Quay, 2005."),
]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (("See Hale, ", em("Rise and Fall"), ", 12."), [("Hale, Rise and Fall", 0)]),
        (("Hale, ", em("Rise and "), m.PageMark("2"), em("Fall,"), " 12."), [("Hale, Rise and Fall", 0)]),
        (("Ann Hale, “Tolls at the Ford,” 3.",), [("Hale, “Tolls at the Ford,”", 1)]),
        (("Roe, ed., ", em("Crossings"), "."), [("Roe, ed., Crossings", 3)]),
        # Two works fit, another author, other words, a journal, and words that are set as no title.
        (("Hale, “Tolls,” 3. Roe, “Tolls at the Ford.” Hale, ", em("Fall and Rise"), "."), []),
        (("Hale, ", em("River Review"), ". According to Hale, Rise and Fall are one."), []),
    ],
)
def test_a_name_and_a_shortened_title(content, expected):
    assert works_cited(TITLED, *content) == expected


def test_an_entry_that_opens_with_its_short_form():
    works = [
        ("Eck 1995 = W. Eck, Zölle, in: Eck (Hg.) 1995, 1–28.",),
        ("Eck (Hg.) 1995 = W. Eck (Hg.), Furten, Basel 1995.",),
        ("Eck u. a. (Hgg.) 1995 = W. Eck u. a. (Hgg.), Fähren, Basel 1995.",),
        ("Roth u. Eck 1995 = U. Roth u. W. Eck, Salz, Basel 1995.",),
        ("Chr. Senn 1956 (1995b) = Chr. Senn, Ufer, in: Roth 1997a, 3–9.",),
    ]
    forms = ["Eck 1995", "Eck (Hg.) 1995", "Eck u. a. (Hgg.) 1995", "Roth u. Eck 1995", "Senn 1956"]
    assert works_cited(works, f"§ 8 BGB; {'; '.join(forms)}.") == [(form, n) for n, form in enumerate(forms)]


def test_plain_entries_are_works_below_a_heading_that_says_so():
    works = m.Heading(2, ("Quellen und Literatur",)), entries(WORKS["meier"])
    credits = m.Heading(2, ("Bildnachweis",)), entries(WORKS["smith-alone"])
    done, _ = linked(one=citing("Meier 2003. Smith 2019."), appendix=chapter(*works, *credits, pages=[9]))
    assert cited(done["one"]) == [("Meier 2003", "meier")]


def test_an_entry_knows_where_it_is_cited():
    two = chapter(p("So (Meier 2003) and (Meier 2003)."), pages=[5])
    _, links = linked(one=citing("Meier 2003."), two=two, appendix=APPENDIX)
    assert links["appendix"].cited == {
        "bib-meier-2003": ((m.Place("note", "fn1", "one"), "1", "1"), (m.Place("page", "5", "two"), "5", ""))
    }


def test_editors_hear_of_a_citation_without_its_one_entry():
    text = "Meier 2003, S. 1; Meyer 2003, S. 2; Graf 1990; Smith 2019; Smith 2021. Seit Mai 1950."
    _, links = linked(one=citing(text), appendix=APPENDIX)
    assert [(f.code, f.severity, f.page, f.text) for f in links["one"].findings] == [
        ("citation-without-entry", "info", "1", "Meyer 2003"),
        ("citation-ambiguous", "info", "1", "Graf 1990"),
    ]


def test_a_contribution_cites_its_own_list_and_no_other():
    def contribution(page, title):
        return chapter(
            p("So (Meier 2003)."), entries(f"Meier, H. 2003. {title}.", kind="bibliography"), pages=[page]
        )

    third = chapter(p("So (Meier 2003)."), pages=[3])
    done, _ = linked(one=contribution(1, "Fords"), two=contribution(2, "Tolls"), three=third)
    assert [[link.title[-6:] for link in links_in(document)] for document in done.values()] == [
        ["Fords."],
        ["Tolls."],
        [],
    ]


NUMBERED = entries(
    *(f"{number}. Author A. Work {number}. 2001." for number in range(1, 6)), kind="bibliography"
)


def test_numbers_in_brackets():
    done, links = linked(one=chapter(p("Known [1, 3–5], unlike [9]."), NUMBERED, pages=[1]))
    assert shown(done["one"]) == [("1", "#bib-1"), ("3", "#bib-3"), ("5", "#bib-5")]
    assert "bib-4" in links["one"].cited
    assert [finding.text for finding in links["one"].findings] == ["[9]"]


def test_numbers_in_round_brackets_unless_they_count_something_else():
    text = "Known (2, 3) since Roth et al. (4). We (1) ask, and (2) answer by equation (5) and Art. 7 (5)."
    done, _ = linked(one=chapter(p(text), NUMBERED, pages=[1]))
    assert [words for words, _ in shown(done["one"])] == ["2", "3", "4"]


def test_a_title_that_opens_with_a_number_makes_no_numbered_list():
    works = entries("100 Jahre Zoo, Basel 1974.", WORKS["meier"], kind="bibliography")
    done, _ = linked(one=citing("Meier 2003, Blatt [100]."), appendix=chapter(works, pages=[9]))
    assert shown(done["one"]) == [("Meier 2003", "appendix#bib-meier-2003")]


def test_a_raised_number_cites_unless_it_is_a_power():
    def up(text):
        return m.Styled("sup", (text,))

    done, _ = linked(
        one=chapter(p("Known", up("1,4"), " for 5 m", up("2"), " and 10", up("3")), NUMBERED, pages=[1])
    )
    assert shown(done["one"]) == [("1", "#bib-1"), ("4", "#bib-4")]
