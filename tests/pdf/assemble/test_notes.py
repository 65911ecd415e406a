"""Each edition of a book holds its own notes, and its own part of what runs over its ends."""

from sgb.pdf.brief import Brief
from sgb.pdf.reader import Reading
from tests.pdf.book import TITLES, analysed, editions, opener
from tests.pdf.journal import SMALL, Leaf
from tests.pdf.sheets import Result


def book(*cited):
    """Three chapters that cite these numbers, each with five notes at the back."""
    leaves, back = [], opener("Notes")
    for title, numbers in zip(TITLES, cited, strict=True):
        leaves += [opener(title), Leaf().text("More", 20)]
        for number in numbers:
            leaves[-2].text("Text", end=f"to its end.′{number}′")
        back.flow(*(f"{number}. On {title}, remark {number}." for number in range(1, 6)), type=SMALL).gap(10)
    return [*leaves, back]


def test_a_note_at_the_back_without_a_marker_stays_with_its_neighbours():
    found = editions(*book("12345", "234", "12345"))
    assert found["The Ferry"].notes == [f"{number} On The Ferry, remark {number}." for number in range(1, 6)]
    assert found["The Ferry"].codes == ["note-without-marker"]


def test_a_paragraph_that_runs_over_the_cut_is_parted_there():
    analysis = analysed(
        Leaf().text("First", 30, end="and it goes on and on until the line is full and the page is too, and"),
        Leaf().text("overleaf"),
    )
    first, second = (Result(Reading(analysis, Brief(pdf_pages=(page, page)))).outline for page in (1, 2))
    assert (first[0].split()[-1], second[0].split()[0]) == ("and", "overleaf")
