import re
import shutil
import zipfile
from collections import Counter
from pathlib import Path

import pytest

from sgb import book, catalog
from sgb import model as m
from sgb.ebook import make_epub
from sgb.errors import InputError
from sgb.findings import Finding
from sgb.model.nodes import nodes
from sgb.qa.leaves import leaves_of
from tests.ebook.shelf import MANIFEST, WHOLE_BOOK, Epub, one_chapter, picture, text, write_volume
from tests.sample_edition import DOCUMENT, edit, marker, note, p, write_edition

ROOT = Path(__file__).parents[2]
FIRST = "section-001.xhtml"


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return Epub(tmp_path_factory.mktemp("book"), WHOLE_BOOK, **MANIFEST)


def test_the_same_input_gives_the_same_bytes(whole, tmp_path):
    assert Epub(tmp_path, WHOLE_BOOK, **MANIFEST).content == whole.content
    assert {member.date_time for member in whole.zip.infolist()} == {(1980, 1, 1, 0, 0, 0)}


def test_the_file_says_what_it_is_in_its_first_bytes(whole):
    assert whole.content[30:58] == b"mimetypeapplication/epub+zip"


def test_the_metadata_are_the_manifests(whole):
    fields = {}
    for field in whole.find("package.opf", "//dc:*"):
        fields.setdefault(field.tag.partition("}")[2], []).append(field.text)
    assert fields == {
        "identifier": ["https://doi.org/10.5555/fluss"],
        "title": ["Am Fluss"],
        "language": ["de", "fr"],
        "publisher": ["Verlag"],
        "date": ["2024"],
        "rights": [MANIFEST["license"]],
        "source": ["urn:isbn:9783161484100"],
        "creator": ["Josiah Carberry"],
        "contributor": ["Autorin A", "Autor B"],
    }
    assert whole.meta("role") == ["edt", "aut", "aut"]
    assert whole.meta("dcterms:identifier") == ["https://orcid.org/0000-0002-1825-0097"]
    assert whole.meta("source-of") == ["pagination"]
    assert whole.meta("belongs-to-collection") + whole.meta("group-position") == ["Flüsse", "3"]
    assert whole.find(FIRST, "/*/@xml:lang") == ["fr"]


def test_the_cover_is_the_first_page(whole):
    [file] = whole.find("package.opf", "//opf:item[@properties='cover-image']/@href")
    assert whole.zip.read(f"EPUB/{file}") == picture("PNG")
    assert whole.find("package.opf", "//opf:itemref[1]/@idref") == ["cover.xhtml"]
    assert whole.find("cover.xhtml", "//h:img/@alt") == ["Umschlag: Am Fluss"]


def test_a_cover_from_a_mac_is_found_by_its_typed_name(tmp_path):
    volume = write_volume(tmp_path, {"one": ("chapter", text("Eins"))}, cover="Fähre.png")
    (volume.folder / "cover.png").rename(volume.folder / "Fa\u0308hre.png")
    assert picture("PNG") in make_epub(volume, tmp_path / "output")


def test_without_a_doi_the_identifier_outlasts_a_correction(tmp_path):
    def identifier(title, words):
        epub = Epub(tmp_path, {"one": ("chapter", text("Eins", p(words)))}, title=title)
        return epub.find("package.opf", "//dc:identifier/text()")

    assert identifier("Band", "a") == identifier("Band", "b") != identifier("Buch", "a")


def test_the_contents_nest_chapters_in_parts_and_headings_in_chapters(whole):
    assert [entry[:2] for entry in whole.nav("toc")] == [
        (1, "Vorwort"),
        (1, "Erster Teil"),
        (2, "Die Fähre <am> Rhein"),
        *((3, title) for title in ("Am Ufer", "Register", "Anmerkungen")),
        (2, "w22"),
        *((3, title) for title in ("w10", "Anmerkungen")),
        (1, "Quellen"),
        (1, "Register"),
    ]


def test_a_heading_is_listed_by_its_words(tmp_path):
    heading = m.Heading(2, ("Am", m.LineBreak(), "Ufer", marker(1)))
    epub = one_chapter(tmp_path, heading, m.Heading(3, ("Im Boot",), "s-über"), notes=(note(1, "x"),))
    assert epub.nav("toc")[1:3] == [
        (2, "Am Ufer", f"{FIRST}#heading-1"),
        (3, "Im Boot", f"{FIRST}#s-%C3%BCber"),
    ]


def test_the_landmarks(whole):
    terms = whole.find("navigation.xhtml", "//h:a/@epub:type")
    assert dict(zip(terms, [href for _, _, href in whole.nav("landmarks")], strict=True)) == {
        "cover": "cover.xhtml",
        "titlepage": "titlepage.xhtml",
        "toc": "navigation.xhtml#toc",
        "bodymatter": "section-002.xhtml",
        "bibliography": "section-005.xhtml",
        "index": "section-006.xhtml",
    }


@pytest.mark.parametrize(("first", "second", "listed"), [("12", "23", "123"), ("12", "12", "1212")])
def test_a_page_that_two_chapters_share_is_listed_once(tmp_path, first, second, listed):
    chapters = {
        name: ("chapter", text(name, *(p(m.PageMark(label), "a") for label in labels)))
        for name, labels in (("a", first), ("b", second))
    }
    assert "".join(label for _, label, _ in Epub(tmp_path, chapters).nav("page-list")) == listed


def test_every_link_leads_to_its_place(whole):
    assert whole.find("section-006.xhtml", "//h:li/h:a/@href") == ["section-003.xhtml#page-12"]
    for name in whole.zip.namelist():
        if name.endswith(".xhtml"):
            for href in whole.find(here := name.removeprefix("EPUB/"), "//h:a/@href[not(contains(., ':'))]"):
                file, _, id = href.partition("#")
                assert whole.find(file or here, f"//*[@id='{id}']" if id else "/*"), href


@pytest.mark.parametrize(
    ("target", "href"),
    [
        (
            "https://bücher.example/a|b%zz?q=[1]#x#y",
            "https://xn--bcher-kva.example/a%7Cb%25zz?q=%5B1%5D#x%23y",
        ),
        ("mailto:a@example.org", "mailto:a@example.org"),
        ("one.html", FIRST),
        ("#nowhere", None),
        ("gone.html#page-1", None),
        ("http://a_b..example/", None),
        ("http://example.org:port/", None),
        ("javascript:alert(1)", None),
    ],
)
def test_a_link_that_is_none_keeps_its_words(tmp_path, target, href):
    epub = one_chapter(tmp_path, p(m.Link(target, ("dort",))))
    assert [element.get("href") for element in epub.find(FIRST, "//*[text()='dort']")] == [href]


def test_a_note_pops_up_and_its_label_is_text(tmp_path):
    notes = (note(7, "Ebenda."), m.Note("fn-star", "*", (p("Ohne Verweis."),)))
    epub = one_chapter(tmp_path, p("a", marker(7)), notes=notes)
    assert epub.find(FIRST, "//h:a[@epub:type='noteref']/@href") == ["#fn7"]
    items = epub.find(FIRST, "//h:li[contains(@epub:type, 'footnote')]")
    assert [(item.get("id"), "".join(item.itertext()).strip()) for item in items] == [
        ("fn7", "7 Ebenda."),
        ("fn-star", "* Ohne Verweis."),
    ]
    assert epub.find(FIRST, "//h:li/h:a[@epub:type='backlink']/@href") == ["#ref-fn7"]


def test_an_empty_corner_of_a_table_is_no_header(tmp_path):
    epub = one_chapter(tmp_path, m.Table(((m.Cell((), header=True), m.Cell((p("Jahr"),), header=True)),)))
    assert [cell.tag.partition("}")[2] for cell in epub.find(FIRST, "//h:tr/*")] == ["td", "th"]


def test_a_paragraphs_number_is_text(tmp_path):
    epub = one_chapter(tmp_path, m.Paragraph(("Satz",), number="12"))
    assert epub.find(FIRST, "string(//h:p[@id='para-12'])") == "12 Satz"


@pytest.mark.parametrize(
    ("images", "modes", "sufficient", "described", "summary"),
    [
        ((), ["textual"], ["textual"], False, "zertifiziert."),
        ((m.Image("a.jpg", decorative=True),), ["textual"], ["textual"], False, "zertifiziert."),
        (
            (m.Image("a.jpg", "Ein Boot"),),
            ["textual", "visual"],
            ["textual,visual", "textual"],
            True,
            "zertifiziert.",
        ),
        (
            (m.Image("a.jpg", "Ein Boot"), m.Image("b.jpg", labels="1 2")),
            ["textual", "visual"],
            ["textual,visual"],
            False,
            "ohne Beschreibung: 1 von 2.",
        ),
    ],
)
def test_the_claims_on_pictures_are_true(tmp_path, images, modes, sufficient, described, summary):
    epub = one_chapter(tmp_path, p("a"), m.Figure(images, ("Legende",)))
    assert epub.meta("schema:accessMode") == modes
    assert epub.meta("schema:accessModeSufficient") == sufficient
    assert ("alternativeText" in epub.meta("schema:accessibilityFeature")) == described
    assert epub.meta("schema:accessibilitySummary")[0].endswith(summary)


def test_only_what_a_book_has_is_claimed(whole, tmp_path):
    bare = one_chapter(tmp_path, m.Figure((m.Image("a.jpg"),), formula=True))
    has, lacks = (set(epub.meta("schema:accessibilityFeature")) for epub in (whole, bare))
    assert has - lacks == {"index", "pageBreakMarkers", "pageNavigation", "displayTransformability"}
    assert "mathOnVisual" in set(bare.meta("schema:accessMode")) - set(whole.meta("schema:accessMode"))
    assert bare.nav("page-list") == whole.meta("dcterms:conformsTo") == []


def test_a_picture_has_its_description_or_points_to_its_caption(tmp_path):
    images = (
        m.Image("a.jpg", "Ein Boot"),
        m.Image("b.jpg", labels="Nord Süd"),
        m.Image("a.jpg", decorative=True),
    )
    epub = one_chapter(tmp_path, m.Figure(images, ("Legende",)))
    assert epub.find(FIRST, "//h:img/@alt") == ["Ein Boot", "Abbildung, siehe Legende", ""]
    assert epub.find(FIRST, "string(//h:p[@class='labels'])") == "Text im Bild: Nord Süd"
    assert sum(name.endswith(".jpg") for name in epub.zip.namelist()) == 2


def words(texts):
    return Counter(re.findall(r"[^\W\d_]+", " ".join(texts)))


def test_epub_extract_gives_back_all_words_and_notes(whole, tmp_path):
    (tmp_path / "band.epub").write_bytes(whole.content)
    extracted = book.convert(tmp_path / "band.epub", everything=True)
    documents = [document for _, document in WHOLE_BOOK.values()]
    given = words(leaf.text for document in documents for leaf in leaves_of(document))
    assert extracted.complete
    assert given - words(chapter.markdown for chapter in extracted.chapters) == Counter()
    markers = [node for document in documents for node in nodes(document) if isinstance(node, m.Marker)]
    assert extracted.audit.counts["notes"] == (len(markers), len(markers))
    assert any("[^1]: Ratsbuch, Blatt 3.\n" in chapter.markdown for chapter in extracted.chapters)


def test_the_specimen_needs_no_pdf(tmp_path):
    (tmp_path / "specimen").mkdir()
    shutil.copy(ROOT / "volumes/specimen/volume.yaml", tmp_path / "specimen")
    (tmp_path / "a.epub").write_bytes(make_epub(catalog.load_volume(tmp_path / "specimen"), ROOT / "output"))
    assert "erfunden" in zipfile.ZipFile(tmp_path / "a.epub").read("EPUB/titlepage.xhtml").decode()


def test_editions_of_the_first_release_make_the_same_book(tmp_path):
    volume = write_volume(tmp_path, {"ferry": ("chapter", DOCUMENT)})
    new = make_epub(volume, tmp_path / "output")
    shutil.copytree(ROOT / "tests/stored_editions", tmp_path / "output/band", dirs_exist_ok=True)
    assert make_epub(volume, tmp_path / "output") == new


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda html, cover: html.unlink(), "ferry.html: this edition or its QA report is missing"),
        (lambda html, cover: edit(html, "Seil", "Tau"), r"ferry.html: fails the check \(altered-file"),
        (lambda html, cover: cover.unlink(), "cover.png: no such picture"),
        (lambda html, cover: cover.write_bytes(b"%PDF"), "cover.png: not a JPEG or PNG"),
        (
            lambda html, cover: cover.unlink() or cover.symlink_to(html),
            "cover.png: this picture lies outside",
        ),
    ],
)
def test_bad_input_is_refused(tmp_path, spoil, message):
    volume = write_volume(tmp_path, {"ferry": ("chapter", DOCUMENT)}, cover="cover.png")
    spoil(tmp_path / "output/band/ferry.html", volume.folder / "cover.png")
    with pytest.raises(InputError, match=message):
        make_epub(volume, tmp_path / "output")


def test_an_error_in_a_report_and_a_missing_title_draw_warnings(tmp_path):
    volume = write_volume(tmp_path, {"one": ("chapter", text("Eins"))})
    write_edition(
        tmp_path / "output/band", text("Eins"), "one", findings=[Finding("odd", "error", "", "", "")]
    )
    make_epub(volume, tmp_path / "output", (warnings := []).append)
    assert [warning.partition(": ")[2] for warning in warnings] == [
        "its QA report has an error (odd); mend it before you publish",
        "gives no title, so the book is called 'band'",
    ]
