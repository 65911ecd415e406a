"""What sgb 0.1 stored is still understood, and the manual's way from the earlier tool works as written."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.build.running import BIN, ROOT, SPECIMEN
from tests.omp.desk import actions
from tests.omp.standin.store import IMAGE, TOKEN, pdf
from tests.omp.test_sync import MANIFEST, downloads, on_press, write
from tests.omp.test_upload import OLD, by_others

# As sgb 0.1 left them for tests/stored_editions/ferry.html and its picture.
GALLEY_STAMP = (
    "sgb:1 edition=7cc07572c07bf555c20cf690bb9eb898a47289f67a02327f457c6427be5b565b "
    "sent=3b7a0d254326f413812f0e0a81d75213fd12eafd62dc3e58814eb9bf4f6a1ddd after=0"
)
IMAGE_STAMP = "sgb:1 edition={0} sent={0} after=0".format(
    "2cea274d0bedc39ec4ab6ba9e59ec889e3ed6fb56a1cf088a64d9b383378dc97"
)
CHECKSUM = "37ccf05dbd59d9db42bca7d6e48c9afa56bb714991ef1f18fe2c38e278e87a90"
SYNCED = {
    "chapters": {
        "band-01.02": {
            "authors": ["Autor A"],
            "content": f"501 {CHECKSUM}",
            "doi": "10.5555/band-01.02",
            "pages": "35-60",
            "title": "Märkte",
        }
    },
    "format": 1,
    "volume": {"doi": "10.5555/band-01", "language": "de", "title": "Stadt: Berg & Tal"},
}


def test_the_first_releases_stamps_spare_an_upload_and_allow_a_correction(desk, store):
    write("chapters: [{pdf: ferry.pdf, title: Fähre, doi: 10.5555/band-01.01}]")
    shutil.copytree(ROOT / "tests/stored_editions", "output/band1")
    write("picture", Path("output/band1/ferry.figures/figure-001.jpg"))
    galley = by_others(store, "ferry.html", source={"de": GALLEY_STAMP})
    image = {"fileStage": 17, "assocType": 515, "assocId": galley["id"], "genreId": IMAGE}
    store.add_file(store.book, "figure-001.jpg", b"picture", image | {"source": {"de": IMAGE_STAMP}})
    assert (actions(desk.run("upload", "--replace")), len(desk.log)) == (["unchanged"], 1)

    shutil.rmtree("output")
    desk.build()
    assert actions(desk.run("upload", "--replace")) == ["replace"]
    assert b"Hochwasser" in store.content(galley)


def test_the_first_releases_record_still_tells_the_presss_values_from_an_editors(desk, store):
    write(
        "format: 1\ntitle: Mein Titel\ndoi: 10.5555/band-01\ncatalog: band1\nchapters:\n"
        "  - pdf: band-01.02.pdf\n    title: Märkte\n    doi: 10.5555/band-01.02\n"
        f"    pdf_url: {desk.url}/catalog/download/band1/105/111\n    sha256: {CHECKSUM}\n"
    )
    write(json.dumps(SYNCED), MANIFEST.with_name("synced.json"))
    MANIFEST.with_name("band-01.02.pdf").write_bytes(pdf("Märkte"))
    on_press(store, 1)["title"]["de"] = "Messen"
    desk.run("sync")
    book = desk.volume.manifest
    assert (book.title, book.chapters[1].title) == ("Mein Titel", "Messen")
    assert book.chapters[1].pdf_url == f"{desk.url}/catalog/download/band1/version/104/105/111"
    assert downloads(desk) == {"109", "113"}


@pytest.mark.parametrize("store", ["3.4"], indirect=True)
def test_the_manuals_commands_take_over_from_the_earlier_tool(desk, store, monkeypatch):
    content = (SPECIMEN / "muster-00.pdf").read_bytes()
    store.book = store.add_book("band1-neu", "10.21255/sgb-01-406352")
    desk.book = store.book["id"]
    store.add_chapter(store.book, "Einleitung", "10.21255/sgb-01.00-123456", content=content)
    galley = by_others(store, "sgb-01.00-123456.html")
    earlier = Path("sgb-minimal-html")
    write(f"APIKEY={TOKEN}", earlier / ".env")
    (earlier / "pdf/volume-01/chapters").mkdir(parents=True)
    (earlier / "pdf/volume-01/chapters/sgb-01.00-123456.pdf").write_bytes(content)
    shutil.copytree(ROOT / "volumes/volume-01", "sgb/volumes/volume-01")
    shutil.copytree(ROOT / "profiles", "sgb/profiles")
    shutil.copy(ROOT / "Snakefile", "sgb")
    monkeypatch.chdir("sgb")

    manual = (ROOT / "docs/publishing.md").read_text(encoding="utf-8").partition("## Moving over")[2]
    script = re.search(r"```sh\n(.*?)```", manual, re.S)[1]
    script, addresses = re.subn(r"https://press\.example\.org/index\.php/press", desk.url, script)
    assert (addresses, store.content(galley)) == (1, OLD)
    path = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["bash", "-ec", script], env=os.environ | {"PATH": path}, check=True)
    assert list(Path().rglob("*.pdf")) == [Path("volumes/volume-01/chapters/sgb-01.00-123456.pdf")]
    assert desk.galleys()["sgb-01.00-123456.html"]["id"] == galley["id"]
    desk.assert_published()
