"""Rules for lists and definition lists."""

from sgb.epub.code import callout
from sgb.epub.flow import BOUNDARY, Flow, Walk, gather, is_blank, is_filler
from sgb.epub.markup import Element, collapse, marks, number, opens
from sgb.epub.styles import traits
from sgb.model import Blocks, Definition, Inlines, ItemList, Paragraph

_NUMBERINGS = {"loweralpha": "a", "upperalpha": "A", "lowerroman": "i", "upperroman": "I"}
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


def read_list(walk: Walk, element: Element, flow: Flow) -> None:
    flow += [BOUNDARY, collapse(element.text or "")]
    step = 1 if element.get("reversed") is None else -1
    value = number(element.get("start"), 1 if step > 0 else len(element.findall("li")))
    items: list[Flow] = []
    values: list[int] = []
    for child in element:
        if child.tag == "li":
            values.append(number(child.get("value"), value))
            value = values[-1] + step
            items.append(walk.flow(child))
        else:
            # Books often put a sublist beside its item instead of inside it.
            walk.rules.get(child.tag, Walk.content)(walk, child, items[-1] if items else flow)
        if child.tail and not child.tail.isspace():
            (items[-1] if items else flow).extend([BOUNDARY, collapse(child.tail)])
    blocks = tuple(map(gather, items))
    numbering = _numbering(element)
    if all(is_filler(block) for item in blocks for block in item):
        flow += [BOUNDARY, *(block for item in blocks for block in item)]
    elif not numbering:
        flow.append(ItemList(tuple(filter(None, blocks))))
    elif numbering == "1" and values[0] >= 0 and values == list(range(values[0], values[0] + len(values))):
        flow.append(ItemList(blocks, "numbers", values[0]))
    else:
        # Markdown can only count upwards in digits, and the text may cite "(b)".
        labels = ((f"{_spell(value, numbering)}.",) for value in values)
        flow.append(ItemList(tuple(map(_labelled, labels, blocks))))


def _numbering(element: Element) -> str:
    """The first label of the list's kind of numbering, or "" if it has none."""
    declared = traits(element)
    # A sheet may switch the numbers off, to draw them in a way of its own.
    is_unnumbered = "unnumbered" in declared and not any("counted" in traits(item) for item in element[:2])
    first = element.find("li/*")
    has_own_numbers = first is not None and callout(first) and opens(first, element)
    if element.tag != "ol" or is_unnumbered or has_own_numbers:
        return ""
    named = [
        element.get("type", ""),
        *declared,
        *(_NUMBERINGS.get(m, "") for m in sorted(marks(element))),
    ]
    return next((name for name in named if name in ("a", "A", "i", "I")), "1")


def _spell(value: int, numbering: str) -> str:
    if numbering == "1" or not 0 < value < 4000:
        return str(value)
    text = ""
    if numbering in "aA":
        while value:
            value, letter = divmod(value - 1, 26)
            text = chr(ord("a") + letter) + text
    for numeral, worth in _ROMAN.items():
        count, value = divmod(value, worth)
        text += numeral * count
    return text.upper() if numbering.isupper() else text


def read_definitions(walk: Walk, element: Element, flow: Flow) -> None:
    entries: list[tuple[Inlines, Flow]] = [((), [collapse(element.text or "")])]
    numbers = []
    for child in element:
        if child.tag == "dt":
            rest: Flow = []
            entries.append((walk.line(child, rest), rest))
            numbers.append("".join(map(callout, child.iter("img"))))
        elif child.tag == "div" and child.find("dt") is not None:
            entries.append(((), []))
            read_definitions(walk, child, entries[-1][1])
        else:
            walk.rules.get(child.tag, Walk.content)(walk, child, entries[-1][1])
        entries[-1][1].append(collapse(child.tail or ""))
    flow += [BOUNDARY, *entries[0][1], BOUNDARY]
    if numbers and all(numbers) and len(numbers) == len(entries) - 1:
        # The explanations of a listing's callouts.
        items = (_labelled(term, gather(content)) for term, content in entries[1:])
        flow.append(ItemList(tuple(items)))
        return
    for term, content in entries[1:]:
        flow += [Paragraph(term), *gather(content)] if is_blank(term) else [Definition(term, gather(content))]


def _labelled(term: Inlines, blocks: Blocks) -> Blocks:
    if blocks and isinstance(first := blocks[0], Paragraph):
        return (Paragraph((*term, " ", *first.content)), *blocks[1:])
    return (Paragraph(term), *blocks)
