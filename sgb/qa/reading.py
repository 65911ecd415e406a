"""Reads an edition's HTML back into the leaves that `leaves_of` takes from the document."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from lxml import etree

from sgb.qa.leaves import Leaf, make_leaf

Element: TypeAlias = "etree._Element"

_KINDS = {
    **{tag: tag for tag in ("p", "li", "h2", "h3", "h4", "h5", "h6")},
    "dt": "term",
    "dd": "meaning",
    "pre": "listing",
    "td": "cell",
    "th": "cell",
    "caption": "caption",
    "figcaption": "caption",
}
_INLINE = frozenset({"a", "em", "strong", "sup", "sub", "span", "br", "del", "ins", "mark", "code"})
# The bar of letters is the writer's own, and a picture's labels belong to the picture.
_NO_LEAVES = (("nav", "letters"), ("details", "labels"))


class Run(NamedTuple):
    """Text that is set alike and stands on one printed page. A line break is a run without text."""

    text: str
    page: str
    # The inline elements around it, such as ("em",) or ("sup", "note #fn7") or ("link 02.html#page-9",).
    style: tuple[str, ...]


class Passage(NamedTuple):
    """A leaf with its runs. Text that stands outside any paragraph has the kind "loose"."""

    kind: str
    runs: tuple[Run, ...]
    # The number of the note that it belongs to.
    note: str

    @property
    def leaf(self) -> Leaf:
        number = self.note if self.kind == "note" else ""
        return make_leaf(self.kind, [run[:2] for run in self.runs], number)


def parse(html: bytes) -> Element:
    # Without `huge_tree`, libxml2 cuts a very long text short in silence.
    root: Element | None = etree.fromstring(html, etree.HTMLParser(encoding="utf-8", huge_tree=True))
    return etree.Element("html") if root is None else root


def note_label(item: Element) -> str:
    return item.get("value") or item.get("data-label", "")


def passages_of(root: Element) -> list[Passage]:
    walk = _Walk()
    for part in (*root.iterfind("body/header/div[@class='front']"), *root.iter("main")):
        walk.block(part, "", "")
    return [Passage(kind, tuple(runs), note) for kind, runs, note in walk.found if runs]


class _Walk:
    def __init__(self) -> None:
        self.page = ""
        self.found: list[tuple[str, list[Run], str]] = []

    def block(self, element: Element, within: str, note: str) -> None:
        kind = _KINDS.get(str(element.tag), "loose")
        if kind == "p" or kind[0] == "h":
            kind = element.get("class", kind)
        elif element.tag == "aside":
            within = "aside "
        elif kind == "li" and ("value" in element.attrib or "data-label" in element.attrib):
            kind, note = "note", note_label(element)
        runs: list[Run] = []
        # The heading of the notes may be the writer's own word.
        if element.get("id") != "notes" or kind != "h2":
            self.found.append((within + kind, runs, note))
        self.content(element, runs, (), within, note)
        # The writer puts a line end before a nested block, and a space before a backlink.
        while runs and not runs[-1].text.strip():
            runs.pop()

    def content(
        self, element: Element, runs: list[Run], style: tuple[str, ...], within: str, note: str
    ) -> None:
        if element.text:
            runs.append(Run(element.text, self.page, style))
        for child in element:
            tag = child.tag
            if tag in _INLINE:
                if (inner := self._inline(child, runs)) is not None:
                    self.content(child, runs, style + inner, within, note)
            elif isinstance(tag, str) and (tag, child.get("class")) not in _NO_LEAVES:
                self.block(child, within, note)
            if child.tail:
                runs.append(Run(child.tail, self.page, style))

    def _inline(self, element: Element, runs: list[Run]) -> tuple[str, ...] | None:
        """The style that an inline element adds, or None if what it holds is not the book's text."""
        if element.tag == "a":
            role = element.get("role")
            name = "note" if role == "doc-noteref" else "link"
            return None if role == "doc-backlink" else (f"{name} {element.get('href', '')}",)
        if element.tag == "span":
            self.page = element.get("data-page", self.page)
            return ()
        if element.tag == "br":
            runs.append(Run("", self.page, ("br",)))
        return (str(element.tag),)
