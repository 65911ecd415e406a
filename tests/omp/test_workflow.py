"""Runs the step of publish.yml that uploads, as GitHub would."""

import os
import subprocess
import sys
from pathlib import Path

import yaml

WORKFLOW = yaml.safe_load((Path(__file__).parents[2] / ".github/workflows/publish.yml").read_text())


def run_step(url="", token=""):
    summary = Path("summary.md").absolute()
    summary.unlink(missing_ok=True)
    environment = os.environ | {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
        "RUNNER_TEMP": str(Path.cwd()),
        "GITHUB_STEP_SUMMARY": str(summary),
        "OMP_URL": url,
        "OMP_TOKEN": token,
    }
    script = WORKFLOW["jobs"]["publish"]["steps"][-1]["run"]
    done = subprocess.run(["bash", "-eo", "pipefail", "-c", script], env=environment, capture_output=True)
    return done.returncode, summary.read_text()


def test_without_a_press_it_passes_and_says_so():
    status, summary = run_step()
    assert (status, summary.startswith("No press is configured")) == (0, True)


def test_plan_and_result_reach_the_summary_as_text_and_a_refusal_fails_the_job(built, store):
    store.current(store.book)["chapters"][0]["doiObject"] = None
    status, summary = run_step(built.url, built.token)
    assert status == 1
    assert "    Plan: 1 refused, 2 create.\n" in summary
    assert summary.endswith("    Result: all that was written is public.\n")
    assert all(line.startswith("    ") for line in summary.splitlines()[2:])
    assert built.token not in summary
