"""The pages of a small book that no profile knows."""

from sgb.pdf.brief import Brief
from sgb.pdf.propose.sections import propose
from sgb.pdf.reader import Reading
from tests.pdf import sheets
from tests.pdf.journal import NAMES, SMALL, TITLE, Leaf
from tests.pdf.sheets import Result, Type

LABEL = Type("Sans-Regular", 13, 16)
TITLES = ("The Ford", "The Ferry", "The Bridge")


def opener(title, label="", authors="", type=TITLE):
    leaf = Leaf().gap(60)
    if label:
        leaf.line(label, LABEL).gap(14)
    leaf.line(title, type)
    if authors:
        leaf.line(authors, NAMES)
    return leaf.gap(30)


def chapter(title, pages=2, **opening):
    """Its first paragraph starts with the title's last word."""
    first = opener(title, **opening).text(title.split()[-1], 12)
    return [first, *(Leaf().text("More", 20) for _ in range(pages - 1))]


def chapters(**opening):
    return [leaf for title in TITLES for leaf in chapter(title, **opening)]


def imprint(*lines):
    return Leaf().flow("ISBN 978-3-16-148410-0", "© 2026 the author", *lines, y=500, type=SMALL)


def analysed(*leaves, **about):
    return sheets.analysed(*leaves, profile=None, **about)


def proposed(*leaves, **about):
    return propose(analysed(*leaves, **about), "en")


def sections(*leaves, **about):
    return [(proposal.title, proposal.first) for proposal in proposed(*leaves, **about)]


def editions(*leaves, **about):
    """By their titles. No letter of them is lost."""
    analysis = analysed(*leaves, **about)
    found = {
        proposal.title: Result(Reading(analysis, Brief(pdf_pages=(proposal.first, proposal.last))))
        for proposal in propose(analysis, "en")
    }
    assert not any("text-lost" in result.codes for result in found.values())
    return found
