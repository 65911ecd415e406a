"""Reads a whole PDF, page by page, into `Printed`."""

import math
import multiprocessing
import re
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from pathlib import Path

import msgspec
import pymupdf
from msgspec.structs import replace

from sgb.errors import InputError
from sgb.pdf.extract import glyphs, visibility
from sgb.pdf.extract.content import Content, Raw
from sgb.pdf.extract.damage import Damage
from sgb.pdf.extract.file import opened
from sgb.pdf.extract.fonts import Fonts
from sgb.pdf.extract.lines import clean, is_odd, read_lines
from sgb.pdf.extract.pictures import looks_like_text
from sgb.pdf.extract.records import Bookmark, Box, Hidden, Line, Page, Printed, letters
from sgb.pdf.extract.spreads import split_spreads
from sgb.pdf.extract.tags import descriptions_of
from sgb.pdf.tolerances import MOST, THICKEST_RULE

LINES_A_PAGE_LIMIT = 20_000
# A process is worth starting for so many pages.
PAGES_A_PROCESS = 40
# A page is read turned if at least so many of its lines are, and a scan has no more lines than this.
FEW_LINES = 8
# The ids of hidden lines start here on each page.
_FIRST_HIDDEN = 2 * LINES_A_PAGE_LIMIT

_CLIP = re.compile(rb"W\*?\s+n")
_WEB = re.compile(r"https?://\w|mailto:\w", re.I)
_COMMENTS = (pymupdf.mupdf.PDF_ANNOT_TEXT, pymupdf.mupdf.PDF_ANNOT_POPUP, pymupdf.mupdf.PDF_ANNOT_LINK)


def extract(path: Path, jobs: int = 1) -> Printed:
    """`jobs` is the number of processes that may share the pages of a long file."""
    with opened(path) as document:
        count = document.page_count
        jobs = max(min(jobs, count // PAGES_A_PROCESS), 1)
        pages = (
            _in_processes(path, document, jobs) if jobs > 1 else _Reader(path, document).read(range(count))
        )
        if not any(page.lines for page in pages):
            raise InputError(path, "has no text layer; if it is a scan, it needs OCR first")
        labels, described = _labels(document), descriptions_of(document)
        pages = split_spreads(
            [
                replace(page, label=labels[n], descriptions=described.get(n, ()))
                for n, page in enumerate(pages)
            ]
        )
        index = {page.number: position for position, page in reversed(list(enumerate(pages)))}
        bookmarks = tuple(
            Bookmark(level, " ".join(clean(title).split()), index[number])
            for level, title, number in document.get_toc()
            if number in index
        )
        about = document.metadata or {}
        kind, language = document.xref_get_key(document.pdf_catalog(), "Lang")
        title, author = (clean(about.get(key) or "") for key in ("title", "author"))
    return Printed(tuple(pages), bookmarks, title, author, language if kind == "string" else "")


def _labels(document: pymupdf.Document) -> list[str]:
    has_labels = bool(document.get_page_labels())
    return [page.get_label() for page in document.pages()] if has_labels else [""] * document.page_count


def opening_text(path: Path, first: int) -> str:
    """What two pages show, from the page with this number on."""
    with opened(path) as document:
        pages = _Reader(path, document).read(range(first - 1, min(first + 1, document.page_count)))
    return " ".join(line.text for page in pages for line in page.lines)


def _in_processes(path: Path, document: pymupdf.Document, jobs: int) -> list[Page]:
    """A pool's processes would wait for ever once this one is killed. These end with their pipe."""
    shares = [range(start, document.page_count, jobs) for start in range(jobs)]
    context = multiprocessing.get_context("fork")
    with ExitStack() as stack:
        pipes = []
        for share in shares[1:]:
            ours, theirs = context.Pipe(duplex=False)
            process = context.Process(target=_send, args=(path, share, theirs, ours))
            process.start()
            theirs.close()
            stack.callback(process.join)
            stack.callback(process.kill)
            pipes.append((stack.enter_context(ours), share))
        reader = _Reader(path, document)
        pages = reader.read(shares[0])
        for pipe, share in pipes:
            try:
                pages += msgspec.msgpack.decode(pipe.recv_bytes(), type=list[Page])
            except EOFError:
                # It has failed. Reading its pages here shows why.
                pages += reader.read(share)
    return sorted(pages, key=lambda page: page.number)


def _send(path: Path, indexes: range, pipe: Connection, other_end: Connection) -> None:
    other_end.close()
    with suppress(InputError, BrokenPipeError), opened(path) as document:
        # Pickling the pages would take as long as reading them.
        pipe.send_bytes(msgspec.msgpack.encode(_Reader(path, document).read(indexes)))


class _Reader:
    def __init__(self, path: Path, document: pymupdf.Document) -> None:
        self._path, self._document = path, document
        self._fonts, self._damage = Fonts(document), Damage(document)
        self._tagged, self._layered = (
            document.xref_get_key(document.pdf_catalog(), key)[0] != "null"
            for key in ("StructTreeRoot", "OCProperties")
        )

    def read(self, indexes: range) -> list[Page]:
        return [self._page(index) for index in indexes]

    def _page(self, index: int) -> Page:
        page = self._document.load_page(index)
        self._fonts.mend(page)
        pymupdf.TOOLS.reset_mupdf_warnings()
        area = _trimmed(page)
        content = Content(page, pymupdf.Matrix(1, 0, 0, 1, -area.x0, -area.y0))
        if self._damage.loses_text(pymupdf.TOOLS.mupdf_warnings()):
            raise InputError(self._path, f"page {index + 1} is damaged, so some of its text would be lost")
        if len(content.lines) > LINES_A_PAGE_LIMIT:
            raise InputError(self._path, f"page {index + 1} has more than {LINES_A_PAGE_LIMIT} lines")
        if turn := _sideways(content.lines):
            # A landscape table on an upright page.
            area *= pymupdf.Matrix(turn)
            content = Content(page, pymupdf.Matrix(turn) * pymupdf.Matrix(1, 0, 0, 1, -area.x0, -area.y0))
        annotated = self._document.xref_get_key(page.xref, "Annots")[0] != "null"
        links = _links(content) if annotated else []
        lines, hidden = _shown(content, index, links, annotated)
        hidden += self._clipped(content)
        images = tuple(image.box for image in content.images)
        large = any(box.width * box.height > visibility.SCAN * area.width * area.height for box in images)
        return Page(
            index + 1,
            area.width,
            area.height,
            lines,
            images,
            tuple([path.box for path in content.paths]),
            tuple(
                (reason, line)
                for number, (reason, raw) in enumerate(hidden)
                for line in read_lines([raw], index, first=_FIRST_HIDDEN + number)
            ),
            tuple(dict.fromkeys(url for _, url in links)),
            content.tags() if self._tagged else (),
            turn=turn,
            origin=(area.x0, area.y0),
            scanned=large and len(lines) < FEW_LINES and looks_like_text(page),
        )

    def _clipped(self, content: Content) -> list[tuple[Hidden, Raw]]:
        """The lines that MuPDF has left out. They are looked for only to be counted."""
        page = content.page
        if not self._layered:
            stream = page.read_contents()
            # Many programs clip each page to its own edges before they start.
            clips = _CLIP.search(stream, max(stream.find(b"BT"), 0)) or len(_CLIP.findall(stream)) > 1
            if not (clips or (b"Do" in stream and page.get_xobjects())):
                return []
        if not (everything := content.unclipped(all_layers=self._layered)):
            return []
        shown = letters("".join(_text(line) for line in content.lines))
        clipped = {_text(line) for line in content.unclipped(all_layers=False)} if self._layered else None
        return [
            ("clipped" if clipped is None or _text(line) in clipped else "hidden-layer", line)
            for line in everything
            if letters(_text(line)) not in shown
        ]


def _text(line: Raw) -> str:
    return "".join([span["text"] for span in line["spans"]])


def _trimmed(page: pymupdf.Page) -> pymupdf.Rect:
    """The page without the margin that holds print marks."""
    whole = page.rect
    box = pymupdf.mupdf.fz_bound_page_box(page.this, pymupdf.mupdf.FZ_TRIM_BOX)
    fits = (box.x1 - box.x0) * (box.y1 - box.y0) > whole.width * whole.height / 2
    inside = box.x0 > 0 or box.y0 > 0
    area: pymupdf.Rect = pymupdf.Rect(box.x0, box.y0, box.x1, box.y1) & whole if fits and inside else whole
    return area


def _sideways(lines: Sequence[Raw]) -> int:
    """The quarter turn that makes most of a page's text upright, or 0."""
    turned = [line["dir"] for line in lines if line["dir"][0] < 0.1]
    if not turned or len(turned) < min(FEW_LINES, len(lines) / 2):
        return 0
    weight = sum(len(_text(line)) for line in lines if line["dir"][0] < 0.1)
    if weight < max(MOST * sum(len(_text(line)) for line in lines), FEW_LINES**2):
        return 0
    x, y = max(sorted(set(turned)), key=turned.count)
    return round(math.degrees(math.atan2(-y, x)) / 90) * 90 % 360


def _links(content: Content) -> list[tuple[Box, str]]:
    links, link = [], pymupdf.mupdf.fz_load_links(content.page.this)
    while link.m_internal:
        if _WEB.match(url := link.uri()):
            box = link.rect()
            links.append(
                (Box(*pymupdf.Rect(box.x0, box.y0, box.x1, box.y1) * content.matrix), clean(url).strip())
            )
        link = link.next()
    return links


def _shown(
    content: Content, index: int, links: list[tuple[Box, str]], annotated: bool
) -> tuple[tuple[Line, ...], list[tuple[Hidden, Raw]]]:
    """The lines that the page shows, and those that it hides."""
    page, raws = content.page, content.lines
    marks = [
        (mark.type[0], Box(*mark.rect * page.rotation_matrix * content.matrix))
        for mark in (page.annots() if annotated and page.first_annot else ())
        if mark.type[0] not in _COMMENTS
    ]
    whole = "\n".join([_text(line) for line in raws])
    thin = [path.box for path in content.paths if path.box.height < THICKEST_RULE < path.box.width]
    strokes = _strokes(thin, raws)
    # A printed address is linked from its own letters.
    printed = letters(whole) if links else ""
    links = [(box, url) for box, url in links if letters(url.partition(":")[2])[-20:] not in printed]
    suspects = visibility.suspects_of(content, [box for _, box in marks])
    parted = visibility.part(content, suspects) if suspects else {}
    if parted or strokes or links or glyphs.is_suspect(whole):
        shown = [
            part
            for n, line in enumerate(content.glyphs)
            for part in (parted[n][0] if n in parted else (line,))
        ]
        raws = [glyphs.mended(line, strokes, links) for line in shown]
    hidden = [(suspects[position], line) for position, (_, lines) in parted.items() for line in lines]
    return read_lines(raws, index, is_odd(whole.replace("\n", ""))), hidden


def _strokes(thin: list[Box], lines: Sequence[Raw]) -> list[Box]:
    """The strokes that strike words out. Among hundreds, one would do so by chance."""
    if len(thin) > len(lines):
        return []
    return [stroke for stroke in thin if any(glyphs.strikes(stroke, line) for line in lines)]
