"""Gives glyphs their letters where a font tells them only by name, as in `T_h`, `one.oldstyle` or `a.sc`."""

import re

import pymupdf
from pymupdf import mupdf

# Adobe's private codes: a small capital or an old-style figure is this much above its plain sign.
PRIVATE = 0xF700

_REFERENCE = re.compile(r"(\d+) \d+ R")
_DIFFERENCE = re.compile(r"(\d+)|/([^\s/\[\]]+)")
_SMALL_CAPITAL = re.compile(r"\.(sc|smcp|small)\b|(?<=.)small$")
_EMPTY_MAP = (
    b"/CIDInit /ProcSet findresource begin 12 dict begin begincmap "
    b"1 begincodespacerange <00> <FF> endcodespacerange\nendcmap end end"
)


class Fonts:
    """Mends the fonts of an open document, in memory, before a page that uses them is read."""

    def __init__(self, document: pymupdf.Document) -> None:
        self._document = document
        self._seen: set[int] = set()
        self._lists: set[str] = set()

    def mend(self, page: pymupdf.Page) -> None:
        kind, listed = self._document.xref_get_key(page.xref, "Resources/Font")
        if kind == "dict" and listed in self._lists:
            return
        self._lists.add(listed)
        fonts = map(int, _REFERENCE.findall(listed)) if kind == "dict" else (f[0] for f in page.get_fonts())
        for font in set(fonts) - self._seen - {0}:
            self._seen.add(font)
            if font < self._document.xref_length() and (named := self._named(font)):
                self._map(font, named)

    def _named(self, font: int) -> dict[int, str]:
        kind, differences = self._document.xref_get_key(font, "Encoding/Differences")
        if kind != "array" or not re.search(r"[._]|small", differences):
            return {}
        named, code = {}, 0
        for number, name in _DIFFERENCE.findall(differences):
            if number:
                code = int(number)
                continue
            if code < 256 and (text := _text_of(name)):
                named[code] = text
            code += 1
        return named

    def _map(self, font: int, named: dict[int, str]) -> None:
        document = self._document
        kind, reference = document.xref_get_key(font, "ToUnicode")
        given = document.xref_stream(int(reference.split()[0])) if kind == "xref" else None
        pairs = "".join(f"<{code:02X}> <{text.encode('utf-16-be').hex()}>\n" for code, text in named.items())
        added = f"{len(named)} beginbfchar\n{pairs}endbfchar\nendcmap".encode()
        stream = document.get_new_xref()
        document.update_object(stream, "<<>>")
        document.update_stream(stream, (given or _EMPTY_MAP).replace(b"endcmap", added, 1))
        document.xref_set_key(font, "ToUnicode", f"{stream} 0 R")


def _text_of(name: str) -> str:
    """The letters of a ligature or a small capital. MuPDF reads other names itself."""
    small = _SMALL_CAPITAL.search(name)
    parts = (name[: small.start()] if small else name).partition(".")[0].split("_")
    if not (small or parts[1:]):
        return ""
    codes = [mupdf.fz_unicode_from_glyph_name_strict(part) for part in parts]
    text = "".join(map(chr, codes)) if all(codes) else ""
    if small:
        return "".join(chr(PRIVATE + ord(s)) if s.islower() and ord(s) < 256 else s for s in text.lower())
    return text
