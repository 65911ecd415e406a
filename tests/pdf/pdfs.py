"""Small real PDFs in the standard fonts. In a line, ¬ is a soft hyphen and ^2^ a raised number."""

import re

import pymupdf
from PIL import Image

FONTS = {"roman": "Times-Roman", "bold": "Times-Bold", "italic": "Times-Italic"}
_OPERATORS = {
    # As a tagged export has it: a hyphen that stands for U+00AD.
    "¬": "/Span <</ActualText <FEFF00AD>>> BDC (-) Tj EMC",
    "ﬁ": "<01> Tj",
    # A space that takes no room.
    "␣": "[( ) 250] TJ",
}


class Leaf:
    """A page. `keys` go into its dictionary, such as `TrimBox="[20 20 400 580]"`."""

    def __init__(self, width=420, **keys):
        self.content, self.y, self.width, self.keys = [], 100, width, keys
        # Each is a dictionary and its stream.
        self.objects = []

    def put(self, *lines, x=60, y=None, font="roman", size=10):
        self.y = y or self.y
        for line in lines:
            parts = (_shown(part, font, size) for part in re.split(r"([¬ﬁ␣]|\^\w+\^)", line) if part)
            self.content.append(f"BT /{font} {size} Tf {x} {600 - self.y} Td {' '.join(parts)} ET")
            self.y += 1.25 * size
        return self

    def gap(self, points=12):
        self.y += points
        return self

    def fill(self, x0, top, x1, bottom, grey=0):
        return self.raw(f"q {grey} g {x0} {600 - bottom} {x1 - x0} {bottom - top} re f Q")

    def raw(self, operators):
        self.content.append(operators)
        return self

    def form(self, operators, box="0 0 420 600"):
        return self._place(f"/Subtype /Form /BBox [{box}]", operators.encode(), "")

    def image(self, picture, x0=0, top=0, x1=420, bottom=600):
        """Takes a Pillow image."""
        keys = f"/Subtype /Image /Width {picture.width} /Height {picture.height} /BitsPerComponent 8"
        matrix = f"{x1 - x0} 0 0 {bottom - top} {x0} {600 - bottom} cm"
        return self._place(f"{keys} /ColorSpace /DeviceGray", picture.convert("L").tobytes(), matrix)

    def _place(self, keys, stream, matrix):
        self.objects.append((f"<<{keys}>>", stream))
        return self.raw(f"q {matrix} /X{len(self.objects) - 1} Do Q")


def _shown(part, font, size):
    if part[0] == "^":
        return f"/{font} {0.6 * size} Tf {0.35 * size} Ts ({part[1:-1]}) Tj 0 Ts /{font} {size} Tf"
    return _OPERATORS.get(part) or f"<{part.encode('cp1252').hex()}> Tj"


def add(document, dictionary, stream=None):
    """A reference to a new object."""
    number = document.get_new_xref()
    document.update_object(number, dictionary)
    if stream is not None:
        document.update_stream(number, stream)
    return f"{number} 0 R"


def document_of(*leaves, differences="1 /fi", fonts=None, resources=""):
    """`differences` name further glyphs of each font, and `fonts` are further fonts by their short names."""
    document = pymupdf.open()
    encoding = f"<</BaseEncoding /WinAnsiEncoding /Differences [{differences}]>>"
    listed = "".join(
        f"/{name} {add(document, f'<</Type /Font /Subtype /Type1 /BaseFont /{font} /Encoding {encoding}>>')}"
        for name, font in (FONTS | (fonts or {})).items()
    )
    for leaf in leaves:
        page = document.new_page(width=leaf.width, height=600).xref
        objects = "".join(f"/X{number} {add(document, *made)}" for number, made in enumerate(leaf.objects))
        keys = {
            "Contents": add(document, "<<>>", "\n".join(leaf.content).encode() + b"\n"),
            "Resources": f"<</Font <<{listed}>> /XObject <<{objects}>> {resources}>>",
        }
        for key, value in (keys | leaf.keys).items():
            document.xref_set_key(page, key, value)
    return document


def write(path, *leaves, bookmarks=()):
    with document_of(*leaves) as document:
        document.set_toc(list(bookmarks))
        document.save(path)
    return path


def photograph(leaf):
    """The page as a scanner would see it."""
    pixels = document_of(leaf)[0].get_pixmap(dpi=100, colorspace="gray")
    return Image.frombytes("L", (pixels.width, pixels.height), pixels.samples)
