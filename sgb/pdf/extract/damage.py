"""Tells from MuPDF's warnings whether a page has lost text. MuPDF itself goes on after damage."""

import re
import zlib
from functools import cached_property

import pymupdf

_BROKEN_CONTENT = re.compile("content stream is not|syntax error|page may not be correct|non-page object")
_BROKEN_STREAM = re.compile("zlib error|premature end|read error")
# In bytes: what stands before the data of a zlib stream.
_HEADER = 2
# How a writer ends that has flushed its data and never closed the stream.
_FLUSHED = b"\x00\x00\xff\xff"


def new_warnings() -> str:
    """Those since the last call. After a mere reset, MuPDF would not name a repeat of the last one."""
    return str(pymupdf.TOOLS.mupdf_warnings())


class Damage:
    def __init__(self, document: pymupdf.Document) -> None:
        self._document = document

    def loses_text(self, warnings: str) -> bool:
        """A warning does not say which stream it means. Most often that only lacks its checksum."""
        if _BROKEN_CONTENT.search(warnings):
            return True
        return _BROKEN_STREAM.search(warnings) is not None and self._has_broken_stream

    @cached_property
    def _has_broken_stream(self) -> bool:
        document = self._document
        streams = (number for number in range(1, document.xref_length()) if document.xref_is_stream(number))
        return any(self._bears_on_text(number) and self._is_broken(number) for number in streams)

    def _bears_on_text(self, stream: int) -> bool:
        """Pictures and colour profiles do not."""
        subtype, kind, components = (
            self._document.xref_get_key(stream, key)[1] for key in ("Subtype", "Type", "N")
        )
        return bool(subtype != "/Image" and (components == "null" or kind == "/ObjStm"))

    def _is_broken(self, stream: int) -> bool:
        new_warnings()
        self._document.xref_stream(stream)
        faults = set(_BROKEN_STREAM.findall(new_warnings()))
        if faults != {"premature end"}:
            return bool(faults)
        return not _is_complete(self._document.xref_stream_raw(stream))


def _is_complete(deflated: bytes) -> bool:
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        inflater.decompress(deflated[_HEADER:])
    except zlib.error:
        return False
    return inflater.eof or deflated.endswith(_FLUSHED)
