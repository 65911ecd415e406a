from sgb import catalog
from sgb.ebook import make_epub
from tests.build.running import SPECIMEN, STEMS, contents, edit, run


def test_the_workflow_is_free_of_lint(repository):
    assert "good condition" in run("snakemake", "--lint", cwd=repository)


def test_review_pack(repository, right):
    run("snakemake", "review-pack", cwd=repository)
    index = (repository / "review/index.html").read_text(encoding="utf-8")
    assert all(stem in index for stem in STEMS)
    assert contents(repository / "output") == right


def test_the_epub_is_made_of_the_committed_editions_and_needs_no_pdf(clone, right):
    for pdf in clone.glob("volumes/*/*.pdf"):
        pdf.unlink()
    run("snakemake", "epub", cwd=clone)
    volume = catalog.load_volume(clone / "volumes/specimen")
    assert (clone / "epub/specimen.epub").read_bytes() == make_epub(volume, clone / "output")
    assert contents(clone / "output") == right


def test_snapshots_fail_on_a_changed_edition_and_their_update_deletes_nothing(repository, right):
    edition = repository / "output/specimen/muster-01.html"
    mode = edition.stat().st_mode
    edit(edition, "Fährlohn", "Fuhrlohn")
    (repository / "volumes/specimen/muster-02.pdf").unlink()
    assert "1 failed, 3 passed, 1 skipped" in run("pytest", cwd=repository, status=1)
    run("pytest", "--snapshot-update", cwd=repository)
    assert contents(repository / "output") == right
    assert edition.stat().st_mode == mode


def test_the_specimens_pdfs_are_what_its_script_makes(tmp_path):
    run("python", SPECIMEN / "typeset.py", ".", cwd=tmp_path)
    assert contents(tmp_path) == {pdf.name: pdf.read_bytes() for pdf in SPECIMEN.glob("*.pdf")}
