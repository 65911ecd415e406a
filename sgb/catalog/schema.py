"""Reads the YAML that people write (manifests, profiles) into validated records."""

import re
from collections.abc import Hashable
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from sgb.errors import InputError

SIZE_LIMIT = 10_000_000
NESTING_LIMIT = 20


class Record(BaseModel):
    """Unknown keys are refused: a misspelt one would otherwise be ignored in silence."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


R = TypeVar("R", bound=Record)


def known_format(version: int) -> int:
    if version != 1:
        raise ValueError(f"format {version} is not known to this release of sgb; upgrade it")
    return version


class _Loader(yaml.CBaseLoader):
    """Reads each value as text, so `1.10`, `007` and `no` stay as typed until a field says what they are."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        mapping = super().construct_mapping(node, deep)
        seen = set()
        for key, value in node.value:
            if key.value in seen:
                raise yaml.MarkedYAMLError(
                    problem=f"'{key.value}' is given twice", problem_mark=key.start_mark
                )
            seen.add(key.value)
            if node.flow_style and value.value == "" and not value.style:
                # In {by: red, white} the comma ends the text, and the rest would vanish as an empty key.
                problem = f"'{key.value}' has no value; a text with a comma in it needs quotation marks"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            if value.value in ("", "~", "null") and not value.style:
                del mapping[key.value]
        return mapping


def load(path: Path, record: type[R]) -> R:
    return parse(content_of(path), record, path)


def content_of(path: Path) -> bytes:
    try:
        if path.stat().st_size > SIZE_LIMIT:
            raise InputError(path, f"larger than {SIZE_LIMIT // 1_000_000} MB")
        return path.read_bytes()
    except OSError as error:
        raise InputError(path, error.strerror or str(error)) from None


def parse(content: bytes, record: type[R], path: Path) -> R:
    """The record that a file with this content holds. `path` is for the messages."""
    try:
        _refuse_no_break_spaces(content)
        _refuse_deep_nesting(content)
        return validate(yaml.load(content, _Loader) or {}, record, path)
    except yaml.reader.ReaderError as error:
        raise InputError(path, f"not UTF-8 text ({error.reason}); save it as UTF-8") from None
    except yaml.MarkedYAMLError as error:
        raise InputError(path, _syntax(error)) from None


def validate(data: object, record: type[R], source: Path | str) -> R:
    try:
        return record.model_validate(data)
    except ValidationError as error:
        raise InputError(source, "; ".join(map(_problem, error.errors()[:5]))) from None


def _refuse_no_break_spaces(content: bytes) -> None:
    # Text copied from a web page has them. YAML takes them for letters, and then fails somewhere else.
    if found := re.search(rb"^ *(?:- *)?(?:[a-z0-9_]+:)?\xc2\xa0", content, re.M):
        line = content.count(b"\n", 0, found.start()) + 1
        raise yaml.MarkedYAMLError(problem=f"line {line}: a no-break space stands where a plain one must")


def _refuse_deep_nesting(content: bytes) -> None:
    # The parser's events come without recursion; building the tree would overflow the stack.
    depth = 0
    for event in yaml.parse(content, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > NESTING_LIMIT:
            raise yaml.MarkedYAMLError(problem=f"nested more than {NESTING_LIMIT} deep")


def _syntax(error: yaml.MarkedYAMLError) -> str:
    problem = error.problem or "not YAML"
    if "mapping values are not allowed" in problem:
        problem = "a text with ': ' in it needs quotation marks, or the line is indented wrongly"
    elif "cannot start any token" in problem:
        problem = "indent with spaces, not tabs, and put a text that starts with a sign in quotation marks"
    return f"line {error.problem_mark.line + 1}: {problem}" if error.problem_mark else problem


def _problem(error: ErrorDetails) -> str:
    # People count entries from 1.
    place = " > ".join(f"entry {part + 1}" if isinstance(part, int) else part for part in error["loc"])
    plain = {
        "extra_forbidden": "unknown key",
        "missing": "is missing",
        "model_type": "expected 'key: value' lines",
    }
    message = plain.get(error["type"], error["msg"].removeprefix("Value error, "))
    return f"{place}: {message}" if place else message
