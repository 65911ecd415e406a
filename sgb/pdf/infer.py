"""Learns a type system from the pages: which role each font and size has, by where and how it is used."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from typing import NamedTuple

from sgb.pdf import context, front, labels, layout, lists
from sgb.pdf.lines import family
from sgb.pdf.page import BOLD, ITALIC, RAISED, Frame, Line, Page, body_type, letters, same_size
from sgb.pdf.profile import Profile, Style
from sgb.roles import HEADING_LEVELS, Role

_SURVEYED = (Role.BODY, Role.NOTE, Role.SIDEBAR, Role.SIDEBAR_TITLE)
_ANCHOR = re.compile(r"\s*\[\d+( ?[|,] ?\d+)*\]\s*")


# How weighty a heading looks: by the depth of its number, its size, capitals, bold, and upright.
Rank = tuple[int, float, bool, bool, bool]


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
    # In reading order, through all the files.
    position: int


@dataclass(slots=True)
class Survey:
    """How each type is used in one or more files."""

    body: Type
    sizes: dict[float, float]
    uses: dict[Type, list[Use]] = field(default_factory=lambda: defaultdict(list))
    titles: list[Frame | None] = field(default_factory=list)
    cited: dict[int, list[set[str]]] = field(default_factory=dict)

    def type_of(self, line: Line) -> Type:
        size = self.sizes.get(line.size, line.size)
        # Capitals can be all that sets a heading apart from the text.
        capitals = size <= self.body.size and line.text.isupper()
        return Type(line.font, size, capitals)

    def is_body(self, frame: Frame) -> bool:
        found = self.type_of(frame.lines[0])
        return found.size <= self.body.size and family(found.font) == family(self.body.font)


def infer(documents: Sequence[Sequence[Page]], name: str = "inferred") -> Profile:
    """The pages must be rid of their furniture and illustrations."""
    font, size = body_type(
        line for pages in documents for page in pages for line in page.lines[::3] if line.role is Role.BODY
    )
    appendices = [
        pages
        for pages in documents
        if not any(line.font == font and same_size(line.size, size) for page in pages for line in page.lines)
    ]
    if not 0 < len(appendices) < len(documents):
        return _infer(documents, name)
    chapters = [pages for pages in documents if not any(pages is other for other in appendices)]
    return _infer(chapters, name).model_copy(update={"appendix": _infer(appendices, name).styles})


def _infer(documents: Sequence[Sequence[Page]], name: str) -> Profile:
    lines = [line for pages in documents for page in pages for line in page.lines if line.role in _SURVEYED]
    survey = _survey(documents, lines)
    roles: dict[Type, Role] = {}
    for decide in (_by_place, _notes, _pull_quotes, _prose, _headings):
        roles |= decide(survey, roles)
    weights = {
        found: sum(len(line.text) for use in uses for line in use.frame.lines)
        for found, uses in survey.uses.items()
    }
    total = sum(weights.values())
    styles = []
    for found in sorted(weights, key=lambda found: (not found.capitals, -weights[found], found)):
        uses = survey.uses[found]
        role = roles.get(found) or _role_in_front(found, uses, survey)
        plain = found._replace(capitals=False)
        if (
            found.capitals
            and plain in weights
            and role in (roles.get(plain, Role.BODY), Role.FRONT, Role.AUTHOR)
        ):
            continue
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


def _role_in_front(found: Type, uses: list[Use], survey: Survey) -> Role:
    if found == survey.body or not all(use.in_front for use in uses):
        return Role.BODY
    if any(use.frame in survey.titles for use in uses):
        return Role.TITLE
    return Role.AUTHOR if all(front.authors_in(use.frame.lines) for use in uses) else Role.FRONT


def _survey(documents: Sequence[Sequence[Page]], lines: list[Line]) -> Survey:
    weights: Counter[float] = Counter()
    for line in lines:
        weights[line.size] += len(line.text)
    # Sizes that drift from line to line count as the commonest among them.
    sizes: dict[float, float] = {}
    for size in sorted(weights, key=lambda size: (-weights[size], size)):
        sizes[size] = next((usual for usual in sizes.values() if abs(size - usual) < 0.021 * usual), size)
    font, size = body_type(lines)
    survey = Survey(Type(font, sizes.get(size, size)), sizes)
    counter = count()
    for pages in documents:
        ordered = [
            f
            for f in layout.in_order(pages, layout.frame_pages(pages, survey.type_of))
            if f.role in _SURVEYED
        ]
        survey.cited[id(pages)] = labels.cited_by_page(pages)
        start = front.text_start(ordered, (survey.body.font, survey.body.size))
        later = {survey.type_of(frame.lines[0]) for frame in ordered[start:]}
        title = front.choose_title(ordered[:start], survey.body.size, ())
        survey.titles.append(title)
        for position, frame in enumerate(ordered):
            before, after = (
                ordered[position - 1] if position else None,
                next(iter(ordered[position + 1 : position + 2]), None),
            )
            # The first heading stands before the first paragraph.
            opens_text = (position == start - 1 and not front.authors_in(frame.lines)) or (
                position > start - 4 and survey.type_of(frame.lines[0]) in later
            )
            in_front = position < start and (frame is title or not opens_text)
            apart = len(frame.lines) < 6 and context.stands_apart(ordered, position)
            survey.uses[survey.type_of(frame.lines[0])].append(
                Use(frame, before, after, apart, in_front, pages, next(counter))
            )
    return survey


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


def _by_place(survey: Survey, taken: dict[Type, Role]) -> dict[Type, Role]:
    """What the foot of a page or a tinted box holds is in the type of notes or sidebars, unless it is the body's."""
    roles: dict[Type, Role] = {}
    for role in (Role.NOTE, Role.SIDEBAR):
        chosen = [
            found
            for found, uses in survey.uses.items()
            if not survey.is_body(uses[0].frame) and found.size <= survey.body.size
            if sum(len(use.frame.lines) for use in uses if use.frame.role is role and not use.in_front)
            > 0.3 * sum(len(use.frame.lines) for use in uses)
        ]
        roles |= _siblings(survey, chosen, role, roles)
    return roles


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
                if (label := labels.label_of(line)) and numbered < 60:
                    numbered += 1
                    earlier = label.plain_to_see and any(
                        label.text in found for found in by_page[: line.page]
                    )
                    cited += earlier or labels.is_cited(label.text, use.pages[line.page], by_page, line.page)
        if cited and (cited >= 0.3 * numbered or cited > 5):
            chosen.append(found)
    return _siblings(survey, chosen, Role.NOTE, taken)


def _pull_quotes(survey: Survey, taken: dict[Type, Role]) -> dict[Type, Role]:
    @cache
    def text() -> str:
        frames = sorted(
            (use.position, use.frame)
            for uses in survey.uses.values()
            if survey.is_body(uses[0].frame)
            for use in uses
        )
        return letters("".join([line.words for _, frame in frames for line in frame.lines]))

    def repeats(frame: Frame) -> bool:
        return len(frame.lines) > 2 and len(frame.text.split()) > 4 and letters(frame.text)[:50] in text()

    return {
        found: Role.PULL_QUOTE
        for found, uses in survey.uses.items()
        if found.size > survey.body.size and found not in taken and not uses[0].in_front
        if sum(repeats(use.frame) for use in uses[:10]) > 0.7 * len(uses[:10])
    }


def _prose(survey: Survey, taken: dict[Type, Role]) -> dict[Type, Role]:
    roles: dict[Type, Role] = {}
    body = [use.frame for use in survey.uses[survey.body]]
    if body and lists.hang_of([line for frame in body[:40] for line in frame.lines]):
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
            role is Role.SIDEBAR
            and style & BOLD
            and 2 * sum(_heads_sidebar(use, survey, taken) for use in uses) >= len(uses)
        ):
            roles[found] = Role.SIDEBAR_TITLE
            continue
        if (
            found == survey.body
            or role in (Role.PULL_QUOTE, Role.LEAD)
            or (role and not (style & BOLD or found.capitals))
        ):
            continue
        inner = [use for use in uses if not use.in_front]
        heads = [use for use in inner if _heads_text(use, survey)]
        body_size = found.size < 1.08 * survey.body.size
        # Bold and italic at the body's size are also used within paragraphs.
        if not heads or len(heads) < (0.5 * len(inner) if not body_size else min(3, 0.5 * len(inner))):
            continue
        boxed = [use for use in heads if _heads_sidebar(use, survey, taken)]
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
        elif found.size > (0.7 if found.capitals else 0.85) * survey.body.size and (
            found.size >= survey.body.size or style & BOLD or heads[0].frame.text.isupper()
        ):
            capitals = all(use.frame.text.isupper() for use in heads)
            depth = min(context.numbering_depth(use.frame.text) or 1 for use in heads)
            size = found.size if not body_size else survey.body.size
            ranked.append(((-depth, size, capitals, bool(style & BOLD), not style & ITALIC), found, heads))
    return roles | _levels(ranked)


def _levels(ranked: list[tuple[Rank, Type, list[Use]]]) -> dict[Type, Role]:
    """A heading's level is its depth below weightier ones. So a type that only heads the thanks takes none."""
    headings = sorted(((use.position, rank, found) for rank, found, heads in ranked for use in heads))
    depths: dict[Type, Counter[int]] = defaultdict(Counter)
    above: list[Rank] = []
    for _, rank, found in headings:
        above = [*(other for other in above if other > rank), rank]
        depths[found][len(above)] += 1
    roles = list(HEADING_LEVELS)
    top = max((rank for rank, _, heads in ranked if len(heads) > 1), default=None)
    levels = {
        found: max(depths[found], key=lambda depth: (depths[found][depth], depth)) for _, found, _ in ranked
    }
    # Of the largest size, they open sections, whatever their weight.
    levels |= {
        found: 1
        for rank, found, _ in ranked
        if top
        and rank[0] == top[0]
        and rank[1] > 0.92 * top[1] > 0
        and rank[2] == top[2]
        and levels[found] == 2
        and rank[1] != top[1]
    }
    return {found: roles[min(level, len(roles)) - 1] for found, level in levels.items()}


def _heads_sidebar(use: Use, survey: Survey, taken: dict[Type, Role]) -> bool:
    after = use.after
    return use.frame.role is Role.SIDEBAR_TITLE or (
        after is not None
        and taken.get(survey.type_of(after.lines[0])) is Role.SIDEBAR
        and not context.is_names(after.text)
    )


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
