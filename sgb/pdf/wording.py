"""The words by which books name their parts, in the languages that the reader knows."""

import re

from sgb.model import SectionKind

_NUMBER = r"(?:[\dIVX]+\.?\s+)?"
_COUNT = (
    r"(?:\d{1,3}|[IVXL]+|(?:twenty[- ]?)?(?:one|two|three|four|five|six|seven|eight|nine)|ten|eleven|twelve"
    r"|\w+teen|twenty|[A-Z])\b"
)
_ORDINAL = r"(?:\d{1,2}\.|[IVX]+\.|\w+te[rs]|\w+i[èe]re|\w+ième)"


def _named(words: str) -> re.Pattern[str]:
    return re.compile(rf"{_NUMBER}(?:{words})\s*[:.]?", re.I)


NOTES = _named(r"anmerkungen|(fu(ss|ß)|end)noten|(foot|end ?)?notes?|notas|note|noten|przypisy")
CONTENTS = _named(
    r"(table of |detailed |brief |summary )?contents?|inhalt(sverzeichnis|sübersicht)?|sommaire"
    r"|table des matières|sumário|índice( general)?|indice|inhoud"
    r"|(list|table) of (figures|tables|illustrations|maps|plates|boxes)"
    r"( and \w+)?|(figures|tables|maps)( and \w+)?|illustrations|(abbildungs|tabellen)verzeichnis"
)
BIBLIOGRAPHY = _named(
    r"(\w+ and )?(references?( list| cited)?|(works|literature|sources) cited)( and \w+( \w+)?)?"
    r"|(quellen-? und )?literatur(verzeichnis)?|literature|further reading|literatura"
    r"|(\w+ )?bibliogra(ph|f)(y|ie|ia|ía|iques|ical references)|références|refer[eê]ncias( bibliográficas)?"
)
# The parts of a bibliography.
SOURCES = re.compile(
    r"\b(sources|works|literature|primary|secondary|\w*quellen|\w*literatur|fontes|fuentes)\b", re.I
)
INDEX = _named(r"(\w+ )?index( of .{3,30}| \w+um)?|\w*register|(stichwort|sach|namens?)verzeichnis")
ABBREVIATIONS = _named(
    r"((list|table) of )?(\w+ and )?(abbreviations|acronyms)( and \w+)?|abkürzung\w+|abréviations"
)

_PREFACE = _named(
    r"(\w+’?s?’? )?(preface|foreword|acknowledge?ments?)\b.*|vorwort.*|geleitwort.*|dank\w*"
    r"|préface|avant-propos|remerciements|prefácio|prólogo|agradecimi?entos"
)
_APPENDIX = _named(r"(appendi(x|ces)|annex(es?)?|anhang|anexo|apêndice)\b.*")
_MATTER = _named(
    r"(list of |notes? on (the )?|about the )?(contributors|authors?|editors?)"
    r"|glossary|glossar|table of \w+.*|autor\w*( und autoren)?|bildnachweis|dedication"
)
PART = re.compile(rf"(?:(?:part|teil|partie|parte|book|deel)\s+{_COUNT}|{_ORDINAL} (?:teil|partie)\b)", re.I)
CHAPTER = re.compile(
    rf"(?:(?:chapter|kapitel|chapitre|capítulo|capitolo|hoofdstuk)\s*{_COUNT}|{_ORDINAL} kapitel\b)", re.I
)
# The number or name that stands before a chapter's title.
TITLE_LABEL = re.compile(rf"(?:{CHAPTER.pattern}|{PART.pattern}|\d{{1,2}}\b|(?-i:[IVX]+)\b)[\s.:–—-]*", re.I)
# Bookmarks for pages that are no section.
NO_SECTION = re.compile(
    r"(front |back )?cover|half[- ]?title.*|title( page)?|series( \w+)?|copyright.*|imprint"
    r"|impressum|frontmatter|front matter|blank( page)?"
    r"|umschlag|titel\w*|dedication|epigraph|frontispiece|(leere )?seite",
    re.I,
)

_ABSTRACT = (
    "abstract|summary|highlights|zusammenfassung|kurzfassung|résumé|resumo|resumen|riassunto|samenvatting"
)
# The word may be letter-spaced.
_SPACED = "|".join(" ?".join(word) for word in _ABSTRACT.split("|"))
ABSTRACT = re.compile(rf"\s*(\w+ (?=(summary|abstract)$))?({_SPACED})\s*($|[:.|–—-]|(?-i:[A-Z]))", re.I)
SUMMARY = re.compile("summary|zusammenfassung", re.I)
KEYWORDS = re.compile(
    r"(key[ -]?words?|index terms|schlagw\w+|schlüssel(w|beg)\w+|stichw\w+|mots[- ]cl\w+"
    r"|palavras?[- ]chaves?|palabras[- ]claves?|parole chiave)\b",
    re.I,
)
INTRODUCTION = re.compile(rf"{_NUMBER}\W*(introdu\w+|einleitung|einführung|background)\W*$", re.I)
# An address, an identifier or a notice of rights.
IMPRINT = re.compile(r"@|©|\u20dd|https?:|\bdoi\b|www\.|ISSN|ISBN|creative ?commons", re.I)
# An imprint page has both.
IMPRINT_PAGE = re.compile("ISBN", re.I), re.compile("©|copyright|licen[cs]e|all rights|rechte", re.I)
# The name of a journal, of one of its issues or of one of its sections.
MASTHEAD = re.compile(
    r"^(the |\w+ )?(journal|revista|revue|zeitschrift|rivista)\b|\b(vol(ume)?|jg|heft)\.? ?\d"
    r"|^(\w+ )?(article|artigo|paper|report|review|research|access|communication)$",
    re.I,
)
# What a journal says about an article on its first page.
ARTICLE_HISTORY = re.compile(
    r"\W*(correspond(ence|ing)|address (for )?corr|received|accepted|published|submitted|copyright|citation"
    r"|(how )?to cite|cite (this|as)|e-?mail|edited by|editor:|reviewed by|recebido|eingereicht)\b",
    re.I,
)
DOWNLOAD_STAMP = re.compile(
    r"\s*((this content )?downloaded (from|by|on)|heruntergeladen (von|am)|téléchargé le|brought to you by"
    r"|all use subject to|download date)\b",
    re.I,
)

_TABLE = r"Tab(?:le|elle|leau|ela|la|\.)|T A B L E|Quadro|Cuadro|Chart"
_PICTURE = (
    r"Fig(?:ure|ura|ur|\.)?|F I G U R E|Abb(?:ildung|\.)|Bild|Grafik|Graph(?:ique)?|Gráfico|Schaubild"
    r"|Ima?gem?|Ill(?:ustration|\.)|Karte|Map|Carte|Mapa|Plate|Sch[eé]m[ea]|Photo|Foto|Diagram"
)
CAPTION = re.compile(
    r"\s*(?:(?:Supplementa(?:l|ry)|Extended Data) )?"
    rf"(?:(?P<table>{_TABLE})|{_PICTURE})[\s-]*(?P<number>(?-i:[A-Z]\.?)?\d+(?:[.-]\d+)*[a-z]?|[IVX]+)\b"
    r"(?P<sentence>\s*[),;]|(?-i:\s+(?!cont)[a-zà-ÿ]{2}))?",
    re.I,
)
SOURCE = re.compile(
    r"\s*([*†]|(Sources?|Quellen?|Fontes?|Fuente|Not[ea]s?|Anmerkung(en)?|Daten\w*|Legend[ae]?|Abbreviations?)"
    r"\b.{0,12}[:.])",
    re.I,
)

# The dots that lead the eye to a page number.
LEADER = re.compile(r"(?:\s?[.…·_\ufffd]){4,}\s*")
HYPHENS = "-‐‑"
ADDRESS = re.compile(r"https?:|www\.|\b10\.\d{4,}/|\burn:|\w@\w|\w\.(com|org|net|edu|gov|ch|de)/")
ADDRESS_START = ("http", "www.")
_ADDRESS_PART = re.compile(r"\w[/_=&%#?~.]\w|^[/_=&%#?~.-]\w|\w/$|[a-z]\d|\d[a-z]|\w-\w+-\w|^\d+[.,;/]*$")

_KINDS: tuple[tuple[re.Pattern[str], SectionKind], ...] = (
    (CONTENTS, "contents"),
    (NOTES, "notes"),
    (BIBLIOGRAPHY, "bibliography"),
    (INDEX, "index"),
    (_PREFACE, "preface"),
    (_APPENDIX, "appendix"),
    (ABBREVIATIONS, "back-matter"),
    (_MATTER, "back-matter"),
)


def kind_of(title: str) -> SectionKind:
    """What a section is, as far as its title tells."""
    if PART.match(title):
        return "part"
    return next((kind for pattern, kind in _KINDS if pattern.fullmatch(title)), "chapter")


def without_label(title: str) -> str:
    """A title without the "Chapter 1" before it, unless that is all of it."""
    found = TITLE_LABEL.match(title)
    return (title[found.end() :] if found else title) or title


def goes_on_with_address(word: str) -> bool:
    return _ADDRESS_PART.search(word) is not None and not word.startswith(ADDRESS_START)
