"""What the manifest says of one edition. All of it is optional."""

from dataclasses import dataclass

from sgb.catalog.corrections import Correction, StyleRule


@dataclass(frozen=True, slots=True)
class Brief:
    # Its first and last page in the PDF, counted from 1.
    pdf_pages: tuple[int, int] | None = None
    # The number of its first page, for a PDF that prints none.
    first_page: int | None = None
    language: str | None = None
    styles: tuple[StyleRule, ...] = ()
    corrections: tuple[Correction, ...] = ()
    # Where the pictures' files go, as seen from the edition.
    pictures: str = "figures"
