"""A passage: the lines of one paragraph, heading, item or caption, or of something that is dropped."""

from typing import Literal

from sgb.pdf.classify.cases import ListKind
from sgb.pdf.classify.verdict import Verdict
from sgb.pdf.extract.records import Line, Record
from sgb.roles import Role

Shape = Literal["prose", "item", "entry", "register"]


class Passage(Record, frozen=True):
    # A picture's or table's own passage only holds its place, and has none.
    lines: tuple[Line, ...]
    page: int
    role: Role
    verdict: Verdict
    shape: Shape = "prose"
    listed: ListKind = ""
    # Of a heading, from 2. The title of a chapter has 1, and that of the file 0.
    level: int = 0
    # Shared by the passages of one note, sidebar, picture or table. The running text has 0.
    group: int = 0
    # The number of a note or of a numbered paragraph, and how many characters of the first line it takes.
    label: str = ""
    label_length: int = 0
    at_foot: bool = False
    # The profile has no role for its type.
    unknown: bool = False
    # Only a short line suggests that it starts here.
    guessed: bool = False
    # The ids of the lines at which a column's top may hide a new paragraph.
    hidden: tuple[int, ...] = ()
    # An editor has settled its role or its start.
    corrected: bool = False

    @property
    def style(self) -> str:
        """The name of its style, as a rule in a manifest spells it."""
        line = self.lines[(len(self.lines) - 1) // 2]
        return f"{line.font} {line.size:g}" + " capitals" * line.words.isupper()
