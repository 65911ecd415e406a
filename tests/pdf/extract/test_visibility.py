"""What the page does not show stays private, and what it shows is never called hidden."""

import random
from io import BytesIO

import pytest
from PIL import Image

from sgb.pdf.extract.pictures import View, render
from sgb.pdf.extract.records import Box
from sgb.pdf.extract.visibility import _FILLED, _is_invisible
from tests.pdf.pdfs import Leaf, document_of, photograph

SHOWN, SECRET = "Der Rat tagte im Sommer.", "Name des Zeugen"
# Round the secret, which stands at a height of 200.
AROUND = (55, 188, 200, 205)
GREY = Image.new("L", (8, 8), 120)
STATES = "/ExtGState <</clear <</ca 0>> /half <</ca 0.3>>>>"


def leaf():
    return Leaf().put(SHOWN)


def secret(page, state=""):
    return page.raw(f"q {state}").put(SECRET, y=200).raw("Q")


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        (secret(leaf(), "0 0 10 10 re W n"), "clipped"),
        (leaf().form(secret(Leaf()).content[1], box="0 0 420 100"), "clipped"),
        (secret(leaf(), "3 Tr"), "invisible"),
        (secret(leaf(), "/clear gs"), "invisible"),
        (leaf().put(SECRET, y=200, size=0.1), "invisible"),
        (secret(leaf(), "1 g"), "colour-of-ground"),
        (secret(leaf(), "1 g 0 1 -1 0 500 100 cm"), "colour-of-ground"),
        (secret(leaf().fill(*AROUND, grey=0.4), "0.4 g"), "colour-of-ground"),
        (secret(leaf()).fill(*AROUND, grey=1), "covered"),
        (secret(leaf()).fill(*AROUND), "covered"),
        (secret(leaf()).image(GREY, *AROUND), "covered"),
    ],
)
def test_text_that_does_not_show_is_set_aside(first_page, page, reason):
    found = first_page(page, resources=STATES)
    assert [line.text for line in found.lines] == [SHOWN]
    assert [(why, line.text) for why, line in found.hidden] == [(reason, SECRET)]


@pytest.mark.parametrize(
    "page",
    [
        secret(leaf().fill(*AROUND), "1 g"),
        secret(leaf().image(GREY, *AROUND), "1 g"),
        secret(leaf().fill(*AROUND).fill(*AROUND, grey=0.9)),
        secret(leaf()).raw("/half gs").fill(*AROUND, grey=0.5),
        secret(leaf()).raw("50 380 200 40 re S"),
        secret(leaf(), "1 g 2 Tr"),
        secret(leaf(), "50 380 200 40 re W n"),
        leaf().form(secret(Leaf()).content[1]),
    ],
    ids=[
        "on black",
        "on a picture",
        "on a lighter box",
        "marked",
        "framed",
        "outlined",
        "in its clip",
        "placed",
    ],
)
def test_text_that_shows_is_kept(first_page, page):
    found = first_page(page, resources=STATES)
    assert ({line.text for line in found.lines}, found.hidden) == ({SHOWN, SECRET}, ())


def test_only_the_covered_word_of_a_line_goes(first_page):
    page = first_page(Leaf().put("Es sprach Meier zum Rat.").fill(100.5, 90, 125.5, 104))
    assert " ".join(line.text.strip() for line in page.lines) == "Es sprach zum Rat."
    assert [line.text.strip() for _, line in page.hidden] == ["Meier"]


def test_white_text_beyond_the_pages_edge_is_left_to_the_layout(texts):
    assert texts(leaf().raw("1 g").put(SECRET, x=500, y=200)) == [SHOWN, SECRET]


def test_a_patch_shows_only_its_new_words(texts):
    assert texts(secret(leaf()).fill(*AROUND, grey=1).put("Eine Person aus Basel", y=200)) == [
        SHOWN,
        "Eine Person aus Basel",
    ]


def test_a_hidden_layer_is_set_aside(first_page):
    document = document_of(leaf())
    document[0].insert_text((60, 200), SECRET, oc=document.add_ocg("Entwurf", on=False))
    page = first_page(document)
    assert [line.text for line in page.lines] == [SHOWN]
    assert [(why, line.text) for why, line in page.hidden] == [("hidden-layer", SECRET)]


def blacked_out(document, box):
    annotation = (page := document[0]).add_rect_annot(box)
    annotation.set_colors(stroke=(0, 0, 0), fill=(0, 0, 0))
    annotation.update()
    return page.parent


def test_an_annotation_covers_text_but_a_comments_icon_does_not(texts):
    document = blacked_out(document_of(secret(leaf())), AROUND)
    document[0].add_text_annot((70, 88), "Bitte prüfen")
    assert texts(document) == [SHOWN]


def test_a_picture_is_rendered_with_what_covers_it(saved):
    path = saved(blacked_out(document_of(leaf().image(GREY, 60, 200, 260, 300)), (60, 200, 160, 300)))
    picture = Image.open(BytesIO(*render(path, [View(1, 0, (0, 0), Box(60, 200, 260, 300))], 72))).convert(
        "L"
    )
    assert (picture.size, picture.getpixel((50, 50)) < 10, picture.getpixel((150, 50)) > 100) == (
        (200, 100),
        True,
        True,
    )


@pytest.mark.parametrize("layer_first", [False, True])
def test_the_text_layer_of_a_scan_is_text(first_page, layer_first):
    lines = [f"Zeile {number} der Seite steht hier und geht noch etwas weiter" for number in range(14)]
    scan, page = photograph(Leaf().put(*lines)), Leaf()
    page = page.put(*lines).image(scan) if layer_first else page.image(scan).raw("3 Tr").put(*lines)
    found = first_page(page)
    assert ([line.text for line in found.lines], found.hidden, found.scanned) == (lines, (), False)


def test_text_under_a_plate_is_no_text_layer(first_page):
    noise = Image.frombytes("L", (40, 60), random.Random(0).randbytes(2400))
    page = first_page(Leaf().put(*[SECRET] * 9).image(noise, bottom=500).put(SHOWN, y=520))
    assert ([line.text for line in page.lines], len(page.hidden)) == ([SHOWN], 9)


def test_the_report_counts_hidden_lines_and_quotes_none(made):
    edition = made(secret(leaf().put(SHOWN, SHOWN), "1 g"))
    assert [(f.page, f.text) for f in edition.findings if f.code == "hidden-text"] == [
        ("1", "1 line(s) in the colour of their ground")
    ]
    assert not any(b"Zeugen" in content for content in edition.files.values())
    assert [line.text for line in edition.pages[0].lines if line.hidden] == [SECRET]


def test_tiny_type_is_invisible_only_if_its_letters_are_narrow_too():
    def span(width):
        return {"size": 0.12, "bbox": (0, 0, width, 10), "text": "Text", "char_flags": _FILLED, "alpha": 255}

    assert (_is_invisible(span(0.3)), _is_invisible(span(20))) == (True, False)


def test_white_text_is_hidden_though_it_touches_a_dark_box(first_page):
    page = first_page(secret(leaf().fill(40, 188, 70, 205), "1 g"))
    assert "Zeugen" not in "".join(line.text for line in page.lines)


def test_letters_that_are_filled_through_a_clip_show(texts):
    page = leaf().raw("q 7 Tr").put(SECRET, y=200).fill(*AROUND).raw("Q")
    assert texts(page) == [SHOWN, SECRET]
