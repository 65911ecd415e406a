"""Sorts out what stands before the text: cover sheet, title, authors, abstract and the rest."""

import re
from collections.abc import Sequence

from sgb.pdf.context import is_names, numbering_depth
from sgb.pdf.lines import family
from sgb.pdf.page import Frame, Line, Page, body_type, cast, letters, same_size
from sgb.roles import FURNITURE, HEADING_LEVELS, Role

# The text starts within this many pages, or the file has no front matter that we could tell.
FRONT_PAGES = 4

_ABSTRACT = re.compile(
    r"(abstract|summary|zusammenfassung|kurzfassung|résumé|resumo|resumen|riassunto|samenvatting)\s*($|[:.–—-]|(?-i:[A-Z]))",
    re.I,
)
_KEYWORDS = re.compile(
    r"(key\s?words?|schlag\w+|schlüssel\w+|stichw\w+|mots[- ]cl\w+|palavras?[- ]chaves?|palabras[- ]claves?)\b",
    re.I,
)
_IMPRINT = re.compile(r"@|©|https?:|doi|www\.|ISSN|ISBN", re.I)
_BESIDE_NAMES = re.compile(r"[\d*†‡]+[\d\s,X-]*|^(by|von|par|por) ")
_BETWEEN_NAMES = re.compile(r"[,;/·&]| (?:und|and|et|e) ")
_MAIN = frozenset({Role.BODY, Role.ENTRY})


def drop_cover(pages: Sequence[Page]) -> None:
    """A cover sheet tells how to cite the text that starts overleaf, and is not set like it."""
    if len(pages) < 2:
        return
    first, second = ([line for line in page.lines if line.role is Role.BODY] for page in pages[:2])
    font, size = body_type(line for page in pages[1:] for line in page.lines[::3])
    cover = " ".join(line.text for line in first)
    set_alike = sum(family(line.font) == family(font) and same_size(line.size, size) for line in first) > 4
    words = letters(cover)
    repeats = any(
        line.size > 1.2 * size and len(title := letters(line.words)) > 11 and title in words
        for line in second
    )
    other_paper = abs(pages[0].height - pages[1].height) + abs(pages[0].width - pages[1].width) > 20
    if (
        _IMPRINT.search(cover)
        and not set_alike
        and len(cover) < 2500
        and (repeats or (other_paper and len(cover) < 1200))
    ):
        cast(pages[0].lines, Role.COVER)


def text_start(ordered: Sequence[Frame], body: tuple[str, float]) -> int:
    """The position of the first frame of the text proper, with the headings above it left out."""
    in_abstract = False
    for position, frame in enumerate(ordered):
        if frame.page >= ordered[0].page + FRONT_PAGES:
            break
        if _is_abstract_label(frame):
            in_abstract = len(frame.text) < 25
        elif _KEYWORDS.match(frame.text) or not _is_running_text(frame, body):
            in_abstract = in_abstract and not (
                frame.role in HEADING_LEVELS or frame.is_prose or _KEYWORDS.match(frame.text)
            )
        elif not in_abstract:
            return position
        else:
            # An abstract in the body's type runs to the next heading. Without one, it is one frame.
            ahead = [other for other in ordered[position + 1 : position + 6] if other.page <= frame.page + 1]
            ends = any(other.role in HEADING_LEVELS or _KEYWORDS.match(other.text) for other in ahead)
            in_abstract = ends and abs(ahead[0].lines[0].right - frame.lines[0].right) < 2 * frame.size
    return 0


def _is_abstract_label(frame: Frame) -> bool:
    return _ABSTRACT.match(frame.text) is not None


def _is_running_text(frame: Frame, body: tuple[str, float]) -> bool:
    if frame.role in (Role.LEAD, Role.ENTRY):
        return True
    line = frame.lines[len(frame.lines) // 2]
    if frame.role not in _MAIN or not same_size(frame.size, body[1]) or family(line.font) != family(body[0]):
        return False
    if all(other.x0 - other.left > 5 * other.size for other in frame.lines[:2]):
        # It is centred.
        return False
    if len(frame.lines) > 6:
        return True
    text = frame.text
    words = text.split()
    flowing = sum(word[0].islower() for word in words) > 0.3 * len(words)
    return (
        flowing
        and "@" not in text
        and (len(frame.lines) > 2 or frame.lines[-1].ends_sentence or text[-1] in "-\xad")
    )


def find_front(
    ordered: Sequence[Frame], body: tuple[str, float], hints: Sequence[str], by_type: bool
) -> None:
    """`hints` may hold the title: first what the file and its cover say, then the running heads. With `by_type`, the profile names it."""
    text = [
        frame
        for frame in ordered
        if frame.role not in FURNITURE
        and frame.role not in (Role.NOTE, Role.LABEL, Role.CAPTION, Role.NOTES_HEADING)
    ]
    if not text:
        return
    start = text_start(text, body)
    titles = [
        frame
        for frame in text[: start or None]
        if frame.role is Role.TITLE and frame.page < text[0].page + FRONT_PAGES
    ]
    if by_type and titles:
        _by_type(text, titles[0])
    else:
        _by_place(text, start, body, hints)
    front = set(text[: max(start, 1)]) | {frame for frame in text if titles and frame.page == titles[0].page}
    for frame in text:
        # Their type is used further on for something else.
        if frame not in front and frame.role in (Role.TITLE, Role.AUTHOR, Role.FRONT):
            frame.cast(Role.HEADING if frame.role is Role.TITLE else Role.BODY)


def _by_type(text: list[Frame], title: Frame) -> None:
    for frame in text:
        if frame.page == title.page and frame.role is Role.BYLINE and frame.box.top < title.box.top + 150:
            frame.cast(Role.AUTHOR)
        elif frame.page != title.page and frame.role is Role.TITLE and frame.page > title.page:
            frame.cast(Role.HEADING)


def choose_title(front: Sequence[Frame], size: float, hints: Sequence[str]) -> Frame | None:
    """The largest words, unless smaller ones are repeated in the running heads: a masthead is larger still."""
    large = [
        frame
        for frame in front
        if frame.size > 1.05 * size
        and len(frame.lines) < 10
        and len(letters(frame.text)) > 3
        and not _is_abstract_label(frame)
    ]
    known = [letters(hint) for hint in hints]

    def rank(frame: Frame) -> tuple[bool, bool, float]:
        start = letters(frame.text)[:14]
        cited = (
            len(start) == 14
            and any(start in hint for hint in known)
            and not is_names(frame.text.title() if frame.text.isupper() else frame.text)
        )
        return cited, frame.role is Role.TITLE, frame.size * (1 if len(frame.text.split()) > 2 else 0.3)

    best = max(large, key=rank, default=None)
    # Of one or two words, a title is only outranked by something nearly as large or plainly longer.
    largest = max(large, key=lambda frame: frame.size, default=None)
    if (
        best
        and largest
        and not any(rank(best)[:2])
        and (is_names(best.text) or front.index(best) == len(front) - 1)
    ):
        return largest
    return best


def _by_place(text: list[Frame], start: int, body: tuple[str, float], hints: Sequence[str]) -> None:
    later = {(frame.lines[0].font, frame.size) for frame in text[start:] if frame.role in HEADING_LEVELS}
    own = [
        frame
        for frame in text[:start]
        if (frame.lines[0].font, frame.size) not in later
        or any(letters(frame.text) in letters(hint) for hint in hints[:1])
    ]
    # A chapter's title may be set like its headings, and then it comes first.
    title = choose_title(own, body[1], hints) or choose_title(text[: min(start, 1)], body[1], hints)
    start = _first_heading(text, start, title, later)
    in_abstract = False
    for position, frame in enumerate(text[:start]):
        prose = (
            len(frame.lines) > 2
            and len(frame.text) > 200
            and frame.size < 1.5 * body[1]
            and not _IMPRINT.search(frame.text)
        )
        large = frame.size > 0.8 * body[1]
        if frame is title:
            role = Role.TITLE
        elif (
            _is_abstract_label(frame)
            or _KEYWORDS.match(frame.text)
            or (large and (prose or (in_abstract and frame.is_prose)))
        ):
            role = Role.ABSTRACT
        elif title and abs(position - text.index(title)) < 12 and large and _author_lines(frame):
            role = Role.AUTHOR
        else:
            role = Role.FRONT
        in_abstract = role is Role.ABSTRACT
        frame.cast(role)
        if role is Role.AUTHOR:
            cast(frame.lines[len(_author_lines(frame)) :], Role.FRONT)
    authors = [frame for frame in text[:start] if frame.role is Role.AUTHOR]
    if title and authors:
        # Institutes and sections have names too. The authors are those nearest the title, and their like.
        nearest = min(authors, key=lambda frame: abs(text.index(frame) - text.index(title) - 0.6))
        for frame in authors:
            if (frame.lines[0].font, frame.size) != (nearest.lines[0].font, nearest.size):
                frame.cast(Role.FRONT)
    _first_page_margins(text[start:], title, body[1])


def _first_heading(text: list[Frame], start: int, title: Frame | None, later: set[tuple[str, float]]) -> int:
    """The headings above the first paragraph belong to the text, and so does an epigraph below them."""
    for position in reversed(range(max(start - 5, 0), start)):
        frame = text[position]
        subtitle = (
            position
            and text[position - 1] is title
            and title.page == frame.page
            and title.box.distance(frame.box) < frame.size
        )
        if (
            frame is title
            or subtitle
            or _is_abstract_label(frame)
            or _KEYWORDS.match(frame.text)
            or "@" in frame.text
        ):
            break
        if frame.role not in HEADING_LEVELS:
            if start < len(text) and text[start].role in HEADING_LEVELS:
                break
        elif (
            (frame.lines[0].font, frame.size) in later
            or numbering_depth(frame.text)
            or (position == start - 1 and not _author_lines(frame))
        ):
            start = position
        else:
            break
    return start


def _first_page_margins(text: list[Frame], title: Frame | None, size: float) -> None:
    """Small print below or beside the text of the first page is about the text: addresses, dates, a licence."""
    on_page = [frame for frame in text if title and frame.page == title.page]
    main = [frame for frame in on_page if frame.size > 0.95 * size]
    for frame in on_page:
        if (
            frame not in main
            and frame.role is not Role.NOTE
            and not any(
                other.box.top > frame.box.top and other.box.shares_column(frame.box) for other in main
            )
        ):
            if len(on_page) < len(text):
                frame.cast(Role.FRONT)


def authors_in(lines: Sequence[Line]) -> list[str]:
    """The names in these lines, or none if they hold anything else."""
    texts = [_BESIDE_NAMES.sub("", line.words).strip() for line in lines]
    one_each = len(texts) > 1 and all(1 < len(text.split()) < 6 and "," not in text for text in texts)
    text = (", " if one_each else " ").join(texts)
    if not (all(texts) and is_names(text)):
        return []
    names = [name.strip() for name in _BETWEEN_NAMES.split(text) if name.strip()]
    if len(names) == 2 and "," in text and any(" " not in name for name in names):
        # "Family, Given"
        return [f"{names[1]} {names[0]}"]
    return names if all(" " in name for name in names) else []


def _author_lines(frame: Frame) -> list[Line]:
    """A frame may start with the authors and go on with a date or a translator."""
    starts = (frame.lines[:end] for end in range(min(len(frame.lines), 12), 0, -1))
    return next((lines for lines in starts if authors_in(lines)), [])
