"""Parses XML or XHTML, and answers the questions that every stage asks of an element."""

import re
from functools import lru_cache
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from sgb.epub.archive import Archive
from sgb.errors import InputError

Element: TypeAlias = etree._Element

MAX_DEPTH = 500
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# Elements that only group others.
DIVISIONS = frozenset(
    {"body", "div", "section", "article", "main", "header", "footer", "hgroup", "nav", "center"}
)
BLOCKS = DIVISIONS | {
    *HEADINGS,
    *("p", "pre", "blockquote", "aside", "figure", "figcaption", "hr", "address", "details", "summary"),
    *("ul", "ol", "menu", "li", "dl", "dt", "dd", "form", "fieldset", "legend", "option"),
    *("table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td"),
}

_SEMANTIC_ATTRIBUTES = frozenset({"{http://www.idpf.org/2007/ops}type", "epub:type", "data-type", "role"})
_MARK_ATTRIBUTES = _SEMANTIC_ATTRIBUTES | {"class"}
_ROOT_NAMESPACE = re.compile(rb"""(<html\b[^<>]*?)\sxmlns=["']http://www.w3.org/1999/xhtml["']""")
_ENTITY = re.compile(rb"&(?!amp;|lt;|gt;|quot;)([A-Za-z]\w{1,31};)")
_REFERENCE = re.compile(rb"&#(?:[xX]([0-9a-fA-F]+)|([0-9]{1,20}));?")
_COMMENT_OR_CDATA = re.compile(rb"<!--.*?(?:-->|\Z)|<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)
_COMMENT = re.compile(r"<!--.*?-->", re.S)
_STRAY_BRACKET = re.compile(r"""<(?!(?:/?[A-Za-z]|![A-Za-z\[]|\?)(?:[^<>"']++|"[^<"]*+"|'[^<']*+')*+>)""")
# Without an attribute's value, a tag may be text: `List<String>`, `<me@example.org>`, `a<b and c>d`.
_BARE_TAG = re.compile(r"""<([A-Za-z][^\s<>="']*+)(?<!/)([^<>="']*+)(?<!/)>""")
_END_TAG = re.compile(r"</([\w:.-]+)")
_FLAGS = frozenset({"checked", "compact", "controls", "hidden", "noshade", "nowrap", "open", "reversed"})
# In HTML these hold plain text up to their end tag, so one that is left open swallows the document.
_RAW_TEXT = ("title", "script", "style")
_RAW_TEXT_SHOWN = re.compile(r"(?i)<(/?)(?=(?:textarea|xmp|plaintext|iframe|noembed|noframes)\b)")
_DOCTYPE = re.compile(r"<!DOCTYPE[^<>\[]*\[[^\]]*\]\s*>")
_SELF_CLOSED = re.compile(r"<(?!(?:br|hr|img|meta|link|col|wbr|input)\b)([\w:]++)([^<>]*)/>")
_TOO_DEEP = etree.XPath("boolean(" + "/*" * (MAX_DEPTH + 1) + ")")
_IDS = etree.XPath("descendant-or-self::*/@id[. != '']")
_SHOWN_WITHOUT_TEXT = ("img", "sgb-math", "sgb-marker")
_SPACES = re.compile("  +")


def parse(archive: Archive, name: str, *, html: bool = False) -> Element:
    return parse_bytes(archive, name, archive.read_markup(name), html=html)


def parse_bytes(archive: Archive, name: str, data: bytes, *, html: bool = False) -> Element:
    """Ill-formed markup is repaired, with a warning. External entities and DTDs are never loaded."""
    data = _spell_entities(data)
    # Without its namespace, a document's tags need no renaming one by one.
    data = _ROOT_NAMESPACE.sub(rb"\1", data[:4096], count=1) + data[4096:]
    try:
        root = _tree(data.lstrip(), _xml_parser(recover=False))
    except etree.XMLSyntaxError as error:
        archive.warn(
            "ill-formed", name, f"not well-formed, so it was repaired ({' '.join(error.msg.split())})"
        )
        data = _REFERENCE.sub(_if_allowed, data)
        root = _repair_html(archive, name, data) if html else _repair_xml(data)
    if _TOO_DEEP(root):
        raise InputError(archive.path, f"too deep: {name} nests more than {MAX_DEPTH} elements")
    return root


def _tree(data: bytes, parser: etree.XMLParser | etree.HTMLParser) -> Element:
    try:
        return etree.fromstring(data, parser)
    finally:
        # Out of memory, libxml2 reports a syntax error, or returns as much as it has read.
        if parser.error_log.filter_types([etree.ErrorTypes.ERR_NO_MEMORY]):
            raise MemoryError


def _xml_parser(*, recover: bool) -> etree.XMLParser:
    # Beware that `collect_ids=False` makes libxml2 load external DTDs.
    entities = False if recover else "internal"
    return etree.XMLParser(
        recover=recover,
        resolve_entities=entities,  # type: ignore[arg-type]
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )


def _spell_entities(data: bytes) -> bytes:
    """HTML's named entities as numbers, since their DTD is not loaded."""

    def numbers(entity: re.Match[bytes]) -> bytes:
        return b"".join(b"&#%d;" % ord(sign) for sign in html5.get(entity[1].decode(), "")) or entity[0]

    def as_text(section: re.Match[bytes]) -> bytes:
        if section[1] is None:
            return section[0]
        return section[1].replace(b"&", b"&amp;").replace(b"<", b"&lt;").replace(b">", b"&gt;")

    if b"<![CDATA[" in data:
        data = _COMMENT_OR_CDATA.sub(as_text, data)
    return _ENTITY.sub(numbers, data)


def _if_allowed(reference: re.Match[bytes]) -> bytes:
    """A space in place of a character that XML forbids."""
    code = int(reference[1], 16) if reference[1] else int(reference[2])
    allowed = (
        code in (9, 10, 13) or 32 <= code < 0xD800 or 0xE000 <= code < 0xFFFE or 0xFFFF < code < 0x110000
    )
    return reference[0] if allowed else b" "


def _repair_xml(data: bytes) -> Element:
    try:
        root = _tree(re.sub(rb"&(?!#?\w+;)", b"&amp;", data.lstrip()), _xml_parser(recover=True))
    except etree.XMLSyntaxError:
        root = None
    return etree.Element("empty") if root is None else root


def _repair_html(archive: Archive, name: str, data: bytes) -> Element:
    text = data.decode("utf-8-sig", "replace")
    if text.count("\ufffd") > data.count("\ufffd".encode()) or "\0" in text:
        archive.warn("not-utf-8", name, "some characters are lost, because it is not UTF-8", "error")
    text = re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", _DOCTYPE.sub("", text, count=1))
    commented, end, rest = text.rpartition("-->")
    text = _STRAY_BRACKET.sub("&lt;", _COMMENT.sub("", commented + end) + rest)
    text = _escape_false_tags(text)
    # HTML knows no `<title/>`, and drops what follows an early `</html>`.
    text = re.sub(r"(?i)</(?:body|html)\s*>", "", _SELF_CLOSED.sub(r"<\1\2></\1>", text))
    text = _RAW_TEXT_SHOWN.sub(r"<\1x-", text)
    for tag in _RAW_TEXT:
        text = re.sub(rf"(?is)<{tag}\b[^<>]*>(?!(?:(?!<(?:{tag}|body|p)[\s>]).)*?</{tag}\s*>)", "", text)
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root = _tree(text.encode() + b"<p></p>", parser)
    return etree.Element("html") if root is None else root


def _escape_false_tags(text: str) -> str:
    # Only now, since few books are ill-formed.
    from lxml.html.defs import tags

    names = tags | {"wbr"} | {name.lower() for name in _END_TAG.findall(text)}

    def escaped(tag: re.Match[str]) -> str:
        is_tag = tag[1].lower() in names and _FLAGS.issuperset(tag[2].lower().split())
        return tag[0] if is_tag else f"&lt;{tag[0][1:]}"

    return _BARE_TAG.sub(escaped, text)


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2].rpartition(":")[2]


@lru_cache(4096)
def _words(value: str) -> frozenset[str]:
    return frozenset(word.removeprefix("doc-") for word in value.lower().split())


def marks(element: Element, attributes: frozenset[str] = _MARK_ATTRIBUTES) -> frozenset[str]:
    """What the book calls an element, in its classes and its semantics."""
    found: frozenset[str] = frozenset()
    for name, value in element.items():
        if name in attributes:
            found = found | _words(value) if found else _words(value)
    return found


def semantics(element: Element) -> frozenset[str]:
    """What `epub:type`, `data-type` and `role` call an element. Unlike classes, these have fixed meanings."""
    return marks(element, _SEMANTIC_ATTRIBUTES)


def collapse(text: str) -> str:
    """White space as a browser shows it. No-break spaces become plain and soft hyphens go, for searching."""
    text = text.replace("\n", " ").replace("\t", " ").replace("\r", " ")
    if not text.isascii():
        text = text.replace("\xa0", " ").replace("\xad", "")
    return _SPACES.sub(" ", text) if "  " in text else text


def raw_text(element: Element) -> str:
    if not len(element):
        return element.text or ""
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def text_of(element: Element) -> str:
    """An element's words on one line, without ruby readings and note markers."""
    return collapse(_shown(element)).strip()


def _shown(element: Element) -> str:
    if element.tag in ("rt", "rp", "sgb-marker"):
        return ""
    text = (element.text or "") + "".join([_shown(child) + (child.tail or "") for child in element])
    return f" {text} " if element.tag == "br" or element.tag in BLOCKS else text


def has_content(element: Element) -> bool:
    if (element.text or "").strip() or element.tag in _SHOWN_WITHOUT_TEXT:
        return True
    return any(map(str.strip, element.itertext())) or holds(element, *_SHOWN_WITHOUT_TEXT)


def holds(element: Element, *tags: str) -> bool:
    """Whether one of these lies below the element."""
    return len(element) > 0 and next(element.iterdescendants(*tags), None) is not None


def opens(element: Element, ancestor: Element, ignoring: str = "") -> bool:
    """Whether nothing but white space and the signs in `ignoring` stands before `element` in `ancestor`."""
    blank = ignoring + " \t\r\n\xa0"
    while element is not ancestor and (parent := element.getparent()) is not None:
        if (parent.text or "").strip(blank):
            return False
        for sibling in element.itersiblings(preceding=True):
            if (sibling.tail or "").strip(blank) or any(text.strip(blank) for text in sibling.itertext()):
                return False
        element = parent
    return True


def block_of(element: Element) -> Element:
    """The element if it is a block, or else the nearest block that holds it."""
    while element.tag not in BLOCKS and (parent := element.getparent()) is not None:
        element = parent
    return element


def detach(element: Element) -> None:
    """Take an element out of its tree. The text after it stays."""
    parent, previous = element.getparent(), element.getprevious()
    if parent is None:
        return
    if element.tail and previous is not None:
        previous.tail = (previous.tail or "") + element.tail
    elif element.tail:
        parent.text = (parent.text or "") + element.tail
    element.tail = None
    parent.remove(element)


def prepend(parent: Element, child: Element) -> None:
    child.tail, parent.text = parent.text, None
    parent.insert(0, child)


def ids_in(root: Element) -> dict[str, Element]:
    """The elements that a fragment can name. Of two with one id the first counts, as in a browser."""
    found = {link.get("name", ""): link for link in reversed(root.findall(".//a[@name]"))}
    found.update((str(id), id.getparent()) for id in reversed(_IDS(root)))
    return found


def number(value: str | None, default: int) -> int:
    """A small whole number from an attribute."""
    match = re.fullmatch(r"\s*(-?[0-9]{1,8})\s*", value) if value else None
    return int(match[1]) if match else default
