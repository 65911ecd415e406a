"""Reads the running text past all that interrupts it, and cuts it and everything else into passages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from msgspec.structs import replace

from sgb.pdf.classify.headings import WRAPPED
from sgb.pdf.classify.verdict import Casting, Verdict
from sgb.pdf.extract.lines import shared_style
from sgb.pdf.extract.records import IDS_A_LINE, Line
from sgb.pdf.layout.numbers import label_of
from sgb.pdf.layout.records import Region
from sgb.pdf.structure import paragraphs
from sgb.pdf.structure.levels import levels_of
from sgb.pdf.structure.lists import Cut, split_rows
from sgb.pdf.structure.records import Passage
from sgb.pdf.structure.sidebars import BOXED, sidebars_of
from sgb.pdf.tolerances import same_size
from sgb.roles import PROSE, Role

# In a file with more blocks, the short ones are left out of its habits.
MANY_BLOCKS = 500

# So many blocks are looked ahead for the rest of a sentence.
LOOK_AHEAD = 12
# In ems: the room that a line may leave before a sentence goes on elsewhere.
ROOM = 5

MAIN = frozenset({Role.TITLE, Role.HEADING, Role.BODY, Role.LEAD, Role.BYLINE, Role.QUOTE, Role.ENTRY})
_WHOLE_TEXT = frozenset({Role.ABSTRACT, Role.FRONT, Role.CAPTION, Role.PULL_QUOTE})
_PLACE = Verdict(Role.LABEL)

# Blocks that are read as one text.
Run = list[Casting]


def passages_of(items: Sequence[Casting | Region], spaces: bool, profiled: bool) -> list[Passage]:
    """`spaces` says that lines within a paragraph end in a space, and `profiled` that there is a profile."""
    castings = [item for item in items if isinstance(item, Casting)]
    cutter = _Cutter(castings, spaces, profiled)
    sidebars = sidebars_of([casting for casting in castings if casting.role in MAIN or casting.role in BOXED])
    main = [casting for casting in castings if casting.role in MAIN and casting not in sidebars]
    apart = _interruptions(main)
    main = [casting for casting in main if casting not in apart]
    in_main = set(main)
    # What floats, by the id of the line of running text after which it stands.
    floats: dict[int, list[Run | Region]] = defaultdict(list)
    anchor, note, last = -1, Run(), Run()
    on_page: dict[int, list[Line]] = defaultdict(list)
    if any(casting.in_margin for casting in sidebars):
        for line in (line for casting in main for line in casting.block.lines):
            on_page[line.page].append(line)
    for item in items:
        if isinstance(item, Region):
            floats[anchor].append(item)
            last = []
        elif item in in_main:
            anchor, last = item.block.lines[-1].id, []
        elif item in sidebars:
            if item is sidebars[item][0]:
                first = item.block.lines[0]
                beside = _beside(first, on_page[first.page]) if item.in_margin else None
                floats[beside.id if beside else anchor].append(sidebars[item])
        elif item.role is Role.NOTE:
            if item.starts[:1] == (0,) or not note:
                floats[anchor].append(note := [])
            note.append(item)
        elif last and item.role in _WHOLE_TEXT and _goes_on(last[-1], item):
            last.append(item)
        else:
            floats[anchor].append(last := [item])
    numbers = _paragraph_numbers(castings)
    passages = [passage for item in floats.pop(-1, ()) for passage in cutter.floating(item)]
    for passage in cutter.text(main):
        first = passage.lines[0]
        passages.append(replace(passage, label=numbers[first.id]) if first.id in numbers else passage)
        for line in passage.lines:
            for number in (line.id, *line.pieces):
                passages += (part for item in floats.pop(number, ()) for part in cutter.floating(item))
    return passages


def _goes_on(before: Casting, casting: Casting) -> bool:
    if before.role is not casting.role or before.region is not casting.region:
        return False
    return (
        casting.role is Role.ABSTRACT
        or casting.region is not None
        or before.block.frame is casting.block.frame
    )


def _beside(gloss: Line, text: Sequence[Line]) -> Line | None:
    """The line of the text that stands level with a line in the margin, in the nearest column."""
    return min(
        text,
        key=lambda line: (round(abs(line.y - gloss.y) / line.size), abs(line.x0 - gloss.x0)),
        default=None,
    )


def _paragraph_numbers(castings: Sequence[Casting]) -> dict[int, str]:
    """The numbers of paragraphs, by the id of the line beside which each stands."""
    numbers: dict[int, list[Line]] = defaultdict(list)
    for casting in castings:
        if casting.role is Role.PARAGRAPH_NUMBER:
            numbers[casting.block.lines[0].page] += casting.block.lines
    return {
        line.id: number.text.strip()
        for casting in (castings if numbers else ())
        if casting.role in PROSE
        for line in casting.block.lines
        for number in numbers.get(line.page, ())
        if abs(number.y - line.y) < line.size / 2
    }


def _interruptions(main: Sequence[Casting]) -> set[Casting]:
    """Text in another size that stands in the middle of a sentence, which goes on in the next column."""
    apart: set[Casting] = set()
    before = None
    for position, casting in enumerate(main):
        if (
            before
            and before.role is Role.BODY
            and _interrupts(before.block.lines[-1], casting, main, position)
        ):
            apart.add(casting)
        else:
            before = casting
    return apart


def _interrupts(last: Line, casting: Casting, main: Sequence[Casting], position: int) -> bool:
    if casting.role is Role.TITLE or same_size(casting.block.lines[0].size, last.size) or last.ends_sentence:
        return False
    for other in main[position + 1 : position + 1 + LOOK_AHEAD]:
        first = other.block.lines[0]
        if other.role is Role.BODY and same_size(first.size, last.size):
            elsewhere = first.page > last.page or first.y < last.y
            goes_on = first.text[0].islower() or last.text[-1] in "-\xad"
            # What looks like a heading at a page's turn may be a running head that was not known.
            goes_on = goes_on and (casting.role is not Role.HEADING or first.page > last.page)
            return goes_on and last.right - last.x1 < (ROOM if elsewhere else 1) * last.size
        if other.role in (Role.HEADING, Role.TITLE):
            break
    return False


def _lines(run: Run) -> list[Line]:
    """A line whose first words were looked at as a heading, and are none, is whole again."""
    lines: list[Line] = []
    split = False
    for casting in run:
        own = casting.block.lines
        if split and own[0].id // IDS_A_LINE == lines[-1].id // IDS_A_LINE:
            head, rest = lines.pop(), own[0]
            spans = head.spans + rest.spans
            whole = replace(
                rest, id=head.id, spans=spans, text=head.text + rest.text, style=shared_style(spans)
            )
            own = (replace(whole, pieces=(*head.pieces, rest.id)), *own[1:])
        lines += own
        split = casting.block.run_in
    return lines


class _Cutter:
    def __init__(self, castings: Sequence[Casting], spaces: bool, profiled: bool) -> None:
        self._spaces, self._profiled = spaces, profiled
        by_type: dict[tuple[Role, int], list[Line]] = defaultdict(list)
        for casting in castings:
            # The first pages of a book are not set like its text.
            if casting.role is not Role.BODY or len(casting.block.lines) > 2 or len(castings) < MANY_BLOCKS:
                by_type[_type(casting)] += casting.block.lines
        self._habits = cache(lambda key: paragraphs.habits_of(by_type[key], spaces))
        self._levels = levels_of([casting for casting in castings if casting.role in MAIN])

    def text(self, castings: Run, group: int = 0) -> Iterator[Passage]:
        """A change of role or size ends a paragraph."""
        cuts = [n for n, pair in enumerate(pairwise(castings), 1) if self._differ(*pair)]
        for start, end in pairwise([0, *cuts, len(castings)]) if castings else ():
            run = castings[start:end]
            first, lines = run[0], _lines(run)
            if first.listed in ("contents", "glossary"):
                found = split_rows(lines, first.listed == "contents")
            elif first.role in (Role.TITLE, Role.AUTHOR):
                found = [Cut(lines)]
            else:
                found = paragraphs.split(lines, first.role, self._habits(_type(first)), first.listed)
            yield from self._passages(run, found, group)

    def _differ(self, before: Casting, casting: Casting) -> bool:
        above, line = before.block.lines[-1], casting.block.lines[0]
        if before.role is not casting.role or before.listed != casting.listed:
            return True
        if WRAPPED.phrase in casting.verdict.evidence:
            return False
        if casting.role is Role.HEADING and (
            self._levels[before] != self._levels[casting] or casting.block.run_in
        ):
            return True
        if casting.role in (Role.HEADING, Role.TITLE, Role.AUTHOR):
            marked = before.bookmark is not casting.bookmark and casting.role is Role.HEADING
            alone = casting.role is not Role.HEADING and (
                before.block.lines[0].font != line.font or above.page != line.page
            )
            if marked or alone:
                return True
        return above.size != line.size and not same_size(line.size, above.size) and not before.block.run_in

    def floating(self, item: Run | Region) -> Iterator[Passage]:
        if isinstance(item, Region):
            yield Passage((), item.page, Role.LABEL, _PLACE, group=item.id)
            return
        first = item[0]
        own = first.block.lines[0].id
        if first.role is Role.NOTE:
            yield from self._notes(item)
        elif first.role in BOXED or (first.role is Role.BYLINE and item[1:]):
            yield from self.text(item, own)
        elif first.role in MAIN or first.role in (Role.ABSTRACT, Role.FRONT, Role.AUTHOR):
            yield from self.text(item)
        else:
            region = first.region if first.region and first.region.kind != "box" else None
            group = region.id if region else own if first.role is Role.CAPTION else 0
            yield from self._passages(item, [Cut(_lines(item))], group)

    def _passages(self, run: Run, cuts: Sequence[Cut], group: int) -> Iterator[Passage]:
        owner = {line.id: casting for casting in run for line in casting.block.lines} if run[1:] else {}
        for lines, shape, guessed, hidden in cuts:
            casting = owner.get(lines[-1 if run[0].block.run_in and not lines[1:] else 0].id, run[0])
            yield Passage(
                tuple(lines),
                lines[0].page,
                casting.role,
                casting.verdict,
                shape,
                casting.listed,
                self._levels.get(casting, 0),
                group,
                unknown=self._profiled and casting.typed is None,
                guessed=guessed,
                hidden=tuple(hidden),
            )

    def _notes(self, run: Run) -> Iterator[Passage]:
        starts = {casting.block.lines[start].id: casting for casting in run for start in casting.starts}
        lines = _lines(run)
        cuts = [
            position
            for position, (above, line) in enumerate(pairwise(lines), 1)
            if line.id in starts or paragraphs.opens_in_note(above, line, self._spaces)
        ]
        group, casting = lines[0].id, run[0]
        for start, end in pairwise([0, *cuts, len(lines)]):
            first = lines[start]
            label = label_of(first, bare=True) if first.id in starts else None
            if label:
                group, casting = first.id, starts[first.id]
            yield Passage(
                tuple(lines[start:end]),
                first.page,
                Role.NOTE,
                casting.verdict,
                group=group,
                label=label.text if label else "",
                label_length=label.length if label else 0,
                at_foot=casting.at_foot,
            )


def _type(casting: Casting) -> tuple[Role, int]:
    return casting.role, round(casting.block.lines[0].size)
