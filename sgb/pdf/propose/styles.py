"""Sums up which role each type has got: to write a profile down, and to say how well one fits."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sgb.pdf.amend.apply import named_role
from sgb.pdf.analysis import Analysis
from sgb.pdf.extract.lines import family
from sgb.pdf.extract.records import NO_WORD, Line
from sgb.pdf.structure.markers import markers_in
from sgb.pdf.structure.records import Passage
from sgb.pdf.styles.profile import EXACT, Profile, Style
from sgb.pdf.styles.types import STRAY_BODY
from sgb.pdf.tolerances import MOST, SHORTEST_PARAGRAPH, SMALLER
from sgb.roles import FURNITURE, HEADING_LEVELS, ILLUSTRATION, Role

FEWEST_ANCHORS = 5

_ANCHOR = re.compile(r"\s*\[\d+(\s?[|,]\s?\d+)*\]\s*")
# These are told by their place, whatever their type.
_BY_PLACE = (FURNITURE - {Role.PULL_QUOTE}) | ILLUSTRATION | {Role.PARAGRAPH_NUMBER, Role.NOTES_HEADING}


class Type(NamedTuple):
    font: str
    size: float
    capitals: bool = False


# For each type, its lines by their roles.
Uses = dict[Type, dict[Role, list[Line]]]


def uses_of(analyses: Iterable[Analysis]) -> Uses:
    uses: Uses = defaultdict(lambda: defaultdict(list))
    for passage in (passage for analysis in analyses for passage in analysis.passages):
        hangs = passage.role is Role.BODY and passage.shape in ("entry", "register")
        role = Role.ENTRY if hangs else named_role(passage)
        for line in passage.lines:
            uses[Type(line.font, line.size, role in HEADING_LEVELS and line.words.isupper())][role].append(
                line
            )
    return uses


def weight(lines: Iterable[Line]) -> int:
    return sum(len(line.text) for line in lines)


def total_weight(roles: dict[Role, list[Line]]) -> int:
    """The weight of a type's lines in all their roles."""
    return sum(map(weight, roles.values()))


def infer(analyses: Sequence[Analysis], name: str) -> Profile:
    """A type gets the role that most of its text has. One that has several is left to the other evidence."""
    every = uses_of(analyses)
    body = max(every, key=lambda found: weight(every[found].get(Role.BODY, ())))
    # A file with next to none of the series' body type is an appendix, whose types serve for something else.
    chapters = [one for one in analyses if _share(body, uses_of([one])) > STRAY_BODY] or analyses
    appendices = [one for one in analyses if one not in chapters]
    passages = [passage for analysis in chapters for passage in analysis.passages]
    styles = (*_anchors(passages), *_styles(uses_of(chapters)))
    markers = Counter(span.font for _, span in markers_in(passages))
    text = {
        span.font
        for passage in passages
        if passage.role is Role.BODY
        for line in passage.lines
        for span in line.spans
        if not span.style & NO_WORD
    }
    own = [font for font, count in markers.items() if font not in text and count > MOST * markers.total()]
    return Profile(
        name=name,
        marker_font=next(iter(own), None),
        styles=styles,
        appendix=tuple(_styles(uses_of(appendices))),
    )


def _share(found: Type, uses: Uses) -> float:
    weights = {one: total_weight(roles) for one, roles in uses.items()}
    return weights.get(found, 0) / max(sum(weights.values()), 1)


def _anchors(passages: Sequence[Passage]) -> Iterator[Style]:
    """Numbers in square brackets that have a smaller type of their own point to figures."""
    lines = (line for passage in passages if passage.role is Role.BODY for line in passage.lines)
    found = Counter(
        (span.font, span.size)
        for line in lines
        for span in line.spans
        if family(span.font) != family(line.font)
        and span.size < SMALLER * line.size
        and _ANCHOR.fullmatch(span.text)
    )
    for (font, size), count in found.most_common(1):
        if count >= FEWEST_ANCHORS:
            yield Style(role=Role.ANCHOR, font=font, size=(size, size), sample="[1]")


def _styles(uses: Uses) -> Iterator[Style]:
    """Capitals come first, since the first style that matches counts. Then the commonest."""
    merged: Uses = {}
    for found in sorted(uses, key=lambda found: (-total_weight(uses[found]), found)):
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
                max((line.text for line in roles[role][:SHORTEST_PARAGRAPH]), key=len)
                .replace("\xad", "")
                .split()
            ),
        )
