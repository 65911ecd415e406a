"""What the reader is told of a chapter before it reads the pages."""

from collections.abc import Callable
from dataclasses import dataclass

from sgb.corrections import Correction


@dataclass(frozen=True, slots=True)
class Brief:
    """What the manifest and the file say of a chapter. All of it is optional."""

    doi: str | None = None
    first_page: int | None = None
    language: str | None = None
    titles: tuple[str, ...] = ()
    corrections: tuple[Correction, ...] = ()
    # The address of a page of the volume that lies in another chapter.
    elsewhere: Callable[[int], str | None] = lambda page: None
    # Where the pictures' files go, as seen from the edition.
    pictures: str = "figures"
