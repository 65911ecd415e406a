"""What the file says of a span beyond its font: links, small capitals and lines through it."""

import pytest
from msgspec.structs import replace

from sgb.pdf.analysis import analyse
from sgb.pdf.brief import Brief
from sgb.pdf.extract.records import SMALL_CAPS, STRUCK, Printed
from sgb.pdf.reader import Reading
from tests.pdf.journal import SMALL, TEXT, opener
from tests.pdf.sheets import Result

URL = "https://example.org/ways"


def last_paragraph(*lines, urls=(), **changes):
    """The italic spans get the changes instead."""
    page = opener().text("First", 20).flow(*lines, type=TEXT).page(0)

    def changed(line):
        spans = (
            replace(span, **({"style": 0} | changes)) if "Italic" in span.font else span
            for span in line.spans
        )
        return replace(line, spans=tuple(spans))

    page = replace(page, lines=tuple(map(changed, page.lines)), urls=urls)
    return Result(Reading(analyse(Printed((page,), ()), None), Brief())).outline[-1]


LONG = "The keepers of the ways wrote down all that they spent, and it is in"


def test_an_annotation_over_two_lines_is_one_link():
    found = last_paragraph(f"{LONG} *the*", "*register* and *here*.", target=URL)
    assert found == f"{LONG} <the register|{URL}> and <here|{URL}>."


def test_a_printed_address_is_linked_once():
    assert last_paragraph(f"See *{URL}* for it.", target=URL) == f"See <{URL}|{URL}> for it."


def test_an_annotation_settles_the_break_in_an_address():
    for end, url in (("ways-", "example.org/ways-over"), ("ways-", "example.org/waysover")):
        found = last_paragraph(
            f"{LONG[:45]} https://example.org/{end}", "over for it.", urls=(f"https://{url}",)
        )
        assert f"<https://{url}|" in found


def test_small_capitals_and_struck_words_are_marked():
    assert last_paragraph("By *Alpha* alone.", style=SMALL_CAPS) == "By °Alpha° alone."
    assert last_paragraph("It cost *ten* nine.", style=STRUCK) == "It cost ⁻ten⁻ nine."


def test_a_dash_that_opens_a_line_closes_up():
    assert last_paragraph(f"{LONG} it", "—all of it.") == f"{LONG} it—all of it."


def test_a_marker_parts_two_links_and_italics_within_one_do_not():
    leaf = opener().text("First", 20).line("See *the* *register*′1′ *here*.").rule(588, x1=150)
    page = leaf.line("′1′ A remark.", SMALL, y=600).page(0)
    spans = [replace(span, target=URL) if "Italic" in span.font else span for span in page.lines[-2].spans]
    page = replace(
        page, lines=(*page.lines[:-2], replace(page.lines[-2], spans=tuple(spans)), page.lines[-1])
    )
    found = Result(Reading(analyse(Printed((page,), ()), None), Brief())).outline[-1]
    assert found == f"See <*the* *register*|{URL}>^1^ <*here*|{URL}>."


def test_the_rest_of_a_path_joins_its_address_though_a_space_ends_the_line():
    found = last_paragraph(f"{LONG[:40]} https://example.org/AC89-A6 ", "A457/0/ways.pdf for it.")
    assert "|https://example.org/AC89-A6A457/0/ways.pdf>" in found


@pytest.mark.parametrize(
    ("end", "start", "joined"), [("one-", "or two-day", "one- or two-day"), ("pho-", "to too", "photo too")]
)
def test_a_short_conjunction_is_no_syllable_unless_they_make_a_word(end, start, joined):
    assert last_paragraph(f"{LONG} {end}", f"{start}.").endswith(f" {joined}.")
