"""Takes the facts of a volume's chapters, by their names and in order. Returns each chapter's links."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from sgb.enrich.facts import Connection, Facts, Links, Locator, Site, Span
from sgb.enrich.matching import Bibliography, Match, Work
from sgb.findings import Finding
from sgb.model import Place

# A bibliography serves the whole volume if its own chapter cites less than this share of it.
OWN_SHARE = 0.1
# In one book, at most this share of the page numbers comes up in two chapters.
SHARED_PAGES = 0.1


def _is_one_book(chapters: Iterable[Facts]) -> bool:
    """Whether the chapters are paginated as one book, and not each on its own."""
    pages = Counter(page for facts in chapters for page in facts.pages)
    return sum(count > 1 for count in pages.values()) <= SHARED_PAGES * len(pages)


def resolve(chapters: Mapping[str, Facts]) -> dict[str, Links]:
    """PDFs that only happen to lie in one folder do not link to each other."""
    books = [chapters] if _is_one_book(chapters.values()) else [{name: chapters[name]} for name in chapters]
    return {name: links for book in books for name, links in _links(book).items()}


def _links(chapters: Mapping[str, Facts]) -> dict[str, Links]:
    places = _Places(chapters)
    matches = _match(chapters)
    # Dictionaries, as sets that keep their order.
    cited: defaultdict[str, defaultdict[str, dict[Site, None]]] = defaultdict(lambda: defaultdict(dict))
    connections = {name: [*facts.cross_references] for name, facts in chapters.items()}
    for name, facts in chapters.items():
        connections[name] += places.connect(name, facts.locators)
        for citation, offset, works in matches[name]:
            if len(works) != 1:
                continue
            (section, entry), (passage, start, end), site = works[0], citation.span, citation.site
            if start < end:
                target = Place("block", entry.id, "" if section == name else section)
                connections[name].append(Connection(Span(passage, start + offset, end), target, entry.text))
            if site.place.name:
                place = Place(site.place.kind, site.place.name, "" if section == name else name)
                cited[section][entry.id][Site(place, site.page, site.note)] = None
    return {
        name: Links(
            connections=tuple(sorted(connections[name], key=lambda connection: connection.span)),
            anchors=(*facts.headwords, *((entry.passage, entry.id) for entry in facts.entries)),
            cited={entry: tuple(sites) for entry, sites in cited[name].items()},
            findings=tuple(_findings(matches[name])),
        )
        for name, facts in chapters.items()
    }


class _Places:
    def __init__(self, chapters: Mapping[str, Facts]) -> None:
        self._pages: defaultdict[str, list[str]] = defaultdict(list)
        self._notes: dict[tuple[str, str], tuple[str, str]] = {}
        by_wording: defaultdict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
        for name, facts in chapters.items():
            for page in facts.pages:
                self._pages[page].append(name)
            for note in facts.notes:
                by_wording[note.label, note.opening].append((name, note.id))
                for page in note.pages:
                    self._notes.setdefault((page, note.label), (name, note.id))
        # For a note at the back of the book, an index gives the page there.
        for item in (item for facts in chapters.values() for item in facts.numbered):
            if len(same := by_wording[item.label, item.opening]) == 1:
                self._notes.update({(page, item.label): same[0] for page in item.pages})

    def connect(self, name: str, locators: Iterable[Locator]) -> Iterator[Connection]:
        """A locator whose note is not found leads to its page. One whose page is not found stays text."""
        for locator in locators:
            if note := self._notes.get((locator.page, locator.note)):
                yield Connection(locator.span, Place("note", note[1], "" if note[0] == name else note[0]))
            elif holders := self._pages.get(locator.page):
                yield Connection(
                    locator.span, Place("page", locator.page, "" if name in holders else holders[0])
                )


def _match(chapters: Mapping[str, Facts]) -> dict[str, list[Match]]:
    """A chapter cites its own bibliography, or else the volume's. Never that of another contribution."""
    matches: dict[str, list[Match]] = {name: [] for name in chapters}
    shared: list[Work] = []
    citing = []
    for name, facts in chapters.items():
        works = [Work(name, entry) for entry in facts.entries]
        own = list(Bibliography(works).match(facts.citations)) if works and facts.citations else []
        if works and len({m.works[0].entry.id for m in own if m.works}) >= OWN_SHARE * len(works):
            matches[name] = own
        else:
            citing.append(name)
            # Where the chapter has notes, its list is its own even if they cite it in full.
            shared += works if not facts.notes or len(works) > len(facts.notes) else ()
    if shared:
        bibliography = Bibliography(shared)
        for name in citing:
            matches[name] = list(bibliography.match(chapters[name].citations))
    return matches


def _findings(matches: Sequence[Match]) -> Iterator[Finding]:
    """One for each short citation that leads nowhere, at its first place."""
    # Where hardly any has an entry, the text cites in another way, and these are names and dates.
    if 2 * sum(len(match.works) == 1 for match in matches) < len(matches):
        return
    told = set()
    for citation, offset, works in matches:
        names = citation.before[offset:].rstrip(" ,([")
        text = f"[{citation.key}]" if citation.kind == "number" else f"{names} {citation.key}".strip()
        if len(works) == 1 or text in told:
            continue
        told.add(text)
        where = f"Note {citation.site.note} cites it" if citation.site.note else "The text cites it"
        if works:
            hint = f"{where}, and {len(works)} entries of the bibliography fit, so it is not linked."
            yield Finding("citation-ambiguous", "info", citation.site.page, text, hint)
        else:
            hint = f"{where}, but no entry of the bibliography fits. Is the citation or its entry misprinted?"
            yield Finding("citation-without-entry", "info", citation.site.page, text, hint)
