"""Finds the words that a correction quotes, and writes the address by which a correction finds them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, Self

from sgb.catalog.corrections import Correction
from sgb.pdf.amend.bench import Bench, Row, View, squeezed

# An address has so many words of context on either side.
CONTEXT = 3

# In characters: a hyphen, a space, the line's end and a letter.
_REACH = 4
# An error names at most so many other pages.
_PAGES_NAMED = 5

_LOOK = "It needs a look: compare it with the print, and make it anew or remove it"
_DONE = "is already in the print; remove it"
_SOFT_BREAK = re.compile(r"\xad ?\n")
_BREAK = re.compile(r"\xad ?\n|[-‐] ?\n(?=[a-zß-ÿ])")
_JOINED = re.compile(r"[^\W_]{2}")


class CorrectionError(Exception):
    def __init__(self, correction: Correction, cause: str) -> None:
        super().__init__(
            f"the correction '{correction.action}' of \"{correction.text}\" on page {correction.page} {cause}"
        )

    def along_with(self, others: Sequence[Exception]) -> Self:
        """One error that names them all, so that an editor need not build once for each."""
        self.args = (";\n  and ".join(map(str, (self, *others))),)
        return self


class OutdatedError(CorrectionError):
    """The page is not as the correction expects it, so the PDF may be a new one."""


class Hit(NamedTuple):
    view: View
    # In the view's text.
    start: int
    end: int

    @property
    def first(self) -> Row:
        return self.view.row_at(self.start)

    @property
    def rows(self) -> list[Row]:
        return list(dict.fromkeys(map(self.view.row_at, range(self.start, self.end))))

    @property
    def edges(self) -> tuple[str, str]:
        """What stands before it in its first line, and after it in its last."""
        raw, (start, end) = self.view.raw, self.view.raw_span(self.start, self.end)
        return raw[raw.rfind("\n", 0, start) + 1 : start], raw[end : raw.find("\n", end)]

    @property
    def context(self) -> tuple[str, str]:
        """The words on either side. From the same passage only, since the order of passages may improve."""
        view, (start, end) = self.view, self.view.raw_span(self.start, self.end)
        low, high = view.extent_of(self.first.home)[0], view.extent_of(self.rows[-1].home)[1]
        return _nearest(view.raw[low:start], view.raw[end:high])

    def is_whole(self, tied: bool) -> bool:
        """Whether it starts and ends with a word. A line, or several words, may stop where one is broken."""
        raw, (start, end) = self.view.raw, self.view.raw_span(self.start, self.end)
        before, after = raw[max(start - _REACH, 0) : start + 1], raw[end - 1 : end + _REACH]
        if " " not in raw[start:end] and squeezed("".join(self.edges)):
            # A plain hyphen may be a true one, so the context decides where there is any.
            breaks = _SOFT_BREAK if tied else _BREAK
            before, after = breaks.sub("", before), breaks.sub("", after)
        before, after = before.replace("\xad", ""), after.replace("\xad", "")
        return not (_JOINED.match(before[-2:]) or _JOINED.match(after))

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
    tied = before is not None or after is not None
    return [hit for hit in _hits(view, quotation) if hit.is_whole(tied) and hit.stands_between(before, after)]


def locate(bench: Bench, pages: dict[str, int], correction: Correction) -> Hit:
    """`pages` are the indexes of the edition's pages, by their labels."""
    if (page := pages.get(correction.page.strip())) is None:
        first, *_, last = *pages, *pages
        raise CorrectionError(correction, f"matches nothing: the chapter has pages {first} to {last}")
    before, after, occurrence = correction.before, correction.after, correction.occurrence
    tied = correction.is_tied
    views = list(_views(bench.rows_on(page), printed_first=tied))
    view, hits = next(
        ((view, hits) for view in views if (hits := _matches(view, correction.text, before, after))),
        (views[0], []),
    )
    if not hits:
        raise OutdatedError(correction, _why_not(bench, pages, correction, views))
    if occurrence is None:
        if hits[1:]:
            raise CorrectionError(
                correction, f"matches {len(hits)} places; quote more, or add 'occurrence: 1' for the topmost"
            )
        return hits[0]
    # Without context, a place within a longer word has its number too.
    hits = hits if tied else _hits(view, correction.text)
    if occurrence > len(hits):
        raise OutdatedError(
            correction, f"matches nothing: the text stands there only {len(hits)} time(s). {_LOOK}"
        )
    if not hits[occurrence - 1].is_whole(tied):
        raise OutdatedError(correction, f"matches only part of a word. {_LOOK}")
    return hits[occurrence - 1]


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
        return f"matches nothing; it stands on page {', '.join(elsewhere[:_PAGES_NAMED])}"
    return f"matches nothing; quote it as printed, from one page. A new PDF may have it already. {_LOOK}"


def address(rows: Sequence[Row], row: Row, quotation: str = "", earlier: int = 0) -> dict[str, str | int]:
    """The keys that name this line, or a quotation that starts in it after `earlier` equal ones."""
    printed = [piece for piece in row.pieces if piece.state != "new"] or row.pieces
    words = "".join(piece.text for piece in printed if piece.is_word)
    quotation = quotation or " ".join(
        (words if squeezed(words) else row.line.text).replace("\xad", "").split()
    )
    for view in _views(rows, printed_first=True):
        own = [hit for hit in _hits(view, quotation) if hit.first is row]
        for hit in [hit for hit in own if hit.is_whole(tied=True)][earlier:]:
            before, after = hit.context
            found: dict[str, str | int] = {"text": quotation, "before": before, "after": after}
            alike = _matches(view, quotation, before, after)
            return found | {"occurrence": alike.index(hit) + 1} if alike[1:] else found
    # Without context, it could hit equal words in another line.
    return {"text": quotation, "before": "", "after": ""}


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


def _nearest(before: str, after: str) -> tuple[str, str]:
    words = " ".join(_words(before)[-CONTEXT:]), " ".join(_words(after)[:CONTEXT])
    return words[0] if words[0].strip(" -‐‑") else "", words[1] if words[1].strip(" -‐‑") else ""


def _words(text: str) -> list[str]:
    return text.replace("\xad\n", "").replace("\xad", "").split()
