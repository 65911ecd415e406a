"""The stand-in's REST API."""

import json
import re

from tests.omp.standin.front import Answer, as_json
from tests.omp.standin.store import ALSO_AUTHOR_TOKEN, READER_TOKEN, REVOKED_TOKEN, TOKEN, TRANSLATED

_INTEGERS = ("fileStage", "assocType", "assocId", "genreId", "chapterId")
_TEXTS = ("directSalesPrice", "salesType", "credit")
_NO_GENRE = dict.fromkeys(("genreName", "genreIsDependent", "genreIsSupplementary"))


class _Stop(Exception):
    """Carries the answer that ends a request early."""


def _multipart(request):
    fields, upload = {}, None
    boundary = request.headers["content-type"].partition("boundary=")[2].encode()
    for part in request.body.split(b"--" + boundary)[1:-1]:
        head, _, content = part[:-2].partition(b"\r\n\r\n")
        names = dict(re.findall(r'(\w+)="([^"]*)"', head.decode()))
        key, _, locale = names["name"].removesuffix("]").partition("[")
        if "filename" in names:
            upload = names["filename"], content
        elif locale:
            fields.setdefault(key, {})[locale] = content.decode()
        else:
            fields[key] = json.loads(content) if key in (*_INTEGERS, "viewable") else content.decode()
    return fields, upload


class Api:
    def __init__(self, store, request, press):
        self.store, self.request, self.press = store, request, press
        self.old = store.version == "3.4"

    def answer(self, path):
        try:
            return self._route(path.split("/"))
        except _Stop as stop:
            return stop.args[0]

    def _refuse(self, key, status=403, newer=401, translated=False):
        if self.old:
            raise _Stop(as_json({"error": key, "errorMessage": "Nein."}, status))
        raise _Stop(as_json({"error": "Das geht nicht."} if translated else {"error": key}, newer))

    def _crash(self, text="", status=500):
        twice = json.dumps({"error": text}).encode() * 2
        raise _Stop(Answer(status, b"<h1>Error</h1>") if self.old else Answer(500, twice, "application/json"))

    def _authorize(self):
        header = None if self.store.drops_bearer else self.request.headers.get("authorization")
        # Any Authorization header hides the token in the query.
        token = header.partition("Bearer ")[2] if header else self.request.query.get("apiToken")
        if not token or token == REVOKED_TOKEN:
            reading = token or self.request.method == "GET"
            self._refuse("api.403.unauthorized" if reading else "form.csrfInvalid", translated=True)
        if token == READER_TOKEN:
            # OMP 3.5 says the same as to no token.
            self._refuse("user.authorization.roleBasedAccessDenied", translated=True)
        if token not in (TOKEN, ALSO_AUTHOR_TOKEN):
            key = "invalidApiToken" if token.count(".") == 2 else "tokenCouldNotBeDecoded"
            self._refuse(f"api.400.{key}", newer=400, translated=True)
        self.token = token

    def _route(self, parts):
        if parts[0] not in ("submissions", "contexts"):
            self._refuse("api.404.endpointNotFound", 404, 500)
        self._authorize()
        if parts[0] == "contexts":
            return as_json({"id": int(parts[1]), "location": self.store.location})
        method = self.request.method
        if not self.store.drops_override:
            method = self.request.headers.get("x-http-method-override", method)
        if len(parts) == 1:
            return self._list()
        book = self.store.books.get(int(parts[1])) or self._crash(status=404)
        match method, parts[2:]:
            case "GET", []:
                return as_json(self._book(book))
            case "GET", ["publications", number]:
                return as_json(self._version(next(v for v in book["publications"] if v["id"] == int(number))))
            case "POST", ["files"]:
                return self._create(book)
            case (("GET" | "PUT" | "DELETE"), ["files", number]):
                return self._one_file(method, int(number))
        return self._refuse("api.404.endpointNotFound", newer=500)

    def _list(self):
        query = self.request.query
        books = [
            b for b in self.store.books.values() if str(b["status"]) == query.get("status", str(b["status"]))
        ]
        page = books[::-1][int(query.get("offset", 0)) :][: min(int(query.get("count", 30)), 100)]
        return as_json({"itemsMax": len(books), "items": [self._book(book) for book in page]})

    def _body(self):
        kind = self.request.headers.get("content-type", "")
        if len(self.request.body) > self.store.request_limit:
            return ({}, None) if self.old else self._crash("The POST data is too large.")
        # PHP reads a form only from a real POST.
        if "multipart" in kind and self.request.method == "POST":
            fields, upload = _multipart(self.request)
        elif "json" in kind:
            fields, upload = json.loads(self.request.body), None
        else:
            fields, upload = {}, None
        if upload and len(upload[1]) > self.store.file_limit:
            self._refuse("api.files.400.fileSize", 400, 400, translated=True)
        if any(isinstance(fields.get(key), str) for key in TRANSLATED):
            self._crash("Cannot access offset of type string on string")
        if "genreId" in fields and fields["genreId"] not in self.store.genres:
            self._crash()
        invalid = [key for key in _TEXTS if not isinstance(fields.get(key), str | None)]
        if "assocType" in fields and fields.get("fileStage") != {521: 10, 515: 17}[fields["assocType"]]:
            invalid.append("assocType")
        if invalid:
            raise _Stop(as_json({key: ["Ungültig."] for key in invalid}, 400))
        known = (*_INTEGERS, *_TEXTS, *TRANSLATED, "viewable")
        return {key: value for key, value in fields.items() if key in known}, upload

    def _create(self, book):
        fields, upload = self._body()
        if "fileStage" not in fields:
            self._refuse("api.submissionFiles.400.noFileStageId")
        # Any of those roles makes OMP go by its list of file stages, which has no dependent files.
        if self.token == ALSO_AUTHOR_TOKEN and fields["fileStage"] == 17:
            self._refuse("api.submissionFiles.403.unauthorizedFileStageIdWrite")
        if not upload:
            self._refuse("api.files.400.noUpload", 400, 400, translated=True)
        return as_json(self._file(self.store.add_file(book, *upload, fields)))

    def _one_file(self, method, number):
        file = self.store.files.get(number) or self._refuse("user.authorization.submissionFile")
        if self.request.query.get("stageId") != "5":
            self._refuse("user.authorization.roleBasedAccessDenied")
        if method == "PUT":
            fields, upload = self._body()
            if self.old and not fields and not upload:
                self._refuse("api.submissionsFiles.400.noParams", 400)
            self.store.edit(file, fields, *upload or ())
        if method == "DELETE":
            for gone in (file, *self.store.files_of(file, 515)):
                del self.store.files[gone["id"]]
        return as_json(self._file(file))

    def _book(self, book):
        path = self.store.current(book)["urlPath"] or book["id"]
        brief = [
            {
                key: value
                for key, value in self._version(version).items()
                if key not in ("licenseUrl", "urlPath", "authors", "copyrightYear")
            }
            for version in book["publications"]
        ]
        return {key: value for key, value in book.items() if key != "series"} | {
            "_href": f"{self.press}/api/v1/submissions/{book['id']}",
            "urlPublished": f"{self.press}{'' if self.old else '/de'}/catalog/book/{path}",
            "publications": brief,
        }

    def _version(self, version):
        formats = [
            {key: value for key, value in format.items() if key != "codes"}
            | {"submissionFiles": [self._file(file) for file in self.store.files_of(format)[::-1]]}
            for format in version["publicationFormats"]
        ]
        return version | {"publicationFormats": formats}

    def _file(self, file, brief=False):
        unused = {"de": "", "en": ""} if self.old else {"de": ""}
        shown = file | self.store.genres.get(file["genreId"], _NO_GENRE)
        shown |= {key: unused | file[key] for key in TRANSLATED}
        if brief:
            return {key: value for key, value in shown.items() if key != "revisions"}
        return shown | {"dependentFiles": [self._file(f, brief=True) for f in self.store.files_of(file, 515)]}
