"""The plan: from what we have and what the press has to one step for each item. Pure."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from sgb.omp import galley, genres, stamp
from sgb.omp.items import HTML, Image, Item
from sgb.omp.places import Place, Refusal, is_named, pdf_id
from sgb.omp.records import Book, File

Action = Literal["create", "replace", "finish", "unchanged", "skipped", "refused"]
Places = Mapping[Item, Place | Refusal]
# The public galley of each item that has one: its id, or 0 while it is only planned.
Public = Mapping[Item, int]

_FORCE = "--force overwrites it"


@dataclass(frozen=True)
class Step:
    item: Item
    action: Action
    reason: str
    place: Place | None = None
    # Whether the galley's content may be sent, and whether it is right as it is and only lacks our stamp.
    sends: bool = False
    adopts: bool = False
    images: tuple[Image, ...] = ()
    # Set where the galley needs one.
    genre: int | None = None

    @property
    def writes(self) -> bool:
        return self.action in ("create", "replace", "finish")


def surroundings(item: Item, place: Place, places: Places, public: Public) -> galley.Surroundings:
    volume = {other: at for other, at in places.items() if other.source.folder == item.source.folder}
    galleys = {
        other.name: at.address(public[other])
        for other, at in volume.items()
        if other in public and isinstance(at, Place)
    }
    names = {name for file in place.book.files for name in file.name.values()}
    names |= {other.name for other in volume} | {image.name for image in item.images}
    book_page = f"{place.book.press}/catalog/book/{place.book.id}"
    return galley.Surroundings(item.name, book_page, galleys, tuple(names))


def public_now(places: Places) -> dict[Item, int]:
    found = ((item, place.galley) for item, place in places.items() if isinstance(place, Place))
    return {item: file.id for item, file in found if file and file.is_open}


def unstamped(places: Places) -> Iterator[tuple[Item, Place, File]]:
    """The galleys that must be downloaded to be compared: those that we did not upload."""
    for item, place in places.items():
        file = place.galley if isinstance(place, Place) else None
        if item.digest and isinstance(place, Place) and file and file.is_open and not stamp.read(file):
            yield item, place, file


@dataclass(frozen=True)
class Planner:
    books: Sequence[Book]
    places: Places
    # The fingerprints of the unstamped galleys that could be downloaded.
    served: Mapping[Item, str]
    replace: bool = False
    force: bool = False

    def steps(self) -> list[Step]:
        chosen = [item for item in self.places if item.chosen]
        public = public_now(self.places)
        steps = [self._step(item, public) for item in chosen]
        # A galley that appears gives the others something to link to.
        if coming := {step.item: 0 for step in steps if step.writes and step.item not in public}:
            steps = [self._step(item, public | coming) for item in chosen]
        return steps

    def _step(self, item: Item, public: Public) -> Step:
        place = self.places[item]
        if item.fault:
            return Step(item, "refused", item.fault)
        if not item.digest:
            return Step(item, "skipped", f"{item.path} is missing; 'snakemake' makes it")
        if isinstance(place, Refusal):
            return Step(item, "refused", str(place))
        try:
            if not place.galley:
                genre = self._genre(place)
                return Step(item, "create", "not on the press", place, True, images=item.images, genre=genre)
            return self._revisit(item, place, place.galley, public)
        except Refusal as refusal:
            return Step(item, "refused", str(refusal))

    def _genre(self, place: Place) -> int:
        genre = genres.for_chapter(place.book, place.chapter.id, self.books)
        if genre is None:
            raise Refusal(
                "no file of the book has a genre to go by, and a galley without one takes the book's page "
                "down; in OMP, upload a chapter's PDF with a component such as 'Chapter Manuscript'"
            )
        return genre

    def _revisit(self, item: Item, place: Place, file: File, public: Public) -> Step:
        if stamp.is_newer(file):
            raise Refusal("a later release of sgb uploaded this galley; upgrade sgb")
        # A half-made upload has no terms at all. Any others are an editor's decision.
        if not file.is_open and (file.direct_sales_price or file.sales_type) and not self.force:
            return Step(item, "skipped", "it was withdrawn or given a price in OMP; --force opens it again")
        differs, relink = self._compare(item, place, file, public)
        if not self.force:
            self._respect_others(item, place, file, differs)

        missing = tuple(image for image in item.images if not _is_shown(file.dependent(image.name)))
        changed = tuple(image for image in item.images if _has_changed(image, file.dependent(image.name)))
        images = tuple(dict.fromkeys(missing + changed))
        genre = None if file.has_galley_genre else self._genre(place)
        if not file.is_open:
            # Nobody can download it, so unless it is stamped there is no telling what it holds.
            return Step(item, "finish", "uploaded but not public", place, True, images=images, genre=genre)
        if differs or changed:
            what = "differs from the press" if differs else f"{changed[0].name} differs from the press"
            if self.replace or self.force:
                return Step(item, "replace", what, place, True, images=images, genre=genre)
            skipped = f"{what}; --replace sends it"
            if repairs := _repairs(place, file):
                return Step(item, "finish", f"{', '.join(repairs)}; also {skipped}", place, genre=genre)
            return Step(item, "skipped", skipped)

        adopts = not stamp.read(file) and (self.replace or self.force)
        todo = _repairs(place, file)
        todo += ["its links to other chapters are not up to date"] * relink
        todo += ["images are missing"] * bool(missing)
        todo += ["same content; its checksum is recorded"] * adopts
        if todo:
            return Step(item, "finish", ", ".join(todo), place, relink, adopts, missing, genre)
        return Step(item, "unchanged", "same as on the press", place)

    def _compare(self, item: Item, place: Place, file: File, public: Public) -> tuple[bool, bool]:
        """Whether the galley differs from the item, and whether only its links do."""
        sent = fingerprint = item.digest
        mark = stamp.read(file)
        if item.kind is HTML:
            content = galley.render(item.edition.decode(), surroundings(item, place, self.places, public))
            sent, fingerprint = galley.digest(content), "" if mark else galley.fingerprint(content)
        if not mark:
            return self.served.get(item) != fingerprint, False
        return mark.edition != item.digest or stamp.is_overtaken(place.book, file), mark.sent != sent

    def _respect_others(self, item: Item, place: Place, file: File, differs: bool) -> None:
        if stamp.is_overtaken(place.book, file):
            raise Refusal(f"someone else has replaced it on the press since our last upload; {_FORCE}")
        others = {chapter.id for chapter in place.book.current.chapters} - {place.chapter.id}
        if file.chapter_id in others:
            raise Refusal(f"a galley of this name belongs to another chapter; rename it in OMP, or {_FORCE}")
        if stamp.read(file) or not differs:
            return
        if file.id == pdf_id(item) and (synced := item.source.chapter.sha256):
            if self.served.get(item) != synced:
                raise Refusal(
                    f"the press's PDF is not the one in the manifest; run 'sgb-html sync', or {_FORCE}"
                )
        elif place.book.predecessor(file):
            # OMP's own upload form wipes our stamp. The earlier tool never replaced a galley in place.
            raise Refusal(f"someone else has replaced it on the press; {_FORCE}")
        elif not is_named(file, item):
            raise Refusal(f"the chapter already has {file.label}, which someone else uploaded; {_FORCE}")


def _repairs(place: Place, file: File) -> list[str]:
    unlinked = ["it is not linked to its chapter"] * (file.chapter_id != place.chapter.id)
    return unlinked + ["its genre is missing or wrong"] * (not file.has_galley_genre)


def _is_shown(dependent: File | None) -> bool:
    return dependent is not None and bool(dependent.genre_is_dependent)


def _has_changed(image: Image, dependent: File | None) -> bool:
    return dependent is not None and getattr(stamp.read(dependent), "sent", None) != image.digest


def warnings(steps: Sequence[Step]) -> Iterator[str]:
    """What the plan cannot put right: drafts are left alone, and so are other people's files."""
    placed = [(step, step.place) for step in steps if step.place]
    for book in {place.book.id: place.book for _, place in placed}.values():
        own = [(step, place) for step, place in placed if place.book.id == book.id]
        for draft in book.drafts:
            # A draft's copy of a file shares its content.
            copied = {file.file_id for file in draft.files}
            lacking = [
                step.item.name
                for step, place in own
                if step.sends or not place.galley or place.galley.file_id not in copied
            ]
            if lacking:
                yield (
                    f"{book.path}: the draft of version {draft.version} will lack the present "
                    f"{', '.join(lacking)}; upload again once that version is published"
                )
        ours = {place.galley.id for _, place in own if place.galley}
        for file in book.current.files:
            if file.genre_id is None and file.direct_sales_price is not None and file.id not in ours:
                yield f"{book.path}: {file.label} has no genre, so the book's page is down; set one in OMP"
