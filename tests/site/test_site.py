from pathlib import Path

import lxml.html
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt
from msgspec.structs import replace

from sgb import catalog
from sgb.cli.sgb_html import main
from sgb.qa.check import check_folder
from sgb.site.indexes import write_indexes
from sgb.site.server import make_server
from sgb.templating import markdown
from sgb.writers.html import Imprint
from tests.sample_edition import DOCUMENT, write_edition

HOSTILE = "<b>*Eins*</b> [x](y) & `z` | \\"


@pytest.fixture
def site(tmp_path):
    chapters = (
        catalog.Chapter(pdf="Fähre (#1).pdf"),
        catalog.Chapter(pdf="two.pdf", title=HOSTILE, authors=["Autorin C"], pages="14-20"),
        catalog.Chapter(pdf="unbuilt.pdf"),
    )
    volumes = [
        catalog.Volume(tmp_path / "Band 1", catalog.Manifest(chapters=chapters)),
        catalog.Volume(tmp_path / "empty", catalog.Manifest(title="Leer", doi="10.5555/a)b")),
    ]
    output = tmp_path / "output"
    write_edition(output / "Band 1", stem="Fähre (#1)", imprint=Imprint(first_page="11", last_page="13"))
    write_edition(output / "Band 1", replace(DOCUMENT, title="Gedruckt"), stem="two")
    write_indexes(volumes, output)
    return volumes, output


def items(page):
    return [" ".join(item.text_content().split()) for item in page.iter("li")]


def test_it_writes_the_files_that_it_names_and_no_dead_link(site):
    volumes, output = site
    written = {*output.rglob("index.html"), *output.rglob("*.md"), *output.glob("*/cite/*")}
    assert written == set(write_indexes(volumes, output))
    assert len(written) == 9
    assert not any(check_folder(output).values())


def test_a_second_run_touches_nothing(site):
    before = [path.stat().st_ino for path in write_indexes(*site)]
    assert [path.stat().st_ino for path in write_indexes(*site)] == before


def test_the_edition_says_what_the_manifest_does_not(site):
    page = lxml.html.parse(site[1] / "Band 1/index.html").getroot()
    assert page.get("lang") == "de"
    assert items(page) == [
        "Die Fähre <am> Rhein Autorin A, Autor B · S. 11–13",
        f"{HOSTILE} Autorin C · S. 14–20",
        "unbuilt",
    ]


def test_a_volume_without_chapters_is_listed(site):
    page = lxml.html.parse(site[1] / "index.html").getroot()
    assert items(page) == ["Band 1 Kapitel: 3", "Leer Noch keine Kapitel · DOI: 10.5555/a)b"]


def test_the_readme_keeps_titles_as_text(site):
    page = lxml.html.fromstring(MarkdownIt().render((site[1] / "README.md").read_text(encoding="utf-8")))
    assert {link.text_content(): link.get("href") for link in page.iter("a")} == {
        "Die Fähre <am> Rhein": "Band%201/F%C3%A4hre%20%28%231%29.html",
        HOSTILE: "Band%201/two.html",
        "10.5555/a)b": "https://doi.org/10.5555/a%29b",
    }


@pytest.mark.parametrize("word", ["@someone", "#12", "https://example.org", "www.example.org", ":smile:"])
def test_what_github_would_bring_to_life_is_code(word):
    assert markdown(f"a\n\n{word} b") == f"a `{word}` b"


@pytest.mark.parametrize("chapters", [None, (), (catalog.Chapter(pdf="unbuilt.pdf"),)])
def test_a_site_without_editions_can_be_served_and_offers_no_search(tmp_path, chapters):
    volumes = [] if chapters is None else [catalog.Volume(Path("one"), catalog.Manifest(chapters=chapters))]
    write_indexes(volumes, tmp_path)
    page = lxml.html.parse(tmp_path / "index.html").getroot()
    assert (page.findtext(".//h1"), page.forms) == ("All volumes", [])
    assert not any(check_folder(tmp_path).values())
    assert CliRunner().invoke(main, ["serve", str(tmp_path), "--index-only"]).exit_code == 0


def test_indexing_for_search_changes_no_page(site):
    output = site[1]
    before = {path: path.read_bytes() for path in output.rglob("*.html")}
    assert CliRunner().invoke(main, ["serve", str(output), "--index-only"]).exit_code == 0
    assert (output / "pagefind/pagefind.js").is_file()
    assert {path: path.read_bytes() for path in output.rglob("*.html")} == before


def test_serve_says_what_is_in_its_way(site, tmp_path):
    assert "build the site with 'snakemake'" in CliRunner().invoke(main, ["serve", str(tmp_path)]).output
    with make_server(site[1], 0) as server:
        assert server.server_address[0] == "127.0.0.1"
        result = CliRunner().invoke(main, ["serve", str(site[1]), "--port", str(server.server_port)])
    assert result.exit_code == 1
    assert "choose another with --port" in result.output


def test_the_front_page_gives_number_title_and_year(tmp_path):
    known = {"series": "Reihe", "language": "de", "year": "2024"}
    manifests = (catalog.Manifest(number="4", **known), catalog.Manifest(number="7", title="Stadt", **known))
    write_indexes([catalog.Volume(tmp_path / f"v{m.number}", m) for m in manifests], tmp_path)
    page = lxml.html.parse(tmp_path / "index.html").getroot()
    assert page.findtext(".//h1") == "Reihe"
    assert items(page) == ["Band 4 2024 · Noch keine Kapitel", "Band 7: Stadt 2024 · Noch keine Kapitel"]


def test_each_edition_has_its_reference(site):
    assert (site[1] / "Band 1/cite/Fähre (#1).ris").read_text(encoding="utf-8").splitlines() == [
        *("TY  - CHAP", "AU  - A, Autorin", "AU  - B, Autor", "TI  - Die Fähre <am> Rhein"),
        *("SP  - 11", "EP  - 13", "LA  - de", "ER  - "),
    ]
