"""A site built from the specimen, served on loopback, and the tools that `.ci/browser-tools` installs."""

import importlib.util
import os
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from sgb import catalog, edition
from sgb.site.indexes import write_indexes
from sgb.site.server import index_for_search, make_server

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / ".cache/browser-tools"


def need(name, found):
    if not found:
        stop = pytest.fail if os.environ.get("CI") == "true" and TOOLS.is_dir() else pytest.skip
        stop(f"needs {name}; see .ci/browser-tools")
    return found


def tool(path):
    return need(path, next((TOOLS / "node_modules").glob(path), None))


@pytest.fixture(scope="session")
def specimen():
    return catalog.load_volume(ROOT / "volumes/specimen")


@pytest.fixture(scope="session")
def site(specimen, tmp_path_factory):
    output = tmp_path_factory.mktemp("served") / "books"
    # Twice, since an edition links only to those that are there.
    for source in specimen.sources * 2:
        edition.build(source, output / specimen.name)
    write_indexes([specimen, catalog.Volume(Path("later"), catalog.Manifest(doi="10.5555/later"))], output)
    return output


@contextmanager
def serving(site):
    """The site lies below the server's root, as it does on GitHub Pages."""
    index_for_search(site)
    with make_server(site.parent, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture(scope="session")
def served(site):
    with serving(site) as address:
        yield address


# Playwright runs an event loop, which must be gone before other tests start theirs.
@pytest.fixture(scope="module")
def browser():
    """One window, in which each test opens a tab. A new window takes about twice as long."""
    need("Playwright", importlib.util.find_spec("playwright"))
    chromium = need("Chromium", shutil.which("chromium"))
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        launched = playwright.chromium.launch(executable_path=chromium, args=[offline])
        window = launched.new_context(viewport={"width": 360, "height": 640})
        # A window closes with its last tab.
        window.new_page()
        yield window


@pytest.fixture
def page(browser):
    page = browser.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert not errors
