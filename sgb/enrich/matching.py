"""Takes a chapter's citations and the bibliography in its reach. Returns the entry that each one names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sgb.enrich.bibliography import CONJUNCTION, EDITORS, MANY, OTHERS, surname, title_words
from sgb.enrich.facts import Citation, Entry

_WORD_START = re.compile(r"(?<![^\s;/&])[^\s;/&,’”»›]")
_TAIL = re.compile(rf"(?:{EDITORS}|[’']s\b|[\s,(\[»”›])+$")
_OTHERS = re.compile(rf",?\s?{OTHERS}$")
_EDITORS = re.compile(EDITORS)
_BETWEEN_NAMES = re.compile(rf"{CONJUNCTION}|,")
_CO_AUTHOR = re.compile(rf"([^\W\d_][\w’'-]+)\s?(?:{CONJUNCTION})\s?$")
_NAME = r"(?:(?:[Vv][ao]n|[Dd]e[rn]?) )*[A-ZÀ-ÖØ-ÞČŁŠŽ][^\W\d_]+(?:[’'-][^\W\d_]+)*"
# Names that open their clause. After a comma, "Basel 1999" is an imprint.
_EVIDENT = re.compile(
    rf"(?:^|; |\b(?i:vgl\.|siehe|see|cf\.|auch|also|dazu|bei|nach) )"
    rf"(?P<names>{_NAME}(?:\s?(?:{CONJUNCTION})\s?{_NAME})*(?:,? {OTHERS})?,? \(?)$"
)
_DATE = re.compile(
    r"(?i)(?:jan|feb|m[aä]r|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])(?:uary?|ruary?|ch|z|il|[eiy]|ust|t?ember|ober)?"
    r"\W*$|(?:um|ab|bis|seit|vor|nach|von|in|since|until|from|by|stand|sommer|winter|herbst|frühling)\W*$"
)


class Work(NamedTuple):
    # The name of the chapter that lists it.
    section: str
    entry: Entry


class Match(NamedTuple):
    citation: Citation
    # Where in `citation.before` the names begin.
    offset: int
    # None, the right one, or several between which nothing decides.
    works: Sequence[Work]


class _Names(NamedTuple):
    surnames: tuple[str, ...]
    # "et al." follows them.
    others: bool
    # So does "(Hg.)" or "ed.".
    edited: bool


class Bibliography:
    def __init__(self, works: Sequence[Work]) -> None:
        self._by_name: defaultdict[str, list[Work]] = defaultdict(list)
        self._by_number: defaultdict[str, list[Work]] = defaultdict(list)
        # A volume cites the same works again and again.
        self._known: dict[tuple[str, str, str], tuple[int, _Names | None, Sequence[Work]]] = {}
        # In an alphabetical list, "100 Jahre Zoo" is not the hundredth work.
        is_numbered = 2 * sum(bool(work.entry.number) for work in works) > len(works)
        for work in works:
            for name in {*work.entry.names, *work.entry.openings}:
                self._by_name[name].append(work)
            if is_numbered and work.entry.number:
                self._by_number[work.entry.number].append(work)

    def match(self, citations: Iterable[Citation]) -> Iterator[Match]:
        """A match for each citation that has an entry, and for each evident one that lacks it."""
        names = None
        for citation in citations:
            works: Sequence[Work]
            if citation.kind == "number":
                works = self._by_number.get(citation.key, ())
                if works or (citation.evident and self._by_number):
                    yield Match(citation, 0, works)
            elif not citation.before:
                if names and (works := self._works(names, citation)):
                    yield Match(citation, 0, works)
            else:
                if (key := (citation.before, citation.kind, citation.key)) not in self._known:
                    self._known[key] = self._find(citation)
                offset, names, works = self._known[key]
                if works or (names and citation.evident):
                    yield Match(citation, offset, works)

    def _find(self, citation: Citation) -> tuple[int, _Names | None, Sequence[Work]]:
        """Where the names begin, the names, and their works. The longest run that has a work wins."""
        before = citation.before
        for word in _WORD_START.finditer(before):
            start = word.start()
            names = _parse(before[start:])
            # A name may begin with a particle, but not with a word that `surname` only passes over.
            if names and (works := self._works(names, citation)) and _opens_name(before, start):
                if not self._follows_co_author(before[:start]):
                    return start, names, works
                break
        evident = _EVIDENT.search(before)
        if evident and not _DATE.match(evident["names"]):
            return evident.start("names"), _parse(evident["names"]), ()
        return 0, None, ()

    def _follows_co_author(self, before: str) -> bool:
        """Whether a further name goes before: "Huber; Meier 2003" is not Meier's work of 2003."""
        found = _CO_AUTHOR.search(before)
        # Capitals alone are an abbreviation, such as a law's.
        if not found or not found[1][0].isupper() or found[1].isupper():
            return False
        name = surname(found[1])
        return not found.start() or any(name in work.entry.names for work in self._by_name.get(name, ()))

    def _works(self, names: _Names, citation: Citation) -> Sequence[Work]:
        """The works that fit best. Of two that fit alike, neither is taken for the right one."""
        best: list[Work] = []
        best_rank = None
        for work in self._by_name.get(names.surnames[0], ()):
            if (rank := _rank(work.entry, names, citation)) is None:
                continue
            if best_rank is None or rank > best_rank:
                best, best_rank = [work], rank
            elif rank == best_rank and all(work.entry.text != other.entry.text for other in best):
                best.append(work)
        return best


def _opens_name(before: str, start: int) -> bool:
    word = before[start:].split()[0]
    return "." not in word or (word[0].isupper() and len(word) > len("S."))


def _parse(words: str) -> _Names | None:
    listed, others = _OTHERS.subn("", _TAIL.sub("", words))
    surnames = tuple(filter(None, map(surname, _BETWEEN_NAMES.split(listed))))
    return _Names(surnames, bool(others), bool(_EDITORS.search(words))) if surnames else None


def _rank(entry: Entry, names: _Names, citation: Citation) -> tuple[bool, ...] | None:
    """How well an entry fits, with the weightiest point first. None if it does not."""
    exact = (_fits_title if citation.kind == "title" else _fits_year)(entry, citation.key)
    if exact is None:
        return None
    position = 0
    for name in names.surnames:
        if (position := entry.byline.find(name, position)) < 0:
            return None
        position += len(name)
    count = MANY if names.others else min(len(names.surnames), MANY)
    same_count = count == entry.authors or (names.others and entry.authors > len(names.surnames))
    if not (exact or same_count):
        return None
    by_full_name = names.surnames[0] in entry.names
    return same_count, exact, count == entry.authors, by_full_name, names.edited == entry.edited


def _fits_year(entry: Entry, year: str) -> bool | None:
    """True for the year of publication, False for another that it may be cited by, and else None."""
    if year == entry.year:
        return True
    return False if year in entry.other_years or year == entry.year[:-1] else None


def _fits_title(entry: Entry, title: str) -> bool | None:
    """True if the words open the entry's title, False if they stand in it in this order, and else None."""
    words, rest = title_words(title), iter(entry.title)
    if not words or not all(word in rest for word in words):
        return None
    return words in (entry.title[: len(words)], entry.title[1 : len(words) + 1])
