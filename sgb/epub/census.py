"""What the source holds, counted on its elements and apart from the rules that read them."""

import re
from collections.abc import Iterable

from lxml import etree

from sgb.epub.code import listing_text
from sgb.epub.markup import Element, has_content

_PARTING = re.compile(rb"</(?:p|div|h[1-6]|li|d[dt]|t[dh]|pre)>|<br/>|&#?\w+;")
_TAG = re.compile(rb"<[^>]*>")


class Census:
    def __init__(self) -> None:
        # Each body's text in UTF-8, with a NUL for each tag that may lie within a word.
        self.texts: list[bytes] = []
        # Text that Markdown says in another way: the labels of notes, "Note" above a note, "Chapter".
        self.set_aside: list[str] = []
        self.listings: list[str] = []
        self.images = self.tables = self.notes = 0

    def count_text(self, bodies: Iterable[Element]) -> None:
        for body in bodies:
            markup = etree.tostring(body, encoding="utf-8", with_tail=False)
            self.texts.append(_TAG.sub(b"\0", _PARTING.sub(b" ", markup)))

    def count_objects(self, body: Element) -> None:
        for element in body.iter("pre", "img", "table"):
            if element.tag == "img":
                self.images += bool(element.get("data-file"))
            elif next(element.iterancestors("pre"), None) is not None:
                continue
            elif element.tag == "pre":
                self.listings += filter(None, [listing_text(element)])
            else:
                self.tables += any(
                    map(has_content, element.xpath("(tr | */tr[not(parent::table)])/*[self::td or self::th]"))
                )
