"""Tells people's names from other words, and reads them from a byline."""

import re
from collections.abc import Sequence, Set
from itertools import takewhile

from sgb.pdf.classify.cases import Case, Survey
from sgb.pdf.extract.records import NO_WORD, Line
from sgb.pdf.wording import kind_of

# A byline has at most so many lines and names, and a name at most so many words.
MOST_LINES, MOST_NAMES, MOST_WORDS = 20, 80, 6

# As a share of a line's size: what is smaller is a sign beside a name.
SIGN_SIZE = 0.66

_NAME = re.compile(r"[\w.'’‐-]+")
_PARTICLE = re.compile(
    r"de[lrn]?|dell[ae']|das?|dos?|d[iu]|l[ae]|v[ao]n|vom|te[nr]|zu|bin|und|and|et|[ey&]|(d['’]|[ae]l-)\w+"
)
# A sentence's end, a number, or a word of a title in capitals.
_NO_NAMES = re.compile(
    r"[^\W\d_A-Z]{3}\.$|\b\d|\b(the|of|for|in|on|to|die|das|für|chapter|part)\b(?<!\bDas)", re.I
)
# Signs, ORCIDs, degrees and the numbers of affiliations.
_BESIDE_NAMES = re.compile(
    r"[*∗⁎†‡§¶✉#\ue000-\uf8ff]+|(\d{4}-){3}\d{3}[\dX]|(?<!\d)\d\d?(?=\s*([,;*]|$))"
    r"|^(?i:(edited )?by|von|par|por) |\b(Prof|Dr|Hon)\. |\biD\b|,? Editors?$"
    r"|,? \b(Ph\.?D|M\.?D|M\.?Sc|MPH|LL\.?M|Jr)\b\.?|\((eds?|Hrsg|Hg)\.?\)"
)
_BETWEEN_NAMES = re.compile(r"[,;/·•|&]|(?:^| )(?:und|and|AND|et|e)(?: |$)")
# Kickers, mastheads and affiliations are capitalised as names are.
_NO_PERSON = re.compile(
    r"\b(arti(cle|kel|go)|research|review|access|journal|universi|institut|depart[ae]?ment|school|college|press\b"
    r"|papers|foundation|society|library|museum|report|studies|centre|center|facult|original|editorial|edition|series|publish|introdu[ckç]|einleitung|abstract)",
    re.I,
)


def is_names(text: str) -> bool:
    words = re.sub("[,;/]", " ", text).split()
    names = [word for word in words if word[0].isupper() and _NAME.fullmatch(word)]
    only_names = all(word in names or _PARTICLE.fullmatch(word) for word in words)
    return 1 < len(names) <= MOST_NAMES and only_names and not _NO_NAMES.search(text)


def authors_in(lines: Sequence[Line]) -> list[str]:
    """The names in these lines, or none if they hold anything else."""
    texts = [_BESIDE_NAMES.sub("", _unmarked(line)).strip() for line in lines]
    one_each = all(1 < len(text.split()) < MOST_WORDS and not _BETWEEN_NAMES.search(text) for text in texts)
    text = (", " if one_each else " ").join(texts).replace("\xad ", "").replace("- ", "-")
    names = [" ".join(name.split()) for name in _BETWEEN_NAMES.split(text) if name.strip()]
    if len(names) == 2 and "," in text and " " not in names[0]:
        # "Family, Given"
        names = [f"{names[1]} {names[0]}"]
    people = list(takewhile(_is_person, names))
    # A town or an institute may follow on the same line.
    rest = names[len(people) :]
    placed = (
        not lines[1:]
        and len(people) == 1
        and rest
        and text.startswith(f"{people[0]},")
        and rest[0][0].isupper()
    )
    affiliated = placed and (_NO_PERSON.search(" ".join(rest)) or " " not in " ".join(rest))
    upright = not any(line.turn for line in lines)
    return people if upright and all(texts) and (not rest or affiliated) else []


def author_lines(lines: Sequence[Line]) -> int:
    """How many lines at the start are names. A date or a translator may follow."""
    return next((end for end in range(min(len(lines), MOST_LINES), 0, -1) if authors_in(lines[:end])), 0)


def are_people(names: Sequence[str], common: Set[str]) -> bool:
    """Whether these are names of people. A title has capitals too, but is made of `common` words."""
    words = [word.lower() for name in names for word in name.split() if len(word) > 2 and word[0].isupper()]
    return 2 * sum(word in common or word.endswith(("’s", "'s")) for word in words) < len(words) + (
        len(words) == 2
    )


def is_byline(case: Case, survey: Survey) -> bool:
    count = author_lines(case.lines) if case.first.text.strip()[:1].isalpha() else 0
    named = count > 0 and are_people(authors_in(case.lines[:count]), survey.common_words)
    return named and kind_of(case.text) == "chapter"


def _unmarked(line: Line) -> str:
    """The line's text, with a space for each raised sign, which may be all that parts two words."""
    return "".join(
        " " if span.style & NO_WORD or span.size < SIGN_SIZE * line.size else span.text for span in line.spans
    ).strip()


def _is_person(name: str) -> bool:
    words = name.split()
    return (
        is_names(name)
        and len(words) <= MOST_WORDS
        and not words[-1].islower()
        and not _NO_PERSON.search(name)
    )
