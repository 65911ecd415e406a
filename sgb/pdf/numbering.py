"""What a heading's number tells: that a line in the body's type is a heading, and at which level."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sgb.pdf.context import touching
from sgb.pdf.page import Frame
from sgb.roles import HEADING_LEVELS, Role

_NUMBERED = re.compile(
    r"\s*((?:\d{1,2}|[IVX]{1,4}|[A-H])\.|\d{1,2}(?=[.\s])|[a-h]\))((?:\.?\d{1,2})*)\.?\s+[^\W\d_a-z]"
)
_COUNTERS = {"1": "0123456789", "I": "IVX", "A": "ABCDEFGH", "a": "abcdefgh"}


class _Numbered(NamedTuple):
    frame: Frame
    scheme: str


def numbering_depth(text: str) -> int:
    """1 for "2. Sources", 2 for "2.1 Letters", 0 for a heading without a number."""
    found = _NUMBERED.match(text)
    return 1 + len(re.findall(r"\d+", found[2])) if found else 0


def _scheme(text: str) -> str:
    """The first number of its kind: "I" for "IV. Sources", "1.1" for "2.3 Letters"."""
    depth = numbering_depth(text)
    firsts = (first for first, signs in _COUNTERS.items() if depth and text.lstrip()[0] in signs)
    return next(firsts, "") + ".1" * (depth - 1)


def find_plain_headings(ordered: Sequence[Frame]) -> None:
    """Headings in the body's own type show only by their number and the space around them."""
    found = [frame for position, frame in enumerate(ordered[:-1]) if _is_plain_heading(ordered, position)]
    has_sections = any(frame.role is Role.HEADING and frame.page > 0 for frame in ordered)
    for frame in found:
        frame.cast(Role.SUBHEADING if has_sections else Role.HEADING)


def _is_plain_heading(ordered: Sequence[Frame], position: int) -> bool:
    frame = ordered[position]
    if frame.role is not Role.BODY or len(frame.lines) > 2:
        return False
    scheme, *below = [_scheme(line.text) for line in frame.lines]
    if not scheme or any(below):
        return False
    if len(frame.text) > 140 or frame.text[-1] in ".,;:" or frame.size < 0.95 * ordered[position + 1].size:
        return False
    around = [*ordered[max(position - 1, 0) : position], ordered[position + 1]]
    in_list = any(_scheme(other.text) == scheme and len(other.lines) < 3 for other in around)
    return not in_list and not any(touching(frame, ordered, position + step) for step in (-1, 1))


def nest_headings(ordered: Sequence[Frame]) -> None:
    """A count that runs between two steps of another is a level below it, as 1. is between I. and II."""
    headings = [
        _Numbered(frame, scheme)
        for frame in ordered
        if frame.role in HEADING_LEVELS and (scheme := _scheme(frame.text))
    ]
    roles = list(HEADING_LEVELS)
    highest: dict[str, int] = {}
    for position, (frame, scheme) in enumerate(headings):
        if scheme not in highest:
            nested = any(_counts_on(headings[position:], outer) for outer in highest)
            highest[scheme] = roles.index(headings[position - 1].frame.role) + 1 if nested else 0
        frame.cast(roles[min(max(roles.index(frame.role), highest[scheme]), len(roles) - 1)])


def _counts_on(later: Sequence[_Numbered], scheme: str) -> bool:
    """Whether the next heading in this scheme takes up the count, and does not start it again."""
    text = next((heading.frame.text for heading in later if heading.scheme == scheme), None)
    return text is not None and "." not in scheme and not re.match(rf"{scheme}\b", text)
