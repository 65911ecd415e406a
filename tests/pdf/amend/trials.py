"""Random corrections, each with the check that the edition differs in just that place.

A trial returns whether the pages had a place for it.
"""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import yaml

from sgb import model
from sgb.catalog.corrections import Correction
from sgb.pdf.extract.records import ANCHOR, ITALIC, MARKER, letters
from sgb.pdf.reader import Reading
from sgb.qa.leaves import texts_of
from sgb.roles import Role
from tests.pdf.sheets import written

_WORD = re.compile(r"(?<!\S)[^\W\d_]{3,}(?=[.,;)»”]*(?:\s|$))")
_MARK = re.compile(r"\[\[.*?\]\]")
_TEXT = (Role.BODY, Role.LEAD, Role.SIDEBAR, Role.QUOTE, Role.ENTRY, Role.NOTE, Role.ABSTRACT)


def corrected(reading, *corrections):
    brief = replace(reading.brief, corrections=tuple(Correction(**fields) for fields in corrections))
    after = Reading(reading.analysis, brief)
    assert _lost(after) <= _lost(reading), corrections
    return after


def findings(reading):
    return reading.findings(texts_of(reading.document))


def _lost(reading):
    return {finding.line for finding in findings(reading) if finding.code == "text-lost"}


def leaves(reading, marks=False):
    """Each heading, paragraph, caption and cell in its markup, after the kinds of the blocks that hold it."""
    document = reading.document
    found = [("title", document.title), ("notes", written(document.notes_heading))]
    for part in ("front", "abstract", "blocks", "notes"):
        found += _leaves(getattr(document, part), part)
    return [(path, text if marks else _MARK.sub("", text)) for path, text in found if _MARK.sub("", text)]


def _leaves(node, path):
    if isinstance(node, tuple):
        return [leaf for part in node for leaf in _leaves(part, path)]
    path += f" {type(node).__name__}{getattr(node, 'level', '')}{getattr(node, 'label', '')}"
    if isinstance(node, model.Paragraph | model.Heading):
        return [(path, written(node.content, marks=True))]
    own = [(path, written(node.caption, marks=True))] if hasattr(node, "caption") else []
    parts = tuple(getattr(node, name, ()) for name in ("blocks", "items", "rows", "notes"))
    return own + _leaves(parts, path)


def _words_of(passage):
    """The words that stand whole in one span of a line, each with the number of equal ones before it."""
    for number, line in enumerate(passage.lines):
        text = "".join(span.text for span in line.spans)
        for found in _WORD.finditer(text):
            broken = number and not found.start() and passage.lines[number - 1].text.rstrip()[-1] in "\xad-‐"
            if not broken and text.count(found[0]) == 1 and any(found[0] in s.text for s in line.spans):
                yield line, found[0]


def _passage(reading, chance, roles=_TEXT, lines=2):
    """No item of a list, since cutting a list in two may change how its numbers are written."""
    own = [p for p in reading.kept if p.role in roles and p.shape != "item" and len(p.lines) >= lines]
    own = [passage for passage in own if len([*_words_of(passage)]) > 5]
    return chance.choice(own) if own else None


def difference(before, after):
    """The leaves that went and those that came. All others must be in their old order."""
    old, new = leaves(before), leaves(after)
    gone, came = Counter(old) - Counter(new), Counter(new) - Counter(old)
    touched = gone + came
    assert [leaf for leaf in old if leaf not in touched] == [leaf for leaf in new if leaf not in touched]
    return [[text for _, text in part.elements()] for part in (gone, came)]


def _ink(texts):
    """The letters and markers. A link may be cut in two, which gives its address twice."""
    return letters(re.sub(r"\|\S*?>|>fn\S*\^", "", "".join(texts)))


def reword(reading, chance):
    """Several words of a few lines, in any order, some of them broken at a line's end."""
    if not (passage := _passage(reading, chance, (*_TEXT, Role.CAPTION))):
        return False
    words = list(_words_of(passage))
    start = chance.randrange(len(words) - 3)
    chosen = chance.sample(words[start : start + 8], 3)
    for above, line in zip(passage.lines, passage.lines[1:], strict=False):
        head, tail = re.search(r" (\w+)\xad$", above.spans[-1].text), re.match(r"\w+(?=[ ,.])", line.text)
        if head and tail and above.page == line.page and tail[0] in line.spans[0].text:
            word = head[1] + tail[0]
            if above.spans[-1].style == line.spans[0].style and word not in above.text:
                chosen.append((above, word))
                break
    new = {f"Zq{chr(ord('a') + number)}x": place for number, place in enumerate(chosen)}
    corrections = [
        {**reading.address(line.id, word), "action": "replace", "by": by} for by, (line, word) in new.items()
    ]
    chance.shuffle(corrections)
    text = str(leaves(corrected(reading, *corrections), marks=True))
    for by, (_, word) in new.items():
        assert by in text, corrections
        text = text.replace(by, word)
    assert text == str(leaves(reading, marks=True)), corrections
    return True


def italicise(reading, chance):
    if not (passage := _passage(reading, chance)):
        return False
    line, word = chance.choice(list(_words_of(passage)))
    is_italic = next(span.style & ITALIC for span in line.spans if word in span.text)
    correction = {**reading.address(line.id, word), "action": "upright" if is_italic else "italic"}
    [old], [new] = difference(reading, corrected(reading, correction))
    assert re.sub("[*_]", "", old) == re.sub("[*_]", "", new), correction
    slanted = [Counter(_ink(re.sub(r"\^\S+\^", "", text).split("*")[1::2])) for text in (old, new)]
    assert slanted[bool(is_italic)] + Counter(letters(word)) == slanted[not is_italic], correction
    return True


def split(reading, chance):
    if not (passage := _passage(reading, chance)):
        return False
    line, word = chance.choice(list(_words_of(passage))[3:])
    correction = {**reading.address(line.id, word), "action": "split"}
    gone, came = difference(reading, corrected(reading, correction))
    assert (len(gone), len(came), _ink(gone)) == (1, 2, _ink(came)), correction
    assert _ink(came[1]).startswith(letters(word)), correction
    return True


def split_and_join(reading, chance):
    if not (passage := _passage(reading, chance)):
        return False
    line, word = chance.choice(list(_words_of(passage))[3:])
    place = reading.address(line.id, word)
    after = corrected(reading, {**place, "action": "split"}, {**place, "action": "join"})
    assert leaves(after, marks=True) == leaves(reading, marks=True), place
    return True


def join(reading, chance):
    text = [p for p in reading.kept if not p.group]
    pairs = [
        (one, other)
        for one, other in pairwise(text)
        if one.role is other.role is Role.BODY and one.shape == other.shape == "prose"
    ]
    if not pairs:
        return False
    correction = {**reading.address(chance.choice(pairs)[1].lines[0].id), "action": "join"}
    gone, came = difference(reading, corrected(reading, correction))
    assert (len(gone), len(came), _ink(gone)) == (2, 1, _ink(came)), correction
    return True


def make_heading(reading, chance):
    if not (passage := _passage(reading, chance, (Role.BODY, Role.SIDEBAR), 3)):
        return False
    correction = {
        **reading.address(chance.choice(passage.lines[:-1]).id),
        "action": "role",
        "role": "heading",
    }
    gone, came = difference(reading, corrected(reading, correction))
    assert len(gone) == 1 < len(came) < 4, correction
    assert _ink(gone) in _ink(came), correction
    return True


def drop(reading, chance):
    if not (passage := _passage(reading, chance, lines=3)):
        return False
    line = chance.choice(passage.lines[1:])
    # A note that loses its marker may go elsewhere.
    if any(span.style & MARKER for span in line.spans):
        return False
    correction = {**reading.address(line.id), "action": "drop"}
    gone, came = difference(reading, corrected(reading, correction))
    assert len(gone) == len(came) == 1, correction
    own = "".join(span.text for span in line.spans if not span.style & ANCHOR)
    assert Counter(_ink(gone)) == Counter(_ink(came) + letters(own)), correction
    return True


def drop_and_keep(reading, chance):
    if not (passage := _passage(reading, chance, lines=3)):
        return False
    place = reading.address(chance.choice(passage.lines).id)
    after = corrected(reading, {**place, "action": "drop"}, {**place, "action": "keep"})
    assert leaves(after, marks=True) == leaves(reading, marks=True), place
    return True


TRIALS = (reword, italicise, split, split_and_join, join, make_heading, drop, drop_and_keep)


def resolves(reading, finding):
    """Whether the finding's own correction takes it away from that line."""
    after = corrected(reading, *yaml.safe_load(finding.correction))
    # A long address may have a second break, which then moves up into this line.
    same = (other for other in findings(after) if (other.code, other.line) == (finding.code, finding.line))
    return not any(other.code != "join-guessed" or other.text == finding.text for other in same)
