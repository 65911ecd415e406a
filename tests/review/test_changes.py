import random

import pytest

from sgb import model as m
from sgb.qa.reading import parse, passages_of
from sgb.review.changes import compare
from sgb.writers.html import Imprint, write_html
from tests.sample_edition import em, marker, note, p

FIRST, SECOND, THIRD = "Der Zoll stand am Ufer.", "Der Rhein stieg im Mai sehr hoch.", "Dann kam das Eis."
FIGURE = m.Figure((), ("Die Fähre",))


def passages(*parts):
    blocks = [p(part) if isinstance(part, str) else part for part in parts if not isinstance(part, m.Note)]
    notes = tuple(part for part in parts if isinstance(part, m.Note))
    document = m.Document("T", (p(m.PageMark("7")), *blocks), notes, language="de")
    return passages_of(parse(write_html(document, Imprint()).encode()))


def told(old, new):
    changes = compare(passages(*old), passages(*new))
    return [f"{change.place}: {change.what}: {'|'.join(change[3:]).rstrip('|')}" for change in changes]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ([FIRST, SECOND], [FIRST, SECOND], []),
        (
            [p("a b c d e f g ", m.PageMark("8"), "h ge-gründet i")],
            [p("a b c d e f g ", m.PageMark("8"), "h gegründet i")],
            ["p. 8: words changed: c d e f g h|ge-gründet|gegründet|i"],
        ),
        ([FIRST], ["Der Zoll stand."], ["p. 7: words changed: Der Zoll|stand am Ufer.|stand."]),
        (["a b"], ["a\u2009b"], ["p. 7: words changed: |a b|a⟨U+2009⟩b"]),
        (["a b c d"], ["a b", "c d"], ["p. 7: paragraph split: a b||¶|c d"]),
        (["a b", "c d"], ["a b c d"], ["p. 7: paragraph joined to the one before: a b|¶||c d"]),
        (
            ["a ge-", "hen d"],
            ["a gehen d"],
            ["p. 7: paragraph joined to the one before: a|ge- ¶ hen|gehen|d"],
        ),
        (["a b c d", FIGURE], ["a b", FIGURE, "c d"], ["p. 7: paragraph split: a b||¶|c d"]),
        (
            ["a b", FIGURE, "c d"],
            ["a b c d", FIGURE],
            ["p. 7: paragraph joined to the one before: a b|¶||c d"],
        ),
        (
            ["a b c d", FIGURE],
            ["a b", FIGURE, "x y"],
            ["p. 7: words removed: a b|c d", "p. 7: paragraph added: ||x y"],
        ),
        ([FIRST, SECOND], [SECOND], [f"p. 7: paragraph removed: |{FIRST}"]),
        ([], [FIRST, "x"], [f"p. 7: paragraph added: ||{FIRST}", "p. 7: paragraph added: ||x"]),
        (
            [FIRST, SECOND],
            [SECOND.replace("hoch", "weit")],
            [
                f"p. 7: paragraph removed: |{FIRST}",
                "p. 7: words changed: Der Rhein stieg im Mai sehr|hoch.|weit.",
            ],
        ),
        ([FIRST], [m.Heading(2, (FIRST,))], [f"p. 7: role changed from paragraph to heading: {FIRST}"]),
        (["x"], [m.Aside((p("x"),))], ["p. 7: role changed from paragraph to sidebar paragraph: x"]),
        (
            ["Titel a b"],
            [m.Heading(3, ("Titel",)), "a b"],
            ["p. 7: role changed from paragraph to subheading: Titel", "p. 7: paragraph split: Titel||¶|a b"],
        ),
        (
            [FIRST, SECOND, THIRD],
            [SECOND, THIRD, FIRST],
            [f"p. 7: paragraph moved in the reading order: {FIRST}"],
        ),
        (["a b c."], [p("a ", em("b c"), ".")], ["p. 7: formatting changed from plain to italic: b c."]),
        (
            [p("a ", m.Link("x.html", ("9",)))],
            [p("a ", m.Link("y.html", ("9",)))],
            ["p. 7: formatting changed from link x.html to link y.html: 9"],
        ),
        (
            [p("a ", m.PageMark("8"), "b c"), "d"],
            [p("a b ", m.PageMark("8"), "c"), "d"],
            ["p. 7: printed page changed from 8 to 7: b"],
        ),
        (
            [p(m.PageMark("8"), "a"), "b"],
            [p(m.PageMark("9"), "a"), "b"],
            ["p. 9: printed page changed from 8 to 9: a"],
        ),
        (
            [p("a.", marker(1)), note(1, "Ebd. 3.")],
            ["a."],
            ["p. 7: words changed: |a.[note 1] ¶ Ebd. 3.|a."],
        ),
        (["a", note(1, "Ebd. 3.")], ["a", note(1, "Ebd. 8.")], ["p. 7, note 1: words changed: Ebd.|3.|8."]),
        (["a", note(1, "x")], ["a", note(1, "x"), note(2, "y")], ["p. 7, note 2: note added: ||y"]),
        (["a", note(1, "x")], ["a", note(2, "x")], ["p. 7, note 2: note changed from 1 to 2: x"]),
    ],
)
def test_a_change_is_named_as_an_editor_would(old, new, expected):
    assert told(old, new) == expected


def test_every_difference_is_told():
    """Few words, so that they repeat and the alignment has every chance to go wrong."""
    chance = random.Random(1)

    def block():
        words = [f"{word} " for word in chance.choices("abc", k=chance.randint(1, 5))]
        content = [em(word) if chance.random() < 0.1 else word for word in words]
        return p(*content, ".", kind=chance.choice(["body", "body", "lead"]))

    for _ in range(500):
        old = [block() for _ in range(chance.randint(0, 4))]
        new = old.copy()
        for _ in range(chance.randint(1, 2)):
            place = chance.randint(0, len(new))
            new[place : place + chance.randint(0, 1)] = chance.choice([[], [block()], old[:1]])
        assert bool(told(old, new)) == (old != new), (old, new)
