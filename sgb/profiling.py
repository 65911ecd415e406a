"""PDFs of one series in, its profile out."""

from collections.abc import Iterable
from pathlib import Path

from sgb.pdf import reader, textlayer
from sgb.pdf.brief import Brief
from sgb.pdf.infer import infer
from sgb.pdf.page import Page
from sgb.pdf.profile import Profile


def infer_profile(pdfs: Iterable[Path], name: str) -> Profile:
    return infer([_prepared(pdf) for pdf in pdfs], name)


def _prepared(pdf: Path) -> list[Page]:
    with textlayer.opened(pdf) as layer:
        pages = layer.pages()
        layer.add_graphics(pages)
    reader.prepare(pages, Brief(), illustrated=True)
    return pages
