"""Applies a profile to the lines: which role each type has, and which spans are a figure's anchor."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import inf

from msgspec.structs import replace

from sgb.pdf.extract.records import ANCHOR, LOWERED, RAISED, Line, Page
from sgb.pdf.styles.profile import Profile, Style, is_font, style_of
from sgb.pdf.tolerances import LARGER, NEXT_LINE
from sgb.roles import ILLUSTRATION, Role

# As a share of the profile's size: how far the pages may be scaled.
LARGEST_SCALING = 0.13
# In letters: less text than this shows no scale.
FEWEST_LETTERS = 200
# A part of a file with fewer lines in the body's type than this share of those in an appendix's is
# an appendix.
STRAY_BODY = 0.05
# In ems: how far a line in a foreign font may start from the line above, in the same size and in another.
SAME_SIZE_OFFSET, OTHER_SIZE_OFFSET = 1.6, 0.2

# A wrapped marker or anchor has fewer letters, and starts within so many ems of the line above.
LONGEST_WRAPPED, WRAPPED_OFFSET = 20, 7
# So many lines before and after one may be its neighbours.
NEAR = 6

RUNNING_TEXT = frozenset({Role.BODY, Role.LEAD, Role.SIDEBAR, Role.NOTE, Role.ENTRY})
_STRAYS = (None, Role.ANCHOR, Role.FOREIGN)
_PICTURED = frozenset({*_STRAYS, *ILLUSTRATION})
_ANCHOR_TEXT = re.compile(r"[\s\d|,–−-]*\[?[\s\d|,–−-]*[a-z]?\]?\s*")


class TypeSystem:
    """A profile as it fits one file."""

    def __init__(self, profile: Profile, pages: Sequence[Page]) -> None:
        self.profile = profile
        self._capitals = any(style.capitals for style in profile.styles)
        self._body = [style for style in profile.styles if style.role is Role.BODY and not style.capitals][:1]
        self._anchors = [style for style in profile.styles if style.role is Role.ANCHOR]
        self.scale = self._scale_of(pages)
        self.body_size = self.scale * LARGER * max((style.size[1] for style in self._body), default=inf)
        self._role = cache(self._look_up)
        self._appendix = self._appendix_pages(pages) if profile.appendix else set()

    def role_of(self, line: Line) -> Role | None:
        """None for a type that the profile does not know."""
        return self._role(
            line.font, line.size, self._capitals and line.text.isupper(), line.page in self._appendix
        )

    def vouches_for(self, line: Line) -> bool:
        """Whether a profile that names every type knows this one as text.

        No table or picture then takes it.
        """
        return self.profile.front_matter == "by-type" and self.role_of(line) not in _PICTURED

    def is_marker_font(self, font: str) -> bool:
        return self.profile.marker_font is not None and is_font(font, self.profile.marker_font)

    def _look_up(self, font: str, size: float, capitals: bool, appendix: bool) -> Role | None:
        profile = self.profile
        styles = profile.appendix + profile.styles if appendix else profile.styles
        if style := style_of(styles, font, size, capitals, self.scale):
            return style.role
        return Role.FOREIGN if profile.other_fonts == "drop" and not profile.has_font(font) else None

    def _scale_of(self, pages: Sequence[Page]) -> float:
        """By the size in which most of the body's font is set."""
        for body in self._body:
            usual = sum(body.size) / 2
            weights: Counter[float] = Counter()
            for line in (line for page in pages for line in page.lines[::2]):
                if is_font(line.font, body.font) and abs(line.size / usual - 1) < LARGEST_SCALING:
                    weights[line.size] += len(line.text)
            for size, weight in weights.most_common(1):
                return size / usual if body.distance(size) and weight > FEWEST_LETTERS else 1
        return 1

    def _appendix_pages(self, pages: Sequence[Page]) -> set[int]:
        """Each title starts a part of the file, which is an appendix if it has next to no body text."""
        is_body = cache(lambda font, size: self._has(self._body, font, size))
        is_appendix = cache(lambda font, size: self._has(self.profile.appendix, font, size))
        parts: list[list[int]] = [[]]
        for index, page in enumerate(pages):
            types = {(line.font, line.size) for line in page.lines}
            if any(self._role(font, size, False, False) is Role.TITLE for font, size in types):
                parts.append([])
            parts[-1].append(index)
        found: set[int] = set()
        for part in parts:
            lines = [line for index in part for line in pages[index].lines]
            body = sum([is_body(line.font, line.size) for line in lines])
            if body <= STRAY_BODY * sum([is_appendix(line.font, line.size) for line in lines]):
                found.update(part)
        return found

    def _has(self, styles: Sequence[Style], font: str, size: float) -> bool:
        return style_of(styles, font, size, False, self.scale) is not None

    def settle(self, page: Page) -> Page:
        """Marks the anchors, and gives a line that is mostly in a stray font the type of its paragraph."""
        role_of = self.role_of
        lines = [
            self._anchored(line) if "[" in line.text or "]" in line.text else line for line in page.lines
        ]
        for position, line in enumerate(lines):
            if len(line.text) < LONGEST_WRAPPED and self._is_wrapped(line):
                lines[position] = self._returned(line, lines[max(position - NEAR, 0) : position])
            elif role_of(line) in _STRAYS:
                lines[position] = self._adopted(line, lines[max(position - NEAR, 0) : position + NEAR + 1])
        return replace(page, lines=tuple(lines))

    def _anchored(self, line: Line) -> Line:
        # A note that cites a figure would make no sense without it.
        if self.role_of(line) is Role.NOTE:
            return line
        spans = tuple(
            replace(span, style=span.style | ANCHOR)
            if self._has(self._anchors, span.font, span.size)
            and _ANCHOR_TEXT.fullmatch(span.text)
            and not span.text.isspace()
            else span
            for span in line.spans
        )
        return replace(line, spans=spans)

    def _is_wrapped(self, line: Line) -> bool:
        return all(
            span.style & ANCHOR
            or span.text.isspace()
            or (span.text.isdecimal() and self.is_marker_font(span.font))
            for span in line.spans
        )

    def _returned(self, line: Line, before: Sequence[Line]) -> Line:
        """A marker or an anchor may wrap onto a line of its own. It then takes the type of its paragraph."""
        for other in reversed(before):
            close = (
                0 < line.y - other.y < NEXT_LINE * other.size
                and abs(other.x0 - line.x0) < WRAPPED_OFFSET * other.size
            )
            if close and self.role_of(other) in (Role.BODY, Role.LEAD, Role.SIDEBAR):
                spans = tuple(
                    span if span.style & ANCHOR else replace(span, style=RAISED) for span in line.spans
                )
                return replace(
                    line,
                    spans=spans,
                    font=other.font,
                    size=other.size,
                    style=other.style,
                    colour=other.colour,
                )
        return line

    def _adopted(self, line: Line, near: Sequence[Line]) -> Line:
        """A Greek quotation or a signature may be most of a line of running text, or all of it."""
        for span in line.spans if line.spans[1:] else ():
            role = self._role(span.font, span.size, False, line.page in self._appendix)
            if role in RUNNING_TEXT and not span.style & (RAISED | LOWERED) and span.text.strip():
                return replace(line, font=span.font, size=span.size)
        own = self.role_of(line)
        for other in near if own and line.words.strip() else ():
            step, offset = abs(other.y - line.y) / other.size, abs(other.x0 - line.x0) / other.size
            aligned = offset < (SAME_SIZE_OFFSET if line.size == other.size else OTHER_SIZE_OFFSET)
            if aligned and NEXT_LINE / 2 < step < NEXT_LINE:
                role = self.role_of(other)
                if role is Role.SIDEBAR or (role in RUNNING_TEXT and own is Role.FOREIGN):
                    return replace(line, font=other.font, size=other.size)
        return line
