"""The few words that an edition adds to the book's own, in the book's language."""

from typing import NamedTuple


class Phrases(NamedTuple):
    """The defaults are English."""

    contents: str = "Contents"
    notes: str = "Notes"
    page: str = "p."
    page_range: str = "pp."
    back: str = "Back to the text"
    licence: str = "Licence"
    volume: str = "To the volume"
    chapters: str = "Chapters"
    previous: str = "Previous chapter"
    next: str = "Next chapter"
    letters: str = "Letters"
    picture: str = "Figure"
    table: str = "Table"
    specimen: str = "Specimen: this text is made up and is not published."
    pages: str = "Pages of the printed edition"
    volumes: str = "All volumes"
    search: str = "Search"
    no_search: str = "To search, run"
    no_chapters: str = "No chapters yet"
    captioned: str = "Figure, see its caption"
    labels: str = "Text in the picture"
    site: str = "Site"
    top: str = "Top"
    neighbours: str = "Neighbouring chapters"
    cite: str = "Cite"
    how_to_cite: str = "How to cite"
    editor: str = "ed."
    editors: str = "eds."
    within: str = "In"
    colon: str = ": "
    note: str = "n."
    cited: str = "Cited:"
    number: str = "Volume"
    no_results: str = "Nothing was found."
    results: str = "Chapters found:"
    passages: str = "Further passages:"
    more: str = "More results"
    search_failed: str = "The search failed. Check the connection, and try again."


_PHRASES = {
    "de": Phrases(
        contents="Inhalt",
        notes="Anmerkungen",
        page="S.",
        page_range="S.",
        back="Zurück zum Text",
        licence="Lizenz",
        volume="Zum Band",
        chapters="Kapitel",
        previous="Vorheriges Kapitel",
        next="Nächstes Kapitel",
        letters="Buchstaben",
        picture="Abbildung",
        table="Tabelle",
        specimen="Musterband: Dieser Text ist erfunden und wird nicht veröffentlicht.",
        pages="Seiten der Druckausgabe",
        volumes="Alle Bände",
        search="Suche",
        no_search="Die Suche steht bereit nach dem Befehl",
        no_chapters="Noch keine Kapitel",
        captioned="Abbildung, siehe Legende",
        labels="Text im Bild",
        site="Website",
        top="Nach oben",
        neighbours="Benachbarte Kapitel",
        cite="Zitieren",
        how_to_cite="Zitiervorschlag",
        editor="Hg.",
        editors="Hg.",
        note="Anm.",
        cited="Zitiert:",
        number="Band",
        no_results="Nichts gefunden.",
        results="Gefundene Kapitel:",
        passages="Weitere Stellen:",
        more="Weitere Treffer",
        search_failed="Die Suche ist fehlgeschlagen. Bitte die Verbindung prüfen und erneut versuchen.",
    ),
    "fr": Phrases(
        contents="Sommaire",
        notes="Notes",
        page="p.",
        page_range="p.",
        back="Retour au texte",
        licence="Licence",
        volume="Vers le volume",
        chapters="Chapitres",
        previous="Chapitre précédent",
        next="Chapitre suivant",
        letters="Lettres",
        picture="Figure",
        table="Tableau",
        specimen="Spécimen : ce texte est inventé et n’est pas publié.",
        pages="Pages de l’édition imprimée",
        volumes="Tous les volumes",
        search="Recherche",
        no_search="Pour chercher, lancez",
        no_chapters="Pas encore de chapitres",
        captioned="Figure, voir sa légende",
        labels="Texte de l’image",
        site="Site",
        top="Haut",
        neighbours="Chapitres voisins",
        cite="Citer",
        how_to_cite="Pour citer ce texte",
        editor="dir.",
        editors="dir.",
        within="Dans",
        colon="\xa0: ",
        cited="Cité\xa0:",
        number="Volume",
        no_results="Aucun résultat.",
        results="Chapitres trouvés\xa0:",
        passages="Autres passages\xa0:",
        more="Plus de résultats",
        search_failed="La recherche a échoué. Vérifiez la connexion et réessayez.",
    ),
    "pt": Phrases(
        contents="Sumário",
        notes="Notas",
        page="p.",
        page_range="p.",
        back="Voltar ao texto",
        licence="Licença",
        volume="Ir para o volume",
        chapters="Capítulos",
        previous="Capítulo anterior",
        next="Próximo capítulo",
        letters="Letras",
        picture="Figura",
        table="Tabela",
        specimen="Amostra: este texto é inventado e não é publicado.",
        pages="Páginas da edição impressa",
        volumes="Todos os volumes",
        search="Busca",
        no_search="Para buscar, execute",
        no_chapters="Ainda sem capítulos",
        captioned="Figura, ver a legenda",
        labels="Texto da imagem",
        site="Site",
        top="Topo",
        neighbours="Capítulos vizinhos",
        cite="Citar",
        how_to_cite="Como citar",
        editor="org.",
        editors="orgs.",
        cited="Citado:",
        number="Volume",
        no_results="Nada foi encontrado.",
        results="Capítulos encontrados:",
        passages="Outras passagens:",
        more="Mais resultados",
        search_failed="A busca falhou. Verifique a conexão e tente de novo.",
    ),
}


def phrases(language: str) -> Phrases:
    return _PHRASES.get(language.partition("-")[0].lower(), Phrases())
