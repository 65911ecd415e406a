"""What the editors say of their books: the manifests, with their corrections."""

from sgb.catalog.fields import PageRange, parse_doi, parse_isbn
from sgb.catalog.manifest import Chapter, Manifest
from sgb.catalog.volumes import (
    MANIFEST,
    Source,
    Volume,
    bare_chapter,
    folders_in,
    load,
    load_volume,
    on_disk,
    pdfs_in,
    volume_of,
)

__all__ = [
    "MANIFEST",
    "Chapter",
    "Manifest",
    "PageRange",
    "Source",
    "Volume",
    "bare_chapter",
    "folders_in",
    "load",
    "load_volume",
    "on_disk",
    "parse_doi",
    "parse_isbn",
    "pdfs_in",
    "volume_of",
]
