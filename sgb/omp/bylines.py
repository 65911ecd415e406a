"""Takes a chapter's authors and the text of its first pages. Returns the authors in the printed order."""

import re
import unicodedata

# What may stand between a given name and a family name: up to two more names, initials or particles.
_BETWEEN = r"(?: \w+){0,2}? "


def in_printed_order(names: tuple[str, ...], opening: str) -> tuple[str, ...]:
    """Returns the names as they are, unless each has a place of its own in the opening."""
    printed = " ".join(_words(opening))
    places = {name: _place(_words(name), printed) for name in names}
    if -1 in places.values() or len(set(places.values())) < len(places):
        return names
    return tuple(sorted(names, key=places.__getitem__))


def _place(name: list[str], printed: str) -> int:
    """Where the name first stands, or -1. A press and a book often differ in middle names and initials."""
    if not name:
        return -1
    given, family = name[0], name[-1]
    # A byline may be letter-spaced, and a name may be broken at a line's end.
    forms = [" ?".join("".join(name))]
    if len(name) > 1:
        forms += [given + _BETWEEN + family, given[0] + r"(?: \w){0,2} " + family]
    for form in forms:
        # An affiliation's mark may follow as one letter, but "Meier" is not found in "Meierhans".
        if found := re.search(rf"\b{form}\w?\b", printed):
            return found.end()
    return -1


def _words(text: str) -> list[str]:
    """The words in lower case, without accents and without the digits that mark affiliations."""
    signs = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W\d_]+", "".join(sign for sign in signs if not unicodedata.combining(sign)))
