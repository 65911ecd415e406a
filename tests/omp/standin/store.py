"""The stand-in's database. Records have the shape that the API gives them."""

import copy
import itertools

TOKEN = "head.press-manager.signature"
READER_TOKEN = "head.reader.signature"
# Of a manager who also has the role of an author, assistant or series editor somewhere in the press.
ALSO_AUTHOR_TOKEN = "head.manager-and-author.signature"
REVOKED_TOKEN = "head.revoked.signature"
LICENSE = "https://creativecommons.org/licenses/by/4.0/"

# Not the ids of a new installation, so that a client which assumes those fails.
APPENDIX, BOOK, CHAPTER, IMAGE, STYLE = 41, 43, 44, 47, 48
GENRES = {
    number: {"genreName": {"de": name}, "genreIsDependent": dependent, "genreIsSupplementary": supplementary}
    for number, name, dependent, supplementary in [
        (APPENDIX, "Appendix", False, True),
        (BOOK, "Book Manuscript", False, False),
        (CHAPTER, "Chapter Manuscript", False, False),
        (45, "Glossary", False, True),
        (46, "Photo", False, True),
        (IMAGE, "Image", True, False),
        (STYLE, "Stylesheet", True, False),
    ]
}
OPEN = {"directSalesPrice": "0", "salesType": "openAccess", "viewable": True}
TRANSLATED = ("name", "source", "description")
_TYPES = {"html": "text/html", "pdf": "application/pdf", "epub": "application/epub+zip"}
_TYPES |= {"png": "image/png", "jpg": "image/jpeg", "svg": "image/svg+xml"}
_EMPTY = ("chapterId", "genreId", "credit", "doiObject", *OPEN)


def pdf(text):
    return f"%PDF-1.7\n% {text}\n%%EOF\n".encode()


def doi_object(doi):
    return doi and {"doi": doi}


class Store:
    def __init__(self, version):
        self.version = version
        self.name = "Musterverlag"
        self.genres = dict(GENRES)
        self.books = {}
        self.files = {}
        self.contents = {}
        self.next_id = 100
        self.next_content = 500
        # A second passes with each write.
        self.clock = 0
        # The books' texts as the press's search knows them.
        self.index = {}
        # How the server is set up.
        self.path = "/index.php/press"
        self.location = None
        self.citation_plugin = False
        self.drops_bearer = False
        self.drops_override = False
        self.needs_login = False
        self.default_theme = True
        self.viewer_tags = True
        self.file_limit = 2_000_000
        self.request_limit = 8_000_000

    def new_id(self):
        self.next_id += 1
        return self.next_id - 1

    def add_book(self, path, doi, title="Band", formats=("PDF", "HTML"), status=3):
        version = {
            "id": self.new_id(),
            "version": 1,
            "status": status,
            "urlPath": path,
            "doiObject": doi_object(doi),
            "fullTitle": {"de": title},
            "licenseUrl": LICENSE,
            "datePublished": "2025-03-01",
            "copyrightYear": None,
            "seriesPosition": None,
            "authors": [],
            "chapters": [],
            "publicationFormats": [
                {"id": self.new_id(), "name": {"de": n}, "isAvailable": 1} for n in formats
            ],
        }
        book = {"id": self.new_id(), "locale": "de", "status": status, "publications": [version]}
        # No API tells of `series`, or of a format's `codes`.
        book |= {"currentPublicationId": version["id"], "contextId": 7, "workType": 2, "series": None}
        self.books[book["id"]] = book
        return self.books[book["id"]]

    def add_contributor(self, book, name, **more):
        given, family = name.split()
        person = {"givenName": {"de": given}, "familyName": {"de": family}, "email": "someone@example.org"}
        self.current(book)["authors"].append(person | {"orcid": None, "isVolumeEditor": None} | more)

    def add_format(self, book, name, **more):
        formats = self.current(book)["publicationFormats"]
        formats.append({"id": self.new_id(), "name": {"de": name}, "isAvailable": 1} | more)
        return formats[-1]

    def add_chapter(self, book, title, doi, authors=(), content=None, **more):
        chapters, number = self.current(book)["chapters"], self.new_id()
        # Neither the keys nor `seq` ascend in the chapter's order.
        people = {
            str(90 - place): {
                "seq": 9 - place,
                "email": "someone@example.org",
                "givenName": {"de": name.split()[0]},
                "familyName": {"de": name.split()[1]},
            }
            for place, name in enumerate(authors)
        }
        chapter = {
            "id": number,
            "sourceChapterId": number,
            "sequence": len(chapters) + 1,
            "title": {"de": title},
        }
        chapter |= {
            "doiObject": doi_object(doi),
            "pages": None,
            "licenseUrl": LICENSE,
            "isPageEnabled": False,
        }
        chapters.append(chapter | {"authors": people or []} | more)
        if content:
            self.add_galley(book, "PDF", f"teil-{len(chapters)}.pdf", content, chapterId=number)
        return chapters[-1]

    def add_galley(self, book, format, name, content, **fields):
        usual = {
            "fileStage": 10,
            "assocType": 521,
            "assocId": self.format(book, format)["id"],
            "genreId": CHAPTER,
        }
        return self.add_file(book, name, content, usual | OPEN | fields)

    def add_file(self, book, name, content, fields):
        file = {"id": self.new_id(), "submissionId": book["id"], "fileId": None, "revisions": []}
        self.files[file["id"]] = file | dict.fromkeys(_EMPTY) | {key: {} for key in TRANSLATED}
        return self.edit(self.files[file["id"]], fields, name, content)

    def edit(self, file, fields, name=None, content=None):
        self.clock += 1
        file |= {"createdAt": file.get("createdAt", str(self.clock)), "updatedAt": str(self.clock)}
        if content is not None:
            file["revisions"] = [{"fileId": file["fileId"]}] * bool(file["fileId"]) + file["revisions"]
            file |= {"fileId": self.next_content, "mimetype": _TYPES.get(name.rpartition(".")[2])}
            self.contents[self.next_content] = content
            self.next_content += 1
            fields = {"name": {"de": name}} | fields
        for key, value in fields.items():
            file[key] = file[key] | value if key in TRANSLATED else value
        return file

    def current(self, book):
        return next(v for v in book["publications"] if v["id"] == book["currentPublicationId"])

    def format(self, book, name):
        return next(f for f in self.current(book)["publicationFormats"] if f["name"]["de"] == name)

    def files_of(self, parent, type=521):
        return [f for f in self.files.values() if (f["assocType"], f["assocId"]) == (type, parent["id"])]

    def content(self, file):
        return self.contents[file["fileId"]]

    def add_draft(self, book):
        """A new version: everything is copied under new ids. Files share their content, not their history."""
        draft = copy.deepcopy(self.current(book))
        draft |= {"id": self.new_id(), "status": 1, "version": len(book["publications"]) + 1}
        chapters = {chapter["id"]: self.new_id() for chapter in draft["chapters"]}
        for chapter in draft["chapters"]:
            chapter["id"] = chapters[chapter["id"]]

        def duplicate(file, **changes):
            twin = copy.deepcopy(file) | {"id": self.new_id(), "revisions": []} | changes
            twin |= dict.fromkeys(("createdAt", "updatedAt"), str(self.clock))
            self.files[twin["id"]] = twin
            return twin

        for format in draft["publicationFormats"]:
            originals, format["id"] = self.files_of(format), self.new_id()
            for file in originals:
                twin = duplicate(file, assocId=format["id"], chapterId=chapters.get(file["chapterId"]))
                for dependent in self.files_of(file, 515):
                    duplicate(dependent, assocId=twin["id"])
        book["publications"].append(draft)
        return draft

    def publish(self, book, draft):
        draft["status"], book["currentPublicationId"] = 3, draft["id"]
        self.rebuild_index()

    def rebuild_index(self):
        """What publishing and `tools/rebuildSearchIndex.php` do, and no write through the API does."""
        for number, book in self.books.items():
            self.index[number] = b" ".join(
                self.content(file) for _, file in self.public_files(self.current(book))
            )

    def public_files(self, version):
        available = (format for format in version["publicationFormats"] if format["isAvailable"])
        pairs = itertools.chain.from_iterable(((f, file) for file in self.files_of(f)) for f in available)
        return [(format, file) for format, file in pairs if file["directSalesPrice"] is not None]
