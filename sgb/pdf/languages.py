"""Tells a text's language, and holds what the rules for hyphens know of German, English, French and
Portuguese.
"""

import gzip
import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec
import pycld2


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Language(NamedTuple):
    common: frozenset[str]
    # After a suspended hyphen: "Kalt- und Warmzeiten".
    conjunctions: frozenset[str] = frozenset()
    # These start and end compounds that are written with a hyphen.
    first_members: frozenset[str] = frozenset()
    last_members: frozenset[str] = frozenset()
    # Adjectives end so, and are coupled with a hyphen: "politisch-religiös".
    coupling: tuple[str, ...] = ()
    # Two of these are coupled as well: "feucht-kühl".
    qualities: tuple[str, ...] = ()
    # These endings speak for it less plainly: "offen-direkt".
    adjectives: tuple[str, ...] = ()
    capitalises_nouns: bool = False
    # Verbs end so, and take a pronoun with a hyphen: "obedecendo-se".
    verbs: tuple[str, ...] = ()
    # These look like words, but are written together with what follows or precedes them.
    prefixes: frozenset[str] = frozenset()
    suffixes: re.Pattern[str] = re.compile("$")
    # The name of its list of words. A language that makes new compounds freely has no use for one.
    dictionary: str = ""


LANGUAGES = {
    "de": Language(
        _words("der die und den von zu das mit sich des auf für ist im dem nicht ein eine auch wurde vgl"),
        _words("und oder bis sowie bzw beziehungsweise respektive resp u als wie noch zur zum vs versus"),
        _words("rot blau grün gelb schwarz weiss weiß grau braun"),
        coupling=("isch", "lich", "deutsch"),
        qualities=(
            "trocken",
            "feucht",
            "nass",
            "warm",
            "heiss",
            "heiß",
            "kalt",
            "kühl",
            "mild",
            "süss",
            "sauer",
        ),
        adjectives=("al", "iv", "ell", "är", "ös", "en", "o", "ik", "ig"),
        capitalises_nouns=True,
        prefixes=_words(
            "ab an auf aus be bei da dar durch ein ent er fest fort ge gegen her hin hinter los miss mit "
            "nach nieder ober über um un unter ur ver vor weg weiter wider wieder zer zu "
            "zurück zusammen zwischen"
        ),
        suffixes=re.compile(
            r"(lich|isch|bar|keit|heit|schaft|ung|weise|mäss?ig|mäßig|haft|los|sam|tum|\w?e)(e?[mnrs]?)$"
        ),
    ),
    "en": Language(
        _words("the of and to that is for with as by this was are from which be it not"),
        _words("and or to nor versus vs"),
        _words("self well non ill half cross quasi twenty thirty forty fifty sixty seventy eighty ninety"),
        _words("based like century driven oriented related specific term scale known called making"),
        prefixes=_words(
            "be con de dis en for fore in inter mis out over pre pro re sub super there trans "
            "un under up where with"
        ),
        suffixes=re.compile(
            r"(able|ably|age|al|ance|ant|ate|ed|ence|er|ful|hood|ing|ion|ism|ist|ity|ive|less|ly|man|ment|ness|ship|some|ward)s?$"
        ),
        dictionary="en",
    ),
    "fr": Language(
        _words("le la les et du un une est dans qui pour pas au sur par ce il plus"),
        _words("et ou"),
        _words(
            "non demi quasi peut celui celle ceux celles lui elle eux au là ci dix vingt franco anglo vis"
        ),
        _words("même mêmes là il ils elle elles on nous vous à être dessus dessous t"),
        prefixes=_words("com con contre de dé des en entre in inter par pour pré pro re ré sur trans"),
        suffixes=re.compile(r"(able|age|ant|ment|ser|tion|té|ter|ce|le|ne|re|se|te)s?$"),
    ),
    "pt": Language(
        _words("o os as da do das dos em para com não uma um por na no ao são foi"),
        _words("e ou"),
        _words("pós pré pró recém além aquém vice bem luso afro latino norte"),
        _words("se lhe lhes feira chave"),
        coupling=("ico",),
        verbs=("á", "ê", "ndo", "ar", "er", "ir", "ou", "am", "em"),
        prefixes=_words("com con contra de des em en entre in inter para per por pre pro re sobre sub trans"),
        suffixes=re.compile(r"(ção|ções|mente|mento|dade|do|da|vel|te|to|ta|ra)s?$"),
    ),
}
UNKNOWN = Language(frozenset())
# In per cent of a text: so much of it must be in one language.
CLEAR_LEAD = 60

# The detector refuses control characters, and knows some languages by an older code.
_REFUSED = re.compile("[\x00-\x1f\x7f-\x9f\xad\ufdd0-\ufdef\ufffe\uffff]")
_CODES = {"iw": "he", "jw": "jv", "un": "", "xxx": ""}


def detect(text: str, lead: int = CLEAR_LEAD) -> str:
    """The code of a text's language, or "" where none has such a lead."""
    reliable, _, ((_, code, share, _), *_) = pycld2.detect(_REFUSED.sub("", text), isPlainText=True)
    return (
        str(_CODES.get(code, code))
        if (reliable or not lead) and share >= lead and not code.startswith("xx-")
        else ""
    )


@cache
def words_of(dictionary: str) -> dict[str, int]:
    """With their frequencies. The spelling checker itself would take three times as long to start."""
    packed = files("spellchecker").joinpath(f"resources/{dictionary}.json.gz").read_bytes()
    return msgspec.json.decode(gzip.decompress(packed), type=dict[str, int])


def of(code: str) -> Language:
    return LANGUAGES.get(code.partition("-")[0].lower(), UNKNOWN)
