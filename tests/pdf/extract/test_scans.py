import random

import pytest
from PIL import Image

from tests.pdf.pdfs import Leaf, photograph

LINES = [
    f"Zeile {number} der Seite steht hier, und sie geht noch etwas weiter bis zum Rand."
    for number in range(16)
]
SCAN = photograph(Leaf().put(*LINES))


def bar_chart():
    leaf = Leaf()
    for number in range(20):
        leaf.put(f"Ort {number}", y=100 + 16 * number).fill(
            100, 92 + 16 * number, 380 - 9 * number, 100 + 16 * number, 0.7
        )
    return photograph(leaf)


def street_map():
    chance, leaf = random.Random(0), Leaf()
    for _ in range(60):
        x, y, *end = (chance.randrange(size) for size in (420, 600, 420, 600))
        leaf.raw(f"{x} {y} m {end[0]} {end[1]} l S").put("Gasse", x=x, y=y + 1, size=7)
    return photograph(leaf)


def text():
    return Leaf().put(*LINES)


@pytest.mark.parametrize(
    ("picture", "scanned"),
    [
        (lambda: SCAN, True),
        (
            lambda: SCAN.rotate(0.8, Image.Resampling.BILINEAR, fillcolor=255).point(
                lambda shade: 40 + 0.6 * shade
            ),
            True,
        ),
        (
            lambda: photograph(
                Leaf().put(*[line[:36] for line in LINES]).put(*[line[:36] for line in LINES], x=220, y=106)
            ),
            True,
        ),
        (lambda: photograph(Leaf()), False),
        (lambda: photograph(Leaf().put("Die Stadt", "am Fluss", size=40).put(*LINES[:3], y=400)), False),
        (lambda: Image.frombytes("L", (140, 200), random.Random(0).randbytes(28000)), False),
        (bar_chart, False),
        (street_map, False),
    ],
    ids=["text", "askew on grey", "two columns", "blank", "title page", "plate", "chart", "map"],
)
def test_only_a_picture_with_rows_of_text_is_a_scan(first_page, picture, scanned):
    assert first_page(Leaf().image(picture()), text()).scanned is scanned


def of_scans(edition):
    return [
        (f.code, f.severity, f.page)
        for f in edition.findings
        if f.code in ("scanned-page", "page-is-picture")
    ]


def test_a_scan_among_good_pages_is_an_error_but_a_cover_is_a_warning(made):
    edition = made(Leaf().image(SCAN), text(), Leaf().image(SCAN), text(), Leaf().image(SCAN))
    assert of_scans(edition) == [
        ("scanned-page", "error", "3"),
        ("page-is-picture", "warning", "1"),
        ("page-is-picture", "warning", "5"),
    ]


def test_a_reproduced_page_with_a_caption_is_a_figure(made):
    plate = Leaf().image(SCAN, 40, 40, 380, 480).put("Abb. 1 Eine Seite der Chronik.", y=495, size=8)
    assert of_scans(made(text(), plate, text())) == []
