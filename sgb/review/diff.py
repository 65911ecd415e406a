"""Says what has changed in a folder since a Git revision, edition by edition."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sgb.build.outcome import counted
from sgb.errors import InputError
from sgb.qa.reading import Element, parse, passages_of
from sgb.qa.stored import SUFFIX, read_report
from sgb.review.changes import Change, compare, place_of
from sgb.review.history import History
from sgb.review.pages import mark_first_page, mark_footnotes

_PICTURE = re.compile(r"(.+)\.figures/([^/]+)")
_IMPRINT = {
    "title": "body/header/h1",
    "authors": "body/header/p[@class='authors']",
    "DOI": "head/meta[@name='citation_doi']/@content",
    "licence": "head/meta[@name='DC.rights']/@content",
    "language": "@lang",
}


class Chapter(NamedTuple):
    name: str
    title: str
    changes: list[Change]

    @property
    def tally(self) -> str:
        counts = Counter(change.topic for change in self.changes)
        return ", ".join(f"{topic}: {count}" for topic, count in counts.items())


class Diff(NamedTuple):
    revision: str
    chapters: list[Chapter]
    # Changes that touch no text, one line for each kind.
    remarks: list[str]


class _Version(NamedTuple):
    html: bytes | None
    root: Element
    # The findings and corrections of its report, if it has one.
    records: Counter[Change] | None

    @property
    def title(self) -> str:
        return self.root.findtext(_IMPRINT["title"], "")


def diff_folder(folder: Path, revision: str) -> Diff:
    history = History(folder, revision)
    # For each edition with a changed file, its changed pictures.
    pictures: dict[str, list[str]] = {}
    others = []
    for name in history.changed():
        if picture := _PICTURE.fullmatch(name):
            pictures.setdefault(picture[1], []).append(picture[2])
        elif name.endswith(SUFFIX):
            pictures.setdefault(name.removesuffix(SUFFIX), [])
        elif name.endswith(".html") and Path(name).name != "index.html":
            pictures.setdefault(name.removesuffix(".html"), [])
        else:
            others.append(name)
    versions = history.versions([stem + suffix for stem in pictures for suffix in (".html", SUFFIX)])
    chapters = []
    styled = framed = reported = 0
    for stem, html, report in zip(pictures, versions, versions, strict=True):
        old, new = map(_read, html, report)
        changes = [*_text(old, new), *_findings(old, new)]
        if html.old and html.new:
            changes += (Change("pictures", "picture changed", before=name) for name in pictures[stem])
            styled += old.root.findtext("head/style") != new.root.findtext("head/style")
            framed += not changes and _unstyled(html.old) != _unstyled(html.new)
            reported += not changes and report.old != report.new
        if changes:
            chapters.append(Chapter(stem, new.title or old.title, changes))
    return Diff(revision, chapters, list(_remarks(styled, framed, reported, others)))


def _read(html: bytes | None, report: bytes | None) -> _Version:
    root = parse(html or b"")
    mark_first_page(root)
    if report is None:
        return _Version(html, root, None)
    try:
        stored = read_report(report, "")
    except InputError as error:
        return _Version(html, root, Counter([Change("findings", "error unreadable-file", "", error.cause)]))
    mark_footnotes(root, stored.note_pages)
    # A finding is the same one even if its hint is worded anew.
    records = Counter(
        Change("findings", f"{finding.severity} {finding.code}", place_of(finding.page), finding.text)
        for finding in stored.findings
    )
    return _Version(html, root, records + Counter(map(_correction, stored.corrections)))


def _correction(fields: dict[str, str]) -> Change:
    told = "; ".join(f"{key}: {value}" for key, value in fields.items() if key != "page")
    return Change("corrections", "correction", place_of(fields.get("page", "")), told)


def _unstyled(html: bytes) -> tuple[bytes, bytes]:
    return html.partition(b"<style>")[0], html.rpartition(b"</style>")[2]


def _remarks(styled: int, framed: int, reported: int, others: list[str]) -> Iterator[str]:
    parts = [("stylesheet", styled), ("template or navigation", framed)]
    if styled or framed:
        what = " and the ".join(part for part, count in parts if count)
        yield f"The {what} changed in {counted(max(styled, framed), 'edition')}."
    if reported:
        yield f"The accounts changed in {counted(reported, 'QA report')}, with the same text and findings."
    if others:
        yield f"Indexes and other files changed: {', '.join(others[:5])}{', …' if others[5:] else '.'}"


def _text(old: _Version, new: _Version) -> Iterator[Change]:
    if old.html == new.html:
        return
    was, now = passages_of(old.root), passages_of(new.root)
    if old.html is None or new.html is None:
        words = counted(sum(len(passage.leaf.text.split()) for passage in was + now), "word")
        yield Change("edition", f"edition {'removed' if new.html is None else 'added'}, {words}")
        return
    for name, query in _IMPRINT.items():
        before, after = (version.root.xpath(f"string({query})") for version in (old, new))
        if before != after:
            yield Change("header", f"{name} changed", old=before, new=after)
    yield from compare(was, now)


def _findings(old: _Version, new: _Version) -> Iterator[Change]:
    if new.records is None:
        if old.records is not None:
            yield Change("findings", "QA report removed")
        return
    was = old.records or Counter()
    for change in (new.records - was).elements():
        yield change._replace(what=f"new {change.what}")
    for change in (was - new.records).elements():
        yield change._replace(what=f"{change.what} is gone")
