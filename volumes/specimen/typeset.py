"""Typesets the specimen from `text/`, in open fonts under the series' font names.

    python volumes/specimen/typeset.py [FOLDER]

It writes the same bytes on every run, and prints the checksums for `volume.yaml`.
Each line of a text is `kind: words`; the kinds are the methods of `Compositor`. Within the words,
`*a*` is italic, `^7` a note's marker, `{14}` raised, `~2~` lowered, `[[3]]` a figure anchor, and
`_` a narrow space.
"""

import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pyphen
from font_source_sans_pro import font_files_ttf as sans
from font_source_serif_pro import font_files_ttf as serif
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from sgb import catalog, files

HERE = Path(__file__).parent
WIDTH, HEIGHT, TOP, FLOOR, MEASURE, INDENT = 510.2, 694.5, 53, 635, 340, 28
SERIF, BOLD, HEAVY = "Practice-Regular", "Practice-Bold", "Practice-Extrabold"
SANS, SEMIBOLD = "EuclidCircularB-Regular", "EuclidCircularB-Semibold"
ITALIC = {SERIF: "Practice-Italic", SANS: "EuclidCircularB-RegularItalic"}
FONTS = {
    SERIF: serif["SourceSerifPro"],
    ITALIC[SERIF]: serif["SourceSerifProIt"],
    BOLD: serif["SourceSerifProBold"],
    HEAVY: serif["SourceSerifProBlack"],
    SANS: sans["SourceSansPro"],
    ITALIC[SANS]: sans["SourceSansProIt"],
    SEMIBOLD: sans["SourceSansProSemibold"],
}
MARKUP = re.compile(r"\*(.+?)\*|\^(\d+)|\{(.+?)\}|~(.+?)~|\[(\[.+?\])\]|(.)")
SYLLABLES = pyphen.Pyphen(lang="de_CH", left=3, right=3)


class Type(NamedTuple):
    font: str
    size: float
    rise: float = 0


Letters = list[tuple[str, Type]]


def register_fonts() -> None:
    for name, file in FONTS.items():
        font = TTFont(name, file)
        face = font.face
        face.name = name.encode()
        # InDesign writes these three into the text layer, and prints them like a hyphen or a space.
        for sign, look, share in (("\xad", "-", 1), ("\t", " ", 1), ("\u2006", " ", 0.8)):
            face.charToGlyph[ord(sign)] = face.charToGlyph[ord(look)]
            face.charWidths[ord(sign)] = face.charWidths[ord(look)] * share
        registerFont(font)


def letters(text: str, font: str, size: float) -> Letters:
    styles = (
        Type(ITALIC.get(font, font), size),
        Type(BOLD, 7.3 if size > 12 else 5.2, size / 3),
        Type(font, size * 0.583, size / 3),
        Type(font, size * 0.583, -size / 7),
        Type(SEMIBOLD, 7),
        Type(font, size),
    )
    runs = ((run, run.lastindex or 0) for run in MARKUP.finditer(text.replace("_", "\u2006")))
    return [(letter, styles[group - 1]) for run, group in runs for letter in run[group]]


def width(line: Letters) -> float:
    return sum(stringWidth(letter, style.font, style.size) for letter, style in line)


def break_line(rest: Letters, measure: float, hyphen: str) -> tuple[Letters, Letters]:
    """As much as fits the measure, and what is left."""
    if width(rest) <= measure:
        return rest, []
    text = "".join(letter for letter, _ in rest)
    breaks = {gap.end(): "" for gap in re.finditer(r" |(?<=\w)[-–/](?=\w)", text)}
    for word in re.finditer(r"(?<!\S)[^\W\d]+", text) if hyphen else ():
        breaks |= {word.start() + at: hyphen for at in SYLLABLES.positions(word[0])}
    lines = ((rest[:at] + [(sign, rest[at - 1][1]) for sign in breaks[at]], at) for at in sorted(breaks))
    line, at = [(line, at) for line, at in lines if width(line) <= measure][-1]
    return line, rest[at:]


def lines_of(rest: Letters, measure: float, hyphen: str = "", hang: float = 0) -> Iterator[Letters]:
    line, rest = break_line(rest, measure, hyphen)
    yield line
    while rest:
        line, rest = break_line(rest, measure - hang, hyphen)
        yield line


class Compositor:
    """Sets one chapter, from the top of its first page to the end."""

    def __init__(self, target: Path, chapter: catalog.Chapter, volume: catalog.Manifest) -> None:
        assert chapter.pages and chapter.title and volume.title
        self.canvas = Canvas(
            str(target), (WIDTH, HEIGHT), invariant=True, pageCompression=0, initialFontName=SERIF
        )
        self.canvas.setTitle(chapter.title)
        self.chapter, self.title = chapter, chapter.title
        self.running_heads = (volume.title, chapter.title)
        self.folio = chapter.pages.first
        self.y: float = TOP
        self.floor: float = FLOOR
        self.flush = True
        # Down to here, the text runs round a pull quote.
        self.notch: float = 0
        # Small print stands in columns, which start at `column_top`.
        self.column = 0
        self.column_top: float = TOP
        # What takes the next page, or a part of it, before the text goes on.
        self.waiting: list[Callable[[], None]] = []

    @property
    def left(self) -> int:
        return 57 if self.folio % 2 else 113

    def draw(self, x: float, y: float, line: Letters) -> None:
        text = self.canvas.beginText(x, HEIGHT - y)
        for style, run in groupby(line, key=lambda letter: letter[1]):
            text.setFont(style.font, style.size)
            text.setRise(style.rise)
            text.textOut("".join(letter for letter, _ in run))
        text.setRise(0)
        self.canvas.drawText(text)

    def image(self, x: float, top: float, across: float, bottom: float) -> None:
        """Four pixels, blended, stand in for a photograph."""
        pixels = "/W 2 /H 2 /CS /RGB /BPC 8 /I true /F /AHx ID b9d0dc dce6e8 7f9c8c c9b99b>"
        self.canvas.addLiteral(f"q {across} 0 0 {bottom - top} {x} {HEIGHT - bottom} cm BI {pixels} EI Q")

    def tint(self, x: float, top: float, across: float, bottom: float) -> None:
        self.canvas.setFillColor("#eef0e3")
        self.canvas.rect(x, HEIGHT - bottom, across, bottom - top, stroke=0, fill=1)
        self.canvas.setFillColor("black")

    def turn(self, _: str = "") -> None:
        self.canvas.showPage()
        self.folio += 1
        self.y, self.floor, self.notch, self.column, self.column_top = TOP, FLOOR, 0, 0, TOP
        self.draw(470 if self.folio % 2 else 28, 672, letters(str(self.folio), SEMIBOLD, 7))
        self.draw(self.left, 672, letters(self.running_heads[self.folio % 2], SANS, 7))
        if self.waiting:
            self.waiting.pop(0)()

    def flow(
        self, rest: Letters, leading: float, above: float = 0, indent: int = 0, hyphen: str = ""
    ) -> None:
        self.y += above if self.y > TOP else 0
        while rest:
            while self.y > self.floor:
                self.turn()
            shift = indent + (60 if self.y < self.notch else 0)
            line, rest = break_line(rest, MEASURE - shift, hyphen)
            self.draw(self.left + shift, self.y, line)
            self.y += leading
            indent = 0
        self.flush = True

    def opener(self, _: str) -> None:
        self.draw(57, 41, letters(", ".join(self.chapter.authors), SANS, 14))
        for row, line in enumerate(lines_of(letters(self.title, SEMIBOLD, 32), 380)):
            self.draw(57, 95 + 38 * row, line)
        self.image(0, 283, WIDTH, 665)
        self.draw(57, 684, letters(f"https://doi.org/{self.chapter.doi}", SANS, 9.5))
        self.turn()

    def plain_opener(self, byline: str) -> None:
        self.draw(self.left, 62, letters(byline, SANS, 8.5))
        self.draw(self.left, 110, letters(self.title, SEMIBOLD, 18 if byline else 32))
        self.draw(self.left, 684, letters(f"https://doi.org/{self.chapter.doi}", SANS, 6.5))
        self.y = 186

    def lead(self, text: str) -> None:
        self.flow(letters(text, SANS, 12.5), 19.4)

    def heading(self, text: str) -> None:
        self.flow(letters(text, SEMIBOLD, 14), 18, above=24)
        self.y += 8

    def subheading(self, text: str) -> None:
        if self.y + 56 > self.floor:
            self.turn()
        self.flow(letters(text, SEMIBOLD, 9.5), 12, above=16.5)
        self.y += 11

    def byline(self, text: str) -> None:
        self.flow(letters(text, SANS, 8.5), 23)

    def body(self, text: str) -> None:
        self.flow(letters(text, SERIF, 10.4), 16.5, indent=0 if self.flush else INDENT, hyphen="\xad")
        self.flush = False

    def pull_quote(self, text: str) -> None:
        top = self.y + 33
        for row, line in enumerate(lines_of(letters(text, HEAVY, 11), 82)):
            self.draw(self.left - 29, top + 15 * row, line)
            self.notch = top + 15 * row + 17

    def picture(self, caption: str, top: int = 420) -> None:
        self.floor = top - 20
        self.image(self.left - 29, top, MEASURE + 29, 606)
        number, _, words = caption.partition(" ")
        for row, line in enumerate(
            lines_of(letters(f"{number} ", SEMIBOLD, 7.5) + letters(words, SANS, 7.5), 250)
        ):
            self.draw(self.left - 29, 620 + 10 * row, line)

    def scan(self, text: str) -> None:
        """A reproduced document, with the invisible text that a scanner has left in it."""
        caption, recognised = text.split(" | ")
        self.picture(caption)
        self.canvas.saveState()
        layer = self.canvas.beginText(self.left, HEIGHT - 480)
        layer.setFont("Helvetica", 9.1)
        layer.setTextRenderMode(3)
        layer.textOut(recognised)
        self.canvas.drawText(layer)
        self.canvas.restoreState()

    def map(self, text: str) -> None:
        caption, *labels = text.split(" | ")

        def plate() -> None:
            self.picture(caption, top=40)
            for row, label in enumerate(labels):
                size = (12.5, 8.5, 6.5)[row % 3]
                self.draw(self.left + row * 97 % 260, 90 + row * 71, letters(label, SANS, size))
            self.floor = 0

        self.waiting.append(plate)

    def box(self, lines: list[Letters], top: float, rows: int) -> None:
        x = 28 if self.folio % 2 else 85
        self.floor = top - 36
        self.tint(x - 9, top - 18, 412, top + 12 * rows)
        for row, line in enumerate(lines[: 2 * rows]):
            self.draw(x + 202 * (row // rows), top + 12 * (row % rows), line)
        if rest := lines[2 * rows :]:
            rows = (len(rest) + 1) // 2
            self.waiting.insert(0, partial(self.box, rest, FLOOR - 12 * rows, rows))

    def sidebar(self, text: str) -> None:
        rows, title, *paragraphs, signature = text.split(" | ")
        prose = [letters(paragraph, SANS, 8.5) for paragraph in paragraphs]
        prose[-1] += letters(f" {signature}", SEMIBOLD, 7)
        lines = [
            line for part in (letters(title, SEMIBOLD, 8.5), *prose) for line in lines_of(part, 190, "-")
        ]
        self.waiting.append(partial(self.box, lines, FLOOR - 12 * int(rows), int(rows)))

    def excursus(self, text: str) -> None:
        title, *paragraphs = text.split(" | ")
        lines = [line for part in paragraphs for line in lines_of(letters(part, SANS, 8.5), 190, "\xad")]

        def page() -> None:
            self.draw(28 if self.folio % 2 else 85, 73, letters(title, SEMIBOLD, 20))
            self.box(lines, 115, (len(lines) + 1) // 2)
            self.floor = 0

        self.waiting.append(page)

    def small_print(self, rest: Letters, x: float, pitch: int, rows: int, above: int = 0) -> None:
        self.y += above if self.y > self.column_top else 0
        for row, line in enumerate(lines_of(rest, pitch - 12, "-", hang=9)):
            # A heading does not stay behind at the foot of a column.
            if self.y > self.column_top + 9 * (rows - (3 if above else 1)):
                self.column, self.y = self.column + 1, self.column_top
            self.draw(x + pitch * self.column + (9 if row else 0), self.y, line)
            self.y += 9

    def notes(self, heading: str) -> None:
        self.turn()
        self.draw(48, 67, letters(heading, SEMIBOLD, 7.5))
        self.y = self.column_top = 85

    def note(self, text: str) -> None:
        number, _, words = text.partition(" ")
        self.small_print(letters(f"{number}\t", BOLD, 5.5) + letters(words, SANS, 6.5), 48, 144, rows=8)

    def stamp(self, text: str) -> None:
        self.draw(420, 688, letters(text, SANS, 6.5))

    def section(self, text: str) -> None:
        self.turn()
        self.draw(28, 35, letters(text, SEMIBOLD, 9.5))
        self.y = self.column_top = 70

    def rubric(self, text: str) -> None:
        self.small_print(letters(text, SEMIBOLD, 6.5), 28, 150, rows=18, above=9)

    def entry(self, text: str) -> None:
        self.small_print(letters(text, SANS, 6.5), 28, 150, rows=18)

    def credit(self, text: str) -> None:
        number, _, words = text.partition(" ")
        self.small_print(letters(f"\t{number}\t", SEMIBOLD, 6) + letters(words, SANS, 6.5), 28, 150, rows=18)

    def portrait(self, text: str) -> None:
        name, words = text.split(" | ")
        for line in (letters(name, SEMIBOLD, 6.5), *lines_of(letters(words, SANS, 6.5), 270, "-"), []):
            self.draw(28, self.y, line)
            self.y += 9

    def thanks(self, text: str) -> None:
        self.flow(letters(text, SANS, 9), 16, above=16, hyphen="\xad")


def typeset(folder: Path) -> None:
    register_fonts()
    volume = catalog.load_volume(HERE).manifest
    for chapter in volume.chapters:
        target = folder / chapter.pdf
        compositor = Compositor(target, chapter, volume)
        for line in (HERE / "text" / f"{chapter.stem}.txt").read_text(encoding="utf-8").splitlines():
            kind, _, words = line.partition(":")
            getattr(compositor, kind)(words.strip())
        assert not compositor.waiting, f"{chapter.stem}: the text ends before a box or a map has its page"
        compositor.canvas.save()
        print(f"{target.name}: last page {compositor.folio}, sha256 {files.sha256(target)}")


if __name__ == "__main__":
    typeset(Path(sys.argv[1]) if sys.argv[1:] else HERE)
