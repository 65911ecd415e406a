from math import inf

import pytest
from click.testing import CliRunner

from sgb import catalog, edition
from sgb.cli.sgb_html import main
from sgb.errors import InputError
from sgb.pdf.styles.profile import Profile, Style, as_yaml, built_in, load, style_of
from tests.pdf import pdfs
from tests.pdf.journal import opener
from tests.pdf.sheets import Sheet, pages_of

LINES = ["Die Stadt wuchs in diesen Jahren über ihre alten Mauern hinaus, und"] * 3


@pytest.mark.parametrize(
    ("text", "size"),
    [("10.4", (10.4, 10.4)), ("10,4 pt", (10.4, 10.4)), ("7.5 – 7", (7, 7.5)), ("18+", (18, inf))],
)
def test_sizes(text, size):
    assert Style(role="body", font="A", size=text).size == size


def test_a_style_matches_by_pattern_size_and_capitals():
    style = Style(role="heading", font="Sans-*", size="10", capitals=True)
    assert style_of([style], "ABCDEF+Sans Bold", 10.4, True, 1) is style
    assert style_of([style], "Sans-Bold", 9, True, 0.9) is style
    assert style_of([style], "Sans-Bold", 10.6, True, 1) is None
    assert style_of([style], "Sans-Bold", 10, False, 1) is None
    assert style_of([style], "Serif-Bold", 10, True, 1) is None


@pytest.mark.parametrize(
    ("style", "message"),
    [
        ("{role: body, font: A, size: big}", "entry 1 > size: 'big' is not a size"),
        ("{role: text, font: A, size: 9}", "entry 1 > role"),
        ("{role: body, size: 9}", "font: is missing"),
    ],
)
def test_a_fault_is_named_with_its_place(tmp_path, style, message):
    (tmp_path / "a.yaml").write_text(f"styles: [{style}]")
    with pytest.raises(InputError, match=message):
        load(tmp_path / "a.yaml")


ODD = Profile(name="a: b", styles=[Style(role="body", font='#"[A]', size="18+", sample="«x»: 'y' \\")])


@pytest.mark.parametrize("profile", [built_in(), ODD])
def test_a_written_profile_reads_back_the_same(tmp_path, profile):
    (tmp_path / "a.yaml").write_text(as_yaml(profile), encoding="utf-8")
    assert load(tmp_path / "a.yaml") == profile


def test_the_built_in_profile_fits_only_its_own_fonts():
    assert built_in().fits(pages_of(Sheet().put("Die Stadt")))
    assert not built_in().fits(pages_of(opener().text()))


@pytest.fixture
def pdf(tmp_path):
    leaf = pdfs.Leaf().put("Die Stadt am Fluss", y=60, size=20).put(*LINES, "so weiter.^1^", y=100).gap()
    leaf.put("Der Bau", font="bold").put(*LINES, "so fort.").put("1 Chronik.", y=540, size=8)
    return pdfs.write(tmp_path / "a.pdf", leaf)


def run(source, out, *options):
    return CliRunner().invoke(main, ["profile", str(source), "--out", str(out), *options])


def test_the_command_writes_each_role_with_its_type_share_and_sample(pdf, tmp_path):
    assert "4 styles from 1 PDF" in run(tmp_path, tmp_path / "series.yaml").output
    profile = load(tmp_path / "series.yaml")
    assert [(style.role, style.font, style.size[0], style.sample) for style in profile.styles] == [
        ("body", "Times-Roman", 10, LINES[0]),
        ("title", "Times-Roman", 20, "Die Stadt am Fluss"),
        ("note", "Times-Roman", 8, "1 Chronik."),
        ("heading", "Times-Bold", 10, "Der Bau"),
    ]
    assert (profile.name, profile.styles[0].share) == ("series", "92.3%")


def test_the_written_profile_gives_the_same_edition(pdf, tmp_path):
    run(pdf, tmp_path / "series.yaml")
    inferred, loaded = (
        edition.make(
            catalog.Source(tmp_path, catalog.Chapter(pdf="a.pdf"), catalog.Manifest(profile=profile))
        )
        for profile in (None, "series.yaml")
    )
    assert loaded.files["a.html"] == inferred.files["a.html"]
    assert [[finding.code for finding in made.findings] for made in (inferred, loaded)] == [
        ["profile-inferred"],
        [],
    ]


def test_an_edited_profile_is_only_overwritten_by_force(pdf, tmp_path):
    out = tmp_path / "series.yaml"
    assert [run(pdf, out).exit_code for _ in range(2)] == [0, 0]
    out.write_text("mine")
    assert "add --force" in run(pdf, out).output
    assert out.read_text() == "mine"
    assert run(pdf, out, "--force").exit_code == 0
    assert load(out).name == "series"


def test_a_folder_without_pdfs_is_refused(tmp_path):
    assert "holds no PDF" in run(tmp_path, tmp_path / "series.yaml").output
