"""Which pages have been proofread. A mark holds a checksum of the page's text, and lapses with it."""

import hashlib
import json
from collections import defaultdict
from itertools import groupby
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, ValidationError

from sgb import files
from sgb.catalog import schema
from sgb.errors import InputError
from sgb.qa.reading import parse, passages_of
from sgb.qa.stored import Report
from sgb.review.pages import mark_first_page, mark_footnotes

# In the volume's folder, so that it is committed and other editors see it.
PROGRESS = "proofread.json"


class _Progress(schema.Record):
    format: Annotated[int, AfterValidator(schema.known_format)]
    # By the chapter's name, then by the printed page.
    chapters: dict[str, dict[str, str]]


def marks(folder: Path) -> dict[str, dict[str, str]]:
    path = folder / PROGRESS
    try:
        return _Progress.model_validate_json(path.read_bytes()).chapters if path.exists() else {}
    except ValidationError:
        raise InputError(path, "damaged, or written by a later release of sgb; mend or delete it") from None


def mark(folder: Path, stem: str, page: str, checksum: str | None) -> None:
    """Notes that a page with this text was proofread. None takes the mark away."""
    with files.locked(folder):
        chapters = marks(folder)
        pages = chapters.setdefault(stem, {})
        pages.pop(page, None)
        if checksum is not None:
            pages[page] = checksum
        # A line for each page, in order, so that Git can merge the work of two editors.
        ordered = {
            name: dict(sorted(marked.items(), key=lambda item: (len(item[0]), item[0])))
            for name, marked in sorted(chapters.items())
            if marked
        }
        content = json.dumps({"format": 1, "chapters": ordered}, ensure_ascii=False, indent=2)
        files.write({folder / PROGRESS: f"{content}\n".encode()})


def checksums(edition: bytes, report: Report) -> defaultdict[str, str]:
    """For each printed page, the checksum of its words with their roles and styles. Empty without text."""
    root = parse(edition)
    mark_first_page(root)
    mark_footnotes(root, report.note_pages)
    texts: defaultdict[str, list[object]] = defaultdict(list)
    for page in report.pages[:1]:
        texts[page] += [report.title, report.authors]
    for passage in passages_of(root):
        for page, runs in groupby(passage.runs, lambda run: run.page):
            # Links come and go with the other chapters.
            alike = groupby(runs, lambda run: [style for style in run.style if not style.startswith("link ")])
            texts[page] += [
                passage.kind,
                *((style, "".join(run.text for run in same)) for style, same in alike),
            ]
    sums = {page: hashlib.sha256(json.dumps(text).encode()).hexdigest()[:12] for page, text in texts.items()}
    return defaultdict(str, sums)


def proofread(marked: dict[str, str], edition: bytes, report: Report) -> list[str]:
    """Those of a chapter's marked pages whose text is still the same."""
    now = checksums(edition, report)
    return [page for page, checksum in marked.items() if now[page] == checksum]
