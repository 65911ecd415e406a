"""The zip file: its limits, its locks, and the paths that lead into it. Nothing is unpacked to disk."""

import posixpath
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from sgb.errors import InputError
from sgb.findings import Finding, Severity

MIB = 2**20
MAX_FILES = 100_000
MAX_UNPACKED = 4096 * MIB
MAX_IMAGE = 256 * MIB
MAX_DOCUMENT = 64 * MIB
MAX_MARKUP = 512 * MIB
# A parsed tag takes some 200 bytes, so a small file of empty tags could fill the memory.
MAX_DOCUMENT_TAGS = 2_000_000
MAX_TAGS = 10_000_000

# Some sellers encrypt a book without listing the files, and leave only one of these.
_RIGHTS = ("rights.xml", "META-INF/rights.xml", "META-INF/sinf.xml", "META-INF/license.lcpl")
_MARKUP = re.compile(rb"[\xef\xbb\xbf\xfe\xff\0\s]*(?:<|\Z)")
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError, OSError)


def is_external(href: str) -> bool:
    return bool(_SCHEME.match(href))


@lru_cache(4096)
def resolve(base: str, href: str) -> tuple[str, str]:
    """The path in the zip and the fragment that `href` names, as seen from the file `base`."""
    path, _, fragment = href.strip().partition("#")
    path = unquote(path.partition("?")[0]).replace("\\", "/")
    whole = posixpath.join("/", posixpath.dirname(base), path) if path else base
    return posixpath.normpath(whole).lstrip("/"), unquote(fragment)


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


class Archive:
    def __init__(self, path: Path, zip_file: zipfile.ZipFile) -> None:
        self.path = path
        self.findings: list[Finding] = []
        # Files that the book's own list calls encrypted.
        self.locked: set[str] = set()
        self._zip = zip_file
        members = [member for member in zip_file.infolist() if not member.filename.endswith("/")]
        self._limit(len(members), MAX_FILES, "it holds more than {:,} files")
        self._limit(
            sum(m.file_size for m in members) / MIB, MAX_UNPACKED // MIB, "it unpacks to over {:,} MiB"
        )
        self._members = {_name(member): member for member in members}
        self._folded = {_fold(name): name for name in self._members}

    def find(self, name: str) -> str | None:
        """The name as the zip spells it. Books made where case does not matter are often careless of it."""
        return name if name in self._members else self._folded.get(_fold(name))

    def warn(self, code: str, name: str, text: str, severity: Severity = "warning") -> None:
        self.findings.append(Finding(code, severity, name, text, hint=""))

    def read(self, name: str, limit: int = MAX_IMAGE) -> bytes:
        member = self._members[name]
        if name in self.locked:
            raise InputError(self.path, "it is locked by DRM")
        if member.flag_bits & 1:
            raise InputError(self.path, "it is locked by a password")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(self.path, f"{name} is compressed by a method that EPUB does not allow")
        if member.file_size > limit:
            raise InputError(self.path, f"too large: {name} unpacks to over {limit // MIB} MiB")
        try:
            with self._zip.open(member) as file:
                # Asking for a size bounds the work, even where the zip understates it.
                return file.read(member.file_size + 1)
        except _DAMAGE as error:
            raise InputError(self.path, f"{name} is damaged in the zip ({error})") from None

    def read_markup(self, name: str) -> bytes:
        data = self.read(name, MAX_DOCUMENT)
        if not _MARKUP.match(data) and any(map(self.find, _RIGHTS)):
            raise InputError(self.path, "it is locked by DRM")
        self.check_document(data)
        return data

    def check_document(self, data: bytes) -> None:
        self._limit(data.count(b"<"), MAX_DOCUMENT_TAGS, "a document has more than {:,} tags")

    def check_markup(self, names: list[str]) -> None:
        """Refuse documents that are too much together, before the first of them fills the memory."""
        size = sum(self._members[name].file_size for name in names)
        self._limit(size / MIB, MAX_MARKUP // MIB, "its documents unpack to over {:,} MiB")
        if size > MAX_TAGS:
            tags = sum(self.read_markup(name).count(b"<") for name in names)
            self._limit(tags, MAX_TAGS, "it has more than {:,} tags")

    def _limit(self, amount: float, limit: int, cause: str) -> None:
        if amount > limit:
            raise InputError(self.path, "too large: " + cause.format(limit))


def _name(member: zipfile.ZipInfo) -> str:
    # Names in an EPUB are UTF-8 even where the zip does not say so, which `zipfile` takes for CP437.
    name = (
        member.filename
        if member.flag_bits & 0x800
        else member.filename.encode("cp437").decode(errors="replace")
    )
    return name.replace("\\", "/")


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    if path.is_dir():
        raise InputError(path, "it is a folder, not an EPUB file")
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(path, error.strerror or "it cannot be opened") from None
    with file:
        try:
            zip_file = zipfile.ZipFile(file)
        except _DAMAGE:
            raise InputError(path, "not an EPUB: it is not a zip file, or it is cut short") from None
        yield Archive(path, zip_file)
