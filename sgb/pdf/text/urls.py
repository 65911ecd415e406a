"""Finds the web addresses in a run of text."""

import re
from typing import NamedTuple
from urllib.parse import quote

_ADDRESS = re.compile(
    r"(?:https?://|(?<![\w./@])www\.)\w[\w-]*(?:\.[\w-]+)+(?::\d{1,4})?(?:[/?#][^\s<>«»‹›„“”\"]*)?"
)
_BRACKETS = {")": "(", "]": "["}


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
    return Found(
        start, start + len(address), encoded(address if address.startswith("http") else f"https://{address}")
    )


def encoded(url: str) -> str:
    base, _, fragment = url.partition("#")
    target = "#".join(quote(part, safe="%/:?&=+,;@!$'()*~") for part in (base, fragment) if part)
    return re.sub("%(?![0-9A-Fa-f]{2})", "%25", target)
