"""What is an entry: of the contents, a bibliography, an index or a list of abbreviations."""

import re
from collections.abc import Sequence

from sgb.pdf.classify.cases import Case, ListKind, Sign, Survey
from sgb.pdf.extract.records import ITALIC, RAISED, Line
from sgb.pdf.layout.numbers import label_of
from sgb.pdf.tolerances import LARGER, LONGEST_NAME, SMALLER
from sgb.pdf.wording import BIBLIOGRAPHY, INDEX, NOTES, SOURCES, kind_of
from sgb.roles import Role

# So many blocks after a heading show whether they are an index.
FIRST_ENTRIES = 8

IN_ROWS = Sign(Role.ENTRY, 8, "is a row of a list of contents or abbreviations")
IN_SECTION = Sign(Role.ENTRY, 6, "follows a heading such as References or Index")
NO_NOTE = Sign(Role.NOTE, -12, "stands in a list of references")
INITIAL = Sign(Role.HEADING, -12, "is an entry or an initial of an index")
HEADS_LIST = Sign(Role.HEADING, 6, "names a list of references or an index")

_SECTIONS: tuple[tuple[re.Pattern[str], ListKind], ...] = ((BIBLIOGRAPHY, "bibliography"), (INDEX, "index"))


def weigh_in_order(survey: Survey, ordered: Sequence[Case]) -> None:
    if survey.by_type:
        return
    kind: ListKind = ""
    heading = first = None
    for position, case in enumerate(ordered):
        if case.block.place in ("contents", "glossary") and not _heads_rows(case):
            case.listed = "contents" if case.block.place == "contents" else "glossary"
            case.add(IN_ROWS)
        elif named := _named(case, ordered[position + 1 : position + 1 + FIRST_ENTRIES]):
            kind, heading, first = named, case, None
            if case.favourite is not Role.TITLE:
                case.add(HEADS_LIST)
        elif not heading or not kind:
            continue
        elif _ends(case, heading, first):
            kind = ""
        elif not _is_footnote(case, first, survey) and (
            kind == "index" or case.favourite is not Role.HEADING or _is_in_entry(case)
        ):
            if (kind == "index" and case.size < LARGER * survey.body.size) or len(case.letters) < 2:
                case.add(INITIAL)
            first = first or case.first
            case.listed, case.at_foot = kind, False
            case.add(IN_SECTION)
            if Role.NOTE in case.totals:
                case.add(NO_NOTE)


def _heads_rows(case: Case) -> bool:
    return case.favourite is Role.HEADING and kind_of(case.text) != "chapter"


def _is_in_entry(case: Case) -> bool:
    """The name of a journal may fill the start of a line, and look like a heading that runs in."""
    return case.block.run_in and case.style.face == ITALIC


def _named(case: Case, after: Sequence[Case]) -> ListKind:
    stands_alone = len(case.lines) <= 2 and not case.block.run_in and not case.text.endswith(".")
    if (
        not stands_alone
        or len(case.text) > LONGEST_NAME
        or not case.text[:1].isalnum()
        or (case.text[0].islower() and case.favourite is not Role.TITLE)
    ):
        return ""
    displayed = case.favourite in (Role.HEADING, Role.TITLE)
    kind: ListKind = next((kind for pattern, kind in _SECTIONS if pattern.fullmatch(case.text)), "")
    if kind == "index":
        # "Price index" is a heading like any other, unless page numbers follow.
        ends = [line.text.rstrip(", ")[-1:].isdigit() for other in after for line in other.lines]
        return kind if case.favourite is Role.TITLE or (displayed and 2 * sum(ends) > len(ends)) else ""
    return kind if displayed or " " not in case.text else ""


def _ends(case: Case, heading: Case, first: Line | None) -> bool:
    """A list may have lesser headings of its own. Notes may follow it, with a heading or with none."""
    if case.favourite is Role.TITLE:
        return first is not None
    if NOTES.fullmatch(case.text) and case.text[0].isupper():
        return True
    if (
        case.favourite is Role.HEADING
        and len(case.letters) > 1
        and not SOURCES.search(case.text)
        and heading.favourite is not Role.TITLE
    ):
        return (
            case.size > LARGER * heading.size
            or case.style == heading.style
            or (
                first is not None
                and case.size > SMALLER * heading.size
                and not case.block.run_in
                and not case.style.face < heading.style.face
            )
        )
    return (
        first is not None
        and not case.at_foot
        and any(_own_number(line, first) == "1" for line in case.lines[:2])
    )


def _own_number(line: Line, first: Line | None) -> str | None:
    """The number that a line starts with, if it is printed otherwise than that of the first reference."""

    def form(line: Line) -> tuple[str, int] | None:
        label = label_of(line)
        signs = re.sub(r"[\d\s]", "", line.text[: label.length]) if label else ""
        return (signs, line.spans[0].style & RAISED) if label else None

    label = label_of(line)
    return label.text if label and first and form(line) != form(first) else None


def _is_footnote(case: Case, first: Line | None, survey: Survey) -> bool:
    top = case
    while top.above and top.above.at_foot:
        top = top.above
    return case.at_foot and any(
        _own_number(line, first) in survey.cited[case.page] for line in (top.first, case.first)
    )
