"""Decides from what a book holds what its EPUB may claim about accessibility. It claims no conformance."""

from collections.abc import Iterator, Sequence

from sgb.model import Book, Figure, Image, ItemList
from sgb.model.nodes import nodes
from sgb.writers.epub.pages import Page
from sgb.writers.epub.phrases import book_phrases


def claims(book: Book, pages: Sequence[Page]) -> Iterator[tuple[str, str]]:
    """Yields properties of schema.org with their values."""
    found = [node for node in nodes(book) if isinstance(node, (Image, Figure, ItemList))]
    pictures = [node for node in found if isinstance(node, Image) and not node.decorative]
    undescribed = sum(not picture.alt for picture in pictures)
    has_formulas = any(isinstance(node, Figure) and node.formula for node in found)
    has_pages = any(page.body.find(".//span[@role='doc-pagebreak']") is not None for page in pages)
    has_index = any(section.kind == "index" for section in book.sections) or any(
        isinstance(node, ItemList) and node.kind == "index" for node in found
    )
    features = {
        "tableOfContents": True,
        "structuralNavigation": True,
        "readingOrder": True,
        "ARIA": True,
        # A reader cannot change the type of a formula that is a picture.
        "displayTransformability": not has_formulas,
        "alternativeText": bool(pictures) and not undescribed,
        "index": has_index,
        "pageBreakMarkers": has_pages,
        "pageNavigation": has_pages,
    }
    yield "accessMode", "textual"
    if pictures:
        yield "accessMode", "visual"
        yield "accessModeSufficient", "textual,visual"
    if has_formulas:
        yield "accessMode", "mathOnVisual"
    # A formula's letters on one line do not say what stood above or below what.
    if not undescribed and not has_formulas:
        yield "accessModeSufficient", "textual"
    yield from (("accessibilityFeature", feature) for feature, holds in features.items() if holds)
    # Text and still pictures neither flash, nor move, nor sound.
    yield "accessibilityHazard", "none"
    words = book_phrases(book.metadata.language)
    lacking = words.undescribed.format(undescribed, len(pictures)) if undescribed else ""
    yield "accessibilitySummary", " ".join(filter(None, (words.summary, lacking)))
