"""Typesets the specimen book from `text.txt`, in a design that no profile knows.

    python volumes/specimen-book/typeset.py [FOLDER]

It writes the same bytes on every run, and prints the checksum for `volume.yaml`.
Each line of the text is `kind: words`; the kinds are the methods of `Book`. Within the words, `*a*` is
italic and `^7` a note's marker, and `|` parts the lines of a display.
"""

import re
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import pyphen
from font_source_serif_pro import font_files_ttf as serif
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from sgb import files
from sgb.pdf.layout.numbers import roman

HERE = Path(__file__).parent
WIDTH, HEIGHT, TOP, FLOOR, MEASURE, INDENT = 340, 480, 66, 436, 256, 14
ROMAN, ITALIC, BOLD = "SourceSerifPro", "SourceSerifProIt", "SourceSerifProBold"
SYLLABLES = pyphen.Pyphen(lang="en_GB", left=3, right=3)


class Piece(NamedTuple):
    text: str
    font: str
    size: float
    rise: float = 0


Word = list[Piece]


def words_of(text: str, font: str, size: float) -> list[Word]:
    words: list[Word] = [[]]
    for position, part in enumerate(text.split("*")):
        for token in filter(None, re.split(r"( |\^\d+)", part)):
            if token == " ":
                words.append([])
            elif token[0] == "^":
                words[-1].append(Piece(token[1:], font, 0.65 * size, 0.35 * size))
            else:
                words[-1].append(Piece(token, ITALIC if position % 2 else font, size))
    return words


def width(words: list[Word]) -> float:
    ink = sum(stringWidth(*piece[:3]) for word in words for piece in word)
    return ink + sum(stringWidth(" ", *word[0][1:3]) for word in words[1:])


def lines_of(words: list[Word], first: float, others: float) -> Iterator[list[Word]]:
    """Breaks them to these measures, with hyphens."""
    line: list[Word] = []
    measure = first
    for word in words:
        if line and width([*line, word]) > measure:
            head, *tail = word
            for start, end in SYLLABLES.iterate(head.text) if head.text.isalpha() else ():
                if width([*line, broken := [head._replace(text=f"{start}-")]]) <= measure:
                    line, word = [*line, broken], [head._replace(text=end), *tail]
                    break
            yield line
            line, measure = [], others
        line.append(word)
    yield line


class Book:
    def __init__(self, target: Path | BytesIO, listed: list[tuple[str, str]]) -> None:
        """`listed` are the entries of the contents, as an earlier run has found them."""
        self.canvas = Canvas(
            str(target) if isinstance(target, Path) else target, (WIDTH, HEIGHT), invariant=True
        )
        self.listed, self.found = listed, list[tuple[str, str]]()
        self.page, self.first_page, self.y = 0, 0, 0.0
        self.head, self.is_opener = "", True
        self.notes: dict[str, str] = {}
        self.foot: list[tuple[list[Word], bool]] = []

    @property
    def left(self) -> int:
        return 48 if self.page % 2 else 36

    @property
    def folio(self) -> str:
        return str(self.page - self.first_page + 1) if self.first_page else roman(self.page)

    def draw(self, x: float, y: float, line: list[Word], measure: float = 0) -> None:
        stretch = (measure - width(line)) / (len(line) - 1) if measure and line[1:] else 0
        for word in line:
            for position, (text, font, size, rise) in enumerate(word, 1):
                text += " " * (position == len(word) and word is not line[-1])
                self.canvas.setFont(font, size)
                self.canvas.drawString(x, HEIGHT - y + rise, text)
                x += stringWidth(text, font, size)
            x += stretch

    def centre(self, text: str, y: float, font: str, size: float) -> None:
        line = words_of(text, font, size)
        self.draw(self.left + (MEASURE - width(line)) / 2, y, line)

    def turn(self) -> None:
        """Ends the page with as many lines of footnotes as have room, and its running head."""
        if self.page:
            room = max(int((FLOOR - self.y) / 10), 0)
            own, self.foot = self.foot[:room], self.foot[room:]
            top = FLOOR - 10 * (len(own) - 1)
            if own:
                self.canvas.setLineWidth(0.4)
                self.canvas.line(self.left, HEIGHT - top + 10, self.left + 50, HEIGHT - top + 10)
            for row, (line, full) in enumerate(own):
                self.draw(self.left, top + 10 * row, line, MEASURE * full)
            if not self.is_opener:
                self.centre(self.head.upper() if self.page % 2 else "THE MILL RACE", 40, ROMAN, 7)
            if self.head:
                self.centre(self.folio, 462, ROMAN, 8)
            self.canvas.showPage()
        self.page, self.y, self.is_opener = self.page + 1, TOP, False

    def flow(
        self,
        text: str,
        size: float = 10,
        inset: float = 0,
        first: float = 0,
        font: str = ROMAN,
        justified: bool = True,
    ) -> None:
        measure = MEASURE - inset * (1 + (first >= 0))
        lines = list(lines_of(words_of(text, font, size), measure - first, measure))
        for row, line in enumerate(lines):
            cited = [piece.text for word in line for piece in word if piece.rise and piece.text in self.notes]
            # A long note starts on its marker's page, and runs over.
            if self.y > FLOOR - 10 * min(len(self.foot) + 2 * len(cited), 7) - 14 * bool(self.foot or cited):
                self.turn()
            for number in cited:
                note = list(
                    lines_of(words_of(f"^{number} {self.notes.pop(number)}", ROMAN, 8), MEASURE, MEASURE)
                )
                self.foot += [(part, part is not note[-1]) for part in note]
            shift = first * (not row)
            self.draw(
                self.left + inset + shift,
                self.y,
                line,
                (measure - shift) * (justified and line is not lines[-1]),
            )
            self.y += 1.3 * size

    def display(self, *lines: tuple[str, float, str, float]) -> None:
        self.turn()
        self.head, self.is_opener = "", True
        for line in lines:
            self.centre(*line)

    def cover(self, title: str) -> None:
        self.display()
        self.canvas.setFillGray(0.85)
        self.canvas.rect(0, 0, WIDTH, HEIGHT, stroke=0, fill=1)
        self.canvas.setFillGray(0)
        self.centre(title.upper(), 180, BOLD, 26)

    def half_title(self, title: str) -> None:
        self.display((title, 140, ROMAN, 14))

    def title_page(self, text: str) -> None:
        title, subtitle, by, names = text.split(" | ")
        self.display(
            (title, 130, ROMAN, 24),
            (subtitle, 158, ITALIC, 13),
            (by, 250, ITALIC, 10),
            (names, 268, ROMAN, 12),
        )

    def imprint(self, text: str) -> None:
        self.display()
        self.y = 330
        for line in text.split(" | "):
            self.flow(line, 8, justified=False)
            self.y += 6

    def part(self, text: str) -> None:
        label, title = text.split(" | ")
        self.display((label, 170, ROMAN, 12), (title, 200, ROMAN, 20))
        self.first_page = self.first_page or self.page
        self.found.append((f"{label} {title}", self.folio))
        self.display()

    def opener(self, text: str) -> None:
        label, title, author = (part.strip() for part in text.split("|"))
        self.display(
            (title, 124, ROMAN, 17),
            *[(label, 100, ROMAN, 11)] * bool(label),
            *[(author, 146, ITALIC, 11)] * bool(author),
        )
        self.head, self.y = title, 184
        self.found += [(f"{label[-1:]} {title}".strip(), self.folio)] * (title != "Contents")

    def contents(self, _: str) -> None:
        for title, folio in self.listed:
            number = words_of(folio, ROMAN, 10)
            self.draw(self.left + MEASURE - width(number), self.y, number)
            self.flow(title, justified=False)

    def term(self, text: str) -> None:
        term, meaning = text.split(" | ")
        self.draw(self.left, self.y, words_of(term, ROMAN, 10))
        self.draw(self.left + 50, self.y, words_of(meaning, ROMAN, 10))
        self.y += 13

    def first(self, text: str) -> None:
        self.flow(text)

    def text(self, text: str) -> None:
        self.flow(text, first=INDENT)

    def set_off(self, *lines: str, size: float = 9, font: str = ROMAN) -> None:
        self.y += 6
        for line in lines:
            self.flow(line, size, 18, font=font)
        self.y += 8

    def quote(self, text: str) -> None:
        self.set_off(text)

    def epigraph(self, text: str) -> None:
        self.set_off(text, font=ITALIC)

    def verse(self, text: str) -> None:
        self.set_off(*text.split(" | "))

    def item(self, text: str) -> None:
        self.flow(f"• {text}", inset=INDENT / 2, first=-INDENT / 2, justified=False)

    def heading(self, text: str, font: str = BOLD, size: float = 11) -> None:
        self.y += 12
        if self.y > FLOOR - 50 - 10 * len(self.foot):
            self.turn()
        self.flow(text, size, font=font, justified=False)
        self.y += 2

    def subheading(self, text: str) -> None:
        self.heading(text, ITALIC, 10)

    def endnotes(self, text: str) -> None:
        self.heading(text)

    def rubric(self, text: str) -> None:
        self.heading(text, BOLD, 9)

    def endnote(self, text: str) -> None:
        self.entry(text.replace(" ", ". ", 1))

    def entry(self, text: str) -> None:
        self.flow(text, 8.5, 18, -18, justified=False)

    def subentry(self, text: str) -> None:
        self.flow(text, 8.5, 18, -9, justified=False)


def compose(book: Book) -> Book:
    lines = [
        line.partition(":")[::2] for line in (HERE / "text.txt").read_text(encoding="utf-8").splitlines()
    ]
    book.notes = dict(words.strip().split(" ", 1) for kind, words in lines if kind == "note")
    for kind, words in lines:
        if kind != "note":
            getattr(book, kind)(words.strip())
    book.turn()
    book.canvas.save()
    return book


def typeset(folder: Path) -> None:
    for name in (ROMAN, ITALIC, BOLD):
        registerFont(TTFont(name, serif[name]))
    target = folder / "mill-race.pdf"
    compose(Book(target, compose(Book(BytesIO(), [])).found))
    print(f"{target.name}: sha256 {files.sha256(target)}")


if __name__ == "__main__":
    typeset(Path(sys.argv[1]) if sys.argv[1:] else HERE)
