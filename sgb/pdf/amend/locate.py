"""Finds the words that a correction quotes, and writes the address by which a correction finds them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from sgb.corrections import Correction
from sgb.pdf.amend.bench import Bench, Row, View, squeezed

# An address has so many words of context on either side.
CONTEXT = 3

_LOOK = "It needs a look: compare it with the print, and make it anew or remove it"
_DONE = "is already in the print; remove it"
_WORD_BEFORE, _WORD_AFTER = re.compile(r"\w\xad?$"), re.compile(r"\xad?\w")


class CorrectionError(Exception):
    def __init__(self, correction: Correction, cause: str) -> None:
        super().__init__(
            f"the correction '{correction.action}' of \"{correction.text}\" on page {correction.page} {cause}"
        )


class Hit(NamedTuple):
    view: View
    # In the view's text.
    start: int
    end: int

    @property
    def rows(self) -> list[Row]:
        return list(dict.fromkeys(map(self.view.row_at, range(self.start, self.end))))

    @property
    def edges(self) -> tuple[str, str]:
        """What stands before it in its first line, and after it in its last."""
        raw, (start, end) = self.view.raw, self.view.raw_span(self.start, self.end)
        return raw[raw.rfind("\n", 0, start) + 1 : start], raw[end : raw.find("\n", end)]

    @property
    def is_whole(self) -> bool:
        """Whether it starts and ends with a word. A quotation of several words may stop where a line breaks one."""
        raw, (start, end) = self.view.raw, self.view.raw_span(self.start, self.end)
        before, after = raw[max(start - 3, 0) : start], raw[end : end + 3]
        if " " not in raw[start:end]:
            before, after = before.replace("\xad\n", ""), after.replace("\xad\n", "")
        inside = raw[start].isalnum() and _WORD_BEFORE.search(before.replace("\n", " "))
        return not inside and not (raw[end - 1].isalnum() and _WORD_AFTER.match(after))

    def stands_between(self, before: str | None, after: str | None) -> bool:
        """Context that is empty says that the line starts or ends here."""
        text, (head, tail) = self.view.text, self.edges
        opens = before is None or (
            text.endswith(squeezed(before), 0, self.start) if before else not squeezed(head)
        )
        return opens and (
            after is None or (text.startswith(squeezed(after), self.end) if after else not squeezed(tail))
        )


def _views(rows: Sequence[Row], printed_first: bool) -> Iterator[View]:
    changed = any(piece.state != "printed" for row in rows for piece in row.pieces)
    for printed in (printed_first, not printed_first) if changed else (True,):
        yield View(rows, printed, markers=False)
        yield View(rows, printed, markers=True)


def _hits(view: View, quotation: str) -> list[Hit]:
    return [Hit(view, start, start + len(squeezed(quotation))) for start in view.starts(quotation)]


def _matches(view: View, quotation: str, before: str | None, after: str | None) -> list[Hit]:
    return [hit for hit in _hits(view, quotation) if hit.is_whole and hit.stands_between(before, after)]


def locate(bench: Bench, pages: dict[str, int], correction: Correction) -> Hit:
    """`pages` are the indexes of the edition's pages, by their labels."""
    if (page := pages.get(correction.page.strip())) is None:
        first, *_, last = *pages, *pages
        raise CorrectionError(correction, f"matches nothing: the chapter has pages {first} to {last}")
    before, after, occurrence = correction.before, correction.after, correction.occurrence
    tied = before is not None or after is not None
    views = list(_views(bench.rows_on(page), printed_first=tied))
    view, hits = next(
        ((view, hits) for view in views if (hits := _matches(view, correction.text, before, after))),
        (views[0], []),
    )
    if not hits:
        raise CorrectionError(correction, _why_not(bench, pages, correction, views))
    if occurrence is None:
        if hits[1:]:
            raise CorrectionError(
                correction, f"matches {len(hits)} places; quote more, or add 'occurrence: 1' for the topmost"
            )
        return hits[0]
    # Without context, a place within a longer word has its number too.
    hits = hits if tied else _hits(view, correction.text)
    if not tied and _has_lost_its_place(correction, hits, views[-2]):
        raise CorrectionError(
            correction, f'may be in the print already, since "{correction.by}" stands at that place. {_LOOK}'
        )
    if occurrence > len(hits):
        raise CorrectionError(
            correction, f"matches nothing: the text stands there only {len(hits)} time(s). {_LOOK}"
        )
    if not hits[occurrence - 1].is_whole:
        raise CorrectionError(correction, f"matches only part of a word. {_LOOK}")
    return hits[occurrence - 1]


def _has_lost_its_place(correction: Correction, hits: Sequence[Hit], printed: View) -> bool:
    """Whether the new words are printed where the count would have reached the old ones."""
    mended = {printed.place(hit.start)[:2]: hit for hit in _matches(printed, correction.by or "", None, None)}
    old = [hit.view.place(hit.start)[:2] for hit in hits]
    if squeezed(correction.by or "") in squeezed(correction.text):
        return False
    places = sorted([*old, *(place for place in mended if place not in old)])
    return any(place not in old for place in places[(correction.occurrence or 1) - 1 :][:1])


def _why_not(bench: Bench, pages: dict[str, int], correction: Correction, views: Sequence[View]) -> str:
    text, before, after = correction.text, correction.before, correction.after
    if correction.action == "replace" and any(
        _matches(view, correction.by or "", before, after) for view in views
    ):
        return _DONE
    gone = correction.action == "drop" or correction.by == ""
    if gone and before and after and any(view.starts(before + after) for view in views):
        return _DONE
    if any(_matches(view, text, None, None) for view in views):
        return f'no longer stands between "{before or ""}" and "{after or ""}". {_LOOK}'
    if any(view.starts(text) for view in views):
        return f"matches only part of a word. {_LOOK}"
    elsewhere = [
        label
        for label, page in pages.items()
        if any(view.starts(text) for view in _views(bench.rows_on(page), True))
    ]
    if elsewhere:
        return f"matches nothing; it stands on page {', '.join(elsewhere[:5])}"
    return f"matches nothing; quote it as printed, from one page. If the PDF is new, it may be in the print already. {_LOOK}"


def address(rows: Sequence[Row], row: Row, quotation: str = "", earlier: int = 0) -> dict[str, str | int]:
    """What a correction must say to mean this line, or a quotation that starts in it after `earlier` equal ones."""
    printed = [piece for piece in row.pieces if piece.state != "new"] or row.pieces
    words = "".join(piece.text for piece in printed if piece.is_word)
    quotation = quotation or " ".join(
        (words if squeezed(words) else row.line.text).replace("\xad", "").split()
    )
    for view in _views(rows, printed_first=True):
        own = [hit for hit in _hits(view, quotation) if view.row_at(hit.start) is row]
        for hit in [hit for hit in own if hit.is_whole][earlier:]:
            before, after = _context(hit)
            found: dict[str, str | int] = {"text": quotation, "before": before, "after": after}
            alike = _matches(view, quotation, before, after)
            return found | {"occurrence": alike.index(hit) + 1} if alike[1:] else found
    return {"text": quotation}


def addresses(rows: Sequence[Row]) -> Iterator[tuple[Row, dict[str, str | int]]]:
    """The `address` of each line of a page. Most are plain from the lines next to them, with no search."""
    texts = ["".join([p.text for p in row.pieces if p.state != "new" and p.is_word]) for row in rows]
    bare = dict(zip(rows, map(squeezed, texts), strict=True))
    page = "".join(bare.values())
    for _, own in groupby(zip(rows, texts, strict=True), lambda pair: pair[0].home):
        passage = [(row, text) for row, text in own if bare[row]]
        around = ["", *(text for _, text in passage), ""]
        for (row, text), above, below in zip(passage, around, around[2:], strict=False):
            before, after = _nearest(above, below)
            if page.count(bare[row]) == 1 or page.count(squeezed(before + text + after)) == 1:
                yield row, {"text": " ".join(_words(text)), "before": before, "after": after}
            else:
                yield row, address(rows, row)
    yield from ((row, address(rows, row)) for row in rows if not bare[row])


def _context(hit: Hit) -> tuple[str, str]:
    """From the same passage only, since the order of passages is our own work and may improve."""
    view, (start, end) = hit.view, hit.view.raw_span(hit.start, hit.end)
    low, high = (
        view.extent_of(view.row_at(hit.start).home)[0],
        view.extent_of(view.row_at(hit.end - 1).home)[1],
    )
    return _nearest(view.raw[low:start], view.raw[end:high])


def _nearest(before: str, after: str) -> tuple[str, str]:
    words = " ".join(_words(before)[-CONTEXT:]), " ".join(_words(after)[:CONTEXT])
    return words[0] if words[0].strip(" -‐‑") else "", words[1] if words[1].strip(" -‐‑") else ""


def _words(text: str) -> list[str]:
    return text.replace("\xad\n", "").replace("\xad", "").split()
