"""The stored form of a book: JSON with a format version, in which each node is tagged with its type."""

from os import PathLike

import msgspec

from sgb.errors import InputError
from sgb.model.book import Book

FORMAT = 1


class _Version(msgspec.Struct):
    format: int


class _Stored(_Version):
    book: Book


def to_json(book: Book) -> bytes:
    return msgspec.json.encode(_Stored(FORMAT, book)) + b"\n"


def from_json(content: bytes, name: str | PathLike[str] = "the book") -> Book:
    """Raises an InputError about `name` if the content is not a book of a known format."""
    try:
        if (version := msgspec.json.decode(content, type=_Version).format) != FORMAT:
            raise InputError(name, f"format {version} is not known to this release of sgb; upgrade it")
        return msgspec.json.decode(content, type=_Stored).book
    except msgspec.DecodeError as error:
        raise InputError(name, f"not a stored book: {error}") from None
