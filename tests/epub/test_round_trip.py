"""Generated XHTML keeps its text and structure when another parser reads our Markdown."""

from html import escape
from random import Random

import pytest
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


class Author(Random):
    """Writes random XHTML. Hypothesis would take several times as long to make it as the test to read it."""

    def several(self, make, most=3):
        return "".join(make() for _ in range(self.randint(1, most)))

    def words(self):
        return escape(self.several(lambda: self.choice(SIGNS), 5))

    def inline(self, depth):
        tag = self.choice(
            ["", "", "", "code", "br", *["a", "em", "strong", "sup", "del", "span"] * bool(depth)]
        )
        if tag in ("", "code", "br"):
            return {"": "{}", "code": "<code>{}</code>", "br": "<br/>"}[tag].format(self.words())
        address = ' href="https://example.org/(a)&amp;b"' * (tag == "a")
        return f"<{tag}{address}>{self.several(lambda: self.inline(depth - 1))}</{tag}>"

    def line(self):
        return self.several(lambda: self.inline(self.randint(0, 3)), 4)

    def blocks(self, depth):
        return self.several(lambda: self.block(depth), 2)

    def block(self, depth):
        tag = self.choice(["p", "p", "h2", "pre", *["blockquote", "ul", "ol", "table"] * bool(depth)])
        content = {
            "p": self.line,
            "h2": lambda: f"x{self.line()}",
            "pre": lambda: self.several(self.words),
            "blockquote": lambda: self.blocks(depth - 1),
            "table": lambda: self.several(lambda: f"<tr>{self.several(lambda: self.cell(depth), 2)}</tr>", 2),
        }.get(tag, lambda: self.several(lambda: f"<li>{self.blocks(depth - 1)}</li>", 2))
        return f"<{tag}>{content()}</{tag}>"

    def cell(self, depth):
        span = self.choice(["", "", ' colspan="2"'])
        return f"<td{span}>{self.blocks(depth - 1)}</td>"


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


@pytest.mark.parametrize("seed", range(10))
def test_text_and_structure_survive(tmp_path, seed):
    author = Author(seed)
    for depth in [0, 1, 1, 2, 3] * 6:
        body = author.blocks(depth)
        source = etree.fromstring(f"<body>{body}</body>")
        output = parsed(text(tmp_path, body, contents=[("Title", "a.xhtml"), ("Title", "a.xhtml")]))
        assert characters(output) == characters(source), body
        assert spaced_words(output) == spaced_words(source), body
