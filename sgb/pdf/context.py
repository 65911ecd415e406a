"""Mends the roles that type alone gets wrong, by what stands around a frame."""

import re
from collections.abc import Sequence
from itertools import pairwise

from sgb.pdf.page import BOLD, ITALIC, Frame, Line, same_size
from sgb.roles import HEADING_LEVELS, Role

_NAME = re.compile(r"[\w.'’-]+")
_PARTICLE = re.compile(r"de[rn]?|das?|dos?|d[iu]|l[ae]|v[ao]n|vom|zu|und|and|et|e|&|d['’]\w+")
# A sentence's end, a number, or a word of a title in capitals.
_NO_NAMES = re.compile(r"\w\w\.$|\b\d|\b(the|of|for|in|on|die|das|für)\b", re.I)
# A heading has a letter or a year. A bare number is a page in a table of contents.
_WORDS = re.compile(r"[^\W\d_]|\d{4}")
DISPLAY = frozenset({*HEADING_LEVELS, Role.TITLE, Role.AUTHOR, Role.SIDEBAR_TITLE})
PROSE = frozenset({Role.BODY, Role.LEAD, Role.SIDEBAR, Role.ENTRY, Role.QUOTE})
_EXCURSUS_TYPES = DISPLAY | {Role.PULL_QUOTE, Role.LEAD}


def is_names(text: str) -> bool:
    words = re.sub("[,;/]", " ", text).split()
    names = [word for word in words if word[0].isupper() and _NAME.fullmatch(word)]
    only_names = all(word in names or _PARTICLE.fullmatch(word) for word in words)
    return 1 < len(names) <= 30 and only_names and not _NO_NAMES.search(text)


def stands_apart(ordered: Sequence[Frame], position: int) -> bool:
    """Whether a frame in a heading's type is one. Bold or italic words may also fill a line of text."""
    frame = ordered[position]
    if len(frame.lines) > 5 or not _WORDS.search(frame.text):
        return False
    above, below = (touching(frame, ordered, position + step) for step in (-1, 1))
    if above is None and below is None:
        return True
    if not all(map(_is_in_one_style, frame.lines)) or (below and _runs_on(frame.lines[-1], below)):
        return False
    if above is None or above.role in DISPLAY or above.role is Role.ENTRY:
        return True
    return above.lines[-1].ends_sentence and _is_short(above.lines[-1]) and frame.text[-1] not in ".,;"


def _is_in_one_style(line: Line) -> bool:
    return line.all_set(BOLD) or line.all_set(ITALIC) or len({span.font for span in line.spans}) == 1


def _is_short(line: Line) -> bool:
    return line.right - line.x1 > 2 * line.size or len(line.text) < 25


def _runs_on(line: Line, below: Frame) -> bool:
    return not _is_short(line) and (below.text[:1].islower() or line.text[-1] in "-\xad,")


def touching(frame: Frame, ordered: Sequence[Frame], position: int) -> Frame | None:
    """The neighbour at this position, if it is in the same size and no more than a line's step away."""
    for other in ordered[max(position, 0) : position + 1]:
        leading = other.lines[1].y - other.lines[0].y if len(other.lines) > 1 else 1.35 * other.size
        close = other.page == frame.page and other.box.shares_column(frame.box, 2 * frame.size)
        if (
            close
            and same_size(frame.size, other.size)
            and other.box.distance(frame.box) + frame.size < 1.2 * leading
        ):
            return other
    return None


def settle_headings(ordered: Sequence[Frame]) -> None:
    for position, frame in enumerate(ordered):
        if frame.role in HEADING_LEVELS and not stands_apart(ordered, position):
            neighbours = (other.role for other in ordered[max(position - 1, 0) : position + 2])
            frame.cast(next((role for role in neighbours if role in PROSE or role is Role.NOTE), Role.BODY))


def find_bylines(ordered: Sequence[Frame]) -> None:
    """Names in the sidebars' type, at a heading or above the text."""
    for position, frame in enumerate(ordered):
        if len(frame.lines) < 4 and frame.role in (Role.SIDEBAR, Role.SIDEBAR_TITLE) and is_names(frame.text):
            before, after = (_role_on_page(ordered, position + step, frame.page) for step in (-1, 1))
            signs_sidebar = before is Role.SIDEBAR and after not in DISPLAY
            titles_sidebar = frame.role is Role.SIDEBAR_TITLE and after is Role.SIDEBAR
            if not signs_sidebar and not titles_sidebar:
                frame.cast(Role.BYLINE)


def _role_on_page(ordered: Sequence[Frame], position: int, page: int) -> Role | None:
    return next(
        (frame.role for frame in ordered[max(position, 0) : position + 1] if frame.page == page), None
    )


def find_excursus_titles(ordered: Sequence[Frame], unknown: set[Line]) -> None:
    """An excursus has a title in a type of its own, so its place must tell: it heads sidebar prose."""
    frames = [frame for frame in ordered if frame.role is not Role.BYLINE]
    # The page of the nearest body text further on.
    text_on = -1
    for following, frame in pairwise(reversed(frames)):
        text_on = following.page if following.role is Role.BODY else text_on
        could_be = frame.role in _EXCURSUS_TYPES or frame.lines[0] in unknown
        if (
            could_be
            and frame.page > 0
            and len(frame.lines) < 5
            and _heads_excursus(frame, following, text_on == frame.page)
        ):
            frame.cast(Role.SIDEBAR_TITLE)


def _heads_excursus(frame: Frame, following: Frame, text_below: bool) -> bool:
    # A title may stand on a picture page before its excursus.
    if following.page - frame.page > (0 if frame.role is Role.SUBHEADING else 1):
        return False
    opens = following.role is Role.SIDEBAR and not following.text[:1].islower()
    if frame.role in HEADING_LEVELS or frame.role in (Role.LEAD, Role.PULL_QUOTE):
        # These have another job, and their own text may follow below the box.
        return opens and not text_below and frame.text[-1] != "." and frame.box.shares_column(following.box)
    return opens or following.role is Role.SIDEBAR_TITLE


def settle_header(ordered: Sequence[Frame]) -> None:
    """Title and authors stand on the opener. Further on, their types serve for something else."""
    title = next((frame for frame in ordered if frame.role is Role.TITLE and frame.page < 2), None)
    opener = title.page if title else 0
    for frame in ordered:
        if frame.page != opener and frame.role in (Role.TITLE, Role.AUTHOR, Role.FRONT):
            frame.cast(Role.HEADING if frame.role is Role.TITLE else Role.BODY)
        elif (
            title
            and frame.page == opener
            and frame.role is Role.BYLINE
            and frame.box.distance(title.box) < 60
        ):
            frame.cast(Role.AUTHOR)
