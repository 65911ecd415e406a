"""Checks an edition of sgb 0.1, whose report has no checksums, against the markup which that release wrote.

It finds foreign markup, another stylesheet, and a head or contents that disagree with the text. It cannot
find a change that the release could have written itself, such as italics removed or a picture swapped.
"""

import hashlib
import re
from collections.abc import Iterator
from urllib.parse import unquote

from lxml import etree

from sgb.qa.reading import Element
from sgb.qa.stored import Report

_STYLESHEET_SHA256 = "67ff2d8d80f2a6e94b71d348e1a7c7b27e9511580f94213597e14cc8fa7a1893"
# Each element that the release wrote, with its attributes.
_MARKUP = {
    tag: set(attributes.split())
    for tags, attributes in {
        "head body header main style h1 em strong sup sub br blockquote details summary": "",
        "figure figcaption table caption tr": "",
        "html": "lang",
        "meta": "charset name content",
        "title": "data-pagefind-meta",
        "h2 h3 h4": "id class",
        "p ul": "class",
        "ol": "start",
        "li": "id value data-label",
        "th td": "colspan rowspan",
        "a": "href id rel role aria-label",
        "img": "src alt loading",
        "span": "class id role title data-page data-textless aria-hidden",
        "nav section aside div": "class role aria-label aria-labelledby tabindex",
    }.items()
    for tag in tags.split()
}
# The children of each element around the text, by their class or else their tag.
_FRAME = {
    ".": "head body",
    "head": "meta meta title( meta)* style",
    "body": "header( nav)? main( neighbours)?",
    "body/header": "(specimen )?(volume )?h1( authors)?( front)?( imprint){0,3}",
    "body/nav[@role='doc-toc']": "h2( ol)?( details)?",
    "body/nav[@class='neighbours']": "a( a){0,2}",
}


def deviations(content: bytes, root: Element, report: Report) -> Iterator[str]:
    """Yields what the release cannot have written, each in a few words."""
    written = etree.tostring(root, method="html", encoding="unicode", doctype="<!DOCTYPE html>") + "\n"
    if written.encode() != content:
        yield "the markup is not as the build writes it"
    for element in root.iter():
        if not isinstance(element.tag, str):
            yield f"line {element.sourceline} holds a comment"
        elif element.tag not in _MARKUP or not _MARKUP[element.tag].issuperset(element.keys()):
            yield f"line {element.sourceline} holds foreign markup in <{element.tag}>"
    for path, pattern in _FRAME.items():
        for element in root.iterfind(path):
            children = " ".join(child.get("class") or str(child.tag) for child in element)
            if not re.fullmatch(pattern, children) or element.xpath("boolean(text()[normalize-space()])"):
                yield f"something is added to <{element.tag!s}>, or missing from it"
    if hashlib.sha256(root.findtext("head/style", "").encode()).hexdigest() != _STYLESHEET_SHA256:
        yield "the stylesheet is changed"
    if root.get("lang") != (report.language or "und"):
        yield f"the language is not '{report.language}'"
    yield from _head(root, report)
    yield from _contents(root)


def _head(root: Element, report: Report) -> Iterator[str]:
    """The head repeats what the report and the header say."""

    def shown(query: str) -> list[str]:
        return [str(found) for found in root.xpath(f"body/header/{query}")]

    def meta(name: str) -> list[str]:
        return [tag.get("content", "") for tag in root.iterfind(f"head/meta[@name='{name}']")]

    doi, address = (shown(f"p[@class='imprint']/a[not(@rel)]/{part}") for part in ("text()", "@href"))
    language = [report.language] if report.language else []
    expected = {
        "citation_title": [report.title],
        "DC.title": [report.title],
        "citation_author": list(report.authors),
        "DC.creator": list(report.authors),
        "citation_language": language,
        "DC.language": language,
        "citation_doi": doi,
        "DC.identifier": address,
        "DC.rights": shown("p/a[@rel='license']/@href"),
        "DC.publisher": meta("citation_publisher"),
        "robots": ["noindex"] if shown("p[@class='specimen']") else [],
    }
    for name, values in expected.items():
        if meta(name) != values:
            yield f"{name} in the head disagrees with the page"
    if list(map(unquote, address)) != [f"https://doi.org/{name}" for name in doi]:
        yield "the DOI's link leads elsewhere"
    if root.findtext("head/title") != " – ".join([report.title, *meta("citation_inbook_title")]):
        yield "the title in the head disagrees with the page"


def _contents(root: Element) -> Iterator[str]:
    headings = {f"#{heading.get('id')}": heading for heading in root.iter("h2", "h3")}
    for link in root.iterfind("body/nav[@role='doc-toc']/ol//a"):
        heading = headings.get(link.get("href", ""))
        words = "" if heading is None else "".join(heading.xpath(".//text()[not(../@role='doc-noteref')]"))
        if "".join(words.split()) != "".join((link.text or "").split()):
            yield f"the contents name a heading that the text lacks: {link.text}"
