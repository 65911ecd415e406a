"""What titles say: their labels, their slugs, and which lines at a chapter's head repeat them."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

from sgb.epub.markup import BLOCKS, HEADINGS, Element, text_of

_NUMBER_WORDS = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen|first|second|third|fourth|fifth"
    "|(?:twen|thir|for|fif|six)ty(?:[- ](?:one|two|three|four|five|six|seven|eight|nine))?"
)
_NUMBER = rf"(?:\d+(?:\.\d+)*|[IVXLC]+|[A-Z]|(?i:{_NUMBER_WORDS}|[ivx]+))(?![\w'’])"
_NAMES = {
    "chapter": "chapter|kapitel|chapitre|cap[ií]tulo|capitolo|hoofdstuk|глава",
    "part": "part|book|volume|teil|buch|band|partie|livre|parte|libro|часть",
    "appendix": "appendix|annexe?|anhang|appendice|apéndice",
}
_LABEL = re.compile(
    "(?:"
    + "|".join(rf"(?P<{kind}>(?i:{names})\s+{_NUMBER})" for kind, names in _NAMES.items())
    + rf"|(?P<appendix_>(?i:{_NAMES['appendix']})(?=:))"
    + r"|(?P<chapter_>第[\d一二三四五六七八九十百]+章)|(?P<part_>第[\d一二三四五六七八九十]+[部編巻卷])"
    + r"|(?P<number>\d{1,3}(?:\.\d+)*(?=[.:)]?(?:\s|$))|[IVXLC]+(?=[.:]\s|\.?$))|(?P<letter>[A-Z](?=\.\s))"
    + r")[\s.:,)—–-]*"
)
HTMLBOOK_NAME = re.compile(
    r"(?:part\d+)?(?:(?P<chapter>ch)|(?P<appendix>app)|(?P<preface>preface|foreword))(\d{1,4})\.html"
)
# In bytes, so that a name of wide characters fits any file system too.
_LONGEST_SLUG = 100
_OPENING_LINES = 4


def label_kind(title: str) -> str:
    """What a title's label calls it: chapter, part or appendix; number or letter; "" if it has none."""
    match = _LABEL.match(title)
    return (match.lastgroup or "").rstrip("_") if match else ""


def label_number(title: str) -> int:
    """The number in a title's label if it is written in digits, or -1."""
    match = re.match(r"(?:[^\W\d]+ )?([0-9]{1,3})(?:[.:] |$)", title) if label_kind(title) else None
    return int(match[1]) if match else -1


def unlabelled(title: str) -> str:
    match = _LABEL.match(title)
    return title[match.end() :] if match else title


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def slug(title: str) -> str:
    text = re.sub("['’]", "", unicodedata.normalize("NFKC", unlabelled(title) or title).lower())
    # Indic and Arabic vowel signs are marks, not letters.
    pieces = "".join(sign if unicodedata.category(sign)[0] in "LNM" else " " for sign in text[:300]).split()
    return "-".join(pieces).encode()[:_LONGEST_SLUG].decode(errors="ignore").strip("-") or "untitled"


def opening_lines(body: Element) -> list[Element]:
    """The first headings and paragraphs of the running text."""
    return list(islice(_lines(body), _OPENING_LINES))


def _lines(parent: Element) -> Iterator[Element]:
    for child in parent:
        if child.tag in HEADINGS or (child.tag in ("p", "div") and not any(e.tag in BLOCKS for e in child)):
            if text_of(child):
                yield child
        elif child.tag not in ("aside", "figure", "table", "ul", "ol", "dl", "pre"):
            yield from _lines(child)


def printed_title(body: Element) -> list[Element]:
    """The heading of a chapter that the contents do not name. A bare "Chapter 1" goes with the next."""
    lines = opening_lines(body)
    for index, line in enumerate(lines):
        if line.tag in HEADINGS:
            group = lines[index : index + 2]
            return group if not unlabelled(text_of(line)) and group[-1].tag in HEADINGS else [line]
    return []


def lines_of_title(body: Element, title: str) -> list[Element]:
    """The lines at the head of a chapter that say what its title in the contents says."""
    lines = opening_lines(body)
    texts = [text_of(line) for line in lines]
    whole, core = "".join(words(title)), "".join(words(unlabelled(title)))
    for start in range(len(lines)):
        for end in range(start + 1, len(lines) + 1):
            text = " ".join(texts[start:end])
            # On a line of its own, a Roman numeral needs no stop to be a label.
            rest = " ".join([unlabelled(texts[start]), *texts[start + 1 : end]])
            if "".join(words(text)) == whole or (core and "".join(words(rest)) == core):
                return lines[start:end]
        if lines[start].tag in HEADINGS:
            # The contents often shorten a title, or add to it.
            heading, wanted = words(texts[start]), words(unlabelled(title) or title)
            is_top = lines[start].tag == "h1" or len(body.findall(f".//{lines[start].tag!s}")) == 1
            if set(wanted) <= set(heading) or (is_top and heading and set(heading) <= set(words(title))):
                return [lines[start]]
            if unlabelled(texts[start]):
                break
    return []
