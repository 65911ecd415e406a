"""Surveys the press, carries a plan out, and looks at the result as a reader would. Nothing is deleted."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sgb.net import addresses, transfer
from sgb.net.addresses import Address
from sgb.omp import galley, genres, plan, stamp
from sgb.omp.client import Client, Refused
from sgb.omp.form import Progress, Upload
from sgb.omp.items import HTML, Image, Item, made
from sgb.omp.pages import is_login
from sgb.omp.places import Place, locate
from sgb.omp.plan import Planner, Step
from sgb.omp.records import Book, File
from sgb.omp.settings import Settings
from sgb.omp.stamp import Stamp

# OMP's constants for a file of a publication format, and for a file that another depends on.
_GALLEY = {"fileStage": "10", "assocType": "521"}
_DEPENDENT = {"fileStage": "17", "assocType": "515"}
_OPEN_ACCESS = {"directSalesPrice": "0", "salesType": "openAccess", "viewable": "true"}
# A new press has 16 genres.
_GENRES_TRIED = 20
# OMP indexes a book's files when the book is published, and not when its API adds or replaces one.
SEARCH_NOTE = (
    "the press's own search does not know the new text until its administrator runs "
    "'php tools/rebuildSearchIndex.php' in OMP's folder"
)


class Result(NamedTuple):
    label: str
    ok: bool
    text: str


class Publisher:
    def __init__(self, settings: Settings, items: Sequence[Item], progress: Progress | None = None) -> None:
        self._url = settings.url
        self._client = Client(settings, progress)
        # Has no token, so it sees what readers see.
        self._reader = transfer.Session(settings.timeout)
        self._books = self._client.books()
        places = locate(items, self._books)
        self._places = {made(item) if isinstance(at, Place) else item: at for item, at in places.items()}
        self._public = plan.public_now(self._places)
        self._image_genre = genres.for_images(self._books)
        # The galleys as our writes have left them.
        self._written: dict[Item, File] = {}
        self._sent_images: dict[Item, list[File]] = {}

    def plan(self, replace: bool, force: bool) -> list[Step]:
        served = {
            item: fingerprint
            for item, place, file in plan.unstamped(self._places)
            if (fingerprint := self._fingerprint(place, file, item.kind is HTML))
        }
        images = {
            file.id: checksum
            for place, file in plan.doubtful_images(self._places)
            if (checksum := self._fingerprint(place, file))
        }
        return Planner(self._books, self._places, served, images, replace, force).steps()

    def notes(self) -> Iterator[str]:
        return plan.notes(self._places)

    @property
    def has_written(self) -> bool:
        return bool(self._written)

    def carry_out(self, steps: Sequence[Step]) -> Iterator[Result]:
        todo = [(step, step.place) for step in steps if step.writes and step.place]
        failures: dict[Item, str] = {}
        stopped = False
        # A link needs its target's id. So new galleys go up first, linked to what is public by then, and the
        # second round completes their links. Wherever a run stops, no link is dead.
        new = [(step, place) for step, place in todo if step.item not in self._public]
        for step, place in new + todo:
            if stopped:
                failures.setdefault(step.item, "not completed, as the press is in trouble; run this again")
            elif step.item not in failures:
                try:
                    self._settle(step, place)
                except transfer.NetError as error:
                    failures[step.item] = str(error)
                    stopped = not isinstance(error, Refused)
        for step, place in todo:
            if step.item in failures:
                yield Result(step.item.label, False, failures[step.item])
            else:
                yield self._verify(step, place)
        for book in {
            place.book.id: place.book for step, place in todo if step.item in self._written
        }.values():
            yield self._verify_page(book)

    def _settle(self, step: Step, place: Place) -> None:
        """Bring one galley to what the step wants. What is right already is not sent again."""
        item, book = step.item, place.book
        upload = self._upload(item, place)
        file = self._written.get(item) or place.galley
        mark = Stamp(item.digest, upload.digest, 0)
        if not file:
            file = self._written[item] = self._create(step, place, upload, mark)
        if item not in self._sent_images:
            self._sent_images[item] = [self._attach(book, file, image, step) for image in step.images]

        fields = {} if file.is_open else dict(_OPEN_ACCESS)
        if place.chapter and file.chapter_id != place.chapter.id:
            fields["chapterId"] = str(place.chapter.id)
        if not file.has_galley_genre:
            fields["genreId"] = str(step.genre)
        present = stamp.read(file)
        is_ours = item in self._written or not stamp.is_overtaken(book, file)
        if step.sends and not (is_ours and present and present[:2] == mark[:2]):
            fields |= stamp.field(mark._replace(after=file.file_id), book.locale, file)
            file = self._client.replace(book.id, file, fields, upload)
        elif fields or step.adopts:
            if step.adopts:
                fields |= stamp.field(mark._replace(after=book.predecessor(file) or 0), book.locale, file)
            file = self._client.edit(book.id, file, fields)
        self._written[item] = file
        self._public[item] = file.id

    def _upload(self, item: Item, place: Place) -> Upload:
        if item.kind is not HTML:
            return Upload(item.name, item.content or item.path, item.digest)
        page = self._page(item, place)
        return Upload(item.name, page, galley.digest(page))

    def _page(self, item: Item, place: Place) -> bytes:
        return galley.render(
            item.content.decode(), plan.surroundings(item, place, self._places, self._public)
        )

    def _create(self, step: Step, place: Place, upload: Upload, mark: Stamp) -> File:
        def find(book: Book) -> File | None:
            own = (
                file
                for format in book.current.formats
                if format.id == place.format.id
                for file in format.files
            )
            return next((f for f in own if f.chapter_id == place.chapter_id and stamp.read(f) == mark), None)

        fields = {
            **_GALLEY,
            "assocId": str(place.format.id),
            **({"chapterId": str(place.chapter.id)} if place.chapter else {}),
            "genreId": str(step.genre),
            **stamp.field(mark, place.book.locale),
            # A galley with images is opened once they are there.
            **({} if step.images else _OPEN_ACCESS),
        }
        return self._client.create(place.book.id, fields, upload, find)

    def _attach(self, book: Book, parent: File, image: Image, step: Step) -> File:
        def find(now: Book) -> File | None:
            return next((file.dependent(image.name) for file in now.files if file.id == parent.id), None)

        upload = Upload(image.name, image.path, image.digest)
        file = parent.dependent(image.name)
        mark = Stamp(image.digest, image.digest, file.file_id if file else 0)
        start = parent.genre_id if parent.has_galley_genre else step.genre
        if not file:
            fields = {**_DEPENDENT, "assocId": str(parent.id), "genreId": str(self._image_genre or start)}
            file = self._client.create(book.id, fields | stamp.field(mark, book.locale), upload, find)
        elif image in step.outdated:
            file = self._client.replace(book.id, file, stamp.field(mark, book.locale, file), upload)
        elif getattr(stamp.read(file), "sent", None) != image.digest:
            file = self._client.edit(book.id, file, stamp.field(mark._replace(after=0), book.locale, file))
        return file if file.genre_is_dependent else self._give_image_genre(book, file, start or 0)

    def _give_image_genre(self, book: Book, image: File, start: int) -> File:
        """OMP shows an image only under a dependent genre, and tells which those are only file by file.

        So a press's first image, which no reader sees yet, is given the genres after its galley's in turn.
        """
        candidates = [self._image_genre] if self._image_genre else range(start + 1, start + _GENRES_TRIED)
        for genre in candidates:
            try:
                image = self._client.edit(book.id, image, {"genreId": str(genre)})
            except transfer.NoAnswer:
                raise
            except transfer.NetError:
                # OMP crashes on an id that it does not know.
                break
            if image.genre_is_dependent:
                self._image_genre = image.genre_id
                return image
            # The genres that follow are another press's.
            if image.genre_id is None:
                self._client.edit(book.id, image, {"genreId": str(start)})
                break
        raise Refused(
            image.label,
            "found no genre for images; run this again, and if that does not help, add one picture in OMP "
            "to the dependent files of any HTML file",
        )

    def _download_url(self, place: Place, file: File) -> str:
        return place.address(file.id)._replace(press=self._url).url("download")

    def _fingerprint(self, place: Place, file: File, is_page: bool = False) -> str | None:
        """The checksum of what readers get. None if they get nothing."""
        url = self._download_url(place, file)
        with self._reader.ask("GET", url, stream=True) as response, transfer.explained(url):
            if response.status_code in transfer.BUSY and file.genre_id is not None:
                raise transfer.failure(url, response)
            if response.status_code != 200:
                return None
            if is_page:
                return galley.fingerprint(response.content)
            checksum = hashlib.sha256()
            for chunk in response.iter_content(1 << 16):
                checksum.update(chunk)
            return checksum.hexdigest()

    def _verify(self, step: Step, place: Place) -> Result:
        item, file = step.item, self._written[step.item]
        url = self._download_url(place, file)
        view = Address(self._url, place.book.path, None, place.format.id, file.id).url("view")
        try:
            if file.mimetype != item.kind.mimetype:
                raise transfer.NetError(
                    url, f"the press takes it for {file.mimetype}, and will not display it"
                )
            page = self._look(url, item.kind.mimetype, "GET" if item.kind is HTML else "HEAD")
            # A login page is HTML too.
            if item.kind is HTML and step.sends and not galley.shows(page, self._page(item, place)):
                raise transfer.NetError(
                    url, "readers get another text; the press may require a login, or cache pages"
                )
            for image in self._sent_images[item]:
                self._look(self._download_url(place, image), "image/", "HEAD")
            if not place.chapter and file.doi and self._reader.ask("HEAD", view).status_code >= 500:
                raise transfer.NetError(
                    view, "OMP 3.4 cannot show a whole book's file that has a DOI; remove the file's"
                )
        except transfer.NetError as error:
            return Result(item.label, False, f"written, but not confirmed as public: {error}")
        return Result(item.label, True, view)

    def _verify_page(self, book: Book) -> Result:
        url = addresses.book_page(self._url, book.path)
        try:
            self._look(url, "text/html", "GET")
        except transfer.NetError as error:
            return Result(book.path, False, f"the book's page is down: {error}; run 'sgb-html check-genres'")
        return Result(book.path, True, url)

    def _look(self, url: str, mimetype: str, method: str) -> bytes:
        response = self._reader.ask(method, url)
        if response.status_code != 200:
            raise transfer.failure(url, response)
        if is_login(response) or not response.headers.get("Content-Type", "").startswith(mimetype):
            raise transfer.NetError(url, "readers are sent to another page; the press may require a login")
        return response.content
