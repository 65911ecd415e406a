"""Finds what a run of text can link to: web addresses, and pages of the same volume."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import quote

# The address of a printed page's mark, if the volume has that page.
Targets = Callable[[int], str | None]

_ADDRESS = re.compile(
    r"(?:https?://|(?<![\w./@])www\.)\w[\w-]*(?:\.[\w-]+)+(?::\d{1,4})?(?:[/?#][^\s<>«»‹›„“”\"]*)?"
)
_BRACKETS = {")": "(", "]": "["}

_PAGES = r"\d{1,4}(?:[–−-]\d{1,4})?"
_NUMBER = re.compile(r"(\d{1,4})(?:[–−-]\d{1,4})?")
_REFERENCE = re.compile(
    rf"(?:S\.|Seiten?|pp?\.|pages?)\s?(?P<pages>{_PAGES}(?:(?:,| und| and) {_PAGES})*)(?![\d.]\d|\w)"
    r"(?!\s(?:in|bei|of|von|des|der)\s(?!diese|this))"
)
_CUE = r"(?:[Vv]gl\.|[Ss]iehe|s\.|[Ss]ee|[Cc]f\.|[Vv]oir|[Vv]er)"
_ONWARD = "oben|unten|above|below|supra|infra|ci-dessus|ci-dessous|acima|abaixo"
_PLACES = r"Karte|Kasten|Exkurs|Kapitel|Tabelle|Grafik|Abb\."
_FILLER = rf"(?:{_ONWARD}|{_PLACES}|auch|dazu|hierzu|die|den|das|auf|also|on|und|sowie)"
# Single guillemets hold the titles of the volume's chapters and boxes. A name or a year is another work's.
_TITLE = r"‹[^›]*›"
_IN_TEXT = re.compile(rf"(?:(?<!\w){_CUE}|\({_TITLE})(?:[\s,;]|{_FILLER}|{_TITLE}|S\.\s?{_PAGES})*$")
# Within a note, "vgl. S. 12" may go on citing the work just named.
_IN_NOTE = re.compile(
    rf"(?:^{_CUE}|(?<!\w){_CUE}(?: {_FILLER})* (?:{_ONWARD})|in diesem Band|in this volume)"
    rf"(?:[\s,]|{_FILLER})*$"
)
_OTHER_VOLUME = re.compile(r"(?i)\b(band|bd\.|volume|vol\.)\s?\d")
_HERE = re.compile(f"{_ONWARD}|diesem Band|this volume")
# A register's pages stand at the end of its entry, before any cross-reference.
_SEE = r"\(?s\.|\(?siehe|see|→"
_REGISTER = re.compile(rf"(?<=[\s,])(?:{_PAGES}(?:\s?ff?\.)?(?:[,;]\s*|$|\s+(?={_SEE})))+(?=$|{_SEE})")


class Found(NamedTuple):
    start: int
    end: int
    target: str


def addresses(text: str) -> list[Found]:
    if "://" not in text and "www." not in text:
        return []
    return [_address(found.start(), found[0]) for found in _ADDRESS.finditer(text)]


def _address(start: int, address: str) -> Found:
    # The sentence's punctuation is not part of it, but a bracket that closes one of its own is.
    while (last := address[-1]) in ".,;:!?’'" or address.count(last) > address.count(
        _BRACKETS.get(last, last)
    ):
        address = address[:-1]
    base, _, fragment = (address if address.startswith("http") else f"https://{address}").partition("#")
    target = "#".join(quote(part, safe="%/:?&=+,;@!$'()*~") for part in (base, fragment) if part)
    return Found(start, start + len(address), re.sub("%(?![0-9A-Fa-f]{2})", "%25", target))


def references(text: str, targets: Targets, in_note: bool) -> list[Found]:
    """References such as "vgl. S. 244". A page of another work is never one."""
    if not ("S." in text or "p." in text or "Seite" in text or "page" in text):
        return []
    cue = _IN_NOTE if in_note else _IN_TEXT
    found: list[Found] = []
    for reference in _REFERENCE.finditer(text):
        start = reference.start()
        # Notes cite many pages, and nearly all follow a year or a title.
        if in_note and start > 16 and not _HERE.search(text, start - 16, start):
            continue
        cued = cue.search(text, max(start - 200, 0), start)
        if cued and not _OTHER_VOLUME.search(text, max(cued.start() - 16, 0), cued.start()):
            found += _pages(text, *reference.span("pages"), targets)
    return found


def register_pages(text: str, targets: Targets) -> list[Found]:
    return [link for found in _REGISTER.finditer(text) for link in _pages(text, *found.span(), targets)]


def _pages(text: str, start: int, end: int, targets: Targets) -> Iterator[Found]:
    for found in _NUMBER.finditer(text, start, end):
        if target := targets(int(found[1])):
            yield Found(*found.span(), target)
