"""A chapter between its PDF and its files: it has been read, but is not yet linked within its volume.

`finish` takes a draft and its setting, and returns the edition's files. It needs no PDF.
"""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct, msgpack

from sgb import enrich, files, model
from sgb.catalog import Source, metadata
from sgb.files import Format
from sgb.findings import Finding
from sgb.linking.setting import EXPORTS, Setting, export_name
from sgb.model.stored import to_json
from sgb.qa.checksums import with_checksums
from sgb.qa.report import with_findings
from sgb.writers.html import Imprint, Neighbour, write_html


class Draft(Struct, frozen=True):
    document: model.Document
    # By their names within the output folder.
    pictures: dict[str, bytes]
    findings: Sequence[Finding]
    # The QA report, as far as the PDF alone decides it.
    report: str
    # Of the PDF.
    sha256: str
    first_page: str
    last_page: str


class Finished(Struct, frozen=True):
    # By their names within the output folder.
    files: dict[str, bytes]
    findings: list[Finding]
    document: model.Document


# A stored draft has both fields. Each step decodes only the one that it needs.
class _Surveyed(Struct):
    facts: enrich.Facts


class _Read(Struct):
    draft: Draft


def store(draft: Draft, path: Path) -> None:
    """Only the code that wrote the file may read it. A build's receipts see to that."""
    files.write({path: msgpack.encode({"facts": enrich.survey(draft.document), "draft": draft})})


def load(path: Path) -> Draft:
    return msgpack.decode(path.read_bytes(), type=_Read).draft


def load_facts(path: Path) -> enrich.Facts:
    return msgpack.decode(path.read_bytes(), type=_Surveyed).facts


def finish(source: Source, draft: Draft, setting: Setting, format: Format = "html") -> Finished:
    stem, links = source.chapter.stem, setting.links
    document = enrich.apply(draft.document, links)
    written = {
        **draft.pictures,
        f"{stem}.{format}": _text(source, document, _imprint(source, draft, setting), format),
    }
    report = with_findings(draft.report, [finding.record() for finding in links.findings])
    written[f"{stem}.qa.json"] = with_checksums(report, written).encode()
    return Finished(written, [*draft.findings, *links.findings], document)


def write(source: Source, written: dict[str, bytes], out: Path) -> None:
    """Writes an edition's files, and deletes the pictures that it no longer has."""
    files.write({out / name: content for name, content in written.items()})
    for picture in sorted((out / f"{source.chapter.stem}.figures").glob("figure-*.jpg")):
        if picture.relative_to(out).as_posix() not in written:
            picture.unlink()


def _text(source: Source, document: model.Document, imprint: Imprint, format: Format) -> bytes:
    if format == "md":
        # Only now, since most runs do not need it and each worker would pay for the import.
        from sgb.writers.markdown import write_markdown

        return write_markdown(document).encode()
    if format == "json":
        chapter = source.chapter
        section = model.Section(chapter.stem, chapter.kind or "chapter", imprint.metadata(document), document)
        return to_json(model.Book(imprint.book, (section,), imprint.specimen))
    return write_html(document, imprint).encode()


def _imprint(source: Source, draft: Draft, setting: Setting) -> Imprint:
    chapter, volume, on_site = source.chapter, source.volume, bool(source.siblings)
    previous, following = (
        Neighbour(quote(f"{neighbour.stem}.html"), neighbour.title) if neighbour else None
        for neighbour in (setting.previous, setting.next)
    )
    exports = [Neighbour(quote(export_name(chapter.stem, ending)), name) for ending, name in EXPORTS.items()]
    return Imprint(
        doi=chapter.doi,
        license=chapter.license or volume.license,
        first_page=draft.first_page,
        last_page=draft.last_page,
        orcids=volume.orcids,
        book=metadata.of_book(volume),
        specimen=volume.specimen,
        index="index.html" if on_site else None,
        home="../index.html" if on_site else None,
        previous=previous,
        next=following,
        exports=exports if on_site else (),
        cited=setting.links.cited,
    )
