"""Turns a MathML element into TeX. Signs that TeX has no name for stay as they are."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from sgb.epub import tex_symbols as tex
from sgb.epub.markup import Element, collapse, raw_text

_TEX_ENCODINGS = ("application/x-tex", "application/x-latex", "tex", "latex")
_ATOM = re.compile(r"[^\\{}]|\\[A-Za-z]+ ?(?:\{\w+\})?|\d+")
_TEXT_SIGNS = re.compile(r"([\\{}$%&#_^~<*|`\[\]])")
_EMS = {"em": 1.0, "ex": 0.5, "pt": 0.1, "px": 0.06}


def to_tex(math: Element) -> str:
    for annotation in math.iter("{*}annotation"):
        if annotation.get("encoding", "").lower() in _TEX_ENCODINGS and (
            source := raw_text(annotation).strip()
        ):
            # The formula will stand on one line, where a comment would swallow the rest.
            return re.sub(r"(?<!\\)%.*", "", source).strip()
    return _trim(_row(math)) or _text(math.get("alttext", ""))


def _trim(text: str) -> str:
    """Without the spacing at its ends, which only served the layout."""
    text = text.lstrip()
    while text.endswith(ends := ("\\quad ", "\\qquad ", "\\,", "\\ ")) and not text.endswith("\\\\ "):
        text = text[: -len(next(end for end in ends if text.endswith(end)))]
    return text.rstrip()


def _convert(element: Element) -> str:
    return _rule(str(element.tag))(element)


@lru_cache(256)
def _rule(tag: str) -> Callable[[Element], str]:
    return _RULES.get(tag.rpartition("}")[2].rpartition(":")[2], _unknown)


def _row(element: Element) -> str:
    if not len(element):
        return _signs(element.text or "")
    return "".join(map(_convert, element))


def _unknown(element: Element) -> str:
    """Content MathML has no layout to follow, so it is spelled out as functions."""
    name = str(element.tag).rpartition("}")[2]
    if name == "apply" and len(element):
        operator, *operands = map(_convert, element)
        return f"{operator}({', '.join(operands)})"
    return _row(element) or rf"\operatorname{{{_signs(name)}}}"


def _arguments(element: Element, count: int) -> list[str]:
    parts = [_convert(child) for child in element]
    return [*parts[: count - 1], "".join(parts[count - 1 :]), *[""] * count][:count]


@lru_cache(4096)
def _signs(text: str) -> str:
    return "".join(tex.SIGNS[sign] if sign in tex.SIGNS else _letter(sign) for sign in text.strip())


def _letter(sign: str) -> str:
    base = unicodedata.normalize("NFKC", sign)
    if base != sign and len(base) == 1:
        name = unicodedata.name(sign, "").lower().replace("bold italic", "bold-italic")
        for variant in ("bold-italic", *tex.VARIANTS):
            if variant in name:
                return f"{tex.VARIANTS[variant]}{{{_signs(base)}}}"
        if "italic" in name:
            return _signs(base)
    return sign


def _token(element: Element) -> str:
    text = raw_text(element)
    return _identifier(text, element.get("mathvariant", ""))


@lru_cache(4096)
def _identifier(text: str, variant: str) -> str:
    text = text.strip()
    if text in tex.FUNCTIONS:
        return f"\\{text} "
    if variant in tex.VARIANTS:
        return f"{tex.VARIANTS[variant]}{{{_signs(text)}}}"
    upright = text.isascii() and text.isalpha() and (len(text) > 1 or variant == "normal")
    return rf"\mathrm{{{text}}}" if upright else _signs(text)


def _text(text: str) -> str:
    if not text.strip():
        return "\\ " if text else ""
    # Renderers disagree on escapes inside \text, so special signs are set outside it.
    pieces = _TEXT_SIGNS.split(collapse(text))
    return "".join(_signs(p) if i % 2 else rf"\text{{{p}}}" for i, p in enumerate(pieces) if p)


@lru_cache(256)
def _space(width: str) -> str:
    match = re.fullmatch(r"(\d*\.?\d+)(em|ex|pt|px)", width)
    ems = float(match[1]) * _EMS[match[2]] if match else 0.2 if width.endswith("space") else 0
    return (
        "\\qquad " if ems >= 2 else "\\quad " if ems >= 1 else "\\ " if ems >= 0.3 else "\\," if ems else ""
    )


def _base(text: str) -> str:
    return text if _ATOM.fullmatch(text) else f"{{{text}}}"


def _scripts(signs: str) -> Callable[[Element], str]:
    def rule(element: Element) -> str:
        base, *scripts = _arguments(element, len(signs) + 1)
        return _base(base) + "".join(f"{s}{{{_trim(text)}}}" for s, text in zip(signs, scripts, strict=True))

    return rule


def _limits(signs: str) -> Callable[[Element], str]:
    def rule(element: Element) -> str:
        base, *limits = _arguments(element, len(signs) + 1)
        large = base.strip() in tex.LARGE_OPERATORS
        for sign, limit, source in zip(signs, limits, element[1:], strict=False):
            accents, command = (tex.OVER, r"\overset") if sign == "^" else (tex.UNDER, r"\underset")
            if large:
                base = f"{base.strip()}{sign}{{{limit}}}"
            elif accent := accents.get(raw_text(source).strip()):
                base = f"{accent.strip()}{{{base}}}"
            else:
                base = f"{command}{{{limit}}}{{{base}}}"
        return base

    return rule


def _multiscripts(element: Element) -> str:
    sides: list[list[str]] = [[]]
    for child in element:
        if str(child.tag).endswith("mprescripts"):
            sides.append([])
        else:
            sides[-1].append(_convert(child))
    base, *after = sides[0] or [""]

    def scripts(texts: list[str]) -> str:
        return "".join(
            ("" if i % 2 else "{}") + (f"{'_^'[i % 2]}{{{t}}}" if t else "") for i, t in enumerate(texts)
        )

    return "".join(map(scripts, sides[1:])) + _base(base) + scripts(after).removeprefix("{}")


def _fraction(element: Element) -> str:
    above, below = _arguments(element, 2)
    if re.fullmatch(r"0+(\.0+)?[a-z]*", element.get("linethickness", "")):
        return rf"{{{above} \atop {below}}}"
    return rf"\frac{{{above}}}{{{below}}}"


def _root(element: Element) -> str:
    radicand, index = _arguments(element, 2)
    return rf"\sqrt[{index}]{{{radicand}}}"


def _fenced(element: Element) -> str:
    separators = "".join(element.get("separators", ",").split())
    parts = [_convert(child) for child in element]
    if separators:
        parts[:-1] = [p + _signs(separators[min(i, len(separators) - 1)]) for i, p in enumerate(parts[:-1])]
    inner = "".join(parts)
    left, right = element.get("open", "(").strip(), element.get("close", ")").strip()
    tall = any(command in inner for command in (r"\begin", r"\frac", r"\sum", r"\atop"))
    if tall and {left, right} - {""} <= tex.FENCES:
        return rf"\left{_signs(left) or '.'}{inner}\right{_signs(right) or '.'}"
    return _signs(left) + inner + _signs(right)


def _bracketed_row(element: Element) -> str:
    """A row whose brackets must grow with the table between them."""
    text = _row(element)
    if r"\begin" in text and len(element) > 1 and str(element[0].tag).endswith("mo"):
        left, right = raw_text(element[0]).strip(), raw_text(element[-1]).strip()
        closed = str(element[-1].tag).endswith("mo") and right in tex.FENCES
        if left in tex.FENCES and len(element) == 2 + closed:
            inner = text.removesuffix(_signs(right)) if closed else text
            return rf"\left{inner}\right{_signs(right) if closed else '.'}"
    return text


def _table(element: Element) -> str:
    rows = [[_trim(_convert(cell)) for cell in row] or [_row(row)] for row in element]
    for row in rows:
        while row and not row[-1]:
            row.pop()
    first = element[0][0] if len(element) and len(element[0]) else element
    alignment = first.get("columnalign") or element.get("columnalign", "")
    # Equations set on their relation signs have a first column that is flush right.
    name = "aligned" if alignment.startswith("right") else "matrix"
    # After a line's end, TeX would take a bracket for the start of a length.
    lines = [("{}" if row[0].startswith("[") else "") + " & ".join(row) for row in rows if row]
    return rf"\begin{{{name}}}" + r" \\ ".join(lines) + rf"\end{{{name}}}"


def _enclosed(element: Element) -> str:
    text = _row(element)
    for notation in element.get("notation", "").split():
        text = f"{tex.ENCLOSURES.get(notation, '')}{{{text}}}"
    return text


def _styled(element: Element) -> str:
    command = tex.VARIANTS.get(element.get("mathvariant", ""))
    return f"{command}{{{_row(element)}}}" if command else _row(element)


def _first(element: Element) -> str:
    return _convert(element[0]) if len(element) else _row(element)


_RULES: dict[str, Callable[[Element], str]] = {
    **dict.fromkeys(("mi", "mo", "mn", "ci", "cn", "csymbol"), _token),
    **dict.fromkeys(("math", "mtd", "mtr", "mpadded", "merror"), _row),
    **dict.fromkeys(("semantics", "maction"), _first),
    **dict.fromkeys(("annotation", "annotation-xml", "none", "maligngroup", "malignmark"), lambda _: ""),
    "mrow": _bracketed_row,
    "mtext": lambda element: _text(raw_text(element)),
    "ms": lambda element: _text(f'"{raw_text(element)}"'),
    "mspace": lambda element: _space(element.get("width", "")),
    "mglyph": lambda element: _text(element.get("alt", "")),
    "msub": _scripts("_"),
    "msup": _scripts("^"),
    "msubsup": _scripts("_^"),
    "munder": _limits("_"),
    "mover": _limits("^"),
    "munderover": _limits("_^"),
    "mmultiscripts": _multiscripts,
    "mfrac": _fraction,
    "msqrt": lambda element: rf"\sqrt{{{_row(element)}}}",
    "mroot": _root,
    "mphantom": lambda element: rf"\phantom{{{_row(element)}}}",
    "mfenced": _fenced,
    "mtable": _table,
    "menclose": _enclosed,
    "mstyle": _styled,
}
