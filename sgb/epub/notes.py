"""Pages in; their notes out, each paired with its markers and taken off its page.

Few books say which links are markers, so the pairing also goes by form: a short label, and a target that
links back or opens with the same label. A note that nothing cites stays where it is, as text.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from lxml import etree

from sgb.epub.archive import is_external, resolve
from sgb.epub.markup import (
    DIVISIONS,
    HEADINGS,
    Element,
    block_of,
    detach,
    holds,
    ids_in,
    marks,
    number,
    opens,
    raw_text,
    text_of,
)
from sgb.epub.pages import Page
from sgb.epub.styles import traits

_MARKER_MARKS = frozenset(
    {"noteref", "footnote", "footnoteref", "footnote-ref", "footnote-reference", "footnote-link", "fnanchor"}
    | {"_idfootnotelink", "_idendnotelink", "sdfootnoteanc", "sdendnoteanc", "endnote-ref"}
)
_NOTE_MARKS = frozenset(
    {"footnote", "endnote", "rearnote", "footnote-definition", "footnote-item", "_idfootnote", "_idendnote"}
)
_BACKLINK_MARKS = frozenset(
    {"backlink", "fn-backref", "footnote-back", "footnote-backref", "return-footnote"}
)
_LABEL = re.compile(
    r"\d{1,4}[a-z]?|[a-zA-Z]|[ivxlc]{1,6}|[*†‡§¶‖#※]{1,4}\d{0,3}|(?:fn|note|注|註) ?\d{1,4}", re.I
)
_BRACKETS = "[](){}（）［］〔〕.: ←↑"
_DIGITS = "0123456789"
_RETURN = re.compile(r"\W*(?:back|return|zurück|retour)?(?: to (?:the )?text)?\W*", re.I)
_RETURN_OR_LABEL = re.compile(r"\W*(?:(?:go |jump )?back\b|return|zurück|retour|\w{0,4}\W*\d*\W*$)", re.I)
_NEVER_NOTES = frozenset({*HEADINGS, "body", "html", "pre", "ul", "ol", "tr", "tbody", "th", "figure"})


class SourceNote(NamedTuple):
    label: str
    page: Page
    body: Element


class _Pair(NamedTuple):
    link: Element
    label: str
    # The page of the note, and whether that is another than the marker's.
    page: Page
    is_endnote: bool
    note: Element
    # The book itself calls the link a marker.
    declared: bool


def take_notes(pages: list[Page], kept: list[Page], set_aside: list[str]) -> list[SourceNote]:
    """Markers become `sgb-marker` elements that hold their note's index. Labels go to `set_aside`."""
    by_path = {page.path: page for page in pages}
    pairs = _pairs(kept, by_path)
    found = _by_note(_reachable(pairs, {pair.note for pair in pairs}))
    for index, group in enumerate(found.values()):
        for pair in group:
            _make_marker(pair.link, index, set_aside)
    for numbered in {
        parent for note in found if (parent := note.getparent()) is not None and parent.tag == "ol"
    }:
        # Notes that nothing cites stay in their list, and must keep their numbers.
        for value, item in enumerate(numbered.iterchildren("li"), number(numbered.get("start"), 1)):
            item.set("value", item.get("value", str(value)))
    notes = []
    unlabelled = _pages_without_labels(found)
    for element, group in found.items():
        body = _lift(element, list(_continuation(element, found)))
        _strip_labels(body, group, by_path, set_aside, bare=group[0].page.path not in unlabelled)
        notes.append(SourceNote(group[0].label, group[0].page, body))
    for page in kept:
        notes += _inline_notes(page, len(notes))
    return notes


def cited_notes(pages: list[Page], hidden: set[Element]) -> set[Element]:
    """The elements that make up the notes which the shown text cites, or which such a note cites."""
    pairs = _pairs(pages, {page.path: page for page in pages})
    notes = {pair.note for pair in pairs}

    def is_shown(link: Element) -> bool:
        return hidden.isdisjoint(
            takewhile(lambda element: element not in notes, (link, *link.iterancestors()))
        )

    found = _by_note(_reachable([pair for pair in pairs if is_shown(pair.link)], notes))
    return {part for note in found for part in (note, *_continuation(note, found))}


def _pairs(citing: list[Page], by_path: dict[str, Page]) -> list[_Pair]:
    pairs: list[_Pair] = []
    markers: set[Element] = set()
    for page in citing:
        for link in page.body.iter("a"):
            if pair := _pair(link, page, by_path, markers):
                pairs.append(pair)
                markers.add(link)
    # An index leads to a note by its page, as in "96n". As a marker, the link would lose those words.
    labels = {pair.note: pair.label for pair in pairs if pair.declared}
    return [pair for pair in pairs if pair.declared or labels.get(pair.note, pair.label) == pair.label]


def _by_note(pairs: list[_Pair]) -> dict[Element, list[_Pair]]:
    found: dict[Element, list[_Pair]] = {}
    for pair in pairs:
        found.setdefault(pair.note, []).append(pair)
    return found


def _target(link: Element, page: Page, pages: dict[str, Page]) -> tuple[Page, Element] | None:
    href = link.get("href", "")
    if "#" not in href or is_external(href):
        return None
    path, fragment = resolve(page.path, href)
    target = pages[path].ids.get(fragment) if path in pages else None
    return None if target is None else (pages[path], target)


def _pair(link: Element, page: Page, pages: dict[str, Page], markers: set[Element]) -> _Pair | None:
    if "#" not in link.get("href", ""):
        return None
    label = raw_text(link).strip().strip(_BRACKETS)
    raised = [e for e in (link.getparent(), *link) if e is not None and e.tag in ("sup", "span")]
    called = marks(link).union(*map(marks, (e for e in raised if e.tag == "sup")))
    declared = bool(called & _MARKER_MARKS)
    # A citation such as "[3]" looks like a marker, but its entry belongs in the bibliography.
    if called & _BACKLINK_MARKS or "biblioref" in called or not (declared or _LABEL.fullmatch(label)):
        return None
    found = _target(link, page, pages)
    if found is None or next(link.iterancestors("pre"), None) is not None:
        return None
    home, target = found
    if target in markers or (
        any(inner in markers for inner in target.iterchildren("a")) and target.tag == "sup"
    ):
        return None
    note = _note_at(target)
    if note is None or note is link or note in link.iterancestors():
        return None
    if not declared and not marks(note) & _NOTE_MARKS:
        # A link that opens its paragraph is a note's way back, or a line of the contents.
        if opens(link, block_of(link), _BRACKETS) or "xref" in called:
            return None
        is_raised = any(e.tag == "sup" or "sup" in traits(e) for e in (link, *raised))
        same_label = _opening_label(label).match(raw_text(note))
        links_back = any(_leads_to(back, home, pages, link) for back in note.iter("a"))
        if not (links_back and (is_raised or same_label or note.tag == "li")) and not (
            is_raised and same_label
        ):
            return None
    return _Pair(link, label, home, home is not page, note, declared)


def _opening_label(label: str) -> re.Pattern[str]:
    return re.compile(rf"\s*[\[(]?{re.escape(label)}(?:[\])]\.?|[.:](?!\d)|(?![\w.,]))\s*")


def _leads_to(back: Element, page: Page, pages: dict[str, Page], marker: Element) -> bool:
    found = _target(back, page, pages)
    return found is not None and (
        found[1] in (marker, marker.getprevious(), *marker)
        or found[1] in marker.iterancestors("sup", "span", "p")
    )


def _note_at(target: Element) -> Element | None:
    """The whole note, given the element that its marker names."""
    is_empty = not len(target) and not raw_text(target).strip() and not (target.tail or "").strip()
    if is_empty and (following := target.getnext()) is not None and following.tag in ("p", "div", "aside"):
        # An empty anchor may stand before its note.
        target = following
    is_marked = marks(target) & _NOTE_MARKS and target.tag not in ("a", "sup")
    note = target if is_marked and len(raw_text(target).strip()) > 4 else block_of(target)
    if note.tag in _NEVER_NOTES or not opens(target, note, _BRACKETS + _DIGITS):
        return None
    for wrapper in note.iterancestors():
        if wrapper.tag not in ("div", "aside", "li", "blockquote") or not opens(note, wrapper, _DIGITS + "."):
            break
        if wrapper.tag == "li" or (marks(wrapper) & _NOTE_MARKS and not _holds_more_notes(wrapper, note)):
            return wrapper
    if is_marked:
        return note
    is_section = note.tag in DIVISIONS and (
        holds(note, *HEADINGS) or (note is not target and holds(note, "p"))
    )
    return None if is_section or note.tag in ("td", "dl") else note


def _holds_more_notes(wrapper: Element, first: Element) -> bool:
    return any(
        other is not first and (other.get("id") or other.find(".//a[@id]") is not None) for other in wrapper
    )


def _reachable(pairs: list[_Pair], notes: set[Element]) -> list[_Pair]:
    """Without the notes that only cite each other, which would all be hidden."""
    within: dict[Element | None, list[_Pair]] = {}
    for pair in pairs:
        owners = (
            e.getprevious() if e.tag == "dd" and e not in notes else e for e in pair.link.iterancestors()
        )
        within.setdefault(next((e for e in owners if e in notes), None), []).append(pair)
    reached = within.pop(None, [])
    for pair in reached:
        reached += within.pop(pair.note, [])
    return reached


def _make_marker(link: Element, index: int, set_aside: list[str]) -> None:
    label = raw_text(link).strip()
    # Where a whole phrase is the link, the phrase stays and the marker follows it.
    if len(label) > 4 and not _LABEL.fullmatch(label.strip(_BRACKETS)):
        link.tag = "span"
        link = etree.SubElement(link, "a")
    set_aside.append(raw_text(link))
    link.text = None
    for child in link.iterdescendants():
        child.tag, child.text, child.tail = "span", None, None
    link.tag = "sgb-marker"
    link.attrib.update({"note": str(index), "label": label.strip(_BRACKETS)})


def _lift(note: Element, rest: list[Element]) -> Element:
    body = etree.Element("div")
    for part in (note, *rest):
        detach(part)
        body.append(part)
    # As a plain division, the note is not taken for a box or a list item.
    note.tag = "div"
    for name in set(note.attrib) - {"id"}:
        del note.attrib[name]
    return body


def _continuation(note: Element, all_notes: dict[Element, list[_Pair]]) -> Iterator[Element]:
    """The further paragraphs of a note that has no element round them."""
    for sibling in note.itersiblings():
        if note.tag == "dt":
            continues = sibling.tag == "dd"
        elif note.tag == "p" and sibling.tag in ("p", "blockquote") and sibling not in all_notes:
            text = text_of(sibling)
            is_labelled = ids_in(sibling) or re.match(r"\W?\d|[*†‡]", text)
            is_note_text = any(re.search("(foot|end)note|^fn", mark) for mark in marks(sibling))
            # On a page of endnotes, what is not a sentence may be the heading of the next group.
            is_prose = all_notes[note][0].is_endnote and text.rstrip("\"'”’»)").endswith(tuple(".!?:。"))
            continues = (is_note_text or is_prose) and not is_labelled
        else:
            continues = False
        if not continues:
            return
        yield sibling


def _pages_without_labels(notes: dict[Element, list[_Pair]]) -> set[str]:
    """Where most notes print no label, the "2" of "2 million" is a word, even in note 2."""
    balance: Counter[str] = Counter()
    for note, (pair, *_) in notes.items():
        balance[pair.page.path] += 1 if _label_in(note, pair.label, bare=True) else -1
    return {path for path, labelled in balance.items() if labelled <= 0}


def _strip_labels(
    body: Element, pairs: list[_Pair], pages: dict[str, Page], set_aside: list[str], *, bare: bool
) -> None:
    """Markdown numbers a note and links it back by itself."""
    label = pairs[0].label
    labelled = False
    for link in list(body.iter("a")):
        text = raw_text(link).strip()
        is_label = text.strip(_BRACKETS) == label and opens(link, body, _BRACKETS)
        is_back = marks(link) & _BACKLINK_MARKS or any(_leads_to(link, p.page, pages, p.link) for p in pairs)
        # A way back may be wrapped round the words that the note is about.
        only_returns = _RETURN.fullmatch(text) or (
            marks(link) & _BACKLINK_MARKS and _RETURN_OR_LABEL.match(text)
        )
        if is_back and not is_label and only_returns:
            labelled = labelled or (opens(link, body) and text != "")
            set_aside.append(text)
            detach(link)
    if label and not labelled and (opening := _label_in(body, label, bare=bare)):
        set_aside.append(label)
        _drop_characters(body, opening)


def _label_in(body: Element, label: str, *, bare: bool) -> int:
    """How many characters the label takes at the note's start, with its brackets.

    With `bare`, a number counts that only a space sets off from the text.
    """
    texts = body.itertext()
    first = ""
    for text in texts:
        first += text
        # A label in an element of its own needs no space after it.
        if first.strip().strip(_BRACKETS):
            break
    rest = "".join(texts)
    if first.strip().strip(_BRACKETS) == label:
        return len(first) + len(rest) - len(rest.lstrip("]).:").lstrip())
    match = _opening_label(label).match(first)
    # Without a stop or a bracket, "A" or "I" is the note's first word.
    is_word = str.isalpha if bare else str.isalnum
    return match.end() if match and not is_word(match[0].strip()) else 0


def _drop_characters(element: Element, count: int) -> int:
    text = element.text or ""
    element.text, count = text[count:], max(0, count - len(text))
    for child in element:
        if not count:
            break
        count = _drop_characters(child, count)
        tail = child.tail or ""
        child.tail, count = tail[count:], max(0, count - len(tail))
    return count


def _inline_notes(page: Page, first_index: int) -> Iterator[SourceNote]:
    """HTMLBook sets a note's text where its marker belongs."""
    for index, span in enumerate(
        page.body.xpath(".//span[@data-type='footnote'][not(ancestor::pre)]"), first_index
    ):
        span.addprevious(etree.Element("sgb-marker", note=str(index)))
        yield SourceNote("", page, _lift(span, []))
