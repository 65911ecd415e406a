from msgspec.structs import replace

from sgb.pdf.brief import Brief
from sgb.pdf.classify.verdict import Verdict
from sgb.pdf.reader import Reading
from sgb.roles import Role
from tests.pdf.book import analysed
from tests.pdf.journal import opener, read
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
