"""Runs the steps of the pull-request workflows, against a repository and a GitHub that the tests make."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.review.test_diff import commit
from tests.sample_edition import edit, write_edition

WORKFLOWS = Path(__file__).parents[2] / ".github/workflows"
MARK = "<!-- sgb-html diff -->"
GITHUB = """
const [script, run, comments] = JSON.parse(require("fs").readFileSync(0, "utf8"));
const record = (verb) => async (call) => console.log(JSON.stringify([verb, call]));
const github = {
  paginate: (list, query) => list(query),
  rest: {
    pulls: {list: ({head}) => (head === "fork:fix" ? [{number: 7, head: {sha: "abc"}}] : [])},
    issues: {listComments: () => comments, createComment: record("create"), updateComment: record("update")},
  },
};
const context = {repo: {owner: "press", repo: "books"}, payload: {workflow_run: run}};
new (async () => {}).constructor("github", "context", "require", script)(github, context, require);
"""


def steps(name):
    [job] = yaml.safe_load((WORKFLOWS / name).read_text(encoding="utf-8"))["jobs"].values()
    return job["steps"]


def test_the_review_compares_with_the_base(tmp_path):
    html = write_edition(tmp_path / "output")
    commit(tmp_path)
    edit(html, "Winter", "Sommer")
    commit(tmp_path)
    environment = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "GITHUB_BASE_REF": "base",
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md"),
        "RUNNER_TEMP": str(tmp_path),
    }
    [script] = (step["run"] for step in steps("review.yml") if "sgb-html diff" in step.get("run", ""))
    subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=environment, check=True)
    for name in ("summary.md", "changes/comment.md", "changes/changes.html"):
        assert "<del>Winter</del> <ins>Sommer</ins>" in (tmp_path / name).read_text(encoding="utf-8")


@pytest.fixture
def post(tmp_path):
    if not shutil.which("node"):
        pytest.skip("needs Node.js")

    def post(report, comments=(), **fields):
        (tmp_path / "changes").mkdir()
        (tmp_path / "changes/comment.md").write_text(report, encoding="utf-8")
        run = {"conclusion": "success", "head_sha": "abc", "head_branch": "fix", "html_url": "run", **fields}
        run["head_repository"] = {"owner": {"login": "fork"}}
        given = json.dumps([steps("comment.yml")[-1]["with"]["script"], run, comments]).encode()
        environment = {**os.environ, "RUNNER_TEMP": str(tmp_path)}
        calls = subprocess.check_output(["node", "-e", GITHUB], input=given, env=environment)
        return [json.loads(line) for line in calls.splitlines()]

    return post


def comment(number, login):
    return {"id": number, "user": {"login": login}, "body": f"{MARK}\nearlier"}


def test_the_first_report_makes_a_comment_within_the_limit(post):
    [(verb, call)] = post("x" * 100_000, [comment(1, "someone")])
    assert (verb, call["issue_number"]) == ("create", 7)
    assert call["body"].startswith(MARK)
    assert len(call["body"]) <= 65_536


@pytest.mark.parametrize(
    ("conclusion", "ending"), [("success", "Nothing has changed since main."), ("failure", "not be made.")]
)
def test_a_later_report_takes_its_place(post, conclusion, ending):
    comments = [comment(1, "someone"), comment(2, "github-actions[bot]")]
    [(verb, call)] = post("Nothing has changed since main.", comments, conclusion=conclusion)
    assert (verb, call["comment_id"]) == ("update", 2)
    assert call["body"].endswith(ending)


def test_no_change_needs_no_comment(post):
    assert post("## Changes to the editions\n\nNothing has changed since main.\n") == []


def test_the_report_of_an_earlier_push_is_not_posted(post):
    assert post("Changes", head_sha="older") == []
