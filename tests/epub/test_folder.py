"""A second run, a failed run and a killed run, in a folder that also holds the user's files."""

import json
import resource
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from sgb.book import extract
from sgb.epub.folder import fill_folder
from sgb.errors import InputError
from tests.epub.books import PNG, make, tree

# Runs the command, and kills it just before its nth change to the folder.
KILLED = """
import os, signal, sys
from sgb.cli.epub_extract import main
left = int(sys.argv.pop(1))
def count(event, arguments):
    global left
    if event in ("os.rename", "os.remove") or (event == "open" and str(arguments[0]).endswith(".part")):
        left -= 1
        if not left:
            os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(count)
main()
"""


def edition(folder, name, picture=PNG):
    return make(
        folder, {"a.xhtml": f'<h1>{name}</h1><img src="{name}.png"/>'}, files={f"OPS/{name}.png": picture}
    )


@pytest.fixture
def out(tmp_path):
    extract(edition(tmp_path, "old"), tmp_path / "out")
    (tmp_path / "out/markdown/mine.md").write_text("mine")
    return tmp_path / "out"


@pytest.fixture
def expected(tmp_path):
    extract(edition(tmp_path, "new"), tmp_path / "fresh")
    return tree(tmp_path / "fresh") | {"markdown/mine.md": b"mine"}


def test_a_second_run_removes_our_files_and_no_others(tmp_path, out, expected):
    extract(edition(tmp_path, "new"), out)
    assert tree(out) == expected


def test_a_run_waits_for_another_in_the_same_folder(tmp_path, out, expected):
    book = edition(tmp_path, "new")
    second = []

    def start_the_second_run():
        second.append(pool.submit(extract, book, out))
        wait(second, timeout=0.5)
        return b"first"

    with ThreadPoolExecutor() as pool:
        fill_folder(out, {"markdown/a.md": lambda: b"first", "markdown/b.md": start_the_second_run})
    assert second[0].result().complete
    assert tree(out) == expected


def test_unchanged_files_are_not_written_again(tmp_path, out):
    before = (out / "figures/old.png").stat().st_ino
    extract(edition(tmp_path, "old"), out)
    assert (out / "figures/old.png").stat().st_ino == before


def test_a_file_of_the_user_is_never_replaced(tmp_path, out):
    (out / "figures/new.png").write_text("mine")
    before = tree(out)
    with pytest.raises(InputError, match=r"new\.png: epub-extract did not write this"):
        extract(edition(tmp_path, "new"), out)
    assert tree(out) == before


def test_the_ledger_cannot_name_files_elsewhere(tmp_path, out):
    (tmp_path / "other").write_text("mine")
    (out / ".epub-extract.json").write_text('["../other", "markdown/../../other"]')
    extract(edition(tmp_path, "old"), out)
    assert (tmp_path / "other").exists()


def test_a_write_that_fails_leaves_the_earlier_output(tmp_path, out):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    before = tree(out)
    book = edition(tmp_path, "new", PNG * 1000)
    command = [sys.executable, "-Bc", KILLED, "0", "extract", book, "--out", out]
    result = subprocess.run(command, preexec_fn=limit_file_size, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1, f"Error: {out}: File too large\n")
    assert tree(out) == before


@pytest.mark.parametrize("step", [2, 7, 10, 14, 20])
def test_after_a_kill_every_file_is_whole_and_the_next_run_ends_right(tmp_path, out, expected, step):
    before = tree(out)
    book = edition(tmp_path, "new")
    result = subprocess.run([sys.executable, "-c", KILLED, str(step), "extract", book, "--out", out])
    assert result.returncode == -signal.SIGKILL
    left = {
        name: content for name, content in tree(out).items() if "/" in name and not name.endswith(".part")
    }
    assert all(content in (before.get(name), expected.get(name)) for name, content in left.items())
    assert left.keys() >= before.keys() - {".epub-extract.json"} or left.items() >= {
        item for item in expected.items() if "/" in item[0]
    }
    extract(book, out)
    assert tree(out) == expected


def test_a_ledger_of_the_first_release_is_understood_and_one_of_a_later_format_is_refused(tmp_path, out):
    ledger = out / ".epub-extract.json"
    ledger.write_text(json.dumps(json.loads(ledger.read_bytes())["files"]))
    extract(edition(tmp_path, "new"), out)
    assert [name for name in tree(out) if "old" in name] == []
    ledger.write_text('{"format": 2}')
    with pytest.raises(InputError, match="format 2 is not known"):
        extract(edition(tmp_path, "new"), out)
