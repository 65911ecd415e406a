"""Frames with their final roles and paired notes in, the document out: header, abstract, text and notes."""

from collections.abc import Sequence
from typing import NamedTuple

from sgb import model
from sgb.pdf import languages
from sgb.pdf.blocks import Composer
from sgb.pdf.brief import Brief
from sgb.pdf.flow import MAIN, flow_of
from sgb.pdf.inlines import Guess, Setter
from sgb.pdf.joins import Joiner
from sgb.pdf.markers import Pairing
from sgb.pdf.names import authors_in
from sgb.pdf.notes import PrintedNote
from sgb.pdf.page import MARKER, RAISED, Frame, Line, Page, Passage, Span
from sgb.pdf.vocabulary import Vocabulary
from sgb.roles import FURNITURE, ILLUSTRATION, Role

_HEADER = frozenset({Role.TITLE, Role.AUTHOR, Role.FRONT})
_NOT_TEXT = FURNITURE | ILLUSTRATION


class Composition(NamedTuple):
    document: model.Document
    passages: list[Passage]
    guesses: list[Guess]


def compose(
    pages: Sequence[Page], ordered: list[Frame], pairing: Pairing, brief: Brief, bold: bool
) -> Composition:
    text = [frame for frame in ordered if frame.role not in _NOT_TEXT]
    language = brief.language or _language(text)
    words = Vocabulary([line for frame in text for line in frame.lines])
    own = {page.label: f"#page-{page.label}" for page in pages}
    setter = Setter(Joiner(words, language), list(own), lambda n: own.get(str(n)) or brief.elsewhere(n), bold)
    composer = Composer(setter, text)

    header = [frame for frame in text if frame.role in _HEADER]
    about = _notes_about_the_text(pairing, header, len(pages))
    authors = _authors(header)
    title = [line for frame in header if frame.role is Role.TITLE for line in frame.lines]
    rest = [line for frame in header for line in frame.lines if line.role is Role.FRONT]
    abstract = [line for frame in text if frame.role is Role.ABSTRACT for line in frame.lines]
    heading = _notes_heading(pages, pairing)
    flow = flow_of(ordered)
    # Footnotes stand on pages that the text has marked already.
    at_end = 2 * sum(note.at_foot for note in pairing.notes) <= len(pairing.notes)
    endnotes = [line for note in pairing.notes if at_end for line in note.lines]
    setter.expect({line.page for lines in (abstract, endnotes, *flow.marked_lines()) for line in lines})

    # From here on the order counts, since the setter marks each change of page.
    above = composer.plain(rest, marks=False)
    above += tuple(block for note in about for block in composer.note(note, marks=False).blocks)
    summary = composer.plain(abstract, marks=True)
    blocks = composer.main(flow)
    notes = tuple(composer.note(note, marks=at_end) for note in pairing.notes)
    last_pages = setter.last_marks()
    document = model.Document(
        title=model.plain(setter.inlines(title, "heading", marks=False)) if title else "",
        authors=authors,
        language=language,
        front=above,
        abstract=summary,
        blocks=(*blocks, model.Paragraph(last_pages)) if last_pages else blocks,
        notes_heading=setter.inlines(heading, "heading", marks=False) if heading else (),
        notes=notes,
    )
    return Composition(document, composer.passages, setter.guesses)


def _language(text: list[Frame]) -> str:
    """By the first half of the main text: notes cite other languages, and a translation may follow."""
    lines = [line for frame in text if frame.role in MAIN for line in frame.lines]
    lines = lines or [line for frame in text for line in frame.lines]
    return languages.detect(
        " ".join([line.text for line in lines[: len(lines) // 2 + 5 : 1 + len(lines) // 160]])
    )


def _authors(header: list[Frame]) -> tuple[str, ...]:
    authors: list[str] = []
    for frame in header:
        if lines := [line for line in frame.lines if line.role is Role.AUTHOR]:
            authors += authors_in(lines) or [Frame(lines, frame.box).text]
        for line in lines:
            # The list of authors has no room for a date or an ORCID, so such a line is also given as printed.
            line.role = Role.FRONT if any(map(str.isdigit, line.words)) else line.role
    return tuple(authors)


def _notes_about_the_text(pairing: Pairing, header: list[Frame], page_count: int) -> list[PrintedNote]:
    """Notes to the title or an author go into the header, and so do an opener's that nothing cites."""
    opener = next((frame.page for frame in header if frame.role is Role.TITLE), None)

    def is_about(note: PrintedNote) -> bool:
        if cited := pairing.cited_in.get(note):
            return cited.role in _HEADER
        return note.lines[0].page == opener and opener < page_count - 1

    about = [note for note in pairing.notes if is_about(note)]
    for note in about:
        pairing.notes.remove(note)
        first = note.lines[0]
        first.spans[:0] = [
            Span(note.label, first.font, first.size, RAISED),
            Span(" ", first.font, first.size),
        ]
    gone = {note.id for note in about}
    for line, span in [(line, span) for line, span in pairing.markers if span.note in gone]:
        # A title is plain text, in which a number would read as part of the last word.
        span.style, span.note, span.text = RAISED, "", "" if line.role is Role.TITLE else span.text
    pairing.markers = [(line, span) for line, span in pairing.markers if span.style & MARKER]
    return about


def _notes_heading(pages: Sequence[Page], pairing: Pairing) -> list[Line]:
    """The notes become one section, with one heading. A whole book may print it once for each chapter."""
    wanted = Role.NOTES_HEADING
    headings = [line for page in pages for line in page.lines if line.role is wanted]
    for line in headings[1 if pairing.notes else 0 :]:
        line.role, line.kept = Role.DUPLICATE, False
    return [line for line in headings if line.kept]
