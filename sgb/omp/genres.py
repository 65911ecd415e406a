"""Genres, which OMP's screens call components. The API cannot list them, so they are learnt from files."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sgb.omp.records import Book, File, in_locale

PDF = "application/pdf"


class Problem(NamedTuple):
    file: File
    text: str


def _usual(files: Iterable[File]) -> File | None:
    """One of the files that have the most common genre."""
    files = list(files)
    counts = Counter(file.genre_id for file in files)
    return max(files, key=lambda file: (counts[file.genre_id], -file.id), default=None)


def _main_texts(books: Iterable[Book], of_chapters: bool) -> Iterator[File]:
    for file in (file for book in books for file in book.current.files):
        if file.has_galley_genre and not file.genre_is_supplementary and bool(file.chapter_id) == of_chapters:
            yield file


def _chapter_pdf(book: Book, chapter: int | None) -> File | None:
    pdfs = [f for f in book.current.files if f.chapter_id == chapter and f.mimetype == PDF]
    valid = [file for file in pdfs if file.has_galley_genre]
    return min(valid, key=lambda file: (bool(file.genre_is_supplementary), file.id), default=None)


def for_chapter(book: Book, chapter: int, press: Sequence[Book]) -> int | None:
    """The genre for a chapter's galley. None if no file of the book has one to go by."""
    model = _chapter_pdf(book, chapter) or _usual(_main_texts([book], of_chapters=True))
    if not model and (whole := _usual(_main_texts([book], of_chapters=False))):
        model = _usual(_main_texts(press, of_chapters=True)) or whole
    return model.genre_id if model else None


def for_book(book: Book, press: Sequence[Book]) -> int | None:
    """The genre for a file that holds the whole book: that of such files, or else that of its chapters."""
    kinds = _main_texts([book], False), _main_texts(press, False), _main_texts([book], True)
    return next((model.genre_id for files in kinds if (model := _usual(files))), None)


def for_images(press: Sequence[Book]) -> int | None:
    """The genre of the images that the press already has. OMP serves only those with a dependent one."""
    attached = (file for book in press for galley in book.files for file in galley.dependent_files)
    model = _usual(f for f in attached if f.genre_is_dependent and (f.mimetype or "").startswith("image/"))
    return model.genre_id if model else None


def problems(book: Book, press: Sequence[Book]) -> Iterator[Problem]:
    """The files of a book whose genre is missing or wrong. A draft is checked for what would break it."""

    def genre(file: File) -> str:
        return f"'{in_locale(file.genre_name, book.locale)}'"

    for version in (book.current, *book.drafts):
        where = "" if version is book.current else f" (in the draft of version {version.version})"
        for file in version.files:
            if file.genre_id is None:
                when = "takes" if file.direct_sales_price is not None else "once it is public, takes"
                yield Problem(file, f"has no genre, which {when} the book's page down{where}")
            elif file.genre_is_dependent:
                yield Problem(
                    file, f"has the genre {genre(file)}, so the book's page does not list it{where}"
                )
            elif not where and (model := _better_model(book, file, press)):
                yield Problem(
                    file, f"has the genre {genre(file)}; expected {genre(model)}, like {model.label}"
                )
            for dependent in file.dependent_files:
                if not dependent.genre_is_dependent:
                    yield Problem(dependent, f"needs a dependent genre to show in {file.label}{where}")


def _better_model(book: Book, file: File, press: Sequence[Book]) -> File | None:
    """A file whose genre this one should have but has not."""
    model = _chapter_pdf(book, file.chapter_id) if file.chapter_id and file.mimetype == "text/html" else None
    if not model:
        # A chapter filed as a whole book, or the other way round. Appendices and the like are left alone.
        other_kind = _usual(_main_texts(press, of_chapters=not file.chapter_id))
        if other_kind and other_kind.genre_id == file.genre_id:
            model = _usual(_main_texts(press, of_chapters=bool(file.chapter_id)))
    return model if model and model.genre_id != file.genre_id else None
