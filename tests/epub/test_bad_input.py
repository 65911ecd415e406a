"""Faulty books give a warning and their text; unreadable ones give one line."""

import base64
import json
import resource
import subprocess
import sys

import pytest
from click.testing import CliRunner

from sgb.book import convert, extract
from sgb.cli.epub_extract import main
from sgb.epub import archive
from sgb.epub.markup import MAX_DEPTH
from sgb.errors import InputError
from tests.epub.books import PNG, chapters, make, members, text, tree, xhtml, zipped

PAGES = {"a.xhtml": "<h1>A</h1><p>Text.</p>"}


def encryption(algorithm, path):
    return {
        "META-INF/encryption.xml": '<encryption xmlns:e="http://www.w3.org/2001/04/xmlenc#"><e:EncryptedData>'
        f'<e:EncryptionMethod Algorithm="{algorithm}"/><e:CipherData><e:CipherReference URI="{path}"/>'
        "</e:CipherData></e:EncryptedData></encryption>"
    }


def without(name):
    return {key: value for key, value in members(PAGES).items() if key != name}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a zip"),
        (b"%PDF-1.7", "not a zip"),
        (None, "No such file"),
        (without("META-INF/container.xml"), "no package document"),
        (without("OPS/book.opf"), "no package document"),
        (without("OPS/a.xhtml"), "no content"),
        (members(PAGES) | {"OPS/book.opf": "rubbish"}, "no content"),
        (members(PAGES) | encryption("http://www.w3.org/2001/04/xmlenc#aes128-cbc", "OPS/a.xhtml"), "DRM"),
        (members({"a.xhtml": bytes(range(128, 256))}) | {"rights.xml": "<kdrm/>"}, "DRM"),
        (members({"a.xhtml": "<div>" * MAX_DEPTH + "x" + "</div>" * MAX_DEPTH}), "too deep"),
        (members({"a.xhtml": "<div>" * 5000 + "x"}), "too deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_book_gets_one_line(tmp_path, content, cause):
    path = tmp_path / "bad.epub"
    if content is not None:
        path.write_bytes(content) if isinstance(content, bytes) else zipped(path, content)
    result = CliRunner().invoke(
        main, ["extract", str(path), "--out", str(tmp_path / "o")], catch_exceptions=False
    )
    (line,) = result.stderr.splitlines()
    assert result.exit_code == 1
    assert str(path) in line and cause in line
    assert not (tmp_path / "o").exists()


def test_an_obfuscated_font_is_no_drm(tmp_path):
    files = encryption("http://www.idpf.org/2008/embedding", "OPS/f.otf") | {"OPS/f.otf": b"x"}
    assert text(tmp_path, "<p>Text.</p>", files=files) == "Text."


def test_a_damaged_member_is_named(tmp_path):
    path = make(tmp_path, PAGES)
    data = bytearray(path.read_bytes())
    data[data.index(b"OPS/a.xhtml") + 40] ^= 0xFF
    path.write_bytes(data)
    with pytest.raises(InputError, match=r"OPS/a\.xhtml is damaged"):
        convert(path)


@pytest.mark.parametrize(
    "limit", ["MAX_FILES", "MAX_UNPACKED", "MAX_DOCUMENT", "MAX_MARKUP", "MAX_DOCUMENT_TAGS", "MAX_TAGS"]
)
def test_a_book_past_a_limit_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(archive, limit, 2)
    with pytest.raises(InputError, match="too large"):
        convert(make(tmp_path, PAGES))


def test_running_out_of_memory_gets_one_line(tmp_path):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (2**27, 2**27))

    book = make(tmp_path, {"a.xhtml": "<i/>" * 1_500_000})
    command = [sys.executable, "-c", "from sgb.cli.epub_extract import main; main()", "inspect", book]
    result = subprocess.run(command, preexec_fn=limit_memory, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (
        1,
        f"Error: {book}: there is not enough memory to read it\n",
    )


@pytest.mark.parametrize(
    "tags", [("div",), ("blockquote",), ("ul", "li"), ("em", "sup"), ("table", "tr", "td")]
)
def test_nesting_up_to_the_limit_is_read(tmp_path, tags):
    times = (MAX_DEPTH - 5) // len(tags)
    opening, closing = "".join(f"<{tag}>" for tag in tags), "".join(f"</{tag}>" for tag in reversed(tags))
    assert "deep" in text(tmp_path, opening * times + "deep" + closing * times)


@pytest.mark.parametrize(
    "fault",
    [
        "<p>a & b<br>",
        "<p><b>a</p></b>",
        "<p>a <b and c</p>",
        "<p>a \x0c</p>",
        "</body></html>",
        "<!-- never closed",
        "<!-- <![CDATA[ -- -->",
        "<![CDATA[ never closed",
        "<title>",
        "<script>",
        "<textarea>",
        "<br><script/><a id='x'/>",
        "<p title='never closed>",
        "<p>&unknown; &#0; &#xFFFFFFF;</p>",
        "<p>&#1; &#xD800;<a href='#x'>x</a></p><p id='x'>&#1;</p>",
        "<o:p></o:p>",
    ],
)
def test_what_follows_a_fault_in_the_markup_is_kept(tmp_path, fault):
    book = convert(make(tmp_path, {"a.xhtml": f"<h1>A</h1><p>Before</p>{fault}<p>Café after</p>"}))
    assert "Before" in book.chapters[0].markdown and "Café after" in book.chapters[0].markdown
    assert [finding.code for finding in book.findings] == ["ill-formed"]
    assert book.complete


def repaired(folder, body):
    return convert(make(folder, {"a.xhtml": f"<h1>A</h1>{body}<br>"})).chapters[0].markdown[5:].strip()


@pytest.mark.parametrize(
    "code", ["List<String> all", "Map<K, V> all", "x<y and z>3", "a<b or c>d", "<me@example.org>"]
)
def test_angle_brackets_that_make_no_tag_are_text(tmp_path, code):
    assert repaired(tmp_path, f"<pre>{code}</pre><p><b>B</b></p>") == f"```\n{code}\n```\n\n**B**"


def test_tags_without_values_stay_tags_in_a_repaired_page(tmp_path):
    body = "<p>A<br><x-y>b</x-y> <I>c</I><wbr>d<br /><hr noshade><p>e"
    assert repaired(tmp_path, body) == "A\\\nb *c*d\n\n___\n\ne"


@pytest.mark.parametrize("encoding", ["utf-16", "iso-8859-1", "utf-8-sig"])
def test_a_declared_encoding_is_followed(tmp_path, encoding):
    page = xhtml("<h1>Café</h1>").replace("utf-8", encoding.removesuffix("-sig")).encode(encoding)
    assert convert(make(tmp_path, {"a.xhtml": page})).chapters[0].markdown == "# Café\n"


def test_bytes_that_cannot_be_read_count_as_a_loss(tmp_path):
    assert not convert(make(tmp_path, {"a.xhtml": xhtml("<p>Café</p>").encode("latin-1")})).complete


def test_entities_are_expanded_only_from_the_document_itself(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("classified")

    def read(declarations):
        page = f"<!DOCTYPE html [{declarations}]><html><body><h1>A</h1><p>&e9;</p></body></html>"
        return convert(make(tmp_path, {"a.xhtml": page.encode()})).chapters[0].markdown

    swelling = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    assert read('<!ENTITY e9 "own">') == "# A\n\nown\n"
    assert read(f'<!ENTITY e9 SYSTEM "{secret.as_uri()}">') == "# A\n\n\\&e9;\n"
    assert read(f'<!ENTITY e0 "ha">{swelling}') == "# A\n\n\\&e9;\n"


def test_a_doctype_is_no_fault_and_its_file_is_not_read(tmp_path):
    dtd = tmp_path / "book.dtd"
    dtd.write_text("<!no DTD")
    page = f'<!DOCTYPE html SYSTEM "{dtd.as_uri()}"><html><body><h1>A&nbsp;B</h1></body></html>'
    assert chapters(tmp_path, {"a.xhtml": page.encode()}) == {"01-chapter-a-b.md": "# A B\n"}


def test_missing_and_remote_images_give_warnings(tmp_path):
    page = '<h1>A</h1><p><img src="gone.png" alt="A cat"/> <img src="https://example.org/a.png"/></p>'
    book = convert(make(tmp_path, {"a.xhtml": page}))
    assert book.chapters[0].markdown == "# A\n\nA cat ![](https://example.org/a.png)\n"
    assert [finding.code for finding in book.findings] == ["missing-image", "remote-image"]
    assert book.complete


def test_images_get_safe_names_of_their_own(tmp_path):
    stored = ["OPS/a/1.png", "OPS/b/1.PNG", "OPS/manifest", "OPS/ü (1).png", "up.png", "../../out.png"]
    sources = [
        "a/1.png",
        "B/1.png",
        "manifest",
        "%C3%BC%20(1).png",
        "../../../up.png",
        "../../../out.png",
        "a/1.png",
    ]
    sources.append("data:image/png;base64," + base64.b64encode(b"inline").decode())
    page = "".join(f'<img src="{source}"/>' for source in sources)
    extract(make(tmp_path, {"a.xhtml": page}, files={name: name for name in stored}), tmp_path / "x/y")
    figures = tree(tmp_path / "x/y/figures")
    assert len(json.loads(figures["manifest.json"])) == 7
    assert {name: content.decode() for name, content in figures.items() if not name.endswith(".json")} == {
        "1.png": "OPS/a/1.png",
        "1-2.PNG": "OPS/b/1.PNG",
        "manifest-2": "OPS/manifest",
        "ü__1_.png": "OPS/ü (1).png",
        "up.png": "up.png",
        "a.png": "inline",
    }
    assert all(name.startswith("x/y/") for name in tree(tmp_path).keys() - {"book.epub"})


def test_a_drawing_carries_the_pictures_it_uses(tmp_path):
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink">'
        '<image x:href="a.png"/>{}</svg>'
    )
    page = svg.format("") + svg.format("<rect/>")
    extract(make(tmp_path, {"a.xhtml": page}, files={"OPS/a.png": PNG}), tmp_path / "o")
    figures = tree(tmp_path / "o/figures")
    assert figures["a.png"] == PNG
    assert base64.b64encode(PNG) in figures["a.svg"]
