"""Takes a folder of editions. Returns what a person must still supply to make each volume accessible."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from sgb import catalog, model
from sgb.catalog.corrections import as_yaml
from sgb.ebook.volume import load_edition
from sgb.errors import InputError
from sgb.findings import Finding
from sgb.model.nodes import nodes
from sgb.qa.check import editions_in

# By volume, and then by file.
Needs = dict[str, dict[str, list[Finding]]]

_DESCRIBE = (
    "Say in 'by' what the picture shows, and put the line under the chapter's 'corrections:'. "
    "For a mere ornament, use 'action: decorative' without 'by'."
)
_CAPTION_SHOWN = 60


def list_needs(folder: Path, volumes: Path) -> Needs:
    """Each folder of editions is a volume. Its manifest is read too, where `volumes` has one of its name."""
    needs: Needs = {}
    for parent, editions in groupby(sorted(editions_in(folder), key=_by_folder), lambda html: html.parent):
        name = parent.resolve().name
        files = {html.name: _of_edition(html) for html in editions}
        if (volumes / name).is_dir():
            files = {catalog.MANIFEST: list(_of_manifest(catalog.load_volume(volumes / name))), **files}
        needs[name if parent == folder else parent.relative_to(folder).as_posix()] = files
    return needs


def _by_folder(html: Path) -> tuple[Path, str]:
    return html.parent, html.name


def _need(code: str, text: str, hint: str) -> Finding:
    return Finding(code, "warning", "", text, hint)


def _of_manifest(volume: catalog.Volume) -> Iterator[Finding]:
    if not volume.manifest.title:
        yield _need("book-title-missing", "the book has no title", "Give 'title' in the manifest.")
    if not volume.manifest.isbn:
        hint = "Give the printed book's 'isbn' in the manifest."
        yield _need("isbn-missing", "readers cannot tell which printed edition the page numbers follow", hint)


def _of_edition(html: Path) -> list[Finding]:
    try:
        document, report = load_edition(html)
    except InputError as error:
        return [Finding("unreadable-file", "error", "", error.cause, "Build the edition again.")]
    needs = []
    if not document.language:
        hint = "Give 'language' in the manifest, for the book or for this chapter."
        needs.append(_need("language-missing", "a screen reader cannot tell how to pronounce the text", hint))
    if any(finding.code == "title-missing" for finding in report.findings):
        hint = "Give the chapter's 'title' in the manifest."
        needs.append(_need("title-missing", "the contents name this chapter by its file", hint))
    return [*needs, *_undescribed(document, report.picture_pages)]


def _undescribed(document: model.Document, pages: Mapping[str, str]) -> Iterator[Finding]:
    captions: dict[str, str] = {}
    for node in nodes(document):
        if isinstance(node, model.Figure):
            caption = model.plain(node.caption)[:_CAPTION_SHOWN].strip()
            captions |= {image.src: caption for image in node.images}
        elif isinstance(node, model.Image) and not (node.alt or node.decorative):
            file = PurePosixPath(unquote(node.src)).name
            text = ": ".join(filter(None, (file, captions.get(node.src))))
            if page := pages.get(file):
                correction = as_yaml(page=page, text=file, action="describe", by="")
                yield Finding("description-missing", "warning", page, text, _DESCRIBE, correction)
            else:
                yield _need(
                    "description-missing", text, "Build the edition again, to learn the picture's page."
                )
