"""The plan: from what we have and what the press has to one step for each item. Pure."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from sgb.catalog import MANIFEST
from sgb.net import addresses
from sgb.omp import galley, genres, stamp
from sgb.omp.items import EPUB, HTML, Image, Item
from sgb.omp.places import NotOffered, Place, Refusal, is_named, pdf_id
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
    # The images to add or to repair, and those of them whose content on the press is to be replaced.
    images: tuple[Image, ...] = ()
    outdated: tuple[Image, ...] = ()
    # Set where the galley needs one.
    genre: int | None = None

    @property
    def writes(self) -> bool:
        return self.action in ("create", "replace", "finish")


def surroundings(item: Item, place: Place, places: Places, public: Public) -> galley.Surroundings:
    editions = {other: at for other, at in places.items() if other.kind is HTML and isinstance(at, Place)}
    galleys = {other.label: at.address(public[other]) for other, at in editions.items() if other in public}
    # A volume whose chapters lie in several books has the linking galley's book for its index.
    pages = {
        f"{other.label.partition('/')[0]}/index.html": addresses.book_page(at.book.press, at.book.id)
        for other, at in (*editions.items(), (item, place))
    }
    pages["index.html"] = f"{place.book.press}/catalog"
    pages["index.html#search"] = f"{place.book.press}/search/search"
    names = {name for file in place.book.files for name in file.name.values()}
    names |= {other.name for other in places if other.volume is item.volume}
    names |= {image.name for image in item.images}
    return galley.Surroundings(item.label, pages, galleys, tuple(names))


def public_now(places: Places) -> dict[Item, int]:
    found = ((item, place.galley) for item, place in places.items() if isinstance(place, Place))
    return {item: file.id for item, file in found if file and file.is_open}


def unstamped(places: Places) -> Iterator[tuple[Item, Place, File]]:
    """The galleys that must be downloaded to be compared: those that we did not upload."""
    for item, place in places.items():
        file = place.galley if isinstance(place, Place) else None
        if item.digest and isinstance(place, Place) and file and file.is_open and not stamp.read(file):
            yield item, place, file


def doubtful_images(places: Places) -> Iterator[tuple[Place, File]]:
    """The images that must be downloaded, since their stamps may not tell what they hold."""
    for item, place in places.items():
        if isinstance(place, Place) and place.galley:
            for image in item.images:
                file = place.galley.dependent(image.name)
                if file and (_stamped(file) != image.digest or place.book.was_edited(file)):
                    yield place, file


def is_unwanted(item: Item, place: Place | Refusal) -> bool:
    """A book need not have an EPUB, so a press that has no format for one is no error."""
    return item.kind is EPUB and isinstance(place, NotOffered)


@dataclass(frozen=True)
class Planner:
    books: Sequence[Book]
    places: Places
    # The fingerprints of the unstamped galleys that could be downloaded.
    served: Mapping[Item, str]
    # The checksums of the doubtful images that could be downloaded, by their ids.
    served_images: Mapping[int, str]
    replace: bool = False
    force: bool = False

    def steps(self) -> list[Step]:
        chosen = [item for item, place in self.places.items() if item.chosen and not is_unwanted(item, place)]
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
        if not item.digest and not item.make:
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
        if place.chapter:
            genre = genres.for_chapter(place.book, place.chapter.id, self.books)
        else:
            genre = genres.for_book(place.book, self.books)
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

        attached = {image: found for image in item.images if (found := file.dependent(image.name))}
        missing = tuple(i for i in item.images if i not in attached or not attached[i].genre_is_dependent)
        changed = tuple(image for image, found in attached.items() if self._has_changed(image, found))
        restamp = [i for i, found in attached.items() if _stamped(found) != i.digest and i not in changed]
        images = tuple(dict.fromkeys((*missing, *changed, *(restamp if self.replace or self.force else ()))))
        genre = None if file.has_galley_genre else self._genre(place)
        if not file.is_open:
            # Nobody can download it, so unless it is stamped there is no telling what it holds.
            return Step(item, "finish", "uploaded but not public", place, True, False, images, changed, genre)
        if differs or changed:
            what = "differs from the press" if differs else f"{changed[0].name} differs from the press"
            if self.replace or self.force:
                return Step(item, "replace", what, place, True, False, images, changed, genre)
            skipped = f"{what}; --replace sends it"
            if repairs := _repairs(place, file):
                return Step(item, "finish", f"{', '.join(repairs)}; also {skipped}", place, genre=genre)
            return Step(item, "skipped", skipped)

        adopts = not stamp.read(file) and (self.replace or self.force)
        todo = _repairs(place, file)
        todo += ["its links to other chapters are not up to date"] * relink
        todo += ["images are missing"] * bool(missing)
        todo += ["same content; its checksum is recorded"] * adopts
        todo += ["same images; their checksums are recorded"] * (images != missing)
        if todo:
            return Step(item, "finish", ", ".join(todo), place, relink, adopts, images, genre=genre)
        return Step(item, "unchanged", "same as on the press", place)

    def _has_changed(self, image: Image, file: File) -> bool:
        """Whether the press has other bytes for an image. Refuses if they are not the ones that we sent."""
        held = self.served_images.get(file.id) or _stamped(file)
        if held != image.digest and (not held or held != _stamped(file)) and not self.force:
            raise Refusal(f"someone else has replaced its image {image.name} on the press; {_FORCE}")
        return held != image.digest

    def _compare(self, item: Item, place: Place, file: File, public: Public) -> tuple[bool, bool]:
        """Whether the galley differs from the item, and whether only its links do."""
        sent = fingerprint = item.digest
        mark = stamp.read(file)
        if item.kind is HTML:
            content = galley.render(item.content.decode(), surroundings(item, place, self.places, public))
            sent, fingerprint = galley.digest(content), "" if mark else galley.fingerprint(content)
        if not mark:
            return self.served.get(item) != fingerprint, False
        return mark.edition != item.digest or stamp.is_overtaken(place.book, file), mark.sent != sent

    def _respect_others(self, item: Item, place: Place, file: File, differs: bool) -> None:
        if stamp.is_overtaken(place.book, file):
            raise Refusal(f"someone else has replaced it on the press since our last upload; {_FORCE}")
        others = {chapter.id for chapter in place.book.current.chapters} - {place.chapter_id}
        if file.chapter_id in others:
            raise Refusal(f"a galley of this name belongs to another chapter; rename it in OMP, or {_FORCE}")
        if stamp.read(file) or not differs:
            return
        if not item.chapter:
            # Its name proves nothing: an editor would choose the same.
            keep = f", and 'epub: false' in {MANIFEST} keeps it" * (item.kind is EPUB)
            raise Refusal(f"the book already has {file.label}, which someone else uploaded; {_FORCE}{keep}")
        if file.id == pdf_id(item) and (synced := item.chapter.sha256):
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
    unlinked = ["it is not linked to its chapter"] * ((file.chapter_id or None) != place.chapter_id)
    return unlinked + ["its genre is missing or wrong"] * (not file.has_galley_genre)


def _stamped(image: File) -> str | None:
    """The checksum of the image as we sent it."""
    mark = stamp.read(image)
    return mark.sent if mark else None


def notes(places: Places) -> Iterator[str]:
    """The volumes that get no EPUB, and how to change that."""
    volumes: dict[str, list[str]] = {}
    for item, place in places.items():
        if is_unwanted(item, place):
            volumes.setdefault(str(place), []).append(item.volume.name)
    return (f"no EPUB is published for {', '.join(names)}: {reason}" for reason, names in volumes.items())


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
        listed = {step.item.volume.name: step.item.volume for step, _ in own if step.item.kind is EPUB}
        for name, volume in listed.items():
            if (absent := len(book.current.chapters) - len(volume.sources)) > 0:
                yield f"{name}: the EPUB lacks {absent} of the book's chapters; the manifest lists fewer"
        ours = {place.galley.id for _, place in own if place.galley}
        for file in book.current.files:
            if file.genre_id is None and file.direct_sales_price is not None and file.id not in ours:
                yield f"{book.path}: {file.label} has no genre, so the book's page is down; set one in OMP"
