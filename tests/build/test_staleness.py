"""A bare `snakemake` builds what is stale and nothing else."""

import os
import re
import shutil
from pathlib import Path

import grimp

from sgb import catalog
from sgb.build import plan, receipts
from sgb.build.steps import refresh
from tests.build.running import ROOT, SPECIMEN, STEMS, contents, edit, run

MANIFEST = "volumes/specimen/volume.yaml"
CORRECTION = "    corrections: [{page: 7, text: erfundenem Salz, action: replace, by: erfundenem Zucker}]\n"
UNCITING = "    corrections: [{page: 9, text: Chronik der Hochwasser, action: replace, by: Flutbuch}]\n"


def build(folder, *arguments, **options):
    """The chapters that were converted."""
    return sorted(re.findall(r"Converting \S+/(\S+)", run("snakemake", *arguments, cwd=folder, **options)))


def test_a_build_from_nothing(right):
    editions = [f"specimen/{stem}{ending}" for stem in STEMS for ending in (".html", ".qa.json")]
    references = [f"specimen/cite/{stem}.{ending}" for stem in ("index", *STEMS) for ending in ("bib", "ris")]
    assert sorted(right) == ["README.md", "index.html", *references, "specimen/index.html", *editions]


def test_new_times_rebuild_nothing_and_then_no_pdf_is_read(repository):
    for path in (*repository.glob("volumes/*/*"), *repository.glob("output/*/*")):
        os.utime(path)
    assert "Nothing to be done" in run("snakemake", cwd=repository)
    assert "Nothing to be done" in run("snakemake", cwd=repository, fault="no-reading")


def test_a_correction_rebuilds_its_chapter_only(repository, right):
    edit(repository / MANIFEST, "    pages: 7-9\n", "    pages: 7-9\n" + CORRECTION)
    assert build(repository) == ["muster-00"]
    changed = dict(contents(repository / "output").items() - right.items())
    assert sorted(changed) == ["specimen/muster-00.html", "specimen/muster-00.qa.json"]
    assert b"erfundenem Zucker" in changed["specimen/muster-00.html"]


def test_a_correction_reaches_the_chapters_that_link_to_it(repository, right):
    assert b"muster-00.html#fn2" in right["specimen/muster-03.html"]
    edit(repository / MANIFEST, "    pages: 7-9\n", "    pages: 7-9\n" + UNCITING)
    assert build(repository) == ["muster-00"]
    built = contents(repository / "output")
    assert b"muster-00.html#fn2" not in built["specimen/muster-03.html"]
    shutil.rmtree(repository / ".cache")
    assert build(repository) == STEMS
    assert contents(repository / "output") == built


def test_one_volume_is_refreshed_as_the_build_would(repository, monkeypatch):
    monkeypatch.chdir(repository)
    edit(repository / MANIFEST, "    pages: 7-9\n", "    pages: 7-9\n" + CORRECTION)
    refresh(Path("volumes/specimen"))
    assert b"erfundenem Zucker" in (repository / "output/specimen/muster-00.html").read_bytes()
    assert "Nothing to be done" in run("snakemake", cwd=repository)


def test_what_was_edited_or_deleted_by_hand_is_put_right(repository, right):
    edit(repository / "output/specimen/muster-01.html", "Furt", "Fort")
    (repository / "output/specimen/muster-02.qa.json").unlink()
    # The drafts are still good, so no PDF is read.
    assert build(repository, "output/specimen/muster-01.html") == []
    assert contents(repository / "output") == right
    edit(repository / "output/specimen/index.html", "Furt", "Fort")
    assert build(repository) == []
    assert contents(repository / "output") == right


def test_code_and_profile_count_but_not_code_that_no_edition_uses(repository):
    # Snakemake looks for modules beside the Snakefile first.
    shutil.copytree(ROOT / "sgb", repository / "sgb", ignore=shutil.ignore_patterns("repository"))
    with (repository / "sgb/omp/client.py").open("a") as code:
        code.write("# changed\n")
    assert build(repository, "--dry-run") == []
    with (repository / "sgb/writers/edition.css").open("a") as code:
        code.write("/* changed */\n")
    shutil.copy(ROOT / "sgb/pdf/styles/stadt-geschichte-basel.yaml", repository / "volumes/series.yaml")
    assert build(repository) == STEMS
    assert b"/* changed */" in (repository / "output/specimen/muster-03.html").read_bytes()
    edit(repository / MANIFEST, "chapters:", "profile: ../series.yaml\nchapters:")
    assert build(repository) == STEMS
    with (repository / "volumes/series.yaml").open("a") as profile:
        profile.write("# changed\n")
    assert build(repository, "--dry-run") == STEMS


def test_receipts_cover_all_the_code_that_editions_and_indexes_import():
    graph = grimp.build_graph("sgb", cache_dir=None)
    covered = receipts.edition_parts()
    for module, parts in (("sgb.edition", covered), ("sgb.site.indexes", [*covered, *receipts.SITE])):
        imported = {name.split(".")[1] for name in graph.find_upstream_modules(module) if "." in name}
        assert imported <= {part.removesuffix(".py") for part in parts}


def test_a_pdf_that_is_not_the_pinned_one_is_an_error(repository, right):
    pdf = repository / "volumes/specimen/muster-01.pdf"
    before = pdf.stat()
    pdf.write_bytes(pdf.read_bytes().replace(b"Galgenberg", b"Ziegenberg"))
    os.utime(pdf, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert re.search(
        r"Error: \S+muster-01.pdf: .*(checksum|sha256)", run("snakemake", cwd=repository, status=1)
    )
    assert contents(repository / "output") == right


def test_a_folder_of_pdfs_with_awkward_names(repository):
    folder = repository / "volumes" / "Band {2} für's Jahr"
    folder.mkdir()
    names = ["Brücke {und} Furt", "Brücke [und] Furt", "v1.2 $HOME"]
    for name in names:
        shutil.copy(SPECIMEN / "muster-00.pdf", folder / f"{name}.PDF")
    assert len(build(repository)) == 3
    out = repository / "output" / folder.name
    assert sorted(path.stem for path in out.glob("*.html")) == sorted([*names, "index"])
    shutil.copy(SPECIMEN / "muster-02.pdf", folder / f"{names[0]}.PDF")
    assert len(build(repository)) == 1
    assert "Waagmeister" in (out / f"{names[0]}.html").read_text(encoding="utf-8")


def test_names_that_differ_stay_apart():
    assert plan.plain_name("band-1", "sgb-01.02") == "band-1/sgb-01.02"
    assert len({plan.plain_name(name) for name in ("a b", "a_b", "a  b", "ä b", "x" * 200, "x" * 201)}) == 6


def test_what_the_build_passes_over_is_said(repository):
    (repository / "volumes/volume-02").mkdir()
    (repository / "output/specimen/gone.html").write_text("cited by someone")
    shutil.copy(SPECIMEN / "muster-00.pdf", repository / "volumes/specimen/forgotten.pdf")
    said = run("snakemake", cwd=repository)
    assert "Skipped, having no chapters yet: volume-02." in said
    assert "Orphaned: output/specimen/gone.html" in said
    assert "does not list 1 PDF of its folder, such as forgotten.pdf" in said
    assert (repository / "output/specimen/gone.html").exists()


def test_pages_between_the_chapters_of_a_whole_book_are_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ranges = ("3-10", "4-5", "12-20", "25-30", "31")
    entries = "".join(f"- {{pdf: a.pdf, name: part {pages}, pdf_pages: {pages}}}\n" for pages in ranges)
    (tmp_path / "volume.yaml").write_text(f"chapters:\n{entries}")
    (hint,) = plan.hints([catalog.load_volume(tmp_path)])
    assert hint.endswith("a.pdf lie between two chapters: 11, 21-24.")


def test_a_bad_manifest_is_one_line(repository):
    edit(repository / MANIFEST, "language:", "langauge:")
    said = run("snakemake", cwd=repository, status=1)
    assert said.splitlines()[-1] == f"Error: {MANIFEST}: langauge: unknown key"
