"""Brings a volume up to date with its book on the press: the manifest, and the chapters' PDFs."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path

from sgb import catalog, files
from sgb.catalog import MANIFEST, Chapter
from sgb.errors import InputError
from sgb.net import addresses, transfer
from sgb.omp import listing
from sgb.omp.bylines import in_printed_order
from sgb.omp.client import Client, Refused
from sgb.omp.listing import ChapterListing, Imprint, Listing, Pdf
from sgb.omp.manifest import Draft, Line
from sgb.omp.pages import Pages
from sgb.omp.records import Book, same_doi
from sgb.omp.settings import Settings

# Streams the PDF at an address into a file, and returns its checksum.
Download = Callable[[transfer.Session, str, Path], str]
# The text of a PDF from this page on, as far as a chapter's opening goes.
Opening = Callable[[Path, int], str]


class _Keep(Exception):
    """Leaves `files.replacing` without replacing."""


class Sync:
    def __init__(
        self, settings: Settings, root: Path, download: Download, opening: Opening, force: bool = False
    ) -> None:
        self._url = settings.url
        self._root = root
        self._download = download
        self._opening = opening
        # Whether to download also the PDFs that seem unchanged.
        self._force = force
        self._session = transfer.Session(settings.timeout)
        self._pages = Pages(settings.url, self._session)
        self._client = Client(settings) if settings.token else None

    def volumes(self) -> list[str]:
        names = [volume.name for volume in catalog.load(self._root) if not volume.manifest.specimen]
        if not names:
            raise InputError(self._root, "holds no volume; name a book: sgb-html sync ADDRESS-OR-DOI")
        return names

    def run(self, wanted: str) -> Iterator[Line]:
        """Sync the volume with this folder's name, or the book with this address or DOI."""
        name = Path(wanted).parent.name if Path(wanted).name == MANIFEST else Path(wanted).name
        if "://" not in wanted and name.strip(".") and (self._root / name).is_dir():
            draft = Draft(self._root / name)
            if draft.before.specimen or not (draft.before.doi or draft.before.catalog):
                why = "a specimen" if draft.before.specimen else f"its {MANIFEST} has no 'doi' or 'catalog'"
                yield "skipped", f"{name}: {why}"
                return
            book = self._find(
                draft.folder / MANIFEST, addresses.book_path(draft.before.catalog), draft.before.doi
            )
        else:
            book = self._find(wanted, *self._identify(wanted))
            draft = Draft(self._folder_for(book))
        changes = 0
        for line in self._update(draft, book):
            changes += line[0] not in ("kept", "warning")
            yield line
        draft.save()
        if not changes:
            yield "unchanged", draft.folder.name

    def _identify(self, wanted: str) -> tuple[str | None, str | None]:
        with suppress(ValueError):
            return None, catalog.parse_doi(wanted)
        path = next(iter(addresses.books_in(wanted)), None)
        if not path:
            raise InputError(wanted, f"neither a folder in {self._root}, nor a book's address or DOI")
        # Another press on the same server may well have a book of the same name.
        press = re.sub(r"^\w+://|/index\.php", "", self._url.lower()) + "/"
        if not re.sub(r"^\w+://|/index\.php", "", wanted.lower()).startswith(press):
            raise InputError(wanted, f"not on the press {self._url}; name its press with --press")
        return path, None

    @cached_property
    def _books(self) -> list[Book]:
        return self._client.books() if self._client else []

    def _find(self, asker: str | Path, path: str | None, doi: str | None) -> Listing:
        book = self._by_api(self._client, path, doi) if self._client else self._by_pages(path, doi)
        if not book:
            names = " or ".join(filter(None, [path and f"the path {path}", doi and f"the DOI {doi}"]))
            raise InputError(asker, f"{self._url} has no published book with {names}")
        if not _agrees(book, doi):
            raise InputError(
                asker, f"the book at {path} has the DOI {book.dois[0]}, not {doi}; correct one of them"
            )
        return book

    def _by_pages(self, path: str | None, doi: str | None) -> Listing | None:
        book = self._pages.listing(path) if path else None
        if doi and not (book and _agrees(book, doi)) and (found := self._pages.find(doi)):
            return self._pages.listing(found)
        return book

    def _by_api(self, client: Client, path: str | None, doi: str | None) -> Listing | None:
        at_path = [book for book in self._books if path in (book.path, str(book.id))]
        with_doi = [book for book in self._books if any(same_doi(v.doi, doi) for v in book.versions)]
        found = [book for book in at_path if book in with_doi] or with_doi or at_path
        if not found:
            return None
        book, shown = found[0], Imprint()
        # Only the book's page names the publisher, and that page may be down.
        with suppress(transfer.NetError):
            shown = self._pages.imprint(book.path)
        # Only a manager may read the press's settings.
        with suppress(Refused):
            shown = replace(shown, place=client.place_of_press(book))
        return listing.from_api(self._url, book, client.current_version(book), shown)

    def _folder_for(self, book: Listing) -> Path:
        volumes = catalog.load(self._root) if self._root.is_dir() else []
        for volume in volumes:
            manifest = volume.manifest
            by_doi = any(same_doi(manifest.doi, doi) for doi in book.dois)
            if not manifest.specimen and (
                by_doi or (addresses.book_path(manifest.catalog) == book.path and _agrees(book, manifest.doi))
            ):
                return volume.folder
        name = f"book-{book.path}" if book.path.isdigit() else _slug(book.path)
        return self._root / _free(name, {volume.name for volume in volumes})

    def _update(self, draft: Draft, book: Listing) -> Iterator[Line]:
        locale = book.locale and book.locale.partition("@")[0].replace("_", "-")
        about = {"title": book.title, "doi": next(iter(book.dois), None), "license": book.license}
        yield from draft.update(None, {**about, "language": locale, **asdict(book.imprint)})
        named = {*book.imprint.authors, *book.imprint.editors, *(a for c in book.chapters for a in c.authors)}
        yield from draft.update_orcids({name: orcid for name, orcid in book.orcids.items() if name in named})
        versions = [*book.versions, *addresses.versions_in(draft.before.catalog or "")]
        if not draft.before.catalog:
            yield from draft.update(None, {"catalog": book.path}, ours=True)

        unmatched = list(draft.before.chapters)
        stems = {"index", *(chapter.stem for chapter in unmatched)}
        previous = None
        for listed in book.chapters:
            if chapter := _match(listed, unmatched, draft):
                unmatched.remove(chapter)
            elif not listed.pdfs:
                yield "warning", f"{draft.folder.name}: '{listed.title}' has no public PDF and is left out"
                continue
            else:
                chapter = _new_chapter(draft.folder, listed, stems)
                stems.add(chapter.stem)
                draft.add(chapter, previous)
                yield "added", f"{draft.folder.name}/{chapter.stem}"
            previous = chapter
            yield from self._update_pdf(draft, chapter, listed, versions)
            values = {
                "title": listed.title,
                "authors": self._in_printed_order(listed.authors, draft.folder, chapter),
                "doi": listed.doi,
                "pages": listed.pages,
            }
            if chapter.license or listed.license != book.license:
                values["license"] = listed.license
            yield from draft.update(chapter, values)
        for chapter in unmatched:
            yield "warning", f"{draft.folder.name}/{chapter.stem}: not on the press; its entry is kept"
        if not book.chapters:
            yield "warning", f"{draft.folder.name}: the press lists no chapters for this book"

    def _in_printed_order(self, names: tuple[str, ...], folder: Path, chapter: Chapter) -> tuple[str, ...]:
        """The names as the chapter's opening orders them. Before 3.4.0-8, OMP gives the book's order."""
        pdf = folder / chapter.pdf
        if len(names) < 2:
            return names
        if not pdf.is_file():
            return chapter.authors if sorted(chapter.authors) == sorted(names) else names
        opening = self._opening(pdf, chapter.pdf_pages.first if chapter.pdf_pages else 1)
        return in_printed_order(names, opening)

    def _update_pdf(
        self, draft: Draft, chapter: Chapter, listed: ChapterListing, versions: list[int]
    ) -> Iterator[Line]:
        # The editor takes this chapter from a whole book, or from an address of their own.
        own_source = chapter.pdf_pages or (chapter.pdf_url and not addresses.parse_download(chapter.pdf_url))
        if own_source or not listed.pdfs:
            return
        pdf = next((pdf for pdf in listed.pdfs if _same_file(pdf, chapter)), listed.pdfs[0])
        if len(listed.pdfs) > 1 and not _same_file(pdf, chapter):
            others = ", ".join(other.address.url() for other in listed.pdfs[1:])
            yield "warning", f"{chapter.stem}: has several PDFs; for another, set 'pdf_url' to it: {others}"
        target = draft.folder / chapter.pdf
        checksum = present = files.sha256(target) if target.is_file() else None
        try:
            pdf = self._with_version(pdf, chapter, versions)
            if self._force or not self._is_unchanged(draft, chapter, pdf, present):
                with suppress(_Keep), files.replacing(target) as scratch:
                    checksum = self._download(self._session, pdf.address.url(), scratch)
                    if present == checksum or present not in (None, chapter.sha256):
                        raise _Keep
        except transfer.NetError as error:
            yield "failed", f"{target}: cannot be downloaded from {error}"
            # With its old address, a PDF that is here cannot pass for the new one in the next run.
            if not present:
                yield from draft.update(chapter, {"pdf_url": pdf.address.url()}, ours=True)
            return
        if present != checksum and present in (None, chapter.sha256):
            yield "fetched", str(target)
        elif present != checksum:
            yield "warning", f"{target}: not the press's PDF, and left alone; delete it to get the press's"
        draft.remember_content(chapter, f"{pdf.content} {checksum}" if pdf.content else None)
        yield from draft.update(chapter, {"pdf_url": pdf.address.url(), "sha256": checksum}, ours=True)

    def _with_version(self, pdf: Pdf, chapter: Chapter, versions: list[int]) -> Pdf:
        """The PDF under an address that outlasts the book's next version, if that can be found."""
        if pdf.address.version:
            return pdf
        stored = addresses.parse_download(chapter.pdf_url)
        if stored and stored.version and pdf.address.is_same_file(stored):
            return Pdf(pdf.address._replace(version=stored.version))
        # A file answers under its own version only.
        candidates = (pdf.address._replace(version=version) for version in dict.fromkeys(versions))
        return next((Pdf(address) for address in candidates if self._pages.size(address)), pdf)

    def _is_unchanged(self, draft: Draft, chapter: Chapter, pdf: Pdf, present: str | None) -> bool:
        """Whether the PDF that is here is still the press's. Without the API, only its size tells."""
        if pdf.content:
            return draft.last(chapter, "content") == f"{pdf.content} {present}"
        if not present or present != chapter.sha256 or not _same_file(pdf, chapter):
            return False
        return self._pages.size(pdf.address) == (draft.folder / chapter.pdf).stat().st_size


def _agrees(book: Listing, doi: str | None) -> bool:
    return not doi or not book.dois or any(same_doi(doi, other) for other in book.dois)


def _same_file(pdf: Pdf, chapter: Chapter) -> bool:
    return pdf.address.is_same_file(addresses.parse_download(chapter.pdf_url))


def _match(listed: ChapterListing, chapters: list[Chapter], draft: Draft) -> Chapter | None:
    """The manifest's entry for a chapter on the press. Titles count only where no DOI says otherwise."""
    undecided = [chapter for chapter in chapters if not (chapter.doi and listed.doi)]
    candidates = [
        *(chapter for chapter in chapters if same_doi(chapter.doi, listed.doi)),
        *(chapter for chapter in chapters if any(_same_file(pdf, chapter) for pdf in listed.pdfs)),
        *(chapter for chapter in undecided if listed.title in (chapter.title, draft.last(chapter, "title"))),
        *(chapter for chapter in undecided if _stem(listed) in (chapter.stem, Path(chapter.pdf).stem)),
    ]
    return candidates[0] if candidates else None


def _new_chapter(folder: Path, listed: ChapterListing, taken: Collection[str]) -> Chapter:
    stem = _free(_stem(listed), taken)
    at_hand = (pdf.relative_to(folder).as_posix() for pdf in catalog.pdfs_in(folder) if pdf.stem == stem)
    return Chapter(pdf=next(at_hand, f"{stem}.pdf"))


def _stem(listed: ChapterListing) -> str:
    """The end of the DOI, which is also how the earlier tool names its galleys."""
    return _slug(listed.doi.partition("/")[2] if listed.doi else listed.title.lower())


def _slug(text: str) -> str:
    return re.sub(r"[^\w.-]+", "-", unicodedata.normalize("NFC", text))[:60].strip(".-") or "untitled"


def _free(name: str, taken: Collection[str]) -> str:
    used = {other.casefold() for other in taken}
    candidates = (name, *(f"{name}-{number}" for number in range(2, len(used) + 2)))
    return next(candidate for candidate in candidates if candidate.casefold() not in used)
