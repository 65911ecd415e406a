"""An opened EPUB in; its chapters as documents, its pictures and a census of its source out."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sgb.epub import titles
from sgb.epub.archive import Archive
from sgb.epub.blocks import RULES
from sgb.epub.census import Census
from sgb.epub.chapters import Part, SourceChapter, classify, find_chapters
from sgb.epub.code import callout
from sgb.epub.emphasis import write_emphasis
from sgb.epub.flow import BOUNDARY, TITLE, Flow, Picture, Walk, gather, is_filler, places
from sgb.epub.hidden import remove_hidden
from sgb.epub.images import Images
from sgb.epub.links import join_links
from sgb.epub.markup import HEADINGS, Element, has_content, holds, raw_text, text_of
from sgb.epub.notes import SourceNote, take_notes
from sgb.epub.package import read_package
from sgb.epub.pages import Page, read_pages
from sgb.model import Blocks, Document, Heading, Inline, Inlines, Note, Paragraph, Rule


class Chapter(NamedTuple):
    # "preface", "part", "chapter" or "appendix", or the kind of a page that is left out by default.
    kind: str
    number: int
    title: str
    slug: str
    sources: tuple[str, ...]
    document: Document
    pictures: tuple[Picture, ...]


class Reader:
    def __init__(self, archive: Archive, everything: bool = False, hidden: bool = False) -> None:
        package = read_package(archive)
        self.metadata = package.metadata
        self._warn = archive.warn
        self.images = Images(archive)
        self.census = Census()
        pages = read_pages(archive, package, self.images)
        kept = [page for page in pages if everything or not page.extra]
        self.left_out = [page.name for page in pages if page.extra and not everything]
        if not hidden:
            self._report_hidden(remove_hidden(pages), kept)
        self.census.count_text(page.body for page in kept)
        self._notes = take_notes(pages, kept, self.census.set_aside)
        self.census.notes = len(self._notes)
        self._notes_headings: dict[Page, str] = {}
        self._homes = {note.page for note in self._notes}
        self._read_notes: dict[int, tuple[Note, list[int]]] = {}
        found = find_chapters(pages, package.contents)
        self._chapters = [c for c in found if (everything or not c.parts[0].page.extra) and self._has_text(c)]
        for chapter in self._chapters:
            _name(chapter)
        classify(self._chapters)
        bodies = [(part.page, part.body) for chapter in self._chapters for part in chapter.parts]
        bodies += [(note.page, note.body) for note in self._notes]
        for page, body in bodies:
            self._locate_images(page, body)
            self.census.count_objects(body)
        join_links(archive, bodies)

    def chapters(self) -> Iterator[Chapter]:
        """Each chapter once. Reading uses up its source."""
        self._chapters.reverse()
        while self._chapters:
            yield self._read(self._chapters.pop())

    def _report_hidden(self, counts: dict[Page, int], kept: list[Page]) -> None:
        # It does not quote them, since a log may be public. The contents hide their list of pages as a rule.
        if pages := [page for page in kept if counts[page] and page.extra != "contents"]:
            others = f" here and in {len(pages) - 1} more of its documents" if pages[1:] else ""
            total = sum(counts[page] for page in pages)
            text = f"words and pictures that the book hides{others}: {total}; --hidden keeps them"
            self._warn("hidden-text", pages[0].path, text)

    def _has_text(self, chapter: SourceChapter) -> bool:
        """False for an empty page, and for a page of notes that is down to its heading."""
        filled = [part for part in chapter.parts if has_content(part.body)]
        if len(filled) == 1 and filled[0].page in self._homes and filled[0].body is filled[0].page.body:
            page, body, _ = filled[0]
            heading = next(map(text_of, body.iter(*HEADINGS)), None)
            if heading == text_of(body) and not holds(body, "img", "sgb-math", "sgb-marker", "rt"):
                self._notes_headings[page] = heading
                return False
        return bool(filled)

    def _locate_images(self, page: Page, body: Element) -> None:
        for embedded in body.iter("object", "embed", "audio", "video", "iframe"):
            if embedded.get("type", "").startswith("image/"):
                embedded.tag = "img"
                embedded.set("src", embedded.get("data") or embedded.get("src", ""))
            else:
                self._warn("media", page.path, f"only the fallback text of its <{embedded.tag!s}> is kept")
        for image in body.iter("img"):
            if not image.get("data-file") and not callout(image):
                image.set("data-file", self.images.locate(page.path, image.get("src", "").strip()))

    def _read(self, chapter: SourceChapter) -> Chapter:
        first = chapter.parts[0]
        walk = Walk(RULES, first.page, chapter.title)
        as_printed = _mark_title(chapter, self.census.set_aside)
        flow: Flow = []
        for part, shift in zip(chapter.parts, _shifts(chapter.parts), strict=True):
            walk.page, walk.shift = part.page, shift
            write_emphasis(part.body)
            walk.content(part.body, flow)
            flow.append(BOUNDARY)
        anchors, blocks = _head_anchors(gather(flow))
        heading: list[Inline] = walk.printed_title
        if not as_printed:
            heading = [chapter.title, *places(heading)]
        notes, notes_heading = self._cited_notes(walk)
        self.census.set_aside += walk.set_aside
        document = Document(
            chapter.title,
            _trimmed(tuple(block for block in blocks if block is not TITLE)),
            notes,
            language=self.metadata.language,
            notes_heading=notes_heading,
            heading=(*anchors, *heading),
        )
        sources = tuple(dict.fromkeys(part.page.name for part in chapter.parts))
        slug = titles.slug(chapter.title)
        return Chapter(
            chapter.kind, chapter.number, chapter.title, slug, sources, document, tuple(walk.pictures)
        )

    def _cited_notes(self, walk: Walk) -> tuple[tuple[Note, ...], Inlines]:
        """A note goes into every chapter that cites it, since a marker cannot lead to another file."""
        notes: dict[int, Note] = {}
        heading: Inlines = ()
        walk.boxes = 1
        # Notes may cite notes, which lengthens the list as we go.
        for index in walk.cited:
            if index in notes:
                continue
            source: SourceNote = self._notes[index]
            if index in self._read_notes:
                walk.cited += self._read_notes[index][1]
            else:
                walk.page, before = source.page, len(walk.cited)
                write_emphasis(source.body)
                note = Note(str(index), source.label, _trimmed(walk.blocks(source.body)))
                self._read_notes[index] = note, walk.cited[before:]
            notes[index] = self._read_notes[index][0]
            if source.page in self._notes_headings:
                heading = (self._notes_headings[source.page],)
        return tuple(notes.values()), heading


def _head_anchors(blocks: Blocks) -> tuple[list[Inline], Blocks]:
    """Take off the anchors at the head of a chapter. They lead to its title, unless a section opens there."""
    opening = next((index for index, block in enumerate(blocks) if not is_filler(block)), len(blocks))
    if any(isinstance(block, Heading) and block is not TITLE for block in blocks[opening : opening + 1]):
        return [], blocks
    anchors = [item for block in blocks[:opening] if isinstance(block, Paragraph) for item in block.content]
    return anchors, blocks[opening:]


def _trimmed(blocks: Blocks) -> Blocks:
    """Without the rules at its ends, which set off notes that have gone elsewhere."""
    solid = [index for index, b in enumerate(blocks) if not isinstance(b, Rule) and not is_filler(b)] or [0]
    return tuple(b for i, b in enumerate(blocks) if not isinstance(b, Rule) or solid[0] < i < solid[-1])


def _name(chapter: SourceChapter) -> None:
    page, body, _ = chapter.parts[0]
    if not chapter.title:
        printed = " ".join(map(text_of, titles.printed_title(body)))
        # Converters fill a page's own title with its file name, or with "Unknown".
        own = "" if page.title in (page.stem, page.name, "Unknown") else page.title
        chapter.title = printed or page.extra.capitalize() or own or page.stem


def _mark_title(chapter: SourceChapter, set_aside: list[str]) -> bool:
    """Mark the lines that repeat the title. Say whether they hold more than it, and so must stand for it."""
    body = next((part.body for part in chapter.parts if raw_text(part.body).strip()), chapter.parts[0].body)
    lines = titles.lines_of_title(body, chapter.title)
    printed = " ".join(map(text_of, lines))
    for line in lines:
        line.tag = "sgb-title"
    if any(holds(line, "sgb-marker", "sgb-math", "img", "rt", "pre") for line in lines):
        return True
    extra = Counter(titles.words(printed)) - Counter(titles.words(chapter.title))
    label = Counter(titles.words(printed)) - Counter(titles.words(titles.unlabelled(printed)))
    if extra and not (titles.label_kind(chapter.title) and extra <= label):
        return True
    if titles.words(printed) == titles.words(chapter.title) and len(lines) == 1:
        return True
    set_aside += extra.elements()
    return False


def _ranks(body: Element) -> list[int]:
    """The ranks of the headings that open sections."""
    return [
        HEADINGS.index(heading.tag) + 1
        for heading in body.iter(*HEADINGS)
        if next(heading.iterancestors("aside", "figure"), None) is None and has_content(heading)
    ]


def _shifts(parts: list[Part]) -> Iterator[int]:
    """For each part, what to add to its headings' ranks so that the chapter's sections are at level 2."""
    own = [rank for part in parts if not part.depth for rank in _ranks(part.body)]
    page = parts[0].page
    # HTMLBook starts again at h1 below the title, whether or not a chapter has such a section.
    is_htmlbook = page.body.get("data-type") == "book" or titles.HTMLBOOK_NAME.fullmatch(page.name)
    shift = 1 if is_htmlbook else 2 - min(own, default=2)
    for part in parts:
        if part.depth and (ranks := _ranks(part.body)):
            shift = part.depth + 1 - ranks[0]
        yield shift
