import pytest

from sgb.omp.bylines import in_printed_order


@pytest.mark.parametrize(
    ("first", "second", "byline"),
    [
        ("Thomas Kuhn", "Anna Roth", "Thomas K. Kuhn, Anna Roth"),
        ("Thomas K. Kuhn", "Anna Roth", "Thomas Kuhn und Anna Roth"),
        ("Thomas Kuhn", "Anna Roth", "T. K. Kuhn and A. Roth"),
        ("David Trefas", "Anna Roth", "DAVID TRÉFÁS, ANNA ROTH"),
        ("Thomas Kuhn", "Anna Roth", "T H O M A S  K U H N  /  A N N A  R O T H"),
        ("Eva Sieber-Lehmann", "Anna Roth", "Eva Sieber- Leh- mann1,2 Anna Rothᵃ"),
        ("Anna Meierhans", "Anna Meier", "Anna Meierhans, Anna Meier"),
        ("Hanna Meier", "Anna Meier", "Hanna Meier, Anna Meier"),
        ("Anna Roth", "Anna Meier", "Anna Roth, Urs Meier, Anna Meier"),
    ],
)
def test_a_name_is_found_in_the_form_that_the_book_prints(first, second, byline):
    opening = f"Die Stadt. {byline} Am Anfang war der Fluss."
    assert in_printed_order((second, first), opening) == (first, second)
    assert in_printed_order((first, second), opening) == (first, second)


@pytest.mark.parametrize(
    ("names", "opening"),
    [
        (("Anna Roth", "Urs Koch"), "Der Koch und die Stadt. Anna Roth"),
        (("Anna Roth", "Alma Roth"), "A. Roth und A. Roth"),
        (("Anna Roth", "–"), "– Anna Roth"),
        (("Anna Roth", "Urs Koch"), ""),
    ],
)
def test_the_press_decides_where_the_print_does_not(names, opening):
    assert in_printed_order(names, opening) == names
