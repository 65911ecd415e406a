"""Decides from what a book holds what its EPUB may claim about accessibility. It claims no conformance."""

from collections.abc import Iterator, Sequence

from sgb.model import Book, Image
from sgb.model.nodes import nodes
from sgb.writers.epub.pages import Page
from sgb.writers.epub.phrases import book_phrases


def claims(book: Book, pages: Sequence[Page]) -> Iterator[tuple[str, str]]:
    """Yields properties of schema.org with their values."""

    def holds(path: str) -> bool:
        return any(page.body.find(f".//{path}") is not None for page in pages)

    # Only the model tells a description from the words that stand in for one.
    found = nodes(book) if holds("img") else ()
    pictures = [node for node in found if isinstance(node, Image) and not node.decorative]
    undescribed = sum(not picture.alt for picture in pictures)
    has_formulas = holds("figure[@class='formula']")
    has_pages = holds("span[@role='doc-pagebreak']")
    has_index = holds("section[@role='doc-index']") or holds("ul[@class='index']")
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
    yield from (("accessibilityFeature", feature) for feature, has in features.items() if has)
    # Text and still pictures neither flash, nor move, nor sound.
    yield "accessibilityHazard", "none"
    words = book_phrases(book.metadata.language)
    lacking = words.undescribed.format(undescribed, len(pictures)) if undescribed else ""
    yield "accessibilitySummary", " ".join(filter(None, (words.summary, lacking)))
