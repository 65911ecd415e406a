"""The container and the package document in; metadata, reading order and contents out."""

from collections.abc import Iterator
from typing import NamedTuple

from sgb.epub.archive import Archive, is_external, resolve
from sgb.epub.markup import Element, local_name, parse, semantics, text_of
from sgb.errors import InputError

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_FONT_OBFUSCATION = ("http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC")
_XHTML = ("application/xhtml+xml", "text/html")


class Metadata(NamedTuple):
    title: str
    creator: str
    publisher: str
    identifier: str
    date: str
    language: str


class Item(NamedTuple):
    path: str
    media_type: str
    is_nav: bool


class Entry(NamedTuple):
    """A line of the book's contents. One that only groups others has no path."""

    title: str
    path: str
    fragment: str
    children: "list[Entry]"


class Package(NamedTuple):
    metadata: Metadata
    spine: list[Item]
    # Documents of the manifest that the spine leaves out.
    unlisted: list[Item]
    contents: list[Entry]


def read_package(archive: Archive) -> Package:
    _note_locks(archive)
    path = _package_path(archive)
    root = parse(archive, path)
    declared = {item.get("id"): item for item in _named(root, "item")}
    items: dict[str | None, Item] = {}
    for id, element in declared.items():
        href = element.get("href", "")
        if not is_external(href) and (name := archive.find(resolve(path, href)[0])):
            is_nav = "nav" in element.get("properties", "").split()
            items[id] = Item(name, element.get("media-type", "").lower(), is_nav)
    spine: dict[str, Item] = {}
    for reference in _named(root, "itemref"):
        id = _readable(reference.get("idref"), declared)
        if id in items:
            spine.setdefault(items[id].path, items[id])
        else:
            name = declared[id].get("href", "") if id in declared else str(id)
            archive.warn("missing-document", name, "the spine lists it, but the book does not hold it")
    if not spine:
        raise InputError(archive.path, "its package document lists no content that the book holds")
    unlisted = [i for i in items.values() if i.media_type in _XHTML and i.path not in spine and not i.is_nav]
    return Package(_metadata(root), list(spine.values()), unlisted, _contents(archive, list(items.values())))


def _named(root: Element, name: str) -> Iterator[Element]:
    return (element for element in root.iter("*") if local_name(element).lower() == name)


def _note_locks(archive: Archive) -> None:
    if name := archive.find(_ENCRYPTION):
        for entry in _named(parse(archive, name), "encrypteddata"):
            if not any(m.get("Algorithm") in _FONT_OBFUSCATION for m in _named(entry, "encryptionmethod")):
                paths = (resolve("", cipher.get("URI", ""))[0] for cipher in _named(entry, "cipherreference"))
                archive.locked.update(filter(None, map(archive.find, paths)))


def _package_path(archive: Archive) -> str:
    container = archive.find(_CONTAINER)
    if not container:
        raise InputError(archive.path, f"not an EPUB: it has no package document ({_CONTAINER} is missing)")
    for rootfile in _named(parse(archive, container), "rootfile"):
        if path := archive.find(resolve("", rootfile.get("full-path", ""))[0]):
            return path
    raise InputError(archive.path, f"it has no package document ({_CONTAINER} names none that it holds)")


def _readable(id: str | None, declared: dict[str | None, Element]) -> str | None:
    """The item itself, or the first of its fallbacks that is XHTML."""
    candidate, seen = id, set()
    while candidate in declared and candidate not in seen:
        if declared[candidate].get("media-type") in _XHTML:
            return candidate
        seen.add(candidate)
        candidate = declared[candidate].get("fallback", "")
    return id


def _metadata(root: Element) -> Metadata:
    fields: dict[str, list[str]] = {}
    for metadata in _named(root, "metadata"):
        for element in metadata.iter("*"):
            if not len(element) and (text := text_of(element)):
                fields.setdefault(local_name(element).lower(), []).append(text)
    title, publisher, date, language = (
        fields.get(n, [""])[0] for n in ("title", "publisher", "date", "language")
    )
    identifiers = fields.get("identifier", [""])
    isbns = [i for i in identifiers if "isbn" in i.lower() or i.startswith(("978", "979"))]
    return Metadata(
        title, ", ".join(fields.get("creator", ())), publisher, (isbns or identifiers)[0], date, language
    )


def _contents(archive: Archive, items: list[Item]) -> list[Entry]:
    for item in items:
        if item.is_nav:
            navs = list(_named(parse(archive, item.path, html=True), "nav"))
            for nav in [nav for nav in navs if "toc" in semantics(nav)] or navs[:1]:
                if entries := _entries(archive, item.path, nav):
                    return entries
    for item in items:
        if item.media_type == "application/x-dtbncx+xml" or item.path.endswith(".ncx"):
            for nav in _named(parse(archive, item.path), "navmap"):
                return _entries(archive, item.path, nav)
    return []


def _entries(archive: Archive, base: str, parent: Element) -> list[Entry]:
    """The entries below an element of a navigation document or an NCX, which differ only in their tags."""
    entries = []
    for child in parent.iterchildren("*"):
        children = _entries(archive, base, child) if len(child) else []
        if local_name(child) not in ("li", "navPoint"):
            entries += children
            continue
        own = [e for e in child.iterchildren("*") if local_name(e) not in ("ol", "ul", "navPoint")]
        hrefs = [
            href
            for part in own
            for e in part.iter("{*}a", "{*}content")
            if (href := e.get("href") or e.get("src"))
        ]
        path, fragment = resolve(base, hrefs[0]) if hrefs else ("", "")
        title = next(filter(None, map(text_of, own)), (child.text or "").strip())
        entries.append(Entry(title, archive.find(path) or "", fragment, children))
    return entries
