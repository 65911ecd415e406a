"""Whatever happens to a build, no edition is lost or cut short, and the next run ends right."""

import shutil
import signal
from contextlib import chdir
from pathlib import Path

import pytest

from sgb.build.steps import refresh
from tests.build.running import STEMS, contents, edit, run, start

OLD = b"an older edition\n" * 1000


@pytest.fixture
def outdated(repository):
    for path in repository.glob("output/specimen/muster-*"):
        path.write_bytes(OLD)
    shutil.rmtree(repository / ".cache/drafts")
    return repository


def still_old(repository, right):
    now = contents(repository / "output")
    assert all(now[name] in (OLD, content) for name, content in right.items())
    return [stem for stem in STEMS if now[f"specimen/{stem}.html"] == OLD]


@pytest.mark.parametrize(("fault", "cause"), [("crash", "crashed"), ("hang", "given up after 3 seconds")])
def test_a_worker_that_fails_costs_one_chapter(outdated, right, fault, cause):
    said = run("snakemake", "--config", "timeout=3", cwd=outdated, fault=fault, status=1)
    assert any("muster-01.pdf" in line and cause in line for line in said.splitlines())
    now = contents(outdated / "output")
    assert [stem for stem in STEMS if now[f"specimen/{stem}.html"] == OLD] == ["muster-01"]


def test_a_chapter_that_fails_takes_neither_the_indexes_nor_the_links_of_the_others(clone, right):
    shutil.rmtree(clone / "output")
    run("snakemake", cwd=clone, fault="crash", status=1)
    assert b'href="muster-02.html"' in (clone / "output/specimen/index.html").read_bytes()
    assert b"muster-02.html#page-" in (clone / "output/specimen/muster-03.html").read_bytes()
    run("sgb-html", "check", cwd=clone)
    assert run("snakemake", cwd=clone).count("Converting") == 1
    assert contents(clone / "output") == right


@pytest.mark.parametrize(("fault", "status"), [("kill", -signal.SIGKILL), ("full-disk", 1)])
def test_the_next_run_ends_right(outdated, right, fault, status):
    run("snakemake", cwd=outdated, fault=fault, status=status)
    assert "muster-01" in still_old(outdated, right)
    run("snakemake", cwd=outdated)
    assert contents(outdated / "output") == right


def test_two_builds_at_once_take_turns(outdated, right):
    builds = [start("snakemake", cwd=outdated) for _ in range(2)]
    said = [build.communicate()[0] for build in builds]
    assert [build.returncode for build in builds] == [0, 0]
    assert sorted(text.count("Converting") for text in said) == [0, 4]
    assert contents(outdated / "output") == right


def test_snakemakes_own_cleaning_deletes_neither_edition_nor_pdf(repository, right):
    volumes = contents(repository / "volumes")
    run("snakemake", "--delete-all-output", cwd=repository)
    assert (contents(repository / "output"), contents(repository / "volumes")) == (right, volumes)


def test_the_generic_cluster_executor_gives_the_same_bytes(repository, tmp_path):
    edit(repository / "volumes/specimen/volume.yaml", "Furt, Fähre und Brücke", "Ein falscher Titel")
    with chdir(local := shutil.copytree(repository, tmp_path / "local")):
        refresh(Path("volumes/specimen"))
    (repository / "submit").write_text('#!/bin/sh\nsh "$1" >.cache/cluster.log 2>&1\necho $$\n')
    (repository / "submit").chmod(0o755)
    executor = ("--executor", "cluster-generic", "--cluster-generic-submit-cmd", "./submit", "--jobs", "2")
    said = run("snakemake", *executor, "--seconds-between-status-checks", "1", cwd=repository)
    assert said.count("Submitted job") == 1
    assert "1 title-differs" in said
    assert b"Ein falscher Titel" in (repository / "output/specimen/muster-02.html").read_bytes()
    assert contents(repository / "output") == contents(local / "output")
