"""What `upload` does with each state that a chapter can be in on the press."""

from pathlib import Path

import pytest

from sgb import model as m
from tests.omp.desk import PICTURE, actions
from tests.omp.standin.front import Answer
from tests.omp.standin.store import ALSO_AUTHOR_TOKEN, BOOK, CHAPTER, IMAGE, STYLE, pdf
from tests.sample_edition import edit, write_edition

FIRST, SECOND = "band-01.01.html", "band-01.02.html"
MANIFEST = Path("volumes/band1/volume.yaml")
OLD = b"<!DOCTYPE html><html><head></head><body><p>Alt</p></body></html>"
HALF_MADE = {"chapterId": None, "directSalesPrice": None, "salesType": None, "viewable": None}


def named(store, name):
    return [file for file in store.files.values() if file["name"]["de"] == name][-1]


def chapter_id(store, number=0):
    return store.current(store.book)["chapters"][number]["id"]


def by_others(store, name=FIRST, content=OLD, **fields):
    return store.add_galley(store.book, "HTML", name, content, **{"chapterId": chapter_id(store)} | fields)


def test_a_galley_is_open_linked_to_its_chapter_and_has_its_pdfs_genre(built, store):
    for path in Path("volumes").rglob("*.pdf"):
        path.unlink()
    output = built.run("upload")
    file = named(store, SECOND)
    assert (file["chapterId"], file["genreId"], file["salesType"]) == (
        chapter_id(store, 1),
        CHAPTER,
        "openAccess",
    )
    assert file["source"]["de"].startswith("sgb:1 ")
    assert output.index("Plan: 3 create.") < output.index("public ")
    built.assert_published()


def test_a_dry_run_writes_nothing(built):
    assert actions(built.run("upload", "--dry-run", "--force")) == ["create"] * 3
    assert not built.writes


def test_one_doi_is_published_without_dead_links_and_completed_later(built):
    assert actions(built.run("upload", "--doi", "https://doi.org/10.5555/BAND-01.01")) == ["create"]
    assert built.follow_links() == {FIRST: 3}
    assert actions(built.run("upload", "--doi", "10.5555/band-01")) == ["finish", "create", "create"]
    built.assert_published()
    assert "10.5555/none: no volume.yaml lists" in built.run("upload", "--doi", "10.5555/none", status=1)


def test_a_changed_edition_is_reported_but_needs_replace(published):
    published.build({0: "Anders."})
    assert f"skipped   band1/{FIRST}: differs from the press; --replace sends it" in published.run("upload")
    assert not published.writes


def test_an_earlier_tools_galley_is_adopted_in_place(built, store):
    old = by_others(store)
    assert actions(built.run("upload")) == ["skipped", "create", "create"]
    assert store.content(old) == OLD
    assert actions(built.run("upload", "--replace")) == ["replace", "unchanged", "unchanged"]
    assert built.galleys()[FIRST]["id"] == old["id"]
    built.assert_published()


def test_an_unstamped_galley_with_the_same_content_is_only_stamped(published, store):
    file = store.edit(named(store, FIRST), {"source": {"de": ""}})
    content = file["fileId"]
    assert actions(published.run("upload")) == ["unchanged"] * 3
    assert actions(published.run("upload", "--replace"))[0] == "finish"
    assert file["fileId"] == content
    assert actions(published.run("upload", "--replace")) == ["unchanged"] * 3
    assert not any("/catalog/" in request.path for request in published.log)


@pytest.mark.parametrize("taken", [1, 2, 3])
def test_an_editors_words_in_the_metadata_stay(built, store, taken):
    words = [("source", {"de": "Staatsarchiv"}), ("description", {"de": "Lesefassung"}), ("credit", "Verlag")]
    file = by_others(store, **dict(words[:taken]))
    built.run("upload", "--replace")
    store.edit(file, {"name": {"de": "Kapitel 1, online"}})
    built.build({0: "Anders."})
    assert actions(built.run("upload", "--replace")) == ["replace", "unchanged", "unchanged"]
    assert file["name"]["de"] == "Kapitel 1, online"
    assert file["source"]["de"].startswith("Staatsarchiv")
    assert all(file[key] == value for key, value in words[taken == 3 : taken])
    assert actions(built.run("upload", "--replace")) == ["unchanged"] * 3


@pytest.mark.parametrize("new_version", [False, True])
@pytest.mark.parametrize("fields", [{}, {"source": {"de": ""}}], ids=["by the API", "by the form"])
def test_a_galley_that_someone_else_replaced_is_left_alone(published, store, new_version, fields):
    store.edit(named(store, FIRST), fields, FIRST, OLD.replace(b"<p>", b'<p id="page-11">'))
    if new_version:
        store.publish(store.book, store.add_draft(store.book))
    output = published.run("upload", "--replace", status=1)
    assert f"refused   band1/{FIRST}: someone else has replaced it" in output
    assert b"Alt" in store.content(named(store, FIRST))
    published.run("upload", "--force")
    published.assert_published()
    assert actions(published.run("upload")) == ["unchanged"] * 3


def test_a_stamp_of_a_later_format_is_refused(published, store):
    store.edit(named(store, FIRST), {"source": {"de": "sgb:2 something new"}})
    assert "upgrade sgb" in published.run("upload", "--force", status=1)
    assert not published.writes


def test_a_half_made_upload_is_finished_with_our_content(built, store):
    file = by_others(store, **HALF_MADE)
    assert actions(built.run("upload")) == ["finish", "create", "create"]
    assert (built.galleys()[FIRST]["id"], file["chapterId"]) == (file["id"], chapter_id(store))
    built.assert_published()


@pytest.mark.parametrize("fields", [{"genreId": None}, {"genreId": STYLE}, {"chapterId": None}])
def test_a_galleys_genre_and_chapter_are_repaired_without_sending_it(published, store, fields):
    file = named(store, FIRST)
    before = dict(file)
    store.edit(file, fields)
    assert actions(published.run("upload")) == ["finish", "unchanged", "unchanged"]
    assert file == before | {"updatedAt": file["updatedAt"]}


@pytest.mark.parametrize("price", [None, "5.00"])
def test_a_withdrawn_galley_stays_withdrawn_and_links_to_it_go(published, store, price):
    file = store.edit(named(store, FIRST), {"directSalesPrice": price})
    assert actions(published.run("upload", "--replace"))[0] == "skipped"
    assert file["directSalesPrice"] == price
    assert FIRST not in published.follow_links()


def no_genres(store):
    for file in store.files.values():
        file |= {"genreId": None, "directSalesPrice": None}


def twin_chapter(store):
    store.add_chapter(store.add_book("band2", "10.5555/band-02"), "Zwilling", "10.5555/band-01.01")


@pytest.mark.parametrize(
    ("spoil", "reason", "refused"),
    [
        (no_genres, "no file of the book has a genre", 3),
        (twin_chapter, "ambiguous: 2 chapters", 1),
        (
            lambda s: s.format(s.book, "HTML").update(name={"de": "XML"}),
            "add a publication format named 'HTML'",
            3,
        ),
        (lambda s: s.format(s.book, "HTML").update(isAvailable=0), "set it to 'Available'", 3),
        (lambda s: s.format(s.book, "PDF").update(name={"de": "html"}), "several HTML formats", 3),
        (lambda s: (by_others(s), by_others(s)), "delete all but one", 1),
        (lambda s: by_others(s, "ufer.html"), "already has ufer.html", 1),
        (lambda s: by_others(s, chapterId=chapter_id(s, 1)), "belongs to another chapter", 2),
        (
            lambda s: edit(MANIFEST, "doi: 10.5555/band-01.01", "doi: 10.5555/x"),
            "no published chapter has",
            1,
        ),
        (lambda s: edit(Path("output/band1", FIRST), "Hochwasser", "Wasser"), "fails the check", 1),
    ],
)
def test_what_is_refused_says_why_and_the_rest_is_published(built, store, spoil, reason, refused):
    spoil(store)
    before = {number: dict(file) for number, file in store.files.items()}
    output = built.run("upload", "--replace", status=1)
    assert reason in output.splitlines()[0]
    assert actions(output) == ["refused"] * refused + ["create"] * (3 - refused)
    assert len(store.files) == len(before) + 3 - refused
    assert all(store.files[number] == file for number, file in before.items())


def test_a_specimen_is_never_published_and_a_stray_edition_is_named(built):
    Path("output/band1/extra.html").write_text("")
    assert "extra.html: no manifest lists it" in built.run("upload", "--dry-run")
    edit(MANIFEST, "format: 1", "specimen: true")
    assert not actions(built.run("upload", "--force"))
    assert not built.writes


def test_a_draft_is_warned_of_and_gets_its_own_links_once_published(published, store):
    draft = store.add_draft(store.book)
    assert "warning" not in published.run("upload")
    published.build({0: "Anders."})
    assert f"the draft of version 2 will lack the present {FIRST};" in published.run("upload", "--replace")
    store.publish(store.book, draft)
    published.follow_links()
    assert actions(published.run("upload", "--replace")) == ["replace", "finish", "finish"]
    published.assert_published()
    assert f"/version/{draft['id']}/".encode() in store.content(named(store, SECOND))


def test_images_are_dependent_files_and_only_a_changed_one_is_sent(built, store):
    built.build(figures=[0, 1])
    built.run("upload")
    images = [file for file in store.files.values() if file["fileStage"] == 17]
    assert [image["genreId"] for image in images] == [IMAGE] * 4
    built.assert_published()

    changed = {"band-01.01.figures/figure-002.png": b"other"}
    built.build(figures=[0, 1], picture=lambda src: changed.get(src, PICTURE))
    assert "figure-002.png differs from the press; --replace" in built.run("upload")
    built.run("upload", "--replace")
    assert [request.path.rpartition("/")[2] for request in built.writes] == [str(images[1]["id"])]
    assert store.content(images[1]) == b"other"

    del store.files[images[0]["id"]]
    assert actions(built.run("upload")) == ["finish", "unchanged", "unchanged"]
    assert len(built.writes) == 1
    built.assert_published()


@pytest.mark.parametrize("ours_changes", [False, True])
@pytest.mark.parametrize("new_version", [False, True])
@pytest.mark.parametrize("fields", [{}, {"source": {"de": ""}}], ids=["stamp kept", "stamp wiped"])
def test_an_image_that_someone_else_replaced_is_left_alone(built, store, fields, new_version, ours_changes):
    built.build(figures=[0])
    built.run("upload")
    store.edit(named(store, "figure-002.png"), fields, "figure-002.png", b"retouched")
    if new_version:
        store.publish(store.book, store.add_draft(store.book))
    built.build(figures=[0], picture=lambda _: PICTURE + b"new" * ours_changes)
    output = built.run("upload", "--replace", status=1)
    assert f"refused   band1/{FIRST}: someone else has replaced its image figure-002.png" in output
    assert store.content(named(store, "figure-002.png")) == b"retouched"
    built.run("upload", "--force")
    built.assert_published()
    assert actions(built.run("upload", "--replace")) == ["unchanged"] * 3


def test_an_image_that_only_lost_its_stamp_gets_it_back(built, store):
    built.build(figures=[0])
    built.run("upload")
    image = store.edit(named(store, "figure-002.png"), {"source": {"de": ""}})
    assert actions(built.run("upload")) == ["unchanged"] * 3
    assert actions(built.run("upload", "--replace"))[0] == "finish"
    assert not image["revisions"]
    built.build(figures=[0], picture=lambda _: PICTURE + b"new")
    assert actions(built.run("upload", "--replace"))[0] == "replace"
    built.assert_published()


def test_a_manager_with_a_second_role_is_told_why_images_fail(built):
    built.build(figures=[0])
    output = built.run("upload", token=ALSO_AUTHOR_TOKEN, status=1)
    assert "also an author, assistant or series editor anywhere in the press" in output
    assert set(built.follow_links()) == {SECOND, "anhang.html"}
    built.run("upload")
    built.assert_published()


def test_after_a_write_the_report_says_how_the_presss_search_catches_up(built, store):
    advice, search = "php tools/rebuildSearchIndex.php", f"{built.url}/search/search?query=Hochwasser"
    assert advice not in built.run("upload", "--dry-run")
    assert advice in built.run("upload")
    assert b"/catalog/book/" not in built.read(search)
    store.rebuild_index()
    assert b"/catalog/book/" in built.read(search)
    assert advice not in built.run("upload")


def test_a_link_into_another_volume_leads_to_its_galley(built, store):
    other = store.add_book("band2", "10.5555/band-02")
    store.add_chapter(other, "Anhang", "10.5555/band-02.01", content=pdf("Literatur"))
    built.run("sync", "10.5555/band-02")
    built.build({0: m.Link("../band2/band-02.01.html#meier-2003", ("Meier 2003",))})
    entry = m.Heading(2, ("Meier 2003",), "meier-2003")
    write_edition(Path("output/band2"), m.Document("Anhang", (entry,), language="de"), "band-02.01")
    built.run("upload")
    built.assert_published()
    target = named(store, "band-02.01.html")["id"]
    assert f"/{target}?inline=1#meier-2003".encode() in store.content(named(store, FIRST))


def test_a_galley_stays_hidden_where_its_images_cannot_be_shown(built, store):
    del store.genres[IMAGE], store.genres[STYLE]
    built.build(figures=[0])
    assert "found no genre for images" in built.run("upload", status=1)
    assert set(built.follow_links()) == {SECOND, "anhang.html"}


def test_the_press_alters_neither_text_nor_outside_links(built, store):
    store.add_galley(store.book, "PDF", "band-01.01", pdf("a name that ends the DOI's address"))
    built.build({0: "Im Text steht {$pressTitle}."})
    built.run("upload")
    built.assert_published()
    assert (
        'href="https://doi.org/10.5555/band-01.0&#49;"' in built.read(built.galleys()[FIRST]["url"]).decode()
    )


def test_names_with_spaces_and_umlauts(built):
    edit(MANIFEST, "pdf: band-01.01.pdf", "pdf: band-01.01.pdf\n    name: Über Ufer & Weg")
    built.edition(0).with_name(FIRST).unlink()
    built.build(figures=[1])
    built.run("upload")
    built.assert_published()
    assert actions(built.run("upload", "--replace")) == ["unchanged"] * 3


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("needs_login", True, "may require a login"),
        ("file_limit", 100, "400"),
        ("request_limit", 100, "too large"),
    ],
)
def test_a_galley_that_did_not_become_public_fails_the_run(built, store, setting, value, cause):
    setattr(store, setting, value)
    lines = built.run("upload", status=1).splitlines()
    assert [cause in line for line in lines if line.startswith("failed")] == [True] * 3


def test_a_book_page_that_is_down_fails_the_run(built, store):
    named(store, "band1.pdf")["genreId"] = None
    output = built.run("upload", status=1)
    assert "warning   band1: band1.pdf has no genre" in output
    assert "failed    band1: the book's page is down" in output


@pytest.mark.parametrize("fault", ["dropped", "500", "429", "html", "lost", "cut"])
def test_a_failed_write_is_looked_for_before_it_is_sent_again(built, fault):
    built.run("upload", "--dry-run")
    first = len(built.log)
    built.run("upload", faults={first: fault})
    assert [request.method for request in built.log[first : first + 2]] == ["POST", "GET"]
    built.assert_published()


def test_a_write_waits_as_long_as_the_press_asks(built, monkeypatch):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    built.run("upload", "--dry-run")
    built.run("upload", faults={len(built.log): Answer(429, headers={"Retry-After": "17"})})
    assert pauses == [17]


def test_books_past_the_first_hundred_are_found(built, store):
    for number in range(205):
        store.add_book(f"buch{number}", None)
    assert actions(built.run("upload", "--dry-run")) == ["create"] * 3
    assert [request.query["offset"] for request in built.log[-3:]] == ["0", "100", "200"]


def test_upload_pdf_leaves_the_presss_own_pdfs_as_they_are(built):
    assert actions(built.run("upload-pdf")) == ["unchanged"] * 3
    assert not built.writes


def test_upload_pdf_creates_replaces_and_refuses(built, store):
    del store.files[named(store, "teil-1.pdf")["id"]]
    Path("volumes/band1/band-01.02.pdf").write_bytes(pdf("korrigiert"))
    store.edit(named(store, "teil-3.pdf"), {}, "teil-3.pdf", pdf("neuer als unseres"))
    assert actions(built.run("upload-pdf", "--replace", status=1)) == ["create", "replace", "refused"]
    assert named(store, "band-01.01.pdf")["chapterId"] == chapter_id(store)
    assert store.content(named(store, "teil-2.pdf")) == pdf("korrigiert")
    assert store.content(named(store, "teil-3.pdf")) == pdf("neuer als unseres")
    Path("volumes/band1/anhang.pdf").write_text("<html>")
    assert "anhang.pdf is not a PDF" in built.run("upload-pdf", "--force", status=1)
    assert not built.writes


def test_check_genres(built, store):
    built.build(figures=[1])
    built.run("upload")
    assert built.run("check-genres") == "Books: 1. Files whose genre is missing or wrong: 0.\n"
    wrong = {"band1.pdf": None, FIRST: BOOK, SECOND: STYLE, "figure-002.png": CHAPTER}
    for name, genre in wrong.items():
        named(store, name)["genreId"] = genre
    lines = built.run("check-genres", status=1).splitlines()
    assert {line.split()[2]: line.split()[0] for line in lines[:-1]} == {
        name: "wrong" if genre else "missing" for name, genre in wrong.items()
    }
    assert not built.writes
