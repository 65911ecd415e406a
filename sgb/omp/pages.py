"""Reads a book's listing from the press's public pages, which need no token.

Meta tags are the same in every theme, so they come first. The default theme's markup adds what they lack.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from urllib.parse import unquote, urlsplit

import lxml.html
import requests
from lxml.html import HtmlElement

from sgb import net
from sgb.omp.listing import ChapterListing, Listing, Pdf, full_title, tidy
from sgb.omp.records import same_doi

_BOOK = re.compile(r"/catalog/book/([^/?#<\s]+)")
_VIEW = re.compile(r"/catalog/view/([^/?#]+/[^/?#]+/[^/?#]+)$")


def book_path(address: str) -> str | None:
    """`band1`, from the address of any of the book's pages."""
    found = _BOOK.search(address)
    return found[1] if found else None


def is_login(response: requests.Response) -> bool:
    """For an unknown book or a file with a price, OMP redirects to its login page, which answers 200."""
    return urlsplit(response.url).path.endswith("/login")


class Pages:
    def __init__(self, press: str, session: net.Session) -> None:
        self._press = press
        self._session = session
        # Looking for several DOIs passes the same books again.
        self._page = cache(self._get)

    def find(self, doi: str) -> str | None:
        """The path of the book that has this DOI. The sitemap lists every published book."""
        url = f"{self._press}/sitemap"
        response = self._session.ask("GET", url)
        if response.status_code != 200 or "<urlset" not in response.text:
            raise net.NetError(url, "not the sitemap of an OMP press; check OMP_URL")
        trouble = None
        for path in dict.fromkeys(_BOOK.findall(response.text)):
            try:
                page = self._book_page(path)
            except net.NoAnswer:
                raise
            except net.NetError as error:
                # One broken book must not hide the others.
                trouble = error
                continue
            if page is not None and same_doi(_doi(page), doi):
                return str(path)
        if trouble:
            raise trouble
        return None

    def publisher(self, path: str) -> str | None:
        page = self._book_page(path)
        return None if page is None else _first(page, "citation_publisher", "DC.Source")

    def listing(self, path: str) -> Listing | None:
        page = self._book_page(path)
        if page is None:
            return None
        title = _first(page, "DC.Title", "citation_title") or _text(page, "title")
        return Listing(
            path=book_path(_first(page, "DC.Identifier.URI") or "") or path,
            title=title,
            dois=tuple(filter(None, [_doi(page)])),
            license=next((r for r in _meta(page, "DC.Rights") if r.startswith("http")), _license(page)),
            locale=_first(page, "citation_language", "DC.Language"),
            publisher=self.publisher(path),
            chapters=tuple(self._chapters(page, title)),
        )

    def _book_page(self, path: str) -> HtmlElement | None:
        url = f"{self._press}/catalog/book/{path}"
        page = self._page(url)
        if page is not None and not (
            _first(page, "DC.Title", "citation_title") or page.find_class("page_book")
        ):
            raise net.NetError(url, "not a book's page; check OMP_URL, or try again later")
        return page

    def _chapters(self, page: HtmlElement, book_title: str) -> Iterator[ChapterListing]:
        entries = [li for part in page.find_class("chapters") for li in part.iterfind("ul/li")]
        if entries:
            yield from map(self._listed_chapter, entries)
            return
        # Another theme. It still links to the files, and each PDF's viewer names its chapter.
        found: dict[ChapterListing, tuple[Pdf, ...]] = {}
        for pdf, viewer in self._pdfs(page):
            if (chapter := _described(viewer)) and chapter.title != book_title:
                found[chapter] = (*found.get(chapter, ()), pdf)
        yield from (replace(chapter, pdfs=pdfs) for chapter, pdfs in found.items())

    def _listed_chapter(self, entry: HtmlElement) -> ChapterListing:
        found = list(self._pdfs(entry))
        chapter = next(filter(None, (_described(viewer) for _, viewer in found)), None) or _from_entry(entry)
        # The meta tags give the book's licence. The chapter's own stands only on its page.
        own_page = next((href for href in _hrefs(entry) if re.search(r"/chapter/\d+$", href)), None)
        page = self._page(self._press + own_page[own_page.index("/catalog/") :]) if own_page else None
        license = None if page is None else _license(page)
        return replace(chapter, license=license, pdfs=tuple(pdf for pdf, _ in found))

    def _pdfs(self, part: HtmlElement) -> Iterator[tuple[Pdf, HtmlElement | None]]:
        """Each public PDF that this part of a page links to, with its viewer page."""
        links = {
            found[1]: link.text_content()
            for link in part.iter("a")
            if (found := _VIEW.search(link.get("href", "").strip()))
        }
        for file, label in links.items():
            if label.strip().upper() in ("HTML", "EPUB", "XML"):
                continue
            # Addresses are built on OMP_URL, so that a page cannot send us to another host.
            viewer = self._get(f"{self._press}/catalog/view/{file}")
            # A format may have any name, but the viewer for PDFs is pdf.js.
            signs = [label] if viewer is None else [label, *viewer.xpath("head/title/text() | //script/@src")]
            if re.search(r"(?i)\bpdf\b", " ".join(signs)):
                yield Pdf(f"{self._press}/catalog/download/{file}"), viewer
            elif viewer is not None and not _meta(viewer, "generator"):
                raise net.NetError(f"{self._press}/catalog/view/{file}", "not a page of OMP; try again later")

    def _get(self, url: str) -> HtmlElement | None:
        """The page, or None where the press has none to show."""
        with self._session.ask("GET", url, stream=True) as response, net.explained(url):
            if response.status_code == 404 or is_login(response):
                return None
            if response.status_code != 200:
                raise net.NetError(url, net.status(response))
            # Without a viewer plugin, the file itself comes.
            if "html" not in response.headers.get("Content-Type", ""):
                return None
            parser = lxml.html.HTMLParser(encoding="utf-8")
            page = lxml.html.document_fromstring(response.content.strip() or b"<html/>", parser)
        if page.find("head/meta") is None:
            raise net.NetError(url, "not a page of OMP; check OMP_URL, or try again later")
        return page


def _meta(page: HtmlElement, name: str) -> list[str]:
    return [tidy(tag.get("content", "")) for tag in page.iter("meta") if tag.get("name") == name]


def _first(page: HtmlElement, *names: str) -> str | None:
    return next((value for name in names for value in _meta(page, name) if value), None)


def _text(part: HtmlElement, name: str) -> str:
    return next((tidy(found.text_content()) for found in part.find_class(name)), "")


def _hrefs(part: HtmlElement, inside: str | None = None) -> Iterator[str]:
    parts = part.find_class(inside) if inside else [part]
    return (link.get("href", "").strip() for found in parts for link in found.iter("a"))


def _doi(page: HtmlElement) -> str | None:
    return _first(page, "DC.Identifier.DOI", "citation_doi")


def _license(page: HtmlElement) -> str | None:
    return next(_hrefs(page, "license"), None)


def _described(viewer: HtmlElement | None) -> ChapterListing | None:
    """The chapter as a PDF's viewer page describes it."""
    if viewer is None or not (title := _first(viewer, "DC.Title")):
        return None
    authors = tuple(_meta(viewer, "DC.Creator.PersonalName"))
    return ChapterListing(title, authors, _doi(viewer), _first(viewer, "DC.Identifier.pageNumber"), None, ())


def _from_entry(entry: HtmlElement) -> ChapterListing:
    subtitle = _text(entry, "subtitle")
    return ChapterListing(
        title=full_title(_text(entry, "title").removesuffix(subtitle), subtitle),
        authors=tuple(filter(None, _text(entry, "authors").split(", "))),
        doi=next((unquote(href.partition("doi.org/")[2]) for href in _hrefs(entry, "doi")), None),
        pages=None,
        license=None,
        pdfs=(),
    )
