"""Mends the roles that type alone gets wrong, by what stands around a frame."""

import re
from collections.abc import Sequence

from sgb.pdf.page import BOLD, ITALIC, Frame, Line, same_size
from sgb.roles import HEADING_LEVELS, Role

_PARTICLES = r"(?:de|der|den|da|das|do|dos|di|du|la|le|van|von|vom|zu|und|and|et|e|&)"
_NAME_WORD = re.compile(rf"(?:d['’])?[^\W\d_][\w.'’-]*|{_PARTICLES}")
_NUMBERED = re.compile(
    r"\s*((\d{1,2}|[IVX]{1,4}|[A-H])\.|\d{1,2}(?=[.\s]))((?:\.?\d{1,2})*)\.?\s+[^\W\d_a-z]"
)
_DISPLAY = frozenset({*HEADING_LEVELS, Role.TITLE, Role.AUTHOR, Role.SIDEBAR_TITLE})
_PROSE = frozenset({Role.BODY, Role.LEAD, Role.SIDEBAR, Role.ENTRY, Role.QUOTE})


def is_names(text: str) -> bool:
    words = text.replace(",", " ").replace(";", " ").replace("/", " ").split()
    names = [word for word in words if word[0].isupper()]
    return (
        1 < len(names) <= 30
        and all(
            _NAME_WORD.fullmatch(word) and (word in names or re.fullmatch(rf"{_PARTICLES}|d['’].*", word))
            for word in words
        )
        and not re.search(r"(?i)\w\w\.$|\b(the|of|for|in|on|die|das|für)\b", text)
    )


def numbering_depth(text: str) -> int:
    """1 for "2. Sources", 2 for "2.1 Letters", 0 for a heading without a number."""
    found = _NUMBERED.match(text)
    return 1 + len(re.findall(r"\d+", found[3])) if found else 0


def drop_labels(framed: Sequence[list[Frame]], unknown: set[Line]) -> None:
    """Maps and charts carry words in the type of leads, headings and sidebars. They stand scattered."""
    edges: tuple[set[int], set[int]] = set(), set()
    for frame in (frame for on_page in framed for frame in on_page):
        if frame.role in _PROSE and len(frame.lines) > 2 and frame.lines[0] not in unknown:
            edges[frame.page % 2].add(round(frame.box.x0))
    for on_page in framed:
        for frame in on_page:
            doubtful = (
                frame.lines[0] in unknown or frame.role in _DISPLAY or frame.role in (Role.LEAD, Role.SIDEBAR)
            )
            if doubtful and not _is_text(frame, on_page, edges[frame.page % 2], frame.lines[0] in unknown):
                frame.cast(Role.LABEL)


def _is_text(frame: Frame, on_page: list[Frame], edges: set[int], unknown: bool) -> bool:
    if (frame.role in _PROSE and frame.is_prose) or (frame.page == 0 and frame.role in _DISPLAY):
        return True
    box = frame.box
    others = [other for other in on_page if other is not frame]
    near = [other for other in others if other.box.distance(box) < max(4 * frame.size, 50)]
    scattered = sum(
        other.role in (Role.LABEL, Role.NOTE, Role.CAPTION) and not other.is_prose for other in near
    )
    beside_text = any(
        abs(other.box.x0 - box.x0) < 2
        and (other.role in _DISPLAY or (other.role in _PROSE and other.is_prose))
        for other in near
    )
    in_column = beside_text or (not scattered and any(round(box.x0) + off in edges for off in (-1, 0, 1)))
    if frame.role in _DISPLAY or unknown:
        # A heading need not be flush, but then text follows it.
        heads = any(
            other.role in _PROSE
            and other.is_prose
            and other.box.top > box.top
            and other.box.shares_column(box)
            for other in near
        )
        return in_column or (heads and not scattered)
    if frame.lines[-1].ends_sentence:
        # The last words of a paragraph, alone in a column.
        return in_column or not scattered
    beside_heading = any(other.role in _DISPLAY for other in others) and not scattered
    return beside_text or ((in_column or beside_heading) and is_names(frame.text))


def stands_apart(ordered: Sequence[Frame], position: int) -> bool:
    """Whether a frame in a heading's type is one. Bold or italic words can also fill a line of a paragraph."""
    frame = ordered[position]
    above, below = (_touching(frame, ordered, position + step) for step in (-1, 1))
    if len(frame.lines) > 5 or not any(map(str.isalpha, frame.text)):
        return False
    if above is None and below is None:
        return True
    if not all(
        line.all_set(BOLD) or line.all_set(ITALIC) or len({span.font for span in line.spans}) == 1
        for line in frame.lines
    ):
        return False
    last = frame.lines[-1]
    runs_on = (
        below is not None
        and last.right - last.x1 < 2 * last.size
        and (below.text[:1].islower() or last.text[-1] in "-\xad,")
    )
    if above is None or above.role in _DISPLAY:
        return not runs_on
    end = above.lines[-1]
    return (
        not runs_on
        and end.ends_sentence
        and end.right - end.x1 > 2 * end.size
        and frame.text[-1] not in ".,;"
    )


def _touching(frame: Frame, ordered: Sequence[Frame], position: int) -> Frame | None:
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
            frame.cast(next((role for role in neighbours if role in _PROSE or role is Role.NOTE), Role.BODY))


def find_plain_headings(ordered: Sequence[Frame]) -> None:
    """Headings in the body's own type show only by their number and the space around them."""
    found = []
    for position, frame in enumerate(ordered[:-1]):
        last, following = frame.lines[-1], ordered[position + 1]
        if (
            frame.role is Role.BODY
            and len(frame.lines) < 3
            and (depth := numbering_depth(frame.lines[0].text))
            and len(frame.text) < 140
            and frame.text[-1] not in ".,;:"
            and not any(numbering_depth(line.text) for line in frame.lines[1:])
            and not (_touching(frame, ordered, position - 1) or _touching(frame, ordered, position + 1))
            and last.size > 0.95 * following.size
            and (numbering_depth(following.text) != depth or len(following.lines) > 2)
            and (
                not position
                or numbering_depth(ordered[position - 1].text) != depth
                or len(ordered[position - 1].lines) > 2
            )
        ):
            found.append(frame)
    levels = [
        HEADING_LEVELS[frame.role] for frame in ordered if frame.role in HEADING_LEVELS and frame.page > 0
    ]
    for frame in found:
        frame.cast(Role.SUBHEADING if 2 in levels else Role.HEADING)


def find_bylines(ordered: Sequence[Frame]) -> None:
    """Names in the sidebars' type, at a heading or above the text."""
    for position, frame in enumerate(ordered):
        if frame.role in (Role.SIDEBAR, Role.SIDEBAR_TITLE) and len(frame.lines) < 4 and is_names(frame.text):
            before, after = (
                next((other.role for other in side if other.page == frame.page), None)
                for side in (ordered[max(position - 1, 0) : position], ordered[position + 1 : position + 2])
            )
            in_sidebar = before is Role.SIDEBAR and after not in _DISPLAY
            if not in_sidebar and (frame.role is Role.SIDEBAR or after is not Role.SIDEBAR):
                frame.cast(Role.BYLINE)


def find_excursus_titles(ordered: Sequence[Frame], unknown: set[Line]) -> None:
    """An excursus has a title in a type of its own, so its place must tell: it heads sidebar prose."""
    following: Frame | None = None
    text_below = False
    for frame in reversed(ordered):
        text_below = text_below and following is not None and following.page == frame.page
        role = frame.role
        if role is Role.BYLINE:
            continue
        odd = frame.lines[0] in unknown or role in (Role.PULL_QUOTE, Role.LEAD)
        if following and frame.page > 0 and len(frame.lines) < 5 and (odd or role in _DISPLAY):
            opens = following.role is Role.SIDEBAR and not following.text[:1].islower()
            above_title = following.role is Role.SIDEBAR_TITLE and role not in HEADING_LEVELS
            if role in HEADING_LEVELS or role is Role.LEAD:
                # Their own text may follow, below the box or overleaf.
                opens = opens and not text_below and frame.text[-1] != "."
                above_title = False
            if role is Role.PULL_QUOTE:
                opens, above_title = (
                    opens and frame.box.shares_column(following.box) and not text_below,
                    False,
                )
            reach = following.page - frame.page <= (0 if text_below or role is Role.SUBHEADING else 1)
            if (opens or above_title) and reach:
                frame.cast(Role.SIDEBAR_TITLE)
        text_below = text_below or frame.role is Role.BODY
        following = frame
