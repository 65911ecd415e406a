"""Finds in a survey the types that head something, and their levels."""

from collections import Counter, defaultdict
from typing import NamedTuple

from sgb.pdf import context
from sgb.pdf.numbering import numbering_depth
from sgb.pdf.page import BOLD, ITALIC, Frame
from sgb.pdf.survey import Survey, Type, Use
from sgb.roles import HEADING_LEVELS, Role

# Type of less than this many times the body's size does not look larger.
LARGER = 1.08


class Rank(NamedTuple):
    """How weighty a heading looks. What comes first counts most."""

    # 2.1 is below 2.
    height: int
    size: float
    capitals: bool
    bold: bool
    upright: bool
    # Near the body's size, a difference counts only between types that are otherwise alike.
    exact_size: float


def find_headings(survey: Survey, taken: dict[Type, Role]) -> dict[Type, Role]:
    """The types of headings, bylines and sidebars' titles. They may be the bold of a type that is `taken`."""
    roles: dict[Type, Role] = {}
    ranks: dict[Type, Rank] = {}
    headings: dict[Type, list[Use]] = {}
    for found, uses in survey.uses.items():
        role, bold = taken.get(found), bool(_style(uses[0]) & BOLD)
        if role is Role.SIDEBAR and bold and 2 * _over_sidebars(uses, survey, taken) >= len(uses):
            roles[found] = Role.SIDEBAR_TITLE
        elif _is_free(found, role, bold, survey) and (heads := _heads(found, uses, survey)):
            if 2 * _over_sidebars(heads, survey, taken) > len(heads):
                roles[found] = Role.SIDEBAR_TITLE
            elif found.size < survey.body.size and all(_signs_heading(use, survey) for use in heads):
                roles[found] = Role.BYLINE
            elif _is_weighty(found, bold, heads, survey):
                ranks[found], headings[found] = _rank(found, heads, survey), heads
    return roles | _levels(ranks, headings, survey)


def _style(use: Use) -> int:
    line = use.frame.lines[0]
    return next(span.style for span in line.spans if span.font == line.font)


def _is_free(found: Type, role: Role | None, bold: bool, survey: Survey) -> bool:
    if found == survey.body or role in (Role.PULL_QUOTE, Role.LEAD):
        return False
    return role is None or bold or found.capitals


def _heads(found: Type, uses: list[Use], survey: Survey) -> list[Use]:
    """The uses that head text, or none if they are too few to tell what the type is for."""
    inner = [use for use in uses if not use.in_front]
    heads = [use for use in inner if _heads_text(use, survey)]
    # Bold and italic at the body's size are also used within paragraphs.
    enough = len(inner) / 2 if found.size >= LARGER * survey.body.size else min(3, len(inner) / 2)
    return heads if len(heads) >= enough else []


def _heads_text(use: Use, survey: Survey) -> bool:
    frame, after = use.frame, use.after
    if after is None or len(frame.lines) > 5 or not _reads_as_heading(frame.text) or not use.stands_apart:
        return False
    if frame.size < LARGER * survey.body.size:
        sentence = frame.text[-1] in ".”»)" and len(frame.text) > 40
        if sentence or len(frame.lines) > 3 or _follows_closely(use):
            return False
    # It is nearer to what follows than a line that merely stands alone.
    ends_column = after.page > frame.page or after.box.top < frame.box.top
    return ends_column or after.box.distance(frame.box) < 6 * frame.size


def _reads_as_heading(text: str) -> bool:
    return len(text) <= 200 and any(map(str.isalpha, text)) and not text[0].islower() and text[-1] not in ",;"


def _follows_closely(use: Use) -> bool:
    """Bold needs less space above it to show."""
    before, frame = use.before, use.frame
    if before is None or before.page != frame.page:
        return False
    return -1 < (frame.box.top - before.box.bottom) / frame.size < (0.6 if _style(use) & BOLD else 0.9)


def _over_sidebars(uses: list[Use], survey: Survey, taken: dict[Type, Role]) -> int:
    def is_sidebar(frame: Frame | None) -> bool:
        boxed = frame is not None and taken.get(survey.type_of(frame.lines[0])) is Role.SIDEBAR
        return bool(frame and boxed and not context.is_names(frame.text))

    return sum(use.frame.role is Role.SIDEBAR_TITLE or is_sidebar(use.after) for use in uses)


def _signs_heading(use: Use, survey: Survey) -> bool:
    return use.before is not None and use.before.size > survey.body.size and context.is_names(use.frame.text)


def _is_weighty(found: Type, bold: bool, heads: list[Use], survey: Survey) -> bool:
    """A heading is no smaller than the text, unless bold or capitals make up for it."""
    smallest = 0.7 if found.capitals else 0.85 if bold or heads[0].frame.text.isupper() else 1
    return found.size >= smallest * survey.body.size


def _rank(found: Type, heads: list[Use], survey: Survey) -> Rank:
    style = _style(heads[0])
    return Rank(
        height=-min(numbering_depth(use.frame.text) or 1 for use in heads),
        size=found.size if found.size >= LARGER * survey.body.size else survey.body.size,
        capitals=all(use.frame.text.isupper() for use in heads),
        bold=bool(style & BOLD),
        upright=not style & ITALIC,
        exact_size=found.size,
    )


def _levels(ranks: dict[Type, Rank], headings: dict[Type, list[Use]], survey: Survey) -> dict[Type, Role]:
    """A heading's level is its depth below weightier ones. So a type that only heads the thanks adds none."""
    types = {use.frame: found for found, heads in headings.items() for use in heads}
    depths: dict[Type, Counter[int]] = defaultdict(Counter)
    above: list[Rank] = []
    for found in (types[frame] for file in survey.files for frame in file.frames if frame in types):
        above = [*(other for other in above if other > ranks[found]), ranks[found]]
        depths[found][len(above)] += 1
    top = max((ranks[found] for found, heads in headings.items() if len(heads) > 1), default=None)
    roles = list(HEADING_LEVELS)

    def role_of(found: Type) -> Role:
        level = max(depths[found], key=lambda depth: (depths[found][depth], depth))
        if level == 2 and top and _is_nearly(ranks[found], top):
            return Role.HEADING
        return roles[min(level, len(roles)) - 1]

    return {found: role_of(found) for found in ranks}


def _is_nearly(rank: Rank, top: Rank) -> bool:
    """Sizes this close are not meant to differ, whatever their weight."""
    alike = rank.height == top.height and rank.capitals == top.capitals
    return alike and rank.size != top.size and rank.size > 0.92 * top.size
