"""Gives each picture of a book its file in the EPUB."""

from collections.abc import Callable
from typing import NamedTuple

_SIGNATURES = {b"\xff\xd8\xff": "image/jpeg", b"\x89PNG\r\n\x1a\n": "image/png"}
_ENDINGS = {"image/jpeg": "jpg", "image/png": "png"}


class Picture(NamedTuple):
    content: bytes
    media_type: str


def media_type(content: bytes) -> str:
    """The type of a JPEG or PNG file by its first bytes, since its name may lie. Empty for anything else."""
    return next((kind for signature, kind in _SIGNATURES.items() if content.startswith(signature)), "")


class Pictures:
    def __init__(self, load: Callable[[str], Picture], cover: Picture | None) -> None:
        self._load = load
        self._names: dict[str, str] = {}
        self.files: dict[str, Picture] = {}
        # The cover's file, if there is one.
        self.cover = self._add("cover", cover) if cover else ""

    def file_of(self, src: str) -> str:
        if src not in self._names:
            self._names[src] = self._add(f"picture-{len(self._names) + 1:03}", self._load(src))
        return self._names[src]

    def _add(self, stem: str, picture: Picture) -> str:
        name = f"pictures/{stem}.{_ENDINGS[picture.media_type]}"
        self.files[name] = picture
        return name
