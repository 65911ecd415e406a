"""Takes MuPDF's spans of a line. Returns them with plain letters for ligatures and private codes."""

import re
import unicodedata
from collections.abc import Iterator

from sgb.pdf.extract.records import SMALL_CAPS, Raw

# Adobe's private codes: a small capital or an old-style figure is this much above its plain sign.
PRIVATE = 0xF700
# Windows' private codes: a sign of a symbol font is this much above its place in that font.
SYMBOL = 0xF000

_ODD = re.compile(
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u0300-\u036f\u200b\u2028\u2029\ud800-\udfff\uf020-\uf0ff\uf639-\uf7ff"
    "\ufb00-\ufb06\ufeff\ufffe\uffff]"
)
_PLAIN: dict[int, str | None] = {
    **dict.fromkeys([*range(0x09), *range(0x0E, 0x20), *range(0x7F, 0xA0), 0x200B, 0xFEFF]),
    **dict.fromkeys([*range(0x0A, 0x0E), 0x2028, 0x2029, SYMBOL + 0x20], " "),
    **dict.fromkeys([0, *range(0xD800, 0xE000), 0xFFFE, 0xFFFF], "\ufffd"),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    **{PRIVATE + code: chr(code) for code in range(0x21, 0x40)},
    # Adobe's fitted figures, and its old-style figures for tables.
    **dict(
        zip([0xF639, 0xF6DC, *range(0xF63A, 0xF642), *range(0xF643, 0xF64D)], "0123456789" * 2, strict=True)
    ),
}
_SYMBOL_FONTS = {
    "symbol": {
        **dict(enumerate("!∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_", SYMBOL + 0x21)),
        **dict(enumerate("‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", SYMBOL + 0x60)),
        **dict(enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵", SYMBOL + 0xA0)),
        **dict(enumerate("ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√·¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑", SYMBOL + 0xC0)),
        **dict(enumerate("⟩∫", SYMBOL + 0xF1)),
    },
    "wingdings": {
        SYMBOL + code: sign
        for code, sign in zip(b"\x6c\x6e\x6f\x75\x9f\xa7\xa8\xd8\xdf\xe0\xfc", "●■□◆•▪□➢←→✓", strict=True)
    },
}
# Wingdings 2 and 3 have other signs.
_SYMBOL_FONT = re.compile(r"(symbol|wingdings)(?![ -]?\d)", re.I)
# InDesign gives the dots that lead to a page number as a backspace and unknown signs.
_LEADER = re.compile("\x08\ufffd+")
_SMALL = {PRIVATE + code: chr(code) for code in (*range(0x61, 0x7B), *range(0xE0, 0x100))}
_SMALL_WORD = re.compile("([^\\W\\d_]*)([\uf761-\uf77a\uf7e0-\uf7ff]+)")


def clean(text: str) -> str:
    return unicodedata.normalize("NFC", text.translate(_PLAIN))


def is_odd(text: str) -> bool:
    """Whether it needs cleaning."""
    return _ODD.search(text) is not None or not unicodedata.is_normalized("NFC", text)


def cleaned(spans: list[Raw]) -> list[Raw]:
    """A span of small capitals comes back with that style among its `marks`."""
    if not any(is_odd(span["text"]) for span in spans):
        return spans
    done: list[Raw] = []
    for span in spans:
        text = _LEADER.sub(lambda leader: "." * len(leader[0]), span["text"])
        if font := _SYMBOL_FONT.search(span["font"]):
            text = text.translate(_SYMBOL_FONTS[font[1].lower()])
        # An accent from another font must meet its letter before the two can be composed.
        while done and text and unicodedata.combining(text[0]):
            done[-1]["text"] = clean(done[-1]["text"] + text[0])
            text = text[1:]
        before = done[-1]["text"][-1:] if done else ""
        done += _small_capitals({**span, "text": clean(text)}, before)
    return done


def _small_capitals(span: Raw, before: str) -> Iterator[Raw]:
    """A word wholly in small capitals is spelt in capitals, as "US" is. After a full one, in lower case."""
    text, start = span["text"], 0
    for found in _SMALL_WORD.finditer(text):
        small = found[2].translate(_SMALL)
        opened = found[1] or (found.start() == 0 and before.isalpha())
        yield {**span, "text": text[start : found.start(2)]}
        yield {**span, "text": small if opened else small.upper(), "marks": SMALL_CAPS}
        start = found.end()
    yield {**span, "text": text[start:]}
