"""The values that a manifest may hold, such as DOIs, ISBNs and ranges of pages, as people type them."""

import re
import unicodedata
from pathlib import PurePosixPath
from typing import Annotated, NamedTuple
from urllib.parse import unquote

from pydantic import AfterValidator, BeforeValidator


def parse_doi(text: str) -> str:
    """The bare DOI, also from one that was pasted as an address."""
    typed = unquote(text.strip()) if "doi.org/" in text.lower() else text.strip()
    found = re.fullmatch(r"(?:doi:?\s*|(?:https?://)?(?:dx\.|www\.)?doi\.org/)?(10\.\d+/\S+)", typed, re.I)
    if not found:
        raise ValueError(f"'{text}' is not a DOI such as 10.21255/sgb-01-406352")
    return found[1]


class PageRange(NamedTuple):
    first: int
    last: int


def _page_range(value: object) -> object:
    if not isinstance(value, str):
        return value
    found = re.fullmatch(r"\s*(?:S\.|pp?\.)?\s*(\d+)\s*(?:[-‐‑–—−]+\s*(\d+))?\s*", value)
    if not found:
        raise ValueError(f"'{value}' is not a range of pages such as 17-26")
    return int(found[1]), int(found[2] or found[1])


def _ascending(pages: PageRange) -> PageRange:
    if not 0 <= pages.first <= pages.last:
        raise ValueError(f"'{pages.first}-{pages.last}' is not a range of pages such as 17-26")
    return pages


def _printable(text: str) -> str:
    # No HTML page can hold these.
    if found := re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", text):
        raise ValueError(f"{text!r} holds the control character {found[0]!r}")
    return text


def inside(path: str) -> str:
    posix = PurePosixPath(_printable(path).replace("\\", "/"))
    if posix.is_absolute() or ".." in posix.parts or ":" in path[:2] or not posix.name:
        raise ValueError(f"'{path}' must name a file inside the volume's folder")
    return str(posix)


def matching(pattern: str, what: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text.strip()):
            raise ValueError(f"'{text}' is not {what}")
        return text.strip()

    return AfterValidator(check)


def parse_isbn(text: str) -> str:
    """The ISBN as it is typed, without its name. Its check digit must be right."""
    typed = re.sub(r"[‐‑–−]", "-", re.sub(r"(?i)^\s*ISBN(-?1[03])?:?", "", text)).strip().upper()
    signs = re.sub(r"[\s-]", "", typed)
    if re.fullmatch(r"[0-9]{13}", signs):
        valid = sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(signs)) % 10 == 0
    elif valid := bool(re.fullmatch(r"[0-9]{9}[0-9X]", signs)):
        valid = sum("0123456789X".index(sign) * (10 - place) for place, sign in enumerate(signs)) % 11 == 0
    if not valid:
        raise ValueError(f"'{text}' is not an ISBN such as 978-3-16-148410-0; is a digit mistyped?")
    return typed


def parse_orcid(text: str) -> str:
    """The bare ORCID, also from one that was pasted as an address."""
    found = re.fullmatch(r"(?:(?:https?://)?(?:\w+\.)?orcid\.org/)?((?:\d{4}-){3}\d{3}[\dX])/?", text.strip())
    if not found:
        raise ValueError(f"'{text}' is not an ORCID such as 0000-0002-1825-0097")
    return found[1]


Text = Annotated[str, AfterValidator(lambda text: unicodedata.normalize("NFC", _printable(text.strip())))]
Names = Annotated[tuple[Text, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]
Doi = Annotated[str, AfterValidator(parse_doi)]
Pages = Annotated[PageRange, BeforeValidator(_page_range), AfterValidator(_ascending)]
Address = Annotated[str, matching(r"https?://\S+", "an address that starts with https://")]
Language = Annotated[
    str,
    matching(r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*", "a language code such as de or pt-BR"),
    AfterValidator(lambda code: re.sub(r"^\w+", lambda language: language[0].lower(), code)),
]
Checksum = Annotated[str, matching(r"[0-9a-fA-F]{64}", "a SHA-256 checksum"), AfterValidator(str.lower)]
Name = Annotated[Text, matching(r"[^./\\][^/\\]*", "a file name without a folder")]
