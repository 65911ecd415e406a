"""Names the changes between two versions of an edition's text, as an editor would."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from rapidfuzz.distance import Indel

from sgb.qa.reading import Passage
from sgb.review.words import BREAK, Edit, Styles, Words, edits

_CONTEXT = 6
_UNSEEN = re.compile("[\xa0\xad\u2000-\u200f\u202f\u2060\ufeff]")
_ROLES = {
    "p": "paragraph",
    "h2": "heading",
    "h3": "subheading",
    "h4": "minor heading",
    "li": "list entry",
    "cell": "table cell",
    "loose": "text outside a paragraph",
}
_STYLES = {"em": "italic", "strong": "bold", "sup": "raised", "sub": "lowered"}


class Change(NamedTuple):
    # What it is counted as.
    topic: str
    what: str
    place: str = ""
    # The words around those that went and came.
    before: str = ""
    old: str = ""
    new: str = ""
    after: str = ""


class _Stretch(NamedTuple):
    """Passages that are compared word by word."""

    old: list[Passage]
    new: list[Passage]


def place_of(page: str, note: str = "") -> str:
    return ", ".join(filter(None, (page and f"p. {page}", note and f"note {note}")))


def compare(old: Sequence[Passage], new: Sequence[Passage]) -> list[Change]:
    """Passages are paired by their text. Only what remains is compared word by word."""
    was, now = ([_text(passage) for passage in passages] for passages in (old, new))
    steps = Indel.opcodes(was, now).as_list()
    went = [index for verb, start, end, _, _ in steps if verb != "equal" for index in range(start, end)]
    came = [index for verb, _, _, first, last in steps if verb != "equal" for index in range(first, last)]
    origins = _moves({index: was[index] for index in went}, {index: now[index] for index in came})
    moved = set(origins.values())
    found: list[Change | _Stretch] = []
    last = _Stretch([], [])
    for equal, group in groupby(steps, lambda step: step[0] == "equal"):
        run = list(group)
        left, right = range(run[0][1], run[-1][2]), range(run[0][3], run[-1][4])
        if equal:
            pairs = [(old[i], new[j]) for i, j in zip(left, right, strict=True)]
        else:
            pairs = [(old[origins[j]], new[j]) for j in right if j in origins]
            found += (_move(*pair) for pair in pairs)
            rest = _Stretch(
                [old[i] for i in left if i not in moved], [new[j] for j in right if j not in origins]
            )
            if _goes_on(last, rest):
                last.old.extend(rest.old)
                last.new.extend(rest.new)
            elif rest.old or rest.new:
                found.append(last := rest)
        found += (_Stretch([first], [second]) for first, second in pairs if first != second)
    changes: list[Change] = []
    for each in found:
        changes += [each] if isinstance(each, Change) else _differences(Words(each.old), Words(each.new))
    return _once_a_page(changes)


def _goes_on(first: _Stretch, second: _Stretch) -> bool:
    """Whether text has passed from one stretch to the next, as in a split with a figure in between."""
    if not (first.old and first.new) or len(second.old) == len(second.new):
        return False
    one, two = (
        [" ".join(map(_text, passages)).split() for passages in stretch] for stretch in (first, second)
    )
    lost, gained = len(one[0]) - len(one[1]), len(two[1]) - len(two[0])
    saved = Indel.distance(*one) + Indel.distance(*two) - Indel.distance(one[0] + two[0], one[1] + two[1])
    # A word that has passed counts twice when the two are compared apart. Half of that is no chance.
    return lost * gained > 0 and saved > min(abs(lost), abs(gained))


def _text(passage: Passage) -> str:
    return "".join([run.text for run in passage.runs])


def _moves(went: dict[int, str], came: dict[int, str]) -> dict[int, int]:
    """For each passage that came, the one with the same text that went elsewhere."""
    free = {text: index for index, text in went.items()}
    return {index: free.pop(text) for index, text in came.items() if text in free}


def _move(old: Passage, new: Passage) -> Change:
    place = place_of(new.runs[0].page, new.note)
    opening = Words([new]).quote(1, 1 + 2 * _CONTEXT)
    return Change(_topic(new.kind), f"{_role(old.kind)} moved in the reading order", place, opening)


def _role(kind: str) -> str:
    name = kind.removeprefix("aside ")
    return ("sidebar " if name != kind else "") + _ROLES.get(name, name)


def _topic(kind: str) -> str:
    return "notes" if kind == "note" else "blocks"


def _differences(old: Words, new: Words) -> Iterator[Change]:
    i = j = 0
    for edit in edits(old.texts, new.texts):
        yield from _settings(old, new, slice(i, edit.start), slice(j, edit.first))
        yield from _wording(old, new, edit)
        i, j = edit.end, edit.last
    yield from _settings(old, new, slice(i, None), slice(j, None))


def _wording(old: Words, new: Words, edit: Edit) -> Iterator[Change]:
    start, end, first, last = edit
    went, came = old.texts[start:end], new.texts[first:last]
    words, begin, stop = (new, first, last) if came else (old, start, end)
    whole = words.texts[begin] == BREAK and words.texts[stop : stop + 1] in ([], [BREAK])
    if whole and not (went and came):
        starts = [index for index in range(begin, stop) if words.texts[index] == BREAK]
        for index, following in zip(starts, [*starts[1:], stop], strict=True):
            kind, text = words.kinds[index], words.quote(index + 1, following)
            change = Change(
                _topic(kind), f"{_role(kind)} {'added' if came else 'removed'}", _at(words, index)
            )
            yield change._replace(new=text) if came else change._replace(old=text)
        return
    breaks = came.count(BREAK) - went.count(BREAK)
    # A split or a join may mend a hyphen on its way, but it leaves the letters alone.
    if breaks and _letters(went) == _letters(came):
        kind = words.kinds[begin]
        topic, what = _topic(kind), f"{_role(kind)} {'split' if breaks > 0 else 'joined to the one before'}"
    else:
        topic = "notes" if words.notes[begin] else "words"
        what = "words " + ("changed" if went and came else "added" if came else "removed")
    texts = [old.quote(start, end), new.quote(first, last)]
    if Counter(_UNSEEN.findall(texts[0])) != Counter(_UNSEEN.findall(texts[1])):
        texts = [_UNSEEN.sub(lambda sign: f"⟨U+{ord(sign[0]):04X}⟩", text) for text in texts]
    before = new.quote(first - _CONTEXT, first).removeprefix("¶").lstrip()
    yield Change(topic, what, _at(words, begin), before, texts[0], texts[1], new.quote(last, last + _CONTEXT))


def _letters(words: list[str]) -> str:
    return "".join(filter(str.isalnum, "".join(words)))


def _at(words: Words, index: int) -> str:
    return place_of(words.pages[index], words.notes[index])


def _style(parts: Styles) -> str:
    names = dict.fromkeys(_STYLES.get(name, name) for _, style in parts for name in style)
    return " and ".join(names) or "plain"


def _settings(old: Words, new: Words, left: slice, right: slice) -> Iterator[Change]:
    """What has changed about words that are the same."""
    traits: list[tuple[str, str, list[Any], list[Any], Callable[[Any], str]]] = [
        ("blocks", "role", old.kinds, new.kinds, _role),
        ("notes", "note", old.notes, new.notes, lambda note: note or "none"),
        ("pages", "printed page", old.pages, new.pages, lambda page: page or "none"),
        ("formatting", "formatting", old.styles, new.styles, _style),
    ]
    for topic, trait, was, now, name in traits:
        if was[left] == now[right]:
            continue
        index = right.start
        pairs = zip(was[left], now[right], strict=True)
        for names, group in groupby((name(a), name(b)) if a != b else None for a, b in pairs):
            length = len(list(group))
            if names and (text := new.quote(index, index + min(length, 2 * _CONTEXT)).strip("¶ ")):
                what = f"{trait} changed" + (" from {} to {}".format(*names) if len(set(names)) > 1 else "")
                yield Change(topic, what, _at(new, index), text)
            index += length


def _once_a_page(changes: list[Change]) -> list[Change]:
    """A page with another number is one change, however many passages stand on it."""
    firsts = {change.what: change for change in reversed(changes) if change.topic == "pages"}
    return [change for change in changes if change.topic != "pages" or firsts[change.what] is change]
