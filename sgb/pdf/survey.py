"""Pages in, each type's uses out: the frames that are set in it, with what stands around them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sgb.pdf import context, labels, layout
from sgb.pdf.lines import family
from sgb.pdf.names import authors_in
from sgb.pdf.opening import text_start
from sgb.pdf.page import Frame, Line, Page, body_type
from sgb.pdf.profile import TOLERANCE
from sgb.pdf.titles import choose_title
from sgb.roles import Role

SURVEYED = frozenset({Role.BODY, Role.NOTE, Role.SIDEBAR, Role.SIDEBAR_TITLE})


class Type(NamedTuple):
    font: str
    size: float
    capitals: bool = False


@dataclass(slots=True)
class File:
    pages: Sequence[Page]
    # In reading order.
    frames: list[Frame]
    # The raised numbers and signs on each page.
    cited: list[set[str]]
    title: Frame | None


@dataclass(slots=True)
class Use:
    file: File
    # Among the file's frames.
    position: int
    frame: Frame
    # It stands before the text proper.
    in_front: bool

    @property
    def before(self) -> Frame | None:
        return self.file.frames[self.position - 1] if self.position else None

    @property
    def after(self) -> Frame | None:
        return next(iter(self.file.frames[self.position + 1 : self.position + 2]), None)

    @property
    def stands_apart(self) -> bool:
        return context.stands_apart(self.file.frames, self.position)


@dataclass(slots=True)
class Survey:
    """How each type is used in one or more files."""

    body: Type
    # Each size, and the one that it counts as.
    sizes: dict[float, float]
    files: list[File] = field(default_factory=list)
    uses: dict[Type, list[Use]] = field(default_factory=lambda: defaultdict(list))

    def type_of(self, line: Line) -> Type:
        size = self.sizes.get(line.size, line.size)
        # Capitals can be all that sets a heading apart from the text.
        return Type(line.font, size, size <= self.body.size and line.text.isupper())

    def is_body(self, found: Type) -> bool:
        """Whether this is the body's family, in its size or a smaller one."""
        return found.size <= self.body.size and family(found.font) == family(self.body.font)


def survey_of(documents: Iterable[Sequence[Page]], lines: Sequence[Line]) -> Survey:
    """`lines` are those of the documents that have a role in `SURVEYED`."""
    sizes = _usual_sizes(lines)
    font, size = body_type(lines)
    survey = Survey(Type(font, sizes.get(size, size)), sizes)
    for pages in documents:
        _add(survey, pages)
    return survey


def _usual_sizes(lines: Sequence[Line]) -> dict[float, float]:
    """Sizes that drift from line to line count as the commonest among them."""
    weights: Counter[float] = Counter()
    for line in lines:
        weights[line.size] += len(line.text)
    sizes: dict[float, float] = {}
    for size in sorted(weights, key=lambda size: (-weights[size], size)):
        near = (usual for usual in sizes.values() if abs(size - usual) < 1.05 * TOLERANCE * usual)
        sizes[size] = next(near, size)
    return sizes


def _add(survey: Survey, pages: Sequence[Page]) -> None:
    framed = layout.frame_pages(pages, survey.type_of)
    frames = [frame for frame in layout.in_order(pages, framed) if frame.role in SURVEYED]
    types = [survey.type_of(frame.lines[0]) for frame in frames]
    start = text_start(frames, survey.body[:2])
    title = choose_title(frames[:start], survey.body.size, ())
    survey.files.append(file := File(pages, frames, labels.cited_by_page(pages), title))
    later = set(types[start:])

    def may_be_first_heading(position: int) -> bool:
        last = position == start - 1 and not authors_in(frames[position].lines)
        return last or (position > start - 4 and types[position] in later)

    for position, frame in enumerate(frames):
        in_front = position < start and (frame is title or not may_be_first_heading(position))
        survey.uses[types[position]].append(Use(file, position, frame, in_front))
