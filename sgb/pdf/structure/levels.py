"""Gives each heading its level: by the profile, the bookmarks, its number, and how its type ranks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from sgb.pdf.classify.cases import shade_of
from sgb.pdf.classify.headings import WRAPPED
from sgb.pdf.classify.openers import OPENS
from sgb.pdf.classify.verdict import Casting
from sgb.pdf.extract.lines import family
from sgb.pdf.extract.records import BOLD, ITALIC, SMALL_CAPS, text_of
from sgb.pdf.layout.numbers import Numbering, numbering_of
from sgb.pdf.tolerances import LARGER, LONG_LINE, same_size
from sgb.pdf.wording import kind_of
from sgb.roles import HEADING_LEVELS, Role

HIGHEST, DEEPEST = 2, 6
# In letters.
LONGEST_ACRONYM = 9
# In points of size: how much weightier a heading is for being set so.
FOR_CAPITALS, FOR_BOLD, FOR_ITALICS, FOR_CENTRED, FOR_RUN_IN = 4, 4, -2, 2, -10

# The letters that are roman numbers too, with their place in the alphabet.
_AS_LETTER = {1: 9, 5: 22, 10: 24}


class _Type(NamedTuple):
    family: str
    size: float
    face: int
    colour: tuple[int, ...]
    capitals: bool
    run_in: bool
    centred: bool

    @property
    def weight(self) -> float:
        face = FOR_BOLD * bool(self.face & BOLD) + FOR_ITALICS * bool(self.face & ITALIC)
        place = FOR_CENTRED * self.centred + FOR_RUN_IN * self.run_in
        return self.size + face + FOR_CAPITALS * self.capitals + place


@dataclass(slots=True)
class _Heading:
    casting: Casting
    text: str
    type: _Type
    numbering: Numbering | None
    # The level of its bookmark, or 0.
    bookmark: int
    # It stands directly below the heading before it.
    stacked: bool

    @property
    def kind(self) -> tuple[_Type, str]:
        return self.type, self.numbering.scheme if self.numbering else ""


def levels_of(main: Sequence[Casting]) -> dict[Casting, int]:
    """The title of a chapter has level 1, and that of the file 0."""
    levels: dict[Casting, int] = {}
    chapters: list[list[_Heading]] = [[]]
    # The later blocks of a heading, each with its first.
    rests: dict[Casting, Casting] = {}
    for before, casting in zip([None, *main], main, strict=False):
        above = before if before and before.role is Role.HEADING else None
        if casting.role is Role.TITLE:
            levels[casting] = int(OPENS.phrase in casting.verdict.evidence or casting.typed is Role.TITLE)
            chapters.append([])
        elif casting.role is not Role.HEADING:
            continue
        elif above and _is_rest(casting, above):
            rests[casting] = rests.get(above, above)
        elif casting.typed in HEADING_LEVELS:
            numbering = numbering_of(text_of(casting.block.lines))
            depth = HIGHEST + numbering.scheme.count(".") if numbering else HIGHEST
            levels[casting] = min(max(HEADING_LEVELS[casting.typed], depth), DEEPEST)
        else:
            chapters[-1].append(_heading(casting, above is not None))
    ranking = _Ranking(chapters)
    for chapter in chapters:
        levels.update(zip((heading.casting for heading in chapter), ranking.nest(chapter), strict=True))
    return levels | {rest: levels[first] for rest, first in rests.items()}


def _is_rest(casting: Casting, above: Casting) -> bool:
    marked = casting.bookmark is not None and above.bookmark is casting.bookmark
    return marked or WRAPPED.phrase in casting.verdict.evidence


def _heading(casting: Casting, stacked: bool) -> _Heading:
    line, text = casting.block.lines[0], text_of(casting.block.lines)
    numbering = numbering_of(text)
    capitals = text[numbering.length if numbering else 0 :].isupper() or bool(line.style & SMALL_CAPS)
    size, colour, centred = round(line.size * 2) / 2, shade_of(line.colour), casting.centred and not numbering
    type = _Type(family(line.font), size, line.style, colour, capitals, casting.block.run_in, centred)
    return _Heading(
        casting, text, type, numbering, casting.bookmark.level if casting.bookmark else 0, stacked
    )


class _Ranking:
    """What the whole book shows of its kinds of heading."""

    def __init__(self, chapters: Sequence[Sequence[_Heading]]) -> None:
        headings = [heading for chapter in chapters for heading in chapter]
        # Bookmarks that all have one level say nothing of levels.
        self._bookmarked = len({heading.bookmark for heading in headings} - {0}) > 1
        _settle_acronyms(headings)
        pairs = (pair for chapter in chapters for pair in pairwise(chapter))
        self._below = {(one.kind, above.kind) for above, one in pairs if one.stacked and not above.bookmark}
        self._usual: dict[object, int] = {}
        used: dict[object, Counter[int]] = defaultdict(Counter)
        for chapter in chapters:
            for heading, level in zip(chapter, self.nest(chapter), strict=True):
                used[heading.kind][level] += 1
        # A chapter may start with a lesser heading. The other chapters tell.
        self._usual = {kind: counts.most_common(1)[0][0] for kind, counts in used.items()}

    def nest(self, chapter: Iterable[_Heading]) -> list[int]:
        # The headings that are open, from the highest down.
        above: list[_Heading] = []
        levels = []
        for heading in chapter:
            _settle_letter(heading, above)
            depth = self._by_bookmark(heading, above)
            depth = _sibling(heading, above) if depth is None else depth
            if depth is None:
                depth = len(above)
                while depth and not self._ranks_below(heading, above[depth - 1]):
                    depth -= 1
            above[depth:] = [heading]
            levels.append(min(HIGHEST + depth, DEEPEST))
        return levels

    def _by_bookmark(self, heading: _Heading, above: Sequence[_Heading]) -> int | None:
        marked = [depth for depth, other in enumerate(above) if other.bookmark]
        if not (self._bookmarked and heading.bookmark and marked):
            return None
        return next((depth for depth in marked if above[depth].bookmark >= heading.bookmark), marked[-1] + 1)

    def _ranks_below(self, heading: _Heading, other: _Heading) -> bool:
        own, its = heading.numbering, other.numbering
        if own and its and own.scheme[0] == "1" == its.scheme[0] and own.scheme != its.scheme:
            return len(own.scheme) > len(its.scheme) or own.scheme == "1)"
        below = (heading.kind, other.kind) in self._below
        if below != ((other.kind, heading.kind) in self._below):
            return below
        one, two = heading.type, other.type
        # Thanks and references may be headed in another family, whose sizes look otherwise.
        near = same_size(one.size, two.size) or (
            one.family != two.family and 1 / LARGER < one.size / two.size < LARGER
        )
        if not near and one.capitals == two.capitals:
            return one.size < two.size
        if own and its and own.value == 1:
            return True
        if near and one[2:] == two[2:]:
            return False
        levels = self._usual.get(heading.kind, 0), self._usual.get(other.kind, 0)
        return (
            levels[0] > levels[1]
            if levels[0] != levels[1]
            else one.weight < two.weight + (not self._usual) * FOR_CENTRED
        )


def _settle_acronyms(headings: Sequence[_Heading]) -> None:
    """A heading that is only an acronym is in capitals, though its type is not."""
    worded = {
        one.type for one in headings if len(one.text) > LONGEST_ACRONYM or kind_of(one.text) != "chapter"
    }
    for heading in headings:
        if heading.type not in worded:
            heading.type = heading.type._replace(capitals=False)


def _settle_letter(heading: _Heading, above: Sequence[_Heading]) -> None:
    """I follows H."""
    own = heading.numbering
    if own and own.scheme.strip("()") in ("I", "i") and own.value in _AS_LETTER:
        scheme, value = own.scheme.translate(str.maketrans("Ii", "Aa")), _AS_LETTER[own.value]
        if any(other.numbering and other.numbering[:2] == (scheme, value - 1) for other in above):
            heading.numbering = Numbering(scheme, value, own.length)


def _sibling(heading: _Heading, above: Sequence[_Heading]) -> int | None:
    """The depth of the open heading that is of the same rank, if there is one."""
    own, places = heading.numbering, list(enumerate(above))
    if own is None:
        exact = [depth for depth, other in places if other.type == heading.type]
        # A heading that fills its line does not show whether it is centred, and nor does a numbered one.
        alike = [
            depth
            for depth, other in places
            if other.type[:-1] == heading.type[:-1]
            if other.numbering or max(len(other.text), len(heading.text)) > LONG_LINE
        ]
        return next(iter(exact or alike), None)
    numbered = [
        (depth, other, its)
        for depth, other in places[::-1]
        if (its := other.numbering) and its.scheme == own.scheme
    ]
    counting = [depth for depth, _, its in numbered if its.value + 1 == own.value]
    alike = [
        depth
        for depth, other, _ in numbered
        if other.type == heading.type or own.value > 1 or "." in own.scheme
    ]
    return next(iter(counting or alike), None)
