"""Finds the captions that have no picture, and the tables that are given as pictures."""

from collections.abc import Sequence

from sgb.pdf.extract.records import Line
from sgb.pdf.layout.records import Region
from sgb.pdf.structure.records import Passage
from sgb.roles import Role


def lone_captions(kept: Sequence[Passage], regions: Sequence[Region]) -> list[Line]:
    """The first line of each. The words of its table or picture, if it has any, are still in the text."""
    found = {region.id for region in regions}
    return [p.lines[0] for p in kept if p.role is Role.CAPTION and p.group not in found and not p.corrected]


def unread_tables(kept: Sequence[Passage], regions: Sequence[Region]) -> list[Line]:
    """The first line of each one's caption, or else of its cells."""
    unread = {region.id for region in regions if region.unread}
    firsts: dict[int, Line] = {}
    for passage in sorted((p for p in kept if p.group in unread), key=lambda p: p.role is not Role.CAPTION):
        firsts.setdefault(passage.group, passage.lines[0])
    return list(firsts.values())
