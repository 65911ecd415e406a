import pytest

from sgb.pdf.chapters import Proposal, from_bookmarks, from_openers, propose
from tests.pdf import pdfs
from tests.pdf.journal import H2, TITLE, Leaf
from tests.pdf.sheets import pages_of


@pytest.mark.parametrize(
    ("bookmarks", "starts"),
    [
        ([(1, "A", 1), (2, "a", 2), (1, "B", 3), (1, " C ", 5)], {1: "A", 3: "B", 5: "C"}),
        ([(1, "Book", 1), (2, "A", 1), (2, "B", 3)], {1: "Book", 3: "B"}),
        ([(1, "Book", 1), (1, "Nowhere", -1), (1, "Beyond", 10)], {}),
    ],
)
def test_bookmarks(bookmarks, starts):
    assert from_bookmarks(bookmarks, 9) == starts


def test_openers_have_the_largest_type_that_recurs():
    leaves = [
        Leaf().line("The book", TITLE._replace(size=40)),
        Leaf().flow("The coun¬", "cil", type=TITLE).text(),
        Leaf().line("A section", H2).text(),
        Leaf().text(lines=8).line("Low on its page", TITLE),
        Leaf().line("The guilds", TITLE).text(),
        Leaf().line("A longer title", TITLE._replace(size=17)).text(),
        Leaf(),
    ]
    assert from_openers(pages_of(*leaves)) == {2: "The council", 5: "The guilds", 6: "A longer title"}


def book(path, bookmarks):
    leaves = [pdfs.Leaf().put(f"Text {'abcd'[n]}").put(str(11 + n), y=570) for n in range(4)]
    return pdfs.write(path / "book.pdf", *leaves, bookmarks=bookmarks)


def test_every_page_falls_into_a_chapter(tmp_path):
    assert propose(book(tmp_path, [(1, "A", 2), (1, "B", 3)])) == [
        Proposal("Front matter", 1, 1, (11, 11)),
        Proposal("A", 2, 2, (12, 12)),
        Proposal("B", 3, 4, (13, 14)),
    ]


def test_a_book_without_openers_is_one_chapter(tmp_path):
    assert propose(book(tmp_path, [])) == [Proposal("book", 1, 4, (11, 14))]
