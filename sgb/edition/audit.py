"""Takes a chapter as it was read. Returns its findings and its QA report."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sgb import model
from sgb.catalog import Source
from sgb.errors import InputError
from sgb.findings import Finding
from sgb.pdf.amend.locate import CorrectionError
from sgb.pdf.doubts.findings import gaps_in
from sgb.pdf.extract.records import letters
from sgb.pdf.reader import Reading
from sgb.pdf.structure.markers import markers_in
from sgb.pdf.wording import without_label
from sgb.qa import report
from sgb.qa.leaves import leaves_of, texts_of
from sgb.roles import PRIVATE

# A ratio of words says little of an edition with fewer.
FEWEST_WORDS = 300


def audit(
    source: Source, sha256: str, reading: Reading, document: model.Document
) -> tuple[list[Finding], str]:
    """`document` is the one that was read, with the manifest's title and authors."""
    printed, chapter = reading.document, source.chapter
    labels = [reading.labels[page] for page in reading.pages]
    if not reading.kept:
        raise InputError(source.pdf, "nothing of its text would be kept; see whether the profile fits it")
    leaves = leaves_of(document)
    findings = [*reading.findings(texts_of(document, leaves)), *_against_manifest(source, printed, labels)]
    accounts = [
        (page, role, kept, "" if role in PRIVATE else text) for page, role, kept, text in reading.fates()
    ]
    pictured = (text for _, role, kept, text in accounts if kept and role in ("label", "formula"))
    words = report.count_words(
        accounts, [document.title, *document.authors, *pictured, *(leaf.text for leaf in leaves)]
    )
    findings = _accept(
        source, [*findings, *(report.judge_ratio(words) if words.pdf > FEWEST_WORDS else ())], labels
    )
    notes = reading.made.notes
    summary = {
        "source": {
            "pdf": chapter.pdf,
            "sha256": sha256,
            "pages": len(labels),
            "profile": reading.analysis.settings.name,
        },
        "title": document.title,
        "authors": document.authors,
        "language": document.language,
        "words": {**words._asdict(), "ratio": words.ratio},
        "notes": {
            "markers": sum(1 for _ in markers_in(reading.kept)),
            "notes": len(notes),
            "gaps": [number for number, _ in gaps_in(notes)],
            "without_marker": [note.label for note in notes if not note.cited_in],
            "without_note": [stray.label for stray in reading.strays],
        },
        "findings": [finding.record() for finding in findings],
        "corrections": [
            correction.model_dump(mode="json", exclude_none=True) for correction in chapter.corrections
        ],
    }
    if pictures := reading.made.pictures:
        # A picture may stand after a paragraph that runs overleaf, so the edition cannot tell its page.
        summary["pictures"] = [
            {"file": file.rpartition("/")[2], "page": reading.labels[region.page]}
            for file, region in pictures
        ]
    return findings, report.write_report(summary, leaves, accounts)


def says_more(printed: str, listed: str) -> bool:
    """Whether the printed title has words that the manifest's lacks."""
    return letters(printed) not in letters(listed)


def unlisted(printed: Sequence[str], listed: Sequence[str]) -> list[str]:
    """The printed names that are none of the listed ones. Initials and word order do not count."""
    people = [_parts(name) for name in listed]
    return [name for name in printed if not any(_parts(name) <= person for person in people)]


def _parts(name: str) -> set[str]:
    return set(re.findall(r"\w{2,}", name.casefold()))


def _against_manifest(source: Source, printed: model.Document, labels: Sequence[str]) -> Iterator[Finding]:
    chapter, first = source.chapter, labels[0]
    if (
        chapter.title
        and printed.title
        and letters(without_label(chapter.title)) != letters(without_label(printed.title))
    ):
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
    if chapter.pages and (first, labels[-1]) != tuple(map(str, chapter.pages)):
        hint = "The manifest says {}-{}. Other chapters link to this one by that range.".format(
            *chapter.pages
        )
        yield Finding("pages-differ", "warning", first, f"pages {first}-{labels[-1]}", hint)


def _accept(source: Source, findings: list[Finding], labels: Sequence[str]) -> list[Finding]:
    """Marks what the editors have accepted, and sorts the findings: the gravest first, then by page."""
    for correction in source.chapter.corrections:
        if correction.action != "accept":
            continue
        found = [
            position
            for position, finding in enumerate(findings)
            if finding.code == correction.finding
            and correction.page in (finding.page or correction.page, *finding.pages)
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
    order = {label: position for position, label in enumerate(labels)}
    return sorted(
        findings,
        key=lambda f: (("error", "warning", "info").index(f.severity), order.get(f.page, -1), f.code, f.text),
    )
