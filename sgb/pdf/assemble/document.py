"""Puts an edition's document together: its header, abstract, text and notes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sgb import model
from sgb.pdf import languages
from sgb.pdf.analysis import Analysis
from sgb.pdf.assemble.blocks import Composer, Leaf, without_start
from sgb.pdf.assemble.floats import Floats, Picture
from sgb.pdf.assemble.notes import Note, notes_of
from sgb.pdf.brief import Brief
from sgb.pdf.classify.names import author_lines, authors_in
from sgb.pdf.extract.records import LOWERED, MARKER, RAISED, Line, Span, text_of
from sgb.pdf.structure.records import Passage
from sgb.pdf.text.hyphenation import Joiner
from sgb.pdf.text.inlines import Guess, Setter
from sgb.pdf.text.vocabulary import Vocabulary
from sgb.pdf.tolerances import SAMPLE_LINES, SHORTEST_PARAGRAPH
from sgb.pdf.wording import TITLE_LABEL
from sgb.roles import HEADER, PROSE, Role

_RAISED_DIGITS = str.maketrans("0123456789+−-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_LOWERED_DIGITS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# A byline's words that the list of authors can do without.
_BETWEEN_NAMES = frozenset({"and", "und", "et", "e", "y", "by", "von", "par", "por"})


class Composition(NamedTuple):
    document: model.Document
    notes: list[Note]
    pictures: list[Picture]
    guesses: list[Guess]
    leaves: list[Leaf]
    # The ids of the lines that the edition gives in another way than as text, each with its block's id.
    apart: dict[int, str]


class Header(NamedTuple):
    title: list[Passage]
    # Authors and all else, in their order.
    rest: list[Passage]
    abstract: list[Passage]


def header_of(passages: Sequence[Passage]) -> Header:
    """What stands at the edition's first title. Further titles are headings, and their bylines are text."""
    titles = [passage for passage in passages if passage.role is Role.TITLE]
    first = titles[0] if titles else None
    if (
        first
        and first.level
        and any(
            other.role in PROSE and other.page < first.page and len(other.lines) >= SHORTEST_PARAGRAPH
            for other in passages
        )
    ):
        first = None
    end = next((title.page for title in titles if not first or title.page > first.page), None)
    own = [passage for passage in passages if end is None or passage.page < end]
    rest = [passage for passage in own if passage.role in HEADER and passage.role is not Role.TITLE]
    title = [passage for passage in own if passage.role is Role.TITLE]
    # "Chapter 1" is no part of the title by which the chapter is cited.
    label = [passage for passage in title[:-1] if TITLE_LABEL.fullmatch(text_of(passage.lines))]
    return Header(
        [p for p in title if p not in label], label + rest, [p for p in own if p.role is Role.ABSTRACT]
    )


def title_of(header: Header, setter: Setter) -> str:
    title = ""
    for passage in header.title:
        # A title is plain text, in which a marker would read as part of the last word.
        lines = [
            replace(line, spans=tuple(_as_plain(s) for s in line.spans if not s.style & MARKER) or line.spans)
            for line in passage.lines
        ]
        part = model.plain(setter.inlines(lines, marks=False, heading=True))
        subtitle = title[-1:].isalpha() and passage.style != header.title[0].style
        title += (": " if subtitle else " " if title else "") + part
    return title


def _as_plain(span: Span) -> Span:
    """Raised and lowered digits have signs of their own, so that 10⁵ does not become 105."""
    digits = _RAISED_DIGITS if span.style & RAISED else _LOWERED_DIGITS if span.style & LOWERED else {}
    return replace(span, text=span.text.translate(digits))


def authors_of(header: Header) -> list[str]:
    found: list[str] = []
    for passage in header.rest:
        if passage.role is Role.AUTHOR:
            found += authors_in(passage.lines[: author_lines(passage.lines)]) or [text_of(passage.lines)]
    return list(dict.fromkeys(found))


def language_of(passages: Sequence[Passage], lead: int = languages.CLEAR_LEAD) -> str:
    """By the first half of the running text: notes cite other languages, and a translation may follow."""
    lines = [line for passage in passages if passage.role is Role.BODY for line in passage.lines]
    lines = (
        lines[: len(lines) // 2 + SHORTEST_PARAGRAPH]
        if len(lines) > 2 * SHORTEST_PARAGRAPH
        else [line for passage in passages for line in passage.lines]
    )
    return languages.detect(text_of(lines[:: 1 + len(lines) // SAMPLE_LINES]), lead)


def compose(
    passages: Sequence[Passage],
    analysis: Analysis,
    pages: range,
    labels: Mapping[int, str],
    words: Vocabulary,
    brief: Brief,
) -> Composition:
    """`passages` are those that are kept."""
    header = header_of(passages)
    language = brief.language or language_of(passages) or language_of(analysis.passages)
    opener = header.title[0].page if header.title else None
    notes, about = notes_of(passages, opener, opener == pages[-1])
    ids = {str(note.passages[0].group): note.id for note in notes}
    # A bibliography has no clear language, but is hyphenated in one.
    joiner = Joiner(words, language or language_of(passages, lead=0))
    setter = Setter(joiner, {page: labels[page] for page in pages}, ids, analysis.settings.bold)
    above = {*header.title, *header.rest, *header.abstract}
    heading = [passage for passage in passages if passage.role is Role.NOTES_HEADING][: bool(notes)]
    text = [
        p
        for p in passages
        if p not in above and p not in heading and p.role not in (Role.NOTE, Role.PARAGRAPH_NUMBER)
    ]
    composer = Composer(setter, labels, language, any(passage.role is Role.TITLE for passage in text))
    floats = Floats(
        composer, {region.id: region for region in analysis.regions}, brief.pictures, brief.corrections
    )
    # Footnotes stand on pages that the text has marked already.
    at_end = 2 * sum(note.passages[0].at_foot for note in notes) <= len(notes)
    marked = [*header.abstract, *text, *(passage for note in notes if at_end for passage in note.passages)]
    unmarked = (Role.LABEL, Role.TABLE, Role.FORMULA)
    setter.expect({line.page for p in marked if not (p.group and p.role in unmarked) for line in p.lines})

    # From here on the order counts, since the setter marks each change of page.
    printed = [passage for passage in header.rest if passage.role is not Role.AUTHOR or _says_more(passage)]
    front = [composer.paragraph(passage, marks=False, kind="body") for passage in printed]
    front += (
        composer.paragraph(_with_label(passage), marks=False) for note in about for passage in note.passages
    )
    abstract = tuple(map(composer.of_abstract, header.abstract))
    blocks = list(_text(text, composer, floats, labels))
    floats.check_described()
    notes_heading = composer.set("notes", heading[0].lines, marks=False, heading=True) if heading else ()
    made = tuple(_note(note, composer, at_end) for note in notes)
    blocks += [model.Paragraph(marks)] if (marks := setter.last_marks()) else []
    document = model.Document(
        title=title_of(header, setter),
        authors=tuple(authors_of(header)),
        language=language,
        front=tuple(front),
        abstract=abstract,
        blocks=tuple(blocks),
        notes_heading=notes_heading,
        notes=made,
        provenance=tuple(composer.provenance),
    )
    apart = [
        p
        for p in passages
        if p.role is Role.PARAGRAPH_NUMBER
        or (p in above and p not in printed and p.role is not Role.ABSTRACT)
    ]
    others = {line.id: "" for passage in apart for line in passage.lines}
    return Composition(
        document, notes, floats.pictures, setter.guesses, composer.leaves, floats.apart | others
    )


def _says_more(byline: Passage) -> bool:
    """Whether a byline holds more than names, such as a degree or the number of an affiliation."""
    names = " ".join(authors_in(byline.lines[: author_lines(byline.lines)]))
    words = text_of(byline.lines).replace(",", " ").split()
    words += (span.text for line in byline.lines for span in line.spans if span.style & (RAISED | MARKER))
    return bool(names) and any(
        word not in names and word.lower() not in _BETWEEN_NAMES and any(map(str.isalnum, word))
        for word in words
    )


def _with_label(passage: Passage) -> Passage:
    """A note in the header is a paragraph that starts with its raised number."""
    if not passage.label_length:
        return passage
    first: Line = without_start(passage.lines[0], passage.label_length)
    label = Span(passage.label, first.font, first.size, RAISED), Span(" ", first.font, first.size)
    return replace(passage, lines=(replace(first, spans=(*label, *first.spans)), *passage.lines[1:]))


def _note(note: Note, composer: Composer, marks: bool) -> model.Note:
    blocks = tuple(
        [composer.paragraph(passage, marks, skip=passage.label_length) for passage in note.passages]
    )
    return model.Note(note.id, note.label, blocks)


def _text(
    passages: Sequence[Passage], composer: Composer, floats: Floats, labels: Mapping[int, str]
) -> Iterator[model.Block]:
    main: list[Passage] = []
    groups: dict[int, list[Passage]] = {}
    after: dict[Passage | None, list[list[Passage]]] = defaultdict(list)
    for passage in passages:
        if not passage.group:
            main.append(passage)
        elif passage.group in groups:
            groups[passage.group].append(passage)
        else:
            after[main[-1] if main else None].append(groups.setdefault(passage.group, [passage]))
    waiting = after[None]
    for block, own in composer.text(main):
        yield block
        waiting += (group for passage in own for group in after.get(passage, ()))
        # A box must not part a heading from its text.
        if waiting and own[0].role not in (Role.HEADING, Role.TITLE, Role.BYLINE):
            yield from floats.blocks(waiting, labels)
            waiting = []
    yield from floats.blocks(waiting, labels)
