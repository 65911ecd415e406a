"""The stand-in's public pages, and the way from an address to them or to the API."""

import re
from html import escape

from tests.omp.standin.api import Api
from tests.omp.standin.front import Answer, redirect

_NOT_FOUND = Answer(404, b"<h1>404 Not Found</h1>")


def _doi(record):
    return record["doiObject"] and record["doiObject"]["doi"]


def _name(person):
    return f"{person['givenName']['de']} {person['familyName']['de']}"


def _authors(chapter):
    return [_name(person) for person in dict(chapter["authors"]).values()]


def _people(people, role=""):
    """A list of five or more has neither the editors' mark nor ORCIDs."""
    if len(people) > 4:
        listed = "; ".join(f'<span class="label">{_name(person)}</span>' for person in people)
    else:
        listed = "".join(
            f'<div class="sub_item"><div class="label">\n{_name(person)}{role}\n</div>'
            + (f'<span class="orcid"><a href="{person["orcid"]}">iD</a></span>' if person["orcid"] else "")
            + "</div>"
            for person in people
        )
    return f'<div class="item authors">{listed}</div>'


def _sub_item(name, label, value):
    return (
        f'<div class="sub_item {name}"><h3 class="label">{label}</h3><div class="value">{value}</div></div>'
    )


def _format_details(format):
    details = [_sub_item("identification_code", *code) for code in format.get("codes", {}).items()]
    details += [_sub_item("dimensions", "Masse", "")] * format.get("physicalFormat", 0)
    name = f'<div class="sub_item item_heading format"><div class="label">{format["name"]["de"]}</div></div>'
    return f'<div class="item publication_format">{name}{"".join(details)}</div>' if details else ""


def _title(chapter):
    return ": ".join(chapter[key]["de"] for key in ("title", "subtitle") if key in chapter)


def _book_title(version):
    return re.sub("</?i>", "", version["fullTitle"]["de"]).replace("&amp;", "&")


class Site:
    def __init__(self, store):
        self.store = store

    def __call__(self, request):
        press, path = request.origin + self.store.path, request.path.removeprefix(self.store.path)
        if path.startswith("/api/v1/"):
            return Api(self.store, request, press).answer(path.removeprefix("/api/v1/"))
        if not request.path.startswith(self.store.path):
            return _NOT_FOUND
        if self.store.version == "3.5":
            if not path.startswith("/de/"):
                return redirect(request.url.replace(press, f"{press}/de", 1))
            press, path = f"{press}/de", path.removeprefix("/de")
        return _Pages(self.store, request, press).answer(path.split("/")[1:])


class _Pages:
    def __init__(self, store, request, press):
        self.store, self.request, self.press = store, request, press
        self.login = redirect(f"{press}/login?source=x")

    def _page(self, title, body, *tags):
        tags = ("generator", f"Open Monograph Press {self.store.version}.0.1"), *tags
        meta = "".join(f'<meta name="{name}" content="{escape(value)}"/>' for name, value in tags if value)
        head = f"<title>{escape(title)}</title>{meta}"
        return Answer(200, f"<!DOCTYPE html><html><head>{head}</head><body>{body}</body></html>".encode())

    def answer(self, parts):
        if parts == ["catalog"]:
            return self._page("Katalog", "")
        if parts == ["search", "search"]:
            found = (
                n
                for n, text in self.store.index.items()
                if self.request.query.get("query", "").encode() in text
            )
            return self._page(
                "Suche", "".join(f'<a href="{self.press}/catalog/book/{n}">Buch</a>' for n in found)
            )
        if parts[:2] == ["catalog", "series"]:
            return self._series(*map(int, parts[3:]))
        if parts == ["login"]:
            return self._page("Login", "<form></form>")
        if parts == ["sitemap"]:
            books = (self._path(book) for book in self.store.books.values() if book["status"] == 3)
            urls = "".join(f"<url><loc>{self.press}/catalog/book/{path}</loc></url>" for path in books)
            return Answer(200, f"<urlset>{urls}</urlset>".encode(), "application/xml")
        if len(parts) < 3 or parts[0] != "catalog":
            return _NOT_FOUND
        _, way, name, *rest = parts
        book = next((b for b in self.store.books.values() if name in (self._path(b), str(b["id"]))), None)
        if not book:
            return self.login
        version = self.store.current(book)
        if rest[:1] == ["version"]:
            version = next((v for v in book["publications"] if str(v["id"]) == rest[1]), None)
            rest = rest[2:]
        if not version or version["status"] != 3:
            return _NOT_FOUND
        if way != "book":
            return self._file(book, version, way, *rest)
        if any(file["genreId"] is None for _, file in self.store.public_files(version)):
            return Answer(500)
        return self._chapter(version, int(rest[1])) if rest else self._book(book, version)

    def _path(self, book):
        return self.store.current(book)["urlPath"] or str(book["id"])

    def _links(self, book, version, chapter):
        return "".join(
            f'<a href="{self.press}/catalog/view/{self._path(book)}/{format["id"]}/{file["id"]}"'
            f' class="cmp_download_link">\n{escape(format["name"]["de"])}\n</a>'
            for format, file in self.store.public_files(version)
            if file["chapterId"] == chapter and not self.store.genres[file["genreId"]]["genreIsDependent"]
        )

    def _entry(self, book, version, chapter):
        subtitle = chapter.get("subtitle", {}).get("de")
        subtitle = f'\n<div class="subtitle">\n{escape(subtitle)}\n</div>' if subtitle else ""
        title = f'<div class="title">\n{escape(chapter["title"]["de"])}{subtitle}\n</div>'
        if chapter["isPageEnabled"]:
            own_page = f"{self.press}/catalog/book/{self._path(book)}/chapter/{chapter['sourceChapterId']}"
            title = f'<a href="{own_page}">{title}</a>'
        authors = f'<div class="authors">\n{escape(", ".join(_authors(chapter)))}\n</div>'
        doi = (
            f'<div class="doi"><a href="https://doi.org/{_doi(chapter)}">DOI</a></div>'
            if _doi(chapter)
            else ""
        )
        links = self._links(book, version, chapter["id"])
        return f'<li>{title}{authors}{doi}<div class="files">{links}</div></li>'

    def _book(self, book, version):
        entries = "".join(self._entry(book, version, chapter) for chapter in version["chapters"])
        body = f'<div class="item chapters"><ul>{entries}</ul></div>{self._links(book, version, None)}'
        editors = [a for a in version["authors"] if a["isVolumeEditor"] and book["workType"] == 1]
        body += _people(editors, " (Hrsg)") if editors else _people(version["authors"])
        body += "".join(map(_format_details, version["publicationFormats"]))
        if book.get("series"):
            link = f'<a href="{self.press}/catalog/series/reihe">{book["series"]}</a>'
            body += f'<div class="item series">{_sub_item("", "Reihe", link)}</div>'
        # The current version is linked without its number.
        for older in book["publications"]:
            if older["status"] == 3 and older["id"] not in (version["id"], book["currentPublicationId"]):
                body += (
                    f'<a href="{self.press}/catalog/book/{self._path(book)}/version/{older["id"]}">Alt</a>'
                )
        if self.store.citation_plugin:
            query = f"submissionId={book['id']}&amp;publicationId={version['id']}"
            body += f'<a href="{self.press}/citationstylelanguage/get/apa?{query}">APA</a>'
        return self._page(
            _book_title(version),
            body if self.store.default_theme else re.sub(r' class="[^"]*"', "", body),
            ("citation_language", book["locale"]),
            ("citation_publisher", self.store.name),
            ("DC.Title", _book_title(version)),
            ("DC.Identifier.DOI", _doi(version)),
            ("DC.Identifier.URI", f"{self.press}/catalog/book/{self._path(book)}"),
            *(("DC.Creator.PersonalName", _name(person)) for person in version["authors"]),
            ("DC.Date.created", version["datePublished"]),
            ("DC.Rights", version["copyrightYear"] and f"Copyright (c) {version['copyrightYear']} Verlag"),
            ("DC.Rights", version["licenseUrl"]),
        )

    def _series(self, page=1):
        """One book to a page, the newest first."""
        books = [book for book in self.store.books.values() if book.get("series")][::-1]
        book = books[page - 1]
        body = (
            f'<div class="obj_monograph_summary"><a href="{self.press}/catalog/book/{self._path(book)}"></a>'
            f'<div class="seriesPosition">\n{self.store.current(book)["seriesPosition"] or ""}\n</div></div>'
        )
        body += f'<a class="next" href="{self.press}/catalog/series/reihe/{page + 1}"></a>' * (
            page < len(books)
        )
        return self._page("Reihe", body)

    def _chapter(self, version, number):
        chapter = next((c for c in version["chapters"] if c["sourceChapterId"] == number), None)
        if not chapter or not chapter["isPageEnabled"]:
            return _NOT_FOUND
        body = f'<div class="item license"><a href="{chapter["licenseUrl"]}">Lizenz</a></div>'
        body += _people([person for person in version["authors"] if _name(person) in _authors(chapter)])
        return self._page(
            _title(chapter),
            body,
            ("citation_doi", _doi(version)),
            ("DC.Identifier.DOI", _doi(chapter)),
            ("DC.Rights", version["licenseUrl"]),
        )

    def _file(self, book, version, way, format_id, file_id):
        format = next((f for f in version["publicationFormats"] if str(f["id"]) == format_id), None)
        # What a relative link with a fragment leaves behind.
        if not file_id.isdigit():
            return Answer(500)
        file = self.store.files.get(int(file_id))
        if not file or not format or not format["isAvailable"]:
            return _NOT_FOUND
        plain = Answer(200, self.store.content(file), file["mimetype"])
        if file["assocType"] == 515:
            return plain if self.store.genres[file["genreId"]]["genreIsDependent"] else _NOT_FOUND
        if file["assocId"] != format["id"] or file["directSalesPrice"] is None:
            return _NOT_FOUND
        if file["directSalesPrice"] != "0" or self.store.needs_login:
            return self.login
        if way == "view":
            return self._viewer(book, version, format, file)
        if file["mimetype"] == "text/html":
            return Answer(200, self._rewritten(book, version, format, file))
        return plain if file["genreId"] else Answer(500)

    def _viewer(self, book, version, format, file):
        chapter = next((c for c in version["chapters"] if c["id"] == file["chapterId"]), None)
        # OMP 3.4 asks a file that has a DOI for its chapter's, and crashes if it has no chapter.
        if self.store.version == "3.4" and _doi(file) and not chapter:
            return Answer(500)
        own_doi = _doi(file) if self.store.version == "3.5" else None
        tags = [("DC.Title", _book_title(version)), ("DC.Identifier.DOI", own_doi or _doi(version))]
        if chapter:
            tags = [("DC.Title", _title(chapter)), ("DC.Identifier.DOI", own_doi or _doi(chapter))]
            tags += [("DC.Creator.PersonalName", name) for name in _authors(chapter)]
            tags += [("DC.Identifier.pageNumber", chapter["pages"])]
        described = file["mimetype"] == "application/pdf" and self.store.viewer_tags
        title = f"{format['name']['de']}-Ansicht der Datei {file['name']['de']}"
        # The frame's address names no version while that is the current one.
        named = f"version/{version['id']}/" * (version is not self.store.current(book))
        source = f"{self.press}/catalog/download/{self._path(book)}/{named}{format['id']}/{file['id']}"
        return self._page(
            title, f'<iframe name="htmlFrame" src="{source}?inline=1"></iframe>', *(tags if described else ())
        )

    def _rewritten(self, book, version, format, file):
        text = self.store.content(file).decode()
        proofs = [
            f for f in self.store.files.values() if f["submissionId"] == book["id"] and f["fileStage"] == 10
        ]
        base = f"{self.press}/catalog/download/{self._path(book)}/version/{version['id']}/{format['id']}"
        for other in proofs + self.store.files_of(file, 515):
            text = _with_address(text, other["name"]["de"], f"{base}/{other['id']}?inline=1")
        text = text.replace("omp://monograph/", f"{self.press}/catalog/book/").replace("<head>", "<head>\n")
        text = text.replace("{$pressTitle}", self.store.name).replace("{$currentUrl}", self.request.url)
        # OMP 3.5 sends a galley without a chapter twice.
        return text.encode() * (2 if self.store.version == "3.5" and not file["chapterId"] else 1)


def _with_address(text, name, address):
    """Replaces each address that ends in the name. The slow pattern sees only lines with the name."""
    ending = rf'(?i:(src|href|data))\s*=\s*"[^"]*{re.escape(name)}"'
    lines = text.split("\n")
    return "\n".join(re.sub(ending, rf'\1="{address}"', line) if name in line else line for line in lines)
