"""Listings: their exact text, their language and their numbered callouts."""

import re

from sgb.epub.flow import Flow, Walk
from sgb.epub.markup import BLOCKS, HEADINGS, Element, holds, marks, raw_text
from sgb.epub.styles import traits
from sgb.model import Anchor, Listing, Paragraph

_ALIASES = {"shell": "bash", "sh": "bash", "c++": "cpp", "c#": "csharp", "default": "", "none": ""}
_LANGUAGE_CLASS = re.compile(
    r"(?:^|\s)(?:language-|lang-|highlight-|brush:\s*|sourceCode\s+(?:numberSource\s+)?|src-)([\w+#-]+)"
)
_CODE_CLASS = re.compile(
    r"(?:source|program|block)?[-_]?code(?:[-_]?(?:block|lines?|listing|first|last|mid|body))?\d*|programlisting"
)
_CALLOUT_MARKS = frozenset({"co", "conum", "callout-number"})
_NOT_PLAIN = ("br", "img", "sgb-math", *BLOCKS)
_COMMENT_SIGNS = {
    **dict.fromkeys(("c", "cpp", "csharp", "objc", "java", "kotlin", "scala", "swift", "go", "rust"), "//"),
    **dict.fromkeys(("javascript", "js", "typescript", "php", "solidity", "groovy"), "//"),
    **dict.fromkeys(("python", "ruby", "perl", "bash", "r", "yaml", "toml"), "#"),
    **dict.fromkeys(("sql", "haskell", "lua"), "--"),
}
CIRCLED = re.compile("[①-⑳]")
_LAST_CALLOUTS = re.compile(r"[①-⑳][①-⑳ ]*$")


def callout(element: Element) -> str:
    """The circled number that an element stands for, if it is a callout."""
    if element.tag == "img":
        parent = element.getparent()
        in_place = parent is not None and (
            marks(parent) & _CALLOUT_MARKS or next(element.iterancestors("pre"), None) is not None
        )
        digits = element.get("alt", "").strip("() ")
        if not (in_place or "callouts/" in element.get("src", "")) or not re.fullmatch("[0-9]{1,3}", digits):
            return ""
        return chr(ord("①") + int(digits) - 1) if 1 <= int(digits) <= 20 else f"({digits})"
    if not marks(element) & _CALLOUT_MARKS:
        return ""
    return "".join(map(callout, element.iter("img"))) or raw_text(element)


def listing_text(pre: Element) -> str:
    text = _lines(pre, exact=True) if holds(pre, *_NOT_PLAIN) else raw_text(pre)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii() and CIRCLED.search(text) and any(map(callout, pre.iter("img", "i", "b", "span"))):
        sign = _COMMENT_SIGNS.get(_language(pre), "")
        text = "\n".join(_commented(line, sign) for line in text.split("\n"))
    # A line end just inside either tag belongs to the markup.
    return text.removeprefix("\n").removesuffix("\n") if text.strip() else ""


def _commented(line: str, sign: str) -> str:
    """Callouts at a line's end go into a comment, so that the code still runs when it is copied."""
    callouts = _LAST_CALLOUTS.search(line) if sign not in line else None
    if not callouts:
        return line
    code = line[: callouts.start()]
    return f"{code}{' ' if code[-1:].strip() else ''}{sign} {callouts[0]}"


def _lines(element: Element, exact: bool) -> str:
    """The text, with a line end for each `br` and each block."""

    def spelled(text: str | None) -> str:
        return text or "" if exact else re.sub("[ \t\r\n]+", " ", text or "")

    text = spelled(element.text)
    for child in element:
        if child.tag == "br":
            text += "\n"
        elif child.tag == "img":
            text += callout(child)
        elif child.tag in BLOCKS:
            text = text.rstrip(" ") if text.rstrip(" ")[-1:] in ("", "\n") else text + "\n"
            text += _lines(child, exact).removesuffix("\n") + "\n"
        elif tex := child.get("tex"):
            text += f"${tex}$"
        else:
            text += _lines(child, exact)
        tail = spelled(child.tail)
        text += tail.removeprefix("\n") if child.tag in BLOCKS else tail
    return text


def _language(element: Element) -> str:
    parent = element.getparent()
    wrappers = [] if parent is None else [parent, parent.getparent()]
    for holder in (element, *element[:1], *wrappers):
        if holder is None or holder.tag not in ("pre", "code", "div", "p"):
            continue
        name = holder.get("data-code-language") or holder.get("data-lang") or holder.get("data-language")
        if not name and (match := _LANGUAGE_CLASS.search(holder.get("class", ""))):
            name = match[1]
        if name:
            name = re.split(r"[^\w+#.-]", name.strip().lower())[0]
            return _ALIASES.get(name, name)
    return ""


def read_pre(walk: Walk, element: Element, flow: Flow) -> None:
    if text := listing_text(element):
        flow.append(Listing(text, _language(element)))
    # A fence cannot hold a picture, so it follows.
    for image in element.iter("img"):
        if not callout(image):
            walk.rules["img"](walk, image, flow)


def is_set_as_code(element: Element) -> bool:
    """Whether an element is a listing in all but its tag, as page layout programs export them."""
    declared = traits(element)
    looks_so = "monospace" in declared and (element.tag == "p" or "preformatted" in declared)
    if not looks_so and not any(map(_CODE_CLASS.fullmatch, marks(element))):
        return False
    others = (*HEADINGS, "pre", "img", "table", "ul", "ol", "dl", "sgb-marker", "sgb-math", "sgb-title")
    return not holds(element, *others) and element.find(".//a[@href]") is None


def read_code_lines(walk: Walk, element: Element, flow: Flow) -> None:
    """Neighbouring paragraphs of code are the lines of one listing."""
    exact = "preformatted" in traits(element)
    lines = _lines(element, exact).removesuffix("\n").split("\n")
    text = (
        "\n".join(line if exact else line.strip(" ") for line in lines).replace("\xa0", " ").replace("\r", "")
    )
    anchors = tuple(Anchor(anchor.get("name", "")) for anchor in element.iter("sgb-anchor"))
    before = element.getprevious()
    while flow and flow[-1] == " ":
        flow.pop()
    last = flow[-1] if flow else None
    if element.tag == "p" and isinstance(last, Listing) and before is not None and before.tag == "p":
        flow[-1:] = [Paragraph(anchors), Listing(f"{last.text}\n{text.rstrip()}", last.language)]
    elif text.strip():
        flow += [Paragraph(anchors), Listing(text.rstrip(), _language(element))]
    else:
        flow.append(Paragraph(anchors))
