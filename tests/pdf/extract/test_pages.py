"""A whole file: its spreads, print marks, labels, bookmarks and tags, in one process or several."""

import os
from io import BytesIO
from multiprocessing import Pipe

import msgspec
import pytest
from PIL import Image

from sgb.errors import InputError
from sgb.pdf.extract import pages
from sgb.pdf.extract.file import opened
from sgb.pdf.extract.pages import extract, opening_text
from sgb.pdf.extract.pictures import VIEWS_IN_STORE, View, render
from sgb.pdf.extract.records import Bookmark, Box, Page
from sgb.pdf.extract.tags import structure_of
from sgb.pdf.reader import page_pictures
from tests.pdf.pdfs import Leaf, add, document_of


def numbered(count):
    return [Leaf().put(f"Seite {number}") for number in range(1, count + 1)]


def spread(left, right):
    leaf = Leaf(width=840)
    for number, x in ((left, 60), (right, 480)):
        if number:
            leaf.put(f"Text {number}", x=x, y=200).put(str(number), x=x, y=570).fill(x, 300, x + 50, 350)
    return leaf


def test_spreads_are_cut_into_their_pages(saved):
    found = extract(saved(Leaf().put("Umschlag"), spread(2, 3), spread(4, 5), spread(6, None))).pages
    assert [(page.number, page.width, page.origin[0]) for page in found] == [
        (1, 420, 0), (2, 420, 0), (2, 420, 420), (3, 420, 0), (3, 420, 420), (4, 420, 0),
    ]  # fmt: skip
    assert [(line.text, line.x0, line.page) for line in found[2].lines] == [("Text 3", 60, 2), ("3", 60, 2)]
    assert found[2].paths == (Box(60, 300, 110, 350),)


def test_a_wide_page_in_two_columns_is_no_spread(saved):
    assert [page.width for page in extract(saved(spread(7, 7), spread(8, 8))).pages] == [840, 840]


def test_the_margin_with_print_marks_is_not_part_of_the_page(first_page):
    page = first_page(Leaf(TrimBox="[20 30 400 570]").put("Der Text").put("buch.indd 1", y=590, size=6))
    assert (page.width, page.height, page.origin) == (380, 540, (20, 30))
    assert [(line.text, line.x0, line.y) for line in page.lines] == [
        ("Der Text", 40, 70),
        ("buch.indd 1", 40, 560),
    ]


def test_print_marks_stay_out_of_the_edition(made):
    lines = ["Die Stadt wuchs in diesen Jahren über ihre alten Mauern hinaus, und"] * 5
    leaves = [
        Leaf(TrimBox="[20 30 400 570]")
        .put(*lines)
        .put(f"4{n}", y=550, size=8)
        .put(f"buch.indd {n}", y=590, size=6)
        for n in (1, 2, 3)
    ]
    edition = made(*leaves)
    assert ([page.label for page in edition.pages], b"indd" in edition.files["a.html"]) == (
        ["41", "42", "43"],
        False,
    )


def test_a_line_on_its_side_keeps_its_turn(first_page):
    leaf = (
        Leaf()
        .put("Der Text", "der Seite", "geht weiter")
        .raw("BT /roman 10 Tf 0 1 -1 0 30 100 Tm (Am Rand) Tj ET")
    )
    assert [line.turn for line in first_page(leaf).lines] == [0, 0, 0, 90]


def test_labels_bookmarks_and_what_the_file_says_of_itself(saved):
    document = document_of(*numbered(4))
    rules = [
        {"startpage": 1, "style": "r"},
        {"startpage": 2, "style": "A", "prefix": "T-", "firstpagenum": 2},
    ]
    document.set_page_labels(rules)
    document.set_toc([[1, "Die  Stadt", 2], [2, "Nirgends", -1]])
    document.set_metadata({"title": "Basel", "author": "Der Rat"})
    document.xref_set_key(document.pdf_catalog(), "Lang", "(de-CH)")
    printed = extract(saved(document))
    assert [page.label for page in printed.pages] == ["", "i", "T-B", "T-C"]
    assert printed.bookmarks == (Bookmark(1, "Die Stadt", 1),)
    assert (printed.title, printed.author, printed.language) == ("Basel", "Der Rat", "de-CH")


def test_tags_give_headings_and_the_descriptions_of_figures(first_page):
    leaf = (
        Leaf(StructParents="0")
        .raw("/Titel <</MCID 0>> BDC")
        .put("Die Stadt")
        .raw("EMC")
        .put("Der Text.", y=200)
    )
    document = document_of(leaf)
    page, root, whole = f"{document[0].xref} 0 R", add(document, "<<>>"), add(document, "<<>>")
    heading = add(document, f"<</S /Titel /P {whole} /Pg {page} /K 0>>")
    figures = "".join(f"<</S /Figure /Pg {page} /Alt ({alt})>>" for alt in ("Die Bruecke", "bild.png"))
    # The tree holds itself, as a damaged one may.
    document.update_object(
        int(whole.split()[0]), f"<</S /Document /P {root} /K [{heading} {figures} {whole}]>>"
    )
    tree = f"<</K {whole} /RoleMap <</Titel /H2>> /ParentTree <</Nums [0 [{heading}]]>>>>"
    document.update_object(int(root.split()[0]), tree)
    document.xref_set_key(document.pdf_catalog(), "StructTreeRoot", root)
    found = first_page(document)
    assert found.descriptions == ("Die Bruecke", "")
    assert [(tag.name, tag.box.holds(found.lines[0].box)) for tag in found.tags] == [("H2", True)]


def test_the_opening_text_starts_at_the_page_that_is_named(saved):
    assert opening_text(saved(*numbered(4)), 2) == "Seite 2 Seite 3"


@pytest.fixture
def short_shares(monkeypatch):
    monkeypatch.setattr(pages, "PAGES_A_PROCESS", 2)


@pytest.mark.usefixtures("short_shares")
@pytest.mark.parametrize("dies", [False, True])
def test_several_processes_read_the_same_as_one(saved, monkeypatch, dies):
    if dies:
        monkeypatch.setattr(pages, "_send", lambda *_: os._exit(1))
    path = saved(*numbered(7))
    assert msgspec.to_builtins(extract(path, jobs=3)) == msgspec.to_builtins(extract(path))


@pytest.mark.usefixtures("short_shares")
def test_a_damaged_page_is_named_whichever_process_reads_it(saved):
    with pytest.raises(InputError, match="page 4 is damaged"):
        extract(saved(*numbered(3), Leaf().raw("BT (offen) Unsinn ET")), jobs=2)


def test_a_picture_is_the_same_however_many_come_before_it(saved):
    views = [View(1, 0, (0, 0), Box(50, 80, 120, 110))] * (VIEWS_IN_STORE + 1)
    assert len(set(render(saved(*numbered(1)), views))) == 1


def test_a_white_frame_counts_only_where_it_shows(first_page):
    leaf = (
        Leaf()
        .fill(50, 50, 300, 150, grey=1)
        .fill(40, 290, 310, 410, grey=0.8)
        .fill(50, 300, 300, 400, grey=1)
    )
    assert first_page(leaf.put("Der Text")).paths == (Box(40, 290, 310, 410), Box(50, 300, 300, 400))


def test_a_process_sends_its_share_of_the_pages(saved):
    path = saved(*numbered(4))
    ours, theirs = Pipe(duplex=False)
    with opened(path) as document:
        pages._send(path, structure_of(document), range(1, 4, 2), theirs, Pipe()[0])
    assert [page.number for page in msgspec.msgpack.decode(ours.recv_bytes(), type=list[Page])] == [2, 4]


def test_a_page_s_picture_is_as_large_as_the_page(made, tmp_path):
    [picture] = page_pictures(tmp_path / "a.pdf", made(Leaf().put("Der Text")).pages, 72)
    assert Image.open(BytesIO(picture)).size == (420, 600)
