"""The committed editions are what the code makes of the PDFs. `snakemake` brings them up to date."""

from pathlib import Path

import pytest

from sgb import catalog, edition
from sgb.build import plan
from sgb.build.snapshots import CommittedFile, CommittedText

ROOT = Path(__file__).parent.parent
OUTPUT = ROOT / "output"
VOLUMES = catalog.load(ROOT / "volumes")
SOURCES = {f"{volume.name}/{source.chapter.stem}": source for volume in VOLUMES for source in volume.sources}


@pytest.mark.filterwarnings(r"ignore:\s*Can not relate snapshot")
@pytest.mark.parametrize("chapter", SOURCES)
def test_edition_is_as_committed(chapter, snapshot):
    source = SOURCES[chapter]
    if not source.pdf.exists():
        pytest.skip("its PDF is not here; 'snakemake pdfs' downloads it")
    for name, content in edition.make(source).files.items():
        path = str(OUTPUT / source.folder.name / name)
        if name.endswith((".html", ".json")):
            assert content.decode() == snapshot(name=path, extension_class=CommittedText)
        else:
            assert content == snapshot(name=path, extension_class=CommittedFile)


def test_no_edition_has_lost_its_chapter():
    assert plan.orphans(VOLUMES, OUTPUT) == []
