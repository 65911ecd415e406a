"""Finds the links of a page that lead nowhere: within it, to the files beside it, and to its pictures."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from sgb.findings import Finding
from sgb.qa.reading import Element, parse

_IDS = etree.XPath("//@id", smart_strings=False)
# Two queries, because libxml2 takes quadratic time for a union.
_ADDRESSES = [etree.XPath(query, smart_strings=False) for query in ("//@href", "//@src")]
_REMOTE = re.compile(r"(https?:)?//|(mailto|ftp|data):", re.I)


class Links:
    """Remembers the ids of each page, since a register points into the same chapters thousands of times."""

    def __init__(self) -> None:
        self._ids: dict[Path, set[str]] = {}

    def check(self, page: Path, root: Element) -> Iterator[Finding]:
        ids: Counter[str] = Counter(_IDS(root))
        self._ids[page] = set(ids)
        for name in (name for name, count in ids.items() if count > 1):
            hint = "Two places have this id, so a link may lead to the wrong one. Build the page again."
            yield Finding("duplicate-id", "error", "", name, hint)
        wanted: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for address in (address for query in _ADDRESSES for address in query(root)):
            if not _REMOTE.match(address):
                file, _, fragment = address.partition("#")
                wanted[file][unquote(fragment)] = address
        for file, addresses in wanted.items():
            target = page.parent / unquote(file) if file else page
            # A link from the root of the disk is dead for every reader. `Path.is_file` fails on a long name.
            exists = not file.startswith("/") and os.path.isfile(target)  # noqa: PTH113
            for fragment, address in addresses.items():
                if not exists:
                    yield _dead(address, "There is no such file.")
                elif fragment and fragment not in self._ids_of(target):
                    yield _dead(address, "There is no such place in that page.")

    def _ids_of(self, page: Path) -> set[str]:
        if page not in self._ids:
            self._ids[page] = set(_IDS(parse(page.read_bytes())))
        return self._ids[page]


def _dead(address: str, cause: str) -> Finding:
    return Finding("dead-link", "error", "", address, f"{cause} Build the whole volume again.")
