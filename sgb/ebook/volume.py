"""Takes a volume's manifest and its editions in `output/`. Returns the whole book in the document model."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from sgb import model
from sgb.catalog import MANIFEST, Source, Volume, metadata
from sgb.ebook.editions import read_edition
from sgb.errors import InputError
from sgb.qa.check import damage
from sgb.qa.stored import Report, read_report, report_of


def edition_of(source: Source, output: Path) -> Path:
    return output / source.folder.name / f"{source.chapter.stem}.html"


def read_book(volume: Volume, output: Path, warn: Callable[[str], None]) -> model.Book:
    """Raises an InputError if an edition is missing, or is not as the build wrote it."""
    manifest = volume.manifest
    if not volume.sources:
        raise InputError(volume.folder / MANIFEST, "lists no chapters yet")
    sections = tuple(
        _section(source, _document(edition_of(source, output), warn)) for source in volume.sources
    )
    if not manifest.title:
        warn(f"{volume.folder / MANIFEST}: gives no title, so the book is called '{volume.name}'")
    about = metadata.of_book(manifest)
    about = replace(
        about, title=about.title or volume.name, language=about.language or _main_language(sections)
    )
    return model.Book(about, sections, manifest.specimen)


def load_edition(html: Path) -> tuple[model.Document, Report]:
    """Raises an InputError if the edition is missing, or is not as the build wrote it."""
    if not (html.is_file() and report_of(html).is_file()):
        raise InputError(html, "this edition or its QA report is missing; run 'snakemake' first")
    content, report = html.read_bytes(), read_report(report_of(html).read_bytes(), report_of(html))
    for finding in damage(html, content, report):
        raise InputError(html, f"fails the check ({finding.code}: {finding.text}); run 'sgb-html check'")
    return read_edition(content, html, first_release=report.checksums is None), report


def _document(html: Path, warn: Callable[[str], None]) -> model.Document:
    document, report = load_edition(html)
    if errors := sorted({finding.code for finding in report.findings if finding.severity == "error"}):
        warn(f"{html}: its QA report has an error ({', '.join(errors)}); mend it before you publish")
    return document


def _section(source: Source, document: model.Document) -> model.Section:
    chapter = source.chapter
    about = model.Metadata(
        title=document.title,
        contributors=metadata.contributors(document.authors, "author", source.volume.orcids),
        doi=chapter.doi or "",
        license=chapter.license or source.volume.license or "",
        language=document.language,
    )
    return model.Section(chapter.stem, chapter.kind or "chapter", about, document)


def _main_language(sections: Sequence[model.Section]) -> str:
    languages = Counter(section.metadata.language for section in sections if section.metadata.language)
    return max(languages, key=languages.__getitem__, default="")
