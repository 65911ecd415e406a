"""The editors' own commands on the specimen's PDFs: sync, snakemake, upload, and a correction."""

from pathlib import Path

import pytest

from sgb import catalog
from sgb.scaffold.start import start_repository
from tests.build.running import SPECIMEN, run
from tests.omp.desk import actions
from tests.sample_edition import edit


# `test_path.py` takes this path on both versions, with editions that need no build.
@pytest.mark.parametrize("store", ["3.5"], indirect=True)
def test_from_the_presss_pdfs_to_a_published_correction(desk, store):
    book = store.add_book("muster", "10.5555/muster")
    desk.book = book["id"]
    for source in catalog.load_volume(SPECIMEN).sources:
        chapter = source.chapter
        pages = "{}–{}".format(*chapter.pages)
        store.add_chapter(book, chapter.title, chapter.doi, content=source.pdf.read_bytes(), pages=pages)
    start_repository(Path.cwd(), "file:///sgb.whl")
    desk.run("sync", "10.5555/muster", token=None)
    # As in a fresh clone.
    for source in desk.volume.sources:
        source.pdf.unlink()
    run("snakemake", cwd=Path.cwd())
    assert actions(desk.run("upload")) == ["create"] * 4
    desk.assert_published()
    before = desk.galleys()

    correction = "corrections: [{page: 11, text: seichte, action: replace, by: flache}]"
    edit(Path("volumes/muster/volume.yaml"), "pages: 10-17", f"pages: 10-17\n    {correction}")
    run("snakemake", cwd=Path.cwd())
    assert actions(desk.run("upload", "--replace")) == ["unchanged", "replace", "unchanged", "unchanged"]
    assert len(desk.writes) == 1
    assert "eine flache Stelle" in desk.read(before["muster.01.html"]["url"]).decode()
    desk.assert_published()
    desk.run("upload", "--replace")
    assert not desk.writes
