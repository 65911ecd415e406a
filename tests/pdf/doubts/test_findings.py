from msgspec.structs import replace

from sgb.pdf.brief import Brief
from sgb.pdf.classify.verdict import Verdict
from sgb.pdf.reader import Reading
from sgb.roles import Role
from tests.pdf.book import analysed
from tests.pdf.journal import SMALL, Leaf, opener, read
from tests.pdf.sheets import Result


def test_a_close_call_is_reported_only_if_it_would_change_the_text():
    analysis = analysed(opener().text("First", 20))

    def codes(runner_up):
        title, *rest = analysis.passages
        close = replace(title, verdict=Verdict(Role.TITLE, 0.1, runner_up))
        return Result(Reading(replace(analysis, passages=(close, *rest)), Brief())).codes

    assert (codes(Role.HEADING), codes(Role.FRONT)) == (["role-unclear"], [])


def test_a_text_that_starts_in_mid_sentence_is_reported():
    assert read(opener().text("then", 20)).codes == ["broken-sentence"]


def test_prose_that_is_dropped_on_every_page_is_one_warning():
    licence = (
        "This work may be copied by anyone who names its author,",
        "and who does not change a word of it.",
    )
    leaves = [opener().text("First", 20), Leaf().text("More", 20), Leaf().text("Last", 20)]
    found = read(*(leaf.flow(*licence, y=660, type=SMALL) for leaf in leaves)).findings
    assert [one.pages for one in found if one.code == "prose-dropped"] == [("1", "2", "3")]


def test_a_picture_of_text_that_has_a_caption_is_no_lost_page():
    plate = Leaf().image(57, 60, 407, 560).line("Figure 1. A page of the register", SMALL, y=575)
    analysis = analysed(opener().text("First", 20), plate, Leaf().text("Last", 20))
    pages = tuple(replace(page, scanned=page.number == 2) for page in analysis.pages)
    scanned = replace(analysis, printed=replace(analysis.printed, pages=pages))
    assert Result(Reading(scanned, Brief())).codes == []
