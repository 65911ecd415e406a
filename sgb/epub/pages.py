"""Spine items in; pages out, each a `body` of plain XHTML in which formulas and drawings are single elements.

Tags that start with `sgb-` are left by one stage for a later one.
"""

import posixpath
import re
from functools import cached_property
from urllib.parse import quote

from lxml import etree

from sgb.epub.archive import Archive, resolve
from sgb.epub.images import Images, href_of, only_frames_an_image
from sgb.epub.markup import BLOCKS, Element, ids_in, local_name, marks, parse, raw_text, semantics, text_of
from sgb.epub.mathml import to_tex
from sgb.epub.package import Item, Package
from sgb.epub.styles import StyleSheets
from sgb.epub.svg import remove_scripts

# Pages that a reader of the text does not need, by their semantics and by their usual file names.
_EXTRAS = {
    "cover": ("cover", "cover"),
    "titlepage": ("titlepage title-page halftitlepage", "title(?:[-_]?page)?|halftitle(?:page)?"),
    "copyright": ("copyright-page imprint", "(?:un)?copyright(?:-page)?|imprint"),
    "colophon": ("colophon", "colophon"),
    "contents": ("toc", "toc|nav"),
    "index": ("index", "index|ix|genindex"),
}
_EXTRA_NAME = re.compile(
    r"(?:\w+[-_])?(?:" + "|".join(f"(?P<{kind}>{names})" for kind, (_, names) in _EXTRAS.items()) + r")\d*",
    re.I,
)
# In characters. A longer page is more than its name says.
_SHORT_PAGE = 5000
# With more prose than this, a page is no cover or title page, and an imprint only if it reads like one.
_LITTLE_PROSE = 300
_LEGAL_NOTICE = re.compile(r"©|\bISBN\b|(?i:rights reserved|copyright (?:\(c\) ?)?\d{4})")
_DISPLAYED = re.compile("equation|display|eqn_block")
_HIDDEN_IN_DRAWING = etree.XPath(
    "boolean(ancestor-or-self::*[ancestor::*[local-name() = 'svg']]"
    "[@display = 'none' or @visibility = 'hidden' or contains(translate(@style, ' ', ''), 'display:none')])"
)


class Page:
    def __init__(self, path: str, root: Element, body: Element, is_nav: bool) -> None:
        self.path = path
        self.name = posixpath.basename(path)
        self.stem = posixpath.splitext(self.name)[0]
        self.title = " ".join(root.findtext("head/title", "").split())
        self.body = body
        self.extra = "contents" if is_nav else _extra(self.stem, body)

    @cached_property
    def ids(self) -> dict[str, Element]:
        return ids_in(self.body)


def read_pages(archive: Archive, package: Package, images: Images) -> list[Page]:
    archive.check_markup([item.path for item in package.spine + package.unlisted if _is_markup(item)])
    styles = StyleSheets(archive)
    pages = [page for item in package.spine if (page := _read(archive, item, images, styles))]
    if package.unlisted:
        # Notes are sometimes kept in a file that the spine forgets.
        linked = {
            resolve(p.path, a.get("href", ""))[0] for p in pages if not p.extra for a in p.body.iter("a")
        }
        items = [item for item in package.unlisted if item.path in linked]
        pages += [page for item in items if (page := _read(archive, item, images, styles))]
    if all(page.extra for page in pages):
        for page in pages:
            page.extra = ""
    return pages


def _is_markup(item: Item) -> bool:
    return bool(
        re.search("html|xml|oeb", item.media_type) or re.search(r"(?i)\.(x?html?|xml|svg)$", item.path)
    )


def _read(archive: Archive, item: Item, images: Images, styles: StyleSheets) -> Page | None:
    if _is_markup(item):
        root = parse(archive, item.path, html=True)
    elif item.media_type.startswith("image/"):
        root = etree.Element("img", src=quote(posixpath.basename(item.path)))
    else:
        archive.warn(
            "unreadable-document", item.path, f"its type, {item.media_type}, cannot be read", "error"
        )
        return None
    if local_name(root) != "html":
        content, root = root, etree.Element("html")
        root.append(content)
    for math in list(root.iter("{*}math", "m:math", "mml:math")):
        _flatten_math(math)
    for svg in [svg for svg in root.iter("{*}svg") if next(svg.iterancestors("{*}svg"), None) is None]:
        _flatten_svg(svg, item.path, images)
    for element in root.xpath("descendant-or-self::*[namespace-uri() or contains(name(), ':')]"):
        element.tag = re.sub(r"^[^A-Za-z]|[^\w-]", "_", local_name(element)) or "span"
    for term in root.xpath(".//a[@data-type='indexterm'][node()][not(@href)]"):
        _reset(term, "a")
    styles.apply(item.path, root)
    etree.strip_elements(root, "script", "style", "rp", with_tail=False)
    return Page(item.path, root, _body(root), item.is_nav)


def _body(root: Element) -> Element:
    """The body, with whatever a faulty document has beside it."""
    parts = [child for child in root if child.tag != "head"]
    for head in root.iterchildren("head"):
        parts[:0] = [child for child in head if child.tag not in ("title", "meta", "link", "base")]
    stray = (root.text or "") + "".join(child.tail or "" for child in root)
    if len(parts) == 1 and parts[0].tag == "body" and not stray.strip():
        return parts[0]
    body = etree.Element("body")
    body.text = (root.text or "") + "".join(head.tail or "" for head in root.iterchildren("head"))
    body.extend(parts)
    return body


def _reset(element: Element, tag: str) -> None:
    kept = {
        name: value for name in ("id", "class", "style", "hidden") if (value := element.get(name)) is not None
    }
    element.clear(keep_tail=True)
    element.tag = tag
    element.attrib.update(kept)


def _flatten_math(math: Element) -> None:
    """A book's formulas can outweigh its text many times over, so they become TeX as each page is read."""
    tex = to_tex(math)
    parent = math.getparent()
    display = math.get("display") == "block" or math.get("mode") == "display"
    if not display and parent is not None and local_name(parent) in BLOCKS:
        in_text = any((text or "").strip() for text in (parent.text, math.tail))
        display = any(map(_DISPLAYED.search, marks(parent))) and not in_text
    _reset(math, "sgb-math")
    math.set("tex", tex)
    if display:
        math.set("display", "block")


def _flatten_svg(svg: Element, path: str, images: Images) -> None:
    """The drawing becomes an image. Its words follow it, so that they can be searched and quoted."""
    remove_scripts(svg)
    parts = svg.iter("{*}title", "{*}desc", "{*}text", "{*}foreignObject")
    texts = [text_of(part) for part in parts if not _HIDDEN_IN_DRAWING(part)]
    alt = svg.get("aria-label") or next(map(text_of, svg.iterchildren("{*}title")), "")
    if only_frames_an_image(svg):
        sources = [{"src": href_of(image)} for image in svg.iter("{*}image")]
    else:
        sources = [{"data-file": images.drawing(path, svg)}]
    _reset(svg, "span")
    for source in sources:
        etree.SubElement(svg, "img", source, alt=alt)
    if any(texts):
        words = etree.SubElement(svg, "p")
        for text in filter(None, texts):
            etree.SubElement(words, "br").tail = text


def _length(body: Element) -> int:
    return len(" ".join(raw_text(body).split()))


def _extra(stem: str, body: Element) -> str:
    """The kind of page, if it is certainly one that is left out by default."""
    named = _EXTRA_NAME.fullmatch(stem)
    roles = semantics(body)
    wrapper = body[0] if len(body) else body
    if any(semantics(wrapper) & set(names.split()) for names, _ in _EXTRAS.values()) and all(
        not raw_text(other).strip() and not (other.tail or "").strip() for other in body[1:]
    ):
        roles |= semantics(wrapper)
    for kind, (names, _) in _EXTRAS.items():
        # A template may call every page of a book its cover.
        if roles & set(names.split()) and (kind not in ("cover", "titlepage") or _length(body) < _SHORT_PAGE):
            return kind
    kind = named.lastgroup or "" if named else ""
    if not kind or (roles | semantics(wrapper)) & {"chapter", "part", "appendix", "preface", "bodymatter"}:
        return ""
    length = _length(body)
    prose = sum(n for p in body.iter("p") if (n := len(raw_text(p).strip())) > 120)
    if kind in ("contents", "index"):
        # Many books keep their text in `index.html`. A real index or table of contents is mostly short lines.
        lines = sum(1 for _ in body.iter("a", "li"))
        allowed = 0 if stem.lower() == "index" else length / 5
        return kind if prose <= allowed and length <= lines * 120 else ""
    agrees = prose <= _LITTLE_PROSE or kind == "colophon" or _LEGAL_NOTICE.search(raw_text(body))
    return kind if length < _SHORT_PAGE and agrees else ""
