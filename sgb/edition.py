"""One chapter's PDF in, its edition and QA report out."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from sgb import files, model
from sgb.catalog import Sibling, Source
from sgb.errors import InputError
from sgb.findings import Finding
from sgb.pdf import profile as profiles
from sgb.pdf import reader, textlayer
from sgb.pdf.amend import CorrectionError
from sgb.pdf.doubts import gaps_in
from sgb.pdf.page import ANCHOR, Page, letters
from sgb.qa import report
from sgb.qa.leaves import Leaf, leaves_of
from sgb.roles import Role
from sgb.writers.html import Imprint, Neighbour, write_html

Format = Literal["html", "md"]


@dataclass(frozen=True, slots=True)
class Edition:
    # By their names within the output folder.
    files: dict[str, bytes]
    findings: list[Finding]
    sha256: str
    document: model.Document
    pages: list[Page]


def build(source: Source, out: Path, format: Format = "html") -> Edition:
    edition = make(source, format)
    files.write({out / name: content for name, content in edition.files.items()})
    for picture in sorted((out / f"{source.chapter.stem}.figures").glob("figure-*.jpg")):
        if picture.relative_to(out).as_posix() not in edition.files:
            picture.unlink()
    return edition


def make(source: Source, format: Format = "html", built_in: bool = True) -> Edition:
    """With `built_in` off, a profile is inferred even where the built-in one fits."""
    chapter, stem = source.chapter, source.chapter.stem
    profile = profiles.load(source.profile) if source.profile else None
    with textlayer.opened(source.pdf) as layer:
        sha256 = files.sha256(source.pdf)
        if chapter.sha256 not in (None, sha256):
            raise InputError(source.pdf, f"is not the file that the manifest pins; its sha256 is {sha256}")
        pages = layer.pages(chapter.pdf_pages)
        if profile is None and built_in and profiles.built_in().fits(pages):
            profile = profiles.built_in()
        if profile is None or profile.illustrations == "keep":
            layer.add_graphics(pages)
        try:
            reading = reader.read(pages, profile, _brief(source, layer.title))
        except CorrectionError as error:
            raise InputError(source.pdf, str(error)) from None
        leaves = leaves_of(reading.document)
        if not leaves:
            raise InputError(source.pdf, "nothing of its text would be kept; the profile does not fit it")
        pictures = {
            f"{stem}.figures/{found.file.rpartition('/')[2]}": layer.picture(
                pages[found.page].number, found.box
            )
            for found in reading.pictures
        }

    findings = [
        *reading.findings,
        *_lost_text(pages, reading.document, leaves),
        *_against_manifest(source, reading.document, pages),
    ]
    if profile is None:
        hint = "No profile was given, so the roles were learnt from the pages. 'sgb-html profile' writes them out to edit."
        findings.append(Finding("profile-inferred", "info", "", "the type system was inferred", hint))
    document = _with_manifest(source, reading.document)
    if document.front != reading.document.front:
        leaves = leaves_of(document)
    accounts = _accounts(pages)
    words = report.count_words(accounts, [document.title, *document.authors, *(leaf.text for leaf in leaves)])
    findings = _accept(source, [*findings, *report.judge_ratio(words)], pages)
    pairing = reading.pairing
    summary = {
        "source": {
            "pdf": chapter.pdf,
            "sha256": sha256,
            "pages": len(pages),
            "profile": reading.profile.name,
        },
        "title": document.title,
        "authors": document.authors,
        "language": document.language,
        "words": {**words._asdict(), "ratio": words.ratio},
        "notes": {
            "markers": pairing.markers,
            "notes": len(pairing.notes),
            "gaps": gaps_in(note.label for note in pairing.notes),
            "without_marker": [
                note.label
                for note in pairing.notes
                if note not in pairing.cited_in or not pairing.cited_in[note].kept
            ],
            "without_note": [marker.label for marker in pairing.without_note if marker.line.kept],
        },
        "findings": [asdict(finding) for finding in findings],
        "corrections": [
            correction.model_dump(mode="json", exclude_none=True) for correction in chapter.corrections
        ],
    }
    if format == "md":
        from sgb.writers.markdown import write_markdown

        text = write_markdown(document)
    else:
        text = write_html(document, _imprint(source, pages))
    written = {
        f"{stem}.{format}": text.encode(),
        f"{stem}.qa.json": report.write_report(summary, leaves, accounts).encode(),
    }
    return Edition({**written, **pictures}, findings, sha256, document, pages)


def _href(sibling: Sibling) -> str:
    return quote(f"{sibling.stem}.html")


def _brief(source: Source, file_title: str) -> reader.Brief:
    chapter = source.chapter
    others = [
        (sibling.pages, _href(sibling))
        for sibling in source.siblings
        if sibling.pages and sibling.stem != chapter.stem
    ]

    def elsewhere(page: int) -> str | None:
        return next((f"{href}#page-{page}" for (first, last), href in others if first <= page <= last), None)

    return reader.Brief(
        doi=chapter.doi,
        first_page=chapter.pages.first if chapter.pages else None,
        language=chapter.language or source.volume.language,
        titles=tuple(filter(None, (chapter.title, file_title))),
        corrections=chapter.corrections,
        elsewhere=elsewhere,
        pictures=quote(f"{chapter.stem}.figures"),
    )


def _with_manifest(source: Source, printed: model.Document) -> model.Document:
    """The manifest's title and authors stand in the header. What the page says beyond them is kept below."""
    chapter = source.chapter
    title, authors = chapter.title or printed.title or chapter.stem, chapter.authors or printed.authors
    beyond = [printed.title] if letters(printed.title) not in letters(title) else []
    beyond += [", ".join(names)] if (names := _unlisted(printed.authors, authors)) else []
    front = (*(model.Paragraph((text,)) for text in beyond), *printed.front)
    return replace(printed, title=title, authors=authors, front=front)


def _unlisted(printed: Sequence[str], listed: Sequence[str]) -> list[str]:
    known = letters("".join(listed))
    return [name for name in printed if not all(letters(part) in known for part in name.split())]


def _against_manifest(source: Source, printed: model.Document, pages: Sequence[Page]) -> Iterator[Finding]:
    chapter, first = source.chapter, pages[0].label
    if chapter.title and printed.title and letters(chapter.title) != letters(printed.title):
        hint = f"The manifest says “{chapter.title}”. The edition uses that; change the manifest if the page is right."
        yield Finding("title-differs", "warning", first, printed.title, hint)
    if not (chapter.title or printed.title):
        yield Finding(
            "title-missing", "warning", first, chapter.stem, "No title was found. Give one in the manifest."
        )
    if chapter.authors and (names := _unlisted(printed.authors, chapter.authors)):
        yield Finding(
            "authors-differ", "warning", first, ", ".join(names), "The manifest does not list these authors."
        )
    if chapter.pages and (first, pages[-1].label) != tuple(map(str, chapter.pages)):
        hint = f"The manifest says {chapter.pages.first}-{chapter.pages.last}. Other chapters link to this one by that range."
        yield Finding("pages-differ", "warning", first, f"pages {first}-{pages[-1].label}", hint)


def _lost_text(pages: Sequence[Page], document: model.Document, leaves: Sequence[Leaf]) -> list[Finding]:
    """Checks the reader's own work: the kept lines and the document must hold the same letters."""
    apart = (Role.TITLE, Role.AUTHOR, Role.LABEL)
    kept = "".join(
        [
            span.text
            for page in pages
            for line in page.lines
            if line.kept and line.role not in apart
            for span in line.spans
            if not span.style & ANCHOR
        ]
    )
    return report.judge_letters(
        kept, "".join([model.plain(document.notes_heading), *(leaf.text for leaf in leaves)])
    )


def _accounts(pages: Sequence[Page]) -> list[report.Account]:
    return [
        report.Account(
            page.label,
            line.role if line.kept or line.words.strip() else Role.ANCHOR,
            line.kept,
            line.text.strip(),
        )
        for page in pages
        for line in page.lines
    ]


def _accept(source: Source, findings: list[Finding], pages: Sequence[Page]) -> list[Finding]:
    """Marks what the editors have accepted, and puts the findings in order: the gravest first, then by page."""
    for correction in source.chapter.corrections:
        if correction.action != "accept":
            continue
        found = [
            position
            for position, finding in enumerate(findings)
            if finding.code == correction.finding
            and finding.page in ("", correction.page)
            and letters(correction.text) in letters(finding.text)
        ]
        found = found[correction.occurrence - 1 : correction.occurrence] if correction.occurrence else found
        if len(found) != 1:
            cause = (
                f"matches {len(found)} findings; quote more"
                if found
                else f"matches nothing: no '{correction.finding}' is found there; remove it"
            )
            raise InputError(source.pdf, str(CorrectionError(correction, cause)))
        findings[found[0]] = replace(
            findings[found[0]], severity="info", hint=f"Accepted: {correction.reason}", correction=""
        )
    order = {page.label: position for position, page in enumerate(pages)}
    return sorted(
        findings,
        key=lambda f: (("error", "warning", "info").index(f.severity), order.get(f.page, -1), f.code, f.text),
    )


def _imprint(source: Source, pages: Sequence[Page]) -> Imprint:
    chapter, volume, siblings = source.chapter, source.volume, source.siblings
    position = next((n for n, sibling in enumerate(siblings) if sibling.stem == chapter.stem), 0)
    previous, following = (
        Neighbour(_href(siblings[n]), siblings[n].title or "") if 0 <= n < len(siblings) else None
        for n in (position - 1, position + 1)
    )
    return Imprint(
        doi=chapter.doi,
        license=chapter.license or volume.license,
        volume_title=volume.title,
        volume_doi=volume.doi,
        publisher=volume.publisher,
        first_page=pages[0].label,
        last_page=pages[-1].label,
        specimen=volume.specimen,
        index="index.html" if siblings else None,
        previous=previous,
        next=following,
    )
