"""`check` fails any change to an edition, and most changes to one whose report has no checksums."""

import json
import shutil
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sgb import catalog, edition
from sgb.qa.check import check_edition
from sgb.qa.checksums import with_checksums
from tests.sample_edition import edit, write_edition

ROOT = Path(__file__).parents[2]
PICTURE = "ferry.figures/figure-001.jpg"
CONFLICT = "<<<<<<< HEAD\n=======\n>>>>>>> main\n"
FOREIGN = {
    "a rule that hides the text": ("</style>", "main { display: none }</style>"),
    "a second stylesheet": ("</head>", '<link rel="stylesheet" href="https://example.org/a.css">\n</head>'),
    "a redirect": ("<style>", '<meta http-equiv="refresh" content="0; url=https://example.org">\n<style>'),
    "a base address": ("<style>", '<base href="https://example.org/">\n<style>'),
    "hidden from search engines": ("<style>", '<meta name="robots" content="noindex">\n<style>'),
    "another language": ('<html lang="de"', '<html lang="fr"'),
    "another language in the head": ('"DC.language" content="de"', '"DC.language" content="fr"'),
    "another DOI in the head": ('content="10.5555/ferry"', 'content="10.5555/other"'),
    "another DOI shown": (">10.5555/ferry<", ">10.5555/other<"),
    "another DOI linked": ('href="https://doi.org/10.5555/ferry"', 'href="https://doi.org/10.5555/other"'),
    "another licence": ('by/4.0/">CC', 'by-nc/4.0/">CC'),
    "another title in the head": ("Rhein – Am Fluss</title>", "Main – Am Fluss</title>"),
    "another author in the head": ('content="Autor B"', 'content="Autor C"'),
    "text after the main part": ("</main>", "</main>Nachtrag"),
    "a paragraph after the main part": ("</main>", "</main><p>Nachtrag</p>"),
    "text in the header": ("</h1>", "</h1><p>Zusatz</p>"),
    "other contents": ('"#am-ufer">Am Ufer<', '"#am-ufer">Im Wasser<'),
    "a conflict before the page": ("<!DOCTYPE", f"{CONFLICT}<!DOCTYPE"),
    "a conflict in the head": ("<style>", f"{CONFLICT}<style>"),
    "a conflict in the stylesheet": ("</style>", f"{CONFLICT}</style>"),
    "a conflict after the text": ("</body>", f"{CONFLICT}</body>"),
    "a comment": ("<h1>", "<!-- privat --><h1>"),
    "a frame": ("<blockquote>", '<iframe src="https://example.org"></iframe><blockquote>'),
    "words struck out": ("<em>hundert Jahre</em>", "<del>hundert Jahre</del>"),
    "another direction": ("<blockquote>", '<blockquote dir="rtl">'),
}
# The build could have written each of these, so only a checksum tells.
PLAUSIBLE = {
    "italics removed": ("<em>hundert Jahre</em>", "hundert Jahre"),
    "a link to another page": ('"#page-11">S. 11', '"#page-12">S. 11'),
    "another description": (' alt="', ' alt="Ein Schiff. '),
    "a line end": ("</h1>", "</h1>\n"),
}


def errors(html):
    return [(finding.code, finding.text) for finding in check_edition(html) if finding.severity == "error"]


@pytest.fixture
def old(tmp_path):
    """An edition and its report as sgb 0.1 wrote them."""
    shutil.copytree(ROOT / "tests/stored_editions", tmp_path, dirs_exist_ok=True)
    (tmp_path / PICTURE).parent.mkdir()
    (tmp_path / PICTURE).write_bytes(b"picture")
    return tmp_path / "ferry.html"


@pytest.fixture
def new(old):
    """The same page, so that each kind of damage fits both, with checksums in its report."""
    report = old.with_name("ferry.qa.json")
    written = {"ferry.html": old.read_bytes(), PICTURE: b"picture"}
    report.write_text(with_checksums(report.read_text("utf-8"), written), "utf-8")
    assert check_edition(old) == []
    return old


@pytest.mark.parametrize("damage", FOREIGN | PLAUSIBLE)
def test_any_change_to_an_edition_fails(new, damage):
    edit(new, *(FOREIGN | PLAUSIBLE)[damage])
    assert ("altered-file", "ferry.html") in errors(new)


@settings(max_examples=25, deadline=None)
@given(st.integers(min_value=0), st.integers(1, 255))
def test_any_changed_byte_fails(tmp_path_factory, place, bits):
    html = write_edition(tmp_path_factory.mktemp("edition"))
    content = bytearray(html.read_bytes())
    content[place % len(content)] ^= bits
    html.write_bytes(content)
    assert errors(html)


def test_a_swapped_picture_fails(new):
    (new.parent / PICTURE).write_bytes(b"another")
    assert errors(new) == [("altered-file", PICTURE)]


def test_an_added_picture_fails_but_a_file_managers_own_does_not(new):
    for name in ("more.jpg", ".DS_Store"):
        (new.parent / "ferry.figures" / name).touch()
    assert errors(new) == [("added-file", "ferry.figures/more.jpg")]


def test_an_edition_under_another_chapters_name_fails(tmp_path):
    write_edition(tmp_path, stem="one")
    for ending in (".html", ".qa.json"):
        (tmp_path / f"one{ending}").rename(tmp_path / f"two{ending}")
    assert ("added-file", "two.html") in errors(tmp_path / "two.html")


def test_a_name_with_decomposed_umlauts_is_the_same_name(tmp_path):
    write_edition(tmp_path, stem="Fähre")
    for path in list(tmp_path.glob("Fähre.*")):
        path.rename(unicodedata.normalize("NFD", str(path)))
    assert errors(next(tmp_path.glob("*.html"))) == []


@pytest.mark.parametrize("value", [None, {}, [], {"ferry.html": 1}])
def test_spoiling_the_checksums_does_not_pass_a_new_edition(tmp_path, value):
    html, report = write_edition(tmp_path), tmp_path / "ferry.qa.json"
    report.write_text(json.dumps(json.loads(report.read_bytes()) | {"files": value}))
    assert errors(html)


def test_the_build_records_its_checksums(tmp_path):
    source = catalog.load_volume(ROOT / "volumes/specimen").sources[0]
    edition.build(catalog.Source(source.folder, source.chapter, source.volume), tmp_path)
    html = tmp_path / "muster-00.html"
    assert check_edition(html) == []
    edit(html, "</h1>", "</h1> ")
    assert errors(html) == [("altered-file", "muster-00.html")]


def test_an_edition_of_the_first_release_passes_with_a_warning(old):
    assert [(finding.code, finding.severity) for finding in check_edition(old)] == [
        ("no-checksums", "warning")
    ]


@pytest.mark.parametrize("damage", FOREIGN)
def test_what_the_first_release_never_wrote_fails(old, damage):
    edit(old, *FOREIGN[damage])
    assert "altered-file" in dict(errors(old))
