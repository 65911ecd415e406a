"""An edition's HTML gives back the document that it was written from."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from sgb import model as m
from sgb.ebook.editions import read_edition
from sgb.errors import InputError
from sgb.model.nodes import nodes
from sgb.writers.html import Imprint, write_html
from tests.model import test_model
from tests.sample_edition import DOCUMENT, em, marker, note, p

STORED = Path(__file__).parents[1] / "stored_editions/ferry.html"
IMPRINT = Imprint(
    "10.5555/a",
    book=m.Metadata("Band"),
    index="index.html",
    home="../index.html",
    cited={"entry": [(m.Place("note", "fn1", "two"), "12", "1")]},
)
VARIANTS = (
    m.ItemList(((p(m.Anchor("entry"), "Cited elsewhere", kind="entry"),),), "bibliography"),
    p(m.Link("https://example.org", ("a", m.PageMark("5"), "b")), m.PageMark("5"), marker(1), " c"),
    p(*(m.Styled(style, ("a",)) for style in ("em", "strong", "sup", "sub", "del", "ins", "mark"))),
    p(em("a ", m.Foreign("la", (em("b"),)), m.Styled("sup", (marker(1), ",", marker(2))))),
    p(" <b> &amp; \u2009\n", m.PageMark("Tafel 3"), m.PageMark("4"), " "),
    p(m.Link("https://example.org/?a=1&b=2#c", ("a",), "In full"), m.Link("other.html", ("b",))),
    p(m.Link(m.Place("note", "fn1"), ("a",)), m.Link(m.Place("block", "s-über", "zwölf a"), ("b",))),
    p(m.Image("a%20b.jpg", decorative=True), m.Image("c.jpg")),
    *(p("a", kind=kind) for kind in ("lead", "byline", "entry", "verse", "attribution", "keywords")),
    m.Paragraph(("a",), language="fr", number="12a"),
    m.Heading(5, ("skips a level",), "s-deep"),
    m.Heading(2, ("a", marker(1)), "s-a"),
    m.Quote((m.Quote((p("a"),)), m.Rule())),
    m.ItemList(((p("a"), p("b")), (m.ItemList(((p(em("c")), m.Rule()),)),), ()), "numbers", 4),
    *(
        m.ItemList(((p("a", kind="entry"),),), kind)
        for kind in ("entries", "bibliography", "index", "contents")
    ),
    m.Figure(
        (m.Image("a.jpg", "A boat", labels="1 2"), m.Image("b.jpg"), m.Image("c.jpg", labels="x")), ("c",)
    ),
    m.Figure((m.Image("a.jpg", "x = 1"),), formula=True),
    m.Table(((m.Cell((p("a"),), True, 2, 3), m.Cell(())), (m.Cell((p("b"), p("c"))),)), (), (p("d"),)),
    m.Listing("\n  a <b>\n\n"),
    m.Definition(("a",), (p("b"), p("c"))),
)


def again(document):
    return read_edition(write_html(document, IMPRINT).encode(), "a.html")


@pytest.mark.parametrize("block", VARIANTS)
def test_each_block_comes_back(block):
    document = m.Document("T", (block,), (note(1, "x"), note(2, em("y"))), language="de")
    assert again(document) == document


def test_every_node_comes_back():
    document = test_model.DOCUMENT
    expected = []
    for block in document.blocks:
        if isinstance(block, m.Figure):
            # An edition prints the label as a part of the caption.
            block = m.Figure(block.images, (f"{block.label} {m.plain(block.caption)}",))
        elif isinstance(block, m.ItemList):
            block = replace(block, items=((p("w13", kind="entry"),),))
        expected.append(block)
    assert again(document) == replace(document, blocks=tuple(expected))


def test_the_header_and_the_notes_come_back():
    notes = (m.Note("fn-a", "*", (p("x"), p("y"))), m.Note("fn-b", "†", (m.Quote((p("z"),)),)))
    document = m.Document(
        "A <b>",
        (p(m.Marker("*", "fn-a"), m.Marker("†", "fn-b")),),
        notes,
        ("Carberry, Josiah", "B"),
        front=(p("front"),),
        abstract=(p("abstract"),),
        notes_heading=(m.PageMark("3"), "Endnotes"),
    )
    assert again(document) == document


def test_an_edition_of_the_first_release_gives_the_same_document():
    assert read_edition(STORED.read_bytes(), STORED, first_release=True) == again(DOCUMENT)


def test_the_first_release_wrote_labels_and_no_descriptions():
    content = STORED.read_bytes().replace(b'alt="Abbildung"', b'alt="8,5 ES HU"')
    images = [node for node in nodes(read_edition(content, STORED, True)) if isinstance(node, m.Image)]
    assert images == [m.Image("ferry.figures/figure-001.jpg", labels="8,5 ES HU")]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("<em>", "<q>Wort</q><em>"),
        ("<em>", '<span class="new">Wort</span><em>'),
        ("<blockquote>", "<blockquote>Wort"),
        ("</blockquote>", "</blockquote>Wort"),
        ("<blockquote>", "<section><p>Wort</p></section><blockquote>"),
        ("<figcaption>", "<p>Wort</p><figcaption>"),
    ],
)
def test_unknown_markup_is_refused_and_not_dropped(old, new):
    with pytest.raises(InputError, match=r"^a\.html: line \d+: no edition has such a <"):
        read_edition(STORED.read_bytes().replace(old.encode(), new.encode(), 1), "a.html")


def test_what_is_no_edition_is_refused():
    with pytest.raises(InputError, match="not an edition"):
        read_edition(b"<p>Wort</p>", "a.html")
