"""Takes a page and its style sheets. Notes on each element the traits that the cascade gives it.

They stand in the attribute `sgb-style`, since later stages move elements away from what a selector asks for.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from operator import attrgetter

from cssselect2 import ElementWrapper

from sgb.epub.archive import MAX_DOCUMENT, Archive, is_external, resolve
from sgb.epub.css import Declaration, Rule, is_for_screens, read_rules, read_style
from sgb.epub.markup import HEADINGS, Element, raw_text

STYLE = "sgb-style"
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


class _Cascade:
    def __init__(self, rules: Iterable[Rule]) -> None:
        # From the weakest to the strongest.
        self._rules = sorted(
            (rule for rule in rules if rule.declarations), key=attrgetter("selector.specificity")
        )
        self._by_subject: dict[tuple[str | None, str | None], list[int]] = {}
        for number, (selector, _, _) in enumerate(self._rules):
            self._by_subject.setdefault((selector.lower_local_name, selector.class_name), []).append(number)
        # By tag and classes: the rules that hold, and those that depend on more.
        self._candidates: dict[tuple[object, str | None], tuple[tuple[int, ...], tuple[int, ...]]] = {}
        self._outcomes: dict[tuple[tuple[int, ...], str | None, bool], tuple[str, str, str]] = {}

    def apply(self, root: Element) -> None:
        wrappers = {root: _Wrapper.from_html_root(root)}

        def wrapper(element: Element) -> ElementWrapper:
            if element not in wrappers:
                siblings = wrapper(next(element.iterancestors())).iter_children()
                wrappers.update((sibling.etree_element, sibling) for sibling in siblings)
            return wrappers[element]

        tests = [rule.selector.test for rule in self._rules]
        hidden = set(root.xpath(".//*[@hidden != 'until-found']"))
        for element in root.iter("*") if tests else (*hidden, *root.xpath(".//*[@style][not(@hidden)]")):
            kind = (element.tag, element.get("class"))
            if kind not in self._candidates:
                self._candidates[kind] = self._candidates_for(wrapper(element))
            matched, doubtful = self._candidates[kind]
            if doubtful:
                subject = wrapper(element)
                matched += tuple([number for number in doubtful if tests[number](subject)])
            key = (matched, element.get("style"), element in hidden)
            own, before, after = self._outcomes.get(key) or self._outcomes.setdefault(
                key, self._outcome(*key)
            )
            if own:
                element.set(STYLE, own)
            if before or after:
                _add_words(element, before, after)

    def _candidates_for(self, element: ElementWrapper) -> tuple[tuple[int, ...], tuple[int, ...]]:
        subjects = [(tag, name) for tag in (None, element.local_name) for name in (None, *element.classes)]
        rules = {n: self._rules[n] for subject in subjects for n in self._by_subject.get(subject, ())}
        matched = (number for number, rule in rules.items() if rule.plain and rule.selector.test(element))
        return tuple(matched), tuple(number for number, rule in rules.items() if not rule.plain)

    def _outcome(self, matched: Sequence[int], style: str | None, hidden: bool) -> tuple[str, str, str]:
        """An element's traits, and the words that the sheets put before and after it."""
        declared: dict[str | None, list[Declaration]] = {None: [_HIDDEN] * hidden, "before": [], "after": []}
        for rule in (self._rules[number] for number in sorted(matched)):
            declared.setdefault(rule.selector.pseudo_element, []).extend(rule.declarations)
        own = _winners([*declared[None], *read_style(style or "")])
        before, after = _winners(declared["before"]), _winners(declared["after"])
        own |= {"content": (), "counter": before.get("counter-increment", ())}
        found = dict.fromkeys(trait for values in own.values() for trait in values)
        return (
            " ".join(trait for trait in found if trait.partition("no-")[2] not in found),
            _text(before),
            _text(after),
        )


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
