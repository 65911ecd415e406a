"""Learns a series' profile from its PDFs, and says how well a PDF fits one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from sgb import files
from sgb.catalog import pdfs_in
from sgb.errors import InputError
from sgb.pdf.brief import Brief
from sgb.pdf.propose.styles import Type, infer, total_weight, uses_of, weight
from sgb.pdf.reader import Reading
from sgb.pdf.store import analysis_of
from sgb.pdf.styles.profile import Profile
from sgb.qa.leaves import texts_of
from sgb.roles import Role

# A report names at most so many types.
MOST_TYPES = 40


def pdfs_named(names: Sequence[str]) -> list[Path]:
    """These files, and the PDFs in these folders."""
    found = [pdf for path in map(Path, names) for pdf in (pdfs_in(path) if path.is_dir() else [path])]
    if not found:
        raise InputError(names[0], "holds no PDF")
    return found


def infer_profile(pdfs: Iterable[Path], name: str) -> Profile:
    return infer([analysis_of(pdf, files.sha256(pdf), None, infer=True) for pdf in pdfs], name)


def fit_report(pdf: Path, profile: Profile | None) -> Iterator[str]:
    """Lines of fonts, sizes and counts.

    They hold none of the book's words, so they can go into a bug report.
    """
    analysis = analysis_of(pdf, files.sha256(pdf), profile)
    reading, uses = Reading(analysis, Brief()), uses_of([analysis])
    first, settings = analysis.pages[0], analysis.settings
    yield f"{pdf.name}: {len(analysis.pages)} pages of {first.width:.0f} x {first.height:.0f} pt"
    yield "Profile: " + ("none fits, so the roles are inferred" if settings.inferred else settings.name)
    yield f"Page numbers: {'found' if analysis.numbered else 'not found'}"
    by_role: Counter[tuple[bool, Role]] = Counter()
    for passage in reading.passages:
        by_role[reading.is_kept(passage), passage.role] += weight(passage.lines)
    total = max(by_role.total(), 1)
    for kept, heading in ((True, "Kept"), (False, "Dropped")):
        own = {role: count for (is_kept, role), count in by_role.most_common() if is_kept == kept and count}
        yield f"\n{heading}: {sum(own.values()) / total:.1%} of the text"
        yield from (f"  {count / total:6.1%}  {role}" for role, count in own.items())
    unknown = {
        Type(line.font, line.size)
        for passage in analysis.passages
        if passage.unknown and reading.is_kept(passage)
        for line in passage.lines
    }
    yield "\nTypes, with the roles that they got:"
    types = sorted(uses, key=lambda found: -total_weight(uses[found]))
    for found in types[:MOST_TYPES]:
        roles = Counter({role: weight(lines) for role, lines in uses[found].items()})
        named = ", ".join(f"{role} {count / roles.total():.0%}" for role, count in roles.most_common(4))
        note = "  NOT IN THE PROFILE" * (found._replace(capitals=False) in unknown)
        yield f"  {roles.total() / total:6.1%}  {found.font} {found.size:g} pt: {named}{note}"
    if types[MOST_TYPES:]:
        yield f"  and {len(types) - MOST_TYPES} rarer ones"
    findings = Counter((one.severity, one.code) for one in reading.findings(texts_of(reading.document)))
    cited = [bool(note.cited_in) for note in reading.made.notes]
    yield f"\nNotes: {len(cited)}, of which {sum(cited)} have a marker"
    yield "Findings: " + (
        ", ".join(f"{count} {code} ({grade})" for (grade, code), count in sorted(findings.items())) or "none"
    )
