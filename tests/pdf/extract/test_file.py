"""Real files, whole and broken."""

import random

import pymupdf
import pytest

from sgb import edition
from sgb.catalog import Chapter, Manifest, Source
from sgb.errors import InputError
from sgb.pdf import textlayer

LINES = [f"Zeile {number} der Seite steht hier und geht noch etwas weiter" for number in range(12)]


def document(pages=1, rotate=0):
    made = pymupdf.open()
    for _ in range(pages):
        page = made.new_page(width=400, height=600)
        for number, line in enumerate(LINES):
            point = (60 + 14 * number, 550) if rotate else (50, 100 + 14 * number)
            page.insert_text(point, line, rotate=rotate)
    return made


def pages_of(path, span=None):
    with textlayer.opened(path) as layer:
        return layer.pages(span)


def locked():
    return document().tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="secret")


def scan():
    made = pymupdf.open()
    made.new_page().draw_rect((50, 50, 200, 200))
    return made.tobytes()


def with_a_damaged_page():
    made = document(2)
    (stream,) = made[1].get_contents()[-1:]
    made.update_stream(stream, b"x\x9c not deflated", compress=False)
    made.xref_set_key(stream, "Filter", "/FlateDecode")
    return made.tobytes()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"<html>Login</html>", "not a PDF"),
        (lambda: document(3).tobytes()[:-2000], "cut off"),
        (lambda: document().tobytes()[:30], "cut off"),
        (lambda: b"%PDF-1.7\nnothing\n%%EOF", "damaged"),
        (locked, "password"),
        (scan, "no text layer"),
        (with_a_damaged_page, "page 2 is damaged"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, cause):
    (path := tmp_path / "a.pdf").write_bytes(content())
    with pytest.raises(InputError, match=rf"a\.pdf: .*{cause}"):
        pages_of(path)


@pytest.mark.parametrize(
    ("limit", "cause"), [("SIZE_LIMIT", "larger"), ("PAGE_LIMIT", "2 pages"), ("LINES_A_PAGE_LIMIT", "lines")]
)
def test_a_file_past_a_limit_is_refused(tmp_path, monkeypatch, limit, cause):
    document(2).save(path := tmp_path / "a.pdf")
    monkeypatch.setattr(textlayer, limit, 1)
    with pytest.raises(InputError, match=cause):
        pages_of(path)


def test_a_damaged_cross_reference_table_is_mended(tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(document(2).tobytes().replace(b"\nxref\n", b"\nxxxx\n"))
    assert [[line.text for line in page.lines] for page in pages_of(path)] == [LINES, LINES]


def test_a_range_of_pages(tmp_path):
    made = document(3)
    made.set_page_labels([{"startpage": 0, "style": "D", "firstpagenum": 109}])
    made.save(path := tmp_path / "a.pdf")
    assert [(page.number, page.label, page.lines[0].page) for page in pages_of(path, (2, 3))] == [
        (2, "110", 0),
        (3, "111", 1),
    ]
    with pytest.raises(InputError, match="has 3 pages, but pdf_pages is 2-4"):
        pages_of(path, (2, 4))


@pytest.mark.parametrize("page_rotation", [0, 90])
def test_a_landscape_page_is_read_upright(tmp_path, page_rotation):
    made = document(rotate=90)
    made[0].set_rotation(page_rotation)
    made.save(path := tmp_path / "a.pdf")
    (page,) = pages_of(path)
    assert ((page.width, page.height), [line.text for line in page.lines]) == ((600, 400), LINES)
    assert all(line.upright and 0 < line.x0 < line.x1 < 600 for line in page.lines)
    picture = pymupdf.Pixmap(next(textlayer.page_pictures(path, [1], 72)))
    assert (picture.width, picture.height) == (600, 400)


def test_a_line_that_overruns_the_page_is_whole(tmp_path):
    made = document()
    made[0].insert_text((300, 500), "https://example.org/eine/sehr/lange/adresse")
    made.save(path := tmp_path / "a.pdf")
    assert pages_of(path)[0].lines[-1].text.endswith("/adresse")


def test_a_file_with_random_damage_converts_or_is_refused(tmp_path):
    whole = document(2).tobytes(expand=255)
    refused = 0
    for seed in range(60):
        chance, content = random.Random(seed), bytearray(whole)
        for _ in range(chance.choice((1, 5, 40))):
            content[chance.randrange(len(content))] = chance.randrange(256)
        (tmp_path / "a.pdf").write_bytes(content)
        try:
            made = edition.make(Source(tmp_path, Chapter(pdf="a.pdf"), Manifest()))
        except InputError:
            refused += 1
        else:
            assert b"Seite steht hier" in made.files["a.html"], seed
    assert 0 < refused < 60
