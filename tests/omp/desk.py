"""An editor's desk: a repository, the commands, and a look at the press that owes nothing to our client."""

import copy
import json
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, unquote, urljoin

import lxml.html
from click.testing import CliRunner

from sgb import catalog
from sgb import model as m
from sgb.cli.sgb_html import main
from sgb.writers.html import Imprint, Neighbour
from tests.omp.standin.front import FAULTS, Request
from tests.sample_edition import marker, note, p, write_edition


class Desk:
    def __init__(self, front, url, token, book, store):
        self.front, self.url, self.token, self.book = front, url, token, book
        self.address = f"{url}/catalog/book/{book}"
        # None for a real press.
        self.store = store

    def run(self, *arguments, token=True, faults=None, status=0):
        """Run a command. The front's log then holds its requests."""
        self.front.reset()
        self.front.faults = dict(faults or {})
        token = self.token if token is True else token
        environment = {"OMP_URL": self.url, "OMP_TOKEN": token or None}
        result = CliRunner().invoke(main, arguments, env=environment, catch_exceptions=False)
        assert status is None or result.exit_code == status, result.output
        assert not token or token not in result.output
        self.log, self.writes = self.front.log, self.front.writes
        self.front.reset()
        return result.output

    def with_each_fault(self, arguments, prepare, check):
        """Run a command once for each of its requests and each kind of fault, and `check` what it leaves.

        `prepare` sets the scene. The stand-in is then put back to it for each run, and since a command knows
        only what the press has, a state of the press that has been checked is not checked again.
        """
        prepare()
        scene = copy.deepcopy(vars(self.store)) if self.store else None
        self.run(*arguments)
        assert self.writes
        checked = set()
        for case in [{number: fault} for number in range(len(self.log)) for fault in FAULTS]:
            if scene:
                vars(self.store).update(
                    scene | copy.deepcopy({key: scene[key] for key in ("files", "contents")})
                )
            else:
                prepare()
            try:
                with self.front.shortcut():
                    self.run(*arguments, faults=case, status=None)
                    assert len(self.log) > min(case), "the fault was never met"
                    state = repr((self.store.files, self.store.contents)) if scene else repr(case)
                    if state not in checked:
                        checked.add(state)
                        check()
            except AssertionError as error:
                error.add_note(f"With the fault {case}")
                raise

    @property
    def volume(self):
        return catalog.load(Path("volumes"))[0]

    def edition(self, number):
        return Path("output", self.volume.name, f"{self.volume.sources[number].chapter.stem}.html")

    def build(self, texts=None, figures=(), picture=lambda src: PICTURE):
        """Small editions that link to each other. `texts` and `figures` go by the chapter's number."""
        volume = self.volume
        folder = Path("output", volume.name)
        names = [quote(f"{source.chapter.stem}.html") for source in volume.sources]
        for number, source in enumerate(volume.sources):
            stem, following = source.chapter.stem, names[(number + 1) % len(names)]
            text = (texts or {}).get(number, "Der Fluss führt Hochwasser.")
            blocks = (
                p(m.PageMark("11"), text, marker(1)),
                p("vgl. ", m.Link(f"{following}#page-11", ("S. 11",))),
            )
            if number in figures:
                pictures = (m.Image(f"{stem}.figures/figure-00{n}.png", "Bild") for n in (1, 2))
                blocks += (m.Figure(tuple(pictures), ("Zwei Bilder",)),)
            document = m.Document(source.chapter.title, blocks, (note(1, "Ebenda."),), language="de")
            imprint = Imprint(source.chapter.doi, index="index.html")
            if number:
                imprint = replace(imprint, previous=Neighbour(names[number - 1], "Davor"))
            write_edition(folder, document, stem, imprint=imprint, picture=picture)
        (folder / "index.html").write_text("<!DOCTYPE html><title>Band</title>")

    def api(self, method, path):
        url = f"{self.url}/api/v1/{path}?stageId=5&apiToken={self.token}"
        answer = self.front.press(Request(method, url, {}))
        assert answer.status == 200, path
        return json.loads(answer.body)

    def format(self, name):
        book = self.api("GET", f"submissions/{self.book}")
        version = next(v for v in book["publications"] if v["id"] == book["currentPublicationId"])
        return next(f for f in version["publicationFormats"] if name in f["name"].values())

    def galleys(self, kind="HTML"):
        """A format's files by name. None may be there twice."""
        format = self.format(kind)
        galleys = {}
        for file in format["submissionFiles"]:
            name = next(filter(None, file["name"].values()))
            images = [str(image["name"]) for image in file["dependentFiles"]]
            assert name not in galleys, f"{name} is doubled"
            assert len(images) == len(set(images)), f"an image of {name} is doubled"
            galleys[name] = file | {
                "url": f"{self.url}/catalog/download/{self.book}/{format['id']}/{file['id']}"
            }
        return galleys

    def clear(self):
        for file in self.format("HTML")["submissionFiles"]:
            self.api("DELETE", f"submissions/{self.book}/files/{file['id']}")

    def read(self, url):
        """The bytes that a reader gets. Asking the press directly is quicker than through its front."""
        answer = self.front.press(Request("GET", url, {}))
        if moved := answer.headers.get("Location"):
            assert "/login" not in moved, url
            return self.read(moved)
        assert answer.status == 200, url
        return answer.body

    def follow_links(self):
        """Open each public galley and all that it points to on the press, and count its links."""
        counts, pages = {}, {}
        for name, galley in self.galleys().items():
            if galley["directSalesPrice"] == "0":
                page = lxml.html.fromstring(self.read(galley["url"]))
                links = [
                    urljoin(galley["url"], link) for link in page.xpath("//@href | //@src") if link[0] != "#"
                ]
                links = [link for link in links if link.startswith(self.front.origin)]
                for url, _, fragment in (link.partition("#") for link in links):
                    pages[url] = pages.get(url) or self.read(url)
                    assert not fragment or f'id="{fragment}"'.encode() in pages[url]
                counts[name] = len(links)
        return counts

    def assert_published(self):
        """Each edition is public with its own text and all of its links, none of which is dead."""
        galleys, links = self.galleys(), self.follow_links()
        editions = [path for path in self.edition(0).parent.glob("*.html") if path.stem != "index"]
        assert set(links) == set(galleys) == {path.name for path in editions}
        for path in editions:
            ours, served = path.read_text(), self.read(galleys[path.name]["url"]).decode()
            assert _text(served) == _text(ours)
            for src, sent in zip(*map(_images, (ours, served)), strict=True):
                assert self.read(sent) == (path.parent / unquote(src)).read_bytes()
            # The press has no place for the files with the chapter's reference.
            kept = r' (?:href|src)="(?!#|https?:|mailto:|cite/)| class="folio"'
            assert links[path.name] == len(re.findall(kept, ours))


def _text(page):
    return lxml.html.document_fromstring(page).body.text_content()


def _images(page):
    return lxml.html.document_fromstring(page).xpath("//img/@src")


def actions(output):
    return re.findall(r"^(create|replace|finish|unchanged|skipped|refused) ", output, re.M)


# One white pixel.
PICTURE = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b55"
    "0000000a49444154789c63f80f0001010100b138f6140000000049454e44ae426082"
)
