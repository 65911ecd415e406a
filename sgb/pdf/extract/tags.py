"""Reads the alternative texts of figures from a PDF's structure tree."""

import re
from collections import defaultdict

import pymupdf
from pymupdf import mupdf

from sgb.pdf.extract.lines import clean

# Programs fill these in by themselves, and they describe nothing.
_NO_DESCRIPTION = re.compile(
    r"\S*|.*\.(png|jpe?g|tiff?|eps|gif|pdf|emf|wmf|ai|psd)|(picture|image|figure|grafik|bild|chart) ?\d*"
    r"|.*(automatically generated|automatisch generiert|AI-generated).*",
    re.I | re.S,
)
# These hold only running text, and are most of the tree.
_TEXT = frozenset({"Span", "Link", "L", "Table", "TOC", "Note", "Reference"})


def descriptions_of(document: pymupdf.Document) -> dict[int, tuple[str, ...]]:
    """For a page's index, a text for each of its tagged figures. That of a figure with none is empty."""
    pdf = mupdf.pdf_specifics(document.this)
    root = mupdf.pdf_dict_getp(mupdf.pdf_trailer(pdf), "Root/StructTreeRoot/K")
    found: dict[int, list[str]] = defaultdict(list)
    waiting, seen = [root], set()
    while waiting:
        node = waiting.pop()
        number = mupdf.pdf_to_num(node)
        if number and number in seen:
            continue
        seen.add(number)
        if mupdf.pdf_is_array(node):
            waiting += (mupdf.pdf_array_get(node, n) for n in reversed(range(mupdf.pdf_array_len(node))))
        elif mupdf.pdf_is_dict(node):
            name = mupdf.pdf_to_name(mupdf.pdf_dict_gets(node, "S"))
            page = mupdf.pdf_dict_gets(node, "Pg")
            if name == "Figure" and mupdf.pdf_is_dict(page):
                text = " ".join(clean(mupdf.pdf_to_text_string(mupdf.pdf_dict_gets(node, "Alt"))).split())
                found[mupdf.pdf_to_num(page)].append("" if _NO_DESCRIPTION.fullmatch(text) else text)
            elif name not in _TEXT:
                waiting.append(mupdf.pdf_dict_gets(node, "K"))
    indexes = {document.page_xref(index): index for index in range(document.page_count)} if found else {}
    return {indexes[page]: tuple(texts) for page, texts in found.items() if page in indexes}
