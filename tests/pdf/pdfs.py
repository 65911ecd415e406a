"""Small real PDFs in the standard fonts. In a line, ¬ is a soft hyphen and ^2^ a raised number."""

import re

import pymupdf

FONTS = {"roman": "Times-Roman", "bold": "Times-Bold", "italic": "Times-Italic"}
_OPERATORS = {
    # As a tagged export has it: a hyphen that stands for U+00AD.
    "¬": "/Span <</ActualText <FEFF00AD>>> BDC (-) Tj EMC",
    "ﬁ": "<01> Tj",
    # A space that takes no room.
    "␣": "[( ) 250] TJ",
}


class Leaf:
    def __init__(self):
        self.content, self.y = [], 100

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

    def fill(self, x0, top, x1, bottom):
        self.content.append(f"{x0} {600 - bottom} {x1 - x0} {bottom - top} re f")
        return self


def _shown(part, font, size):
    if part[0] == "^":
        return f"/{font} {0.6 * size} Tf {0.35 * size} Ts ({part[1:-1]}) Tj 0 Ts /{font} {size} Tf"
    return _OPERATORS.get(part) or f"<{part.encode('cp1252').hex()}> Tj"


def write(path, *leaves, bookmarks=()):
    encoding = "<</BaseEncoding /WinAnsiEncoding /Differences [1 /fi]>>"
    fonts = "".join(
        f"/{name} <</Type /Font /Subtype /Type1 /BaseFont /{font} /Encoding {encoding}>>"
        for name, font in FONTS.items()
    )
    with pymupdf.open() as document:
        for leaf in leaves:
            page, stream = document.new_page(width=420, height=600), document.get_new_xref()
            document.update_object(stream, "<<>>")
            document.update_stream(stream, "\n".join(leaf.content).encode())
            page.set_contents(stream)
            document.xref_set_key(page.xref, "Resources", f"<</Font <<{fonts}>>>>")
        document.set_toc(list(bookmarks))
        document.save(path)
    return path
