"""Tells a scanned page of text from a plate, a map, a chart or a cover."""

from collections.abc import Sequence
from functools import reduce
from itertools import groupby, pairwise

from PIL import Image, ImageChops
from pymupdf import mupdf

from sgb.pdf.extract.content import Content
from sgb.pdf.extract.pictures import drawn
from sgb.pdf.extract.records import Line

# As shares of the page's area: images this large may be a scan, and these fill the page.
SCAN, WHOLE_PAGE = 0.4, 0.9
# A scan has fewer lines of real text than this, such as a stamp.
FEW_LINES = 8
# As a share of the page's height, at its top and foot: where running heads stand.
MARGIN = 0.1
# The page is looked at in so many upright strips, since the rows of two columns need not be level.
STRIPS = 12
# A row of text has ink in so many strips side by side. The labels of a chart are shorter.
STRIPS_A_ROW = 3
# A page of text has at least so many rows that stand midway between two others.
FEWEST_ROWS = 7
# In points: the height of a row's small letters, and the distance from row to row.
LOWEST_ROW, HIGHEST_ROW, WIDEST_PITCH = 3, 16, 32
# In points: how much the distance between rows may vary.
PITCH_SLACK = 1
# As a share of the rows: in a photograph, fewer than this stand midway.
EVEN = 0.45
# Of 255: within a row of text, neighbouring pixels differ by at least so much on average.
GRAIN = 6
# As a share of the grain in a row of text: between the rows there is less than this.
GAP_GRAIN = 0.45
# As a share of a strip's pixel rows, from the smoothest: the one that is taken for a row of text.
TEXT_ROW = 0.95


def pictured(content: Content) -> float:
    """The share of the page that images cover."""
    page = content.page.rect
    return float(sum(image.box.width * image.box.height for image in content.images) / page.get_area())


def lacks_text_layer(content: Content, lines: Sequence[Line], height: float) -> bool:
    """A picture with text beside it is a figure, unless it fills the page."""
    if len(lines) >= FEW_LINES or (share := pictured(content)) <= SCAN:
        return False
    is_figure = share <= WHOLE_PAGE and any(MARGIN < line.y / height < 1 - MARGIN for line in lines)
    return not is_figure and shows_rows(content)


def shows_rows(content: Content) -> bool:
    """Whether the page's pictures have the rows of printed text: long, grainy and evenly spaced."""
    page, matrix = content.page, content.matrix
    # True colours would take three times as long.
    mupdf.fz_disable_icc()
    try:
        picture = drawn(page, matrix, (page.rect * matrix).irect, text=False).convert("L")
    finally:
        mupdf.fz_enable_icc()
    grain = ImageChops.difference(picture, ImageChops.offset(picture, 1, 0))
    strips = grain.resize((STRIPS, grain.height), Image.Resampling.BOX)
    least = reduce(
        ImageChops.darker, (ImageChops.offset(strips, -n, 0) for n in range(STRIPS_A_ROW))
    ).tobytes()
    return any(_count_rows(least[strip::STRIPS]) >= FEWEST_ROWS for strip in range(STRIPS - STRIPS_A_ROW + 1))


def _count_rows(grains: bytes) -> int:
    """`grains` has a value for each point down the page."""
    limit = max(GAP_GRAIN * sorted(grains)[int(len(grains) * TEXT_ROW)], GRAIN)
    middles, y = [], 0
    for is_row, run in groupby(grains, lambda grain: grain > limit):
        height = len(list(run))
        if is_row and LOWEST_ROW <= height <= HIGHEST_ROW:
            middles.append(y + height / 2)
        y += height
    pitches = [below - above for above, below in pairwise(middles) if below - above <= WIDEST_PITCH]
    # Notes have another pitch than the text, so each distance is compared with the one before.
    even = sum(abs(one - other) <= PITCH_SLACK for one, other in pairwise(pitches))
    return even if even > EVEN * len(pitches) else 0
