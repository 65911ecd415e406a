from pathlib import Path

import pytest

from sgb.errors import ConflictError
from sgb.proof import edits, page, progress
from sgb.proof.desk import Desk, Name
from sgb.proof.edits import RefusalError
from sgb.proof.quoting import Quotation, Words
from sgb.qa.reading import parse
from tests.build.running import edit

FERRY = Name(Path("volumes/specimen"), "muster-01")
MILL = Name(Path("volumes/Essays ä"), "The mill")
MANIFEST = FERRY.folder / "volume.yaml"


class Editor:
    """One tab of the browser."""

    def __init__(self, desk, name):
        self.desk, self.name, self.seen = desk, name, desk.open(name)

    @property
    def html(self):
        return self.seen.view.html.decode()

    def line(self, text):
        return next(line for _, line in self.seen.view.lines.values() if text in line.text)

    def words(self, text):
        return Words([(self.line(text).id, text)], 0, len(text))

    def do(self, request):
        if isinstance(request, str):
            self.desk.step(self.name, self.seen.version, request)
        else:
            self.desk.change(self.name, self.seen.version, request)
        self.seen = self.desk.open(self.name)

    def retype(self, old, new):
        self.do(edits.Retype(self.words(old), new))


@pytest.fixture
def editor(repository):
    return Editor(Desk(lambda folder: None), FERRY)


def test_undo_and_redo_give_back_each_byte(editor):
    texts = [MANIFEST.read_bytes()]
    for request in (edits.Retype(editor.words("ältesten"), "ersten"), edits.Details({"title": "Neu: 1"})):
        editor.do(request)
        texts.append(MANIFEST.read_bytes())
    assert "Die ersten Spuren" in editor.html and "<h1>Neu: 1</h1>" in editor.html
    for direction, index in (("undo", 1), ("undo", 0), ("redo", 1), ("redo", 2)):
        editor.do(direction)
        assert MANIFEST.read_bytes() == texts[index]
    with pytest.raises(RefusalError, match="nothing to redo"):
        editor.do("redo")


def test_undoing_the_first_correction_removes_the_manifest_that_it_made(editor):
    other = Editor(editor.desk, MILL)
    other.retype("three hundred", "two hundred")
    other.do("undo")
    assert [path.name for path in MILL.folder.iterdir()] == ["The mill.pdf"]


def test_changes_to_other_parts_of_the_manifest_stay(editor):
    original = MANIFEST.read_text()
    edit(MANIFEST, "format: 1", "format: 1  # by hand")
    editor.retype("ältesten", "ersten")
    Editor(editor.desk, FERRY._replace(stem="muster-00")).retype("Salz", "Zucker")
    editor.do("undo")
    now = MANIFEST.read_text()
    assert "# by hand" in now and "Zucker" in now
    assert now.partition("- pdf: muster-01")[2] == original.partition("- pdf: muster-01")[2]


def test_a_second_tab_is_refused_until_it_has_looked_again(editor):
    second = Editor(editor.desk, FERRY)
    editor.retype("ältesten", "ersten")
    saved = MANIFEST.read_bytes()
    for request in (edits.Retype(second.words("Tierknochen"), "Gräten"), "undo"):
        with pytest.raises(ConflictError):
            second.do(request)
    assert MANIFEST.read_bytes() == saved


def test_undo_does_not_take_back_a_change_by_hand(editor):
    editor.retype("ältesten", "ersten")
    edit(MANIFEST, '"ersten"', '"frühesten"')
    with pytest.raises(ConflictError, match="changed elsewhere"):
        Editor(editor.desk, FERRY).do("undo")
    assert "frühesten" in MANIFEST.read_text()


@pytest.mark.parametrize(
    ("request_of", "reason"),
    [
        (lambda e: edits.Retype(Words([(e.line("ältesten").id, "Nirgends")]), "x"), "Nirgends"),
        (lambda e: edits.Retype(e.words("Kiesbank"), "Sandbank"), "dropped"),
        (lambda e: edits.Retype(e.words("ältesten"), "ältesten"), "same as before"),
        (lambda e: edits.Lines([e.line("ältesten").id], "keep"), "change nothing"),
        (lambda e: edits.Lines([-1], "drop"), "no such line"),
        (lambda e: edits.Details({"pages": "9-2"}), "not a range of pages"),
        (lambda e: edits.Details({"pdf_pages": "90-99"}), "90"),
        (lambda e: edits.Accept(0, " "), "Say why"),
        (lambda e: edits.Remove("chapter", "corrections", 0), "no longer in the list"),
    ],
)
def test_what_cannot_apply_is_refused_with_its_reason(editor, request_of, reason):
    before = MANIFEST.read_bytes()
    with pytest.raises(RefusalError, match=reason):
        editor.do(request_of(editor))
    assert MANIFEST.read_bytes() == before


def test_a_chapter_with_two_stale_corrections_is_mended_one_by_one(editor):
    stale = ", ".join(f"{{page: 12, text: {word}, action: drop}}" for word in ("Nirgends", "Niemals"))
    edit(MANIFEST, "pages: 10-17", f"pages: 10-17\n    corrections: [{stale}]")
    editor = Editor(editor.desk, FERRY)
    for word in ("Nirgends", "Niemals"):
        assert word in editor.seen.trouble
        editor.do(edits.Remove("chapter", "corrections", 0))
    assert "ältesten" in editor.html and "corrections" not in MANIFEST.read_text()


def test_a_proofread_page_lapses_when_its_own_text_changes(editor):
    for label in ("10", "11", "12"):
        progress.mark(*FERRY, label, page.checksum(editor.seen, label))
    editor.retype("ältesten", "ersten")
    assert page.proofread(editor.seen) == ["10", "11"]
    editor.do(edits.Lines([editor.line("Dieses Kapitel").id], "role", "quote"))
    assert page.proofread(editor.seen) == ["10"]
    editor.do("undo")
    editor.do("undo")
    assert page.proofread(editor.seen) == ["10", "11", "12"]


def test_a_paragraph_that_runs_over_to_another_page_gets_its_role_as_a_whole(editor):
    first = editor.line("Im Frühjahr 1226")
    pages = {page.label for page, line in editor.seen.view.lines.values() if line.block == first.block}
    assert len(pages) == 2
    editor.do(edits.Lines([first.id], "role", "quote", blocks=frozenset({first.block})))
    [quotation] = parse(editor.seen.view.html).xpath("//blockquote/p")
    assert "Im Frühjahr 1226" in (text := quotation.xpath("string()")) and "Nachmittag lang." in text


@pytest.mark.parametrize("change", ["split", "join"])
def test_each_line_can_be_corrected_after_its_paragraph_has_changed_on_an_earlier_page(editor, change):
    before = {
        id: editor.seen.address(Quotation(id, "", 0))
        for id, (_, line) in editor.seen.view.lines.items()
        if line.kept
    }
    editor.do(edits.Break(editor.words("Er dauerte" if change == "split" else "Im Frühjahr"), change))
    later = [id for id, place in before.items() if int(place["page"]) > 13]
    assert [editor.seen.address(Quotation(id, "", 0)) for id in later] == [before[id] for id in later]
