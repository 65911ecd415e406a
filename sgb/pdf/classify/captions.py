"""What is a caption, and of which picture or table."""

from collections.abc import Sequence

from sgb.pdf.classify.cases import Case, Sign, Survey
from sgb.pdf.extract.records import ITALIC, Box
from sgb.pdf.layout import captions
from sgb.pdf.layout.records import Region
from sgb.pdf.tolerances import LARGER, NEXT_LINE, same_size
from sgb.roles import Role

# In ems of the body: how far a caption without a number, and a source, may stand from their picture.
PLAIN_REACH, SOURCE_REACH = 1.8, 3
# In lines: the longest caption without a number.
LONGEST_PLAIN = 8

NUMBERED = Sign(Role.CAPTION, 6, "starts like a numbered caption")
AT_PICTURE = Sign(Role.CAPTION, 9, "stands next to a picture or table")
GOES_ON = Sign(Role.CAPTION, 15, "goes on from a caption")
SOURCE = Sign(Role.CAPTION, 15, "gives the source of a picture or table, or explains it")
SET_APART = Sign(Role.CAPTION, 7, "stands next to a picture or table, in another type than the text")


def weigh(survey: Survey) -> None:
    for sheet, cases in zip(survey.sheets, survey.text, strict=True):
        regions = [region for region in sheet.regions if region.kind in ("figure", "table")]
        if survey.by_type:
            for case in cases if regions else ():
                if case.favourite is Role.CAPTION:
                    case.region = min(regions, key=lambda region: _distance(region.box, case.box))
            continue
        for case in cases:
            if case.block.place == "text" and _is_numbered(case, survey):
                _numbered(case, regions, survey)
        for region in regions:
            _around(region, cases, survey)
        for case in survey.cases[cases[0].page] if cases else ():
            if case.block.place == "turned" and regions:
                case.region = min(regions, key=lambda region: _distance(region.box, case.box))
                case.add(AT_PICTURE)


def _distance(one: Box, other: Box) -> float:
    return max(one.distance(other), 0) + max(one.x0 - other.x1, other.x0 - one.x1, 0)


def _is_numbered(case: Case, survey: Survey) -> bool:
    if not captions.is_numbered(case.first, survey.body.size):
        return False
    above = case.above
    return not (above and case.follows(above) and not (above.ends_short or above.favourite is Role.CAPTION))


def _numbered(case: Case, regions: Sequence[Region], survey: Survey) -> None:
    parts = [case]
    while (below := parts[-1].below) and _goes_on(parts, below, regions, survey):
        parts.append(below)
    box, kind = (
        Box.around(part.box for part in parts),
        "table" if captions.names_table(case.first) else "figure",
    )
    near = [
        region
        for region in regions
        if _distance(region.box, box) < captions.NUMBERED_REACH * survey.body.size
    ]
    region = min(near, key=lambda region: (region.kind != kind, _distance(region.box, box)), default=None)
    # In the text's own type and with nothing to name, it is a sentence about a figure.
    if region is None and survey.is_body(case) and case.first.spans[0].style == survey.body.style:
        return
    case.add(NUMBERED)
    if region:
        case.add(AT_PICTURE)
    for part in parts:
        part.region = region
        if part is not case:
            part.add(GOES_ON)


def _goes_on(parts: list[Case], below: Case, regions: Sequence[Region], survey: Survey) -> bool:
    last = parts[-1]
    if captions.is_numbered(below.first, survey.body.size):
        return False
    if any(
        last.box.top < region.box.top < below.box.top and region.box.shares_column(last.box)
        for region in regions
    ):
        return False
    if below.follows(last):
        return not (survey.is_body(below) and last.last.ends_sentence and below.lines[2:])
    close = below.first.y - last.last.y < (NEXT_LINE + 0.3) * max(last.size, below.size)
    # A number may have a line to itself, above the caption's words.
    bare = len(parts) == 1 and len(last.text.split()) < 3
    return close and (bare or (survey.is_small(below) and below.size < LARGER * last.size))


def _around(region: Region, cases: Sequence[Case], survey: Survey) -> None:
    """The sources below a picture or table, and a caption that has no number."""
    size = survey.body.size
    own = [case for case in cases if case.region is region]
    box = Box.around([region.box, *(case.box for case in own)])
    last: Case | None = None
    for case in cases:
        if case.region and case.region.kind != "box":
            continue
        gap = case.box.top - box.bottom
        below = -size < gap < SOURCE_REACH * size and case.box.shares_column(box)
        apart = survey.is_small(case) or (case.style[2] & ITALIC and case.size < LARGER * size)
        if below and (captions.is_source(case.first) or (last and case.follows(last) and apart)):
            case.add(SOURCE)
        elif below and apart and gap < PLAIN_REACH * size and len(case.lines) <= LONGEST_PLAIN:
            if (
                own
                and region.kind == "figure"
                and not (survey.is_small(case) and same_size(case.size, own[-1].size))
            ):
                continue
            case.add(SET_APART)
        else:
            continue
        case.region, last, box = region, case, Box.around((box, case.box))
