"""Gives glyphs their letters where a font tells them only by name, as in `T_h`, `one.oldstyle` or `a.sc`."""

import re

import pymupdf
from pymupdf import mupdf

from sgb.pdf.extract.signs import PRIVATE, SYMBOL

# The number of codes in a simple font.
_CODES = 256

_REFERENCE = re.compile(r"(\d+) \d+ R")
_DIFFERENCE = re.compile(r"(\d+)|/([^\s/\[\]]+)")
_SMALL_CAPITAL = re.compile(r"\.(sc|smcp|small)\b|(?<=.)small$")
_SCRIPT = re.compile(r"\.(?:(sups|superior)|subs|sinf|inferior)\b")
_SUPERIOR, _INFERIOR = (str.maketrans("0123456789", figures) for figures in ("⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"))
_BY_CODE = re.compile(r"c(\d{2,3})")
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

    def mend(self, page: pymupdf.Page, has_forms: bool) -> None:
        """Most pages list the same fonts as one before. A form has a list of its own."""
        kind, listed = self._document.xref_get_key(page.xref, "Resources/Font")
        if kind == "xref":
            kind, listed = "dict", self._document.xref_object(int(listed.split()[0]), compressed=True)
        is_all = kind == "dict" and not has_forms
        if is_all and listed in self._lists:
            return
        self._lists.add(listed)
        fonts = map(int, _REFERENCE.findall(listed)) if is_all else (font[0] for font in page.get_fonts())
        for font in set(fonts) - self._seen - {0}:
            self._seen.add(font)
            if font < self._document.xref_length() and (named := self._named(font)):
                self._map(font, named)

    def _named(self, font: int) -> dict[int, str]:
        kind, differences = self._document.xref_get_key(font, "Encoding/Differences")
        if kind != "array" or not re.search(r"[._]|small|/c\d", differences):
            return {}
        symbols = "Symbol" in self._document.xref_get_key(font, "BaseFont")[1]
        named, code = {}, 0
        for number, name in _DIFFERENCE.findall(differences):
            if number:
                code = int(number)
                continue
            if code < _CODES and (text := _text_of(name, symbols)):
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


def _text_of(name: str, symbols: bool) -> str:
    """The letters of a ligature, small capital, superior figure or numbered symbol. MuPDF reads the rest."""
    if symbols and (place := _BY_CODE.fullmatch(name)):
        return chr(SYMBOL + int(place[1]))
    small, script = _SMALL_CAPITAL.search(name), _SCRIPT.search(name)
    parts = (name[: small.start()] if small else name).partition(".")[0].split("_")
    if not (small or script or parts[1:]):
        return ""
    codes = [mupdf.fz_unicode_from_glyph_name_strict(part) for part in parts]
    text = "".join(map(chr, codes)) if all(codes) else ""
    if small:
        return "".join(chr(PRIVATE + ord(s)) if s.islower() and ord(s) < _CODES else s for s in text.lower())
    return text.translate(_SUPERIOR if script[1] else _INFERIOR) if script else text
