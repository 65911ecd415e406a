"""Real files, whole and broken."""

import random
import zlib

import pymupdf
import pytest

from sgb import edition
from sgb.catalog import Chapter, Manifest, Source
from sgb.errors import InputError
from sgb.pdf.extract import file
from sgb.pdf.extract import page as page_reader
from sgb.pdf.extract.damage import _is_complete
from sgb.pdf.extract.pages import extract
from sgb.pdf.extract.pictures import View, render
from sgb.pdf.extract.records import Box

LINES = [f"Zeile {number} der Seite steht hier und geht noch etwas weiter" for number in range(12)]


def document(pages=1, rotate=0):
    made = pymupdf.open()
    for _ in range(pages):
        leaf = made.new_page(width=400, height=600)
        for number, line in enumerate(LINES):
            point = (60 + 14 * number, 550) if rotate else (50, 100 + 14 * number)
            leaf.insert_text(point, line, rotate=rotate)
    return made


def pages_of(path):
    return extract(path).pages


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
    ("module", "limit", "cause"),
    [
        (file, "SIZE_LIMIT", "larger"),
        (file, "PAGE_LIMIT", "2 pages"),
        (page_reader, "LINES_A_PAGE_LIMIT", "lines"),
    ],
)
def test_a_file_past_a_limit_is_refused(tmp_path, monkeypatch, module, limit, cause):
    document(2).save(path := tmp_path / "a.pdf")
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(InputError, match=cause):
        pages_of(path)


def test_a_fault_of_our_own_is_not_blamed_on_the_file(tmp_path):
    document().save(path := tmp_path / "a.pdf")
    with pytest.raises(ValueError, match="ours"), file.opened(path):
        raise ValueError("ours")


def flushed(content):
    packer = zlib.compressobj()
    return packer.compress(content) + packer.flush(zlib.Z_SYNC_FLUSH)


def garbled(content):
    return zlib.compress(content)[:12] + b"\xff" * 20


@pytest.mark.parametrize(
    ("pack", "is_whole"),
    [
        (lambda content: zlib.compress(content)[:-4], True),
        (flushed, True),
        (garbled, False),
        (lambda content: zlib.compress(content + b"q Q " * 9)[:-9], False),
    ],
)
def test_a_stream_that_only_lacks_its_end_is_read(tmp_path, pack, is_whole):
    made = document()
    stream = made[0].get_contents()[-1]
    made.update_stream(stream, pack(made.xref_stream(stream)), compress=False)
    made.xref_set_key(stream, "Filter", "/FlateDecode")
    made.save(path := tmp_path / "a.pdf")
    if is_whole:
        assert [line.text for line in pages_of(path)[0].lines] == LINES
    else:
        with pytest.raises(InputError, match="page 1 is damaged"):
            pages_of(path)


def test_a_damaged_cross_reference_table_is_mended(tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(document(2).tobytes().replace(b"\nxref\n", b"\nxxxx\n"))
    assert [[line.text for line in page.lines] for page in pages_of(path)] == [LINES, LINES]


def test_a_range_of_pages(tmp_path):
    made = document(3)
    made.set_page_labels([{"startpage": 0, "style": "D", "firstpagenum": 109}])
    made.save(tmp_path / "a.pdf")
    chapter = Chapter(pdf="a.pdf", pdf_pages="2-3")
    read = edition.make(Source(tmp_path, chapter, Manifest())).pages
    assert [(page.number, page.label) for page in read] == [(2, "110"), (3, "111")]
    with pytest.raises(InputError, match=r"has 3 pages, but .* 2-4"):
        edition.make(Source(tmp_path, Chapter(pdf="a.pdf", pdf_pages="2-4"), Manifest()))


@pytest.mark.parametrize("page_rotation", [0, 90])
def test_a_landscape_page_is_read_upright(tmp_path, page_rotation):
    made = document(rotate=90)
    made[0].set_rotation(page_rotation)
    made.save(path := tmp_path / "a.pdf")
    (page,) = pages_of(path)
    assert ((page.width, page.height), [line.text for line in page.lines]) == ((600, 400), LINES)
    assert all(not line.turn and 0 < line.x0 < line.x1 < 600 for line in page.lines)
    picture = pymupdf.Pixmap(next(render(path, [View(1, page.turn, page.origin, Box(0, 0, 600, 400))], 72)))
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


def test_a_stream_that_cannot_be_inflated_is_not_complete():
    whole = zlib.compress(b"BT (Der Text) Tj ET")
    assert [_is_complete(stream) for stream in (whole, whole[:2] + b"\xff" * 9)] == [True, False]
