"""Sorts out what stands before the text: cover sheet, title, authors, abstract and the rest."""

from collections.abc import Sequence

from sgb.pdf.lines import family
from sgb.pdf.names import author_lines
from sgb.pdf.numbering import numbering_depth
from sgb.pdf.opening import ABSTRACT, IMPRINT, KEYWORDS, Body, abstract_length, text_start
from sgb.pdf.page import Frame, Page, body_type, cast, letters, same_size
from sgb.pdf.titles import choose_title
from sgb.roles import FURNITURE, HEADING_LEVELS, Role

_NOT_TEXT = FURNITURE | {Role.NOTE, Role.LABEL, Role.CAPTION, Role.NOTES_HEADING}
_OWN_TEXT = (Role.SIDEBAR, Role.SIDEBAR_TITLE, Role.ENTRY)


def drop_cover(pages: Sequence[Page]) -> None:
    """A cover sheet tells how to cite the text that starts overleaf, and is not set like it."""
    if len(pages) < 2:
        return
    first, second = ([line for line in page.lines if line.role is Role.BODY] for page in pages[:2])
    cover = " ".join(line.text for line in first)
    if len(cover) > 2500 or not IMPRINT.search(cover):
        return
    font, size = body_type(line for page in pages[1:] for line in page.lines[::3])
    set_alike = sum(family(line.font) == family(font) and same_size(line.size, size) for line in first) > 4
    titles = (letters(line.words) for line in second if line.size > 1.2 * size)
    repeats = any(len(title) > 11 and title in letters(cover) for title in titles)
    other_paper = abs(pages[0].height - pages[1].height) + abs(pages[0].width - pages[1].width) > 20
    if not set_alike and (repeats or (other_paper and len(cover) < 1200)):
        cast(pages[0].lines, Role.COVER)


def find_front(ordered: Sequence[Frame], body: Body, hints: Sequence[str]) -> None:
    """`hints` may hold the title: first what the file and its cover say, then the running heads."""
    text = [frame for frame in ordered if frame.role not in _NOT_TEXT]
    header = _cast_header(text, body, hints) if text else set()
    for frame in text:
        # Their type is used further on for something else.
        if frame.role in (Role.TITLE, Role.AUTHOR, Role.FRONT) and frame not in header:
            frame.cast(Role.HEADING if frame.role is Role.TITLE else Role.BODY)


def _type(frame: Frame) -> tuple[str, float]:
    return frame.lines[0].font, frame.size


def _cast_header(text: list[Frame], body: Body, hints: Sequence[str]) -> set[Frame]:
    start = text_start(text, body)
    headings = {_type(frame) for frame in text[start:] if frame.role in HEADING_LEVELS}
    given = letters("".join(hints[:1]))

    def is_heading(frame: Frame) -> bool:
        return _type(frame) in headings and letters(frame.text) not in given and not author_lines(frame)

    own = [frame for frame in text[:start] if not is_heading(frame)]
    # A chapter's title may be set like its headings, and then it comes first.
    title = choose_title(own, body[1], hints) or choose_title(text[: min(start, 2)], body[1], hints)
    front = text[: _first_heading(text, start, title, headings)]
    abstracts = _abstracts(text, len(front), body)
    authors = _authors([frame for frame in front if frame not in abstracts], title, body[1])
    for frame in front:
        frame.cast(Role.TITLE if frame is title else Role.ABSTRACT if frame in abstracts else Role.FRONT)
    for frame in authors:
        cast(author_lines(frame), Role.AUTHOR)
    small_print = _small_print(text[len(front) :], title, body[1]) if title else []
    for frame in small_print:
        frame.cast(Role.FRONT)
    return {*front, *small_print}


def _first_heading(
    text: list[Frame], start: int, title: Frame | None, headings: set[tuple[str, float]]
) -> int:
    """The headings above the first paragraph belong to the text, and so does an epigraph below them."""
    for position in reversed(range(max(start - 5, 0), start)):
        frame = text[position]
        if _is_header(text, position, title):
            break
        if frame.role in HEADING_LEVELS:
            next_to_text = position == start - 1 and not author_lines(frame)
            if not (next_to_text or _type(frame) in headings or numbering_depth(frame.text)):
                break
            start = position
        elif text[start].role in HEADING_LEVELS:
            break
    return start


def _is_header(text: list[Frame], position: int, title: Frame | None) -> bool:
    frame, above = text[position], text[position - 1]
    subtitle = above is title and above.page == frame.page and above.box.distance(frame.box) < frame.size
    labelled = ABSTRACT.match(frame.text) or KEYWORDS.match(frame.text) or "@" in frame.text
    return frame is title or subtitle or bool(labelled)


def _abstracts(text: list[Frame], start: int, body: Body) -> set[Frame]:
    """What a label calls an abstract or keywords, and any other prose that is not small print."""
    found = set()
    for position, frame in enumerate(text[:start]):
        if ABSTRACT.match(frame.text):
            found.update(text[position : position + abstract_length(text[position:], body)])
        prose = len(frame.lines) > 2 and len(frame.text) > 200 and not IMPRINT.search(frame.text)
        if KEYWORDS.match(frame.text) or (prose and _is_summary(frame, body[1])):
            found.add(frame)
    return found


def _is_summary(frame: Frame, size: float) -> bool:
    """Long lists of authors and affiliations have few words in lower case."""
    words = frame.text.split()
    flowing = sum(word[0].islower() for word in words) > 0.4 * len(words)
    return flowing and 0.8 * size < frame.size < 1.5 * size


def _authors(front: list[Frame], title: Frame | None, size: float) -> list[Frame]:
    """Institutes and sections have names too. The authors are those nearest the title, and their like."""
    if title is None or title not in front:
        return []
    at = front.index(title)
    above = [frame for frame in front[:at] if frame.box.distance(title.box) < 4 * title.size]
    # Below the title is likelier than above.
    near = [*front[at + 1 : at + 3], *above[::-1], *front[at + 3 : at + 12]]
    named = [frame for frame in near if frame.size > 0.75 * size and author_lines(frame)]
    return [frame for frame in named if _type(frame) == _type(named[0])]


def _small_print(text: list[Frame], title: Frame, size: float) -> list[Frame]:
    """What stands below or beside the text of the first page is about it: addresses, dates, a licence."""
    # A title may have a page to itself, with its notes overleaf.
    page = min(text[0].page, title.page + 1)
    on_page = [frame for frame in text if frame.page == page and frame.role not in _OWN_TEXT]
    main = [frame for frame in on_page if frame.size > 0.95 * size]
    if text[-1].page == page or not any(frame.is_prose for frame in main):
        return []

    def is_apart(frame: Frame) -> bool:
        column = [other.box for other in main if other.box.shares_column(frame.box)]
        at_foot = all(box.top < frame.box.top for box in column)
        # A quotation is smaller too, but is set in, and follows the text closely.
        quoted = any(
            frame.box.x0 > box.x0 + size / 2 and box.distance(frame.box) < 2 * size for box in column
        )
        return at_foot and not (quoted and frame.is_prose)

    return [frame for frame in on_page if frame not in main and is_apart(frame)]
