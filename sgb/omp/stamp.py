"""The stamp that we leave in a file's metadata, since OMP keeps no checksum and alters HTML as it serves it.

>>> str(Stamp("ab", "cd", 7))
'sgb:1 edition=ab sent=cd after=7'
"""

import re
from typing import NamedTuple

from sgb.omp.records import Book, File

FORMAT = 1
_STAMP = re.compile(rf"\bsgb:{FORMAT} edition=([0-9a-f]+) sent=([0-9a-f]+) after=(\d+)")
_ANY_FORMAT = re.compile(r"\bsgb:(\d+) ")


class Stamp(NamedTuple):
    # The checksums of the file as we have it, and as it was sent, with its links turned into addresses.
    edition: str
    sent: str
    # The content that the upload replaced, or 0. The upload's own id is only known once it is made.
    after: int

    def __str__(self) -> str:
        return f"sgb:{FORMAT} edition={self.edition} sent={self.sent} after={self.after}"


def _texts(file: File) -> dict[str, str]:
    """The free-text fields that readers never see, by their names in a form."""
    return {
        **{f"source[{locale}]": text for locale, text in file.source.items()},
        **{f"description[{locale}]": text for locale, text in file.description.items()},
        **({"credit": file.credit} if file.credit else {}),
    }


def read(file: File) -> Stamp | None:
    found = _STAMP.search("\n".join(_texts(file).values()))
    # If the content that was to be replaced is still there, the stamp arrived without its upload.
    if not found or int(found[3]) == file.file_id:
        return None
    return Stamp(found[1], found[2], int(found[3]))


def is_newer(file: File) -> bool:
    """Whether a later release of sgb stamped the file."""
    return any(int(format) > FORMAT for format in _ANY_FORMAT.findall("\n".join(_texts(file).values())))


def is_overtaken(book: Book, file: File) -> bool:
    """Whether someone replaced the content after us. The stamp survives that."""
    stamp = read(file)
    return stamp is not None and book.predecessor(file) not in (None, stamp.after)


def field(stamp: Stamp, locale: str, file: File | None = None) -> dict[str, str]:
    """The form field that stamps a file and keeps every word that an editor wrote."""
    texts = _texts(file) if file else {}
    for name, text in texts.items():
        if _STAMP.search(text):
            return {name: _STAMP.sub(str(stamp), text)}
    source = f"source[{locale}]"
    for name in (source, f"description[{locale}]", "credit"):
        if name not in texts:
            return {name: str(stamp)}
    return {source: f"{texts[source]} {stamp}"}
