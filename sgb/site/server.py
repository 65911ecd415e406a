"""Makes the search index of a folder of editions, and serves the folder to this computer alone."""

import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from sgb.errors import InputError
from sgb.qa.reading import parse

SEARCH = "pagefind"


def index_for_search(site: Path) -> None:
    front = site / "index.html"
    if not front.is_file():
        raise InputError(front, "no such file; build the site with 'snakemake' first")
    # Pagefind leaves the files of earlier runs behind. A volume could have its folder's name.
    if (site / SEARCH / "pagefind-entry.json").is_file():
        shutil.rmtree(site / SEARCH)
    page = parse(front.read_bytes())
    # A site has no search before its first edition, and Pagefind would refuse it.
    if page.find(".//*[@id='search']") is None:
        return
    options = {
        "--site": str(site),
        # A marker would count as part of the word before it.
        "--exclude-selectors": "[role=doc-noteref],[role=doc-backlink],.imprint,.specimen,.volume",
        # The search reads one language's index only, which would hide the books in other languages.
        "--force-language": page.get("lang", "en"),
    }
    command = [sys.executable, "-m", "pagefind", "--silent", *map("=".join, options.items())]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise InputError(site, f"Pagefind could not index it: {' '.join(done.stderr.split())}")


class _Handler(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        # An editor who has just rebuilt must see the new edition.
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


def make_server(site: Path, port: int) -> ThreadingHTTPServer:
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=str(site)))
    except OSError as error:
        raise InputError(f"port {port}", f"{error.strerror}; choose another with --port") from None
