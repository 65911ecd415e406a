"""Sums up which role each type has got: to write a profile down, and to say how well one fits."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sgb.pdf.amend.apply import named_role
from sgb.pdf.analysis import Analysis
from sgb.pdf.extract.records import Line
from sgb.pdf.structure.markers import markers_in
from sgb.pdf.styles.profile import EXACT, Profile, Style
from sgb.pdf.tolerances import MOST
from sgb.roles import FURNITURE, HEADING_LEVELS, ILLUSTRATION, Role

# These are told by their place, whatever their type.
_BY_PLACE = (FURNITURE - {Role.PULL_QUOTE}) | ILLUSTRATION | {Role.PARAGRAPH_NUMBER, Role.NOTES_HEADING}


class Type(NamedTuple):
    font: str
    size: float
    capitals: bool = False


def uses_of(analyses: Iterable[Analysis]) -> dict[Type, dict[Role, list[Line]]]:
    uses: dict[Type, dict[Role, list[Line]]] = defaultdict(lambda: defaultdict(list))
    for passage in (passage for analysis in analyses for passage in analysis.passages):
        role = named_role(passage)
        for line in passage.lines:
            uses[Type(line.font, line.size, role in HEADING_LEVELS and line.words.isupper())][role].append(
                line
            )
    return uses


def weight(lines: Iterable[Line]) -> int:
    return sum(len(line.text) for line in lines)


def infer(analyses: list[Analysis], name: str) -> Profile:
    """A type gets the role that most of its text has. One that has several is left to the other evidence."""
    markers = Counter(span.font for analysis in analyses for _, span in markers_in(analysis.passages))
    styles = tuple(_styles(uses_of(analyses)))
    text = {style.font for style in styles if style.role in (Role.BODY, Role.NOTE, Role.QUOTE)}
    own = [font for font, count in markers.items() if font not in text and count == markers.total() > 1]
    return Profile(name=name, marker_font=next(iter(own), None), styles=styles)


def _styles(uses: dict[Type, dict[Role, list[Line]]]) -> Iterator[Style]:
    """Capitals come first, since the first style that matches counts. Then the commonest."""
    merged: dict[Type, dict[Role, list[Line]]] = {}
    for found in sorted(uses, key=lambda found: (-sum(map(weight, uses[found].values())), found)):
        # Justification scales type a little from line to line.
        alike = (
            other
            for other in merged
            if other._replace(size=found.size) == found and abs(other.size / found.size - 1) < EXACT
        )
        roles = merged.setdefault(next(alike, found), defaultdict(list))
        for role, lines in uses[found].items():
            roles[role] += lines
    total = sum(weight(lines) for roles in merged.values() for lines in roles.values())
    for found in sorted(merged, key=lambda found: not found.capitals):
        roles = {role: lines for role, lines in merged[found].items() if role not in _BY_PLACE} or merged[
            found
        ]
        role = max(roles, key=lambda role: weight(roles[role]))
        lines = [line for own in roles.values() for line in own]
        kin = HEADING_LEVELS if role in HEADING_LEVELS else (role,)
        plain = sum(weight(roles.get(other, ())) for other in kin) >= MOST * weight(lines)
        sizes = [line.size for line in lines]
        yield Style(
            role=role if plain and role not in _BY_PLACE else Role.BODY,
            font=found.font,
            size=(min(sizes), max(sizes)),
            capitals=found.capitals,
            share=f"{weight(lines) / total:.1%}",
            sample=" ".join(
                max((line.text for line in roles[role][:5]), key=len).replace("\xad", "").split()
            ),
        )
