import hashlib
import io
from pathlib import Path

import pytest
from reportlab.pdfgen.canvas import Canvas

from sgb.net import addresses
from tests.omp.standin.store import LICENSE, pdf
from tests.sample_edition import edit

MANIFEST = Path("volumes/band1/volume.yaml")
ORCID, OTHER_ORCID = "0000-0002-1825-0097", "0000-0001-5109-3700"
OTHER_LICENSE = "https://creativecommons.org/licenses/by-nd/4.0/"


@pytest.fixture(params=[None, True], ids=["pages", "api"])
def sync(desk, request):
    return lambda *arguments, **options: desk.run("sync", *arguments, token=request.param, **options)


def write(text, path=MANIFEST):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def on_press(store, number=0):
    return store.current(store.book)["chapters"][number]


def first_pdf(store):
    return next(file for file in store.files.values() if file["name"]["de"] == "teil-1.pdf")


def collected(store):
    """Make the book an edited volume in a series, with a printed format."""
    book = store.book
    book |= {"workType": 1, "series": "Stadt & Land"}
    store.current(book).update(seriesPosition="Band 3", copyrightYear=2024)
    store.add_book("band4", None)["series"] = "Stadt & Land"
    store.add_contributor(book, "Autor A", orcid=f"https://orcid.org/{OTHER_ORCID}")
    store.add_contributor(book, "Redaktorin Z", isVolumeEditor=True, orcid=f"https://orcid.org/{ORCID}")
    store.add_contributor(book, "Autorin B", isVolumeEditor=True)
    store.format(book, "PDF")["codes"] = {"ISBN-13 (15)": "978-0-306-40615-7"}
    codes = {"ISBN-10 (02)": "3-16-148410-X", "ISBN-13 (15)": "978-3-16-148410-0"}
    store.add_format(book, "Gebunden", physicalFormat=1, codes=codes)
    store.location = "Basel"


def downloads(desk):
    """The ids of the files that were downloaded. OMP 3.5 redirects each request once."""
    return {r.path.rpartition("/")[2] for r in desk.log if r.method == "GET" and "/download/" in r.path}


def test_a_book_becomes_a_volume(desk, sync, store):
    on_press(store)["licenseUrl"] = OTHER_LICENSE
    output = sync("https://doi.org/10.5555/band-01")
    manifest = desk.volume.manifest
    assert (manifest.title, manifest.doi, manifest.license) == (
        "Stadt: Berg & Tal",
        "10.5555/band-01",
        LICENSE,
    )
    assert (manifest.language, manifest.publisher, manifest.catalog) == ("de", "Musterverlag", "band1")
    assert [(c.pdf, c.title, c.authors, c.doi, c.pages, c.license) for c in manifest.chapters] == [
        (
            "band-01.01.pdf",
            "Ufer: Wege & Stege",
            ("Autorin B", "Autor A"),
            "10.5555/band-01.01",
            (11, 34),
            OTHER_LICENSE,
        ),
        ("band-01.02.pdf", "Märkte", ("Autor A",), "10.5555/band-01.02", (35, 60), None),
        ("anhang.pdf", "Anhang", (), None, None, None),
    ]
    for source, text in zip(desk.volume.sources, ["Ufer", "Märkte", "Anhang"], strict=True):
        assert source.pdf.read_bytes() == desk.read(source.chapter.pdf_url) == pdf(text)
        assert source.chapter.sha256 == hashlib.sha256(pdf(text)).hexdigest()
    assert "added     band1/band-01.01" in output
    assert not any(b"@" in path.read_bytes() for path in MANIFEST.parent.iterdir())
    assert sync() == sync(desk.address) == sync("volumes/band1/") == "unchanged band1\n"


def test_pages_and_api_agree_and_the_api_saves_the_downloads(desk, store):
    collected(store)
    desk.run("sync", desk.address)
    before = {path: path.read_bytes() for path in MANIFEST.parent.iterdir()}
    assert desk.run("sync", token=None) == desk.run("sync") == "unchanged band1\n"
    assert not any("/download/" in request.path for request in desk.log)
    assert before == {path: path.read_bytes() for path in MANIFEST.parent.iterdir()}


@pytest.mark.parametrize(("setting", "pages"), [("default_theme", (11, 34)), ("viewer_tags", None)])
def test_another_theme_or_no_meta_tags(desk, store, setting, pages):
    setattr(store, setting, False)
    desk.run("sync", desk.address, token=None)
    first, *others = desk.volume.manifest.chapters
    assert (first.title, first.authors, first.doi) == (
        "Ufer: Wege & Stege",
        ("Autorin B", "Autor A"),
        "10.5555/band-01.01",
    )
    assert (first.pages, [chapter.title for chapter in others]) == (pages, ["Märkte", "Anhang"])


@pytest.mark.parametrize("path", ["band1/version/69", "moved"])
def test_a_manifest_without_chapters_is_filled(desk, sync, path):
    write(f"# Band eins\ndoi: 10.5555/band-01\ncatalog: {path}\n", Path("volumes/volume-01/volume.yaml"))
    write("%PDF- mine", Path("volumes/volume-01/chapters/band-01.02.pdf"))
    write("specimen: true\ndoi: 10.5555/band-01\n", Path("volumes/x-specimen/volume.yaml"))
    assert "band-01.02.pdf: not the press's PDF, and left alone" in sync()
    assert [c.pdf for c in desk.volume.manifest.chapters] == [
        "band-01.01.pdf",
        "chapters/band-01.02.pdf",
        "anhang.pdf",
    ]
    assert desk.volume.sources[1].pdf.read_text() == "%PDF- mine"
    assert desk.volume.manifest.catalog == path
    assert [path.name for path in Path("volumes/x-specimen").iterdir()] == ["volume.yaml"]


@pytest.mark.parametrize(("start", "newline", "indent"), [("", "\n", "  "), ("\ufeff", "\r\n", "")])
def test_what_an_editor_wrote_stays(desk, sync, start, newline, indent):
    top = [
        "# Oben",
        "---",
        "title: 'Mein Titel'  # wie gedruckt",
        "doi: https://doi.org/10.5555/band-01",
        "chapters:",
    ]
    entries = [
        "# Zweites Kapitel",
        "- pdf: maerkte.pdf",
        "  doi: 10.5555/BAND-01.02",
        "  authors:",
        "  - Autor Z  # zuerst" if not indent else "    - Autor Z  # zuerst",
        "  corrections:",
        f'  {indent}- {{page: 007, text: 1.10, action: replace, by: "no"}}',
        f"  {indent}- {{page: 0x1, text: 2024-13-45, action: replace, by: True}}",
        "- pdf: eigenes.pdf",
    ]
    lines = top + [indent + line for line in entries]
    write(start + newline.join(lines) + newline)
    output = sync()
    after = iter(MANIFEST.read_bytes().decode("utf-8-sig").split(newline))
    assert [line for line in lines if line not in after] == []
    assert [c.stem for c in desk.volume.manifest.chapters] == ["band-01.01", "maerkte", "anhang", "eigenes"]
    assert "kept      band1: title: yours, 'Mein Titel'; the press has 'Stadt: Berg & Tal'" in output
    assert "eigenes: not on the press; its entry is kept" in output


def test_a_manifest_that_is_only_begun(desk, sync):
    write("# Kommt noch\n")
    assert "skipped   band1" in sync()
    write("# Kommt noch\ncatalog: band1\nchapters:")
    sync()
    assert MANIFEST.read_text().startswith("# Kommt noch\n")
    assert len(desk.volume.sources) == 3


def test_the_presss_changes_arrive_unless_an_editor_has_changed_the_value(desk, sync, store):
    sync(desk.address)
    edit(MANIFEST, "title: Märkte", "title: Die Märkte")
    edit(MANIFEST, "[Autorin B, Autor A]", "\n      - Autorin B\n      - Autor A  # prüfen")
    on_press(store)["authors"].pop("90")
    on_press(store, 0)["title"]["de"] = on_press(store, 1)["title"]["de"] = "Neu: # 1"
    store.edit(first_pdf(store), {}, "teil-1.pdf", pdf("Ufer, neu"))
    output = sync()
    first, second, _ = desk.volume.manifest.chapters
    assert (first.title, first.authors, second.title) == (
        "Neu: # 1: Wege & Stege",
        ("Autor A",),
        "Die Märkte",
    )
    assert desk.volume.sources[0].pdf.read_bytes() == pdf("Ufer, neu")
    assert first.sha256 == hashlib.sha256(pdf("Ufer, neu")).hexdigest()
    assert "# prüfen" in MANIFEST.read_text()
    assert "changed   band1/band-01.01: title: 'Ufer: Wege & Stege' -> 'Neu: # 1: Wege & Stege'" in output


def test_a_new_version_moves_the_addresses_and_doubles_nothing(desk, sync, store):
    sync(desk.address)
    edit(MANIFEST, "title: Anhang", "title: Register\n    name: register")
    store.publish(store.book, store.add_draft(store.book))
    sync()
    assert [desk.read(s.chapter.pdf_url) == s.pdf.read_bytes() for s in desk.volume.sources] == [True] * 3


def test_odd_data_is_reported_and_the_rest_is_taken(desk, sync, store):
    on_press(store)["pages"] = "xi–xv"
    store.add_chapter(store.book, "Ohne Datei", "10.5555/band-01.04")
    store.add_chapter(store.book, "Anhang", None, content=pdf("noch einer"))
    store.add_chapter(store.book, "../../Index", None, content=pdf("Index"))
    output = sync(desk.address)
    assert "pages: the press's 'xi–xv' does not fit" in output
    assert "'Ohne Datei' has no public PDF" in output
    assert [source.chapter.pdf for source in desk.volume.sources][2:] == [
        "anhang.pdf",
        "anhang-2.pdf",
        "index-2.pdf",
    ]
    assert "added" not in sync()


def test_an_edited_volume_gets_all_that_a_citation_needs(desk, sync, store):
    collected(store)
    sync(desk.address)
    book, by_api = desk.volume.manifest, any("/api/" in request.path for request in desk.log)
    assert (book.authors, book.editors) == ((), ("Redaktorin Z", "Autorin B"))
    assert (book.series, book.number, book.year, book.isbn) == (
        "Stadt & Land",
        "3",
        "2024",
        "978-3-16-148410-0",
    )
    assert book.orcids == {"Autor A": OTHER_ORCID, "Redaktorin Z": ORCID}
    assert book.place == ("Basel" if by_api else None)
    assert sync() == "unchanged band1\n"


@pytest.mark.parametrize(("work_type", "count"), [(2, 2), (2, 6), (1, 6)])
def test_authors_are_told_from_editors_also_in_a_long_list(desk, sync, store, work_type, count):
    store.book["workType"] = work_type
    names = tuple(f"Person {letter}" for letter in "ZYXWVU"[:count])
    for name in names:
        store.add_contributor(store.book, name, isVolumeEditor=name != names[-1])
    sync(desk.address)
    book = desk.volume.manifest
    assert (book.authors, book.editors, book.year) == (
        *((names, ()) if work_type == 2 else ((), names[:-1])),
        "2025",
    )


def test_orcids_follow_the_press_one_by_one(desk, sync, store):
    collected(store)
    sync(desk.address)
    edit(MANIFEST, f"Redaktorin Z: {ORCID}", f"Redaktorin Z: {OTHER_ORCID}  # geprüft\n  Gast G: {ORCID}")
    author, _, editor = store.current(store.book)["authors"]
    author["orcid"], editor["orcid"] = ORCID, "keine"
    output = sync()
    assert desk.volume.manifest.orcids == {"Autor A": ORCID, "Redaktorin Z": OTHER_ORCID, "Gast G": ORCID}
    assert "kept      band1: orcids: Redaktorin Z: yours" in output
    assert "orcids: Autorin B: the press's 'keine' does not fit" in output
    assert "# geprüft" in MANIFEST.read_text()


@pytest.mark.parametrize(
    ("byline", "order"),
    [("AUTOR A und Autorin B", ("Autor A", "Autorin B")), ("Autor A u. a.", ("Autorin B", "Autor A"))],
)
def test_authors_stand_in_the_printed_order_where_the_opening_has_them_all(desk, sync, store, byline, order):
    printed = io.BytesIO()
    canvas = Canvas(printed)
    canvas.drawString(72, 700, byline)
    canvas.save()
    store.edit(first_pdf(store), {}, "teil-1.pdf", printed.getvalue())
    sync(desk.address)
    assert desk.volume.manifest.chapters[0].authors == order
    assert sync() == "unchanged band1\n"


@pytest.mark.parametrize("default_theme", [True, False])
def test_a_files_own_doi_is_not_taken_for_its_chapters(desk, store, default_theme):
    store.default_theme = default_theme
    for file in store.files.values():
        file["doiObject"] = file["chapterId"] and {"doi": f"10.5555/file-{file['id']}"}
    desk.run("sync", desk.address, token=None)
    assert [c.doi for c in desk.volume.manifest.chapters] == [
        "10.5555/band-01.01",
        "10.5555/band-01.02",
        None,
    ]
    desk.build()
    desk.run("upload")


def test_without_a_token_only_a_pdf_that_seems_changed_is_downloaded(desk, store):
    desk.run("sync", desk.address, token=None)
    first, second, _ = (source.pdf for source in desk.volume.sources)
    desk.run("sync", token=None)
    assert not downloads(desk)

    second.write_bytes(pdf("Mär_te!")[: second.stat().st_size])
    assert f"{second}: not the press's PDF" in desk.run("sync", token=None)
    assert len(downloads(desk)) == 1
    second.unlink()

    store.edit(first_pdf(store), {}, "teil-1.pdf", pdf("Ufre"))
    desk.run("sync", token=None)
    assert (first.read_bytes(), second.read_bytes()) == (pdf("Ufer"), pdf("Märkte"))
    desk.run("sync", "--force", token=None)
    assert (len(downloads(desk)), first.read_bytes()) == (3, pdf("Ufre"))


def test_a_new_versions_pdf_of_the_same_size_is_downloaded_also_after_a_failure(desk, store):
    desk.run("sync", desk.address, token=None)
    store.publish(store.book, store.add_draft(store.book))
    twin = [file for file in store.files.values() if file["name"]["de"] == "teil-1.pdf"][-1]
    store.edit(twin, {}, "teil-1.pdf", b"<html>")
    desk.run("sync", token=None, status=1)
    store.edit(twin, {}, "teil-1.pdf", pdf("Ufre"))
    desk.run("sync", token=None)
    assert desk.volume.sources[0].pdf.read_bytes() == pdf("Ufre")


@pytest.mark.parametrize("told_by", ["api", "citation plugin", "manifest", None])
def test_a_pdfs_address_outlasts_the_books_next_version(desk, store, told_by):
    version = store.current(store.book)["id"]
    store.citation_plugin = told_by == "citation plugin"
    write(f"catalog: band1/version/{version if told_by == 'manifest' else 69}\n")
    desk.run("sync", token=told_by == "api" or None)
    sources = desk.volume.sources
    assert {addresses.parse_download(s.chapter.pdf_url).version for s in sources} == {told_by and version}

    for _ in range(2):
        store.publish(store.book, store.add_draft(store.book))
    sources[0].pdf.unlink()
    assert desk.run("fetch") == f"fetched   {sources[0].pdf}\n"
    assert sources[0].pdf.read_bytes() == pdf("Ufer")


def test_a_login_page_is_not_a_pdf(desk, sync, store):
    sync(desk.address)
    before = MANIFEST.read_bytes()
    desk.volume.sources[0].pdf.unlink()
    store.needs_login = True
    assert "the answer is not a PDF" in sync(status=1)
    assert not desk.volume.sources[0].pdf.exists()
    assert MANIFEST.read_bytes() == before


def test_one_volumes_failure_does_not_stop_the_next(desk, sync):
    write("catalog: band1\ndoi: 10.5555/other\n", Path("volumes/a/volume.yaml"))
    write("doi: 10.5555/entwurf\n", Path("volumes/b/volume.yaml"))
    write("catalog: band1\n")
    output = sync(status=1)
    assert "has the DOI 10.5555/band-01, not 10.5555/other" in output
    assert "has no published book with the DOI 10.5555/entwurf" in output
    assert "band-01.01" in MANIFEST.read_text()


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [("band9", "neither a folder"), ("http://127.0.0.1/other/catalog/book/1", "not on the press")],
)
def test_an_unknown_volume(desk, wanted, cause):
    assert cause in desk.run("sync", wanted, status=1)
    assert not desk.log
