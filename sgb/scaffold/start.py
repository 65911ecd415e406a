"""Starts a repository for another press.

Most files of `repository/` are links to this project's own, so the two cannot drift apart; a wheel holds
their content. A name's `dot-` stands for a dot, and `.in` keeps our own tools off a file.
"""

import json
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

from sgb import files
from sgb.errors import InputError

TEMPLATE = Path(__file__).parent / "repository"


def origin() -> str:
    """Where this installation came from, as pip takes it. On PyPI, the name `sgb` is not ours."""
    record = json.loads(distribution("sgb").read_text("direct_url.json") or "{}")
    if "url" not in record:
        raise InputError("sgb", "it is not known where it was installed from; give its address with --from")
    if vcs := record.get("vcs_info"):
        return f"{vcs['vcs']}+{record['url']}@{vcs['commit_id']}"
    return str(record["url"])


def address_of(place: str) -> str:
    """A wheel or a checkout on this machine as an address, and an address as it is."""
    if urlsplit(place).scheme:
        return place
    return Path(place).resolve(strict=True).as_uri()


def start_repository(folder: Path, address: str) -> list[Path]:
    """Write the repository's files. Returns those that were there already and differ; they are kept."""
    wanted = {folder / name: path.read_bytes() for name, path in _template(TEMPLATE, Path())}
    project = folder / "pyproject.toml"
    # The pip that comes with Python 3.11 refuses a Git address without a host.
    requirement = "sgb[test] @ " + address.replace("git+file:///", "git+file://localhost/")
    wanted[project] = wanted[project].replace(b"$requirement", json.dumps(requirement).encode())
    new = {path: content for path, content in wanted.items() if not path.exists()}
    files.write(new)
    for path, content in new.items():
        if content.startswith(b"#!"):
            path.chmod(0o755)
    return [path for path, content in wanted.items() if path.read_bytes() != content]


def _template(folder: Path, target: Path) -> Iterator[tuple[Path, Path]]:
    for path in sorted(folder.iterdir()):
        name = target / path.name.replace("dot-", ".").removesuffix(".in")
        if path.is_dir():
            yield from _template(path, name)
        else:
            yield name, path
