"""Each rule, as XHTML and the Markdown that it must give."""

import pytest

from tests.epub.books import chapters, text, xhtml

CSS = """
.it {font-style: italic} span.bold {font-weight: 700} .up {vertical-align: super} .off {font-style: normal}
.mono {font-family: "Courier New", monospace} .side {float: right} .line {display: block}
@media amzn-mobi { .plain {font-weight: bold} } /* .plain {font-style: italic} */
"""

INLINE = {
    "<em>a</em> <i>b</i> <strong>c</strong> <b>d</b>": "*a* *b* **c** **d**",
    "H<sub>2</sub>O x<sup>2</sup> <del>gone</del> <u>under</u>": (
        "H<sub>2</sub>O x<sup>2</sup> ~~gone~~ <ins>under</ins>"
    ),
    "a<em> b </em>c<em> </em>d": "a *b* c d",
    "<i>one</i><i>word</i>": "*oneword*",
    "l<em>’homme.</em>x": "l<em>’homme.</em>x",
    "<code>a`b</code> <code>c&#160;d</code> <kbd>*</kbd>": "`` a`b `` `c d` `*`",
    '<code>f(<em>x</em>) <a href="https://example.org/">g</a></code>': (
        "`f(`*`x`*`)` [`g`](https://example.org/)"
    ),
    'in<a data-type="indexterm" data-primary="x"> </a>side': "inside",
    "a&nbsp;b \t\n c&mdash;d hy&shy;phen<!-- no -->": "a b c—d hyphen",
    '<a href="https://example.org/a (b)">x</a>': "[x](https://example.org/a%20%28b%29)",
    '<a href="https://example.org/a_b">https://example.org/a_b</a>': "<https://example.org/a_b>",
    '<a href="javascript:run()">x</a> <a href="gone.xhtml">y</a>': "x y",
    'Wow!<a href="https://example.org/">x</a>': "Wow\\![x](https://example.org/)",
    "&lt;name&gt; *a* [b] snake_case _c_ $5 a &lt; b &amp;amp; R&amp;D": (
        "\\<name> \\*a\\* \\[b\\] snake_case \\_c\\_ \\$5 a < b \\&amp; R&D"
    ),
    "-": "\\-",
    "1. no list<br/># no heading<br/>===": "1\\. no list\\\n\\# no heading\\\n\\===",
    "one<br/> <br/>two": "one\n\ntwo",
    "<q>a <q>b</q></q>": "“a ‘b’”",
    "<novel>kept</novel> <![CDATA[a < b &amp;]]>": "kept a < b \\&amp;",
    "<ruby><rb>漢</rb><rp>(</rp><rt>かん</rt><rp>)</rp>字<rt>じ</rt></ruby>": (
        "<ruby>漢<rt>かん</rt></ruby><ruby>字<rt>じ</rt></ruby>"
    ),
    'a <span epub:type="pagebreak" title="12"/>b <span role="doc-pagebreak">13</span>c': (
        'a <a id="page-12"></a>b <a id="page-13"></a>\\[13\\]c'
    ),
    '<span class="it">a</span> <span class="bold it">b</span><span class="up">2</span>'
    ' <span class="plain">c</span>': ("*a* ***b***<sup>2</sup> c"),
    '<span class="it off">a</span> <span style="font-style:italic">b</span>'
    ' <span class="mono">c</span>': "a *b* `c`",
    '<span class="side">O</span>nce, gold<span class="side">20</span>': "Once, gold 20",
    '<span class="line">a</span><br/><span class="line">b</span> <span class="line">c</span>': "a\\\nb\\\nc",
}

BLOCKS = {
    "<article>Bare <div>text</div> here</article>": "Bare\n\ntext\n\nhere",
    "<b><p>a</p><p>b</p></b>": "**a**\n\n**b**",
    "<p>a</p><hr/><p>b</p><hr/>": "a\n\n___\n\nb",
    "<h3>A</h3><h4><b>B #</b></h4><h3> </h3>": "## A\n\n### B \\#",
    '<div class="stanza"><div>a</div><div>b</div></div><div class="stanza"><p>c</p></div>': "a\\\nb\n\nc",
    "<blockquote><p>a</p><blockquote>b</blockquote></blockquote>": "> a\n>\n> > b",
    '<div class="pagebreak"><img src="a.png"/></div>': "![](../figures/a.png)",
    "<p>a<i>a</i><b>a</b>a aa<span>a</span> v<i>r</i> vr<sup>1</sup></p>": (
        "a*a*<strong>a</strong>a aaa v*r* vr<sup>1</sup>"
    ),
    # Lists
    "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>": "- a\n  - b\n- c",
    "<ul><li>a</li><ul><li>b</li></ul></ul>": "- a\n  - b",
    "<ul><li>a</li></ul><ul><li>b</li></ul>": "- a\n\n* b",
    '<ol start="9"><li>a</li><li><p>b</p><pre>c\n\n\n d</pre></li></ol>': (
        "9. a\n\n10. b\n\n    ```\n    c\n\n\n     d\n    ```"
    ),
    '<ol type="a"><li>x</li><li>y</li></ol>': "- a. x\n- b. y",
    '<ol type="I" start="4"><li>x</li></ol>': "- IV. x",
    '<ol><li>x</li><li value="5">y</li></ol>': "- 1\\. x\n- 5\\. y",
    '<dl><dt>T</dt><dd><p>a</p><pre>b</pre><figure><img src="a.png"/></figure></dd></dl>': (
        "**T**\n: a\n\n```\nb\n```\n\n![](../figures/a.png)"
    ),
    "<dl><div><dt>T</dt><dd>a</dd><dd>b</dd></div></dl>": "**T**\n: a\n\nb",
    # Boxes
    '<div data-type="tip"><h6>Tip</h6><p>a</p></div>': "> [!TIP]\n> a",
    '<div data-type="caution"><h6>Hot</h6><p>a</p></div>': "> [!CAUTION]\n> ## Hot\n>\n> a",
    '<div class="admonition warning"><p class="admonition-title">Warning</p><p>a</p></div>': (
        "> [!WARNING]\n> a"
    ),
    '<div class="packt_tip">a</div>': "> [!TIP]\n> a",
    '<h2>S</h2><aside data-type="sidebar"><div class="sidebar"><h5>T</h5><p>a</p></div></aside>': (
        "## S\n\n> ### T\n>\n> a"
    ),
    '<div data-type="example"><h5>Example 1-1. T</h5><pre>a</pre></div>': "**Example 1-1. T**\n\n```\na\n```",
    # Code
    '<pre data-code-language="shell"><code class="k">a</code>  <code>b</code></pre>': "```bash\na  b\n```",
    '<pre data-code-language="solidity">a</pre>': "```solidity\na\n```",
    '<pre class="sourceCode numberSource python"><code>a</code></pre>': "```python\na\n```",
    '<div class="highlight-c"><div><pre>a</pre></div></div>': "```c\na\n```",
    '<figure><pre><code class="language-rust,ignore">a<br/>\tb</code></pre></figure>': "```rust\na\n\tb\n```",
    "<pre>```\n````</pre>": "`````\n```\n````\n`````",
    '<pre data-code-language="c">f(); <a class="co" href="#c"><img src="1.png" alt="1"/></a></pre>'
    '<dl><dt><a class="co" id="c"><img src="1.png" alt="1"/></a></dt><dd>Calls.</dd></dl>': (
        "```c\nf(); // ①\n```\n\n- ① Calls."
    ),
    '<pre>ls <i class="conum">①</i></pre><ol><li><i class="conum">①</i> Lists.</li></ol>': (
        "```\nls ①\n```\n\n- ① Lists."
    ),
    '<p class="source-code">if a:</p>\n<p class="source-code">&#160; b</p><p>c</p>': (
        "```\nif a:\n  b\n```\n\nc"
    ),
    '<p class="mono">a<br/>b</p>': "```\na\nb\n```",
    '<div class="ProgramCode"><div><div>a</div> <div>&#160;b</div></div></div>': "```\na\n b\n```",
    # Tables
    "<table><caption>C</caption><thead><tr><td>a|b</td></tr></thead><tr><td>c<br/>d</td></tr></table>": (
        "*C*\n\n| a\\|b |\n| --- |\n| c d |"
    ),
    "<table><tr><td>a</td><td>b</td></tr></table>": "|  |  |\n| --- | --- |\n| a | b |",
    "<table><tfoot><tr><td>z</td></tr></tfoot>stray<tr><th>a</th></tr></table>": (
        "stray\n\n| a |\n| --- |\n| z |"
    ),
    '<table><tr><td colspan="2">a &lt; b</td></tr><tr><td><pre>c</pre></td></tr></table>': (
        '<table>\n<tr>\n<td colspan="2">a &lt; '
        "b</td>\n</tr>\n<tr>\n<td>\n\n```\nc\n```\n\n</td>\n</tr>\n</table>"
    ),
    "<table><form><tr><th>a</th></tr></form></table>": "| a |\n| --- |",
    # Figures
    '<figure><img src="a.png" alt="[A]"/><figcaption>A <i>cat</i></figcaption></figure>': (
        "![\\[A\\]](../figures/a.png)\n\n*Figure: A cat*"
    ),
    '<div class="figure"><p class="title"><b>Fig. 2.1</b> Cat</p><div><img src="a.png"/>'
    "</div><p>Source</p></div>": ("**Fig. 2.1**\n\n![](../figures/a.png)\n\n*Figure: Cat*\n\nSource"),
    '<p><a data-type="xref" href="#f">Figure 1-1</a></p>'
    '<figure><div id="f" class="figure"><img src="a.png"/><h6>'
    "<span>Figure 1-1. </span>Cat</h6></div></figure>": (
        '[**Figure 1-1**](#f)\n\n<a id="f"></a>**Figure 1-1**\n\n![](../figures/a.png)\n\n*Figure: Cat*'
    ),
    '<figure><a href="https://example.org/"><img src="a.png"/></a><figcaption>Cat</figcaption></figure>': (
        "[![](../figures/a.png)](https://example.org/)\n\n*Figure: Cat*"
    ),
    '<h2><span epub:type="pagebreak" title="7"/>A</h2>': '<a id="page-7"></a>\n\n## A',
    "<blockquote>" * 30 + "a" + "</blockquote>" * 30: "> " * 10 + "a",
    # Links
    '<h2>A</h2><section id="s"><h2>A</h2><p><a href="#s">x</a></p></section>': "## A\n\n## A\n\n[x](#a-1)",
    '<p><a href="a.md#the-end">x</a></p><h2>The End!</h2>': "[x](#the-end)\n\n## The End!",
    '<p><a href="#r">x</a></p><table><tr id="r"><th>a</th></tr></table>': (
        '[x](#r)\n\n| <a id="r"></a>a |\n| --- |'
    ),
    '<p><a href="#c">x</a></p><pre>a<a name="c"/></pre>': '[x](#c)\n\n<a id="c"></a>\n\n```\na\n```',
    '<p><a href="#h">x</a></p><h2 id="h">हिन्दी</h2>': '[x](#h)\n\n## <a id="h"></a>हिन्दी',
}


@pytest.mark.parametrize("source", INLINE)
def test_inline(tmp_path, source):
    assert text(tmp_path, f"<p>{source}</p>", css=CSS) == INLINE[source]


@pytest.mark.parametrize("source", BLOCKS)
def test_block(tmp_path, source):
    assert text(tmp_path, source, css=CSS) == BLOCKS[source]


def test_a_linked_style_sheet_is_read(tmp_path):
    page = xhtml('<h1>T</h1><p class="q">a</p>').replace(
        "<style></style>", '<link rel="stylesheet" href="s.css"/>'
    )
    files = {"OPS/s.css": "@charset 'utf-8'; h1, p.q { font-style: italic }"}
    assert chapters(tmp_path, {"a.xhtml": page.encode()}, files=files) == {"01-chapter-t.md": "# T\n\n*a*\n"}
