"""Cuts the lines of one role into paragraphs: by indent, by space, or by a short last line."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from sgb.pdf.classify.cases import ListKind
from sgb.pdf.extract.records import Line
from sgb.pdf.layout.numbers import numbering_of
from sgb.pdf.layout.spacing import (
    in_column,
    is_gap,
    is_indent,
    is_indented,
    leading_of,
    leaves_room,
    runs_round,
)
from sgb.pdf.structure.lists import (
    Cut,
    ends_item,
    hang_of,
    opens_item,
    part_entries,
    split_entries,
    split_numbered,
)
from sgb.pdf.tolerances import (
    ALIGNED,
    LONG_LINE,
    LONGEST_NUMBER,
    MOST,
    SAMPLE_LINES,
    SHORT_LINE,
    SHORTEST_PARAGRAPH,
    SMALLEST_GAP,
    WIDEST_GAP,
)
from sgb.pdf.wording import ADDRESS, ADDRESS_START, HYPHENS, goes_on_with_address
from sgb.roles import Role

# As shares of the paragraphs or lines: so many show a habit of indenting, and of spacing or justifying.
INDENTED, HABIT = 0.4, 0.75
# In ems: how much room ragged lines leave within a paragraph, and how much more than a word is plainly room.
RAGGED, SPARE = 7, 1.5
# In leadings: a gap that ends a paragraph even within a sentence.
PLAIN_GAP = 1.6
# As shares of the column: how much of it a last line leaves free, to be short in each degree.
BARELY_SHORT, SOMEWHAT_SHORT, SHORT, PLAINLY_SHORT, VERY_SHORT = 0.03, 0.2, 0.25, 0.33, 0.45
# In ems: the widest step between the lines of a heading.
HEADING_STEP = 1.9
# As shares of the column and of the next line: a heading's first line is longer.
WRAPPED_LINE, WRAPPED_NEXT = 0.4, 0.6
# So many items back, a list may have stood at the indent to which it returns.
OPEN_ITEMS = 30


def keeps_spaces(lines: Sequence[Line]) -> bool:
    """Whether the text layer keeps the space at which a line was broken. Then its absence means something."""
    ends = [line.text[-1] for line in lines if line.text.rstrip()[-1].isalpha()]
    return sum(end.isspace() for end in ends) > MOST * len(ends) > 0


@dataclass(frozen=True, slots=True)
class Habits:
    """How the typesetter shows that a paragraph ends."""

    indents: bool = False
    gaps: bool = False
    justified: bool = False
    # Lines within a paragraph end in a space.
    spaces: bool = False


def habits_of(lines: Sequence[Line], spaces: bool) -> Habits:
    lines = lines[max(len(lines) // 2 - SAMPLE_LINES, 0) :][: 2 * SAMPLE_LINES]
    inner = [line for line in lines if line.text[-2:].strip()[-1:].islower()]
    flush = sum(line.right - line.x1 < line.size / 2 for line in inner)
    starts = [
        (above, line)
        for above, line in pairwise(lines)
        if leaves_room(above, line) and above.ends_sentence and in_column(above, line)
    ]
    indented = sum(is_indent(line.inset, line) for _, line in starts)
    leading = leading_of(lines)
    spaced = sum(line.y - above.y > SMALLEST_GAP * leading for above, line in starts)
    return Habits(
        indented > INDENTED * len(starts),
        spaced > HABIT * len(starts) > 1,
        len(inner) >= SHORTEST_PARAGRAPH and flush > HABIT * len(inner),
        spaces,
    )


def split(lines: Sequence[Line], role: Role, habits: Habits, listed: ListKind) -> list[Cut]:
    if role in (Role.HEADING, Role.SIDEBAR_TITLE):
        return _headings(lines, habits)
    if listed == "bibliography" and (numbered := split_numbered(lines)):
        return numbered
    if role is Role.QUOTE and _is_stanza(lines):
        return [Cut([line]) for line in lines]
    leading = leading_of(lines)
    cuts = []
    for part in part_entries(lines, leading) if role is Role.BODY else [lines]:
        hang = 0 if role is Role.QUOTE else hang_of(part, role is Role.ENTRY)
        if hang or listed == "index":
            cuts += split_entries(part, hang or part[0].size, leading, listed == "index")
        else:
            cuts += (cut._replace(shape="entry") if listed else cut for cut in _prose(part, habits, leading))
    return cuts


def _is_stanza(lines: Sequence[Line]) -> bool:
    """Verses of nearly one length show no margin to fall short of. But each starts with a capital."""
    ends = [line.x1 for line in lines[:-1]]
    return (
        len(lines) >= SHORTEST_PARAGRAPH
        and all(line.text[0].isupper() and line.text[-1] not in "\xad-" for line in lines)
        and max(ends) - min(ends) > SHORT_LINE * lines[0].size
    )


def _prose(lines: Sequence[Line], habits: Habits, leading: float) -> list[Cut]:
    hidden: list[int] = []
    cuts = [cut := Cut([lines[0]], "item" if opens_item(lines, 0, ()) else "prose", False, hidden)]
    # In ems: a line that is no shorter than this ends no paragraph, unless an indent or a gap follows.
    full = 0 if not habits.indents else 1 if habits.justified else RAGGED
    items = [lines[0]]
    for position, (above, line) in enumerate(pairwise(lines), 1):
        text = line.text
        in_item = cut.lines[0] if cut.shape == "item" else None
        # A letter opens an item only as "a)" or "a." does.
        item = (not text[0].isalpha() or ")" in text[:LONGEST_NUMBER] or text[1:2] == ".") and opens_item(
            lines, position, items if in_item else ()
        )
        if item:
            opens: bool | None = True
            items = [*items[-OPEN_ITEMS:], line] if in_item else [line]
        elif above.text[-1] == "\xad" or (len(text) < LONG_LINE and not line.words.strip()):
            opens = False
        elif in_item:
            opens = ends_item(in_item, above, line, leading)
        elif (
            line.inset < 1
            and 0 < line.y - above.y < SMALLEST_GAP * leading
            and above.right - above.x1 < full * line.size
        ):
            opens = False
        else:
            opens = _opens(lines, position, habits, leading)
        if opens is False:
            cut.lines.append(line)
            if habits.gaps and _may_hide_gap(above, line, habits):
                hidden.append(line.id)
        else:
            cuts.append(cut := Cut([line], "item" if item else "prose", opens is None, hidden := []))
    return cuts


def _opens(lines: Sequence[Line], position: int, habits: Habits, leading: float) -> bool | None:
    """Whether a paragraph starts with this line. None stands for "probably"."""
    above, line = lines[position - 1], lines[position]
    ended = above.ends_sentence
    room = leaves_room(above, line) and not runs_round(lines, position)
    address = line.text.startswith(ADDRESS_START)
    if address and above.text.startswith(ADDRESS_START) and " " not in above.text.strip():
        # A list of addresses. They are too long to have left room for each other.
        return True
    lower = line.text.lstrip()[0].islower() and not (room and address)
    goes_on = not ended and (lower or above.text.rstrip()[-1] in HYPHENS)
    if goes_on and above.page != line.page:
        # The next page's margins may be misjudged, but not a sentence that goes on.
        return False
    if is_gap(lines, position, leading):
        return not goes_on or (room and line.y - above.y > PLAIN_GAP * leading)
    if (not room and (goes_on or lower)) or _splits_address(above, line):
        return False
    if _opens_by_indent(lines, position, ended or room):
        return True
    if not ended:
        # Verse, addresses and the like.
        return room and _shortness(above) > (SHORT if habits.justified else VERY_SHORT) and not goes_on
    if habits.gaps and in_column(above, line) and line.y - above.y < WIDEST_GAP * leading:
        return room and _shortness(above) > SOMEWHAT_SHORT
    return _opens_by_last_line(above, line, habits, room)


def _opens_by_indent(lines: Sequence[Line], position: int, after_end: bool) -> bool:
    above, line = lines[position - 1], lines[position]
    if is_indented(lines, position):
        # The second line of a quotation is set in too, but less than its first.
        return after_end or above.inset < line.inset
    if not is_indent(line.inset, line) or abs(above.inset - line.inset) > ALIGNED * line.size:
        return False
    # Both are set in. The line above is a verse, or a whole paragraph after which the text returns.
    returns = all(below.inset < ALIGNED * below.size for below in lines[position + 1 : position + 2])
    is_verse = (
        _shortness(above) > SOMEWHAT_SHORT and leaves_room(above, line, 2) and not runs_round(lines, position)
    )
    return is_verse or (above.ends_sentence and is_indented(lines, position - 1) and returns)


def _opens_by_last_line(above: Line, line: Line, habits: Habits, room: bool) -> bool | None:
    """A sentence has ended, and there is neither indent nor gap."""
    short = _shortness(above)
    # A word processor drops the space of a line that reaches the margin.
    bare = habits.spaces and not above.text[-1].isspace() and (room or not habits.gaps)
    if habits.indents and (in_column(above, line) or not habits.justified):
        return room and (habits.justified or short > PLAINLY_SHORT)
    if habits.justified:
        return room or bare or short > BARELY_SHORT
    if habits.spaces and not bare:
        # The line ends in a space, as lines within a paragraph do, so it must be plainly short.
        return room and (short > PLAINLY_SHORT or (leaves_room(above, line, SPARE) and None))
    return bare or (room and (short > SOMEWHAT_SHORT or None))


def _may_hide_gap(above: Line, line: Line, habits: Habits) -> bool:
    """At a column's top, after a full line that ends a sentence."""
    tells = habits.indents or habits.spaces
    return not tells and not in_column(above, line) and above.ends_sentence and line.text[0].isupper()


def _shortness(line: Line) -> float:
    return (line.right - line.x1) / max(line.right - line.left, line.size)


def opens_in_note(above: Line, line: Line, spaces: bool) -> bool:
    """Notes hang, so only a plainly short line ends a paragraph in one."""
    spaced = (spaces and above.text[-1] == " ") or above.text.strip("[]. ").isdecimal()
    return (
        _shortness(above) > VERY_SHORT and not spaced and above.ends_sentence and leaves_room(above, line, 2)
    )


def _splits_address(above: Line, line: Line) -> bool:
    """An address is broken by hand or where it allows, so its line may be short and end in a full stop."""
    before, after = above.text.rpartition(" ")[2], line.text.partition(" ")[0]
    return (
        "/" in before
        and ADDRESS.search(before) is not None
        and (after[:1].islower() or (before[-1] != "." and goes_on_with_address(after)))
        and not after.startswith(ADDRESS_START)
    )


def _headings(lines: Sequence[Line], habits: Habits) -> list[Cut]:
    cuts = [Cut([lines[0]])]
    for above, line in pairwise(lines):
        apart = not in_column(above, line) or line.y - above.y > HEADING_STEP * line.size
        if (apart or _is_stacked(above, line, habits)) and above.text[-1] not in "\xad-":
            cuts.append(Cut([line]))
        else:
            cuts[-1].lines.append(line)
    return cuts


def _is_stacked(above: Line, line: Line, habits: Habits) -> bool:
    """Two headings with no space between them. A wrapped one would have filled more of its first line."""
    if (numbering := numbering_of(line.text)) and not line.text[numbering.length].islower():
        closed = line.text[: numbering.length].rstrip()[-1] in ".)"
        if "." in numbering.scheme or (closed and (leaves_room(above, line) or numbering_of(above.text))):
            return True
    width = above.x1 - above.x0
    return (
        width < WRAPPED_LINE * (above.right - above.left)
        and width < WRAPPED_NEXT * (line.x1 - line.x0)
        and abs(above.x0 - line.x0) < 1
        and line.text[0].isupper()
        and above.text.rstrip()[-1].isalpha()
        and not (habits.spaces and above.text[-1].isspace())
    )
