"""A folder of editions and a Git revision in, what has changed since then out, edition by edition."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sgb.errors import InputError
from sgb.qa.reading import Element, parse, passages_of
from sgb.qa.stored import SUFFIX, read_report
from sgb.review.changes import Change, compare, place_of
from sgb.review.history import History, Versions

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
        old, new = (parse(content or b"") for content in html)
        changes = [*_edition(html, old, new), *_report(report, stem + SUFFIX)]
        if html.old and html.new:
            changes += (Change("pictures", "picture changed", before=name) for name in pictures[stem])
            styled += old.findtext("head/style") != new.findtext("head/style")
            framed += not changes and _unstyled(html.old) != _unstyled(html.new)
            reported += not changes and report.old != report.new
        if changes:
            chapters.append(Chapter(stem, _title(new) or _title(old), changes))
    return Diff(revision, chapters, list(_remarks(styled, framed, reported, others)))


def _title(root: Element) -> str:
    return root.findtext(_IMPRINT["title"], "")


def _unstyled(html: bytes) -> tuple[bytes, bytes]:
    return html.partition(b"<style>")[0], html.rpartition(b"</style>")[2]


def _remarks(styled: int, framed: int, reported: int, others: list[str]) -> Iterator[str]:
    parts = [("stylesheet", styled), ("template or navigation", framed)]
    if styled or framed:
        what = " and the ".join(part for part, count in parts if count)
        yield f"The {what} changed in {_counted(max(styled, framed), 'edition')}."
    if reported:
        yield f"The accounts changed in {_counted(reported, 'QA report')}, with the same text and findings."
    if others:
        yield f"Indexes and other files changed: {', '.join(others[:5])}{', …' if others[5:] else '.'}"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _edition(html: Versions, old: Element, new: Element) -> Iterator[Change]:
    if html.old == html.new:
        return
    if html.old is None or html.new is None:
        words = sum(len(passage.leaf.text.split()) for passage in passages_of(new if html.new else old))
        yield Change("edition", f"edition {'removed' if html.new is None else 'added'}, {words} words")
        return
    for name, query in _IMPRINT.items():
        was, now = (root.xpath(f"string({query})") for root in (old, new))
        if was != now:
            yield Change("header", f"{name} changed", old=was, new=now)
    yield from compare(passages_of(old), passages_of(new))


def _report(report: Versions, name: str) -> Iterator[Change]:
    if report.old == report.new:
        return
    if report.new is None:
        yield Change("findings", "QA report removed")
        return
    was, now = (_records(content, name) for content in report)
    for change in (now - was).elements():
        yield change._replace(what=f"new {change.what}")
    for change in (was - now).elements():
        yield change._replace(what=f"{change.what} is gone")


def _records(content: bytes | None, name: str) -> Counter[Change]:
    """A report's findings and corrections. A finding is the same one even if its hint is worded anew."""
    if content is None:
        return Counter()
    try:
        report = read_report(content, name)
    except InputError as error:
        return Counter([Change("findings", "error unreadable-file", before=error.cause)])
    return Counter(
        Change("findings", f"{finding.severity} {finding.code}", place_of(finding.page), finding.text)
        for finding in report.findings
    ) + Counter(
        Change("corrections", "correction", before=json.dumps(correction, ensure_ascii=False))
        for correction in report.corrections
    )
