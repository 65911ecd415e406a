"""Pages of lines in, a document out, with what became of each line. This names the stages in their order."""

from collections.abc import Sequence
from dataclasses import dataclass

from sgb import model
from sgb.findings import Finding
from sgb.pdf_next import (
    amend,
    captions,
    context,
    footnotes,
    front,
    furniture,
    illustrations,
    layout,
    markers,
    notes,
    numbering,
    pieces,
    references,
    scatter,
)
from sgb.pdf_next.brief import Brief
from sgb.pdf_next.casting import cast_by_type
from sgb.pdf_next.compose import compose
from sgb.pdf_next.doubts import Doubts, general
from sgb.pdf_next.flow import MAIN
from sgb.pdf_next.infer import infer
from sgb.pdf_next.page import ANCHOR, Frame, Illustration, Line, Page, body_type
from sgb.pdf_next.profile import Profile
from sgb.roles import FURNITURE, ILLUSTRATION, Role

_NOT_TEXT = FURNITURE | ILLUSTRATION


@dataclass(frozen=True, slots=True)
class Reading:
    document: model.Document
    pages: list[Page]
    profile: Profile
    findings: list[Finding]
    pairing: markers.Pairing
    pictures: list[Illustration]


def read(pages: Sequence[Page], profile: Profile | None, brief: Brief) -> Reading:
    """Without a profile, one is inferred."""
    findings = [] if profile else [general("profile-inferred", "the type system was inferred")]
    sure_of_markers = profile is not None and profile.marker_font is not None
    illustrated = profile is None or profile.illustrations == "keep"
    prepare(pages, brief, illustrated)
    profile = profile or infer([pages])
    unknown = cast_by_type(pages, profile)
    reworded = amend.amend_lines(pages, brief.corrections)

    framed = layout.frame_pages(pages)
    everything = [frame for on_page in framed for frame in on_page]
    if not illustrated:
        scatter.drop_labels(framed, unknown)
    texts = [[frame for frame in on_page if _is_in_order(frame, on_page, illustrated)] for on_page in framed]
    ordered, unsure = layout.past_pictures(pages, layout.in_order(pages, texts))
    ordered, parallel = layout.untangle(pages, ordered)
    amend.amend_breaks(pages, ordered, brief.corrections)

    context.settle_headings(ordered)
    listed: set[Frame] = set()
    if profile.front_matter == "by-place":
        numbering.find_plain_headings(ordered)
        numbering.nest_headings(ordered)
        listed = references.find_references(pages, ordered)
    notes.find_numbered_sections(pages, ordered, listed)
    found = notes.find_notes(pages, ordered, profile.marker_font, Role.BODY if illustrated else Role.LABEL)
    notes.find_notes_heading(found, everything)
    text = [frame for frame in ordered if frame.role not in ILLUSTRATION]
    context.find_bylines(text)
    context.find_excursus_titles(text, unknown)
    if profile.front_matter == "by-type":
        context.settle_header(text)
    else:
        _find_front(pages, text, brief)
    pairing = markers.pair(_citing_lines(pages, ordered), found, profile.marker_font)

    _settle_what_is_kept(pages)
    amend.check_kept(reworded)
    pictures = [found for page in pages for found in page.illustrations if not found.rows]
    for number, picture in enumerate(pictures, 1):
        picture.file = f"{brief.pictures}/figure-{number:03}.jpg"
    document, passages, guesses = compose(pages, ordered, pairing, brief, profile.bold)

    doubts = Doubts(pages)
    collisions = layout.collisions(
        [frame for frame in ordered if frame.role in MAIN and len(frame.lines) > 2]
    )
    findings += [
        *doubts.types(unknown),
        *doubts.dropped(everything),
        *doubts.layout(collisions + unsure, parallel),
        *doubts.paragraphs(passages),
        *doubts.joins(guesses),
        *doubts.notes(pairing, sure_of_markers),
    ]
    return Reading(document, list(pages), profile, findings, pairing, pictures)


def prepare(pages: Sequence[Page], brief: Brief, illustrated: bool) -> None:
    """All that needs no profile: numbers the pages, and sets aside what is not text."""
    furniture.number_pages(pages, furniture.find_furniture(pages, brief.doi), brief.first_page)
    size = 0.0
    if illustrated:
        front.drop_cover(pages)
        size = body_type(line for page in pages for line in page.lines[::3] if line.role is Role.BODY)[1]
        illustrations.find_illustrations(pages, size)
    for page in pages:
        aside = [line for line in page.lines if line.role in _NOT_TEXT]
        page.lines = pieces.rejoin([line for line in page.lines if line.role not in _NOT_TEXT]) + aside
    if illustrated:
        footnotes.find_footnotes(pages)
        captions.find_captions(pages, size)


def _is_in_order(frame: Frame, on_page: list[Frame], illustrated: bool) -> bool:
    """Whether a frame takes part in the reading order."""
    role = frame.role
    if role is Role.PULL_QUOTE:
        # Beside the text it would confuse the columns. Elsewhere it may be an excursus' title.
        return not any(other.role is Role.BODY and other.box.distance(frame.box) < 0 for other in on_page)
    if role in ILLUSTRATION and illustrated:
        # It has no picture to go with.
        frame.cast(Role.BODY)
    return frame.role not in ILLUSTRATION


def _find_front(pages: Sequence[Page], text: list[Frame], brief: Brief) -> None:
    body = body_type(line for frame in text if frame.role is Role.BODY for line in frame.lines[::3])
    cover = (line.text for line in pages[0].lines if line.role is Role.COVER)
    heads = {line.text for page in pages[:12] for line in page.lines[-12:] if line.role is Role.RUNNING_HEAD}
    hints = [" ".join([*brief.titles, *cover]), *heads]
    front.find_front(text, body, hints)


def _citing_lines(pages: Sequence[Page], ordered: list[Frame]) -> list[Line]:
    """The lines that may hold a marker: the text in its order, then captions and tables."""
    silent = ILLUSTRATION | {Role.NOTE}
    text = [line for frame in ordered if frame.role not in silent for line in frame.lines]
    return text + [line for page in pages for line in page.lines if line.role in ILLUSTRATION]


def _settle_what_is_kept(pages: Sequence[Page]) -> None:
    illustrations = (found for page in pages for found in page.illustrations)
    shown = {line for found in illustrations for line in (*found.lines, *found.caption)}
    for page in pages:
        for line in page.lines:
            if line.role in _NOT_TEXT:
                line.kept = line.role in ILLUSTRATION and line in shown
            elif line.spans[0].style & ANCHOR:
                # Alone on its line, an anchor stays in its paragraph but adds nothing to it.
                line.kept = not all(span.style & ANCHOR or span.text.isspace() for span in line.spans)
