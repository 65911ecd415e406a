"""Reads a whole PDF into `Printed`. Several processes may share its pages."""

import multiprocessing
from bisect import bisect
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from pathlib import Path

import msgspec
import pymupdf
from msgspec.structs import replace

from sgb.errors import InputError
from sgb.pdf.extract.file import opened
from sgb.pdf.extract.page import PageReader
from sgb.pdf.extract.records import Bookmark, Page, Printed
from sgb.pdf.extract.signs import clean
from sgb.pdf.extract.spreads import split_spreads
from sgb.pdf.extract.tags import Structure, structure_of

# A process is worth starting for so many pages.
PAGES_A_PROCESS = 40
# In pages: how much of an edition shows which one it is.
OPENING = 2


def extract(path: Path, jobs: int = 1) -> Printed:
    """`jobs` is the number of processes that may share the pages of a long file."""
    with opened(path) as document:
        pages = _read(path, document, max(min(jobs, document.page_count // PAGES_A_PROCESS), 1))
        if not any(page.lines for page in pages):
            raise InputError(path, "has no text layer; if it is a scan, it needs OCR first")
        labels = _labels(document)
        pages = split_spreads([replace(page, label=label) for page, label in zip(pages, labels, strict=True)])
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


def opening_text(path: Path, first: int) -> str:
    """What the first pages show, from the page with this number on."""
    with opened(path) as document:
        indexes = range(document.page_count)[first - 1 :][:OPENING]
        pages = PageReader(path, document, Structure({}, set())).read(indexes)
    return " ".join(line.text for page in pages for line in page.lines)


def _labels(document: pymupdf.Document) -> list[str]:
    """`Page.get_label` would read all rules again for each page."""
    rules = []
    # A book can be read without labels that make no sense.
    with suppress(ValueError):
        rules = sorted(document.get_page_labels(), key=lambda rule: rule["startpage"])
    starts, labels = [rule["startpage"] for rule in rules], [""] * document.page_count
    for index in range(max(starts[0], 0), len(labels)) if rules else ():
        rule = rules[bisect(starts, index) - 1]
        style = rule.get("style", "")
        # PyMuPDF counts letters from 0.
        number = index - rule["startpage"] + rule["firstpagenum"] - (style in ("a", "A"))
        labels[index] = clean(pymupdf.utils.construct_label(style, rule["prefix"], number))
    return labels


def _read(path: Path, document: pymupdf.Document, jobs: int) -> list[Page]:
    """A pool's processes would wait for ever once this one is killed. These end with their pipe."""
    own, *others = (range(start, document.page_count, jobs) for start in range(jobs))
    structure = structure_of(document)
    with ExitStack() as stack:
        pipes = []
        for share in others:
            context = multiprocessing.get_context("fork")
            ours, theirs = context.Pipe(duplex=False)
            process = context.Process(target=_send, args=(path, structure, share, theirs, ours))
            process.start()
            theirs.close()
            stack.callback(process.join)
            stack.callback(process.kill)
            pipes.append((stack.enter_context(ours), share))
        reader = PageReader(path, document, structure)
        pages = reader.read(own)
        for pipe, share in pipes:
            try:
                pages += msgspec.msgpack.decode(pipe.recv_bytes(), type=list[Page])
            except (EOFError, OSError):
                # It has failed. Reading its pages here shows why.
                pages += reader.read(share)
    return sorted(pages, key=lambda page: page.number)


def _send(path: Path, structure: Structure, indexes: range, pipe: Connection, other_end: Connection) -> None:
    other_end.close()
    with suppress(InputError, BrokenPipeError), opened(path) as document:
        # Pickling the pages would take as long as reading them.
        pipe.send_bytes(msgspec.msgpack.encode(PageReader(path, document, structure).read(indexes)))
