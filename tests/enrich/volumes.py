"""Links small volumes, and shows the links as text."""

from sgb import enrich
from sgb import model as m
from sgb.model.nodes import nodes
from sgb.qa.leaves import leaves_of
from tests.sample_edition import p


def chapter(*blocks, pages=(), notes=()):
    return m.Document("Title", (p(*map(m.PageMark, map(str, pages)), "Text."), *blocks), tuple(notes))


def linked(**chapters):
    """Each chapter with its links in place, and the links. Linking must change no letter and no page."""
    links = enrich.resolve({name: enrich.survey(document) for name, document in chapters.items()})
    done = {name: enrich.apply(document, links[name]) for name, document in chapters.items()}
    assert list(map(leaves_of, done.values())) == list(map(leaves_of, chapters.values()))
    return done, links


def links_in(document):
    return [node for node in nodes(document) if isinstance(node, m.Link) and isinstance(node.target, m.Place)]


def shown(document):
    return [
        (m.plain(link.content), f"{link.target.section}#{link.target.name}") for link in links_in(document)
    ]
