"""Gives each register a bar of letters, whether or not the book prints letters above its entries."""

from __future__ import annotations

import unicodedata
from itertools import groupby, takewhile

from sgb.writers.html_text import Element, add, add_link
from sgb.writers.phrases import Phrases


def add_letter_bars(main: Element, words: Phrases) -> None:
    for number, heading in enumerate(main.findall("h2"), 1):
        section = list(takewhile(lambda element: element.tag != "h2", heading.itersiblings()))
        letters = _printed_letters(section) or _initials(section)
        if len(letters) > 1:
            bar = add(main, "nav", {"class": "letters", "aria-label": f"{words.letters}: {_text(heading)}"})
            heading.addnext(bar)
            for letter, element in letters.items():
                # An id is ASCII, so that a link spells it alike.
                name = letter if letter.isascii() else f"u{ord(letter):04x}"
                element.set("id", target := element.get("id", f"letter-{number}-{name}"))
                add_link(bar, target, letter)


def _text(element: Element) -> str:
    return "".join(element.itertext()).strip()


def _printed_letters(section: list[Element]) -> dict[str, Element]:
    letters: dict[str, Element] = {}
    for element in section:
        if element.tag in ("h3", "h4") and len(title := _text(element)) == 1 and title.isalpha():
            letters.setdefault(title, element)
    return letters


def _initials(section: list[Element]) -> dict[str, Element]:
    entries = [entry for element in section if element.get("class") == "index" for entry in element]
    runs = [(letter, list(run)) for letter, run in groupby(entries, _initial) if letter.isalpha()]
    # "von Mechel" stands alone among the M, so a letter begins where two entries in a row have it.
    starts: dict[str, Element] = {}
    for letter, run in sorted(runs, key=lambda run: (run[0], len(run[1]) == 1)):
        starts.setdefault(letter, run[0])
    return starts


def _initial(entry: Element) -> str:
    return unicodedata.normalize("NFD", _text(entry).lstrip("«‹„“\"'([")).upper()[:1]
