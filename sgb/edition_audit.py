"""A chapter as it was read in, its findings and QA report out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sgb import model
from sgb.catalog import Source
from sgb.errors import InputError
from sgb.findings import Finding
from sgb.pdf import reader
from sgb.pdf.amend import CorrectionError
from sgb.pdf.markers import Pairing
from sgb.pdf.page import ANCHOR, Page, letters
from sgb.qa import report
from sgb.qa.leaves import Leaf, leaves_of
from sgb.roles import Role


def audit(
    source: Source, sha256: str, reading: reader.Reading, document: model.Document
) -> tuple[list[Finding], str]:
    """`document` is the one that was read, with the manifest's title and authors."""
    pages, printed = reading.pages, reading.document
    leaves = leaves_of(printed)
    if not leaves:
        raise InputError(source.pdf, "nothing of its text would be kept; see whether the profile fits it")
    findings = [
        *reading.findings,
        *lost_text(pages, printed, leaves),
        *_against_manifest(source, printed, pages),
    ]
    if document.front != printed.front:
        leaves = leaves_of(document)
    accounts = _accounts(pages)
    words = report.count_words(accounts, [document.title, *document.authors, *(leaf.text for leaf in leaves)])
    findings = _accept(source, [*findings, *report.judge_ratio(words)], pages)
    chapter = source.chapter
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
        "notes": _notes(reading.pairing),
        "findings": [finding.record() for finding in findings],
        "corrections": [
            correction.model_dump(mode="json", exclude_none=True) for correction in chapter.corrections
        ],
    }
    return findings, report.write_report(summary, leaves, accounts)


def _notes(pairing: Pairing) -> dict[str, object]:
    cited = {note for note, line in pairing.cited_in.items() if line.kept}
    return {
        "markers": len(pairing.markers),
        "notes": len(pairing.notes),
        "gaps": pairing.gaps,
        "without_marker": [note.label for note in pairing.notes if note not in cited],
        "without_note": [marker.label for marker in pairing.without_note if marker.line.kept],
    }


def unlisted(printed: Sequence[str], listed: Sequence[str]) -> list[str]:
    known = letters("".join(listed))
    return [name for name in printed if not all(letters(part) in known for part in name.split())]


def _against_manifest(source: Source, printed: model.Document, pages: Sequence[Page]) -> Iterator[Finding]:
    chapter, first = source.chapter, pages[0].label
    if chapter.title and printed.title and letters(chapter.title) != letters(printed.title):
        hint = f"The manifest says “{chapter.title}”, and the edition uses that. Change it if it is wrong."
        yield Finding("title-differs", "warning", first, printed.title, hint)
    if not (chapter.title or printed.title):
        yield Finding(
            "title-missing", "warning", first, chapter.stem, "No title was found. Give one in the manifest."
        )
    if chapter.authors and (names := unlisted(printed.authors, chapter.authors)):
        yield Finding(
            "authors-differ", "warning", first, ", ".join(names), "The manifest does not list these authors."
        )
    if chapter.pages and (first, pages[-1].label) != tuple(map(str, chapter.pages)):
        hint = "The manifest says {}-{}. Other chapters link to this one by that range.".format(
            *chapter.pages
        )
        yield Finding("pages-differ", "warning", first, f"pages {first}-{pages[-1].label}", hint)


def lost_text(pages: Sequence[Page], document: model.Document, leaves: Sequence[Leaf]) -> list[Finding]:
    """Checks the reader's own work: the kept lines and the document must hold the same letters."""
    apart = {Role.TITLE, Role.AUTHOR, Role.LABEL}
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
        (
            page.label,
            line.role if line.kept or line.words.strip() else Role.ANCHOR,
            line.kept,
            line.text.strip(),
        )
        for page in pages
        for line in page.lines
    ]


def _accept(source: Source, findings: list[Finding], pages: Sequence[Page]) -> list[Finding]:
    """Marks what the editors have accepted, and sorts the findings: the gravest first, then by page."""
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
            raise CorrectionError(correction, cause)
        findings[found[0]] = replace(
            findings[found[0]], severity="info", hint=f"Accepted: {correction.reason}", correction=""
        )
    order = {page.label: position for position, page in enumerate(pages)}
    return sorted(
        findings,
        key=lambda f: (("error", "warning", "info").index(f.severity), order.get(f.page, -1), f.code, f.text),
    )
