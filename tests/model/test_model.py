from typing import get_args

import lxml.html
import pytest

from sgb import model as m
from sgb.errors import InputError
from sgb.model.stored import from_json, to_json
from sgb.writers.html import Imprint, write_html
from sgb.writers.markdown import write_markdown
from tests.sample_edition import p

INLINES = (
    "w01 ",
    m.Styled("small-caps", ("w02",)),
    m.Foreign("fr", ("w03",)),
    m.Link(m.Place("page", "9", "two"), ("w04",)),
    m.Marker("1", "fn1"),
    m.PageMark("7"),
    m.LineBreak(),
    m.Image("a.jpg", "w05"),
    m.Code("w06"),
    m.Math("w07"),
    m.Ruby(("w08",), "w09"),
    m.Anchor("here"),
)
BLOCKS = (
    m.Paragraph(INLINES, number="3"),
    m.Heading(2, ("w10",), "s-w"),
    m.Aside((p("w11"),)),
    m.Quote((p("w12"),), epigraph=True),
    m.ItemList(((p("w13"),),), "contents"),
    m.Figure((m.Image("b.jpg"),), ("w14",), "w15"),
    m.Table(((m.Cell((p("w16"),)),),), ("w17",), (p("w18"),)),
    m.Listing("w19"),
    m.Definition(("w20",), (p("w21"),)),
    m.Rule(),
)
DOCUMENT = m.Document("w22", BLOCKS, (m.Note("fn1", "1", (p("w23"),)),))
BOOK = m.Book(m.Metadata("Band", (m.Contributor("A", "editor"),)), (m.Section("one", document=DOCUMENT),))


def test_the_sample_has_every_node():
    assert set(map(type, INLINES)) == set(get_args(m.Inline))
    assert set(map(type, BLOCKS)) == set(get_args(m.Block))


@pytest.mark.parametrize("write", [write_markdown, lambda document: write_html(document, Imprint())])
def test_each_writer_takes_every_node(write):
    text = write(DOCUMENT)
    assert [number for number in range(1, 24) if f"w{number:02}" not in text] == []


def test_each_writer_resolves_a_place_in_its_own_way():
    page = lxml.html.document_fromstring(write_html(DOCUMENT, Imprint()))
    assert page.xpath("//a[.='w04']/@href") == ["two.html#page-9"]
    assert "[w04](two.md#page-9)" in write_markdown(DOCUMENT)


def test_a_stored_book_comes_back_whole():
    assert from_json(to_json(BOOK)) == BOOK


@pytest.mark.parametrize(
    ("content", "cause"), [(b'{"format": 2}', "format 2 is not known"), (b"[]", "not a stored book")]
)
def test_what_is_no_stored_book_is_refused(content, cause):
    with pytest.raises(InputError, match=f"^book.json: {cause}"):
        from_json(content, "book.json")
