"""Picks the title from the frames before the text."""

from collections.abc import Sequence

from sgb.pdf.context import is_names
from sgb.pdf.names import author_lines
from sgb.pdf.opening import ABSTRACT
from sgb.pdf.page import BOLD, Frame, letters
from sgb.roles import Role

# A running head or the file's own title must repeat so many letters of it.
CITED = 14


def choose_title(front: Sequence[Frame], size: float, hints: Sequence[str]) -> Frame | None:
    """The largest words may be a masthead. So what the `hints` repeat or the authors follow comes first."""
    possible = [frame for frame in front if _could_be_title(frame)]
    signed = _signed(front, size)
    large = [frame for frame in possible if frame.size > 1.05 * size or frame is signed]
    known = [letters(hint) for hint in hints]

    def rank(frame: Frame) -> tuple[bool, bool, bool, bool, float]:
        weight = frame.size * (1 if len(frame.text.split()) > 2 else 0.3)
        cited = _is_cited(frame, known[:1]), frame is signed, _is_cited(frame, known)
        return *cited, frame.role is Role.TITLE, weight

    best = max(large, key=rank, default=None)
    # A title of one or two words is not outranked by its authors or by the first heading.
    if best and not any(rank(best)[:-1]) and (is_names(best.text) or best is front[-1]):
        return max(large, key=lambda frame: frame.size)
    return best


def _could_be_title(frame: Frame) -> bool:
    return len(frame.lines) < 10 and len(letters(frame.text)) > 3 and not ABSTRACT.fullmatch(frame.text)


def _is_cited(frame: Frame, known: Sequence[str]) -> bool:
    start = letters(frame.text)[:CITED]
    # Running heads repeat the authors too.
    names = is_names(frame.text.title() if frame.text.isupper() else frame.text)
    return len(start) == CITED and not names and any(start in hint for hint in known)


def _signed(front: Sequence[Frame], size: float) -> Frame | None:
    """The first large frame next to names. Above them, subtitles and translations may come between."""
    for position, byline in enumerate(front):
        # Further on, capitalised headings would pass for names.
        if byline.page == front[0].page and author_lines(byline):
            top = max(position - 1, 0)
            while top and _is_above(front[top - 1], front[top]):
                top -= 1
            below = [frame for frame in front[position + 1 : position + 2] if frame.size > 1.1 * byline.size]
            title = max([*front[top:position], *below], key=lambda frame: frame.size, default=None)
            if title and below and _is_section_name(title, byline, below[0]):
                title = below[0]
            if title and title.size > 0.9 * byline.size and _stands_out(title, size):
                return title
    return None


def _is_section_name(above: Frame, byline: Frame, below: Frame) -> bool:
    """A journal's section is named in a word or two, further from the authors than their title is."""
    nearer = byline.box.distance(below.box) < byline.box.distance(above.box)
    return nearer and len(above.text.split()) <= 2 < len(below.text.split())


def _stands_out(frame: Frame, size: float) -> bool:
    return frame.size > 1.05 * size or frame.lines[0].all_set(BOLD)


def _is_above(frame: Frame, subtitle: Frame) -> bool:
    close = frame.page == subtitle.page and frame.box.touches(subtitle.box, 2.5 * subtitle.size)
    return close and frame.size >= subtitle.size
