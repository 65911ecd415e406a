"""Pages and the book's contents in; chapters out, whichever way the files were cut."""

import re
from functools import cached_property
from typing import NamedTuple

from lxml import etree

from sgb.epub import titles
from sgb.epub.markup import DIVISIONS, HEADINGS, Element, block_of, has_content, opens, semantics, text_of
from sgb.epub.package import Entry
from sgb.epub.pages import Page

# The kind of chapter that each term of the EPUB and HTMLBook vocabularies makes.
_DIVISIONS = {
    **dict.fromkeys(("part", "volume", "division"), "part"),
    "appendix": "appendix",
    **dict.fromkeys(("preface", "foreword"), "preface"),
    "chapter": "chapter",
    **dict.fromkeys(
        ("dedication", "epigraph", "introduction", "prologue", "acknowledgments", "frontmatter"), "front"
    ),
    **dict.fromkeys(("afterword", "conclusion", "epilogue"), ""),
    **dict.fromkeys(("glossary", "bibliography", "endnotes", "rearnotes", "backmatter"), "back"),
}
_LOOSE_NAME = re.compile(r"(?i)(?:^|[-_])(?:ch|chap|chapter)[-_]?\d")
_SPLIT_NAME = re.compile(r"_split_0*[1-9]\d*$")
_FRONT_TITLE = re.compile(
    r"(?i)(?:preface|foreword|dedication|epigraph|(?:table of )?contents|acknowledge?ments|cover|title page"
    r"|copyright|vorwort|préface|avant-propos|prefacio|prefazione)\b"
)


class Part(NamedTuple):
    """A page, or a stretch of one."""

    page: Page
    body: Element
    # How far below its chapter the contents list it, or 0.
    depth: int


class SourceChapter:
    def __init__(self, title: str, part: Part, role: str) -> None:
        self.title = title
        self.parts = [part]
        # What the book's semantics call it.
        self.role = role
        self.kind = ""
        self.number = 0

    @cached_property
    def full_title(self) -> str:
        """With its label, which the contents may leave to the page."""
        if titles.label_kind(self.title):
            return self.title
        return " ".join(map(text_of, titles.lines_of_title(self.parts[0].body, self.title))) or self.title


class _Start(NamedTuple):
    title: str
    role: str


def find_chapters(pages: list[Page], contents: list[Entry]) -> list[SourceChapter]:
    starts = _Starts(pages, contents)
    chapters: list[SourceChapter] = []
    for page in pages:
        cuts = {} if page.extra else starts.cuts(page)
        opening = cuts.pop(page.body, None) or starts.unlisted(page, chapters[-1] if chapters else None)
        pieces = [(opening, page.body), *_split(page.body, cuts)]
        for start, body in pieces:
            if start:
                chapters.append(SourceChapter(start.title, Part(page, body, 0), start.role))
            else:
                chapters[-1].parts.append(Part(page, body, starts.depths.get(page.path, 0)))
    return chapters


class _Starts:
    """Where chapters begin."""

    def __init__(self, pages: list[Page], contents: list[Entry]) -> None:
        self._pages = {page.path: page for page in pages}
        self._listed: dict[str, dict[Element, _Start]] = {}
        self._titles: dict[str, str] = {}
        self.depths: dict[str, int] = {}
        self._follow(contents, 0, sole=len(contents) == 1)
        self._has_contents = sum(map(len, self._listed.values())) > 1 or bool(self.depths)

    def _follow(self, entries: list[Entry], depth: int, sole: bool = False) -> None:
        for entry in entries:
            page = self._pages.get(entry.path)
            if page is None:
                self._follow(entry.children, depth)
                continue
            target = page.ids.get(entry.fragment, page.body) if entry.fragment else page.body
            cut = _cut_at(target, page.body)
            role = _role_at(cut)
            label = titles.label_kind(entry.title)
            is_start = (
                not depth or role in ("chapter", "part") or (label in ("chapter", "part") and depth == 1)
            )
            if cut is page.body:
                self._titles.setdefault(page.path, entry.title)
            if is_start:
                self._listed.setdefault(page.path, {}).setdefault(cut, _Start(entry.title, role))
            else:
                if cut is page.body:
                    self.depths.setdefault(page.path, depth)
                _promote(target, entry.title, depth)
            own_files = any(child.path != entry.path for child in entry.children)
            groups_chapters = is_start and (
                "part" in (role, label)
                or page.extra
                or (
                    sole
                    and role != "chapter"
                    and label != "chapter"
                    and not titles.HTMLBOOK_NAME.fullmatch(page.name)
                )
                or (
                    label == ""
                    and own_files
                    and all(titles.label_kind(c.title) == "letter" for c in entry.children)
                )
            )
            self._follow(entry.children, 0 if groups_chapters else 1 if is_start else depth + 1)

    def cuts(self, page: Page) -> dict[Element, _Start]:
        cuts = dict(self._listed.get(page.path, {}))
        for element in page.body.iter("section", "article", "div"):
            if semantics(element) & {"chapter", "part"}:
                cut = _cut_at(element, page.body)
                title = self._titles.get(page.path, "") if cut is page.body else ""
                if not any(inner in cuts for inner in element.iter(*DIVISIONS, *HEADINGS)):
                    cuts.setdefault(cut, _Start(title, _role(element)))
        if not self._has_contents and len(self._pages) == 1 and not titles.HTMLBOOK_NAME.fullmatch(page.name):
            is_divided = page.body.xpath("boolean(.//section[@data-type])") or any(
                s.role for s in cuts.values()
            )
            if not is_divided:
                for heading in _chapter_headings(page.body):
                    cuts.setdefault(_cut_at(heading, page.body), _Start("", ""))
        return cuts

    def unlisted(self, page: Page, previous: SourceChapter | None) -> _Start | None:
        """The start of a chapter at the top of a page, or None if the page goes on with the one before."""
        role = _role_at(page.body)
        start = _Start(self._titles.get(page.path, ""), role)
        if (
            previous is None
            or page.extra
            or previous.parts[0].page.extra
            or titles.HTMLBOOK_NAME.fullmatch(page.name)
        ):
            return start
        if page.path in self.depths:
            return start if role in ("appendix", "preface") and role != previous.role else None
        if role and (role != previous.role or titles.printed_title(page.body)):
            return start
        rank, previous_rank = _opening_rank(page.body), _opening_rank(previous.parts[0].body)
        if rank and rank <= (previous_rank or "h1"):
            return start
        continues = _SPLIT_NAME.search(page.stem) or (self._has_contents and previous.title)
        return None if continues else start


def _chapter_headings(body: Element) -> list[Element]:
    """The headings at which to split a book that is one file and has no contents."""
    top = list(body.iter("h1"))
    labelled = [h for h in body.iter("h1", "h2") if titles.label_kind(text_of(h)) in ("chapter", "part")]
    return labelled if len(labelled) > 1 else top if len(top) > 1 else []


def _opening_rank(body: Element) -> str:
    lines = titles.opening_lines(body)[:2]
    return min(
        (str(line.tag) for line in lines if line.tag in HEADINGS and opens(lines[0], body)), default=""
    )


def _promote(target: Element, title: str, depth: int) -> None:
    """A paragraph that the contents list by its own words is a heading, whatever its tag."""
    line = block_of(target)
    while line.tag in DIVISIONS and (first := _first_filled(line)) is not None:
        line = first
    if line.tag == "p" and title and titles.words(text_of(line)) == titles.words(title):
        line.tag = HEADINGS[min(depth, 5)]


def _first_filled(parent: Element) -> Element | None:
    return next(filter(has_content, parent), None)


def _role(element: Element) -> str:
    roles = semantics(element)
    return next((role for term, role in _DIVISIONS.items() if term in roles), "")


def _role_at(cut: Element) -> str:
    """The role of the division that opens here. "Front matter" and the like yield to a more exact one."""
    roles = []
    element: Element | None = cut
    while element is not None and element.tag in DIVISIONS:
        # An epigraph or introduction within a division says nothing of the division.
        if not (
            semantics(element) & {"epigraph", "introduction"}
            and element.getnext() is not None
            and element is not cut
        ):
            roles.append(_role(element))
        element = _first_filled(element)
    return next((role for role in roles if role not in ("", "front", "back")), next(filter(None, roles), ""))


def _cut_at(target: Element, body: Element) -> Element:
    """The outermost element that begins where the target does. Lists, tables and paragraphs stay whole."""
    cut = target
    for ancestor in target.iterancestors():
        if ancestor.tag not in DIVISIONS and ancestor.tag in (
            "p",
            *HEADINGS,
            "ul",
            "ol",
            "dl",
            "table",
            "pre",
            "figure",
        ):
            cut = ancestor
    if cut.tag == "p" and cut is not target and not opens(target, cut) and not has_content(target):
        # Converters leave a chapter's anchor at the end of the paragraph before it.
        following = cut.getnext()
        is_last = target.getnext() is None and not (target.tail or "").strip()
        cut = following if is_last and following is not None else cut
    while cut is not body and (parent := cut.getparent()) is not None and opens(cut, parent):
        cut = parent
    return cut


def _split(body: Element, cuts: dict[Element, _Start]) -> list[tuple[_Start, Element]]:
    """Move all that follows each cut into a body of its own. Going backwards, nothing is moved twice."""
    pieces = []
    for cut in reversed([element for element in body.iter() if element in cuts] if cuts else []):
        moved = [cut, *cut.itersiblings()]
        for ancestor in list(cut.iterancestors()):
            shell = etree.Element("body" if ancestor is body else "div")
            shell.extend(moved)
            if ancestor is body:
                pieces.append((cuts[cut], shell))
                break
            shell.tail, ancestor.tail = ancestor.tail, None
            moved = [shell, *ancestor.itersiblings()]
    return pieces[::-1]


def classify(chapters: list[SourceChapter]) -> None:
    """Give each chapter its kind and its number among those of that kind."""
    text = []
    for chapter in chapters:
        chapter.kind = chapter.parts[0].page.extra
        if not chapter.kind:
            text.append(chapter)
    first = _first_chapter(text)
    past_appendix = False
    for index, chapter in enumerate(text):
        named = _named(chapter)
        label = titles.label_kind(chapter.full_title)
        if named:
            chapter.kind = next(kind for kind, value in named.groupdict().items() if value)
        elif chapter.role in ("part", "appendix", "preface") or label in ("part", "appendix"):
            chapter.kind = chapter.role if chapter.role in ("part", "appendix", "preface") else label
        elif index < first:
            chapter.kind = "preface"
        elif chapter.role == "back" or (past_appendix and label not in ("chapter", "number")):
            chapter.kind = "appendix"
        else:
            chapter.kind = "chapter"
        past_appendix = chapter.kind == "appendix" or (past_appendix and chapter.kind != "chapter")
    for kind in ("part", "chapter", "appendix"):
        _number([chapter for chapter in text if chapter.kind == kind])


def _named(chapter: SourceChapter) -> re.Match[str] | None:
    page, body, _ = chapter.parts[0]
    return titles.HTMLBOOK_NAME.fullmatch(page.name) if body is page.body else None


def _first_chapter(chapters: list[SourceChapter]) -> int:
    """Where the front matter ends, by the best evidence that the book gives."""
    labels = [titles.label_kind(chapter.full_title) for chapter in chapters]
    numbered = [label in ("chapter", "number") for label in labels]
    for evidence in (
        numbered if sum(numbered) > 1 else [label == "chapter" for label in labels],
        [bool(_LOOSE_NAME.search(c.parts[0].page.stem)) and not _is_front(c) for c in chapters],
        [chapter.role == "chapter" for chapter in chapters],
        [not _is_front(chapter) for chapter in chapters],
    ):
        if any(evidence):
            first = evidence.index(True)
            return next((i for i in range(first) if "part" in (labels[i], chapters[i].role)), first)
    return len(chapters)


def _is_front(chapter: SourceChapter) -> bool:
    is_picture = not any(text.strip() for part in chapter.parts for text in part.body.itertext())
    return chapter.role in ("front", "preface") or bool(_FRONT_TITLE.match(chapter.title)) or is_picture


def _number(chapters: list[SourceChapter]) -> None:
    """By the numbers in the files' names or the titles where those rise through the book, or by counting."""
    number = -1
    for chapter in chapters:
        named = _named(chapter)
        own = (
            int(named[4])
            if named and not named[0].startswith("part")
            else titles.label_number(chapter.full_title)
        )
        chapter.number = number = own if own > number else max(number, 0) + 1
