"""Rules for the elements that stand within a line."""

import re
from functools import partial

from sgb.epub import emphasis
from sgb.epub.archive import is_external
from sgb.epub.code import CIRCLED, callout
from sgb.epub.flow import BREAK, Flow, Rule, Walk, is_blank, wrap
from sgb.epub.markup import Element, collapse, holds, marks, raw_text, text_of
from sgb.epub.page_breaks import read_page_break
from sgb.epub.styles import traits
from sgb.model import (
    Anchor,
    Code,
    Inline,
    Inlines,
    Link,
    Marker,
    Math,
    Paragraph,
    Ruby,
    Style,
    Styled,
)

_STYLES: dict[Style, tuple[str, ...]] = {
    "em": emphasis.TAGS["em"],
    "strong": emphasis.TAGS["strong"],
    "sup": ("sup",),
    "sub": ("sub",),
    "del": ("del", "s", "strike"),
    "ins": ("ins", "u"),
    "mark": ("mark",),
}
_OF_SPANS = frozenset({"sup", "sub", "del", "ins", "monospace", "float", "block"})
_SCRIPT = re.compile(r"(?i)\s*(?:javascript|vbscript|data|file|kindle):")


def styled(style: Style, content: Flow, flow: Flow) -> None:
    if style == "sup" and any(isinstance(item, Marker) for item in content):
        # A marker is raised and bracketed by the viewer.
        signs = "".join(item for item in content if isinstance(item, str))
        if not signs.strip("[](), ") and all(isinstance(item, str | Marker | Anchor) for item in content):
            flow += [item for item in content if not isinstance(item, str)]
            return
    wrap(content, partial(Styled, style), flow)


def _style(style: Style, walk: Walk, element: Element, flow: Flow) -> None:
    if element.tag in ("i", "b") and callout(element):
        walk.content(element, flow)
    else:
        styled(style, walk.flow(element), flow)


def _as_code(item: Inline) -> Inline:
    match item:
        case str():
            return Code(item)
        case Link(target, content):
            return Link(target, tuple(map(_as_code, content)))
        case Styled(style, content):
            return Styled(style, tuple(map(_as_code, content)))
    return item


def _coded(content: Flow) -> Flow:
    # Spaces that meet at an element's edge are one space.
    merged: Flow = []
    for item in content:
        if isinstance(item, str) and merged and isinstance(last := merged[-1], str):
            merged[-1] = collapse(last + item)
        else:
            merged.append(item)
    return [_as_code(item) if isinstance(item, (str, Link, Styled)) else item for item in merged]


def _code(walk: Walk, element: Element, flow: Flow) -> None:
    if len(element):
        flow += _coded(walk.flow(element))
    elif text := element.text:
        flow.append(Code(collapse(text)) if text.strip() else " ")


def _span(walk: Walk, element: Element, flow: Flow) -> None:
    if "pagebreak" in marks(element):
        read_page_break(walk, element, flow)
        return
    declared = _OF_SPANS.intersection(traits(element))
    if not declared:
        walk.content(element, flow)
        return
    content = walk.flow(element)
    # A callout's circled number is set in the font of its listing.
    if "monospace" in declared and not CIRCLED.fullmatch(raw_text(element).strip()):
        content = _coded(content)
    for style in _STYLES:
        if style in declared and not (style == "ins" and _touches_link(element)):
            content, inner = [], content
            styled(style, inner, content)
    if is_blank(content):
        flow += content
    elif "float" in declared:
        # A line number or side note stands apart, but a drop capital is part of its word.
        is_initial = len(text := text_of(element).lstrip("“‘\"'«")) == 1 and not text.isdigit()
        flow += content if is_initial else [" ", *content, " "]
    elif "block" in declared:
        before = next((item for item in reversed(flow) if item != " "), BREAK)
        after = element.getnext()
        ends_line = after is not None and after.tag == "br" and not (element.tail or "").strip()
        flow += [*([] if before is BREAK else [BREAK]), *content, *([] if ends_line else [BREAK])]
    else:
        flow += content


def _touches_link(element: Element) -> bool:
    return holds(element, "a") or next(element.iterancestors("a"), None) is not None


def _link(walk: Walk, element: Element, flow: Flow) -> None:
    called = marks(element)
    if "pagebreak" in called:
        read_page_break(walk, element, flow)
        return
    if not element.text and not len(element):
        return
    href = element.get("href", "").strip()
    content = walk.flow(element)
    if "xref" in called:
        content, inner = [], content
        styled("strong", inner, content)
    if anchor := element.get("data-anchor"):
        wrap(content, partial(Link, "#" + anchor), flow)
    elif is_external(href) and not _SCRIPT.match(href):
        wrap(content, partial(Link, href), flow)
    else:
        flow += content


def _ruby(walk: Walk, element: Element, flow: Flow) -> None:
    base: Flow = [collapse(element.text)] if element.text else []
    for child in element:
        if child.tag in ("rt", "rtc"):
            reading = collapse(raw_text(child)).strip()
            if is_blank(base):
                flow += [*base, f"({reading})" if reading else ""]
            else:
                wrap(base, partial(_with_reading, reading), flow)
            base = []
        else:
            walk.rules.get(child.tag, Walk.content)(walk, child, base)
        if child.tail and child.tail.strip():
            base.append(collapse(child.tail))
    flow += base


def _with_reading(reading: str, base: Inlines) -> Inline:
    return Ruby(base, reading)


def _quotation(walk: Walk, element: Element, flow: Flow) -> None:
    is_inner = sum(1 for _ in element.iterancestors("q")) % 2
    marked = raw_text(element).lstrip().startswith(tuple("\"'“‘„«»「"))
    opening, closing = ("", "") if marked else "‘’" if is_inner else "“”"
    flow += [opening, *walk.flow(element), closing]


def _math(_: Walk, element: Element, flow: Flow) -> None:
    if tex := element.get("tex"):
        flow.append(Paragraph((Math(tex, display=True),)) if element.get("display") else Math(tex))


def _marker(walk: Walk, element: Element, flow: Flow) -> None:
    note = element.get("note", "")
    walk.cited.append(int(note))
    flow.append(Marker(element.get("label", ""), note))


RULES: dict[object, Rule] = {
    **{tag: partial(_style, style) for style, tags in _STYLES.items() for tag in tags},
    **dict.fromkeys(("code", "kbd", "samp", "tt"), _code),
    **dict.fromkeys(("span", "font"), _span),
    "a": _link,
    "br": lambda walk, element, flow: flow.extend([BREAK, *walk.flow(element)]),
    "ruby": _ruby,
    "q": _quotation,
    "sgb-math": _math,
    "sgb-marker": _marker,
    "sgb-anchor": lambda _, element, flow: flow.append(Anchor(element.get("name", ""))),
}
