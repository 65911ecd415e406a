from sgb import enrich
from sgb.linking.setting import settings, settings_among_editions
from sgb.writers.html import Imprint, write_html
from tests.enrich.volumes import chapter, linked
from tests.sample_edition import entries, marker, note, p

CHAPTERS = {
    "one": chapter(p("So.", marker(1)), pages=[1], notes=[note(1, "Meier 2003, S. 4.")]),
    "two": chapter(
        entries("Meier, H.: Furt, Basel 2003.", kind="bibliography"),
        entries("Furt 1", kind="index"),
        pages=[2],
    ),
}
FACTS = {stem: enrich.survey(document) for stem, document in CHAPTERS.items()}


def among(folder, stem, editions):
    for name, document in editions.items():
        (folder / f"{name}.html").write_text(write_html(document, Imprint()), encoding="utf-8")
    return settings_among_editions(list(CHAPTERS), {stem: FACTS[stem]}, folder)[stem]


def test_an_edition_stands_in_for_a_chapter_whose_pdf_is_absent(tmp_path):
    for stem, expected in settings(FACTS, on_site=True).items():
        assert expected.links.connections
        assert among(tmp_path, stem, linked(**CHAPTERS)[0]) == expected


def test_no_link_leads_to_an_edition_or_an_entry_that_is_not_there(tmp_path):
    alone = among(tmp_path, "one", {})
    assert (alone.next, alone.links.connections) == (None, ())
    beside_an_old_one = among(tmp_path, "one", CHAPTERS)
    assert (beside_an_old_one.next.stem, beside_an_old_one.links.connections) == ("two", ())
