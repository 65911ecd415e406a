"""Takes a book and its pictures. Returns an EPUB 3 file, the same bytes for the same input."""

import io
import zipfile
from collections.abc import Callable
from importlib.resources import files

from sgb.model import Book
from sgb.writers.epub import front, navigation, package, text
from sgb.writers.epub.pages import STYLESHEET, serialise
from sgb.writers.epub.pictures import Picture, Pictures, media_type

__all__ = ["Picture", "media_type", "write_epub"]

_FOLDER = "EPUB"
_PACKAGE = "package.opf"
_CONTAINER = f"""\
<?xml version="1.0" encoding="utf-8"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="{_FOLDER}/{_PACKAGE}" media-type="application/oebps-package+xml"/></rootfiles>
</container>
"""


def write_epub(book: Book, picture: Callable[[str], Picture], cover: Picture | None = None) -> bytes:
    """`picture` gives the picture for an image's `src`. Each section must have its document."""
    pictures = Pictures(picture, cover)
    sections = text.write_sections(book, pictures)
    opening = [*([front.cover_page(book, pictures.cover)] if cover else []), front.title_page(book)]
    pages = [*opening, navigation.write_navigation(book, opening, sections), *sections]
    contents = {
        _PACKAGE: package.write_package(book, pages, pictures),
        STYLESHEET: files(__name__).joinpath(STYLESHEET).read_bytes(),
        **{page.file: serialise(page) for page in pages},
    }
    result = io.BytesIO()
    with zipfile.ZipFile(result, "w") as archive:
        _store(archive, "mimetype", b"application/epub+zip", zipfile.ZIP_STORED)
        _store(archive, "META-INF/container.xml", _CONTAINER.encode(), zipfile.ZIP_DEFLATED)
        for name, content in contents.items():
            _store(archive, f"{_FOLDER}/{name}", content, zipfile.ZIP_DEFLATED)
        for name, (content, _) in pictures.files.items():
            _store(archive, f"{_FOLDER}/{name}", content, zipfile.ZIP_STORED)
    return result.getvalue()


def _store(archive: zipfile.ZipFile, name: str, content: bytes, compression: int) -> None:
    # A bare ZipInfo has a fixed date.
    member = zipfile.ZipInfo(name)
    member.external_attr = 0o100644 << 16
    archive.writestr(member, content, compression)
