"""Tells the lines that read like the start of a caption. Tables and figures are looked for next to them."""

from collections.abc import Sequence

from sgb.pdf.extract.records import BOLD, Line
from sgb.pdf.tolerances import LARGEST_INDENT, SMALLER, same_size
from sgb.pdf.wording import CAPTION, SOURCE

# In ems of the body: how far a numbered caption may stand from its picture.
NUMBERED_REACH = 6
# A line of so many letters, this many ems above another, runs into it.
RUNNING_LINE, RUNNING_STEP = 20, 1.6


def is_numbered(line: Line, size: float) -> bool:
    """Whether a caption starts here. In the body's `size`, "Figure 2 shows" is the text itself."""
    found = CAPTION.match(line.text)
    return found is not None and not (found["sentence"] and line.size > SMALLER * size)


def first_lines(lines: Sequence[Line], size: float) -> list[Line]:
    """The lines that open a numbered caption. A paragraph's or a note's later line may read like one."""

    def runs_into(above: Line, line: Line) -> bool:
        stacked = 0 < line.y - above.y < RUNNING_STEP * line.size
        aligned = abs(above.x0 - line.x0) < LARGEST_INDENT * line.size
        set_off = line.spans[0].style & BOLD and above.ends_sentence and line.size < SMALLER * size
        return (
            stacked
            and aligned
            and same_size(above.size, line.size)
            and len(above.text) > RUNNING_LINE
            and not set_off
        )

    match = CAPTION.match
    numbered = [line for line in lines if match(line.text) and is_numbered(line, size)]
    return [line for line in numbered if not any(runs_into(above, line) for above in lines)]


def names_table(line: Line) -> bool:
    found = CAPTION.match(line.text)
    return found is not None and found["table"] is not None


def is_source(line: Line) -> bool:
    return SOURCE.match(line.text) is not None
