"""Images, and the figures that give them captions and labels."""

import re

from sgb.epub.code import callout
from sgb.epub.flow import Flow, Picture, Walk, is_blank, places
from sgb.epub.markup import HEADINGS, Element, block_of, collapse, detach, marks, text_of
from sgb.model import (
    Anchor,
    Block,
    Code,
    Figure,
    Image,
    Inline,
    Inlines,
    LineBreak,
    Link,
    Paragraph,
    Styled,
    plain,
)

FIGURE_MARKS = frozenset({"figure", "informalfigure", "imageblock", "figcenter", "wp-caption"})
_CAPTION_MARK = re.compile("caption|legend|^title$")
_LABEL = re.compile(
    r"\s*((?i:figure|fig\.|figura|figuur|abbildung|abb\.|illustration|plate|рис\.|図|图)\s*"
    r"(?:[A-Z]{1,2}[-.–]?)?\d+(?:[-.–‑]\d+)*[a-z]?)(?!\w)\s*(?:[.:：—–]|-\s)?\s*"
)


def read_image(walk: Walk, element: Element, flow: Flow) -> None:
    if number := callout(element):
        flow.append(number)
        return
    alt = collapse(element.get("alt", "")).strip()
    name = element.get("data-file", "")
    if not name:
        flow.append(alt)
    elif "//" in name:
        flow.append(Image(name, alt))
    else:
        src = element.get("src", "")
        label, caption = _split_label(_caption_below(element))
        src = "" if src.startswith("data:") else src
        walk.pictures.append(
            Picture(src, name, alt, caption, label, walk.page.name, walk.title, element.get("id", ""))
        )
        flow.append(Image(name, alt))
    walk.content(element, flow)


def _caption_below(image: Element) -> str:
    """Outside a figure, the caption is only the paragraph that follows."""
    block = block_of(image)
    following = block.getnext()
    while following is not None and following.tag == "sgb-anchor":
        following = following.getnext()
    if following is None or following.tag not in ("p", "h5", "h6") or text_of(block):
        return ""
    text = text_of(following)
    label = _LABEL.match(text)
    # "Figure 2 shows" opens a sentence, not a caption.
    is_labelled = label and not text[label.end() :][:1].islower()
    return text if is_labelled or any(map(_CAPTION_MARK.search, marks(following))) else ""


def _split_label(caption: str) -> tuple[str, str]:
    match = _LABEL.match(caption)
    return (collapse(match[1]), caption[match.end() :]) if match else ("", caption)


def _find_caption(figure: Element) -> Element | None:
    for child in figure:
        if child.tag in ("figcaption", *HEADINGS) or (
            child.tag in ("p", "div", "span")
            and any(map(_CAPTION_MARK.search, marks(child)))
            and text_of(child)
        ):
            return child
        if child.tag == "div" and (inner := _find_caption(child)) is not None:
            return inner
    return None


def read_figure(walk: Walk, element: Element, flow: Flow) -> None:
    """A figure, an example or anything else with a caption. One that shows no image gets a title instead."""
    after: Flow = []
    caption: Inlines = ()
    if (source := _find_caption(element)) is not None:
        detach(source)
        caption = walk.line(source, after)
    first_picture = len(walk.pictures)
    for inner in element.iterchildren("div"):
        # HTMLBook wraps a figure's content in a division that is called a figure too.
        inner.attrib.pop("class", "")
    anchors: list[Inline] = [item for item in caption if isinstance(item, Anchor)]
    caption = tuple(item for item in caption if not isinstance(item, Anchor))
    images: list[Image] = []
    blocks: list[Block] = []
    position = 0
    for block in walk.blocks(element):
        if isinstance(block, Paragraph) and is_blank(i for i in block.content if not isinstance(i, Image)):
            anchors += places(block.content)
            position = position if images else len(blocks)
            images += [item for item in block.content if isinstance(item, Image)]
        else:
            blocks.append(block)
    if not images and len(walk.pictures) > first_picture:
        # The pictures lie within links, tables or figures of their own, so the caption comes last.
        position = len(blocks)
    elif not images:
        title = Paragraph((*anchors, Styled("strong", caption)))
        flow += [title if caption else Paragraph(tuple(anchors)), *blocks, *after]
        return
    text = plain(caption)
    label, rest = _split_label(text)
    id = next(filter(None, (e.get("id") for e in (element, *element.iter("div", "a", "img")))), "")
    for index in range(first_picture, len(walk.pictures)) if caption or id else ():
        picture = walk.pictures[index]
        if not picture.caption:
            picture = picture._replace(caption=collapse(rest).strip(), label=label)
        walk.pictures[index] = picture._replace(figure_id=picture.figure_id if blocks and not caption else id)
    caption = _without(caption, len(text) - len(rest))[0]
    figure = Figure(tuple(images), () if is_blank(caption) else caption, label)
    flow += [Paragraph(tuple(anchors)), *blocks[:position], figure, *blocks[position:], *after]


def _without(content: Inlines, count: int) -> tuple[Inlines, int]:
    """The content without its first characters, and how many of those it did not have."""
    kept: list[Inline] = []
    for item in content:
        if count and isinstance(item, Styled | Link):
            inner, count = _without(item.content, count)
            if inner:
                kept.append(
                    Styled(item.style, inner) if isinstance(item, Styled) else Link(item.target, inner)
                )
        elif count and isinstance(item, str | Code | LineBreak):
            text = plain((item,))
            if text[count:]:
                kept.append(Code(text[count:]) if isinstance(item, Code) else text[count:])
            count = max(0, count - len(text))
        else:
            kept.append(item)
    return tuple(kept), count
