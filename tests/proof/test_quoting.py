import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sgb.proof.quoting import Words

PIECES = [(1, "Bedeu"), (2, "tung der Stadt und der "), (3, "Leute, der Fluss")]
TEXT = Words(PIECES).text


@pytest.mark.parametrize(
    ("old", "new", "quotation", "by"),
    [
        ("Bedeutung", "Geltung", (1, "Bedeutung", 0), "Geltung"),
        ("Stadt und der", "Burg und die", (2, "Stadt und der", 0), "Burg und die"),
        ("und der", "und die", (2, "der", 1), "die"),
        (", der", ", die", (3, "der", 0), "die"),
        ("Stadt ", "Stadt Basel ", (2, "Stadt", 0), "Stadt Basel"),
        ("Stadt ", "", (2, "der Stadt", 0), "der"),
        ("Bedeutung ", "", (1, "Bedeutung der", 0), "der"),
        ("der Fluss", "der\xa0Fluss", (3, "der Fluss", 0), "der\xa0Fluss"),
        (TEXT, "", (1, TEXT, 0), ""),
    ],
)
def test_only_the_words_that_differ_are_quoted(old, new, quotation, by):
    assert Words(PIECES).retyped(TEXT.replace(old, new)) == (quotation, by)


def test_other_spaces_are_no_change():
    assert Words(PIECES).retyped(f" {TEXT.replace(' ', '  ')}\n") is None


@settings(derandomize=True)
@given(*[st.lists(st.sampled_from("abc"), min_size=1, max_size=6).map(" ".join)] * 2)
def test_the_correction_gives_what_was_typed(old, new):
    if old != new:
        (_, text, earlier), by = Words([(1, old)]).retyped(new)
        start = [place for place in range(len(old)) if old.startswith(text, place)][earlier]
        assert old[:start] + by + old[start + len(text) :] == new


@pytest.mark.parametrize(
    ("start", "end", "selected"),
    [(7, 12, "Bedeutung der"), (16, 16, "Stadt"), (13, 20, "Stadt"), (28, 34, "Leute,"), (0, 99, TEXT)],
)
def test_a_selection_takes_whole_words(start, end, selected):
    assert Words(PIECES, start, end).selected().text == selected


def test_a_paragraph_starts_with_the_word_at_the_caret():
    assert Words(PIECES, 16).opening() == (2, "Stadt und der Leute,", 0)
    assert Words(PIECES, 19).opening() == (2, "und der Leute, der", 0)
    assert Words(PIECES, len(TEXT)).opening() is None
