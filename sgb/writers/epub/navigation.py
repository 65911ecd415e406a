"""Writes the navigation document: the contents, the landmarks and the list of printed pages."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lxml import etree

from sgb.model import Book, SectionKind
from sgb.writers.epub.links import place
from sgb.writers.epub.pages import TYPE, Page, new_page
from sgb.writers.epub.phrases import book_phrases
from sgb.writers.html_text import Element, add
from sgb.writers.phrases import phrases

FILE = "navigation.xhtml"
# Those of the text and of the notes, and not the titles of sidebars.
_HEADINGS = etree.XPath(
    "section/*[self::h2 or self::h3 or self::h4 or self::h5 or self::h6] | section/*[@role='doc-endnotes']/h2"
)
_WORDS = etree.XPath(".//text()[not(parent::rt or ../@role='doc-noteref')] | .//br")


class _Entry(NamedTuple):
    depth: int
    title: str
    href: str
    # For a landmark, its `epub:type`.
    term: str = ""


def write_navigation(book: Book, opening: Sequence[Page], sections: Sequence[Page]) -> Page:
    """`opening` are the cover, if there is one, and the title page. `sections` are those of the book."""
    words, own = phrases(book.metadata.language), book_phrases(book.metadata.language)
    page = new_page(FILE, words.contents, book.metadata.language, "frontmatter")
    kinds = [section.kind for section in book.sections]
    landmarks = [
        *(_Entry(0, first.title, first.file, first.file.removesuffix(".xhtml")) for first in opening),
        _Entry(0, words.contents, place(FILE, "toc"), "toc"),
        *_landmarks(kinds, sections),
    ]
    _add_list(page.body, "toc", {"role": "doc-toc"}, words.contents, _contents(kinds, sections))
    _add_list(page.body, "landmarks", {"hidden": "hidden"}, own.landmarks, landmarks)
    if printed := list(_printed_pages(sections)):
        _add_list(page.body, "page-list", {"role": "doc-pagelist", "hidden": "hidden"}, words.pages, printed)
    return page


def _add_list(
    body: Element, term: str, attributes: dict[str, str], title: str, entries: Iterable[_Entry]
) -> None:
    nav = add(body, "nav", {TYPE: term, "id": term, "aria-label": title, **attributes}, holds_blocks=True)
    add(nav, "h1" if term == "toc" else "h2").text = title
    # The entries that later ones may stand below, each with its depth.
    above = [(-1, nav)]
    for entry in entries:
        while above[-1][0] >= entry.depth:
            above.pop()
        parent = above[-1][1]
        item = add(parent[-1] if parent[-1].tag == "ol" else add(parent, "ol", holds_blocks=True), "li")
        link = etree.SubElement(item, "a", {TYPE: entry.term} if entry.term else {}, href=entry.href)
        link.text = entry.title
        above.append((entry.depth, item))


def _contents(kinds: Sequence[SectionKind], sections: Sequence[Page]) -> Iterator[_Entry]:
    for number, page in enumerate(sections):
        depth = int(_is_in_part(kinds, number))
        yield _Entry(depth, page.title, page.file)
        for count, heading in enumerate(_HEADINGS(page.body), 1):
            title = " ".join("".join(w if isinstance(w, str) else " " for w in _WORDS(heading)).split())
            # The letters of an index have a bar of their own.
            if len(title) > 1:
                heading.set("id", id := heading.get("id", f"heading-{count}"))
                # A chapter stands at depth 1 in a part, and closes the part's own headings.
                yield _Entry(int(heading.tag[1]), title, place(page.file, id))


def _is_in_part(kinds: Sequence[SectionKind], number: int) -> bool:
    """A part holds all that follows it, up to the next part or to the book's last chapter."""
    later = set(kinds[number:]) & {"part", "chapter"}
    return kinds[number] != "part" and "part" in kinds[:number] and bool(later)


def _landmarks(kinds: Sequence[SectionKind], sections: Sequence[Page]) -> Iterator[_Entry]:
    firsts: dict[str, Page] = {}
    for kind, page in zip(kinds, sections, strict=True):
        if kind in ("part", "chapter", "bibliography", "index"):
            firsts.setdefault("bodymatter" if kind in ("part", "chapter") else kind, page)
    return (_Entry(0, page.title, page.file, term) for term, page in firsts.items())


def _printed_pages(sections: Sequence[Page]) -> Iterator[_Entry]:
    """The page breaks in the order of the text. A page that two sections share begins in the first."""
    earlier: set[str] = set()
    for page in sections:
        marks = page.body.findall(".//span[@role='doc-pagebreak']")
        labels = [mark.get("data-page", "") for mark in marks]
        # Where each chapter counts from 1, a label comes again for another page.
        if labels and labels[0] in earlier and earlier.isdisjoint(labels[1:]):
            shared, labels[0] = marks[0], ""
            for name in ("role", "aria-label", TYPE):
                del shared.attrib[name]
            shared.set("aria-hidden", "true")
        for label, mark in zip(labels, marks, strict=True):
            if label:
                yield _Entry(0, label, place(page.file, mark.get("id", "")))
        earlier = {mark.get("data-page", "") for mark in marks} or earlier
