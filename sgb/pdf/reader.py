"""Pages of lines in, a document out, with what became of each line. This names the stages in their order."""

from collections.abc import Sequence
from dataclasses import dataclass

from sgb import model
from sgb.findings import Finding
from sgb.pdf import (
    amend,
    context,
    footnotes,
    front,
    furniture,
    illustrations,
    layout,
    markers,
    notes,
    pieces,
)
from sgb.pdf.brief import Brief
from sgb.pdf.casting import cast_by_type
from sgb.pdf.compose import compose, notes_about_the_text
from sgb.pdf.doubts import Doubts, gaps_in, general
from sgb.pdf.flow import MAIN
from sgb.pdf.infer import infer
from sgb.pdf.page import ANCHOR, Frame, Illustration, Line, Page, body_type
from sgb.pdf.profile import Profile
from sgb.roles import FURNITURE, ILLUSTRATION, Role


@dataclass(frozen=True, slots=True)
class Reading:
    document: model.Document
    pages: list[Page]
    profile: Profile
    findings: list[Finding]
    pairing: markers.Pairing
    pictures: list[Illustration]


def prepare(pages: Sequence[Page], brief: Brief, illustrated: bool) -> None:
    """All that needs no profile: numbers the pages, and sets aside what is not text."""
    furniture.number_pages(pages, furniture.find_furniture(pages, brief.doi), brief.first_page)
    size = 0.0
    if illustrated:
        front.drop_cover(pages)
        size = body_type(line for page in pages for line in page.lines[::3] if line.role is Role.BODY)[1]
        illustrations.find_illustrations(pages, size)
    for page in pages:
        aside = [line for line in page.lines if line.role in FURNITURE or line.role in ILLUSTRATION]
        page.lines = (
            pieces.rejoin([line for line in page.lines if line not in aside] if aside else page.lines) + aside
        )
    if illustrated:
        footnotes.find_footnotes(pages)
        for page in pages:
            illustrations.find_captions(page, size)


def read(pages: Sequence[Page], profile: Profile | None, brief: Brief) -> Reading:
    """Without a profile, one is inferred."""
    illustrated = profile is None or profile.illustrations == "keep"
    prepare(pages, brief, illustrated)
    inferred = profile is None
    profile = profile or infer([pages])
    unknown = cast_by_type(pages, profile)
    amend.amend_lines(pages, brief.corrections)

    framed = layout.frame_pages(pages)
    everything = [frame for on_page in framed for frame in on_page]
    if not illustrated:
        context.drop_labels(framed, unknown)
    ordered, parallel = _order(pages, framed, illustrated)
    amend.amend_breaks(pages, ordered, brief.corrections)
    found = _settle_roles(pages, ordered, everything, profile, unknown, brief)

    cites = [line for frame in ordered for line in frame.lines if line.role is not Role.NOTE]
    framed_lines = set(cites)
    cites += [
        line
        for page in pages
        for line in page.lines
        if line.role in ILLUSTRATION and line not in framed_lines
    ]
    pairing = markers.pair(cites, found, profile.marker_font)
    about = notes_about_the_text(pairing, cites)
    _settle_what_is_kept(pages, illustrated)

    pictures = [found for page in pages for found in page.illustrations if not found.rows]
    for number, picture in enumerate(pictures, 1):
        picture.file = f"{brief.pictures}/figure-{number:03}.jpg"
    document, composer, setter = compose(pages, ordered, pairing, about, profile, brief)

    doubts = Doubts(pages)
    text = [frame for frame in ordered if frame.role in MAIN and len(frame.lines) > 2]
    findings = [
        *([general("profile-inferred", "the type system was inferred")] if inferred else []),
        *doubts.types(unknown),
        *doubts.dropped(everything, smallest=8),
        *doubts.layout(layout.collisions(text), parallel),
        *doubts.paragraphs(composer.passages),
        *doubts.joins(setter.guesses),
        *doubts.notes(pairing, gaps_in(note.label for note in pairing.notes)),
    ]
    return Reading(document, list(pages), profile, findings, pairing, pictures)


def _order(
    pages: Sequence[Page], framed: list[list[Frame]], illustrated: bool
) -> tuple[list[Frame], list[int]]:
    def is_text(frame: Frame, on_page: list[Frame]) -> bool:
        if frame.role is Role.PULL_QUOTE:
            # Beside the text it would confuse the columns. Elsewhere it may be an excursus' title.
            return not any(other.role is Role.BODY and other.box.distance(frame.box) < 0 for other in on_page)
        if frame.role in ILLUSTRATION and illustrated:
            # It has no picture to go with.
            frame.cast(Role.BODY)
        return frame.role not in ILLUSTRATION

    texts = [[frame for frame in on_page if is_text(frame, on_page)] for on_page in framed]
    return layout.untangle(pages, layout.in_order(pages, texts))


def _settle_roles(
    pages: Sequence[Page],
    ordered: list[Frame],
    everything: list[Frame],
    profile: Profile,
    unknown: set[Line],
    brief: Brief,
) -> list[notes.PrintedNote]:
    illustrated = profile.illustrations == "keep"
    by_type = profile.front_matter == "by-type"
    context.settle_headings(ordered)
    if not by_type:
        context.find_plain_headings(ordered)
    finder = notes.NoteFinder(pages, ordered, profile.marker_font)
    for frame in finder.left_over:
        frame.cast(Role.BODY if illustrated else Role.LABEL)
        # An editor may call a line a note, but only a number can open one.
        for line in frame.lines:
            line.role = Role.BODY if line.role is Role.NOTE else line.role
    _part_mixed_frames(ordered)
    notes.find_notes_heading(finder.notes, everything)
    text = [frame for frame in ordered if frame.role not in ILLUSTRATION]
    context.find_bylines(text)
    context.find_excursus_titles(text, unknown)
    body = body_type(line for frame in text if frame.role is Role.BODY for line in frame.lines[::3])
    cover = (line.text for line in pages[0].lines if line.role is Role.COVER)
    heads = {line.text for page in pages[:12] for line in page.lines if line.role is Role.RUNNING_HEAD}
    front.find_front(text, body, [" ".join([*brief.titles, *cover]), *heads], by_type)
    return finder.notes


def _part_mixed_frames(ordered: list[Frame]) -> None:
    """Cuts in two a frame whose lines have come to differ in role."""
    for position in reversed(range(len(ordered))):
        frame = ordered[position]
        if frame.lines[-1].role is not frame.role:
            cut = next(n for n, line in enumerate(frame.lines) if line.role is not frame.role)
            ordered.insert(position + 1, Frame(frame.lines[cut:], frame.box))
            del frame.lines[cut:]


def _settle_what_is_kept(pages: Sequence[Page], illustrated: bool) -> None:
    for page in pages:
        shown = {line for found in page.illustrations for line in (*found.lines, *found.caption)}
        for line in page.lines:
            if line.role in ILLUSTRATION:
                line.kept = line in shown
            elif line.role in FURNITURE:
                line.kept = False
            elif line.spans[0].style & ANCHOR and all(
                span.style & ANCHOR or span.text.isspace() for span in line.spans
            ):
                # It stays in its paragraph, to which it adds nothing.
                line.kept = False
