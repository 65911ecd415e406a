"""Takes CSS. Returns its rules, each with the few traits that carry meaning, such as "em" or "hidden".

InDesign, Word and calibre say "italic" or "code" only through a generated class.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import cssselect2
import tinycss2

# By property: each trait, and the values that give it.
_TRAITS = {
    "font-style": {"em": "italic|oblique", "no-em": "^(?!.*(?:italic|oblique))"},
    "font-weight": {"strong": r"bold|\b[6-9]00\b", "no-strong": r"^(?!.*(?:bold|\b[6-9]00\b))"},
    "font-family": {
        "monospace": "mono(?!type)|courier|consolas|menlo",
        # Some converters name one face of a font, and leave the style "normal".
        "em": r"^[^,]*(?:italic|oblique|-(?:bold)?it\b)",
        "strong": "^[^,]*bold",
    },
    "vertical-align": {"sup": r"super|^(?:0?\.[3-9]\d*em|[3-9]\d%)", "sub": "sub"},
    "text-decoration": {"del": "line-through", "ins": "underline"},
    "white-space": {"preformatted": "pre(?!-line)"},
    "display": {"block": "^block", "hidden": "^none"},
    "visibility": {"invisible": "hidden|collapse", "visible": "^visible"},
    "float": {"float": "left|right"},
    "list-style-type": {
        "a": "lower-(?:alpha|latin)",
        "A": "upper-(?:alpha|latin)",
        "i": "lower-roman",
        "I": "upper-roman",
        "unnumbered": "^none$",
    },
    "counter-increment": {"counted": "^(?!none)"},
}
# The properties that a declaration sets.
_SETS = {
    **{name: (name,) for name in _TRAITS},
    "font": ("font-style", "font-weight", "font-family"),
    "list-style": ("list-style-type",),
    "text-decoration-line": ("text-decoration",),
}
_DEFERS = re.compile(r"inherit|unset|revert|var\(")
_SCREEN = re.compile(r"(?:only )?(?:all|screen)|not (?!all|screen)[\w-]+|")
_SOME_SCREENS = re.compile(r"(?:(?:only )?(?:all|screen) and )?\(.*")
_PLAIN = re.compile(r"[\w\s.*>-]*(?:::?(?:before|after))?")
_DEEPEST = 20
# What cssselect2 raises for a selector that it does not know, or that is nested absurdly.
_UNREADABLE = (cssselect2.SelectorError, NotImplementedError, RecursionError, SyntaxError, MemoryError)


class Declaration(NamedTuple):
    important: bool
    property: str
    # For `content`, its text.
    traits: tuple[str, ...]


class Rule(NamedTuple):
    selector: cssselect2.compiler.CompiledSelector
    # It asks for no more than the tags and classes of an element and of its ancestors.
    plain: bool
    # Classes that the element or its ancestors must have. They rule most elements out without a test.
    classes: frozenset[str]
    declarations: tuple[Declaration, ...]


def read_rules(sheet: bytes, imported: Callable[[str], Iterable[Rule]]) -> list[Rule]:
    """The rules that apply on a screen, in order. `imported` gives those of the sheet at an address."""
    nodes, _ = tinycss2.parse_stylesheet_bytes(sheet, skip_comments=True, skip_whitespace=True)
    return list(_rules(nodes, imported, {}, 0))


@lru_cache(1024)
def read_style(attribute: str) -> tuple[Declaration, ...]:
    return tuple(_declarations(attribute))


def is_for_screens(media: str) -> bool:
    return any(_SCREEN.fullmatch(" ".join(query.lower().split())) for query in media.split(","))


def _rules(
    nodes: Iterable[Any], imported: Callable[[str], Iterable[Rule]], namespaces: dict[str, str], depth: int
) -> Iterator[Rule]:
    for node in nodes:
        if node.type == "qualified-rule":
            if declarations := tuple(_declarations(node.content)):
                yield from _style_rules(node.prelude, declarations, namespaces)
        elif node.type == "at-rule" and depth < _DEEPEST:
            keyword, words = node.lower_at_keyword, _words(node.prelude)
            if keyword == "namespace" and len(words) == 2:
                namespaces[words[0]] = words[1]
            elif keyword == "import" and words and is_for_screens(" ".join(words[1:])):
                yield from imported(words[0])
            elif keyword in ("media", "supports", "layer") and node.content:
                inner = tinycss2.parse_rule_list(node.content, skip_comments=True, skip_whitespace=True)
                yield from _where(keyword, " ".join(words), _rules(inner, imported, namespaces, depth + 1))


def _where(keyword: str, condition: str, rules: Iterator[Rule]) -> Iterable[Rule]:
    if is_for_screens(condition) if keyword == "media" else not condition.startswith("not"):
        return rules
    if keyword == "media" and _SOME_SCREENS.fullmatch(condition):
        # What only a wide screen shows is still the book's text.
        showing = (rule._replace(declarations=tuple(filter(_shows, rule.declarations))) for rule in rules)
        return (rule for rule in showing if rule.declarations)
    return ()


def _shows(declaration: Declaration) -> bool:
    hides = {"hidden", "invisible"}.intersection(declaration.traits)
    return declaration.property in ("display", "visibility") and not hides


def _style_rules(
    prelude: list[Any], declarations: tuple[Declaration, ...], namespaces: dict[str, str]
) -> Iterator[Rule]:
    selectors: list[list[Any]] = [[]]
    for token in prelude:
        if token == ",":
            selectors.append([])
        else:
            selectors[-1].append(token)
    for tokens in selectors:
        with suppress(*_UNREADABLE):
            [selector] = cssselect2.compile_selector_list(tokens, namespaces)
            text = tinycss2.serialize(tokens).strip()
            # A font for all paragraphs is the book's design, and makes none of them code.
            is_design = text.isalnum() or text == "*"
            kept = tuple(each for each in declarations if not is_design or each.property != "font-family")
            if kept and not selector.never_matches and selector.pseudo_element in (None, "before", "after"):
                yield Rule(selector, bool(_PLAIN.fullmatch(text)), _classes(tokens), kept)


def _classes(selector: list[Any]) -> frozenset[str]:
    if "+" in selector or "~" in selector:
        return frozenset()
    return frozenset(name.value for dot, name in pairwise(selector) if dot == ".")


def _declarations(content: str | list[Any]) -> Iterator[Declaration]:
    for node in tinycss2.parse_blocks_contents(content, skip_comments=True, skip_whitespace=True):
        if node.type != "declaration":
            continue
        if node.lower_name == "content":
            is_text = all(token.type in ("string", "whitespace") for token in node.value)
            yield Declaration(node.important, "content", ("".join(_words(node.value)),) if is_text else ())
        for name in _SETS.get(node.lower_name, ()):
            yield Declaration(node.important, name, _traits(name, " ".join(_words(node.value)).lower()))


@lru_cache(1024)
def _traits(name: str, value: str) -> tuple[str, ...]:
    if _DEFERS.match(value):
        return ()
    return tuple(trait for trait, pattern in _TRAITS[name].items() if re.search(pattern, value))


def _words(tokens: Iterable[Any]) -> list[str]:
    """Each token as text, a string or an address without its quotes. What brackets hold is left out."""
    return [_word(token) for token in tokens if token.type not in ("whitespace", "comment")]


def _word(token: Any) -> str:
    if token.type in ("ident", "string", "url"):
        return str(token.value)
    if token.type == "function":
        strings = [part.value for part in token.arguments if part.type == "string"]
        return "".join(strings) if token.lower_name == "url" else f"{token.lower_name}()"
    return "()" if token.type.endswith("block") or token.type == "error" else str(token.serialize())
