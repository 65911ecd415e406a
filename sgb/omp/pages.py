"""Gathers a book's listing from the press's public pages, which need no token."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple
from urllib.parse import urlsplit

import lxml.html
import requests
from lxml.html import HtmlElement

from sgb.net import addresses, transfer
from sgb.net.addresses import Address
from sgb.omp import markup
from sgb.omp.listing import ChapterListing, Imprint, Listing, Pdf
from sgb.omp.records import same_doi

_VIEW = re.compile(r"/catalog/view/([^/?#]+)/([^/?#]+)/([^/?#]+)$")


class _Offer(NamedTuple):
    """A public PDF, the link that leads to it, and its viewer page."""

    pdf: Pdf
    link: HtmlElement
    viewer: HtmlElement | None


def is_login(response: requests.Response) -> bool:
    """For an unknown book or a file with a price, OMP redirects to its login page, which answers 200."""
    return urlsplit(response.url).path.endswith("/login")


class Pages:
    def __init__(self, press: str, session: transfer.Session) -> None:
        self._press = press
        self._session = session
        # Looking for several DOIs passes the same books again.
        self._page = cache(self._get)

    def find(self, doi: str) -> str | None:
        """The path of the book that has this DOI. The sitemap lists every published book."""
        url = f"{self._press}/sitemap"
        response = self._session.ask("GET", url)
        if response.status_code != 200 or "<urlset" not in response.text:
            raise transfer.NetError(url, "not the sitemap of an OMP press; check OMP_URL")
        trouble = None
        for path in addresses.books_in(response.text):
            try:
                page = self._book_page(path)
            except transfer.NoAnswer:
                raise
            except transfer.NetError as error:
                # One broken book must not hide the others.
                trouble = error
                continue
            if page is not None and same_doi(markup.doi(page), doi):
                return path
        if trouble:
            raise trouble
        return None

    def imprint(self, path: str) -> Imprint:
        page = self._book_page(path)
        return Imprint() if page is None else markup.imprint(page)

    def listing(self, path: str) -> Listing | None:
        page = self._book_page(path)
        if page is None:
            return None
        title = markup.first(page, "DC.Title", "citation_title") or markup.text(page, "title")
        path = next(iter(addresses.books_in(markup.first(page, "DC.Identifier.URI") or "")), path)
        rights = (right for right in markup.meta(page, "DC.Rights") if right.startswith("http"))
        entries = [li for part in page.find_class("chapters") for li in part.iterfind("ul/li")]
        own_pages = (own for entry in entries if (own := self._chapter_page(entry)) is not None)
        # Only the links of the plugin "Citation Style Language" name the current version.
        citing = (href for href in markup.hrefs(page) if "/citationstylelanguage/" in href)
        return Listing(
            path=path,
            title=title,
            dois=tuple(filter(None, [markup.doi(page)])),
            license=next(rights, markup.license(page)),
            locale=markup.first(page, "citation_language", "DC.Language"),
            imprint=replace(markup.imprint(page), number=self._number(page, path)),
            chapters=tuple(
                map(self._listed_chapter, entries) if entries else self._linked_chapters(page, title)
            ),
            orcids={
                name: orcid for part in (page, *own_pages) for name, orcid in markup.orcids(part).items()
            },
            versions=tuple(addresses.versions_in(" ".join(citing))),
        )

    def size(self, address: Address) -> int | None:
        """The size of the PDF at an address, without downloading it. None if the press does not tell."""
        response = self._session.ask("HEAD", address.url(), headers={"Accept-Encoding": "identity"})
        length = response.headers.get("Content-Length", "")
        is_pdf = response.status_code == 200 and "pdf" in response.headers.get("Content-Type", "")
        return int(length) if is_pdf and length.isdecimal() else None

    def _book_page(self, path: str) -> HtmlElement | None:
        url = addresses.book_page(self._press, path)
        page = self._page(url)
        if page is not None and not (
            markup.first(page, "DC.Title", "citation_title") or page.find_class("page_book")
        ):
            raise transfer.NetError(url, "not a book's page; check OMP_URL, or try again later")
        return page

    def _follow(self, href: str) -> HtmlElement | None:
        # Addresses are built on OMP_URL, so that a page cannot send us to another host.
        _, found, rest = href.partition("/catalog/")
        return self._page(f"{self._press}/catalog/{rest}") if found else None

    def _chapter_page(self, entry: HtmlElement) -> HtmlElement | None:
        return self._follow(next((h for h in markup.hrefs(entry) if re.search(r"/chapter/\d+$", h)), ""))

    def _number(self, book_page: HtmlElement, path: str) -> str | None:
        """The book's number in its series, which only the pages of the series show."""
        href, seen = next(markup.hrefs(book_page, "series"), ""), set()
        while href not in seen and (page := self._follow(href)) is not None:
            if (number := markup.number_on(page, path)) is not None:
                return number or None
            seen.add(href)
            href = next(markup.hrefs(page, "next"), "")
        return None

    def _listed_chapter(self, entry: HtmlElement) -> ChapterListing:
        offers = list(self._offers(entry))
        listed = markup.listed_chapter(entry)
        chapter = next(filter(None, (markup.viewed_chapter(offer.viewer) for offer in offers)), listed)
        # The meta tags give the book's licence. The chapter's own stands only on its page.
        page = self._chapter_page(entry)
        own_doi = None if page is None else markup.first(page, "DC.Identifier.DOI")
        return replace(
            chapter,
            doi=listed.doi or own_doi or chapter.doi,
            license=None if page is None else markup.license(page),
            pdfs=tuple(offer.pdf for offer in offers),
        )

    def _linked_chapters(self, page: HtmlElement, book_title: str) -> Iterator[ChapterListing]:
        """Another theme still links to the files, and each PDF's viewer names its chapter."""
        found: dict[ChapterListing, tuple[Pdf, ...]] = {}
        for pdf, link, viewer in self._offers(page):
            if (
                viewer is not None
                and (chapter := markup.viewed_chapter(viewer))
                and chapter.title != book_title
            ):
                # The book's page shows the DOIs of chapters, and never those of files.
                shown = [markup.linked_doi(anchor) for anchor in page.iter("a")]
                entry = next(link.iterancestors("li"), link)
                doi = markup.doi(viewer) if markup.doi(viewer) in shown else markup.linked_doi(entry)
                chapter = replace(chapter, doi=chapter.doi or doi)
                found[chapter] = (*found.get(chapter, ()), pdf)
        yield from (replace(chapter, pdfs=pdfs) for chapter, pdfs in found.items())

    def _offers(self, part: HtmlElement) -> Iterator[_Offer]:
        """Each public PDF that this part of a page links to."""
        links = {
            Address(self._press, found[1], None, found[2], found[3]): link
            for link in part.iter("a")
            if (found := _VIEW.search(link.get("href", "").strip()))
        }
        for address, link in links.items():
            label = link.text_content()
            if label.strip().upper() in ("HTML", "EPUB", "XML"):
                continue
            viewer = self._get(address.url("view"))
            # A format may have any name, but the viewer for PDFs is pdf.js.
            signs = [label] if viewer is None else [label, *viewer.xpath("head/title/text() | //script/@src")]
            if re.search(r"(?i)\bpdf\b", " ".join(signs)):
                yield _Offer(Pdf(address), link, viewer)
            elif viewer is not None and not markup.meta(viewer, "generator"):
                raise transfer.NetError(address.url("view"), "not a page of OMP; try again later")

    def _get(self, url: str) -> HtmlElement | None:
        """The page, or None where the press has none to show."""
        with self._session.ask("GET", url, stream=True) as response, transfer.explained(url):
            if response.status_code == 404 or is_login(response):
                return None
            if response.status_code != 200:
                raise transfer.failure(url, response)
            # Without a viewer plugin, the file itself comes.
            if "html" not in response.headers.get("Content-Type", ""):
                return None
            parser = lxml.html.HTMLParser(encoding="utf-8")
            page = lxml.html.document_fromstring(response.content.strip() or b"<html/>", parser)
        if page.find("head/meta") is None:
            raise transfer.NetError(url, "not a page of OMP; check OMP_URL, or try again later")
        return page
