"""The few words that an edition adds to the book's own, in the book's language."""

from typing import NamedTuple


class Phrases(NamedTuple):
    contents: str
    notes: str
    page: str
    back: str
    licence: str
    volume: str
    chapters: str
    previous: str
    next: str
    letters: str
    picture: str
    table: str
    specimen: str
    pages: str
    volumes: str
    search: str
    no_search: str
    no_chapters: str


_PHRASES = {
    "de": "Inhalt|Anmerkungen|S.|Zurück zum Text|Lizenz|Zum Band|Kapitel|Vorheriges Kapitel|Nächstes Kapitel|"
    "Buchstaben|Abbildung|Tabelle|Musterband: Dieser Text ist erfunden und wird nicht veröffentlicht.|"
    "Seiten der Druckausgabe|Alle Bände|Suche|Die Suche steht bereit nach dem Befehl|Noch keine Kapitel",
    "en": "Contents|Notes|p.|Back to the text|Licence|To the volume|Chapters|Previous chapter|Next chapter|"
    "Letters|Figure|Table|Specimen: this text is made up and is not published.|"
    "Pages of the printed edition|All volumes|Search|To search, run|No chapters yet",
    "fr": "Sommaire|Notes|p.|Retour au texte|Licence|Vers le volume|Chapitres|Chapitre précédent|"
    "Chapitre suivant|Lettres|Figure|Tableau|Spécimen : ce texte est inventé et n’est pas publié.|"
    "Pages de l’édition imprimée|Tous les volumes|Recherche|Pour chercher, lancez|Pas encore de chapitres",
    "pt": "Sumário|Notas|p.|Voltar ao texto|Licença|Ir para o volume|Capítulos|Capítulo anterior|"
    "Próximo capítulo|Letras|Figura|Tabela|Amostra: este texto é inventado e não é publicado.|"
    "Páginas da edição impressa|Todos os volumes|Busca|Para buscar, execute|Ainda sem capítulos",
}


def phrases(language: str) -> Phrases:
    return Phrases(*_PHRASES.get(language.partition("-")[0].lower(), _PHRASES["en"]).split("|"))
