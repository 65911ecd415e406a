"""The smallest pages that show a rule, as a text layer would give them. Every letter is half an em wide.

In a line, *stars* set italics, _underscores_ bold, ^12^ a marker, ′14′ a plain superscript, ~2~ a subscript,
{[3]} a figure anchor and #7# a note's number. ¬ is a soft hyphen.
"""

import re
from typing import NamedTuple

from sgb import model
from sgb.catalog.corrections import Correction
from sgb.pdf.analysis import analyse
from sgb.pdf.brief import Brief
from sgb.pdf.extract.lines import read_lines
from sgb.pdf.extract.records import Bookmark, Box, Page, Printed, Tag
from sgb.pdf.reader import Reading
from sgb.pdf.styles.profile import built_in
from sgb.qa.leaves import texts_of


class Type(NamedTuple):
    font: str
    size: float
    leading: float
    colour: int = 0


SANS, SEMIBOLD = "EuclidCircularB-Regular", "EuclidCircularB-Semibold"
TITLE = Type(SEMIBOLD, 32, 36)
AUTHOR = Type(SANS, 14, 18)
H2 = Type(SEMIBOLD, 14, 18)
H3 = Type(SEMIBOLD, 9.5, 13)
LEAD = Type(SANS, 12.5, 19)
BODY = Type("Practice-Regular", 10.4, 16)
PULL = Type("Practice-Extrabold", 11, 14)
SIDEBAR_TITLE = Type(SEMIBOLD, 8.5, 12)
SIDEBAR = Type(SANS, 8.5, 12)
CAPTION = Type(SANS, 7.5, 10)
SMALL = Type(SANS, 6.5, 9)
SMALL_HEADING = Type(SEMIBOLD, 6.5, 9)

_MARKUP = re.compile(r"(\*[^*]+\*|(?<!\w)_[^_]+_(?!\w)|\^[^^]+\^|′[^′]+′|~[^~]+~|\{[^}]+\}|#\w+#)")


def _span(part, type):
    """Text, font, size, and how far it is raised."""
    font, size, *_ = type
    family, inner = font.partition("-")[0], part[1:-1]
    if not _MARKUP.fullmatch(part):
        return part, font, size, 0
    return {
        "*": (inner, "EuclidCircularB-RegularI" if font == SANS else f"{family}-Italic", size, 0),
        "_": (inner, f"{family}-Bold", size, 0),
        "^": (inner, "Practice-Bold", 0.5 * size, 0.35 * size),
        "′": (inner, font, 0.6 * size, 0.35 * size),
        "~": (inner, font, 0.6 * size, -0.2 * size),
        "{": (inner, SEMIBOLD, 7, 0),
        "#": (inner + "\t", "Practice-Bold", 5.5, 0),
    }[part[0]]


class Sheet:
    def __init__(self, width=510, height=695):
        self.width, self.height = width, height
        self.printed, self.images, self.paths, self.tags = [], [], [], []
        self.y = 70

    def put(self, text, x=57, y=None, type=BODY, right=None, turned=False):
        """One line. With `right` it is justified to that margin."""
        y = self.y if y is None else y
        spans, start = [], x
        for part in filter(None, _MARKUP.split(text.replace("¬", "\xad"))):
            content, font, size, rise = _span(part, type)
            end = x + 0.5 * size * len(content)
            box = (x, y - size, end, y)
            spans.append(
                {
                    "text": content,
                    "font": font,
                    "size": size,
                    "flags": 0,
                    "color": type.colour,
                    "origin": (x, y - rise),
                    "bbox": box,
                }
            )
            x = end
        box = (start, y - type.size, right or x, y)
        self.printed.append({"spans": spans, "bbox": box, "dir": (0, 1) if turned else (1, 0)})
        self.y = y + type.leading
        return self

    def flow(self, *lines, x=57, y=None, type=BODY, indent=28, right=None):
        """Lines below each other. Each > before one sets it in by `indent`, and an empty one is a gap."""
        self.y = self.y if y is None else y
        for line in lines:
            if text := line.lstrip(">"):
                full = right and 0.5 * type.size * len(text) > 0.7 * (right - x)
                self.put(text, x + indent * (len(line) - len(text)), type=type, right=right if full else None)
            else:
                self.y += type.leading
        return self

    def gap(self, points=20):
        self.y += points
        return self

    def image(self, *box):
        self.images.append(Box(*box))
        return self

    def path(self, *box):
        self.paths.append(Box(*box))
        return self

    def tag(self, name, *box):
        self.tags.append(Tag(name, Box(*box)))
        return self

    def folio(self, number, head="Eine Stadt am Fluss"):
        y, small = self.y, Type(SANS, 7, 9)
        self.put(str(number), 28, 672, small).put(head, 113, 672, small).y = y
        return self

    def page(self, index):
        lines = read_lines(self.printed, index)
        drawn = tuple(self.images), tuple(self.paths)
        return Page(index + 1, self.width, self.height, lines, *drawn, tags=tuple(self.tags))


def pages_of(*sheets):
    return [sheet.page(index) for index, sheet in enumerate(sheets)]


class Result:
    def __init__(self, reading):
        self.reading, self.document = reading, reading.document
        self.findings = reading.findings(texts_of(self.document))
        self.pages = reading.printed_pages()
        self.lines = [line for page in self.pages for line in page.lines]
        self.codes = [finding.code for finding in self.findings if finding.code != "profile-inferred"]
        self.dropped = [(role, text) for _, role, kept, text in reading.fates() if not kept]
        self.outline = outline(self.document.blocks)
        self.notes = [f"{note.label} {' ¶ '.join(outline(note.blocks))}" for note in self.document.notes]


def analysed(*sheets, profile=built_in, bookmarks=(), **about):
    """A bookmark is its level, its title and its page's index. `profile=None` infers the roles."""
    printed = Printed(tuple(pages_of(*sheets)), tuple(Bookmark(*mark) for mark in bookmarks), **about)
    return analyse(printed, built_in() if profile is built_in else profile)


def read(*sheets, profile=built_in, corrections=(), bookmarks=(), title="", **brief):
    """Reads the sheets, and makes sure that no letter is lost."""
    corrections = tuple(Correction(**{"page": "1", **correction}) for correction in corrections)
    analysis = analysed(*sheets, profile=profile, bookmarks=bookmarks, title=title)
    result = Result(Reading(analysis, Brief(corrections=corrections, **brief)))
    assert "text-lost" not in result.codes, result.findings
    return result


def outline(blocks, marks=False):
    """Blocks in short: a paragraph is its text, and a block that holds others is a tuple."""
    return [found for block in blocks if (found := _block(block, marks))]


def _block(block, marks):
    match block:
        case model.Paragraph(content, kind):
            return (f"{kind}: " if kind in ("lead", "byline") else "") + written(content, marks)
        case model.Heading():
            return f"h{block.level}: {written(block.content, marks)}"
        case model.Aside() | model.Quote():
            return (type(block).__name__.lower(), *outline(block.blocks, marks))
        case model.ItemList():
            return (block.kind, *(part for item in block.items for part in outline(item, marks)))
        case model.Figure():
            return (
                "figure",
                "".join(image.labels or image.alt for image in block.images),
                written(block.caption, marks),
            )
        case model.Table():
            rows = ([" ".join(outline(cell.blocks)) for cell in row] for row in block.rows)
            return ("table", written(block.caption, marks), *rows)


def written(content, marks=False):
    """Inlines in the markup of a line. A link is <text|target> and, if asked for, a page mark is [[12]]."""
    parts = []
    for inline in content:
        match inline:
            case str():
                parts.append(inline)
            case model.Styled(style, inner):
                sign = {"em": "*", "strong": "_", "sup": "′", "sub": "~", "del": "⁻", "small-caps": "°"}[
                    style
                ]
                parts.append(sign + written(inner) + sign)
            case model.Marker(label, note):
                parts.append(f"^{label}^" if note == f"fn{label}" else f"^{label}>{note}^")
            case model.Link(target, inner):
                parts.append(f"<{written(inner)}|{target}>")
            case model.PageMark(label):
                parts.append(f"[[{label}]]" if marks else "")
    return "".join(parts)
