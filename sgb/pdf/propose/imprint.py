"""Reads how a book is cited from its title and imprint pages."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sgb.pdf.analysis import Analysis
from sgb.pdf.assemble.document import language_of
from sgb.pdf.classify.cases import lower_case_words
from sgb.pdf.classify.names import are_people, authors_in
from sgb.pdf.extract.records import Line, letters, text_of
from sgb.pdf.layout.geometry import rows_of
from sgb.pdf.tolerances import SHORTEST_PARAGRAPH, same_size
from sgb.roles import Role

# In ems: how far below "edited by" the names stand.
NAMES_BELOW = 4

# The imprint is among the first or the last so many pages.
FRONT_PAGES, BACK_PAGES = 10, 3

# So many lines tell which words are common.
SAMPLE = 3000

_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>]*[^\s\"<>.,;)]")
_ISBN = re.compile(r"97[89](?:[\s‐‑–-]?\d){10}")
_DIGITAL = re.compile(r"e-?book|e-?isbn|pdf|epub|online|electronic|mobi|xml|\bebk\b|\bweb\b", re.I)
_YEAR = re.compile(
    r"(?:©|copyright|first published|first edition|auflage)[^©\d]{0,120}((?:19|20)\d\d)\b", re.I
)
_LICENCE_URL = re.compile(r"creativecommons\.org/licenses/(by(?:-n[cd]|-sa)*)/(\d\.\d)", re.I)
_LICENCE = re.compile(
    r"(?:\bCC[- ]BY|Creative Commons Attribution)(?P<terms>[^.]{0,70}?)(?P<version>\d\.\d)", re.I
)
_TERMS = (("nc", r"\bNC\b|non.?commercial"), ("nd", r"\bND\b|no.?deriv"), ("sa", r"\bSA\b|share.?alike"))
_EDITED = re.compile(r"edited|editors?\b|\(?\beds?\b\.?\)|herausgegeben|\bH(rs)?g\.|sous la direction", re.I)
_PUBLISHER = re.compile(
    r"(?:[A-Z][\w’&-]*\s+(?:of |de |& )?){1,4}(?:Press|Publishers|Publishing|Verlag\w*)\b"
)


class Imprint(NamedTuple):
    """What is not printed is empty."""

    authors: list[str]
    editors: list[str]
    publisher: str
    year: str
    # The print's comes first.
    isbns: list[str]
    doi: str
    license: str
    language: str


def dois_in(text: str) -> list[str]:
    return _DOI.findall(text.replace("\xad", ""))


def imprint_of(analysis: Analysis) -> Imprint:
    count = len(analysis.pages)
    by_page: dict[int, list[Line]] = {
        page: [] for page in range(count) if not FRONT_PAGES <= page < count - BACK_PAGES
    }
    for passage in analysis.passages:
        for line in passage.lines if passage.page in by_page else ():
            by_page.get(line.page, []).append(line)
    rows = {page: [text_of(row) for row in rows_of(lines)] for page, lines in by_page.items()}
    # Other books are listed with their ISBNs too, but without a notice of rights.
    page = max(rows, key=lambda page: (_weight(" ".join(rows[page])), -page))
    imprint = rows[page] if _weight(" ".join(rows[page])) > 1 else []
    text = " ".join(imprint)
    titles = [passage for passage in analysis.passages if passage.role is Role.TITLE and not passage.level]
    text_lines = [
        line
        for passage in analysis.passages
        if passage.role is Role.BODY and len(passage.lines) >= SHORTEST_PARAGRAPH
        for line in passage.lines
    ]
    on_title_page = (
        [line for line in by_page.get(titles[0].page, ()) if all(line not in title.lines for title in titles)]
        if titles
        else []
    )
    names, edited = _names(on_title_page, lower_case_words(text_lines[:SAMPLE]), analysis.printed.author)
    isbns = [(bool(_DIGITAL.search(row)), isbn) for row in imprint for isbn in _ISBN.findall(row)]
    publishers = Counter(name for row in imprint for name in _PUBLISHER.findall(row))
    return Imprint(
        authors=[] if edited else names,
        editors=names if edited else [],
        publisher=re.sub(
            r"^(The|Published|Copyright) ", "", max(publishers, key=publishers.__getitem__, default="")
        ),
        year=max(_YEAR.findall(text), default=""),
        isbns=[isbn for _, isbn in sorted(isbns, key=lambda found: found[0])],
        doi=next(iter(dois_in(text)), ""),
        license=_licence(text, analysis.pages[page].urls if imprint else ()),
        language=language_of(analysis.passages),
    )


def _weight(text: str) -> int:
    return sum(
        bool(re.search(sign, text, re.I))
        for sign in ("ISBN", "©|copyright", "licen[cs]e|lizenz|rights|rechte", r"\bdoi\b")
    )


def _licence(text: str, urls: Sequence[str]) -> str:
    if found := _LICENCE_URL.search("".join([*text.split(), *urls])):
        return f"https://creativecommons.org/licenses/{found[1].lower()}/{found[2]}/"
    if found := _LICENCE.search(text):
        terms = [term for term, words in _TERMS if re.search(words, found["terms"], re.I)]
        return f"https://creativecommons.org/licenses/{'-'.join(['by', *terms])}/{found['version']}/"
    return ""


def _names(lines: Sequence[Line], common: set[str], given: str) -> tuple[list[str], bool]:
    """The names on the title page, and whether they are its editors.

    The file's own list of authors helps to tell.
    """
    named = [(line, names) for line in lines if (names := authors_in([line])) and are_people(names, common)]
    known = [found for found in named if letters(found[1][0].split()[-1]) in letters(given)]
    after = [
        found
        for found in named
        if any(
            _EDITED.search(line.text) and 0 <= found[0].y - line.y < NAMES_BELOW * line.size for line in lines
        )
    ]
    first = next(iter(known or after or named), None)
    alike = [
        name
        for line, names in named
        if first and line.font == first[0].font and same_size(line.size, first[0].size)
        for name in names
    ]
    return list(dict.fromkeys(alike)), any(_EDITED.search(line.text) for line in lines)
