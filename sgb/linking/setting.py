"""Takes the facts of a volume's chapters. Returns each one's setting: all that it takes from the others."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from sgb import enrich
from sgb.enrich import Facts, Links
from sgb.errors import InputError
from sgb.model import Anchor
from sgb.model.nodes import nodes

# The formats in which the site offers a reference, by the endings of their files.
EXPORTS = {"bib": "BibTeX", "ris": "RIS"}
EXPORT_FOLDER = "cite"


class Adjacent(NamedTuple):
    stem: str
    title: str


class Setting(Struct, frozen=True):
    links: Links
    previous: Adjacent | None = None
    next: Adjacent | None = None


def export_name(stem: str, ending: str) -> str:
    """The file with a chapter's reference, within its volume's output folder."""
    return f"{EXPORT_FOLDER}/{stem}.{ending}"


def settings(chapters: Mapping[str, Facts], on_site: bool) -> dict[str, Setting]:
    """`chapters` are in the book's order. Only an edition `on_site` names its neighbours."""
    row = [
        None,
        *(Adjacent(stem, facts.title) if on_site else None for stem, facts in chapters.items()),
        None,
    ]
    links = enrich.resolve(chapters)
    return {stem: Setting(links[stem], row[place], row[place + 2]) for place, stem in enumerate(chapters)}


def settings_among_editions(
    siblings: Sequence[str], read: Mapping[str, Facts], folder: Path
) -> dict[str, Setting]:
    """The settings of the chapters that were `read`. Their siblings count as their editions in `folder` are.

    A chapter without an edition is left out, so that no link to it is dead.
    """
    found = ((stem, read.get(stem) or _facts_of(folder / f"{stem}.html")) for stem in siblings)
    chapters = {stem: facts for stem, facts in found if facts} | dict(read)
    return {stem: setting for stem, setting in settings(chapters, bool(siblings)).items() if stem in read}


def _facts_of(edition: Path) -> Facts | None:
    try:
        return _read_back(edition.read_bytes())
    except (OSError, InputError):
        return None


# Each chapter of a volume may ask for all the others.
@lru_cache(maxsize=64)
def _read_back(edition: bytes) -> Facts:
    # Only now, since a build that has all its PDFs does not need it.
    from sgb.ebook.editions import read_edition

    document = read_edition(edition, "the edition")
    facts, anchors = (
        enrich.survey(document),
        {node.id for node in nodes(document) if isinstance(node, Anchor)},
    )
    # In an edition of an earlier release, the entries have no ids to link to.
    return replace(facts, entries=tuple(entry for entry in facts.entries if entry.id in anchors))
