import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sgb import model as m
from sgb.model.nodes import nodes
from tests.enrich.volumes import chapter, linked, shown
from tests.sample_edition import em, entries, marker, note, p

FRONT = chapter(pages=["vii", "xii"])
TEXT = chapter(p("So.", marker(52)), pages=[4, 12, 33, 114, 115, 254, 245], notes=[note(52, "A note.")])


def links_of(*blocks, notes=()):
    return shown(linked(front=FRONT, text=TEXT, last=chapter(*blocks, pages=[300], notes=notes))[0]["last"])


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("Theodoricus 114−115, 254", {"114−115": "text#114", "254": "text#254"}),
        (
            "Friedrich II. (1194–1250) 12f., 33 ff., 114",
            {"12f.": "text#12", "33 ff.": "text#33", "114": "text#114"},
        ),
        ("tolls, vii, xii–xiv, 245n52", {"vii": "front#vii", "xii–xiv": "front#xii", "245n52": "text#fn52"}),
        ("tolls, 245 n. 52, 254n3", {"245 n. 52": "text#fn52", "254n3": "text#254"}),
        ("Usurpator 254–255, 12", {"254–255": "text#254", "12": "text#12"}),
        ("law: of ferries, 12; of fords, 33", {"12": "text#12", "33": "text#33"}),
        (
            "Numerus, 4, 12, 33 Nomen, 114",
            {"4": "text#4", "12": "text#12", "33": "text#33", "114": "text#114"},
        ),
        ("Articles 4, 12 and 33 of the Charter, 114", {"114": "text#114"}),
        ("Club 33 114", {"114": "text#114"}),
        ("Holy See 12, 999", {"12": "text#12"}),
    ],
)
def test_the_locators_of_an_index(entry, expected):
    assert dict(links_of(entries(entry, kind="index"))) == expected


def test_a_cross_reference_leads_to_its_one_headword():
    index = entries(
        "Hafen (Basel) 12",
        "Markt/BL 33",
        "Markt, Brunnen 33",
        "Meier, Anna 4",
        "Meier, Hans 4",
        "Rheinhafen, siehe Hafen",
        "Zoll 4; see also Markt; Meier, Hans",
        "Zunft s. Meier",
        "Zwang see Zoll — Gebühr",
        kind="index",
    )
    assert [link for link in links_of(index) if "#term" in link[1]] == [
        ("Hafen", "#term-hafen-basel"),
        ("Markt", "#term-marktbl"),
        ("Meier, Hans", "#term-meier-hans"),
        ("Zoll", "#term-zoll"),
    ]


def test_a_note_that_is_printed_at_the_back_of_the_book():
    printed = entries("52. A note.", "53. A note of no chapter.")
    assert links_of(printed, entries("tolls, 300n52, 300n53", kind="index")) == [
        ("300n52", "text#fn52"),
        ("300n53", "#300"),
    ]


def test_a_short_letter_of_an_index_belongs_to_it_but_the_credits_do_not():
    index = entries("Salz 4", "Stadt 12", kind="index"), m.Heading(3, ("T",)), entries("Theodoricus 114−115")
    credits = m.Heading(2, ("Bildnachweis",)), entries("Archiv, Mappe 33")
    assert [words for words, _ in links_of(*index, *credits)] == ["4", "12", "114−115"]


def test_a_sub_entry_has_its_locators():
    index = m.ItemList(((p("Markt 4"), entries("– Waage 12")),), "index")
    assert links_of(index) == [("4", "text#4"), ("12", "text#12")]


def test_the_pages_of_a_table_of_contents():
    contents = entries("Preface vii", "4 The Ford . . . 12", "Part Two", kind="contents")
    assert links_of(contents) == [("vii", "front#vii"), ("12", "text#12")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dazu später (vgl. S. 12–14).", ["12–14"]),
        ("See pp. 12 and 33.", ["12", "33"]),
        ("As said on p. 114 above.", ["114"]),
        ("Ein Exkurs (‹Lumpen und Leim›, S. 33).", ["33"]),
        ("Vgl. Meier 2003, S. 12.", []),
        ("In Bd. 2, vgl. S. 12.", []),
        ("See p. 12 of the report.", []),
    ],
)
def test_only_a_page_of_this_volume_is_linked(text, expected):
    assert [words for words, _ in links_of(p(text))] == expected


def test_in_a_note_a_page_may_be_that_of_the_work_just_named():
    notes = [note(1, "Meier, Die Furt, Basel, vgl. S. 12."), note(2, "Vgl. oben S. 33.")]
    assert links_of(notes=notes) == [("33", "text#33")]


def test_articles_that_each_count_their_own_pages_do_not_link_to_each_other():
    done, _ = linked(one=chapter(p("See p. 2 and see p. 3."), pages=[1, 2]), two=chapter(pages=[1, 2, 3]))
    assert shown(done["one"]) == [("2", "#2")]


PIECES = st.sampled_from(
    ["Meier ", "2003", ", ", "see ", "p. ", "12", "−", "114", " (", ")", "; ", "[1]", "f."]
)
INLINES = st.recursive(
    PIECES | st.just(marker(52)) | st.just(m.LineBreak()),
    lambda inner: st.builds(lambda content: em(*content), st.lists(inner, min_size=1, max_size=3)),
) | st.builds(lambda text: m.Link("https://example.org", (text,)), PIECES)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(INLINES, max_size=14))
def test_no_text_changes_and_no_link_holds_another(content):
    index = m.ItemList(((p("Markt ", *content),),), "index")
    last = chapter(p(*content), index, pages=[300], notes=[note(52, "Vgl. Meier 2003", *content)])
    works = chapter(entries("1. Meier, H.: Furt, Basel 2003.", kind="bibliography"), pages=[400])
    for link in (
        node
        for node in nodes(linked(text=TEXT, last=last, works=works)[0]["last"])
        if isinstance(node, m.Link)
    ):
        assert [node for node in nodes(link) if isinstance(node, m.Link | m.Marker)] == [link]
