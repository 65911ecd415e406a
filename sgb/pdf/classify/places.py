"""What a block's place on the page says: in its margins, in a picture, a table or a formula, or on a cover
sheet.
"""

from sgb.pdf.classify.cases import Sign, Survey
from sgb.pdf.extract.records import Line, letters
from sgb.pdf.layout.records import Place
from sgb.pdf.tolerances import MUCH_LARGER
from sgb.pdf.wording import IMPRINT
from sgb.roles import Role

# In letters: a cover sheet has no more text than the first, or than the second if only its paper tells.
LONGEST_COVER, BARE_COVER = 2500, 1200
# In points: how much the paper of a cover sheet differs in size.
OTHER_PAPER = 20
# A longer file is a book, whose first page is its own.
MOST_PAGES = 70
# So many lines in the body's type are text, and a title of so many letters is not repeated by chance.
FEWEST_LINES, SHORTEST_TITLE = 5, 12

_SIGNS: dict[Place, Sign] = {
    "folio": Sign(Role.PAGE_NUMBER, 18, "counts along with the pages"),
    "recurring": Sign(Role.RUNNING_HEAD, 13, "recurs in the margin"),
    "margin-row": Sign(Role.RUNNING_HEAD, 13, "stands where other pages have their running head"),
    "line-number": Sign(Role.LINE_NUMBER, 18, "counts the lines"),
    "paragraph-number": Sign(Role.PARAGRAPH_NUMBER, 18, "counts the paragraphs"),
    "off-page": Sign(Role.OFF_PAGE, 30, "lies beyond the page's edge"),
    "duplicate": Sign(Role.DUPLICATE, 30, "is printed twice in one place"),
    "stamp": Sign(Role.STAMP, 30, "reads like a printer's or a library's stamp"),
    "watermark": Sign(Role.WATERMARK, 30, "is large and runs across the page"),
    "figure": Sign(Role.LABEL, 13, "stands in a picture"),
    "table": Sign(Role.TABLE, 13, "stands in a table"),
    "formula": Sign(Role.FORMULA, 13, "is part of a displayed formula"),
}
COVER = Sign(Role.COVER, 25, "stands on a cover sheet")


def weigh(survey: Survey) -> None:
    for cases in survey.cases:
        for case in cases:
            if sign := _SIGNS.get(case.block.place):
                case.add(sign)
    if not survey.by_type and 1 < len(survey.cases) < MOST_PAGES and _has_cover(survey):
        for case in survey.cases[0]:
            case.add(COVER)


def _has_cover(survey: Survey) -> bool:
    """A cover sheet tells how to cite the text that starts overleaf, and is not set like it."""
    first, second = (sheet.page for sheet in survey.sheets[:2])
    cover = " ".join(line.text for line in first.lines)
    if len(cover) > LONGEST_COVER or not IMPRINT.search(cover):
        return False
    set_alike = sum(len(case.lines) for case in survey.text[0] if survey.is_body(case)) >= FEWEST_LINES

    def is_repeated(line: Line) -> bool:
        title = letters(line.words)
        large = line.size > (1 + MUCH_LARGER) / 2 * survey.body.size
        return large and len(title) >= SHORTEST_TITLE and title in letters(cover)

    other_paper = abs(first.height - second.height) + abs(first.width - second.width) > OTHER_PAPER
    return not set_alike and (
        any(map(is_repeated, second.lines)) or (other_paper and len(cover) < BARE_COVER)
    )
