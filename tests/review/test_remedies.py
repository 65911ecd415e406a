from types import SimpleNamespace

import pytest

from sgb.findings import Finding
from sgb.pdf.account import PrintedLine, PrintedPage
from sgb.review.remedies import remedies

PRINTED = {"1": ["Meier 2003"], "2": ["Text 9."], "3": ["4 So Roth; vgl. Mei-", "er (2003).", "5 Senn 1990"]}


@pytest.mark.parametrize(
    ("text", "line"), [("Meier 2003", 30), ("Senn 1990", 32), ("Graf 1990", None), ("[9]", None)]
)
def test_a_citation_without_entry_leads_to_the_line_that_prints_it(text, line):
    def page(label, texts):
        lines = (PrintedLine(10 * int(label) + n, None, text, "note", True) for n, text in enumerate(texts))
        return PrintedPage(int(label), label, 100, 100, tuple(lines))

    finding = Finding("citation-without-entry", "info", "2", text, "")
    [remedy] = remedies(SimpleNamespace(pages=[page(*one) for one in PRINTED.items()], findings=[finding]))
    assert remedy.finding.line == line
