"""Gives each line the role that the profile has for its type."""

import re
from collections.abc import Sequence
from functools import cache, partial

from sgb.pdf.page import ANCHOR, LOWERED, RAISED, Line, Page
from sgb.pdf.profile import Profile, Style
from sgb.roles import HEADING_LEVELS, Role

_RUNNING_TEXT = frozenset({Role.BODY, Role.LEAD, Role.SIDEBAR, Role.NOTE, Role.ENTRY})
_NEVER_FURNITURE = frozenset({*HEADING_LEVELS, Role.TITLE, Role.BODY, Role.LEAD, Role.SIDEBAR})
_ANCHOR_TEXT = re.compile(r"[\s\d|,–−-]*\[?[\s\d|,–−-]*[a-z]?\]?\s*")


def cast_by_type(pages: Sequence[Page], profile: Profile) -> set[Line]:
    """Returns the lines whose type the profile does not know. They go into the body, so that none is lost."""
    # Bound once, since looking a role up is slow and this runs for every line.
    text, anchor, strays = Role.BODY, Role.ANCHOR, (Role.ANCHOR, Role.FOREIGN)
    body = [style for style in profile.styles if style.role is Role.BODY and not style.capitals][:1]
    if profile.other_fonts == "drop" and body:
        _reclaim(pages, profile, body[0].size[1])
    lines = [line for page in pages for line in page.lines if line.role is text]
    types = {(line.font, line.size) for line in lines}
    has_body = any(_role(body, *found) for found in types)
    styles = profile.styles if has_body else profile.appendix + profile.styles
    capitals = any(style.capitals for style in styles)

    @cache
    def role_of(font: str, size: float, upper: bool = False) -> Role | None:
        role = _role(styles, font, size, upper)
        return (
            Role.FOREIGN
            if role is None and profile.other_fonts == "drop" and not profile.has_font(font)
            else role
        )

    unknown = set()
    for line in lines:
        role = role_of(line.font, line.size, capitals and line.text.isupper())
        if len(line.spans) > 1 or role is anchor:
            for span in line.spans:
                own = role_of(span.font, span.size)
                if own is anchor and _ANCHOR_TEXT.fullmatch(span.text) and _in_brackets(span.text, line):
                    # A note that cites a figure would make no sense without it.
                    span.style |= 0 if role is Role.NOTE else ANCHOR
                elif (
                    (role is None or role in strays)
                    and own in _RUNNING_TEXT
                    and not span.style & (RAISED | LOWERED)
                    and span.text.strip()
                ):
                    # A Greek quotation or a signature may be most of a line of running text.
                    role, line.font, line.size = own, span.font, span.size
        if not line.upright and profile.illustrations == "drop":
            role = Role.LABEL
        if role is None and profile.marker_font == line.font and line.text.strip().isdigit():
            # A marker that has wrapped. It finds its paragraph as an anchor does.
            role, line.spans[0].style = anchor, RAISED
        if role is None:
            unknown.add(line)
        line.role = role or text
    for line in lines:
        if line.role in strays:
            _adopt(line, pages[line.page])
    return unknown


def _reclaim(pages: Sequence[Page], profile: Profile, body_size: float) -> None:
    """A profile that names every font knows its text better than any repetition on the page can tell."""
    head = Role.RUNNING_HEAD
    role_of = cache(partial(_role, profile.styles))
    for line in [line for page in pages for line in page.lines if line.role is head]:
        if line.size > body_size or role_of(line.font, line.size) in _NEVER_FURNITURE:
            line.role = Role.BODY


def _role(styles: Sequence[Style], font: str, size: float, capitals: bool = False) -> Role | None:
    return next((style.role for style in styles if style.matches(font, size, capitals)), None)


def _in_brackets(text: str, line: Line) -> bool:
    return not text.isspace() and ("[" in line.text or "]" in line.text)


def _adopt(line: Line, page: Page) -> None:
    """An anchor, a signature or a quotation in another script may fill a line of running text by itself."""
    only_anchor = not line.words.strip()
    for other in sorted(page.lines, key=lambda other: (other.y > line.y, abs(other.y - line.y))):
        step, offset = abs(other.y - line.y) / other.size, abs(other.x0 - line.x0) / other.size
        next_line = (
            other.role in _RUNNING_TEXT
            and 0.9 < step < 1.9
            and offset < (7 if only_anchor else 1.6 if line.size == other.size else 0.2)
        )
        if next_line and (only_anchor or line.role is Role.FOREIGN or other.role is Role.SIDEBAR):
            line.role, line.font, line.size = other.role, other.font, other.size
            line.opens = False if only_anchor and other.y < line.y else None
            return
    if line.role is Role.ANCHOR and not only_anchor:
        line.role = Role.CAPTION
