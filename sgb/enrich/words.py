"""The forms in which names and headwords are compared, and the ids that are made of them."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

DASH = "[-‐‑‒–—−]"
_NOT_A_LETTER = re.compile(r"[\W_]+")


@lru_cache(maxsize=1 << 14)
def folded(text: str) -> str:
    """Letters and digits alone, in lower case and without accents."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKD", text).casefold())


class Ids:
    """Gives out ids made of words. They outlast a correction elsewhere, so that people can cite them."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._given: Counter[str] = Counter()

    def new(self, *words: str) -> str:
        parts = (folded(word).encode("ascii", "ignore").decode() for word in words)
        name = "-".join((self._prefix, *filter(None, parts)))
        self._given[name] += 1
        return name if self._given[name] == 1 else f"{name}--{self._given[name]}"
