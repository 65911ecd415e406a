"""Corrections on typeset PDFs: the specimen, and the books in ../shared where those are at hand."""

import random
from functools import cache
from pathlib import Path

import pytest
import yaml

from sgb.pdf.amend.locate import CorrectionError
from sgb.pdf.brief import Brief
from sgb.pdf.reader import Reading
from sgb.pdf.store import analysis_of
from tests.pdf.amend.page import fix
from tests.pdf.amend.trials import TRIALS, corrected, difference, findings, leaves, resolves

ROOT = Path(__file__).parents[3]
SHARED = ROOT.parent / "shared"
SPECIMEN = [ROOT / "volumes" / "specimen" / f"muster-0{number}.pdf" for number in (1, 2)]
SERIES = SHARED / "facsimile" / "volume-02" / "sgb-02.01-731545.pdf"
SEALS = SHARED / "facsimile" / "volume-02" / "sgb-02.06-669397.pdf"
BMC = SHARED / "articles" / "bmc" / "bmc-pmc7968200.pdf"
BOOKS = [SHARED / "books" / f"{name}.pdf" for name in ("analogy", "brexit")]


@cache
def analysis(pdf):
    if not pdf.exists():
        pytest.skip("needs ../shared")
    return analysis_of(pdf, f"{hash(pdf)}", None)


def reading(pdf, pages=None):
    return Reading(analysis(pdf), Brief(pdf_pages=pages))


@pytest.mark.parametrize("pdf", [*SPECIMEN, SERIES, BMC, *BOOKS], ids=lambda pdf: pdf.stem)
def test_random_corrections_change_just_their_places(pdf):
    chance, made = random.Random(pdf.stem), 0
    for _ in range(8):
        first = chance.randint(1, analysis(pdf).pages[-1].number - 3)
        before = reading(pdf, (first, first + 3))
        made += sum(trial(before, chance) for trial in TRIALS)
    assert made > 4 * len(TRIALS)


def test_the_fix_that_a_finding_offers_resolves_it():
    tried = set()
    for pdf in (*SPECIMEN, SERIES, SEALS, BMC, *BOOKS):
        for first in range(1, analysis(pdf).pages[-1].number + 1, 12):
            before = reading(pdf, (first, min(first + 11, analysis(pdf).pages[-1].number)))
            for finding in {one.code: one for one in findings(before) if one.correction}.values():
                assert resolves(before, finding), (pdf.stem, finding)
                tried.add(finding.code)
    assert len(tried) > 2


@pytest.mark.parametrize(
    ("corrections", "changes"),
    [
        (
            [
                (
                    "Gotterbarmweg, in Kleinhüningen und in der Aeschenvorstadt",
                    "Weg, in Kleinhüningen und in der Au",
                )
            ],
            {"Gotterbarmweg": "Weg", "Aeschenvorstadt": "Au"},
        ),
        (
            [("das munimentum (Befestigung)", "ein munimentum (Burg)")],
            {"das *munimentum* (Befestigung)": "ein *munimentum* (Burg)"},
        ),
        ([("Bedeutung", "Geltung")], {"Bedeutung.^8^": "Geltung.^8^"}),
        (
            [("Franken traten neben", "Goten traten neben"), ("Franken traten neben", "Franken traten vor")],
            {"Franken traten neben": "Goten traten vor"},
        ),
    ],
)
def test_words_are_replaced_and_nothing_else(corrections, changes):
    before = reading(SERIES)
    after = corrected(before, *(fix(text, "replace", by=by, page="17") for text, by in corrections))
    [expected], [found] = difference(before, after)
    for old, new in changes.items():
        expected = expected.replace(old, new)
    assert found == expected


def test_a_heading_stays_in_its_sidebar_and_cuts_no_other_sentence():
    before = reading(SEALS)
    after = corrected(before, fix("Siegel beglaubigen nicht nur", "role", role="heading", page="166"))
    [whole], [heading, rest] = difference(before, after)
    assert f"{heading} {rest}" == whole
    assert ("blocks Aside Heading4", heading) in leaves(after)


def test_a_heading_merges_no_other_paragraph():
    before = reading(BMC)
    after = corrected(before, fix("Consent for publication", "role", role="heading", page="9"))
    assert [text for _, text in leaves(after)] == [text for _, text in leaves(before)]


def test_a_split_moves_no_figure():
    before = reading(BMC)
    after = corrected(before, fix("ICG-hyaluronic acid mixture was", "split", page="3"))
    [whole], parts = difference(before, after)
    assert " ".join(parts) == whole
    assert " ".join(text for _, text in leaves(after)) == " ".join(text for _, text in leaves(before))


def test_an_item_joins_the_one_before():
    before = reading(BMC)
    after = corrected(before, fix("rapid publication on acceptance", "join", page="9"))
    items, [joined] = difference(before, after)
    assert joined == " _•_ ".join(items)


def replaced(version):
    folder = SHARED / "cases" / "replaced-pdf" / version
    before = reading(folder / "c.pdf")
    return before, yaml.safe_load((folder / "volume.yaml").read_text())["chapters"][0]["corrections"]


def test_old_corrections_apply_to_their_pdf():
    before, corrections = replaced("old")
    _, [text] = difference(before, corrected(before, *corrections))
    assert "Jahr 1850 schrieb Jacob Burckhardt an" in text
    assert "Hans Meier" in text and "Anna Meyer" in text and text.endswith("nicht vor dem Herbst.")


def test_none_of_them_applies_to_the_new_pdf_in_silence():
    before, corrections = replaced("new")
    with pytest.raises(CorrectionError) as error:
        corrected(before, *corrections)
    assert len(str(error.value).splitlines()) == len(corrections)
    for correction, cause in zip(corrections, ["already in the print"] * 2 + ["needs a look"], strict=False):
        with pytest.raises(CorrectionError, match=cause):
            corrected(before, correction)
    assert "correction-untied" in [finding.code for finding in findings(corrected(before, corrections[3]))]
