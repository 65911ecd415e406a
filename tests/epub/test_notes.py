"""Footnotes, as each producer marks them up."""

import pytest

from tests.epub.books import chapters, text

PRODUCERS = {
    "htmlbook": (
        '<sup><a data-type="noteref" id="m" href="a.xhtml#n">1</a></sup>',
        '<div data-type="footnotes"><p data-type="footnote" id="n"><sup><a href="#m">1</a>'
        "</sup> Note.</p></div>",
    ),
    "htmlbook source": ('<span data-type="footnote">Note.</span>', ""),
    "pandoc": (
        '<a href="#n" class="footnote-ref" id="m" role="doc-noteref"><sup>1</sup></a>',
        '<section class="footnotes"><hr/><ol><li id="n">'
        '<p>Note.<a href="#m" class="footnote-back">↩︎</a></p></li></ol></section>',
    ),
    "docbook": (
        '<sup>[<a id="m" href="#n" class="footnote">1</a>]</sup>',
        '<div class="footnotes"><div class="footnote"><p>'
        '<sup>[<a id="n" href="#m" class="para">1</a>] </sup>Note.</p></div></div>',
    ),
    "word": (
        '<a href="#_ftn1" name="_ftnref1"><span class="MsoFootnoteReference"><span>[1]</span></span></a>',
        '<div><hr/><div id="ftn1"><p class="MsoFootnoteText"><a href="#_ftnref1" name="_ftn1">'
        "<span>[1]</span></a> Note.</p></div></div>",
    ),
    "indesign": (
        '<span><span id="m"><a class="_idFootnoteLink" href="a.xhtml#n">1</a></span></span>',
        '<div class="_idFootnotes"><div id="n" class="_idFootnote"><p>'
        '<a class="_idFootnoteAnchor" href="#m">1</a>\tNote.</p></div></div>',
    ),
    "calibre": (
        '<sup id="m"><a href="#n" class="noteref">1</a></sup>',
        '<dl id="n" class="footnote"><dt>[<a href="#m">←1</a>]</dt><dd><p>Note.</p></dd></dl>',
    ),
    "kindle": (
        '<a id="filepos1"/><a href="#filepos9"><sup>1</sup></a>',
        '<div id="filepos9"></div><p><a href="#filepos1">1.</a> Note.</p>',
    ),
    "sphinx": (
        '<a class="footnote-reference" href="#n" id="m">1</a>',
        '<dl class="footnote"><dt id="n"><span><a class="fn-backref" href="#m">1</a></span></dt>'
        "<dd><p>Note.</p></dd></dl>",
    ),
    "docutils": (
        '<a class="footnote-reference" href="#n" id="m">[1]</a>',
        '<table class="footnote" id="n"><tr><td><a class="fn-backref" href="#m">[1]</a></td>'
        "<td>Note.</td></tr></table>",
    ),
    "mdbook": (
        '<sup class="footnote-reference"><a href="#n">1</a></sup>',
        '<div class="footnote-definition" id="n"><sup>1</sup><p>Note.</p></div>',
    ),
    "pressbooks": (
        '<a class="footnote" title="Note." id="m" href="#n"><sup class="footnote">[1]</sup></a>',
        '<div class="footnotes"><ol><li id="n">Note. <a href="#m" class="return-footnote">↵</a>'
        "</li></ol></div>",
    ),
    "gutenberg": (
        '<a id="m"/><a href="#n" class="fnanchor">[1]</a>',
        '<div class="footnote"><p><a id="n"/><a href="#m"><span class="label">[1]</span></a> Note.</p></div>',
    ),
    "springer": (
        '<span id="m"><a href="#n" epub:type="noteref"><sup>1</sup></a></span>',
        '<div class="Footnote"><span><a href="#m">1</a></span><div epub:type="footnote" id="n">'
        "<p>Note.</p></div></div>",
    ),
    "no way back": ('<sup><a href="#n">1</a></sup>', '<p id="n">1. Note.</p>'),
}


@pytest.mark.parametrize("producer", PRODUCERS)
def test_producer(tmp_path, producer):
    marker, note = PRODUCERS[producer]
    assert text(tmp_path, f"<p>One{marker} two.</p>{note}") == "One[^1] two.\n\n[^1]: Note."


def cite(id, label, file=""):
    return f'<a epub:type="noteref" href="{file}#{id}">{label}</a>'


@pytest.mark.parametrize(
    ("note", "kept"),
    [("1.5 litres.", "1.5 litres."), ("1984 was long.", "1984 was long."), ("1,000.", "1,000.")],
)
def test_a_number_that_opens_the_text_is_no_label(tmp_path, note, kept):
    assert text(tmp_path, f'<p>x{cite("n", 1)}</p><aside id="n">{note}</aside>').endswith(f"[^1]: {kept}")


def test_a_word_that_opens_the_text_is_no_label(tmp_path):
    assert text(tmp_path, f'<p>x{cite("n", "a")}</p><aside id="n">a cat</aside>').endswith("[^a]: a cat")


def test_a_number_that_leads_to_a_section_is_a_link(tmp_path):
    source = '<p>See <a href="#s">2</a>.</p><section id="s"><h2>2. Next</h2><p>Text.</p></section>'
    assert text(tmp_path, source) == "See [2](#2-next).\n\n## 2. Next\n\nText."


def test_labels_stay_as_printed_unless_they_clash(tmp_path):
    markers = cite("a", 17) + cite("b", "*") + cite("c", 17) + cite("a", 17)
    notes = "".join(f'<aside id="{id}">{id.upper()}.</aside>' for id in "abc")
    assert text(tmp_path, f"<p>x{markers}(y)</p>{notes}") == (
        "x[^17][^2][^17-1][^17]\\(y)\n\n[^17]: A.\n\n[^2]: B.\n\n[^17-1]: C."
    )


def test_a_note_keeps_its_blocks_and_its_own_notes(tmp_path):
    notes = f'<aside id="a"><p>A{cite("b", 2)}</p><pre>x</pre></aside><aside id="b">B</aside>'
    assert text(tmp_path, f"<p>x{cite('a', 1)}</p>{notes}") == (
        "x[^1]\n\n[^1]: A[^2]\n\n    ```\n    x\n    ```\n\n[^2]: B"
    )


def test_notes_that_only_cite_each_other_stay_as_text(tmp_path):
    notes = f'<p id="a">A{cite("b", 2)}</p><p id="b">B{cite("a", 1)}</p>'
    assert text(tmp_path, notes) == '<a id="a"></a>A[2](#b)\n\n<a id="b"></a>B[1](#a)'


def test_a_phrase_that_cites_a_note_stays(tmp_path):
    source = f'<p>{cite("n", "the old word")}</p><aside id="n">Note.</aside>'
    assert text(tmp_path, source) == "the old word[^1]\n\n[^1]: Note."


def test_endnotes_go_to_each_chapter_that_cites_them(tmp_path):
    pages = {
        "a.xhtml": f"<h1>A{cite('n', 1, 'z.xhtml')}</h1>",
        "b.xhtml": f"<h1>B</h1><p>b{cite('n', 1, 'z.xhtml')}</p>",
        "z.xhtml": '<h1>Endnotes</h1><ol><li id="n">Note.</li></ol>',
    }
    assert chapters(tmp_path, pages) == {
        "01-chapter-a.md": "# A[^1]\n\n## Endnotes\n\n[^1]: Note.\n",
        "02-chapter-b.md": "# B\n\nb[^1]\n\n## Endnotes\n\n[^1]: Note.\n",
    }


def test_an_endnote_takes_the_paragraphs_that_follow_it(tmp_path):
    pages = {
        "a.xhtml": f"<h1>A</h1><p>a{cite('n', 1, 'z.xhtml')}</p>",
        "z.xhtml": '<h1>Z</h1><p id="n">1. Note:</p><blockquote>More.</blockquote><p>Chapter Two</p>',
    }
    assert list(chapters(tmp_path, pages).values()) == [
        "# A\n\na[^1]\n\n[^1]: Note:\n\n    > More.\n",
        "# Z\n\nChapter Two\n",
    ]


def test_an_uncited_note_keeps_its_number(tmp_path):
    source = f'<p>x{cite("a", 1)}</p><ol><li id="a">A.</li><li id="b">B.</li></ol>'
    assert text(tmp_path, source) == "x[^1]\n\n2. B.\n\n[^1]: A."


def test_notes_are_found_in_a_file_that_the_spine_forgets(tmp_path):
    options = {
        "manifest": '<item id="z" href="z.xhtml" media-type="application/xhtml+xml"/>',
        "files": {"OPS/z.xhtml": '<html><body><p id="n">Note.</p></body></html>'},
    }
    assert text(tmp_path, f"<p>x{cite('n', 1, 'z.xhtml')}</p>", **options) == "x[^1]\n\n[^1]: Note."


@pytest.mark.parametrize(
    ("first", "second"), [("See above.", "2 million left."), ("1 See above.", "million left.")]
)
def test_a_number_that_opens_a_note_is_its_label_only_where_notes_print_theirs(tmp_path, first, second):
    markers = "".join(f'<p>Text<a epub:type="noteref" href="#n{n}">{n}</a></p>' for n in (1, 2))
    notes = (
        f'<aside epub:type="footnote" id="n1"><p>{first}</p></aside>'
        '<aside epub:type="footnote" id="n2"><p>2 million left.</p></aside>'
    )
    assert text(tmp_path, markers + notes).endswith(f"[^1]: See above.\n\n[^2]: {second}")


@pytest.mark.parametrize(("words", "kept"), [("Back to reference 1", False), ("the old bridge", True)])
def test_a_way_back_keeps_words_of_the_book(tmp_path, words, kept):
    marker = '<p>Text<a epub:type="noteref" id="m" href="#n">1</a></p>'
    link = f'<a epub:type="backlink" href="#m">{words}</a>'
    found = text(tmp_path, f'{marker}<aside epub:type="footnote" id="n"><p>On {link}</p></aside>')
    assert (words in found) == kept


def test_an_index_entry_that_leads_to_a_note_is_no_marker(tmp_path):
    body = (
        '<p>a<a epub:type="noteref" href="#n">3</a></p><p>Weirs <a href="#n">96n</a></p>'
        '<aside epub:type="footnote" id="n">b</aside>'
    )
    assert text(tmp_path, body) == 'a[^3]\n\nWeirs [96n](#n)\n\n[^3]: <a id="n"></a>b'


def test_a_citation_leaves_its_entry_in_the_bibliography(tmp_path):
    body = '<p>a<sup><a role="doc-biblioref" href="#r">1</a></sup></p><p id="r">1. Weirs</p>'
    assert text(tmp_path, body) == 'a<sup>[1](#r)</sup>\n\n<a id="r"></a>1. Weirs'
