"""Writes a document as GitHub-flavoured Markdown. HTML stands in only for what Markdown cannot say."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from html import escape as escape_html
from typing import NamedTuple

from sgb.model import (
    Anchor,
    Aside,
    Block,
    Blocks,
    Cell,
    Definition,
    Document,
    Figure,
    Heading,
    Inline,
    Inlines,
    ItemList,
    LineBreak,
    Listing,
    Math,
    PageMark,
    Paragraph,
    Quote,
    Styled,
    Table,
    plain,
)
from sgb.writers.markdown_inlines import PENDING, InlineWriter, Names
from sgb.writers.markdown_text import address, code_block, escape_line, formula, indent

# Lists whose items Markdown gives as paragraphs.
_UNMARKED = ("entries", "bibliography")
_NOT_IN_SLUG = re.compile(r"[^\w\- ]")
# Markers, images, formulas and ruby: viewers differ in what these add to a heading's slug.
_UNSURE_SLUG = re.compile(r"\[\^|!\[|(?<!\\)\$|<ruby>|<a |  ")


class Draft(NamedTuple):
    """A file whose links to ids are still open, since they may lead into other files."""

    text: str
    # The fragment that leads to each id of this file. That of the title is empty.
    fragments: dict[str, str]

    def finish(self, locate: Callable[[str], str]) -> str:
        """The Markdown, given the address of each id."""
        pieces = self.text.split(PENDING)
        pieces[1::2] = [address(locate(id)) for id in pieces[1::2]]
        return "".join(pieces)


def write_markdown(document: Document) -> str:
    draft = draft_markdown(document)
    return draft.finish(lambda id: "#" + draft.fragments.get(id, id))


def draft_markdown(document: Document, image_folder: str = "") -> Draft:
    writer = _Writer(document, image_folder)
    return Draft(writer.document(document), writer.inline.fragments)


def _join(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks))


def _only_anchors(content: Inlines) -> bool:
    return bool(content) and type(content[0]) is Anchor and all(type(item) is Anchor for item in content)


class _Writer:
    def __init__(self, document: Document, image_folder: str) -> None:
        self.inline = InlineWriter(document.notes, image_folder)
        self.slugs = Names()

    def document(self, document: Document) -> str:
        title = document.heading or (document.title,)
        parts = [
            self.heading(Heading(1, title), ()),
            self.paragraph((", ".join(document.authors),)),
            self.blocks(document.front),
            self.quote(self.blocks(document.abstract)),
            self.blocks(document.blocks),
            self.heading(Heading(2, document.notes_heading), ()),
        ]
        notes = [(note, self.blocks(note.blocks)) for note in document.notes]
        for note, text in notes:
            if note.id in self.inline.cited:
                label = f"[^{self.inline.labels[note.id]}]:"
                opens_with_text = note.blocks and isinstance(note.blocks[0], Paragraph)
                parts.append(indent(text if opens_with_text else "\n" + text, label + " ", "    ").rstrip())
            else:
                # Viewers hide a footnote that nothing cites.
                parts += [self.paragraph((Styled("strong", (note.label,)),)), text]
        return _join(parts) + "\n"

    def blocks(self, blocks: Blocks) -> str:
        return _join(self.each(blocks))

    def each(self, blocks: Blocks) -> list[str]:
        parts: list[str] = []
        anchors: Inlines = ()
        # Two lists in a row would be read as one, unless their signs differ.
        sign = ""
        for block in blocks:
            if isinstance(block, Paragraph):
                if _only_anchors(block.content):
                    anchors += block.content
                    continue
                number = (f"[{block.number}] ",) if block.number else ()
                text = self.paragraph(anchors + number + block.content)
            elif isinstance(block, Heading):
                text = self.heading(block, anchors)
            elif isinstance(block, ItemList):
                usual, other = ".)" if block.kind == "numbers" else "-*"
                sign = other if sign == usual else usual
                text = _join([self.paragraph(anchors), self.item_list(block, sign)])
            else:
                text = self.block(block, anchors)
            if text:
                parts.append(text)
                sign = sign if isinstance(block, ItemList) and block.kind not in _UNMARKED else ""
            anchors = ()
        if anchors:
            parts.append(self.paragraph(anchors))
        return parts

    def block(self, block: Block, anchors: Inlines) -> str:
        match block:
            case Definition():
                return self.definition(block, anchors)
            case Figure():
                return self.figure(block, anchors)
            case Table():
                caption = self.paragraph((*anchors, Styled("em", block.caption)))
                return _join([caption, self.table(block), self.blocks(block.notes)])
        above = self.paragraph(anchors)
        match block:
            case Listing(text, language):
                return _join([above, code_block(text, language)])
            case Aside(blocks, alert) if alert:
                return _join([above, self.quote(f"[!{alert.upper()}]\n{self.blocks(blocks)}".rstrip())])
            case Aside(blocks) | Quote(blocks):
                return _join([above, self.quote(self.blocks(blocks))])
        # Hyphens would underline a line before them, and asterisks could be a list's sign.
        return _join([above, "___"])

    def paragraph(self, content: Inlines) -> str:
        if not content:
            return ""
        if isinstance(last := content[-1], Math) and last.display:
            return _join([self.paragraph(content[:-1]), f"$${formula(last.tex)}$$"])
        return "\\\n".join(map(escape_line, self.inline.lines(content)))

    def heading(self, heading: Heading, anchors: Inlines) -> str:
        """Page marks go on a line of their own, which never comes before the title."""
        pages = "".join(self.inline.line((item,)) for item in heading.content if isinstance(item, PageMark))
        line = self.heading_line(heading, anchors)
        return _join([line, pages] if heading.level == 1 else [pages, line])

    def heading_line(self, heading: Heading, anchors: Inlines) -> str:
        ids = [item.id for item in (*anchors, *heading.content) if isinstance(item, Anchor)]
        ids += [heading.id] if heading.id else []
        content = [item for item in heading.content if not isinstance(item, Anchor | PageMark)]
        text = self.inline.line(content)
        if not text:
            return "".join(map(self.inline.anchor, ids))
        words = re.sub(" +", " ", plain(content)).strip().lower()
        slug = self.slugs.claim(_NOT_IN_SLUG.sub("", words).replace(" ", "-"))
        free = self.inline.names.claim(slug) == slug
        if heading.level == 1:
            slug = ""
        elif ids and not (slug and free and _has_sure_slug(text)):
            text = self.inline.anchor(ids[0]) + text
            slug = self.inline.fragments[ids[0]]
        self.inline.fragments.update(dict.fromkeys(ids, slug))
        if text.endswith("#"):
            text = text[:-1] + "\\#"
        return f"{'#' * min(heading.level, 6)} {text}"

    def quote(self, text: str) -> str:
        return indent(text, "> ", "> ") if text else ""

    def item_list(self, items: ItemList, sign: str) -> str:
        if items.kind in _UNMARKED:
            return _join(map(self.blocks, items.items))
        texts = []
        tight = True
        for number, item in enumerate(items.items, items.start):
            parts = self.each(item)
            # Only a list of bullets, or one that counts from 1, may follow a paragraph without a gap.
            close = len(parts) == 2 and isinstance(item[0], Paragraph) and re.match(r"(-|1\.) \S", parts[1])
            tight = tight and (len(parts) < 2 or bool(close))
            bullet = f"{number}{sign} " if items.kind == "numbers" else f"{sign} "
            text = ("\n" if close else "\n\n").join(parts)
            if not text.strip("-* \n"):
                # Three empty bullets on a line are a rule.
                text = "\n" + text if text else ""
            texts.append(indent(text, bullet, " " * len(bullet)))
        return ("\n" if tight else "\n\n").join(texts)

    def definition(self, definition: Definition, anchors: Inlines) -> str:
        term = self.paragraph((*anchors, Styled("strong", definition.term)))
        text = self.blocks(definition.blocks)
        if term and text and isinstance(definition.blocks[0], Paragraph) and not text.startswith(("#", "$$")):
            return f"{term}\n: {text}"
        return _join([term, text])

    def figure(self, figure: Figure, anchors: Inlines) -> str:
        label = self.paragraph((*anchors, Styled("strong", (figure.label,))))
        images = [self.paragraph((image,)) for image in figure.images]
        # A caption that still has its own label needs no second one.
        labelled = not figure.label and re.match(r"[^\W\d]+(?:\. ?\d| [\d.-]*\d[.:])", plain(figure.caption))
        caption = figure.caption if labelled or not figure.caption else ("Figure: ", *figure.caption)
        return _join([label, *images, self.paragraph((Styled("em", caption),))])

    def table(self, table: Table) -> str:
        rows = [row for row in table.rows if row]
        if not rows:
            return ""
        if not all(_fits_pipes(cell) for row in rows for cell in row):
            return self.html_table(table)
        lines = [[self.inline.line(_cell_content(cell)).replace("|", "\\|") for cell in row] for row in rows]
        if not all(cell.header or not cell.blocks for cell in rows[0]):
            # A pipe table must have a header, and a row of data is none.
            lines.insert(0, [])
        width = max(map(len, lines))
        lines[0] += [""] * (width - len(lines[0]))
        lines.insert(1, ["---"] * width)
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)

    def html_table(self, table: Table) -> str:
        lines = ["<table>"]
        for row in table.rows:
            lines += ["<tr>", *map(self.html_cell, row), "</tr>"]
        return "\n".join([*lines, "</table>"])

    def html_cell(self, cell: Cell) -> str:
        tag = "th" if cell.header else "td"
        spans = {"colspan": cell.columns, "rowspan": cell.rows}
        opening = tag + "".join(f' {name}="{count}"' for name, count in spans.items() if count > 1)
        match cell.blocks:
            case ():
                text = ""
            case (Paragraph((str(words),)),):
                text = escape_html(words.strip(), quote=False)
            case _:
                # Between blank lines, a cell's content is Markdown again.
                text = f"\n\n{self.blocks(cell.blocks)}\n\n"
        return f"<{opening}>{text}</{tag}>"


def _has_sure_slug(text: str) -> bool:
    if _UNSURE_SLUG.search(text):
        return False
    return text.isascii() or not any(unicodedata.category(sign) in ("Mn", "Mc", "No", "Cf") for sign in text)


def _fits_pipes(cell: Cell) -> bool:
    return cell.columns == cell.rows == 1 and all(isinstance(block, Paragraph) for block in cell.blocks)


def _cell_content(cell: Cell) -> list[Inline]:
    paragraphs = (block for block in cell.blocks if isinstance(block, Paragraph))
    return [inline for paragraph in paragraphs for inline in (*paragraph.content, LineBreak())]
