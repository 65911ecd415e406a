"""Rules for paragraphs, headings, quotations, verse and boxes, and the table of all rules."""

from sgb.epub import inlines
from sgb.epub.code import is_set_as_code, read_code_lines, read_pre
from sgb.epub.figures import FIGURE_MARKS, read_figure, read_image
from sgb.epub.flow import BOUNDARY, BREAK, TITLE, Flow, Rule, Walk, gather, is_blank, is_filler, places
from sgb.epub.lists import read_definitions, read_list
from sgb.epub.markup import BLOCKS, HEADINGS, Element, holds, marks
from sgb.epub.page_breaks import read_page_break
from sgb.epub.tables import read_table
from sgb.model import Alert, Anchor, Aside, Block, Heading, Inline, Inlines, Paragraph, Quote, Styled, plain
from sgb.model import Rule as ThematicBreak

_ALERTS: dict[str, Alert] = {
    "caution": "caution",
    "danger": "caution",
    "warning": "warning",
    "attention": "warning",
    "important": "important",
    "tip": "tip",
    "hint": "tip",
    "packt_tip": "tip",
    "note": "note",
    "notice": "note",
    "admonition": "note",
    "packt_infobox": "note",
}
_SIDEBARS = frozenset({"sidebar", "sidebarblock", "textbox", "pullquote", "box", "callout-box"})
_TITLED = frozenset({"example", "equation"})
_STANZAS = frozenset({"stanza", "linegroup", "line-block", "lg"})
_NOTES = frozenset({"footnote", "footnotes", "endnote", "endnotes", "rearnote", "rearnotes", "footnote-list"})
# Kindle books indent by nesting quotations, and some viewers show nothing below twenty levels.
_DEEPEST_QUOTE = 10


def _block(walk: Walk, element: Element, flow: Flow) -> None:
    flow.append(BOUNDARY)
    walk.content(element, flow)
    flow.append(BOUNDARY)


def _paragraph(walk: Walk, element: Element, flow: Flow) -> None:
    if element.attrib and is_set_as_code(element):
        read_code_lines(walk, element, flow)
    else:
        _block(walk, element, flow)


def _division(walk: Walk, element: Element, flow: Flow) -> None:
    called = marks(element)
    alert = next((alert for mark, alert in _ALERTS.items() if mark in called), None) if called else None
    if called & _NOTES:
        _block(walk, element, flow)
    elif alert or called & _SIDEBARS or element.tag == "aside":
        _box(walk, element, alert, flow)
    elif element.tag == "blockquote" and len(list(element.iterancestors("blockquote"))) < _DEEPEST_QUOTE:
        _enclose(Quote(blocks := walk.blocks(element)), blocks, flow)
    elif "pagebreak" in called:
        read_page_break(walk, element, flow)
    elif element.tag != "div" or not called:
        _block(walk, element, flow)
    elif called & _TITLED or (called & FIGURE_MARKS and holds(element, "img")):
        read_figure(walk, element, flow)
    elif is_set_as_code(element):
        read_code_lines(walk, element, flow)
    elif called & _STANZAS:
        _stanza(walk, element, flow)
    else:
        _block(walk, element, flow)


def _enclose(container: Block, blocks: tuple[Block, ...], flow: Flow) -> None:
    flow += [BOUNDARY, *blocks] if all(map(is_filler, blocks)) else [container]


def _box(walk: Walk, element: Element, alert: Alert | None, flow: Flow) -> None:
    walk.boxes += 1
    blocks = list(walk.blocks(element))
    walk.boxes -= 1
    while blocks and is_filler(blocks[0]) and not (len(blocks) > 1 and isinstance(blocks[1], Heading)):
        flow.append(blocks.pop(0))
    if len(blocks) == 1 and isinstance(inner := blocks[0], Aside):
        # One box, marked on two nested elements.
        flow.append(Aside(inner.blocks, inner.alert or alert))
        return
    first = next((index for index, block in enumerate(blocks) if not is_filler(block)), 0)
    if alert and len(blocks) > first + 1 and isinstance(title := blocks[first], Heading | Paragraph):
        words = plain(title.content)
        if words.strip(" :!.").lower() == alert and all(map(_is_only_words, title.content)):
            # The alert prints this word itself.
            walk.set_aside.append(words)
            flow += [*blocks[:first], Paragraph(places(title.content))]
            del blocks[: first + 1]
    _enclose(Aside(tuple(blocks), alert), tuple(blocks), flow)


def _is_only_words(item: Inline) -> bool:
    return (
        all(map(_is_only_words, item.content)) if isinstance(item, Styled) else isinstance(item, str | Anchor)
    )


def _stanza(walk: Walk, element: Element, flow: Flow) -> None:
    """Each line of verse is a block in the source, and a line of one paragraph here."""
    lines: Flow = []
    for block in walk.blocks(element):
        if not isinstance(block, Paragraph):
            lines.append(block)
        else:
            lines += block.content
            if not is_blank(block.content) and block.content[-1] is not BREAK:
                lines.append(BREAK)
    flow += [BOUNDARY, *gather(lines)]


def _unbolded(content: Inlines) -> Inlines:
    """A heading is bold already, so only a part of one can be set off in that way."""
    match [item for item in content if not is_blank((item,))]:
        case [Styled("strong", inner)]:
            return (*places(item for item in content if is_blank((item,))), *inner)
    return content


def _heading(walk: Walk, element: Element, flow: Flow) -> None:
    rest: Flow = []
    content = _unbolded(walk.line(element, rest))
    if is_blank(content):
        flow += [BOUNDARY, *content, BOUNDARY, *rest]
        return
    # A box's title lies one level below the section that holds it, whatever its tag.
    level = walk.level + 1 if walk.boxes else max(2, HEADINGS.index(element.tag) + 1 + walk.shift)
    if not walk.boxes:
        walk.level = level
    flow += [Heading(min(level, 6), content), *rest]


def _title(walk: Walk, element: Element, flow: Flow) -> None:
    flow.append(TITLE)
    walk.printed_title += [" ", *_unbolded(walk.line(element, flow))]


def _thematic_break(walk: Walk, element: Element, flow: Flow) -> None:
    if "pagebreak" in marks(element):
        read_page_break(walk, element, flow)
    else:
        flow += [ThematicBreak(), *walk.flow(element)]


RULES: dict[object, Rule] = {
    **inlines.RULES,
    **dict.fromkeys(BLOCKS, _block),
    **dict.fromkeys(("div", "section", "aside", "blockquote"), _division),
    **dict.fromkeys(HEADINGS, _heading),
    **dict.fromkeys(("ul", "ol", "menu"), read_list),
    "p": _paragraph,
    "hr": _thematic_break,
    "dl": read_definitions,
    "pre": read_pre,
    "table": read_table,
    "figure": read_figure,
    "img": read_image,
    "sgb-title": _title,
}
