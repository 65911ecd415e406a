"""Takes a manifest. Returns what it says of its book, as the document model has it."""

from collections.abc import Iterable, Mapping
from typing import Literal

from sgb.catalog import Manifest
from sgb.model import Contributor, Metadata


def contributors(
    names: Iterable[str], role: Literal["author", "editor"], orcids: Mapping[str, str]
) -> tuple[Contributor, ...]:
    return tuple(Contributor(name, role, orcids.get(name, "")) for name in names)


def of_book(manifest: Manifest) -> Metadata:
    return Metadata(
        title=manifest.title or "",
        contributors=(
            *contributors(manifest.authors, "author", manifest.orcids),
            *contributors(manifest.editors, "editor", manifest.orcids),
        ),
        doi=manifest.doi or "",
        isbn=manifest.isbn or "",
        license=manifest.license or "",
        language=manifest.language or "",
        publisher=manifest.publisher or "",
        place=manifest.place or "",
        year=manifest.year or "",
        series=manifest.series or "",
        volume=manifest.number or "",
    )
