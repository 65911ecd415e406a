"""Proposes the editions of a whole book: one for each title that the reader has found."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sgb.model import SectionKind
from sgb.pdf.analysis import Analysis
from sgb.pdf.assemble.document import authors_of, header_of, title_of
from sgb.pdf.extract.records import text_of
from sgb.pdf.propose.imprint import dois_in
from sgb.pdf.reader import vocabulary_of
from sgb.pdf.structure.records import Passage
from sgb.pdf.text.hyphenation import Joiner
from sgb.pdf.text.inlines import Setter
from sgb.pdf.wording import PART, kind_of, without_label
from sgb.roles import FURNITURE, Role

# In lines: the text with which a part may open.
LONGEST_PART = 60


class Proposal(NamedTuple):
    title: str
    kind: SectionKind
    authors: list[str]
    # In the PDF, counted from 1.
    first: int
    last: int
    printed: tuple[int, int] | None
    doi: str = ""


def propose(analysis: Analysis, language: str) -> list[Proposal]:
    """Every page from the first with text falls into one edition, so that nothing is left out unseen."""
    pages = analysis.pages
    text = [passage for passage in analysis.passages if passage.lines and passage.role not in FURNITURE]
    first = min(
        [p.page for p in text if p.role is not Role.LABEL]
        + [n for n, page in enumerate(pages) if page.scanned],
        default=0,
    )
    # The halves of a spread cannot be parted.
    titled = {
        pages[passage.page].number: passage.page
        for passage in text
        if passage.role is Role.TITLE and passage.level
    }
    starts = sorted(
        {first, *titled.values()}
        - {page for page in titled.values() if pages[page].number <= pages[first].number}
        | {first}
    )
    setter = Setter(Joiner(vocabulary_of(analysis), language), {}, {}, False)
    proposals = []
    for start, end in pairwise([*starts, len(pages)]):
        own = [passage for passage in text if start <= passage.page < end]
        header = header_of(own)
        title = title_of(header, setter)
        in_front = bool(starts[1:]) and not (header.title and header.title[0].level)
        kind = "front-matter" if in_front else _kind(title, [p for p in header.rest if p.role is Role.TITLE])
        # A book may call its chapters parts.
        kind = (
            "chapter"
            if kind == "part" and sum(len(passage.lines) for passage in own) > LONGEST_PART
            else kind
        )
        labels = pages[start].label, pages[end - 1].label
        numbered = all(map(str.isdecimal, labels)) and int(labels[0]) <= int(labels[1])
        on_opener = [
            p
            for p in analysis.passages
            if p.page == start and p.role not in (Role.BODY, Role.NOTE, Role.ENTRY)
        ]
        dois = dois_in(" ".join(text_of(passage.lines) for passage in on_opener)) if not in_front else []
        last = pages[end].number - 1 if end < len(pages) else pages[-1].number
        printed = (int(labels[0]), int(labels[1])) if numbered else None
        proposals.append(
            Proposal(
                title, kind, authors_of(header), pages[start].number, last, printed, next(iter(dois), "")
            )
        )
    # A DOI that several openers print is the book's.
    shared = Counter(proposal.doi for proposal in proposals)
    return _placed(
        [proposal._replace(doi="") if shared[proposal.doi] > 1 else proposal for proposal in proposals]
    )


def _kind(title: str, labels: Sequence[Passage]) -> SectionKind:
    if any(PART.match(text_of(label.lines)) for label in labels):
        return "part"
    kind = kind_of(title)
    return kind_of(without_label(title)) if kind == "chapter" else kind


def _placed(proposals: list[Proposal]) -> list[Proposal]:
    """Lists of abbreviations or contributors may stand before the text or after it."""
    start = next((n for n, proposal in enumerate(proposals) if proposal.kind in ("chapter", "part")), 0)
    return [
        proposal._replace(kind="front-matter")
        if position < start and proposal.kind == "back-matter"
        else proposal
        for position, proposal in enumerate(proposals)
    ]
