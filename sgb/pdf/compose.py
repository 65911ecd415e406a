"""Frames with their final roles and paired notes in, the document out: header, abstract, text and notes."""

from collections.abc import Sequence
from dataclasses import replace

from sgb import model
from sgb.pdf import (
    blocks,
    front,
    languages,
    markers,
    notes,
)
from sgb.pdf.brief import Brief
from sgb.pdf.flow import flow_of, marked_lines
from sgb.pdf.inlines import Setter
from sgb.pdf.joins import Joiner
from sgb.pdf.page import MARKER, RAISED, Frame, Line, Page, Span, cast
from sgb.pdf.profile import Profile
from sgb.roles import FURNITURE, ILLUSTRATION, Role

_HEADER = (Role.TITLE, Role.AUTHOR, Role.FRONT)
_BEFORE_TEXT = (*_HEADER, Role.ABSTRACT)


def notes_about_the_text(pairing: markers.Pairing, cites: list[Line]) -> list[notes.PrintedNote]:
    """Notes to the title or an author go with them into the header, and so do a first page's that nothing cites."""
    opener = next((line.page for line in cites if line.role is Role.TITLE), None)
    about = []
    for note in pairing.notes:
        cited = pairing.cited_in.get(note)
        if (
            cited.role in _HEADER
            if cited
            else (note.lines[0].page == opener and note.lines[0].page < cites[-1].page)
        ):
            about.append(note)
    for note in about:
        pairing.notes.remove(note)
        first = note.lines[0]
        first.spans[:0] = [
            Span(note.label, first.font, first.size, RAISED),
            Span(" ", first.font, first.size),
        ]
    gone = {note.id for note in about}
    for line in cites if any(line.role in _HEADER for line in cites[:200]) else ():
        for span in line.spans:
            if span.style & MARKER and span.note in gone:
                span.style, span.note, span.text = RAISED, "", "" if line.role is Role.TITLE else span.text
                pairing.markers -= 1
    return about


def compose(
    pages: Sequence[Page],
    ordered: list[Frame],
    pairing: markers.Pairing,
    about: list[notes.PrintedNote],
    profile: Profile,
    brief: Brief,
) -> tuple[model.Document, blocks.Composer, Setter]:
    def lines_of(role: Role) -> list[Line]:
        return [
            line
            for frame in ordered
            if frame.role in _BEFORE_TEXT
            for line in frame.lines
            if line.role is role
        ]

    text = [
        line
        for frame in ordered
        if frame.role not in ILLUSTRATION and frame.role not in FURNITURE
        for line in frame.lines
    ]
    running = [line for line in text if line.role is not Role.NOTE] or text
    language = brief.language or languages.detect(
        " ".join(line.text for line in running[: len(running) // 2 + 1][:: 1 + len(running) // 400])
    )
    labels = [page.label for page in pages]
    own = set(labels)
    setter = Setter(
        Joiner(text, language),
        labels,
        lambda page: f"#page-{page}" if str(page) in own else brief.elsewhere(page),
        profile.bold,
    )
    composer = blocks.Composer(setter, running)
    flow = flow_of(ordered)
    # Footnotes stand on pages that the text has marked already.
    at_end = 2 * sum(note.at_foot for note in pairing.notes) <= len(pairing.notes)
    abstract = lines_of(Role.ABSTRACT)
    floating = [line for items in flow.floats.values() for item in items for line in marked_lines(item)]
    setter.expect(
        [
            *abstract,
            *flow.lines,
            *floating,
            *(line for note in pairing.notes if at_end for line in note.lines),
        ]
    )

    names = [
        [line for line in frame.lines if line.role is Role.AUTHOR]
        for frame in ordered
        if frame.role is Role.AUTHOR
    ]
    for line in lines_of(Role.AUTHOR):
        # The list of authors has no room for a date or an ORCID.
        line.role = Role.FRONT if any(map(str.isdigit, line.words)) else line.role
    header = (
        *composer.plain(lines_of(Role.FRONT), marks=False),
        *(block for note in about for block in composer.note(note, marks=False).blocks),
    )
    summary = composer.plain(abstract, marks=True)
    main = composer.main(flow)
    headings = [line for page in pages for line in page.lines if line.role is Role.NOTES_HEADING]
    cast(headings[1:] if pairing.notes else headings, Role.DUPLICATE)
    for line in headings:
        line.kept = line.role is Role.NOTES_HEADING
    title = lines_of(Role.TITLE)

    document = model.Document(
        title=model.plain(setter.inlines(title, "heading", marks=False)) if title else "",
        authors=tuple(
            name for lines in names for name in front.authors_in(lines) or [Frame(lines, lines[0].box).text]
        ),
        language=language,
        front=header,
        abstract=summary,
        blocks=main,
        notes_heading=setter.inlines(headings[:1], "heading", marks=False)
        if headings and pairing.notes
        else (),
        notes=tuple(composer.note(note, at_end) for note in pairing.notes),
    )
    if rest := setter.last_marks():
        document = replace(document, blocks=(*main, model.Paragraph(rest)))
    return document, composer, setter
