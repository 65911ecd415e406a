"""The workflows from their first step to their last, in a press's repository, against stand-ins."""

import copy
import mimetypes
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin

import lxml.html
import pytest
import requests

from sgb import catalog
from sgb.scaffold.start import start_repository
from tests.browser.conftest import browser, page  # noqa: F401
from tests.browser.test_search import open_hit, search
from tests.build.running import BIN, SPECIMEN, contents, edit, run
from tests.omp.desk import Desk
from tests.omp.standin.front import Answer, Front, redirect
from tests.omp.standin.site import Site
from tests.omp.standin.store import TOKEN, Store
from tests.workflows.github import BOT, GitHub
from tests.workflows.runner import Run, git

MARK = "<!-- sgb-html diff -->"
PULL_REQUEST = {"event_name": "pull_request", "ref": "refs/pull/7/merge", "base_ref": "main"}
CORRECTION = "corrections: [{page: 11, text: seichte, action: replace, by: flache}]"


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    """The specimen on a press, and its repository. The branch `fix` has a correction."""
    store, folder = Store("3.5"), tmp_path_factory.mktemp("repository")
    store.book = store.add_book("muster", "10.5555/muster", formats=("PDF", "HTML", "EPUB"))
    for source in catalog.load_volume(SPECIMEN).sources:
        chapter, content = source.chapter, source.pdf.read_bytes()
        store.add_chapter(
            store.book, chapter.title, chapter.doi, (), content, pages="{}–{}".format(*chapter.pages)
        )
    start_repository(folder, "file:///sgb.whl")
    # The real script would install sgb, and then do the same.
    (folder / ".ci/run").write_text(f"#!/bin/sh\nmkdir .venv\nln -s '{BIN}' .venv/bin\n.ci/rebuild\n")
    with Front(Site(store)) as front:
        run("sgb-html", "sync", "10.5555/muster", "--press", front.origin + store.path, cwd=folder)
        git(folder, "init", "-q", "-b", "main")
        build_and_commit(folder)
        git(folder, "checkout", "-qb", "fix")
        edit(folder / "volumes/muster/volume.yaml", "pages: 10-17", f"pages: 10-17\n    {CORRECTION}")
        build_and_commit(folder)
        yield folder, front, store


def build_and_commit(folder):
    run("snakemake", cwd=folder)
    git(folder, "add", ".")
    git(folder, "commit", "-qm", "Editions")


@pytest.fixture
def hub(origin, tmp_path, monkeypatch):
    """GitHub, with the pull request 7 from a fork's `fix`. The working folder is a clone, on `main`."""
    git(tmp_path, "clone", "-q", "-b", "main", origin[0], "clone")
    monkeypatch.chdir(tmp_path / "clone")
    hub = GitHub(Path.cwd(), tmp_path)
    push(hub, "origin/fix")
    return hub


def push(hub, commit):
    head = git(".", "rev-parse", commit)
    merge = git(".", "commit-tree", f"{head}^{{tree}}", "-p", "main", "-p", head, "-m", "Merge")
    git(".", "update-ref", PULL_REQUEST["ref"], merge)
    hub.pulls = [{"number": 7, "head": {"label": "fork:fix", "sha": head}}]


@pytest.fixture
def press(origin):
    _, front, stocked = origin
    store = copy.deepcopy(stocked)
    front.press = Site(store)
    front.reset()
    return Desk(front, front.origin + store.path, TOKEN, store.book["id"], store)


def passed(done):
    assert done.conclusion == "success", done.log
    return done


def comment_on(hub, review, **changes):
    record = {"id": review.id, "event": "pull_request", "conclusion": review.conclusion, "html_url": "run"}
    record |= {"head_sha": hub.pulls[0]["head"]["sha"], "head_branch": "fix"}
    record |= {"head_repository": {"owner": {"login": "fork"}}}
    done = passed(
        Run(hub, "comment.yml", event_name="workflow_run", event={"workflow_run": record | changes})
    )
    assert done.workflow[True]["workflow_run"]["workflows"] == [review.workflow["name"]]
    return [comment["body"] for comment in hub.comments if comment["user"]["login"] == BOT]


def test_a_pull_request_has_one_comment_which_follows_its_pushes(hub):
    # More than one page of them, and with our mark.
    for _ in range(31):
        hub.add_comment("someone", f"{MARK} theirs", 7)
    review = passed(Run(hub, "review.yml", **PULL_REQUEST))
    assert comment_on(hub, review, head_sha="of an earlier push") == []
    [body] = comment_on(hub, review)
    artifact = hub.artifacts[review.id, "changes"]
    for report in (body, review.summary, (artifact / "changes.html").read_text(encoding="utf-8")):
        assert "<del>seichte</del> <ins>flache</ins>" in report

    (artifact / "comment.md").write_text("x" * 100_000)
    [body] = comment_on(hub, review)
    assert body.endswith("xxx")
    [body] = comment_on(hub, review, conclusion="failure")
    assert body.endswith("could not be made.")

    push(hub, git(".", "commit-tree", "main^{tree}", "-p", "origin/fix", "-m", "Revert"))
    review = passed(Run(hub, "review.yml", **PULL_REQUEST))
    [body] = comment_on(hub, review)
    assert "Nothing has changed since main" in body
    assert {comment["body"] for comment in hub.comments[:-1]} == {f"{MARK} theirs"}
    hub.comments.clear()
    assert comment_on(hub, review) == []


def test_the_check_outlasts_an_outage_and_a_new_version_and_downloads_each_pdf_once(hub, press):
    site = press.front.press
    *_, last = (source.chapter.pdf_url.rpartition("/")[2] for source in press.volume.sources)
    press.front.press = lambda request: Answer(521) if request.path.endswith(f"/{last}") else site(request)
    check = passed(Run(hub, "check.yml", **PULL_REQUEST))
    assert "::warning title=Unchecked editions::PDFs not at hand: 1." in check.log
    assert "    volumes/muster/muster.03.pdf: 127.0.0.1" in check.summary

    press.front.press = site
    press.store.publish(press.store.book, press.store.add_draft(press.store.book))
    press.front.reset()
    check = passed(Run(hub, "check.yml", **PULL_REQUEST))
    assert ("nchecked" in check.log, check.summary, len(hub.caches)) == (False, "", 2)
    assert {
        request.path.rpartition("/")[2] for request in press.front.log if "/download/" in request.path
    } == {last}

    # A correction whose edition was not built again.
    press.front.reset()
    git(".", "checkout", "origin/fix", "--", "volumes")
    git(".", "commit", "-qm", "Correct")
    check = Run(hub, "check.yml")
    assert (check.conclusion, press.front.log, len(hub.caches)) == ("failure", [], 2)
    assert "output/ is not what the build makes" in check.log

    kept = passed(Run(hub, "keep-pdfs.yml", event_name="schedule"))
    assert len(list(kept.folder.rglob("*.pdf"))) == 4


def test_a_merge_publishes_what_it_changes(hub, press):
    assert passed(Run(hub, "publish.yml")).summary.startswith("No press is configured")
    hub.secrets, hub.variables = {"OMP_TOKEN": TOKEN}, {"OMP_URL": press.url, "OMP_TOKEN_IN_URL": "true"}
    press.store.drops_bearer = True
    assert not Run(hub, "publish.yml", event_name="workflow_dispatch", ref="refs/heads/fix").jobs
    assert "    Plan: 5 create.\n" in passed(Run(hub, "publish.yml")).summary
    press.assert_published()
    before = press.galleys()

    git(".", "merge", "-q", "origin/fix")
    press.store.current(press.store.book)["chapters"][0]["doiObject"] = None
    publish = Run(hub, "publish.yml")
    assert publish.conclusion == "failure"
    assert "    refused   muster/muster.00.html: no published chapter has the DOI" in publish.summary
    assert "    replace   muster/muster.epub: " in publish.summary
    assert publish.summary.endswith("    Result: all that was written is public.\n")
    assert all(line.startswith("    ") for line in publish.summary.splitlines()[2:])
    assert TOKEN not in publish.summary + publish.log
    assert "eine flache Stelle" in press.read(before["muster.01.html"]["url"]).decode()


def test_a_damaged_edition_reaches_neither_the_press_nor_the_site(hub, press):
    hub.secrets, hub.pages = {"OMP_URL": press.url, "OMP_TOKEN": TOKEN}, "workflow"
    edit(Path("output/muster/muster.01.html"), "seichte", "tiefe")
    git(".", "commit", "-qam", "By hand")
    assert Run(hub, "publish.yml").conclusion == Run(hub, "pages.yml").conclusion == "failure"
    assert (press.front.log, hub.site) == ([], None)


@pytest.mark.parametrize("source", [None, "legacy"])
def test_without_pages_nothing_is_deployed(hub, source):
    hub.pages = source
    assert "::notice::Nothing is deployed" in passed(Run(hub, "pages.yml")).log
    assert not hub.site


def as_pages_serves(site, missed):
    """Under the repository's name, and with no list of a folder's files."""

    def serve(request):
        path = site / unquote(request.path).removeprefix("/books").lstrip("/")
        if path.is_dir() and not request.path.endswith("/"):
            return redirect(f"{request.url}/")
        path = path / "index.html" if path.is_dir() else path
        if request.path.startswith("/books/") and path.is_file():
            return Answer(200, path.read_bytes(), mimetypes.guess_type(path)[0] or "application/octet-stream")
        missed.append(request.path)
        return Answer(404)

    return Front(serve)


def test_the_deployed_site_works_under_a_sub_path_and_holds_no_report(hub, page):  # noqa: F811
    hub.pages, missed = "workflow", []
    passed(Run(hub, "pages.yml"))
    deployed = contents(hub.site)
    committed = {name for name in contents(Path("output")) if not name.endswith(".qa.json")}
    assert {name for name in deployed if not name.startswith("pagefind/")} == committed
    assert len(committed) == len(contents(Path("output"))) - 4

    with as_pages_serves(hub.site, missed) as server, requests.Session() as session:
        home = f"{server.origin}/books/"
        seen, waiting = set(), {home}
        while waiting:
            seen.add(url := waiting.pop())
            if "html" in (answer := session.get(url)).headers["Content-Type"] and answer.ok:
                links = lxml.html.fromstring(answer.content).xpath("//@href | //@src")
                found = (urldefrag(urljoin(url, link)).url for link in links)
                waiting |= {link for link in found if link.startswith(server.origin)} - seen
        assert {unquote(url.removeprefix(home)) for url in seen} >= committed - {"README.md"}
        assert search(page, home, "Abfallgruben") == ["Abfallgruben"]
        assert "Abfallgruben" in open_hit(page, page.locator("#results a")).inner_text()
    assert set(missed) <= {"/favicon.ico"}
