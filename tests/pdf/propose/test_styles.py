import pytest

from sgb.pdf.propose.styles import infer
from tests.pdf.book import analysed
from tests.pdf.journal import SMALL, Leaf, opener, profile_of


@pytest.mark.parametrize(("count", "proposed"), [(1, False), (8, True)])
def test_only_frequent_anchors_are_proposed_to_be_dropped(count, proposed):
    leaf = Leaf()
    for number in range(count):
        leaf.text("More", end=f"to its end {{[{number + 1}]}}.")
    styles = profile_of(opener().text("First", 20), leaf).styles
    assert ("figure-anchor" in [style.role for style in styles]) == proposed


def test_an_appendix_with_a_line_of_body_text_does_not_decide_the_chapters_roles():
    chapter = opener().text("First", 30, end="to its end.′1′").rule(588, x1=150)
    chapter.line("′1′ See the map.", SMALL, y=600)
    entries = ["Alpha, Writer. 2020. Ways over water and those who kept them in repair,", ">second edition."]
    appendix = (
        opener().line("A word of thanks.").head("References").flow(*entries * 20, type=SMALL, indent=12)
    )
    profile = infer([analysed(chapter), analysed(appendix)], "series")
    small = [
        [style.role for style in styles if style.size[0] == SMALL.size]
        for styles in (profile.styles, profile.appendix)
    ]
    assert small == [["note"], ["entry"]]
