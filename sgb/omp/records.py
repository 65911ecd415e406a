"""What OMP's API says about a book. Keys that are not named here, such as e-mail addresses, are dropped."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Any

from pydantic import AliasPath, BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_camel

PUBLISHED = 3
EDITED_VOLUME = 1


def _filled(value: Any) -> Any:
    # PHP writes an empty object as `[]`, and an unused language as "" or null.
    return {key: text for key, text in value.items() if text} if isinstance(value, dict) else value or {}


def _in_order(value: Any) -> Any:
    # The order of the keys is the chapter's own. The authors' `seq` is their order in the book.
    return list(value.values()) if isinstance(value, dict) else value or []


Translated = Annotated[dict[str, str], BeforeValidator(_filled)]
Listed = BeforeValidator(_in_order)
Doi = Annotated[str | None, Field(validation_alias=AliasPath("doiObject", "doi"))]


def in_locale(text: Translated, locale: str) -> str:
    return text.get(locale) or next(iter(text.values()), "")


def same_doi(one: str | None, other: str | None) -> bool:
    return bool(one and other and one.strip().casefold() == other.strip().casefold())


class _Record(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True, frozen=True)


class Revision(_Record):
    file_id: int


class File(_Record):
    # `id` is in the file's addresses and stays. `file_id` is its content, and changes with each replacement.
    id: int
    file_id: int
    doi: Doi = None
    created_at: str | None = None
    updated_at: str | None = None
    name: Translated = {}
    mimetype: str | None = None
    chapter_id: int | None = None
    genre_id: int | None = None
    genre_name: Translated = {}
    genre_is_dependent: bool | None = None
    genre_is_supplementary: bool | None = None
    direct_sales_price: str | None = None
    sales_type: str | None = None
    source: Translated = {}
    description: Translated = {}
    credit: str | None = None
    revisions: Annotated[tuple[Revision, ...], Listed] = ()
    dependent_files: Annotated[tuple["File", ...], Listed] = ()

    @property
    def label(self) -> str:
        return next(iter(self.name.values()), f"file {self.id}")

    @property
    def is_open(self) -> bool:
        # Only this price opens a file. `viewable` and `salesType` do not, nor does "0.00".
        return self.direct_sales_price == "0"

    @property
    def has_galley_genre(self) -> bool:
        return self.genre_id is not None and not self.genre_is_dependent

    def dependent(self, name: str) -> "File | None":
        return next((file for file in self.dependent_files if name in file.name.values()), None)


class Format(_Record):
    id: int
    name: Translated = {}
    is_available: bool | None = None
    url_path: str | None = None
    url_remote: str | None = None
    files: Annotated[tuple[File, ...], Listed, Field(validation_alias="submissionFiles")] = ()


class Author(_Record):
    given_name: Translated = {}
    family_name: Translated = {}
    preferred_public_name: Translated = {}
    orcid: str | None = None
    is_volume_editor: bool | None = None


class Chapter(_Record):
    id: int
    # The same in all versions of the book, unlike `id`.
    source_chapter_id: int | None = None
    sequence: float | None = None
    doi: Doi = None
    title: Translated = {}
    subtitle: Translated = {}
    pages: str | None = None
    license_url: str | None = None
    authors: Annotated[tuple[Author, ...], Listed] = ()

    @property
    def origin(self) -> int:
        return self.source_chapter_id or self.id


class Version(_Record):
    """What OMP calls a publication."""

    id: int
    version: int
    status: int
    doi: Doi = None
    full_title: Translated = {}
    date_published: str | None = None
    series_position: str | None = None
    # These three only when the version is asked for by itself.
    license_url: str | None = None
    copyright_year: int | None = None
    authors: Annotated[tuple[Author, ...], Listed] = ()
    chapters: Annotated[tuple[Chapter, ...], Listed] = ()
    formats: Annotated[tuple[Format, ...], Listed, Field(validation_alias="publicationFormats")] = ()

    @property
    def files(self) -> Iterator[File]:
        return (file for format in self.formats for file in format.files)


class Book(_Record):
    """What OMP calls a submission."""

    id: int
    context_id: int | None = None
    work_type: int | None = None
    locale: str
    href: Annotated[str, Field(validation_alias="_href")]
    url_published: str
    current_publication_id: int
    versions: Annotated[tuple[Version, ...], Listed, Field(validation_alias="publications")]

    @property
    def current(self) -> Version:
        return next(version for version in self.versions if version.id == self.current_publication_id)

    @property
    def drafts(self) -> list[Version]:
        return [v for v in self.versions if v.status != PUBLISHED and v.version > self.current.version]

    @property
    def path(self) -> str:
        """The book's name in addresses: `band1`, or its id."""
        return self.url_published.rpartition("/")[2]

    @property
    def press(self) -> str:
        """The press's address as it spells it, which does not depend on how OMP_URL is written."""
        return re.sub(r"/api/v1/submissions/\d+$", "", self.href)

    @property
    def files(self) -> Iterator[File]:
        return (file for version in self.versions for file in version.files)

    def was_edited(self, dependent: File) -> bool:
        """Whether an image was changed after its upload, in any version. OMP lists no revisions of images."""
        copies = (f for file in self.files for f in file.dependent_files if f.file_id == dependent.file_id)
        return any(file.updated_at != file.created_at for file in copies)

    def predecessor(self, file: File) -> int | None:
        """The content that this file's content replaced, also if that happened in an earlier version."""
        for other in (file, *self.files):
            contents = sorted({other.file_id, *(revision.file_id for revision in other.revisions)})
            for earlier, later in pairwise(contents):
                if later == file.file_id:
                    return earlier
        return None


class Press(_Record):
    """What OMP calls a context."""

    id: int
    location: str | None = None


class Shelf(_Record):
    """One page of the list of books."""

    items_max: int
    items: Annotated[tuple[Book, ...], Listed]
