"""The types and stock paragraphs of a journal that no profile knows."""

from sgb.pdf.propose.styles import infer
from tests.pdf import sheets
from tests.pdf.sheets import Sheet, Type, outline

TEXT = Type("Serif-Regular", 10, 12)
BOLD = Type("Serif-Bold", 10, 12)
ITALIC = Type("Serif-Italic", 10, 12)
SMALL = Type("Serif-Regular", 8, 10)
SANS = Type("Sans-Regular", 8, 10)
SANS_BOLD = Type("Sans-Bold", 8, 10)
TITLE = Type("Sans-Bold", 20, 24)
NAMES = Type("Sans-Regular", 11, 14)
H2 = Type("Sans-Bold", 13, 16)

NAME = "Ways through the town"
_FILL = " and so the text runs on to the end of the line" * 3


class Leaf(Sheet):
    """Its paragraphs are told apart by their first word."""

    def line(self, text, type=TEXT, x=57, y=None):
        return self.put(text, x, y, type)

    def text(self, word="Text", lines=4, type=TEXT, x=57, y=None, width=350, end="to its end."):
        letters = int(width / type.size * 2)
        full = [(start + _FILL)[: letters - 1] + "e" for start in (word, *["then"] * (lines - 2))]
        return self.flow(*full, end, x=x, y=y, type=type).gap(12)

    def head(self, text, type=H2):
        return self.gap(10).line(text, type).gap(4)

    def rows(self, *rows, xs=(57, 200, 330), y=None, type=SMALL):
        """Printed rows with | between their cells. An empty one is a little space."""
        self.y = y or self.y
        for row in rows:
            y = self.y
            for x, cell in zip(xs, row.split("|"), strict=False):
                if cell:
                    self.put(cell, x, y, type)
            self.y = y + (type.leading if row else 4)
        return self

    def rule(self, y=None, x0=57, x1=407):
        y = y or self.y - 8
        return self.path(x0, y, x1, y + 0.5).gap(2)


def opener():
    return Leaf().line(NAME, TITLE).gap(10)


def read(*leaves, **brief):
    return sheets.read(*leaves, profile=None, **brief)


def short(blocks):
    """An outline in which a stock paragraph is its first words."""

    def cut(part):
        return part.partition(" and so")[0] if isinstance(part, str) else type(part)(map(cut, part))

    return cut(outline(blocks))


def main(*leaves):
    return short(read(*leaves).document.blocks)


def overleaf(*leaves):
    """The blocks of pages that follow a plain first page."""
    first, *rest = main(opener().text("First", 20), *leaves)
    assert first == "First"
    return rest


def profile_of(*leaves):
    return infer([sheets.analysed(*leaves, profile=None)], "inferred")


def roles(*leaves):
    return {(style.font, style.size[0]): style.role for style in profile_of(*leaves).styles}
