import pytest

from tests.pdf.journal import Leaf, opener, profile_of


@pytest.mark.parametrize(("count", "proposed"), [(1, False), (8, True)])
def test_only_frequent_anchors_are_proposed_to_be_dropped(count, proposed):
    leaf = Leaf()
    for number in range(count):
        leaf.text("More", end=f"to its end {{[{number + 1}]}}.")
    styles = profile_of(opener().text("First", 20), leaf).styles
    assert ("figure-anchor" in [style.role for style in styles]) == proposed
