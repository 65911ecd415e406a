"""Meaning that a book carries only in its style sheet."""

import pytest

from tests.epub.books import chapters, text, xhtml

EPUB = '@namespace epub "http://www.idpf.org/2007/ops";'
SPAN = '<p id="p">a <span class="x" epub:type="term">b</span></p>'
# A sheet, and whether it sets the span in italics.
CASCADE = {
    "p > span {font-style: italic}": True,
    "div span {font-style: italic}": False,
    "h1 + p .x {font-style: italic}": True,
    "h1 ~ p span:first-child {font-style: oblique 10deg}": True,
    EPUB + '[epub|type~="term"] {font-style: italic}': True,
    "#p .x {font-style: italic} .x {font-style: normal}": True,
    ".x {font-style: normal !important} #p .x {font-style: italic}": False,
    ".x {font: italic 1em/1.2 serif}": True,
    ".x {font-style: italic; font: 1em serif}": False,
    '.x {font-family: "Minion-It", serif; font-style: normal}': True,
    '.y {content: "}"; background: url(a;b)} .x {FONT-STYLE: Italic}': True,
    '.x {content: "; font-style: italic"}': False,
    ".x::first-letter, .x:hover {font-style: italic}": False,
    ":-vendor, [*|a], , .x {font-style: italic}": True,
    "@media screen {.x {font-style: italic}}": True,
    "@media print {.x {font-style: italic}}": False,
    "@media (max-width: 9em) {.x {font-style: italic}}": False,
    "@supports (display: flex) {.x {font-style: italic}}": True,
    ".x {font-style: italic": True,
    f"{':not(' * 2000} {{font-style: normal}}": False,
    "@media all {" * 2000 + ".x {font-style: normal}": False,
}
CSS = """
i i, .up, .motto span {font-style: normal} .it, .motto {font-style: italic}
.b, h2, a code {font-weight: bold} .light {font-weight: 400} .u {text-decoration: underline}
p {font-family: Courier} ol ol {list-style: lower-alpha inside}
ol.own {list-style: none} .own li::before {counter-increment: item; content: counter(item)}
.proof::before {content: "Proof."} .proof::after {content: "\\220e"} pre::before {content: "Python"}
"""
MARKDOWN = {
    "<p><i>On the <i>Survey</i> again</i></p>": "*On the* Survey *again*",
    "<p><i>a <i>b <em>c</em></i></i></p>": "*a* b *c*",
    '<p class="it">a <span class="other">b</span> <span class="up">c</span> d</p>': "*a b* c *d*",
    '<p><em>a <b>b <span class="up">c</span></b></em></p>': "*a* <strong>*b* c</strong>",
    '<p class="b">a <span class="light">b</span></p>': "**a** b",
    '<div class="it">a</div><ul><li class="b">b</li></ul>': "*a*\n\n- **b**",
    '<blockquote class="motto"><p>a <span>b</span></p></blockquote>': "> a *b*",
    '<h2>a <span class="light">b</span></h2>': "## a b",
    '<p><em class="up">a</em></p>': "*a*",
    '<p><a href="https://a.example/"><code class="x">a</code></a></p>': "[`a`](https://a.example/)",
    '<p><span class="u">a</span> <a href="https://a.example/"><span class="u">b</span></a></p>': (
        "<ins>a</ins> [b](https://a.example/)"
    ),
    '<p class="x">prose</p>': "prose",
    "<ol><li>a<ol><li>b</li></ol></li></ol>": "1. a\n   - a. b",
    '<ol class="own"><li>a</li></ol>': "1. a",
    '<p class="proof">Clear.</p>': "Proof. Clear.",
    '<pre>a <span class="it">b</span></pre>': "```\na b\n```",
}


@pytest.mark.parametrize("css", CASCADE, ids=lambda css: css[:60])
def test_the_cascade_decides(tmp_path, css):
    assert text(tmp_path, SPAN, css=css) == ("a *b*" if CASCADE[css] else "a b")


@pytest.mark.parametrize("source", MARKDOWN)
def test_what_is_set_off_stays_set_off(tmp_path, source):
    assert text(tmp_path, source, css=CSS) == MARKDOWN[source]


def test_sheets_may_import_each_other(tmp_path):
    page = xhtml(f"<h1>T</h1>{SPAN}", '@import url("css/a.css");').encode()
    files = {
        "OPS/css/a.css": "@import 'b.css'; @import 'gone.css'; @import 'paper.css' print;",
        "OPS/css/b.css": "@import url(a.css); .x {font-style: italic}".encode("utf-16"),
        "OPS/css/paper.css": ".x {font-weight: bold}",
    }
    assert list(chapters(tmp_path, {"a.xhtml": page}, files=files).values()) == ["# T\n\na *b*\n"]


def test_a_selector_on_siblings_takes_a_long_page(tmp_path):
    body = "<div>a</div>" * 9000 + '<p class="x">b</p>'
    assert text(tmp_path, body, css="h1 ~ .x {font-style: italic}").endswith("a\n\n*b*")
