import pytest

from sgb import catalog, edition
from sgb.pdf.extract.pages import extract
from tests.pdf.pdfs import Leaf, document_of


@pytest.fixture
def saved(tmp_path):
    """Takes leaves with the options of `document_of`, or a document. Returns the PDF's path."""

    def saved(*leaves, **options):
        document = document_of(*leaves, **options) if isinstance(leaves[0], Leaf) else leaves[0]
        document.save(path := tmp_path / "a.pdf")
        return path

    return saved


@pytest.fixture
def first_page(saved):
    return lambda *leaves, **options: extract(saved(*leaves, **options)).pages[0]


@pytest.fixture
def texts(first_page):
    return lambda *leaves, **options: [line.text.strip() for line in first_page(*leaves, **options).lines]


@pytest.fixture
def made(saved):
    """The edition."""

    def made(*leaves, **options):
        path = saved(*leaves, **options)
        return edition.make(catalog.Source(path.parent, catalog.Chapter(pdf=path.name), catalog.Manifest()))

    return made
