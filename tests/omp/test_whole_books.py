"""Files that hold a whole book: its EPUB, and its PDF."""

import io
import zipfile
from pathlib import Path

import pytest

from sgb.build.plan import hints
from sgb.ebook import make_epub
from tests.omp.desk import actions
from tests.omp.standin.store import APPENDIX, BOOK, CHAPTER, pdf
from tests.omp.test_upload import FIRST, MANIFEST, chapter_id, named
from tests.sample_edition import edit

BOOK_PDF = Path("volumes/band1/ganz.pdf")


class Epub:
    format, name, command = "EPUB", "band1.epub", ("upload",)

    def __init__(self, desk):
        self.desk = desk
        desk.run("upload")
        desk.store.add_format(desk.store.book, "EPUB")

    def content(self):
        return make_epub(self.desk.volume, Path("output"))

    def change(self):
        # Of all that is published, only the EPUB holds this.
        edit(MANIFEST, "format: 1", "format: 1\nplace: Basel\nseries: Reihe")


class Pdf:
    format, name, command = "PDF", "band1.pdf", ("upload-pdf", "--book")

    def __init__(self, desk):
        del desk.store.files[named(desk.store, "band1.pdf")["id"]]
        # The press knows the genre for whole books from another book.
        desk.store.add_galley(desk.store.add_book("band2", None), "PDF", "b.pdf", pdf("2"), genreId=BOOK)
        edit(MANIFEST, "format: 1", "format: 1\npdf: ganz.pdf")
        BOOK_PDF.write_bytes(pdf("ganz"))

    def content(self):
        return BOOK_PDF.read_bytes()

    def change(self):
        BOOK_PDF.write_bytes(pdf("ganz, korrigiert"))


@pytest.fixture(params=[Epub, Pdf])
def whole(request, built):
    return request.param(built)


def planned(desk, whole, *options, status=0):
    """The plan's line on the whole book."""
    lines = desk.run(*whole.command, *options, status=status).splitlines()
    return next(line for line in lines if f"band1/{whole.name}: " in line)


def test_it_is_created_once_and_replaced_at_its_address(built, store, whole):
    assert planned(built, whole, "--dry-run").startswith("create")
    assert not built.writes
    planned(built, whole)
    file = built.galleys(whole.format)[whole.name]
    keys = ("fileStage", "assocType", "directSalesPrice", "chapterId", "genreId", "doiObject")
    assert [file[key] for key in keys] == [10, 521, "0", None, BOOK, None]
    assert (len(built.writes), file["source"]["de"][:6]) == (1, "sgb:1 ")
    assert built.read(file["url"]) == whole.content()
    assert f'/{file["id"]}"'.encode() in built.read(built.address)
    assert planned(built, whole, "--replace").startswith("unchanged")
    assert len(built.log) == 1

    whole.change()
    assert planned(built, whole).startswith("skipped")
    assert planned(built, whole, "--replace").startswith("replace")
    assert (len(built.writes), built.read(file["url"])) == (1, whole.content())


@pytest.mark.parametrize("replaces", [False, True])
def test_a_fault_at_each_request_leaves_no_file_missing_or_doubled(built, whole, replaces):
    before = {}

    def prepare():
        if replaces:
            planned(built, whole)
            before.update(built.galleys(whole.format))
            whole.change()

    def check():
        left = built.galleys(whole.format)
        assert set(before) <= set(left)
        planned(built, whole, "--replace")
        file = built.galleys(whole.format)[whole.name]
        assert built.read(file["url"]) == whole.content()
        assert (file["id"], len(file["revisions"])) == (left.get(whole.name, file)["id"], replaces)
        assert planned(built, whole, "--replace").startswith("unchanged")

    built.with_each_fault([*whole.command, "--replace"], prepare, check)


@pytest.mark.parametrize("fields", [{}, {"source": {"de": ""}}], ids=["stamp kept", "stamp wiped"])
def test_one_that_someone_else_replaced_is_left_alone(built, store, whole, fields):
    planned(built, whole)
    file = store.edit(named(store, whole.name), fields, whole.name, b"theirs")
    assert "someone else" in planned(built, whole, "--replace", status=1)
    assert store.content(file) == b"theirs"
    planned(built, whole, "--force")
    assert store.content(file) == whole.content()


@pytest.mark.parametrize("name", ["band1", "Gesamtausgabe"])
def test_the_presss_own_is_neither_overwritten_nor_doubled(built, store, whole, name):
    file = store.add_galley(store.book, whole.format, f"{name}.{whole.format.lower()}", b"its", genreId=BOOK)
    assert "which someone else uploaded" in planned(built, whole, "--replace", status=1)
    assert not built.writes
    store.contents[file["fileId"]] = whole.content()
    assert planned(built, whole).startswith("unchanged")


def test_a_leaflet_is_not_taken_for_the_book(built, store, whole):
    store.add_galley(store.book, whole.format, f"prospekt.{whole.format.lower()}", b"ad", genreId=APPENDIX)
    assert planned(built, whole, "--force").startswith("create")


def test_a_withdrawn_one_stays_withdrawn(built, store, whole):
    planned(built, whole)
    store.edit(named(store, whole.name), {"directSalesPrice": None})
    assert "withdrawn" in planned(built, whole, "--replace")
    assert not built.writes


def test_it_is_not_put_on_a_book_with_another_doi(built, store, whole):
    store.current(store.book)["doiObject"] = {"doi": "10.5555/anders"}
    assert "the book has the DOI 10.5555/anders" in planned(built, whole, status=1)
    assert not built.writes


def test_a_doi_that_breaks_its_view_page_is_named(built, store, whole):
    planned(built, whole)
    named(store, whole.name)["doiObject"] = {"doi": "10.5555/datei"}
    whole.change()
    breaks = store.version == "3.4"
    assert ("that has a DOI" in built.run(*whole.command, "--replace", status=int(breaks))) == breaks


def test_a_book_without_an_epub_format_is_told_how_to_get_one(built):
    output = built.run("upload")
    assert "no EPUB is published for band1: " in output
    assert "add a publication format named 'EPUB'" in output


def test_a_correction_reaches_the_epub_but_a_chapters_doi_does_not_choose_it(built, store):
    store.add_format(store.book, "EPUB")
    assert actions(built.run("upload")) == ["create"] * 4
    built.build({0: "Niedrigwasser."})
    assert actions(built.run("upload", "--replace", "--doi", "10.5555/band-01.01")) == ["replace"]
    assert actions(built.run("upload", "--replace", "--doi", "10.5555/band-01"))[3] == "replace"
    book = zipfile.ZipFile(io.BytesIO(store.content(named(store, "band1.epub"))))
    assert any(b"Niedrigwasser." in book.read(name) for name in book.namelist())


def test_an_epub_is_never_published_with_a_chapter_damaged_or_missing(built, store):
    store.add_format(store.book, "EPUB")
    edit(built.edition(0), "Hochwasser", "Wasser")
    assert f"refused   band1/band1.epub: it would hold {FIRST}" in built.run("upload", "--force", status=1)
    built.build()
    MANIFEST.write_text(MANIFEST.read_text() + "  - pdf: neu.pdf\n")
    assert "skipped   band1/band1.epub: output/band1/neu.html is missing" in built.run("upload", "--force")
    assert not built.galleys("EPUB")


def test_a_manifest_can_keep_the_presss_own_epub(built, store):
    store.add_format(store.book, "EPUB")
    file = store.add_galley(store.book, "EPUB", "verlag.epub", b"its", genreId=BOOK)
    assert "'epub: false' in volume.yaml keeps it" in built.run("upload", status=1)
    edit(MANIFEST, "format: 1", "format: 1\nepub: false")
    assert "epub" not in built.run("upload", "--force").lower()
    assert store.content(file) == b"its"


def test_on_a_press_without_whole_books_it_takes_its_chapters_genre(built, store):
    del store.files[named(store, "band1.pdf")["id"]]
    store.add_format(store.book, "EPUB")
    built.run("upload")
    assert named(store, "band1.epub")["genreId"] == CHAPTER


def test_the_pdf_that_all_chapters_are_cut_from_is_the_whole_book(built, store):
    assert "add 'pdf: FILE'" in built.run("upload-pdf", "--book", status=1)
    del store.files[named(store, "band1.pdf")["id"]]
    BOOK_PDF.write_bytes(pdf("ganz"))
    chapter = "{name: ufer, pdf: ganz.pdf, pdf_pages: 1-9, doi: 10.5555/band-01.01}"
    MANIFEST.write_text(f"chapters: [{chapter}]")
    assert "--book publishes it whole" in built.run("upload-pdf", status=1)
    built.run("upload-pdf", "--book")
    assert store.content(named(store, "band1.pdf")) == pdf("ganz")


def test_the_build_does_not_take_the_whole_pdf_for_a_forgotten_chapter(built):
    BOOK_PDF.write_bytes(pdf("ganz"))
    assert any("ganz.pdf" in hint for hint in hints([built.volume]))
    Pdf(built)
    assert not any("ganz.pdf" in hint for hint in hints([built.volume]))


def test_a_chapters_file_is_never_replaced_by_the_whole_book(built, store):
    whole = Pdf(built)
    store.add_galley(store.book, "PDF", "band1.pdf", pdf("Kapitel"), chapterId=chapter_id(store))
    assert "a chapter has a file named" in planned(built, whole, "--force", status=1)
