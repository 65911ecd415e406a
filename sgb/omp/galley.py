"""Turns an edition into the galley that is sent: links become addresses on the press, the text stays.

The edition is edited as text. A parser's round trip could change its bytes, and with them its checksum.
"""

import hashlib
import html
import posixpath
import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from urllib.parse import unquote

from sgb.net.addresses import Address

_TAG = re.compile(r"""<(a|img)\s(?:[^>"']|"[^"]*"|'[^']*')*+>""", re.I)
_ATTRIBUTE = re.compile(r"""\s+([^\s=>/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+)))?""")
_ABSOLUTE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.I)
_PAGE_MARK = ' class="folio"'
# OMP fills these in wherever they stand.
_PLACEHOLDER = re.compile(r"\{(?=\$(?:pressTitle|siteTitle|currentUrl)\})")


class Surroundings(NamedTuple):
    """What a galley can link to. Paths are those below `output/`, such as `volume/chapter.html`."""

    own_path: str
    # The press's pages that stand for the site's indexes, by path, and where it matters by fragment too.
    pages: Mapping[str, str]
    # The public galleys, by their editions' paths.
    galleys: Mapping[str, Address]
    # OMP takes any link that ends in one of these for a link to that file of the book.
    file_names: tuple[str, ...]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def images(edition: str) -> Iterator[str]:
    """The `src` of each image that lies beside the edition, as it is written."""
    for tag in _TAG.finditer(edition):
        if tag[1].lower() == "img" and (src := _attribute(tag[0], "src")) and not _ABSOLUTE.match(src):
            yield src


def render(edition: str, surroundings: Surroundings) -> bytes:
    # Images stay as they are: OMP finds them among the galley's dependent files by the end of their `src`.
    linked = _TAG.sub(lambda tag: _relink(tag[0], surroundings) if tag[1] in "aA" else tag[0], edition)
    return _PLACEHOLDER.sub("&#123;", linked).encode()


def _attribute(tag: str, name: str) -> str | None:
    found = (match for match in _ATTRIBUTE.finditer(tag) if match[1].lower() == name)
    return next((match[2] or match[3] or match[4] or "" for match in found), None)


def _relink(tag: str, surroundings: Surroundings) -> str:
    is_page_mark = _PAGE_MARK in tag
    written = None if ' href="#' in tag and not is_page_mark else _attribute(tag, "href")
    if written is None:
        return tag
    url, leaves_frame = _resolve(html.unescape(written), surroundings, is_page_mark)
    dropped = ("href", "target") if url else ("href", "target", "rel")
    rest = _ATTRIBUTE.sub(lambda match: "" if match[1].lower() in dropped else match[0], tag[2:])
    if not url:
        return f"<a{rest}"
    href = html.escape(url)
    if url.endswith(surroundings.file_names) and not href.endswith(";"):
        # Browsers read a character reference as the character. OMP does not.
        href = f"{href[:-1]}&#{ord(href[-1])};"
    target = ' target="_top"' if leaves_frame else ""
    return f'<a href="{href}"{target}{rest}'


def _resolve(href: str, surroundings: Surroundings, is_page_mark: bool) -> tuple[str | None, bool]:
    """Where a link leads on the press, if anywhere, and whether it must leave the viewer's frame."""
    if _ABSOLUTE.match(href):
        return href, True
    place, _, fragment = href.partition("#")
    name = unquote(place.partition("?")[0])
    name += "index.html" if name.endswith("/") else ""
    joined = posixpath.join(posixpath.dirname(surroundings.own_path), name)
    path = unicodedata.normalize("NFC", posixpath.normpath(joined))
    if not name or path == surroundings.own_path:
        path = surroundings.own_path
        # Readers copy a page mark to cite it. The frame's own address dies with the book's next version.
        if not (is_page_mark and path in surroundings.galleys):
            return f"#{fragment}", False
    if path in surroundings.pages:
        return surroundings.pages.get(f"{path}#{fragment}", surroundings.pages[path]), True
    if path not in surroundings.galleys:
        return None, False
    address = surroundings.galleys[path]
    if fragment:
        # The viewer does not hand a fragment on to its frame, so the link loads the galley into the frame.
        return f"{address.url('download')}?inline=1#{fragment}", False
    return address.url("view"), True


def fingerprint(page: bytes) -> str:
    """A checksum that is the same for a galley as it was sent and as OMP serves it."""
    page = re.sub(
        rb"(?i)<head>(?:\s|<link rel=\"stylesheet\" href=\"[^\"]*\" type=\"text/css\" />)*", b"", page
    )
    return digest(re.sub(rb'(?<= src=")[^"]*', b"", page))


def shows(page: bytes, sent: bytes) -> bool:
    """Whether a page holds the whole text of a galley. Themes and plugins may add to it."""
    served, ours = (re.sub(rb"(?is)^.*?<body|<[^>]*>", b"", content).strip() for content in (page, sent))
    return ours.partition(b">")[2] in served
