"""A volume and its editions, written without a PDF, and the EPUB that is made of them."""

import io
import json
import zipfile

from lxml import etree
from PIL import Image

from sgb import catalog
from sgb import model as m
from sgb.ebook import make_epub
from tests.model.test_model import DOCUMENT as EVERY_NODE
from tests.sample_edition import DOCUMENT, entries, p, write_edition

NAMESPACES = {
    "h": "http://www.w3.org/1999/xhtml",
    "epub": "http://www.idpf.org/2007/ops",
    "opf": "http://www.idpf.org/2007/opf",
    "dc": "http://purl.org/dc/elements/1.1/",
}
MANIFEST = {
    "title": "Am Fluss",
    "doi": "10.5555/fluss",
    "isbn": "978-3-16-148410-0",
    "license": "https://creativecommons.org/licenses/by/4.0/",
    "language": "de",
    "editors": ["Josiah Carberry"],
    "orcids": {"Josiah Carberry": "0000-0002-1825-0097"},
    "publisher": "Verlag",
    "year": "2024",
    "series": "Flüsse",
    "number": "3",
    "cover": "cover.png",
}


def picture(format="JPEG"):
    Image.new("RGB", (30, 20), "navy").save(file := io.BytesIO(), format)
    return file.getvalue()


def text(title, *blocks, **fields):
    return m.Document(title, blocks or (p("Ein Satz."),), **{"language": "de", **fields})


# By name: the kind, and the edition.
WHOLE_BOOK = {
    "vorwort": ("preface", text("Vorwort", p(m.PageMark("ix"), "Dank an alle."), language="fr")),
    "teil": ("part", text("Erster Teil")),
    "ferry": ("chapter", DOCUMENT),
    "Fähre (#2)": ("chapter", EVERY_NODE),
    "two": (
        "bibliography",
        text("Quellen", p(m.PageMark("9"), "Auswahl"), entries("Ratsbuch", kind="bibliography")),
    ),
    "register": (
        "index",
        text(
            "Register", m.ItemList(((p("Seil ", m.Link(m.Place("page", "12", "ferry"), ("12",))),),), "index")
        ),
    ),
}


def write_volume(root, chapters, **manifest):
    """`chapters` are as in WHOLE_BOOK. Returns the volume."""
    folder = root / "volumes/band"
    folder.mkdir(parents=True, exist_ok=True)
    listed = [{"pdf": f"{name}.pdf", "kind": kind} for name, (kind, _) in chapters.items()]
    (folder / "volume.yaml").write_text(json.dumps({**manifest, "chapters": listed}))
    (folder / "cover.png").write_bytes(picture("PNG"))
    for name, (_, document) in chapters.items():
        write_edition(root / "output/band", document, name, picture=lambda src: picture())
    return catalog.load_volume(folder)


class Epub:
    def __init__(self, root, chapters, **manifest):
        self.content = make_epub(write_volume(root, chapters, **manifest), root / "output")
        self.zip = zipfile.ZipFile(io.BytesIO(self.content))

    def find(self, file, query):
        return etree.fromstring(self.zip.read(f"EPUB/{file}")).xpath(query, namespaces=NAMESPACES)

    def meta(self, property):
        return self.find("package.opf", f"//opf:meta[@property='{property}']/text()")

    def nav(self, term):
        """Each entry as its depth, its text and its address."""
        links = self.find("navigation.xhtml", f"//h:nav[@epub:type='{term}']//h:a")
        return [(len(list(a.iterancestors("{*}ol"))), a.text, a.get("href")) for a in links]


def one_chapter(root, *blocks, **fields):
    return Epub(root, {"one": ("chapter", text("Eins", *blocks, **fields))}, title="Band")
