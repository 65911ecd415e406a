"""Takes a page and its style sheets. Notes on each element the traits that the cascade gives it.

They stand in the attribute `sgb-style`, since later stages move elements away from what a selector asks for.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import product
from operator import attrgetter
from typing import Any, NamedTuple

from cssselect2 import ElementWrapper
from lxml import etree

from sgb.epub.archive import MAX_DOCUMENT, Archive, is_external, resolve
from sgb.epub.css import Declaration, Rule, is_for_screens, read_rules, read_style
from sgb.epub.markup import HEADINGS, Element, raw_text

STYLE = "sgb-style"
_OWN_STYLE = (etree.XPath(".//@style"), etree.XPath(".//@hidden"))
_HIDDEN = Declaration(False, "display", ("hidden",))
_HOLDS_WORDS = frozenset(
    {*HEADINGS, "p", "div", "span", "li", "dt", "dd", "aside", "blockquote", "figcaption"}
)
# Less than this is an ornament, or a sign of an icon font.
_WORD = re.compile(r"[^\W_]{2}")
_DEEPEST_IMPORT = 20


def traits(element: Element) -> list[str]:
    return element.get(STYLE, "").split()


class StyleSheets:
    """The sheets of one book. Each is read once, however many pages use it."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._files: dict[str, list[Rule]] = {}
        self._cascades: dict[tuple[tuple[str, str], ...], _Cascade] = {}

    def apply(self, path: str, root: Element) -> None:
        sheets = tuple(_sheets(path, root))
        if sheets not in self._cascades:
            self._cascades[sheets] = _Cascade(rule for sheet in sheets for rule in self._rules(*sheet))
        self._cascades[sheets].apply(root)

    def _rules(self, base: str, text: str) -> list[Rule]:
        if not text:
            return self._file(base, 0, "")
        return read_rules(text.encode("utf-8-sig"), partial(self._file, base, 0))

    def _file(self, base: str, depth: int, href: str) -> list[Rule]:
        path = None if is_external(href) else self._archive.find(resolve(base, href)[0])
        if path is None or depth > _DEEPEST_IMPORT:
            return []
        if path not in self._files:
            # Sheets may import each other, and one sheet many times.
            self._files[path] = []
            rules = read_rules(self._archive.read(path, MAX_DOCUMENT), partial(self._file, path, depth + 1))
            self._files[path] = list(dict.fromkeys(reversed(rules)))[::-1]
        return self._files[path]


def _sheets(path: str, root: Element) -> Iterator[tuple[str, str]]:
    """For a linked sheet its path. For one in the page, the page's folder and the sheet's text."""
    for element in root.iter("link", "style"):
        if not is_for_screens(element.get("media", "")):
            continue
        if element.tag == "style":
            yield resolve(path, "-")[0], raw_text(element) or " "
        elif element.get("rel", "").lower() == "stylesheet" and (href := element.get("href")):
            yield resolve(path, href)[0], ""


class _Wrapper(ElementWrapper):  # type: ignore[misc]
    @property
    def previous_siblings(self) -> Iterator[ElementWrapper]:
        # cssselect2 recurses here, and keeps a list for each element. A page may have 100,000 paragraphs.
        sibling = self
        while (sibling := sibling.previous) is not None:
            yield sibling


class _Outcome(NamedTuple):
    traits: str
    # The words that the sheets put round the element's content.
    before: str
    after: str


class _Lineage(NamedTuple):
    """What holds for all elements that have the same tag and classes, as have their ancestors."""

    # Rules, by their numbers: those that match, and those that ask for more than tags and classes.
    matched: tuple[int, ...]
    doubtful: tuple[int, ...]
    outcome: _Outcome
    # Its own and its ancestors'.
    classes: frozenset[str]
    children: dict[tuple[object, str | None], Any]


class _Cascade:
    """Matching selectors is slow, so it is done once for each lineage. A book has few."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        # From the weakest to the strongest.
        self._rules = sorted(rules, key=attrgetter("selector.specificity"))
        self._by_subject: dict[tuple[str | None, str | None], list[int]] = {}
        for number, (selector, *_) in enumerate(self._rules):
            self._by_subject.setdefault((selector.lower_local_name, selector.class_name), []).append(number)
        self._top = _Lineage((), (), _Outcome("", "", ""), frozenset(), {})
        self._outcome = cache(self._decide)
        # Of the page in hand.
        self._wrappers: dict[Element, ElementWrapper] = {}
        self._own: set[Element] = set()

    def apply(self, root: Element) -> None:
        self._wrappers = {root: _Wrapper.from_html_root(root)}
        self._own = {attribute.getparent() for query in _OWN_STYLE for attribute in query(root)}
        if self._rules or self._own:
            self._visit([root], self._top)

    def _visit(self, elements: Iterable[Element], parent: _Lineage) -> None:
        known = parent.children
        for element in elements:
            kind = (element.tag, element.get("class"))
            lineage = known.get(kind) or known.setdefault(kind, self._lineage(element, parent))
            matched, doubtful, outcome, _, _ = lineage
            if doubtful or element in self._own:
                matched += self._matching(element, doubtful)
                hidden = element.get("hidden") not in (None, "until-found")
                outcome = self._outcome(matched, element.get("style", ""), hidden)
            if outcome.traits:
                element.set(STYLE, outcome.traits)
            if outcome.before or outcome.after:
                _add_words(element, outcome.before, outcome.after)
            if len(element):
                self._visit(element, lineage)

    def _lineage(self, element: Element, parent: _Lineage) -> _Lineage:
        own = element.get("class", "").split()
        classes = parent.classes.union(own)
        # An entity that is left in a repaired page has no name.
        subjects = product((None, element.tag), (None, *own)) if isinstance(element.tag, str) else ()
        named = (number for subject in subjects for number in self._by_subject.get(subject, ()))
        numbers = {number for number in named if self._rules[number].classes <= classes}
        doubtful = {number for number in numbers if not self._rules[number].plain}
        matched = self._matching(element, numbers - doubtful)
        return _Lineage(matched, tuple(doubtful), self._outcome(matched, "", False), classes, {})

    def _matching(self, element: Element, numbers: Iterable[int]) -> tuple[int, ...]:
        ids, found = (None, element.get("id")), []
        for number in numbers:
            if (selector := self._rules[number].selector).id in ids and selector.test(self._wrapper(element)):
                found.append(number)
        return tuple(found)

    def _wrapper(self, element: Element) -> ElementWrapper:
        if element not in self._wrappers:
            siblings = self._wrapper(next(element.iterancestors())).iter_children()
            self._wrappers.update((sibling.etree_element, sibling) for sibling in siblings)
        return self._wrappers[element]

    def _decide(self, matched: tuple[int, ...], style: str, hidden: bool) -> _Outcome:
        declared: dict[str | None, list[Declaration]] = {None: [_HIDDEN] * hidden, "before": [], "after": []}
        for rule in (self._rules[number] for number in sorted(matched)):
            declared[rule.selector.pseudo_element] += rule.declarations
        own = _winners([*declared[None], *read_style(style)])
        before, after = _winners(declared["before"]), _winners(declared["after"])
        own |= {"content": (), "counter": before.get("counter-increment", ())}
        found = dict.fromkeys(trait for values in own.values() for trait in values)
        # An italic face wins over the style "normal".
        kept = (trait for trait in found if trait.partition("no-")[2] not in found)
        return _Outcome(" ".join(kept), _text(before), _text(after))


def _winners(declarations: Iterable[Declaration]) -> dict[str, tuple[str, ...]]:
    return {name: values for _, name, values in sorted(declarations, key=attrgetter("important"))}


def _text(generated: dict[str, tuple[str, ...]]) -> str:
    text = "".join(generated.get("content", ()))
    shown = _WORD.search(text) and "hidden" not in generated.get("display", ())
    return "".join(sign if sign.isprintable() else " " for sign in text) if shown else ""


def _add_words(element: Element, before: str, after: str) -> None:
    if element.tag not in _HOLDS_WORDS or next(element.iterancestors("pre"), None) is not None:
        return
    if before:
        element.text = f"{before} {element.text or ''}"
    if after and len(element):
        element[-1].tail = f"{element[-1].tail or ''} {after}"
    elif after:
        element.text = f"{element.text or ''} {after}"
