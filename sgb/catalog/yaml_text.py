"""Changes YAML that people have written, and leaves every other character as it is.

A library that loads and dumps would indent the whole file anew, and move or lose comments. So the parser only
says where each value stands, and the text is cut there. Each change is read back before it counts.
"""

import codecs
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import yaml
from yaml import CollectionNode, MappingNode, Node, ScalarNode, SequenceNode

Value: TypeAlias = str | int | Sequence["Value"] | Mapping[str, "Value"]
# The keys and indexes that lead from the top of the file to a value.
Keys: TypeAlias = Sequence[str | int]

_ENCODINGS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
# JSON writes these as they are. YAML takes them for line ends, or refuses them.
_ESCAPED = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_PLAIN = re.compile(r"(?!null$)\w(?:[\w .()/'’–-]|:(?=/))*(?<! )")
_EMPTY = ("", "~", "null")


class UneditableError(Exception):
    """The text is written in a way that cannot be changed safely, such as with an alias."""

    ADVICE = "this change cannot be made safely; write the entry out, without '&', '*' or '|'"


def flow(value: Value) -> str:
    """The value on one line, with each text in quotation marks."""
    if isinstance(value, str | int):
        return _ESCAPED.sub(lambda sign: f"\\u{ord(sign[0]):04x}", json.dumps(value, ensure_ascii=False))
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_spelled(key)}: {flow(each)}" for key, each in value.items()) + "}"
    return "[" + ", ".join(map(flow, value)) + "]"


def _spelled(value: Value) -> str:
    """Like `flow`, but a text that needs no quotation marks gets none, unless it is part of a mapping."""
    if isinstance(value, str):
        return value if _PLAIN.fullmatch(value) else flow(value)
    return "[" + ", ".join(map(_spelled, value)) + "]" if isinstance(value, Sequence) else flow(value)


class YamlText:
    """A file's content, which must be valid YAML with a mapping at its top, or be empty."""

    def __init__(self, content: bytes) -> None:
        self._encoding = _ENCODINGS.get(content[:2], "utf-8")
        text = content.decode(self._encoding)
        self._mark = "\ufeff" * text.startswith("\ufeff")
        self._line_end = found[0] if (found := re.search("\r\n?", text)) else "\n"
        self._read(re.sub("\r\n?", "\n", text.removeprefix("\ufeff")))

    def __bytes__(self) -> bytes:
        return (self._mark + self._text.replace("\n", self._line_end)).encode(self._encoding)

    def put(self, keys: Keys, value: Value, order: Sequence[str] = ()) -> None:
        """Give a key this value. A new key goes before those that follow it in `order`."""
        present = self._find(keys)
        if isinstance(present, SequenceNode) and isinstance(value, list | tuple):
            # Item by item, so that a comment stays with its item.
            for index, item in enumerate(value):
                there = _data(self._find(keys))
                if there[index : index + 1] != [item]:
                    self.insert(keys, index, item, as_block=False)
                    if there[index:] and there[index] not in value[index:]:
                        self.remove([*keys, index + 1])
            while len(_data(self._find(keys))) > len(value):
                self.remove([*keys, len(value)])
            return
        expected = self._expecting(keys, value)
        self._settle(self._with_key(keys, f" {_spelled(value)}", order), expected)

    def put_within(self, keys: Keys, name: str, value: Value, order: Sequence[str] = ()) -> None:
        """Give `name` this value in the mapping at `keys`. That is made, in its `order`, if there is none."""
        parent = self._find(keys[:-1])
        if isinstance(self._find(keys), MappingNode):
            self.put([*keys, name], value)
        elif _is_flow(parent):
            self.put(keys, {name: value}, order)
        else:
            indent = " " * ((parent.start_mark.column if isinstance(parent, MappingNode) else 0) + 2)
            text = self._with_key(keys, "", order, below=f"{indent}{_spelled(name)}: {_spelled(value)}")
            self._settle(text, self._expecting(keys, {name: value}))

    def insert(
        self, keys: Keys, index: int | None, item: Value, as_block: bool = False, order: Sequence[str] = ()
    ) -> None:
        """Put an item into a list, or at its end. With `as_block`, each of its keys gets a line."""
        items, parent = self._find(keys), self._find(keys[:-1])
        present = _data(items) if isinstance(items, SequenceNode) else []
        index = len(present) if index is None else min(index, len(present))
        expected = self._expecting(keys, [*present[:index], item, *present[index:]])
        if isinstance(items, SequenceNode) and (present or _is_flow(parent)):
            column = self._column(self._start(items, 0)) if present else 0
            entry = _spelled(item) if items.flow_style else _item(item, column, as_block)
            text = self._with_entry(items, index, entry)
        elif _is_flow(parent):
            text = self._with_key(keys, f" {_spelled([item])}", order)
        else:
            column = (
                parent.start_mark.column if isinstance(parent, MappingNode) else 0
            ) + self._dash_indent()
            text = self._with_key(keys, "", order, below=" " * column + _item(item, column, as_block))
        self._settle(text, expected)

    def remove(self, keys: Keys) -> None:
        """Take out a key or an item, and with the last item its list. Their comments stay."""
        parent = self._find(keys[:-1])
        if self._find(keys) is None or not isinstance(parent, CollectionNode):
            return
        if isinstance(parent, SequenceNode) and len(parent.value) == 1:
            self.remove(keys[:-1])
            return
        last = keys[-1]
        index = last if isinstance(last, int) else [key.value for key, _ in parent.value].index(last)
        self._settle(self._without_entry(parent, index), self._expecting(keys, None))

    def _read(self, text: str) -> None:
        self._root: Node | None = yaml.compose(text, yaml.CBaseLoader)
        self._text = text

    def _find(self, keys: Keys) -> Node | None:
        node = self._root
        for key in keys:
            if isinstance(node, MappingNode):
                node = next((value for name, value in node.value if name.value == key), None)
            else:
                node = node.value[key] if isinstance(node, SequenceNode) and isinstance(key, int) else None
        return node

    def _expecting(self, keys: Keys, value: Value | None) -> object:
        """What the whole file must say after the change."""
        whole = part = _data(self._root) or {}
        for key in keys[:-1]:
            part = part[key]
        if value is None:
            del part[keys[-1]]
        else:
            part[keys[-1]] = _data(yaml.compose(flow(value), yaml.CBaseLoader))
        return whole

    def _settle(self, text: str, expected: object) -> None:
        before = self._text
        try:
            self._read(text)
        except yaml.YAMLError:
            raise UneditableError from None
        if (_data(self._root) or {}) != expected:
            self._read(before)
            raise UneditableError

    def _with_key(self, keys: Keys, value: str, order: Sequence[str] = (), below: str = "") -> str:
        """The text in which `value` follows the key's colon, and the lines `below` follow its line."""
        text, parent, name = self._text, self._find(keys[:-1]), str(keys[-1])
        below = below and f"\n{below}"
        if not isinstance(parent, MappingNode):
            return text + "\n" * (text[-1:] not in ("", "\n")) + f"{name}:{value}{below}\n"
        names = [key.value for key, _ in parent.value]
        if name not in names:
            later = order[order.index(name) + 1 :] if name in order else ()
            # Never first, where it would come between a list's dash and its first key.
            index = next((n for n, other in enumerate(names) if n and other in later), len(names))
            return self._with_entry(parent, index, f"{_spelled(name)}:{value}{below}")
        key, old = parent.value[names.index(name)]
        start, end = text.index(":", key.end_mark.index) + 1, self._end(old)
        kept = "".join(f"  {comment}" for comment in self._comments(old, start, end))
        stop = self._end_of_line(end)
        return text[:start] + value + kept + text[end:stop] + below + text[stop:]

    def _with_entry(self, parent: CollectionNode, index: int, entry: str) -> str:
        text = self._text
        if not parent.value:
            return _spliced(text, parent.start_mark.index + 1, entry)
        first = self._start(parent, 0)
        new_line = "\n" + " " * self._column(first)
        if index == 0:
            return _spliced(text, first, entry + (", " if parent.flow_style else new_line))
        end = self._end(parent.value[index - 1])
        stop = self._end_of_line(end)
        if not parent.flow_style:
            return _spliced(text, stop, new_line + entry)
        # In brackets, but with a line for each entry.
        if self._starts_line(first) and (rest := re.fullmatch(r" *(,?) *(#.*)?", text[end:stop])):
            return (
                text[:end] + "," * (not rest[1]) + text[end:stop] + new_line + entry + rest[1] + text[stop:]
            )
        return _spliced(text, end, f", {entry}")

    def _without_entry(self, parent: CollectionNode, index: int) -> str:
        text, entries = self._text, parent.value
        start, end = self._start(parent, index), self._end(entries[index])
        indent = " " * self._column(start)
        if parent.flow_style and entries[index + 1 :]:
            end = self._start(parent, index + 1)
        elif parent.flow_style:
            start = self._end(entries[index - 1]) if index else start
        elif self._starts_line(start):
            end = self._end_of_line(end)
            kept = "".join(f"{indent}{comment}\n" for comment in self._comments(parent, start, end))
            return text[: start - len(indent)] + kept + text[end + 1 :]
        elif entries[index + 1 :]:
            end = self._start(parent, index + 1)
        kept = "".join(f" {comment}\n{indent}" for comment in self._comments(parent, start, end))
        return text[:start] + kept + text[end:]

    def _start(self, parent: CollectionNode, index: int) -> int:
        """Where an entry starts: at its key, its dash, or else its value."""
        entry = parent.value[index]
        start: int = (entry[0] if isinstance(parent, MappingNode) else entry).start_mark.index
        if isinstance(parent, MappingNode) or parent.flow_style:
            return start
        while start > 0 and not (self._text[start] == "-" and self._starts_line(start)):
            start -= 1
        return start

    def _end(self, entry: Node | tuple[Node, Node]) -> int:
        """Where an entry's last value ends. The parser would count in the comments that follow a block."""
        node = entry[1] if isinstance(entry, tuple) else entry
        if isinstance(node, CollectionNode) and not node.flow_style:
            return self._end(node.value[-1])
        start: int = node.start_mark.index
        return start + len(self._text[start : node.end_mark.index].rstrip())

    def _comments(self, node: Node, start: int, end: int) -> list[str]:
        """The comments in a stretch of text, in which all values belong to `node`."""
        between = []
        for scalar in _scalars(node):
            if start <= scalar.start_mark.index < end:
                between.append(self._text[start : scalar.start_mark.index])
                start = scalar.end_mark.index
        return re.findall("#.*", "".join([*between, self._text[start:end]]))

    def _dash_indent(self) -> int:
        """By how much this file indents a list below its key."""
        found = re.search(r"^( *)\w+: *(?:#.*)?\n(?: *(?:#.*)?\n)*( *)- ", self._text, re.M)
        return len(found[2]) - len(found[1]) if found else 2

    def _column(self, place: int) -> int:
        return place - self._text.rfind("\n", 0, place) - 1

    def _starts_line(self, place: int) -> bool:
        return not self._text[place - self._column(place) : place].strip()

    def _end_of_line(self, place: int) -> int:
        return found if (found := self._text.find("\n", place)) >= 0 else len(self._text)


def _item(item: Value, column: int, as_block: bool) -> str:
    if as_block and isinstance(item, Mapping):
        return "- " + f"\n{' ' * column}  ".join(f"{key}: {_spelled(value)}" for key, value in item.items())
    return f"- {_spelled(item)}"


def _spliced(text: str, place: int, new: str) -> str:
    return text[:place] + new + text[place:]


def _is_flow(node: Node | None) -> bool:
    return isinstance(node, CollectionNode) and bool(node.flow_style)


def _scalars(node: Node) -> Iterator[ScalarNode]:
    if isinstance(node, ScalarNode):
        yield node
        return
    for entry in node.value:
        for part in entry if isinstance(entry, tuple) else (entry,):
            yield from _scalars(part)


def _data(node: Node | None) -> Any:
    """What a node says, as a copy in which an alias shares nothing with its anchor."""
    if isinstance(node, MappingNode):
        return {key.value: _data(value) for key, value in node.value}
    if isinstance(node, SequenceNode):
        return [_data(item) for item in node.value]
    if isinstance(node, ScalarNode) and (node.style or node.value not in _EMPTY):
        return node.value
    return None
