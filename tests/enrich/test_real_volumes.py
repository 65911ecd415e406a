"""How many of the facsimile's citations and locators are linked. `pytest -s` prints the figures."""

import re
from pathlib import Path

import lxml.html
import pytest

from sgb.convert import convert

FACSIMILE = Path(__file__).parents[3] / "shared/facsimile"
NAME_AND_YEAR = re.compile(
    r"([A-ZÄÖÜÉ][\w’'-]+)[»›]?(?: et al\.| u\.\s?a\.| \(Hg\.\))?,? \(?((?:1[5-9]|20)\d\d)"
)


def unlinked(element):
    """The text, with a bar in place of each link."""
    parts = element.xpath(".//text()[not(ancestor::a)] | .//a[not(@class)]")
    return "".join(part if isinstance(part, str) else "|" for part in parts)


@pytest.fixture(scope="module", params=["01", "02", "03", "05", "07", "08"])
def pages(request, tmp_path_factory):
    if not FACSIMILE.is_dir():
        pytest.skip("needs the test books")
    out = tmp_path_factory.mktemp("volume")
    convert(FACSIMILE / f"volume-{request.param}", out)
    return [lxml.html.parse(path).getroot() for path in sorted(out.glob("*.html"))]


def test_citations(pages):
    """Any word before a year counts as missed if an entry has both, so the share errs on the low side."""
    works = [item.text_content() for item in pages[-1].xpath("//main//li[span[starts-with(@id, 'bib-')]]")]
    notes = [note for page in pages for note in page.xpath("//*[@role='doc-endnotes']/ol/li")]
    linked = sum(len(note.xpath(".//a[@role='doc-biblioref']")) for note in notes)
    plain = [found for note in notes for found in NAME_AND_YEAR.findall(unlinked(note))]
    missed = sum(any(name in work[:70] and year in work for work in works) for name, year in plain)
    print(f"citations: {linked} of {linked + missed}")
    assert linked / (linked + missed) >= 0.93


def test_locators(pages):
    items = pages[-1].xpath("//main/ul[preceding-sibling::h2[1][contains(., 'egister')]]//li[not(ul)]")
    linked = sum(len(item.xpath("a[not(@class)][contains(@href, '#page-')]")) for item in items)
    outside_brackets = (re.sub(r"\(.*?\)", "", unlinked(item)) for item in items)
    missed = sum(len(re.findall(r"(?<![\d−–])\d{1,3}\b(?!\.)", text)) for text in outside_brackets)
    print(f"locators: {linked} of {linked + missed}")
    assert linked / (linked + missed) >= 0.97
