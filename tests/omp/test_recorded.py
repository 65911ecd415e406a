"""Holds the stand-in, and our readers, against exchanges that were recorded on real OMP servers."""

import json
import re
from pathlib import Path

import pytest
import requests

from sgb.net import transfer
from sgb.omp import galley, listing
from sgb.omp.client import Client
from sgb.omp.form import Upload
from sgb.omp.pages import Pages
from sgb.omp.records import Book, File, Shelf, Version
from sgb.omp.settings import Settings
from tests.omp.standin.front import Answer, Front, Request
from tests.omp.standin.site import Site
from tests.omp.standin.store import READER_TOKEN, REVOKED_TOKEN, TOKEN, TRANSLATED, Store

RECORDED = Path(__file__).resolve().parents[3] / "shared/omp/recorded"
pytestmark = pytest.mark.skipif(not RECORDED.is_dir(), reason="the recorded exchanges are not here")

PATH = "/index.php/press"
# The client lists no files on their own, and uses neither a file's `url`, nor the catalogue, nor OAI.
UNUSED = ("18", "44", "48", "50")
ORDER_35 = """auth-no-token auth-malformed-token auth-wrong-signature submission submission-unknown
edit-without-stageid upload-one-step upload-name-plain upload-over-post-limit replace-real-put-multipart
replace-post-override-header delete-again"""
TOKENS = {"03": "a.b.c", "auth-wrong-signature": "a.b.c", "04": REVOKED_TOKEN, "05": READER_TOKEN}


def load(name):
    (path,) = RECORDED.glob(f"{name}.json" if "/" in name else f"{name}-*.json")
    return json.loads(path.read_text(encoding="utf-8"))


def as_answer(name):
    response = load(name)["response"]
    body = json.dumps(response["json"]) if "json" in response else response["text"]
    return Answer(response["status"], body.encode(), response["headers"]["Content-Type"])


def remember(store, file):
    """Put a recorded file into the stand-in."""
    store.next_id, store.next_content = file["id"], file["fileId"]
    keys = (
        "fileStage",
        "assocType",
        "assocId",
        "genreId",
        "chapterId",
        "directSalesPrice",
        "salesType",
        "viewable",
    )
    store.add_file({"id": 1}, file["name"]["de"], as_answer("43").body, {key: file[key] for key in keys})


def recorded_press(version):
    store = Store(version)
    store.name = "Beispielverlag"
    book = load("11" if version == "3.4" else "3.5/submission")["response"]["json"]
    publication, full = book["publications"][0], load("12")["response"]["json"]
    publication |= {key: full[key] for key in ("urlPath", "licenseUrl", "authors", "copyrightYear")}
    files = [file for format in publication["publicationFormats"] for file in format.pop("submissionFiles")]
    for file in (*files, load("40")["response"]["json"]):
        store.genres[file["genreId"]] = {
            k: v for k, v in file.items() if k.startswith("genre") and k != "genreId"
        }
    for file in files[::-1]:
        remember(store, file)
    unpublished = load("06")["response"]["json"]["items"][0]
    unpublished["publications"][0]["urlPath"] = None
    store.books = {1: book, 2: unpublished}
    return store


def replay(store, name):
    """The stand-in's answer to a recorded request."""
    sent, got = load(name).values()
    # Other calls ran in between, so the recorded ids have gaps.
    store.next_id, store.next_content = (got.get("json", {}).get(key, 900) for key in ("id", "fileId"))
    token = TOKENS.get(name.removeprefix("3.5/"), TOKEN)
    uploads = {
        field: (file["filename"], file.get("text") or "x" * file["size"])
        for field, file in sent.get("multipart_files", {}).items()
    }
    form = {key: (None, value) for key, value in sent.get("form", {}).items()}
    headers = {key: value.replace("<TOKEN>", token) for key, value in sent.get("headers", {}).items()}
    url = sent["url"].replace("<TOKEN>", token)
    ready = requests.Request(sent["method"], url, headers, form | uploads, json=sent.get("json")).prepare()
    headers = {key.lower(): value for key, value in ready.headers.items()}
    return Site(store)(Request(ready.method, ready.url, headers, ready.body or b""))


def understood(body):
    """What the client takes from an answer."""
    if "error" in body:
        # OMP 3.5 often sends a translated text in place of a key.
        return "a text" if " " in body["error"] else body["error"]
    records = {"itemsMax": Shelf, "publications": Book, "chapters": Version, "fileId": File}
    record = next((record for key, record in records.items() if key in body), None)
    if not record:
        return set(body)
    # The stand-in has a clock of its own.
    return re.sub(r'"(created|updated)_at":"[^"]*"', "", record.model_validate(body).model_dump_json())


def assert_like_recorded(store, name):
    ours, theirs = replay(store, name), as_answer(name)
    assert (ours.status, ours.type.split(";")[0]) == (theirs.status, theirs.type.split(";")[0]), name
    if "json" in load(name)["response"]:
        mine, real = json.loads(ours.body), json.loads(theirs.body)
        assert understood(mine) == understood(real), name
        assert all(mine[key] == real[key] for key in TRANSLATED if "fileId" in real), name
    elif name in ("41", "43") or name.startswith("3.5"):
        assert ours.body.replace(b'": "', b'":"') == theirs.body, name


def test_the_stand_in_answers_as_omp_3_4_did():
    store = recorded_press("3.4")
    names = [f"{number:02}" for number in range(1, 53) if f"{number:02}" not in UNUSED]
    for name in names:
        store.drops_bearer = name == "07"
        if name == "26":
            remember(store, load("27")["response"]["json"])
        if name == "32":
            # The experiments were deleted, the file without a genre among them.
            for number in (7, 9, 10, 13):
                del store.files[number]
        if name == "51":
            # Three replacements of this file were not recorded, so only the status can agree.
            assert replay(store, name).status == as_answer(name).status
        else:
            assert_like_recorded(store, name)
    assert len(names) == 48

    def shape(book):
        first, draft = book.versions
        return (
            (book.current is first, book.drafts == [draft]),
            [
                (chapter.origin, chapter.doi, chapter.id in {c.id for c in first.chapters})
                for chapter in draft.chapters
            ],
            sorted(
                (f.label, f.file_id, f.revisions, len(f.dependent_files), f in first.files)
                for f in draft.files
            ),
        )

    store.next_id = 1000
    store.add_draft(store.books[1])
    ours, theirs = (
        Book.model_validate_json(answer.body) for answer in (replay(store, "53"), as_answer("53"))
    )
    assert shape(ours) == shape(theirs)


def test_the_stand_in_answers_as_omp_3_5_did():
    store = recorded_press("3.5")
    assert sorted(ORDER_35.split()) == sorted(path.stem for path in RECORDED.glob("3.5/*.json"))
    for name in ORDER_35.split():
        if name == "edit-without-stageid":
            remember(store, load("3.5/replace-real-put-multipart")["response"]["json"])
        if name == "delete-again":
            del store.files[5]
        assert_like_recorded(store, f"3.5/{name}")


def test_real_pages_the_stand_ins_pages_and_the_api_give_the_same_listing():
    stand_in = Site(recorded_press("3.4"))
    real = {"/catalog/book/band1": "45", "/catalog/book/band1/chapter/1": "46", "/sitemap": "49"}
    real["/catalog/view/band1/1/1"] = "47"

    def with_real_pages(request):
        name = real.get(request.path.removeprefix(PATH))
        return as_answer(name) if name else stand_in(request)

    with Front(with_real_pages) as front:
        url = front.origin + PATH
        pages = Pages(url, transfer.Session())
        assert pages.find("10.5555/BSP-01") == "band1"
        from_real = pages.listing("band1")
        assert set(real) <= {request.path.removeprefix(PATH) for request in front.log}
        front.press = stand_in
        assert Pages(url, transfer.Session()).listing("band1") == from_real

    book, version = (
        Book.model_validate_json(as_answer("11").body),
        Version.model_validate_json(as_answer("12").body),
    )
    from_api = listing.from_api(url, book, version, from_real.imprint)

    def facts(book):
        chapters = [
            (c.title, c.authors, c.doi, c.pages, [pdf.address._replace(version=None).url() for pdf in c.pdfs])
            for c in book.chapters
        ]
        return book.path, book.title, book.dois[0], book.license, book.locale, book.imprint, chapters

    assert facts(from_api) == facts(from_real)
    assert (from_real.imprint.year, len(from_real.imprint.authors)) == ("2024", 3)
    assert from_real.chapters[0].license == from_api.chapters[0].license
    in_key_order = load("12")["response"]["json"]["chapters"][0]["authors"].values()
    assert [name.split()[1] for name in from_api.chapters[0].authors] == [
        a["familyName"]["de"] for a in in_key_order
    ]


def test_real_times_tell_a_replaced_file_from_a_new_one():
    names = ("22", "40", "3.5/upload-one-step", "36", "3.5/replace-post-override-header")
    files = [File.model_validate_json(as_answer(name).body) for name in names]
    assert [file.created_at != file.updated_at for file in files] == [False] * 3 + [True] * 2


def test_a_really_served_galley_is_recognised():
    sent = load("39")["request"]["multipart_files"]["file"]["text"].encode()
    served = as_answer("41").body
    plain = [
        b"\n".join(line for line in page.split(b"\n") if b"href" not in line or b"#fn1" in line)
        for page in (sent, served)
    ]
    assert galley.fingerprint(plain[0].split(b"<p>")[0]) == galley.fingerprint(plain[1].split(b"<p>")[0])
    # The press filled in its name, so the text is no longer the one that was sent.
    assert not galley.shows(served, sent)


@pytest.mark.parametrize(
    ("name", "advice", "requests_made"),
    [
        ("01", "check OMP_TOKEN", 1),
        ("07", "OMP_TOKEN_IN_URL", 1),
        ("02", "check OMP_TOKEN", 1),
        ("03", "check OMP_TOKEN", 1),
        ("05", "press manager", 1),
        ("13", "check OMP_URL", 1),
        ("44", "not that of OMP", 1),
        ("3.5/auth-no-token", "OMP_TOKEN_IN_URL", 1),
        ("3.5/auth-wrong-signature", "check OMP_TOKEN", 1),
        ("3.5/edit-without-stageid", "press manager", 1),
        ("3.5/submission-unknown", "answers 500", transfer.ATTEMPTS),
    ],
)
def test_real_refusals_of_a_read_are_explained(name, advice, requests_made):
    with Front(lambda _: as_answer(name)) as front, pytest.raises(transfer.NetError, match=advice):
        Client(Settings(front.origin + PATH, TOKEN)).books()
    assert len(front.log) == requests_made


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("33", "too large"),
        ("35", "X-Http-Method-Override"),
        ("37", "too large"),
        ("38", "too large"),
        ("3.5/upload-over-post-limit", "too large"),
        ("3.5/replace-real-put-multipart", "kept the old content"),
    ],
)
def test_real_refusals_of_a_write_are_explained_and_not_repeated(name, advice):
    with Front(lambda _: as_answer(name)) as front, pytest.raises(transfer.NetError, match=advice):
        Client(Settings(front.origin + PATH, TOKEN)).replace(
            1, File(id=5, file_id=5), {}, Upload("a.html", b"a", galley.digest(b"a"))
        )
    assert len(front.log) == 1
