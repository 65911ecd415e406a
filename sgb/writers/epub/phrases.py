"""The words that an EPUB adds to those of the editions, in the book's language."""

from typing import NamedTuple


class BookPhrases(NamedTuple):
    """The defaults are English."""

    cover: str = "Cover"
    title_page: str = "Title page"
    landmarks: str = "Landmarks"
    edited_by: str = "Edited by"
    printed_edition: str = "Printed edition"
    summary: str = "A program made this book from the printed edition. Its accessibility is not certified."
    undescribed: str = "Pictures without a description: {} of {}."


_PHRASES = {
    "de": BookPhrases(
        cover="Umschlag",
        title_page="Titelseite",
        landmarks="Orientierungspunkte",
        edited_by="Herausgegeben von",
        printed_edition="Druckausgabe",
        summary="Ein Programm hat dieses Buch aus der Druckausgabe erstellt. "
        "Seine Barrierefreiheit ist nicht zertifiziert.",
        undescribed="Bilder ohne Beschreibung: {} von {}.",
    ),
    "fr": BookPhrases(
        cover="Couverture",
        title_page="Page de titre",
        landmarks="Repères",
        edited_by="Sous la direction de",
        printed_edition="Édition imprimée",
        summary="Un programme a produit ce livre à partir de l’édition imprimée. "
        "Son accessibilité n’est pas certifiée.",
        undescribed="Images sans description : {} sur {}.",
    ),
    "pt": BookPhrases(
        cover="Capa",
        title_page="Folha de rosto",
        landmarks="Pontos de referência",
        edited_by="Organizado por",
        printed_edition="Edição impressa",
        summary="Um programa produziu este livro a partir da edição impressa. "
        "Sua acessibilidade não é certificada.",
        undescribed="Imagens sem descrição: {} de {}.",
    ),
}


def book_phrases(language: str) -> BookPhrases:
    return _PHRASES.get(language.partition("-")[0].lower(), BookPhrases())
