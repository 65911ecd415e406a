"""The real test files, by their own scorers. The limits lie a little below what docs/measurements.md has."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from sgb import catalog, edition, files
from sgb.catalog import Chapter, Manifest, Source
from sgb.scaffold.book import start_volume

SHARED = Path(__file__).parents[3] / "shared"
pytestmark = pytest.mark.skipif(not SHARED.is_dir(), reason="needs ../shared")


def scored(tool, truth, out, *options):
    command = [sys.executable, SHARED / "tools" / tool, truth, out, "--json", *options]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def converted(folder, out, built_in=True):
    for pdf in sorted(folder.rglob("*.pdf")):
        if any(pdf.parent.glob(f"{pdf.stem}.truth.*")) or any(pdf.parent.glob(f"{pdf.stem}.zones.*")):
            made = edition.make(Source(pdf.parent, Chapter(pdf=pdf.name), Manifest()), built_in=built_in)
            assert [finding for finding in made.findings if finding.severity == "error"] == []
            files.write({out / f"{pdf.stem}.html": made.files[f"{pdf.stem}.html"]})
    return out


def short_of(found, /, **limits):
    """The figures that miss their limits. Faults are counted, and everything else is a share."""
    faults = ("words", "heads", "broken")
    return {
        key: found[key]
        for key, limit in limits.items()
        if (found[key] > limit if key in faults else found[key] < limit)
    }


def test_the_facsimile(tmp_path):
    found = scored("score.py", SHARED / "facsimile", converted(SHARED / "facsimile", tmp_path))
    assert short_of(found["chapters"], words=0.5, blocks=0.999, links=0.999, italics=0.99) == {}
    assert short_of(found["appendices"], words=2, blocks=0.999, links=0.999, italics=0.99) == {}


def test_the_facsimile_by_inference_alone(tmp_path):
    found = scored(
        "score.py", SHARED / "facsimile", converted(SHARED / "facsimile", tmp_path, built_in=False)
    )
    assert [short_of(part, blocks=0.94) for part in found.values()] == [{}, {}]


def test_two_other_publishers(tmp_path):
    found = scored("score.py", SHARED / "pdf", converted(SHARED / "pdf", tmp_path))
    assert short_of(found["chapters"], words=100, blocks=0.94, links=0.98) == {}


def test_articles_in_thirty_designs(tmp_path):
    found = scored("score.py", SHARED / "articles", converted(SHARED / "articles", tmp_path), "--median")
    assert short_of(found["median"], words=30, blocks=0.95) == {}


def test_notes_and_text_are_kept_apart(tmp_path):
    found = scored("zones.py", SHARED / "zones", converted(SHARED / "zones", tmp_path))
    assert short_of(found, text=0.99, notes=0.98, links=0.96) == {}


def test_whole_books_as_init_proposes_them(tmp_path):
    truth = tmp_path / "truth"
    truth.mkdir()
    for name in ("analogy", "brexit", "zarowsky"):
        for file in (SHARED / "books").glob(f"{name}.*"):
            (truth / file.name).symlink_to(file)
        manifest, _ = start_volume(SHARED / "books" / f"{name}.pdf", tmp_path / "volumes")
        for source in catalog.load_volume(manifest.parent).sources:
            made = edition.build(source, tmp_path / "output" / name)
            assert [finding for finding in made.findings if finding.severity == "error"] == []
    found = scored("books.py", truth, tmp_path / "output")
    limits = {"text": 0.998, "markers": 0.98, "quotes": 0.95, "found": 0.97, "real": 0.92, "levels": 0.96}
    assert short_of(found, **limits, heads=0.5, broken=0.5) == {}


def test_the_small_cases():
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    command = [sys.executable, SHARED / "tools" / "cases.py", SHARED / "cases"]
    done = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"PATH": path}, check=False
    )
    assert done.returncode == 0, done.stdout
