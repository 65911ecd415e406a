"""The walk from elements to the document model.

A rule reads one element and adds what it makes to a flow, a list in which inlines and blocks may be mixed, as
they are in real books. An element without a rule adds its content, so nothing is lost for being unknown.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeAlias, cast, get_args

from sgb.epub.markup import Element, collapse
from sgb.epub.pages import Page
from sgb.model import Anchor, Block, Blocks, Heading, Inline, Inlines, LineBreak, PageMark, Paragraph

Flow: TypeAlias = list[Inline | Block]
Rule: TypeAlias = Callable[["Walk", Element, Flow], None]

# Ends the paragraph that is being gathered.
BOUNDARY = Paragraph(())
# Stands where the title was printed.
TITLE = Heading(1, ())
BREAK = LineBreak()
_BLOCK_TYPES = frozenset(get_args(Block))


class Picture(NamedTuple):
    """An image where it stands in the book: the fields of its sidecar."""

    src: str
    filename: str
    alt: str
    caption: str
    label: str
    chapter_file: str
    chapter_title: str
    figure_id: str


class Walk:
    """What the rules know, and note down, while one chapter is read."""

    def __init__(self, rules: Mapping[object, Rule], page: Page, title: str) -> None:
        self.rules = rules
        self.page = page
        self.title = title
        # What is added to the rank of a heading's tag, and the level of the section we are in.
        self.shift = 0
        self.level = 1
        self.boxes = 0
        self.printed_title: list[Inline] = []
        self.pictures: list[Picture] = []
        self.cited: list[int] = []
        # Text that Markdown says in another way, such as the word "Note" above a note.
        self.set_aside: list[str] = []

    def content(self, element: Element, flow: Flow) -> None:
        if text := element.text:
            flow.append(collapse(text))
        for child in element:
            self.rules.get(child.tag, Walk.content)(self, child, flow)
            if text := child.tail:
                flow.append(" " if text == "\n" else collapse(text))

    def flow(self, element: Element) -> Flow:
        flow: Flow = []
        self.content(element, flow)
        return flow

    def blocks(self, element: Element) -> Blocks:
        return gather(self.flow(element))

    def line(self, element: Element, rest: Flow) -> Inlines:
        """The content as one line. Blocks that cannot be part of a line go to `rest`."""
        line: list[Inline] = []
        for block in self.blocks(element):
            if isinstance(block, Paragraph | Heading):
                line += [" ", *block.content] if line else block.content
            else:
                rest.append(block)
        return tuple(line)


def is_blank(content: Iterable[Inline | Block]) -> bool:
    for item in content:
        if item.strip() if isinstance(item, str) else not isinstance(item, (Anchor, PageMark, LineBreak)):
            return False
    return True


def places(content: Iterable[Inline]) -> Inlines:
    """The anchors and page marks, at any depth. They must outlive any text that is dropped round them."""
    found: list[Inline] = []
    for item in content:
        found += [item] if isinstance(item, Anchor | PageMark) else places(getattr(item, "content", ()))
    return tuple(found)


def is_filler(block: Block) -> bool:
    """Whether a block only carries anchors and page marks."""
    return isinstance(block, Paragraph) and is_blank(block.content)


def gather(flow: Flow) -> Blocks:
    """Make paragraphs of the inlines that lie between a flow's blocks."""
    blocks: list[Block] = []
    run: list[Inline] = []
    for item in [*flow, BOUNDARY]:
        if type(item) in _BLOCK_TYPES:
            if run:
                _end_paragraph(run, blocks)
                run = []
            if item is not BOUNDARY:
                blocks.append(cast(Block, item))
        elif item is BREAK and _ends_in_break(run):
            # Two line breaks are how converters part paragraphs, and poets stanzas.
            _end_paragraph(run, blocks)
            run = []
        elif run or item != " ":
            run.append(cast(Inline, item))
    return tuple(blocks)


def _ends_in_break(run: list[Inline]) -> bool:
    return bool(run) and (run[-1] is BREAK or (len(run) > 1 and run[-2] is BREAK and run[-1] == " "))


def _end_paragraph(run: list[Inline], blocks: list[Block]) -> None:
    if not is_blank(run):
        blocks.append(Paragraph(tuple(run)))
    elif anchors := places(run):
        blocks.append(Paragraph(anchors))


def wrap(content: Flow, make: Callable[[Inlines], Inline], flow: Flow) -> None:
    """Add content inside a style or link. Where it holds blocks, each stretch between them is wrapped."""
    start = 0
    for index, item in enumerate([*content, BOUNDARY]):
        if type(item) in _BLOCK_TYPES:
            run = cast(Inlines, tuple(content[start:index]))
            if is_blank(run):
                flow += run
            else:
                flow.append(make(run))
            flow += content[index : index + 1]
            start = index + 1
