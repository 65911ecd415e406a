"""Reads one of our HTML editions back into the document model.

It is the inverse of `sgb.writers.html`, and also knows the markup of sgb 0.1. What the writer adds of its own
(contents, bars of letters, backlinks, notes in the margin, stand-in descriptions) is left out. Markup that no
release writes is refused, so that no text can be dropped unseen.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from os import PathLike
from typing import cast, get_args
from urllib.parse import unquote

from sgb import model
from sgb.errors import InputError
from sgb.qa.reading import Element, note_label, parse
from sgb.writers.phrases import phrases

_HEADINGS = ("h2", "h3", "h4", "h5", "h6")
_BLOCKS = frozenset({*_HEADINGS, "p", "aside", "blockquote", "ul", "ol", "figure", "div", "pre", "dl", "hr"})
_STYLES = frozenset(get_args(model.Style))
_PLACE = re.compile(r"(?:([^/:#?]+)\.html)?#(.+)")


def read_edition(content: bytes, name: str | PathLike[str], first_release: bool = False) -> model.Document:
    """Raises an InputError about `name` if the content is not an edition.

    In an edition of the `first_release`, a picture's `alt` holds its labels and is no description.
    """
    return _Reader(parse(content), name, first_release).document()


class _Reader:
    def __init__(self, root: Element, name: str | PathLike[str], first_release: bool) -> None:
        self.root = root
        self.name = name
        self.first_release = first_release
        self.language = "" if root.get("lang") == "und" else root.get("lang", "")
        self.words = phrases(self.language)
        self.items = root.findall("body/main/section[@role='doc-endnotes']/ol/li")
        self.note_ids = {item.get("id") for item in self.items}

    def document(self) -> model.Document:
        title, main = self.root.find("body/header/h1"), self.root.find("body/main")
        if title is None or main is None:
            raise InputError(self.name, "not an edition: it has no title or no text")
        front = self.root.find("body/header/div[@class='front']")
        abstract = main.find("section[@role='doc-abstract']")
        heading = main.find("section[@role='doc-endnotes']/h2")
        notes_heading = () if heading is None else self.inlines(heading)
        self.no_text_in(main)
        text = (child for child in main if child.get("role") not in ("doc-abstract", "doc-endnotes"))
        return model.Document(
            title="".join(title.itertext()),
            blocks=self.blocks(text),
            notes=tuple(map(self.note, self.items)),
            authors=tuple(
                self.root.xpath("head/meta[@name='citation_author']/@content", smart_strings=False)
            ),
            language=self.language,
            front=() if front is None else self.blocks_in(front),
            abstract=() if abstract is None else self.blocks_in(abstract),
            notes_heading=() if notes_heading == (self.words.notes,) else notes_heading,
        )

    def foreign(self, element: Element) -> InputError:
        cause = f"line {element.sourceline}: no edition has such a <{element.tag!s}>; build it again"
        return InputError(self.name, cause)

    def no_text_in(self, parent: Element) -> None:
        if (parent.text or "").strip():
            raise self.foreign(parent)

    def note(self, item: Element) -> model.Note:
        if len(item) and (backlink := item[-1]).get("role") == "doc-backlink":
            # The space before the backlink is the writer's.
            if (before := backlink.getprevious()) is None:
                item.text = (item.text or "").removesuffix(" ")
            else:
                before.tail = (before.tail or "").removesuffix(" ")
            item.remove(backlink)
        return model.Note(item.get("id", ""), note_label(item), self.item(item))

    def blocks_in(self, parent: Element) -> model.Blocks:
        self.no_text_in(parent)
        return self.blocks(parent)

    def blocks(self, elements: Iterable[Element]) -> model.Blocks:
        blocks: list[model.Block] = []
        for element in elements:
            if (element.tail or "").strip():
                raise self.foreign(element)
            if element.tag == "dl":
                blocks += self.definitions(element)
            elif (element.tag, element.get("class")) != ("nav", "letters"):
                blocks.append(self.block(element))
        return tuple(blocks)

    def block(self, element: Element) -> model.Block:
        tag, called = element.tag, element.get("class", "")
        if tag == "p":
            return self.paragraph(element, self.inlines(element), cast(model.ParagraphKind, called or "body"))
        if tag in _HEADINGS:
            # The class holds the book's level where the tag had to differ.
            return model.Heading(int((called or str(tag))[1:]), self.inlines(element), element.get("id", ""))
        if tag == "aside":
            return model.Aside(self.blocks_in(element))
        if tag == "blockquote":
            return model.Quote(self.blocks_in(element), called == "epigraph")
        if tag in ("ul", "ol"):
            return self.item_list(element)
        if tag in ("figure", "div") and called == "table":
            return self.table(element)
        if tag == "figure":
            return self.figure(element)
        if tag == "pre":
            return model.Listing("".join(element.itertext()))
        if tag == "hr":
            return model.Rule()
        raise self.foreign(element)

    def paragraph(
        self, element: Element, content: model.Inlines, kind: model.ParagraphKind
    ) -> model.Paragraph:
        return model.Paragraph(content, kind, "", element.get("lang", ""), element.get("data-number", ""))

    def item(self, element: Element, kind: model.ParagraphKind = "body") -> model.Blocks:
        """The content of a list item, cell or note. Its first paragraph has no element of its own."""
        line = list(takewhile(lambda child: child.tag not in _BLOCKS, element))
        content, rest = self.inlines(element, line), element[len(line) :]
        # The writer ends the line before a block, and after an empty item, which has no end tag.
        if content and isinstance(last := content[-1], str) and (rest or content == ("\n",)):
            content = (*content[:-1], *filter(None, [last.removesuffix("\n")]))
        return (*([self.paragraph(element, content, kind)] if content else []), *self.blocks(rest))

    def item_list(self, element: Element) -> model.ItemList:
        if element.tag == "ol":
            return model.ItemList(tuple(map(self.item, element)), "numbers", int(element.get("start", 1)))
        called = element.get("class", "bullets")
        kind = cast(model.ListKind, "index" if called == "register" else called)
        return model.ItemList(
            tuple(self.item(li, "body" if kind == "bullets" else "entry") for li in element), kind
        )

    def definitions(self, element: Element) -> Iterator[model.Definition]:
        for term, meaning in zip(element[::2], element[1::2], strict=True):
            yield model.Definition(self.inlines(term), self.item(meaning))

    def figure(self, element: Element) -> model.Figure:
        images: list[model.Image] = []
        caption: model.Inlines = ()
        for child in element:
            if child.tag == "img":
                images.append(self.image(child))
            elif child.tag == "figcaption":
                caption = self.inlines(child)
            elif child.get("class") != "labels":
                raise self.foreign(child)
        return model.Figure(tuple(images), caption, formula=element.get("class") == "formula")

    def image(self, element: Element) -> model.Image:
        src, alt = element.get("src", ""), element.get("alt", "")
        words = "" if alt in (self.words.picture, self.words.captioned) else alt
        if self.first_release:
            return model.Image(src, labels=words)
        labels = element.xpath("string(following-sibling::*[1][@class='labels']/text())", smart_strings=False)
        return model.Image(src, words, not alt, labels)

    def table(self, box: Element) -> model.Table:
        rows = box.xpath("(table | div[@class='scroll']/table)/tr")
        captions = box.xpath("figcaption | table/caption")
        notes = box.xpath("div[@class='scroll']/following-sibling::*")
        caption = self.inlines(captions[0]) if captions else ()
        return model.Table(tuple(tuple(map(self.cell, row)) for row in rows), caption, self.blocks(notes))

    def cell(self, cell: Element) -> model.Cell:
        columns, rows = (int(cell.get(name, 1)) for name in ("colspan", "rowspan"))
        return model.Cell(self.item(cell), cell.tag == "th", columns, rows)

    def inlines(self, element: Element, children: Iterable[Element] | None = None) -> model.Inlines:
        content: list[model.Inline] = [element.text] if element.text else []
        for child in element if children is None else children:
            if (called := child.get("class")) not in ("margin", "cited"):
                # A page's mark stands in a link to itself.
                content.append(self.inline(child[0] if called == "folio" else child))
            if tail := child.tail:
                content.append(tail)
        return tuple(content)

    def inline(self, element: Element) -> model.Inline:
        tag = element.tag
        if tag == "a":
            target = self.target(element.get("href", ""))
            return model.Link(target, self.inlines(element), element.get("title", ""))
        if tag == "sup" and len(element) == 1 and (link := element[0]).get("role") == "doc-noteref":
            return model.Marker(link.text or "", unquote(link.get("href", "")[1:]))
        if tag in _STYLES:
            return model.Styled(cast(model.Style, tag), self.inlines(element))
        if tag == "span":
            return self.span(element)
        if tag == "br":
            return model.LineBreak()
        if tag == "img":
            return self.image(element)
        if tag == "code":
            return (model.Math if element.get("class") == "tex" else model.Code)(element.text or "")
        if tag == "ruby":
            return model.Ruby(self.inlines(element, element[:-1]), element.findtext("rt", ""))
        raise self.foreign(element)

    def span(self, element: Element) -> model.Inline:
        if (label := element.get("data-page")) is not None:
            return model.PageMark(label)
        if element.get("class") == "small-caps":
            return model.Styled("small-caps", self.inlines(element))
        if (language := element.get("lang")) is not None:
            return model.Foreign(language, self.inlines(element))
        if element.keys() != ["id"] or element.text or len(element):
            raise self.foreign(element)
        return model.Anchor(element.get("id", ""))

    def target(self, address: str) -> str | model.Place:
        if not (found := _PLACE.fullmatch(address)):
            return address
        section, name = unquote(found[1] or ""), unquote(found[2])
        if name.startswith("page-"):
            return model.Place("page", name.removeprefix("page-"), section)
        return model.Place("note" if name in self.note_ids and not section else "block", name, section)
