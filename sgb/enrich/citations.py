"""Finds what may be short citations in a passage: names before a year or a title, and numbers."""

import re
from collections.abc import Callable, Iterator

from sgb.enrich.bibliography import EDITORS, OTHERS, YEAR, year_key
from sgb.enrich.facts import Citation, Site, Span
from sgb.enrich.passages import Passage
from sgb.enrich.words import DASH

# Takes an offset in the passage.
SiteAt = Callable[[int], Site]

_YEAR = re.compile(YEAR)
# What ends the words that may be names: a number, a bracket, a colon, or the full stop of a whole word.
# It is sought in the reversed text, where the nearest one comes first.
_STOP = re.compile(r"[a-z]\d|[\d:()\[\]«“„‹!?]|\s\.(?!la\b|tS\b|[^\W\d_]\b)")
_EDITORS = re.compile(rf"\s?(?:{EDITORS})[\s,]*\(?$")
_LAST_NAME = re.compile(rf"(?:{OTHERS}|[^\Wa-zß-ÿ\d][\w’'-]*\.?(?: (?:d’|de|von|van))?[»”›]?)(?:[’']s)?,?$")
_SAME_AUTHOR = re.compile(r"(?i)\b(?:ebd|ders|dies|id|idem|eadem)\.?,? \(?$")
_NEXT_YEAR = re.compile(rf"(?:[,:] ?(?:S\.|pp?\.)? ?\d{{1,3}}(?:{DASH}\d+)?(?: ?ff?\.)?)?(?:[,;]| und| and) ")
_NEXT_LETTER = re.compile(r"(?:, ?|/)([b-h])(?=[,;)/])")
_ENDS_CITATION = re.compile(r"[,;:)]|\.(?!\d)|$| \(")
# "(London: Quartet, 1992)" names a publisher, who may also be an author.
_IMPRINT = re.compile(r"\([A-ZÄÖÜ][^():;\d]*: [^():;\d]+, $")
_PAGE_FOLLOWS = re.compile(r",? (?:(?:S|pp?)\.\s?)?\d{1,3}\b(?![/ ]\(?\d)")
_ROUND_TITLE = ' ,.“”„«»‘’"'
_NUMBERS = rf"\d{{1,3}}(?:\s?(?:[,;]|{DASH})\s?\d{{1,3}})*"
_BRACKETED = re.compile(rf"\[({_NUMBERS})(?:, (?:S\.|pp?\.)[^\]]*)?\]")
# "(1)" also counts the parts of a sentence, names an equation, and follows a year or a section's number.
_ROUND = re.compile(rf"\((?<=[^\W\d][ \xa0]\()({_NUMBERS})\)|\((?<=[)%.][ \xa0]\()({_NUMBERS})\)(?=[.,;])")
_NO_CITATION = re.compile(
    r"(?i)\b(?:and|or|und|oder|et|ou|eqs?\.?|eqn\.?|equations?|formulas?|examples?|gleichung|beispiel)\s$"
)
_SECOND_POINT = re.compile(r"(?:[,;]|\b(?:and|or|und|oder)) \(2\) ")
_RAISED = re.compile(rf"[\s\[(]*({_NUMBERS})[\s\]),]*")
_NUMBER = re.compile(rf"({DASH}\s?)?(\d+)")
# A power, as in 10³, m² or x², and the mass number of ¹⁴C.
_BASE = re.compile(r"(?:(?<![\w-])(?:\d+|[^\W\d]|[kcdmµμn]m)|\s)$")
# In characters: the longest run of names before a year.
_NAMES_REACH = 90


def by_year(passage: Passage, site_at: SiteAt) -> Iterator[Citation]:
    """In running text a citation has brackets, round it or round its year. In a note it needs none."""
    text, last_end = passage.text, None
    if not (passage.note or "(" in text or "[" in text):
        return
    for year in _YEAR.finditer(text):
        start, end = year.span()
        if not start or text[start - 1] not in " \xa0([" or not (passage.note or _in_brackets(text, start)):
            continue
        window = text[max(start - _NAMES_REACH, 0) : start]
        if last_end is not None and _NEXT_YEAR.fullmatch(text, last_end, start):
            before, first = "", start
        elif same := _SAME_AUTHOR.search(window, len(window) - len("eadem., (")):
            before, first = "", start - len(same[0])
        else:
            before = _names_before(window)
            first = start - len(before)
            if not before:
                continue
        if text.startswith((")", ";"), end) and _IMPRINT.search(window):
            continue
        evident = bool(_ENDS_CITATION.match(text, end))
        # "Smith (2019)" is linked with its bracket.
        closed = first < start and text[start - 1] + text[end : end + 1] in ("()", "[]")
        site = site_at(start)
        yield Citation(
            Span(passage.number, first, end + closed), site, year_key(year[0]), before, "year", evident
        )
        while year[0][-1].isalpha() and (letter := _NEXT_LETTER.match(text, end)):
            end = letter.end()
            yield Citation(Span(passage.number, *letter.span(1)), site, year[0][:-1] + letter[1])
        last_end = end


def by_title(passage: Passage, site_at: SiteAt) -> Iterator[Citation]:
    """A note may cite by name and shortened title: "Smith, “Fords,” 12"."""
    text = passage.text
    for start, end in passage.titles() if passage.note else ():
        window = text[max(start - _NAMES_REACH, 0) : start]
        if window.rstrip().endswith(",") and (before := _names_before(window)):
            title = text[start:end].rstrip(" ,.")
            span = Span(passage.number, start - len(before), start + len(title))
            evident = bool(_PAGE_FOLLOWS.match(text, span.end))
            yield Citation(span, site_at(start), title.strip(_ROUND_TITLE), before, "title", evident)


def _in_brackets(text: str, offset: int) -> bool:
    return any(text.rfind(left, 0, offset) > text.rfind(right, 0, offset) for left, right in ("()", "[]"))


def _names_before(window: str) -> str:
    """The end of the window from where names may begin. Empty if its last word is no name."""
    names = _EDITORS.sub("", window) if ")" in window or "ed" in window else window
    names = names.rstrip(" \xa0([")
    if stop := _STOP.search(names[::-1]):
        start = len(names) - stop.start()
    else:
        # The window's edge may have cut a word.
        start = names.find(" ") + 1 if len(window) == _NAMES_REACH else 0
    return window[start:].lstrip() if _LAST_NAME.search(names, start) else ""


def in_square_brackets(passage: Passage, site_at: SiteAt) -> Iterator[Citation]:
    if "[" in passage.text:
        for found in _BRACKETED.finditer(passage.text):
            yield from _numbers(passage, *found.span(1), site_at)


def in_round_brackets(passage: Passage, site_at: SiteAt) -> Iterator[Citation]:
    text = passage.text
    for found in _ROUND.finditer(text):
        start, end = found.span(1) if found[1] else found.span(2)
        counts = found[0] == "(1)" and _SECOND_POINT.search(text, end)
        if not (
            counts or _NO_CITATION.search(text, max(found.start() - len("equations "), 0), found.start())
        ):
            yield from _numbers(passage, start, end, site_at)


def raised(passage: Passage, site_at: SiteAt) -> Iterator[Citation]:
    text = passage.text
    for start, end in passage.raised:
        found = _RAISED.fullmatch(text, start, end)
        if not found or not start:
            continue
        base = _BASE.search(text, max(start - _NAMES_REACH, 0), start)
        if not base or (base[0].isspace() and not text[end : end + 1].isalpha()):
            yield from _numbers(passage, *found.span(1), site_at)


def _numbers(passage: Passage, start: int, end: int, site_at: SiteAt) -> Iterator[Citation]:
    site, previous = site_at(start), 0
    for found in _NUMBER.finditer(passage.text, start, end):
        # "3–5" cites 4 too, which has no text to link.
        for between in range(previous + 1, int(found[2])) if found[1] else ():
            yield Citation(Span(passage.number, start, start), site, str(between), kind="number")
        yield Citation(Span(passage.number, *found.span(2)), site, found[2], kind="number", evident=True)
        previous = int(found[2])
