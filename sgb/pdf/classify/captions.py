"""What is a caption or a note of a table, and of which picture or table."""

from collections.abc import Sequence
from operator import is_

from sgb.pdf.classify.cases import Case, Sign, Survey
from sgb.pdf.extract.records import ITALIC, Box
from sgb.pdf.layout import captions
from sgb.pdf.layout.numbers import cited_in, label_of
from sgb.pdf.layout.records import Region
from sgb.pdf.tolerances import LARGER, same_size
from sgb.roles import Role

# In ems of the body: how far a caption without a number, and a source, may stand from their picture.
PLAIN_REACH, SOURCE_REACH = 1.8, 3
# In lines: the longest caption without a number.
LONGEST_PLAIN = 8
# As a multiple of its picture's width: the widest caption of several lines that has no number.
WIDEST_PLAIN = 2
# In ems from baseline to baseline: the step to a caption's next part.
NEXT_PART = 2.1

NUMBERED = Sign(Role.CAPTION, 6, "starts like a numbered caption")
AT_PICTURE = Sign(Role.CAPTION, 9, "stands next to a picture or table")
GOES_ON = Sign(Role.CAPTION, 15, "goes on from a caption")
SOURCE = Sign(Role.CAPTION, 15, "gives the source of a picture or table, or explains it")
SET_APART = Sign(Role.CAPTION, 7, "stands next to a picture or table, in another type than the text")


def weigh(survey: Survey) -> None:
    # The last picture of the page before, with the number in its caption.
    before: tuple[Region, str] | None = None
    for sheet, cases, everything in zip(survey.sheets, survey.text, survey.cases, strict=True):
        regions = [region for region in sheet.regions if region.kind in ("figure", "table")]
        if survey.by_type:
            for case in cases if regions else ():
                if case.favourite is Role.CAPTION:
                    case.region = min(regions, key=lambda region: captions.gap(region.box, case.box))
            continue
        _numbered(cases, regions, before, survey)
        before = _last_picture(cases, regions)
        for region in regions:
            _below(region, cases, [case for case in everything if case.region is region], survey)
        for case in everything if regions else ():
            if case.block.place == "turned":
                for region in _nearest(case.box, regions, survey)[:1]:
                    case.region = region
                    case.add(AT_PICTURE)


def _nearest(box: Box, regions: Sequence[Region], survey: Survey) -> list[Region]:
    """Those within reach above, below or beside it, from the nearest on."""
    near = (region for region in regions if captions.is_near(region.box, box, survey.body.size))
    return sorted(near, key=lambda region: captions.gap(region.box, box, region.kind == "table"))


def _last_picture(cases: Sequence[Case], regions: Sequence[Region]) -> tuple[Region, str] | None:
    last = max((r for r in regions if r.kind == "figure"), key=lambda r: r.box.bottom, default=None)
    numbers = (captions.number_of(case.first) for case in cases if case.region is last)
    return (last, next(numbers, "")) if last else None


def _numbered(
    cases: Sequence[Case], regions: Sequence[Region], before: tuple[Region, str] | None, survey: Survey
) -> None:
    wholes: dict[Case, list[Case]] = {}
    near: dict[Case, list[Region]] = {}
    for case in cases:
        if case.block.place == "text" and _is_numbered(case, survey):
            wholes[case] = parts = [case]
            while (below := parts[-1].below) and _goes_on(parts, below, regions, survey):
                parts.append(below)
            box = Box.around(part.box for part in parts)
            found = _nearest(box, regions, survey)
            is_table = captions.names_table(case.first)
            near[case] = [r for r in found if (r.kind == "table" or r.unread) == is_table] or found
    pairs = captions.paired(near, is_)
    for case, parts in wholes.items():
        # A caption may be given again in another language.
        region = pairs.get(case) or next(iter(near[case]), None)
        if before and not (region or case.above or captions.names_table(case.first)):
            # A caption may stand overleaf from its picture, or go on there.
            region = before[0] if before[1] in ("", captions.number_of(case.first)) else None
        # In the text's own type and with nothing to name, it is a sentence about a figure.
        if region is None and survey.is_body(case) and case.first.spans[0].style == survey.body.style:
            continue
        case.add(NUMBERED)
        if region:
            case.add(AT_PICTURE)
        for part in parts:
            part.region = region
        for part in parts[1:]:
            part.add(GOES_ON if region else GOES_ON._replace(weight=NUMBERED.weight))


def _is_numbered(case: Case, survey: Survey) -> bool:
    if not captions.is_numbered(case.first, survey.body.size):
        return False
    above = case.above
    if not (above and case.follows(above)) or captions.is_numbered(above.first, survey.body.size):
        return True
    return above.ends_short and not above.last.text.rstrip().endswith((",", ";"))


def _goes_on(parts: list[Case], below: Case, regions: Sequence[Region], survey: Survey) -> bool:
    last = parts[-1]
    parted = any(last.box.top < r.box.top < below.box.top and r.box.shares_column(last.box) for r in regions)
    if parted or captions.is_numbered(below.first, survey.body.size):
        return False
    if below.follows(last):
        return not (survey.is_body(below) and last.last.ends_sentence and below.lines[2:])
    if captions.runs_on(last.last, below.first):
        return True
    close = below.first.y - last.last.y < NEXT_PART * max(last.size, below.size)
    bare = len(parts) == 1 and captions.is_bare(last.text)
    return close and (bare or (survey.is_small(below) and below.size < LARGER * last.size))


def _below(region: Region, cases: Sequence[Case], own: Sequence[Case], survey: Survey) -> None:
    """The sources and notes below a picture or table, and a caption that has no number."""
    size = survey.body.size
    named = [case for case in own if case.favourite is Role.CAPTION]
    cited = cited_in([line for case in own for line in case.lines]) if region.kind == "table" else set()
    box = Box.around([region.box, *(case.box for case in named)])
    last: Case | None = None
    for case in cases:
        gap = case.box.top - box.bottom
        if (case.region and case.region.kind != "box") or not (
            -size < gap < SOURCE_REACH * size and case.box.shares_column(box)
        ):
            continue
        small = case.size < LARGER * size and (survey.is_small(case) or bool(case.style.face & ITALIC))
        labels = (label_of(line, bare=True) for line in case.lines[:LONGEST_PLAIN])
        is_cited = any(label and label.text in cited and (small or label.set_off) for label in labels)
        if is_cited or captions.is_source(case.first):
            case.add(SOURCE)
        elif last and case.follows(last) and (small or not survey.is_body(case)):
            case.add(SOURCE if SOURCE in last.signs else GOES_ON)
        elif small and gap < PLAIN_REACH * size and _is_plain_caption(case, region, named, cases):
            case.add(SET_APART)
        else:
            continue
        case.region, last, box = region, case, Box.around((box, case.box))


def _is_plain_caption(case: Case, region: Region, named: Sequence[Case], cases: Sequence[Case]) -> bool:
    """An imprint stands below a logo too, but is longer or wider."""
    if region.kind == "table":
        return len(case.lines) <= LONGEST_PLAIN
    if named:
        return len(case.lines) <= LONGEST_PLAIN and same_size(case.size, named[-1].size)
    if case.text[:1].islower():
        return False
    lines = sum(len(other.lines) for other in cases if other is case or other.follows(case))
    return lines == 1 or (lines <= LONGEST_PLAIN and case.box.width < WIDEST_PLAIN * region.box.width)
