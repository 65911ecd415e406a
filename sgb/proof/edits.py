"""What an editor can ask for. Each request takes a chapter, and returns its new entry in the manifest."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, TypeVar

from msgspec import Meta, Struct

from sgb.catalog import Chapter, Manifest, Source, schema
from sgb.catalog.corrections import Correction, StyleRule
from sgb.errors import InputError
from sgb.pdf.account import PrintedLine, PrintedPage
from sgb.proof.quoting import Quotation, Words
from sgb.review.view import ChapterView
from sgb.roles import Role

T = TypeVar("T")
# No page can hold these.
Typed: TypeAlias = Annotated[str, Meta(pattern=r"\A[^\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]*\Z")]
Index: TypeAlias = Annotated[int, Meta(ge=0)]
Scope: TypeAlias = Literal["chapter", "book"]


class RefusalError(Exception):
    """A request cannot be met. Its text tells the editor why."""


class Opened(NamedTuple):
    """A chapter as it is now. Where it cannot be built, it has no view, and `trouble` says why."""

    source: Source
    # Changes with all that the chapter is made from.
    version: str
    built: ChapterView | None
    trouble: str = ""

    @property
    def view(self) -> ChapterView:
        if self.built is None:
            raise RefusalError(self.trouble)
        return self.built

    def line(self, id: int) -> tuple[PrintedPage, PrintedLine]:
        if id not in self.view.lines:
            raise RefusalError("This chapter has no such line.")
        return self.view.lines[id]

    def address(self, quotation: Quotation | None) -> dict[str, str | int]:
        if quotation is None:
            raise RefusalError("Select some words first.")
        if self.line(quotation.line)[1].hidden:
            raise RefusalError("The page does not show this text, so it cannot be part of the edition.")
        return self.view.made.address(*quotation)


class _Request(Struct, frozen=True, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    pass


class Retype(_Request, frozen=True):
    words: Words
    typed: Typed

    def apply(self, chapter: Opened) -> Source:
        if not (found := self.words.retyped(self.typed)):
            raise RefusalError("The text is the same as before.")
        return _adding(chapter.source, {**chapter.address(found[0]), "action": "replace", "by": found[1]})


class Slant(_Request, frozen=True):
    words: Words
    action: Literal["italic", "upright"]

    def apply(self, chapter: Opened) -> Source:
        return _adding(chapter.source, {**chapter.address(self.words.selected()), "action": self.action})


class Break(_Request, frozen=True):
    words: Words
    action: Literal["split", "join"]

    def apply(self, chapter: Opened) -> Source:
        return _adding(chapter.source, {**chapter.address(self.words.opening()), "action": self.action})


class Tie(_Request, frozen=True):
    """Makes a marker of the note's number at the selection's end, or adds one there."""

    words: Words
    note: Typed

    def apply(self, chapter: Opened) -> Source:
        fields = {"action": "marker", "note": self.note.strip() or None}
        return _adding(chapter.source, {**chapter.address(self.words.selected()), **fields})


class Lines(_Request, frozen=True):
    """Keeps or drops lines, or gives them a role."""

    lines: Annotated[list[int], Meta(min_length=1)]
    action: Literal["role", "keep", "drop"]
    role: Role | None = None
    level: int | None = None
    # The ids of blocks that are meant as a whole, with their lines on other pages.
    blocks: frozenset[str] = frozenset()

    def apply(self, chapter: Opened) -> Source:
        further = (id for id, (_, line) in chapter.view.lines.items() if line.block in self.blocks)
        chosen = sorted(map(chapter.line, {*self.lines, *further}), key=_printed_order)
        # The lines of one paragraph make one correction.
        runs = groupby(chosen, lambda found: (found[0].label, found[1].block, found[1].role))
        places = (place for _, run in runs for place in _places(chapter, [line.id for _, line in run]))
        fields = {"action": self.action, "role": self.role, "level": self.level}
        return _adding(chapter.source, *({**place, **fields} for place in places))


class Alike(_Request, frozen=True):
    """Gives a role to every block that has the style and the role of this line."""

    line: int
    scope: Scope
    role: Role
    level: int | None = None

    def apply(self, chapter: Opened) -> Source:
        source, line = chapter.source, chapter.line(self.line)[1]
        rules = _owner(source, self.scope).styles
        # The line may have its role from a rule. The new one then takes that one's place.
        earlier = next((rule for rule in rules if (rule.style, rule.role) == (line.style, line.role)), None)
        was = earlier.was if earlier else line.role
        rule = _valid(StyleRule, {"style": line.style, "was": was, "role": self.role, "level": self.level})
        return _setting(source, self.scope, styles=(*(each for each in rules if each is not earlier), rule))


class Fix(_Request, frozen=True):
    finding: Index

    def apply(self, chapter: Opened) -> Source:
        if not (fix := _at(chapter.view.remedies, self.finding).fix):
            raise RefusalError("This finding offers no fix.")
        return _adding(chapter.source, *fix)


class Accept(_Request, frozen=True):
    finding: Index
    reason: Typed

    def apply(self, chapter: Opened) -> Source:
        if not self.reason.strip():
            raise RefusalError("Say why the edition is right.")
        remedy = _at(chapter.view.remedies, self.finding)
        return _adding(chapter.source, {**remedy.acceptance, "reason": self.reason.strip()})


class Describe(_Request, frozen=True):
    picture: Index
    # None for a decorative picture.
    description: Typed | None = None

    def apply(self, chapter: Opened) -> Source:
        source, picture = chapter.source, _at(chapter.view.pictures, self.picture)
        fields = {"page": picture.page.label, "text": picture.name, "action": "decorative"}
        if self.description is not None:
            if not self.description.strip():
                raise RefusalError("Type a description, or mark the picture as decorative.")
            fields |= {"action": "describe", "by": " ".join(self.description.split())}
        others = tuple(
            correction
            for correction in source.chapter.corrections
            if correction.action not in ("describe", "decorative") or correction.text != picture.name
        )
        return _adding(_setting(source, "chapter", corrections=others), fields)


class Details(_Request, frozen=True):
    """Sets keys of the manifest. An empty text takes its key out, and names stand one on a line."""

    chapter: dict[Literal["title", "authors", "pages", "pdf_pages"], Typed] = {}
    book: dict[Literal["title", "authors", "editors"], Typed] = {}

    def apply(self, chapter: Opened) -> Source:
        def values(record: Manifest | Chapter, typed: dict[Any, str]) -> dict[str, Any]:
            fields = {
                key: [*filter(str.strip, text.splitlines())]
                if key in ("authors", "editors")
                else text.strip() or None
                for key, text in typed.items()
            }
            return dict(_valid(type(record), {**dict(record), **fields}))

        source = _setting(chapter.source, "chapter", **values(chapter.source.chapter, self.chapter))
        return _setting(source, "book", **values(source.volume, self.book))


class Remove(_Request, frozen=True):
    scope: Scope
    key: Literal["corrections", "styles"]
    index: Index

    def apply(self, chapter: Opened) -> Source:
        items = getattr(_owner(chapter.source, self.scope), self.key, ())
        _at(items, self.index)
        rest = (*items[: self.index], *items[self.index + 1 :])
        return _setting(chapter.source, self.scope, **{self.key: rest})


Edit: TypeAlias = Retype | Slant | Break | Tie | Lines | Alike | Fix | Accept | Describe | Details | Remove


def _printed_order(found: tuple[PrintedPage, PrintedLine]) -> tuple[int, tuple[float, float], int]:
    page, line = found
    return page.number, page.origin, page.lines.index(line)


def _places(chapter: Opened, lines: list[int]) -> list[dict[str, str | int]]:
    """One address for all these lines if they follow each other, and else one for each."""
    single = [chapter.address(Quotation(line, "", 0)) for line in lines]
    whole = chapter.address(Quotation(lines[0], " ".join(str(place["text"]) for place in single), 0))
    # Only words that were found have a context.
    return [whole] if lines[1:] and "before" in whole else single


def _at(items: Sequence[T], index: int) -> T:
    if index >= len(items):
        raise RefusalError("That is no longer in the list.")
    return items[index]


def _valid(record: type[schema.R], fields: object) -> schema.R:
    try:
        return schema.validate(fields, record, "")
    except InputError as error:
        raise RefusalError(error.cause) from None


def _owner(source: Source, scope: Scope) -> Manifest | Chapter:
    return source.chapter if scope == "chapter" else source.volume


def _setting(source: Source, scope: Scope, /, **values: object) -> Source:
    if scope == "chapter":
        return replace(source, chapter=source.chapter.model_copy(update=values))
    return replace(source, volume=source.volume.model_copy(update=values))


def _adding(source: Source, *corrections: object) -> Source:
    new = (_valid(Correction, fields) for fields in corrections)
    return _setting(source, "chapter", corrections=(*source.chapter.corrections, *new))
