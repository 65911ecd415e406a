"""An editor's round trip: a click in the review pack, a paste into the manifest, a build and the diff."""

import shutil

import pytest
from click.testing import CliRunner

from sgb import catalog, edition
from sgb.cli.sgb_html import main
from sgb.review.pack import write_pack
from tests.review.test_diff import commit
from tests.sample_edition import edit


@pytest.fixture(scope="module")
def pack(specimen, tmp_path_factory):
    out = tmp_path_factory.mktemp("pack")
    write_pack(specimen.sources[1:2], out)
    return out


@pytest.mark.parametrize(
    ("line", "action", "told"),
    [
        ("Die Kiesbank", "keep", "p. 12: paragraph added"),
        ("Arbeitsgruppe Fluss", "drop", "p. 13: byline removed"),
        ("Dieses Kapitel verfolgt", "join", "p. 11: lead joined to the one before"),
        ("Absprachen voraus", "split", "p. 12: paragraph split"),
        ("Die steinerne Brücke", "role", "p. 13: role changed from heading to subheading"),
        ("Die ältesten Spuren", "replace", 'Die [-ältesten-] {+"frühesten"+} Spuren'),
    ],
)
def test_a_correction_from_the_pack_shows_in_the_diff(
    page, pack, specimen, site, tmp_path, line, action, told
):
    output = shutil.copytree(site / "specimen", tmp_path / "output")
    commit(tmp_path)

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.set_viewport_size({"width": 1200, "height": 800})
    page.goto((pack / "index.html").as_uri())
    page.get_by_role("link", name="Furt, Fähre und Brücke").click()
    page.locator(f".line[data-printed*='{line}']").last.click()
    page.get_by_label("What is wrong?").select_option(action)
    if action == "role":
        page.locator("[name=role]").select_option("heading 3")
    if action == "replace":
        field = page.locator("[name=by]")
        field.fill(field.input_value().replace("ältesten", '"frühesten"'))
        field.press("Enter")
    else:
        page.get_by_role("button", name="Copy", exact=True).click()
    page.get_by_text("Copied").wait_for()
    copied = page.evaluate("navigator.clipboard.readText()")

    volume = shutil.copytree(specimen.folder, tmp_path / "specimen")
    edit(
        volume / "volume.yaml", "pdf: muster-01.pdf", f"pdf: muster-01.pdf\n    corrections:\n      {copied}"
    )
    edition.build(catalog.load_volume(volume).sources[1], output)

    report = CliRunner().invoke(main, ["diff", "--dir", str(output)]).output
    assert report.startswith("1 edition has changed")
    assert told in report
    assert "new correction" in report
