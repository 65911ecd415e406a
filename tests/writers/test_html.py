import lxml.html
import pytest
from msgspec.structs import replace

from sgb import model as m
from sgb.writers.citing import licence_name
from sgb.writers.html import Imprint, Neighbour, write_html
from tests.sample_edition import DOCUMENT, entries, marker, note, p

IMPRINT = Imprint(
    doi="10.5555/a<b>#c",
    license="https://creativecommons.org/licenses/by-nc/4.0/",
    book=m.Metadata('Band "1"'),
    first_page="11",
    last_page="13",
    index="index.html",
    next=Neighbour("two.html", "<i>Zwei</i>"),
)


def written(*blocks, imprint=IMPRINT, **fields):
    document = replace(DOCUMENT, **({"blocks": blocks} if blocks else {}), **fields)
    return lxml.html.document_fromstring(write_html(document, imprint))


def test_the_head_and_header_say_how_to_cite():
    page = written()
    assert page.get("lang") == "de"
    assert page.xpath("//meta[@name='citation_author']/@content") == ["Autorin A", "Autor B"]
    assert page.xpath("//meta[@name='DC.identifier']/@content") == ["https://doi.org/10.5555/a%3Cb%3E%23c"]
    assert page.xpath("//header/p[@class='imprint']")[0].text == "S. 11–13"
    assert [element.tag for element in page.body] == ["nav", "header", "nav", "main", "footer", "nav"]


def test_text_stays_text():
    hostile = '</style></title><script>alert("&amp;")</script>'
    page = written(p(hostile), title=hostile, authors=(hostile,))
    assert not page.xpath("//script | //i")
    assert page.findtext(".//h1") == page.findtext(".//main/p") == hostile
    assert page.xpath("string(//a[@rel='next'])") == "Nächstes Kapitel: <i>Zwei</i>"


def test_each_block_has_a_line_of_its_own():
    lines = write_html(DOCUMENT, IMPRINT).splitlines()
    assert {"<p>Kurz gefasst.</p>", "<li>Flösse</li>", '<h3 id="zoll">Der Zoll</h3>'} <= set(lines)


def test_a_note_leads_back_to_its_first_marker_only_if_it_has_one():
    page = written(p("a", marker(1), "b", marker(1)), notes=(note(1, "x"), note(2, "y")))
    assert [link.get("id") for link in page.xpath("//sup/a[@href='#fn1']")] == ["ref-fn1", None]
    assert page.xpath("//a[@role='doc-backlink']/@href") == ["#ref-fn1"]


def test_each_page_has_one_target_and_is_listed_in_order():
    page = written(p(*map(m.PageMark, ["Tafel 3", "9", "11", "9", "10"]), "a"))
    assert len(page.find_class("page")) == 5
    assert page.xpath("//*[@role='doc-pagebreak']/@id") == ["page-Tafel-3", "page-9", "page-11", "page-10"]
    assert page.xpath("//details/a/@href") == ["#page-Tafel-3", "#page-9", "#page-10", "#page-11"]


def test_a_page_without_text_is_told_apart():
    page = written(p(m.PageMark("1"), m.PageMark("2"), "a ", m.PageMark("3"), "b"))
    assert page.xpath("//span[@data-textless]/@id") == ["page-1"]


def test_the_contents_leave_out_letters_and_sidebars():
    assert written().xpath("//nav[@role='doc-toc']//li/a/text()") == ["Am Ufer", "Register", "Anmerkungen"]
    assert not written(p("a"), notes=(), imprint=Imprint()).xpath("//nav")


def test_no_level_of_heading_is_skipped():
    page = written(*(m.Heading(level, ("Titel",)) for level in (3, 2, 4, 4, 3, 4)), notes=(), abstract=())
    assert [heading.tag for heading in page.find(".//main")] == ["h3", "h2", "h3", "h3", "h3", "h4"]


def letters(page):
    links = page.xpath("//h2/following-sibling::*[1][@class='letters']/a")
    return {link.text: page.get_element_by_id(link.get("href")[1:]).text for link in links}


def test_a_register_has_a_bar_of_its_printed_letters():
    assert letters(written()) == {"A": "A", "B": "B"}


def test_a_register_without_printed_letters_has_one_too():
    names = ("Ägypten", "Anker", "von Boot", "‹Bug›", "Vogt", "Vorstadt")
    heading = m.Heading(2, ("Orte",), "orte")
    page = written(heading, entries(*names, kind="index"))
    assert letters(page) == {"A": "Ägypten", "B": "‹Bug›", "V": "Vogt"}
    assert letters(written(heading, entries(*names))) == {}


def test_letters_of_any_alphabet_have_ids_that_their_links_spell_alike():
    page = written(m.Heading(2, ("Orte",), "orte"), entries("Oslo", "Øresund", "Ωρωπός", kind="index"))
    assert letters(page) == {"O": "Oslo", "Ø": "Øresund", "Ω": "Ωρωπός"}


def test_cells_keep_their_spans():
    page = written(m.Table(((m.Cell((p("a"),), columns=2, rows=3),),)))
    assert dict(page.find(".//td").attrib) == {"colspan": "2", "rowspan": "3"}


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("https://creativecommons.org/licenses/by-sa/3.0/ch/", "CC BY-SA 3.0"),
        ("https://creativecommons.org/publicdomain/zero/1.0/", "CC0 1.0"),
        ("https://example.org/terms", "https://example.org/terms"),
    ],
)
def test_the_licence_is_named_by_its_address(address, name):
    assert licence_name(address) == name
