"""Finds the strokes that strike words out."""

from collections.abc import Sequence

from sgb.pdf.extract.content import Paint
from sgb.pdf.extract.records import Box, Raw
from sgb.pdf.extract.rows import Rows
from sgb.pdf.tolerances import THICKEST_RULE

# In ems above the baseline: where a stroke strikes a word out.
STRIKE_LOW, STRIKE_HIGH = 0.17, 0.48
# In ems: a stroke starts and ends so close to the edge of a letter.
OVERHANG = 0.2
# A page with more strokes than this for each line of text is a drawing.
STROKES_A_LINE = 2


def strokes_through(paths: Sequence[Paint], lines: Sequence[Raw]) -> list[Box]:
    """In a drawing, a stroke may cross a word by chance, so those are left out."""
    thin = [path.box for path in paths if path.box.height < THICKEST_RULE < path.box.width]
    if not thin or len(thin) > STROKES_A_LINE * len(lines):
        return []
    rows = Rows((line["bbox"], line) for line in lines)
    found = [stroke for stroke in thin if any(crosses(stroke, line) for line in rows.near(stroke.top))]
    drawing = Rows((path.box, path.box) for path in paths if found and not path.solid)
    return [
        stroke
        for stroke in found
        if not any(
            _ends_in(stroke, other) for other in drawing.near(stroke.top) if other.height > THICKEST_RULE
        )
    ]


def _ends_in(stroke: Box, other: Box) -> bool:
    """A frame round the text does not count."""
    return other.touches(stroke, THICKEST_RULE) and not other.holds(stroke, -THICKEST_RULE)


def crosses(stroke: Box, line: Raw) -> bool:
    """Whether a thin stroke runs through the middle of a line's words, and stops with them."""
    span = max(line["spans"], key=lambda span: span["size"])
    size, (x0, _, x1, _) = span["size"], line["bbox"]
    rise = span["origin"][1] - (stroke.top + stroke.bottom) / 2
    within = x0 - size < stroke.x0 < x1 and x0 < stroke.x1 < x1 + size
    return bool(within and STRIKE_LOW * size < rise < STRIKE_HIGH * size)


def fits(stroke: Box, glyphs: Sequence[Raw], size: float) -> bool:
    """Whether it starts with a letter and ends with one."""
    return all(
        any(abs(glyph["bbox"][edge] - stroke[edge]) < OVERHANG * size for glyph in glyphs) for edge in (0, 2)
    )
