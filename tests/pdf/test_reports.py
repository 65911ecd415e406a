"""Faults that are reported of PDF converters, each on a small real PDF, with no profile."""

import pytest

from sgb import catalog, edition
from tests.pdf.pdfs import Leaf, write
from tests.pdf.sheets import outline

LINES = (
    "Die Stadt wuchs in diesen Jahren über ihre alten Mauern hinaus, und",
    "der Rat liess vor den Toren neue Strassen und Plätze anlegen, die er",
    "mit den Zöllen der Brücke bezahlte.",
)
TEXT = " ".join(LINES)
FULL = "Nach einem langen Streit mit den Zünften und dem Bischof kam die"


@pytest.fixture
def make(tmp_path):
    def make(*leaves):
        write(tmp_path / "a.pdf", *leaves)
        made = edition.make(catalog.Source(tmp_path, catalog.Chapter(pdf="a.pdf"), catalog.Manifest()))
        assert [finding.code for finding in made.findings if finding.severity == "error"] == []
        return made

    return make


def opener():
    return Leaf().put("Die Stadt am Fluss", y=60, size=20).put(*LINES, y=100).gap()


def blocks(made):
    """Those after the opener's paragraph."""
    first, *rest = outline(made.document.blocks)
    assert first == TEXT
    return rest


def notes(made):
    return {note.id: outline(note.blocks) for note in made.document.notes}


def test_a_broken_word_is_mended(make):
    assert blocks(make(opener().put(f"{FULL} Ver-", "waltung."))) == [f"{FULL} Verwaltung."]


def test_a_real_hyphen_stays_where_breaks_are_soft(make):
    leaf = opener().put(
        f"{FULL} Ver¬", f"waltung. {FULL[:-8]} Zu¬", f"sage. {FULL[:-4]} rot-", "blaue Fahne."
    )
    assert blocks(make(leaf)) == [f"{FULL} Verwaltung. {FULL[:-8]} Zusage. {FULL[:-4]} rot-blaue Fahne."]


def test_soft_hyphens_do_not_leak(make):
    made = make(opener().put(f"{FULL} Rat").gap(-12.5).put("¬", x=360).put("haus an die Stadt¬mauer."))
    assert blocks(made) == [f"{FULL} Rathaus an die Stadtmauer."]
    assert "\xad" not in made.files["a.html"].decode()


def test_only_a_true_space_follows_a_ligature(make):
    leaf = opener().put("Das deﬁ␣niert der Proﬁ selbst.")
    assert blocks(make(leaf)) == ["Das definiert der Profi selbst."]


def test_headings_have_levels(make):
    leaf = opener().gap().put("Der Bau", size=14).put(*LINES).gap().put("Das Tor", size=11).put(*LINES)
    assert blocks(make(leaf)) == ["h2: Der Bau", TEXT, "h3: Das Tor", TEXT]


def test_a_heading_in_the_bodys_size_is_told_by_its_font(make):
    assert blocks(make(opener().put("Der Bau", font="bold").put(*LINES))) == ["h2: Der Bau", TEXT]


def test_a_running_head_stays_out_of_the_paragraph(make):
    first = opener().put(*LINES[:2], "mit Zöllen bezahlte, wie es der Brauch war. Der Rat beschloss", y=500)
    second = (
        Leaf().put("Die Stadt am Fluss", y=40, size=8).put("2", x=350, y=40, size=8).put("den Bau.", y=80)
    )
    (paragraph,) = blocks(make(first, second))
    assert paragraph.endswith("Der Rat beschloss den Bau.")


def test_a_drop_cap_opens_its_paragraph(make):
    leaf = opener().put("B", y=185, size=46).put(f"asel wuchs. {FULL[:-10]}", *LINES[1:], x=93, y=160)
    assert blocks(make(leaf)) == [f"Basel wuchs. {FULL[:-10]} {LINES[1]} {LINES[2]}"]


def test_a_marker_is_linked_to_its_footnote(make):
    made = make(opener().put("Es gab Krieg.^2^ Danach war Ruhe.").put("2 Chronik der Stadt.", y=540, size=8))
    assert blocks(made) == ["Es gab Krieg.^2^ Danach war Ruhe."]
    assert notes(made) == {"fn2": ["Chronik der Stadt."]}
    assert made.files["a.html"].count(b'<li id="fn2"') == made.files["a.html"].count(b'href="#fn2"') == 1


def test_wrapped_notes_are_whole_and_a_marker_keeps_its_word(make):
    one, two = (f"{name} der Stadt, mit allen Nachträgen aus dem Archiv des Rates und der" for name in "AB")
    leaf = opener().put(f"{FULL}^1^", f"{LINES[1]}^2^", LINES[2])
    made = make(leaf.put(f"1 {one}", "Zünfte.", f"2 {two}", "Klöster.", y=510, size=8))
    assert blocks(made) == [f"{FULL}^1^ {LINES[1]}^2^ {LINES[2]}"]
    assert notes(made) == {"fn1": [f"{one} Zünfte."], "fn2": [f"{two} Klöster."]}


def test_a_column_that_starts_lower_is_still_read_first(make):
    left = ["links steht der Anfang des Textes"] * 5
    right = [*["rechts geht er dann immer weiter"] * 11, "und endet."]
    leaf = Leaf().put(*right, x=220, y=80).put(*left, y=170).fill(60, 70, 195, 150)
    assert blocks(make(opener(), leaf)) == [" ".join(left + right)]
