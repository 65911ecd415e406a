"""The rule for the mark of a printed page. Some books put the page's first word into it, and no number."""

import re

from sgb.epub.flow import BOUNDARY, Flow, Walk
from sgb.epub.markup import BLOCKS, Element, holds, text_of
from sgb.model import Anchor, PageMark

_LONGEST_LABEL = 12
_PAGE = re.compile(r"(?i)^page\W*")
_ROMAN = re.compile(r"(?=.)(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})")
_PAGE_ID = re.compile(r"(?i)(?:page|pg)[-_]?0*(\d+|[ivxl]+)")


def read_page_break(walk: Walk, element: Element, flow: Flow) -> None:
    given = _PAGE.sub("", (element.get("title") or element.get("aria-label", "")).strip())
    in_id = found[1] if (found := _PAGE_ID.fullmatch(element.get("id", ""))) else ""
    text = text_of(element)
    holds_more = holds(element, "img", "pre", "table", "rt", "sgb-math", "sgb-marker", "sgb-title")
    if holds_more or (text and not _is_number(text, given, in_id)):
        edge = [BOUNDARY] if element.tag in BLOCKS else []
        flow += [*edge, *([PageMark(given or in_id)] if given or in_id else []), *walk.flow(element), *edge]
        return
    flow += [Anchor(anchor.get("name", "")) for anchor in element.iter("sgb-anchor")]
    if label := given or _PAGE.sub("", text):
        flow.append(PageMark(label))
    if text:
        # In brackets, a printed page number cannot be taken for a word of the sentence.
        flow.append(text if text[0] in "[{(" else f"[{text}]")


def _is_number(text: str, given: str, in_id: str) -> bool:
    """Whether the text is the page's number. `given` and `in_id` are what the attributes say that is."""
    if len(text) > _LONGEST_LABEL:
        return False
    last = (re.findall(r"[^\W_]+", text) or [""])[-1]
    if text == given or (last and last.lower() in (*re.findall(r"[^\W_]+", given.lower()), in_id.lower())):
        return True
    if re.search(r"\d", text):
        # A page may open with a year.
        return not (given.isdecimal() and text[0].isdecimal())
    # A lone "I" is a word, and a lone "V" the first letter of one.
    is_numeral = last.islower() or (last.isupper() and (len(last) > 1 or text[0] in "[{("))
    return is_numeral and not given and bool(_ROMAN.fullmatch(last.lower())) and len(text.split()) <= 2
