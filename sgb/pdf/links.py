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
_PAGES = r"\d{1,4}(?:[–−-]\d{1,4})?"
_REFERENCE = re.compile(
    rf"\b(?:S\.|Seiten?|pp?\.|pages?)\s?(?P<pages>{_PAGES}(?:(?:,| und| and) {_PAGES})*)(?![\d.]\d|\w)"
)
_CUE = r"(?:[Vv]gl\.|[Ss]iehe|s\.|[Ss]ee|[Cc]f\.|[Vv]oir|[Vv]er)"
_ONWARD = r"(?:oben|unten|above|below|supra|infra|ci-dessus|ci-dessous|acima|abaixo)"
_FILLER = rf"(?:{_ONWARD}|auch|dazu|hierzu|die|den|das|auf|Karte|Kasten|Exkurs|Kapitel|Tabelle|Grafik|Abb\.|also|on|und|sowie)"
# Titles in single guillemets are the volume's own chapters and boxes. A name or a year would be another work's.
_TITLE = r"‹[^›]*›"
_IN_TEXT = re.compile(rf"(?:(?<!\w){_CUE}|\({_TITLE})(?:[\s,;]|{_FILLER}|{_TITLE}|S\.\s?{_PAGES})*$")
# In a note, "vgl. S. 12" may go on citing the work just named.
_IN_NOTE = re.compile(
    rf"(?:^{_CUE}|(?<!\w){_CUE}(?: {_FILLER})* {_ONWARD}|in diesem Band|in this volume)(?:[\s,]|{_FILLER})*$"
)
# A register's pages stand at the end of its entry, before any cross-reference.
_REGISTER = re.compile(
    rf"(?<=[\s,])(?:{_PAGES}(?:\s?ff?\.)?(?:[,;]\s*|\s*$|\s+(?=s\.|siehe|see|→)))+(?=$|s\.|siehe|see|→|\(s)"
)
_NUMBER = re.compile(rf"(?<![\d–−-]){_PAGES}")


class Found(NamedTuple):
    start: int
    end: int
    target: str


def addresses(text: str) -> Iterator[Found]:
    if "://" not in text and "www." not in text:
        return
    for found in _ADDRESS.finditer(text):
        address = found[0]
        # The sentence's punctuation is not part of it, but a bracket that closes one of its own is.
        while address[-1] in ".,;:!?’'" or (
            address[-1] in ")]"
            and address.count(address[-1]) > address.count("(" if address[-1] == ")" else "[")
        ):
            address = address[:-1]
        base, _, fragment = (address if "://" in address[:8] else f"https://{address}").partition("#")
        target = "#".join(quote(part, safe="%/:?&=+,;@!$'()*~") for part in (base, fragment) if part)
        yield Found(found.start(), found.start() + len(address), re.sub("%(?![0-9A-Fa-f]{2})", "%25", target))


def references(text: str, targets: Targets, in_note: bool) -> Iterator[Found]:
    """References such as "vgl. S. 244". A page of another work is never one."""
    cue = _IN_NOTE if in_note else _IN_TEXT
    if in_note and not (
        text.startswith(("Vgl. S", "Siehe", "See", "Cf"))
        or re.search("oben|unten|diesem|above|below|this|pra|fra", text)
    ):
        return
    for found in (
        _REFERENCE.finditer(text) if "S." in text or "p." in text or "Seite" in text or "page" in text else ()
    ):
        of_another = re.match(
            r"\s(?:in|bei|of|von|des|der)\s(?!diese|this)", text[found.end() : found.end() + 12]
        )
        if cue.search(text, max(found.start() - 200, 0), found.start()) and not of_another:
            yield from _pages(text, *found.span("pages"), targets)


def register_pages(text: str, targets: Targets) -> Iterator[Found]:
    for found in _REGISTER.finditer(text):
        yield from _pages(text, *found.span(), targets)


def _pages(text: str, start: int, end: int, targets: Targets) -> Iterator[Found]:
    for found in _NUMBER.finditer(text, start, end):
        if target := targets(int(re.split("[–−-]", found[0])[0])):
            yield Found(*found.span(), target)
