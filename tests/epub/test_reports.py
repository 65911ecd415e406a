"""Faults that users have reported against other converters, each on the smallest book that shows it."""

from sgb.book import extract
from tests.epub.books import PNG, chapters, make, text


def test_a_note_in_another_file_joins_its_marker(tmp_path):
    pages = {
        "a.xhtml": '<p>One<a epub:type="noteref" href="b.xhtml#n">1</a> two.</p>',
        "b.xhtml": '<aside epub:type="footnote" id="n"><p>Note.</p></aside>',
    }
    (markdown,) = chapters(tmp_path, pages).values()
    assert markdown.endswith("\n\nOne[^1] two.\n\n[^1]: Note.\n")


def test_a_note_that_nothing_cites_stays_as_text(tmp_path):
    assert (
        text(tmp_path, '<p>Text.</p><div epub:type="footnote" id="n"><p>Orphan.</p></div>')
        == "Text.\n\nOrphan."
    )


def test_pre_without_code_is_a_listing(tmp_path):
    assert text(tmp_path, "<pre>a\n    b</pre>") == "```\na\n    b\n```"


def test_no_anchor_or_wrapper_is_left_over(tmp_path):
    assert chapters(tmp_path, {"a.xhtml": '<section id="one"><h1>One</h1></section>'}) == {
        "01-chapter-one.md": "# One\n"
    }


def test_a_link_between_chapters_names_the_markdown_file(tmp_path):
    pages = {"a.xhtml": '<p><a href="b.xhtml#s">see</a></p>', "b.xhtml": '<h1>Two</h1><h2 id="s">Setup</h2>'}
    first, second = chapters(tmp_path, pages).values()
    assert "[see](02-chapter-two.md#setup)" in first
    assert second == "# Two\n\n## Setup\n"


def test_an_absent_manifest_item_does_no_harm(tmp_path):
    assert (
        text(tmp_path, "<p>Text.</p>", manifest='<item id="g" href="gone.png" media-type="image/png"/>')
        == "Text."
    )


def test_a_chapter_in_several_files_is_joined(tmp_path):
    pages = {
        "c1_split_000.html": "<p>First.</p>",
        "c1_split_001.html": "<p>Second.</p>",
        "c2.html": "<p>Third.</p>",
    }
    assert chapters(
        tmp_path, pages, contents=[("One", "c1_split_000.html"), ("Two", "c2.html")], ncx=True
    ) == {
        "01-chapter-one.md": "# One\n\nFirst.\n\nSecond.\n",
        "02-chapter-two.md": "# Two\n\nThird.\n",
    }


def test_an_image_outside_a_figure_is_copied(tmp_path):
    pages = {"a.xhtml": '<p><img src="images/a.png" alt="A"/></p>'}
    book = extract(make(tmp_path, pages, files={"OPS/images/a.png": PNG}), tmp_path / "out")
    assert "![A](../figures/a.png)" in book.chapters[0].markdown
    assert (tmp_path / "out/figures/a.png").read_bytes() == PNG


def test_an_empty_table_leaves_nothing(tmp_path):
    assert text(tmp_path, "<p>Before.</p><table></table><p>After.</p>") == "Before.\n\nAfter."


def test_a_ruby_reading_is_set_apart(tmp_path):
    assert text(tmp_path, "<p><ruby>山<rt>やま</rt></ruby>道</p>") == "<ruby>山<rt>やま</rt></ruby>道"
