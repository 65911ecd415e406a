"""A form with a file, sent piece by piece. A timeout then limits a silence, and not the whole transfer."""

import hashlib
import io
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from urllib3.filepost import choose_boundary, encode_multipart_formdata

from sgb.errors import InputError

_PIECE = 1 << 16
# Takes the file's name, the bytes of it that are sent, and its size.
Progress = Callable[[str, int, int], None]


class Upload(NamedTuple):
    name: str
    # A path, where the content may be too large for the memory.
    content: bytes | Path
    # The checksum that the file's stamp will claim.
    digest: str


class Form:
    """The body of a request, as `requests` streams it: it has a length, and can be read more than once."""

    def __init__(self, fields: Mapping[str, str], upload: Upload, progress: Progress | None = None) -> None:
        boundary = choose_boundary()
        empty, self.content_type = encode_multipart_formdata({**fields, "file": (upload.name, b"")}, boundary)
        self._tail = f"\r\n--{boundary}--\r\n".encode()
        self._head = empty.removesuffix(self._tail)
        self._upload, self._progress = upload, progress
        content = upload.content
        self._size = content.stat().st_size if isinstance(content, Path) else len(content)

    def __len__(self) -> int:
        return len(self._head) + self._size + len(self._tail)

    def __iter__(self) -> Iterator[bytes]:
        name, content, digest = self._upload
        checksum = hashlib.sha256()
        yield self._head
        with content.open("rb") if isinstance(content, Path) else io.BytesIO(content) as file:
            while piece := file.read(min(_PIECE, self._size - file.tell())):
                checksum.update(piece)
                yield piece
                if self._progress:
                    self._progress(name, file.tell(), self._size)
        # The server discards a request that lacks its end.
        if checksum.hexdigest() != digest:
            raise InputError(name, "it has changed since the plan was made, and was not sent; run this again")
        yield self._tail
