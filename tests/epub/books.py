"""Small EPUBs, made on the spot."""

import io
import zipfile

from lxml import etree
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from sgb.book import convert

PNG = b"\x89PNG\r\n\x1a\n"
CONTAINER = """<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>"""
PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
PARSER.use(footnote_plugin, inline=False)
TYPES = {"svg": "image/svg+xml", "png": "image/png"}


def xhtml(body, css=""):
    """A whole document, from its `body` element or that element's content."""
    body = body if body.startswith("<body") else f"<body>{body}</body>"
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n'
        '<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops">'
        f"<head><title></title><style>{css}</style></head>{body}</html>"
    )


def _nav(entries):
    items = (
        f'<li><a href="{href}">{title}</a>{_nav(rest) if rest else ""}</li>' for title, href, *rest in entries
    )
    return f"<ol>{''.join(items)}</ol>"


def _ncx(entries):
    return "".join(
        f'<navPoint><navLabel><text>{title}</text></navLabel><content src="{href}"/>{_ncx(rest)}</navPoint>'
        for title, href, *rest in entries
    )


def members(pages, contents=(), files=(), css="", ncx=False, manifest=""):
    """Pages are body markup, or whole files as bytes. An entry of the contents is (title, href, *entries)."""
    made = {
        f"OPS/{name}": xhtml(page, css) if isinstance(page, str) else page for name, page in pages.items()
    }
    for n, name in enumerate(pages):
        media_type = TYPES.get(name.rpartition(".")[2], "application/xhtml+xml")
        manifest += f'<item id="p{n}" href="{name}" media-type="{media_type}"/>'
    if ncx:
        made["OPS/toc.ncx"] = (
            f'<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/"><navMap>{_ncx(contents)}</navMap></ncx>'
        )
        manifest += '<item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>'
    elif contents:
        made["OPS/nav.xhtml"] = xhtml(f'<nav epub:type="toc">{_nav(contents)}</nav>')
        manifest += '<item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>'
    spine = "".join(f'<itemref idref="p{n}"/>' for n in range(len(pages)))
    package = f"""<package xmlns="http://www.idpf.org/2007/opf">
    <metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>The Book</dc:title>
    <dc:creator>The Author</dc:creator><dc:publisher>The Press</dc:publisher><dc:date>2020</dc:date>
    <dc:identifier>urn:uuid:1</dc:identifier><dc:identifier>9780000000002</dc:identifier></metadata>
    <manifest>{manifest}</manifest><spine>{spine}</spine></package>"""
    frame = {"mimetype": "application/epub+zip", "META-INF/container.xml": CONTAINER, "OPS/book.opf": package}
    return frame | made | dict(files)


def zipped(path, contents):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    path.write_bytes(buffer.getvalue())
    return path


def make(folder, pages, **options):
    return zipped(folder / "book.epub", members(pages, **options))


def chapters(folder, pages, everything=False, **options):
    """Each file's Markdown by its name. The book must come out whole and without a warning."""
    book = convert(make(folder, pages, **options), everything=everything)
    assert book.complete, book.audit
    assert [finding for finding in book.findings if finding.severity != "info"] == []
    return {chapter.file: chapter.markdown for chapter in book.chapters}


def text(folder, body, **options):
    """The Markdown of one page, without its title."""
    options.setdefault("files", {"OPS/a.png": PNG})
    (markdown,) = chapters(folder, {"a.xhtml": f"<h1>Title</h1>{body}"}, **options).values()
    return markdown.removeprefix("# Title\n").strip("\n")


def parsed(markdown):
    return etree.fromstring(f"<body>{PARSER.render(markdown)}</body>", etree.HTMLParser())[0]


def tree(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
