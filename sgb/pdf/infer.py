"""Learns a type system from the pages: which role each font and size has, by where and how it is used."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from operator import attrgetter

from sgb.pdf import labels, lists
from sgb.pdf.lines import family
from sgb.pdf.names import authors_in
from sgb.pdf.outline import find_headings
from sgb.pdf.page import RAISED, Frame, Line, Page, Span, body_type, letters, same_size
from sgb.pdf.profile import Profile, Style
from sgb.pdf.survey import SURVEYED, Survey, Type, Use, survey_of
from sgb.roles import Role

Roles = dict[Type, Role]

_ANCHOR = re.compile(r"\s*\[\d+( ?[|,] ?\d+)*\]\s*")


def infer(documents: Sequence[Sequence[Page]], name: str = "inferred") -> Profile:
    """The pages must be rid of their furniture and illustrations."""
    if len(documents) > 1:
        chapters, appendices = _part(documents)
        if chapters and appendices:
            return _infer(chapters, name).model_copy(update={"appendix": _infer(appendices, name).styles})
    return _infer(documents, name)


def _part(documents: Sequence[Sequence[Page]]) -> tuple[list[Sequence[Page]], list[Sequence[Page]]]:
    """The files that have the series' body type, and those that have not."""
    font, size = body_type(_lines(documents))
    parts: tuple[list[Sequence[Page]], list[Sequence[Page]]] = [], []
    for pages in documents:
        has_body = any(line.font == font and same_size(line.size, size) for line in _lines([pages]))
        parts[not has_body].append(pages)
    return parts


def _lines(documents: Iterable[Sequence[Page]]) -> list[Line]:
    return [line for pages in documents for page in pages for line in page.lines if line.role in SURVEYED]


def _infer(documents: Sequence[Sequence[Page]], name: str) -> Profile:
    lines = _lines(documents)
    survey = survey_of(documents, lines)
    roles: Roles = {}
    for decide in (_by_place, _notes, _pull_quotes, _prose, find_headings):
        roles |= decide(survey, roles)
    mixed = [line for line in lines if len(line.spans) > 1]
    styles = (*_anchors(mixed), *_styles(survey, roles))
    return Profile(name=name, marker_font=_marker_font(mixed, survey, roles), styles=styles)


def _styles(survey: Survey, roles: Roles) -> Iterator[Style]:
    """Capitals come first, since the first style that matches counts. Then the commonest."""
    weights = {
        found: sum(len(line.text) for use in uses for line in use.frame.lines)
        for found, uses in survey.uses.items()
    }
    total = sum(weights.values())
    for found in sorted(weights, key=lambda found: (not found.capitals, -weights[found], found)):
        uses, plain = survey.uses[found], found._replace(capitals=False)
        role = roles.get(found) or _role_in_front(found, uses, survey)
        like_the_rest = role in (roles.get(plain, Role.BODY), Role.FRONT, Role.AUTHOR)
        if found.capitals and plain in weights and like_the_rest:
            continue
        sizes = [size for size, usual in survey.sizes.items() if usual == found.size]
        sample = max((line.text for use in uses[:3] for line in use.frame.lines[:3]), key=len)
        yield Style(
            role=role,
            font=found.font,
            size=(min(sizes), max(sizes)),
            capitals=found.capitals,
            share=f"{weights[found] / total:.1%}",
            sample=" ".join(sample.replace("\xad", "").split()),
        )


def _role_in_front(found: Type, uses: list[Use], survey: Survey) -> Role:
    if found == survey.body or not all(use.in_front for use in uses):
        return Role.BODY
    if any(use.frame is use.file.title for use in uses):
        return Role.TITLE
    return Role.AUTHOR if all(authors_in(use.frame.lines) for use in uses) else Role.FRONT


def _with_siblings(survey: Survey, chosen: Sequence[Type], role: Role, taken: Roles) -> Roles:
    """A role goes to the italic and bold of a type too."""
    kinds = {(family(found.font), found.size) for found in chosen}
    free = (found for found in survey.uses if found not in taken)
    return {found: role for found in free if (family(found.font), found.size) in kinds}


def _by_place(survey: Survey, taken: Roles) -> Roles:
    """A type of its own that often fills a page's foot or a tinted box is that of notes or sidebars."""

    def is_often(role: Role, uses: list[Use]) -> bool:
        there = sum(len(use.frame.lines) for use in uses if use.frame.role is role and not use.in_front)
        return there > 0.3 * sum(len(use.frame.lines) for use in uses)

    own = [found for found in survey.uses if found.size <= survey.body.size and not survey.is_body(found)]
    roles: Roles = {}
    for role in (Role.NOTE, Role.SIDEBAR):
        chosen = [found for found in own if is_often(role, survey.uses[found])]
        roles |= _with_siblings(survey, chosen, role, roles)
    return roles


def _notes(survey: Survey, taken: Roles) -> Roles:
    """Small type whose lines start with numbers that the text cites."""

    def is_for_notes(uses: list[Use]) -> bool:
        cited = list(islice(_numbers_cited(uses[:200]), 60))
        return any(cited) and sum(cited) >= min(0.3 * len(cited), 6)

    small = (found for found in survey.uses if found.size < 0.97 * survey.body.size)
    chosen = [found for found in small if is_for_notes(survey.uses[found])]
    return _with_siblings(survey, chosen, Role.NOTE, taken)


def _numbers_cited(uses: list[Use]) -> Iterator[bool]:
    """For each line that starts with a number, whether a marker has it."""
    for use in uses:
        pages, cited = use.file.pages, use.file.cited
        for line in use.frame.lines:
            if label := labels.label_of(line):
                earlier = label.plain_to_see and any(label.text in found for found in cited[: line.page])
                yield earlier or labels.is_cited(label.text, pages[line.page], cited, line.page)


def _pull_quotes(survey: Survey, taken: Roles) -> Roles:
    """Large type that repeats the text."""

    @cache
    def text() -> str:
        frames = (frame for file in survey.files for frame in file.frames)
        body = (frame for frame in frames if survey.is_body(survey.type_of(frame.lines[0])))
        return letters("".join([line.words for frame in body for line in frame.lines]))

    def repeats(frame: Frame) -> bool:
        return len(frame.lines) > 2 and len(frame.text.split()) > 4 and letters(frame.text)[:50] in text()

    return {
        found: Role.PULL_QUOTE
        for found, uses in survey.uses.items()
        if found.size > survey.body.size and found not in taken and not uses[0].in_front
        if sum(repeats(use.frame) for use in uses[:10]) > 0.7 * len(uses[:10])
    }


def _prose(survey: Survey, taken: Roles) -> Roles:
    """The types of paragraphs: entries, leads, quotations and sidebars."""
    body = [use.frame for use in survey.uses.get(survey.body, ())]
    if body and lists.hang_of([line for frame in body[:40] for line in frame.lines]):
        return _with_siblings(survey, [survey.body], Role.ENTRY, taken)
    columns = sorted((frame for frame in body if len(frame.lines) > 3), key=attrgetter("page"))
    roles: Roles = {}
    for found, uses in survey.uses.items():
        if found in taken or survey.is_body(found):
            continue
        prose = [use for use in uses if _is_paragraph(use.frame)]
        inner = [use for use in prose if not use.in_front]
        if found.size > 1.12 * survey.body.size and len(prose) > 0.3 * len(uses):
            # A long title is large too, but is no sentence.
            if any(use.frame.text[-1] in ".!?»”" and len(use.frame.lines) > 3 for use in prose):
                roles |= _with_siblings(survey, [found], Role.LEAD, taken)
        elif sum(_is_set_in(use, survey) for use in inner) > 0.6 * len(inner):
            roles[found] = Role.QUOTE
        elif family(found.font) != family(survey.body.font) and any(_is_boxed(use, columns) for use in inner):
            roles |= _with_siblings(survey, [found], Role.SIDEBAR, taken)
    return roles


def _is_paragraph(frame: Frame) -> bool:
    return len(frame.lines) > 2 and frame.is_prose and len(frame.text) > 120


def _is_set_in(use: Use, survey: Survey) -> bool:
    """Whether a frame is indented within the column of the text around it."""
    box = use.frame.box
    around = (other.lines[0] for other in (use.before, use.after) if other and other.page == use.frame.page)

    def holds_it(line: Line) -> bool:
        indented = 0.8 * line.size < box.x0 - line.left < 12 * line.size
        return indented and box.x1 < line.right + 3 and box.width > 0.6 * (line.right - line.left)

    return any(survey.is_body(survey.type_of(line)) and holds_it(line) for line in around)


def _is_boxed(use: Use, columns: list[Frame]) -> bool:
    """Prose in a width of its own, after which the text's `columns` go on."""
    frame = use.frame
    later = bisect(columns, frame.page, key=attrgetter("page"))
    widths = (column.box.width for column in columns[later : later + 1])
    return len(frame.lines) > 5 and any(abs(width - frame.box.width) > 0.15 * width for width in widths)


def _marker_font(lines: list[Line], survey: Survey, roles: Roles) -> str | None:
    """A font that has nearly all raised numbers, and no text."""
    fonts = Counter(
        span.font
        for line in lines
        for span in line.spans[1:]
        if span.style & RAISED and span.text.strip().isdigit()
        if roles.get(survey.type_of(line)) is not Role.NOTE
    )
    own = fonts.keys() - {found.font for found in survey.uses}
    return next((font for font in own if fonts[font] > max(5, 0.9 * fonts.total())), None)


def _anchors(lines: list[Line]) -> list[Style]:
    """Numbers in brackets, in a small type of their own within the text, point to figures."""

    def is_anchor(span: Span, line: Line) -> bool:
        own_type = span.size < 0.85 * line.size and family(span.font) != family(line.font)
        return own_type and not span.style & RAISED and _ANCHOR.fullmatch(span.text) is not None

    spans = (span for line in lines for span in line.spans if is_anchor(span, line))
    found = {(span.font, span.size): span.text.strip() for span in spans}
    return [
        Style(role=Role.ANCHOR, font=font, size=(size, size), sample=text)
        for (font, size), text in sorted(found.items())
    ]
