import shutil

import pytest

from sgb.scaffold.start import start_repository
from tests.build.running import SPECIMEN, contents, run


@pytest.fixture(scope="session")
def first_build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    start_repository(folder, "file:///sgb.whl")
    shutil.copytree(SPECIMEN, folder / "volumes" / "specimen", ignore=shutil.ignore_patterns("text", "*.py"))
    run("snakemake", cwd=folder)
    return folder


@pytest.fixture
def right(first_build):
    """The files of `output/` after a build from nothing."""
    return contents(first_build / "output")


@pytest.fixture
def repository(first_build, tmp_path):
    """A repository in which the specimen has been built."""
    return shutil.copytree(first_build, tmp_path / "press")


@pytest.fixture
def clone(repository):
    """The same as Git hands it to someone else, but with the PDFs."""
    shutil.rmtree(repository / ".cache")
    shutil.rmtree(repository / ".snakemake")
    return repository
