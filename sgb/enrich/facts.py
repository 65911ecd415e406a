"""The records that pass between the steps. They are small and can be stored, unlike a whole document."""

from typing import Literal, NamedTuple

from msgspec import Struct

from sgb.findings import Finding
from sgb.model import Place


class Span(NamedTuple):
    """A stretch of text: the number of its passage, and its offsets there."""

    passage: int
    start: int
    end: int


class Site(NamedTuple):
    """Where something is cited."""

    place: Place
    page: str
    # The note's label, if it is cited in one.
    note: str = ""


class _Record(Struct, frozen=True, array_like=True, gc=False):
    pass


class NoteFact(_Record, frozen=True):
    id: str
    label: str
    # Those of its marker and of its text. An index may give either.
    pages: tuple[str, ...]
    # Its first letters, by which it is known where the book prints it at the back.
    opening: str


class Entry(_Record, frozen=True):
    """One work in a bibliography."""

    id: str
    passage: int
    text: str
    # In a numbered list.
    number: str
    # The forms of the first author's name, and the weaker ones: half of it, or the entry's first words.
    names: tuple[str, ...]
    openings: tuple[str, ...]
    # The words of all the authors' names, without spaces.
    byline: str
    authors: int
    # The year of publication, with any letter, and the other years by which it may be cited.
    year: str
    other_years: tuple[str, ...]
    # The words of its title, where italics or quotation marks show it.
    title: tuple[str, ...]
    # It opens with the form in which it is cited, and that marks editors: "Eck (Hg.) 1995 = …".
    edited: bool


class Locator(_Record, frozen=True):
    """A page of this volume, or a note on it, as the text names it."""

    span: Span
    page: str
    note: str = ""


class Citation(_Record, frozen=True):
    """What may be a short citation. Only the bibliography can tell where its names begin."""

    # Up to the end of the year or title. It starts with the first word of `before`.
    span: Span
    site: Site
    key: str
    # The words before the key. Empty for a number, and for a year that goes on with the last names.
    before: str = ""
    # What the key is. A number is that of a numbered list.
    kind: Literal["year", "title", "number"] = "year"
    # It is punctuated as a citation is, so an editor should hear if it has no entry.
    evident: bool = False


class Connection(_Record, frozen=True):
    span: Span
    target: Place
    title: str = ""


class Facts(_Record, frozen=True):
    """What a chapter offers to the others, and what it asks of them."""

    title: str
    pages: tuple[str, ...] = ()
    notes: tuple[NoteFact, ...] = ()
    # The numbered items of its lists, without an id. They may be the notes of other chapters.
    numbered: tuple[NoteFact, ...] = ()
    entries: tuple[Entry, ...] = ()
    locators: tuple[Locator, ...] = ()
    citations: tuple[Citation, ...] = ()
    # The cross-references of its indexes, and the id that each of their targets needs, by passage.
    cross_references: tuple[Connection, ...] = ()
    headwords: tuple[tuple[int, str], ...] = ()


class Links(_Record, frozen=True):
    """All that an edition takes from its volume's text."""

    connections: tuple[Connection, ...] = ()
    # The ids to give, by passage.
    anchors: tuple[tuple[int, str], ...] = ()
    # By the id of an entry in its bibliography.
    cited: dict[str, tuple[Site, ...]] = {}
    findings: tuple[Finding, ...] = ()
