import pytest

from sgb.net.addresses import Address
from sgb.omp import galley

PAGES = {"v/index.html": "P/catalog/book/1", "index.html": "P/catalog", "index.html#search": "P/search"}
GALLEYS = {"v/ü b.html": Address("P", 1, 2, 3, 4), "w/a.html": Address("P", 5, 6, 7, 8)}
AROUND = galley.Surroundings("v/a.html", PAGES, GALLEYS, ("band.pdf",))


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ('<a href="#fn7" id="r">', '<a href="#fn7" id="r">'),
        ('<a href="a.html#page-3">', '<a href="#page-3">'),
        ('<a href="index.html">', '<a href="P/catalog/book/1" target="_top">'),
        (
            '<a rel="next" href="%C3%BC%20b.html">',
            '<a href="P/catalog/view/1/version/2/3/4" target="_top" rel="next">',
        ),
        (
            '<a href="u%CC%88%20b.html#page-244" target="_top">',
            '<a href="P/catalog/download/1/version/2/3/4?inline=1#page-244">',
        ),
        ('<a href="./a.html?from=note#page-3">', '<a href="#page-3">'),
        ('<a href="./">', '<a href="P/catalog/book/1" target="_top">'),
        ('<a href="../index.html#top">', '<a href="P/catalog" target="_top">'),
        ('<a href="../index.html#search">', '<a href="P/search" target="_top">'),
        ('<a href="cite/a.bib">', "<a>"),
        ('<a class="folio" href="#page-3">', '<a href="#page-3" class="folio">'),
        (
            '<a href="../w/a.html#bib-meier-2003">',
            '<a href="P/catalog/download/5/version/6/7/8?inline=1#bib-meier-2003">',
        ),
        ('<a rel="prev" href="gone.html" title="a > b">', '<a title="a > b">'),
        (
            '<a href="https://example.org/?a=1&amp;b">',
            '<a href="https://example.org/?a=1&amp;b" target="_top">',
        ),
        (
            '<a href="https://example.org/band.pdf">',
            '<a href="https://example.org/band.pd&#102;" target="_top">',
        ),
        ('<p>&lt;a href="index.html"&gt;</p><aside>', '<p>&lt;a href="index.html"&gt;</p><aside>'),
    ],
)
def test_links(written, sent):
    assert galley.render(written, AROUND) == sent.encode()


def test_a_page_mark_gets_its_galleys_lasting_address_once_there_is_one():
    around = AROUND._replace(own_path="w/a.html")
    sent = galley.render('<a class="folio" href="#page-3"><a href="#page-3">', around).decode()
    lasting = "P/catalog/download/5/version/6/7/8?inline=1#page-3"
    assert sent == f'<a href="{lasting}" class="folio"><a href="#page-3">'


def test_only_images_beside_the_edition_are_sent():
    edition = '<img alt="src=x" src="a.figures/1.jpg"><img src="https://example.org/2.jpg"><img src="data:,">'
    assert list(galley.images(edition)) == ["a.figures/1.jpg"]


def test_a_page_shows_a_galley_only_if_it_has_all_its_text():
    sent = b"<html><head><title>T</title></head><body><p>Eins</p><p>zwei</p></body></html>"
    assert galley.shows(sent.replace(b"</body>", b"<script>plugin()</script></body>"), sent)
    assert not galley.shows(sent.replace(b"zwei", b"drei"), sent)
