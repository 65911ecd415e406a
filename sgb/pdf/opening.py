"""Finds where the text proper starts, after the title, the abstracts and all that goes with them."""

import re
from collections.abc import Sequence

from sgb.pdf.lines import family
from sgb.pdf.page import BOLD, ITALIC, Frame, same_size
from sgb.roles import HEADING_LEVELS, Role

# The text starts within this many pages, or the file has no front matter that we could tell.
FRONT_PAGES = 4

# The body's font and size.
Body = tuple[str, float]

_WORDS = (
    "abstract|summary|highlights|zusammenfassung|kurzfassung|résumé|resumo|resumen|riassunto|samenvatting"
)
# The word may be letter-spaced.
_SPACED = "|".join(" ?".join(word) for word in _WORDS.split("|"))
ABSTRACT = re.compile(rf"\s*(\w+ (?=(summary|abstract)$))?({_SPACED})\s*($|[:.|–—-]|(?-i:[A-Z]))", re.I)
KEYWORDS = re.compile(
    r"(key[ -]?words?|index terms|schlagw\w+|schlüssel(w|beg)\w+|stichw\w+|mots[- ]cl\w+"
    r"|palavras?[- ]chaves?|palabras[- ]claves?)\b",
    re.I,
)
IMPRINT = re.compile(r"@|©|https?:|\bdoi\b|www\.|ISSN|ISBN", re.I)
_FIRST_HEADING = re.compile(r"(1|I)\.?\s+(?-i:[^\W\d_a-z])|(introdu\w+|einleitung|einführung)$", re.I)
_RUN_IN = re.compile(r"[^\W\d]+([ /-][^\W\d]+){0,3}:")


def text_start(ordered: Sequence[Frame], body: Body) -> int:
    """The position of the first frame of the text proper, with the headings above it left out."""
    end = next((n for n, frame in enumerate(ordered) if frame.page >= ordered[0].page + FRONT_PAGES), None)
    frames = ordered[:end]
    position = 0
    while position < len(frames):
        if ABSTRACT.match(frames[position].text):
            position += abstract_length(frames[position:], body)
        elif _opens_text(frames, position, body):
            return position
        else:
            position += 1
    return 0


def abstract_length(frames: Sequence[Frame], body: Body) -> int:
    """How many of these frames belong to the abstract that the first one names."""
    label = frames[0]
    if len(label.text) < 25 and len(frames) > 2 and _heads_part(frames[1], label, body):
        return _structured_length(frames, body)
    # Keywords may stand in a column between the label and its text.
    start = next((n for n, frame in enumerate(frames[:4]) if len(frame.text) > 60), 0)
    if any(_is_first_heading(frame, body) for frame in frames[1:start]):
        return 1
    end = start + 1
    while end < len(frames) and _goes_on(frames, start, end, body):
        end += 1
    return end


def _heads_part(frame: Frame, label: Frame, body: Body) -> bool:
    """A structured abstract has headings of its own, which are less weighty than its label."""
    lesser = frame.size < 1.02 * label.size and _type(frame) != _type(label)
    return is_display(frame, body) and lesser and not KEYWORDS.match(frame.text) and frame.text[0].isalpha()


def _structured_length(frames: Sequence[Frame], body: Body) -> int:
    seen = set()
    for position, frame in enumerate(frames[1:], 1):
        if is_display(frame, body):
            # The text may go on in the same type, but then starts again with the same heading.
            if _type(frame) != _type(frames[1]) or frame.text in seen:
                return position
            seen.add(frame.text)
        elif KEYWORDS.match(frame.text) or frame.page > frames[0].page + 1:
            return position
    return 1


def _goes_on(frames: Sequence[Frame], start: int, position: int, body: Body) -> bool:
    first, frame = frames[start], frames[position]
    if is_display(frame, body) or ABSTRACT.match(frame.text) or not same_size(frame.size, first.size):
        return False
    if _RUN_IN.match(frame.text) or frame.text[:1].islower():
        return True
    # An abstract in the body's type runs to a heading or its keywords. Without either, it is one frame.
    ahead = (other for other in frames[position + 1 : start + 6] if other.page <= first.page + 1)
    closed = any(is_display(other, body) or KEYWORDS.match(other.text) for other in ahead)
    alike = _type(frame) == _type(first) and abs(frame.box.x0 - first.box.x0) < 0.5 * frame.size
    return closed and alike and not any(KEYWORDS.match(other.text) for other in frames[start:position])


def _type(frame: Frame) -> tuple[str, float]:
    return frame.lines[len(frame.lines) // 2].font, frame.size


def is_display(frame: Frame, body: Body) -> bool:
    """Whether this looks like a heading. While the profile is being inferred, its role cannot tell."""
    line = frame.lines[0]
    marked = line.size > 1.08 * body[1] or line.all_set(BOLD) or line.all_set(ITALIC) or line.text.isupper()
    short = len(frame.lines) < 3 and 0 < len(frame.text) < 90 and not frame.text.endswith(".")
    return frame.role in HEADING_LEVELS or (marked and short)


def _is_first_heading(frame: Frame, body: Body) -> bool:
    return is_display(frame, body) and _FIRST_HEADING.match(frame.text) is not None


def _opens_text(frames: Sequence[Frame], position: int, body: Body) -> bool:
    frame = frames[position]
    if frame.role in (Role.LEAD, Role.ENTRY):
        return True
    font, size = _type(frame)
    if frame.role is not Role.BODY or not same_size(size, body[1]) or family(font) != family(body[0]):
        return False
    if any(_is_first_heading(other, body) for other in frames[max(position - 2, 0) : position]):
        return frame.is_prose
    return _runs_on(frame) and not _is_about_the_text(frame) and not _is_standfirst(frames, position, body)


def _runs_on(frame: Frame) -> bool:
    """Whether these are sentences, as names, addresses and centred lines are not."""
    lines, words = frame.lines, frame.text.split()
    centred = all(line.x0 - line.left > 5 * line.size for line in lines[:2])
    flowing = sum(word[0].islower() for word in words) > 0.3 * len(words) and "@" not in frame.text
    paragraph = len(lines) > 2 or lines[-1].ends_sentence or frame.text.endswith(("-", "\xad"))
    return not centred and (len(lines) > 6 or (flowing and paragraph))


def _is_about_the_text(frame: Frame) -> bool:
    """Keywords, or a few lines on how to cite it or who funded it."""
    label = frame.lines[0].spans[0].style & BOLD and _RUN_IN.match(frame.text)
    return bool(KEYWORDS.match(frame.text) or (len(frame.lines) < 5 and (label or "©" in frame.text)))


def _is_standfirst(frames: Sequence[Frame], position: int, body: Body) -> bool:
    """An abstract without a label stands before the first heading, in italics or to a measure of its own."""
    frame, ahead = frames[position], frames[position + 1 : position + 9]
    heading = next((n for n, other in enumerate(ahead) if is_display(other, body)), None)
    if heading is None or len(frame.lines) < 4:
        return False
    text = next((other for other in ahead[heading:] if len(other.lines) > 3), frame)
    excess = (frame.box.width - text.box.width) / frame.size
    slanted = 2 * sum(line.all_set(ITALIC) for line in frame.lines) > len(frame.lines)
    first = _is_first_heading(ahead[heading], body)
    if excess > -1.5:
        return first and (slanted or excess > 3)
    # An epigraph is narrower too, but is short, or in italics, or has a note.
    quoted = slanted or any(line.words != line.text for line in frame.lines[-2:])
    return not quoted and (first or (len(frame.lines) > 6 and text.page == frame.page))
