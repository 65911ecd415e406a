"""Generated XHTML keeps its text and structure when another parser reads our Markdown."""

from html import escape

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree

from tests.epub.books import parsed, text

SIGNS = [
    *'ab1 *_`[]()<>&#\\|~$!:.-+=^"é山。',
    "  ",
    "\n",
    "&amp;",
    "1. ",
    "```",
    "---",
    "[^1]",
    "<b>",
    "\t",
    "©",
]
STYLES = {"em", "strong", "sup", "del", "code", "a"}
FRAMES = {"p", "h2", "blockquote", "ul", "ol", "li", "table", "td"}

words = st.lists(st.sampled_from(SIGNS), min_size=1, max_size=5).map("".join).map(escape)


def element(tag, content, attributes=""):
    return content.map(lambda inner: f"<{tag}{attributes}>{inner}</{tag}>")


def several(content, most=3):
    return st.lists(content, min_size=1, max_size=most).map("".join)


def styled(content):
    link = element("a", several(content), ' href="https://example.org/(a)&amp;b"')
    return st.one_of(
        link, *(element(tag, several(content)) for tag in ("em", "strong", "sup", "del", "span"))
    )


line = several(st.recursive(words | element("code", words) | st.just("<br/>"), styled, max_leaves=6), 4)
leaf = element("p", line) | element("h2", line.map("x{}".format)) | element("pre", several(words))


def nested(block):
    blocks = several(block, 2)
    items = several(element("li", blocks), 2)
    rows = several(
        element("tr", several(element("td", blocks) | element("td", blocks, ' colspan="2"'), 2)), 2
    )
    return (
        element("blockquote", blocks) | element("ul", items) | element("ol", items) | element("table", rows)
    )


def characters(node, frames=(), styles=frozenset()):
    """Each visible character with the blocks and styles it lies in, and each listing whole."""
    tag = {"s": "del"}.get(node.tag, node.tag)
    if tag == "pre":
        code = "".join(node.itertext()).strip("\n")
        return [(code, frames, "listing")] if code.strip() else []
    # A tight list and a pipe table leave out the paragraph.
    frames += (tag,) if tag in FRAMES - {"p"} else ()
    styles |= {tag} & STYLES
    found = [(sign, frames, styles) for sign in node.text or "" if not sign.isspace()]
    for child in node:
        found += characters(child, frames, styles)
        found += [(sign, frames, styles) for sign in child.tail or "" if not sign.isspace()]
    return found


def spaced_words(node):
    for parting in node.iter(*FRAMES, "br", "pre"):
        parting.text, parting.tail = " " + (parting.text or ""), " " + (parting.tail or "")
    return "".join(node.itertext()).split()


@settings(max_examples=300, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(body=several(st.recursive(leaf, nested, max_leaves=5)))
def test_text_and_structure_survive(tmp_path, body):
    source = etree.fromstring(f"<body>{body}</body>")
    output = parsed(text(tmp_path, body, contents=[("Title", "a.xhtml"), ("Title", "a.xhtml")]))
    assert characters(output) == characters(source)
    assert spaced_words(output) == spaced_words(source)
