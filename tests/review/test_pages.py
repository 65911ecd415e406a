from lxml import etree

from sgb import model as m
from sgb.qa.reading import parse, passages_of
from sgb.review.pages import by_page, mark_footnotes
from sgb.writers.html import Imprint, write_html
from tests.sample_edition import DOCUMENT, em, marker, note, p


def read(document):
    return parse(write_html(document, Imprint()).encode())


def texts(root):
    pieces = by_page(root, "1").items()
    return {page: " ".join(piece.xpath("string()").split()) for page, piece in pieces}


def test_a_paragraph_is_cut_at_the_mark_and_keeps_its_markup():
    pieces = by_page(read(m.Document("T", (p("a ", em("b ", m.PageMark("2"), "c"), kind="lead"),))), "1")
    first, second = (etree.tostring(pieces[page], encoding="unicode") for page in "12")
    assert first == '<div><p class="title">T</p><p class="lead">a <em>b </em></p></div>'
    assert second == '<div><p class="lead" data-continued=""><em data-continued="">c</em></p></div>'


def test_text_returns_to_its_page_after_a_sidebar():
    blocks = (p("a ", m.PageMark("2"), "b "), m.Aside((p(m.PageMark("1"), "c"),)), p(m.PageMark("2"), "d"))
    assert texts(read(m.Document("T ", blocks))) == {"1": "T a c", "2": "b d"}


def test_all_of_an_edition_is_on_some_page():
    root = read(DOCUMENT)
    shown = "".join(texts(root).values())
    assert all(passage.leaf.text in shown for passage in passages_of(root) if "riss" not in passage.leaf.text)
    assert by_page(root, "11")["12"].find(".//img") is not None


def test_footnotes_stand_on_the_page_of_their_marker_and_endnotes_at_the_end():
    text = p(m.PageMark("1"), "a", marker(1), m.PageMark("2"), "b", marker(2))
    for note_pages, expected in (({"1", "2"}, ["1", "2"]), ({"2"}, ["2", "2"])):
        root = read(m.Document("T", (text,), (note(1, "x"), note(2, "y"))))
        mark_footnotes(root, note_pages)
        assert [passage.leaf[1:3] for passage in passages_of(root)[1:]] == [*zip(expected, "xy", strict=True)]
