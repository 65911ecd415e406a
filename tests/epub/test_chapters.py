"""Where chapters begin, and what they are called."""

import pytest

from sgb.epub.titles import slug
from tests.epub.books import PNG, chapters


def test_an_htmlbook_gets_the_specified_names_and_headings(tmp_path):
    def page(kind, title, body=""):
        return f'<body data-type="book"><section data-type="{kind}"><h1>{title}</h1>{body}</section></body>'

    pages = {
        "cover.html": "<p>Cover</p>",
        "titlepage01.html": page("titlepage", "The Book"),
        "preface01.html": page("preface", "Preface"),
        "ch03.html": page("chapter", "<span>Chapter 3. </span>Some Title", "<h1>A</h1><h2>B</h2><h6>C</h6>"),
        "app01.html": page("appendix", "<span>Appendix A. </span>More", "<h2>B</h2>"),
        "ix01.html": page("index", "Index"),
    }
    contents = [
        ("Preface", "preface01.html"),
        ("3. Some Title", "ch03.html"),
        ("Appendix: More", "app01.html"),
    ]
    assert chapters(tmp_path, pages, contents=contents) == {
        "00-preface-preface.md": "# Preface\n",
        "03-chapter-some-title.md": "# 3. Some Title\n\n## A\n\n### B\n\n###### C\n",
        "01-appendix-more.md": "# Appendix: More\n\n### B\n",
    }
    assert list(chapters(tmp_path, pages, contents=contents, everything=True)) == [
        "00-cover-cover.md",
        "00-titlepage-the-book.md",
        "00-preface-preface.md",
        "03-chapter-some-title.md",
        "01-appendix-more.md",
        "00-index-index.md",
    ]


@pytest.mark.parametrize("ncx", [False, True])
def test_parts_hold_chapters_and_chapters_hold_sections(tmp_path, ncx):
    pages = {f"{name}.xhtml": f"<h1>{name}</h1><h2>Sub</h2>" for name in ("Start", "Rise", "Detail", "Fall")}
    rise = ("Rise", "Rise.xhtml", ("Detail", "Detail.xhtml"))
    contents = [("Part I. Start", "Start.xhtml", rise, ("Fall", "Fall.xhtml"))]
    assert chapters(tmp_path, pages, contents=contents, ncx=ncx) == {
        "01-part-start.md": "# Part I. Start\n\n## Sub\n",
        "01-chapter-rise.md": "# Rise\n\n## Sub\n\n## Detail\n\n### Sub\n",
        "02-chapter-fall.md": "# Fall\n\n## Sub\n",
    }


def test_a_file_of_several_chapters_is_split_and_its_links_follow(tmp_path):
    body = (
        '<div><p>Front</p><div><h2><a id="a"/>1. A</h2><p><a href="#x">on</a></p></div>tail'
        '<h2 id="b">2. B</h2><p>a</p><p id="x">b<a id="c"/></p><h2>3. C</h2></div>end'
    )
    contents = [("1. A", "index.html#a"), ("2. B", "index.html#b"), ("3. C", "index.html#c")]
    assert chapters(tmp_path, {"index.html": body}, contents=contents) == {
        "00-preface-index.md": "# index\n\nFront\n",
        "01-chapter-a.md": "# 1. A\n\n[on](02-chapter-b.md#x)\n\ntail\n",
        "02-chapter-b.md": '# 2. B\n\na\n\n<a id="x"></a>b\n',
        "03-chapter-c.md": "# 3. C\n\nend\n",
    }


@pytest.mark.parametrize(
    "body",
    [
        '<section epub:type="chapter"><h2>A</h2></section><section epub:type="chapter"><h2>B</h2></section>',
        "<h1>A</h1><p>a</p><h1>B</h1><h2>Sub</h2>",
        "<h2>Chapter 1 A</h2><h2>Chapter 2 B</h2>",
    ],
)
def test_without_contents_the_markup_says_where_to_split(tmp_path, body):
    assert list(chapters(tmp_path, {"all.xhtml": body})) == ["01-chapter-a.md", "02-chapter-b.md"]


def test_the_sole_root_of_the_contents_is_the_book_and_no_chapter(tmp_path):
    pages = {f"{name}.xhtml": f"<h1>{name}</h1>" for name in "TAB"}
    contents = [("T", "T.xhtml", ("A", "A.xhtml"), ("B", "B.xhtml"))]
    assert list(chapters(tmp_path, pages, contents=contents).values()) == ["# T\n", "# A\n", "# B\n"]


def test_a_document_that_the_contents_omit_is_kept(tmp_path):
    pages = {"a.xhtml": "<h1>A</h1>", "x.xhtml": "<h1>Secret</h1>", "b.xhtml": "<h1>B</h1>"}
    made = chapters(tmp_path, pages, contents=[("A", "a.xhtml"), ("B", "b.xhtml")])
    assert list(made.values()) == ["# A\n", "# Secret\n", "# B\n"]


@pytest.mark.parametrize("name", ["index.html", "title.xhtml", "the_cover.xhtml", "ix.xhtml"])
def test_a_name_alone_does_not_leave_out_a_long_text(tmp_path, name):
    pages = {name: "<h1>Text</h1>" + f"<p>{'word ' * 50}</p>" * 30, "b.xhtml": "<h1>B</h1>"}
    assert len(chapters(tmp_path, pages)) == 2


def test_paragraphs_that_the_contents_name_become_headings(tmp_path):
    pages = {
        "a.xhtml": '<p class="num">CHAPTER ONE</p><p class="ct">The Start</p><p>a</p><p id="s">A Section</p>',
        "b.xhtml": "<h1>2</h1><h1>The End</h1><p>b</p>",
    }
    contents = [("Chapter One: The Start", "a.xhtml", ("A Section", "a.xhtml#s")), ("The End", "b.xhtml")]
    assert list(chapters(tmp_path, pages, contents=contents).values()) == [
        "# Chapter One: The Start\n\na\n\n## A Section\n",
        "# 2 The End\n\nb\n",
    ]


def test_a_heading_that_differs_from_the_contents_is_kept(tmp_path):
    made = chapters(tmp_path, {"a.xhtml": "<h1>Printed</h1>"}, contents=[("Listed", "a.xhtml")])
    assert made == {"01-chapter-listed.md": "# Listed\n\n## Printed\n"}


def test_a_section_that_shares_a_word_with_the_title_is_kept(tmp_path):
    made = chapters(
        tmp_path, {"a.xhtml": "<h2>War</h2><h2>Peace</h2>"}, contents=[("War and Peace", "a.xhtml")]
    )
    assert list(made.values()) == ["# War and Peace\n\n## War\n\n## Peace\n"]


def test_equal_titles_get_files_of_their_own(tmp_path):
    pages = {f"preface0{n}.html": "<h1>Preface</h1>" for n in (1, 2)}
    assert list(chapters(tmp_path, pages)) == ["00-preface-preface.md", "00-preface-preface-1.md"]


def test_a_file_that_the_spine_lists_twice_is_read_once(tmp_path):
    pages = {"a.xhtml": "<h1>A</h1><p>a</p>", "a.xhtml#more": ""}
    assert chapters(tmp_path, pages) == {"01-chapter-a.md": "# A\n\na\n"}


def test_drawings_and_pictures_in_the_spine_are_pages(tmp_path):
    svg = (
        b'<svg xmlns="http://www.w3.org/2000/svg"><circle r="1"/><text>Hello <tspan>you</tspan></text></svg>'
    )
    made = chapters(tmp_path, {"p1.svg": svg, "p2.png": PNG}, contents=[("Plates", "p1.svg")])
    assert "".join(made.values()).count("](../figures/p") == 2
    assert "![](../figures/p1.svg)\n\nHello you\n" in "".join(made.values())


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("12. It’s C++: A/B", "its-c-a-b"),
        ("A. Git", "git"),
        ("A Tale", "a-tale"),
        ("Part of the Problem", "part-of-the-problem"),
        ("Chapter 7", "chapter-7"),
        ("草枕、一", "草枕-一"),
        ("ما هو السرطان؟", "ما-هو-السرطان"),
        ("../..", "untitled"),
        ("草" * 200, "草" * 33),
    ],
)
def test_slug(title, expected):
    assert slug(title) == expected


@pytest.mark.parametrize(
    ("name", "notice", "kept"),
    [
        ("under-cover", "", True),
        ("land_title", "", True),
        ("07-copyright", "", True),
        ("copyright", "<p>© 2020 The Press</p>", False),
    ],
)
def test_a_short_chapter_is_not_left_out_for_its_file_name(tmp_path, name, notice, kept):
    prose = f"<p>{'The clerk went down to the river. ' * 12}</p>"
    pages = {"a.xhtml": "<h1>One</h1><p>Text.</p>", f"{name}.xhtml": f"<h1>Two</h1>{prose}{notice}"}
    assert ("The clerk" in "".join(chapters(tmp_path, pages).values())) == kept
