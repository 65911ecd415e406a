"""Gives each heading its level: by the profile, the bookmarks, its number, and how its type ranks in the book."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from sgb.pdf.classify.cases import shade_of
from sgb.pdf.classify.headings import WRAPPED
from sgb.pdf.classify.openers import OPENS
from sgb.pdf.classify.verdict import Casting
from sgb.pdf.extract.lines import family
from sgb.pdf.extract.records import BOLD, ITALIC, SMALL_CAPS, text_of
from sgb.pdf.layout.numbers import Numbering, numbering_of
from sgb.pdf.tolerances import same_size
from sgb.pdf.wording import kind_of
from sgb.roles import HEADING_LEVELS, Role

HIGHEST, DEEPEST = 2, 6
# In letters.
LONGEST_ACRONYM = 9
# The letters that are roman numbers too, with their place in the alphabet.
_AS_LETTER = {1: 9, 5: 22, 10: 24}


@dataclass(slots=True)
class _Heading:
    casting: Casting
    style: tuple[object, ...]
    size: float
    # Of one size, the weightier type ranks higher.
    weight: float
    numbering: Numbering | None
    bookmark: int
    # It stands directly below the heading before it.
    stacked: bool

    @property
    def kind(self) -> object:
        return self.style, self.numbering and self.numbering.scheme


def levels_of(main: Sequence[Casting]) -> dict[Casting, int]:
    levels: dict[Casting, int] = {}
    chapters: list[list[_Heading]] = [[]]
    twins: dict[Casting, Casting] = {}
    for position, casting in enumerate(main):
        before = main[position - 1] if position else casting
        if casting.role is Role.TITLE:
            levels[casting] = int(OPENS.phrase in casting.verdict.evidence or casting.typed is Role.TITLE)
            chapters.append([])
        elif casting.role is Role.HEADING and casting.typed in HEADING_LEVELS:
            numbering = numbering_of(text_of(casting.block.lines))
            depth = numbering.scheme.count(".") + HIGHEST if numbering else 0
            levels[casting] = min(max(HEADING_LEVELS[casting.typed], depth), DEEPEST)
        elif casting.role is Role.HEADING:
            marked = casting.bookmark is not None and before.bookmark is casting.bookmark
            if (
                position
                and before.role is Role.HEADING
                and (marked or WRAPPED.phrase in casting.verdict.evidence)
            ):
                twins[casting] = twins.get(before, before)
            else:
                chapters[-1].append(_heading(casting, position > 0 and before.role is Role.HEADING))
    # Bookmarks that all have one level say nothing of levels.
    if len({heading.bookmark for chapter in chapters for heading in chapter} - {0}) < 2:
        for heading in (heading for chapter in chapters for heading in chapter):
            heading.bookmark = 0
    _settle_capitals([heading for chapter in chapters for heading in chapter])
    # A heading directly below another shows that its kind ranks lower.
    below = {
        (b.kind, a.kind)
        for chapter in chapters
        for a, b in pairwise(chapter)
        if b.stacked and not a.casting.bookmark
    }
    used: dict[object, Counter[int]] = defaultdict(Counter)
    for chapter in chapters:
        for heading, level in zip(chapter, _nest(chapter, {}, below), strict=True):
            used[heading.kind][level] += 1
    # A chapter may start with a lesser heading. The rest of the book tells.
    usual = {kind: counts.most_common(1)[0][0] for kind, counts in used.items()}
    for chapter in chapters:
        levels.update(
            zip((heading.casting for heading in chapter), _nest(chapter, usual, below), strict=True)
        )
    return levels | {twin: levels[first] for twin, first in twins.items()}


def _heading(casting: Casting, stacked: bool) -> _Heading:
    lines, run_in = casting.block.lines, casting.block.run_in
    line, text = lines[0], text_of(lines)
    numbering = numbering_of(text)
    capitals = text[numbering.length if numbering else 0 :].isupper() or bool(line.style & SMALL_CAPS)
    weight = (
        2 * capitals + 2 * bool(line.style & BOLD) - bool(line.style & ITALIC) + casting.centred - 5 * run_in
    )
    style = (
        family(line.font),
        round(line.size * 2),
        line.style,
        shade_of(line.colour),
        capitals,
        run_in,
        casting.centred and not numbering,
    )
    return _Heading(
        casting,
        style,
        line.size,
        weight,
        numbering,
        casting.bookmark.level if casting.bookmark else 0,
        stacked,
    )


def _settle_capitals(headings: Sequence[_Heading]) -> None:
    """A heading that is only an acronym is in capitals, though its type is not."""
    texts = {id(heading): text_of(heading.casting.block.lines) for heading in headings}
    worded = {
        h.style
        for h in headings
        if h.style[4] and (len(texts[id(h)]) > LONGEST_ACRONYM or kind_of(texts[id(h)]) != "chapter")
    }
    for heading in headings:
        if heading.style[4] and heading.style not in worded:
            heading.style, heading.weight = (
                (*heading.style[:4], False, *heading.style[5:]),
                heading.weight - 2,
            )


def _nest(
    chapter: Sequence[_Heading], usual: dict[object, int], below: set[tuple[object, object]]
) -> list[int]:
    """`above` holds the headings that are open, from the highest down."""
    above: list[_Heading] = []
    levels = []
    for heading in chapter:
        _settle_letter(heading, above)
        depth = _sibling(heading, above)
        if depth is None:
            depth = len(above)
            while depth and not _ranks_below(heading, above[depth - 1], usual, below):
                depth -= 1
        above[depth:] = [heading]
        levels.append(min(HIGHEST + depth, DEEPEST))
    return levels


def _settle_letter(heading: _Heading, above: Sequence[_Heading]) -> None:
    """I follows H."""
    own = heading.numbering
    if own and own.scheme.strip("()") in ("I", "i") and own.value in _AS_LETTER:
        scheme, value = own.scheme.translate(str.maketrans("Ii", "Aa")), _AS_LETTER[own.value]
        if any(other.numbering and other.numbering[:2] == (scheme, value - 1) for other in above):
            heading.numbering = Numbering(scheme, value, own.length)


def _sibling(heading: _Heading, above: Sequence[_Heading]) -> int | None:
    """The depth of the open heading that is of the same rank, if there is one."""
    own = heading.numbering
    places = list(enumerate(above))
    if heading.bookmark and (found := [n for n, other in places if other.bookmark]):
        same = [n for n in found if above[n].bookmark >= heading.bookmark]
        return same[0] if same else found[-1] + 1
    if own is None:
        # "Conclusion" may have no number where the sections before it have.
        alike = [n for n, other in places if other.style[:-1] == heading.style[:-1]]
        exact = [n for n in alike if above[n].style == heading.style]
        return next(
            iter(
                exact
                or [
                    n
                    for n in alike
                    if above[n].numbering
                    or len(heading.casting.block.lines[0].text) > 40
                    or len(above[n].casting.block.lines[0].text) > 40
                ]
            ),
            None,
        )
    numbered = [
        (n, other)
        for n, other in reversed(places)
        if other.numbering and other.numbering.scheme == own.scheme
    ]
    counting = [n for n, other in numbered if other.numbering and other.numbering.value + 1 == own.value]
    alike = [n for n, other in numbered if other.style == heading.style or own.value > 1 or "." in own.scheme]
    return next(iter(counting or alike), None)


def _ranks_below(
    heading: _Heading, other: _Heading, usual: dict[object, int], below: set[tuple[object, object]]
) -> bool:
    own, its = heading.numbering, other.numbering
    if own and its and own.scheme[0] == "1" == its.scheme[0] and own.scheme != its.scheme:
        return len(own.scheme) > len(its.scheme) or own.scheme == "1)"
    if ((heading.kind, other.kind) in below) != ((other.kind, heading.kind) in below):
        return (heading.kind, other.kind) in below
    if not same_size(heading.size, other.size) and heading.style[4] == other.style[4]:
        return heading.size < other.size
    if own and its and own.value == 1:
        return True
    if heading.style == other.style:
        return False
    levels = usual.get(heading.kind, 0), usual.get(other.kind, 0)
    if levels[0] != levels[1]:
        return levels[0] > levels[1]
    return heading.weight + heading.size / 2 < other.weight + other.size / 2 + (not usual)
