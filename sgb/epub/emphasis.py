"""Takes an element with its traits. Turns the italics and bold of the style sheet into `em` and `strong`.

The type of a heading, a quotation or a box as a whole is the book's design, and is not written. Upright words
within such italics are set off all the same, so they become `em`.
"""

from collections.abc import Iterator

from lxml import etree

from sgb.epub.markup import BLOCKS, Element, holds, raw_text
from sgb.epub.styles import STYLE, traits

# The tags that have each style unless a sheet says otherwise.
TAGS = {"em": ("em", "i", "cite", "dfn", "var"), "strong": ("strong", "b")}
_STYLED = etree.XPath(f"descendant::*[@{STYLE}[contains(., $style)]]")
_SPANS = frozenset({"span", "font", *TAGS["em"], *TAGS["strong"]})
_PARAGRAPHS = frozenset({"p", "div", "li", "dd", "td"})
_APART = BLOCKS | {"sgb-title", "img"}


def write_emphasis(body: Element) -> None:
    for style, tags in TAGS.items():
        written: dict[Element, None] = {}
        # The elements that switch the style off, and those between them and the one that switched it on.
        off: set[Element] = set()
        broken: set[Element] = set()
        for element in _STYLED(body, style=style):
            if style in traits(element):
                if element.tag not in tags and _is_meant(element):
                    written[element] = None
            elif path := _up_to_source(element, style):
                if (source := path.pop()).tag in tags or source in written:
                    written[source] = None
                    off.add(element)
                    broken.update(path)
                elif style == "em" and element.tag in _SPANS:
                    written[element] = None
        for element in (*written, *off):
            if element.tag in tags:
                element.tag = "span"
        for element in written:
            if next(element.iterancestors("pre"), None) is None:
                _wrap(element, style, off, broken)


def _is_meant(element: Element) -> bool:
    """Whether this one element is singled out, as against all links or all quotations of the book."""
    if element.tag in _SPANS or element.tag == "code":
        return element.tag != "code"
    is_text = element.tag not in _APART or (element.tag in _PARAGRAPHS and not holds(element, *_APART))
    return is_text and ("class" in element.attrib or "style" in element.attrib)


def _up_to_source(element: Element, style: str) -> list[Element]:
    """The ancestors up to the one from which the element would inherit the style, if there is one."""
    path = []
    for ancestor in element.iterancestors():
        declared = traits(ancestor)
        if f"no-{style}" in declared:
            break
        path.append(ancestor)
        if style in declared or ancestor.tag in TAGS[style]:
            return path
    return []


def _wrap(element: Element, style: str, off: set[Element], broken: set[Element]) -> None:
    """Puts the element's content into `style` elements, apart from what lies in one of `off`."""
    apart = [child for child in element if child in off or child in broken or child.tag in _APART]
    for opener, run in list(_runs(element, set(apart))):
        text = element.text if opener is None else opener.tail
        if (text or "").strip() or any(
            raw_text(child).strip() or (child.tail or "").strip() for child in run
        ):
            wrapper = etree.Element(style)
            wrapper.text = text
            wrapper.extend(run)
            if opener is None:
                element.text = None
                element.insert(0, wrapper)
            else:
                opener.tail = None
                opener.addnext(wrapper)
    for child in apart:
        if child not in off and child.tag != "pre":
            _wrap(child, style, off, broken)


def _runs(element: Element, apart: set[Element]) -> Iterator[tuple[Element | None, list[Element]]]:
    """The stretches between the children that stand apart, each with the child before it."""
    opener = None
    run: list[Element] = []
    for child in element:
        if child in apart:
            yield opener, run
            opener, run = child, []
        else:
            run.append(child)
    yield opener, run
