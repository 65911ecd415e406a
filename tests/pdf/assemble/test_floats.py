import pytest

from sgb.pdf.amend.locate import CorrectionError
from tests.pdf.journal import (
    SMALL,
    Leaf,
    opener,
    overleaf,
    read,
)
from tests.pdf.layout.regions import (
    WORDS,
    after_opener,
    photo,
    ruled,
    table,
)


def at_foot(caption="Table 1. Uses"):
    return ruled(Leaf().text().gap(450).line(caption, SMALL).gap(4))


MORE = ("Well|Water|Town", "Mill|Flour|Abbey")


def test_a_table_that_goes_on_has_its_head_once():
    result = after_opener(at_foot(), ruled(Leaf(), (WORDS[0], *MORE)))
    assert result.outline[2:] == [table(WORDS + MORE, "Table 1. Uses")]
    assert [row[0].header for row in result.document.blocks[2].rows] == [True, False, False, False, False]


def test_a_table_may_go_on_without_its_head():
    assert overleaf(at_foot(), Leaf().rows(*MORE))[1:] == [table(WORDS + MORE, "Table 1. Uses")]


def test_a_table_with_another_number_is_another_table():
    second = ruled(Leaf().line("Table 2. More", SMALL).gap(4))
    assert overleaf(at_foot(), second)[1:] == [table(WORDS, "Table 1. Uses"), table(WORDS, "Table 2. More")]


def test_a_picture_after_a_table_is_not_its_rest():
    assert [block[0] for block in overleaf(at_foot(), photo())[1:]] == ["table", "figure"]


def corrected(leaf, **correction):
    return read(opener().text("First", 20), leaf, corrections=[{"page": "2", **correction}])


def test_a_line_that_an_editor_adds_to_a_table_is_its_last_row():
    leaf = ruled(Leaf()).gap(4).line("All in stone", SMALL)
    assert corrected(leaf, action="role", text="All in stone", role="table").outline[1] == table(
        (*WORDS, "All in stone")
    )


def test_an_editor_describes_a_picture():
    result = corrected(photo().text(y=300), action="describe", text="figure-001.jpg", by="A gate")
    assert ("figure", "A gate", "") in result.outline


@pytest.mark.parametrize(
    ("page", "name", "cause"),
    [("2", "figure-002.jpg", "does not have"), ("1", "figure-001.jpg", "now stands on page 2")],
)
def test_a_description_of_another_picture_is_refused(page, name, cause):
    with pytest.raises(CorrectionError, match=cause):
        corrected(photo().text(y=300), page=page, action="describe", text=name, by="A gate")
