import re
import unicodedata
from pathlib import Path

import pytest

from sgb import catalog
from sgb.catalog import schema
from sgb.errors import InputError

PLAIN = """\
title: Stadt am Fluß
doi: 10.5555/muster
chapters:
  - pdf: a.pdf
    title: "1848"
    authors: [Redaktion]
    pages: 7-9
"""


def load(folder, content):
    (folder / "volume.yaml").write_bytes(content.encode() if isinstance(content, str) else content)
    return catalog.load_volume(folder)


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN,
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("10.5555/muster", "https://doi.org/10.5555%2Fmuster"),
        PLAIN.replace("10.5555/muster", "http://dx.doi.org/10.5555/muster"),
        PLAIN.replace("10.5555", "doi:10.5555"),
        PLAIN.replace('"1848"', "1848"),
        PLAIN.replace("[Redaktion]", "Redaktion"),
        PLAIN.replace("7-9", "S. 7 – 9"),
        PLAIN.replace("7-9", "[7, 9]"),
        PLAIN + "    sha256:\n",
    ],
)
def test_a_manifest_as_people_save_it(tmp_path, saved):
    manifest = load(tmp_path, saved).manifest
    assert (manifest.title, manifest.doi) == ("Stadt am Fluß", "10.5555/muster")
    assert manifest.chapters[0].model_dump(exclude_defaults=True) == {
        "pdf": "a.pdf",
        "title": "1848",
        "authors": ("Redaktion",),
        "pages": (7, 9),
    }


def test_a_language_in_capitals(tmp_path):
    assert load(tmp_path, "language: DE-CH").manifest.language == "de-CH"


def test_values_stay_as_typed(tmp_path):
    manifest = load(tmp_path, "title: 1.10\nlanguage: no\nchapters: [{pdf: a.pdf, name: 007}]").manifest
    assert (manifest.title, manifest.language, manifest.chapters[0].stem) == ("1.10", "no", "007")


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (PLAIN.encode("cp1252"), "save it as UTF-8"),
        ("chapters:\n- {pdf: a.pdf, title: Furt, Fähre}", "line 2: 'Fähre' has no value; a text with a"),
        ("titel: x", "titel: unknown key"),
        ("title: a\ntitle: b", "line 2: 'title' is given twice"),
        ("title: Basel: eine Stadt", "line 1: a text with ': ' in it needs quotation marks"),
        ("chapters:\n\t- pdf: a.pdf", "line 2: indent with spaces"),
        ("title: a\ndoi:\xa010.1/x", "line 2: a no-break space"),
        ("chapters:\n\xa0 - pdf: a.pdf", "line 2: a no-break space"),
        ("doi: sgb-01", "'sgb-01' is not a DOI"),
        ("format: 2", "upgrade it"),
        ("- a.pdf", "expected 'key: value' lines"),
        ("chapters: [{title: x}]", "chapters > entry 1 > pdf: is missing"),
        ("chapters: [{pdf: ../a.pdf}]", "inside the volume's folder"),
        ("chapters: [{pdf: a.pdf, name: ../a}]", "without a folder"),
        ('chapters: [{pdf: "a\\0.pdf"}]', "control character"),
        ("chapters: [{pdf: a.pdf, pages: 9-7}]", "not a range of pages"),
        ("chapters: [{pdf: a.pdf, pages: [9, 7]}]", "not a range of pages"),
        ("chapters: [{pdf: a.pdf, sha256: abc}]", "not a SHA-256"),
        ("chapters: [{pdf: a.pdf}, {pdf: b/A.PDF}]", "two pages would be named 'a.html'"),
        ("chapters: [{pdf: index.pdf}]", "two pages would be named 'index.html'"),
        ("chapters: [{pdf: a.pdf, doi: 10.1/x}, {pdf: b.pdf, doi: 10.1/X}]", "two chapters have the DOI"),
        ("title: " + "[" * 30 + "]" * 30, "nested more than 20 deep"),
        ("- " * 100_000, "nest"),
        ("? [a]\n: b", "line 1"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_manifest_is_one_line_with_file_and_cause(tmp_path, saved, cause):
    with pytest.raises(InputError) as caught:
        load(tmp_path, saved)
    assert str(caught.value).startswith(str(tmp_path / "volume.yaml"))
    assert cause in str(caught.value)
    assert "\n" not in str(caught.value)


def test_a_manifest_past_the_size_limit_is_refused(tmp_path):
    with pytest.raises(InputError, match="larger than 10 MB"):
        load(tmp_path, "#" * (schema.SIZE_LIMIT + 1))


def test_a_folder_of_pdfs_is_a_volume_in_natural_order(tmp_path):
    touch(tmp_path, "Kapitel 10.PDF", "Kapitel 2.pdf", "._Kapitel 2.pdf", "teil/Übel.pdf", "notes.txt")
    sources = catalog.load_volume(tmp_path).sources
    assert [source.chapter.stem for source in sources] == ["Kapitel 2", "Kapitel 10", "Übel"]
    assert list(sources[0].siblings) == ["Kapitel 2", "Kapitel 10", "Übel"]


def test_pdfs_in_hidden_folders_are_not_chapters(tmp_path):
    touch(tmp_path, ".store/a.pdf", ".store/.venv/icon.pdf")
    assert catalog.pdfs_in(tmp_path / ".store") == [tmp_path / ".store" / "a.pdf"]


@pytest.mark.parametrize(
    ("names", "cause"), [(["a/x.pdf", "b/x.pdf"], "the same name"), (["a\\b.pdf"], "rename it")]
)
def test_a_folder_whose_names_cannot_be_editions(tmp_path, names, cause):
    touch(tmp_path, *names)
    with pytest.raises(InputError, match=cause):
        catalog.load_volume(tmp_path)


@pytest.mark.parametrize(("stored", "listed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_pdf_is_found_however_its_umlauts_are_composed(tmp_path, stored, listed):
    touch(tmp_path, unicodedata.normalize(stored, "Brücke.pdf"))
    (source,) = load(tmp_path, unicodedata.normalize(listed, "chapters: [{pdf: Brücke.pdf}]")).sources
    assert source.pdf.exists()
    assert source.chapter.stem == "Brücke"


def test_a_source_does_not_change_with_another_chapters_correction(tmp_path):
    two = "chapters:\n- pdf: a.pdf\n- pdf: b.pdf\n"
    before = load(tmp_path, two).sources
    after = load(tmp_path, two + "  corrections: [{page: 1, text: x, action: drop}]").sources
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False]


def test_without_a_volumes_folder(tmp_path):
    with pytest.raises(InputError, match="sgb-html init"):
        catalog.load(tmp_path / "volumes")


def test_the_manuals_examples_are_valid(tmp_path):
    root = Path(__file__).parents[2]
    for page in ("docs/manifests.md", "sgb/scaffold/repository/volumes/README.md"):
        examples = re.findall(r"```yaml\n(.*?)```", (root / page).read_text(encoding="utf-8"), re.S)
        assert examples
        assert all(load(tmp_path, example).sources for example in examples)
