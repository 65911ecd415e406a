"""Takes the entries of a bibliography. Returns for each the names, years and title by which it is cited."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from sgb.enrich.facts import Entry
from sgb.enrich.passages import OPAQUE, Passage
from sgb.enrich.words import DASH, Ids, folded

# 2003, 2003a, 1856–1865, 1981/87.
YEAR = rf"(?:1[4-9]|20)\d\d(?:(?:{DASH}|/)(?:\d{{4}}|\d\d))?[a-z]?(?!\w)"
OTHERS = r"\b(?:et\.? al(?:ii)?\b\.?|[ue]\.\s?a\b\.?|and others)"
EDITORS = r"\((?:Hg|Hgg|Hrsg|Bearb|Red|[Ee]ds?|[Éé]ds?|[Dd]ir|[Oo]rgs?)\b[^()]*\)|,? \b[Ee]ds?\."
CONJUNCTION = r"[;&/]| (?:and|und|u\.|et|e|y) "
_PARTICLES = frozenset(
    {"von", "vom", "van", "de", "der", "den", "d", "da", "dos", "di", "du", "zu", "ten", "ter"}
)
_ARTICLES = frozenset({"the", "der", "die", "das", "le", "la", "les"})

_YEAR = re.compile(rf"(?<![\w/–−-]){YEAR}")
_LABEL = re.compile(r"[\[(](\d{1,3})[\])]\s*|(\d{1,3})[.)]?\s+")
_SAME_AUTHOR = re.compile(rf"(?:{DASH}|_)+[\s.,:]|(?:[Dd]ers|[Dd]ies|[Ii]dem|[Ee]adem|Id)\b[.,:]|\(?{YEAR}")
# The numbers in these are not the work's year.
_NO_YEARS = re.compile(
    r"(?=[hw1SpNaAzZrRcC])(?:"
    rf"(?:https?://|www\.|\b10\.\d{{4,}}/)\S+|\b(?:S|Sp|pp?|Nr)\.\s?\d+(?:{DASH}\d+)?"
    r"|\b(?i:abgerufen|zuletzt|Zugriff|Stand:? \d|accessed|retrieved|consulté|acesso)[^()]{0,30}?\d{4})"
)
_END_OF_NAMES = re.compile(
    rf":\s|[«“„‘\"‹]|\(?(?<!\w){YEAR}|(?<=[^\W\d_]{{2}})(?<!\bSt)(?<!\bal)\.\s(?![;&])"
    # Those who only helped are not cited.
    r"|\s\(?(?:mit (?:einem )?Beitr|unter Mit(?:arbeit|wirkung)|with (?:a )?contribution|assisted by)"
)
# "Chr. Meier 1997 = Chr. Meier, Res publica amissa" opens with the form in which it is cited.
_SHORT_FORM = re.compile(rf"([^=\d]{{2,90}}) {YEAR}(?: \({YEAR}\))? = ")
_WORD = re.compile(r"\w+")
_OTHERS, _EDITORS, _CONJUNCTION = re.compile(OTHERS), re.compile(EDITORS), re.compile(CONJUNCTION)
_INITIALS = re.compile(r"(?:[^\Wa-zß-ÿ\d_](?:[a-z]?\.)?[\s-]*){1,3}")
_ACRONYM = re.compile(r"[(\[]([A-ZÄÖÜ]\w*[A-Z]\w*)[)\]]")
_ELIDED = re.compile(r"^[dD][’']")
_TRAILING_BRACKETS = re.compile(r"\([^()]*\)")
# The number of authors that "et al." stands for at least.
MANY = 3
# A work without an author is cited by at most so many of its first words.
OPENING_WORDS = 8


@lru_cache(maxsize=1 << 14)
def surname(words: str) -> str:
    """A name as it is compared: without initials, and without particles, which styles place differently."""
    parts = [folded(_ELIDED.sub("", word)) for word in words.split()]
    return "".join([part for part in parts if len(part) > 1 and part not in _PARTICLES])


def year_key(year: str) -> str:
    """One spelling for a span of years: 1981/87 and 1981–1987 are both 1981-87."""
    return re.sub(r"\W(?:\d\d(?=\d\d))?", "-", year) if len(year) > len("2003a") else year


def title_words(title: str) -> tuple[str, ...]:
    return tuple(map(folded, _WORD.findall(title)))


def entries_of(passages: Iterable[Passage]) -> Iterator[Entry]:
    ids, names = Ids("bib"), ""
    for passage in passages:
        text = " ".join(passage.text.replace(OPAQUE, " ").split())
        label = _LABEL.match(text)
        number, work = (label[1] or label[2], text[label.end() :]) if label else ("", text)
        short = _SHORT_FORM.match(work)
        work = _EDITORS.sub("", _NO_YEARS.sub("", work))
        end = (_YEAR if short else _END_OF_NAMES).search(work, 1)
        if not (names and _SAME_AUTHOR.match(work)):
            names = (work[: end.start()] if end else work).strip(' ,.«“„‘"‹')
        year, other_years = _years(work, end.start() if end else 0)
        titles = passage.titles()
        forms = _forms(names)
        first = names.partition(",")[0].split()[:2]
        yield Entry(
            id=ids.new(number) if number else ids.new(*first, year),
            passage=passage.number,
            text=text,
            number=number,
            names=forms,
            openings=tuple(opening for opening in dict.fromkeys(_openings(names)) if opening not in forms),
            byline=surname(names),
            authors=_count(names),
            year=year,
            other_years=other_years,
            title=title_words(passage.text[slice(*titles[0])]) if titles else (),
            edited=bool(short and _EDITORS.search(short[1])),
        )


def _years(work: str, names_end: int) -> tuple[str, tuple[str, ...]]:
    """The year of publication, and the other years that the entry may be cited by."""
    found = list(_YEAR.finditer(work))
    if not found:
        return "", ()
    if not work[names_end : found[0].start()].strip(" .,([") and names_end:
        # The year follows the names. One beside it is the first edition's: "Marx, K. [1867] 1990".
        beside = [year[0] for year in found[1:2] if not work[found[0].end() : year.start()].strip(" ()[]")]
        return year_key(found[0][0]), tuple(map(year_key, beside))
    if lettered := [year for year in found if year[0][-1].isalpha()]:
        return year_key(lettered[0][0]), ()
    # A series or a reprint may follow in brackets.
    outside = _YEAR.findall(_TRAILING_BRACKETS.sub("", work))
    year = year_key(outside[-1] if outside else found[-1][0])
    others = [year_key(other[0]) for other in found]
    # The volume of a journal for 2007/2008 is cited by either year.
    first, _, last = year.partition("-")
    return year, tuple(dict.fromkeys([*others, first, first[:2] + last if last else first]))


def _forms(names: str) -> tuple[str, ...]:
    first = _CONJUNCTION.split(_OTHERS.sub("", names), 1)[0]
    family, comma, _ = first.partition(",")
    forms = [surname(family), *map(folded, _ACRONYM.findall(names))]
    words = family.split()
    if len(words) > 1 and words[-1].isupper() and _INITIALS.fullmatch(words[-1]):
        forms.append(surname(" ".join(words[:-1])))
    elif 1 < len(words) <= MANY and (not comma or _INITIALS.fullmatch(words[0])):
        # The given name stands first.
        forms.append(surname(words[-1]))
    return tuple(dict.fromkeys(filter(None, forms)))


def _openings(names: str) -> Iterator[str]:
    family, comma, _ = names.partition(",")
    words = family.split()[:OPENING_WORDS]
    # A double name may be cited by one of its halves.
    if comma and len(halves := re.split(r"[ -]", family)) == 2:
        yield from filter(None, map(surname, halves))
    for start in range(1 + (len(words) > 1 and folded(words[0]) in _ARTICLES)):
        opening = ""
        for word in words[start:]:
            if opening := opening + surname(word):
                yield opening


def _count(names: str) -> int:
    """How many authors there are, up to `MANY`."""
    if _OTHERS.search(names):
        return MANY
    count = 0
    for group in _CONJUNCTION.split(names):
        parts = [part for part in map(str.strip, group.split(",")) if part]
        full = [part for part in parts if not _INITIALS.fullmatch(part)]
        # In "Meier, Hans" the second part is no further author, but in "Meier H, Huber K" it is.
        inverted = len(full) == len(parts) > 1 and not _INITIALS.fullmatch(parts[0].rpartition(" ")[2])
        count += len(full) - inverted
    return min(count, MANY)
