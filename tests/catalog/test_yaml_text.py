import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from sgb.catalog.yaml_text import UneditableError, YamlText, flow

FIX = {"page": "7", "text": "Zoll 𝔄", "action": "drop"}
LINE = '{page: "7", text: "Zoll 𝔄", action: "drop"}'
LIST = ("chapters", 0, "corrections")
COMMENTED = """\
# Über den Band 𝔅
title: Band   # vorläufig
chapters:
  - pdf: a.pdf
    authors:
      - Autorin A  # zuerst
      - Autor B  # danach

  # Das zweite Kapitel
  - pdf: b.pdf
"""


def changed(text, method, *arguments):
    edited = YamlText(text.encode())
    getattr(edited, method)(*arguments)
    return bytes(edited).decode()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (COMMENTED, COMMENTED.replace("danach\n", f"danach\n    corrections:\n      - {LINE}\n")),
        ("chapters:\n- pdf: a", f"chapters:\n- pdf: a\n  corrections:\n  - {LINE}"),
        ("chapters:\n  - {pdf: a} # x\n", f"chapters:\n  - {{pdf: a, corrections: [{LINE}]}} # x\n"),
        (
            "chapters:\n  -   pdf: a\n      title: >\n        T # t\n\n# x\n",
            f"chapters:\n  -   pdf: a\n      title: >\n        T # t\n"
            f"      corrections:\n        - {LINE}\n\n# x\n",
        ),
        (
            "chapters:\n - corrections:\n    - page: 1\n      text: a # x\n   pdf: a\n",
            f"chapters:\n - corrections:\n    - page: 1\n      text: a # x\n    - {LINE}\n   pdf: a\n",
        ),
        (
            "chapters:\n- corrections: [\n    {page: 1}, # x\n  ]\n",
            f"chapters:\n- corrections: [\n    {{page: 1}}, # x\n    {LINE},\n  ]\n",
        ),
    ],
)
def test_an_item_is_added_in_the_style_of_the_file(before, after):
    assert changed(before, "insert", LIST, None, FIX) == after


@pytest.mark.parametrize("empty", ["", " []", " ~", " null"])
def test_an_empty_list_takes_an_item_and_keeps_its_comment(empty):
    text = f"chapters:\n  - corrections:{empty}  # none yet\n    pdf: a\n"
    expected = f"chapters:\n  - corrections:  # none yet\n      - {LINE}\n    pdf: a\n"
    assert changed(text, "insert", LIST, None, FIX) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", [COMMENTED, json.dumps(yaml.safe_load(COMMENTED))])
def test_adding_and_removing_gives_the_same_bytes(text, encoding, line_end):
    content = text.replace("\n", line_end).encode(encoding)
    edited = YamlText(content)
    edited.insert(LIST, None, FIX)
    edited.insert(LIST, 0, {"page": "1"})
    assert yaml.safe_load(bytes(edited))["chapters"][0]["corrections"] == [{"page": "1"}, FIX]
    edited.remove((*LIST, 1))
    edited.remove((*LIST, 0))
    assert bytes(edited) == content


@pytest.mark.parametrize(
    ("before", "keys", "after"),
    [
        ("a:\n  - b: '#1' # x\n    # y\n    c: d\n  - e\n", ("a", 0), "a:\n  # x\n  # y\n  - e\n"),
        ("a: # x\n  - b # y\nc: d\n", ("a", 0), "# x\n# y\nc: d\n"),
        ("a:\n- b: c\n  d: e\n", ("a", 0, "b"), "a:\n- d: e\n"),
        ("a:\n- b: c # x\n  d: e\n", ("a", 0, "b"), "a:\n-  # x\n  d: e\n"),
        ("a: [b, c, d]\n", ("a", 1), "a: [b, d]\n"),
        ("a: [b, # x\n    c]\n", ("a", 1), "a: [b # x\n    ]\n"),
        ("a: b\n", ("c",), "a: b\n"),
    ],
)
def test_comments_outlive_what_is_removed(before, keys, after):
    assert changed(before, "remove", keys) == after


@pytest.mark.parametrize(
    ("keys", "value", "old", "new"),
    [
        (("title",), "Neu: ja", "Band   #", '"Neu: ja"   #'),
        (("chapters", 0, "title"), "T", "a.pdf\n", "a.pdf\n    title: T\n"),
        (("chapters", 1, "authors"), ["A", "B, C"], "b.pdf\n", 'b.pdf\n    authors: [A, "B, C"]\n'),
        (("chapters", 0, "authors"), ["Autorin A", "C", "Autor B"], "zuerst\n", "zuerst\n      - C\n"),
        (("chapters", 0, "authors"), ["Autorin A"], "- Autor B  # danach", "# danach"),
    ],
)
def test_a_value_is_set_in_its_place(keys, value, old, new):
    assert changed(COMMENTED, "put", keys, value, ["pdf", "title", "authors"]) == COMMENTED.replace(old, new)


@pytest.mark.parametrize("text", ["", "# only a comment", "---\n# nothing\n"])
def test_an_empty_file_gets_its_first_key(text):
    edited = changed(text, "insert", ("chapters",), None, {"pdf": "a.pdf", "name": "a"}, True)
    assert edited.startswith(text)
    assert edited.endswith("chapters:\n  - pdf: a.pdf\n    name: a\n")


def test_a_change_that_an_alias_would_spread_is_refused():
    content = b"chapters:\n  - corrections: &same\n      - {page: 1}\n  - corrections: *same\n"
    edited = YamlText(content)
    with pytest.raises(UneditableError):
        edited.insert(LIST, None, FIX)
    assert bytes(edited) == content


@settings(derandomize=True, max_examples=150)
@given(st.text() | st.text("a #:,'\"\\-\n\x85\u2028") | st.sampled_from(["null", "~", "007", "a:/"]))
def test_any_text_is_read_back_as_it_was_typed(text):
    assert "\n" not in flow(text)
    for start in ("a: b\n", "{a: b}"):
        assert yaml.load(changed(start, "put", ("a",), text), yaml.CBaseLoader) == {"a": text}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a: 1\nz: 2\n", 'a: 1\nnames:\n  "Li, A.": x\nz: 2\n'),
        ("names:  # later\n", 'names:  # later\n  "Li, A.": x\n'),
        ("names:\n    Wu: y  # sure\n", 'names:\n    Wu: y  # sure\n    "Li, A.": x\n'),
        ("{a: 1}", '{a: 1, names: {"Li, A.": "x"}}'),
    ],
)
def test_a_mapping_gains_a_name_or_is_begun_with_it(text, expected):
    assert changed(text, "put_within", ["names"], "Li, A.", "x", ["a", "names", "z"]) == expected
