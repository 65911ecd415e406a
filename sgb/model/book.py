"""A book, its sections, and what is known about them."""

from typing import Literal, TypeAlias

from sgb.model.blocks import Blocks, Note
from sgb.model.inlines import Inlines, Node

SectionKind: TypeAlias = Literal[
    "front-matter", "contents", "preface", "part", "chapter", "appendix", "notes", "bibliography", "index",
    "back-matter",
]  # fmt: skip


class Origin(Node, frozen=True):
    """Where in the print a block comes from, and why it is what it is."""

    # The id of the block or note.
    block: str
    # The ids of its printed lines.
    lines: tuple[int, ...]
    role: str
    # By how much the evidence for the role outweighs that for the next best.
    margin: float = 0
    evidence: tuple[str, ...] = ()


class Document(Node, frozen=True):
    """The text of one edition: a chapter, an article, or a whole book that is not cut up."""

    title: str
    blocks: Blocks
    notes: tuple[Note, ...] = ()
    authors: tuple[str, ...] = ()
    language: str = ""
    # What is printed above the text besides title and authors, such as a subtitle or affiliations.
    front: Blocks = ()
    abstract: Blocks = ()
    # The heading above the notes, as printed.
    notes_heading: Inlines = ()
    # The title as printed, where that holds more than `title` can: a marker, a formula, a number.
    heading: Inlines = ()
    provenance: tuple[Origin, ...] = ()


class Contributor(Node, frozen=True):
    name: str
    role: Literal["author", "editor"] = "author"
    orcid: str = ""


class Metadata(Node, frozen=True):
    """How a book or one of its sections is cited. What is not known is empty."""

    title: str = ""
    # In the printed order.
    contributors: tuple[Contributor, ...] = ()
    doi: str = ""
    isbn: str = ""
    license: str = ""
    language: str = ""
    publisher: str = ""
    place: str = ""
    year: str = ""
    series: str = ""
    volume: str = ""
    first_page: str = ""
    last_page: str = ""

    def names(self, role: str) -> list[str]:
        return [contributor.name for contributor in self.contributors if contributor.role == role]


class Section(Node, frozen=True):
    # Its edition's file name, without the ending.
    name: str
    kind: SectionKind = "chapter"
    metadata: Metadata = Metadata()
    # None where only the section's place in the book is needed.
    document: Document | None = None


class Book(Node, frozen=True):
    metadata: Metadata = Metadata()
    sections: tuple[Section, ...] = ()
    # Made-up text, which is never published.
    specimen: bool = False
