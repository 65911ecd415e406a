"""Runs a workflow's jobs and steps as GitHub does.

The scripts run as they are written. Each action has a stand-in here, and an unknown one fails the test.
`pip` does nothing, since the tests' own installation serves, and `github-script` has GitHub's own client.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import yaml

from tests.browser.conftest import need, tool
from tests.build.running import BIN
from tests.omp.standin.front import Front
from tests.workflows.github import NAME

_TOKEN = re.compile(r"'[^']*'|&&|\|\||!(?!=)|\b[a-z][\w.-]*+(?!\()", re.I)
_OPERATORS = {"&&": " and ", "||": " or ", "!": " not "}
_SCRIPT = """
const [client, script] = process.argv.slice(1);
const {getOctokit, context} = require(client);
const github = getOctokit(process.env.INPUT_TOKEN, {baseUrl: process.env.GITHUB_API_URL});
const core = {notice: (text) => console.log(`::notice::${text}`)};
const call = new (async () => {}).constructor("github", "context", "core", "require", script);
call(github, context, core, require).then((result) =>
  require("fs").writeFileSync(process.env.GITHUB_OUTPUT, `result=${JSON.stringify(result)}`));
"""


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    return subprocess.check_output(["git", *identity, *arguments], cwd=folder, text=True).strip()


class Run:
    """One run of a workflow. `context` is what its expressions know as `github`."""

    def __init__(self, hub, name, **context):
        self.hub = hub
        self.folder = Path(tempfile.mkdtemp(dir=hub.scratch))
        self.id = self.folder.name
        self.github = {
            "ref": "refs/heads/main",
            "event_name": "push",
            "event": {},
            "run_id": self.id,
        } | context
        self.log, self.conclusion, self.jobs = "", "success", {}
        self.workflow = yaml.safe_load(git(hub.repository, "show", f"main:.github/workflows/{name}"))
        # To YAML, the key `on` is the truth value.
        triggers = self.workflow[True]
        assert self.github["event_name"] in ([triggers] if isinstance(triggers, str) else triggers)
        (self.folder / "summary").touch()
        for job, plan in self.workflow["jobs"].items():
            if "needs" not in plan or self.jobs.get(plan["needs"], {}).get("result") == "success":
                _Job(self, job, plan).run()
        self.summary = (self.folder / "summary").read_text(encoding="utf-8")


class _Job:
    def __init__(self, run, name, plan):
        self.within, self.hub, self.name, self.plan = run, run.hub, name, plan
        self.work, self.temp = run.folder / name / "work", run.folder / name / "temp"
        self.work.mkdir(parents=True)
        self.temp.mkdir()
        self.token = f"{run.id}-{name}"
        self.permissions = self.hub.tokens[self.token] = plan.get("permissions", run.workflow["permissions"])
        in_press = plan.get("environment") == "press"
        self.contexts = {
            "github": run.github | {"token": self.token},
            "runner": {"temp": str(self.temp)},
            "secrets": self.hub.secrets if in_press else {},
            "vars": self.hub.variables if in_press else {},
            "needs": run.jobs,
            "steps": {},
        }

    def run(self):
        if not self._value(self.plan.get("if", "1")):
            return
        failed = False
        for step in self.plan["steps"]:
            condition = step.get("if", "1").removeprefix("${{").removesuffix("}}")
            if (not failed or "cancelled()" in condition) and self._value(condition):
                try:
                    self.contexts["steps"][step.get("id")] = {"outputs": self._step(step) or {}}
                except subprocess.CalledProcessError:
                    failed, self.within.conclusion = True, "failure"
        outputs = self._filled(self.plan.get("outputs", {}))
        self.within.jobs[self.name] = {"outputs": outputs, "result": "failure" if failed else "success"}

    def _value(self, expression):
        def as_python(found):
            if found[0] in _OPERATORS or found[0][0] == "'":
                return _OPERATORS.get(found[0], found[0])
            first, *keys = found[0].split(".")
            value = self.contexts[first]
            for key in keys:
                value = (value or {}).get(key, "")
            return repr(value)

        functions = {
            "cancelled": lambda: False,
            "contains": lambda whole, part: part in whole,
            "startsWith": str.startswith,
            "fromJSON": json.loads,
            "hashFiles": lambda pattern: "".join(map(str, self.work.glob(pattern))),
        }
        return eval(_TOKEN.sub(as_python, expression).strip(), functions)

    def _filled(self, values):
        return {
            key: re.sub(r"\$\{\{(.*?)\}\}", lambda found: str(self._value(found[1])), str(value))
            for key, value in values.items()
        }

    def _step(self, step):
        if "run" in step:
            strict = ["-o", "pipefail"] * (step.get("shell") == "bash")
            script = self._filled(step)["run"]
            return self._execute(["bash", "-e", *strict, "-c", script], self._filled(step.get("env", {})))
        action = re.sub(r"\W", "_", step["uses"].removeprefix("actions/").partition("@")[0])
        inputs = {key.replace("-", "_"): value for key, value in self._filled(step.get("with", {})).items()}
        return getattr(self, action)(**inputs)

    def _execute(self, command, variables):
        output, event = self.temp / "output", self.temp / "event.json"
        output.write_text("")
        event.write_text(json.dumps(self.within.github["event"]))
        environment = {
            "PATH": os.pathsep.join([str(self.temp / "bin"), str(BIN), os.environ["PATH"]]),
            "HOME": str(self.temp),
            "RUNNER_TEMP": str(self.temp),
            "GITHUB_REPOSITORY": NAME,
            "GITHUB_BASE_REF": self.within.github.get("base_ref", ""),
            "GITHUB_EVENT_PATH": str(event),
            "GITHUB_OUTPUT": str(output),
            "GITHUB_STEP_SUMMARY": str(self.within.folder / "summary"),
        }
        done = subprocess.run(
            command, cwd=self.work, env=environment | variables, capture_output=True, encoding="utf-8"
        )
        self.within.log += done.stdout + done.stderr
        done.check_returncode()
        return dict(line.split("=", 1) for line in output.read_text().splitlines())

    def checkout(self, persist_credentials, ref=None, fetch_depth="1"):
        assert (self.permissions["contents"], persist_credentials) == ("read", "False")
        git(self.work, "init", "-q", "-b", "unborn")
        wanted = ref or self.within.github["ref"]
        git(self.work, "fetch", "-q", f"--depth={fetch_depth}", self.hub.repository.as_uri(), wanted)
        git(self.work, "checkout", "-q", "FETCH_HEAD")

    def setup_python(self, python_version, cache, cache_dependency_path):
        assert (self.work / cache_dependency_path).is_file()
        (self.temp / "bin").mkdir()
        (self.temp / "bin/pip").symlink_to(shutil.which("true"))

    def cache_restore(self, path, key, restore_keys):
        newer = [held for held in self.hub.caches if held.startswith(restore_keys)]
        matched = key if key in self.hub.caches else "".join(newer[-1:])
        if matched:
            shutil.copytree(self.hub.caches[matched] / path, self.work / path)
        return {"cache-matched-key": matched}

    def cache_save(self, path, key):
        assert (self.work / path).is_dir()
        self.hub.caches.setdefault(key, self.work)

    def upload_artifact(self, name, path, retention_days):
        self.hub.artifacts[self.within.id, name] = self.work / path

    def download_artifact(self, name, path, run_id, github_token):
        assert self.hub.tokens[github_token]["actions"] == "read"
        shutil.copytree(self.hub.artifacts[run_id, name], path)

    def upload_pages_artifact(self, path):
        hidden = shutil.ignore_patterns(".*")
        packed = shutil.copytree(self.work / path, self.temp / "site", ignore=hidden)
        self.hub.artifacts[self.within.id, "github-pages"] = packed

    def deploy_pages(self):
        assert self.permissions == {"pages": "write", "id-token": "write"}
        self.hub.site = self.hub.artifacts[self.within.id, "github-pages"]

    def github_script(self, script):
        command = [need("Node.js", shutil.which("node")), "-e", _SCRIPT, tool("@actions/github"), script]
        with Front(self.hub) as api:
            return self._execute(command, {"GITHUB_API_URL": api.origin, "INPUT_TOKEN": self.token})
