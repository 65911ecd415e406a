import pytest

from tests.epub.books import text

# The attributes and the content of a page break, and its Markdown.
BREAKS = {
    ('id="pg5"', "But"): '<a id="page-5"></a>But',
    ('id="pg6"', "I"): '<a id="page-6"></a>I',
    ('id="x"', "V"): "V",
    ('title="7"', "1848"): '<a id="page-7"></a>1848',
    ('title="7"', "<i>Notwithstanding</i>"): '<a id="page-7"></a>*Notwithstanding*',
    ('title="7"', "li"): '<a id="page-7"></a>li',
    ('title="Page 7"', "p. 7"): '<a id="page-7"></a>\\[p. 7\\]',
    ('id="pb1"', "23"): '<a id="page-23"></a>\\[23\\]',
    ('id="pb1"', "xiv"): '<a id="page-xiv"></a>\\[xiv\\]',
    ('id="page_I"', "I"): '<a id="page-I"></a>\\[I\\]',
    ('hidden=""', "23"): '<a id="page-23"></a>',
    ('hidden="" title="9"', "SECRET"): '<a id="page-9"></a>',
}


@pytest.mark.parametrize(("attributes", "content"), BREAKS)
def test_a_number_is_bracketed_and_a_word_is_not(tmp_path, attributes, content):
    source = f'<p>a <span epub:type="pagebreak" {attributes}>{content}</span>b</p>'
    assert text(tmp_path, source) == f"a {BREAKS[attributes, content]}b"
