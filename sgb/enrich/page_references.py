"""Finds the pages of the same volume that running text and a table of contents name."""

import re
from collections.abc import Iterator

from sgb.enrich.facts import Locator, Span
from sgb.enrich.passages import Passage
from sgb.enrich.words import DASH

# Front matter seldom has more pages than these letters can count.
PAGE = r"(?:\d{1,4}|[ivxl]{1,7})"
PAGES = rf"{PAGE}(?:{DASH}{PAGE})?"

_RANGE = re.compile(rf"(?<!\w)({PAGE})(?:{DASH}{PAGE})?(?:\s?ff?\.|(?!\w))")
_REFERENCE = re.compile(
    rf"(?:S\.|Seiten?|pp?\.|pages?)\s?(?P<pages>{PAGES}(?:(?:,| und| and| et) {PAGES})*(?:\s?ff?\.)?)"
    # "p. 12 of the report" is another work's.
    r"(?![\d.]\d|\w)(?!\s(?:in|bei|of|von|des|der)\s(?!diese|this (?:book|volume|chapter)))"
)
_CUE = r"(?:[Vv]gl\.|[Ss]iehe|s\.|[Ss]ee|[Cc]f\.|[Vv]oir|[Vv]er)"
_ONWARD = "oben|unten|above|below|supra|infra|ci-dessus|ci-dessous|acima|abaixo"
_THIS_VOLUME = "in diesem Band|in this (?:volume|book)"
_PLACES = r"Karte|Kasten|Exkurs|Kapitel|Tabelle|Grafik|Abb\."
_FILLER = rf"(?:{_ONWARD}|{_PLACES}|auch|dazu|hierzu|die|den|das|auf|also|further|on|at|und|sowie)"
# Single guillemets hold the titles of the volume's chapters and boxes. A name or a year is another work's.
_TITLE = r"‹[^›]*›"
_IN_TEXT = re.compile(
    rf"(?:(?<!\w){_CUE}|\({_TITLE}|{_THIS_VOLUME})(?:[\s,;]|{_FILLER}|{_TITLE}|S\.\s?{PAGES})*$"
)
# Within a note, "vgl. S. 12" may go on citing the work just named.
_IN_NOTE = re.compile(
    rf"(?:^{_CUE}|(?<!\w){_CUE}(?: {_FILLER})* (?:{_ONWARD})|{_THIS_VOLUME})(?:[\s,]|{_FILLER})*$"
)
_FOLLOWED = re.compile(rf",? (?:(?:above|below)(?=[.,;)]|$)|{_THIS_VOLUME})")
_OTHER_WORK = re.compile(r"(?i)\b(?:band|bd\.|volume|vol\.)\s?\d|\d{4}[a-z]?[,;:] $")
_HERE = re.compile(f"{_ONWARD}|diesem Band|this (?:volume|book)")
_LAST_NUMBER = re.compile(rf"(?<=[\s.…])({PAGE}|[IVXL]{{1,7}})(?:{DASH}\d+)?(?=\s*$)")
# In characters: how far before a page number its cue may begin, and how far a word counts as next to it.
_CUE_REACH = 200
_NEAR = 20


def references(passage: Passage) -> Iterator[Locator]:
    """References such as "vgl. S. 244" and "p. 12 above". A page of another work is never one."""
    text = passage.text
    if not ("S." in text or "p." in text or "Seite" in text or "page" in text):
        return
    for reference in _REFERENCE.finditer(text):
        if _FOLLOWED.match(text, reference.end()) or _is_cued(text, reference.start(), bool(passage.note)):
            for found in _RANGE.finditer(text, *reference.span("pages")):
                yield Locator(Span(passage.number, *found.span()), found[1])


def _is_cued(text: str, start: int, in_note: bool) -> bool:
    # Notes cite many pages, and nearly all follow a year or a title.
    if in_note and start > _NEAR and not _HERE.search(text, start - _NEAR, start):
        return False
    cue = (_IN_NOTE if in_note else _IN_TEXT).search(text, max(start - _CUE_REACH, 0), start)
    return bool(cue and not _OTHER_WORK.search(text, max(cue.start() - _NEAR, 0), cue.start()))


def contents_page(passage: Passage) -> Iterator[Locator]:
    """The page number that ends an entry of a table of contents."""
    if found := _LAST_NUMBER.search(passage.text):
        yield Locator(Span(passage.number, *found.span()), found[1])
