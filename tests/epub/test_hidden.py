"""What a book hides stays out of the Markdown, apart from the notes that it cites."""

import pytest
from click.testing import CliRunner

from sgb.book import convert
from sgb.cli.epub_extract import main
from tests.epub.books import PNG, make

CSS = """
.h, aside, .notes, .wide {display: none} .ghost {visibility: hidden} .seen {visibility: visible}
.forced {display: block} @media (min-width: 40em) {.wide {display: block} .narrow {display: none}}
"""
MARKER = '<a epub:type="noteref" href="#n{0}">{0}</a>'.format
NOTE = '<aside epub:type="footnote" id="n{}"><p>{}</p></aside>'.format
SHOWN = {
    '<p>a<span hidden="">SECRET</span> b <b style="display : NONE">SECRET</b>c</p>': "a b c",
    '<div class="h">SECRET<h2>SECRET</h2><img src="a.png"/><pre>SECRET</pre></div>a': "a",
    '<p class="ghost">SECRET <span class="seen">a</span></p>': "a",
    '<div class="ghost"><p class="h">SECRET <span class="seen">SECRET</span></p></div>a': "a",
    '<p class="h"><span class="pagebreak">SECRET 1</span></p>a': "a",
    "<template><p>SECRET</p></template>a": "a",
    '<p hidden="" class="forced">a</p><p hidden="until-found">b</p><p class="h">SECRET</p>': "a\n\nb",
    '<p class="wide">a</p><p class="narrow">b</p><p class="h">SECRET</p>': "a\n\nb",
    '<ol><li>a</li><li class="h">SECRET</li><li>b</li></ol>': "1. a\n2. b",
    '<table><tr><th class="ghost">SECRET</th><th>a</th></tr><tr class="h"><td>SECRET</td></tr>'
    "<tr><td>b</td><td>c</td></tr></table>": "|  | a |\n| --- | --- |\n| b | c |",
    '<math hidden=""><mi>SECRET</mi></math>a': "a",
    '<p><a href="#x">a</a></p><p class="h" id="x">SECRET</p><p>b</p>': '[a](#x)\n\n<a id="x"></a>b',
    f"<p>a{MARKER(1)}</p>{NOTE(1, 'b')}{NOTE(2, 'SECRET')}": "a[^1]\n\n[^1]: b",
    f"<p>a{MARKER(1)}</p>{NOTE(1, 'b' + MARKER(2))}{NOTE(2, 'c')}<aside>SECRET</aside>": (
        "a[^1]\n\n[^1]: b[^2]\n\n[^2]: c"
    ),
    f'a<p class="h">{MARKER(1)}</p>{NOTE(1, "SECRET" + MARKER(2))}{NOTE(2, "SECRET")}': "a",
    f'<p>a{MARKER(1)}</p><section class="notes"><h2>SECRET</h2><ol><li id="n1">b <i hidden="">SECRET</i></li>'
    '<li id="n2">SECRET</li></ol></section>': "a[^1]\n\n[^1]: b",
}


def book(folder, body):
    return make(folder, {"a.xhtml": f"<h1>T</h1>{body}"}, css=CSS, files={"OPS/a.png": PNG})


@pytest.mark.parametrize("source", SHOWN)
def test_only_what_is_shown_is_written(tmp_path, source):
    result = convert(book(tmp_path, source), everything=True)
    assert [chapter.markdown for chapter in result.chapters] == [f"# T\n\n{SHOWN[source]}\n"]
    assert result.complete
    assert [finding.code for finding in result.findings] == ["hidden-text"]
    assert "SECRET" not in repr(result)


def test_a_drawings_hidden_words_do_not_follow_it(tmp_path):
    svg = '<svg><text>a</text><g display="none"><text>SECRET</text></g></svg>'
    assert convert(book(tmp_path, svg)).chapters[0].markdown.endswith(".svg)\n\na\n")


def test_the_command_counts_what_it_leaves_out_and_can_keep_it(tmp_path):
    arguments = ["extract", str(book(tmp_path, '<p class="h">the answer</p>a')), "--out", str(tmp_path / "o")]
    assert "that the book hides: 2; --hidden keeps them" in CliRunner().invoke(main, arguments).stderr
    assert "hides" not in CliRunner().invoke(main, [*arguments, "--hidden"]).stderr
    assert "the answer" in next(tmp_path.glob("o/markdown/01-*")).read_text()
