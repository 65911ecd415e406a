"""A block while its evidence is gathered, and what is known of the whole file."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from sgb.pdf.extract.lines import family
from sgb.pdf.extract.records import Bookmark, Line, Printed, letters, text_of
from sgb.pdf.layout.frames import box_of
from sgb.pdf.layout.numbers import cited_in
from sgb.pdf.layout.records import Block, Region, Sheet
from sgb.pdf.styles.body import BodyStyle
from sgb.pdf.styles.types import TypeSystem
from sgb.pdf.tolerances import LONG_LINE, PROSE_LINE, SHORT_LINE, SHORTEST_PARAGRAPH, SMALLER, same_size
from sgb.pdf.wording import TITLE_LABEL
from sgb.roles import Role

# As multiples of the body's size and width: the leading of most books, and the widest that a column can be.
USUAL_LEADING, WIDEST_COLUMN = 1.2, 1.3

# A neighbour is looked for among so many blocks.
NEIGHBOURS = 40
# As a share of the body's width: a block this wide shows where a column is.
FULL_WIDTH = 0.97
# As a share of the columns on that side of the spread: so many start at a margin.
USUAL_MARGIN = 0.12
# Of 255 in each channel: colours within one such step are alike.
SHADE = 52
# So many paragraphs tell what is usual in the text.
SAMPLE = 300

ListKind = Literal["", "bibliography", "index", "contents", "glossary"]


class Style(NamedTuple):
    family: str
    # To half a point.
    size: float
    # Its weight, slope and small capitals.
    face: int
    colour: tuple[int, ...]
    capitals: bool


def shade_of(colour: int) -> tuple[int, ...]:
    """A colour as the eye tells it. The blacks of one book differ a little."""
    return tuple(channel // SHADE for channel in colour.to_bytes(3))


class Sign(NamedTuple):
    """One piece of evidence. A weight below zero speaks against the role."""

    role: Role
    weight: float
    # As the editor reads it.
    phrase: str


TEXT = Sign(Role.BODY, 3, "is text by default")


class Case:
    def __init__(self, block: Block, siblings: list[Case]) -> None:
        """`siblings` are the blocks of its page that may be text, from the top down."""
        self.block, self.lines, self.box = block, block.lines, block.box
        self.first, self.last = block.lines[0], block.lines[-1]
        self.page, self.size = self.first.page, self.first.size
        self.signs = [TEXT]
        self.totals = {Role.BODY: TEXT.weight}
        # The role that leads so far. Signs that depend on a neighbour go by it.
        self.favourite = Role.BODY
        # What the signs have found out besides: its picture or table, its bookmark and its profile's role.
        self.region: Region | None = block.region
        self.bookmark: Bookmark | None = None
        self.typed: Role | None = None
        self.listed: ListKind = ""
        # The places of the lines that open a note, and whether these are footnotes.
        self.starts: tuple[int, ...] = ()
        self.at_foot = False
        self._siblings, self._position = siblings, len(siblings)

    def add(self, sign: Sign) -> None:
        totals = self.totals
        self.signs.append(sign)
        totals[sign.role] = totals.get(sign.role, 0) + sign.weight
        self.favourite = max(totals, key=totals.__getitem__)

    def part(self, start: int, end: int) -> Case:
        """Some of its lines, with the same signs."""
        lines, block = self.lines[start:end], self.block
        case = Case(Block(lines, box_of(lines), block.place, block.region, block.frame), self._siblings)
        case._position, case.typed, case.at_foot = self._position, self.typed, self.at_foot
        for sign in self.signs[1:]:
            case.add(sign)
        return case

    def cut(self, end: int) -> None:
        """Keeps its first lines only."""
        self.block = self.part(0, end).block
        self.lines, self.box, self.last = self.block.lines, self.block.box, self.block.lines[-1]
        self.text = text_of(self.lines)

    @cached_property
    def text(self) -> str:
        return text_of(self.lines)

    @cached_property
    def letters(self) -> str:
        return letters(self.text)

    @cached_property
    def style(self) -> Style:
        """The style of its middle line."""
        line = self.lines[(len(self.lines) - 1) // 2]
        size, colour = round(line.size * 2) / 2, shade_of(line.colour)
        return Style(family(line.font), size, line.style, colour, line.words.isupper())

    @property
    def is_prose(self) -> bool:
        lines = self.lines[: 2 * SHORTEST_PARAGRAPH]
        return len(lines) > 1 and sum([len(line.text) for line in lines]) > PROSE_LINE * len(lines)

    @property
    def is_paragraph(self) -> bool:
        return len(self.lines) >= SHORTEST_PARAGRAPH and self.is_prose

    @property
    def is_label(self) -> bool:
        """Whether it is only the number of a chapter or part."""
        return TITLE_LABEL.fullmatch(self.text) is not None

    @property
    def ends_short(self) -> bool:
        return self.last.right - self.last.x1 > SHORT_LINE * self.size

    def runs_into(self, other: Case) -> bool:
        """Whether its last sentence plainly goes on in the other block, wherever that stands."""
        broken = self.last.text[-1] in "-\xad" or not (self.ends_short or self.last.ends_sentence)
        return broken and other.style == self.style and other.first.text.lstrip()[0].islower()

    @cached_property
    def above(self) -> Case | None:
        """The nearest block above it in its column."""
        before = self._siblings[max(self._position - NEIGHBOURS, 0) : self._position]
        found = (case for case in before if case.last.y < self.first.y - 1 and self._shares_column(case))
        return max(found, key=lambda case: case.last.y, default=None)

    @cached_property
    def below(self) -> Case | None:
        after = self._siblings[self._position + 1 : self._position + NEIGHBOURS]
        return next(
            (case for case in after if case.first.y > self.last.y + 1 and self._shares_column(case)), None
        )

    def _shares_column(self, other: Case) -> bool:
        own, its = self.first, other.first
        return (own.left < other.box.x1 and other.box.x0 < own.right) or (
            its.left < self.box.x1 and self.box.x0 < its.right
        )

    def follows(self, other: Case) -> bool:
        """Whether it stands below the other with no gap between."""
        return self.block.frame is not None and self.block.frame is other.block.frame


class Survey:
    def __init__(
        self, printed: Printed, sheets: Sequence[Sheet], body: BodyStyle, types: TypeSystem | None
    ) -> None:
        self.printed, self.sheets, self.body, self.types = printed, sheets, body, types
        # The profile names every type, so that little is left for a block's place to tell.
        self.by_type = types is not None and types.profile.front_matter == "by-type"
        self.cases: list[list[Case]] = []
        # On each page, the blocks that stand neither in its margins nor in a picture or table.
        self.text: list[list[Case]] = []
        for sheet in sheets:
            cases, text = list[Case](), list[Case]()
            self.cases.append(cases)
            self.text.append(text)
            for block in sheet.blocks:
                cases.append(Case(block, text))
                if block.place in ("text", "contents", "glossary"):
                    text.append(cases[-1])

    @cached_property
    def cited(self) -> list[set[str]]:
        """The raised numbers and signs of each page."""
        return [cited_in([line for case in cases for line in case.lines]) for cases in self.cases]

    def is_body(self, case: Case) -> bool:
        """Whether it is set in the size and family of the running text."""
        return same_size(case.size, self.body.size) and case.style.family == family(self.body.font)

    def is_text(self, case: Case) -> bool:
        """Whether it is a paragraph of the running text."""
        return len(case.lines) >= SHORTEST_PARAGRAPH and self.is_body(case)

    @cached_property
    def common_words(self) -> set[str]:
        """The words that the text writes in lower case, as it writes no name."""
        return lower_case_words([line for case in self._paragraphs[:SAMPLE] for line in case.lines])

    def is_body_variant(self, case: Case) -> bool:
        """Whether its font is the text's bold or italic, which some files name unlike the roman."""
        return case.first.font in self._variants

    @cached_property
    def _variants(self) -> set[str]:
        return {
            span.font for case in self._paragraphs[:SAMPLE] for line in case.lines for span in line.spans[1:]
        }

    def is_small(self, case: Case) -> bool:
        return case.size < SMALLER * self.body.size

    @cached_property
    def _paragraphs(self) -> list[Case]:
        return [case for cases in self.text for case in cases if case.lines[2:] and self.is_body(case)]

    @cached_property
    def leading(self) -> float:
        """From baseline to baseline in the running text."""
        steps = sorted(
            b.y - a.y
            for case in self._paragraphs[:SAMPLE]
            for a, b in pairwise(case.lines[:SHORTEST_PARAGRAPH])
        )
        return steps[len(steps) // 2] if steps else USUAL_LEADING * self.body.size

    @cached_property
    def _columns(self) -> dict[tuple[bool, int], list[tuple[float, float]]]:
        """The columns of text on each page (True) and on each side of the spread (False)."""
        found: dict[tuple[bool, int], list[tuple[float, float]]] = defaultdict(list)
        rights: dict[tuple[int, int], list[float]] = defaultdict(list)
        for case in self._paragraphs:
            if case.box.width > FULL_WIDTH * self.body.width and len(case.first.text) > LONG_LINE / 2:
                found[True, case.page].append((case.box.x0, case.box.x1))
                rights[case.page % 2, round(case.box.x0)].append(case.box.x1)
        totals = Counter(side for (side, _), ends in rights.items() for _ in ends)
        for (side, left), ends in rights.items():
            if len(ends) > USUAL_MARGIN * totals[side]:
                found[False, side].append((left, sorted(ends)[len(ends) // 2]))
        return found

    def columns_on(self, page: int) -> list[tuple[float, float]]:
        columns = self._columns
        return columns[True, page] or columns[False, page % 2] or columns[False, 1 - page % 2]

    def usual_columns(self, page: int) -> list[tuple[float, float]]:
        """The columns of text on this side of the spread."""
        return self._columns[False, page % 2]

    def column_of(self, case: Case) -> tuple[float, float] | None:
        """The margins of the column of running text in which a block starts."""
        x0, slack = case.box.x0, SHORT_LINE * self.body.size
        for columns in (self.columns_on(case.page), self.usual_columns(case.page)):
            if around := [(left, right) for left, right in columns if left - slack < x0 < right]:
                # A column is wider than its blocks, but a block across the page is no column.
                return min(
                    around,
                    key=lambda column: (column[1] - column[0] > WIDEST_COLUMN * self.body.width, column[0]),
                )
        return None

    def step_above(self, case: Case) -> float | None:
        """In leadings of the running text, from the line above. None at the top of a column."""
        return (case.first.y - case.above.last.y) / self.leading if case.above else None

    def step_below(self, case: Case) -> float | None:
        return (case.below.first.y - case.last.y) / self.leading if case.below else None


def lower_case_words(lines: Sequence[Line]) -> set[str]:
    return {word for word in set(" ".join([line.text for line in lines]).split()) if word.islower()}
