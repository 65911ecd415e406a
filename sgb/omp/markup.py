"""What one public page of OMP says. Pure.

Meta tags are the same in every theme, so they come first. The default theme's markup adds what they lack.
"""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from lxml.html import HtmlElement

from sgb.net import addresses
from sgb.omp.listing import ChapterListing, Imprint, full_title, number_in_series, tidy


def meta(page: HtmlElement, name: str) -> list[str]:
    return [tidy(tag.get("content", "")) for tag in page.iter("meta") if tag.get("name") == name]


def first(page: HtmlElement, *names: str) -> str | None:
    """The first value that any of these meta tags has."""
    return next((value for name in names for value in meta(page, name) if value), None)


def text(part: HtmlElement, name: str) -> str:
    """The text of the first element of this class."""
    return next((tidy(found.text_content()) for found in part.find_class(name)), "")


def hrefs(part: HtmlElement, inside: str | None = None) -> Iterator[str]:
    parts = part.find_class(inside) if inside else [part]
    return (link.get("href", "").strip() for found in parts for link in found.iter("a"))


def doi(page: HtmlElement) -> str | None:
    return first(page, "DC.Identifier.DOI", "citation_doi")


def linked_doi(part: HtmlElement) -> str | None:
    return next((unquote(href.partition("doi.org/")[2]) for href in hrefs(part) if "doi.org/" in href), None)


def license(page: HtmlElement) -> str | None:
    return next(hrefs(page, "license"), None)


def viewed_chapter(viewer: HtmlElement | None) -> ChapterListing | None:
    """The chapter as a PDF's viewer page describes it."""
    if viewer is None or not (title := first(viewer, "DC.Title")):
        return None
    # Since OMP 3.5, a file's own DOI takes the place of its chapter's there.
    of_chapter = doi(viewer) if re.search(r" 3\.4\b", first(viewer, "generator") or "") else None
    authors = tuple(meta(viewer, "DC.Creator.PersonalName"))
    return ChapterListing(title, authors, of_chapter, first(viewer, "DC.Identifier.pageNumber"), None, ())


def listed_chapter(entry: HtmlElement) -> ChapterListing:
    """The chapter as its entry on the book's page describes it."""
    subtitle = text(entry, "subtitle")
    return ChapterListing(
        title=full_title(text(entry, "title").removesuffix(subtitle), subtitle),
        authors=tuple(filter(None, text(entry, "authors").split(", "))),
        doi=linked_doi(entry),
        pages=None,
        license=None,
        pdfs=(),
    )


def imprint(page: HtmlElement) -> Imprint:
    """All that a book's page has for a citation. It lacks the place, and the number in the series."""
    contributors = tuple(meta(page, "DC.Creator.PersonalName") or meta(page, "citation_author"))
    labels = [
        tidy(label.text_content()) for part in _items(page, "authors") for label in part.find_class("label")
    ]
    names = tuple(label if label in contributors else _without_role(label) for label in labels)
    # For an edited volume the page shows the editors alone, and marks them unless they are five or more.
    edited = bool(labels) and (names != tuple(labels) or len(names) < len(contributors))
    # The copyright's year stays when the book gets a new version, unlike the date.
    dates = [*(r for r in meta(page, "DC.Rights") if "://" not in r), *meta(page, "DC.Date.created")]
    dates += meta(page, "citation_publication_date")
    return Imprint(
        authors=contributors if labels and not edited else (),
        editors=names if edited else (),
        publisher=first(page, "citation_publisher", "DC.Source"),
        year=next(iter(re.findall(r"\b[12]\d{3}\b", " ".join(dates))), None),
        isbn=_isbn(page),
        series=next((text(part, "value") for part in _items(page, "series")), None),
    )


def orcids(page: HtmlElement) -> dict[str, str]:
    """The ORCIDs by name. OMP shows them only in a list of fewer than five people."""
    people = (person for part in _items(page, "authors") for person in part.find_class("sub_item"))
    return {
        _without_role(text(person, "label")): href for person in people for href in hrefs(person, "orcid")
    }


def number_on(series_page: HtmlElement, path: str) -> str | None:
    """The book's number on a page of its series: empty if it has none, None if the book is not listed."""
    for summary in series_page.find_class("obj_monograph_summary"):
        if path in addresses.books_in(" ".join(hrefs(summary))):
            return number_in_series(text(summary, "seriesPosition")) or ""
    return None


def _items(page: HtmlElement, name: str) -> list[HtmlElement]:
    return [part for part in page.find_class(name) if "item" in part.classes]


def _without_role(label: str) -> str:
    return re.sub(r" \([^()]+\)$", "", label)


def _isbn(page: HtmlElement) -> str | None:
    """The printed book's, or else that of its PDF, which has the same pages. ISBN-13 comes before ISBN-10."""
    found = [
        (not format.find_class("dimensions"), "13" not in text(code, "label"), text(code, "value"))
        for format in _items(page, "publication_format")
        for code in format.find_class("identification_code")
        if "ISBN" in text(code, "label") and not re.search(r"(?i)epub|html|xml", text(format, "format"))
    ]
    return min(found, key=lambda entry: entry[:2])[2] if found else None
