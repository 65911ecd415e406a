import pytest

from sgb.pdf.propose.imprint import imprint_of
from tests.pdf.book import analysed, chapters, imprint, opener
from tests.pdf.journal import NAMES


def read(*lines):
    title_page = opener("Ways over Water").gap(80).line("Writer Alpha", NAMES)
    return imprint_of(analysed(title_page, imprint(*lines), *chapters()))


@pytest.mark.parametrize(
    ("printed", "licence"),
    [
        ("See creativecommons.org/licenses/by-sa/3.0", "by-sa/3.0/"),
        ("Creative Commons Attribution-NonCommercial-NoDerivatives 4.0", "by-nc-nd/4.0/"),
        ("All rights reserved", ""),
    ],
)
def test_the_licence_is_read_from_its_address_or_its_name(printed, licence):
    assert read(printed).license.removeprefix("https://creativecommons.org/licenses/") == licence


def test_the_title_page_names_the_authors_and_the_print_s_isbn_comes_first():
    found = read("E-book ISBN 978-0-306-40615-7")
    assert (found.authors, found.editors, found.year) == (["Writer Alpha"], [], "2026")
    assert found.isbns == ["978-3-16-148410-0", "978-0-306-40615-7"]
