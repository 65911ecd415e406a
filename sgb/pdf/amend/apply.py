"""Applies the rules for styles, and then the corrections in their order."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from sgb.corrections import Correction, StyleRule
from sgb.pdf.amend import roles, words
from sgb.pdf.amend.bench import Bench, Work, squeezed
from sgb.pdf.amend.locate import CorrectionError, Hit, locate
from sgb.pdf.layout.numbers import label_of
from sgb.pdf.structure.records import Passage
from sgb.roles import FURNITURE, HEADING_LEVELS, ILLUSTRATION, Role

# These name a picture or a finding, and no words.
_ELSEWHERE = ("accept", "describe", "decorative")


def named_role(passage: Passage) -> Role:
    """Profiles, corrections and reports name a heading's role by its level."""
    if passage.role is not Role.HEADING:
        return passage.role
    return next(
        (role for role, level in HEADING_LEVELS.items() if level >= passage.level), Role.MINOR_HEADING
    )


def amend(
    bench: Bench,
    pages: dict[str, int],
    rules: Sequence[StyleRule],
    corrections: Sequence[Correction],
    is_kept: Callable[[Passage], bool],
) -> None:
    """`pages` are the indexes of the edition's pages, by their labels."""
    for page in {pages.get(correction.page.strip(), -1) for correction in corrections}:
        bench.rows_on(page)
    found = [(work, work.passage) for work in bench.works if work.passage.lines] if rules else []
    for rule in rules:
        for work, passage in found:
            if passage.style == rule.style.strip() and rule.was in (None, passage.role, named_role(passage)):
                roles.give_role(bench, work, rule.role, rule.level)
    changed = []
    for correction in corrections:
        if correction.action not in _ELSEWHERE:
            hit = locate(bench, pages, correction)
            changed.append((correction, hit.view.row_at(hit.start)))
            _apply(bench, hit, correction, is_kept)
    for correction, row in changed:
        # New words in a dropped line would be listed as applied, and show nowhere.
        if (
            correction.action not in ("role", "keep", "drop")
            and not is_kept(row.work.passage)
            and not row.work.passage.corrected
        ):
            raise CorrectionError(
                correction, f"matches a line that is dropped as {row.work.passage.role}; keep it first"
            )
        _read_label(row.work)


def _apply(bench: Bench, hit: Hit, correction: Correction, is_kept: Callable[[Passage], bool]) -> None:
    rows = bench.rows_on(hit.view.row_at(hit.start).line.page)
    match correction.action:
        case "replace":
            words.reword(hit, rows, correction)
        case "italic" | "upright":
            words.set_italics(hit, rows, correction.action == "italic")
        case "marker":
            label = (correction.note or "").strip()
            words.tie_marker(hit, label, _note(bench, hit, label, correction))
        case "split":
            roles.split(bench, hit)
        case "join":
            roles.join(bench, hit, correction)
        case "drop":
            _check_drop(hit, correction)
            roles.recast(bench, hit.rows, Role.DROPPED)
        case "keep":
            for row in hit.rows:
                passage = row.work.passage
                if not is_kept(passage):
                    roles.recast(
                        bench, [other for other in hit.rows if other.work is row.work], _kept_role(passage)
                    )
        case _:
            roles.recast(bench, hit.rows, correction.role or Role.BODY, correction.level)


def _kept_role(passage: Passage) -> Role:
    if passage.role is Role.DUPLICATE and passage.label:
        return Role.NOTE
    return Role.BODY if passage.role in FURNITURE | ILLUSTRATION else passage.role


def _check_drop(hit: Hit, correction: Correction) -> None:
    """A drop takes whole lines. In a new PDF, words that had a line to themselves may share one with the text."""
    (head, tail), row = hit.edges, hit.view.row_at(hit.start)
    tied = correction.before is not None or correction.after is not None
    if not tied and squeezed(head) and len(row.work.rows) > 1:
        rest = " ".join(f"{head}{tail}".split())
        raise CorrectionError(
            correction,
            f'would also drop "{rest}". It needs a look: quote the whole line, or replace the words by ""',
        )


def _note(bench: Bench, hit: Hit, label: str, correction: Correction) -> int:
    """The note with this number that is printed next after the marker, or else last before it."""
    page = hit.view.row_at(hit.start).line.page
    notes = [
        work.passage for work in bench.works if work.passage.role is Role.NOTE and work.passage.label == label
    ]
    if not notes:
        raise CorrectionError(correction, f"names note {label}, which the chapter does not have")
    return min(notes, key=lambda note: (note.page < page, abs(note.page - page))).group


def _read_label(work: Work) -> None:
    """A correction may have changed a note's number."""
    if work.passage.label_length and work.rows:
        row = work.rows[0]
        label = label_of(replace(row.as_line(), text=row.text)) if row.text.strip() else None
        work.change(
            label=label.text if label else work.passage.label, label_length=label.length if label else 0
        )
