"""Turns the editions' links into the EPUB's. A link that would lead nowhere keeps only its words."""

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote, urlsplit

from sgb.writers.epub.pages import Page

_HOST = re.compile(r"([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)*[a-z]([a-z0-9-]*[a-z0-9])?\.?|\d{1,3}(\.\d{1,3}){3}")
_STRAY_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")


def resolve(pages: Mapping[str, Page]) -> None:
    """`pages` go by the names of their sections."""
    files = {f"{name}.html": page.file for name, page in pages.items()}
    ids = {page.file: set(page.body.xpath(".//@id", smart_strings=False)) for page in pages.values()}

    def address(href: str, here: str) -> str:
        name, _, fragment = href.partition("#")
        file = files.get(unquote(name)) if name else here
        if file is None:
            return web_address(href)
        if not fragment:
            return file
        target = unquote(fragment)
        return place("" if file == here else file, target) if target in ids[file] else ""

    for page in pages.values():
        # An index names the same few pages thousands of times.
        known: dict[str, str] = {}
        for link in list(page.body.iter("a")):
            if (href := link.get("href", "")) not in known:
                known[href] = address(href, page.file)
            # A link cannot hold another, such as a note's marker.
            if not known[href] or (len(link) and link.find(".//a") is not None):
                link.tag = "span"
                del link.attrib["href"]
            elif known[href] != href:
                link.set("href", known[href])


def place(file: str, id: str) -> str:
    return f"{file}#{quote(id)}"


def web_address(url: str) -> str:
    """The URL in its strict form, or "" if it has none. Books print many that only browsers forgive."""
    try:
        parts = urlsplit(url)
        host = unquote(parts.hostname or "").encode("idna").decode()
        port = f":{parts.port}" if parts.port else ""
    except ValueError:
        return ""
    path, query, fragment = (quote(_STRAY_PERCENT.sub("%25", part), "%/?:@!$&'()*+,;=") for part in parts[2:])
    if parts.scheme in ("http", "https", "ftp") and _HOST.fullmatch(host) and not parts.username:
        return parts._replace(netloc=host + port, path=path, query=query, fragment=fragment).geturl()
    return f"mailto:{path}{query and '?'}{query}" if parts.scheme == "mailto" and "@" in path else ""
