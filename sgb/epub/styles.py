"""Style sheets in; out come the few traits that carry meaning.

InDesign, Word and calibre say "italic" or "code" only through a generated class. Only selectors of one class,
with or without a tag, are read.
"""

import re
from collections.abc import Iterable

from sgb.epub.markup import Element

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.S)
_SELECTOR = re.compile(r"([a-z0-9]*)(?:\.([\w-]+))?")
_TRAITS = {
    "font-style": {"em": "italic|oblique"},
    "font-weight": {"strong": "bold|[6-9]00"},
    "font-family": {"monospace": "mono(?!type)|courier|consolas|menlo"},
    "vertical-align": {"sup": "super", "sub": "sub"},
    "text-decoration": {"del": "line-through"},
    "white-space": {"preformatted": "pre(?!-line)"},
    "display": {"block": "^block"},
    "float": {"float": "left|right"},
    "list-style-type": {
        "a": "lower-(?:alpha|latin)",
        "A": "upper-(?:alpha|latin)",
        "i": "lower-roman",
        "I": "upper-roman",
        "unnumbered": "none",
    },
}


def _declarations(text: str) -> dict[str, str]:
    pairs = (declaration.partition(":") for declaration in text.lower().split(";"))
    named = (("list-style-type" if name.strip() == "list-style" else name.strip(), v) for name, _, v in pairs)
    return {name: value.strip() for name, value in named if name in _TRAITS}


def _rules(sheet: str) -> Iterable[tuple[str, str]]:
    """Selectors and declarations, except those inside `@media` and the like, which may not apply."""
    depth = 0
    for piece in _COMMENT.sub("", sheet).split("}"):
        *heads, body = piece.split("{")
        if depth == 0 and len(heads) == 1:
            yield heads[0].rpartition(";")[2], body
        depth = max(0, depth + len(heads) - 1)


class Styles:
    def __init__(self, sheets: Iterable[str]) -> None:
        self._rules: dict[tuple[str, str], list[tuple[int, dict[str, str]]]] = {}
        self._known: dict[tuple[object, str, str], frozenset[str]] = {}
        for order, (selectors, body) in enumerate(rule for sheet in sheets for rule in _rules(sheet)):
            if declarations := _declarations(body):
                for selector in selectors.split(","):
                    if match := _SELECTOR.fullmatch(selector.strip()):
                        self._rules.setdefault((match[1], match[2] or ""), []).append((order, declarations))

    def traits(self, element: Element) -> frozenset[str]:
        key = (element.tag, element.get("class", ""), element.get("style", ""))
        if key not in self._known:
            self._known[key] = self._cascade(str(key[0]), key[1].split(), key[2])
        return self._known[key]

    def _cascade(self, tag: str, classes: list[str], style: str) -> frozenset[str]:
        values: dict[str, str] = {}
        for owner in ("", tag):
            rules = [rule for name in classes for rule in self._rules.get((owner, name), ())]
            for _, declarations in sorted(rules, key=lambda rule: rule[0]):
                values |= declarations
        values |= _declarations(style)
        return frozenset(
            trait
            for name, value in values.items()
            for trait, pattern in _TRAITS[name].items()
            if re.search(pattern, value)
        )
