"""What must hold for any page. `read` itself makes sure that no letter of a kept line is lost."""

import random
import re

import pytest

from sgb import model
from sgb.qa.leaves import leaves_of
from sgb.writers.html import Imprint, write_html
from tests.pdf import sheets as types
from tests.pdf.sheets import Sheet, Type, read

TYPES = [value for value in vars(types).values() if isinstance(value, Type)] + [
    Type("Helvetica", 9, 11),
    *[types.BODY] * 8,
]
PIECES = [
    *[
        "der",
        "die",
        "und",
        "Stadt",
        "Mauer",
        "Fluss",
        "1999",
        "12",
        "S.",
        "vgl.",
        "Ende.",
        "Autorin",
        "Alpha",
        "•",
        "–",
        "1.",
        "a)",
        "Abb.",
        "Abstract",
        "-",
        "¬",
        "rot-",
        "Ver¬",
    ],
    *[
        "^1^",
        "^2^",
        "′3′",
        "~2~",
        "{[4]}",
        "#1#",
        "#2#",
        "*kursiv*",
        "_fett_",
        "https://example.org/",
        "43–",
        "†",
        "\t",
        "\xa0",
        "ΑΩ",
        "²",
    ],
]


def random_sheets(seed):
    chance = random.Random(seed)
    sheets = [Sheet() for _ in range(chance.randint(1, 4))]
    for number, sheet in enumerate(sheets, 7):
        for _ in range(chance.randint(1, 6)):
            lines = (
                ">" * chance.choice((0, 0, 0, 1, 2))
                + "".join(
                    chance.choice(PIECES) + chance.choice(("", " ", " ", " "))
                    for _ in range(chance.randint(1, 10))
                )
                for _ in range(chance.randint(1, 7))
            )
            sheet.flow(
                *lines,
                x=chance.choice((28, 57, 113, 260)),
                y=chance.uniform(30, 660),
                type=chance.choice(TYPES),
            )
        if chance.random() < 0.3:
            sheet.image(57, 200, 300, 400).path(57, 560, 150, 560.5)
        if seed % 2:
            sheet.folio(number)
    return sheets


@pytest.mark.parametrize("options", [{}, {"profile": None}], ids=["built-in", "inferred"])
@pytest.mark.parametrize("first", range(0, 200, 50))
def test_any_page_is_accounted_for_and_has_no_dead_link(first, options):
    for seed in range(first, first + 50):
        result = read(*random_sheets(seed), **options)
        printed = "".join(
            line.text for index, sheet in enumerate(random_sheets(seed)) for line in sheet.page(index).lines
        )
        assert sorted("".join(printed.split())) == sorted(
            "".join("".join(line.text for line in result.lines).split())
        ), seed
        page = write_html(result.document, Imprint())
        ids = re.findall(r' id="([^"]+)"', page)
        assert len(ids) == len(set(ids)), seed
        assert set(re.findall(r'href="#([^"]+)"', page)) <= set(ids), seed
        assert {f"page-{page.label}" for page in result.pages} <= set(ids), seed


def shown(result):
    return result.document.title, result.outline, result.notes, result.dropped


@pytest.mark.parametrize("options", [{}, {"profile": None}], ids=["built-in", "inferred"])
def test_the_order_of_the_text_frames_does_not_count(options):
    for seed in range(60):
        shuffled = random_sheets(seed)
        for sheet in shuffled:
            # A soft hyphen alone on a line is the one thing that goes by the file's order.
            sheet.printed = [
                line for line in sheet.printed if "".join(s["text"] for s in line["spans"]).strip() != "\xad"
            ]
        expected = shown(read(*shuffled, **options))
        for sheet in shuffled:
            random.Random(seed).shuffle(sheet.printed)
        assert shown(read(*shuffled, **options)) == expected, seed


def test_no_word_is_lost_or_changed_however_a_paragraph_is_broken():
    words = [
        "Die",
        "Stadtmauer",
        "am",
        "Rheinufer",
        "wurde",
        "zwischen",
        "1250–1300",
        "von",
        "Basel-Stadt",
        "und",
        "Bern/Augst",
        "erneuert",
    ]
    for seed in range(100):
        chance = random.Random(seed)
        text = " ".join(chance.choices(words, k=80)) + "."
        rest, lines = text, []
        while len(rest) > 66:
            end = chance.randint(58, 64)
            while not (rest[end - 1] in " –-/" or rest[end - 1 : end + 1].isalpha()):
                end -= 1
            lines.append(rest[:end] + ("¬" if rest[end - 1].isalpha() else ""))
            rest = rest[end:]
        cut = chance.randrange(1, len(lines))
        document = read(Sheet().flow(*lines[:cut]), Sheet().flow(*lines[cut:], rest, x=113)).document
        assert [leaf.text for leaf in leaves_of(document)] == [text], seed
        assert all(isinstance(block, model.Paragraph) for block in document.blocks)
