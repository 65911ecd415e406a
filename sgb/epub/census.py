"""What the source holds, counted on its elements and apart from the rules that read them."""

from collections.abc import Iterable

from sgb.epub.code import listing_text
from sgb.epub.markup import Element, has_content


class Census:
    def __init__(self) -> None:
        # Each body's text, with a NUL wherever a tag parts it.
        self.texts: list[str] = []
        # Text that Markdown says in another way: the labels of notes, "Note" above a note, "Chapter".
        self.set_aside: list[str] = []
        self.listings: list[str] = []
        self.images = self.tables = self.notes = 0

    def count_text(self, bodies: Iterable[Element]) -> None:
        self.texts += ["\0".join(body.itertext()) for body in bodies]

    def count_objects(self, body: Element) -> None:
        for element in body.iter("pre", "img", "table"):
            if element.tag == "img":
                self.images += bool(element.get("data-file"))
            elif next(element.iterancestors("pre"), None) is not None:
                continue
            elif element.tag == "pre":
                self.listings += filter(None, [listing_text(element)])
            else:
                self.tables += any(map(has_content, element.iter("td", "th")))
