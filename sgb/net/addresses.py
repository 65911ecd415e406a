"""How Open Monograph Press spells the public addresses of books and their files."""

import re
from typing import NamedTuple

_BOOK = re.compile(r"/catalog/book/([^/?#<\s]+)")
_DOWNLOAD = re.compile(r"(.*)/catalog/download/([^/]+)/(?:version/(\d+)/)?([^/]+)/([^/?#]+)/?(?:[?#].*)?")


class Address(NamedTuple):
    """A file's place on the press. Each part is a number, or a path that an editor has chosen."""

    press: str
    book: int | str
    # With it, the address still answers when the book has a newer version.
    version: int | None
    format: int | str
    file: int | str

    def url(self, way: str = "download") -> str:
        version = f"version/{self.version}/" if self.version else ""
        return f"{self.press}/catalog/{way}/{self.book}/{version}{self.format}/{self.file}"

    @property
    def book_page(self) -> str:
        return book_page(self.press, self.book)

    def is_same_file(self, other: "Address | None") -> bool:
        return other is not None and (str(self.format), str(self.file)) == (
            str(other.format),
            str(other.file),
        )


def parse_download(url: str | None) -> Address | None:
    """The parts of a download's address. None if it is not one of OMP."""
    found = _DOWNLOAD.fullmatch(url or "")
    return Address(found[1], found[2], int(found[3] or 0) or None, found[4], found[5]) if found else None


def book_page(press: str, book: int | str) -> str:
    return f"{press}/catalog/book/{book}"


def books_in(text: str) -> list[str]:
    """The paths, such as `band1`, of the books whose pages a text names."""
    return list(dict.fromkeys(_BOOK.findall(text)))


def book_path(given: str | None) -> str | None:
    """`band1`, from a manifest's `catalog` or from the address of any of the book's pages."""
    return next(iter(books_in(given or "")), None) or (given or "").strip("/ ").partition("/")[0] or None


def versions_in(text: str) -> list[int]:
    """The numbers of the versions that a text names in addresses, the newest first."""
    return sorted(set(map(int, re.findall(r"(?:/version/|\bpublicationId=)(\d+)", text))), reverse=True)
