"""No picture that is written holds a script."""

import base64
import gzip

import pytest

from sgb.book import extract
from tests.epub.books import make, tree

SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"{}><rect/></svg>'.format
SCRIPTS = [
    SVG(' onload="run()"'),
    SVG("><script>run()</script"),
    SVG('><a x:href=" java&#10;script:run()"><text>a</text></a'),
    SVG('><a><animate attributeName="href" values="#a;javascript:run()"/></a'),
    SVG('><set attributeName="onclick" to="run()"/'),
    SVG('><use href="data:image/svg+xml,run()"/'),
    SVG('><foreignObject><iframe xmlns="http://www.w3.org/1999/xhtml" srcdoc="run()"/></foreignObject'),
]
ONLY_IN_FILES = [
    '<!DOCTYPE svg [<!ATTLIST svg onload CDATA "run()">]>' + SVG(""),
    '<!DOCTYPE svg [<!ENTITY e "&#60;script>run()&#60;/script>">]>' + SVG("><g>&e;</g"),
    '<?xml-stylesheet type="text/xsl" href="run()"?>' + SVG(""),
]


def pictures(folder, body, files=()):
    extract(make(folder, {"a.xhtml": body}, files=files), folder / "o")
    return {name: content for name, content in tree(folder / "o/figures").items() if ".json" not in name}


def assert_clean(found):
    [(name, content)] = found.items()
    assert name.endswith(".svg")
    assert b"<rect/>" in content
    assert b"run()" not in content


@pytest.mark.parametrize("svg", SCRIPTS)
def test_in_a_page(tmp_path, svg):
    assert_clean(pictures(tmp_path, svg))


@pytest.mark.parametrize("svg", SCRIPTS + ONLY_IN_FILES)
def test_in_a_file(tmp_path, svg):
    assert_clean(pictures(tmp_path, '<img src="p.svg"/>', {"OPS/p.svg": svg}))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.svgz", gzip.compress(SCRIPTS[0].encode(), mtime=0)),
        ("p.svg", SCRIPTS[0].encode("utf-16")),
        ("p.html", SCRIPTS[0]),
    ],
    ids=["packed", "UTF-16", "named as a page"],
)
def test_in_a_file_of_another_form(tmp_path, name, content):
    assert_clean(pictures(tmp_path, f'<img src="{name}"/>', {f"OPS/{name}": content}))


def test_in_a_data_address(tmp_path):
    encoded = base64.b64encode(SCRIPTS[0].encode()).decode()
    assert_clean(pictures(tmp_path, f'<img src="data:image/svg+xml;base64,{encoded}"/>'))


def test_a_drawing_without_a_script_is_copied(tmp_path):
    svg = ("<!-- its licence -->" + SVG(' opacity="1"><a x:href="https://example.org/"/')).encode()
    assert pictures(tmp_path, '<img src="p.svg"/>', {"OPS/p.svg": svg}) == {"p.svg": svg}
