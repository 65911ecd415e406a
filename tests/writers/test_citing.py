import pytest

from sgb.model import Contributor, Metadata
from sgb.writers import citing
from sgb.writers.phrases import phrases

BOOK = Metadata(
    title="Stadt & Fluss",
    contributors=(Contributor("Eva Huber", "editor"), Contributor("Jan von Arx", "editor")),
    publisher="Verlag",
    place="Basel",
    year="2024",
    series="Reihe",
    volume="7",
    isbn="978-3-16-148410-0",
)
CHAPTER = Metadata(
    title="100% {Furt}?",
    contributors=(
        Contributor("Zoe Meier", orcid="0000-0002-1825-0097"),
        Contributor("Arts and Crafts Society"),
    ),
    doi="10.5555/a_b",
    first_page="11",
    last_page="13",
)


@pytest.mark.parametrize(
    ("language", "within"),
    [
        ("de", "In: Eva Huber, Jan von Arx (Hg.): Stadt & Fluss (Reihe 7). Basel: Verlag, 2024, S. 11–13."),
        ("en", "In: Eva Huber, Jan von Arx (eds.): Stadt & Fluss (Reihe 7). Basel: Verlag, 2024, pp. 11–13."),
    ],
)
def test_the_reference_in_words(language, within):
    expected = f"Zoe Meier, Arts and Crafts Society: 100% {{Furt}}? {within}"
    assert citing.in_words(CHAPTER, BOOK, phrases(language)) == expected


def test_what_is_not_known_leaves_no_trace():
    assert citing.in_words(Metadata("Furt"), Metadata(), phrases("de")) == "Furt."
    assert citing.ris(Metadata("Furt"), Metadata()) == "TY  - CHAP\nTI  - Furt\nER  - \n"


def test_the_tags_that_make_a_book_section():
    tags = citing.meta_tags(CHAPTER, BOOK)
    assert [value for name, value in tags if name == "citation_editor"] == ["Eva Huber", "Jan von Arx"]
    assert tags[1:3] == [
        ("citation_author", "Zoe Meier"),
        ("citation_author_orcid", "https://orcid.org/0000-0002-1825-0097"),
    ]
    wanted = ("book_title", "publication_date", "firstpage", "lastpage")
    assert [dict(tags)[f"citation_{name}"] for name in wanted] == ["Stadt & Fluss", "2024", "11", "13"]


def test_a_chapter_of_a_monograph_is_by_its_author():
    book = Metadata("Buch", (Contributor("Eva Huber"),))
    assert citing.in_words(Metadata("Furt"), book, phrases("de")) == "Eva Huber: Furt. In: Buch."


def test_bibtex_keeps_text_as_text():
    assert citing.bibtex("Fähre (#1)", CHAPTER, BOOK).splitlines()[:5] == [
        "@incollection{Fahre-1,",
        "  author = {Meier, Zoe and {Arts and Crafts Society}},",
        "  editor = {Huber, Eva and von Arx, Jan},",
        r"  title = {{100\% \textbraceleft{}Furt\textbraceright{}?}},",
        r"  booktitle = {{Stadt \& Fluss}},",
    ]


def test_ris_has_one_line_a_field():
    assert citing.ris(Metadata("A\nER  - \nB"), BOOK).splitlines()[:6] == [
        "TY  - CHAP",
        "A2  - Huber, Eva",
        "A2  - von Arx, Jan",
        "TI  - A ER - B",
        "T2  - Stadt & Fluss",
        "T3  - Reihe",
    ]
