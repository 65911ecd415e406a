"""Learns a type system from the pages: which role each font and size has, by where and how it is used."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sgb.pdf import context, front, layout, notes, paragraphs
from sgb.pdf.lines import family
from sgb.pdf.page import BOLD, ITALIC, RAISED, Frame, Line, Page, letters, same_size
from sgb.pdf.profile import Profile, Style
from sgb.roles import HEADING_LEVELS, Role

_ANCHOR = re.compile(r"\s*\[\d+( ?[|,] ?\d+)*\]\s*")


class Type(NamedTuple):
    font: str
    size: float
    capitals: bool = False


@dataclass(slots=True)
class Use:
    """A frame, with what stands around it."""

    frame: Frame
    before: Frame | None
    after: Frame | None
    apart: bool
    in_front: bool
    pages: Sequence[Page]


@dataclass(slots=True)
class Survey:
    """How each type is used in one or more files."""

    body: Type
    sizes: dict[float, float]
    uses: dict[Type, list[Use]] = field(default_factory=lambda: defaultdict(list))
    cited: dict[int, dict[int, set[str]]] = field(default_factory=dict)

    def type_of(self, line: Line) -> Type:
        size = self.sizes.get(line.size, line.size)
        # Capitals can be all that sets a heading apart from the text.
        capitals = size == self.body.size and line.text.isupper() and sum(map(str.isalpha, line.text)) > 4
        return Type(line.font, size, capitals)

    def is_body(self, frame: Frame) -> bool:
        found = self.type_of(frame.lines[0])
        return found.size == self.body.size and family(found.font) == family(self.body.font)


def infer(documents: Sequence[Sequence[Page]], name: str = "inferred") -> Profile:
    """The pages must be rid of their furniture and illustrations."""
    lines = [line for pages in documents for page in pages for line in page.lines if line.role is Role.BODY]
    survey = _survey(documents, lines)
    roles: dict[Type, Role] = {}
    for decide in (_notes, _pull_quotes, _prose, _headings):
        roles |= decide(survey, roles)
    weights = {
        found: sum(len(line.text) for use in uses for line in use.frame.lines)
        for found, uses in survey.uses.items()
    }
    total = sum(weights.values())
    styles = []
    for found in sorted(weights, key=lambda found: (not found.capitals, -weights[found], found)):
        uses = survey.uses[found]
        role = roles.get(found) or (
            Role.FRONT if all(use.in_front for use in uses) and found != survey.body else Role.BODY
        )
        sizes = [size for size, usual in survey.sizes.items() if usual == found.size]
        sample = max(
            (line for use in uses[:3] for line in use.frame.lines[:3]), key=lambda line: len(line.text)
        )
        share = f"{weights[found] / total:.1%}"
        sample_text = " ".join(sample.text.replace("\xad", "").split())
        styles.append(
            Style(
                role=role,
                font=found.font,
                size=(min(sizes), max(sizes)),
                capitals=found.capitals,
                share=share,
                sample=sample_text,
            )
        )
    return Profile(
        name=name, marker_font=_marker_font(lines, survey, roles), styles=(*_anchors(lines), *styles)
    )


def _survey(documents: Sequence[Sequence[Page]], lines: list[Line]) -> Survey:
    weights: Counter[float] = Counter()
    for line in lines:
        weights[line.size] += len(line.text)
    # Sizes that drift from line to line count as the commonest among them.
    sizes: dict[float, float] = {}
    for size in sorted(weights, key=lambda size: (-weights[size], size)):
        sizes[size] = next((usual for usual in sizes.values() if abs(size - usual) < 0.021 * usual), size)
    survey = Survey(_body(lines, sizes), sizes)
    for pages in documents:
        ordered = [
            f
            for f in layout.in_order(pages, layout.frame_pages(pages, survey.type_of))
            if f.role is Role.BODY
        ]
        survey.cited[id(pages)] = notes.cited_by_page(ordered)
        start = front.text_start(ordered, (survey.body.font, survey.body.size))
        title = front.choose_title(ordered[:start], survey.body.size, ())
        for position, frame in enumerate(ordered):
            before, after = (
                ordered[position - 1] if position else None,
                next(iter(ordered[position + 1 : position + 2]), None),
            )
            # The first heading stands before the first paragraph.
            in_front = position < start and (
                position < start - 1
                or frame is title
                or (context.is_names(frame.text)
                and len(frame.text) < 40
                and frame.size < 1.1 * survey.body.size)
            )
            apart = len(frame.lines) < 6 and context.stands_apart(ordered, position)
            survey.uses[survey.type_of(frame.lines[0])].append(
                Use(frame, before, after, apart, in_front, pages)
            )
    return survey


def _body(lines: list[Line], sizes: dict[float, float]) -> Type:
    """The commonest type, unless that is the notes' or the bibliography's: then the larger text that cites them."""
    weights: Counter[Type] = Counter()
    for line in lines:
        weights[Type(line.font, sizes[line.size])] += len(line.text)
    most = max(weights.values(), default=0)
    rivals = sorted(
        (found for found, weight in weights.items() if weight > 0.4 * most),
        key=lambda found: (found.size, weights[found], found.font),
    )
    return rivals[-1] if rivals else Type("", 1)


def _siblings(
    survey: Survey, chosen: Sequence[Type], role: Role, taken: dict[Type, Role]
) -> dict[Type, Role]:
    """A role goes to the italic and bold of a type too."""
    kinds = {(family(found.font), found.size) for found in chosen}
    return {
        found: role
        for found in survey.uses
        if (family(found.font), found.size) in kinds and found not in taken
    }


def _notes(survey: Survey, taken: dict[Type, Role]) -> dict[Type, Role]:
    """Small type whose lines start with numbers that the text cites."""
    chosen = []
    for found, uses in survey.uses.items():
        if found.size >= 0.97 * survey.body.size:
            continue
        numbered = cited = 0
        for use in uses[:200]:
            by_page = survey.cited[id(use.pages)]
            for line in use.frame.lines:
                if (label := notes.label_of(line)) and numbered < 60:
                    numbered += 1
                    earlier = label.plain_to_see and any(
                        label.text in labels for page, labels in by_page.items() if page < line.page
                    )
                    cited += earlier or notes.is_cited(label.text, use.pages[line.page], by_page, line.page)
        if cited and (cited >= 0.3 * numbered or cited > 5):
            chosen.append(found)
    return _siblings(survey, chosen, Role.NOTE, taken)


def _pull_quotes(survey: Survey, taken: dict[Type, Role]) -> dict[Type, Role]:
    def repeats(use: Use) -> bool:
        near = use.pages[max(use.frame.page - 2, 0) : use.frame.page + 3]
        text = letters(
            "".join(
                line.words
                for page in near
                for line in page.lines
                if line.font == survey.body.font and line not in use.frame.lines
            )
        )
        return (
            len(use.frame.lines) > 1
            and len(use.frame.text.split()) > 6
            and letters(use.frame.text)[:60] in text
        )

    return {
        found: Role.PULL_QUOTE
        for found, uses in survey.uses.items()
        if found.size > survey.body.size and found not in taken and not uses[0].in_front
        if sum(map(repeats, uses[:10])) > 0.7 * len(uses[:10])
    }


def _prose(survey: Survey, taken: dict[Type, Role]) -> dict[Type, Role]:
    roles: dict[Type, Role] = {}
    body = [use.frame for use in survey.uses[survey.body]]
    if paragraphs.hangs([line for frame in body[:40] for line in frame.lines]):
        return _siblings(survey, [survey.body], Role.ENTRY, taken)
    for found, uses in survey.uses.items():
        prose = [
            use
            for use in uses
            if len(use.frame.lines) > 2 and use.frame.is_prose and len(use.frame.text) > 120
        ]
        if found in taken or not prose or survey.is_body(prose[0].frame):
            continue
        inner = [use for use in prose if not use.in_front]
        if found.size > 1.12 * survey.body.size and len(prose) > 0.3 * len(uses):
            if any(use.frame.text[-1] in ".!?»”" and len(use.frame.lines) > 3 for use in prose):
                roles |= _siblings(survey, [found], Role.LEAD, taken)
        elif inner and sum(_is_set_in(use, survey) for use in inner) > 0.6 * len(inner):
            roles[found] = Role.QUOTE
        elif family(found.font) != family(survey.body.font) and any(_is_boxed(use, body) for use in inner):
            roles |= _siblings(survey, [found], Role.SIDEBAR, taken)
    return roles


def _is_set_in(use: Use, survey: Survey) -> bool:
    box = use.frame.box
    around = [
        f.lines[0] for f in (use.before, use.after) if f and f.page == use.frame.page and survey.is_body(f)
    ]
    return any(
        0.8 * line.size < box.x0 - line.left < 12 * line.size
        and box.x1 < line.right + 3
        and box.width > 0.6 * (line.right - line.left)
        for line in around
    )


def _is_boxed(use: Use, body: list[Frame]) -> bool:
    """Prose in columns of its own, after which the text goes on."""
    frame = use.frame
    later = next((other for other in body if other.page > frame.page and len(other.lines) > 3), None)
    return (
        later is not None
        and len(frame.lines) > 5
        and abs(later.box.width - frame.box.width) > 0.15 * later.box.width
    )


def _headings(survey: Survey, taken: dict[Type, Role]) -> dict[Type, Role]:
    roles: dict[Type, Role] = {}
    ranked = []
    for found, uses in survey.uses.items():
        role = taken.get(found)
        line = uses[0].frame.lines[0]
        style = next(span.style for span in line.spans if span.font == line.font)
        if (
            found == survey.body
            or role in (Role.PULL_QUOTE, Role.LEAD)
            or (role in (Role.NOTE, Role.SIDEBAR, Role.QUOTE) and not style & BOLD)
        ):
            continue
        inner = [use for use in uses if not use.in_front]
        heads = [use for use in inner if _heads_text(use, survey)]
        body_size = found.size < 1.08 * survey.body.size
        # Bold and italic at the body's size are also used within paragraphs.
        if not heads or len(heads) < (0.5 * len(inner) if not body_size else min(3, 0.5 * len(inner))):
            continue
        boxed = [
            use
            for use in heads
            if use.after
            and taken.get(survey.type_of(use.after.lines[0])) is Role.SIDEBAR
            and use.after.is_prose
            and not context.is_names(use.after.text)
        ]
        if 2 * len(boxed) > len(heads):
            roles[found] = Role.SIDEBAR_TITLE
        elif (
            all(
                context.is_names(use.frame.text)
                and use.before
                and use.before.size > found.size > 0
                and use.before.size > survey.body.size
                for use in heads
            )
            and found.size < survey.body.size
        ):
            roles[found] = Role.BYLINE
        elif found.size > 0.85 * survey.body.size and (
            found.size >= survey.body.size or style & BOLD or heads[0].frame.text.isupper()
        ):
            capitals = all(use.frame.text.isupper() for use in heads)
            depth = min(context.numbering_depth(use.frame.text) or 1 for use in heads)
            size = found.size if not body_size else survey.body.size
            ranked.append(
                ((-depth, size, capitals, bool(style & BOLD), not style & ITALIC), found, len(heads))
            )
    levels = list(HEADING_LEVELS)
    level, last = -1, None
    for rank, found, often in sorted(ranked, reverse=True):
        # A type that heads only the bibliography or the thanks takes no level from the sections.
        alone = last is not None and last[1] == 1 and often > 2 and level == 0
        if last is None or not (
            alone or (same_size(rank[1], last[0][1]) and (rank[0], *rank[2:]) == (last[0][0], *last[0][2:]))
        ):
            level += 1
        roles[found] = levels[min(level, len(levels) - 1)]
        last = rank, often
    return roles


def _heads_text(use: Use, survey: Survey) -> bool:
    frame, after = use.frame, use.after
    text = frame.text
    if (
        not use.apart
        or after is None
        or len(text) > 200
        or not re.search(r"[^\W\d_]", text)
        or text[0].islower()
        or text[-1] in ",;"
    ):
        return False
    if frame.size < 1.08 * survey.body.size:
        before = use.before
        set_off = (
            before is None
            or before.page != frame.page
            or not -frame.size < frame.box.top - before.box.bottom < 0.9 * frame.size
        )
        if not set_off or len(frame.lines) > 3 or (text[-1] in ".”»)" and len(text) > 40):
            return False
    # It is nearer to what follows than a line that merely stands alone.
    return (
        after.page > frame.page
        or after.box.top < frame.box.top
        or after.box.distance(frame.box) < 6 * frame.size
    )


def _marker_font(lines: list[Line], survey: Survey, roles: dict[Type, Role]) -> str | None:
    fonts = Counter(
        span.font
        for line in lines
        if roles.get(survey.type_of(line)) is not Role.NOTE
        for span in line.spans[1:]
        if span.style & RAISED and span.text.strip().isdigit()
    )
    text_fonts = {line.font for line in lines}
    return next(
        (
            font
            for font, count in fonts.items()
            if count > max(5, 0.9 * fonts.total()) and font not in text_fonts
        ),
        None,
    )


def _anchors(lines: list[Line]) -> list[Style]:
    """Numbers in brackets, in a small type of their own within the text, point to figures."""
    found = {
        (span.font, span.size): span.text.strip()
        for line in lines
        for span in line.spans
        if span.size < 0.85 * line.size
        and not span.style & RAISED
        and family(span.font) != family(line.font)
        and _ANCHOR.fullmatch(span.text)
    }
    return [
        Style(role=Role.ANCHOR, font=font, size=(size, size), sample=text)
        for (font, size), text in sorted(found.items())
    ]
