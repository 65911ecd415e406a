"""Spelling in Markdown: text, code, TeX and addresses, written so that a parser gives them back unchanged."""

import re
import string
import unicodedata

_SPECIAL = re.compile(r"[\\`*\[\]<$~&_]")
_ENTITY = re.compile(r"&#?\w+;")
# What opens a heading, quote, list, rule, table or definition when it stands first on a line.
_BLOCK_OPENER = re.compile(r"\d{1,9}(?=[.)](?:\s|$))|(?=[>|:]|#+(?:\s|$)|\+(?:\s|$)|[-=](?:[-=:|\s]|$))")
_BACKTICKS = re.compile("`+")
_UNSAFE_IN_ADDRESS = re.compile(r"[\x00-\x20()<>\\|\"`$]")
_UNSAFE_IN_TEX = re.compile(r"\\.|<|\](?=[(\[:])|\[(?=\^)|[*|`$]")
_SAFE_TEX = {
    "<": r"\lt ",
    "*": r"\ast ",
    "|": r"\vert ",
    r"\|": r"\Vert ",
    "`": r"\grave{}",
    "$": r"\$",
    "]": "] ",
    "[": "[{}",
}


def escape(text: str) -> str:
    """Escape what could be read as inline markup, and no more, since people also read the source."""
    return _SPECIAL.sub(_escaped, text)


def _escaped(match: re.Match[str]) -> str:
    sign, text, at = match[0], match.string, match.start()
    if sign == "_":
        harmless = text[at - 1 : at].isalnum() and text[at + 1 : at + 2].isalnum()
    elif sign == "&":
        harmless = not _ENTITY.match(text, at)
    else:
        harmless = sign == "<" and text[at + 1 : at + 2] == " "
    return sign if harmless else "\\" + sign


def escape_line(line: str) -> str:
    """Keep a finished line of inline Markdown from opening a block."""
    opener = _BLOCK_OPENER.match(line)
    return f"{opener[0]}\\{line[opener.end() :]}" if opener else line


def _fence(text: str, shortest: int) -> str:
    longest = max(map(len, _BACKTICKS.findall(text))) if "`" in text else 0
    return "`" * max(shortest, longest + 1)


def code_span(text: str) -> str:
    if "`" not in text:
        return f"`{text}`"
    fence = _fence(text, 1)
    return f"{fence} {text} {fence}"


def code_block(text: str, language: str) -> str:
    fence = _fence(text, 3)
    return f"{fence}{language}\n{text}\n{fence}"


def formula(tex: str) -> str:
    """The same TeX on one line, without the signs that a parser takes for a tag, a link or a cell's end."""
    return _UNSAFE_IN_TEX.sub(lambda sign: _SAFE_TEX.get(sign[0], sign[0]), " ".join(tex.split())).rstrip()


def address(url: str) -> str:
    encoded = _UNSAFE_IN_ADDRESS.sub(lambda sign: f"%{ord(sign[0]):02X}", url)
    return _ENTITY.sub(lambda entity: "&amp;" + entity[0][1:], encoded)


def flanks(inside: str, outside: str) -> bool:
    """Whether asterisks between these two characters count as emphasis in every version of CommonMark."""
    if outside == "*":
        return False
    if inside.isalnum() or outside in ("", " ", "\n"):
        return True
    return outside in string.punctuation or unicodedata.category(outside)[0] == "P"


def indent(text: str, first: str, rest: str) -> str:
    """Put a prefix before each line. Empty lines get no trailing space."""
    head, *lines = text.split("\n")
    blank = rest.rstrip()
    return "\n".join([first + head if head else first.rstrip(), *(rest + s if s else blank for s in lines)])
