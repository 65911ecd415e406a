"""The pictures of a book: files in the zip, data addresses and inline SVG, each with a safe name."""

import base64
import binascii
import copy
import posixpath
import re
import zlib
from contextlib import suppress
from urllib.parse import unquote_to_bytes

from lxml import etree

from sgb.epub.archive import MAX_DOCUMENT, Archive, is_external, resolve
from sgb.epub.markup import Element, local_name, parse_bytes
from sgb.epub.svg import remove_scripts

_SVG = "http://www.w3.org/2000/svg"
_HREFS = ("{http://www.w3.org/1999/xlink}href", "xlink:href", "href")
_DATA = re.compile(r"data:image/([a-z]+)([^,]*),(.*)", re.S | re.I)
_WRAPPERS = ("svg", "g", "a", "image", "title", "desc", "metadata")
_MEDIA_TYPES = {"jpg": "jpeg", "svg": "svg+xml"}
_GZIP = b"\x1f\x8b"
_MARKUP = re.compile(rb"[\xef\xbb\xbf\xfe\xff\0\s]*<")
_DOCUMENT_SUFFIX = re.compile("(?i)ht|xml|xsl|svgz")
# Default attributes, entities and XSLT can bring a script. In UTF-16, which has NULs, we would not see them.
_UNSEEN_IN_TREE = re.compile(rb"<!ATTLIST|<!ENTITY|<\?xml-stylesheet|\0")


def href_of(image: Element) -> str:
    return next(filter(None, map(image.get, _HREFS)), "")


def only_frames_an_image(svg: Element) -> bool:
    """Covers and plates are often wrapped in SVG only to make them fill the screen."""
    names = [local_name(element) for element in svg.iter("*")]
    return "image" in names and all(name in _WRAPPERS for name in names)


class Images:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        # By file name: the path in the zip, or the content where the book has no file for it.
        self._sources: dict[str, str | bytes] = {}
        self._names: dict[str | bytes, str] = {}
        self._taken = {"manifest.json"}
        self._repeats: dict[str, int] = {}

    def locate(self, page: str, src: str) -> str:
        """The picture's file name, or its address if it is remote, or "" if the book lacks it."""
        if data := _DATA.match(src):
            content = unquote_to_bytes(data[3])
            try:
                content = base64.b64decode(content + b"==") if "base64" in data[2] else content
            except binascii.Error:
                self._archive.warn("missing-image", page, "an embedded image is damaged")
                return ""
            return self._name(content, f"{_stem(page)}.{data[1].lower()}")
        if re.match("(?i)(https?:)?//", src):
            self._archive.warn("remote-image", page, f"the image {src} is not in the book, and stays a link")
            return src
        if src and not is_external(src) and (path := self._archive.find(resolve(page, src)[0])):
            return self._name(path, posixpath.basename(path))
        self._archive.warn("missing-image", page, f"the image {src[:200]} is not in the book")
        return ""

    def drawing(self, page: str, svg: Element) -> str:
        """The file name for an SVG element."""
        return self._name(self._standalone(page, copy.deepcopy(svg)), f"{_stem(page)}.svg")

    def content(self, name: str) -> bytes:
        source = self._sources[name]
        content = source if isinstance(source, bytes) else self._archive.read(source)
        return self._safe(name, content, source if isinstance(source, str) else "")

    def _safe(self, name: str, content: bytes, base: str) -> bytes:
        """The picture as it is, unless it is a drawing with a script or with pictures from beside `base`."""
        if not name.lower().endswith(".svg") and not _MARKUP.match(content):
            return content
        if content.startswith(_GZIP):
            with suppress(zlib.error):
                content = zlib.decompressobj(wbits=31).decompress(content, MAX_DOCUMENT)
        self._archive.check_document(content)
        svg = parse_bytes(self._archive, base or name, content)
        if remove_scripts(svg) or _UNSEEN_IN_TREE.search(content) or b"<image" in content:
            return self._standalone(base, svg)
        return content

    def _standalone(self, base: str, svg: Element) -> bytes:
        """A drawing shown as an image can load no other file, so those it uses go into it."""
        for image in svg.iter("{*}image") if base else ():
            href = href_of(image)
            if not is_external(href) and (path := self._archive.find(resolve(base, href)[0])):
                suffix = path.rpartition(".")[2].lower()
                encoded = base64.b64encode(self._safe(path, self._archive.read(path), "")).decode()
                for name in _HREFS:
                    image.attrib.pop(name, "")
                image.set("href", f"data:image/{_MEDIA_TYPES.get(suffix, suffix)};base64,{encoded}")
        if svg.tag == "svg":
            # Repaired as HTML, it has lost its namespace and its capitals.
            svg.set("xmlns", _SVG)
            if box := svg.attrib.pop("viewbox", ""):
                svg.set("viewBox", box)
        return etree.tostring(svg, encoding="utf-8", with_tail=False)

    def _name(self, source: str | bytes, wish: str) -> str:
        if source not in self._names:
            stem, suffix = posixpath.splitext(re.sub(r"[^\w.+@-]", "_", wish).lstrip("."))
            stem, suffix = stem.encode()[:150].decode(errors="ignore") or "image", suffix[:10]
            # Under such a name, a browser would read the file by other rules than those it was cleaned by.
            suffix = ".svg" if _DOCUMENT_SUFFIX.search(suffix) else suffix
            name = first = stem + suffix
            # Some file systems ignore case, and each picture's sidecar needs its name too.
            while (names := {name.lower(), name.lower() + ".json"}) & self._taken:
                self._repeats[first] = self._repeats.get(first, 1) + 1
                name = f"{stem}-{self._repeats[first]}{suffix}"
            self._taken |= names
            self._names[source] = name
            self._sources[name] = source
        return self._names[source]


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]
