"""Takes the entries of an index. Returns their locators, and where their cross-references lead."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sgb.enrich.facts import Connection, Locator, Span
from sgb.enrich.page_references import PAGE
from sgb.enrich.passages import Passage
from sgb.enrich.words import DASH, Ids, folded
from sgb.model import Place

_SEE = re.compile(
    r"(?:(?<=[\s(,;.:])|^)(?:(?:[Ss]iehe|[Ss]ee|[Vv]oir|[Vv]er|[Vv]ide|[Vv]gl\.|s\.)"
    r"(?:\s(?:auch|also|aussi|também|unter|under)\b|\s?a\.)*:?\s|[→↗]\s?)"
)
# 12, 12–14, 12f., 245n52, 245 n. 52, 245nn3–4, 245 Anm. 3, and a letter for a figure, table or map.
_LOCATOR = (
    rf"(?P<page>{PAGE})(?:[ft]?\s?{DASH}\s?{PAGE})?"
    rf"(?:\s?(?:nn?\.?|N|fn\.?|Anm\.)\s?(?P<note>\d+)(?:{DASH}\d+)?|\s?(?:ff?|n|fig|tab)\b\.?|[tmbp*])?(?![\w/])"
)
_ONE = re.compile(_LOCATOR)
_UNNAMED = re.sub(r"\?P<\w+>", "?:", _LOCATOR)
_FURTHER = rf"(?:[,\s]+(?:passim[,\s]+)?{_UNNAMED})"
# A run of locators ends its entry, or a sub-entry that runs on in the same paragraph. Three in a row are no
# part of a headword, whatever follows.
_RUN = re.compile(
    rf"(?<![^\s,]){_UNNAMED}(?:{_FURTHER}{{2,}}|{_FURTHER}?(?=[,\s]*(?:[;:]|\.(?!\d)|passim|$)))"
)
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_NOTE_IN_BRACKETS = re.compile(r"\s?\((?:n\.?|Anm\.)\s?(\d+)\)")
_TARGET = re.compile(r"[^;]+")
_PART = re.compile(r"(?:(?! und | and )[^,])+")
_SUB_ENTRY = re.compile(rf"^\s*{DASH}+\s*")
_BEFORE_SUB_ENTRY = re.compile(":| ?—")
_TRIMMED = " \xa0.,:"
# How many words of a headword its id keeps.
_ID_WORDS = 4


class _Entry(NamedTuple):
    passage: Passage
    headword: str
    runs: list[re.Match[str]]
    # The offsets of what follows each "see".
    referred: list[tuple[int, int]]


class Index:
    """One of a book's indexes, such as that of persons."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.entries = [_parse(passage) for passage in passages]
        opened = [_follows_comma(run) for entry in self.entries for run in entry.runs]
        # Where a comma parts headword and locators, the 5 of "Article 5, 12" belongs to the headword.
        self._comma_first = 2 * sum(opened) > len(opened)

    def locators(self) -> Iterator[Locator]:
        for entry in self.entries:
            for run in entry.runs:
                found = list(_ONE.finditer(run.string, *run.span()))
                for one in found[self._is_named_with_number(run, found) :]:
                    bracketed = _NOTE_IN_BRACKETS.match(entry.passage.text, one.end())
                    note = one["note"] or (bracketed[1] if bracketed else "")
                    yield Locator(Span(entry.passage.number, *one.span()), one["page"], note)

    def _is_named_with_number(self, run: re.Match[str], found: list[re.Match[str]]) -> bool:
        """Whether a run's first number is the last word of the headword, as in "Hauptstrasse 4 112"."""
        if _follows_comma(run) or not run.start() or found[0][0] != found[0]["page"]:
            return False
        if len(found) == 1:
            return self._comma_first
        first, second = found[0]["page"], found[1]["page"]
        descends = first.isdecimal() and second.isdecimal() and int(first) > int(second)
        return self._comma_first or descends or "," not in run.string[found[0].end() : found[1].start()]


def _follows_comma(run: re.Match[str]) -> bool:
    return run.string[: run.start()].rstrip().endswith((",", ",’", ",”", ":"))


def _parse(passage: Passage) -> _Entry:
    text = passage.text
    referred = []
    # The dates in "Anna (1194–1250) 46" are no pages. Blanks keep the offsets.
    bare = _BRACKETS.sub(lambda found: " " * len(found[0]), text) if "(" in text or "[" in text else text
    end = len(text)
    for see in reversed(list(_SEE.finditer(text))):
        around = next((b for b in _BRACKETS.finditer(text) if b.start() < see.start() < b.end()), None)
        if around:
            referred.append((see.end(), around.end() - 1))
        # "Holy See 12" and "law of the see" refer to nothing.
        elif (rest := text[see.end() : end].strip()) and not rest[0].isdigit():
            referred.append((see.end(), end))
            end = see.start()
            bare = f"{bare[:end]};{bare[end + 1 :]}"
    runs = list(_RUN.finditer(bare))
    headword = text[: min(end, runs[0].start()) if runs else end]
    return _Entry(passage, _SUB_ENTRY.sub("", headword).strip(_TRIMMED), runs, referred[::-1])


def cross_references(indexes: Sequence[Index]) -> tuple[list[Connection], dict[int, str]]:
    """The links from each "see" to its entry, and the id of each such entry by its passage."""
    if not any(entry.referred for index in indexes for entry in index.entries):
        return [], {}
    headwords = [_Headwords(index.entries) for index in indexes]
    connections, anchors, ids = [], {}, Ids("term")
    for index, own in zip(indexes, headwords, strict=True):
        for entry in index.entries:
            for start, end, target in _targets(entry, [own, *headwords]):
                if (number := target.passage.number) not in anchors:
                    anchors[number] = ids.new(*target.headword.split()[:_ID_WORDS])
                span = Span(entry.passage.number, start, end)
                connections.append(Connection(span, Place("block", anchors[number])))
    return connections, anchors


class _Headwords:
    """Entries by their headword: in full, without its brackets, by each alternative, and by each part."""

    def __init__(self, entries: Sequence[_Entry]) -> None:
        self._by_form: list[defaultdict[str, list[_Entry]]] = [defaultdict(list) for _ in range(4)]
        for entry in entries:
            bare = _BRACKETS.sub("", entry.headword)
            alternatives = {*bare.split("/"), *re.findall(r"\(([^()]*)\)", entry.headword)}
            kinds = [entry.headword], [bare], alternatives, re.split("[/,]", bare)
            for table, forms in zip(self._by_form, kinds, strict=True):
                for form in set(map(folded, forms)):
                    table[form].append(entry)

    def find(self, words: str, source: _Entry) -> _Entry | None:
        """The one entry that the words name. A main entry goes before a sub-entry."""
        for key in filter(None, (folded(words), folded(_BRACKETS.sub("", words)))):
            for table in self._by_form:
                if found := [entry for entry in table.get(key, ()) if entry is not source]:
                    found = [entry for entry in found if entry.passage.context == "index"] or found
                    return found[0] if len(found) == 1 else None
        return None


def _targets(entry: _Entry, indexes: Sequence[_Headwords]) -> Iterator[tuple[int, int, _Entry]]:
    text = entry.passage.text

    def named(found: re.Match[str]) -> list[tuple[int, int, _Entry]]:
        # Locators may follow, and "law: history" or "law — history" leads to the main entry.
        run = _RUN.search(found[0])
        words = _BEFORE_SUB_ENTRY.split(found[0][: run.start()] if run else found[0])[0]
        start, words = found.start() + len(words) - len(words.lstrip()), words.strip(_TRIMMED)
        target = next(filter(None, (index.find(words, entry) for index in indexes)), None)
        return [(start, start + len(words), target)] if target else []

    for start, end in entry.referred:
        for whole in _TARGET.finditer(text, start, end):
            # A comma may part two headwords, or stand within one.
            yield from named(whole) or (
                t for part in _PART.finditer(text, *whole.span()) for t in named(part)
            )
