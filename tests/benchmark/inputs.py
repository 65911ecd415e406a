"""The benchmark's inputs. Each function fills a folder, from the material in `../shared`."""

import copy
import json
import posixpath
import random
import zipfile
from itertools import cycle, islice
from pathlib import Path

SHARED = Path(__file__).parents[3] / "shared"
FACSIMILE = SHARED / "facsimile"


def chapters():
    """Each PDF of the facsimile with its manifest entry."""
    for listing in sorted(FACSIMILE.glob("*/chapters.json")):
        for chapter in json.loads(listing.read_bytes()):
            pdf = listing.parent / f"{chapter['doi'].partition('/')[2]}.pdf"
            entry = {key: chapter[key] for key in ("title", "authors", "doi", "license")}
            yield pdf, entry | {"pages": f"{chapter['first_page']}-{chapter['last_page']}"}


def _volumes(folder, count):
    entries = {}
    for number, (pdf, entry) in enumerate(islice(cycle(listed := list(chapters())), count)):
        volume = folder / f"{pdf.parent.name}-{number // len(listed)}"
        volume.mkdir(exist_ok=True)
        # `convert` writes into one folder, so each copy needs a name of its own.
        name = pdf.name if number < len(listed) else f"{pdf.stem}-{number}.pdf"
        (volume / name).symlink_to(pdf)
        entries.setdefault(volume, []).append(entry | {"pdf": name})
    for volume, listed in entries.items():
        (volume / "volume.yaml").write_text(json.dumps({"title": volume.name, "chapters": listed}))


def one(folder):
    _volumes(folder, 1)


def volume(folder):
    _volumes(folder, 8)


def facsimile(folder):
    _volumes(folder, len(list(chapters())))


def catalogue(folder):
    _volumes(folder, 790)


def others(folder):
    for pdf in (SHARED / "pdf").rglob("*.pdf"):
        (folder / pdf.name).symlink_to(pdf)


def book(folder):
    (folder / "book.pdf").symlink_to(next((SHARED / "pdf" / "book").glob("*.pdf")))


def real_book(folder):
    """One that was kept out of tuning."""
    (folder / "book.pdf").symlink_to(SHARED / "books" / "bank-regulation.pdf")


def real_books(folder):
    for pdf in (SHARED / "books").glob("*.pdf"):
        (folder / pdf.name).symlink_to(pdf)


def long(folder):
    import pymupdf

    with pymupdf.open() as document:
        for pdf, entry in cycle(chapters()):
            if entry["title"] != "Anhang":
                document.insert_file(pdf)
            if len(document) >= 3000:
                break
        document.select(range(3000))
        document.save(folder / "long.pdf", garbage=4)


def _with_pictures(pdf, target):
    """The PDF with 120 MB of CMYK noise, each picture on a page of its own."""
    import pymupdf

    noise = random.Random(0)
    with pymupdf.open(pdf) as document:
        for number in range(10):
            page = document.new_page(len(document) // 2 + number, *document[0].rect[2:])
            picture = pymupdf.Pixmap(pymupdf.csCMYK, 1500, 2000, noise.randbytes(12_000_000), False)
            page.insert_image(page.rect + (60, 60, -60, -60), pixmap=picture)  # noqa: RUF005
        document.save(target, deflate=True)


def cmyk(folder):
    _with_pictures(list(chapters())[2][0], folder / "cmyk.pdf")


def cmyk_kept(folder):
    """The built-in profile drops pictures; an inferred one keeps them."""
    _with_pictures(min((SHARED / "pdf" / "ubiquity").glob("*.pdf")), folder / "cmyk.pdf")


def small_epub(folder):
    (folder / "book.epub").symlink_to(SHARED / "epub" / "gutenberg-alice.epub")


def epub(folder):
    (folder / "book.epub").symlink_to(SHARED / "epub" / "htmlbook-progit.epub")


def large_epub(folder):
    """The same book with each chapter ten times."""
    from lxml import etree

    with (
        zipfile.ZipFile(SHARED / "epub" / "htmlbook-progit.epub") as source,
        zipfile.ZipFile(folder / "book.epub", "w", zipfile.ZIP_DEFLATED) as target,
    ):
        path = next(name for name in source.namelist() if name.endswith(".opf"))
        package, home = etree.fromstring(source.read(path)), posixpath.dirname(path)
        manifest, spine = package.find("{*}manifest"), package.find("{*}spine")
        items = {item.get("id"): item for item in manifest}
        for number, reference in [(number, reference) for number in range(9) for reference in spine]:
            item, twin = copy.copy(items[reference.get("idref")]), copy.copy(reference)
            content = source.read(posixpath.join(home, item.get("href")))
            item.attrib.update({key: f"{item.get(key)}-{number}.xhtml" for key in ("id", "href")})
            twin.set("idref", item.get("id"))
            manifest.append(item)
            spine.append(twin)
            target.writestr(posixpath.join(home, item.get("href")), content)
        for name in source.namelist():
            target.writestr(name, etree.tostring(package) if name == path else source.read(name))
