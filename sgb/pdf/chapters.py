"""Proposes the chapters of a whole book in one PDF: from its bookmarks, or from its chapter openers."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sgb.pdf import furniture, pieces, textlayer
from sgb.pdf.page import Line, Page, body_type
from sgb.roles import Role


class Proposal(NamedTuple):
    title: str
    # In the PDF, counted from 1.
    first: int
    last: int
    printed: tuple[int, int] | None


def propose(pdf: Path) -> list[Proposal]:
    """Every page falls into one chapter, so that nothing is left out unseen."""
    with textlayer.opened(pdf) as layer:
        pages, bookmarks = layer.pages(), layer.bookmarks
    furniture.number_pages(pages, furniture.find_furniture(pages), None)
    starts = from_bookmarks(bookmarks, len(pages)) or from_openers(pages)
    starts.setdefault(1, "Front matter" if starts else pdf.stem)
    firsts = sorted(starts)
    proposals = []
    for first, following in zip(firsts, [*firsts[1:], len(pages) + 1], strict=True):
        labels = pages[first - 1].label, pages[following - 2].label
        numbered = all(map(str.isdecimal, labels)) and int(labels[0]) <= int(labels[1])
        printed = (int(labels[0]), int(labels[1])) if numbered else None
        proposals.append(Proposal(starts[first], first, following - 1, printed))
    return proposals


def from_bookmarks(bookmarks: Sequence[tuple[int, str, int]], count: int) -> dict[int, str]:
    """The highest level that parts the book. One bookmark above it all is only its title."""
    for level in (1, 2):
        found = {
            page: title.strip()
            for depth, title, page in reversed(bookmarks)
            if depth <= level and 0 < page <= count
        }
        if len(found) > 2 or (len(found) > 1 and level == 2):
            return found
    return {}


def from_openers(pages: Sequence[Page]) -> dict[int, str]:
    """Chapters open at the top of a page, in a large type that stands nowhere else on it."""
    size = body_type(line for page in pages for line in page.lines)[1]
    openers: dict[int, dict[int, str]] = defaultdict(dict)
    for page in pages:
        lines = pieces.rejoin([line for line in page.lines if line.role is Role.BODY and line.upright])
        largest = max((line.size for line in lines if any(map(str.isalpha, line.text))), default=0)
        title = [line for line in lines if line.size == largest]
        if (
            largest > 1.25 * size
            and len(title) < 6
            and lines.index(title[0]) < 4
            and title[0].y < page.height / 2
        ):
            openers[round(largest)][page.number] = _title(title)
    # Sections may start a page too, but then in smaller type; the title page's is larger, but rare.
    often = max(map(len, openers.values()), default=0)
    chosen = max((size for size in openers if len(openers[size]) > max(1, often / 6)), default=0)
    # A long title may be set somewhat smaller.
    alike = [
        size
        for size in openers
        if size == chosen or (0.75 * chosen < size < chosen and len(openers[size]) < 3)
    ]
    return {page: title for size in alike for page, title in openers[size].items()}


def _title(lines: list[Line]) -> str:
    text = "\n".join(line.words.strip() for line in lines)
    return " ".join(text.replace("\xad\n", "").replace("\xad", "").replace("-\n", "-").split())
