"""What is a label of a map or chart, where a profile tells roles by type: it is set like text, but stands
scattered.
"""

from collections.abc import Sequence

from sgb.pdf.classify.cases import Case, Sign, Survey
from sgb.pdf.classify.names import is_names
from sgb.roles import DISPLAY, PROSE, Role

# In its own ems, how near they stand to large type.
NEAR_LARGE = 4

# In points: how near its neighbours stand at least, and how far a heading may stand from its text's edge.
NEAR, OFFSET = 50, 30

SCATTERED = Sign(Role.LABEL, 17, "stands scattered, in no column")

_DOUBTFUL = DISPLAY | {Role.LEAD, Role.SIDEBAR}
_SMALL_PRINT = frozenset({Role.LABEL, Role.NOTE, Role.CAPTION, Role.TABLE})


def weigh(survey: Survey) -> None:
    if not survey.by_type:
        return
    # Where columns start, on left-hand and on right-hand pages.
    edges: tuple[set[int], set[int]] = set(), set()
    for case in (case for cases in survey.text for case in cases):
        if case.lines[2:] and case.typed in PROSE:
            edges[case.page % 2].update(round(case.box.x0) + off for off in (-1, 0, 1))
    for cases, text in zip(survey.cases, survey.text, strict=True):
        for case in text:
            if (case.typed is None or case.favourite in _DOUBTFUL) and not _is_text(
                case, cases, edges[case.page % 2]
            ):
                case.add(SCATTERED)


def _is_running_text(case: Case) -> bool:
    return case.favourite in PROSE and case.is_prose


def _is_text(case: Case, on_page: Sequence[Case], edges: set[int]) -> bool:
    role, box = case.favourite, case.block.frame or case.box
    if _is_running_text(case) or (case.page == 0 and role in DISPLAY):
        return True
    reach = max(NEAR_LARGE * case.size, NEAR)
    near = [other for other in on_page if other is not case and other.box.distance(box) < reach]
    for other in near:
        if (other.follows(case) or abs(other.box.x0 - box.x0) < 2) and (
            other.favourite in DISPLAY or _is_running_text(other)
        ):
            return True
    if any(other.favourite in _SMALL_PRINT and not other.is_prose for other in near):
        return False
    in_column = round(box.x0) in edges
    if case.typed is None or role in DISPLAY:
        # A heading need not be flush, but then text follows it.
        below = (other for other in near if other.box.top > box.top and other.box.shares_column(box, OFFSET))
        return in_column or case.typed is Role.HEADING or any(map(_is_running_text, below))
    # The last words of a paragraph may stand alone in a column, and a byline beside its heading.
    at_heading = in_column or any(other.favourite in DISPLAY for other in on_page)
    return case.last.ends_sentence or (at_heading and is_names(case.text))
