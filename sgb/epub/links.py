"""Links between pages in; out come links to anchors that exist, each with an id unique in the book."""

import posixpath
from collections import Counter
from collections.abc import Iterable

from lxml import etree

from sgb.epub.archive import Archive, is_external, resolve
from sgb.epub.code import callout
from sgb.epub.markup import HEADINGS, Element, has_content, ids_in, prepend, text_of
from sgb.epub.pages import Page
from sgb.epub.titles import words

# An anchor goes inside these, since their parents hold nothing else or they have none.
_CONTAINERS = frozenset({"body", "li", "dt", "dd", "td", "th", "caption", "figcaption"})


def join_links(archive: Archive, bodies: Iterable[tuple[Page, Element]]) -> None:
    """Give each link that leads somewhere a `data-anchor`, and put an `sgb-anchor` at its target."""
    pages: dict[str, list[Element]] = {}
    for page, body in bodies:
        pages.setdefault(page.path, []).append(body)
    targets = _Targets(pages)
    # Some converters rename the files and forget the links.
    by_stem = {posixpath.splitext(path)[0]: path for path in pages}
    dead: Counter[str] = Counter()
    for path, roots in pages.items():
        for link in [link for root in roots for link in root.iter("a")]:
            href = link.get("href")
            if not href or is_external(href) or callout(link) or not has_content(link):
                continue
            name, fragment = resolve(path, href)
            found = archive.find(name) or by_stem.get(posixpath.splitext(name)[0])
            if found in pages:
                link.set("data-anchor", targets.anchor(found, fragment))
            elif not found:
                dead[path] += 1
    for path, count in dead.items():
        archive.warn(
            "dead-link", path, f"{count} of its links lead to no file of the book, and stay as text", "info"
        )


class _Targets:
    def __init__(self, pages: dict[str, list[Element]]) -> None:
        self._pages = pages
        self._ids: dict[str, dict[str, Element]] = {}
        self._headings: dict[str, dict[str, Element]] = {}
        self._anchors: dict[Element, str] = {}
        self._taken: set[str] = set()

    def anchor(self, path: str, fragment: str) -> str:
        target = self._find(path, fragment) if fragment else None
        if target is None:
            target, fragment = self._pages[path][0], ""
        if target not in self._anchors:
            id = fragment if fragment.isprintable() else ""
            id = id or posixpath.splitext(posixpath.basename(path))[0]
            while id in self._taken:
                id = f"{id}-{len(self._taken)}"
            self._taken.add(id)
            self._anchors[target] = id
            _place(etree.Element("sgb-anchor", name=id), target)
        return self._anchors[target]

    def _find(self, path: str, fragment: str) -> Element | None:
        roots = self._pages[path][::-1]
        if path not in self._ids:
            self._ids[path] = {id: element for root in roots for id, element in ids_in(root).items()}
        if fragment in self._ids[path]:
            return self._ids[path][fragment]
        # A book made from Markdown may link to a heading by its words.
        if path not in self._headings:
            headings = [heading for root in roots for heading in reversed(list(root.iter(*HEADINGS)))]
            self._headings[path] = {"".join(words(text_of(heading))): heading for heading in headings}
        return self._headings[path].get("".join(words(fragment)))


def _place(anchor: Element, target: Element) -> None:
    for whole in target.iterancestors("pre", "sgb-marker", "rt"):
        target = whole
    if target.tag in ("tr", "thead", "tbody", "tfoot"):
        target = next(target.iter("td", "th"), target)
    if target.tag in _CONTAINERS or target.getparent() is None:
        prepend(target, anchor)
    else:
        target.addprevious(anchor)
