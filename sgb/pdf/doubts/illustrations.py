"""Finds the captions that have no picture, and the tables that are given as pictures."""

from collections import defaultdict
from collections.abc import Sequence

from sgb.pdf.extract.records import Line
from sgb.pdf.layout.captions import names_table
from sgb.pdf.layout.records import Region
from sgb.pdf.layout.regions import FEWEST_CELLS
from sgb.pdf.structure.records import Passage
from sgb.roles import Role


def lone_captions(kept: Sequence[Passage], regions: Sequence[Region]) -> list[Line]:
    """The first line of each. The words of its table or picture, if it has any, are still in the text."""
    found = {region.id for region in regions}
    return [p.lines[0] for p in kept if p.role is Role.CAPTION and p.group not in found and not p.corrected]


def unread_tables(kept: Sequence[Passage], regions: Sequence[Region]) -> list[Line]:
    """The first line of each one's caption, or else of its cells. One that is an image has no cells."""
    pictures = {region.id: region for region in regions if region.kind == "figure"}
    names: dict[int, Line] = {}
    labels: dict[int, list[Line]] = defaultdict(list)
    for passage in kept:
        if passage.group in pictures and passage.role is Role.CAPTION:
            names.setdefault(passage.group, passage.lines[0])
        elif passage.group in pictures:
            labels[passage.group] += passage.lines
    return [
        names.get(group, lines[0])
        for group, lines in labels.items()
        if pictures[group].unread
        or (group in names and len(lines) >= FEWEST_CELLS and _is_table(names[group]))
    ]


def _is_table(caption: Line) -> bool:
    """Some journals call their tables charts."""
    return names_table(caption) and not caption.text.lstrip().lower().startswith("chart")
