"""The specimen book is read as the text from which it was typeset."""

import re
import shutil
from functools import cache
from pathlib import Path

import pytest

from sgb import catalog, edition
from sgb.scaffold.book import start_volume
from tests.pdf.sheets import outline

VOLUME = Path(__file__).parents[2] / "volumes" / "specimen-book"


@cache
def written():
    """By the title of each section, its lines as kind and words."""
    sections, own = {}, []
    for line in (VOLUME / "text.txt").read_text(encoding="utf-8").splitlines():
        kind, _, words = line.partition(":")
        if kind == "opener":
            sections[words.split("|")[1].strip()] = own = []
        elif kind != "part":
            own.append((kind, re.sub(r"\^(\d+)", r"^\1^", words.strip())))
    return sections


@cache
def editions():
    return {source.chapter.title: edition.make(source) for source in catalog.load_volume(VOLUME).sources}


def blocks_of(lines):
    blocks = []
    for kind, words in lines:
        if kind == "item" and isinstance(blocks[-1], tuple):
            blocks[-1] += (words,)
        elif block := {
            "first": words,
            "text": words,
            "heading": f"h2: {words}",
            "subheading": f"h3: *{words}*",
            "epigraph": ("quote", f"*{words}*"),
            "quote": ("quote", words),
            "verse": ("quote", *words.split(" | ")),
            "item": ("bullets", words),
        }.get(kind):
            blocks.append(block)
    return blocks


@pytest.mark.parametrize("title", ["Preface", "The Weir and the Race", "The Toll", "The Last Wheel"])
def test_a_chapter_has_its_words_and_blocks(title):
    assert outline(editions()[title].document.blocks) == blocks_of(written()[title])


@pytest.mark.parametrize(
    ("title", "printed_in"),
    [("The Weir and the Race",) * 2, ("The Toll",) * 2, ("The Last Wheel", "Notes")],
    ids=["at the foot", "at the chapter's end", "at the back"],
)
def test_a_chapter_holds_its_own_notes(title, printed_in):
    document = editions()[title].reading.document
    notes = [f"{note.label} {' '.join(outline(note.blocks))}" for note in document.notes]
    assert notes == [words for kind, words in written()[printed_in] if kind in ("note", "endnote")] != []


@pytest.mark.parametrize(("title", "kind"), [("Abbreviations", "entries"), ("Bibliography", "bibliography")])
def test_a_list_has_its_entries_apart(title, kind):
    assert outline(editions()[title].document.blocks) == [
        (kind, *(words.replace(" | ", " ") for _, words in written()[title]))
    ]


def test_the_index_nests_and_leads_to_pages_and_notes():
    html = editions()["Index"].files["11-index.html"].decode()
    assert re.search(r"race\s*(</p>)?\s*<ul[^>]*>\s*<li[^>]*>(<p[^>]*>)?clearing of", html)
    assert re.search(r'href="06-the-weir-and-the-race.html#fn2"[^>]*>3n2<', html)
    assert re.search(r'href="08-the-last-wheel.html#page-8"[^>]*>8<', html)


def test_the_lines_of_the_imprint_stay_apart():
    front = outline(next(iter(editions().values())).document.blocks)
    assert front[-6:-4] == ["Published by Specimen Press", "© 2026 The contributors"]


def test_init_proposes_the_committed_manifest(tmp_path):
    manifest, _ = start_volume(Path(shutil.copy(VOLUME / "mill-race.pdf", tmp_path)), tmp_path / "volumes")
    proposed, committed = (catalog.load_volume(folder).manifest for folder in (manifest.parent, VOLUME))
    assert proposed.model_copy(update={"specimen": True}) == committed
    assert (proposed.editors, proposed.year, proposed.doi) == (("Editor Gamma",), "2026", "10.5555/mill")
    assert [chapter.kind for chapter in proposed.chapters] == [
        *("front-matter", "contents", "front-matter", "preface", "part"),
        *("chapter", "chapter", "chapter", "notes", "bibliography", "index"),
    ]
