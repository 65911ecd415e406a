"""What an installation relies on. `.ci/check-wheel` tries a real one."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
REQUIRED = [Requirement(line) for line in PROJECT["dependencies"]]


def test_the_changelog_opens_with_this_version():
    """pip leaves an installation as it is if the new wheel or commit has the same version."""
    assert re.search(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(), re.M)[1] == PROJECT["version"]


def test_each_library_that_the_package_imports_is_required():
    source = "\n".join(path.read_text() for path in (ROOT / "sgb").rglob("*.py"))
    imports = re.findall(r"^ *(?:import (\w+)[\w.]*(?: as \w+)?$|from (\w+)[\w.]* import )", source, re.M)
    modules = {"".join(names) for names in imports} - {"sgb", *sys.stdlib_module_names}
    # Only a repository's tests use syrupy, and they install `sgb[test]`.
    allowed = [*REQUIRED, *map(Requirement, PROJECT["optional-dependencies"]["test"])]
    names = {canonicalize_name(requirement.name) for requirement in allowed}
    providers = packages_distributions()
    assert "pymupdf" in modules
    assert [name for name in modules if names.isdisjoint(map(canonicalize_name, providers[name]))] == []


def test_each_required_library_is_pinned_within_its_range():
    lines = re.findall(r"^([\w.-]+)==(\S+)", (ROOT / "constraints.txt").read_text(), re.M)
    pins = {canonicalize_name(name): version for name, version in lines}
    for requirement in REQUIRED:
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier
