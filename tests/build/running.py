"""Runs the commands as a user does, with a fault if need be."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
SPECIMEN = ROOT / "volumes" / "specimen"
STEMS = [f"muster-0{number}" for number in range(4)]
BIN = Path(sys.executable).parent


def start(command, *arguments, cwd, fault=""):
    environment = {**os.environ, "XDG_CACHE_HOME": str(cwd / ".cache" / "user")}
    # Without bytecode, each process compiles sgb again. But a full disk would cut the bytecode short.
    environment["PYTHONDONTWRITEBYTECODE"] = "1" if fault == "full-disk" else ""
    if fault:
        environment |= {"FAULT": fault, "PYTHONPATH": f"{Path(__file__).parent / 'faults'}{os.pathsep}{ROOT}"}
    return subprocess.Popen(
        [BIN / command, *arguments],
        cwd=cwd,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        # So that the fault `kill` ends this group of processes and not pytest's.
        start_new_session=True,
    )


def run(command, *arguments, cwd, fault="", status=0):
    """What the command printed."""
    with start(command, *arguments, cwd=cwd, fault=fault) as process:
        said = process.communicate()[0]
    assert process.returncode == status, said
    assert fault == "full-disk" or "Traceback" not in said, said
    return said


def contents(folder):
    found = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
