"""Takes one document. Returns its facts: the places that it has, and the places that it names."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from sgb import model
from sgb.enrich import citations, page_references
from sgb.enrich.bibliography import entries_of
from sgb.enrich.facts import Citation, Facts, Locator, NoteFact, Site
from sgb.enrich.indexes import Index, cross_references
from sgb.enrich.passages import Passage, passages_of

_LABEL = re.compile(r"(\d+)\.?\s")
_OPENING_LETTERS = 40


def survey(document: model.Document) -> Facts:
    passages = passages_of(document)
    marker_pages: dict[str, str] = {}
    for passage in passages:
        for offset, note in passage.markers:
            # A page mark at a marker's offset follows it.
            marker_pages.setdefault(note, passage.page_at(max(offset - 1, 0)))
    prose = [passage for passage in passages if passage.context in ("text", "note", "entries")]
    indexes = _indexes(passages)
    locators: list[Locator] = [
        *(found for passage in prose for found in page_references.references(passage)),
        *(found for p in passages if p.context == "contents" for found in page_references.contents_page(p)),
        *(found for index in indexes for found in index.locators()),
    ]
    connections, headwords = cross_references(indexes)
    return Facts(
        title=document.title,
        pages=tuple(dict.fromkeys(page for passage in passages for _, page in passage.turns)),
        notes=tuple(_notes(passages, marker_pages)),
        numbered=tuple(_numbered(passages)),
        entries=tuple(entries_of(p for p in passages if p.context == "bibliography" and p.text.strip())),
        locators=tuple(locators),
        citations=tuple(_citations(prose, marker_pages)),
        cross_references=tuple(connections),
        headwords=tuple(headwords.items()),
    )


def _indexes(passages: Sequence[Passage]) -> list[Index]:
    divisions: list[list[Passage]] = [[]]
    for passage in passages:
        # A single letter heads a part of an index.
        if passage.context == "division" and len(passage.text.strip()) > 1:
            divisions.append([])
        elif passage.context in ("index", "sub-entry", "entries"):
            divisions[-1].append(passage)
    indexes = []
    for listed in divisions:
        sure = [passage for passage in listed if passage.context != "entries"]
        # A letter with one or two entries is too short for a reader to know it for an index.
        if entries := listed if 2 * len(sure) > len(listed) else sure:
            indexes.append(Index(entries))
    return indexes


def _notes(passages: Sequence[Passage], marker_pages: dict[str, str]) -> Iterator[NoteFact]:
    seen = set()
    for passage in passages:
        if (note := passage.note) and note.id not in seen:
            seen.add(note.id)
            pages = (marker_pages.get(note.id, ""), passage.page_at(0), *(page for _, page in passage.turns))
            yield NoteFact(note.id, note.label, tuple(filter(None, pages)), _opening(passage.text))


def _numbered(passages: Sequence[Passage]) -> Iterator[NoteFact]:
    for passage in passages:
        if passage.context == "entries" and (label := _LABEL.match(passage.text)):
            pages = (passage.page_at(0), *(page for _, page in passage.turns))
            yield NoteFact("", label[1], pages, _opening(passage.text[label.end() :]))


def _opening(text: str) -> str:
    return text.strip()[:_OPENING_LETTERS]


def _citations(prose: Sequence[Passage], marker_pages: dict[str, str]) -> list[Citation]:
    def site_at(passage: Passage, offset: int) -> Site:
        if note := passage.note:
            return Site(model.Place("note", note.id), marker_pages.get(note.id) or passage.page, note.label)
        page = passage.page_at(offset)
        return Site(model.Place("page", page), page)

    def found(way: Callable[[Passage, citations.SiteAt], Iterator[Citation]]) -> list[Citation]:
        return [citation for passage in prose for citation in way(passage, partial(site_at, passage))]

    # A text cites by number in one way. Where that is brackets, its superscripts are something else.
    numbers = map(found, (citations.in_square_brackets, citations.raised, citations.in_round_brackets))
    by_number = max(numbers, key=lambda cited: len({one.key for one in cited}))
    return [*found(citations.by_year), *found(citations.by_title), *by_number]
