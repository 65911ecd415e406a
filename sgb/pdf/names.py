"""Reads authors' names from the lines of a byline."""

import re
from collections.abc import Sequence

from sgb.pdf.context import is_names
from sgb.pdf.page import MARKER, RAISED, Frame, Line

# Signs, ORCIDs and the numbers of affiliations.
_BESIDE_NAMES = re.compile(r"[*∗†‡✉]+|(\d{4}-){3}\d{3}[\dX]|(?<!\d)\d\d?(?=\s*([,;*]|$))|^(by|von|par|por) ")
_BETWEEN_NAMES = re.compile(r"[,;/·•|&]|(?:^| )(?:und|and|AND|et|e)(?: |$)")
# Kickers, mastheads and affiliations are capitalised as names are.
_NO_PERSON = re.compile(
    r"\b(arti(cle|kel|go)|research|review|access|journal|universi|institut|depart[ae]?ment|school|college)",
    re.I,
)


def authors_in(lines: Sequence[Line]) -> list[str]:
    """The names in these lines, or none if they hold anything else."""
    texts = [_BESIDE_NAMES.sub("", _unmarked(line)).strip() for line in lines]
    one_each = all(1 < len(text.split()) < 6 and not _BETWEEN_NAMES.search(text) for text in texts)
    text = (", " if one_each else " ").join(texts)
    names = [" ".join(name.split()) for name in _BETWEEN_NAMES.split(text) if name.strip()]
    if len(names) == 2 and "," in text and any(" " not in name for name in names):
        # "Family, Given"
        names = [f"{names[1]} {names[0]}"]
    upright = all(line.upright for line in lines)
    return names if upright and all(texts) and all(map(_is_person, names)) else []


def author_lines(frame: Frame) -> list[Line]:
    """A frame may start with the authors and go on with a date or a translator."""
    starts = (frame.lines[:end] for end in range(min(len(frame.lines), 12), 0, -1))
    return next((lines for lines in starts if authors_in(lines)), [])


def _unmarked(line: Line) -> str:
    """A raised sign may be all that stands between two words."""
    return "".join(" " if span.style & (RAISED | MARKER) else span.text for span in line.spans).strip()


def _is_person(name: str) -> bool:
    words = name.split()
    return is_names(name) and len(words) < 8 and words[-1][0].isupper() and not _NO_PERSON.search(name)
