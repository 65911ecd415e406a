"""A whole book as one PDF, or a folder of chapters, in; a volume with a manifest out."""

import re
import shutil
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import yaml

from sgb import files
from sgb.build.pool import cores
from sgb.catalog import MANIFEST, Manifest, bare_chapter, load_volume, parse_isbn, schema
from sgb.errors import InputError
from sgb.pdf.extract.file import check_file
from sgb.pdf.propose.imprint import Imprint, imprint_of
from sgb.pdf.propose.sections import Proposal, propose
from sgb.pdf.store import analysis_of, folder_for

_PROPOSED = """\
# All this is proposed: check it against the book. `pdf_pages` counts the PDF's pages from 1, and
# `pages` are the printed ones. `name` is the edition's file name, which readers will cite.
"""
_VOLUME = """\
format: 1
# title:
# doi:
# license: https://creativecommons.org/licenses/by/4.0/
# language:
"""


def start_volume(pdf: Path, volumes: Path) -> tuple[Path, int]:
    """Write the manifest, beside a copy of the PDF. Returns it, and the number of chapters."""
    at_home = pdf.absolute().parent.parent.resolve() == volumes.resolve()
    folder = pdf.parent if at_home else volumes / (slug(pdf.stem) or "book")
    manifest, copy = folder / MANIFEST, folder / bare_chapter(pdf, pdf.parent).pdf
    if manifest.exists():
        raise InputError(manifest, "exists already; delete it to have the chapters proposed again")
    check_file(pdf)
    checksum = files.sha256(pdf)
    analysis = analysis_of(pdf, checksum, None, folder=folder_for(folder), jobs=cores())
    imprint = imprint_of(analysis)
    proposals = propose(analysis, imprint.language)
    if not copy.exists():
        with files.replacing(copy) as scratch:
            shutil.copyfile(pdf, scratch)
    elif files.sha256(copy) != checksum:
        raise InputError(copy, f"exists already, and is not the same as {pdf}")
    files.write({manifest: manifest_text(pdf.name, checksum, imprint, proposals).encode()})
    return manifest, len(proposals)


def manifest_text(pdf: str, checksum: str, imprint: Imprint, proposals: Sequence[Proposal]) -> str:
    first = proposals[0]
    title = first.title if first.kind == "front-matter" or not proposals[1:] else ""
    book = {"title": title, **imprint._asdict(), "isbn": _first_valid(imprint.isbns), "isbns": None}
    chapters = []
    for number, proposal in enumerate(proposals, 1):
        in_front = proposal is first and first.kind == "front-matter"
        chapters.append(
            {
                "name": f"{number:02}-{'front-matter' if in_front else slug(proposal.title)}".rstrip("-"),
                "title": proposal.title or ("Front matter" if in_front else Path(pdf).stem),
                "kind": proposal.kind,
                "authors": proposal.authors,
                "doi": proposal.doi if proposal.doi.casefold() != imprint.doi.casefold() else "",
                "pdf": pdf,
                "pdf_pages": f"{proposal.first}-{proposal.last}",
                "pages": proposal.printed and "{}-{}".format(*proposal.printed),
                "sha256": checksum,
            }
        )
    known = {key: value for key, value in book.items() if value}
    blanks = "".join(
        line + "\n" for line in _VOLUME.splitlines() if line.lstrip("# ").partition(":")[0] not in known
    )
    return _PROPOSED + blanks + (_dumped(known) if known else "") + _entries(chapters)


def _first_valid(isbns: Sequence[str]) -> str:
    for isbn in isbns:
        with suppress(ValueError):
            return parse_isbn(isbn)
    return ""


def list_chapters(folder: Path) -> tuple[Path, int]:
    """Enter the folder's PDFs in its manifest, as they would be built. Returns it, and their number."""
    manifest, volume = folder / MANIFEST, load_volume(folder)
    if volume.listed:
        raise InputError(manifest, "lists its chapters already")
    if not volume.sources:
        raise InputError(folder, "no PDF in this folder")
    head = manifest.read_bytes().rstrip() + b"\n" if manifest.exists() else _VOLUME.encode()
    chapters = [{"pdf": source.chapter.pdf, "sha256": files.sha256(source.pdf)} for source in volume.sources]
    with files.replacing(manifest) as scratch:
        scratch.write_bytes(head + _entries(chapters).encode())
        try:
            schema.load(scratch, Manifest)
        except InputError:
            raise InputError(manifest, "chapters cannot be added at its end; enter them by hand") from None
    return manifest, len(chapters)


def _entries(chapters: Sequence[Mapping[str, object]]) -> str:
    given = [{key: value for key, value in chapter.items() if value} for chapter in chapters]
    return _dumped({"chapters": given})


def _dumped(content: Mapping[str, object]) -> str:
    return yaml.safe_dump(content, allow_unicode=True, sort_keys=False, width=1000)


def slug(title: str) -> str:
    """A few words of a title, fit for an address."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", title.casefold()))
    words = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare)))
    return words if len(words) <= 50 else words[:51].rsplit("-", 1)[0]
