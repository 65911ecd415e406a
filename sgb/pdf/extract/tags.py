"""Reads a PDF's structure tree: the descriptions of figures, and the pages with headings or quotations."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import pymupdf
from pymupdf import mupdf

from sgb.pdf.extract.signs import clean

# The elements that later stages take as evidence.
TAGS = frozenset({"H", "H1", "H2", "H3", "H4", "H5", "H6", "BlockQuote"})

# Programs fill these in by themselves, and they describe nothing.
_NO_DESCRIPTION = re.compile(
    r"\S*|.*\.(png|jpe?g|tiff?|eps|gif|pdf|emf|wmf|ai|psd)|(picture|image|figure|grafik|bild|chart) ?\d*"
    r"|.*(automatically generated|automatisch generiert|AI-generated).*",
    re.I | re.S,
)
# These hold only running text, and are most of the tree.
_TEXT = frozenset({"Span", "Link", "Table", "TOC", "Note", "Reference"})


class Structure(NamedTuple):
    """Pages are named by the numbers of their objects."""

    # A text for each tagged figure of a page. That of a figure with none is empty.
    descriptions: dict[int, list[str]]
    # The pages that have one of the `TAGS`.
    tagged: set[int]


def structure_of(document: pymupdf.Document) -> Structure:
    found = Structure(defaultdict(list), set())
    for name, page, element in _elements(document):
        if name == "Figure":
            text = mupdf.ll_pdf_to_text_string(mupdf.ll_pdf_dict_gets(element, "Alt"))
            text = " ".join(clean(text).split())
            found.descriptions[page].append("" if _NO_DESCRIPTION.fullmatch(text) else text)
        elif name in TAGS:
            found.tagged.add(page)
    return found


def _elements(document: pymupdf.Document) -> Iterator[tuple[str, int, Any]]:
    """Each element with its standard name and page. What a heading or quotation holds goes by its name.

    MuPDF's low-level calls take a third of the time of its classes.
    """
    get, trailer = mupdf.ll_pdf_dict_gets, mupdf.pdf_trailer(mupdf.pdf_specifics(document.this))
    root = mupdf.ll_pdf_dict_getp(trailer.m_internal, "Root/StructTreeRoot")

    @cache
    def standard(name: str) -> str:
        return mupdf.ll_pdf_to_name(get(get(root, "RoleMap"), name)) or name

    waiting, seen = [(get(root, "K"), "")], set()
    while waiting:
        node, within = waiting.pop()
        if number := mupdf.ll_pdf_to_num(node):
            if number in seen:
                continue
            seen.add(number)
        if mupdf.ll_pdf_is_dict(node):
            name = standard(mupdf.ll_pdf_to_name(get(node, "S")))
            name = name if name == "Figure" else within or name
            yield name, mupdf.ll_pdf_to_num(get(node, "Pg")), node
            if name != "Figure" and name not in _TEXT:
                waiting.append((get(node, "K"), name if name in TAGS else ""))
        else:
            kids = reversed(range(mupdf.ll_pdf_array_len(node)))
            waiting += ((mupdf.ll_pdf_array_get(node, n), within) for n in kids)
