"""What the tests of pictures and tables share."""

from sgb import model
from tests.pdf.journal import Leaf, opener, overleaf, read
from tests.pdf.sheets import outline

CAPTION = "Figure 1. The town"
WORDS = ("Place|Use|Owner", "Gate|Toll house|Council", "Bridge|Market|Guild")
FIGURES = ("Place|1850|1900", "Gate|12|14", "Bridge|7|9")


def after_opener(*leaves):
    return read(opener().text("First", 20), *leaves)


def regions(*leaves):
    return after_opener(*leaves).reading.analysis.regions


def figures(*leaves):
    """Each region's box, labels and number of caption lines."""
    analysis = after_opener(*leaves).reading.analysis

    def lines(region, role):
        own = (p for p in analysis.passages if (p.group, p.role) == (region.id, role))
        return sorted(line.text for passage in own for line in passage.lines)

    return [(tuple(r.box), lines(r, "label"), len(lines(r, "caption"))) for r in analysis.regions]


def labels(*leaves):
    return [found for _, found, _ in figures(*leaves)]


def photo():
    return Leaf().image(57, 60, 300, 200)


def bars(leaf, top=200, x=60, count=20):
    """A drawing that is 100 points high."""
    for n in range(count):
        leaf.path(x + 15 * n, top, x + 12 + 15 * n, top + 100)
    return leaf


def table(rows, caption=""):
    return ("table", caption, *(row.split("|") for row in rows))


def ruled(leaf, rows=WORDS, **setting):
    return leaf.rule().rows(rows[0], **setting).rule().rows(*rows[1:], **setting).rule()


def notes_of(leaf):
    """Those of the page's table. None of them may have become a note of the text."""
    result = after_opener(leaf)
    assert result.notes == []
    [found] = [block for block in result.document.blocks if isinstance(block, model.Table)]
    return outline(found.notes)


def kinds(leaf):
    """A figure is its caption in a list."""
    return [[block[2]] if block[0] == "figure" else block for block in overleaf(leaf)]
