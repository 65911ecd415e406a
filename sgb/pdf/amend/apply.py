"""Applies the rules for styles, and then the corrections in their order."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sgb.catalog.corrections import Correction, StyleRule
from sgb.pdf.amend import roles, words
from sgb.pdf.amend.bench import Bench, Row, squeezed
from sgb.pdf.amend.locate import CorrectionError, Hit, OutdatedError, locate
from sgb.pdf.structure.records import Passage
from sgb.roles import FURNITURE, HEADING_LEVELS, Role

# These name a picture or a finding, and no words.
_ELSEWHERE = ("accept", "describe", "decorative")
_OF_LINES = ("role", "keep", "drop")


def named_role(passage: Passage) -> Role:
    """Profiles, corrections and reports name a heading's role by its level."""
    if passage.role is not Role.HEADING:
        return passage.role
    return next(
        (role for role, level in HEADING_LEVELS.items() if level >= passage.level), Role.MINOR_HEADING
    )


class Unsure(NamedTuple):
    """A correction without context, which could hit other words in a new PDF."""

    line: int
    # What it has hit, in words for the editor.
    text: str


def amend(
    bench: Bench,
    pages: dict[str, int],
    rules: Sequence[StyleRule],
    corrections: Sequence[Correction],
    is_kept: Callable[[Passage], bool],
) -> list[Unsure]:
    """`pages` are the indexes of the edition's pages, by their labels."""
    _apply_rules(bench, rules)
    changed: list[tuple[Correction, Row]] = []
    unsure: list[tuple[Correction, Unsure]] = []
    errors: list[CorrectionError] = []
    for correction in sorted(corrections, key=_goes_last):
        if correction.action in _ELSEWHERE:
            continue
        try:
            hit = locate(bench, pages, correction)
            if doubt := _doubt(hit, correction):
                unsure.append((correction, Unsure(hit.first.line.id, doubt)))
            changed.append((correction, hit.first))
            _apply(bench, hit, correction, is_kept)
        except CorrectionError as error:
            errors.append(error)
    # New words in a dropped line would be listed as applied, and show nowhere.
    errors += (
        CorrectionError(one, f"matches a line that is dropped as {row.work.passage.role}; keep it first")
        for one, row in changed
        if one.action not in _OF_LINES and not is_kept(row.work.passage) and not row.work.passage.corrected
    )
    if any(isinstance(error, OutdatedError) for error in errors):
        errors += (CorrectionError(one, f"needs a look too: {doubt.text}") for one, doubt in unsure)
    if errors:
        raise errors[0].along_with(errors[1:])
    return [doubt for _, doubt in unsure]


def _apply_rules(bench: Bench, rules: Sequence[StyleRule]) -> None:
    """Each rule goes by what the reader found, so the last one that fits a passage wins."""
    for work in [work for work in bench.works if work.found.lines] if rules else ():
        style, roles_found = work.found.style, (None, work.found.role, named_role(work.found))
        for rule in [rule for rule in rules if rule.style.strip() == style and rule.was in roles_found][-1:]:
            roles.give_role(bench, work, rule.role, rule.level)


def _goes_last(correction: Correction) -> bool:
    """A split or join without context may rely on corrections that are listed after it."""
    return correction.action in ("split", "join") and not correction.is_tied


def _doubt(hit: Hit, correction: Correction) -> str:
    if correction.is_tied:
        return ""
    if _drops(correction) and squeezed(rest := hit.edges[1]) and hit.rows[-1].work.rows[1:]:
        return f'"{correction.text}" is dropped together with "{rest.strip()}"'
    before, after = hit.context
    return f'"{correction.text}" stands between "{before}" and "{after}"' if correction.occurrence else ""


def _drops(correction: Correction) -> bool:
    return correction.action == "drop" or correction.role in FURNITURE


def _apply(bench: Bench, hit: Hit, correction: Correction, is_kept: Callable[[Passage], bool]) -> None:
    rows = bench.rows_on(hit.first.line.page)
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
        case "keep":
            roles.keep(bench, hit.rows, is_kept)
        case _:
            if _drops(correction):
                _check_drop(hit, correction)
            roles.recast(bench, hit.rows, correction.role or Role.DROPPED, correction.level)


def _check_drop(hit: Hit, correction: Correction) -> None:
    """A drop takes whole lines. In a new PDF, the words may share their line with true text."""
    head, tail = hit.edges
    # Without context, a line may be named by its start, and a line that stands alone by any of its words.
    if squeezed(head + tail) if correction.is_tied else squeezed(head) and hit.first.work.rows[1:]:
        rest = " ".join(f"{head}{tail}".split())
        raise OutdatedError(
            correction,
            f'would also drop "{rest}". It needs a look: quote the whole line, or replace the words by ""',
        )


def _note(bench: Bench, hit: Hit, label: str, correction: Correction) -> int:
    """The note with this number that is printed next after the marker, or else last before it."""
    page = hit.first.line.page
    notes = [
        work.passage for work in bench.works if work.passage.role is Role.NOTE and work.passage.label == label
    ]
    if not notes:
        raise CorrectionError(correction, f"names note {label}, which the chapter does not have")
    return min(notes, key=lambda note: (note.page < page, abs(note.page - page))).group
