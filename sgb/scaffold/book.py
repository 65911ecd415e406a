"""A whole book as one PDF in, a volume out whose manifest proposes its chapters."""

import re
import shutil
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import yaml

from sgb import files
from sgb.catalog import MANIFEST, bare_chapter
from sgb.errors import InputError
from sgb.pdf.chapters import Proposal, propose

_PREAMBLE = """\
# These chapters are proposed: check them against the book. `pdf_pages` counts the PDF's pages from 1, and
# `pages` are the printed ones. `name` is the edition's file name, which readers will cite.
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
    proposals = propose(pdf)
    checksum = files.sha256(pdf)
    if not copy.exists():
        with files.replacing(copy) as scratch:
            shutil.copyfile(pdf, scratch)
    elif files.sha256(copy) != checksum:
        raise InputError(copy, f"exists already, and is not the same as {pdf}")
    files.write({manifest: manifest_text(pdf.name, checksum, proposals).encode()})
    return manifest, len(proposals)


def manifest_text(pdf: str, checksum: str, proposals: Sequence[Proposal]) -> str:
    chapters = [
        {
            "name": f"{number:02}-{slug(proposal.title)}".rstrip("-"),
            "title": proposal.title,
            "pdf": pdf,
            "pdf_pages": f"{proposal.first}-{proposal.last}",
            "pages": proposal.printed and "{}-{}".format(*proposal.printed),
            "sha256": checksum,
        }
        for number, proposal in enumerate(proposals, 1)
    ]
    given = [{key: value for key, value in chapter.items() if value} for chapter in chapters]
    return _PREAMBLE + yaml.safe_dump({"chapters": given}, allow_unicode=True, sort_keys=False, width=1000)


def slug(title: str) -> str:
    """A few words of a title, fit for an address."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", title.casefold()))
    words = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare)))
    return words if len(words) <= 50 else words[:51].rsplit("-", 1)[0]
