"""A small edition with every kind of block, written as the build writes it, but without a PDF."""

from dataclasses import asdict
from urllib.parse import unquote

from sgb import model as m
from sgb.model.nodes import nodes
from sgb.qa.checksums import with_checksums
from sgb.qa.leaves import leaves_of
from sgb.qa.report import write_report
from sgb.writers.html import Imprint, write_html


def p(*content, kind="body"):
    return m.Paragraph(content, kind)


def em(*content):
    return m.Styled("em", content)


def note(number, *content):
    return m.Note(f"fn{number}", str(number), (p(*content),))


def marker(number):
    return m.Marker(str(number), f"fn{number}")


def entries(*texts, kind="entries"):
    return m.ItemList(tuple((p(text, kind="entry"),) for text in texts), kind)


DOCUMENT = m.Document(
    title="Die Fähre <am> Rhein",
    authors=("Autorin A", "Autor B"),
    language="de",
    front=(p("Ein Untertitel"),),
    abstract=(p("Kurz gefasst."),),
    blocks=(
        p(m.PageMark("11"), "Wer übersetzen wollte, rief den Fährmann.", kind="lead"),
        m.Heading(2, ("Am Ufer",), "am-ufer"),
        p("Das Seil hielt ", em("hundert Jahre"), ".", marker(1), " Dann riss ", m.PageMark("12"), "es."),
        m.Aside((m.Heading(3, ("Der Zoll",), "zoll"), p("Ein Pfennig je Kopf.", marker(2)))),
        p("Im Winter ruhte der Betrieb, vgl. ", m.Link("#page-11", ("S. 11",)), "."),
        m.Quote((p("Hol über,", m.LineBreak(), "hol über!"),)),
        m.ItemList(((p("Kähne"), m.ItemList(((p("flache"),),))), (p("Flösse"),))),
        m.Figure((m.Image("ferry.figures/figure-001.jpg"),), ("Die Fähre bei Nacht",)),
        m.Table(((m.Cell((p("Jahr"),), header=True),), (m.Cell((p("1854"),)),)), ("Fahrten",)),
        m.Heading(2, (m.PageMark("13"), "Register"), "register"),
        m.Heading(3, ("A",), "a"),
        entries("Anker 11", kind="index"),
        m.Heading(3, ("B",), "b"),
        entries("Boot 12", kind="index"),
    ),
    notes=(note(1, "Ratsbuch, Blatt 3."), note(2, "Ebenda."), note(3, "Ohne Verweis.")),
)


def edition_files(document=DOCUMENT, findings=(), imprint=None, stem="ferry", picture=lambda src: b"picture"):
    leaves = leaves_of(document)
    summary = {
        "title": document.title,
        "authors": list(document.authors),
        "language": document.language,
        "findings": [asdict(finding) for finding in findings],
        "corrections": [],
    }
    accounts = [(leaf.page, "body", True, leaf.text) for leaf in leaves if leaf.page]
    images = [node for node in nodes(document) if isinstance(node, m.Image)]
    written = {
        f"{stem}.html": write_html(document, imprint or Imprint()).encode(),
        **{unquote(image.src): picture(image.src) for image in images},
    }
    report = with_checksums(write_report(summary, leaves, accounts), written)
    return {**written, f"{stem}.qa.json": report.encode()}


def write_edition(folder, document=DOCUMENT, stem="ferry", **options):
    for name, content in edition_files(document, stem=stem, **options).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder / f"{stem}.html"


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
